// A walker's way to its goal: planning it, keeping it right as things change, and going along it.
#ifndef TINO_WORLD_WAY_H
#define TINO_WORLD_WAY_H

#include "world/places.h"

/// Start from zeros, with `goal` and `within` set.
typedef struct {
    tino_point goal;
    double within;
    tino_point left_at; ///< where the last step, or the plan, left the walker
    tino_point aim;     ///< the end of the straight leg that it is on
    double heading;     ///< along that leg
    bool aimed;         ///< `aim` and `heading` hold, unless something else has moved the walker
    bool aims_at_goal;
    bool goal_moved;                ///< since the last repair
    bool open;                      ///< there is a way
    bool partial;                   ///< the last cell is not the goal's, but is near enough
    uint32_t next;                  ///< the cell that the walker is heading for
    uint64_t grid_serial, revision; ///< of the grid that it is right for
    TINO_ARRAY(tino_cell) cells;    ///< none without a grid
    tino_cell start_cell, goal_cell;
    double cost; ///< between those two
} tino_way;

/// Says whether it is another place than before.
static inline bool tino_way_set_goal(tino_way *way, tino_point goal) {
    bool moved = goal.x != way->goal.x || goal.y != way->goal.y;
    way->goal = goal;
    way->goal_moved |= moved;
    return moved;
}

static inline bool tino_way_reached(const tino_way *way, tino_point at) {
    return tino_point_distance(at, way->goal) <= way->within;
}

/// Whether there is a way, and nothing has changed since it was last right. `revision` is the grid's, or 0.
static inline bool tino_way_is_current(const tino_places *places, uint64_t revision, const tino_way *way,
                                       tino_point from) {
    return way->open && !way->goal_moved && from.x == way->left_at.x && from.y == way->left_at.y &&
           way->revision == revision && way->grid_serial == places->grid_serial;
}

/// TINO_NOT_FOUND, with the reason, if there is no way.
tino_status tino_way_plan(tino_world *world, tino_way *way, tino_point from, tino_error *error);

/// Plans again if the grid, the goal or the walker's place has changed enough to matter. It gives TINO_NOT_FOUND for as
/// long as there is no way.
tino_status tino_way_repair(tino_world *world, tino_way *way, tino_point from);

/// Goes at most `distance` along a way that was just repaired, and says where to. It sets the way's `heading`.
tino_point tino_way_follow(const tino_world *world, tino_way *way, double distance);

/// As `tino_agent_route`.
size_t tino_way_list(const tino_way *way, tino_point *points, size_t capacity);

#endif
