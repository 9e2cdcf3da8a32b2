// Lua values to and from JSON: `encode(value)` and `decode(text)`, which fail with `nil, message`.
//
// Keys are sorted. A table whose keys are 1 to n is an array, as the empty one is. Infinity and NaN are null, and null
// is nil. A whole number is an integer, and every number reads back exactly.
#include "bind/module.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_DEPTH = 100,   // of tables, in both directions
    SLOTS_A_LEVEL = 6,  // of Lua's stack
    FEWEST_DIGITS = 15, // every decimal of so many digits survives a double
    MOST_DIGITS = 17,   // every double survives so many digits
    NUMBER_SIZE = 32,
};

static void release(void *value) {
    json_decref(value);
}

// Owns a tree of jansson's while Lua may raise.
static const tino_lua_class TREE = { .name = "tino.json", .destroy = release };

// Encoding ----------------------------------------------------------------------------------------------------------

typedef struct {
    lua_State *L;
    int digits;           ///< the fewest that keep every number so far exact
    const char *problem;  ///< why it stopped
    int keys[MOST_DEPTH]; ///< where on Lua's stack the keys that lead to the present value are
    int depth;
} encoder;

static bool refuse(encoder *self, const char *problem) {
    self->problem = problem;
    return false;
}

static json_t *new_number(encoder *self) {
    double number = lua_tonumber(self->L, -1);
    if (!isfinite(number))
        return json_null();
    int exact = 0;
    lua_Integer integer = lua_tointegerx(self->L, -1, &exact);
    if (exact && (double)integer == number)
        return json_integer(integer);
    for (char text[NUMBER_SIZE]; self->digits < MOST_DIGITS; self->digits++) {
        snprintf(text, sizeof text, "%.*g", self->digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    return json_real(number);
}

static bool is_list(lua_State *L) {
    size_t length = lua_rawlen(L, -1), count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), count++) {
        double key = lua_type(L, -2) == LUA_TNUMBER ? lua_tonumber(L, -2) : 0;
        if (key < 1 || key > (double)length || floor(key) != key) {
            lua_pop(L, 2);
            return false;
        }
    }
    return count == length;
}

// The value on top of the stack; a table comes empty. NULL, with the problem set, if there can be none.
static json_t *new_value(encoder *self) {
    lua_State *L = self->L;
    self->problem = "not enough memory";
    switch (lua_type(L, -1)) {
    case LUA_TNIL:
        return json_null();
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(L, -1));
    case LUA_TNUMBER:
        return new_number(self);
    case LUA_TSTRING:
        self->problem = "a string is not UTF-8";
        return json_stringn(lua_tostring(L, -1), lua_rawlen(L, -1));
    case LUA_TTABLE:
        return is_list(L) ? json_array() : json_object();
    default:
        self->problem = lua_pushfstring(L, "a %s has no form in JSON", luaL_typename(L, -1));
        return NULL;
    }
}

static bool fill(encoder *self, json_t *parent);

static bool fill_array(encoder *self, json_t *array) {
    lua_State *L = self->L;
    int length = (int)lua_rawlen(L, -1);
    for (int i = 1; i <= length; i++) {
        lua_pushinteger(L, i);
        lua_rawgeti(L, -2, i);
        json_t *item = new_value(self);
        if (json_array_append_new(array, item) != 0 || !fill(self, item))
            return false;
        lua_pop(L, 2);
    }
    return true;
}

// The key and the value are on top of the stack.
static bool add_member(encoder *self, json_t *object) {
    lua_State *L = self->L;
    if (!lua_isstring(L, -2))
        return refuse(self, "a key is neither a string nor a number");
    lua_pushvalue(L, -2); // a copy, because reading a number as text changes it
    lua_insert(L, -2);
    size_t length = 0;
    const char *key = lua_tolstring(L, -2, &length);
    if (json_object_getn(object, key, length))
        return refuse(self, "a key is there both as a string and as a number");
    json_t *member = new_value(self);
    if (!member)
        return false;
    if (json_object_setn_new(object, key, length, member) != 0)
        return refuse(self, "a key is not UTF-8");
    return fill(self, member);
}

static bool fill_object(encoder *self, json_t *object) {
    for (lua_pushnil(self->L); lua_next(self->L, -2); lua_pop(self->L, 2)) {
        if (!add_member(self, object))
            return false;
    }
    return true;
}

// Adds the contents of the table on top of the stack, if `parent` stands for one. A failure leaves the keys there.
static bool fill(encoder *self, json_t *parent) {
    if (!json_is_array(parent) && !json_is_object(parent))
        return true;
    if (self->depth == MOST_DEPTH) {
        self->depth = 1;
        return refuse(self, lua_pushfstring(self->L, "a table holds itself, or tables nest over %d deep", MOST_DEPTH));
    }
    luaL_checkstack(self->L, SLOTS_A_LEVEL, NULL);
    self->keys[self->depth++] = lua_gettop(self->L) + 1;
    if (!(json_is_array(parent) ? fill_array(self, parent) : fill_object(self, parent)))
        return false;
    self->depth--;
    return true;
}

// Pushes nil, and the problem behind the way to its value, such as "teams[2].leader: ".
static int push_problem(const encoder *self) {
    lua_State *L = self->L;
    luaL_checkstack(L, SLOTS_A_LEVEL, NULL);
    lua_pushnil(L);
    lua_pushliteral(L, "");
    for (int i = 0; i < self->depth && lua_isstring(L, self->keys[i]); i++) {
        bool numbered = lua_type(L, self->keys[i]) == LUA_TNUMBER;
        lua_pushfstring(L, numbered ? "[%s]" : i > 0 ? ".%s" : "%s", lua_tostring(L, self->keys[i]));
        lua_concat(L, 2);
    }
    lua_pushfstring(L, lua_rawlen(L, -1) > 0 ? ": %s" : "%s", self->problem);
    lua_concat(L, 2);
    return 2;
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    tino_text_add(text, bytes, length);
    return 0;
}

static int l_encode(lua_State *L) {
    lua_settop(L, 1);
    tino_text *text = tino_lua_new_text(L);
    void **tree = tino_lua_new_object(L, &TREE);
    encoder self = { .L = L, .digits = FEWEST_DIGITS };
    lua_pushvalue(L, 1);
    *tree = new_value(&self);
    if (!*tree || !fill(&self, *tree))
        return push_problem(&self);
    size_t flags = JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY | JSON_REAL_PRECISION(self.digits);
    if (json_dump_callback(*tree, add_to_text, text, flags) != 0)
        tino_lua_raise(L, "not enough memory");
    release(*tree);
    *tree = NULL;
    tino_lua_push_text(L, text);
    return 1;
}

// Decoding ----------------------------------------------------------------------------------------------------------

static bool push_value(lua_State *L, json_t *value, int depth);

static bool push_array(lua_State *L, json_t *array, int depth) {
    lua_newtable(L);
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!push_value(L, json_array_get(array, i), depth))
            return false;
        lua_rawseti(L, -2, (int)i + 1);
    }
    return true;
}

static bool push_object(lua_State *L, json_t *object, int depth) {
    lua_newtable(L);
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        if (!push_value(L, json_object_iter_value(member), depth))
            return false;
        lua_setfield(L, -2, json_object_iter_key(member));
    }
    return true;
}

// False if it nests too deep.
static bool push_value(lua_State *L, json_t *value, int depth) {
    luaL_checkstack(L, SLOTS_A_LEVEL, NULL);
    if (json_is_array(value))
        return depth < MOST_DEPTH && push_array(L, value, depth + 1);
    if (json_is_object(value))
        return depth < MOST_DEPTH && push_object(L, value, depth + 1);
    if (json_is_string(value))
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value))
        lua_pushinteger(L, json_integer_value(value));
    else if (json_is_real(value))
        lua_pushnumber(L, json_real_value(value));
    else if (json_is_boolean(value))
        lua_pushboolean(L, json_is_true(value));
    else
        lua_pushnil(L);
    return true;
}

static int l_decode(lua_State *L) {
    const char *text = tino_lua_string(L, 1, "the text");
    void **tree = tino_lua_new_object(L, &TREE);
    json_error_t error;
    *tree = json_loadb(text, lua_rawlen(L, 1), JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    if (*tree && push_value(L, *tree, 0)) {
        release(*tree);
        *tree = NULL;
        return 1;
    }
    lua_pushnil(L);
    if (*tree)
        lua_pushfstring(L, "arrays and objects nest over %d deep", MOST_DEPTH);
    else
        lua_pushfstring(L, "line %d: %s", error.line, error.text);
    return 2;
}

void tino_lua_open_json(lua_State *L) {
    static const luaL_Reg functions[] = { { "encode", l_encode }, { "decode", l_decode }, { NULL, NULL } };
    tino_lua_define_class(L, &TREE);
    lua_pop(L, 1);
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
}
