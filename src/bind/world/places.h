// What the bindings of places give those of behaviours, worlds and agents.
#ifndef TINO_BIND_PLACES_H
#define TINO_BIND_PLACES_H

#include "bind/world/engine.h"
#include "tino/places.h"

extern const luaL_Reg tino_lua_agent_place_methods[], tino_lua_agent_walk_methods[], tino_lua_world_place_methods[];

/// Reads the `body` and `senses` of the root's fields at `index`; NULL if it has none. It pushes what the result lies
/// in.
const tino_body_desc *tino_lua_to_body(lua_State *L, int index);

/// Reads a place. This may run a metamethod, so it comes before anything is borrowed from the world.
tino_place tino_lua_to_place(lua_State *L, int index);

/// Reads the `at`, `radius` and `kind` of a broadcast's options at `index`. False if they name no place.
bool tino_lua_to_area(lua_State *L, int index, tino_area *area);

/// Pushes `world.grid`, and sets it to the value at `index`.
void tino_lua_push_world_grid(lua_State *L);
void tino_lua_set_world_grid(lua_State *L, tino_world *world, int index);

/// What follows a place that is a Lua value.
tino_locator *tino_lua_locator(lua_State *L);

/// Pushes what `travel_to` returns, and gives how many values that is. It does not allocate.
int tino_lua_push_journey_end(lua_State *L, tino_run_cause cause);

#endif
