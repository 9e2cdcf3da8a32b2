// What the bindings of behaviours, worlds and agents share.
//
// Every method of a world and of its agents is a closure over the same four upvalues. The core calls back while one of
// those closures is running, so callbacks reach the world's tables with no set-up. An agent keeps its world alive
// through its metatable, and the registry holds nothing.
#ifndef TINO_BIND_ENGINE_H
#define TINO_BIND_ENGINE_H

#include "base/inline.h"
#include "bind/support.h"
#include "tino/agent.h"

#define TINO_UP_WORLD lua_upvalueindex(1)  ///< the world's userdata
#define TINO_UP_AGENTS lua_upvalueindex(2) ///< agents by slot; false where there is none
#define TINO_UP_TOKENS lua_upvalueindex(3) ///< the values that the core holds tokens for
#define TINO_UP_STORE lua_upvalueindex(4)  ///< by `tino_store_slot`
#define TINO_UPVALUE_COUNT 4

/// While a world is being made, its upvalues lie on the stack from `upvalues` on, and the store is the last.
#define TINO_STORE_AT(upvalues) ((upvalues) + TINO_UPVALUE_COUNT - 1)

typedef enum {
    TINO_STORE_TRACEBACK = 1, ///< the message handler of hooks
    TINO_STORE_PROTECTOR,     ///< runs a job under `lua_pcall`
    TINO_STORE_TEXT,          ///< keeps a hook's message alive for the core
    TINO_STORE_ON_ERROR,
    TINO_STORE_ERROR,  ///< what the outermost call is to raise
    TINO_STORE_FAULTS, ///< during a reload, the list of its hooks' errors
    TINO_STORE_OBSERVERS,
    TINO_STORE_MEM,
    TINO_STORE_GRID,
    TINO_STORE_WALKING, ///< what the callbacks of walks push
    TINO_STORE_MEMS,    ///< each agent's `mem`, written only by `tino_lua_attach`
    TINO_STORE_NAMES,   ///< keeps the cached names alive
    TINO_STORE_AGENT_METATABLE,
    TINO_STORE_AGENT_MEMBERS, ///< by name: a method's slot in the store, or a `tino_agent_field`
    TINO_STORE_WORLD_MEMBERS, ///< by name: a method, or the number of a field
    TINO_STORE_FIRST_METHOD,
} tino_store_slot;

typedef enum {
    TINO_FIELD_ID = -1,
    TINO_FIELD_WORLD = -2,
    TINO_FIELD_MEM = -3,
    TINO_FIELD_BEHAVIOUR = -4,
} tino_agent_field;

enum {
    TINO_NAME_CACHE_BITS = 10,
    TINO_NAME_CACHE_SIZE = 1 << TINO_NAME_CACHE_BITS,
};

/// What a Lua string means, found by its address. Short strings are interned, so one name has one address.
typedef struct {
    const void *address;
    tino_symbol symbol;
    int16_t member; ///< as in TINO_STORE_AGENT_MEMBERS; 0 for none
    bool reserved;  ///< no variable has this name
} tino_lua_name;

/// The closure that the core is running under.
typedef struct {
    lua_State *L;
    int handler;           ///< the stack index of the message handler; 0 until the first hook pushes it
    tino_token hooks;      ///< the token of the table of hooks that lies above the handler
    lua_State *run_thread; ///< the coroutine of the `run` that is going on
    bool is_run_broken;    ///< by a yield that went wrong
} tino_lua_entry;

typedef struct tino_lua_world {
    tino_world *world;    ///< NULL once it is collected
    tino_world *writable; ///< the same, but NULL while it is frozen
    bool is_being_saved;
    tino_lua_entry entry;
    int newcomer;         ///< the stack index of the agent being spawned, or named as a sender
    uint32_t agent_slots; ///< how many the table of agents has room for
    uint32_t errors;      ///< that the outermost call is to raise
    uint32_t name_count;
    tino_lua_name names[TINO_NAME_CACHE_SIZE];
} tino_lua_world;

typedef struct {
    tino_lua_world *owner;
    tino_agent handle;
} tino_lua_agent;

// Calling the core ----------------------------------------------------------------------------------------------------

/// Must come right before each core call that may call back. Callbacks may leave values on the stack.
static inline void tino_lua_enter(lua_State *L, tino_lua_world *owner) {
    owner->entry.L = L;
    owner->entry.handler = 0;
}

void tino_lua_raise_hook_error(lua_State *L, tino_lua_world *owner);

/// Must follow each core call that may run hooks. If that was the outermost, it raises their unhandled error.
static inline void tino_lua_leave(lua_State *L, tino_lua_world *owner) {
    if (owner->errors > 0 && !tino_world_busy(owner->world))
        tino_lua_raise_hook_error(L, owner);
}

/// Raises because the world is frozen, or collected.
_Noreturn void tino_lua_refuse(lua_State *L, const tino_lua_world *owner);

static inline tino_world *tino_lua_readable(lua_State *L, const tino_lua_world *owner) {
    if (!owner->world)
        tino_lua_refuse(L, owner);
    return owner->world;
}

static inline tino_world *tino_lua_writable(lua_State *L, const tino_lua_world *owner) {
    if (!owner->writable)
        tino_lua_refuse(L, owner);
    return owner->writable;
}

/// A token for the value at `index`; 0 for nil. Nothing that can raise may come between this and the core call.
static inline tino_token tino_lua_token(lua_State *L, int index) {
    if (lua_type(L, index) <= LUA_TNIL)
        return 0;
    lua_pushvalue(L, index);
    return (tino_token)luaL_ref(L, TINO_UP_TOKENS);
}

static inline void tino_lua_push_token(lua_State *L, tino_token token) {
    if (token != 0)
        lua_rawgeti(L, TINO_UP_TOKENS, (int)token);
    else
        lua_pushnil(L);
}

/// The callbacks of a world of Lua's.
tino_callbacks tino_lua_callbacks(tino_lua_world *owner);

/// Stores the closures that callbacks use.
void tino_lua_store_callback_helpers(lua_State *L, int upvalues);

// Worlds and agents ---------------------------------------------------------------------------------------------------

/// Pushes `function` as a closure over the four values from the stack index `upvalues` on.
void tino_lua_push_method(lua_State *L, lua_CFunction function, int upvalues);

/// Makes a world's members that were added after the first release give way to its variables.
void tino_lua_hide_members(lua_State *L, int store, const tino_world *world);

/// The world that a method was called on.
tino_lua_world *tino_lua_self_world(lua_State *L);

/// NULL unless the value is an agent of this closure's world.
static inline tino_lua_agent *tino_lua_to_agent(lua_State *L, int index) {
    tino_lua_agent *agent = lua_touserdata(L, index);
    bool ours = agent && lua_rawlen(L, index) == sizeof *agent && agent->owner == lua_touserdata(L, TINO_UP_WORLD);
    return ours ? agent : NULL;
}

_Noreturn void tino_lua_raise_not_agent(lua_State *L, int index, const char *what);

/// The agent that a method was called on.
static inline tino_lua_agent *tino_lua_self_agent(lua_State *L) {
    tino_lua_agent *agent = tino_lua_to_agent(L, 1);
    if (!agent)
        tino_lua_raise_not_agent(L, 1, "self");
    return agent;
}

/// The same, but it raises unless this is the coroutine of a `run`, and can yield.
const tino_lua_agent *tino_lua_waiting_agent(lua_State *L);

/// Ends a method that has made its agent wait.
static inline int tino_lua_yield(lua_State *L, tino_lua_world *owner) {
    owner->entry.is_run_broken = TINO_LUA_YIELD_RETURNS;
    int result = lua_yield(L, 0);
    owner->entry.is_run_broken = false;
    return result;
}

/// Pushes a living agent, or one that the core has not forgotten; nil for none.
static inline void tino_lua_push_own_agent(lua_State *L, tino_agent agent) {
    if (agent.slot != 0)
        lua_rawgeti(L, TINO_UP_AGENTS, (int)agent.slot);
    else
        lua_pushnil(L);
}

/// Pushes a list of those that are alive, and returns 1.
int tino_lua_push_agents(lua_State *L, const tino_world *world, const tino_agent *agents, size_t count);

/// Pushes an agent that has no handle yet, and gives its stack index. The `spawned` callback fills it in.
int tino_lua_push_newcomer(lua_State *L, tino_lua_world *owner);

/// Makes room in the table of agents for one more, so that the `spawned` callback need not allocate.
void tino_lua_reserve_agent(lua_State *L, tino_lua_world *owner);

/// Gives the world the hooks of the behaviour at `index`, and of its bases, unless it knows that name.
const tino_behaviour *tino_lua_introduce(lua_State *L, tino_lua_world *owner, int index);

/// Reads a list of behaviours into a userdata that it pushes. The caller owns their tokens.
tino_definition *tino_lua_to_definitions(lua_State *L, int index, size_t *count);

/// Adds hooks' errors to the list at a stack index, and raises none of them; 0 ends that.
void tino_lua_list_faults(lua_State *L, int list);

/// Makes the agents' metatable and members.
void tino_lua_store_agent_class(lua_State *L, int upvalues);

/// Each finishes the metatable on top of the stack, which must have its `__index` and `__newindex`.
void tino_lua_share_world_accessors(lua_State *L, int upvalues);
void tino_lua_share_agent_accessors(lua_State *L, int upvalues);

typedef size_t tino_name_lister(const tino_world *world, tino_agent agent, const char **names, size_t capacity);

/// Pushes a list of names that `list` gives for the agent at index 1, and returns 1.
int tino_lua_push_names(lua_State *L, tino_name_lister *list);

/// Pushes a value that keeps the agent's behaviour alive, so that its names outlast a finaliser that reloads.
void tino_lua_pin_behaviour(lua_State *L, const tino_lua_agent *agent);

/// Methods, by the file that has them.
extern const luaL_Reg tino_lua_agent_methods[], tino_lua_agent_message_methods[], tino_lua_agent_wait_methods[];
extern const luaL_Reg tino_lua_world_life_methods[], tino_lua_world_message_methods[], tino_lua_world_observe_methods[];
extern const luaL_Reg tino_lua_world_internals[];

/// Reports the `tino_event` in `context` to the observers. It may raise.
void tino_lua_tell_observers(lua_State *L, tino_lua_world *owner, void *context);

/// Gives the error on top of the stack to `on_error`, or keeps it for the outermost call. It may raise.
void tino_lua_report_error(lua_State *L, tino_lua_world *owner, tino_agent agent);

// Names and values ----------------------------------------------------------------------------------------------------

/// The cache's entry for the value at `index`. If there is none, all its fields are 0.
static inline tino_lua_name *tino_lua_find_name(lua_State *L, tino_lua_world *owner, int index) {
    const uint32_t golden_ratio = 0x9e3779b9U; // spreads neighbouring addresses
    const void *address = lua_topointer(L, index);
    uint32_t at = (uint32_t)(uintptr_t)address * golden_ratio >> (32 - TINO_NAME_CACHE_BITS);
    if (owner->names[at].address == address) // the usual case, kept clear of the loop
        return &owner->names[at];
    while (owner->names[at].address != address && owner->names[at].address)
        at = (at + 1) % TINO_NAME_CACHE_SIZE;
    return &owner->names[at];
}

/// The quick way to read a variable, which needs no upvalue. False, with nothing pushed, unless it is a number.
static inline bool tino_lua_push_number_variable(lua_State *L, const tino_lua_agent *agent, tino_symbol name) {
    const tino_world *world = agent->owner->world;
    double number;
    if (!world || !tino_agent_get_number(world, agent->handle, name, &number))
        return false;
    tino_lua_push_number(L, number);
    return true;
}

/// The same for the arguments of an agent's `__newindex`.
static inline bool tino_lua_write_number_variable(lua_State *L) {
    const tino_lua_agent *agent = lua_touserdata(L, 1);
    tino_world *world = agent->owner->writable;
    tino_symbol symbol = tino_lua_find_name(L, agent->owner, 2)->symbol;
    return world && lua_type(L, 3) == LUA_TNUMBER &&
           tino_agent_set_number(world, agent->handle, symbol, lua_tonumber(L, 3));
}

/// What the string at `index` means. It is cached if it is short and there is room.
tino_lua_name tino_lua_learn_name(lua_State *L, tino_lua_world *owner, int index);

/// The address that `tino.ref` holds.
extern const char tino_lua_ref_marker;

/// Reads a value for the variable `name`. Agents are accepted only `in_world`, that is, inside a world's method.
tino_value tino_lua_to_value(lua_State *L, int index, const char *name, bool in_world);

void tino_lua_push_value(lua_State *L, const tino_value *value);

enum {
    TINO_FEW_VALUES = 16
};

/// Reads a table of values, sorted by name, or nil. They are borrowed from it, and lie in `few` or in a pushed
/// userdata.
tino_values tino_lua_to_values(lua_State *L, int index, const char *what, bool in_world,
                               tino_named_value few[TINO_FEW_VALUES]);

/// Reads a name or a list of names, or nil, as a list that ends with NULL. It may push a userdata that holds it.
const char *const *tino_lua_to_names(lua_State *L, int index, const char *what);

// Behaviours ----------------------------------------------------------------------------------------------------------

/// Owns a `tino_behaviour`. Its anchor lists its hooks, and has itself as `behaviour` and a variant's base as `base`.
extern const tino_lua_class tino_lua_behaviour_class;

/// Each adds its functions to the table on top.
void tino_lua_open_behaviours(lua_State *L);
void tino_lua_open_worlds(lua_State *L);

#endif
