// The methods of a map that plan, and their options.
#include "bind/rail/rail.h"

#include <limits.h>
#include <math.h>

enum {
    OPTIONS = 2 // the index of the table
};

static const char *const HEADINGS[] = { "+x", "+y", "-x", "-y", NULL };

#define TRACK_OPTIONS                                                                                                  \
    "from", "to", "weights", "earthworks", "budget", "earthworks_budget", "corner_budget", "max_bridge", "max_tunnel", \
        "bridge_speed", "signal_spacing", "max_nodes"

// The core checks the ranges.
static void read_integer(lua_State *L, const char *name, int *value) {
    *value = (int)tino_lua_integer_option(L, OPTIONS, name, *value, INT_MIN, INT_MAX);
}

static void read_number(lua_State *L, int index, const char *name, double *value) {
    *value = tino_lua_number_option(L, index, name, *value);
}

static void read_weights(lua_State *L, tino_rail_weights *weights) {
    static const char *const names[] = { "bend", "climb", "bridge", "tunnel", "crossing", "tile", NULL };
    double *values[] = {
        &weights->bend, &weights->climb, &weights->bridge, &weights->tunnel, &weights->crossing, &weights->tile,
    };
    if (!tino_lua_push_option(L, OPTIONS, "weights"))
        return;
    tino_lua_expect(L, -1, LUA_TTABLE, "weights");
    tino_lua_check_options(L, -1, names);
    for (int i = 0; names[i]; i++)
        read_number(L, -1, names[i], values[i]);
    lua_pop(L, 1);
}

static tino_rail_options read_options(lua_State *L) {
    static const char *const methods[] = { "graded", "levelled", "none", NULL };
    tino_rail_options options = tino_rail_default_options();
    read_weights(L, &options.weights);
    options.earthworks =
        (tino_rail_earthworks)tino_lua_choice_option(L, OPTIONS, "earthworks", (int)options.earthworks, methods);
    read_number(L, OPTIONS, "budget", &options.budget);
    read_number(L, OPTIONS, "earthworks_budget", &options.earthworks_budget);
    read_number(L, OPTIONS, "corner_budget", &options.corner_budget);
    read_number(L, OPTIONS, "site_budget", &options.site_budget);
    read_number(L, OPTIONS, "cost_weight", &options.cost_weight);
    read_integer(L, "max_bridge", &options.max_bridge);
    read_integer(L, "max_tunnel", &options.max_tunnel);
    read_integer(L, "bridge_speed", &options.bridge_speed);
    read_integer(L, "signal_spacing", &options.signal_spacing);
    read_integer(L, "max_nodes", &options.max_nodes);
    read_integer(L, "platforms", &options.platforms);
    read_integer(L, "length", &options.length);
    return options;
}

// Track and routes ----------------------------------------------------------------------------------------------------

static tino_rail_track_end read_track_end(lua_State *L, const char *name) {
    static const char *const names[] = { "x", "y", "heading", NULL };
    int index = tino_lua_rail_push_required(L, OPTIONS, name, LUA_TTABLE);
    tino_lua_check_options(L, index, names);
    tino_rail_track_end end;
    end.x = tino_lua_rail_required_integer(L, index, "x", 0, TINO_RAIL_MAX_SIDE);
    end.y = tino_lua_rail_required_integer(L, index, "y", 0, TINO_RAIL_MAX_SIDE);
    int heading = tino_lua_rail_push_required(L, index, "heading", LUA_TSTRING);
    end.heading = (tino_rail_heading)tino_lua_choice(L, heading, "heading", HEADINGS);
    return end;
}

int tino_lua_rail_plan_track(lua_State *L) {
    static const char *const names[] = { TRACK_OPTIONS, NULL };
    const tino_rail_map *map = rail_check_map(L);
    tino_lua_check_options(L, OPTIONS, names);
    tino_rail_track_end from = read_track_end(L, "from"), to = read_track_end(L, "to");
    tino_rail_options options = read_options(L);
    tino_error error;
    tino_status status = tino_rail_plan_track(map, from, to, &options, rail_new_plan(L), &error);
    return status == TINO_OK ? 1 : tino_lua_failure(L, &error, NULL);
}

static tino_rail_place read_place(lua_State *L, int index, const char *what) {
    int town = (int)tino_lua_integer_option(L, index, "town", -1, 0, INT_MAX);
    int industry = (int)tino_lua_integer_option(L, index, "industry", -1, 0, INT_MAX);
    if ((town < 0) == (industry < 0))
        tino_lua_raise(L, "%s must give the id of either a town or an industry", what);
    return (tino_rail_place){ .is_town = town >= 0, .id = town >= 0 ? town : industry };
}

static tino_rail_route_end read_route_end(lua_State *L, const char *name) {
    static const char *const names[] = { "town", "industry", "facing", NULL };
    int index = tino_lua_rail_push_required(L, OPTIONS, name, LUA_TTABLE);
    tino_lua_check_options(L, index, names);
    int facing = tino_lua_choice_option(L, index, "facing", -1, HEADINGS);
    return (tino_rail_route_end){
        .place = read_place(L, index, name),
        .must_face = facing >= 0,
        .facing = facing >= 0 ? (tino_rail_heading)facing : TINO_RAIL_PLUS_X,
    };
}

int tino_lua_rail_plan_route(lua_State *L) {
    static const char *const names[] = {
        TRACK_OPTIONS, "cargo", "platforms", "length", "site_budget", "cost_weight", NULL,
    };
    const tino_rail_map *map = rail_check_map(L);
    tino_lua_check_options(L, OPTIONS, names);
    tino_rail_route_end from = read_route_end(L, "from"), to = read_route_end(L, "to");
    tino_rail_options options = read_options(L);
    const char *cargo = tino_lua_push_option(L, OPTIONS, "cargo") ? tino_lua_string(L, -1, "cargo") : NULL;
    tino_error error;
    tino_status status = tino_rail_plan_route(map, from, to, cargo, &options, rail_new_plan(L), &error);
    return status == TINO_OK ? 1 : tino_lua_failure(L, &error, NULL);
}

// Sites ---------------------------------------------------------------------------------------------------------------

typedef struct {
    lua_State *L;
    int caller, function; // indices of `l_score` and of the script's function
    bool failed;          // its error is on top of the stack
} scorer;

static void push_site(lua_State *L, const tino_rail_site *site) {
    tino_lua_rail_push_rectangle(L, site->x, site->y, site->width, site->height);
    rail_set_number(L, "level", site->level);
    rail_set_number(L, "cost", (double)site->cost);
    rail_set_number(L, "covered", site->covered);
    rail_set_number(L, "score", site->score);
}

// Runs protected, with the script's function and a site.
static int l_score(lua_State *L) {
    tino_rail_site *site = lua_touserdata(L, 2);
    lua_settop(L, 1);
    push_site(L, site);
    lua_call(L, 1, 1);
    site->score = tino_lua_number(L, 1, "a site's score");
    return 0;
}

static tino_status score_in_lua(void *context, tino_rail_site *site) {
    scorer *script = context;
    lua_pushvalue(script->L, script->caller);
    lua_pushvalue(script->L, script->function);
    lua_pushlightuserdata(script->L, site);
    script->failed = lua_pcall(script->L, 2, 0, 0) != LUA_OK;
    return script->failed ? TINO_MISUSE : TINO_OK;
}

int tino_lua_rail_find_site(lua_State *L) {
    static const char *const names[] = {
        "town", "industry", "width", "height", "reach", "budget", "cost_weight", "score", NULL,
    };
    const tino_rail_map *map = rail_check_map(L);
    tino_lua_check_options(L, OPTIONS, names);
    scorer script = { .L = L };
    tino_rail_site_request request = { .place = read_place(L, OPTIONS, "the options"), .context = &script };
    request.width = tino_lua_rail_required_integer(L, OPTIONS, "width", 1, TINO_RAIL_MAX_PLOT);
    request.height = tino_lua_rail_required_integer(L, OPTIONS, "height", 1, TINO_RAIL_MAX_PLOT);
    request.reach = (int)tino_lua_integer_option(L, OPTIONS, "reach", 0, 1, TINO_RAIL_MAX_PLOT);
    request.budget = tino_lua_number_option(L, OPTIONS, "budget", INFINITY);
    request.cost_weight = tino_lua_number_option(L, OPTIONS, "cost_weight", tino_rail_default_options().cost_weight);
    if (tino_lua_push_option(L, OPTIONS, "score")) {
        tino_lua_expect(L, -1, LUA_TFUNCTION, "score");
        script.function = lua_gettop(L);
        lua_pushcfunction(L, l_score);
        script.caller = lua_gettop(L);
        request.score = score_in_lua;
    }
    tino_rail_site site;
    tino_error error;
    tino_status status = tino_rail_find_site(map, &request, &site, rail_new_plan(L), &error);
    if (script.failed)
        return lua_error(L);
    if (status != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    push_site(L, &site);
    rail_set_number(L, "value", site.value);
    lua_insert(L, -2);
    return 2;
}
