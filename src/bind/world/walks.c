// Walking, and following places that are Lua values.
#include "bind/world/places.h"

// The slots of TINO_STORE_WALKING: what callbacks push, made beforehand because they must not allocate.
enum {
    KIT_X = 1,
    KIT_Y,
    KIT_READER,
    KIT_NO_WAY, // this and the next two follow the order of the causes
    KIT_HALTED,
    KIT_LOST,
};

static int l_read_place(lua_State *L) {
    lua_getfield(L, 1, "x");
    lua_getfield(L, 1, "y");
    return 2;
}

static void make_kit(lua_State *L) {
    static const char *const TEXTS[] = {
        [KIT_X] = "x",
        [KIT_Y] = "y",
        [KIT_NO_WAY] = "there is no way",
        [KIT_HALTED] = "halted",
        [KIT_LOST] = "the place is gone",
    };
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_WALKING);
    bool made = lua_istable(L, -1);
    lua_pop(L, 1);
    if (made)
        return;
    lua_createtable(L, KIT_LOST, 0);
    for (int slot = KIT_X; slot <= KIT_LOST; slot++) {
        if (slot == KIT_READER)
            lua_pushcfunction(L, l_read_place);
        else
            lua_pushstring(L, TEXTS[slot]);
        lua_rawseti(L, -2, slot);
    }
    lua_rawseti(L, TINO_UP_STORE, TINO_STORE_WALKING);
}

int tino_lua_push_journey_end(lua_State *L, tino_run_cause cause) {
    if (cause == TINO_RUN_ARRIVED) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_WALKING);
    lua_rawgeti(L, -1, KIT_NO_WAY + (int)(cause - TINO_RUN_NO_WAY));
    lua_remove(L, -2);
    return 2;
}

// Following -----------------------------------------------------------------------------------------------------------

static bool two_numbers_on_top(lua_State *L) {
    return lua_type(L, -2) == LUA_TNUMBER && lua_type(L, -1) == LUA_TNUMBER;
}

// The place lies above the kit. Only one whose x and y come from metamethods needs a protected call.
static bool push_coordinates(tino_lua_world *owner, int kit) {
    tino_lua_entry entry = owner->entry;
    lua_State *L = entry.L;
    if (lua_istable(L, kit + 1)) {
        lua_rawgeti(L, kit, KIT_X);
        lua_rawget(L, kit + 1);
        lua_rawgeti(L, kit, KIT_Y);
        lua_rawget(L, kit + 1);
        if (two_numbers_on_top(L))
            return true;
        lua_pop(L, 2);
    }
    lua_rawgeti(L, kit, KIT_READER);
    lua_insert(L, -2);
    int status = lua_pcall(L, 1, 2, 0);
    owner->entry = entry;
    return status == LUA_OK && two_numbers_on_top(L);
}

static bool locate(void *context, tino_token place, tino_point *point) {
    tino_lua_world *owner = context;
    lua_State *L = owner->entry.L;
    int top = lua_gettop(L);
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_WALKING);
    tino_lua_push_token(L, place);
    bool found = push_coordinates(owner, top + 1);
    if (found)
        *point = (tino_point){ lua_tonumber(L, -2), lua_tonumber(L, -1) };
    lua_settop(L, top);
    return found;
}

tino_locator *tino_lua_locator(lua_State *L) {
    make_kit(L);
    return locate;
}

// Methods -------------------------------------------------------------------------------------------------------------

typedef tino_status walk_starter(tino_world *world, tino_agent agent, const tino_destination *destination,
                                 tino_error *error);

static tino_status start(lua_State *L, const tino_lua_agent *agent, walk_starter *starter, tino_error *error) {
    static const char *const options[] = { "within", NULL };
    tino_destination destination = { .place = tino_lua_to_place(L, 2) };
    tino_lua_check_options(L, 3, options);
    destination.within = tino_lua_number_option(L, 3, "within", 0);
    make_kit(L);
    tino_world *world = tino_lua_writable(L, agent->owner);
    if (destination.place.agent.slot == 0) {
        destination.locate = locate;
        destination.token = tino_lua_token(L, 2);
    }
    tino_lua_enter(L, agent->owner);
    return starter(world, agent->handle, &destination, error);
}

static int l_move_to(lua_State *L) {
    tino_error error;
    if (start(L, tino_lua_self_agent(L), tino_agent_move_to, &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    lua_pushboolean(L, true);
    return 1;
}

static int l_travel_to(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_waiting_agent(L);
    tino_error error;
    tino_lua_check(L, start(L, agent, tino_agent_travel_to, &error), &error);
    return tino_lua_yield(L, agent->owner);
}

static int l_halt(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_world *world = tino_lua_writable(L, agent->owner);
    tino_error error;
    tino_lua_enter(L, agent->owner);
    tino_lua_check(L, tino_agent_halt(world, agent->handle, &error), &error);
    return 0;
}

static int l_route(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    size_t capacity = tino_agent_route(tino_lua_readable(L, agent->owner), agent->handle, NULL, 0);
    tino_point *points = tino_lua_new_userdata(L, capacity * sizeof *points);
    size_t count = tino_agent_route(tino_lua_readable(L, agent->owner), agent->handle, points, capacity);
    lua_createtable(L, (int)capacity, 0);
    for (size_t i = 0; i < count && i < capacity; i++) {
        lua_createtable(L, 0, 2);
        tino_lua_push_number(L, points[i].x);
        lua_setfield(L, -2, "x");
        tino_lua_push_number(L, points[i].y);
        lua_setfield(L, -2, "y");
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

const luaL_Reg tino_lua_agent_walk_methods[] = {
    { "move_to", l_move_to }, { "travel_to", l_travel_to }, { "halt", l_halt }, { "route", l_route }, { NULL, NULL },
};
