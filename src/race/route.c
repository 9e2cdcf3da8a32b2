#include "race/route.h"

enum {
    SEARCH_STRIDE = 8, // points
    LONGEST_WALK = 256,
};

static const double CRAWL = 1e-4; // (m/s)²: keeps a stop from dividing by zero

static int32_t index_of(const tino_race_line *line, int64_t station) {
    return wrap_index(station, line->curve.count, line->curve.closed);
}

static vec curve_at(tino_curve curve, double station) {
    double whole = floor(station);
    int32_t index = curve.closed ? wrap_index((int64_t)whole, curve.count, true)
                                 : (int32_t)clamp(whole, -curve.count, 2.0 * curve.count);
    return vec_mix(tino_curve_point(curve, index), tino_curve_point(curve, index + 1), station - whole);
}

static vec lane_point(const tino_race_line *line, double lane, double station) {
    vec on_line = curve_at(line->curve, station);
    if (lane == 0)
        return on_line;
    return vec_mix(on_line, curve_at(line->lanes[lane > 0 ? TINO_LEFT : TINO_RIGHT], station), fabs(lane));
}

tino_waypoint tino_route_waypoint(const tino_race_line *line, double lane, double station) {
    vec before = lane_point(line, lane, station - 1), here = lane_point(line, lane, station);
    vec after = lane_point(line, lane, station + 1);
    return (tino_waypoint){ here, vec_unit(vec_sub(after, before)), curvature_through(before, here, after) };
}

tino_section tino_route_section(const tino_race_line *line, double station) {
    vec right = curve_at(line->edges[TINO_RIGHT], station), left = curve_at(line->edges[TINO_LEFT], station);
    tino_section section = { .on_line = curve_at(line->curve, station), .leftward = vec_unit(vec_sub(left, right)) };
    section.forward = vec_scale(vec_left(section.leftward), -1);
    section.right_lane = tino_lateral(&section, curve_at(line->lanes[TINO_RIGHT], station));
    section.left_lane = tino_lateral(&section, curve_at(line->lanes[TINO_LEFT], station));
    section.right_edge = tino_lateral(&section, right);
    section.left_edge = tino_lateral(&section, left);
    return section;
}

// Finding cars --------------------------------------------------------------------------------------------------------

// Positive past the line across the track at a point, in proportion to the distance.
static double beyond(const tino_race_line *line, int64_t station, vec point) {
    int32_t index = index_of(line, station);
    vec right = line->edges[TINO_RIGHT].points[index];
    return vec_cross(vec_sub(point, right), vec_sub(line->edges[TINO_LEFT].points[index], right));
}

double tino_route_walk(const tino_race_line *line, double station, vec point) {
    bool closed = line->curve.closed;
    int64_t at = (int64_t)floor(closed ? station : clamp(station, 0, line->curve.count - 2));
    double after_start = beyond(line, at, point), after_end = beyond(line, at + 1, point);
    for (int moves = 0; moves < LONGEST_WALK; moves++) {
        if (after_end >= 0 && (closed || at + 2 < line->curve.count))
            at++;
        else if (after_start < 0 && (closed || at > 0))
            at--;
        else
            break;
        after_start = beyond(line, at, point);
        after_end = beyond(line, at + 1, point);
    }
    return (double)at + (after_start > after_end ? clamp(after_start / (after_start - after_end), 0, 1) : 0);
}

double tino_route_find(const tino_race_line *line, double first, double last, vec point, vec direction) {
    const vec *right = line->edges[TINO_RIGHT].points, *left = line->edges[TINO_LEFT].points;
    double least = INFINITY;
    int64_t best = (int64_t)first;
    for (int64_t station = best; station <= (int64_t)last; station += SEARCH_STRIDE) {
        int32_t index = index_of(line, station);
        double misfit = vec_distance(point, vec_mix(right[index], left[index], 0.5)) -
                        vec_cross(direction, vec_sub(left[index], right[index])) / 2;
        if (misfit < least) {
            least = misfit;
            best = station;
        }
    }
    return tino_route_walk(line, (double)best, point);
}

// Speeds --------------------------------------------------------------------------------------------------------------

// `reachable`, which may be NULL, gets the same speeds held to what the engine can reach.
static double *plan_lane(const tino_race_line *line, const tino_race_car *car, double lane, tino_arena *arena,
                         double *reachable) {
    tino_arena scratch = { .allocator = arena->allocator };
    tino_curve path = tino_curve_create(&scratch, line->curve.count, line->curve.closed);
    for (int32_t i = 0; path.points && i < path.count; i++)
        path.points[i] = lane_point(line, lane, i);
    tino_race_bends bends = tino_curve_bends(&scratch, path);
    double *squared = bends.steps ? tino_arena_alloc(arena, (size_t)path.count, sizeof *squared) : NULL;
    if (squared) {
        tino_race_limit_by_bends(car, bends, squared);
        if (!path.closed && line->speeds[path.count - 1] == 0)
            squared[path.count - 1] = CRAWL;
        tino_race_limit_by_brakes(car, bends, squared);
        for (int32_t i = 0; reachable && i < path.count; i++)
            reachable[i] = squared[i];
        if (reachable)
            tino_race_limit_by_engine(car, bends, reachable);
    }
    tino_arena_free(&scratch);
    return squared;
}

bool tino_route_plan(const tino_race_line *line, const tino_race_car *car, tino_arena *arena, tino_speed_plan *plan) {
    plan->pace = tino_arena_alloc(arena, (size_t)line->curve.count, sizeof *plan->pace);
    for (int i = 0; plan->pace && i < TINO_PLANNED_LANES; i++) {
        double lane = 2.0 * i / (TINO_PLANNED_LANES - 1) - 1;
        plan->lanes[i] = plan_lane(line, car, lane, arena, lane == 0 ? plan->pace : NULL);
        if (!plan->lanes[i])
            return false;
    }
    return plan->pace != NULL;
}

double tino_route_read(const tino_race_line *line, const double *values, double station) {
    double whole = floor(station);
    return mix(values[index_of(line, (int64_t)whole)], values[index_of(line, (int64_t)whole + 1)], station - whole);
}

// A blend of paths has the blend of their curvatures, and a squared speed goes as one over the curvature.
double tino_route_speed_squared(const tino_race_line *line, const tino_speed_plan *plan, double lane, double station) {
    double place = (lane + 1) / 2 * (TINO_PLANNED_LANES - 1);
    int right = (int)lesser(place, TINO_PLANNED_LANES - 2);
    return 1 / mix(1 / tino_route_read(line, plan->lanes[right], station),
                   1 / tino_route_read(line, plan->lanes[right + 1], station), place - right);
}
