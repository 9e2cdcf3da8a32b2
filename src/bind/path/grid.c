// Grids in Lua: making, reading and editing them.
#include "bind/path/path.h"

#include <math.h>
#include <string.h>

enum {
    BYTES_PER_CELL = 2 // about, before any search
};

static const char *const CORNER_RULES[] = { "avoid", "cut", "squeeze", NULL };

static tino_grid *check_grid(lua_State *L) {
    return tino_lua_object(L, 1, &tino_lua_grid_class);
}

void tino_lua_push_grid(lua_State *L, tino_grid *grid) {
    void **object = tino_lua_new_object(L, &tino_lua_grid_class);
    *object = tino_grid_retain(grid);
}

// Making --------------------------------------------------------------------------------------------------------------

static tino_grid_desc read_rules(lua_State *L, int options) {
    double moves = tino_lua_number_option(L, options, "moves", 8);
    if (moves != 4 && moves != 8)
        tino_lua_raise(L, "moves must be 4 or 8, got %.14g", moves);
    int corners = tino_lua_choice_option(L, options, "corners", TINO_CORNERS_AVOID, CORNER_RULES);
    return (tino_grid_desc){ .moves = (int)moves, .corners = (tino_corners)corners };
}

static int give_grid(lua_State *L, void **object, tino_grid *grid) {
    tino_grid_desc desc = tino_grid_describe(grid);
    *object = grid;
    tino_lua_count_bytes(L, (size_t)desc.width * desc.height * BYTES_PER_CELL);
    return 1;
}

static int l_grid(lua_State *L) {
    static const char *const options[] = { "moves", "corners", NULL };
    tino_lua_check_options(L, 3, options);
    tino_grid_desc desc = read_rules(L, 3);
    desc.width = (int32_t)tino_lua_integer(L, 1, "width", 1, TINO_GRID_MAX_SIDE);
    desc.height = (int32_t)tino_lua_integer(L, 2, "height", 1, TINO_GRID_MAX_SIDE);
    void **object = tino_lua_new_object(L, &tino_lua_grid_class);
    tino_allocator allocator = tino_lua_allocator(L);
    tino_grid *grid;
    tino_error error;
    tino_lua_check(L, tino_grid_create(&allocator, &desc, &grid, &error), &error);
    return give_grid(L, object, grid);
}

static void read_costs(lua_State *L, int options, tino_grid_map_desc *desc) {
    if (!tino_lua_push_option(L, options, "costs"))
        return;
    tino_lua_expect(L, -1, LUA_TTABLE, "costs");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *symbol = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strlen(symbol) != 1 || (unsigned char)symbol[0] >= TINO_GRID_MAP_SYMBOLS)
            tino_lua_raise(L, "each key of costs must be a string of one ASCII character");
        double factor = tino_lua_number(L, -1, "each of costs");
        if (factor == 0)
            tino_lua_raise(L, "the cost of '%s' can't be 0; to block it, put it in the blocked option", symbol);
        desc->factors[(unsigned char)symbol[0]] = factor;
    }
    lua_pop(L, 1);
}

// parse(text, options, file_name, needs_header)
static int l_parse(lua_State *L) {
    static const char *const options[] = { "moves", "corners", "blocked", "costs", NULL };
    lua_settop(L, 4);
    void **object = tino_lua_new_object(L, &tino_lua_grid_class);
    const char *text = tino_lua_string(L, 1, "the map");
    tino_lua_check_options(L, 2, options);
    tino_grid_desc rules = read_rules(L, 2);
    tino_grid_map_desc desc = { .moves = rules.moves, .corners = rules.corners, .needs_header = lua_toboolean(L, 4) };
    read_costs(L, 2, &desc);
    desc.blocked = tino_lua_string_option(L, 2, "blocked", NULL);
    desc.allocator = tino_lua_allocator(L);
    tino_grid *grid;
    tino_error error;
    if (tino_grid_parse(text, lua_rawlen(L, 1), &desc, &grid, &error) != TINO_OK)
        return tino_lua_failure(L, &error, lua_tostring(L, 3));
    return give_grid(L, object, grid);
}

// Methods -------------------------------------------------------------------------------------------------------------

static int l_get(lua_State *L) {
    const tino_grid *grid = check_grid(L);
    tino_cell cell = tino_lua_cell(L, 2);
    double factor = tino_grid_get(grid, cell.x, cell.y);
    if (factor == 0)
        lua_pushboolean(L, false);
    else
        tino_lua_push_number(L, factor);
    return 1;
}

static int l_set(lua_State *L) {
    tino_grid *grid = check_grid(L);
    tino_cell cell = tino_lua_cell(L, 2);
    tino_error error;
    if (lua_type(L, 4) == LUA_TNUMBER)
        tino_lua_check(L, tino_grid_set(grid, cell.x, cell.y, lua_tonumber(L, 4), &error), &error);
    else if (lua_type(L, 4) != LUA_TBOOLEAN)
        tino_lua_raise(L, "a cell must be a cost factor, or false to block it, got %s", luaL_typename(L, 4));
    else if (lua_toboolean(L, 4))
        tino_lua_check(L, tino_grid_set(grid, cell.x, cell.y, 1, &error), &error);
    else
        tino_lua_check(L, tino_grid_block(grid, cell.x, cell.y, &error), &error);
    return 0;
}

static int l_line(lua_State *L) {
    static const char *const names[] = { "x1", "y1", "x2", "y2" };
    const tino_grid *grid = check_grid(L);
    double ends[4];
    for (int i = 0; i < 4; i++) {
        ends[i] = tino_lua_number(L, 2 + i, names[i]);
        if (isnan(ends[i]))
            tino_lua_raise(L, "%s must not be NaN", names[i]);
    }
    tino_cell blocker;
    bool clear = tino_grid_line(grid, (tino_point){ ends[0], ends[1] }, (tino_point){ ends[2], ends[3] }, &blocker);
    lua_pushboolean(L, clear);
    if (clear)
        return 1;
    lua_pushinteger(L, blocker.x);
    lua_pushinteger(L, blocker.y);
    return 3;
}

// The class -----------------------------------------------------------------------------------------------------------

enum {
    WIDTH,
    HEIGHT,
    MOVES,
    CORNERS,
    REVISION
};

static void push_field(lua_State *L, void *grid, int field) {
    tino_grid_desc desc = tino_grid_describe(grid);
    if (field == CORNERS)
        lua_pushstring(L, CORNER_RULES[desc.corners]);
    else if (field == REVISION)
        lua_pushinteger(L, (lua_Integer)tino_grid_revision(grid));
    else
        lua_pushinteger(L, field == MOVES ? desc.moves : field == WIDTH ? desc.width : desc.height);
}

static void destroy(void *grid) {
    tino_grid_release(grid);
}

static const luaL_Reg METHODS[] = {
    { "get", l_get },
    { "set", l_set },
    { "line", l_line },
    { "find", tino_lua_grid_find },
    { "search", tino_lua_grid_search },
    { "planner", tino_lua_grid_planner },
    { "field", tino_lua_grid_field },
    { "smooth", tino_lua_grid_smooth },
    { NULL, NULL },
};

static const char *const FIELDS[] = { "width", "height", "moves", "corners", "revision", NULL };

const tino_lua_class tino_lua_grid_class = {
    .name = "tino.grid", .destroy = destroy, .methods = METHODS, .fields = FIELDS, .push_field = push_field
};

void tino_lua_open_grids(lua_State *L) {
    static const luaL_Reg functions[] = { { "grid", l_grid }, { "parse", l_parse }, { NULL, NULL } };
    tino_lua_define_class(L, &tino_lua_grid_class);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
}
