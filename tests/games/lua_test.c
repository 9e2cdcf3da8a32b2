// tino/lua.h, as a game that owns its Lua state uses it.
#include "../c/test.h"
#include "tino/lua.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

// Where `open_game` leaves them on the stack.
enum {
    WORLD = 1,
    GUARD,
    STRANGER,
};

static const char GAME[] = "tino = require 'tino'\n"
                           "local kind = tino.machine 'guard' {\n"
                           "  vars = { health = 100, name = 'Ann', foe = tino.ref },\n"
                           "  tino.state 'calm' { tino.when('health < 20 and world.alarm', 'flee') },\n"
                           "  tino.state 'flee' {},\n"
                           "}\n"
                           "local options = { vars = { alarm = false } }\n"
                           "world = tino.world(options)\n"
                           "guard = world:spawn(kind)\n"
                           "return world, guard, tino.world(options):spawn(kind)";

static bool runs(lua_State *L, const char *code) {
    if (luaL_dostring(L, code) == LUA_OK)
        return true;
    puts(lua_tostring(L, -1));
    return false;
}

// With no path to search, only what is linked in can be required.
static lua_State *open_game(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    tino_lua_preload(L);
    CHECK(lua_gettop(L) == 0);
    CHECK(runs(L, "package.path, package.cpath = '', ''") && runs(L, GAME));
    return L;
}

TEST(what_c_writes_wakes_the_agent) {
    lua_State *L = open_game();
    tino_lua_world *world = tino_lua_world_at(L, WORLD);
    tino_agent guard = tino_lua_agent_at(L, GUARD, world);
    tino_symbol health = tino_lua_world_symbol(world, "health");
    const tino_value yes = { TINO_BOOLEAN, .boolean = true }, bob = { TINO_STRING, .string = "Bob" };
    const tino_value itself = { TINO_REF, .agent = guard };
    CHECK(tino_lua_agent_set_number(world, guard, health, 10));
    CHECK(tino_lua_world_set(world, tino_lua_world_symbol(world, "alarm"), &yes, NULL) == TINO_OK);
    CHECK(tino_lua_agent_set(world, guard, tino_lua_world_symbol(world, "name"), &bob, NULL) == TINO_OK);
    CHECK(tino_lua_agent_set(world, guard, tino_lua_world_symbol(world, "foe"), &itself, NULL) == TINO_OK);
    CHECK(tino_lua_agent_set(world, guard, health, &bob, NULL) == TINO_MISUSE);
    CHECK(runs(L, "assert(guard.name == 'Bob' and guard.foe == guard); world:step(); guard.health = 7"));

    double number;
    CHECK(strcmp(tino_agent_state(tino_lua_world_view(world), guard), "flee") == 0);
    CHECK(tino_agent_get_number(tino_lua_world_view(world), guard, health, &number) && number == 7);
    lua_close(L);
}

TEST(only_worlds_and_their_own_agents_are_recognised) {
    lua_State *L = open_game();
    tino_lua_world *world = tino_lua_world_at(L, WORLD);
    CHECK(world && tino_lua_world_at(L, GUARD) == world && tino_lua_world_at(L, -2) == world);
    CHECK(tino_lua_world_at(L, STRANGER) && tino_lua_world_at(L, STRANGER) != world);
    CHECK(tino_lua_agent_at(L, STRANGER, world).slot == 0 && tino_lua_agent_at(L, WORLD, world).slot == 0);
    CHECK(tino_lua_agent_at(L, GUARD, NULL).slot == 0);

    CHECK(runs(L, "return nil, 1, ('x'):rep(16), print, tino.ref, io.stdout, tino.path.grid(2, 2),"
                  "  setmetatable({}, { __metatable = 'tino.world', __gc = type })"));
    int top = lua_gettop(L);
    for (int index = STRANGER + 1; index <= top + 1; index++)
        CHECK(!tino_lua_world_at(L, index) && tino_lua_agent_at(L, index, world).slot == 0 && lua_gettop(L) == top);
    lua_close(L);
}

TEST(a_handle_pushes_the_same_value_until_its_agent_is_despawned) {
    lua_State *L = open_game();
    tino_lua_world *world = tino_lua_world_at(L, WORLD);
    tino_agent guard = tino_lua_agent_at(L, GUARD, world);
    tino_lua_push_agent(L, -3, guard);
    CHECK(lua_gettop(L) == STRANGER + 1 && lua_rawequal(L, -1, GUARD));

    CHECK(runs(L, "guard:despawn()"));
    tino_lua_push_agent(L, WORLD, guard);
    CHECK(lua_isnil(L, -1) && !tino_lua_agent_set_number(world, guard, tino_lua_world_symbol(world, "health"), 1));
    tino_lua_push_agent(L, -1, guard);
    CHECK(lua_isnil(L, -1));
    lua_close(L);
}

TEST(a_world_that_is_being_drawn_refuses_writes) {
    lua_State *L = open_game();
    tino_lua_world *world = tino_lua_world_at(L, WORLD);
    tino_agent guard = tino_lua_agent_at(L, GUARD, world);
    tino_symbol health = tino_lua_world_symbol(world, "health");
    tino_error error;
    CHECK(runs(L, "require('tino.core').freeze(world, true)"));
    CHECK(!tino_lua_agent_set_number(world, guard, health, 1));
    CHECK(tino_lua_agent_set(world, guard, health, &(tino_value){ 0 }, &error) == TINO_MISUSE);
    CHECK(strcmp(error.message, "the world is being drawn, saved or restored") == 0);
    lua_close(L);
}

TEST(every_module_loads_with_nothing_but_the_library) {
    lua_State *L = open_game();
    tino_lua_preload_inspector(L);
    CHECK(runs(L, "for name in pairs(package.preload) do\n"
                  "  if not name:find '^tino%.host' then require(name) end\n"
                  "end\n"
                  "local inspector = assert(tino.inspect(world))\n"
                  "inspector:poll(); inspector:advance(0.5); inspector:close()\n"
                  "assert(world.tick == 30)"));
    CHECK(strcmp(tino_version(), TINO_VERSION) == 0);
    lua_close(L);
}

static int l_preload(lua_State *L) {
    tino_lua_preload(L);
    return 0;
}

TEST(preloading_without_the_standard_libraries_says_so) {
    lua_State *L = luaL_newstate();
    lua_pushcfunction(L, l_preload);
    CHECK(lua_pcall(L, 0, 0, 0) != LUA_OK && strstr(lua_tostring(L, -1), "luaL_openlibs"));
    lua_close(L);
}
