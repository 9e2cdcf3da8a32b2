// The driver from the inside: driver.c works the controls, traffic.c picks a lane and a speed among other cars, and
// recover.c gets out of trouble.
#ifndef TINO_RACE_DRIVER_H
#define TINO_RACE_DRIVER_H

#include "base/random.h"
#include "race/route.h"

/// The driver's own car, with nothing left unknown.
typedef struct {
    vec position;
    double heading, speed, slip, yaw_rate; ///< `speed` is never negative
    double station;
    tino_section section;
    double lateral;
} tino_self;

/// What the driver means to do in this step.
typedef struct {
    double lane;
    double speed_limit; ///< set by other cars or by trouble; infinite if there is none
    bool blocked;       ///< a car is just in front of its nose
    bool traffic_coming;
} tino_intent;

typedef struct {
    double stalled;   ///< s for which it has stood still while it meant to go
    double reversing; ///< s left
    double nudging;   ///< s left of pushing on slowly, which is all that a car with no reverse can do
    double waited;    ///< s spent giving way
    double turn;      ///< 1 or -1 while it turns round to the left or right, or else 0
} tino_recovery;

struct tino_race_driver {
    tino_race_view view;
    const tino_race_line *line;
    tino_arena arena;
    tino_race_car car;
    tino_race_car planning; ///< as much of the car as this driver uses
    tino_speed_plan plan;
    double slow_speed; ///< in the tightest turn, at the limit of grip
    double time_scale; ///< under 1 for a small car, in which all happens sooner
    double slip_scale; ///< over 1 for a car with much grip, whose tyres slip more to give it
    bool can_reverse;
    tino_race_tactic tactic;

    bool located;
    tino_self self;
    double lane;
    double lane_speed;     ///< m/s at which it changes lane, where lanes are far apart
    double lane_drift;     ///< m/s at which its lane is moving to the left
    double way_past;       ///< the lane in which it would draw level with the car ahead; 0 if there is none
    double until_forecast; ///< s
    double rival_pace;     ///< the speed of the car ahead, as a share of its own at the same place
    bool passing;
    tino_recovery recovery;

    double steer;
    double understeer; ///< rad of steering that the car takes beyond what its wheelbase explains, at full load
    double confidence; ///< scales its speeds, and falls if it runs wide

    double handicap;
    tino_random random;
    double lapse, next_lapse, until_lapse; ///< from -1 to 1: how far its mind has wandered, and to which side
};

/// Looks at the other cars, fills in the view, and picks a lane and a speed limit.
tino_intent tino_driver_read_traffic(tino_race_driver *driver, const tino_race_motion *rivals, size_t count, double dt);

/// Sets `view.in_trouble`.
void tino_driver_notice_trouble(tino_race_driver *driver, double dt);

static inline bool tino_driver_is_recovering(const tino_race_driver *driver) {
    return driver->tactic == TINO_RACE_RECOVER || (driver->tactic == TINO_RACE_AUTO && driver->view.in_trouble);
}

/// Counts the time for which it can't get going. `wants_to_go` is false while it chooses to wait.
void tino_driver_note_stall(tino_race_driver *driver, bool wants_to_go, double dt);

/// True, with the controls, if recovery takes them over. Otherwise it limits `intent`, and the usual driving rejoins.
bool tino_driver_recover(tino_race_driver *driver, tino_intent *intent, double dt, tino_race_controls *controls);

/// How fast a lane may move sideways, in m/s.
static inline double tino_driver_swerve(const tino_race_driver *driver) {
    return 0.45 * driver->slow_speed;
}

#endif
