// Following a path in a car that the driver knows little about.
#include "race/driver.h"

#include "base/error.h"

// Shares of the grip that an expert plans with, and the shares of those and of the throttle that a novice gives up.
static const double CORNERING = 0.935, BRAKING = 0.95;
static const double WEAK_BRAKING = 0.99; // of brakes that are too weak to slide the tyres
static const double NOVICE_CORNERING = 0.25, NOVICE_BRAKING = 0.35, NOVICE_THROTTLE = 0.3;
static const double LAPSE_SPEED = 0.05, LAPSE_WANDER = 0.25; // a novice's worst: a share of the speed, and a lane
static const double LAPSE_TIME = 4;                          // s

static const double SHORTEST_STEP = 1e-6; // s from which motion can be told

static const double LANE_GRIP = 0.25;  // the share that a change of lane takes
static const double LANE_EASING = 0.4; // s

// The gains of steering and pedals come from a search over firm, soft, nearly neutral and slipless cars, stepped at 30
// to 100 Hz. Speeds are in the driver's `slow_speed`.
static const double PREVIEW = 0.24;                 // s that a fast car takes to answer the wheel
static const double RETURN_TIME = 1, DAMPING = 7.6; // s to get back to its path; 1/s against any other sideways speed
static const double LEAST_PACE = 1.2;               // it steers no harder than it would at this speed
static const double STEEPEST_REJOIN = 0.6;          // rad, at that speed
static const double MOST_TURN = 1.12;               // of the grip, that it asks for
static const double YAW_GAIN = 0.44, STEER_LAG = 0.74;
static const double TYRE_CURVE = 0.73;
static const double FIRST_UNDERSTEER = 0.034, MOST_UNDERSTEER = 0.12; // rad
static const double LEARNING = 2.2;                                   // 1/s
static const double FREE_SLIP = 0.055, SLIP_GAIN = 0.76;              // rad at the tail; steering for each rad more

static const double PEDAL_PREVIEW = 0.07;                    // s
static const double SPEED_GAIN = 7.7, TRAFFIC_GAIN = 10;     // m/s² for each m/s from the wanted speed
static const double PEDAL_GRIP = 1.04;                       // of the grip, that steering and pedals share
static const double LEAST_BRAKE = 0.55, TRAFFIC_BRAKE = 0.6; // of the grip, however hard it steers
static const double GENTLE_BRAKE = 0.2, NEARLY = 0.015;      // the least instead, when it is that far under its speed
static const double OVERTURN = 0.5;                          // the weight of turning that it did not ask for
static const double WIDE_CAUTION = 0.33;                     // how much it slows when it is a car's width wide
static const double LEAST_CONFIDENCE = 0.7, DOUBT = 0.03, REASSURANCE = 0.0005; // the last two for each second

// Senses --------------------------------------------------------------------------------------------------------------

// What the game does not tell is worked out from the last step. The chord of that step lags the course by half its
// turn.
static void estimate_motion(tino_self *now, const tino_self *was, const tino_race_motion *car, double dt) {
    vec moved = vec_sub(now->position, was->position);
    double turned = wrap_angle(now->heading - was->heading);
    bool stepped = dt > SHORTEST_STEP && vec_length(moved) > now->speed * dt / 4;
    if (!isfinite(car->yaw_rate))
        now->yaw_rate = stepped ? turned / dt : was->yaw_rate;
    if (!isfinite(car->slip))
        now->slip = stepped ? wrap_angle(atan2(moved.y, moved.x) + turned / 2 - now->heading) : was->slip;
}

static bool is_near(const tino_race_driver *driver, const tino_section *section, vec position) {
    return vec_distance(position, section->on_line) < section->left_edge - section->right_edge + 4 * driver->car.length;
}

// A car that is far from where it was on the track has been moved, or has crossed the infield.
static bool find_station(const tino_race_driver *driver, tino_self *now, bool jumped) {
    const tino_race_line *line = driver->line;
    now->station = tino_route_walk(line, driver->self.station, now->position);
    now->section = tino_route_section(line, now->station);
    if (!jumped && is_near(driver, &now->section, now->position))
        return false;
    double found = tino_route_find(line, 0, line->curve.count - 1, now->position, vec_at_angle(now->heading));
    tino_section there = tino_route_section(line, found);
    if (!jumped && !is_near(driver, &there, now->position))
        return false;
    now->station = found;
    now->section = there;
    return true;
}

static void sense(tino_race_driver *driver, const tino_race_motion *car, double dt) {
    const tino_self *was = &driver->self;
    tino_self now = { .position = position_of(car), .heading = car->heading, .speed = fabs(car->speed) };
    now.slip = isfinite(car->slip) ? wrap_angle(car->slip + (car->speed < 0 ? PI : 0)) : 0;
    now.yaw_rate = isfinite(car->yaw_rate) ? car->yaw_rate : 0;
    double most_move = 2 * greater(now.speed, was->speed) * dt + 2 * driver->car.length;
    bool jumped = !driver->located || vec_distance(now.position, was->position) > most_move;
    if (!jumped)
        estimate_motion(&now, was, car, dt);
    if (now.speed < driver->slow_speed / 20)
        now.slip = 0; // at a standstill it is noise
    bool found_anew = find_station(driver, &now, jumped);
    if (driver->line->curve.closed)
        now.station -= driver->line->curve.count * floor(now.station / driver->line->curve.count);
    now.lateral = tino_lateral(&now.section, now.position);
    if (found_anew) {
        driver->lane = tino_lane_at(&now.section, now.lateral);
        driver->lane_speed = 0;
    }
    driver->self = now;
    driver->located = true;
}

// A less skilled driver's pace and line wander slowly.
static void let_mind_wander(tino_race_driver *driver, double dt) {
    driver->until_lapse -= dt;
    if (driver->until_lapse <= 0) {
        driver->until_lapse = LAPSE_TIME * (0.5 + tino_random_unit(&driver->random));
        driver->next_lapse = 2 * tino_random_unit(&driver->random) - 1;
    }
    driver->lapse = smoothed(driver->lapse, driver->next_lapse, dt, LAPSE_TIME / 2);
}

// Lanes ---------------------------------------------------------------------------------------------------------------

// The lane eases sideways no faster than it can stop again, and takes little grip to do so.
static void change_lane(tino_race_driver *driver, double goal, double dt) {
    const tino_section *section = &driver->self.section;
    if (driver->passing && driver->self.speed < driver->slow_speed / 2)
        driver->lane = goal; // from a crawl it can pull out as sharply as it likes
    if (goal == 0)
        goal = LAPSE_WANDER * driver->handicap * driver->lapse;
    double room = fabs(tino_lane_lateral(section, copysign(1, driver->lane != 0 ? driver->lane : goal)));
    double metres_a_lane = greater(room, 2 * driver->car.width), way = (goal - driver->lane) * metres_a_lane;
    double push = LANE_GRIP * driver->car.grip;
    double wanted = lesser(lesser(tino_driver_swerve(driver), sqrt(push * fabs(way))), fabs(way) / LANE_EASING);
    driver->lane_speed = approach(driver->lane_speed, copysign(wanted, way), push * dt);
    driver->lane = clamp(driver->lane + driver->lane_speed / metres_a_lane * dt, -1, 1);
    driver->lane_drift = fabs(driver->lane) < 1 ? driver->lane_speed * room / metres_a_lane : 0;
}

// Steering ------------------------------------------------------------------------------------------------------------

typedef struct {
    double curvature; // that it asks of the car
    double wide;      // m by which it is outside its path in a bend
} turning;

static turning aim(const tino_race_driver *driver) {
    const tino_self *self = &driver->self;
    const tino_race_line *line = driver->line;
    tino_waypoint here = tino_route_waypoint(line, driver->lane, self->station);
    double answer_time = PREVIEW * driver->time_scale * self->speed / (self->speed + driver->slow_speed);
    tino_waypoint ahead =
        tino_route_waypoint(line, driver->lane, self->station + answer_time * self->speed / line->spacing);
    double pace = greater(self->speed, LEAST_PACE * driver->slow_speed);
    double error = vec_cross(here.tangent, vec_sub(self->position, here.point));
    double slip = fabs(self->slip) < PI / 2 ? self->slip : 0;
    double course = vec_angle(here.tangent, vec_at_angle(self->heading + slip));
    double most_closing = STEEPEST_REJOIN * LEAST_PACE * driver->slow_speed;
    double closing =
        clamp(driver->lane_drift - error / (RETURN_TIME * driver->time_scale), -most_closing, most_closing);
    double correction = DAMPING / driver->time_scale * (closing / pace - course) / pace;
    double load = clamp(square(self->speed) * here.curvature / driver->car.grip, -1, 1);
    return (turning){ ahead.curvature + correction, greater(0, -error * load) };
}

// Tyres need ever more slip as they near their limit.
static double tyre_load(double acceleration, double grip) {
    double share = clamp(acceleration / grip, -1, 1);
    return share * (1 + TYRE_CURVE * square(square(share))) / (1 + TYRE_CURVE);
}

// Whatever steering the yaw rate keeps asking for is understeer, which it then allows for in advance.
static void learn_understeer(tino_race_driver *driver, double yaw_steer, double load, double dt) {
    if (driver->self.speed > driver->slow_speed && !driver->view.in_trouble)
        driver->understeer = clamp(driver->understeer + LEARNING * yaw_steer * load * dt, 0, MOST_UNDERSTEER);
}

// A sliding tail is caught by steering into the slide.
static double countersteer(const tino_race_driver *driver) {
    const tino_self *self = &driver->self;
    double tail = self->slip - driver->car.wheelbase / 2 * self->yaw_rate / greater(self->speed, driver->slow_speed);
    double free = FREE_SLIP * driver->slip_scale;
    return fabs(self->slip) < PI / 2 ? SLIP_GAIN * (tail - clamp(tail, -free, free)) : 0;
}

static double steering(tino_race_driver *driver, double curvature, double dt) {
    const tino_self *self = &driver->self;
    const tino_race_car *car = &driver->car;
    double tightest = lesser(MOST_TURN * car->grip / square(self->speed), 1 / car->turn_radius);
    curvature = clamp(curvature, -tightest, tightest);
    double load = tyre_load(square(self->speed) * curvature, car->grip);
    double yaw_gain = YAW_GAIN * car->wheelbase / driver->slow_speed;
    double yaw_steer = yaw_gain * (self->speed * curvature - self->yaw_rate);
    learn_understeer(driver, yaw_steer, load, dt);
    double steer = atan(car->wheelbase * curvature) + driver->understeer * driver->slip_scale * load + yaw_steer +
                   countersteer(driver);
    // A car with no tyre slip answers the wheel within the step. This much lag keeps it from ringing.
    double lag_steps = STEER_LAG * yaw_gain * self->speed / car->wheelbase + 0.5;
    return smoothed(driver->steer, clamp(steer, -steering_lock(car), steering_lock(car)), 1, lag_steps);
}

// Pedals --------------------------------------------------------------------------------------------------------------

// It must be slow enough both for the lane that it is in and for the one that it is moving to.
static double planned_speed_squared(const tino_race_driver *driver, double goal, double station) {
    return lesser(tino_route_speed_squared(driver->line, &driver->plan, driver->lane, station),
                  tino_route_speed_squared(driver->line, &driver->plan, goal, station));
}

// The acceleration that keeps to the plan.
static double planned_acceleration(const tino_race_driver *driver, double goal, double wide) {
    const tino_self *self = &driver->self;
    double station = self->station + PEDAL_PREVIEW * driver->time_scale * self->speed / driver->line->spacing;
    double now = planned_speed_squared(driver, goal, station), next = planned_speed_squared(driver, goal, station + 1);
    double lapse = LAPSE_SPEED * driver->handicap * fabs(driver->lapse);
    double caution = driver->confidence * (1 - lapse) / (1 + WIDE_CAUTION * lesser(wide / driver->car.width, 1));
    double wanted = caution * sqrt(now), slope = square(caution) * (next - now) / (2 * driver->line->spacing);
    return slope * lesser(self->speed / wanted, 1) + SPEED_GAIN * (wanted - self->speed);
}

// Braking in a bend takes the grip that would bring it back to its path, so it does so only when it is too fast.
static double least_brake(const tino_race_driver *driver, double goal) {
    double planned = driver->confidence * sqrt(planned_speed_squared(driver, goal, driver->self.station));
    return mix(GENTLE_BRAKE, LEAST_BRAKE, clamp(1 + (driver->self.speed / planned - 1) / NEARLY, 0, 1));
}

// Steering has the first call on the grip.
static tino_race_controls pedals(const tino_race_driver *driver, const tino_intent *intent, turning turn) {
    const tino_race_car *car = &driver->car;
    double speed = driver->self.speed, drag = drag_at(car, square(speed));
    double asked = square(speed) * fabs(turn.curvature);
    double sideways = asked + OVERTURN * greater(0, fabs(speed * driver->self.yaw_rate) - asked);
    double spare = spare_grip(PEDAL_GRIP * car->grip, sideways);
    double most_drive = lesser(spare, engine_at(car, speed) * (1 - NOVICE_THROTTLE * driver->handicap));
    if (speed < driver->slow_speed)
        most_drive = greater(most_drive, lesser(LEAST_BRAKE * car->grip, car->engine));
    double most_brake = greater(spare, least_brake(driver, intent->lane) * car->grip);
    double push = clamp(planned_acceleration(driver, intent->lane, turn.wide) + drag, -most_brake, most_drive);
    double for_traffic = TRAFFIC_GAIN * (intent->speed_limit - speed) + drag;
    if (intent->speed_limit == 0)
        for_traffic = -car->grip;
    return pedals_for(car, speed, lesser(push, greater(for_traffic, -greater(most_brake, TRAFFIC_BRAKE * car->grip))));
}

// A game's car may have less grip than the driver was told.
static void weigh_confidence(tino_race_driver *driver, double wide, double dt) {
    bool alone = driver->view.ahead > 0 && driver->view.behind > 0 && fabs(driver->lane) < LAPSE_WANDER;
    bool sliding_wide = wide > driver->car.width / 2 && alone && !driver->view.in_trouble;
    driver->confidence = clamp(driver->confidence + (sliding_wide ? -DOUBT : REASSURANCE) * dt, LEAST_CONFIDENCE, 1);
}

static bool is_at_road_end(const tino_race_driver *driver) {
    return !driver->line->curve.closed && driver->self.station >= driver->line->curve.count - 1;
}

tino_race_controls tino_race_driver_control(tino_race_driver *driver, const tino_race_motion *car,
                                            const tino_race_motion *rivals, size_t rival_count, double dt) {
    sense(driver, car, dt);
    if (is_at_road_end(driver))
        return (tino_race_controls){ .brake = 1 };
    let_mind_wander(driver, dt);
    tino_driver_notice_trouble(driver, dt);
    tino_intent intent = tino_driver_read_traffic(driver, rivals, rival_count, dt);
    tino_race_controls controls;
    if (!tino_driver_is_recovering(driver) || !tino_driver_recover(driver, &intent, dt, &controls)) {
        change_lane(driver, intent.lane, dt);
        turning turn = aim(driver);
        weigh_confidence(driver, turn.wide, dt);
        controls = pedals(driver, &intent, turn);
        controls.steer = steering(driver, turn.curvature, dt);
        tino_driver_note_stall(driver, controls.throttle > 0 || driver->view.room, dt);
    }
    driver->steer = controls.steer;
    return controls;
}

// Making one ----------------------------------------------------------------------------------------------------------

static tino_race_car figures_to_plan_with(tino_race_car car, double handicap) {
    car.brakes = lesser(car.brakes * WEAK_BRAKING, car.grip * BRAKING) * (1 - NOVICE_BRAKING * handicap);
    car.grip *= CORNERING * (1 - NOVICE_CORNERING * handicap);
    car.engine *= 1 - NOVICE_THROTTLE * handicap;
    car.power *= 1 - NOVICE_THROTTLE * handicap;
    return car;
}

tino_status tino_race_driver_create(const tino_race_line *line, const tino_race_driver_desc *desc,
                                    tino_race_driver **driver, tino_error *error) {
    const tino_race_driver_desc given = desc ? *desc : (tino_race_driver_desc){ 0 };
    tino_race_car car;
    *driver = NULL;
    TINO_TRY(tino_race_car_take(given.car, &car, error));
    TINO_TRY(tino_race_check_range("handicap", given.handicap, 0, 1, error));
    tino_race_driver *made = tino_alloc(&line->arena.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made = (tino_race_driver){
        .view = { .ahead = INFINITY, .behind = INFINITY },
        .line = line,
        .arena = { .allocator = line->arena.allocator },
        .car = car,
        .planning = figures_to_plan_with(car, given.handicap),
        .slow_speed = sqrt(car.grip * car.turn_radius),
        .time_scale = sqrt(lesser(car.wheelbase / tino_race_default_car().wheelbase, 1)),
        .slip_scale = clamp(car.grip / tino_race_default_car().grip, 1, 2),
        .can_reverse = given.can_reverse,
        .understeer = FIRST_UNDERSTEER,
        .confidence = 1,
        .rival_pace = 1,
        .handicap = given.handicap,
        .random = tino_random_seeded(given.seed),
    };
    if (!tino_route_plan(line, &made->planning, &made->arena, &made->plan)) {
        tino_race_driver_destroy(made);
        return tino_no_memory(error);
    }
    *driver = made;
    return TINO_OK;
}

void tino_race_driver_destroy(tino_race_driver *driver) {
    if (!driver)
        return;
    tino_arena_free(&driver->arena);
    tino_free(&driver->arena.allocator, driver);
}

void tino_race_driver_set_tactic(tino_race_driver *driver, tino_race_tactic tactic) {
    driver->tactic = tactic;
}

const tino_race_view *tino_race_driver_view(const tino_race_driver *driver) {
    return &driver->view;
}
