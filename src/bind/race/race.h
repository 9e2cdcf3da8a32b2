// What racing's bindings share.
#ifndef TINO_BIND_RACE_H
#define TINO_BIND_RACE_H

#include "bind/support.h"
#include "tino/race_formats.h"

/// For lists of options.
#define TINO_CAR_OPTIONS                                                                                               \
    "grip", "mass", "power", "engine", "drag", "top_speed", "brakes", "wheelbase", "turn_radius", "length", "width"
#define TINO_AUTOPILOT_OPTIONS TINO_CAR_OPTIONS, "braking", "blend"

extern const tino_lua_class tino_lua_race_track_class, tino_lua_race_line_class, tino_lua_race_lap_class;

/// Each adds its classes and functions to the table on top.
void tino_lua_race_open_tracks(lua_State *L);
void tino_lua_race_open_lines(lua_State *L);
void tino_lua_race_open_laps(lua_State *L);
void tino_lua_race_open_drivers(lua_State *L);
void tino_lua_race_open_autopilots(lua_State *L);

/// A track's methods that live in other files.
int tino_lua_race_fastest_line(lua_State *L);
int tino_lua_race_line_through(lua_State *L);
int tino_lua_race_timer(lua_State *L);

/// A lap's.
int tino_lua_race_driven_line(lua_State *L);

/// The checked figures in the options at `index`.
tino_race_car tino_lua_race_car(lua_State *L, int index);

/// An autopilot's options, but for its lap. The result points to `car`.
tino_race_autopilot_desc tino_lua_race_autopilot_options(lua_State *L, int index, tino_race_car *car);

/// A finite field of the table or userdata at `index`. `whose` names that in errors.
double tino_lua_race_field(lua_State *L, int index, const char *whose, const char *name);

/// The same, but `fallback` if there is no such field.
double tino_lua_race_optional_field(lua_State *L, int index, const char *whose, const char *name, double fallback);

/// A car's x, y, heading and speed, and its slip and yaw rate or else `unknown`.
tino_race_motion tino_lua_race_motion(lua_State *L, int index, const char *whose, double unknown);

/// A step in seconds.
double tino_lua_race_step(lua_State *L, int index);

/// Pushes steer, throttle, brake and reverse, and returns 4.
int tino_lua_race_push_controls(lua_State *L, tino_race_controls controls);

/// Sets a field of the table or userdata at `index`.
void tino_lua_race_set(lua_State *L, int index, const char *name, double value);

/// Pushes `{ x =, y = }`.
void tino_lua_race_push_point(lua_State *L, tino_point point);

/// Pushes the value that the object at `index` keeps alive. A track keeps the name of its source.
void tino_lua_race_push_owner(lua_State *L, int index);

/// Ends a function that makes an object from the track at `track`: 1 for the object on top, or `nil, message`.
int tino_lua_race_result(lua_State *L, tino_status status, const tino_error *error, int track);

/// Pushes a copy of a lap of the track at `track`.
void tino_lua_race_push_lap(lua_State *L, const tino_race_lap *lap, int track);

#endif
