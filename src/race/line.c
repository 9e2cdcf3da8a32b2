// Timing a path, and laying the lanes beside it.
#include "race/line.h"

#include "base/error.h"

static const double POINTS_PER_TURN_RADIUS = 4;
static const double LEAST_TURN_RADII = 8;
static const double LANE_INSET = 0.75;  // car widths from the edge to a lane
static const double LANE_SMOOTHING = 6; // points

tino_status tino_line_rules_take(const tino_race_track *track, const tino_race_line_desc *desc, tino_line_rules *rules,
                                 tino_error *error) {
    const tino_race_line_desc given = desc ? *desc : (tino_race_line_desc){ 0 };
    tino_race_car *car = &rules->car;
    TINO_TRY(tino_race_car_take(given.car, car, error));
    TINO_TRY(tino_race_check_range("margin", given.margin, 0, 1e3, error));
    TINO_TRY(tino_race_check_range("braking", given.braking, 0, 1e3, error));
    TINO_TRY(tino_race_check_range("start_speed", given.start_speed, 0, car->top_speed, error));
    car->brakes = given.braking > 0 ? given.braking : 2 * car->grip;
    rules->margin = given.margin;
    rules->start_speed = given.start_speed;
    rules->end_speed = given.stop ? 0 : car->top_speed;

    double length = track->layout.length;
    if (length > TINO_RACE_MAX_TURN_RADII * car->turn_radius)
        return tino_fail(error, TINO_LIMIT, "the track is %.0f m long, past the limit of %d times turn_radius (%g m)",
                         length, TINO_RACE_MAX_TURN_RADII, car->turn_radius);
    if (length < LEAST_TURN_RADII * car->turn_radius)
        return tino_fail(error, TINO_NOT_FOUND,
                         "the track is only %.3g m long, too short for a turn_radius of %g m; is it in metres?", length,
                         car->turn_radius);
    return TINO_OK;
}

double *tino_line_speeds(tino_arena *arena, const tino_line_rules *rules, tino_curve curve) {
    tino_race_bends bends = tino_curve_bends(arena, curve);
    double *squared = tino_arena_alloc(arena, (size_t)curve.count, sizeof *squared);
    if (!bends.steps || !squared)
        return NULL;
    tino_race_limit_by_bends(&rules->car, bends, squared);
    if (!curve.closed) {
        squared[0] = lesser(squared[0], square(rules->start_speed));
        squared[curve.count - 1] = lesser(squared[curve.count - 1], square(rules->end_speed));
    }
    tino_race_limit_by_engine(&rules->car, bends, squared);
    tino_race_limit_by_brakes(&rules->car, bends, squared);
    return squared;
}

int64_t *tino_line_cells(tino_arena *arena, const tino_race_track *track, tino_curve curve) {
    int64_t *cells = curve.points ? tino_arena_alloc(arena, (size_t)curve.count + 1, sizeof *cells) : NULL;
    if (!cells)
        return NULL;
    cells[0] = tino_track_find(track, curve.points[0], tino_curve_tangent(curve, 0));
    for (int32_t i = 1; i <= tino_curve_pieces(curve); i++)
        cells[i] = tino_track_follow(track, cells[i - 1], tino_curve_point(curve, i));
    return cells;
}

// Where cells overlap, inside a sharp corner, a lap may end in another than the one that it began in.
bool tino_line_goes_round(const tino_race_track *track, tino_curve curve, const int64_t *cells) {
    return !curve.closed || round((double)(cells[curve.count] - cells[0]) / track->cell_count) == 1;
}

static bool lay_side(tino_race_line *line, tino_arena *scratch, const tino_race_track *track, const int64_t *cells,
                     tino_side side, double inset) {
    tino_curve curve = line->curve;
    tino_curve edge = line->edges[side] = tino_curve_create(&line->arena, curve.count, curve.closed);
    tino_curve lane = tino_curve_create(scratch, curve.count, curve.closed);
    if (!edge.points || !lane.points)
        return false;
    for (int32_t i = 0; i < curve.count; i++) {
        double share = tino_track_share(track, cells[i], curve.points[i]);
        vec near = edge.points[i] = tino_track_edge(track, cells[i], share, side);
        vec far = tino_track_edge(track, cells[i], share, side == TINO_LEFT ? TINO_RIGHT : TINO_LEFT);
        lane.points[i] = vec_mix(near, far, lesser(inset / vec_distance(near, far), 0.5));
    }
    lane = tino_curve_smooth(scratch, lane, LANE_SMOOTHING);
    if (lane.points)
        lane.points = tino_arena_copy(&line->arena, lane.points, (size_t)lane.count, sizeof(vec));
    line->lanes[side] = lane;
    return lane.points != NULL;
}

static bool time_line(tino_race_line *line, tino_arena *scratch, const tino_line_rules *rules) {
    tino_curve curve = line->curve;
    const double *squared = tino_line_speeds(scratch, rules, curve);
    double *speeds = line->speeds = tino_arena_alloc(&line->arena, (size_t)curve.count, sizeof *speeds);
    if (!squared || !speeds)
        return false;
    for (int32_t i = 0; i < curve.count; i++)
        speeds[i] = sqrt(squared[i]);
    line->path =
        (tino_race_path){ curve.closed, 0, tino_curve_length(curve), (uint32_t)curve.count, curve.points, speeds };
    line->spacing = line->path.length / tino_curve_pieces(curve);
    for (int32_t i = 0; i < tino_curve_pieces(curve); i++) {
        int32_t next = wrap_index(i + 1, curve.count, true);
        line->path.lap_time += 2 * vec_distance(curve.points[i], curve.points[next]) / (speeds[i] + speeds[next]);
    }
    return true;
}

static tino_status build(tino_race_line *line, tino_arena *scratch, const tino_race_track *track,
                         const tino_line_rules *rules, tino_curve points, tino_error *error) {
    double radii = tino_curve_length(points) / rules->car.turn_radius;
    if (radii > 2 * TINO_RACE_MAX_TURN_RADII)
        return tino_fail(error, TINO_LIMIT, "the line is far longer than the track");
    if (radii < LEAST_TURN_RADII / 2)
        return tino_fail(error, TINO_BAD_DATA, "the line is too short for a turn_radius of %g m",
                         rules->car.turn_radius);
    tino_curve curve = tino_curve_resample(scratch, points, (int32_t)ceil(radii * POINTS_PER_TURN_RADIUS));
    const int64_t *cells = tino_line_cells(scratch, track, curve);
    if (!cells)
        return tino_no_memory(error);
    if (!tino_line_goes_round(track, curve, cells))
        return tino_fail(error, TINO_BAD_DATA, "the points don't go once round the track, in driving order");
    curve.points = tino_arena_copy(&line->arena, curve.points, (size_t)curve.count, sizeof(vec));
    line->curve = curve;
    double inset = LANE_INSET * rules->car.width;
    bool built = curve.points && time_line(line, scratch, rules) &&
                 lay_side(line, scratch, track, cells, TINO_RIGHT, inset) &&
                 lay_side(line, scratch, track, cells, TINO_LEFT, inset);
    return built ? TINO_OK : tino_no_memory(error);
}

tino_status tino_line_create(const tino_race_track *track, const tino_line_rules *rules, tino_curve points,
                             tino_race_line **line, tino_error *error) {
    tino_arena scratch = { .allocator = track->arena.allocator };
    tino_race_line *made = tino_alloc(&scratch.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->arena.allocator = scratch.allocator;
    tino_status status = build(made, &scratch, track, rules, points, error);
    tino_arena_free(&scratch);
    if (status == TINO_OK)
        *line = made;
    else
        tino_race_line_destroy(made);
    return status;
}

// Copies the points into `curve`, without those that are nearer than `gap` to the one before.
static tino_status keep_distinct(const vec *points, size_t count, double gap, tino_curve *curve, tino_error *error) {
    curve->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(points[i].x) || !isfinite(points[i].y))
            return tino_fail(error, TINO_BAD_DATA, "point %lu is not finite", (unsigned long)i + 1);
        if (curve->count == 0 || vec_distance(points[i], curve->points[curve->count - 1]) > gap)
            curve->points[curve->count++] = points[i];
    }
    while (curve->closed && curve->count > 1 && vec_distance(curve->points[0], curve->points[curve->count - 1]) <= gap)
        curve->count--;
    if (curve->count < TINO_RACE_MIN_ROWS)
        return tino_fail(error, TINO_BAD_DATA, "too few points: a line needs %d different ones", TINO_RACE_MIN_ROWS);
    return TINO_OK;
}

tino_status tino_race_line_through(const tino_race_track *track, const tino_point *points, size_t count,
                                   const tino_race_line_desc *desc, tino_race_line **line, tino_error *error) {
    *line = NULL;
    tino_line_rules rules;
    TINO_TRY(tino_line_rules_take(track, desc, &rules, error));
    if (count > TINO_RACE_MAX_ROWS)
        return tino_fail(error, TINO_LIMIT, "a line may have at most %d points", TINO_RACE_MAX_ROWS);
    tino_curve curve = { tino_alloc(&track->arena.allocator, count, sizeof(vec)), 0, track->layout.closed };
    if (!curve.points)
        return tino_no_memory(error);
    double gap = rules.car.turn_radius / POINTS_PER_TURN_RADIUS / 2;
    tino_status status = keep_distinct(points, count, gap, &curve, error);
    if (status == TINO_OK)
        status = tino_line_create(track, &rules, curve, line, error);
    tino_free(&track->arena.allocator, curve.points);
    return status;
}

void tino_race_line_destroy(tino_race_line *line) {
    if (!line)
        return;
    tino_arena_free(&line->arena);
    tino_free(&line->arena.allocator, line);
}

const tino_race_path *tino_race_line_path(const tino_race_line *line) {
    return &line->path;
}
