// Towns and industries, to and from Lua tables.
#include "bind/rail/rail.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

int tino_lua_rail_towns(lua_State *L) {
    const tino_rail_map *map = rail_check_map(L);
    lua_newtable(L);
    // A finaliser may add a place whenever Lua allocates, so the array is asked for afresh.
    for (size_t i = 0, count; tino_rail_map_towns(map, &count), i < count; i++) {
        tino_rail_town town = tino_rail_map_towns(map, &count)[i];
        lua_newtable(L);
        rail_set_number(L, "id", town.id);
        rail_set_number(L, "x", town.x);
        rail_set_number(L, "y", town.y);
        rail_set_number(L, "population", town.population);
        rail_set_string(L, "name", town.name);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static void push_industry(lua_State *L, tino_rail_industry industry) {
    tino_lua_rail_push_rectangle(L, industry.x, industry.y, industry.width, industry.height);
    rail_set_number(L, "id", industry.id);
    rail_set_string(L, "name", industry.name);
    lua_newtable(L);
    for (int i = 0; i < industry.produces_count; i++)
        rail_set_number(L, industry.produces[i].name, industry.produces[i].amount);
    lua_setfield(L, -2, "produces");
    lua_newtable(L);
    for (int i = 0; i < industry.accepts_count; i++) {
        lua_pushstring(L, industry.accepts[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "accepts");
}

int tino_lua_rail_industries(lua_State *L) {
    const tino_rail_map *map = rail_check_map(L);
    lua_newtable(L);
    for (size_t i = 0, count; tino_rail_map_industries(map, &count), i < count; i++) {
        push_industry(L, tino_rail_map_industries(map, &count)[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int return_id(lua_State *L, tino_status status, int id, const tino_error *error) {
    if (status != TINO_OK)
        return tino_lua_failure(L, error, NULL);
    lua_pushinteger(L, id);
    return 1;
}

int tino_lua_rail_add_town(lua_State *L) {
    static const char *const names[] = { "x", "y", "name", "population", NULL };
    tino_rail_map *map = rail_check_map(L);
    tino_lua_check_options(L, 2, names);
    tino_rail_town town = { .name = tino_lua_string_option(L, 2, "name", "Town") };
    town.x = tino_lua_rail_required_integer(L, 2, "x", 0, TINO_RAIL_MAX_SIDE);
    town.y = tino_lua_rail_required_integer(L, 2, "y", 0, TINO_RAIL_MAX_SIDE);
    town.population = (int)tino_lua_integer_option(L, 2, "population", 0, 0, INT_MAX);
    tino_error error;
    tino_status status = tino_rail_map_add_town(map, &town, &error);
    return return_id(L, status, town.id, &error);
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const tino_rail_cargo *)first)->name, ((const tino_rail_cargo *)second)->name);
}

// Reads `{ COAL = 100 }` if it `has_amounts`, and else `{ "COAL" }`. The table stays on the stack, and holds the names.
static int read_cargoes(lua_State *L, const char *option, bool has_amounts, tino_rail_cargo *cargoes) {
    if (!tino_lua_push_option(L, 2, option))
        return 0;
    tino_lua_expect(L, -1, LUA_TTABLE, option);
    int count = 0, name = has_amounts ? -2 : -1;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (count == TINO_RAIL_MAX_CARGOES)
            tino_lua_raise(L, "%s may hold at most %d cargoes", option, TINO_RAIL_MAX_CARGOES);
        if (lua_type(L, name) != LUA_TSTRING)
            tino_lua_raise(L, "%s must be like %s", option, has_amounts ? "{ COAL = 100 }" : "{ \"COAL\" }");
        cargoes[count].name = lua_tostring(L, name);
        cargoes[count++].amount = has_amounts ? (int)tino_lua_integer(L, -1, "an amount", 0, INT_MAX) : 0;
    }
    qsort(cargoes, (size_t)count, sizeof *cargoes, compare_names);
    return count;
}

int tino_lua_rail_add_industry(lua_State *L) {
    static const char *const names[] = { "x", "y", "width", "height", "name", "produces", "accepts", NULL };
    tino_rail_map *map = rail_check_map(L);
    tino_lua_check_options(L, 2, names);
    tino_rail_cargo produces[TINO_RAIL_MAX_CARGOES], accepts[TINO_RAIL_MAX_CARGOES];
    tino_rail_industry industry = { .produces = produces, .accepts = accepts };
    industry.name = tino_lua_string_option(L, 2, "name", "Industry");
    industry.x = tino_lua_rail_required_integer(L, 2, "x", 0, TINO_RAIL_MAX_SIDE);
    industry.y = tino_lua_rail_required_integer(L, 2, "y", 0, TINO_RAIL_MAX_SIDE);
    industry.width = (int)tino_lua_integer_option(L, 2, "width", 1, 1, TINO_RAIL_MAX_PLOT);
    industry.height = (int)tino_lua_integer_option(L, 2, "height", 1, 1, TINO_RAIL_MAX_PLOT);
    industry.produces_count = read_cargoes(L, "produces", true, produces);
    industry.accepts_count = read_cargoes(L, "accepts", false, accepts);
    tino_error error;
    tino_status status = tino_rail_map_add_industry(map, &industry, &error);
    return return_id(L, status, industry.id, &error);
}
