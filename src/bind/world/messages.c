// Sending, calling, raising and waiting.
#include "bind/world/engine.h"
#include "bind/world/places.h"

#include <math.h>

enum {
    NAME = 2, // the arguments of every method that takes a message
    DATA,
    OPTIONS,
};

static inline void read_name(lua_State *L, tino_lua_world *owner, tino_message *message) {
    message->symbol = tino_lua_find_name(L, owner, NAME)->symbol;
    if (message->symbol != 0)
        return;
    message->name = tino_lua_string(L, NAME, "the message");
    message->symbol = tino_lua_learn_name(L, owner, NAME).symbol;
}

// Gives the stack index at which it leaves the sender, or 0.
static int read_option_table(lua_State *L, const char *const *names, tino_message *message) {
    tino_lua_check_options(L, OPTIONS, names);
    message->delay = tino_lua_number_option(L, OPTIONS, "delay", 0);
    if (!tino_lua_push_option(L, OPTIONS, "from"))
        return 0;
    const tino_lua_agent *sender = tino_lua_to_agent(L, -1);
    if (!sender)
        tino_lua_raise_not_agent(L, -1, "from");
    message->from = sender->handle;
    return lua_gettop(L);
}

typedef struct {
    tino_message message;
    int sender; ///< its stack index, if the options name one
} draft;

static inline draft read_message(lua_State *L, tino_lua_world *owner, const char *const *options) {
    draft read = { 0 };
    int top = lua_gettop(L);
    read_name(L, owner, &read.message);
    if (top >= OPTIONS && lua_type(L, OPTIONS) == LUA_TNUMBER)
        read.message.delay = lua_tonumber(L, OPTIONS);
    else if (top >= OPTIONS)
        read.sender = read_option_table(L, options, &read.message);
    return read;
}

// The last thing before the core call: nothing may raise once the data has a token, and no script may run.
static inline const tino_message *seal(lua_State *L, tino_lua_world *owner, draft *read) {
    read->message.data = tino_lua_token(L, DATA);
    owner->newcomer = read->sender;
    tino_lua_enter(L, owner);
    return &read->message;
}

static int l_send(lua_State *L) {
    static const char *const options[] = { "delay", "from", NULL };
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_world *world = tino_lua_writable(L, agent->owner);
    draft read = read_message(L, agent->owner, options);
    tino_message_id id = 0;
    tino_error error;
    const tino_message *message = seal(L, agent->owner, &read);
    tino_lua_check(L, tino_world_send(world, agent->handle, message, &id, &error), &error);
    lua_pushinteger(L, (lua_Integer)id);
    return 1;
}

static int l_broadcast(lua_State *L) {
    static const char *const options[] = { "delay", "from", "kind", "at", "radius", NULL };
    tino_lua_world *owner = tino_lua_self_world(L);
    tino_world *world = tino_lua_writable(L, owner);
    lua_settop(L, OPTIONS);
    draft read = read_message(L, owner, options);
    tino_area area;
    bool is_local = tino_lua_to_area(L, OPTIONS, &area);
    tino_message_id id = 0;
    tino_error error;
    const tino_message *message = seal(L, owner, &read);
    tino_status status = is_local ? tino_world_broadcast_near(world, &area, message, &id, &error)
                                  : tino_world_broadcast(world, area.kind, message, &id, &error);
    tino_lua_check(L, status, &error);
    lua_pushinteger(L, (lua_Integer)id);
    return 1;
}

static int l_cancel(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    tino_message_id id = (tino_message_id)tino_lua_integer(L, 2, "the message's id", 0, INT64_MAX);
    tino_lua_enter(L, owner);
    lua_pushboolean(L, tino_world_cancel(tino_lua_writable(L, owner), id));
    return 1;
}

static int l_call(lua_State *L) {
    static const char *const options[] = { "from", NULL };
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_lua_world *owner = agent->owner;
    tino_world *world = tino_lua_writable(L, owner);
    draft read = read_message(L, owner, options);
    if (read.message.delay != 0)
        tino_lua_raise(L, "a call has no delay; use send");
    tino_reply reply;
    tino_error error;
    const tino_message *message = seal(L, owner, &read);
    tino_lua_check(L, tino_world_call(world, agent->handle, message, &reply, &error), &error);
    if (reply.queued)
        lua_pushnil(L);
    else
        lua_pushboolean(L, reply.handled);
    if (reply.value != 0) {
        tino_lua_push_token(L, reply.value);
        luaL_unref(L, TINO_UP_TOKENS, (int)reply.value);
    }
    tino_lua_leave(L, owner);
    return reply.value != 0 ? 2 : 1;
}

static int l_raise(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_message message = { 0 };
    read_name(L, agent->owner, &message);
    message.data = tino_lua_token(L, DATA);
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_raise(world, agent->handle, &message, &error), &error);
    return 0;
}

static int l_message(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    const tino_world *world = tino_lua_readable(L, agent->owner);
    tino_message_info info;
    if (!tino_agent_message(world, agent->handle, &info)) {
        lua_pushnil(L);
        return 1;
    }
    lua_newtable(L);
    lua_pushstring(L, info.name);
    lua_setfield(L, -2, "name");
    tino_lua_push_token(L, info.data);
    lua_setfield(L, -2, "data");
    tino_lua_push_own_agent(L, info.sender);
    lua_setfield(L, -2, "sender");
    lua_pushnumber(L, (double)info.sent / tino_world_rate(world));
    lua_setfield(L, -2, "sent");
    lua_pushnumber(L, (double)info.due / tino_world_rate(world));
    lua_setfield(L, -2, "due");
    return 1;
}

// Waits ---------------------------------------------------------------------------------------------------------------

const tino_lua_agent *tino_lua_waiting_agent(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_lua_writable(L, agent->owner);
    if (L != agent->owner->entry.run_thread || !lua_isyieldable(L))
        tino_lua_raise(L, "an agent can wait only inside its own run");
    return agent;
}

static int l_wait(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_waiting_agent(L);
    double seconds = lua_isnoneornil(L, 2) ? 0 : tino_lua_number(L, 2, "the time to wait");
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_wait(agent->owner->world, agent->handle, seconds, &error), &error);
    return tino_lua_yield(L, agent->owner);
}

static bool function_holds(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return lua_toboolean(L, -1);
}

static int l_wait_until(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_waiting_agent(L);
    bool is_function = lua_isfunction(L, 2);
    if (!is_function && lua_type(L, 2) != LUA_TSTRING)
        tino_lua_raise(L, "the condition must be a string or a function, got %s", luaL_typename(L, 2));
    if (is_function && function_holds(L))
        return 0;
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_token function = is_function ? tino_lua_token(L, 2) : 0;
    bool holds = false;
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_wait_until(world, agent->handle, lua_tostring(L, 2), function, &holds, &error),
                   &error);
    return holds ? 0 : tino_lua_yield(L, agent->owner);
}

static int l_wait_for(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_waiting_agent(L);
    const char *message = tino_lua_string(L, 2, "the message");
    double timeout = lua_isnoneornil(L, 3) ? INFINITY : tino_lua_number(L, 3, "the time-out");
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_wait_for(agent->owner->world, agent->handle, message, timeout, &error), &error);
    return tino_lua_yield(L, agent->owner);
}

const luaL_Reg tino_lua_agent_message_methods[] = {
    { "send", l_send }, { "call", l_call }, { "raise", l_raise }, { "message", l_message }, { NULL, NULL },
};

const luaL_Reg tino_lua_agent_wait_methods[] = {
    { "wait", l_wait },
    { "wait_until", l_wait_until },
    { "wait_for", l_wait_for },
    { NULL, NULL },
};

const luaL_Reg tino_lua_world_message_methods[] = {
    { "broadcast", l_broadcast },
    { "cancel", l_cancel },
    { NULL, NULL },
};
