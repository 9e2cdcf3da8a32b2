// The tino program: a Lua state with the module built in, which hands its command line to `tino.cli`.
#include "bind/module.h"
#include "host/host.h"
#include "inspect/embedded.h"
#include "inspect/module.h"

#include <lualib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The Lua half and argparse.
extern const tino_embedded_file tino_embedded_lua[];

static int l_load_embedded(lua_State *L) {
    const tino_embedded_file *file = lua_touserdata(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, TINO_HOST_CHUNK_PREFIX "%s", file->name);
    if (luaL_loadbufferx(L, (const char *)file->bytes, file->size, chunk_name, "t") != LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

static void preload_modules(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    int preload = lua_gettop(L);
    lua_pushcfunction(L, luaopen_tino_core);
    lua_setfield(L, preload, "tino.core");
    lua_pushcfunction(L, luaopen_tino_inspect_server);
    lua_setfield(L, preload, "tino.inspect.server");
    for (const tino_embedded_file *file = tino_embedded_lua; file->name; file++) {
        const char *path = luaL_gsub(L, luaL_gsub(L, file->name, "/init.lua", ""), ".lua", "");
        const char *module = luaL_gsub(L, path, "/", ".");
        lua_pushlightuserdata(L, (void *)file);
        lua_pushcclosure(L, l_load_embedded, 1);
        lua_setfield(L, preload, module);
        lua_settop(L, preload);
    }
}

static int l_main(lua_State *L) {
    int count = (int)lua_tointeger(L, 1);
    char **words = lua_touserdata(L, 2);
    luaL_openlibs(L);
    preload_modules(L);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_newtable(L);
    lua_pushstring(L, words[0]);
    lua_setfield(L, -2, "program");
    tino_host_add_system(L);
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
