// What a game's C may do to the worlds and agents of its scripts. Nothing here makes the core call back, since
// callbacks work only under one of the world's own closures.
#include "bind/world/engine.h"
#include "tino/lua.h"

#include <string.h>

static bool is_ours(const char *class_name) {
    return class_name && (strcmp(class_name, "tino.world") == 0 || strcmp(class_name, "tino.agent") == 0);
}

// The finalisers of a world and of its agents have the upvalues that all its closures share.
static bool push_finaliser(lua_State *L, int index) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    bool found = lua_type(L, index) == LUA_TUSERDATA && luaL_getmetafield(L, index, "__metatable") &&
                 is_ours(lua_tostring(L, -1)) && luaL_getmetafield(L, index, "__gc");
    if (found)
        lua_remove(L, -2);
    else
        lua_settop(L, top);
    return found;
}

// Pushes an upvalue, given as its pseudo-index, of the closure on top.
static void push_upvalue(lua_State *L, int pseudo_index) {
    lua_getupvalue(L, -1, lua_upvalueindex(0) - pseudo_index);
}

tino_lua_world *tino_lua_world_at(lua_State *L, int index) {
    if (!push_finaliser(L, index))
        return NULL;
    push_upvalue(L, TINO_UP_WORLD);
    tino_lua_world *owner = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return owner->world ? owner : NULL;
}

tino_agent tino_lua_agent_at(lua_State *L, int index, const tino_lua_world *world) {
    const tino_lua_agent *agent = lua_touserdata(L, index);
    bool ours = world && agent && lua_rawlen(L, index) == sizeof *agent && agent->owner == world;
    return ours ? agent->handle : (tino_agent){ 0 };
}

void tino_lua_push_agent(lua_State *L, int world_index, tino_agent agent) {
    const tino_lua_world *owner = tino_lua_world_at(L, world_index);
    if (!owner || !tino_agent_alive(owner->world, agent)) {
        lua_pushnil(L);
        return;
    }
    push_finaliser(L, world_index);
    push_upvalue(L, TINO_UP_AGENTS);
    lua_rawgeti(L, -1, (int)agent.slot);
    lua_replace(L, -3);
    lua_pop(L, 1);
}

const tino_world *tino_lua_world_view(const tino_lua_world *world) {
    return world->world;
}

tino_symbol tino_lua_world_symbol(tino_lua_world *world, const char *name) {
    return world->world ? tino_world_symbol(world->world, name) : 0;
}

static tino_status refuse(const tino_lua_world *owner, tino_error *error) {
    return tino_fail(error, TINO_MISUSE, "the world %s",
                     owner->world ? "is being drawn, saved or restored" : "was collected");
}

tino_status tino_lua_world_set(tino_lua_world *world, tino_symbol name, const tino_value *value, tino_error *error) {
    return world->writable ? tino_world_set(world->writable, name, value, error) : refuse(world, error);
}

tino_status tino_lua_agent_set(tino_lua_world *world, tino_agent agent, tino_symbol name, const tino_value *value,
                               tino_error *error) {
    return world->writable ? tino_agent_set(world->writable, agent, name, value, error) : refuse(world, error);
}

bool tino_lua_agent_set_number(tino_lua_world *world, tino_agent agent, tino_symbol name, double number) {
    return world->writable && tino_agent_set_number(world->writable, agent, name, number);
}
