// A walker's way to its goal: planning it, keeping it right as things change, and going along it.
#ifndef TINO_WORLD_WAY_H
#define TINO_WORLD_WAY_H

#include "world/places.h"

/// Start from zeros, with `goal` and `within` set. `goal` may be changed at any time.
typedef struct {
    tino_point goal;
    double within;
    tino_point aim; ///< what `heading` was worked out for
    double heading;
    tino_point left_at; ///< where the last step, or the plan, left the walker

    TINO_ARRAY(tino_cell) cells; ///< none without a grid
    uint32_t next;               ///< the cell that the walker is heading for
    bool open;                   ///< there is a way
    bool partial;                ///< the last cell is not the goal's, but is near enough

    // What it was planned for.
    tino_cell goal_cell;
    double cost;
    uint64_t grid_serial, revision;
} tino_way;

static inline bool tino_way_reached(const tino_way *way, tino_point at) {
    return tino_point_distance(at, way->goal) <= way->within;
}

/// TINO_NOT_FOUND, with the reason, if there is no way.
tino_status tino_way_plan(tino_world *world, tino_way *way, tino_point from, tino_error *error);

/// Plans again if the grid, the goal or the walker's place has changed enough to matter. It gives TINO_NOT_FOUND for as
/// long as there is no way.
tino_status tino_way_repair(tino_world *world, tino_way *way, tino_point from);

/// Goes at most `distance` along an open way from `*at`, and sets the way's `heading`.
void tino_way_follow(const tino_world *world, tino_way *way, tino_point *at, double distance);

/// As `tino_agent_route`.
size_t tino_way_list(const tino_way *way, tino_point *points, size_t capacity);

#endif
