// The core calling Lua. No error may cross the core, so whatever can raise, or allocate, runs under `lua_pcall`.
#include "bind/world/engine.h"
#include "bind/world/places.h"

typedef void protected_job(lua_State *L, tino_lua_world *owner, void *context);

typedef struct {
    protected_job *job;
    void *context;
} protection;

// Protection ----------------------------------------------------------------------------------------------------------

static const char *push_as_text(lua_State *L, int index) {
    if (!luaL_callmeta(L, index, "__tostring"))
        lua_pushvalue(L, index);
    if (!lua_isstring(L, -1)) {
        lua_pop(L, 1);
        lua_pushfstring(L, "a %s value", luaL_typename(L, index));
    }
    return lua_tostring(L, -1);
}

static int l_traceback(lua_State *L) {
    luaL_traceback(L, L, push_as_text(L, 1), 1);
    return 1;
}

static int l_protector(lua_State *L) {
    const protection *wanted = lua_touserdata(L, -1);
    lua_pop(L, 1);
    wanted->job(L, lua_touserdata(L, TINO_UP_WORLD), wanted->context);
    return 0;
}

void tino_lua_store_callback_helpers(lua_State *L, int upvalues) {
    int store = TINO_STORE_AT(upvalues);
    lua_pushcfunction(L, l_traceback);
    lua_rawseti(L, store, TINO_STORE_TRACEBACK);
    tino_lua_push_method(L, l_protector, upvalues);
    lua_rawseti(L, store, TINO_STORE_PROTECTOR);
}

// Pops an error, and keeps it alive until the next.
static const char *keep_error_text(lua_State *L) {
    const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error that is not text";
    lua_rawseti(L, TINO_UP_STORE, TINO_STORE_TEXT);
    return text;
}

// Runs `job` on the `count` values on top of the stack, which it pops. Gives the error's text, or NULL.
static const char *protect(tino_lua_world *owner, protected_job *job, void *context, int count) {
    tino_lua_entry entry = owner->entry;
    lua_State *L = entry.L;
    protection wanted = { job, context };
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_PROTECTOR);
    lua_insert(L, -1 - count);
    lua_pushlightuserdata(L, &wanted);
    int status = lua_pcall(L, count + 1, 0, 0);
    owner->entry = entry;
    return status == LUA_OK ? NULL : keep_error_text(L);
}

static tino_outcome fail(tino_hook_call *call, const char *text) {
    call->text = text;
    return TINO_HOOK_ERROR;
}

// Results -------------------------------------------------------------------------------------------------------------

static void keep_value_job(lua_State *L, tino_lua_world *owner, void *call) {
    (void)owner;
    ((tino_hook_call *)call)->value = tino_lua_token(L, 1);
}

static void keep_reason_job(lua_State *L, tino_lua_world *owner, void *context) {
    tino_hook_call *call = context;
    call->text = push_as_text(L, 1);
    lua_rawseti(L, TINO_UP_STORE, TINO_STORE_TEXT);
    keep_value_job(L, owner, call);
}

// Pops a value and hands it to the core, with its text if it is the reason of a failure.
static tino_outcome give_value(tino_lua_world *owner, tino_hook_call *call, tino_outcome outcome) {
    if (lua_isnil(owner->entry.L, -1)) {
        lua_pop(owner->entry.L, 1);
        return outcome;
    }
    const char *error = protect(owner, outcome == TINO_HOOK_FAILED ? keep_reason_job : keep_value_job, call, 1);
    return error ? fail(call, error) : outcome;
}

// Pops the two results of an `update` or a `run`.
static tino_outcome read_ending(tino_lua_world *owner, tino_hook_call *call) {
    lua_State *L = owner->entry.L;
    bool is_run = call->kind == TINO_HOOK_RUN;
    bool is_true = lua_toboolean(L, -2);
    if (!is_true && (!lua_isnil(L, -1) || (is_run && lua_isboolean(L, -2)))) {
        lua_remove(L, -2);
        return give_value(owner, call, TINO_HOOK_FAILED);
    }
    if (is_run) {
        lua_pop(L, 1);
        return give_value(owner, call, TINO_HOOK_DONE);
    }
    bool done = is_true && lua_isboolean(L, -2);
    lua_pop(L, 2);
    return done ? TINO_HOOK_DONE : TINO_HOOK_OK;
}

// Raises about the hook at index 1, which returned the value at index 2.
static void wrong_result_job(lua_State *L, tino_lua_world *owner, void *wanted) {
    (void)owner;
    lua_Debug hook;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &hook);
    lua_pushfstring(L, "%s:%d: this function must return %s, not %s", hook.short_src, hook.linedefined,
                    (const char *)wanted, luaL_typename(L, 2));
    lua_error(L);
}

static tino_outcome wrong_result(tino_lua_world *owner, tino_hook_call *call, const char *wanted) {
    lua_rawgeti(owner->entry.L, owner->entry.handler + 1, (int)call->hook);
    lua_insert(owner->entry.L, -2);
    return fail(call, protect(owner, wrong_result_job, (void *)wanted, 2));
}

static tino_outcome read_goal(tino_lua_world *owner, tino_hook_call *call) {
    lua_State *L = owner->entry.L;
    if (!lua_toboolean(L, -2)) {
        lua_pop(L, 2);
        return TINO_HOOK_OK;
    }
    if (lua_type(L, -2) != LUA_TSTRING) {
        lua_pop(L, 1);
        return wrong_result(owner, call, "an action's name or nil");
    }
    lua_insert(L, -2);
    call->text = keep_error_text(L);
    return give_value(owner, call, TINO_HOOK_OK);
}

TINO_OUTLINE tino_outcome read_results(tino_lua_world *owner, tino_hook_call *call) {
    lua_State *L = owner->entry.L;
    switch (call->kind) {
    case TINO_HOOK_GOAL:
        return read_goal(owner, call);
    case TINO_HOOK_DURATION:
        if (lua_type(L, -1) != LUA_TNUMBER)
            return wrong_result(owner, call, "a number of seconds");
        call->number = lua_tonumber(L, -1);
        break;
    case TINO_HOOK_CONDITION:
    case TINO_HOOK_UNTIL:
        call->holds = lua_toboolean(L, -1);
        break;
    default:
        return give_value(owner, call, TINO_HOOK_OK);
    }
    lua_pop(L, 1);
    return TINO_HOOK_OK;
}

// Hooks ---------------------------------------------------------------------------------------------------------------

// The message handler and the behaviour's hooks stay on the stack for the hooks that follow.
static inline void push_hook(lua_State *L, tino_lua_entry *entry, const tino_hook_call *call) {
    if (entry->handler == 0) {
        lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_TRACEBACK);
        entry->handler = lua_gettop(L);
        lua_rawgeti(L, TINO_UP_TOKENS, (int)call->behaviour);
    } else if (entry->hooks != call->behaviour) {
        lua_rawgeti(L, TINO_UP_TOKENS, (int)call->behaviour);
        lua_replace(L, entry->handler + 1);
    }
    entry->hooks = call->behaviour;
    lua_rawgeti(L, call->kind == TINO_HOOK_UNTIL ? TINO_UP_TOKENS : entry->handler + 1, (int)call->hook);
}

static inline int push_data_and_sender(lua_State *L, const tino_hook_call *call) {
    if (call->data == 0 && call->sender.slot == 0)
        return 0;
    tino_lua_push_token(L, call->data);
    tino_lua_push_own_agent(L, call->sender);
    return 2;
}

// A hook may enter the core itself, from this thread or another, so the entry is put back afterwards.
static inline bool call_pushed(tino_lua_world *owner, int arguments, int results) {
    tino_lua_entry *entry = &owner->entry;
    lua_State *L = entry->L;
    int handler = entry->handler;
    tino_token hooks = entry->hooks;
    int status = lua_pcall(L, arguments, results, handler);
    entry->L = L;
    entry->handler = handler;
    entry->hooks = hooks;
    return status == LUA_OK;
}

// Most return nothing, which one look at the stack tells.
static inline tino_outcome call_update(tino_lua_world *owner, tino_hook_call *call) {
    lua_State *L = owner->entry.L;
    lua_pushnumber(L, call->number);
    if (!call_pushed(owner, 2, LUA_MULTRET))
        return fail(call, keep_error_text(L));
    int below = owner->entry.handler + 1;
    if (lua_gettop(L) == below)
        return TINO_HOOK_OK;
    lua_settop(L, below + 2);
    return read_ending(owner, call);
}

static inline tino_outcome call_function(tino_lua_world *owner, tino_hook_call *call) {
    static const int8_t RESULTS[] = {
        [TINO_HOOK_GOAL] = 2, [TINO_HOOK_CONDITION] = 1, [TINO_HOOK_DURATION] = 1,
        [TINO_HOOK_DATA] = 1, [TINO_HOOK_UNTIL] = 1,
    };
    lua_State *L = owner->entry.L;
    push_hook(L, &owner->entry, call);
    lua_rawgeti(L, TINO_UP_AGENTS, (int)call->agent.slot);
    if (call->kind == TINO_HOOK_UPDATE)
        return call_update(owner, call);
    int results = RESULTS[call->kind] + call->wants_value;
    if (!call_pushed(owner, 1 + push_data_and_sender(L, call), results))
        return fail(call, keep_error_text(L));
    return results == 0 ? TINO_HOOK_OK : read_results(owner, call);
}

// Runs ----------------------------------------------------------------------------------------------------------------

static void new_thread_job(lua_State *L, tino_lua_world *owner, void *call) {
    (void)owner;
    lua_newthread(L);
    ((tino_hook_call *)call)->thread = tino_lua_token(L, -1);
}

static void thread_error_job(lua_State *L, tino_lua_world *owner, void *thread) {
    (void)owner;
    luaL_traceback(L, thread, push_as_text(L, 1), 0);
    lua_error(L);
}

static tino_outcome fail_with_thread(tino_lua_world *owner, tino_hook_call *call, lua_State *thread) {
    lua_xmove(thread, owner->entry.L, 1);
    return fail(call, protect(owner, thread_error_job, thread, 1));
}

// The token keeps it alive.
static lua_State *thread_of(lua_State *L, const tino_hook_call *call) {
    tino_lua_push_token(L, call->thread);
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

// Pushes what the coroutine starts with, or what its wait returns.
static int push_run_arguments(tino_lua_world *owner, const tino_hook_call *call) {
    lua_State *L = owner->entry.L;
    if (call->cause == TINO_RUN_GO_ON)
        return 0;
    if (call->cause >= TINO_RUN_ARRIVED)
        return tino_lua_push_journey_end(L, call->cause);
    if (call->cause != TINO_RUN_START) {
        lua_pushboolean(L, call->cause == TINO_RUN_HEARD);
        return 1 + push_data_and_sender(L, call);
    }
    push_hook(L, &owner->entry, call);
    tino_lua_push_own_agent(L, call->agent);
    return 2 + push_data_and_sender(L, call);
}

TINO_OUTLINE tino_outcome resume_run(tino_lua_world *owner, tino_hook_call *call) {
    const int most_arguments = 4;
    lua_State *L = owner->entry.L;
    bool starts = call->cause == TINO_RUN_START;
    const char *error = starts ? protect(owner, new_thread_job, call, 0) : NULL;
    if (error)
        return fail(call, error);
    lua_State *thread = thread_of(L, call);
    if (!starts && lua_status(thread) != LUA_YIELD)
        return fail(call, "a script resumed or closed the coroutine of this run; only tino may");
    if (!lua_checkstack(thread, most_arguments))
        return fail(call, "not enough memory");
    int count = push_run_arguments(owner, call);
    lua_xmove(L, thread, count);

    tino_lua_entry entry = owner->entry;
    owner->entry.run_thread = thread;
    int results = 0;
    int status = tino_lua_resume(thread, L, count - starts, &results);
    bool is_broken = TINO_LUA_YIELD_RETURNS && owner->entry.is_run_broken;
    owner->entry = entry;
    if (is_broken)
        return fail(call, "under LuaJIT, a run can't wait in a step that a finaliser or a debug hook takes");
    if (status == LUA_YIELD) {
        lua_pop(thread, results);
        return TINO_HOOK_OK;
    }
    if (status != LUA_OK)
        return fail_with_thread(owner, call, thread);
    lua_settop(thread, 2);
    lua_xmove(thread, L, 2);
    return read_ending(owner, call);
}

TINO_OUTLINE tino_outcome close_run(tino_lua_world *owner, tino_hook_call *call) {
    tino_lua_entry entry = owner->entry;
    lua_State *thread = thread_of(entry.L, call);
    if (lua_status(thread) == LUA_OK) // it has ended, or a script has taken it over
        return TINO_HOOK_OK;
    int status = tino_lua_close_thread(thread, entry.L);
    owner->entry = entry;
    return status == LUA_OK ? TINO_HOOK_OK : fail_with_thread(owner, call, thread);
}

static tino_outcome on_call(void *owner, tino_hook_call *call) {
    if (call->kind == TINO_HOOK_RUN)
        return resume_run(owner, call);
    return call->kind == TINO_HOOK_CLOSE ? close_run(owner, call) : call_function(owner, call);
}

// Errors --------------------------------------------------------------------------------------------------------------

// Pops an error. Only the first is kept; the others are counted.
static void keep_for_outermost(lua_State *L, tino_lua_world *owner) {
    if (owner->errors++ == 0)
        lua_rawseti(L, TINO_UP_STORE, TINO_STORE_ERROR);
    else
        lua_pop(L, 1);
}

void tino_lua_raise_hook_error(lua_State *L, tino_lua_world *owner) {
    int others = (int)owner->errors - 1;
    owner->errors = 0;
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_ERROR);
    if (others > 0 && lua_type(L, -1) == LUA_TSTRING) {
        lua_pushfstring(L, "\n(and %d more %s in hooks)", others, others == 1 ? "error" : "errors");
        lua_concat(L, 2);
    }
    lua_error(L);
}

void tino_lua_report_error(lua_State *L, tino_lua_world *owner, tino_agent agent) {
    int message = lua_gettop(L);
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_FAULTS);
    bool listed = lua_istable(L, -1);
    if (listed) {
        lua_pushvalue(L, message);
        lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
    }
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_ON_ERROR);
    if (lua_isfunction(L, -1)) {
        lua_pushvalue(L, message);
        tino_lua_push_own_agent(L, agent);
        lua_call(L, 2, 0);
    } else if (!listed) {
        lua_pushvalue(L, message);
        keep_for_outermost(L, owner);
    }
    lua_settop(L, message - 1);
}

// An error here has nobody left to handle it but the outermost call.
static void protect_or_keep(tino_lua_world *owner, protected_job *job, void *context) {
    if (protect(owner, job, context, 0)) {
        lua_rawgeti(owner->entry.L, TINO_UP_STORE, TINO_STORE_TEXT);
        keep_for_outermost(owner->entry.L, owner);
    }
}

typedef struct {
    tino_agent agent;
    const char *message;
} fault;

static void fault_job(lua_State *L, tino_lua_world *owner, void *context) {
    const fault *reported = context;
    lua_pushstring(L, reported->message);
    tino_lua_report_error(L, owner, reported->agent);
}

static void on_faulted(void *owner, tino_agent agent, const char *message) {
    protect_or_keep(owner, fault_job, &(fault){ agent, message });
}

static void on_observe(void *owner, const tino_event *event) {
    protect_or_keep(owner, tino_lua_tell_observers, (void *)event);
}

// Tables: these only overwrite entries, so they never allocate --------------------------------------------------------

static void on_release(void *context, tino_token token) {
    const tino_lua_world *owner = context;
    if (owner->world)
        luaL_unref(owner->entry.L, TINO_UP_TOKENS, (int)token);
}

// It serves for a recalled sender too.
static void on_spawned(void *context, tino_agent agent) {
    const tino_lua_world *owner = context;
    lua_State *L = owner->entry.L;
    *(tino_lua_agent *)lua_touserdata(L, owner->newcomer) = (tino_lua_agent){ context, agent };
    lua_pushvalue(L, owner->newcomer);
    lua_rawseti(L, TINO_UP_AGENTS, (int)agent.slot);
}

static void on_forgotten(void *context, tino_agent agent) {
    const tino_lua_world *owner = context;
    if (owner->world) {
        lua_pushboolean(owner->entry.L, false);
        lua_rawseti(owner->entry.L, TINO_UP_AGENTS, (int)agent.slot);
    }
}

tino_callbacks tino_lua_callbacks(tino_lua_world *owner) {
    return (tino_callbacks){ owner, on_call, on_release, on_spawned, on_forgotten, on_spawned, on_faulted, on_observe };
}
