// Graphs of numbered nodes. lua/tino/path/graph.lua numbers the script's own values, and is what scripts see.
#include "bind/path/path.h"

#include "tino/graph.h"

#include <math.h>

static const tino_lua_class GRAPH_CLASS, PLANNER_CLASS;

static tino_graph *check_graph(lua_State *L) {
    return tino_lua_object(L, 1, &GRAPH_CLASS);
}

// Numbers start at 1 in Lua.
static uint32_t check_node(lua_State *L, int index) {
    return (uint32_t)tino_lua_integer(L, index, "a node", 1, TINO_GRAPH_MAX_NODES) - 1;
}

static tino_guide check_guide(lua_State *L, int index) {
    static const char *const options[] = { "heuristic", "weight", NULL };
    tino_lua_check_options(L, index, options);
    return tino_lua_guide(L, index);
}

// Fills the table on top with the nodes, and pushes the cost and the count of expansions. The table was made before
// the search, and writing to it runs no finaliser, so nothing can search again meanwhile.
static int give_path(lua_State *L, tino_status status, const tino_graph_path *path, const tino_error *error) {
    if (status != TINO_OK)
        return tino_lua_no_path(L, status, error);
    for (size_t i = 0; i < path->count; i++) {
        lua_pushinteger(L, (lua_Integer)path->nodes[i] + 1);
        lua_rawseti(L, -2, (int)i + 1);
    }
    tino_lua_push_number(L, path->cost);
    lua_pushinteger(L, (lua_Integer)path->expanded);
    return 3;
}

static int l_graph(lua_State *L) {
    void **object = tino_lua_new_object(L, &GRAPH_CLASS);
    tino_allocator allocator = tino_lua_allocator(L);
    tino_graph *graph;
    tino_error error;
    tino_lua_check(L, tino_graph_create(&allocator, &graph, &error), &error);
    *object = graph;
    return 1;
}

static int l_add_node(lua_State *L) {
    uint32_t node;
    tino_error error;
    tino_lua_check(L, tino_graph_add_node(check_graph(L), &node, &error), &error);
    lua_pushinteger(L, (lua_Integer)node + 1);
    return 1;
}

static int l_place(lua_State *L) {
    tino_graph_point point = { .x = tino_lua_number(L, 3, "x") };
    point.y = tino_lua_number(L, 4, "y");
    point.z = tino_lua_number(L, 5, "z");
    tino_error error;
    tino_lua_check(L, tino_graph_place(check_graph(L), check_node(L, 2), point, &error), &error);
    return 0;
}

// set(graph, from, to, cost): false removes the edge, and nil costs its length.
static int l_set(lua_State *L) {
    tino_graph *graph = check_graph(L);
    uint32_t from = check_node(L, 2), to = check_node(L, 3);
    if (lua_isboolean(L, 4) && !lua_toboolean(L, 4)) {
        tino_graph_remove(graph, from, to);
        return 0;
    }
    bool measured = lua_isnoneornil(L, 4);
    double cost = measured ? tino_graph_distance(graph, from, to) : tino_lua_number(L, 4, "an edge's cost");
    if (measured && isnan(cost))
        tino_lua_raise(L, "an edge needs a cost, unless both of its nodes have a position");
    tino_error error;
    tino_lua_check(L, tino_graph_set(graph, from, to, cost, &error), &error);
    return 0;
}

static int l_get(lua_State *L) {
    tino_lua_push_number(L, tino_graph_get(check_graph(L), check_node(L, 2), check_node(L, 3)));
    return 1;
}

// find(graph, start, goals, options)
static int l_find(lua_State *L) {
    tino_guide guide = check_guide(L, 4);
    tino_lua_expect(L, 3, LUA_TTABLE, "goals");
    size_t count = lua_rawlen(L, 3);
    uint32_t *goals = tino_lua_new_userdata(L, count * sizeof *goals);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (int)i + 1);
        goals[i] = check_node(L, -1);
        lua_pop(L, 1);
    }
    lua_newtable(L);
    tino_graph_path path;
    tino_error error;
    tino_status status = tino_graph_find(check_graph(L), check_node(L, 2), goals, count, guide, &path, &error);
    return give_path(L, status, &path, &error);
}

static int l_planner(lua_State *L) {
    tino_guide guide = check_guide(L, 4);
    uint32_t start = check_node(L, 2), goal = check_node(L, 3);
    void **object = tino_lua_new_object(L, &PLANNER_CLASS);
    tino_graph_planner *planner;
    tino_error error;
    tino_lua_check(L, tino_graph_planner_create(check_graph(L), start, goal, guide, &planner, &error), &error);
    *object = planner;
    return 1;
}

static int l_planner_find(lua_State *L) {
    uint64_t budget = tino_lua_budget(L, 2);
    lua_newtable(L);
    tino_graph_path path;
    tino_error error;
    tino_status status = tino_graph_planner_find(tino_lua_object(L, 1, &PLANNER_CLASS), budget, &path, &error);
    return give_path(L, status, &path, &error);
}

static void destroy_graph(void *graph) {
    tino_graph_destroy(graph);
}

static void destroy_planner(void *planner) {
    tino_graph_planner_destroy(planner);
}

static const luaL_Reg GRAPH_METHODS[] = {
    { "add_node", l_add_node }, { "place", l_place },     { "set", l_set }, { "get", l_get },
    { "find", l_find },         { "planner", l_planner }, { NULL, NULL },
};

static const tino_lua_class GRAPH_CLASS = {
    .name = "tino.numbered_graph",
    .destroy = destroy_graph,
    .methods = GRAPH_METHODS,
};

static const tino_lua_class PLANNER_CLASS = {
    .name = "tino.numbered_planner",
    .destroy = destroy_planner,
    .methods = (const luaL_Reg[]){ { "find", l_planner_find }, { NULL, NULL } },
};

void tino_lua_open_graphs(lua_State *L) {
    tino_lua_define_class(L, &GRAPH_CLASS);
    tino_lua_define_class(L, &PLANNER_CLASS);
    lua_pop(L, 2);
    lua_pushcfunction(L, l_graph);
    lua_setfield(L, -2, "numbered_graph");
}
