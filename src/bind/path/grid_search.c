// Searches over a grid in Lua: at once, sliced, repaired, and as a field.
//
// Whatever can run a finaliser comes before an object's pointer is fetched, since a finaliser may use that object.
#include "bind/path/path.h"

#include "tino/path_formats.h"

enum {
    CELLS_PER_BYTE = 4 // about what a search holds before it has visited anything
};

static const tino_lua_class SEARCH_CLASS, PLANNER_CLASS, FIELD_CLASS;

static tino_grid *check_grid(lua_State *L) {
    return tino_lua_object(L, 1, &tino_lua_grid_class);
}

static int give_searcher(lua_State *L, const tino_grid *grid) {
    tino_grid_desc desc = tino_grid_describe(grid);
    tino_lua_count_bytes(L, (size_t)desc.width * desc.height / CELLS_PER_BYTE);
    return 1;
}

static int give_path(lua_State *L, void **object, tino_status status, const tino_path *path, const tino_error *error) {
    if (status != TINO_OK)
        return tino_lua_no_path(L, status, error);
    tino_lua_fill_path(L, object, path);
    return 1;
}

// Queries -------------------------------------------------------------------------------------------------------------

// The goal on top is { x, y }, or a table with the fields x and y.
static tino_cell pop_goal(lua_State *L) {
    int goal = lua_gettop(L);
    tino_lua_expect(L, goal, LUA_TTABLE, "each goal");
    if (lua_rawlen(L, goal) > 0) {
        lua_rawgeti(L, goal, 1);
        lua_rawgeti(L, goal, 2);
    } else {
        lua_getfield(L, goal, "x");
        lua_getfield(L, goal, "y");
    }
    tino_cell cell = tino_lua_cell(L, goal + 1);
    lua_settop(L, goal - 1);
    return cell;
}

// Reads `x, y` or a list of goals at `index`, and returns the index after it. A list's cells are pushed as a userdata.
static int read_goals(lua_State *L, int index, tino_query *query) {
    if (!lua_istable(L, index)) {
        query->goal = tino_lua_cell(L, index);
        return index + 2;
    }
    size_t count = lua_rawlen(L, index);
    if (count == 0 || count > TINO_GRID_MAX_CELLS)
        tino_lua_raise(L, "goals must be a list of 1 to %d cells, such as { { 3, 4 } }", TINO_GRID_MAX_CELLS);
    tino_cell *goals = tino_lua_new_userdata(L, count * sizeof *goals);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (int)i + 1);
        goals[i] = pop_goal(L);
    }
    query->goals = goals;
    query->goal_count = count;
    return index + 1;
}

// (grid, x1, y1, x2, y2, options) or (grid, x1, y1, goals, options)
static tino_query read_query(lua_State *L) {
    static const char *const names[] = { "algorithm", "heuristic", "weight", "nearest", NULL };
    static const char *const algorithms[] = { "auto", "astar", NULL };
    check_grid(L);
    lua_settop(L, 6);
    tino_query query = { .start = tino_lua_cell(L, 2) };
    int options = read_goals(L, 4, &query);
    tino_lua_check_options(L, options, names);
    query.guide = tino_lua_guide(L, options);
    query.astar = tino_lua_choice_option(L, options, "algorithm", 0, algorithms) != 0;
    query.nearest = tino_lua_boolean_option(L, options, "nearest", false);
    return query;
}

int tino_lua_grid_find(lua_State *L) {
    tino_query query = read_query(L);
    void **object = tino_lua_new_path(L);
    tino_path path;
    tino_error error;
    return give_path(L, object, tino_grid_find(check_grid(L), &query, &path, &error), &path, &error);
}

// Sliced searches -----------------------------------------------------------------------------------------------------

int tino_lua_grid_search(lua_State *L) {
    tino_query query = read_query(L);
    void **object = tino_lua_new_object(L, &SEARCH_CLASS);
    tino_finder *finder;
    tino_error error;
    tino_lua_check(L, tino_finder_create(check_grid(L), &finder, &error), &error);
    *object = finder;
    tino_lua_check(L, tino_finder_begin(finder, &query, &error), &error);
    return give_searcher(L, check_grid(L));
}

// The `find` of a search or of a planner.
static int resume(lua_State *L, const tino_lua_class *type) {
    tino_lua_object(L, 1, type);
    uint64_t budget = tino_lua_budget(L, 2);
    void **object = tino_lua_new_path(L);
    void *self = tino_lua_object(L, 1, type);
    tino_path path;
    tino_error error;
    tino_status status = type == &PLANNER_CLASS ? tino_planner_find(self, budget, &path, &error)
                                                : tino_finder_advance(self, budget, &path, &error);
    return give_path(L, object, status, &path, &error);
}

static int l_search_find(lua_State *L) {
    return resume(L, &SEARCH_CLASS);
}

static int l_search_visited(lua_State *L) {
    const tino_finder *finder = tino_lua_object(L, 1, &SEARCH_CLASS);
    tino_cell cell = tino_lua_cell(L, 2);
    lua_pushboolean(L, tino_finder_visited(finder, cell.x, cell.y));
    return 1;
}

// png(search, x1, y1, x2, y2, title), for the command. It finishes the search.
static int l_png(lua_State *L) {
    lua_settop(L, 6);
    tino_text *png = tino_lua_new_text(L);
    tino_finder *finder = tino_lua_object(L, 1, &SEARCH_CLASS);
    tino_path path;
    tino_finder_png_desc desc = { .path = &path };
    desc.start = tino_lua_cell(L, 2);
    desc.goal = tino_lua_cell(L, 4);
    desc.title = tino_lua_string(L, 6, "the title");
    tino_error error;
    tino_finder_advance(finder, 0, &path, NULL);
    tino_lua_check(L, tino_finder_png(finder, &desc, png, &error), &error);
    tino_lua_push_text(L, png);
    return 1;
}

static void destroy_search(void *finder) {
    tino_finder_destroy(finder);
}

static const tino_lua_class SEARCH_CLASS = {
    .name = "tino.search",
    .destroy = destroy_search,
    .methods = (const luaL_Reg[]){ { "find", l_search_find }, { "visited", l_search_visited }, { NULL, NULL } },
};

// Planners ------------------------------------------------------------------------------------------------------------

int tino_lua_grid_planner(lua_State *L) {
    static const char *const options[] = { "heuristic", "weight", NULL };
    check_grid(L);
    tino_cell start = tino_lua_cell(L, 2), goal = tino_lua_cell(L, 4);
    tino_lua_check_options(L, 6, options);
    tino_guide guide = tino_lua_guide(L, 6);
    void **object = tino_lua_new_object(L, &PLANNER_CLASS);
    tino_planner *planner;
    tino_error error;
    tino_lua_check(L, tino_planner_create(check_grid(L), start, goal, guide, &planner, &error), &error);
    *object = planner;
    return give_searcher(L, check_grid(L));
}

static int l_planner_find(lua_State *L) {
    return resume(L, &PLANNER_CLASS);
}

static void destroy_planner(void *planner) {
    tino_planner_destroy(planner);
}

static const tino_lua_class PLANNER_CLASS = {
    .name = "tino.planner",
    .destroy = destroy_planner,
    .methods = (const luaL_Reg[]){ { "find", l_planner_find }, { NULL, NULL } },
};

// Fields --------------------------------------------------------------------------------------------------------------

int tino_lua_grid_field(lua_State *L) {
    check_grid(L);
    tino_query query = { 0 };
    read_goals(L, 2, &query);
    const tino_cell *goals = query.goals ? query.goals : &query.goal;
    void **object = tino_lua_new_object(L, &FIELD_CLASS);
    tino_field *field;
    tino_error error;
    tino_lua_check(L, tino_field_create(check_grid(L), goals, query.goals ? query.goal_count : 1, &field, &error),
                   &error);
    *object = field;
    return give_searcher(L, check_grid(L));
}

typedef struct {
    double cost;
    tino_cell next;
    tino_error error;
} reading;

static bool read_field(lua_State *L, reading *read) {
    tino_field *field = tino_lua_object(L, 1, &FIELD_CLASS);
    return tino_field_read(field, tino_lua_cell(L, 2), &read->cost, &read->next, &read->error) == TINO_OK;
}

static int l_field_cost(lua_State *L) {
    reading read;
    if (!read_field(L, &read))
        return tino_lua_failure(L, &read.error, NULL);
    tino_lua_push_number(L, read.cost);
    return 1;
}

static int l_field_next(lua_State *L) {
    reading read;
    if (!read_field(L, &read))
        return tino_lua_failure(L, &read.error, NULL);
    lua_pushinteger(L, read.next.x);
    lua_pushinteger(L, read.next.y);
    return 2;
}

static void destroy_field(void *field) {
    tino_field_destroy(field);
}

static const tino_lua_class FIELD_CLASS = {
    .name = "tino.field",
    .destroy = destroy_field,
    .methods = (const luaL_Reg[]){ { "cost", l_field_cost }, { "next", l_field_next }, { NULL, NULL } },
};

void tino_lua_open_grid_searches(lua_State *L) {
    tino_lua_define_class(L, &SEARCH_CLASS);
    tino_lua_define_class(L, &PLANNER_CLASS);
    tino_lua_define_class(L, &FIELD_CLASS);
    lua_pop(L, 3);
    lua_pushcfunction(L, l_png);
    lua_setfield(L, -2, "png");
}
