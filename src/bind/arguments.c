// Checked arguments and tables of options.
#include "bind/support.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void tino_lua_expect(lua_State *L, int index, int type, const char *what) {
    if (lua_type(L, index) != type)
        tino_lua_raise(L, "%s must be a %s, got %s", what, lua_typename(L, type), luaL_typename(L, index));
}

double tino_lua_number(lua_State *L, int index, const char *what) {
    tino_lua_expect(L, index, LUA_TNUMBER, what);
    return lua_tonumber(L, index);
}

int64_t tino_lua_integer(lua_State *L, int index, const char *what, int64_t lowest, int64_t highest) {
    double number = tino_lua_number(L, index, what);
    int exact = 0;
    int64_t integer = lua_tointegerx(L, index, &exact);
    if (floor(number) != number)
        tino_lua_raise(L, "%s must be a whole number, got %.14g", what, number);
    if (!exact || integer < lowest || integer > highest)
        tino_lua_raise(L, "%s must be from %" PRId64 " to %" PRId64 ", got %.14g", what, lowest, highest, number);
    return integer;
}

const char *tino_lua_string(lua_State *L, int index, const char *what) {
    tino_lua_expect(L, index, LUA_TSTRING, what);
    return lua_tostring(L, index);
}

int tino_lua_choice(lua_State *L, int index, const char *what, const char *const *choices) {
    const char *name = tino_lua_string(L, index, what);
    for (int place = 0; choices[place]; place++) {
        if (strcmp(choices[place], name) == 0)
            return place;
    }
    tino_lua_raise_unknown(L, what, name, choices);
}

void tino_lua_check_options(lua_State *L, int index, const char *const *names) {
    if (lua_isnoneornil(L, index))
        return;
    index = lua_absindex(L, index);
    tino_lua_expect(L, index, LUA_TTABLE, "options");
    lua_pushnil(L);
    while (lua_next(L, index)) {
        lua_pop(L, 1);
        if (lua_type(L, -1) != LUA_TSTRING)
            tino_lua_raise(L, "options must have names, but one has a %s for a key", luaL_typename(L, -1));
        tino_lua_choice(L, -1, "option", names);
    }
}

bool tino_lua_push_option(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index))
        return false;
    index = lua_absindex(L, index);
    lua_pushstring(L, name);
    lua_rawget(L, index);
    if (!lua_isnil(L, -1))
        return true;
    lua_pop(L, 1);
    return false;
}

double tino_lua_number_option(lua_State *L, int index, const char *name, double fallback) {
    if (!tino_lua_push_option(L, index, name))
        return fallback;
    double number = tino_lua_number(L, -1, name);
    lua_pop(L, 1);
    return number;
}

int64_t tino_lua_integer_option(lua_State *L, int index, const char *name, int64_t fallback, int64_t lowest,
                                int64_t highest) {
    if (!tino_lua_push_option(L, index, name))
        return fallback;
    int64_t integer = tino_lua_integer(L, -1, name, lowest, highest);
    lua_pop(L, 1);
    return integer;
}

bool tino_lua_boolean_option(lua_State *L, int index, const char *name, bool fallback) {
    if (!tino_lua_push_option(L, index, name))
        return fallback;
    tino_lua_expect(L, -1, LUA_TBOOLEAN, name);
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

const char *tino_lua_string_option(lua_State *L, int index, const char *name, const char *fallback) {
    if (!tino_lua_push_option(L, index, name))
        return fallback;
    const char *text = tino_lua_string(L, -1, name);
    lua_pop(L, 1);
    return text;
}

int tino_lua_choice_option(lua_State *L, int index, const char *name, int fallback, const char *const *choices) {
    if (!tino_lua_push_option(L, index, name))
        return fallback;
    int place = tino_lua_choice(L, -1, name, choices);
    lua_pop(L, 1);
    return place;
}
