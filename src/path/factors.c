// Cost factors, and their exact range under edits. The least scales the estimate, and a range of one value allows
// jumps.
#include "path/grid.h"

#include <math.h>

enum {
    BLOCK_CELLS = 32
};

static tino_range joined(tino_range a, tino_range b) {
    return (tino_range){ a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most };
}

static tino_range block_range(const tino_grid *grid, uint32_t block) {
    const double *factors = grid->factors + (size_t)block * BLOCK_CELLS;
    tino_range range = { INFINITY, 0 };
    for (int i = 0; i < BLOCK_CELLS; i++)
        range = joined(range, (tino_range){ factors[i] > 0 ? factors[i] : INFINITY, factors[i] });
    return range;
}

// The blocks are the tree's leaves, from `block_count` on.
static tino_range node_range(const tino_grid *grid, uint32_t node) {
    if (node >= grid->block_count)
        return block_range(grid, node - grid->block_count);
    return joined(grid->ranges[2 * node], grid->ranges[2 * node + 1]);
}

bool tino_factors_prepare(tino_grid *grid) {
    if (grid->factors)
        return true;
    uint32_t blocks = (grid->cell_count + BLOCK_CELLS - 1) / BLOCK_CELLS;
    double *factors = tino_alloc(&grid->allocator, (size_t)blocks * BLOCK_CELLS, sizeof *factors);
    tino_range *ranges = tino_alloc(&grid->allocator, (size_t)blocks * 2, sizeof *ranges);
    if (!factors || !ranges) {
        tino_free(&grid->allocator, factors);
        tino_free(&grid->allocator, ranges);
        return false;
    }
    for (uint32_t index = 0; index < grid->cell_count; index++)
        factors[index] = tino_grid_is_open(grid, tino_grid_cell(grid, index));
    grid->factors = factors;
    grid->ranges = ranges;
    grid->block_count = blocks;
    for (uint32_t node = 2 * blocks - 1; node >= 1; node--)
        ranges[node] = node_range(grid, node);
    return true;
}

void tino_factors_set(tino_grid *grid, uint32_t index, double factor) {
    grid->factors[index] = factor;
    for (uint32_t node = grid->block_count + index / BLOCK_CELLS; node >= 1; node /= 2) {
        tino_range range = node_range(grid, node);
        if (range.least == grid->ranges[node].least && range.most == grid->ranges[node].most)
            return;
        grid->ranges[node] = range;
    }
}
