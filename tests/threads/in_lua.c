// A Lua state of the thread's own.
#include "threads.h"
#include "tino/lua.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t play_in_lua(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    tino_lua_preload(L);
    if (luaL_dofile(L, "tests/threads/play.lua")) {
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
        exit(EXIT_FAILURE);
    }
    uint64_t digest = strtoull(lua_tostring(L, -1), NULL, 16);
    lua_close(L);
    return digest;
}
