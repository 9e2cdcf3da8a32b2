// Laps, and the timers that record them.
#include "bind/race/race.h"

void tino_lua_race_push_lap(lua_State *L, const tino_race_lap *lap, int track) {
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_lap_class, track);
    tino_race_lap *copy;
    tino_error error;
    tino_lua_check(L, tino_race_lap_copy(lap, &copy, &error), &error);
    *owned = copy;
}

// Takes a track, the text, and the name of its source for errors.
static int l_restore(lua_State *L) {
    const tino_race_track *track = tino_lua_object(L, 1, &tino_lua_race_track_class);
    const char *text = tino_lua_string(L, 2, "the text"), *source = lua_tostring(L, 3);
    void **owned = tino_lua_new_dependant(L, &tino_lua_race_lap_class, 1);
    tino_race_lap *lap;
    tino_error error;
    if (tino_race_lap_restore(track, text, lua_rawlen(L, 2), &lap, &error) != TINO_OK)
        return tino_lua_failure(L, &error, source);
    *owned = lap;
    return 1;
}

static const tino_race_record *record_at(lua_State *L, int index) {
    return tino_race_lap_record(tino_lua_object(L, index, &tino_lua_race_lap_class));
}

static int l_sectors(lua_State *L) {
    const tino_race_record *record = record_at(L, 1);
    const tino_race_layout *layout = tino_race_track_layout(record->track);
    lua_createtable(L, (int)layout->sector_count, 0);
    for (uint32_t i = 0; i < layout->sector_count; i++) {
        tino_race_split split = record->splits[i];
        tino_point right = layout->interfaces[i + 1].right, left = layout->interfaces[i + 1].left;
        tino_lua_race_push_point(L, (tino_point){ right.x + (left.x - right.x) * split.across,
                                                  right.y + (left.y - right.y) * split.across });
        tino_lua_race_set(L, -1, "across", split.across);
        tino_lua_race_set(L, -1, "time", split.time);
        tino_lua_race_set(L, -1, "off_track", split.off_track);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int l_corner_speeds(lua_State *L) {
    const tino_race_record *record = record_at(L, 1);
    lua_newtable(L);
    for (uint32_t i = 0; i < tino_race_track_layout(record->track)->corner_count; i++) {
        lua_pushnumber(L, record->corner_speeds[i]);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int l_save(lua_State *L) {
    const tino_race_lap *lap = tino_lua_object(L, 1, &tino_lua_race_lap_class);
    tino_text *json = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_race_lap_save(lap, json, &error), &error);
    tino_lua_push_text(L, json);
    return 1;
}

static const char *const LAP_FIELDS[] = { "time", "off_track", NULL };

static void push_lap_field(lua_State *L, void *lap, int field) {
    const tino_race_record *record = tino_race_lap_record(lap);
    lua_pushnumber(L, field == 0 ? record->time : record->off_track);
}

static void destroy_lap(void *lap) {
    tino_race_lap_destroy(lap);
}

static const luaL_Reg LAP_METHODS[] = {
    { "sectors", l_sectors }, { "corner_speeds", l_corner_speeds },
    { "save", l_save },       { "line", tino_lua_race_driven_line },
    { NULL, NULL },
};

const tino_lua_class tino_lua_race_lap_class = { .name = "tino.lap",
                                                 .destroy = destroy_lap,
                                                 .methods = LAP_METHODS,
                                                 .fields = LAP_FIELDS,
                                                 .push_field = push_lap_field };

// Timers --------------------------------------------------------------------------------------------------------------

enum {
    SECTOR,
    LAPS,
    DISTANCE,
    TIME,
    OFF_TRACK,
    ON_TRACK
};

static const char *const TIMER_FIELDS[] = { "sector", "laps", "distance", "time", "off_track", "on_track", NULL };
static const tino_lua_class TIMER;

static void push_timer_field(lua_State *L, void *timer, int field) {
    const tino_race_timing *timing = tino_race_timer_timing(timer);
    if (field == SECTOR || field == LAPS)
        lua_pushinteger(L, field == SECTOR ? timing->sector + 1 : timing->laps);
    else if (field == ON_TRACK)
        lua_pushboolean(L, timing->on_track);
    else
        lua_pushnumber(L, field == DISTANCE ? timing->distance : field == TIME ? timing->time : timing->off_track);
}

int tino_lua_race_timer(lua_State *L) {
    const tino_race_track *track = tino_lua_object(L, 1, &tino_lua_race_track_class);
    void **owned = tino_lua_new_dependant(L, &TIMER, 1);
    tino_race_timer *timer;
    tino_error error;
    tino_lua_check(L, tino_race_timer_create(track, &timer, &error), &error);
    *owned = timer;
    return 1;
}

static int l_update(lua_State *L) {
    tino_race_timer *timer = tino_lua_object(L, 1, &TIMER);
    tino_race_motion car = { 0 };
    car.x = tino_lua_race_field(L, 2, "the car", "x");
    car.y = tino_lua_race_field(L, 2, "the car", "y");
    car.heading = tino_lua_race_field(L, 2, "the car", "heading");
    if (!tino_race_timer_update(timer, &car, tino_lua_race_step(L, 3)) || !tino_race_timer_timing(timer)->last) {
        lua_pushnil(L);
        return 1;
    }
    tino_lua_race_push_owner(L, 1);
    tino_lua_race_push_lap(L, tino_race_timer_timing(timer)->last, -1);
    return 1;
}

static int l_save_timer(lua_State *L) {
    const tino_race_timer *timer = tino_lua_object(L, 1, &TIMER);
    tino_text *json = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_race_timer_save(timer, json, &error), &error);
    tino_lua_push_text(L, json);
    return 1;
}

static int l_restore_timer(lua_State *L) {
    const char *text = tino_lua_string(L, 2, "the text");
    tino_error error;
    if (tino_race_timer_restore(tino_lua_object(L, 1, &TIMER), text, lua_rawlen(L, 2), &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    lua_pushboolean(L, true);
    return 1;
}

static void destroy_timer(void *timer) {
    tino_race_timer_destroy(timer);
}

static const luaL_Reg TIMER_METHODS[] = {
    { "update", l_update },
    { "save", l_save_timer },
    { "restore", l_restore_timer },
    { NULL, NULL },
};

static const tino_lua_class TIMER = { .name = "tino.lap_timer",
                                      .destroy = destroy_timer,
                                      .methods = TIMER_METHODS,
                                      .fields = TIMER_FIELDS,
                                      .push_field = push_timer_field };

void tino_lua_race_open_laps(lua_State *L) {
    tino_lua_define_class(L, &TIMER);
    tino_lua_define_class(L, &tino_lua_race_lap_class);
    lua_pop(L, 2);
    lua_pushcfunction(L, l_restore);
    lua_setfield(L, -2, "restore_lap");
}
