#include "bind/module.h"

void tino_lua_open_path(lua_State *L) {
    lua_newtable(L);
}
