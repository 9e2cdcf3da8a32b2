// What the bindings of every area share: errors, options, and Lua objects that own C memory.
#ifndef TINO_BIND_SUPPORT_H
#define TINO_BIND_SUPPORT_H

#include "base/hint.h"
#include "bind/compat.h"
#include "tino/base.h"

// Errors ------------------------------------------------------------------------------------------------------------

/// Finds the nearest Lua function on the stack that is not part of tino. False if there is none.
bool tino_lua_find_caller(lua_State *L, lua_Debug *frame);

/// Raises the message on top of the stack, behind the caller's file and line.
_Noreturn void tino_lua_raise_top(lua_State *L);

/// Raises at the caller's line.
_Noreturn void tino_lua_raise(lua_State *L, const char *format, ...) TINO_PRINTF(2, 3);

/// Raises "unknown `what` 'name'", with the nearest of `valid`, a list that ends with NULL.
_Noreturn void tino_lua_raise_unknown(lua_State *L, const char *what, const char *name, const char *const *valid);

/// Raises `error` unless `status` is TINO_OK.
static inline void tino_lua_check(lua_State *L, tino_status status, const tino_error *error) {
    if (status != TINO_OK)
        tino_lua_raise(L, "%s", error->message);
}

/// Raises for misuse or lack of memory. Otherwise pushes `nil, "source:line: message"` and returns 2.
/// `source` may be NULL.
int tino_lua_failure(lua_State *L, const tino_error *error, const char *source);

// Values ------------------------------------------------------------------------------------------------------------

/// Pushes a whole number as an integer, and any other as a float.
static inline void tino_lua_push_number(lua_State *L, double number) {
    const double integer_limit = 9223372036854775808.0; // 2^63
    if (number >= -integer_limit && number < integer_limit && (double)(lua_Integer)number == number)
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

/// These raise "`what` must be a ..., got ..." and never convert between strings and numbers.
void tino_lua_expect(lua_State *L, int index, int type, const char *what);
double tino_lua_number(lua_State *L, int index, const char *what);
int64_t tino_lua_integer(lua_State *L, int index, const char *what, int64_t lowest, int64_t highest);
const char *tino_lua_string(lua_State *L, int index, const char *what);

/// The place in `choices`, a list that ends with NULL, of the string at `index`.
int tino_lua_choice(lua_State *L, int index, const char *what, const char *const *choices);

// Options -----------------------------------------------------------------------------------------------------------

/// Raises unless the value at `index` is nothing, nil, or a table whose keys are all in `names` (ending with NULL).
void tino_lua_check_options(lua_State *L, int index, const char *const *names);

/// Pushes an option and returns true; pushes nothing if it, or the whole table, is absent. Runs no metamethod.
bool tino_lua_push_option(lua_State *L, int index, const char *name);

/// Each gives `fallback` for an absent option. A string is borrowed from the table.
double tino_lua_number_option(lua_State *L, int index, const char *name, double fallback);
int64_t tino_lua_integer_option(lua_State *L, int index, const char *name, int64_t fallback, int64_t lowest,
                                int64_t highest);
bool tino_lua_boolean_option(lua_State *L, int index, const char *name, bool fallback);
const char *tino_lua_string_option(lua_State *L, int index, const char *name, const char *fallback);
int tino_lua_choice_option(lua_State *L, int index, const char *name, int fallback, const char *const *choices);

// Objects -----------------------------------------------------------------------------------------------------------

/// A kind of Lua object that owns one C pointer. Keep it in a `static const`.
typedef struct {
    const char *name;                                          ///< such as "tino.grid"
    void (*destroy)(void *object);                             ///< never given NULL
    const luaL_Reg *methods;                                   ///< or NULL
    const luaL_Reg *metamethods;                               ///< such as `__len`; or NULL
    const char *const *fields;                                 ///< read-only fields, ending with NULL; or NULL
    void (*push_field)(lua_State *L, void *object, int field); ///< the object is at index 1
} tino_lua_class;

/// Registers the class, and pushes its table of methods, to which the Lua half may add.
void tino_lua_define_class(lua_State *L, const tino_lua_class *type);

/// Pushes an empty object, and returns where to put the pointer that it is to own.
void **tino_lua_new_object(lua_State *L, const tino_lua_class *type);

/// The same, for one that keeps the value at `owner` alive, as item 1 of its anchor. If that is an object too, the
/// new one is of use only as long as it is.
void **tino_lua_new_dependant(lua_State *L, const tino_lua_class *type, int owner);

/// The pointer that the value at `index` owns; NULL if it is something else, or was found to be garbage.
void *tino_lua_to_object(lua_State *L, int index, const tino_lua_class *type);

/// The same, but raises in place of NULL.
void *tino_lua_object(lua_State *L, int index, const tino_lua_class *type);

/// Pushes an object that owns an empty text, so that an error can't leak it.
tino_text *tino_lua_new_text(lua_State *L);

/// Pushes the text as a string and empties it. Raises if it ran out of memory.
void tino_lua_push_text(lua_State *L, tino_text *text);

/// For the core: the Lua state's own allocator, or under LuaJIT the C library's.
tino_allocator tino_lua_allocator(lua_State *L);

/// Tells the collector of a large C allocation, which it can't see. It may run finalisers.
void tino_lua_count_bytes(lua_State *L, size_t bytes);

/// Adds the functions that the Lua half raises its errors with to the table on top.
void tino_lua_add_error_functions(lua_State *L);

#endif
