#include "path/estimate.h"

#include <math.h>

tino_status tino_guide_check(tino_guide *guide, tino_error *error) {
    if ((unsigned)guide->heuristic > TINO_HEURISTIC_NONE)
        return tino_fail(error, TINO_MISUSE, "unknown heuristic %d", (int)guide->heuristic);
    if (!(guide->weight >= 0))
        return tino_fail(error, TINO_MISUSE, "weight must be zero or more, got %g", guide->weight);
    guide->weight = guide->weight == 0 ? 1 : guide->weight;
    return TINO_OK;
}

tino_estimate tino_estimate_for(const tino_grid *grid, tino_guide guide, const tino_cell *goals, size_t count) {
    tino_heuristic heuristic = guide.heuristic;
    if (heuristic == TINO_HEURISTIC_AUTO)
        heuristic = grid->desc.moves == TINO_DIRECTIONS ? TINO_HEURISTIC_OCTILE : TINO_HEURISTIC_MANHATTAN;
    // The cap keeps keys within 64 bits. Greedy search is the estimate at that cap, where the cost only breaks ties.
    double factor = fmin(tino_grid_range(grid).least * guide.weight, TINO_GRID_MAX_FACTOR);
    tino_cost straight = heuristic == TINO_HEURISTIC_NONE ? 0 : tino_move_cost(TINO_EAST, factor);
    tino_estimate estimate = { .per_long = straight, .euclidean = heuristic == TINO_HEURISTIC_EUCLIDEAN };
    if (heuristic == TINO_HEURISTIC_OCTILE)
        estimate.per_short = tino_move_cost(TINO_SOUTH_EAST, factor) - straight;
    if (heuristic == TINO_HEURISTIC_MANHATTAN)
        estimate.per_short = straight;
    estimate.simple = count == 1 && !estimate.euclidean;
    for (size_t i = 0; i < count; i++) {
        tino_box box = { goals[i], goals[i] };
        if (i == 0 || count <= TINO_FEW_GOALS)
            estimate.targets[estimate.count++] = box;
        else
            estimate.targets[0] = tino_box_joined(estimate.targets[0], box);
    }
    return estimate;
}

// Two units short for each cell, so that no rounding makes it fall by more than a move costs.
static tino_cost straight_line(const tino_estimate *estimate, tino_cell from, tino_cell to) {
    double dx = from.x - to.x, dy = from.y - to.y;
    return tino_cost_of(sqrt(dx * dx + dy * dy) * fmax(0, (double)estimate->per_long - 2));
}

tino_cost tino_estimate_in_general(const tino_estimate *estimate, tino_cell cell) {
    tino_cost least = UINT64_MAX;
    for (uint32_t i = 0; i < estimate->count; i++) {
        tino_cell to = tino_box_nearest(estimate->targets[i], cell);
        tino_cost cost =
            estimate->euclidean ? straight_line(estimate, cell, to) : tino_estimate_between(estimate, cell, to);
        least = cost < least ? cost : least;
    }
    return least;
}
