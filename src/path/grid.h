// The inside of a grid. Cells are numbered row by row; such a number is an "index".
#ifndef TINO_PATH_GRID_H
#define TINO_PATH_GRID_H

#include "base/bits.h"
#include "base/memory.h"
#include "path/cost.h"

// Directions ----------------------------------------------------------------------------------------------------------

/// Diagonal number n lies between straight directions n and n + 1. A set of directions is a byte.
enum {
    TINO_EAST,
    TINO_SOUTH,
    TINO_WEST,
    TINO_NORTH,
    TINO_SOUTH_EAST,
    TINO_SOUTH_WEST,
    TINO_NORTH_WEST,
    TINO_NORTH_EAST,
    TINO_DIRECTIONS,
    TINO_STRAIGHTS = 4,
    TINO_DIRECTION_SETS = 1 << TINO_DIRECTIONS,
};

static const int32_t TINO_DX[TINO_DIRECTIONS] = { 1, 0, -1, 0, 1, -1, -1, 1 };
static const int32_t TINO_DY[TINO_DIRECTIONS] = { 0, 1, 0, -1, 1, 1, -1, -1 };

static inline unsigned tino_opposite(unsigned direction) {
    return direction ^ 2;
}

static inline bool tino_is_diagonal(unsigned direction) {
    return direction >= TINO_STRAIGHTS;
}

static inline tino_cell tino_cell_moved(tino_cell cell, unsigned direction, int32_t steps) {
    return (tino_cell){ cell.x + TINO_DX[direction] * steps, cell.y + TINO_DY[direction] * steps };
}

/// Takes the lowest direction out of a set that is not empty.
static inline unsigned tino_take_direction(unsigned *set) {
    unsigned direction = tino_lowest_bit(*set);
    *set &= *set - 1;
    return direction;
}

/// Of the two cells beside a diagonal.
static inline int tino_open_sides_needed(tino_corners corners) {
    static const int needed[] = { [TINO_CORNERS_AVOID] = 2, [TINO_CORNERS_CUT] = 1, [TINO_CORNERS_SQUEEZE] = 0 };
    return needed[corners];
}

// Parts ---------------------------------------------------------------------------------------------------------------

/// A bit for each open cell, laid out so that a move in one straight direction goes to the next bit. Each line of
/// cells ends with a clear bit, and there is a clear line before the first and after the last.
typedef struct {
    uint8_t *bytes;
    int32_t line_bytes;
    int32_t origin, per_x, per_y; ///< where a cell's bit is
} tino_lanes;

enum {
    TINO_WINDOW_BITS = 57 ///< what is left of eight bytes after shifting by up to seven bits
};

static inline uint32_t tino_lanes_place(const tino_lanes *lanes, tino_cell cell) {
    return (uint32_t)(lanes->origin + cell.x * lanes->per_x + cell.y * lanes->per_y);
}

/// The bits from `place` on, in the line `beside` lines away. The lowest TINO_WINDOW_BITS count.
static inline uint64_t tino_lanes_window(const tino_lanes *lanes, uint32_t place, int32_t beside) {
    const uint8_t *at = lanes->bytes + place / 8 + (ptrdiff_t)beside * lanes->line_bytes;
    // Compilers make this one load.
    uint64_t bits = (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
                    (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
    return bits >> place % 8;
}

/// The least and the greatest factor among some open cells.
typedef struct {
    double least, most;
} tino_factor_range;

enum {
    TINO_BLOCK_CELLS = 64
};

/// A run of indices, whose factors are kept together.
typedef struct {
    uint32_t start; ///< where its factors are; 0 if they have only ever been 1
    uint32_t open_count;
} tino_block;

/// The cells from one corner to another, both included.
typedef struct {
    tino_cell low, high;
} tino_box;

static inline tino_box tino_box_joined(tino_box a, tino_box b) {
    return (tino_box){ { a.low.x < b.low.x ? a.low.x : b.low.x, a.low.y < b.low.y ? a.low.y : b.low.y },
                       { a.high.x > b.high.x ? a.high.x : b.high.x, a.high.y > b.high.y ? a.high.y : b.high.y } };
}

/// The cell of a box that is nearest to `cell`.
static inline tino_cell tino_box_nearest(tino_box box, tino_cell cell) {
    tino_cell raised = { cell.x > box.low.x ? cell.x : box.low.x, cell.y > box.low.y ? cell.y : box.low.y };
    return (tino_cell){ raised.x < box.high.x ? raised.x : box.high.x, raised.y < box.high.y ? raised.y : box.high.y };
}

static inline bool tino_box_holds(tino_box box, tino_cell cell) {
    return cell.x >= box.low.x && cell.x <= box.high.x && cell.y >= box.low.y && cell.y <= box.high.y;
}

struct tino_grid {
    tino_allocator allocator;
    tino_grid_desc desc;
    size_t owners;
    uint32_t cell_count;
    uint64_t row_reciprocal;
    int32_t offsets[TINO_DIRECTIONS]; ///< from an index to its neighbours'

    uint8_t *around; ///< for each cell, the directions in which its neighbour is open
    tino_lanes lanes[TINO_STRAIGHTS];
    uint8_t legal[TINO_DIRECTION_SETS]; ///< the moves that a value of `around` allows

    tino_block *blocks;
    uint32_t block_count;
    TINO_ARRAY(double) factors; ///< 0 for a blocked cell; they begin with a shared block of ones
    tino_factor_range *ranges;  ///< a binary tree over the blocks, rooted at 1; NULL until a factor other than 1 is set

    uint64_t revision;
    uint32_t edits[TINO_GRID_EDITS_KEPT]; ///< a ring of indices, by revision

    struct tino_regions *regions; ///< NULL until a search needs them
    tino_finder *finder;          ///< for `tino_grid_find`; made on first use, and not an owner
};

// Reading -------------------------------------------------------------------------------------------------------------

enum {
    TINO_RECIPROCAL_BITS = 40 ///< the bits of the most cells plus those of the longest side, so the division is exact
};

static inline bool tino_grid_holds(const tino_grid *grid, tino_cell cell) {
    return (uint32_t)cell.x < (uint32_t)grid->desc.width && (uint32_t)cell.y < (uint32_t)grid->desc.height;
}

static inline uint32_t tino_grid_index(const tino_grid *grid, tino_cell cell) {
    return (uint32_t)(cell.y * grid->desc.width + cell.x);
}

static inline tino_cell tino_grid_cell(const tino_grid *grid, uint32_t index) {
    int32_t y = (int32_t)(index * grid->row_reciprocal >> TINO_RECIPROCAL_BITS);
    return (tino_cell){ (int32_t)index - y * grid->desc.width, y };
}

/// False outside.
static inline bool tino_grid_is_open(const tino_grid *grid, tino_cell cell) {
    if (!tino_grid_holds(grid, cell))
        return false;
    uint32_t place = tino_lanes_place(&grid->lanes[TINO_EAST], cell);
    return grid->lanes[TINO_EAST].bytes[place / 8] >> place % 8 & 1;
}

/// The directions in which one may leave an open cell. Every move may also be made backwards.
static inline unsigned tino_grid_moves(const tino_grid *grid, uint32_t index) {
    return grid->legal[grid->around[index]];
}

/// Of an open cell.
static inline double tino_grid_factor(const tino_grid *grid, uint32_t index) {
    if (!grid->ranges)
        return 1;
    return grid->factors.items[grid->blocks[index / TINO_BLOCK_CELLS].start + index % TINO_BLOCK_CELLS];
}

static inline tino_cost tino_move_cost(unsigned direction, double factor) {
    static const double lengths[] = { TINO_COST_UNIT, TINO_COST_DIAGONAL };
    return tino_cost_of(lengths[direction / TINO_STRAIGHTS] * factor);
}

/// Of a move into the open cell at `index`.
static inline tino_cost tino_grid_move_cost(const tino_grid *grid, unsigned direction, uint32_t index) {
    static const tino_cost plain[] = { (tino_cost)TINO_COST_UNIT, (tino_cost)TINO_COST_DIAGONAL };
    return grid->ranges ? tino_move_cost(direction, tino_grid_factor(grid, index)) : plain[direction / TINO_STRAIGHTS];
}

/// Over the whole grid.
static inline tino_factor_range tino_grid_range(const tino_grid *grid) {
    bool known = grid->ranges && grid->ranges[1].most > 0;
    return known ? grid->ranges[1] : (tino_factor_range){ 1, 1 };
}

static inline tino_cost tino_grid_least_move(const tino_grid *grid) {
    return tino_move_cost(TINO_EAST, tino_grid_range(grid).least);
}

// Shared by the grid's own files --------------------------------------------------------------------------------------

tino_status tino_grid_check_desc(const tino_grid_desc *desc, tino_error *error);
tino_status tino_grid_check_factor(double factor, tino_error *error);

/// TINO_NOT_FOUND, with the reason, unless the cell is open. `role` is "start" or "goal".
tino_status tino_grid_check_end(const tino_grid *grid, tino_cell cell, const char *role, tino_error *error);

/// For a grid whose cells are all open. False if there is no memory.
bool tino_factors_init(tino_grid *grid);

/// Changes a factor, 0 being blocked, and keeps the range. False, with nothing changed, if there is no memory.
bool tino_factors_set(tino_grid *grid, uint32_t index, double old, double factor);

/// Frees the grid's own finder.
void tino_finder_free(tino_finder *finder);

#endif
