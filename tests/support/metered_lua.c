// A Lua whose scripts can refuse allocations, the core's included, and which fails if any memory outlives it.
//   metered_lua FILE [WORD...]
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    size_t live_bytes;
    lua_Integer allocations;       ///< since the last `heap.starve` began
    lua_Integer first, run_length; ///< of the allocations to refuse
} meter;

static void *metered_resize(void *context, void *block, size_t old_size, size_t new_size) {
    meter *heap = context;
    void *resized = NULL;
    old_size = block ? old_size : 0; // Lua passes a new object's type there
    if (new_size == 0) {
        free(block);
    } else {
        lua_Integer place = ++heap->allocations - heap->first;
        if ((place >= 0 && place < heap->run_length) || !(resized = realloc(block, new_size)))
            return NULL;
    }
    heap->live_bytes += new_size - old_size;
    return resized;
}

static meter *meter_of(lua_State *L) {
    void *heap;
    lua_getallocf(L, &heap);
    return heap;
}

// heap.starve(first, run_length, f, ...) calls `f`, and refuses so many of its allocations from the one numbered
// `first`. It returns how many were asked for, and then what `pcall` would.
static int l_starve(lua_State *L) {
    meter *heap = meter_of(L);
    *heap = (meter){ heap->live_bytes, 0, luaL_checkinteger(L, 1), luaL_checkinteger(L, 2) };
    int status = lua_pcall(L, lua_gettop(L) - 3, LUA_MULTRET, 0);
    heap->run_length = 0;
    lua_Integer asked = heap->allocations;
    luaL_checkstack(L, 1, NULL);
    lua_pushinteger(L, asked);
    lua_replace(L, 1);
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, 2);
    return lua_gettop(L);
}

// heap.bytes() is what Lua and the core hold between them.
static int l_bytes(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)meter_of(L)->live_bytes);
    return 1;
}

static int open_heap(lua_State *L) {
    static const luaL_Reg functions[] = { { "starve", l_starve }, { "bytes", l_bytes }, { NULL, NULL } };
    luaL_newlib(L, functions);
    return 1;
}

static int run(lua_State *L, int count, char **words) {
    luaL_openlibs(L);
    luaL_requiref(L, "heap", open_heap, 0);
    int status = luaL_loadfile(L, words[1]);
    for (int i = 2; i < count && status == LUA_OK; i++)
        lua_pushstring(L, words[i]);
    return status == LUA_OK ? lua_pcall(L, count - 2, 0, 0) : status;
}

int main(int count, char **words) {
    meter heap = { 0 };
    lua_State *L = lua_newstate(metered_resize, &heap);
    if (!L || count < 2 || count > LUA_MINSTACK / 2)
        return EXIT_FAILURE;
    int status = run(L, count, words);
    if (status != LUA_OK)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    if (heap.live_bytes != 0)
        fprintf(stderr, "%zu bytes were never freed\n", heap.live_bytes);
    return status == LUA_OK && heap.live_bytes == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
