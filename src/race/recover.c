// Getting out of a spin, off the grass, and unstuck.
#include "race/driver.h"

// Angles are rad, times are s, and speeds are in the driver's `slow_speed`.
static const double SPINNING = 0.6, SETTLED_SLIP = 0.25;
static const double WRONG_WAY = 1.2, TURNED_ENOUGH = 0.9, LINED_UP = 0.4;
static const double BACKWARDS = 2.3; // from here, either way round is as short
static const double STANDING = 0.08, NUDGING = 0.25, TURNING = 0.6, REJOINING = 2;
static const double STUCK_TIME = 1.5, REVERSE_TIME = 1.5, LONGEST_WAIT = 8;
static const double GENTLE_PEDAL = 0.4; // of the grip, which may be that of grass

// From the track's direction to the car's.
static double heading_error(const tino_self *self) {
    return vec_angle(self->section.forward, vec_at_angle(self->heading));
}

static double beyond_edges(const tino_self *self) {
    return greater(self->lateral - self->section.left_edge, self->section.right_edge - self->lateral);
}

static bool is_spinning(const tino_race_driver *driver) {
    return fabs(driver->self.slip) > SPINNING && driver->self.speed > TURNING * driver->slow_speed &&
           driver->recovery.reversing <= 0;
}

// A car that swings from one slide into another has no slip for a moment, but turns faster than its tyres could take
// it.
static bool has_grip(const tino_race_driver *driver) {
    const tino_self *self = &driver->self;
    return fabs(self->slip) < SETTLED_SLIP && fabs(self->yaw_rate) * self->speed < driver->car.grip;
}

static bool is_stuck(const tino_race_driver *driver) {
    return driver->recovery.stalled > STUCK_TIME;
}

static bool is_freeing_itself(const tino_race_driver *driver) {
    return driver->recovery.reversing > 0 || driver->recovery.nudging > 0;
}

void tino_driver_notice_trouble(tino_race_driver *driver, double dt) {
    driver->recovery.reversing = greater(driver->recovery.reversing - dt, 0);
    driver->recovery.nudging = greater(driver->recovery.nudging - dt, 0);
    const tino_self *self = &driver->self;
    double askew = fabs(heading_error(self));
    if (is_spinning(driver) || is_stuck(driver) || askew > WRONG_WAY || beyond_edges(self) > driver->car.width / 2) {
        driver->view.in_trouble = true;
    } else if (!is_freeing_itself(driver) && askew < LINED_UP && beyond_edges(self) < 0 && has_grip(driver)) {
        driver->view.in_trouble = false;
        driver->recovery.waited = driver->recovery.turn = 0;
    }
}

void tino_driver_note_stall(tino_race_driver *driver, bool wants_to_go, double dt) {
    bool standing = driver->self.speed < STANDING * driver->slow_speed;
    driver->recovery.stalled = standing && wants_to_go ? driver->recovery.stalled + dt : 0;
}

// Facing backwards, it turns towards the middle of the track, where the room is.
static void choose_turn(tino_race_driver *driver) {
    const tino_self *self = &driver->self;
    double error = heading_error(self), *turn = &driver->recovery.turn;
    if (fabs(error) < TURNED_ENOUGH)
        *turn = 0;
    else if (*turn == 0 && fabs(error) > WRONG_WAY)
        *turn = copysign(1, fabs(error) > BACKWARDS ? self->lateral : -error);
}

static tino_race_controls creep(const tino_race_driver *driver, double speed, double turn) {
    const double gain = 4; // m/s² for each m/s
    double most = GENTLE_PEDAL * driver->car.grip, push = gain * (speed * driver->slow_speed - driver->self.speed);
    tino_race_controls controls = pedals_for(&driver->car, driver->self.speed, clamp(push, -most, most));
    controls.steer = turn * steering_lock(&driver->car);
    return controls;
}

// Backing up on the other lock goes on turning the nose the way that it needs to go.
static tino_race_controls back_up(tino_race_driver *driver, const tino_intent *intent) {
    const tino_self *self = &driver->self;
    double to_lane = (tino_lane_lateral(&self->section, intent->lane) - self->lateral) / (2 * driver->car.length);
    double turn =
        driver->recovery.turn != 0 ? driver->recovery.turn : clamp(2 * (to_lane - heading_error(self)), -1, 1);
    driver->recovery.stalled = 0;
    tino_race_controls controls = creep(driver, TURNING * 0.75, -turn);
    controls.reverse = true;
    return controls;
}

// A car that stands still is the easiest to drive round, so it lets traffic by before it moves.
static bool gives_way(tino_race_driver *driver, const tino_intent *intent, double dt) {
    bool could_stop = driver->self.speed < driver->slow_speed || beyond_edges(&driver->self) > driver->car.width;
    if (!intent->traffic_coming || !could_stop || driver->recovery.waited > LONGEST_WAIT)
        return false;
    driver->recovery.waited += dt;
    return true;
}

bool tino_driver_recover(tino_race_driver *driver, tino_intent *intent, double dt, tino_race_controls *controls) {
    tino_recovery *recovery = &driver->recovery;
    if (is_spinning(driver)) {
        double lock = steering_lock(&driver->car);
        *controls = (tino_race_controls){ .steer = clamp(sin(driver->self.slip), -lock, lock), .brake = 1 };
        recovery->turn = 0;
        return true;
    }
    choose_turn(driver);
    if (is_stuck(driver) && driver->can_reverse)
        recovery->reversing = REVERSE_TIME;
    if (recovery->reversing > 0) {
        *controls = back_up(driver, intent);
        return true;
    }
    if (is_stuck(driver))
        recovery->nudging = REVERSE_TIME;
    bool waiting = gives_way(driver, intent, dt);
    double most = waiting ? 0 : recovery->nudging > 0 ? NUDGING : intent->blocked ? 0 : REJOINING;
    if (recovery->turn != 0) {
        *controls = creep(driver, lesser(most, TURNING), recovery->turn);
        tino_driver_note_stall(driver, !waiting, dt);
        return true;
    }
    most *= driver->slow_speed;
    intent->speed_limit = recovery->nudging > 0 ? most : lesser(intent->speed_limit, most);
    return false;
}
