// A* over a grid.
#include "path/finder.h"

static inline bool expand(tino_finder *finder, uint32_t index, tino_cell cell, tino_mark mark) {
    const tino_grid *grid = finder->grid;
    tino_cost cost = tino_mark_cost(mark);
    for (unsigned moves = tino_improving_moves(grid, &finder->marks, index, mark); moves;) {
        unsigned direction = tino_take_direction(&moves);
        uint32_t next = index + (uint32_t)grid->offsets[direction];
        // Only an overestimate finds a cheaper way to a closed cell. Its bound holds without reopening.
        if (tino_mark_is_closed(*tino_marks_at(&finder->marks, next)))
            continue;
        tino_mark better = tino_mark_of(cost + tino_grid_move_cost(grid, direction, next), direction);
        if (!tino_finder_open(finder, next, tino_cell_moved(cell, direction, 1), better))
            return false;
    }
    return true;
}

tino_status tino_astar_run(tino_finder *finder, uint64_t most_expanded) {
    return tino_finder_run(finder, most_expanded, expand);
}
