// Lua modules that are built into a library or a program.
#ifndef TINO_EMBED_PRELOAD_H
#define TINO_EMBED_PRELOAD_H

#include "bind/compat.h"
#include "embed/embedded.h"

/// How their chunk names begin.
#define TINO_EMBEDDED_CHUNK_PREFIX "@[tino]/"

/// Pops a loader into `package.preload`.
static inline void tino_embed_set_loader(lua_State *L, const char *module) {
    lua_getfield(L, LUA_REGISTRYINDEX, "_PRELOAD");
    if (!lua_istable(L, -1))
        luaL_error(L, "tino needs Lua's standard libraries: call luaL_openlibs first");
    lua_insert(L, -2);
    lua_setfield(L, -2, module);
    lua_pop(L, 1);
}

/// Preloads each file under the name that `require` would find it by.
void tino_embed_preload(lua_State *L, const tino_embedded_file *files);

#endif
