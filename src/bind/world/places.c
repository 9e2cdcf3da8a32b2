// Bodies, the grid, sight and neighbours.
#include "bind/world/places.h"

#include "bind/path/path.h"

#include <math.h>

enum {
    FEW_NEIGHBOURS = 512
};

// Definitions ---------------------------------------------------------------------------------------------------------

// The core reads a plain 0 as unset, so that goes as an expression.
static tino_quantity read_quantity(lua_State *L, int sense, const char *name) {
    if (!tino_lua_push_option(L, sense, name))
        return (tino_quantity){ 0 };
    tino_quantity quantity = { .text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL };
    if (!quantity.text)
        quantity.number = lua_tonumber(L, -1);
    if (!quantity.text && quantity.number == 0)
        quantity.text = "0";
    lua_pop(L, 1);
    return quantity;
}

// `senses` is on top of the stack. They are sorted by name, as values are.
static void read_senses(lua_State *L, tino_body_desc *body) {
    int list = lua_gettop(L);
    body->sense_count = lua_rawlen(L, list);
    tino_sense_desc *senses = tino_lua_new_userdata(L, body->sense_count * sizeof *senses);
    for (size_t i = 0; i < body->sense_count; i++) {
        lua_rawgeti(L, list, (int)i + 1);
        int sense = lua_gettop(L);
        senses[i].name = tino_lua_string_option(L, sense, "name", NULL);
        senses[i].kind = tino_lua_string_option(L, sense, "kind", NULL);
        senses[i].range = read_quantity(L, sense, "range");
        senses[i].angle = read_quantity(L, sense, "angle");
        senses[i].every = read_quantity(L, sense, "every");
        lua_pop(L, 1);
    }
    body->senses = senses;
}

const tino_body_desc *tino_lua_to_body(lua_State *L, int index) {
    if (!tino_lua_push_option(L, index, "body"))
        return NULL;
    double speed = tino_lua_number_option(L, lua_gettop(L), "speed", 1);
    tino_body_desc *body = tino_lua_new_userdata(L, sizeof *body);
    *body = (tino_body_desc){ .speed = speed };
    if (tino_lua_push_option(L, index, "senses"))
        read_senses(L, body);
    return body;
}

// Arguments -----------------------------------------------------------------------------------------------------------

static double read_coordinate(lua_State *L, int index, const char *name, const char *what) {
    lua_getfield(L, index, name);
    double coordinate = tino_lua_number(L, -1, what);
    lua_pop(L, 1);
    return coordinate;
}

// An agent with no body is a place all the same if it has variables called x and y.
tino_place tino_lua_to_place(lua_State *L, int index) {
    const tino_lua_agent *agent = tino_lua_to_agent(L, index);
    if (agent && tino_agent_has_body(tino_lua_readable(L, agent->owner), agent->handle))
        return (tino_place){ .agent = agent->handle };
    if (!lua_istable(L, index) && lua_type(L, index) != LUA_TUSERDATA)
        tino_lua_raise(L, "a place must be an agent or a table with x and y, got %s", luaL_typename(L, index));
    tino_place place = { 0 };
    place.point.x = read_coordinate(L, index, "x", "a place's x");
    place.point.y = read_coordinate(L, index, "y", "a place's y");
    return place;
}

// A name or a behaviour, which stays on the stack; NULL if the option is absent.
static const char *read_kind(lua_State *L, int options) {
    if (!tino_lua_push_option(L, options, "kind"))
        return NULL;
    const tino_behaviour *behaviour = tino_lua_to_object(L, -1, &tino_lua_behaviour_class);
    return behaviour ? tino_behaviour_about(behaviour).name : tino_lua_string(L, -1, "kind");
}

bool tino_lua_to_area(lua_State *L, int index, tino_area *area) {
    bool has_radius = tino_lua_push_option(L, index, "radius");
    area->radius = has_radius ? tino_lua_number(L, -1, "radius") : 0;
    if (has_radius != tino_lua_push_option(L, index, "at"))
        tino_lua_raise(L, "a broadcast takes 'at' and 'radius' together");
    if (has_radius)
        area->centre = tino_lua_to_place(L, lua_gettop(L));
    area->kind = read_kind(L, index);
    return has_radius;
}

// The world -----------------------------------------------------------------------------------------------------------

void tino_lua_push_world_grid(lua_State *L) {
    lua_rawgeti(L, TINO_UP_STORE, TINO_STORE_GRID);
    if (!lua_toboolean(L, -1))
        lua_pushnil(L);
}

void tino_lua_set_world_grid(lua_State *L, tino_world *world, int index) {
    tino_grid *grid = tino_lua_to_object(L, index, &tino_lua_grid_class);
    if (!grid && !lua_isnil(L, index))
        tino_lua_raise(L, "a world's grid must be a grid from tino.path, or nil, got %s", luaL_typename(L, index));
    tino_error error;
    tino_lua_check(L, tino_world_set_grid(world, grid, &error), &error);
    if (grid)
        lua_pushvalue(L, index);
    else
        lua_pushboolean(L, false); // the store has no holes
    lua_rawseti(L, TINO_UP_STORE, TINO_STORE_GRID);
}

static size_t read_limit(lua_State *L, int options) {
    if (tino_lua_number_option(L, options, "limit", INFINITY) == INFINITY)
        return SIZE_MAX;
    return (size_t)tino_lua_integer_option(L, options, "limit", 0, 0, INT32_MAX);
}

static int l_near(lua_State *L) {
    static const char *const options[] = { "kind", "limit", NULL };
    const tino_lua_world *owner = tino_lua_self_world(L);
    lua_settop(L, 4);
    tino_area area = { .centre = tino_lua_to_place(L, 2) };
    area.radius = tino_lua_number(L, 3, "the radius");
    tino_lua_check_options(L, 4, options);
    area.kind = read_kind(L, 4);
    size_t limit = read_limit(L, 4);
    tino_agent few[FEW_NEIGHBOURS];
    tino_agent *agents = few;
    for (size_t capacity = FEW_NEIGHBOURS, count = 0;; capacity = count) {
        tino_world *world = tino_lua_readable(L, owner);
        tino_error error;
        tino_lua_check(L, tino_world_near(world, &area, limit, agents, capacity, &count, &error), &error);
        if (count <= capacity)
            return tino_lua_push_agents(L, world, agents, count);
        agents = tino_lua_new_userdata(L, count * sizeof *agents);
    }
}

// Agents --------------------------------------------------------------------------------------------------------------

static int l_distance_to(lua_State *L) {
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_place place = tino_lua_to_place(L, 2);
    const tino_world *world = tino_lua_readable(L, agent->owner);
    double distance = 0;
    tino_error error;
    tino_lua_check(L, tino_agent_distance(world, agent->handle, place, &distance, &error), &error);
    tino_lua_push_number(L, distance);
    return 1;
}

static int l_can_see(lua_State *L) {
    static const char *const options[] = { "range", "angle", NULL };
    const tino_lua_agent *agent = tino_lua_self_agent(L);
    tino_place place = tino_lua_to_place(L, 2);
    tino_lua_check_options(L, 3, options);
    tino_view view = { .range = tino_lua_number_option(L, 3, "range", INFINITY) };
    view.angle = tino_lua_number_option(L, 3, "angle", INFINITY);
    const tino_world *world = tino_lua_readable(L, agent->owner);
    bool seen = false;
    tino_error error;
    tino_lua_check(L, tino_agent_can_see(world, agent->handle, place, &view, &seen, &error), &error);
    lua_pushboolean(L, seen);
    return 1;
}

const luaL_Reg tino_lua_agent_place_methods[] = {
    { "distance_to", l_distance_to },
    { "can_see", l_can_see },
    { NULL, NULL },
};

const luaL_Reg tino_lua_world_place_methods[] = { { "near", l_near }, { NULL, NULL } };
