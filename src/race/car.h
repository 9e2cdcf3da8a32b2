// What a car can do, seen as a point mass in a friction circle.
#ifndef TINO_RACE_CAR_H
#define TINO_RACE_CAR_H

#include "race/plane.h"

/// Copies and checks `given`, or gives the default car for NULL.
tino_status tino_race_car_take(const tino_race_car *given, tino_race_car *car, tino_error *error);

/// TINO_MISUSE, naming `name`, unless `value` is in the range.
tino_status tino_race_check_range(const char *name, double value, double lowest, double highest, tino_error *error);

/// What is left of a friction circle once `used` is taken at right angles.
static inline double spare_grip(double grip, double used) {
    return sqrt(greater(0, grip * grip - used * used));
}

/// m/s² at full throttle, before drag.
static inline double engine_at(const tino_race_car *car, double speed) {
    return speed * car->engine * car->mass <= car->power ? car->engine : car->power / car->mass / speed;
}

/// m/s².
static inline double drag_at(const tino_race_car *car, double speed_squared) {
    return car->drag / car->mass * speed_squared;
}

/// The front wheels' greatest angle.
static inline double steering_lock(const tino_race_car *car) {
    return atan(car->wheelbase / car->turn_radius);
}

/// The pedals that ask the tyres for `push`, in m/s²; a negative one brakes.
static inline tino_race_controls pedals_for(const tino_race_car *car, double speed, double push) {
    return (tino_race_controls){ .throttle = clamp(push / engine_at(car, speed), 0, 1),
                                 .brake = clamp(-push / car->brakes, 0, 1) };
}

/// A path's shape, for working out speeds. `steps[i]` is the length from point `i` to the next.
typedef struct {
    int32_t count;
    bool closed;
    const double *steps, *curvatures;
} tino_race_bends;

/// Sets each squared speed to the most that the bend there and the top speed allow.
void tino_race_limit_by_bends(const tino_race_car *car, tino_race_bends bends, double *speeds_squared);

/// Lowers squared speeds to those from which the car can brake for all that follow.
void tino_race_limit_by_brakes(const tino_race_car *car, tino_race_bends bends, double *speeds_squared);

/// Lowers squared speeds to those that the car can reach from all that come before.
void tino_race_limit_by_engine(const tino_race_car *car, tino_race_bends bends, double *speeds_squared);

#endif
