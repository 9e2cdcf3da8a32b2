#include "bind/world/insight.h"

const char *tino_lua_trigger_name(tino_trigger trigger) {
    static const char *const NAMES[] = { "on", "when", "after", "every", "done", "failed", "needs" };
    return NAMES[trigger];
}

void tino_lua_put_paths(lua_State *L, const char *name, const tino_behaviour *behaviour, tino_node_list nodes) {
    lua_newtable(L);
    tino_node_info node;
    for (size_t i = 0; i < nodes.count && tino_behaviour_node(behaviour, nodes.items[i], &node); i++) {
        lua_pushstring(L, node.path);
        tino_lua_append(L);
    }
    lua_setfield(L, -2, name);
}

void tino_lua_put_value(lua_State *L, const char *name, const tino_value *value) {
    if (value->type == TINO_REF)
        lua_pushboolean(L, value->agent.slot != 0);
    else
        tino_lua_push_value(L, value);
    lua_setfield(L, -2, name);
}

void tino_lua_open_insight(lua_State *L) {
    lua_pushcfunction(L, tino_lua_check_behaviour);
    lua_setfield(L, -2, "check");
    lua_getfield(L, -1, "behaviour_methods");
    lua_pushcfunction(L, tino_lua_describe);
    lua_setfield(L, -2, "describe");
    tino_lua_define_class(L, &tino_lua_explanation_class);
    tino_lua_define_class(L, &tino_lua_findings_class);
    lua_pop(L, 3);
}
