// The heuristic: what is left to pay from a cell to the nearest goal.
#ifndef TINO_PATH_ESTIMATE_H
#define TINO_PATH_ESTIMATE_H

#include "base/heap.h"
#include "path/grid.h"

#include <stdlib.h>

enum {
    TINO_FEW_GOALS = 8 ///< more are estimated as the one box that holds them all
};

typedef struct {
    tino_cost per_long, per_short; ///< for each cell of the longer and the shorter side of the way
    bool euclidean;
    bool simple; ///< one goal, and not Euclidean
    uint32_t count;
    tino_box targets[TINO_FEW_GOALS];
} tino_estimate;

/// Checks a guide, and fills in its weight if that is 0.
tino_status tino_guide_check(tino_guide *guide, tino_error *error);

/// For a checked guide and at least one goal, all inside the grid.
tino_estimate tino_estimate_for(const tino_grid *grid, tino_guide guide, const tino_cell *goals, size_t count);

/// Use it through `tino_estimate_from`.
tino_cost tino_estimate_in_general(const tino_estimate *estimate, tino_cell cell);

static inline tino_cost tino_estimate_between(const tino_estimate *estimate, tino_cell from, tino_cell to) {
    uint32_t dx = (uint32_t)abs(from.x - to.x), dy = (uint32_t)abs(from.y - to.y);
    uint32_t longer = dx > dy ? dx : dy;
    return longer * estimate->per_long + (dx + dy - longer) * estimate->per_short;
}

static inline tino_cost tino_estimate_from(const tino_estimate *estimate, tino_cell cell) {
    if (estimate->simple)
        return tino_estimate_between(estimate, cell, estimate->targets[0].low);
    return tino_estimate_in_general(estimate, cell);
}

/// Among equal keys, the cell that seems nearest to the goal goes first.
static inline tino_heap_entry tino_estimate_entry(uint64_t key, tino_cost left, uint32_t index) {
    const int dropped_bits = 22; // keeps sixteenths of a move
    return (tino_heap_entry){ key, (uint32_t)(left >> dropped_bits), index };
}

#endif
