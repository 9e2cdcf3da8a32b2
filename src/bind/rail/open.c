#include "bind/module.h"

void tino_lua_open_rail(lua_State *L) {
    lua_newtable(L);
}
