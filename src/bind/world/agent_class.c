// Agents as Lua values: their variables, fields and methods by name.
#include "bind/world/engine.h"
#include "bind/world/insight.h"
#include "bind/world/places.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *name;
    tino_agent_field field;
} FIELDS[] = {
    { "id", TINO_FIELD_ID },
    { "world", TINO_FIELD_WORLD },
    { "mem", TINO_FIELD_MEM },
    { "behaviour", TINO_FIELD_BEHAVIOUR },
};

static const luaL_Reg *const METHODS[] = {
    tino_lua_agent_methods,       tino_lua_agent_message_methods, tino_lua_agent_wait_methods,
    tino_lua_agent_place_methods, tino_lua_agent_walk_methods,    tino_lua_agent_explain_methods,
};

static const char *behaviour_name(const tino_world *world, const tino_lua_agent *agent) {
    const tino_behaviour *behaviour = tino_agent_behaviour(world, agent->handle);
    return behaviour ? tino_behaviour_about(behaviour).name : "collected";
}

void tino_lua_raise_not_agent(lua_State *L, int index, const char *what) {
    tino_lua_raise(L, "%s must be an agent of this world, got %s%s", what, luaL_typename(L, index),
                   index == 1 ? " (methods are called with ':')" : "");
}

_Noreturn static void raise_no_member(lua_State *L, const tino_lua_agent *agent, bool with_methods) {
    const tino_world *world = agent->owner->world;
    tino_hint hint = { .wrong = lua_tostring(L, 2) };
    for (size_t i = 0; tino_agent_variable_name(world, agent->handle, i); i++)
        tino_hint_offer(&hint, tino_agent_variable_name(world, agent->handle, i));
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_AGENT_MEMBERS);
    for (lua_pushnil(L); with_methods && lua_next(L, -2); lua_pop(L, 1))
        tino_hint_offer(&hint, lua_tostring(L, -2));
    tino_lua_raise(L, "'%s' has no variable '%.255s'%s", behaviour_name(world, agent), hint.wrong,
                   tino_hint_text(&hint));
}

static tino_lua_name name_at_2(lua_State *L, const tino_lua_agent *agent) {
    tino_lua_expect(L, 2, LUA_TSTRING, "the name of an agent's variable");
    return tino_lua_learn_name(L, agent->owner, 2);
}

// Pops a table, and makes it the `mem` of the agent at index 1.
static void set_mem(lua_State *L) {
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_MEMS);
    lua_insert(L, -2);
    tino_lua_attach(L, lua_gettop(L) - 1, 1);
    lua_pop(L, 1);
}

static void push_mem(lua_State *L) {
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_MEMS);
    lua_pushvalue(L, 1);
    lua_rawget(L, -2);
    if (lua_isnil(L, -1)) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        set_mem(L);
    }
}

static int push_member(lua_State *L, const tino_lua_agent *agent, int member) {
    if (member > 0)
        lua_rawgeti(L, TINO_UP_STORE, member);
    else if (member == TINO_FIELD_MEM)
        push_mem(L);
    else if (member == TINO_FIELD_WORLD)
        lua_pushvalue(L, TINO_UP_WORLD);
    else if (member == TINO_FIELD_ID)
        lua_pushinteger(L, (lua_Integer)tino_agent_id(tino_lua_readable(L, agent->owner), agent->handle));
    else
        lua_pushstring(L, behaviour_name(tino_lua_readable(L, agent->owner), agent));
    return 1;
}

// A variable comes before a member that was added after the first release.
TINO_OUTLINE int index_slowly(lua_State *L, const tino_lua_agent *agent, tino_lua_name name) {
    const tino_world *world = tino_lua_readable(L, agent->owner);
    if (!name.address)
        name = name_at_2(L, agent);
    tino_value value;
    if (tino_agent_get(world, agent->handle, name.symbol, &value)) {
        tino_lua_push_value(L, &value);
        return 1;
    }
    if (name.member == 0)
        raise_no_member(L, agent, true);
    return push_member(L, agent, name.member);
}

// The metatable is locked, so index 1 is always an agent.
static int l_index(lua_State *L) {
    const tino_lua_agent *agent = lua_touserdata(L, 1);
    const tino_lua_name *name = tino_lua_find_name(L, agent->owner, 2);
    if (name->reserved && name->member > 0) {
        lua_rawgeti(L, TINO_UP_STORE, name->member);
        return 1;
    }
    if (name->reserved)
        return push_member(L, agent, name->member);
    return tino_lua_push_number_variable(L, agent, name->symbol) ? 1 : index_slowly(L, agent, *name);
}

TINO_OUTLINE int write_slowly(lua_State *L, const tino_lua_agent *agent) {
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_lua_name name = name_at_2(L, agent);
    tino_value value;
    if (name.member == TINO_FIELD_MEM) {
        tino_lua_expect(L, 3, LUA_TTABLE, "mem");
        if (agent->handle.slot != 0 && !tino_agent_alive(world, agent->handle) && !tino_world_busy(world))
            tino_lua_raise(L, "this agent was despawned");
        set_mem(L);
        return 0;
    }
    if (!tino_agent_get(world, agent->handle, name.symbol, &value)) {
        if (name.member != 0)
            tino_lua_raise(L, "an agent's '%s' can't be written", lua_tostring(L, 2));
        raise_no_member(L, agent, false);
    }
    if (lua_isnil(L, 3) && value.type != TINO_REF)
        tino_lua_raise(L, "'%s' holds a %s, not nil", lua_tostring(L, 2), tino_type_name(value.type));
    value = tino_lua_to_value(L, 3, lua_tostring(L, 2), true);
    tino_error error;
    tino_lua_check(L, tino_agent_set(world, agent->handle, name.symbol, &value, &error), &error);
    return 0;
}

static int l_write(lua_State *L) {
    return tino_lua_write_number_variable(L) ? 0 : write_slowly(L, lua_touserdata(L, 1));
}

static int l_finalise(lua_State *L) {
    const tino_lua_agent *agent = lua_touserdata(L, 1);
    if (agent->owner->world) {
        tino_lua_enter(L, agent->owner);
        tino_agent_release(agent->owner->world, agent->handle);
    }
    return 0;
}

static int l_to_string(lua_State *L) {
    const tino_lua_agent *agent = lua_touserdata(L, 1);
    const tino_world *world = tino_lua_readable(L, agent->owner);
    char text[TINO_MAX_NAME + sizeof " 18446744073709551615"];
    snprintf(text, sizeof text, "%s %" PRIu64, behaviour_name(world, agent), tino_agent_id(world, agent->handle));
    lua_pushstring(L, text);
    return 1;
}

// Pops a method into the store, and lists it among the members.
static void add_method(lua_State *L, int store, const char *name) {
    int slot = (int)lua_rawlen(L, store) + 1;
    lua_rawseti(L, store, slot);
    lua_rawgeti(L, store, TINO_STORE_AGENT_MEMBERS);
    lua_pushinteger(L, slot);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static void store_metatable(lua_State *L, int upvalues) {
    static const luaL_Reg metamethods[] = {
        { "__index", l_index }, { "__newindex", l_write }, { "__gc", l_finalise }, { "__tostring", l_to_string },
        { NULL, NULL },
    };
    lua_newtable(L);
    for (const luaL_Reg *metamethod = metamethods; metamethod->name; metamethod++) {
        tino_lua_push_method(L, metamethod->func, upvalues);
        lua_setfield(L, -2, metamethod->name);
    }
    tino_lua_share_agent_accessors(L, upvalues);
    lua_pushliteral(L, "tino.agent");
    lua_setfield(L, -2, "__metatable");
    lua_rawseti(L, TINO_STORE_AT(upvalues), TINO_STORE_AGENT_METATABLE);
}

void tino_lua_store_agent_class(lua_State *L, int upvalues) {
    int store = TINO_STORE_AT(upvalues);
    store_metatable(L, upvalues);
    lua_newtable(L);
    for (size_t i = 0; i < sizeof FIELDS / sizeof FIELDS[0]; i++) {
        lua_pushinteger(L, FIELDS[i].field);
        lua_setfield(L, -2, FIELDS[i].name);
    }
    lua_rawseti(L, store, TINO_STORE_AGENT_MEMBERS);
    for (size_t i = 0; i < sizeof METHODS / sizeof METHODS[0]; i++) {
        for (const luaL_Reg *method = METHODS[i]; method->name; method++) {
            tino_lua_push_method(L, method->func, upvalues);
            add_method(L, store, method->name);
        }
    }
}
