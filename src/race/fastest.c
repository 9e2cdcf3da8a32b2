// The fastest line. Each pass stands gates across the last pass's line, as wide as the room beside it, and finds the
// quickest way through them. As the line settles, the gates' ends come to be the margin exactly.
#include "race/line.h"

#include "base/error.h"
#include "race/optimise.h"

#include <stdio.h>

// Lengths are in the car's turn radius.
static const double SAMPLE_SPACING = 0.125;
static const double FIRST_SMOOTHING = 1.25; // of the centre line, to start from
static const double ROUNDING = 0.75; // a car rounds off detail this short, so the margin must hold without it too
static const double SAFETY = 0.001;  // aimed for beyond the margin
static const double NARROWEST_GATE = 0.0005;

static const double INTO_BEND = 0.6;   // of a bend's radius: gates that reached its centre would cross
static const double SLOWEST = 0.02;    // of the speed in the tightest turn; stands in for rest
static const double RUNAWAY = 2;       // times the track's length: a line so long has lost its way among folded edges
static const double SETTLED = 2e-4;    // a pass that gains less of the lap time is the last
static const double FIRST_SPEED = 0.9; // of the squared speeds that are possible, for a guess inside the limits

typedef struct {
    int32_t samples_per_gate;
    double reach; // the most that the line may move
    double roughness;
} pass_plan;

// The last plan repeats, with a shrinking reach.
static const pass_plan PLANS[] = { { 10, INFINITY, 1 }, { 5, 1, 0.1 }, { 5, 0.25, 0.02 } };

enum {
    MOST_PASSES = 12,
    LEAST_GATES = 16,
};

// A line, sampled finely, with what lies round it.
typedef struct {
    tino_curve curve;
    double *room[2]; // by `tino_side`: from each sample to the margin
    double *speeds_squared;
    double time;
    bool valid;
    int64_t worst_cell; // where it is furthest from valid
} survey;

typedef struct {
    const tino_race_track *track;
    tino_line_rules rules;
    tino_arena kept, scratch; // `scratch` lasts for one pass
    tino_curve points, best;  // the latest line, and the fastest valid one
    double best_time;
    int64_t worst_cell;
} search;

static tino_status check_widths(const tino_race_track *track, double margin, tino_error *error) {
    for (int32_t i = 0; i < track->row_count; i++) {
        const tino_race_row *row = &track->rows[i];
        if (lesser(row->right, row->left) >= margin)
            continue;
        char cause[TINO_ERROR_SIZE];
        snprintf(cause, sizeof cause, "the %s width, %g m, is under the margin of %g m",
                 row->right < margin ? "right" : "left", row->right < margin ? row->right : row->left, margin);
        return tino_row_fail(row, TINO_BAD_DATA, cause, error);
    }
    return TINO_OK;
}

// Narrows the room to what `curve` leaves, and notes the worst breach of the margin or the turn radius.
static bool inspect(search *state, tino_curve curve, survey *found, double *worst) {
    const int64_t *cells = tino_line_cells(&state->scratch, state->track, curve);
    tino_race_bends bends = tino_curve_bends(&state->scratch, curve);
    if (!cells || !bends.steps)
        return false;
    for (int32_t i = 0; i < curve.count; i++) {
        double breach = fabs(bends.curvatures[i]) * state->rules.car.turn_radius - 1;
        for (tino_side side = TINO_RIGHT; side <= TINO_LEFT; side++) {
            double room =
                tino_track_room(state->track, cells[i], curve.points[i], tino_curve_point(curve, i + 1), side);
            room -= state->rules.margin;
            found->room[side][i] = lesser(found->room[side][i], room);
            breach = greater(breach, SAFETY / 4 - room / state->rules.car.turn_radius);
        }
        if (breach > *worst) {
            *worst = breach;
            found->worst_cell = cells[i];
        }
    }
    if (!tino_line_goes_round(state->track, curve, cells))
        *worst = INFINITY;
    return true;
}

static bool take_survey(search *state, int32_t samples_per_gate, survey *found) {
    double radii = tino_curve_length(state->points) / state->rules.car.turn_radius;
    double gates = clamp(radii / SAMPLE_SPACING / samples_per_gate, LEAST_GATES, 2 * TINO_RACE_MAX_ROWS);
    int32_t pieces = (int32_t)gates * samples_per_gate;
    tino_curve curve = tino_curve_resample(&state->scratch, state->points, pieces);
    *found = (survey){ .curve = curve };
    for (tino_side side = TINO_RIGHT; side <= TINO_LEFT; side++) {
        found->room[side] = tino_arena_alloc(&state->scratch, (size_t)curve.count, sizeof(double));
        if (!found->room[side])
            return false;
        for (int32_t i = 0; i < curve.count; i++)
            found->room[side][i] = INFINITY;
    }
    double worst = 0;
    tino_curve rounded = tino_curve_smooth(&state->scratch, curve, ROUNDING * pieces / radii);
    found->speeds_squared = tino_line_speeds(&state->scratch, &state->rules, curve);
    if (!found->speeds_squared || !inspect(state, curve, found, &worst) || !inspect(state, rounded, found, &worst))
        return false;
    found->valid = worst == 0;
    for (int32_t i = 0; i < pieces; i++) {
        int32_t next = wrap_index(i + 1, curve.count, true);
        found->time += 2 * vec_distance(curve.points[i], curve.points[next]) /
                       (sqrt(found->speeds_squared[i]) + sqrt(found->speeds_squared[next]));
    }
    return true;
}

// The least room on one side among the samples that are nearest to a gate.
static double room_at_gate(const survey *found, int32_t sample, int32_t samples_per_gate, tino_side side) {
    double room = INFINITY;
    for (int32_t i = sample - (samples_per_gate + 1) / 2; i <= sample + samples_per_gate / 2; i++)
        room = lesser(room, found->room[side][wrap_index(i, found->curve.count, found->curve.closed)]);
    return room;
}

static void open_gate(tino_gate *gate, const search *state, const survey *found, int32_t sample, pass_plan plan) {
    double radius = state->rules.car.turn_radius, reach = plan.reach * radius;
    double right = room_at_gate(found, sample, plan.samples_per_gate, TINO_RIGHT) - SAFETY * radius;
    double left = room_at_gate(found, sample, plan.samples_per_gate, TINO_LEFT) - SAFETY * radius;
    double curvature = curvature_through(tino_curve_point(found->curve, sample - plan.samples_per_gate), gate->origin,
                                         tino_curve_point(found->curve, sample + plan.samples_per_gate));
    double most_left = curvature > 0 ? lesser(reach, INTO_BEND / curvature) : reach;
    double most_right = curvature < 0 ? lesser(reach, INTO_BEND / -curvature) : reach;
    // A gate must reach back inside the margin, however far that is.
    gate->highest = lesser(left, most_left + greater(0, -right));
    gate->lowest = -lesser(right, most_right + greater(0, -left));
    double middle = (gate->lowest + gate->highest) / 2;
    gate->lowest = lesser(gate->lowest, middle - NARROWEST_GATE * radius);
    gate->highest = greater(gate->highest, middle + NARROWEST_GATE * radius);
}

static tino_gate place_gate(const search *state, const survey *found, int32_t sample, pass_plan plan) {
    const tino_line_rules *rules = &state->rules;
    double slowest = square(SLOWEST) * rules->car.grip * rules->car.turn_radius;
    tino_gate gate = {
        .origin = found->curve.points[sample],
        .across = vec_left(tino_curve_tangent(found->curve, sample)),
        .most_speed_squared = square(rules->car.top_speed),
        .speed_squared = greater(FIRST_SPEED * found->speeds_squared[sample], slowest / 2),
    };
    if (!found->curve.closed && (sample == 0 || sample == found->curve.count - 1)) {
        gate.across = vec_left(state->track->tangents[sample == 0 ? 0 : state->track->row_count - 1]);
        gate.most_speed_squared = greater(square(sample == 0 ? rules->start_speed : rules->end_speed), slowest);
    }
    open_gate(&gate, state, found, sample, plan);
    return gate;
}

static bool improve(search *state, const survey *found, pass_plan plan) {
    bool closed = found->curve.closed;
    int32_t count = tino_curve_pieces(found->curve) / plan.samples_per_gate + (closed ? 0 : 1);
    tino_gate *gates = tino_arena_alloc(&state->scratch, (size_t)count, sizeof *gates);
    state->points = tino_curve_create(&state->kept, count, closed);
    if (!gates || !state->points.points)
        return false;
    for (int32_t i = 0; i < count; i++)
        gates[i] = place_gate(state, found, i * plan.samples_per_gate, plan);
    if (!tino_slalom_optimise(&state->scratch,
                              &(tino_slalom){ &state->rules.car, gates, count, closed, plan.roughness }))
        return false;
    for (int32_t i = 0; i < count; i++) {
        double offset = clamp(gates[i].offset, gates[i].lowest, gates[i].highest);
        state->points.points[i] = vec_along(gates[i].origin, gates[i].across, offset);
    }
    return true;
}

static pass_plan plan_of(int pass) {
    const int last = (int)TINO_COUNT_OF(PLANS) - 1;
    pass_plan plan = PLANS[pass < last ? pass : last];
    for (int repeat = last; repeat < pass; repeat++)
        plan.reach /= 2;
    return plan;
}

// False if there is no memory.
static bool run_passes(search *state) {
    double radii = state->track->layout.length / state->rules.car.turn_radius, last_time = INFINITY;
    tino_curve centre = tino_track_centre(state->track, &state->scratch, (int32_t)(radii / (2 * SAMPLE_SPACING)));
    state->points = tino_curve_smooth(&state->kept, centre, FIRST_SMOOTHING / (2 * SAMPLE_SPACING));
    if (!state->points.points)
        return false;
    for (int pass = 0;; pass++) {
        tino_arena_free(&state->scratch);
        survey found;
        if (!take_survey(state, plan_of(pass).samples_per_gate, &found))
            return false;
        state->worst_cell = found.worst_cell;
        if (found.valid && found.time < state->best_time) {
            state->best = state->points;
            state->best_time = found.time;
        }
        bool settled = pass >= (int)TINO_COUNT_OF(PLANS) && found.valid && found.time > last_time * (1 - SETTLED);
        if (settled || pass == MOST_PASSES)
            return true;
        last_time = found.time;
        if (!improve(state, &found, plan_of(pass)))
            return false;
        if (!(tino_curve_length(state->points) < RUNAWAY * state->track->layout.length))
            return true;
    }
}

static tino_status find_line(search *state, tino_race_line **line, tino_error *error) {
    if (!run_passes(state))
        return tino_no_memory(error);
    if (state->best.points)
        return tino_line_create(state->track, &state->rules, state->best, line, error);
    char cause[TINO_ERROR_SIZE];
    snprintf(cause, sizeof cause, "found no line here that keeps a margin of %g m with a turn_radius of %g m",
             state->rules.margin, state->rules.car.turn_radius);
    const tino_race_row *row = &state->track->rows[tino_track_row(state->track, state->worst_cell)];
    return tino_row_fail(row, TINO_NOT_FOUND, cause, error);
}

tino_status tino_race_line_fastest(const tino_race_track *track, const tino_race_line_desc *desc, tino_race_line **line,
                                   tino_error *error) {
    *line = NULL;
    search state = { .track = track, .best_time = INFINITY };
    state.kept.allocator = state.scratch.allocator = track->arena.allocator;
    TINO_TRY(tino_line_rules_take(track, desc, &state.rules, error));
    TINO_TRY(check_widths(track, state.rules.margin, error));
    tino_status status = find_line(&state, line, error);
    tino_arena_free(&state.scratch);
    tino_arena_free(&state.kept);
    return status;
}
