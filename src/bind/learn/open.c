#include "bind/module.h"

void tino_lua_open_learn(lua_State *L) {
    lua_newtable(L);
}
