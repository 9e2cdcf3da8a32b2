// Arithmetic on numbers, angles and points in the plane.
#ifndef TINO_RACE_PLANE_H
#define TINO_RACE_PLANE_H

#include "base/error.h"
#include "tino/race.h"

#include <math.h>

#define PI 3.14159265358979323846

typedef tino_point vec;

// Unlike fmin and fmax, these two compile to one instruction.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

/// NaN gives `lowest`.
static inline double clamp(double value, double lowest, double highest) {
    return lesser(greater(value, lowest), highest);
}

static inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline double square(double value) {
    return value * value;
}

/// `value`, moved towards `goal` by at most `step`.
static inline double approach(double value, double goal, double step) {
    return value + clamp(goal - value, -step, step);
}

/// `value`, after following `goal` for `dt` with a lag of `lag`.
static inline double smoothed(double value, double goal, double dt, double lag) {
    return mix(value, goal, dt / (lag + dt));
}

/// The same direction, from -π to π.
static inline double wrap_angle(double angle) {
    return fabs(angle) <= PI ? angle : remainder(angle, 2 * PI);
}

/// `index` in a ring of `count` items, or held to the ends of a list.
static inline int32_t wrap_index(int64_t index, int32_t count, bool ring) {
    TINO_ASSERT(count > 0);
    if (index >= 0 && index < count)
        return (int32_t)index;
    if (!ring)
        return index < 0 ? 0 : count - 1;
    return (int32_t)((index % count + count) % count);
}

static inline vec vec_add(vec a, vec b) {
    return (vec){ a.x + b.x, a.y + b.y };
}

static inline vec vec_sub(vec a, vec b) {
    return (vec){ a.x - b.x, a.y - b.y };
}

static inline vec vec_scale(vec a, double factor) {
    return (vec){ a.x * factor, a.y * factor };
}

/// `from` + `way` × `amount`.
static inline vec vec_along(vec from, vec way, double amount) {
    return vec_add(from, vec_scale(way, amount));
}

static inline vec vec_mix(vec from, vec to, double share) {
    return vec_along(from, vec_sub(to, from), share);
}

static inline double vec_dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` points to the left of `a`.
static inline double vec_cross(vec a, vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec_length(vec a) {
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(vec a, vec b) {
    return vec_length(vec_sub(a, b));
}

/// +x if `a` has no length.
static inline vec vec_unit(vec a) {
    double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : (vec){ 1, 0 };
}

/// Turned a quarter to the left.
static inline vec vec_left(vec a) {
    return (vec){ -a.y, a.x };
}

static inline vec vec_at_angle(double angle) {
    return (vec){ cos(angle), sin(angle) };
}

/// The turn from the direction of `from` to that of `to`.
static inline double vec_angle(vec from, vec to) {
    return atan2(vec_cross(from, to), vec_dot(from, to));
}

static inline vec position_of(const tino_race_motion *car) {
    return (vec){ car->x, car->y };
}

/// How far `point` lies along the way from `from` to `to`: 0 to 1 between them.
static inline double share_along(vec point, vec from, vec to) {
    vec way = vec_sub(to, from);
    double length_squared = vec_dot(way, way);
    return length_squared > 0 ? vec_dot(vec_sub(point, from), way) / length_squared : 0;
}

static inline vec nearest_on_segment(vec point, vec from, vec to) {
    return vec_mix(from, to, clamp(share_along(point, from, to), 0, 1));
}

/// The turn at `here`, per length.
static inline double curvature_through(vec before, vec here, vec after) {
    vec in = vec_sub(here, before), out = vec_sub(after, here);
    double length = (vec_length(in) + vec_length(out)) / 2;
    return length > 0 ? vec_angle(in, out) / length : 0;
}

#endif
