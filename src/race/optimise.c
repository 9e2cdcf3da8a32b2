// A primal-dual interior-point method. The unknowns are each gate's offset and squared speed. A "leg", from one gate
// to the next, depends on six of them, so each Newton step is one banded solve, and takes time in proportion to the
// track's length. Second derivatives are Gauss-Newton ones, which keeps the system positive definite.
#include "race/optimise.h"

#include "race/band.h"

#include <string.h>

// A leg's unknowns: the offsets of the gate before it, its own two and the one after, and its own squared speeds.
enum {
    OFFSET_BEFORE,
    OFFSET_START,
    OFFSET_END,
    OFFSET_AFTER,
    SPEED_START,
    SPEED_END,
    UNKNOWNS
};

// A leg's limits. Each holds while it is negative. The last three are those of its first gate.
enum {
    FRICTION,
    ENGINE,
    POWER,
    BRAKES,
    SPEED,
    LOWEST,
    HIGHEST,
    LIMITS
};

enum {
    MOST_STEPS = 80
};

// No car swaps sides or lock in an instant. These charge for doing so quickly, in s² for each (grip or lock)²/s.
static const double JERK_COST = 0.01;
static const double STEERING_COST = 0.02;

static const double TIGHTEST = 0.9;        // of the car's tightest curvature; more is charged for
static const double TOO_TIGHT_COST = 1000; // legs' times, for an excess as great as that curvature
static const double FIRST_BARRIER = 0.02;  // of a leg's time
static const double LAST_BARRIER = 2e-5;   // likewise
static const double BARRIER_SHRINK = 0.5;  // in each step
static const double TO_BOUNDARY = 0.99;    // the share of the way to a limit that one step may go
static const double DAMPING = 1e-5;        // legs' times, for moving a gate by the turn radius

// Numbers with their derivatives --------------------------------------------------------------------------------------

typedef struct {
    double value, slope[UNKNOWNS];
} dual;

static inline dual unknown(int which, double value) {
    dual result = { .value = value };
    result.slope[which] = 1;
    return result;
}

// A function of two numbers, given its value and its derivative by each.
static inline dual chain(double value, const dual *a, double by_a, const dual *b, double by_b) {
    dual result = { .value = value };
    for (int k = 0; k < UNKNOWNS; k++)
        result.slope[k] = a->slope[k] * by_a + b->slope[k] * by_b;
    return result;
}

static inline dual weighted(const dual *a, double of_a, const dual *b, double of_b) {
    return chain(a->value * of_a + b->value * of_b, a, of_a, b, of_b);
}

static inline dual product(const dual *a, const dual *b) {
    return chain(a->value * b->value, a, b->value, b, a->value);
}

static inline dual scaled(const dual *a, double factor, double plus) {
    return chain(a->value * factor + plus, a, factor, a, 0);
}

// One leg -------------------------------------------------------------------------------------------------------------

typedef struct {
    int32_t columns[UNKNOWNS]; // where its unknowns are in the system
    dual limits[LIMITS];
    double slack[LIMITS], price[LIMITS]; // price is the Lagrange multiplier
    double slack_step[LIMITS], price_step[LIMITS];
    int first_limit; // an open road's last gate starts no leg, and has only its own limits
} leg;

// A leg's part of the Newton system. Only the lower triangle of `hessian` is used.
typedef struct {
    double gradient[UNKNOWNS], hessian[UNKNOWNS][UNKNOWNS];
} model;

typedef struct {
    const tino_slalom *slalom;
    leg *legs;
    tino_band_row *matrix;
    double *step;
    double leg_time; // a typical one, which sets the scale of costs
    double barrier;
} solver;

static inline void add_term(model *local, const dual *term, double slope, double curvature) {
    for (int a = 0; a < UNKNOWNS; a++) {
        local->gradient[a] += slope * term->slope[a];
        double factor = curvature * term->slope[a];
        for (int b = 0; b < UNKNOWNS; b++)
            local->hessian[a][b] += factor * term->slope[b];
    }
}

static void add_square(model *local, const dual *term, double weight) {
    add_term(local, term, 2 * weight * term->value, 2 * weight);
}

static const tino_gate *gate_at(const tino_slalom *slalom, int32_t index) {
    return &slalom->gates[wrap_index(index, slalom->count, slalom->closed)];
}

static vec crossing(const tino_gate *gate) {
    return vec_along(gate->origin, gate->across, gate->offset);
}

// The curvature at a gate, whose offset is the leg's unknown `which`. It is 2 tan(turn / 2) over the mean step, which
// grows without limit as the path doubles back.
static dual curvature_at(const tino_slalom *slalom, int32_t index, int which) {
    const tino_gate *before = gate_at(slalom, index - 1), *gate = gate_at(slalom, index),
                    *after = gate_at(slalom, index + 1);
    dual result = { 0 };
    if (before == gate || after == gate)
        return result;
    vec in = vec_sub(crossing(gate), crossing(before)), out = vec_sub(crossing(after), crossing(gate));
    double in_length = vec_length(in), out_length = vec_length(out), span = in_length + out_length;
    double tangent = vec_cross(in, out) / (in_length * out_length + vec_dot(in, out));
    result.value = 4 * tangent / span;
    double by_turn = 2 * (1 + square(tangent)) / span, by_span = -result.value / span;
    vec by_in = vec_along(vec_scale(in, by_span / in_length), vec_left(in), -by_turn / square(in_length));
    vec by_out = vec_along(vec_scale(out, by_span / out_length), vec_left(out), by_turn / square(out_length));
    result.slope[which - 1] = -vec_dot(by_in, before->across);
    result.slope[which] = vec_dot(vec_sub(by_in, by_out), gate->across);
    result.slope[which + 1] = vec_dot(by_out, after->across);
    return result;
}

// The leg's length, and how far its ends move sideways against each other.
static dual length_of(const tino_gate *start, const tino_gate *end, dual *sideways) {
    vec way = vec_sub(crossing(end), crossing(start)), unit = vec_unit(way);
    dual length = { .value = vec_length(way) };
    length.slope[OFFSET_START] = -vec_dot(unit, start->across);
    length.slope[OFFSET_END] = vec_dot(unit, end->across);
    *sideways = (dual){ 0 };
    sideways->slope[OFFSET_START] = -vec_cross(unit, start->across);
    sideways->slope[OFFSET_END] = vec_cross(unit, end->across);
    return length;
}

// Adds the leg's time to the model, and returns it.
static double add_time(model *local, const dual *length, const dual *sideways, const dual speeds_squared[2]) {
    double speeds[2] = { sqrt(speeds_squared[0].value), sqrt(speeds_squared[1].value) };
    double sum = speeds[0] + speeds[1], time = 2 * length->value / sum;
    dual speed_sum = chain(sum, &speeds_squared[0], 0.5 / speeds[0], &speeds_squared[1], 0.5 / speeds[1]);
    add_term(local, length, 2 / sum, 0);
    add_term(local, sideways, 0, time / square(length->value));
    add_term(local, &speed_sum, -time / sum, 2 * time / square(sum));
    for (int end = 0; end < 2; end++)
        local->hessian[SPEED_START + end][SPEED_START + end] += time / sum / (4 * speeds[end] * square(speeds[end]));
    return time;
}

static void add_steering_costs(model *local, const tino_race_car *car, const dual curvatures[2], const dual lateral[2],
                               double time) {
    dual jerk = weighted(&lateral[1], 1 / car->grip, &lateral[0], -1 / car->grip);
    dual steering = weighted(&curvatures[1], car->turn_radius, &curvatures[0], -car->turn_radius);
    add_square(local, &jerk, JERK_COST / time);
    add_square(local, &steering, STEERING_COST / time);
    dual excess = scaled(&curvatures[0], copysign(car->turn_radius, curvatures[0].value), -TIGHTEST);
    if (excess.value > 0)
        add_square(local, &excess, TOO_TIGHT_COST * time);
}

// `along` and `across` are the tyres' accelerations, as shares of the grip.
static void set_car_limits(leg *current, const tino_race_car *car, const dual *along, const dual *across,
                           const dual *speed_squared) {
    double by_power = car->power / car->mass / car->grip / sqrt(speed_squared->value);
    current->limits[FRICTION] =
        chain(square(along->value) + square(across->value) - 1, along, 2 * along->value, across, 2 * across->value);
    current->limits[ENGINE] = scaled(along, 1, -car->engine / car->grip);
    current->limits[POWER] =
        chain(along->value - by_power, along, 1, speed_squared, by_power / (2 * speed_squared->value));
    current->limits[BRAKES] = scaled(along, -1, -car->brakes / car->grip);
}

static void model_travel(const tino_slalom *slalom, int32_t index, leg *current, model *local) {
    const tino_race_car *car = slalom->car;
    const tino_gate *start = gate_at(slalom, index), *end = gate_at(slalom, index + 1);
    const dual speeds[2] = { unknown(SPEED_START, start->speed_squared), unknown(SPEED_END, end->speed_squared) };
    const dual curvatures[2] = { curvature_at(slalom, index, OFFSET_START),
                                 curvature_at(slalom, index + 1, OFFSET_END) };
    const dual lateral[2] = { product(&speeds[0], &curvatures[0]), product(&speeds[1], &curvatures[1]) };
    dual sideways, length = length_of(start, end, &sideways);
    add_steering_costs(local, car, curvatures, lateral, add_time(local, &length, &sideways, speeds));

    dual mean = weighted(&speeds[0], 0.5, &speeds[1], 0.5), rise = weighted(&speeds[1], 0.5, &speeds[0], -0.5);
    double gain = rise.value / length.value;
    dual acceleration = chain(gain, &rise, 1 / length.value, &length, -gain / length.value);
    dual along = weighted(&acceleration, 1 / car->grip, &mean, drag_at(car, 1) / car->grip);
    dual across = weighted(&lateral[0], 0.5 / car->grip, &lateral[1], 0.5 / car->grip);
    set_car_limits(current, car, &along, &across, &mean);
    add_term(local, &along, 0, 2 * current->price[FRICTION]);
    add_term(local, &across, 0, 2 * current->price[FRICTION]);
}

// Works out a leg's limits, and the model of its costs.
static model model_leg(const solver *state, int32_t index) {
    const tino_gate *gate = &state->slalom->gates[index];
    double radius = state->slalom->car->turn_radius;
    leg *current = &state->legs[index];
    model local = { 0 };
    if (current->first_limit == FRICTION)
        model_travel(state->slalom, index, current, &local);
    dual speed_squared = unknown(SPEED_START, gate->speed_squared), offset = unknown(OFFSET_START, gate->offset);
    current->limits[SPEED] = scaled(&speed_squared, 1 / gate->most_speed_squared, -1);
    current->limits[LOWEST] = scaled(&offset, -1 / radius, gate->lowest / radius);
    current->limits[HIGHEST] = scaled(&offset, 1 / radius, -gate->highest / radius);
    local.hessian[OFFSET_START][OFFSET_START] += DAMPING * state->leg_time / square(radius);
    return local;
}

// Newton steps --------------------------------------------------------------------------------------------------------

// Slacks and prices are eliminated here, and recovered by `follow_step`.
static void add_leg(solver *state, int32_t index) {
    const leg *current = &state->legs[index];
    model local = model_leg(state, index);
    for (int k = current->first_limit; k < LIMITS; k++) {
        double stiffness = current->price[k] / current->slack[k];
        double breach = current->limits[k].value + current->slack[k];
        add_term(&local, &current->limits[k], state->barrier / current->slack[k] + stiffness * breach, stiffness);
    }
    for (int a = 0; a < UNKNOWNS; a++) {
        state->step[current->columns[a]] -= local.gradient[a];
        for (int b = 0; b <= a; b++)
            tino_band_add(state->matrix, current->columns[a], current->columns[b], local.hessian[a][b]);
    }
}

static void keep_positive(double value, double change, double most_share, double *stride) {
    if (-change * *stride > most_share * value)
        *stride = most_share * value / -change;
}

typedef struct {
    double primal, price;
} strides;

static void follow_step(const solver *state, int32_t index, strides *stride) {
    leg *current = &state->legs[index];
    double moves[UNKNOWNS];
    for (int a = 0; a < UNKNOWNS; a++)
        moves[a] = state->step[current->columns[a]];
    keep_positive(state->slalom->gates[index].speed_squared, moves[SPEED_START], 0.5, &stride->primal);
    for (int k = current->first_limit; k < LIMITS; k++) {
        double limit = current->limits[k].value;
        for (int a = 0; a < UNKNOWNS; a++)
            limit += current->limits[k].slope[a] * moves[a];
        current->slack_step[k] = -limit - current->slack[k];
        current->price_step[k] =
            (state->barrier - current->price[k] * current->slack_step[k]) / current->slack[k] - current->price[k];
        keep_positive(current->slack[k], current->slack_step[k], TO_BOUNDARY, &stride->primal);
        keep_positive(current->price[k], current->price_step[k], TO_BOUNDARY, &stride->price);
    }
}

// Returns the sum of the leg's slacks times their prices.
static double move_leg(const solver *state, int32_t index, strides stride) {
    leg *current = &state->legs[index];
    tino_gate *gate = &state->slalom->gates[index];
    gate->offset += stride.primal * state->step[current->columns[OFFSET_START]];
    gate->speed_squared += stride.primal * state->step[current->columns[SPEED_START]];
    double gap = 0;
    for (int k = current->first_limit; k < LIMITS; k++) {
        current->slack[k] += stride.primal * current->slack_step[k];
        current->price[k] += stride.price * current->price_step[k];
        gap += current->slack[k] * current->price[k];
    }
    return gap;
}

// False if rounding has made the step useless; nothing is then moved.
static bool take_step(solver *state, double *mean_gap) {
    int32_t count = state->slalom->count;
    memset(state->matrix, 0, 2 * (size_t)count * sizeof *state->matrix);
    memset(state->step, 0, 2 * (size_t)count * sizeof *state->step);
    for (int32_t i = 0; i < count; i++)
        add_leg(state, i);
    tino_band_solve(state->matrix, 2 * count, state->step);
    if (!isfinite(state->step[0])) // the solve ends here, and carries any NaN with it
        return false;
    strides stride = { 1, 1 };
    for (int32_t i = 0; i < count; i++)
        follow_step(state, i, &stride);
    *mean_gap = 0;
    for (int32_t i = 0; i < count; i++)
        *mean_gap += move_leg(state, i, stride) / count / LIMITS;
    return true;
}

// A ring is folded flat, first gate beside last, so that neighbours stay near each other in the system.
static int32_t column_of(const tino_slalom *slalom, int32_t index) {
    index = wrap_index(index, slalom->count, slalom->closed);
    if (!slalom->closed)
        return 2 * index;
    return 2 * (2 * index < slalom->count ? 2 * index : 2 * (slalom->count - index) - 1);
}

static void start_leg(solver *state, int32_t index) {
    const tino_slalom *slalom = state->slalom;
    leg *current = &state->legs[index];
    for (int a = OFFSET_BEFORE; a <= OFFSET_AFTER; a++)
        current->columns[a] = column_of(slalom, index + a - OFFSET_START);
    current->columns[SPEED_START] = current->columns[OFFSET_START] + 1;
    current->columns[SPEED_END] = current->columns[OFFSET_END] + 1;
    current->first_limit = slalom->closed || index + 1 < slalom->count ? FRICTION : SPEED;
    model_leg(state, index);
    for (int k = current->first_limit; k < LIMITS; k++) {
        current->slack[k] = greater(fabs(current->limits[k].value), sqrt(state->barrier / state->leg_time));
        current->price[k] = state->barrier / current->slack[k];
    }
}

static double typical_leg_time(const tino_slalom *slalom) {
    double time = 0;
    for (int32_t i = 1; i < slalom->count; i++) {
        const tino_gate *start = &slalom->gates[i - 1], *end = start + 1;
        time +=
            2 * vec_distance(crossing(start), crossing(end)) / (sqrt(start->speed_squared) + sqrt(end->speed_squared));
    }
    return time / (slalom->count - 1);
}

bool tino_slalom_optimise(tino_arena *scratch, const tino_slalom *slalom) {
    size_t count = (size_t)slalom->count;
    solver state = {
        .slalom = slalom,
        .legs = tino_arena_alloc(scratch, count, sizeof *state.legs),
        .matrix = tino_arena_alloc(scratch, 2 * count, sizeof *state.matrix),
        .step = tino_arena_alloc(scratch, 2 * count, sizeof *state.step),
        .leg_time = typical_leg_time(slalom),
    };
    if (!state.legs || !state.matrix || !state.step)
        return false;
    state.barrier = FIRST_BARRIER * slalom->roughness * state.leg_time;
    for (int32_t i = 0; i < slalom->count; i++)
        start_leg(&state, i);
    double mean_gap = INFINITY;
    for (int steps = 0; steps < MOST_STEPS && mean_gap > LAST_BARRIER * state.leg_time; steps++) {
        if (!take_step(&state, &mean_gap))
            break;
        state.barrier = BARRIER_SHRINK * mean_gap;
    }
    return true;
}
