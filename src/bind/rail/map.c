// Maps: making them, reading their tiles, building on them, and their pictures.
#include "bind/rail/rail.h"
#include "tino/rail_formats.h"

#include <limits.h>
#include <string.h>

enum {
    BYTES_A_TILE = 12,
    MOST_PICTURED_SITES = 32
};

static tino_rail_map **new_map(lua_State *L) {
    return (tino_rail_map **)tino_lua_new_object(L, &tino_lua_rail_map_class);
}

static int return_map(lua_State *L, const tino_rail_map *map, const tino_error *error, const char *source) {
    if (!map)
        return tino_lua_failure(L, error, source);
    tino_lua_count_bytes(L, (size_t)tino_rail_map_width(map) * tino_rail_map_height(map) * BYTES_A_TILE);
    return 1;
}

// Making maps ---------------------------------------------------------------------------------------------------------

// Takes the text, and the name of its source for errors.
int tino_lua_rail_parse(lua_State *L) {
    const char *text = tino_lua_string(L, 1, "the text"), *source = lua_tostring(L, 2);
    tino_allocator allocator = tino_lua_allocator(L);
    tino_rail_map **map = new_map(L);
    tino_error error;
    tino_rail_map_parse(&allocator, text, lua_rawlen(L, 1), map, &error);
    return return_map(L, *map, &error, source);
}

int tino_lua_rail_generate(lua_State *L) {
    static const char *const names[] = { "seed", "width", "height", "peak", NULL };
    tino_lua_check_options(L, 1, names);
    tino_rail_island_desc desc = { .allocator = tino_lua_allocator(L) };
    desc.seed = (uint64_t)tino_lua_integer_option(L, 1, "seed", 1, INT64_MIN, INT64_MAX);
    desc.width = (int)tino_lua_integer_option(L, 1, "width", 0, TINO_RAIL_MIN_SIDE, TINO_RAIL_MAX_SIDE);
    desc.height = (int)tino_lua_integer_option(L, 1, "height", desc.width, TINO_RAIL_MIN_SIDE, TINO_RAIL_MAX_SIDE);
    desc.peak = (int)tino_lua_integer_option(L, 1, "peak", 0, 1, TINO_RAIL_MAX_HEIGHT);
    tino_rail_map **map = new_map(L);
    tino_error error;
    tino_rail_map_generate(&desc, map, &error);
    return return_map(L, *map, &error, NULL);
}

// Pushes row `y`, from 0, of the list at `rows`. It must be `width` long, unless that is 0.
static size_t push_row(lua_State *L, int rows, int y, int type, const char *what, int width) {
    lua_rawgeti(L, rows, y + 1);
    if (lua_type(L, -1) != type)
        tino_lua_raise(L, "%s[%d] must be a %s, got %s", what, y + 1, lua_typename(L, type), luaL_typename(L, -1));
    size_t length = lua_rawlen(L, -1);
    if (width && length != (size_t)width)
        tino_lua_raise(L, "%s[%d] must be %d long, as the first row of heights is", what, y + 1, width);
    return length;
}

// Each of these two leaves a block on the stack, which holds what it returns.
static const uint8_t *read_heights(lua_State *L, int rows, int width, int height) {
    uint8_t *levels = tino_lua_new_userdata(L, (size_t)width * height);
    for (int y = 0; y < height; y++) {
        push_row(L, rows, y, LUA_TTABLE, "heights", width);
        for (int x = 0; x < width; x++) {
            lua_rawgeti(L, -1, x + 1);
            double level = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
            if (!(level >= 0 && level <= TINO_RAIL_MAX_HEIGHT) || level != (int)level)
                tino_lua_raise(L, "heights[%d][%d] must be a whole number from 0 to %d", y + 1, x + 1,
                               TINO_RAIL_MAX_HEIGHT);
            levels[y * width + x] = (uint8_t)level;
            lua_pop(L, 1);
        }
        lua_pop(L, 1);
    }
    return levels;
}

static const char *read_kinds(lua_State *L, int rows, int width, int height) {
    tino_lua_expect(L, rows, LUA_TTABLE, "kinds");
    if (lua_rawlen(L, rows) != (size_t)height)
        tino_lua_raise(L, "kinds must have %d rows, as heights has", height);
    char *symbols = tino_lua_new_userdata(L, (size_t)width * height);
    for (int y = 0; y < height; y++) {
        push_row(L, rows, y, LUA_TSTRING, "kinds", width);
        memcpy(&symbols[y * width], lua_tostring(L, -1), (size_t)width);
        lua_pop(L, 1);
    }
    return symbols;
}

int tino_lua_rail_map(lua_State *L) {
    static const char *const names[] = { "heights", "kinds", "smooth", NULL };
    tino_lua_check_options(L, 1, names);
    int rows = tino_lua_rail_push_required(L, 1, "heights", LUA_TTABLE);
    size_t height = lua_rawlen(L, rows), width = push_row(L, rows, 0, LUA_TTABLE, "heights", 0);
    if (width < TINO_RAIL_MIN_SIDE || height < TINO_RAIL_MIN_SIDE || width > TINO_RAIL_MAX_SIDE ||
        height > TINO_RAIL_MAX_SIDE)
        tino_lua_raise(L, "heights must have from %d to %d rows, and as many numbers in each", TINO_RAIL_MIN_SIDE,
                       TINO_RAIL_MAX_SIDE);
    tino_rail_map_desc desc = { .allocator = tino_lua_allocator(L), .width = (int)width, .height = (int)height };
    desc.smooth = tino_lua_boolean_option(L, 1, "smooth", false);
    desc.heights = read_heights(L, rows, desc.width, desc.height);
    if (tino_lua_push_option(L, 1, "kinds"))
        desc.kinds = read_kinds(L, lua_gettop(L), desc.width, desc.height);
    tino_rail_map **map = new_map(L);
    tino_error error;
    tino_rail_map_create(&desc, map, &error);
    return return_map(L, *map, &error, NULL);
}

static int l_copy(lua_State *L) {
    const tino_rail_map *map = rail_check_map(L);
    tino_rail_map **copy = new_map(L);
    tino_error error;
    tino_rail_map_copy(map, copy, &error);
    return return_map(L, *copy, &error, NULL);
}

// Tiles and building --------------------------------------------------------------------------------------------------

static tino_rail_tile check_tile(lua_State *L) {
    const tino_rail_map *map = rail_check_map(L);
    int x = (int)tino_lua_integer(L, 2, "x", INT_MIN, INT_MAX);
    return tino_rail_map_tile(map, x, (int)tino_lua_integer(L, 3, "y", INT_MIN, INT_MAX));
}

static int l_level(lua_State *L) {
    lua_pushinteger(L, check_tile(L).level);
    return 1;
}

static int l_kind(lua_State *L) {
    lua_pushstring(L, tino_rail_kind_name(check_tile(L).kind));
    return 1;
}

// Pushes the plan of the commands at index 2. NULL if they can't be built.
static const tino_rail_plan *parse_commands(lua_State *L, tino_error *error) {
    const tino_rail_map *map = rail_check_map(L);
    const char *text = tino_lua_string(L, 2, "the commands");
    tino_rail_plan **plan = rail_new_plan(L);
    tino_rail_plan_parse(map, text, lua_rawlen(L, 2), plan, error);
    return *plan;
}

static int l_plan_commands(lua_State *L) {
    tino_error error;
    return parse_commands(L, &error) ? 1 : tino_lua_failure(L, &error, NULL);
}

static int l_build(lua_State *L) {
    tino_rail_map *map = rail_check_map(L);
    tino_error error;
    const tino_rail_plan *plan =
        lua_type(L, 2) == LUA_TSTRING ? parse_commands(L, &error) : tino_lua_object(L, 2, &tino_lua_rail_plan_class);
    int64_t cost;
    if (!plan || tino_rail_map_build(map, plan, &cost, &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    tino_lua_push_number(L, (double)cost);
    return 1;
}

// Pictures ------------------------------------------------------------------------------------------------------------

static size_t read_sites(lua_State *L, int list, tino_rail_site *sites) {
    tino_lua_expect(L, list, LUA_TTABLE, "sites");
    size_t count = lua_rawlen(L, list);
    if (count > MOST_PICTURED_SITES)
        tino_lua_raise(L, "a picture may show at most %d sites", MOST_PICTURED_SITES);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (int)i + 1);
        tino_lua_expect(L, -1, LUA_TTABLE, "a site");
        sites[i] = (tino_rail_site){ 0 };
        sites[i].x = tino_lua_rail_required_integer(L, -1, "x", 0, TINO_RAIL_MAX_SIDE);
        sites[i].y = tino_lua_rail_required_integer(L, -1, "y", 0, TINO_RAIL_MAX_SIDE);
        sites[i].width = tino_lua_rail_required_integer(L, -1, "width", 1, TINO_RAIL_MAX_PLOT);
        sites[i].height = tino_lua_rail_required_integer(L, -1, "height", 1, TINO_RAIL_MAX_PLOT);
        sites[i].level = (int)tino_lua_integer_option(L, -1, "level", 0, 0, TINO_RAIL_MAX_HEIGHT);
        lua_pop(L, 1);
    }
    return count;
}

static int l_png(lua_State *L) {
    static const char *const names[] = { "plan", "sites", "title", NULL };
    const tino_rail_map *map = rail_check_map(L);
    tino_lua_check_options(L, 2, names);
    tino_rail_site sites[MOST_PICTURED_SITES];
    tino_rail_png_desc desc = { .sites = sites };
    desc.title = tino_lua_string_option(L, 2, "title", NULL);
    if (tino_lua_push_option(L, 2, "plan"))
        desc.plan = tino_lua_object(L, lua_gettop(L), &tino_lua_rail_plan_class);
    if (tino_lua_push_option(L, 2, "sites"))
        desc.site_count = read_sites(L, lua_gettop(L), sites);
    tino_text *png = tino_lua_new_text(L);
    tino_error error;
    if (tino_rail_map_png(map, &desc, png, &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    tino_lua_push_text(L, png);
    return 1;
}

// The class -----------------------------------------------------------------------------------------------------------

static const char *const FIELDS[] = { "width", "height", NULL };

static void push_field(lua_State *L, void *map, int field) {
    lua_pushinteger(L, field == 0 ? tino_rail_map_width(map) : tino_rail_map_height(map));
}

static void destroy(void *map) {
    tino_rail_map_destroy(map);
}

static const luaL_Reg METHODS[] = {
    { "level", l_level },
    { "kind", l_kind },
    { "towns", tino_lua_rail_towns },
    { "industries", tino_lua_rail_industries },
    { "add_town", tino_lua_rail_add_town },
    { "add_industry", tino_lua_rail_add_industry },
    { "plan_route", tino_lua_rail_plan_route },
    { "plan_track", tino_lua_rail_plan_track },
    { "plan_commands", l_plan_commands },
    { "find_site", tino_lua_rail_find_site },
    { "build", l_build },
    { "copy", l_copy },
    { "png", l_png },
    { NULL, NULL },
};

const tino_lua_class tino_lua_rail_map_class = {
    .name = "tino.rail.map", .destroy = destroy, .methods = METHODS, .fields = FIELDS, .push_field = push_field
};
