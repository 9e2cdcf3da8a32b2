// What the bindings of paths share with each other, and with those of the world.
#ifndef TINO_BIND_PATH_H
#define TINO_BIND_PATH_H

#include "bind/support.h"
#include "tino/path.h"

/// Owns a `tino_grid`. To keep one beyond the Lua object's life, use `tino_grid_retain`.
extern const tino_lua_class tino_lua_grid_class;

/// Pushes a new owner of a grid.
void tino_lua_push_grid(lua_State *L, tino_grid *grid);

/// The cell whose x and y are at `index` and the next. Raises unless they are whole numbers.
tino_cell tino_lua_cell(lua_State *L, int index);

/// The `heuristic` and `weight` of the options at `index`.
tino_guide tino_lua_guide(lua_State *L, int index);

/// The `budget` of the options at `index`, which may hold nothing else; 0 if there is none.
uint64_t tino_lua_budget(lua_State *L, int index);

/// Pushes `nil, reason` and returns 2 for a search that has no path, or none yet. Raises for misuse.
int tino_lua_no_path(lua_State *L, tino_status status, const tino_error *error);

/// The grid's methods that search.
int tino_lua_grid_find(lua_State *L);
int tino_lua_grid_search(lua_State *L);
int tino_lua_grid_planner(lua_State *L);
int tino_lua_grid_field(lua_State *L);
int tino_lua_grid_smooth(lua_State *L);

/// Pushes an empty path object. Make it before searching: that may run a finaliser, which may search too.
void **tino_lua_new_path(lua_State *L);

/// Gives the empty path object a copy of `path`.
void tino_lua_fill_path(lua_State *L, void **object, const tino_path *path);

/// Each defines its classes, and adds its functions to the table on top.
void tino_lua_open_grids(lua_State *L);
void tino_lua_open_grid_paths(lua_State *L);
void tino_lua_open_grid_searches(lua_State *L);
void tino_lua_open_graphs(lua_State *L);
void tino_lua_open_callback_searches(lua_State *L);

#endif
