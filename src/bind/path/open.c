// The table behind `tino.path`, and the arguments and results that all its searches share.
#include "bind/module.h"
#include "bind/path/path.h"

tino_cell tino_lua_cell(lua_State *L, int index) {
    int32_t x = (int32_t)tino_lua_integer(L, index, "x", INT32_MIN, INT32_MAX);
    return (tino_cell){ x, (int32_t)tino_lua_integer(L, index + 1, "y", INT32_MIN, INT32_MAX) };
}

tino_guide tino_lua_guide(lua_State *L, int index) {
    static const char *const heuristics[] = { "auto", "octile", "manhattan", "euclidean", "chebyshev", "none", NULL };
    tino_guide guide = { .heuristic = (tino_heuristic)tino_lua_choice_option(L, index, "heuristic", 0, heuristics) };
    guide.weight = tino_lua_number_option(L, index, "weight", 1);
    if (guide.weight == 0)
        guide.heuristic = TINO_HEURISTIC_NONE;
    return guide;
}

uint64_t tino_lua_budget(lua_State *L, int index) {
    static const char *const options[] = { "budget", NULL };
    tino_lua_check_options(L, index, options);
    return (uint64_t)tino_lua_integer_option(L, index, "budget", 0, 1, INT32_MAX);
}

int tino_lua_no_path(lua_State *L, tino_status status, const tino_error *error) {
    if (status != TINO_PENDING)
        return tino_lua_failure(L, error, NULL);
    lua_pushnil(L);
    lua_pushliteral(L, "pending");
    return 2;
}

void tino_lua_open_path(lua_State *L) {
    lua_newtable(L);
    tino_lua_open_grids(L);
    tino_lua_open_grid_paths(L);
    tino_lua_open_grid_searches(L);
    tino_lua_open_graphs(L);
    tino_lua_open_callback_searches(L);
}
