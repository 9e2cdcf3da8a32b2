#include "bind/module.h"

void tino_lua_open_json(lua_State *L) {
    lua_newtable(L);
}
