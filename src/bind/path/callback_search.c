// A* over numbered nodes, whose edges come from Lua. lua/tino/path/search.lua is what scripts see.
//
// Lua is called once for each expansion. It numbers the neighbours and fills in tables, which are then read raw.
#include "bind/path/path.h"

#include "tino/search.h"

// The arguments of `find`.
enum {
    SELF = 1,
    OPTIONS,
    EXPAND,    // function(node): the number of edges, which it puts in EDGES
    EDGES,     // a node and a cost for each edge in turn
    ESTIMATES, // by node
    GOALS,     // true, by node
};

enum {
    START_NODE = 1
};

typedef struct {
    tino_allocator allocator;
    tino_search *search;
    lua_State *caller; // while `find` runs
    bool raised;       // and an error is on top of its stack
} lua_search;

static const tino_lua_class SEARCH_CLASS;

static double number_at(lua_State *L, int table, uint64_t place) {
    lua_rawgeti(L, table, (int)place);
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static tino_status offer_edges(void *context, tino_search *search, uint64_t node, tino_visit visit) {
    (void)visit;
    lua_search *self = context;
    lua_State *L = self->caller;
    lua_pushvalue(L, EXPAND);
    lua_pushinteger(L, (lua_Integer)node);
    self->raised = lua_pcall(L, 1, 1, 0) != LUA_OK;
    if (self->raised)
        return TINO_MISUSE;
    uint64_t count = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    for (uint64_t edge = 1; edge <= count; edge++)
        tino_search_offer(search, (uint64_t)number_at(L, EDGES, 2 * edge - 1), number_at(L, EDGES, 2 * edge), 0);
    return TINO_OK;
}

static double estimate(void *context, uint64_t node) {
    return number_at(((lua_search *)context)->caller, ESTIMATES, node);
}

static bool is_goal(void *context, uint64_t node) {
    lua_State *L = ((lua_search *)context)->caller;
    lua_rawgeti(L, GOALS, (int)node);
    bool goal = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return goal;
}

// numbered_search(weight, max_nodes)
static int l_search(lua_State *L) {
    double weight = tino_lua_number(L, 1, "weight");
    uint32_t max_nodes = (uint32_t)tino_lua_integer(L, 2, "max_nodes", 1, TINO_SEARCH_MAX_NODES);
    void **object = tino_lua_new_object(L, &SEARCH_CLASS);
    tino_allocator allocator = tino_lua_allocator(L);
    lua_search *self = *object = allocator.resize(allocator.context, NULL, 0, sizeof *self);
    if (self)
        *self = (lua_search){ .allocator = allocator };
    if (!self || tino_search_create(&allocator, &self->search, NULL) != TINO_OK)
        tino_lua_raise(L, "not enough memory");
    tino_search_desc desc = { .neighbours = offer_edges,
                              .estimate = weight != 0 ? estimate : NULL,
                              .is_goal = is_goal,
                              .context = self,
                              .weight = weight,
                              .max_nodes = max_nodes,
                              .reopen = weight <= 1 };
    tino_error error;
    tino_lua_check(L, tino_search_begin(self->search, &desc, &error), &error);
    return 1;
}

// Fills the table on top with the nodes, and pushes the cost and the count of expansions.
static int push_path(lua_State *L, const tino_search *search) {
    tino_visit visit = tino_search_goal(search);
    for (size_t place = tino_search_route(search, visit, NULL, 0); place > 0; place--) {
        lua_pushinteger(L, (lua_Integer)tino_search_node(search, visit));
        lua_rawseti(L, -2, (int)place);
        visit = tino_search_parent(search, visit);
    }
    tino_lua_push_number(L, tino_search_cost(search, tino_search_goal(search)));
    lua_pushinteger(L, (lua_Integer)tino_search_expanded(search));
    return 3;
}

static int l_find(lua_State *L) {
    uint64_t budget = tino_lua_budget(L, OPTIONS);
    for (int table = EDGES; table <= GOALS; table++)
        luaL_checktype(L, table, LUA_TTABLE);
    lua_newtable(L);
    lua_search *self = tino_lua_object(L, SELF, &SEARCH_CLASS);
    if (self->caller)
        tino_lua_raise(L, "a search can't be run from its own callback");
    if (tino_search_goal(self->search) != 0)
        return push_path(L, self->search);
    self->caller = L;
    self->raised = false;
    if (tino_search_reached(self->search) == 0)
        tino_search_offer(self->search, START_NODE, 0, 0);
    tino_error error;
    tino_status status = tino_search_advance(self->search, budget, &error);
    self->caller = NULL;
    if (self->raised)
        return lua_error(L);
    return status == TINO_OK ? push_path(L, self->search) : tino_lua_no_path(L, status, &error);
}

static void destroy(void *object) {
    lua_search *self = object;
    tino_search_destroy(self->search);
    self->allocator.resize(self->allocator.context, self, sizeof *self, 0);
}

static const tino_lua_class SEARCH_CLASS = {
    .name = "tino.numbered_search",
    .destroy = destroy,
    .methods = (const luaL_Reg[]){ { "find", l_find }, { NULL, NULL } },
};

void tino_lua_open_callback_searches(lua_State *L) {
    tino_lua_define_class(L, &SEARCH_CLASS);
    lua_pop(L, 1);
    lua_pushcfunction(L, l_search);
    lua_setfield(L, -2, "numbered_search");
}
