// A plan's fields and methods.
#include "bind/rail/rail.h"

static tino_rail_facts check_facts(lua_State *L) {
    return tino_rail_plan_facts(tino_lua_object(L, 1, &tino_lua_rail_plan_class));
}

static int l_commands(lua_State *L) {
    const tino_rail_plan *plan = tino_lua_object(L, 1, &tino_lua_rail_plan_class);
    tino_text *text = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_rail_plan_write(plan, text, &error), &error);
    tino_lua_push_text(L, text);
    return 1;
}

static void push_step(lua_State *L, const tino_rail_step *step) {
    static const char *const ways[] = { "ground", "crossing", "bridge", "tunnel" };
    lua_newtable(L);
    rail_set_number(L, "x", step->x);
    rail_set_number(L, "y", step->y);
    rail_set_string(L, "piece", tino_rail_piece_name(step->piece));
    rail_set_string(L, "heading", tino_rail_heading_name(step->heading));
    rail_set_number(L, "level", step->level);
    rail_set_number(L, "rise", step->rise);
    rail_set_string(L, "way", ways[step->way]);
    lua_pushboolean(L, step->signal);
    lua_setfield(L, -2, "signal");
}

static int l_tracks(lua_State *L) {
    tino_rail_facts facts = check_facts(L);
    for (int which = 0; which < 2; which++) {
        lua_createtable(L, (int)facts.track_lengths[which], 0);
        for (size_t i = 0; i < facts.track_lengths[which]; i++) {
            push_step(L, &facts.tracks[which][i]);
            lua_rawseti(L, -2, (int)i + 1);
        }
    }
    return 2;
}

static void push_stations(lua_State *L, const tino_rail_facts *facts) {
    lua_newtable(L);
    for (int end = 0; end < 2; end++) {
        const tino_rail_station *station = &facts->stations[end];
        tino_lua_rail_push_rectangle(L, station->x, station->y, station->width, station->height);
        rail_set_string(L, "facing", tino_rail_heading_name(station->facing));
        lua_rawseti(L, -2, end + 1);
    }
}

// The numbers that every plan has come first, and then what only a route has.
static const char *const FIELDS[] = {
    "cost",     "earthworks_cost", "turns",    "climbs", "length", "bridges", "tunnels",
    "expanded", "most_trains",     "stations", "depot",  "cargo",  NULL,
};

enum {
    MOST_TRAINS_FIELD = 8,
    STATIONS_FIELD,
    DEPOT_FIELD
};

static void push_field(lua_State *L, void *plan, int field) {
    tino_rail_facts facts = tino_rail_plan_facts(plan);
    const int64_t numbers[] = {
        facts.cost,    facts.earthworks_cost,   facts.turns,       facts.climbs, facts.length, facts.bridges,
        facts.tunnels, (int64_t)facts.expanded, facts.most_trains,
    };
    if (field >= MOST_TRAINS_FIELD && !facts.is_route) {
        lua_pushnil(L);
    } else if (field <= MOST_TRAINS_FIELD) {
        tino_lua_push_number(L, (double)numbers[field]);
    } else if (field == STATIONS_FIELD) {
        push_stations(L, &facts);
    } else if (field == DEPOT_FIELD) {
        lua_newtable(L);
        rail_set_number(L, "x", facts.depot_x);
        rail_set_number(L, "y", facts.depot_y);
    } else {
        lua_pushstring(L, facts.cargo);
    }
}

static void destroy(void *plan) {
    tino_rail_plan_destroy(plan);
}

static const luaL_Reg METHODS[] = {
    { "commands", l_commands },
    { "tracks", l_tracks },
    { NULL, NULL },
};

const tino_lua_class tino_lua_rail_plan_class = {
    .name = "tino.rail.plan", .destroy = destroy, .methods = METHODS, .fields = FIELDS, .push_field = push_field
};
