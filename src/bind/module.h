// The C half of the Lua module, `tino.core`.
#ifndef TINO_BIND_MODULE_H
#define TINO_BIND_MODULE_H

#include "bind/support.h"

TINO_API int luaopen_tino_core(lua_State *L);

/// Each pushes the table of one area.
void tino_lua_open_files(lua_State *L);
void tino_lua_open_json(lua_State *L);
void tino_lua_open_learn(lua_State *L);
void tino_lua_open_path(lua_State *L);
void tino_lua_open_race(lua_State *L);
void tino_lua_open_rail(lua_State *L);

#endif
