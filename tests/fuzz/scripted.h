// For a target that needs Lua. It runs from the project's folder, and finds tino's Lua half there.
#ifndef TINO_TESTS_FUZZ_SCRIPTED_H
#define TINO_TESTS_FUZZ_SCRIPTED_H

#include "bind/module.h"
#include "inspect/module.h"

#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FUZZ_LINE_COUNTERS = 16384,
    FUZZ_LINE_SPREAD = 1021, // a prime, so that the lines of different functions seldom share a counter
};

// libFuzzer takes these for coverage, which the compiler can't measure in Lua.
__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t fuzz_lines[FUZZ_LINE_COUNTERS];

__attribute__((no_sanitize("address", "undefined", "coverage"))) static void fuzz_count_line(lua_State *L,
                                                                                             lua_Debug *frame) {
    lua_getinfo(L, "S", frame);
    size_t function = frame->srclen + (size_t)frame->lastlinedefined * FUZZ_LINE_SPREAD;
    fuzz_lines[(function * FUZZ_LINE_SPREAD + (size_t)frame->currentline) % FUZZ_LINE_COUNTERS]++;
}

/// An error in Lua is a finding.
static inline void fuzz_check(lua_State *L, int status) {
    if (status != LUA_OK) {
        fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
        abort();
    }
}

/// A state that is never closed, with what the Lua file at `path` returns on its stack.
static inline lua_State *fuzz_open(const char *path) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "tino.core", luaopen_tino_core, false);
    luaL_requiref(L, "tino.inspect.server", luaopen_tino_inspect_server, false);
    lua_settop(L, 0);
    fuzz_check(L, luaL_dostring(L, "package.path = 'lua/?.lua;lua/?/init.lua;./?.lua'"));
    fuzz_check(L, luaL_dofile(L, path));
    lua_sethook(L, fuzz_count_line, LUA_MASKLINE, 0);
    return L;
}

/// Calls the function at `index` with the bytes as a string.
static inline void fuzz_call(lua_State *L, int index, const uint8_t *data, size_t size) {
    lua_pushvalue(L, index);
    lua_pushlstring(L, (const char *)data, size);
    fuzz_check(L, lua_pcall(L, 1, 0, 0));
}

#endif
