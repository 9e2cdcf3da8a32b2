// The Lua values of a save: `mem`, the data of messages, and walkers' places. They follow the world's own part.
#ifndef TINO_BIND_SAVE_H
#define TINO_BIND_SAVE_H

#include "bind/world/engine.h"
#include "world/save/save.h"

/// Stands before each value. These numbers are in every save, so new ones go at the end.
typedef enum {
    TINO_TAG_NIL,
    TINO_TAG_FALSE,
    TINO_TAG_TRUE,
    TINO_TAG_INTEGER,
    TINO_TAG_FLOAT,
    TINO_TAG_AGENT,
    TINO_TAG_WORLD,
    TINO_TAG_WORLD_GRID,
    TINO_TAG_OPAQUE, ///< only in a hash: what can't be saved, by its type
    TINO_TAG_AGAIN,  ///< one of the values below, which are numbered from 1 as they are first met
    TINO_TAG_STRING,
    TINO_TAG_TABLE,
    TINO_TAG_LATE_TABLE, ///< one that lies deep: its contents follow the outermost value
    TINO_TAG_GRID,
    TINO_TAG_LEARNT, ///< a tree or a learner
    TINO_TAG_KNOWN,
    TINO_TAG_ENCODED,
} tino_tag;

enum {
    TINO_LATE_DEPTH = 100,     ///< tables below this are put off, so that a long chain needs no deep recursion
    TINO_MAX_SAVE_DEPTH = 200, ///< inside what `encode` gave nothing is put off, since `decode` must get it whole
    TINO_LEVEL_SLOTS = 8,      ///< of Lua's stack, for each level
};

/// Pushes an empty table with room for `items`, and gives its stack index.
static inline int tino_lua_push_list(lua_State *L, uint32_t items) {
    lua_createtable(L, (int)items, 0);
    return lua_gettop(L);
}

// Keys (key_order.c) --------------------------------------------------------------------------------------------------

/// A key of a table, as far as its place among the others goes.
typedef struct {
    int rank; ///< by type
    int slot; ///< the caller's
    double number;
    int64_t integer; ///< what a double can't tell apart; an agent's id; a string's length
    const char *string;
} tino_lua_key;

typedef TINO_ARRAY(tino_lua_key) tino_lua_keys;

/// False for a key, such as a table, that has no order but its address. A string is borrowed.
bool tino_lua_rank_key(lua_State *L, int index, tino_lua_key *key);

void tino_lua_sort_keys(tino_lua_key *keys, size_t count);

/// A digest of the key and the value on top of the stack. A table counts by its plain fields, in any order.
uint64_t tino_lua_digest_entry(lua_State *L);

// Trails (trail.c) ----------------------------------------------------------------------------------------------------

/// How a value is reached from the one above it.
typedef struct {
    enum {
        TINO_STEP_FIELD,
        TINO_STEP_ITEM,
        TINO_STEP_KEY,
        TINO_STEP_METATABLE,
        TINO_STEP_ENCODED,
    } kind;
    int at; ///< a field's key, as a stack index; or an item's place
} tino_lua_step;

/// The way to the value that is being saved.
typedef struct {
    const tino_saved_token *token; ///< the outermost value, unless it is a `mem`
    uint64_t agent;                ///< whose `mem` it is; 0 for the world's
    bool skips_levels;             ///< the steps begin at a table that was put off
    int depth;
    tino_lua_step steps[TINO_MAX_SAVE_DEPTH];
} tino_lua_trail;

/// Appends such as "agent 12: mem.plan[3]".
void tino_lua_describe_trail(lua_State *L, const tino_world *world, const tino_lua_trail *trail, tino_text *text);

// Values (save_values.c, load_values.c) -------------------------------------------------------------------------------

/// Appends the values that the saver's tokens and agents have, and `world.mem`. `options` is the stack index of `known`
/// and `encode`. It returns false, with the message pushed, for a value that can't be saved. `keys` is room
/// to work in, which the caller frees with the saver's allocator, even after an error.
bool tino_lua_save_values(lua_State *L, tino_saver *saver, tino_lua_keys *keys, int options);

/// Gives the loader's agents their Lua values, and reads what `tino_lua_save_values` wrote. `options` is the stack
/// index of `known` and `decode`, and `restore_learnt` that of `tino.learn.restore`. A failure is left in the input.
void tino_lua_load_values(lua_State *L, tino_loader *loader, int options, int restore_learnt);

// Methods (save.c) ----------------------------------------------------------------------------------------------------

extern const luaL_Reg tino_lua_world_save_methods[];

/// An internal method: turns a new world into a saved one.
int tino_lua_restore(lua_State *L);

#endif
