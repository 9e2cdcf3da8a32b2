#include "path/regions.h"

#include <string.h>

enum {
    FEWEST_LABELS = 64,
    CELLS_PER_LABEL = 16
};

// Labels form a union-find forest, and a region is one of its trees.
typedef struct {
    uint16_t parent;
    tino_box box; // at a root, holds the whole region
} label;

struct tino_regions {
    uint16_t *cells; // each open cell's label
    label *labels;
    uint32_t count, capacity;
    TINO_ARRAY(tino_cell) seeds; // where a flood is still to go
};

static tino_box whole_grid(const tino_grid *grid) {
    return (tino_box){ { 0, 0 }, { grid->desc.width - 1, grid->desc.height - 1 } };
}

static void forget(tino_grid *grid) {
    struct tino_regions *regions = grid->regions;
    memset(regions->cells, 0, grid->cell_count * sizeof *regions->cells);
    regions->labels[0] = (label){ 0, whole_grid(grid) };
    regions->count = 1;
}

static bool prepare(tino_grid *grid) {
    if (grid->regions)
        return true;
    struct tino_regions *regions = grid->regions = tino_alloc(&grid->allocator, 1, sizeof *regions);
    if (!regions)
        return false;
    uint32_t wanted = FEWEST_LABELS + grid->cell_count / CELLS_PER_LABEL;
    regions->capacity = wanted < UINT16_MAX ? wanted : UINT16_MAX;
    regions->labels = tino_resize(&grid->allocator, NULL, regions->capacity, sizeof *regions->labels);
    regions->cells = tino_resize(&grid->allocator, NULL, grid->cell_count, sizeof *regions->cells);
    if (!regions->labels || !regions->cells) {
        tino_regions_free(grid);
        return false;
    }
    forget(grid);
    return true;
}

void tino_regions_free(tino_grid *grid) {
    if (!grid->regions)
        return;
    tino_free(&grid->allocator, grid->regions->cells);
    tino_free(&grid->allocator, grid->regions->labels);
    tino_free(&grid->allocator, grid->regions->seeds.items);
    tino_free(&grid->allocator, grid->regions);
    grid->regions = NULL;
}

// When the labels run out, what was known is dropped, and learnt again as searches fail.
static uint16_t new_label(tino_grid *grid, tino_cell cell) {
    struct tino_regions *regions = grid->regions;
    if (regions->count == regions->capacity)
        forget(grid);
    uint16_t fresh = (uint16_t)regions->count++;
    regions->labels[fresh] = (label){ fresh, { cell, cell } };
    return fresh;
}

static uint16_t region_of(tino_grid *grid, tino_cell cell) {
    if (!grid->regions)
        return 0;
    label *labels = grid->regions->labels;
    uint16_t at = grid->regions->cells[tino_grid_index(grid, cell)];
    while (labels[at].parent != at)
        at = labels[at].parent = labels[labels[at].parent].parent;
    return at;
}

bool tino_regions_may_connect(tino_grid *grid, tino_cell from, tino_cell to) {
    return region_of(grid, from) == region_of(grid, to);
}

void tino_regions_open(tino_grid *grid, tino_cell cell) {
    struct tino_regions *regions = grid->regions;
    if (!regions)
        return;
    uint32_t index = tino_grid_index(grid, cell);
    unsigned moves = tino_grid_moves(grid, index);
    uint16_t joined = moves ? region_of(grid, tino_cell_moved(cell, tino_lowest_bit(moves), 1)) : new_label(grid, cell);
    label *root = &regions->labels[joined];
    regions->cells[index] = joined;
    root->box = tino_box_joined(root->box, (tino_box){ cell, cell });
    while (moves) {
        label *other = &regions->labels[region_of(grid, tino_cell_moved(cell, tino_take_direction(&moves), 1))];
        other->parent = joined;
        root->box = tino_box_joined(root->box, other->box);
    }
}

// Flooding ------------------------------------------------------------------------------------------------------------

// How many cells from `cell` on are all open, or all blocked. It stops counting somewhere past `most`.
static int32_t run_length(const tino_grid *grid, tino_cell cell, unsigned direction, bool open, int32_t most) {
    const tino_lanes *lanes = &grid->lanes[direction];
    uint32_t place = tino_lanes_place(lanes, cell);
    int32_t length = 0, found = TINO_WINDOW_BITS;
    for (; found == TINO_WINDOW_BITS && length <= most; length += found) {
        uint64_t bits = tino_lanes_window(lanes, place + (uint32_t)length, 0);
        found = (int32_t)tino_lowest_bit((open ? ~bits : bits) | tino_bit(TINO_WINDOW_BITS));
    }
    return length;
}

// Adds a seed for each run of open cells in a row that meets the columns `from` to `to` and lacks the label.
static bool sow_row(tino_grid *grid, int32_t y, int32_t from, int32_t to, uint16_t fresh) {
    if (y < 0 || y >= grid->desc.height)
        return true;
    to = to < grid->desc.width ? to : grid->desc.width - 1;
    for (tino_cell cell = { from < 0 ? 0 : from, y }; cell.x <= to;) {
        bool open = tino_grid_is_open(grid, cell);
        if (open && grid->regions->cells[tino_grid_index(grid, cell)] != fresh &&
            !TINO_PUSH(&grid->allocator, &grid->regions->seeds, cell))
            return false;
        cell.x += run_length(grid, cell, TINO_EAST, open, to - cell.x);
    }
    return true;
}

// Labels a whole run of cells at a time.
static tino_status flood(tino_grid *grid, tino_cell cell, uint16_t fresh, uint64_t most_cells) {
    struct tino_regions *regions = grid->regions;
    // Under the other rules, a diagonal move joins nothing that straight ones don't.
    int32_t slant = grid->desc.moves == TINO_DIRECTIONS && grid->desc.corners == TINO_CORNERS_SQUEEZE;
    regions->seeds.count = 0;
    if (!TINO_PUSH(&grid->allocator, &regions->seeds, cell))
        return TINO_NO_MEMORY;
    for (uint64_t flooded = 0; regions->seeds.count > 0;) {
        cell = regions->seeds.items[--regions->seeds.count];
        uint16_t *row = regions->cells + tino_grid_index(grid, (tino_cell){ 0, cell.y });
        if (row[cell.x] == fresh)
            continue;
        if (flooded > most_cells)
            return TINO_PENDING;
        int32_t left = cell.x + 1 - run_length(grid, cell, TINO_WEST, true, INT32_MAX);
        int32_t right = cell.x - 1 + run_length(grid, cell, TINO_EAST, true, INT32_MAX);
        for (int32_t x = left; x <= right; x++)
            row[x] = fresh;
        flooded += (uint64_t)(right - left + 1);
        tino_box *box = &regions->labels[fresh].box;
        *box = tino_box_joined(*box, (tino_box){ { left, cell.y }, { right, cell.y } });
        if (!sow_row(grid, cell.y - 1, left - slant, right + slant, fresh) ||
            !sow_row(grid, cell.y + 1, left - slant, right + slant, fresh))
            return TINO_NO_MEMORY;
    }
    return TINO_OK;
}

tino_status tino_regions_isolate(tino_grid *grid, tino_cell cell, uint64_t most_cells) {
    if (!prepare(grid))
        return TINO_NO_MEMORY;
    uint16_t fresh = new_label(grid, cell);
    uint16_t old = region_of(grid, cell);
    tino_status status = flood(grid, cell, fresh, most_cells);
    if (status != TINO_OK)
        grid->regions->labels[fresh].parent = old;
    return status;
}

// The nearest cell ----------------------------------------------------------------------------------------------------

typedef struct {
    tino_grid *grid;
    tino_cell start, goal, best;
    uint16_t region;
    tino_box box;
    uint64_t best_square; // of the distance from `best` to its goal
} hunt;

static uint64_t square_between(tino_cell a, tino_cell b) {
    uint64_t dx = (uint64_t)((int64_t)a.x - b.x), dy = (uint64_t)((int64_t)a.y - b.y);
    return dx * dx + dy * dy;
}

// Ties go to the cell nearer the start, then to the first in the grid.
static bool wins_tie(const hunt *state, tino_cell cell) {
    uint64_t own = square_between(cell, state->start), other = square_between(state->best, state->start);
    return own != other ? own < other : tino_grid_index(state->grid, cell) < tino_grid_index(state->grid, state->best);
}

static bool is_in_reach(const hunt *state, tino_cell cell) {
    return tino_box_holds(state->box, cell) && square_between(cell, state->goal) <= state->best_square;
}

static void hunt_along_row(hunt *state, tino_cell cell, int32_t step) {
    for (; is_in_reach(state, cell); cell.x += step) {
        if (!tino_grid_is_open(state->grid, cell) || region_of(state->grid, cell) != state->region)
            continue;
        uint64_t square = square_between(cell, state->goal);
        if (square < state->best_square || wins_tie(state, cell)) {
            state->best = cell;
            state->best_square = square;
        }
    }
}

// Rows are taken outwards from the goal on both sides at once, so that an early find cuts both short.
static void hunt_round_goal(hunt *state) {
    tino_cell centre = tino_box_nearest(state->box, state->goal);
    for (int32_t away = 0, rows_in_reach = 1; rows_in_reach > 0; away++) {
        rows_in_reach = 0;
        for (int32_t side = -1; side <= 1; side += 2) {
            tino_cell cell = { centre.x, centre.y + side * away };
            rows_in_reach += is_in_reach(state, cell);
            hunt_along_row(state, cell, -1);
            hunt_along_row(state, cell, 1);
        }
    }
}

tino_cell tino_regions_nearest(tino_grid *grid, tino_cell start, const tino_cell *goals, size_t count) {
    hunt state = { .grid = grid, .start = start, .best = start, .best_square = UINT64_MAX };
    state.region = region_of(grid, start);
    state.box = grid->regions ? grid->regions->labels[state.region].box : whole_grid(grid);
    for (size_t i = 0; i < count; i++) {
        state.goal = goals[i];
        hunt_round_goal(&state);
    }
    return state.best;
}
