// Stepping a world, and its agents and behaviours.
#include "bind/world/engine.h"
#include "bind/world/save.h"

#include <string.h>

// Time ----------------------------------------------------------------------------------------------------------------

static void take_steps(lua_State *L, tino_lua_world *owner, int64_t count) {
    tino_world *world = tino_lua_writable(L, owner);
    if (tino_world_busy(world))
        tino_lua_raise(L, "the world can't step from inside a hook");
    tino_status status = TINO_OK;
    tino_error error;
    tino_lua_enter(L, owner);
    for (int64_t i = 0; i < count && status == TINO_OK; i++)
        status = tino_world_step(world, &error);
    tino_lua_leave(L, owner);
    tino_lua_check(L, status, &error);
}

static int l_step(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    take_steps(L, owner, lua_isnoneornil(L, 2) ? 1 : tino_lua_integer(L, 2, "the number of steps", 0, INT32_MAX));
    return 0;
}

static int l_advance(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    double seconds = tino_lua_number(L, 2, "the time to advance");
    uint32_t steps = 0;
    double fraction = 0;
    tino_error error;
    tino_lua_check(L, tino_world_advance(tino_lua_writable(L, owner), seconds, &steps, &fraction, &error), &error);
    take_steps(L, owner, steps);
    lua_pushinteger(L, steps);
    lua_pushnumber(L, fraction);
    return 2;
}

static int l_random(lua_State *L) {
    tino_world *world = tino_lua_writable(L, tino_lua_self_world(L));
    if (lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3)) {
        lua_pushnumber(L, tino_world_random(world));
        return 1;
    }
    int64_t first = tino_lua_integer(L, 2, "a bound", INT64_MIN, INT64_MAX);
    bool has_two = !lua_isnoneornil(L, 3);
    int64_t lowest = has_two ? first : 1;
    int64_t highest = has_two ? tino_lua_integer(L, 3, "a bound", INT64_MIN, INT64_MAX) : first;
    if (!has_two && first == 0) { // as `math.random(0)`: any integer
        lowest = INT64_MIN;
        highest = INT64_MAX;
    }
    if (lowest > highest)
        tino_lua_raise(L, "the interval is empty");
    lua_pushinteger(L, (lua_Integer)tino_world_random_integer(world, lowest, highest));
    return 1;
}

static int l_stats(lua_State *L) {
    tino_stats stats = tino_world_stats(tino_lua_readable(L, tino_lua_self_world(L)));
    const struct {
        const char *name;
        uint64_t count;
    } fields[] = {
        { "agents", stats.agents },       { "faulted", stats.faulted },
        { "pending", stats.pending },     { "transitions", stats.transitions },
        { "delivered", stats.delivered }, { "dropped", stats.dropped },
        { "bytes", stats.bytes },
    };
    lua_newtable(L);
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        lua_pushinteger(L, (lua_Integer)fields[i].count);
        lua_setfield(L, -2, fields[i].name);
    }
    return 1;
}

// Behaviours ----------------------------------------------------------------------------------------------------------

// The core is given the behaviour's anchor, which has its hooks.
static tino_token anchor_token(lua_State *L, int behaviour) {
    tino_lua_get_anchor(L, behaviour);
    return (tino_token)luaL_ref(L, TINO_UP_TOKENS);
}

const tino_behaviour *tino_lua_introduce(lua_State *L, tino_lua_world *owner, int index) {
    const tino_behaviour *behaviour = tino_lua_object(L, index, &tino_lua_behaviour_class);
    tino_behaviour_info about = tino_behaviour_about(behaviour);
    tino_world *world = tino_lua_writable(L, owner);
    if (tino_world_behaviour(world, about.name))
        return behaviour;
    if (about.base) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        tino_lua_get_anchor(L, index);
        lua_getfield(L, -1, "base");
        tino_lua_introduce(L, owner, lua_gettop(L));
        lua_pop(L, 2);
    }
    tino_token token = anchor_token(L, index);
    tino_error error;
    tino_lua_enter(L, owner);
    tino_lua_check(L, tino_world_add(world, behaviour, token, &error), &error);
    return behaviour;
}

// The name of the behaviour at index 2, which is a name or a behaviour.
static const char *behaviour_name(lua_State *L) {
    const tino_behaviour *behaviour = tino_lua_to_object(L, 2, &tino_lua_behaviour_class);
    return behaviour ? tino_behaviour_about(behaviour).name : tino_lua_string(L, 2, "the behaviour's name");
}

static int l_tune(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    const char *name = behaviour_name(L);
    if (lua_isuserdata(L, 2))
        tino_lua_introduce(L, owner, 2);
    tino_lua_expect(L, 3, LUA_TTABLE, "the constants");
    tino_named_value few[TINO_FEW_VALUES];
    tino_values constants = tino_lua_to_values(L, 3, "the constants", true, few);
    tino_error error;
    tino_lua_enter(L, owner);
    tino_lua_check(L, tino_world_tune(tino_lua_writable(L, owner), name, constants, &error), &error);
    return 0;
}

static int l_behaviours(lua_State *L) {
    const tino_lua_world *owner = tino_lua_self_world(L);
    lua_newtable(L);
    for (size_t i = 0; tino_world_definition(tino_lua_readable(L, owner), i).behaviour; i++) {
        tino_lua_push_token(L, tino_world_definition(owner->world, i).token);
        lua_getfield(L, -1, "behaviour");
        lua_rawseti(L, -3, (int)i + 1);
        lua_pop(L, 1);
    }
    return 1;
}

tino_definition *tino_lua_to_definitions(lua_State *L, int index, size_t *count) {
    *count = lua_rawlen(L, index);
    tino_definition *definitions = tino_lua_new_userdata(L, *count * sizeof *definitions);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(L, index, (int)i + 1);
        definitions[i].behaviour = tino_lua_object(L, -1, &tino_lua_behaviour_class);
        definitions[i].token = anchor_token(L, -1);
        lua_pop(L, 1);
    }
    return definitions;
}

void tino_lua_list_faults(lua_State *L, int list) {
    if (list != 0)
        lua_pushvalue(L, list);
    else
        lua_pushboolean(L, false);
    lua_rawseti(L, TINO_UP_STORE, TINO_STORE_FAULTS);
}

// Takes a list of behaviours. Gives the list of its hooks' errors, or `nil, message`.
static int l_reload(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    tino_lua_expect(L, 2, LUA_TTABLE, "the behaviours");
    lua_settop(L, 2);
    lua_newtable(L);
    int faults = lua_gettop(L);
    tino_world *world = tino_lua_writable(L, owner);
    if (tino_world_busy(world))
        tino_lua_raise(L, "the world can't reload from inside a hook");
    size_t count = 0;
    const tino_definition *definitions = tino_lua_to_definitions(L, 2, &count);
    tino_lua_list_faults(L, faults);
    tino_error error;
    tino_lua_enter(L, owner);
    tino_status status = tino_world_reload(world, definitions, count, &error);
    tino_lua_list_faults(L, 0);
    tino_lua_leave(L, owner);
    lua_pushvalue(L, faults);
    if (status == TINO_OK)
        return 1;
    lua_pushnil(L);
    lua_pushstring(L, error.message);
    return 2;
}

// Agents --------------------------------------------------------------------------------------------------------------

int tino_lua_push_newcomer(lua_State *L, tino_lua_world *owner) {
    tino_lua_agent *agent = tino_lua_new_bare_userdata(L, sizeof *agent);
    *agent = (tino_lua_agent){ .owner = owner };
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_AGENT_METATABLE);
    lua_setmetatable(L, -2);
    return lua_gettop(L);
}

void tino_lua_reserve_agent(lua_State *L, tino_lua_world *owner) {
    for (uint64_t last = tino_world_stats(tino_lua_readable(L, owner)).slots; owner->agent_slots <= last;
         owner->agent_slots++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, TINO_UP_AGENTS, (int)owner->agent_slots + 1);
    }
}

// Lua 5.4's `require` also returns where it found the module, which is passed on in `world:spawn(require "guard")`.
static bool is_module_path(lua_State *L, int index) {
    const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    return strstr(text, ".lua") || strcmp(text, ":preload:") == 0;
}

static int l_spawn(lua_State *L) {
    static const char *const options[] = { "mem", "state", NULL };
    tino_lua_world *owner = tino_lua_self_world(L);
    lua_settop(L, 4);
    const tino_behaviour *behaviour = tino_lua_introduce(L, owner, 2);
    tino_lua_check_options(L, 4, options);
    int newcomer = tino_lua_push_newcomer(L, owner);
    if (tino_lua_push_option(L, 4, "mem")) {
        tino_lua_expect(L, -1, LUA_TTABLE, "mem");
        lua_setfield(L, newcomer, "mem");
    }
    tino_named_value few[TINO_FEW_VALUES];
    tino_spawn_desc desc = { .keep = true };
    if (tino_lua_push_option(L, 4, "state"))
        desc.states = tino_lua_to_names(L, -1, "a state");
    if (!is_module_path(L, 3))
        desc.variables = tino_lua_to_values(L, 3, "the variables", true, few);
    tino_lua_reserve_agent(L, owner);
    tino_error error;
    owner->newcomer = newcomer;
    tino_lua_enter(L, owner);
    tino_lua_check(L, tino_world_spawn(owner->world, behaviour, &desc, NULL, &error), &error);
    tino_lua_leave(L, owner);
    lua_pushvalue(L, newcomer);
    return 1;
}

int tino_lua_push_agents(lua_State *L, const tino_world *world, const tino_agent *agents, size_t count) {
    lua_createtable(L, (int)count, 0);
    int listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (!tino_agent_alive(world, agents[i])) // a finaliser may have despawned it
            continue;
        tino_lua_push_own_agent(L, agents[i]);
        lua_rawseti(L, -2, ++listed);
    }
    return 1;
}

static int l_agents(lua_State *L) {
    const tino_world *world = tino_lua_readable(L, tino_lua_self_world(L));
    const char *kind = lua_isnoneornil(L, 2) ? NULL : behaviour_name(L);
    size_t capacity = tino_world_agents(world, kind, NULL, 0);
    tino_agent *agents = tino_lua_new_userdata(L, capacity * sizeof *agents);
    size_t count = tino_world_agents(world, kind, agents, capacity);
    return tino_lua_push_agents(L, world, agents, count < capacity ? count : capacity);
}

static int l_get(lua_State *L) {
    const tino_world *world = tino_lua_readable(L, tino_lua_self_world(L));
    tino_lua_push_own_agent(L,
                            tino_world_agent(world, (uint64_t)tino_lua_integer(L, 2, "the id", INT64_MIN, INT64_MAX)));
    return 1;
}

static int l_freeze(lua_State *L) {
    tino_lua_world *owner = tino_lua_self_world(L);
    owner->writable = lua_toboolean(L, 2) ? NULL : owner->world;
    return 0;
}

// Lists the names of the world's own variables.
static int l_variables(lua_State *L) {
    const tino_world *world = tino_lua_readable(L, tino_lua_self_world(L));
    lua_newtable(L);
    for (size_t i = 0; tino_world_variable_name(world, i); i++) {
        lua_pushstring(L, tino_world_variable_name(world, i));
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

const luaL_Reg tino_lua_world_life_methods[] = {
    { "step", l_step },     { "advance", l_advance }, { "random", l_random },
    { "stats", l_stats },   { "tune", l_tune },       { "spawn", l_spawn },
    { "agents", l_agents }, { "get", l_get },         { "behaviours", l_behaviours },
    { NULL, NULL },
};

const luaL_Reg tino_lua_world_internals[] = {
    { "reload", l_reload }, { "restore", tino_lua_restore }, { "freeze", l_freeze }, { "variables", l_variables },
    { NULL, NULL },
};
