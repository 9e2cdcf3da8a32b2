// The tino program: a Lua state with the module built in, which hands its command line to `tino.cli`.
#include "embed/preload.h"
#include "host/host.h"
#include "tino/lua.h"

#include <lualib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/// The commands, and argparse.
extern const tino_embedded_file tino_embedded_commands[];

static int l_main(lua_State *L) {
    int count = (int)lua_tointeger(L, 1);
    char **words = lua_touserdata(L, 2);
    luaL_openlibs(L);
    tino_lua_preload(L);
    tino_lua_preload_inspector(L);
    tino_embed_preload(L, tino_embedded_commands);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_newtable(L);
    lua_pushstring(L, words[0]);
    lua_setfield(L, -2, "program");
    tino_host_add_system(L);
    tino_host_add_replace(L);
    tino_host_add_starter(L);
    tino_host_add_interrupts(L);
    tino_host_add_watchdog(L);
    lua_setfield(L, -2, "tino.host");

    lua_getglobal(L, "require");
    lua_pushliteral(L, "tino.cli");
    lua_call(L, 1, 1);
    lua_newtable(L);
    for (int i = 1; i < count; i++) {
        lua_pushstring(L, words[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    return 1;
}

static int l_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

int main(int count, char **words) {
    lua_State *L = luaL_newstate();
    if (!L) {
        fputs("tino: not enough memory\n", stderr);
        return EXIT_FAILURE;
    }
    signal(SIGPIPE, SIG_DFL); // ends the program quietly when its reader has gone, whatever its parent chose
    tino_host_set_main_thread(L);
    lua_pushcfunction(L, l_traceback);
    lua_pushcfunction(L, l_main);
    lua_pushinteger(L, count);
    lua_pushlightuserdata(L, words);
    int status = EXIT_FAILURE;
    if (lua_pcall(L, 2, 1, 1) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "tino: %s\n", lua_tostring(L, -1));
    tino_host_set_main_thread(NULL);
    lua_close(L);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("tino: the output could not be written\n", stderr);
        return EXIT_FAILURE;
    }
    return status;
}
