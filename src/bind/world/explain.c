// An agent's explanation as plain tables.
#include "tino/explain.h"

#include "bind/world/insight.h"

static const char *const VERDICTS[] = {
    "won", "outranked", "tied", "cooling", "spent", "false", "due", "waiting", "met", "unknown",
};

static void destroy_explanation(void *explanation) {
    tino_explanation_destroy(explanation);
}

const tino_lua_class tino_lua_explanation_class = { .name = "tino.explanation", .destroy = destroy_explanation };

static void push_read(lua_State *L, const tino_world *world, const tino_named_value *read) {
    lua_newtable(L);
    tino_lua_put_string(L, "name", read->name);
    if (read->value.type != TINO_REF || tino_agent_alive(world, read->value.agent)) {
        tino_lua_push_value(L, &read->value);
        lua_setfield(L, -2, "value");
    }
}

static void push_clause(lua_State *L, const tino_world *world, const tino_clause *clause) {
    lua_newtable(L);
    tino_lua_put_string(L, "text", clause->text);
    if (clause->value != TINO_TRUTH_UNKNOWN)
        tino_lua_put_boolean(L, "value", clause->value == TINO_TRUTH_TRUE);
    if (clause->guard)
        tino_lua_put_boolean(L, "guard", true);
    tino_lua_put_string(L, "error", clause->error);
    lua_newtable(L);
    for (size_t i = 0; i < clause->reads.count; i++) {
        push_read(L, world, &clause->reads.items[i]);
        tino_lua_append(L);
    }
    lua_setfield(L, -2, "reads");
}

static const char *kind_of(const tino_reason *reason) {
    if (reason->kind == TINO_REASON_TRANSITION)
        return tino_lua_trigger_name(reason->trigger);
    return reason->kind == TINO_REASON_RULE ? "rule" : "run";
}

static void push_reason(lua_State *L, const tino_world *world, const tino_behaviour *behaviour,
                        const tino_reason *reason) {
    lua_newtable(L);
    tino_lua_put_string(L, "kind", kind_of(reason));
    tino_lua_put_string(L, "name", reason->name);
    tino_lua_put_string(L, "path", reason->path);
    tino_lua_put_string(L, "cause", reason->cause);
    tino_lua_put_source(L, reason->source);
    tino_transition_info transition;
    if (reason->kind == TINO_REASON_TRANSITION && tino_behaviour_transition(behaviour, reason->index, &transition))
        tino_lua_put_paths(L, "to", behaviour, transition.targets);
    tino_lua_put_boolean(L, "active", reason->active);
    tino_lua_put_string(L, "verdict", VERDICTS[reason->verdict]);
    tino_lua_put_string(L, "rival", reason->rival);
    tino_lua_put_string(L, "why", reason->why);
    if (reason->timed) {
        tino_lua_put_number(L, "remaining", reason->remaining);
        tino_lua_put_number(L, "length", reason->length);
    }
    lua_newtable(L);
    for (size_t i = 0; i < reason->clause_count; i++) {
        push_clause(L, world, &reason->clauses[i]);
        tino_lua_append(L);
    }
    lua_setfield(L, -2, "clauses");
}

static int l_explain(lua_State *L) {
    static const char *const OPTIONS[] = { "functions", NULL };
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_lua_check_options(L, 2, OPTIONS);
    tino_explain_desc desc = { .skip_hooks = !tino_lua_boolean_option(L, 2, "functions", true) };
    lua_settop(L, 2);
    tino_explanation **owned = (tino_explanation **)tino_lua_new_object(L, &tino_lua_explanation_class);
    tino_world *world = tino_lua_readable(L, agent->owner);
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_explain(world, agent->handle, &desc, owned, &error), &error);
    tino_lua_leave(L, agent->owner);

    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    for (size_t i = 0; i < (*owned)->count; i++) {
        push_reason(L, world, (*owned)->behaviour, &(*owned)->reasons[i]);
        tino_lua_append(L);
    }
    tino_explanation_destroy(*owned);
    *owned = NULL;
    return 1;
}

const luaL_Reg tino_lua_agent_explain_methods[] = { { "explain", l_explain }, { NULL, NULL } };
