#include "embed/preload.h"

#include "bind/module.h"
#include "tino/lua.h"

/// The Lua half, without the program's commands.
extern const tino_embedded_file tino_embedded_lua[];

static int l_load(lua_State *L) {
    const tino_embedded_file *file = lua_touserdata(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, TINO_EMBEDDED_CHUNK_PREFIX "%s", file->name);
    if (luaL_loadbufferx(L, (const char *)file->bytes, file->size, chunk_name, "t") != LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

void tino_embed_preload(lua_State *L, const tino_embedded_file *files) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (const tino_embedded_file *file = files; file->name; file++) {
        const char *path = luaL_gsub(L, luaL_gsub(L, file->name, "/init.lua", ""), ".lua", "");
        const char *module = luaL_gsub(L, path, "/", ".");
        lua_pushlightuserdata(L, (void *)file);
        lua_pushcclosure(L, l_load, 1);
        tino_embed_set_loader(L, module);
        lua_settop(L, top);
    }
}

void tino_lua_preload(lua_State *L) {
    tino_embed_preload(L, tino_embedded_lua);
    lua_pushcfunction(L, luaopen_tino_core);
    tino_embed_set_loader(L, "tino.core");
}
