// The railway module, and the small things that its files share.
#include "bind/module.h"
#include "bind/rail/rail.h"

int tino_lua_rail_push_required(lua_State *L, int index, const char *name, int type) {
    if (!tino_lua_push_option(L, index, name))
        tino_lua_raise(L, "the option '%s' is missing", name);
    tino_lua_expect(L, -1, type, name);
    return lua_gettop(L);
}

int tino_lua_rail_required_integer(lua_State *L, int index, const char *name, int lowest, int highest) {
    int number =
        (int)tino_lua_integer(L, tino_lua_rail_push_required(L, index, name, LUA_TNUMBER), name, lowest, highest);
    lua_pop(L, 1);
    return number;
}

void tino_lua_rail_push_rectangle(lua_State *L, int x, int y, int width, int height) {
    lua_newtable(L);
    rail_set_number(L, "x", x);
    rail_set_number(L, "y", y);
    rail_set_number(L, "width", width);
    rail_set_number(L, "height", height);
}

void tino_lua_open_rail(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "parse", tino_lua_rail_parse },
        { "map", tino_lua_rail_map },
        { "generate", tino_lua_rail_generate },
        { NULL, NULL },
    };
    tino_lua_define_class(L, &tino_lua_rail_map_class);
    tino_lua_define_class(L, &tino_lua_rail_plan_class);
    lua_pop(L, 2);
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
}
