#include "embed/preload.h"
#include "inspect/module.h"
#include "tino/lua.h"

void tino_lua_preload_inspector(lua_State *L) {
    lua_pushcfunction(L, luaopen_tino_inspect_server);
    tino_embed_set_loader(L, "tino.inspect.server");
}
