// Drivers, and the physics that they may be tried in.
#include "bind/race/race.h"

#include <math.h>

enum {
    AHEAD,
    BEHIND,
    FASTER,
    ROOM,
    IN_TROUBLE
};

enum {
    BYTES_PER_POINT = 56
};

static const char *const DRIVER_FIELDS[] = { "ahead", "behind", "faster", "room", "in_trouble", NULL };
static const tino_lua_class DRIVER, PHYSICS;

static void push_driver_field(lua_State *L, void *driver, int field) {
    const tino_race_view *view = tino_race_driver_view(driver);
    if (field == ROOM || field == IN_TROUBLE)
        lua_pushboolean(L, field == ROOM ? view->room : view->in_trouble);
    else
        lua_pushnumber(L, field == AHEAD ? view->ahead : field == BEHIND ? view->behind : view->faster);
}

static int l_driver(lua_State *L) {
    static const char *const OPTIONS[] = { TINO_CAR_OPTIONS, "skill", "seed", "reverse", NULL };
    const tino_race_line *line = tino_lua_to_object(L, 1, &tino_lua_race_line_class);
    if (!line)
        tino_lua_raise(L, "a driver needs a line, as from track:fastest_line(); got %s", luaL_typename(L, 1));
    tino_lua_check_options(L, 2, OPTIONS);
    tino_race_car car = tino_lua_race_car(L, 2);
    double skill = tino_lua_number_option(L, 2, "skill", 1);
    if (!(skill >= 0 && skill <= 1))
        tino_lua_raise(L, "skill must be from 0 to 1, got %g", skill);
    tino_race_driver_desc desc = { .car = &car, .handicap = 1 - skill };
    desc.seed = (uint64_t)tino_lua_integer_option(L, 2, "seed", 1, INT64_MIN, INT64_MAX);
    desc.can_reverse = tino_lua_boolean_option(L, 2, "reverse", false);

    void **owned = tino_lua_new_dependant(L, &DRIVER, 1);
    tino_race_driver *driver;
    tino_error error;
    tino_lua_check(L, tino_race_driver_create(line, &desc, &driver, &error), &error);
    *owned = driver;
    tino_lua_count_bytes(L, (size_t)tino_race_line_path(line)->count * BYTES_PER_POINT);
    return 1;
}

// The list may hold the driver's own car, at index 2, which is left out.
static size_t read_rivals(lua_State *L, int index, tino_race_motion *rivals) {
    if (lua_isnoneornil(L, index))
        return 0;
    tino_lua_expect(L, index, LUA_TTABLE, "the other cars");
    size_t listed = lua_rawlen(L, index), count = 0;
    if (listed > TINO_RACE_MAX_RIVALS)
        tino_lua_raise(L, "a driver can be shown at most %d cars", TINO_RACE_MAX_RIVALS);
    for (size_t i = 1; i <= listed; i++) {
        lua_rawgeti(L, index, (int)i);
        if (!lua_rawequal(L, -1, 2))
            rivals[count++] = tino_lua_race_motion(L, -1, "another car", NAN);
        lua_pop(L, 1);
    }
    return count;
}

static int l_control(lua_State *L) {
    tino_race_driver *driver = tino_lua_object(L, 1, &DRIVER);
    tino_race_motion car = tino_lua_race_motion(L, 2, "the car", NAN), rivals[TINO_RACE_MAX_RIVALS];
    double dt = tino_lua_race_step(L, 3);
    size_t count = read_rivals(L, 4, rivals);
    return tino_lua_race_push_controls(L, tino_race_driver_control(driver, &car, rivals, count, dt));
}

static int l_set_tactic(lua_State *L) {
    static const char *const TACTICS[] = { "auto", "follow", "pass", "defend", "recover", NULL };
    tino_race_driver *driver = tino_lua_object(L, 1, &DRIVER);
    tino_race_driver_set_tactic(driver, (tino_race_tactic)tino_lua_choice(L, 2, "tactic", TACTICS));
    return 0;
}

static int l_save_driver(lua_State *L) {
    const tino_race_driver *driver = tino_lua_object(L, 1, &DRIVER);
    tino_text *json = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_race_driver_save(driver, json, &error), &error);
    tino_lua_push_text(L, json);
    return 1;
}

static int l_restore_driver(lua_State *L) {
    const char *text = tino_lua_string(L, 2, "the text");
    tino_error error;
    if (tino_race_driver_restore(tino_lua_object(L, 1, &DRIVER), text, lua_rawlen(L, 2), &error) != TINO_OK)
        return tino_lua_failure(L, &error, NULL);
    lua_pushboolean(L, true);
    return 1;
}

static void destroy_driver(void *driver) {
    tino_race_driver_destroy(driver);
}

static const luaL_Reg DRIVER_METHODS[] = {
    { "control", l_control },
    { "set_tactic", l_set_tactic },
    { "save", l_save_driver },
    { "restore", l_restore_driver },
    { NULL, NULL },
};

static const tino_lua_class DRIVER = { .name = "tino.driver",
                                       .destroy = destroy_driver,
                                       .methods = DRIVER_METHODS,
                                       .fields = DRIVER_FIELDS,
                                       .push_field = push_driver_field };

// Physics -------------------------------------------------------------------------------------------------------------

static int l_physics(lua_State *L) {
    static const char *const OPTIONS[] = { TINO_CAR_OPTIONS, NULL };
    tino_lua_check_options(L, 1, OPTIONS);
    tino_race_car figures = tino_lua_race_car(L, 1), *car = lua_newuserdata(L, sizeof *car);
    *car = figures;
    *tino_lua_new_dependant(L, &PHYSICS, -1) = car;
    return 1;
}

static void write_motion(lua_State *L, int index, const tino_race_motion *motion) {
    tino_lua_race_set(L, index, "x", motion->x);
    tino_lua_race_set(L, index, "y", motion->y);
    tino_lua_race_set(L, index, "heading", motion->heading);
    tino_lua_race_set(L, index, "speed", motion->speed);
    tino_lua_race_set(L, index, "slip", motion->slip);
    tino_lua_race_set(L, index, "yaw_rate", motion->yaw_rate);
}

static double read_control(lua_State *L, int index, const char *name) {
    double value = tino_lua_number(L, index, name);
    if (isnan(value))
        tino_lua_raise(L, "%s must be a number, got NaN", name);
    return value;
}

static int l_move(lua_State *L) {
    const tino_race_car *car = tino_lua_object(L, 1, &PHYSICS);
    tino_race_motion motion = tino_lua_race_motion(L, 2, "the car", 0);
    double surface = tino_lua_race_optional_field(L, 2, "the car", "surface", 1), dt = tino_lua_race_step(L, 3);
    if (surface < 0)
        tino_lua_raise(L, "the car's surface must be 0 or more, got %g", surface);
    if (dt > 1)
        tino_lua_raise(L, "dt must be at most 1 second, got %g", dt);
    tino_race_controls controls = { .reverse = lua_toboolean(L, 7) };
    controls.steer = read_control(L, 4, "steer");
    controls.throttle = read_control(L, 5, "throttle");
    controls.brake = read_control(L, 6, "brake");
    tino_race_move(car, &motion, controls, surface, dt);
    write_motion(L, 2, &motion);
    return 0;
}

static int l_collide(lua_State *L) {
    const tino_race_car *car = tino_lua_object(L, 1, &PHYSICS);
    tino_race_motion one = tino_lua_race_motion(L, 2, "the first car", 0);
    tino_race_motion other = tino_lua_race_motion(L, 3, "the second car", 0);
    double impact;
    if (lua_rawequal(L, 2, 3) || !tino_race_collide(car, &one, &other, &impact)) {
        lua_pushnil(L);
        return 1;
    }
    write_motion(L, 2, &one);
    write_motion(L, 3, &other);
    lua_pushnumber(L, impact);
    return 1;
}

// The figures lie in a userdata, which the collector frees.
static void destroy_physics(void *car) {
    (void)car;
}

static const luaL_Reg PHYSICS_METHODS[] = { { "move", l_move }, { "collide", l_collide }, { NULL, NULL } };
static const tino_lua_class PHYSICS = { .name = "tino.physics",
                                        .destroy = destroy_physics,
                                        .methods = PHYSICS_METHODS };

void tino_lua_race_open_drivers(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = { { "driver", l_driver }, { "physics", l_physics }, { NULL, NULL } };
    luaL_setfuncs(L, FUNCTIONS, 0);
    tino_lua_define_class(L, &DRIVER);
    tino_lua_define_class(L, &PHYSICS);
    lua_pop(L, 2);
}
