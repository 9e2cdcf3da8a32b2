// Other cars: following, passing, defending, and leaving room.
#include "race/driver.h"

// Following
static const double BRAKING = 0.6;      // the share of its brakes that it counts on
static const double HEADWAY = 0.12;     // s
static const double LEAST_GAP = 0.3;    // car lengths
static const double STANDING_GAP = 1.5; // car lengths more behind a car that stands, to steer round it
static const double REGAIN_TIME = 0.7;  // s in which it drops back when it is too close

// Side by side
static const double ELBOW_ROOM = 0.45;                    // car widths between cars
static const double NEAR = 2;                             // times the clearance
static const double FORESIGHT = 0.6;                      // s by which it foresees a car's coming alongside
static const double DRIFT_TIME = 0.5, SQUEEZE_TIME = 0.9; // s of sideways motion that it steers for, and lifts for
static const double WARY_SPEED = 1.6;    // times `slow_speed`: the most by which it outruns a car that it barely clears
static const double GIVE_WAY_TIME = 2.5; // s

// Passing and defending
static const double PASSING_LANES[] = { 0.35, -0.35, 0.55, -0.55, 0.8, -0.8, 1, -1 };
static const double FORECAST_STEP = 0.2, FORECAST_INTERVAL = 0.1; // s
static const double CATCHING = 0.8, STILL_PASSING = 1.2,
                    IN_SIGHT = 2;     // s behind a car: to start a pass, to go on, to look for one
static const double OPTIMISM = 0.03;  // of a rival's speed; twice that once a pass is under way
static const double PACE_LAG = 1.5;   // s
static const double OVERSPEED = 1.03; // the most by which it may be too fast for a lane that it moves to
static const double COVERING_LANE = 0.4, COVER_TIME = 2.5, SLIGHT_BEND = 0.15; // the last two in s and rad

enum {
    MOST_SEEN = 16, // the nearest
    FORECAST_STEPS = 25,
};

// A rival, in the track's frame.
typedef struct {
    double station;
    tino_section section;
    double along; // m from the driver's centre to its centre; negative behind
    double gap;   // m between bumpers; negative when they overlap
    double lateral;
    double speed;     // along the track
    double drift;     // m/s at which its lateral place grows
    double clearance; // the difference in lateral places at which the two pass safely
} sighting;

typedef struct {
    sighting cars[MOST_SEEN];
    int count;
    double drift;          // the driver's own
    const sighting *ahead; // the one that will hold it up soonest, or NULL
} traffic;

static double deceleration(const tino_race_driver *driver) {
    return BRAKING * lesser(driver->car.brakes, driver->car.grip);
}

// Seeing --------------------------------------------------------------------------------------------------------------

static double drift_of(const tino_race_line *line, double station, vec velocity) {
    return vec_cross(tino_route_waypoint(line, 0, station).tangent, velocity);
}

// False if the rival is not on the track near the driver.
static bool sight(const tino_race_driver *driver, const tino_race_motion *rival, sighting *seen) {
    const tino_race_line *line = driver->line;
    const tino_race_car *car = &driver->car;
    const tino_self *self = &driver->self;
    vec position = position_of(rival), offset = vec_sub(position, self->position);
    double near = 4 * car->length, half_lap = line->path.length / 2;
    double front = near + square(self->speed) / (2 * deceleration(driver)) + 2 * self->speed;
    double back = near + GIVE_WAY_TIME * fabs(rival->speed), distance = vec_length(offset);
    if (distance > greater(front, back))
        return false;
    double winding = 3 * distance + near; // the most that the way there is taken to be
    seen->station =
        tino_route_find(line, self->station - lesser(lesser(back, winding), half_lap) / line->spacing,
                        self->station + lesser(lesser(front, winding), half_lap) / line->spacing, position, (vec){ 0 });
    const tino_section *section = &seen->section;
    seen->section = tino_route_section(line, seen->station);
    seen->lateral = tino_lateral(section, position);
    if (seen->lateral > section->left_edge + car->length || seen->lateral < section->right_edge - car->length ||
        fabs(vec_dot(vec_sub(position, section->on_line), section->forward)) > car->length)
        return false;

    seen->along = (seen->station - self->station) * line->spacing;
    if (fabs(seen->along) < near) // a lane in a bend is not as long as the line
        seen->along = vec_dot(offset, vec_unit(vec_add(section->forward, self->section.forward)));
    seen->gap = fabs(seen->along) - car->length;
    vec facing = vec_at_angle(rival->heading);
    vec course = isfinite(rival->slip) ? vec_at_angle(rival->heading + rival->slip) : facing;
    seen->speed = rival->speed * vec_dot(course, section->forward);
    seen->drift = drift_of(line, seen->station, vec_scale(course, rival->speed));
    double askew = fabs(vec_cross(facing, vec_at_angle(self->heading))),
           across = fabs(vec_cross(facing, section->forward));
    seen->clearance = (1 + ELBOW_ROOM) * car->width + lesser(askew, across) * greater(car->length - car->width, 0) / 2;
    return true;
}

static void look_round(const tino_race_driver *driver, const tino_race_motion *rivals, size_t count, traffic *seen) {
    const tino_self *self = &driver->self;
    seen->count = 0;
    seen->drift = count > 0 ? drift_of(driver->line, self->station,
                                       vec_scale(vec_at_angle(self->heading + self->slip), self->speed))
                            : 0;
    for (size_t i = 0; i < count; i++) {
        sighting one;
        if (!sight(driver, &rivals[i], &one))
            continue;
        int slot = seen->count;
        if (slot == MOST_SEEN) {
            slot = 0;
            for (int k = 1; k < MOST_SEEN; k++)
                slot = seen->cars[k].gap > seen->cars[slot].gap ? k : slot;
            if (one.gap >= seen->cars[slot].gap)
                continue;
        } else {
            seen->count++;
        }
        seen->cars[slot] = one;
    }
}

// Seconds until a car at `speed` must slow down for one that is `gap` ahead of it.
static double time_in_hand(const tino_race_driver *driver, double gap, double speed, double speed_ahead) {
    double braking_way = greater(0, square(speed) - square(greater(speed_ahead, 0))) / (2 * deceleration(driver));
    return greater(gap - braking_way, 0) / greater(speed, 2 * driver->slow_speed);
}

static void judge_gaps(tino_race_driver *driver, traffic *seen, double dt) {
    tino_race_view *view = &driver->view;
    view->ahead = view->behind = INFINITY;
    seen->ahead = NULL;
    for (const sighting *rival = seen->cars; rival < seen->cars + seen->count; rival++) {
        if (rival->along <= 0) {
            view->behind = lesser(view->behind, time_in_hand(driver, rival->gap, rival->speed, driver->self.speed));
            continue;
        }
        double time = time_in_hand(driver, rival->gap, driver->self.speed, rival->speed);
        if (!seen->ahead || time < view->ahead || (time == view->ahead && rival->gap < seen->ahead->gap)) {
            view->ahead = time;
            seen->ahead = rival;
        }
    }
    double pace = seen->ahead ? sqrt(tino_route_read(driver->line, driver->plan.pace, seen->ahead->station)) : 1;
    double share = seen->ahead ? clamp(seen->ahead->speed / pace, 0, 2) : 1;
    driver->rival_pace = smoothed(driver->rival_pace, share, dt, PACE_LAG);
    view->faster = seen->ahead ? (1 - driver->rival_pace) * pace : 0;
}

// Forecasting a pass --------------------------------------------------------------------------------------------------

// Where the car ahead is expected at one step of a forecast.
typedef struct {
    double station, speed, lateral;
    tino_section section;
} expectation;

// A car that is racing keeps to its lane at its share of the pace. A slow one goes straight on as it is.
static void expect_rival(const tino_race_driver *driver, const sighting *rival, expectation *future) {
    const tino_race_line *line = driver->line;
    double pace = sqrt(tino_route_read(line, driver->plan.pace, rival->station)), speed = greater(rival->speed, 0);
    bool racing = speed > pace / 2;
    double share = driver->rival_pace - (driver->passing ? 2 : 1) * OPTIMISM, surplus = speed - share * pace;
    double lane = tino_lane_at(&rival->section, rival->lateral), from_edge = rival->lateral - rival->section.right_edge;
    double off_lane = rival->lateral - tino_lane_lateral(&rival->section, lane), station = rival->station;
    for (int step = 0; step < FORECAST_STEPS; step++) {
        tino_section section = tino_route_section(line, station);
        double lateral = racing ? tino_lane_lateral(&section, lane) + off_lane : section.right_edge + from_edge;
        future[step] = (expectation){ station, speed, lateral, section };
        station += speed * FORECAST_STEP / line->spacing;
        surplus *= 1 - FORECAST_STEP / PACE_LAG;
        if (racing)
            speed = greater(share * sqrt(tino_route_read(line, driver->plan.pace, station)) + surplus, 0);
    }
}

static double next_speed(const tino_race_driver *driver, double lane, double station, double speed) {
    const tino_race_car *car = &driver->planning;
    double most = tino_route_speed_squared(driver->line, &driver->plan, lane, station);
    double push = lesser(engine_at(car, speed), car->grip * greater(spare_grip(1, square(speed) / most), 0.3));
    return clamp(speed + (push - drag_at(car, square(speed))) * FORECAST_STEP, 0, sqrt(most));
}

// Seconds until it would draw level in `lane`. Infinite if it would not, or would find the rival in its way.
static double time_to_draw_level(const tino_race_driver *driver, const sighting *rival, const expectation *future,
                                 double lane) {
    const tino_race_line *line = driver->line;
    double speed = driver->self.speed, station = rival->station - rival->along / line->spacing;
    for (int step = 0; step < FORECAST_STEPS; step++) {
        const expectation *then = &future[step];
        double gap = (then->station - station) * line->spacing - driver->car.length;
        bool clear = fabs(tino_lane_lateral(&then->section, lane) - then->lateral) >= rival->clearance;
        if (gap < -driver->car.length / 2 && step > 0)
            return clear ? step * FORECAST_STEP : INFINITY;
        if (!clear && gap < LEAST_GAP * driver->car.length + HEADWAY * then->speed)
            speed = lesser(speed, then->speed);
        if (!clear && gap < 0)
            return INFINITY;
        station += speed * FORECAST_STEP / line->spacing;
        speed = next_speed(driver, lane, station, speed);
    }
    return INFINITY;
}

// Lanes ---------------------------------------------------------------------------------------------------------------

typedef struct {
    double right, left;
} span;

// Whether the two are, or are about to be, side by side.
static bool is_beside(const tino_race_driver *driver, const sighting *rival) {
    double closing = (rival->along > 0 ? 1 : -1) * (driver->self.speed - rival->speed);
    bool apart = fabs(rival->lateral - driver->self.lateral) > driver->car.width;
    return rival->gap < 0 || (apart && rival->gap < LEAST_GAP * driver->car.length + FORESIGHT * greater(closing, 0));
}

// The lanes that the cars beside it leave free. Each of two racing cars gives half the room that they need, and more
// if the other does not.
static span free_lanes(const tino_race_driver *driver, const traffic *seen) {
    span lanes = { -1, 1 };
    for (const sighting *rival = seen->cars; rival < seen->cars + seen->count; rival++) {
        if (!is_beside(driver, rival))
            continue;
        const tino_section *section = &rival->section;
        double away = rival->lateral > driver->self.lateral ? -1 : 1;
        double closing = DRIFT_TIME * greater(away * (rival->drift - seen->drift), 0);
        double needed = away * tino_lane_at(section, rival->lateral + away * (rival->clearance + closing));
        double fair =
            lesser(rival->clearance / greater(section->left_lane - section->right_lane, driver->car.width), 1);
        bool near = fabs(rival->lateral - driver->self.lateral) < NEAR * rival->clearance;
        if (near && rival->speed > driver->slow_speed)
            needed = greater(needed, fair);
        if (away > 0)
            lanes.right = greater(lanes.right, needed);
        else
            lanes.left = lesser(lanes.left, -needed);
    }
    return lanes;
}

// Whether a third car is level with the one ahead, in that lane.
static bool is_taken(const tino_race_driver *driver, const traffic *seen, double lane) {
    for (const sighting *rival = seen->cars; rival < seen->cars + seen->count; rival++) {
        bool level = fabs(rival->along - seen->ahead->along) < 1.5 * driver->car.length && rival->along > 0;
        if (rival != seen->ahead && level &&
            fabs(rival->lateral - tino_lane_lateral(&rival->section, lane)) < rival->clearance)
            return true;
    }
    return false;
}

static bool can_move_to(const tino_race_driver *driver, double lane) {
    const tino_self *self = &driver->self;
    return square(self->speed / OVERSPEED) <=
           tino_route_speed_squared(driver->line, &driver->plan, lane, self->station);
}

// The lane in which it draws level soonest, or 0. Moving over costs time too, so a pass keeps to its side.
static double find_way_past(const tino_race_driver *driver, const traffic *seen, span free) {
    const double moving_time = 1.5; // s for each whole lane
    expectation future[FORECAST_STEPS];
    expect_rival(driver, seen->ahead, future);
    double best = 0, least = INFINITY;
    for (size_t i = 0; i < TINO_COUNT_OF(PASSING_LANES); i++) {
        double lane = PASSING_LANES[i];
        if (fabs(lane) == 1 && seen->ahead->speed > driver->slow_speed)
            continue; // the very edge is too slow a way round a car that is racing
        bool chosen = driver->passing && lane == driver->way_past;
        if (lane < free.right || lane > free.left || is_taken(driver, seen, lane) ||
            !(chosen || can_move_to(driver, lane)))
            continue;
        double time = time_to_draw_level(driver, seen->ahead, future, lane) + moving_time * fabs(lane - driver->lane);
        if (time < least) {
            least = time;
            best = lane;
        }
    }
    return best;
}

static double covering_lane(const tino_race_driver *driver) {
    const tino_self *self = &driver->self;
    double ahead = self->station + COVER_TIME * self->speed / driver->line->spacing;
    double turn = vec_angle(self->section.forward, tino_route_section(driver->line, ahead).forward);
    double lane = copysign(COVERING_LANE, turn);
    return fabs(turn) > SLIGHT_BEND && can_move_to(driver, lane) ? lane : driver->lane;
}

static bool wants_to_pass(const tino_race_driver *driver) {
    if (driver->tactic != TINO_RACE_AUTO && driver->tactic != TINO_RACE_RECOVER)
        return driver->tactic == TINO_RACE_PASS;
    return driver->view.ahead < (driver->passing ? STILL_PASSING : CATCHING);
}

static double choose_lane(tino_race_driver *driver, const traffic *seen, double dt) {
    span free = free_lanes(driver, seen);
    driver->until_forecast -= dt;
    if (!seen->ahead || driver->view.ahead > IN_SIGHT) {
        driver->way_past = 0;
    } else if (driver->until_forecast <= 0) {
        driver->until_forecast = FORECAST_INTERVAL;
        driver->way_past = find_way_past(driver, seen, free);
    }
    driver->view.room = driver->way_past != 0;
    driver->passing = driver->view.room && wants_to_pass(driver);
    double wish = 0;
    if (driver->passing)
        wish = driver->way_past;
    else if (tino_driver_is_recovering(driver))
        wish = tino_lane_at(&driver->self.section, driver->self.lateral);
    else if (driver->tactic == TINO_RACE_DEFEND)
        wish = covering_lane(driver);
    return free.right > free.left ? (free.right + free.left) / 2 : clamp(wish, free.right, free.left);
}

// Speed ---------------------------------------------------------------------------------------------------------------

// Whether it could meet the car ahead before it has moved clear, should that car brake hard.
static bool is_in_the_way(const tino_race_driver *driver, const sighting *rival, double goal) {
    const tino_self *self = &driver->self;
    const double steepest = 0.5; // m sideways for each m along
    double gap = greater(rival->gap, 0), closing = self->speed - rival->speed;
    double time = lesser(closing > 0 ? gap / closing : INFINITY, sqrt(2 * gap / driver->car.grip));
    double reach = lesser(tino_driver_swerve(driver) * time, steepest * (gap + greater(rival->speed, 0) * time));
    double carried = tino_lane_lateral(&rival->section, driver->lane) - tino_lane_lateral(&self->section, driver->lane);
    double lateral = approach(self->lateral + carried, tino_lane_lateral(&rival->section, goal), reach);
    return fabs(lateral - rival->lateral) < rival->clearance - ELBOW_ROOM * driver->car.width * 0.6;
}

// Of two cars that are about to rub, the one behind lifts.
static bool is_being_squeezed(const tino_race_driver *driver, const traffic *seen, const sighting *rival) {
    double apart = rival->lateral - driver->self.lateral, soon = apart + SQUEEZE_TIME * (rival->drift - seen->drift);
    return rival->gap < LEAST_GAP * driver->car.length && soon * copysign(1, apart) < driver->car.width;
}

// A car that is far off the pace may do anything, so it is passed no faster than the room beside it warrants.
static double speed_past(const tino_race_driver *driver, const sighting *rival, double goal) {
    double spare = fabs(tino_lane_lateral(&rival->section, goal) - rival->lateral) / rival->clearance;
    double there = greater(rival->speed, 0) + WARY_SPEED * driver->slow_speed * square(greater(spare, 1));
    return sqrt(square(there) + 2 * deceleration(driver) * greater(rival->gap, 0));
}

static double speed_behind(const tino_race_driver *driver, const sighting *rival, bool passing) {
    double speed = greater(rival->speed, 0), standing = greater(1 - speed / driver->slow_speed, 0);
    double lengths =
        LEAST_GAP + (passing && driver->self.speed < driver->slow_speed ? 0.5 : 1) * STANDING_GAP * standing;
    double slack = rival->gap - lengths * driver->car.length - HEADWAY * speed;
    if (slack < 0)
        return greater(speed + slack / REGAIN_TIME, 0);
    return sqrt(square(speed) + 2 * deceleration(driver) * slack);
}

static bool is_at_nose(const tino_race_driver *driver, const tino_race_motion *rival) {
    const tino_self *self = &driver->self;
    vec facing = vec_at_angle(self->heading), offset = vec_sub(position_of(rival), self->position);
    double ahead = vec_dot(facing, offset), reach = (1 + LEAST_GAP) * driver->car.length;
    return ahead > driver->car.width && ahead < reach + square(self->speed) / (2 * deceleration(driver)) &&
           fabs(vec_cross(facing, offset)) < (1 + ELBOW_ROOM) * driver->car.width;
}

tino_intent tino_driver_read_traffic(tino_race_driver *driver, const tino_race_motion *rivals, size_t count,
                                     double dt) {
    traffic seen;
    look_round(driver, rivals, count, &seen);
    judge_gaps(driver, &seen, dt);
    tino_intent intent = { .lane = choose_lane(driver, &seen, dt), .speed_limit = INFINITY };
    for (const sighting *rival = seen.cars; rival < seen.cars + seen.count; rival++) {
        if (rival->along > 0) {
            bool held_up = is_in_the_way(driver, rival, intent.lane) || is_being_squeezed(driver, &seen, rival);
            double most =
                held_up ? speed_behind(driver, rival, driver->passing) : speed_past(driver, rival, intent.lane);
            intent.speed_limit = lesser(intent.speed_limit, most);
        }
        if (rival->along < 0 && rival->speed > driver->slow_speed && rival->gap < GIVE_WAY_TIME * rival->speed)
            intent.traffic_coming = true;
    }
    for (size_t i = 0; tino_driver_is_recovering(driver) && i < count; i++)
        intent.blocked = intent.blocked || is_at_nose(driver, &rivals[i]);
    return intent;
}
