// Names and variables' values, between Lua and the core.
#include "bind/world/engine.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_INTERNED = 40,                     // bytes: Lua 5.4 gives longer strings an address each
    MOST_NAMES = TINO_NAME_CACHE_SIZE * 3 / 4, // in the cache
    MOST_MESSAGES = TINO_NAME_CACHE_SIZE / 2,  // past this, it admits only names that the world already uses
};

const char tino_lua_ref_marker = 0;

static int16_t member_named(lua_State *L, int index) {
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_AGENT_MEMBERS);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    int16_t member = (int16_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return member;
}

tino_lua_name tino_lua_learn_name(lua_State *L, tino_lua_world *owner, int index) {
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    tino_lua_name name = *tino_lua_find_name(L, owner, index);
    if (name.address || strlen(text) != length)
        return name;
    tino_world *world = tino_lua_readable(L, owner);
    name = (tino_lua_name){ .symbol = tino_world_find_symbol(world, text), .member = member_named(L, index) };
    name.reserved = name.member != 0 && tino_name_is_reserved(text, false);
    uint32_t room = name.symbol != 0 || name.member != 0 ? MOST_NAMES : MOST_MESSAGES;
    if (length > LONGEST_INTERNED || owner->name_count >= room)
        return name;
    name.symbol = tino_world_symbol(world, text);
    if (name.symbol == 0)
        tino_lua_raise(L, "not enough memory");
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_NAMES);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (int)owner->name_count + 1);
    lua_pop(L, 1);
    owner->name_count++;
    name.address = lua_topointer(L, index);
    *tino_lua_find_name(L, owner, index) = name;
    return name;
}

tino_value tino_lua_to_value(lua_State *L, int index, const char *name, bool in_world) {
    tino_value value = { .type = TINO_REF };
    int type = lua_type(L, index);
    const tino_lua_agent *agent = in_world && type == LUA_TUSERDATA ? tino_lua_to_agent(L, index) : NULL;
    if (type == LUA_TNUMBER) {
        value = (tino_value){ .type = TINO_NUMBER, .number = lua_tonumber(L, index) };
    } else if (type == LUA_TBOOLEAN) {
        value = (tino_value){ .type = TINO_BOOLEAN, .boolean = lua_toboolean(L, index) };
    } else if (type == LUA_TSTRING) {
        value.type = TINO_STRING;
        value.string = lua_tolstring(L, index, &value.length);
    } else if (agent) {
        value.agent = agent->handle;
    } else if (type != LUA_TNIL && lua_touserdata(L, index) != &tino_lua_ref_marker) {
        tino_lua_raise(L,
                       "'%.255s' can't hold a %s: variables hold numbers, booleans, strings and agents of their own "
                       "world, and mem holds anything",
                       name, lua_typename(L, type));
    }
    return value;
}

void tino_lua_push_value(lua_State *L, const tino_value *value) {
    if (value->type == TINO_NUMBER)
        tino_lua_push_number(L, value->number);
    else if (value->type == TINO_BOOLEAN)
        lua_pushboolean(L, value->boolean);
    else if (value->type == TINO_STRING)
        lua_pushlstring(L, value->string, value->length);
    else
        tino_lua_push_own_agent(L, value->agent);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const tino_named_value *)a)->name, ((const tino_named_value *)b)->name);
}

tino_values tino_lua_to_values(lua_State *L, int index, const char *what, bool in_world,
                               tino_named_value few[TINO_FEW_VALUES]) {
    if (lua_isnoneornil(L, index))
        return (tino_values){ 0 };
    index = lua_absindex(L, index);
    tino_lua_expect(L, index, LUA_TTABLE, what);
    size_t capacity = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        capacity++;
    tino_named_value *items = capacity <= TINO_FEW_VALUES ? few : tino_lua_new_userdata(L, capacity * sizeof *items);
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING || count == capacity)
            tino_lua_raise(L, "%s must be written as name = value, but one key is a %s", what, luaL_typename(L, -2));
        items[count].name = lua_tostring(L, -2);
        items[count].value = tino_lua_to_value(L, -1, items[count].name, in_world);
        count++;
    }
    qsort(items, count, sizeof *items, compare_names);
    return (tino_values){ items, count };
}

const char *const *tino_lua_to_names(lua_State *L, int index, const char *what) {
    if (lua_isnoneornil(L, index))
        return NULL;
    index = lua_absindex(L, index);
    bool is_list = lua_istable(L, index);
    size_t count = is_list ? lua_rawlen(L, index) : 1;
    const char **names = tino_lua_new_userdata(L, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++) {
        if (is_list)
            lua_rawgeti(L, index, (int)i + 1);
        else
            lua_pushvalue(L, index);
        names[i] = tino_lua_string(L, -1, what);
        lua_pop(L, 1);
    }
    names[count] = NULL;
    return names;
}
