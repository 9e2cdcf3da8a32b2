// Jump point search, for grids whose open cells all cost the same.
//
// Of the equally short ways between two cells it follows one: first a "sweep" (diagonal, or vertical when there are
// four moves), then a straight "ray". A way turns otherwise only where a wall forces it to, so only such cells are
// queued. A ray finds them by reading the cells of three lanes a word at a time.
#include "path/finder.h"

enum {
    STRIDE = TINO_WINDOW_BITS - 2, // cells that one window can judge, since each needs those before and after it
    // Rays and sweeps are cut short and queued, so that a search in a large open space costs no more than it needs.
    LONGEST_RAY = 4 * STRIDE,
    LONGEST_SWEEP = 64,
    SWEEP_SLACK = 16, // moves by which a sweep may seem worse than the cell that it set out from
};

// The moves worth making ----------------------------------------------------------------------------------------------

static unsigned direction_set(int dx, int dy) {
    for (unsigned direction = 0; direction < TINO_DIRECTIONS; direction++) {
        if (TINO_DX[direction] == dx && TINO_DY[direction] == dy)
            return 1U << direction;
    }
    return 0;
}

static bool is_sweep(const tino_grid *grid, unsigned direction) {
    return grid->desc.moves == TINO_DIRECTIONS ? tino_is_diagonal(direction) : TINO_DY[direction] != 0;
}

static bool cuts_corners(const tino_grid *grid) {
    return grid->desc.moves == TINO_DIRECTIONS && grid->desc.corners != TINO_CORNERS_AVOID;
}

// The two rays that leave each cell of a sweep.
static unsigned rays_of(unsigned sweep) {
    if (!tino_is_diagonal(sweep))
        return 1U << TINO_EAST | 1U << TINO_WEST;
    return 1U << sweep % TINO_STRAIGHTS | 1U << (sweep + 1) % TINO_STRAIGHTS;
}

// A blocked neighbour, and the turns that it forces.
typedef struct {
    unsigned wall, turns;
} forcing;

// `side` is -1 or 1.
static forcing forcing_beside(const tino_grid *grid, unsigned direction, int side) {
    int dx = TINO_DX[direction], dy = TINO_DY[direction];
    int side_x = -dy * side, side_y = dx * side;
    unsigned sideways = direction_set(side_x, side_y), slanting = direction_set(dx + side_x, dy + side_y);
    if (is_sweep(grid, direction)) {
        unsigned behind = direction_set((side_x - dx) / 2, (side_y - dy) / 2);
        return (forcing){ behind, cuts_corners(grid) ? sideways : 0 };
    }
    if (cuts_corners(grid))
        return (forcing){ sideways, slanting };
    return (forcing){ direction_set(side_x - dx, side_y - dy), sideways | slanting };
}

void tino_jump_prepare(tino_finder *finder) {
    const tino_grid *grid = finder->grid;
    for (unsigned direction = 0; direction < TINO_DIRECTIONS; direction++) {
        unsigned natural = 1U << direction | (is_sweep(grid, direction) ? rays_of(direction) : 0);
        forcing left = forcing_beside(grid, direction, -1), right = forcing_beside(grid, direction, 1);
        for (unsigned around = 0; around < TINO_DIRECTION_SETS; around++) {
            unsigned forced = (around & left.wall ? 0 : left.turns) | (around & right.wall ? 0 : right.turns);
            finder->onward[direction][around] = (uint8_t)((natural | forced) & grid->legal[around]);
        }
    }
}

// Rays ----------------------------------------------------------------------------------------------------------------

// What stays the same while one cell is expanded.
typedef struct {
    tino_finder *finder;
    const tino_grid *grid;
    tino_cost move_costs[2]; // straight, and diagonal
    bool cuts_corners;
} jumper;

typedef struct {
    int32_t length;
    bool hits_wall; // if so, the cell at `length` is that wall
} ray;

// A way may turn where a wall beside it ends: level with the first open cell, or one before it if corners may be cut.
static inline ray cast(const tino_lanes *lanes, uint32_t place, bool cuts) {
    const uint64_t judged = tino_bit(STRIDE + 1) - 2; // not the cell that the window starts at
    for (int32_t length = 0; length < LONGEST_RAY; length += STRIDE, place += STRIDE) {
        uint64_t open = tino_lanes_window(lanes, place, 0);
        uint64_t left = tino_lanes_window(lanes, place, -1), right = tino_lanes_window(lanes, place, 1);
        uint64_t wall_ends = (left & ~(left << 1)) | (right & ~(right << 1));
        uint64_t stops = (~open | wall_ends >> cuts) & judged;
        if (stops) {
            uint32_t stop = tino_lowest_bit(stops);
            return (ray){ length + (int32_t)stop, !(open >> stop & 1) };
        }
    }
    return (ray){ LONGEST_RAY, false };
}

static inline ray stop_at_goals(const tino_finder *finder, tino_cell from, unsigned direction, ray cast_ray) {
    int32_t dx = TINO_DX[direction], dy = TINO_DY[direction];
    for (uint32_t i = 0; i < finder->goals.count; i++) {
        tino_cell goal = finder->goals.items[i];
        if (dx != 0 ? goal.y != from.y : goal.x != from.x)
            continue;
        int32_t ahead = (goal.x - from.x) * dx + (goal.y - from.y) * dy;
        if (ahead > 0 && ahead < cast_ray.length)
            cast_ray = (ray){ ahead, false };
    }
    return cast_ray;
}

static inline ray ray_from(const jumper *jump, tino_cell from, unsigned direction) {
    const tino_lanes *lanes = &jump->grid->lanes[direction];
    return stop_at_goals(jump->finder, from, direction, cast(lanes, tino_lanes_place(lanes, from), jump->cuts_corners));
}

// Queues the end of a ray, unless there is a way to it that is as good. False if there is no memory.
static inline bool land(const jumper *jump, tino_cell from, tino_cost cost, unsigned direction, ray cast_ray) {
    if (cast_ray.hits_wall)
        return true;
    tino_cell cell = tino_cell_moved(from, direction, cast_ray.length);
    uint32_t index = tino_grid_index(jump->grid, cell);
    cost += (tino_cost)cast_ray.length * jump->move_costs[0];
    if (cost >= tino_mark_cost(*tino_marks_at(&jump->finder->marks, index)))
        return true;
    return tino_finder_open(jump->finder, index, cell, tino_mark_of(cost, direction));
}

// Sweeps --------------------------------------------------------------------------------------------------------------

// The cells of a sweep are not queued: their rays are cast at once. One whose ray lands is marked, for the way back.
static bool sweep(const jumper *jump, uint32_t index, tino_cell cell, tino_cost cost, unsigned direction) {
    tino_finder *finder = jump->finder;
    const tino_grid *grid = jump->grid;
    unsigned rays = rays_of(direction), natural = rays | 1U << direction;
    unsigned first = tino_lowest_bit(rays), second = tino_highest_bit(rays);
    tino_cost move_cost = jump->move_costs[tino_is_diagonal(direction)];
    tino_cost worst = cost + tino_estimate_from(&finder->estimate, cell) + SWEEP_SLACK * jump->move_costs[0];
    for (int32_t length = 1;; length++) {
        index += (uint32_t)grid->offsets[direction];
        cell = tino_cell_moved(cell, direction, 1);
        cost += move_cost;
        if (cost >= tino_mark_cost(*tino_marks_at(&finder->marks, index)))
            return true;
        unsigned moves = finder->onward[direction][grid->around[index]];
        tino_cost left = tino_estimate_from(&finder->estimate, cell);
        if (left == 0 || (moves & ~natural) || cost + left > worst || length == LONGEST_SWEEP)
            return tino_finder_open(finder, index, cell, tino_mark_of(cost, direction));
        ray one = ray_from(jump, cell, first), other = ray_from(jump, cell, second);
        if (!(one.hits_wall & other.hits_wall)) {
            tino_mark *mark = tino_marks_write(&finder->marks, index);
            if (!mark)
                return false;
            *mark = tino_mark_of(cost, direction) | TINO_MARK_CLOSED;
            if (!land(jump, cell, cost, first, one) || !land(jump, cell, cost, second, other))
                return false;
        }
        if (!(moves >> direction & 1))
            return true;
    }
}

static inline bool expand(tino_finder *finder, uint32_t index, tino_cell cell, tino_mark mark) {
    const tino_grid *grid = finder->grid;
    double factor = finder->least_factor;
    jumper jump = {
        finder, grid, { tino_move_cost(TINO_EAST, factor), tino_move_cost(TINO_SOUTH_EAST, factor) }, cuts_corners(grid)
    };
    tino_cost cost = tino_mark_cost(mark);
    unsigned moves =
        cost == 0 ? tino_grid_moves(grid, index) : finder->onward[tino_mark_direction(mark)][grid->around[index]];
    while (moves) {
        unsigned direction = tino_take_direction(&moves);
        bool done = is_sweep(grid, direction) ? sweep(&jump, index, cell, cost, direction)
                                              : land(&jump, cell, cost, direction, ray_from(&jump, cell, direction));
        if (!done)
            return false;
    }
    return true;
}

tino_status tino_jump_run(tino_finder *finder, uint64_t most_expanded) {
    return tino_finder_run(finder, most_expanded, expand);
}
