// Tracks: making them, and their shape as Lua tables.
#include "bind/race/race.h"

#include <math.h>

enum {
    LENGTH,
    CLOSED
};

enum {
    BYTES_PER_ROW = 160
};

static const char *const FIELDS[] = { "length", "closed", NULL };

static const tino_race_layout *layout_at(lua_State *L, int index) {
    return tino_race_track_layout(tino_lua_object(L, index, &tino_lua_race_track_class));
}

static void push_field(lua_State *L, void *track, int field) {
    if (field == LENGTH)
        lua_pushnumber(L, tino_race_track_layout(track)->length);
    else
        lua_pushboolean(L, tino_race_track_layout(track)->closed);
}

static tino_race_track_desc read_options(lua_State *L) {
    static const char *const OPTIONS[] = { "closed", NULL };
    tino_race_track_desc desc = { .allocator = tino_lua_allocator(L) };
    tino_lua_check_options(L, 2, OPTIONS);
    if (tino_lua_push_option(L, 2, "closed")) {
        desc.shape = tino_lua_boolean_option(L, 2, "closed", true) ? TINO_RACE_CIRCUIT : TINO_RACE_OPEN_ROAD;
        lua_pop(L, 1);
    }
    return desc;
}

static int finish(lua_State *L, tino_status status, const tino_error *error, void **owned, tino_race_track *track) {
    *owned = track;
    if (track)
        tino_lua_count_bytes(L, (size_t)tino_race_track_layout(track)->row_count * BYTES_PER_ROW);
    return tino_lua_race_result(L, status, error, -1);
}

// Takes the text, the options, and the name of the source for errors.
static int l_parse(lua_State *L) {
    lua_settop(L, 3);
    const char *text = tino_lua_string(L, 1, "the text");
    tino_race_track_desc desc = read_options(L);
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_track_class, 3);
    tino_race_track *track;
    tino_error error;
    tino_status status = tino_race_track_parse(text, lua_rawlen(L, 1), &desc, &track, &error);
    return finish(L, status, &error, owned, track);
}

static int l_track(lua_State *L) {
    tino_lua_expect(L, 1, LUA_TTABLE, "the rows");
    tino_race_track_desc desc = read_options(L);
    size_t count = lua_rawlen(L, 1);
    tino_race_row *rows = lua_newuserdata(L, count * sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        const char *whose = lua_pushfstring(L, "row %d", (int)i + 1);
        lua_rawgeti(L, 1, (int)i + 1);
        rows[i].x = tino_lua_race_field(L, -1, whose, "x");
        rows[i].y = tino_lua_race_field(L, -1, whose, "y");
        rows[i].right = tino_lua_race_field(L, -1, whose, "right");
        rows[i].left = tino_lua_race_field(L, -1, whose, "left");
        rows[i].line = 0;
        lua_pop(L, 2);
    }
    lua_pushnil(L); // it has no source
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_track_class, -1);
    tino_race_track *track;
    tino_error error;
    tino_status status = tino_race_track_create(rows, count, &desc, &track, &error);
    return finish(L, status, &error, owned, track);
}

static int l_rows(lua_State *L) {
    const tino_race_layout *layout = layout_at(L, 1);
    lua_createtable(L, (int)layout->row_count, 0);
    for (uint32_t i = 0; i < layout->row_count; i++) {
        tino_point centre = layout->centre[i], right = layout->right_edge[i], left = layout->left_edge[i];
        tino_lua_race_push_point(L, centre);
        tino_lua_race_set(L, -1, "right", hypot(right.x - centre.x, right.y - centre.y));
        tino_lua_race_set(L, -1, "left", hypot(left.x - centre.x, left.y - centre.y));
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int l_edges(lua_State *L) {
    const tino_race_layout *layout = layout_at(L, 1);
    const tino_point *const edges[] = { layout->right_edge, layout->left_edge };
    for (int side = 0; side < 2; side++) {
        lua_createtable(L, (int)layout->row_count, 0);
        for (uint32_t i = 0; i < layout->row_count; i++) {
            tino_lua_race_push_point(L, edges[side][i]);
            lua_rawseti(L, -2, (int)i + 1);
        }
    }
    return 2;
}

static int l_interfaces(lua_State *L) {
    const tino_race_layout *layout = layout_at(L, 1);
    lua_createtable(L, (int)layout->sector_count + 1, 0);
    for (uint32_t i = 0; i <= layout->sector_count; i++) {
        lua_createtable(L, 0, 3);
        tino_lua_race_set(L, -1, "distance", layout->interfaces[i].distance);
        tino_lua_race_push_point(L, layout->interfaces[i].right);
        lua_setfield(L, -2, "right");
        tino_lua_race_push_point(L, layout->interfaces[i].left);
        lua_setfield(L, -2, "left");
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int l_corners(lua_State *L) {
    const tino_race_layout *layout = layout_at(L, 1);
    lua_createtable(L, (int)layout->corner_count, 0);
    for (uint32_t i = 0; i < layout->corner_count; i++) {
        lua_createtable(L, 0, 3);
        tino_lua_race_set(L, -1, "entry", layout->corners[i].entry);
        tino_lua_race_set(L, -1, "exit", layout->corners[i].exit);
        tino_lua_race_set(L, -1, "curvature", layout->corners[i].curvature);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int l_place(lua_State *L) {
    const tino_race_track *track = tino_lua_object(L, 1, &tino_lua_race_track_class);
    double distance = tino_lua_number(L, 2, "the distance");
    double offset = lua_isnoneornil(L, 3) ? 0 : tino_lua_number(L, 3, "the offset");
    if (!isfinite(distance) || !isfinite(offset))
        tino_lua_raise(L, "the distance and the offset must be finite");
    tino_race_motion car = tino_race_track_place(track, distance, offset);
    tino_lua_race_push_point(L, (tino_point){ car.x, car.y });
    tino_lua_race_set(L, -1, "heading", car.heading);
    tino_lua_race_set(L, -1, "speed", 0);
    return 1;
}

static void destroy(void *track) {
    tino_race_track_destroy(track);
}

static const luaL_Reg METHODS[] = {
    { "rows", l_rows },
    { "edges", l_edges },
    { "interfaces", l_interfaces },
    { "corners", l_corners },
    { "place", l_place },
    { "fastest_line", tino_lua_race_fastest_line },
    { "line", tino_lua_race_line_through },
    { "timer", tino_lua_race_timer },
    { NULL, NULL },
};

const tino_lua_class tino_lua_race_track_class = {
    .name = "tino.track", .destroy = destroy, .methods = METHODS, .fields = FIELDS, .push_field = push_field
};

void tino_lua_race_open_tracks(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = { { "parse", l_parse }, { "track", l_track }, { NULL, NULL } };
    luaL_setfuncs(L, FUNCTIONS, 0);
    tino_lua_define_class(L, &tino_lua_race_track_class);
    lua_setfield(L, -2, "track_methods");
}
