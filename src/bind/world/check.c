// tino.check: a behaviour's findings as plain tables.
#include "tino/check.h"

#include "bind/world/insight.h"

static const char *const KINDS[] = { "never", "hidden", "unreachable", "loop", "circle", "ignored", "skipped" };

static void destroy_findings(void *findings) {
    tino_findings_destroy(findings);
}

const tino_lua_class tino_lua_findings_class = { .name = "tino.findings", .destroy = destroy_findings };

static void put_culprits(lua_State *L, const tino_finding *finding) {
    lua_newtable(L);
    for (size_t i = 0; i < finding->culprit_count; i++) {
        lua_newtable(L);
        tino_lua_put_string(L, "name", finding->culprits[i].name);
        tino_lua_put_string(L, "path", finding->culprits[i].path);
        tino_lua_put_source(L, finding->culprits[i].source);
        tino_lua_append(L);
    }
    lua_setfield(L, -2, "culprits");
}

static void push_finding(lua_State *L, const tino_finding *finding) {
    lua_newtable(L);
    tino_lua_put_string(L, "kind", KINDS[finding->kind]);
    tino_lua_put_source(L, finding->source);
    tino_lua_put_string(L, "path", finding->path);
    tino_lua_put_string(L, "message", finding->message);
    tino_lua_put_boolean(L, "unless_nan", finding->unless_nan);
    put_culprits(L, finding);
    lua_newtable(L);
    for (size_t i = 0; i < finding->values.count; i++)
        tino_lua_put_value(L, finding->values.items[i].name, &finding->values.items[i].value);
    lua_setfield(L, -2, "values");
}

int tino_lua_check_behaviour(lua_State *L) {
    static const char *const OPTIONS[] = { "entries", "trust_hooks", "budget", NULL };
    const tino_behaviour *behaviour = tino_lua_to_object(L, 1, &tino_lua_behaviour_class);
    if (!behaviour)
        tino_lua_raise(L, "check needs a behaviour, got %s", luaL_typename(L, 1));
    lua_settop(L, 2);
    tino_lua_check_options(L, 2, OPTIONS);
    tino_check_desc desc = {
        .allocator = tino_lua_allocator(L),
        .trust_hooks = tino_lua_boolean_option(L, 2, "trust_hooks", false),
        .budget = (uint64_t)tino_lua_integer_option(L, 2, "budget", 0, 1, INT64_MAX),
    };
    if (tino_lua_push_option(L, 2, "entries"))
        desc.entries = tino_lua_to_names(L, -1, "each name in entries");
    tino_findings **owned = (tino_findings **)tino_lua_new_object(L, &tino_lua_findings_class);
    tino_error error;
    tino_lua_check(L, tino_behaviour_check(behaviour, &desc, owned, &error), &error);
    lua_newtable(L);
    for (size_t i = 0; i < (*owned)->count; i++) {
        push_finding(L, &(*owned)->items[i]);
        tino_lua_append(L);
    }
    tino_findings_destroy(*owned);
    *owned = NULL;
    return 1;
}
