// Under LuaJIT, an `__index` and a `__newindex` that all worlds share.
//
// LuaJIT's compiled code keeps every function that it calls. A world's own metamethods are closures over the world, so
// a hot loop would keep each world that it ever touched. These hold nothing, and reach those through the metatable.
#include "bind/world/engine.h"

// In a metatable.
enum {
    OWN_INDEX = 1,
    OWN_WRITE,
    STORE,
    WORLD,
};

static int call_own(lua_State *L, int slot) {
    int count = slot == OWN_INDEX ? 2 : 3; // the object, the name, and perhaps the value
    lua_getmetatable(L, 1);
    lua_rawgeti(L, -1, slot);
    for (int argument = 1; argument <= count; argument++)
        lua_pushvalue(L, argument);
    lua_call(L, count, 1);
    return 1;
}

static void push_stored(lua_State *L, int slot) {
    lua_getmetatable(L, 1);
    lua_rawgeti(L, -1, STORE);
    lua_rawgeti(L, -1, slot);
}

// Pushes what a table of the store has under the argument at `key`, and gives its type.
static int push_entry(lua_State *L, tino_store_slot table, int key) {
    push_stored(L, table);
    lua_pushvalue(L, key);
    lua_rawget(L, -2);
    return lua_type(L, -1);
}

// Each answers the commonest questions itself, since the further call doubles the cost.
static int l_index_world(lua_State *L) {
    return push_entry(L, TINO_STORE_WORLD_MEMBERS, 2) == LUA_TFUNCTION ? 1 : call_own(L, OWN_INDEX);
}

static int l_write_world(lua_State *L) {
    return call_own(L, OWN_WRITE);
}

static bool push_member(lua_State *L, int member) {
    if (member > 0) {
        push_stored(L, member);
        return true;
    }
    if (member == TINO_FIELD_WORLD) {
        lua_getmetatable(L, 1);
        lua_rawgeti(L, -1, WORLD);
        return true;
    }
    return member == TINO_FIELD_MEM && push_entry(L, TINO_STORE_MEMS, 1) == LUA_TTABLE;
}

static bool push_variable(lua_State *L, const tino_lua_agent *agent, tino_symbol name) {
    if (tino_lua_push_number_variable(L, agent, name))
        return true;
    const tino_world *world = agent->owner->world;
    tino_value value;
    if (!world || !tino_agent_get(world, agent->handle, name, &value) || value.type == TINO_REF)
        return false;
    tino_lua_push_value(L, &value);
    return true;
}

static int l_index_agent(lua_State *L) {
    const tino_lua_agent *agent = lua_touserdata(L, 1);
    const tino_lua_name *name = tino_lua_find_name(L, agent->owner, 2);
    bool pushed = name->reserved ? push_member(L, name->member) : push_variable(L, agent, name->symbol);
    return pushed ? 1 : call_own(L, OWN_INDEX);
}

static bool write_boolean(lua_State *L) {
    const tino_lua_agent *agent = lua_touserdata(L, 1);
    tino_world *world = agent->owner->writable;
    tino_symbol name = tino_lua_find_name(L, agent->owner, 2)->symbol;
    tino_value value = { .type = TINO_BOOLEAN, .boolean = lua_toboolean(L, 3) };
    return world && name != 0 && lua_isboolean(L, 3) &&
           tino_agent_set(world, agent->handle, name, &value, NULL) == TINO_OK;
}

static int l_write_agent(lua_State *L) {
    return tino_lua_write_number_variable(L) || write_boolean(L) ? 0 : call_own(L, OWN_WRITE);
}

// One value serves a whole Lua state, so that code compiled for one world fits the next.
static void push_shared(lua_State *L, const lua_CFunction *function) {
    lua_pushlightuserdata(L, (void *)function);
    lua_rawget(L, LUA_REGISTRYINDEX);
    if (!lua_isnil(L, -1))
        return;
    lua_pop(L, 1);
    lua_pushcfunction(L, *function);
    lua_pushlightuserdata(L, (void *)function);
    lua_pushvalue(L, -2);
    lua_rawset(L, LUA_REGISTRYINDEX);
}

static void share(lua_State *L, int upvalues, const lua_CFunction functions[]) {
    static const char *const METAMETHODS[] = { [OWN_INDEX] = "__index", [OWN_WRITE] = "__newindex" };
    if (!TINO_LUA_KEEPS_CALLED_FUNCTIONS)
        return;
    for (int slot = OWN_INDEX; slot <= OWN_WRITE; slot++) {
        lua_getfield(L, -1, METAMETHODS[slot]);
        lua_rawseti(L, -2, slot);
        push_shared(L, &functions[slot]);
        lua_setfield(L, -2, METAMETHODS[slot]);
    }
    lua_pushvalue(L, TINO_STORE_AT(upvalues));
    lua_rawseti(L, -2, STORE);
    lua_pushvalue(L, upvalues);
    lua_rawseti(L, -2, WORLD);
}

void tino_lua_share_world_accessors(lua_State *L, int upvalues) {
    static const lua_CFunction FUNCTIONS[] = { [OWN_INDEX] = l_index_world, [OWN_WRITE] = l_write_world };
    share(L, upvalues, FUNCTIONS);
}

void tino_lua_share_agent_accessors(lua_State *L, int upvalues) {
    static const lua_CFunction FUNCTIONS[] = { [OWN_INDEX] = l_index_agent, [OWN_WRITE] = l_write_agent };
    share(L, upvalues, FUNCTIONS);
}
