// Cars, points and owners, between Lua and C.
#include "bind/race/race.h"

#include <math.h>

tino_race_car tino_lua_race_car(lua_State *L, int index) {
    static const char *const NAMES[] = { TINO_CAR_OPTIONS };
    tino_race_car car = tino_race_default_car();
    double *const figures[] = { &car.grip,   &car.mass,      &car.power,       &car.engine, &car.drag, &car.top_speed,
                                &car.brakes, &car.wheelbase, &car.turn_radius, &car.length, &car.width };
    for (size_t i = 0; i < sizeof figures / sizeof figures[0]; i++)
        *figures[i] = tino_lua_number_option(L, index, NAMES[i], *figures[i]);
    tino_error error;
    tino_lua_check(L, tino_race_car_check(&car, &error), &error);
    return car;
}

static double pop_finite(lua_State *L, const char *whose, const char *name) {
    const double largest = 1e9; // leaves room for the core to square it
    if (lua_type(L, -1) != LUA_TNUMBER)
        tino_lua_raise(L, "%s's %s must be a number, got %s", whose, name, luaL_typename(L, -1));
    double value = lua_tonumber(L, -1);
    if (!(fabs(value) <= largest))
        tino_lua_raise(L, "%s's %s must be from %g to %g, got %g", whose, name, -largest, largest, value);
    lua_pop(L, 1);
    return value;
}

double tino_lua_race_field(lua_State *L, int index, const char *whose, const char *name) {
    if (!lua_istable(L, index) && !lua_isuserdata(L, index))
        tino_lua_raise(L, "%s must be a table or an agent, got %s", whose, luaL_typename(L, index));
    lua_getfield(L, index, name);
    return pop_finite(L, whose, name);
}

static int l_get_field(lua_State *L) {
    lua_gettable(L, 1);
    return 1;
}

// An agent raises for a variable that it does not have.
double tino_lua_race_optional_field(lua_State *L, int index, const char *whose, const char *name, double fallback) {
    bool found = true;
    if (lua_istable(L, index)) {
        lua_getfield(L, index, name);
    } else {
        index = lua_absindex(L, index);
        lua_pushcfunction(L, l_get_field);
        lua_pushvalue(L, index);
        lua_pushstring(L, name);
        found = lua_pcall(L, 2, 1, 0) == LUA_OK;
    }
    if (found && !lua_isnil(L, -1))
        return pop_finite(L, whose, name);
    lua_pop(L, 1);
    return fallback;
}

tino_race_motion tino_lua_race_motion(lua_State *L, int index, const char *whose, double unknown) {
    tino_race_motion motion;
    motion.x = tino_lua_race_field(L, index, whose, "x");
    motion.y = tino_lua_race_field(L, index, whose, "y");
    motion.heading = tino_lua_race_field(L, index, whose, "heading");
    motion.speed = tino_lua_race_field(L, index, whose, "speed");
    motion.slip = tino_lua_race_optional_field(L, index, whose, "slip", unknown);
    motion.yaw_rate = tino_lua_race_optional_field(L, index, whose, "yaw_rate", unknown);
    return motion;
}

double tino_lua_race_step(lua_State *L, int index) {
    const double longest = 3600;
    double dt = tino_lua_number(L, index, "dt");
    if (!(dt >= 0 && dt <= longest))
        tino_lua_raise(L, "dt must be from 0 to %g seconds, got %g", longest, dt);
    return dt;
}

int tino_lua_race_push_controls(lua_State *L, tino_race_controls controls) {
    lua_pushnumber(L, controls.steer);
    lua_pushnumber(L, controls.throttle);
    lua_pushnumber(L, controls.brake);
    lua_pushboolean(L, controls.reverse);
    return 4;
}

void tino_lua_race_set(lua_State *L, int index, const char *name, double value) {
    index = lua_absindex(L, index);
    lua_pushnumber(L, value);
    lua_setfield(L, index, name);
}

void tino_lua_race_push_point(lua_State *L, tino_point point) {
    lua_createtable(L, 0, 2);
    tino_lua_race_set(L, -1, "x", point.x);
    tino_lua_race_set(L, -1, "y", point.y);
}

void tino_lua_race_push_owner(lua_State *L, int index) {
    tino_lua_get_anchor(L, index);
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
}

int tino_lua_race_result(lua_State *L, tino_status status, const tino_error *error, int track) {
    if (status == TINO_OK)
        return 1;
    tino_lua_race_push_owner(L, track);
    return tino_lua_failure(L, error, lua_tostring(L, -1));
}
