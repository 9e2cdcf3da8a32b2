// Values and schemas, between Lua and the core.
#include "bind/learn/learn.h"

#include <string.h>

tino_datum tino_lua_datum(lua_State *L, int index, const char *what) {
    switch (lua_type(L, index)) {
    case LUA_TSTRING: {
        size_t length;
        const char *string = lua_tolstring(L, index, &length);
        if (length > INT32_MAX)
            tino_lua_raise(L, "'%.200s' is longer than the limit of %d bytes", what, INT32_MAX);
        return (tino_datum){ .type = TINO_DATUM_STRING, .length = (uint32_t)length, .string = string };
    }
    case LUA_TNUMBER:
        return tino_datum_number(lua_tonumber(L, index));
    case LUA_TBOOLEAN:
        return tino_datum_boolean(lua_toboolean(L, index));
    case LUA_TNIL:
    case LUA_TNONE:
        return (tino_datum){ 0 };
    default:
        tino_lua_raise(L, "'%.200s' must be a string, a number or a boolean, got %s", what, luaL_typename(L, index));
    }
}

void tino_lua_push_datum(lua_State *L, tino_datum datum) {
    if (datum.type == TINO_DATUM_STRING)
        lua_pushlstring(L, datum.string, datum.length);
    else if (datum.type == TINO_DATUM_NUMBER)
        tino_lua_push_number(L, datum.number);
    else if (datum.type == TINO_DATUM_BOOLEAN)
        lua_pushboolean(L, datum.boolean);
    else
        lua_pushnil(L);
}

void tino_lua_push_data(lua_State *L, const tino_datum *data, uint32_t count) {
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        tino_lua_push_datum(L, data[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

void tino_lua_push_attribute_names(lua_State *L, const tino_schema *schema) {
    lua_createtable(L, (int)schema->attribute_count, 0);
    for (uint32_t i = 0; i < schema->attribute_count; i++) {
        lua_pushstring(L, schema->attributes[i].name);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

int tino_lua_push_prediction(lua_State *L, tino_prediction prediction) {
    tino_lua_push_datum(L, prediction.label);
    tino_lua_push_number(L, prediction.share);
    return 2;
}

void *tino_lua_push_scratch(lua_State *L, size_t count, size_t item_size) {
    return memset(tino_lua_new_userdata(L, count * item_size), 0, count * item_size);
}

tino_schema tino_lua_schema(lua_State *L, int index) {
    tino_lua_expect(L, index, LUA_TTABLE, "the schema");
    lua_getfield(L, index, "attributes");
    tino_lua_expect(L, -1, LUA_TTABLE, "attributes");
    lua_getfield(L, index, "categorical");
    tino_lua_expect(L, -1, LUA_TTABLE, "categorical");
    size_t count = lua_rawlen(L, -2);
    if (count > TINO_LEARN_MAX_ATTRIBUTES)
        tino_lua_raise(L, "there are more attributes than the limit of %d", TINO_LEARN_MAX_ATTRIBUTES);
    tino_attribute *attributes = tino_lua_push_scratch(L, count, sizeof *attributes);
    lua_insert(L, -3);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, -2, (int)i + 1);
        attributes[i].name = tino_lua_string(L, -1, "each attribute");
        if (strlen(attributes[i].name) != lua_rawlen(L, -1))
            tino_lua_raise(L, "the name of an attribute can't hold a zero byte");
        lua_rawget(L, -2);
        attributes[i].categorical = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 2);
    return (tino_schema){ attributes, (uint32_t)count, tino_lua_string_option(L, index, "target", NULL) };
}

tino_learn_method tino_lua_method(lua_State *L, int index) {
    static const char *const names[] = { [TINO_LEARN_TUNED] = "tree", [TINO_LEARN_ID3] = "id3", NULL };
    return (tino_learn_method)tino_lua_choice_option(L, index, "method", TINO_LEARN_TUNED, names);
}

void tino_lua_check_example(lua_State *L, int index, const char *what) {
    if (!lua_istable(L, index) && lua_type(L, index) != LUA_TUSERDATA)
        tino_lua_raise(L, "%s must be a table or an agent, got %s", what, luaL_typename(L, index));
}
