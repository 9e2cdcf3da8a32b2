// An agent's life, states, stack and rules.
#include "bind/world/engine.h"

enum {
    FEW_NAMES = 32
};

static int l_alive(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    lua_pushboolean(L, tino_agent_alive(tino_lua_readable(L, agent->owner), agent->handle));
    return 1;
}

static int l_despawn(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_lua_enter(L, agent->owner);
    tino_agent_despawn(world, agent->handle);
    tino_lua_leave(L, agent->owner);
    return 0;
}

static int l_fault(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    lua_pushstring(L, tino_agent_fault(tino_lua_readable(L, agent->owner), agent->handle));
    return 1;
}

static int l_resume(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_lua_enter(L, agent->owner);
    lua_pushboolean(L, tino_agent_resume(tino_lua_writable(L, agent->owner), agent->handle));
    return 1;
}

// States --------------------------------------------------------------------------------------------------------------

static int push_list(lua_State *L, const char *const *names, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

int tino_lua_push_names(lua_State *L, tino_name_lister *list) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    const char *few[FEW_NAMES];
    const char **names = few;
    size_t capacity = FEW_NAMES;
    size_t count = 0;
    while ((count = list(tino_lua_readable(L, agent->owner), agent->handle, names, capacity)) > capacity) {
        capacity = count;
        names = tino_lua_new_userdata(L, capacity * sizeof *names);
    }
    tino_lua_pin_behaviour(L, agent);
    return push_list(L, names, count);
}

void tino_lua_pin_behaviour(lua_State *L, const tino_lua_agent *agent) {
    tino_lua_push_token(L, tino_agent_token(agent->owner->world, agent->handle));
}

static int l_state(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    lua_pushstring(L, tino_agent_state(tino_lua_readable(L, agent->owner), agent->handle));
    return 1;
}

static int l_states(lua_State *L) {
    return tino_lua_push_names(L, tino_agent_states);
}

static int l_is(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    const char *name = tino_lua_string(L, 2, "the name");
    bool active = false;
    tino_error error;
    tino_lua_check(L, tino_agent_is(tino_lua_readable(L, agent->owner), agent->handle, name, &active, &error), &error);
    lua_pushboolean(L, active);
    return 1;
}

static int l_finished(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    lua_pushboolean(L, tino_agent_finished(tino_lua_readable(L, agent->owner), agent->handle));
    return 1;
}

typedef tino_status request(tino_world *world, tino_agent agent, const char *name, tino_token data, tino_error *error);

static int request_by_name(lua_State *L, request *make, const char *what) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    const char *name = tino_lua_string(L, 2, what);
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_token data = tino_lua_token(L, 3);
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, make(world, agent->handle, name, data, &error), &error);
    tino_lua_leave(L, agent->owner);
    return 0;
}

static int l_go(lua_State *L) {
    return request_by_name(L, tino_agent_go, "the target");
}

// Stacks --------------------------------------------------------------------------------------------------------------

static int l_add_goal(lua_State *L) {
    return request_by_name(L, tino_agent_add_goal, "the action");
}

static int l_push(lua_State *L) {
    return request_by_name(L, tino_agent_push, "the action");
}

static int l_pop(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_pop(world, agent->handle, &error), &error);
    tino_lua_leave(L, agent->owner);
    return 0;
}

static int l_stack(lua_State *L) {
    return tino_lua_push_names(L, tino_agent_stack);
}

static int l_goals(lua_State *L) {
    return tino_lua_push_names(L, tino_agent_goals);
}

static int l_history(lua_State *L) {
    return tino_lua_push_names(L, tino_agent_history);
}

// Rules ---------------------------------------------------------------------------------------------------------------

static int l_decide(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    const char *few[FEW_NAMES];
    tino_decision decision = { .names = few, .capacity = FEW_NAMES };
    tino_error error;
    for (;;) {
        tino_world *world = tino_lua_readable(L, agent->owner);
        tino_lua_enter(L, agent->owner);
        tino_lua_check(L, tino_agent_decide(world, agent->handle, &decision, &error), &error);
        tino_lua_leave(L, agent->owner);
        if (decision.count <= decision.capacity)
            break;
        decision.capacity = tino_behaviour_about(tino_agent_behaviour(world, agent->handle)).node_count;
        decision.names = tino_lua_new_userdata(L, decision.capacity * sizeof *decision.names);
    }
    if (decision.all) {
        tino_lua_pin_behaviour(L, agent);
        return push_list(L, decision.names, decision.count);
    }
    lua_pushstring(L, decision.count > 0 ? decision.names[0] : NULL);
    return 1;
}

const luaL_Reg tino_lua_agent_methods[] = {
    { "alive", l_alive }, { "despawn", l_despawn },   { "fault", l_fault },     { "resume", l_resume },
    { "state", l_state }, { "states", l_states },     { "is", l_is },           { "finished", l_finished },
    { "go", l_go },       { "add_goal", l_add_goal }, { "push", l_push },       { "pop", l_pop },
    { "stack", l_stack }, { "goals", l_goals },       { "history", l_history }, { "decide", l_decide },
    { NULL, NULL },
};
