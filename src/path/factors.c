// Cost factors, and their exact range under edits. The least scales the estimate; a range of one value allows jumps.
//
// Factors are kept by the block. A block has none of its own until one other than 1 is set in it, so a little mud on
// a large map takes little memory.
#include "path/grid.h"

#include <math.h>

static const tino_factor_range NO_CELLS = { INFINITY, 0 };

static tino_factor_range joined(tino_factor_range a, tino_factor_range b) {
    return (tino_factor_range){ a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most };
}

static tino_factor_range block_range(const tino_grid *grid, tino_block block) {
    if (block.start == 0)
        return block.open_count > 0 ? (tino_factor_range){ 1, 1 } : NO_CELLS;
    const double *factors = grid->factors.items + block.start;
    tino_factor_range range = NO_CELLS;
    for (int i = 0; i < TINO_BLOCK_CELLS; i++)
        range = joined(range, (tino_factor_range){ factors[i] > 0 ? factors[i] : INFINITY, factors[i] });
    return range;
}

// The blocks are the tree's leaves, from `block_count` on.
static tino_factor_range node_range(const tino_grid *grid, uint32_t node) {
    if (node >= grid->block_count)
        return block_range(grid, grid->blocks[node - grid->block_count]);
    return joined(grid->ranges[2 * node], grid->ranges[2 * node + 1]);
}

bool tino_factors_init(tino_grid *grid) {
    grid->block_count = (grid->cell_count + TINO_BLOCK_CELLS - 1) / TINO_BLOCK_CELLS;
    grid->blocks = tino_alloc(&grid->allocator, grid->block_count, sizeof *grid->blocks);
    for (uint32_t i = 0, left = grid->cell_count; grid->blocks && left > 0; i++) {
        grid->blocks[i].open_count = left < TINO_BLOCK_CELLS ? left : TINO_BLOCK_CELLS;
        left -= grid->blocks[i].open_count;
    }
    return grid->blocks != NULL;
}

static bool start_ranges(tino_grid *grid) {
    if (!TINO_RESERVE(&grid->allocator, &grid->factors, TINO_BLOCK_CELLS))
        return false;
    for (grid->factors.count = 0; grid->factors.count < TINO_BLOCK_CELLS; grid->factors.count++)
        grid->factors.items[grid->factors.count] = 1;
    grid->ranges = tino_alloc(&grid->allocator, (size_t)grid->block_count * 2, sizeof *grid->ranges);
    for (uint32_t node = 2 * grid->block_count - 1; grid->ranges && node >= 1; node--)
        grid->ranges[node] = node_range(grid, node);
    return grid->ranges != NULL;
}

static bool give_own_factors(tino_grid *grid, uint32_t block) {
    if (!grid->ranges && !start_ranges(grid))
        return false;
    if (!TINO_RESERVE(&grid->allocator, &grid->factors, (size_t)grid->factors.count + TINO_BLOCK_CELLS))
        return false;
    grid->blocks[block].start = grid->factors.count;
    for (uint32_t index = block * TINO_BLOCK_CELLS; index < (block + 1) * TINO_BLOCK_CELLS; index++)
        grid->factors.items[grid->factors.count++] = tino_grid_is_open(grid, tino_grid_cell(grid, index));
    return true;
}

static void update_ranges(tino_grid *grid, uint32_t block) {
    for (uint32_t node = grid->block_count + block; node >= 1; node /= 2) {
        tino_factor_range range = node_range(grid, node);
        if (range.least == grid->ranges[node].least && range.most == grid->ranges[node].most)
            return;
        grid->ranges[node] = range;
    }
}

// Whether a block's range is surely the same after one of its factors changes.
static bool keeps_range(tino_factor_range range, double old, double factor) {
    return old != range.least && old != range.most && (factor == 0 || (factor >= range.least && factor <= range.most));
}

bool tino_factors_set(tino_grid *grid, uint32_t index, double old, double factor) {
    uint32_t number = index / TINO_BLOCK_CELLS;
    tino_block *block = &grid->blocks[number];
    if (factor != 0 && factor != 1 && block->start == 0 && !give_own_factors(grid, number))
        return false;
    block->open_count += (factor != 0) - (old != 0);
    if (block->start != 0)
        grid->factors.items[block->start + index % TINO_BLOCK_CELLS] = factor;
    if (grid->ranges && !keeps_range(grid->ranges[grid->block_count + number], old, factor))
        update_ranges(grid, number);
    return true;
}
