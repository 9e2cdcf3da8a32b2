// Lists of points, taken as smooth curves. Each result is a new block, from the arena that is given.
#ifndef TINO_RACE_CURVE_H
#define TINO_RACE_CURVE_H

#include "base/memory.h"
#include "race/car.h"

typedef struct {
    vec *points; ///< NULL if there was no memory; a curve that is made from such a one is like it
    int32_t count;
    bool closed;
} tino_curve;

/// Points of zeros.
tino_curve tino_curve_create(tino_arena *arena, int32_t count, bool closed);

/// The point at `index`, which wraps round a closed curve. An open one is mirrored through its end.
static inline vec tino_curve_point(tino_curve curve, int32_t index) {
    if (curve.closed || (index >= 0 && index < curve.count))
        return curve.points[wrap_index(index, curve.count, true)];
    int32_t end = wrap_index(index, curve.count, false);
    return vec_sub(vec_scale(curve.points[end], 2), curve.points[wrap_index(2 * end - index, curve.count, false)]);
}

/// The unit direction at a point.
static inline vec tino_curve_tangent(tino_curve curve, int32_t index) {
    return vec_unit(vec_sub(tino_curve_point(curve, index + 1), tino_curve_point(curve, index - 1)));
}

/// How many straight pieces join the points.
static inline int32_t tino_curve_pieces(tino_curve curve) {
    return curve.closed ? curve.count : curve.count - 1;
}

double tino_curve_length(tino_curve curve);

/// A cubic spline through at least two distinct points, sampled evenly in `pieces` pieces.
tino_curve tino_curve_resample(tino_arena *arena, tino_curve curve, int32_t pieces);

/// Evenly spaced points without their detail under about `width` points long. Bends keep their radius.
tino_curve tino_curve_smooth(tino_arena *arena, tino_curve curve, double width);

/// The steps and curvatures. `steps` is NULL if there was no memory.
tino_race_bends tino_curve_bends(tino_arena *arena, tino_curve curve);

#endif
