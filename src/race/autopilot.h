// The autopilot from the inside.
#ifndef TINO_RACE_AUTOPILOT_H
#define TINO_RACE_AUTOPILOT_H

#include "race/lap.h"

/// The turn at a guide point.
typedef struct {
    double reach;  ///< m before and after the point
    double onward; ///< m to the next point
    double angle;
    double entry, exit; ///< the greatest squared speeds
} tino_turn;

/// What the autopilot has learnt about one sector from its rivals.
typedef struct {
    double rival_cost; ///< the least that it has been shown round this sector; 0 until it is shown one
    double boldness;   ///< the share of the way towards a rival's figures that it tries next
    bool trying;       ///< in the lap under way
} tino_lesson;

struct tino_race_autopilot {
    const tino_race_track *track;
    tino_arena arena;
    tino_race_car car;
    tino_race_braking braking;
    double next_pull; ///< the paper's p
    tino_race_timer *timer;
    tino_race_lap *guide;
    tino_turn *turns; ///< by sector

    tino_race_lap *rival; ///< the best that it has been shown of each sector
    tino_race_lap *kept;  ///< its guide without the trials under way, and the times that it took
    tino_lesson *lessons; ///< by sector
};

static const double TINO_OFF_TRACK_WEIGHT = 1.5;

static inline double tino_split_cost(tino_race_split split, double off_track_weight) {
    return split.time + off_track_weight * split.off_track;
}

/// The speed that it holds in a corner that it has no record of.
double tino_autopilot_corner_speed(const tino_race_car *car, const tino_race_corner *corner);

/// Call when `guide` has changed.
void tino_autopilot_study_guide(tino_race_autopilot *autopilot);

/// Keeps or drops the trials of the lap that has just ended, and starts new ones.
void tino_autopilot_review(tino_race_autopilot *autopilot, const tino_race_lap *driven);

/// Hears of each step of a test lap. False stops the lap.
typedef bool (*tino_lap_watcher)(void *context, const tino_race_motion *car);

/// Drives `lap`'s guide points, and sets its times. False if the car does not get round. `watch` may be NULL.
bool tino_autopilot_test(tino_race_autopilot *autopilot, tino_race_lap *lap, tino_lap_watcher watch, void *context);

#endif
