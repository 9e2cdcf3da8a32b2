// Every difference between Lua 5.4 and LuaJIT that the bindings meet. Include this in place of Lua's headers.
#ifndef TINO_BIND_COMPAT_H
#define TINO_BIND_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#include <stdbool.h>

#if LUA_VERSION_NUM >= 504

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
