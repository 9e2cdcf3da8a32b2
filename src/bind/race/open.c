#include "bind/module.h"

void tino_lua_open_race(lua_State *L) {
    lua_newtable(L);
}
