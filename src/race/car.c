#include "race/car.h"

#include "base/error.h"

tino_race_car tino_race_default_car(void) {
    return (tino_race_car){
        .grip = 9.8,
        .mass = 1200,
        .power = 300e3,
        .engine = 6,
        .drag = 0.75,
        .top_speed = 70,
        .brakes = 9.8,
        .wheelbase = 2.7,
        .turn_radius = 4,
        .length = 4.4,
        .width = 1.9,
    };
}

tino_status tino_race_check_range(const char *name, double value, double lowest, double highest, tino_error *error) {
    if (value >= lowest && value <= highest)
        return TINO_OK;
    return tino_fail(error, TINO_MISUSE, "%s must be from %g to %g, got %g", name, lowest, highest, value);
}

tino_status tino_race_car_check(const tino_race_car *car, tino_error *error) {
    TINO_TRY(tino_race_check_range("grip", car->grip, 0.1, 1e3, error));
    TINO_TRY(tino_race_check_range("mass", car->mass, 1e-3, 1e7, error));
    TINO_TRY(tino_race_check_range("power", car->power, 1e-3, 1e10, error));
    TINO_TRY(tino_race_check_range("engine", car->engine, 0.01, 1e3, error));
    TINO_TRY(tino_race_check_range("drag", car->drag, 0, car->mass, error));
    TINO_TRY(tino_race_check_range("top_speed", car->top_speed, 0.1, 1e3, error));
    TINO_TRY(tino_race_check_range("brakes", car->brakes, 0.1, 1e3, error));
    TINO_TRY(tino_race_check_range("wheelbase", car->wheelbase, 0.01, 100, error));
    TINO_TRY(tino_race_check_range("turn_radius", car->turn_radius, 0.01, 1e3, error));
    TINO_TRY(tino_race_check_range("length", car->length, 0.01, 100, error));
    return tino_race_check_range("width", car->width, 0.01, 100, error);
}

tino_status tino_race_car_take(const tino_race_car *given, tino_race_car *car, tino_error *error) {
    *car = given ? *given : tino_race_default_car();
    return tino_race_car_check(car, error);
}

void tino_race_limit_by_bends(const tino_race_car *car, tino_race_bends bends, double *speeds_squared) {
    double top = square(car->top_speed);
    for (int32_t i = 0; i < bends.count; i++) {
        double curvature = fabs(bends.curvatures[i]);
        speeds_squared[i] = top * curvature <= car->grip ? top : car->grip / curvature;
    }
}

// How fast the speed can rise along the path (`way` is 1), or back along it under braking (-1).
static double gain(const tino_race_car *car, int way, double speed_squared, double curvature) {
    double spare = spare_grip(car->grip, speed_squared * curvature);
    if (way < 0)
        return lesser(spare, car->brakes) + drag_at(car, speed_squared);
    return lesser(spare, engine_at(car, sqrt(speed_squared))) - drag_at(car, speed_squared);
}

// One step of the midpoint rule. The floor keeps a long step against heavy drag from overshooting to a stop.
static double reachable(const tino_race_car *car, int way, double from, double step, const double curvature[2]) {
    double half_way = greater(from / 2, from + step * gain(car, way, from, curvature[0]));
    return greater(half_way / 2, from + 2 * step * gain(car, way, half_way, (curvature[0] + curvature[1]) / 2));
}

// A circuit is swept twice, so that the lap ends at the speed at which it starts.
static void sweep(const tino_race_car *car, tino_race_bends bends, int way, double *speeds_squared) {
    int32_t moves = bends.closed ? 2 * bends.count : bends.count - 1;
    int32_t here = way > 0 ? 0 : bends.count - 1;
    for (int32_t move = 0; move < moves; move++) {
        int32_t next = wrap_index(here + way, bends.count, true);
        const double curvature[2] = { bends.curvatures[here], bends.curvatures[next] };
        double most = reachable(car, way, speeds_squared[here], bends.steps[way > 0 ? here : next], curvature);
        speeds_squared[next] = lesser(speeds_squared[next], most);
        here = next;
    }
}

void tino_race_limit_by_brakes(const tino_race_car *car, tino_race_bends bends, double *speeds_squared) {
    sweep(car, bends, -1, speeds_squared);
}

void tino_race_limit_by_engine(const tino_race_car *car, tino_race_bends bends, double *speeds_squared) {
    sweep(car, bends, 1, speeds_squared);
}
