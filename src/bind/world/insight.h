// What the bindings of `describe`, `explain` and `check` share: they all fill tables of plain data.
#ifndef TINO_BIND_INSIGHT_H
#define TINO_BIND_INSIGHT_H

#include "bind/world/engine.h"
#include "tino/describe.h"

/// Each sets a field of the table on top. A NULL string is nil.
static inline void tino_lua_put_string(lua_State *L, const char *name, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, name);
}

static inline void tino_lua_put_number(lua_State *L, const char *name, double value) {
    tino_lua_push_number(L, value);
    lua_setfield(L, -2, name);
}

static inline void tino_lua_put_boolean(lua_State *L, const char *name, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, name);
}

static inline void tino_lua_put_source(lua_State *L, tino_source source) {
    tino_lua_put_string(L, "file", source.file);
    tino_lua_put_number(L, "line", source.line);
}

/// Pops a value onto the end of the list beneath it.
static inline void tino_lua_append(lua_State *L) {
    lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
}

/// Sets a field to the list of some nodes' paths.
void tino_lua_put_paths(lua_State *L, const char *name, const tino_behaviour *behaviour, tino_node_list nodes);

/// Sets a field to a value that belongs to no world. A ref becomes whether it holds an agent.
void tino_lua_put_value(lua_State *L, const char *name, const tino_value *value);

/// "on", "when" and so on.
const char *tino_lua_trigger_name(tino_trigger trigger);

/// The method `describe` of behaviours, and `tino.check`.
int tino_lua_describe(lua_State *L);
int tino_lua_check_behaviour(lua_State *L);

/// They only keep an error from leaking what the core has handed over.
extern const tino_lua_class tino_lua_explanation_class, tino_lua_findings_class;

extern const luaL_Reg tino_lua_agent_explain_methods[];

/// Adds `describe` to the methods of behaviours, and `check` to the table on top.
void tino_lua_open_insight(lua_State *L);

#endif
