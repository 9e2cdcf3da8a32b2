// A plain car to train and test with: two axles whose tyres slip, under a body shaped like a capsule.
#include "race/car.h"

static const double LONGEST_STEP = 1.0 / 100; // s

// Side force, in grips for each radian of slip. The front lets go first, as on a road car.
static const double FRONT_STIFFNESS = 17, REAR_STIFFNESS = 26;
static const double REAR_GRIP = 1.08;

static const double REVERSE_SPEED = 0.1; // of the top speed
static const double BOUNCE = 0.2;        // of the speed at which two cars meet

// Velocity in the car's own frame: x forward and y to the left.
typedef struct {
    vec velocity;
    double yaw_rate;
} body;

static vec rotated(vec a, vec turn) {
    return vec_add(vec_scale(turn, a.x), vec_scale(vec_left(turn), a.y));
}

static vec unrotated(vec a, vec turn) {
    return (vec){ vec_dot(turn, a), vec_cross(turn, a) };
}

// An axle's acceleration in its wheels' frame. The pedals take their part of the grip first. The side force follows a
// parabola up to the rest, and at a crawl it is no more than stops the slide within the step.
static vec tyre_force(vec velocity, double push, double grip, double stiffness, double dt) {
    push = clamp(push, -grip, grip);
    double spare = spare_grip(grip, push);
    double linear = stiffness * velocity.y / greater(fabs(velocity.x), stiffness * dt);
    double side = fabs(linear) >= 2 * spare ? copysign(spare, linear) : linear * (1 - fabs(linear) / (4 * spare));
    return (vec){ push, -side };
}

static double pedal_push(const tino_race_car *car, tino_race_controls controls, double forward, double dt) {
    double way = controls.reverse ? -1 : 1, limit = car->top_speed * (controls.reverse ? REVERSE_SPEED : 1);
    double drive = way * forward < limit ? way * clamp(controls.throttle, 0, 1) * engine_at(car, fabs(forward)) : 0;
    double braking = clamp(controls.brake, 0, 1) * car->brakes;
    return drive - clamp(forward / dt + drive, -braking, braking);
}

// More lock than the front tyres can use would only scrub them, so the wheels stop there, as in most games.
static double useful_steer(const tino_race_car *car, const body *state, double steer) {
    const double peak_slip = 2 / FRONT_STIFFNESS;
    double forward = state->velocity.x, crawl = sqrt(car->grip * car->turn_radius) / 2;
    if (forward < crawl)
        return steer;
    double travel = (state->velocity.y + state->yaw_rate * car->wheelbase / 2) / forward;
    return clamp(steer, lesser(travel - peak_slip, 0), greater(travel + peak_slip, 0));
}

// The weight is shared evenly between the axles, and acts at them.
static void accelerate(const tino_race_car *car, body *state, vec wheels, double push, double surface, double dt) {
    double arm = car->wheelbase / 2, grip = car->grip * surface;
    vec swing = { 0, arm * state->yaw_rate };
    vec front =
        tyre_force(unrotated(vec_add(state->velocity, swing), wheels), push, grip, FRONT_STIFFNESS * car->grip, dt);
    vec rear = tyre_force(vec_sub(state->velocity, swing), push, grip * REAR_GRIP, REAR_STIFFNESS * car->grip, dt);
    front = rotated(front, wheels);
    state->velocity = vec_along(state->velocity, vec_add(front, rear), dt / 2);
    state->velocity = vec_scale(state->velocity, 1 / (1 + drag_at(car, 1) * vec_length(state->velocity) * dt));
    state->yaw_rate += (front.y - rear.y) / (2 * arm) * dt;
}

static body body_of(const tino_race_motion *motion) {
    return (body){ vec_scale(vec_at_angle(motion->slip), motion->speed), motion->yaw_rate };
}

static void set_body(tino_race_motion *motion, body state) {
    const double at_rest = 1e-3; // m/s
    motion->speed = vec_length(state.velocity);
    motion->slip = motion->speed > at_rest ? atan2(state.velocity.y, state.velocity.x) : 0;
    motion->speed = motion->speed > at_rest ? motion->speed : greater(state.velocity.x, 0);
    motion->yaw_rate = state.yaw_rate;
}

void tino_race_move(const tino_race_car *car, tino_race_motion *motion, tino_race_controls controls, double surface,
                    double dt) {
    const tino_race_car figures = car ? *car : tino_race_default_car();
    int steps = (int)ceil(clamp(dt, 0, 1) / LONGEST_STEP);
    double lock = steering_lock(&figures);
    body state = body_of(motion);
    for (int i = 0; i < steps; i++) {
        double step = dt / steps;
        vec wheels = vec_at_angle(useful_steer(&figures, &state, clamp(controls.steer, -lock, lock)));
        accelerate(&figures, &state, wheels, pedal_push(&figures, controls, state.velocity.x, step), surface, step);
        vec velocity = rotated(state.velocity, vec_at_angle(motion->heading));
        motion->x += velocity.x * step;
        motion->y += velocity.y * step;
        motion->heading = wrap_angle(motion->heading + state.yaw_rate * step);
        state.velocity = unrotated(state.velocity, vec_at_angle(state.yaw_rate * step));
    }
    set_body(motion, state);
}

// Collisions ----------------------------------------------------------------------------------------------------------

// The line down a car's middle. Its body is everything within half its width of this.
typedef struct {
    vec tail, nose;
} spine;

static spine spine_of(const tino_race_car *car, const tino_race_motion *motion) {
    vec half = vec_scale(vec_at_angle(motion->heading), greater(car->length - car->width, 0) / 2);
    return (spine){ vec_sub(position_of(motion), half), vec_add(position_of(motion), half) };
}

// Bouncing between two segments closes in on their nearest points. Parallel ones meet near their middles.
static void nearest_points(spine one, spine other, vec *on_one, vec *on_other) {
    const int rounds = 8;
    *on_one = vec_mix(one.tail, one.nose, 0.5);
    for (int i = 0; i < rounds; i++) {
        *on_other = nearest_on_segment(*on_one, other.tail, other.nose);
        *on_one = nearest_on_segment(*on_other, one.tail, one.nose);
    }
}

static double speed_towards(const tino_race_motion *motion, vec normal, double lever) {
    return motion->speed * vec_dot(vec_at_angle(motion->heading + motion->slip), normal) + motion->yaw_rate * lever;
}

static void shove(tino_race_motion *motion, vec move, vec velocity, double spin) {
    body state = body_of(motion);
    state.velocity = vec_add(state.velocity, unrotated(velocity, vec_at_angle(motion->heading)));
    state.yaw_rate += spin;
    set_body(motion, state);
    motion->x += move.x;
    motion->y += move.y;
}

bool tino_race_collide(const tino_race_car *car, tino_race_motion *one, tino_race_motion *other, double *impact) {
    const tino_race_car figures = car ? *car : tino_race_default_car();
    if (vec_distance(position_of(one), position_of(other)) >= greater(figures.length, figures.width))
        return false;
    vec on_one, on_other;
    nearest_points(spine_of(&figures, one), spine_of(&figures, other), &on_one, &on_other);
    double apart = vec_distance(on_one, on_other), overlap = figures.width - apart;
    if (overlap <= 0)
        return false;
    vec normal = vec_unit(apart > 0 ? vec_sub(on_other, on_one) : vec_sub(position_of(other), position_of(one)));
    double one_lever = vec_cross(vec_sub(on_one, position_of(one)), normal);
    double other_lever = vec_cross(vec_sub(on_other, position_of(other)), normal);
    double closing = greater(0, speed_towards(one, normal, one_lever) - speed_towards(other, normal, other_lever));
    double inertia = square(figures.wheelbase / 2); // for each kg
    double impulse = (1 + BOUNCE) * closing / (2 + (square(one_lever) + square(other_lever)) / inertia);
    shove(one, vec_scale(normal, -overlap / 2), vec_scale(normal, -impulse), -impulse * one_lever / inertia);
    shove(other, vec_scale(normal, overlap / 2), vec_scale(normal, impulse), impulse * other_lever / inertia);
    if (impact)
        *impact = closing;
    return true;
}
