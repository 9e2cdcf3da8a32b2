/// For a game in C that owns a `lua_State`: linking tino in, and reaching the worlds and agents that scripts make.
/// It is in libtino-lua. A function here that takes `L` may raise Lua's "not enough memory", as Lua's own do.
#ifndef TINO_LUA_H
#define TINO_LUA_H

#include "tino/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Lua's own, declared here so that this header needs none of Lua's.
struct lua_State;

// Linking -------------------------------------------------------------------------------------------------------------

/// Makes `require "tino"` work, with no file to ship. It only fills `package.preload`. Call it after
/// `luaL_openlibs`, since tino uses Lua's standard libraries.
TINO_API void tino_lua_preload(struct lua_State *L);

/// Makes `tino.inspect` work as well. It is in libtino-inspect, which a shipped game leaves out.
TINO_API void tino_lua_preload_inspector(struct lua_State *L);

// Worlds and agents ---------------------------------------------------------------------------------------------------

/// A world that Lua made and owns. C may read it and write its variables. Whatever can run a hook, such as a step, a
/// spawn or a message, goes through its Lua methods.
typedef struct tino_lua_world tino_lua_world;

/// The world at `index`, or the world of the agent there; NULL for any other value. It is borrowed for as long as
/// Lua can reach that world or one of its agents, so keep one of them in the registry.
TINO_API tino_lua_world *tino_lua_world_at(struct lua_State *L, int index);

/// The agent at `index`; none for any other value, an agent of another world included. `world` may be NULL.
TINO_API tino_agent tino_lua_agent_at(struct lua_State *L, int index, const tino_lua_world *world);

/// Pushes the Lua value of a living agent of the world at `world_index`, and nil for any other handle.
TINO_API void tino_lua_push_agent(struct lua_State *L, int world_index, tino_agent agent);

/// The core's world, for every function that takes a `const tino_world *`. It is borrowed from `world`. Never cast the
/// `const` away. NULL only in a finaliser that runs after the world's.
TINO_API const tino_world *tino_lua_world_view(const tino_lua_world *world);

/// As `tino_world_symbol`.
TINO_API tino_symbol tino_lua_world_symbol(tino_lua_world *world, const char *name);

/// As `tino_world_set`. Like the next two, it is refused while the world is being drawn, saved or restored.
TINO_API tino_status tino_lua_world_set(tino_lua_world *world, tino_symbol name, const tino_value *value,
                                        tino_error *error);

/// As `tino_agent_set`.
TINO_API tino_status tino_lua_agent_set(tino_lua_world *world, tino_agent agent, tino_symbol name,
                                        const tino_value *value, tino_error *error);

/// As `tino_agent_set_number`.
TINO_API bool tino_lua_agent_set_number(tino_lua_world *world, tino_agent agent, tino_symbol name, double number);

#ifdef __cplusplus
}
#endif

#endif
