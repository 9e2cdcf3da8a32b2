// A line as a driver sees it.
//   station: a point's index, with a fraction
//   lateral: metres to the left of the line
//   lane:    a path that is drawn from the line (0) towards the left edge (1) or the right (-1)
// Lanes keep the line's shape as far as they can, and two that are opposite stay the same distance apart all round.
#ifndef TINO_RACE_ROUTE_H
#define TINO_RACE_ROUTE_H

#include "race/line.h"

enum {
    TINO_PLANNED_LANES = 7
};

/// The squared speeds from which a car can make every bend ahead, at each point.
typedef struct {
    double *lanes[TINO_PLANNED_LANES]; ///< from right to left
    double *pace;                      ///< on the line, and held to what the engine can reach too
} tino_speed_plan;

/// The track across one station.
typedef struct {
    vec on_line, leftward, forward;
    double right_lane, left_lane; ///< laterals of the outermost lanes. The line may be nearer to an edge than they are.
    double right_edge, left_edge; ///< laterals
} tino_section;

/// A path at one station.
typedef struct {
    vec point, tangent;
    double curvature;
} tino_waypoint;

/// `car` has the figures to plan with. False if there is no memory.
bool tino_route_plan(const tino_race_line *line, const tino_race_car *car, tino_arena *arena, tino_speed_plan *plan);

/// One of a plan's arrays, read between its points.
double tino_route_read(const tino_race_line *line, const double *values, double station);

double tino_route_speed_squared(const tino_race_line *line, const tino_speed_plan *plan, double lane, double station);

tino_section tino_route_section(const tino_race_line *line, double station);

tino_waypoint tino_route_waypoint(const tino_race_line *line, double lane, double station);

/// The station of `point`, found from one nearby. It is not wrapped.
double tino_route_walk(const tino_race_line *line, double station, vec point);

/// The station of `point`, among those from `first` to `last`. `direction`, a unit vector or zero, tells the levels of
/// a crossover apart.
double tino_route_find(const tino_race_line *line, double first, double last, vec point, vec direction);

static inline double tino_lateral(const tino_section *section, vec point) {
    return vec_dot(vec_sub(point, section->on_line), section->leftward);
}

static inline double tino_lane_lateral(const tino_section *section, double lane) {
    return fabs(lane) * (lane > 0 ? section->left_lane : section->right_lane);
}

/// The lane through a lateral place, or the nearest. Beside an edge they all run together, and a mild one serves.
static inline double tino_lane_at(const tino_section *section, double lateral) {
    double least_room = (section->left_edge - section->right_edge) / 8;
    return clamp(lateral / greater(lateral > 0 ? section->left_lane : -section->right_lane, least_room), -1, 1);
}

#endif
