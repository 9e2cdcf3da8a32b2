// Errors that point at the script's line, however many of tino's own Lua functions lie between.
#include "bind/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In the registry: how the chunk names of tino's Lua half begin.
static const char HOME_KEY[] = "tino.home";

bool tino_lua_find_caller(lua_State *L, lua_Debug *frame) {
    lua_getfield(L, LUA_REGISTRYINDEX, HOME_KEY);
    size_t home_length = 0;
    const char *home = lua_tolstring(L, -1, &home_length);
    bool found = false;
    for (int level = 0; !found && lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "Sl", frame);
        found = frame->currentline > 0 && !(home && strncmp(frame->source, home, home_length) == 0);
    }
    lua_pop(L, 1);
    return found;
}

// Lua's own short name cuts a long path.
static const char *file_of(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

void tino_lua_raise_top(lua_State *L) {
    lua_Debug frame;
    if (tino_lua_find_caller(L, &frame)) {
        lua_pushfstring(L, "%s:%d: ", file_of(&frame), frame.currentline);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    lua_error(L);
    abort(); // not reached, though Lua's header does not say so
}

void tino_lua_raise(lua_State *L, const char *format, ...) {
    char message[2 * TINO_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 4, NULL);
    lua_pushstring(L, message);
    tino_lua_raise_top(L);
}

void tino_lua_raise_unknown(lua_State *L, const char *what, const char *name, const char *const *valid) {
    tino_hint hint = { .wrong = name };
    for (; *valid; valid++)
        tino_hint_offer(&hint, *valid);
    tino_lua_raise(L, "unknown %s '%.200s'%s", what, name, tino_hint_text(&hint));
}

int tino_lua_failure(lua_State *L, const tino_error *error, const char *source) {
    if (error->status == TINO_MISUSE || error->status == TINO_NO_MEMORY)
        tino_lua_raise(L, "%s", error->message);
    lua_pushnil(L);
    if (source && error->line > 0)
        lua_pushfstring(L, "%s:%d: %s", source, error->line, error->message);
    else if (source)
        lua_pushfstring(L, "%s: %s", source, error->message);
    else if (error->line > 0)
        lua_pushfstring(L, "line %d: %s", error->line, error->message);
    else
        lua_pushstring(L, error->message);
    return 2;
}

static int l_set_home(lua_State *L) {
    tino_lua_string(L, 1, "home");
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, HOME_KEY);
    return 0;
}

static int l_misuse(lua_State *L) {
    tino_lua_string(L, 1, "message");
    lua_settop(L, 1);
    tino_lua_raise_top(L);
}

static int l_caller(lua_State *L) {
    lua_Debug frame;
    bool found = tino_lua_find_caller(L, &frame);
    lua_pushstring(L, found ? file_of(&frame) : "?");
    lua_pushinteger(L, found ? frame.currentline : 0);
    return 2;
}

static int l_hint(lua_State *L) {
    tino_hint hint = { .wrong = tino_lua_string(L, 1, "name") };
    tino_lua_expect(L, 2, LUA_TTABLE, "names");
    for (size_t i = 1; i <= lua_rawlen(L, 2); i++) {
        lua_rawgeti(L, 2, (int)i);
        tino_hint_offer(&hint, tino_lua_string(L, -1, "each name"));
        lua_pop(L, 1);
    }
    lua_pushstring(L, tino_hint_text(&hint));
    return 1;
}

void tino_lua_add_error_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "set_home", l_set_home }, { "misuse", l_misuse }, { "caller", l_caller }, { "hint", l_hint }, { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
}
