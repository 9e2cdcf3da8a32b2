// Lua objects that own C memory.
#include "bind/support.h"

#include <limits.h>
#include <string.h>

enum {
    KILOBYTE = 1024
};

typedef struct box {
    void *object; ///< NULL once it is finalised
    const tino_lua_class *type;
    const struct box *lender; ///< whose C memory the object points into; or NULL
} box;

static const char TEXT_CLASS[] = "tino.text";

// A finaliser can hand a script an object whose own finaliser is yet to run, and that could then free it in the middle
// of a call. The collector takes such objects out of weak tables, so one lists those that are safe, by address. The
// registry has it under the address of this.
static const char LIVING = 0;

static void push_living(lua_State *L) {
    lua_pushlightuserdata(L, (void *)&LIVING);
    lua_rawget(L, LUA_REGISTRYINDEX);
}

static void make_living(lua_State *L) {
    push_living(L);
    if (lua_isnil(L, -1)) {
        lua_pushlightuserdata(L, (void *)&LIVING);
        lua_newtable(L);
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "v");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
        lua_rawset(L, LUA_REGISTRYINDEX);
    }
    lua_pop(L, 1);
}

static bool is_living(lua_State *L, const void *address) {
    push_living(L);
    lua_pushlightuserdata(L, (void *)address);
    lua_rawget(L, -2);
    bool listed = !lua_isnil(L, -1);
    lua_pop(L, 2);
    return listed;
}

// A finaliser that can't be interrupted may use whatever is yet to be finalised.
static bool are_usable(lua_State *L, const box *first) {
    for (; first; first = first->lender) {
        if (!first->object || !(is_living(L, first) || tino_lua_is_finalising(L)))
            return false;
    }
    return true;
}

static const tino_lua_class *class_of_closure(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static int l_finalise(lua_State *L) {
    const tino_lua_class *type = class_of_closure(L);
    box *boxed = luaL_checkudata(L, 1, type->name);
    void *object = boxed->object;
    boxed->object = NULL;
    if (object)
        type->destroy(object);
    return 0;
}

_Noreturn static void raise_no_member(lua_State *L, const tino_lua_class *type, const char *name) {
    tino_hint hint = { .wrong = name };
    for (int field = 0; type->fields && type->fields[field]; field++)
        tino_hint_offer(&hint, type->fields[field]);
    lua_pushnil(L);
    while (lua_next(L, lua_upvalueindex(2))) {
        lua_pop(L, 1);
        if (lua_type(L, -1) == LUA_TSTRING)
            tino_hint_offer(&hint, lua_tostring(L, -1));
    }
    tino_lua_raise(L, "a %s has no '%.200s'%s", type->name, name, tino_hint_text(&hint));
}

// Upvalues: the class, and its methods.
static int l_index(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(2));
    if (!lua_isnil(L, -1) || lua_type(L, 2) != LUA_TSTRING)
        return 1;
    const tino_lua_class *type = class_of_closure(L);
    const char *name = lua_tostring(L, 2);
    for (int field = 0; type->fields && type->fields[field]; field++) {
        if (strcmp(type->fields[field], name) == 0) {
            type->push_field(L, tino_lua_object(L, 1, type), field);
            return 1;
        }
    }
    raise_no_member(L, type, name);
}

static int l_refuse_write(lua_State *L) {
    tino_lua_raise(L, "the fields of a %s can't be written", class_of_closure(L)->name);
}

// So that tools can find every member of a class, the fields as well as the methods.
static void list_fields(lua_State *L, const tino_lua_class *type) {
    lua_newtable(L);
    for (int field = 0; type->fields && type->fields[field]; field++) {
        lua_pushstring(L, type->fields[field]);
        lua_rawseti(L, -2, field + 1);
    }
    lua_setfield(L, -2, "tino.fields");
}

void tino_lua_define_class(lua_State *L, const tino_lua_class *type) {
    static const luaL_Reg shared[] = {
        { "__gc", l_finalise },
        { "__index", l_index },
        { "__newindex", l_refuse_write },
        { NULL, NULL },
    };
    make_living(L);
    lua_newtable(L);
    if (type->methods)
        luaL_setfuncs(L, type->methods, 0);
    luaL_newmetatable(L, type->name);
    tino_lua_name_metatable(L, type->name);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    list_fields(L, type);
    lua_pushlightuserdata(L, (void *)type);
    lua_pushvalue(L, -3);
    luaL_setfuncs(L, shared, 2);
    if (type->metamethods)
        luaL_setfuncs(L, type->metamethods, 0);
    lua_pop(L, 1);
}

void **tino_lua_new_object(lua_State *L, const tino_lua_class *type) {
    box *boxed = tino_lua_new_userdata(L, sizeof *boxed);
    *boxed = (box){ .type = type };
    luaL_setmetatable(L, type->name);
    push_living(L);
    lua_pushlightuserdata(L, boxed);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return &boxed->object;
}

void **tino_lua_new_dependant(lua_State *L, const tino_lua_class *type, int owner) {
    owner = lua_absindex(L, owner);
    void **owned = tino_lua_new_object(L, type);
    if (luaL_getmetafield(L, owner, "__gc")) {
        ((box *)owned)->lender = lua_tocfunction(L, -1) == l_finalise ? lua_touserdata(L, owner) : NULL;
        lua_pop(L, 1);
    }
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, owner);
    lua_rawseti(L, -2, 1);
    tino_lua_set_anchor(L, -2);
    return owned;
}

void *tino_lua_to_object(lua_State *L, int index, const tino_lua_class *type) {
    const box *boxed = lua_touserdata(L, index);
    if (!boxed)
        return NULL;
    if (is_living(L, boxed))
        return boxed->type == type && are_usable(L, boxed->lender) ? boxed->object : NULL;
    return luaL_testudata(L, index, type->name) && are_usable(L, boxed) ? boxed->object : NULL;
}

void *tino_lua_object(lua_State *L, int index, const tino_lua_class *type) {
    void *object = tino_lua_to_object(L, index, type);
    if (object)
        return object;
    if (!luaL_testudata(L, index, type->name))
        tino_lua_raise(L, "expected a %s, got %s%s", type->name, luaL_typename(L, index),
                       index == 1 ? " (methods are called with ':')" : "");
    tino_lua_raise(L, "this %s was already collected", type->name);
}

static int l_text_finalise(lua_State *L) {
    tino_text_free(luaL_checkudata(L, 1, TEXT_CLASS));
    return 0;
}

tino_text *tino_lua_new_text(lua_State *L) {
    tino_text *text = tino_lua_new_userdata(L, sizeof *text);
    *text = (tino_text){ .allocator = tino_lua_allocator(L) };
    luaL_newmetatable(L, TEXT_CLASS);
    lua_pushcfunction(L, l_text_finalise);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return text;
}

void tino_lua_push_text(lua_State *L, tino_text *text) {
    if (text->failed)
        tino_lua_raise(L, "not enough memory");
    lua_pushlstring(L, text->data ? text->data : "", text->length);
    tino_text_free(text);
}

tino_allocator tino_lua_allocator(lua_State *L) {
    tino_allocator allocator;
    allocator.resize = tino_lua_get_allocator(L, &allocator.context);
    return allocator;
}

void tino_lua_count_bytes(lua_State *L, size_t bytes) {
    size_t kilobytes = bytes / KILOBYTE;
    if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING, 0) == 1)
        lua_gc(L, LUA_GCSTEP, kilobytes < INT_MAX ? (int)kilobytes : INT_MAX);
}
