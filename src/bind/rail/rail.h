// What the files of the railway bindings share.
#ifndef TINO_BIND_RAIL_H
#define TINO_BIND_RAIL_H

#include "bind/support.h"
#include "tino/rail.h"

extern const tino_lua_class tino_lua_rail_map_class, tino_lua_rail_plan_class;

static inline tino_rail_map *rail_check_map(lua_State *L) {
    return tino_lua_object(L, 1, &tino_lua_rail_map_class);
}

/// Pushes an empty plan, and returns where to put the one that it is to own.
static inline tino_rail_plan **rail_new_plan(lua_State *L) {
    return (tino_rail_plan **)tino_lua_new_object(L, &tino_lua_rail_plan_class);
}

/// Each sets a field of the table on top.
static inline void rail_set_number(lua_State *L, const char *name, double number) {
    tino_lua_push_number(L, number);
    lua_setfield(L, -2, name);
}

static inline void rail_set_string(lua_State *L, const char *name, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

/// Pushes an option that must be there, checks its type, and returns its index.
int tino_lua_rail_push_required(lua_State *L, int index, const char *name, int type);

/// A whole number that must be there.
int tino_lua_rail_required_integer(lua_State *L, int index, const char *name, int lowest, int highest);

/// Pushes a table with a rectangle's fields.
void tino_lua_rail_push_rectangle(lua_State *L, int x, int y, int width, int height);

// The module's functions, and the methods of a map that have files of their own.
int tino_lua_rail_parse(lua_State *L);
int tino_lua_rail_map(lua_State *L);
int tino_lua_rail_generate(lua_State *L);
int tino_lua_rail_add_town(lua_State *L);
int tino_lua_rail_add_industry(lua_State *L);
int tino_lua_rail_towns(lua_State *L);
int tino_lua_rail_industries(lua_State *L);
int tino_lua_rail_plan_route(lua_State *L);
int tino_lua_rail_plan_track(lua_State *L);
int tino_lua_rail_find_site(lua_State *L);

#endif
