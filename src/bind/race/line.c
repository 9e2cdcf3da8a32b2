// Lines: finding them, and their points, CSV and picture.
#include "bind/race/race.h"

#include <limits.h>

enum {
    LAP_TIME,
    LENGTH,
    CLOSED
};

enum {
    BYTES_PER_POINT = 88,
};

static const double MARGIN = 0.75; // m
static const char *const FIELDS[] = { "lap_time", "length", "closed", NULL };

#define LINE_OPTIONS TINO_CAR_OPTIONS, "start_speed", "stop"

static void push_field(lua_State *L, void *line, int field) {
    const tino_race_path *path = tino_race_line_path(line);
    if (field == CLOSED)
        lua_pushboolean(L, path->closed);
    else
        lua_pushnumber(L, field == LAP_TIME ? path->lap_time : path->length);
}

static tino_race_line_desc read_options(lua_State *L, int index, const char *const *names, tino_race_car *car) {
    tino_lua_check_options(L, index, names);
    *car = tino_lua_race_car(L, index);
    tino_race_line_desc desc = { .car = car };
    desc.margin = tino_lua_number_option(L, index, "margin", MARGIN);
    desc.braking = tino_lua_number_option(L, index, "brakes", 0);
    desc.start_speed = tino_lua_number_option(L, index, "start_speed", 0);
    desc.stop = tino_lua_boolean_option(L, index, "stop", false);
    return desc;
}

static int finish(lua_State *L, tino_status status, const tino_error *error, void **owned, tino_race_line *line,
                  int track) {
    *owned = line;
    if (line)
        tino_lua_count_bytes(L, (size_t)tino_race_line_path(line)->count * BYTES_PER_POINT);
    return tino_lua_race_result(L, status, error, track);
}

int tino_lua_race_fastest_line(lua_State *L) {
    static const char *const OPTIONS[] = { LINE_OPTIONS, "margin", NULL };
    const tino_race_track *track = tino_lua_object(L, 1, &tino_lua_race_track_class);
    tino_race_car car;
    tino_race_line_desc desc = read_options(L, 2, OPTIONS, &car);
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_line_class, 1);
    tino_race_line *line;
    tino_error error;
    tino_status status = tino_race_line_fastest(track, &desc, &line, &error);
    return finish(L, status, &error, owned, line, 1);
}

int tino_lua_race_line_through(lua_State *L) {
    static const char *const OPTIONS[] = { LINE_OPTIONS, NULL };
    const tino_race_track *track = tino_lua_object(L, 1, &tino_lua_race_track_class);
    tino_lua_expect(L, 2, LUA_TTABLE, "the points");
    tino_race_car car;
    tino_race_line_desc desc = read_options(L, 3, OPTIONS, &car);
    size_t count = lua_rawlen(L, 2);
    tino_point *points = lua_newuserdata(L, count * sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const char *whose = lua_pushfstring(L, "point %d", (int)i + 1);
        lua_rawgeti(L, 2, (int)i + 1);
        points[i].x = tino_lua_race_field(L, -1, whose, "x");
        points[i].y = tino_lua_race_field(L, -1, whose, "y");
        lua_pop(L, 2);
    }
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_line_class, 1);
    tino_race_line *line;
    tino_error error;
    tino_status status = tino_race_line_through(track, points, count, &desc, &line, &error);
    return finish(L, status, &error, owned, line, 1);
}

int tino_lua_race_driven_line(lua_State *L) {
    static const char *const OPTIONS[] = { TINO_AUTOPILOT_OPTIONS, NULL };
    const int track = 3;
    const tino_race_lap *lap = tino_lua_object(L, 1, &tino_lua_race_lap_class);
    lua_settop(L, 2);
    tino_lua_check_options(L, 2, OPTIONS);
    tino_race_car car;
    tino_race_autopilot_desc desc = tino_lua_race_autopilot_options(L, 2, &car);
    desc.lap = lap;
    tino_lua_race_push_owner(L, 1);
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_line_class, track);
    tino_race_line *line;
    tino_error error;
    tino_status status = tino_race_line_driven(tino_race_lap_record(lap)->track, &desc, &line, &error);
    return finish(L, status, &error, owned, line, track);
}

static const tino_race_path *path_at(lua_State *L, int index) {
    return tino_race_line_path(tino_lua_object(L, index, &tino_lua_race_line_class));
}

static int l_length(lua_State *L) {
    lua_pushinteger(L, path_at(L, 1)->count);
    return 1;
}

static int l_point(lua_State *L) {
    const tino_race_path *path = path_at(L, 1);
    int64_t number = tino_lua_integer(L, 2, "the point's number", INT64_MIN, INT64_MAX);
    if (number < 1 || number > path->count) {
        lua_pushnil(L);
        return 1;
    }
    int64_t index = number - 1;
    lua_pushnumber(L, path->points[index].x);
    lua_pushnumber(L, path->points[index].y);
    lua_pushnumber(L, path->speeds[index]);
    return 3;
}

static int l_csv(lua_State *L) {
    static const char *const OPTIONS[] = { "speeds", NULL };
    const tino_race_line *line = tino_lua_object(L, 1, &tino_lua_race_line_class);
    tino_lua_check_options(L, 2, OPTIONS);
    bool speeds = tino_lua_boolean_option(L, 2, "speeds", false);
    tino_text *csv = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_race_line_csv(line, speeds, csv, &error), &error);
    tino_lua_push_text(L, csv);
    return 1;
}

static int l_png(lua_State *L) {
    static const char *const OPTIONS[] = { "size", "title", NULL };
    const tino_race_line *line = tino_lua_object(L, 1, &tino_lua_race_line_class);
    tino_lua_check_options(L, 2, OPTIONS);
    tino_race_png_desc desc = { .size = (int)tino_lua_integer_option(L, 2, "size", 0, 1, INT_MAX) };
    desc.title = tino_lua_string_option(L, 2, "title", NULL);
    tino_lua_race_push_owner(L, 1);
    const tino_race_track *track = tino_lua_object(L, -1, &tino_lua_race_track_class);
    tino_text *png = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_race_line_png(line, track, &desc, png, &error), &error);
    tino_lua_push_text(L, png);
    return 1;
}

static void destroy(void *line) {
    tino_race_line_destroy(line);
}

static const luaL_Reg METHODS[] = { { "point", l_point }, { "csv", l_csv }, { "png", l_png }, { NULL, NULL } };
static const luaL_Reg METAMETHODS[] = { { "__len", l_length }, { NULL, NULL } };

const tino_lua_class tino_lua_race_line_class = {
    .name = "tino.line",
    .destroy = destroy,
    .methods = METHODS,
    .metamethods = METAMETHODS,
    .fields = FIELDS,
    .push_field = push_field,
};

void tino_lua_race_open_lines(lua_State *L) {
    tino_lua_define_class(L, &tino_lua_race_line_class);
    lua_pop(L, 1);
}
