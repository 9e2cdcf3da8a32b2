// All that the game has to do with tino is here. This is the file to copy.
#include "scripts.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <math.h>
#include <stdlib.h>
#include <tino/lua.h>

// These stay at the bottom of the Lua stack, which keeps the world alive.
enum {
    DIRECTOR = 1,
    WORLD = 2,
};

struct pond_scripts {
    pond_game *pond;
    lua_State *L;
    tino_lua_world *world;
    // Names are looked up once. A symbol serves every behaviour, and outlasts reloads.
    tino_symbol x, y, heading, koi_dist, koi_hidden, goal_x, goal_y, pull, speed, size, colour;
};

// What scripts may call -----------------------------------------------------------------------------------------------

static pond_scripts *own_scripts(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static const pond_fish *check_fish(lua_State *L, int index) {
    const pond_scripts *scripts = own_scripts(L);
    tino_agent agent = tino_lua_agent_at(L, index, scripts->world);
    for (int i = 0; i < FISH_COUNT && agent.slot != 0; i++) {
        const pond_fish *fish = &scripts->pond->fish[i];
        if (fish->agent.slot == agent.slot && fish->agent.generation == agent.generation)
            return fish;
    }
    luaL_argerror(L, index, "expected the agent of a fish");
    return NULL;
}

// pond.splash(agent, reach)
static int l_splash(lua_State *L) {
    const pond_fish *fish = check_fish(L, 1);
    pond_splash(own_scripts(L)->pond, fish->joints[0], luaL_checknumber(L, 2));
    return 0;
}

// pond.bite()
static int l_bite(lua_State *L) {
    pond_bite_koi(own_scripts(L)->pond);
    return 0;
}

// pond.notice(text)
static int l_notice(lua_State *L) {
    pond_notice(own_scripts(L)->pond, luaL_checkstring(L, 1));
    return 0;
}

// The loader of `require "pond"`.
static int l_open_pond(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "splash", l_splash },
        { "bite", l_bite },
        { "notice", l_notice },
        { NULL, NULL },
    };
    lua_newtable(L);
    lua_pushlightuserdata(L, own_scripts(L));
    luaL_setfuncs(L, functions, 1);
    lua_pushinteger(L, POND_WIDTH);
    lua_setfield(L, -2, "width");
    lua_pushinteger(L, POND_HEIGHT);
    lua_setfield(L, -2, "height");
    return 1;
}

// Calling scripts -----------------------------------------------------------------------------------------------------

// Calls the director's function `name` with the values on top of the stack. An error becomes a notice.
static bool direct(pond_scripts *scripts, const char *name, int arguments, int results) {
    lua_State *L = scripts->L;
    lua_getfield(L, DIRECTOR, name);
    lua_insert(L, -1 - arguments);
    if (lua_pcall(L, arguments, results, 0) == LUA_OK)
        return true;
    pond_notice(scripts->pond, lua_isstring(L, -1) ? lua_tostring(L, -1) : "a script failed");
    lua_pop(L, 1);
    return false;
}

static bool spawn(pond_scripts *scripts, pond_fish *fish) {
    lua_State *L = scripts->L;
    lua_pushstring(L, fish->is_pike ? "pike" : "minnow");
    lua_pushnumber(L, fish->joints[0].x);
    lua_pushnumber(L, fish->joints[0].y);
    if (!direct(scripts, "spawn", 3, 1))
        return false;
    fish->agent = tino_lua_agent_at(L, -1, scripts->world);
    lua_pop(L, 1);
    return true;
}

static void tell(pond_scripts *scripts, const pond_fish *fish, const char *message) {
    tino_lua_push_agent(scripts->L, WORLD, fish->agent);
    lua_pushstring(scripts->L, message);
    direct(scripts, "tell", 2, 0);
}

// Each step: none of this reading and writing enters Lua --------------------------------------------------------------

static void write_senses(pond_scripts *scripts, const pond_fish *fish) {
    tino_lua_agent_set_number(scripts->world, fish->agent, scripts->x, fish->joints[0].x);
    tino_lua_agent_set_number(scripts->world, fish->agent, scripts->y, fish->joints[0].y);
    tino_lua_agent_set_number(scripts->world, fish->agent, scripts->heading, fish->heading);
    tino_lua_agent_set_number(scripts->world, fish->agent, scripts->koi_dist,
                              pond_distance_to_koi(scripts->pond, fish));
}

// An edit may remove a variable, or put anything in it. The last good order then stands.
static void read_order(const pond_scripts *scripts, const pond_fish *fish, tino_symbol name, double *order) {
    tino_value value;
    bool found = tino_agent_get(tino_lua_world_view(scripts->world), fish->agent, name, &value);
    if (found && value.type == TINO_NUMBER && isfinite(value.number))
        *order = value.number;
}

static void read_orders(const pond_scripts *scripts, pond_fish *fish) {
    const double smallest = 0.1, largest = 10;
    read_order(scripts, fish, scripts->goal_x, &fish->orders.goal.x);
    read_order(scripts, fish, scripts->goal_y, &fish->orders.goal.y);
    read_order(scripts, fish, scripts->pull, &fish->orders.pull);
    read_order(scripts, fish, scripts->speed, &fish->orders.speed);
    read_order(scripts, fish, scripts->size, &fish->orders.size);
    read_order(scripts, fish, scripts->colour, &fish->orders.colour);
    fish->orders.size = fmax(smallest, fmin(fish->orders.size, largest));
    fish->state = tino_agent_state(tino_lua_world_view(scripts->world), fish->agent);
}

void scripts_step(pond_scripts *scripts) {
    pond_game *pond = scripts->pond;
    tino_value hidden = { .type = TINO_BOOLEAN, .boolean = !pond->is_playing || pond_koi_is_hidden(pond) };
    tino_lua_world_set(scripts->world, scripts->koi_hidden, &hidden, NULL);
    for (pond_fish *fish = pond->fish; fish < pond->fish + FISH_COUNT; fish++) {
        if (!tino_agent_alive(tino_lua_world_view(scripts->world), fish->agent)) {
            pond_hatch(pond, fish);
            spawn(scripts, fish);
        } else if (fish->is_eaten) {
            tell(scripts, fish, "eaten");
        }
        write_senses(scripts, fish);
    }
    direct(scripts, "step", 0, 0);
    for (int i = 0; i < FISH_COUNT; i++)
        read_orders(scripts, &pond->fish[i]);
}

// Starting ------------------------------------------------------------------------------------------------------------

// Leaves the director and its world on the stack.
static bool start_director(pond_scripts *scripts, const char *folder) {
    lua_State *L = scripts->L;
    luaL_openlibs(L);
    tino_lua_preload(L); // `require "tino"` now works

    lua_getglobal(L, "package");
    lua_pushfstring(L, "%s/?.lua", folder);
    lua_setfield(L, -2, "path");
    lua_getfield(L, -1, "preload");
    lua_pushlightuserdata(L, scripts);
    lua_pushcclosure(L, l_open_pond, 1);
    lua_setfield(L, -2, "pond");
    lua_settop(L, 0);

    if (luaL_dostring(L, "local director = require 'director'; return director, director.world")) {
        pond_notice(scripts->pond, lua_tostring(L, -1));
        return false;
    }
    scripts->world = tino_lua_world_at(L, WORLD);
    if (!scripts->world)
        pond_notice(scripts->pond, "director.lua must return a table that has a world");
    return scripts->world != NULL;
}

static void look_up_names(pond_scripts *scripts) {
    tino_lua_world *world = scripts->world;
    scripts->x = tino_lua_world_symbol(world, "x");
    scripts->y = tino_lua_world_symbol(world, "y");
    scripts->heading = tino_lua_world_symbol(world, "heading");
    scripts->koi_dist = tino_lua_world_symbol(world, "koi_dist");
    scripts->koi_hidden = tino_lua_world_symbol(world, "koi_hidden");
    scripts->goal_x = tino_lua_world_symbol(world, "goal_x");
    scripts->goal_y = tino_lua_world_symbol(world, "goal_y");
    scripts->pull = tino_lua_world_symbol(world, "pull");
    scripts->speed = tino_lua_world_symbol(world, "speed");
    scripts->size = tino_lua_world_symbol(world, "size");
    scripts->colour = tino_lua_world_symbol(world, "colour");
}

static bool start(pond_scripts *scripts, const char *folder) {
    if (!scripts->L || !start_director(scripts, folder))
        return false;
    look_up_names(scripts);
    for (int i = 0; i < FISH_COUNT; i++) {
        if (!spawn(scripts, &scripts->pond->fish[i]))
            return false;
    }
    return true;
}

pond_scripts *scripts_open(pond_game *pond, const char *folder) {
    pond_scripts *scripts = malloc(sizeof *scripts);
    if (!scripts)
        return NULL;
    *scripts = (pond_scripts){ .pond = pond, .L = luaL_newstate() };
    if (start(scripts, folder))
        return scripts;
    scripts_close(scripts);
    return NULL;
}

void scripts_close(pond_scripts *scripts) {
    if (scripts->L)
        lua_close(scripts->L);
    free(scripts);
}
