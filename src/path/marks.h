// What a search knows of each cell, in pages that are made on first write. So memory, and the time to start again,
// follow what the search visits and not the size of the map.
#ifndef TINO_PATH_MARKS_H
#define TINO_PATH_MARKS_H

#include "path/grid.h"

/// The cost of the best way found to a cell, whether the cell is closed, and the direction of the way's last move.
typedef uint64_t tino_mark;

enum {
    TINO_MARK_DIRECTION = 7,
    TINO_MARK_CLOSED = 8,
    TINO_MARK_FLAG_BITS = 4,
    TINO_PAGE_CELLS = 16,
};

#define TINO_UNMARKED UINT64_MAX
#define TINO_UNREACHED (TINO_UNMARKED >> TINO_MARK_FLAG_BITS) ///< the cost of an unmarked cell

static inline tino_mark tino_mark_of(tino_cost cost, unsigned direction) {
    return cost << TINO_MARK_FLAG_BITS | direction;
}

static inline tino_cost tino_mark_cost(tino_mark mark) {
    return mark >> TINO_MARK_FLAG_BITS;
}

static inline bool tino_mark_is_closed(tino_mark mark) {
    return (mark != TINO_UNMARKED) & ((mark & TINO_MARK_CLOSED) != 0);
}

static inline unsigned tino_mark_direction(tino_mark mark) {
    return mark & TINO_MARK_DIRECTION;
}

/// A page holds one or more layers, each with a word for every cell. The first layer is the marks.
typedef struct {
    const tino_allocator *allocator;
    uint32_t page_words;
    uint32_t *starts;             ///< where each page is in `words`; 0 is a shared page that stays unmarked
    TINO_ARRAY(tino_mark) words;  ///< moves as it grows
    TINO_ARRAY(uint32_t) written; ///< the pages in use
} tino_marks;

/// False if there is no memory; the marks must be freed even so.
bool tino_marks_init(tino_marks *marks, const tino_grid *grid, uint32_t layers);

void tino_marks_free(tino_marks *marks);

void tino_marks_clear(tino_marks *marks);

/// Use it through `tino_marks_write`.
bool tino_marks_add_page(tino_marks *marks, uint32_t page);

/// A cell's mark, which may be written only if the cell is marked. Its word in the next layer is TINO_PAGE_CELLS on.
static inline tino_mark *tino_marks_at(const tino_marks *marks, uint32_t index) {
    return &marks->words.items[marks->starts[index / TINO_PAGE_CELLS] + index % TINO_PAGE_CELLS];
}

/// A mark that may be written, until the next call. NULL if there is no memory.
static inline tino_mark *tino_marks_write(tino_marks *marks, uint32_t index) {
    if (marks->starts[index / TINO_PAGE_CELLS] == 0 && !tino_marks_add_page(marks, index / TINO_PAGE_CELLS))
        return NULL;
    return tino_marks_at(marks, index);
}

/// The moves from a marked cell that give a neighbour a cheaper way than its own mark. A branch on that would be
/// unpredictable, so there is none.
static inline unsigned tino_improving_moves(const tino_grid *grid, const tino_marks *marks, uint32_t index,
                                            tino_mark mark) {
    // The three cells behind the last move are where it came from and two that are cheaper to reach from there.
    static const uint8_t behind[TINO_DIRECTIONS] = {
        [TINO_EAST] = 1 << TINO_WEST | 1 << TINO_SOUTH_WEST | 1 << TINO_NORTH_WEST,
        [TINO_SOUTH] = 1 << TINO_NORTH | 1 << TINO_NORTH_WEST | 1 << TINO_NORTH_EAST,
        [TINO_WEST] = 1 << TINO_EAST | 1 << TINO_SOUTH_EAST | 1 << TINO_NORTH_EAST,
        [TINO_NORTH] = 1 << TINO_SOUTH | 1 << TINO_SOUTH_EAST | 1 << TINO_SOUTH_WEST,
        [TINO_SOUTH_EAST] = 1 << TINO_NORTH_WEST | 1 << TINO_NORTH | 1 << TINO_WEST,
        [TINO_SOUTH_WEST] = 1 << TINO_NORTH_EAST | 1 << TINO_NORTH | 1 << TINO_EAST,
        [TINO_NORTH_WEST] = 1 << TINO_SOUTH_EAST | 1 << TINO_SOUTH | 1 << TINO_EAST,
        [TINO_NORTH_EAST] = 1 << TINO_SOUTH_WEST | 1 << TINO_SOUTH | 1 << TINO_WEST,
    };
    tino_cost cost = tino_mark_cost(mark);
    unsigned moves = tino_grid_moves(grid, index) & ~(cost > 0 ? behind[tino_mark_direction(mark)] : 0U);
    unsigned improving = 0;
    while (moves) {
        unsigned direction = tino_take_direction(&moves);
        uint32_t next = index + (uint32_t)grid->offsets[direction];
        tino_cost through = cost + tino_grid_move_cost(grid, direction, next);
        improving |= (unsigned)(through < tino_mark_cost(*tino_marks_at(marks, next))) << direction;
    }
    return improving;
}

/// False outside.
bool tino_marks_has(const tino_marks *marks, const tino_grid *grid, tino_cell cell);

/// Whether any edit since `revision` is forgotten, or lies at or beside a marked cell.
bool tino_marks_meet_edits(const tino_marks *marks, const tino_grid *grid, uint64_t revision);

typedef TINO_ARRAY(tino_cell) tino_cells;

/// Follows the marks back from `end` to the cell at cost 0, and puts the way in `cells` and `path`. It goes straight
/// on over the cells that a jump passed. False if there is no memory.
bool tino_marks_trace(const tino_marks *marks, const tino_grid *grid, uint32_t end, tino_cells *cells, tino_path *path);

#endif
