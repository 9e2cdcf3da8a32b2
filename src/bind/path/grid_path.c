// A path over a grid, as a Lua object that owns its cells.
#include "bind/path/path.h"

typedef struct {
    tino_allocator allocator;
    size_t bytes;
    tino_path path;
    tino_cell cells[];
} owned_path;

static const tino_lua_class PATH_CLASS;

static const tino_path *check_path(lua_State *L, int index) {
    return &((const owned_path *)tino_lua_object(L, index, &PATH_CLASS))->path;
}

void **tino_lua_new_path(lua_State *L) {
    return tino_lua_new_object(L, &PATH_CLASS);
}

static owned_path *copy_path(lua_State *L, void **object, const tino_path *path) {
    tino_allocator allocator = tino_lua_allocator(L);
    size_t bytes = sizeof(owned_path) + path->count * sizeof(tino_cell);
    owned_path *owned = *object = allocator.resize(allocator.context, NULL, 0, bytes);
    if (!owned)
        tino_lua_raise(L, "not enough memory");
    *owned = (owned_path){ .allocator = allocator, .bytes = bytes, .path = *path };
    owned->path.cells = owned->cells;
    tino_path_copy(path, owned->cells, path->count);
    return owned;
}

// The collector counts whole kilobytes. Rounding down would let short paths pile up unseen.
static void count_path(lua_State *L, const owned_path *owned) {
    const size_t kilobyte = 1024;
    tino_lua_count_bytes(L, owned->bytes + kilobyte - 1);
}

void tino_lua_fill_path(lua_State *L, void **object, const tino_path *path) {
    count_path(L, copy_path(L, object, path));
}

int tino_lua_grid_smooth(lua_State *L) {
    lua_settop(L, 2);
    void **object = tino_lua_new_path(L);
    const tino_grid *grid = tino_lua_object(L, 1, &tino_lua_grid_class);
    owned_path *owned = copy_path(L, object, check_path(L, 2));
    tino_error error;
    if (tino_grid_smooth(grid, owned->cells, &owned->path.count, &owned->path.cost, &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    count_path(L, owned);
    return 1;
}

static int push_point(lua_State *L, const tino_path *path, int64_t number) {
    if (number < 1 || (uint64_t)number > path->count) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, path->cells[number - 1].x);
    lua_pushinteger(L, path->cells[number - 1].y);
    return 2;
}

static int l_point(lua_State *L) {
    const tino_path *path = check_path(L, 1);
    return push_point(L, path, tino_lua_integer(L, 2, "the point's number", INT64_MIN, INT64_MAX));
}

static int l_next_point(lua_State *L) {
    const tino_path *path = check_path(L, 1);
    int64_t number = tino_lua_integer(L, 2, "the point's number", 0, INT32_MAX) + 1;
    if ((uint64_t)number > path->count)
        return 0;
    lua_pushinteger(L, (lua_Integer)number);
    return 1 + push_point(L, path, number);
}

static int l_points(lua_State *L) {
    check_path(L, 1);
    lua_pushcfunction(L, l_next_point);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

static int l_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_path(L, 1)->count);
    return 1;
}

enum {
    COST,
    EXPANDED,
    ALGORITHM,
    PARTIAL
};

static void push_field(lua_State *L, void *object, int field) {
    static const char *const algorithms[] = { "astar", "jps", "lpa" };
    const tino_path *path = &((const owned_path *)object)->path;
    if (field == COST)
        tino_lua_push_number(L, path->cost);
    else if (field == EXPANDED)
        lua_pushinteger(L, (lua_Integer)path->expanded);
    else if (field == ALGORITHM)
        lua_pushstring(L, algorithms[path->algorithm]);
    else
        lua_pushboolean(L, path->partial);
}

static void destroy(void *object) {
    owned_path *owned = object;
    owned->allocator.resize(owned->allocator.context, owned, owned->bytes, 0);
}

static const tino_lua_class PATH_CLASS = {
    .name = "tino.path",
    .destroy = destroy,
    .methods = (const luaL_Reg[]){ { "point", l_point }, { "points", l_points }, { NULL, NULL } },
    .metamethods = (const luaL_Reg[]){ { "__len", l_length }, { NULL, NULL } },
    .fields = (const char *const[]){ "cost", "expanded", "algorithm", "partial", NULL },
    .push_field = push_field,
};

void tino_lua_open_grid_paths(lua_State *L) {
    tino_lua_define_class(L, &PATH_CLASS);
    lua_pop(L, 1);
}
