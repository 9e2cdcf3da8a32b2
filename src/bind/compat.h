// Every difference between Lua 5.4 and LuaJIT that the bindings meet. Include this in place of Lua's headers.
#ifndef TINO_BIND_COMPAT_H
#define TINO_BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#if LUA_VERSION_NUM >= 504

/// The `__mode` of a table that gives userdata a value each, for as long as they live: see `tino_lua_attach`.
#define TINO_LUA_ATTACHED_MODE "k"

/// Whether running code may keep a function alive for ever, because it once called it: see world/accessors.c.
#define TINO_LUA_KEEPS_CALLED_FUNCTIONS false

/// Whether `lua_yield` returns when it works.
#define TINO_LUA_YIELD_RETURNS false

/// The allocator that the core is to use.
#define tino_lua_get_allocator lua_getallocf

/// Pushes a userdata that can hold one Lua table, its "anchor".
static inline void *tino_lua_new_userdata(lua_State *L, size_t size) {
    return lua_newuserdatauv(L, size, 1);
}

/// Pushes a smaller one that can't.
static inline void *tino_lua_new_bare_userdata(lua_State *L, size_t size) {
    return lua_newuserdatauv(L, size, 0);
}

/// Pops a table and makes it the anchor of the userdata at `index`.
static inline void tino_lua_set_anchor(lua_State *L, int index) {
    lua_setiuservalue(L, index, 1);
}

/// Pushes the anchor of the userdata at `index`, which must have been given one.
static inline void tino_lua_get_anchor(lua_State *L, int index) {
    lua_getiuservalue(L, index, 1);
}

/// Pops a table, and stores it under the bare userdata at `key` in the weak table at `index`. Both are absolute.
static inline void tino_lua_attach(lua_State *L, int index, int key) {
    lua_pushvalue(L, key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

/// From the finaliser of the bare userdata at `index`, asks for another call when it is next found to be garbage.
static inline void tino_lua_finalise_again(lua_State *L, int index) {
    lua_getmetatable(L, index);
    lua_setmetatable(L, index);
}

/// Whether a finaliser is running that no other can interrupt, which holds from Lua 5.4.4 on.
static inline bool tino_lua_is_finalising(lua_State *L) {
    return lua_gc(L, LUA_GCISRUNNING) < 0;
}

/// Makes `tostring` begin with `name` for the values whose metatable is on top of the stack.
static inline void tino_lua_name_metatable(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
}

/// Whether this Lua holds every 64-bit integer.
#define TINO_LUA_HAS_INTEGERS true

/// Whether a number is an integer, and not a float.
static inline bool tino_lua_is_integer(lua_State *L, int index) {
    return lua_isinteger(L, index);
}

/// Resumes a coroutine, and counts the values that it yields or returns.
static inline int tino_lua_resume(lua_State *thread, lua_State *from, int arguments, int *results) {
    return lua_resume(thread, from, arguments, results);
}

/// Runs a coroutine's pending `<close>` variables. An error is left on its stack.
static inline int tino_lua_close_thread(lua_State *thread, lua_State *from) {
#if LUA_VERSION_RELEASE_NUM >= 50406
    return lua_closethread(thread, from);
#else
    (void)from;
    return lua_resetthread(thread);
#endif
}

#else

#define lua_rawlen lua_objlen
#define tino_lua_new_bare_userdata lua_newuserdata
#define TINO_LUA_KEEPS_CALLED_FUNCTIONS true

// Under a finaliser or a debug hook it jumps instead, and leaves a coroutine that crashes if it is resumed.
#define TINO_LUA_YIELD_RETURNS true

// A value that refers to its weak key would keep both for ever, so the table is weak in both.
#define TINO_LUA_ATTACHED_MODE "kv"

static inline void *tino_lua_resize_with_libc(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

// LuaJIT's own aligns to 8 bytes only, and some builds confine it to 2 GB.
static inline lua_Alloc tino_lua_get_allocator(lua_State *L, void **context) {
    (void)L;
    *context = NULL;
    return tino_lua_resize_with_libc;
}

// LuaJIT's own takes any number, and cuts it to fit.
static inline lua_Integer tino_lua_to_exact_integer(lua_State *L, int index, int *exact) {
    const double limit = -(double)PTRDIFF_MIN;
    double number = lua_tonumberx(L, index, exact);
    *exact = *exact && number >= -limit && number < limit && (double)(lua_Integer)number == number;
    return *exact ? (lua_Integer)number : 0;
}
#define lua_tointegerx tino_lua_to_exact_integer

#define TINO_LUA_HAS_INTEGERS false

// Any whole number that could have been counted to, but for -0.
static inline bool tino_lua_is_integer(lua_State *L, int index) {
    const double limit = 9007199254740992.0; // 2^53
    double number = lua_tonumber(L, index);
    return fabs(number) <= limit && floor(number) == number && !(number == 0 && signbit(number));
}

static inline int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

static inline void *tino_lua_new_userdata(lua_State *L, size_t size) {
    return lua_newuserdata(L, size);
}

static inline void tino_lua_set_anchor(lua_State *L, int index) {
    lua_setfenv(L, index);
}

static inline void tino_lua_get_anchor(lua_State *L, int index) {
    lua_getfenv(L, index);
}

// The userdata's environment is what keeps the value alive.
static inline void tino_lua_attach(lua_State *L, int index, int key) {
    lua_pushvalue(L, key);
    lua_pushvalue(L, -2);
    lua_rawset(L, index);
    lua_setfenv(L, key);
}

// LuaJIT finalises a userdata only once, so a new one, which lives as long, is given its finaliser. That must not read
// its argument.
static inline void tino_lua_finalise_again(lua_State *L, int index) {
    lua_createtable(L, 1, 0);
    lua_newuserdata(L, 0);
    lua_createtable(L, 0, 1);
    luaL_getmetafield(L, index, "__gc");
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawseti(L, -2, 1);
    lua_setfenv(L, index);
}

// Here a finaliser can run the collector, and so other finalisers.
static inline bool tino_lua_is_finalising(lua_State *L) {
    (void)L;
    return false;
}

static inline int tino_lua_to_named_string(lua_State *L) {
    lua_pushfstring(L, "%s: %p", lua_tostring(L, lua_upvalueindex(1)), lua_topointer(L, 1));
    return 1;
}

static inline void tino_lua_name_metatable(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    lua_pushcclosure(L, tino_lua_to_named_string, 1);
    lua_setfield(L, -2, "__tostring");
}

static inline int tino_lua_resume(lua_State *thread, lua_State *from, int arguments, int *results) {
    (void)from;
    int status = lua_resume(thread, arguments);
    *results = lua_gettop(thread);
    return status;
}

// LuaJIT can't close a coroutine, so it is dropped.
static inline int tino_lua_close_thread(lua_State *thread, lua_State *from) {
    (void)thread;
    (void)from;
    return LUA_OK;
}

#endif

#endif
