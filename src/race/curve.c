#include "race/curve.h"

enum {
    SPLINE_SWEEPS = 30, // each at least halves the error
    BLUR_REACH = 5,     // standard deviations
};

tino_curve tino_curve_create(tino_arena *arena, int32_t count, bool closed) {
    return (tino_curve){ tino_arena_alloc(arena, (size_t)count, sizeof(vec)), count, closed };
}

static double step_after(tino_curve curve, int32_t index) {
    return vec_distance(tino_curve_point(curve, index), tino_curve_point(curve, index + 1));
}

double tino_curve_length(tino_curve curve) {
    double length = 0;
    for (int32_t i = 0; i < tino_curve_pieces(curve); i++)
        length += step_after(curve, i);
    return length;
}

// The spline's second derivatives, by Gauss-Seidel sweeps, which serve rings and lists alike. A list's ends stay 0.
static void solve_spline(tino_curve curve, const double *steps, vec *second) {
    int32_t first = curve.closed ? 0 : 1;
    for (int sweep = 0; sweep < SPLINE_SWEEPS; sweep++) {
        for (int32_t i = first; i < curve.count - first; i++) {
            int32_t before = wrap_index(i - 1, curve.count, true), after = wrap_index(i + 1, curve.count, true);
            vec slope_in = vec_scale(vec_sub(curve.points[i], curve.points[before]), 1 / steps[before]);
            vec slope_out = vec_scale(vec_sub(curve.points[after], curve.points[i]), 1 / steps[i]);
            vec neighbours = vec_add(vec_scale(second[before], steps[before]), vec_scale(second[after], steps[i]));
            vec rest = vec_sub(vec_scale(vec_sub(slope_out, slope_in), 6), neighbours);
            second[i] = vec_scale(rest, 1 / (2 * (steps[before] + steps[i])));
        }
    }
}

static vec spline_point(tino_curve curve, const vec *second, int32_t piece, double step, double share) {
    int32_t next = wrap_index(piece + 1, curve.count, true);
    double rest = 1 - share;
    vec bulge = vec_add(vec_scale(second[piece], rest * rest * rest - rest),
                        vec_scale(second[next], share * share * share - share));
    return vec_along(vec_mix(curve.points[piece], curve.points[next], share), bulge, step * step / 6);
}

tino_curve tino_curve_resample(tino_arena *arena, tino_curve curve, int32_t pieces) {
    const double least_step = 1e-9;
    tino_curve result = tino_curve_create(arena, curve.closed ? pieces : pieces + 1, curve.closed);
    double *steps = tino_arena_alloc(arena, (size_t)curve.count, sizeof *steps);
    vec *second = tino_arena_alloc(arena, (size_t)curve.count, sizeof *second);
    if (!curve.points || !result.points || !steps || !second)
        return (tino_curve){ 0 };
    for (int32_t i = 0; i < curve.count; i++)
        steps[i] = greater(step_after(curve, i), least_step);
    solve_spline(curve, steps, second);

    double spacing = tino_curve_length(curve) / pieces, piece_start = 0;
    int32_t piece = 0;
    for (int32_t i = 0; i < result.count; i++) {
        while (piece + 1 < tino_curve_pieces(curve) && i * spacing >= piece_start + steps[piece])
            piece_start += steps[piece++];
        result.points[i] = spline_point(curve, second, piece, steps[piece], (i * spacing - piece_start) / steps[piece]);
    }
    return result;
}

static tino_curve blur(tino_arena *arena, tino_curve curve, double width) {
    int32_t reach = (int32_t)ceil(BLUR_REACH * width);
    tino_curve result = tino_curve_create(arena, curve.count, curve.closed);
    double *weights = tino_arena_alloc(arena, (size_t)reach + 1, sizeof *weights);
    if (!curve.points || !result.points || !weights)
        return (tino_curve){ 0 };
    double total = 1;
    for (int32_t k = 1; k <= reach; k++) {
        weights[k] = exp(-square(k / width) / 2);
        total += 2 * weights[k];
    }
    for (int32_t i = 0; i < curve.count; i++) {
        vec sum = curve.points[i];
        for (int32_t k = 1; k <= reach; k++)
            sum = vec_along(sum, vec_add(tino_curve_point(curve, i - k), tino_curve_point(curve, i + k)), weights[k]);
        result.points[i] = vec_scale(sum, 1 / total);
    }
    return result;
}

// A blur shrinks a bend. A second one shrinks it as much again, which tells how much to give back.
tino_curve tino_curve_smooth(tino_arena *arena, tino_curve curve, double width) {
    tino_curve once = blur(arena, curve, width), twice = blur(arena, once, width);
    for (int32_t i = 0; i < twice.count; i++)
        twice.points[i] = vec_sub(vec_scale(once.points[i], 2), twice.points[i]);
    return twice;
}

tino_race_bends tino_curve_bends(tino_arena *arena, tino_curve curve) {
    double *steps = tino_arena_alloc(arena, (size_t)curve.count, sizeof *steps);
    double *curvatures = tino_arena_alloc(arena, (size_t)curve.count, sizeof *curvatures);
    if (!curve.points || !steps || !curvatures)
        return (tino_race_bends){ 0 };
    for (int32_t i = 0; i < curve.count; i++) {
        steps[i] = step_after(curve, i);
        curvatures[i] =
            curvature_through(tino_curve_point(curve, i - 1), curve.points[i], tino_curve_point(curve, i + 1));
    }
    return (tino_race_bends){ curve.count, curve.closed, steps, curvatures };
}
