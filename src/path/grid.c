// A grid's cells, and the views of them that searches read.
#include "path/grid.h"

#include "path/regions.h"

#include <string.h>

// Making --------------------------------------------------------------------------------------------------------------

tino_status tino_grid_check_desc(const tino_grid_desc *desc, tino_error *error) {
    long width = desc->width, height = desc->height;
    if (desc->moves != 0 && desc->moves != TINO_STRAIGHTS && desc->moves != TINO_DIRECTIONS)
        return tino_fail(error, TINO_MISUSE, "moves must be 4 or 8, got %d", desc->moves);
    if ((unsigned)desc->corners > TINO_CORNERS_SQUEEZE)
        return tino_fail(error, TINO_MISUSE, "unknown corner rule %d", (int)desc->corners);
    if (width < 1 || height < 1)
        return tino_fail(error, TINO_MISUSE, "a grid needs at least one cell, got %ld by %ld", width, height);
    if (width > TINO_GRID_MAX_SIDE || height > TINO_GRID_MAX_SIDE || width * height > TINO_GRID_MAX_CELLS)
        return tino_fail(error, TINO_LIMIT, "%ld by %ld is past the limit of %d cells a side and %d in all", width,
                         height, TINO_GRID_MAX_SIDE, TINO_GRID_MAX_CELLS);
    return TINO_OK;
}

static uint8_t legal_moves(const tino_grid_desc *desc, unsigned around) {
    unsigned moves = around & ((1U << TINO_STRAIGHTS) - 1);
    for (unsigned side = 0; side < TINO_STRAIGHTS && desc->moves == TINO_DIRECTIONS; side++) {
        unsigned open_sides = (around >> side & 1) + (around >> (side + 1) % TINO_STRAIGHTS & 1);
        if ((int)open_sides >= tino_open_sides_needed(desc->corners))
            moves |= around & 1U << (TINO_STRAIGHTS + side);
    }
    return (uint8_t)moves;
}

static bool make_open_lanes(tino_grid *grid, unsigned direction) {
    bool across = TINO_DX[direction] != 0;
    int32_t length = across ? grid->desc.width : grid->desc.height;
    int32_t lines = across ? grid->desc.height : grid->desc.width;
    int32_t line_bytes = length / 8 + 1, line_bits = line_bytes * 8;
    tino_lanes *lanes = &grid->lanes[direction];
    *lanes = (tino_lanes){
        .bytes = tino_alloc(&grid->allocator, (size_t)(lines + 2) * line_bytes + sizeof(uint64_t), 1),
        .line_bytes = line_bytes,
        .origin = line_bits + (direction < TINO_WEST ? 0 : length - 1),
        .per_x = across ? TINO_DX[direction] : line_bits,
        .per_y = across ? line_bits : TINO_DY[direction],
    };
    for (int32_t line = 1; lanes->bytes && line <= lines; line++) {
        uint8_t *bytes = lanes->bytes + (size_t)line * line_bytes;
        memset(bytes, UINT8_MAX, (size_t)length / 8);
        bytes[length / 8] = (uint8_t)((1U << length % 8) - 1);
    }
    return lanes->bytes != NULL;
}

static void tell_neighbours(tino_grid *grid, tino_cell cell, bool open) {
    for (unsigned direction = 0; direction < TINO_DIRECTIONS; direction++) {
        tino_cell neighbour = tino_cell_moved(cell, direction, 1);
        if (!tino_grid_holds(grid, neighbour))
            continue;
        uint8_t *around = &grid->around[tino_grid_index(grid, neighbour)];
        unsigned back = 1U << tino_opposite(direction);
        *around = (uint8_t)(open ? *around | back : *around & ~back);
    }
}

static bool make_open_cells(tino_grid *grid) {
    grid->around = tino_resize(&grid->allocator, NULL, grid->cell_count, 1);
    if (!grid->around)
        return false;
    memset(grid->around, UINT8_MAX, grid->cell_count);
    for (int32_t x = -1; x <= grid->desc.width; x++) {
        tell_neighbours(grid, (tino_cell){ x, -1 }, false);
        tell_neighbours(grid, (tino_cell){ x, grid->desc.height }, false);
    }
    for (int32_t y = 0; y < grid->desc.height; y++) {
        tell_neighbours(grid, (tino_cell){ -1, y }, false);
        tell_neighbours(grid, (tino_cell){ grid->desc.width, y }, false);
    }
    for (unsigned direction = 0; direction < TINO_STRAIGHTS; direction++) {
        if (!make_open_lanes(grid, direction))
            return false;
    }
    return true;
}

tino_status tino_grid_create(const tino_allocator *allocator, const tino_grid_desc *desc, tino_grid **grid,
                             tino_error *error) {
    *grid = NULL;
    TINO_TRY(tino_grid_check_desc(desc, error));
    tino_allocator own = allocator ? *allocator : (tino_allocator){ 0 };
    tino_grid *made = tino_alloc(&own, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->allocator = own;
    made->owners = 1;
    made->desc = *desc;
    made->desc.moves = desc->moves == 0 ? TINO_DIRECTIONS : desc->moves;
    made->cell_count = (uint32_t)(desc->width * desc->height);
    made->row_reciprocal = (UINT64_C(1) << TINO_RECIPROCAL_BITS) / (uint64_t)desc->width + 1;
    for (unsigned direction = 0; direction < TINO_DIRECTIONS; direction++)
        made->offsets[direction] = TINO_DY[direction] * desc->width + TINO_DX[direction];
    for (unsigned around = 0; around < TINO_DIRECTION_SETS; around++)
        made->legal[around] = legal_moves(&made->desc, around);
    if (!make_open_cells(made) || !tino_factors_init(made)) {
        tino_grid_release(made);
        return tino_no_memory(error);
    }
    *grid = made;
    return TINO_OK;
}

tino_grid *tino_grid_retain(tino_grid *grid) {
    grid->owners++;
    return grid;
}

void tino_grid_release(tino_grid *grid) {
    if (!grid || --grid->owners > 0)
        return;
    tino_finder_free(grid->finder);
    tino_regions_free(grid);
    for (unsigned direction = 0; direction < TINO_STRAIGHTS; direction++)
        tino_free(&grid->allocator, grid->lanes[direction].bytes);
    tino_free(&grid->allocator, grid->around);
    tino_free(&grid->allocator, grid->blocks);
    tino_free(&grid->allocator, grid->factors.items);
    tino_free(&grid->allocator, grid->ranges);
    tino_free(&grid->allocator, grid);
}

// Reading -------------------------------------------------------------------------------------------------------------

tino_grid_desc tino_grid_describe(const tino_grid *grid) {
    return grid->desc;
}

double tino_grid_get(const tino_grid *grid, int32_t x, int32_t y) {
    tino_cell cell = { x, y };
    return tino_grid_is_open(grid, cell) ? tino_grid_factor(grid, tino_grid_index(grid, cell)) : 0;
}

uint64_t tino_grid_revision(const tino_grid *grid) {
    return grid->revision;
}

bool tino_grid_edited_cell(const tino_grid *grid, uint64_t revision, tino_cell *cell) {
    if (revision >= grid->revision || grid->revision - revision > TINO_GRID_EDITS_KEPT)
        return false;
    *cell = tino_grid_cell(grid, grid->edits[revision % TINO_GRID_EDITS_KEPT]);
    return true;
}

tino_status tino_grid_check_end(const tino_grid *grid, tino_cell cell, const char *role, tino_error *error) {
    if (tino_grid_is_open(grid, cell))
        return TINO_OK;
    return tino_fail(error, TINO_NOT_FOUND, "the %s (%ld, %ld) is %s", role, (long)cell.x, (long)cell.y,
                     tino_grid_holds(grid, cell) ? "blocked" : "outside the grid");
}

// Editing -------------------------------------------------------------------------------------------------------------

static void toggle(tino_grid *grid, tino_cell cell, bool open) {
    for (unsigned direction = 0; direction < TINO_STRAIGHTS; direction++) {
        uint32_t place = tino_lanes_place(&grid->lanes[direction], cell);
        grid->lanes[direction].bytes[place / 8] ^= (uint8_t)(1U << place % 8);
    }
    tell_neighbours(grid, cell, open);
    if (open)
        tino_regions_open(grid, cell);
}

// A factor of 0 blocks the cell.
static tino_status edit(tino_grid *grid, tino_cell cell, double factor, tino_error *error) {
    if (!tino_grid_holds(grid, cell))
        return tino_fail(error, TINO_MISUSE, "(%ld, %ld) is outside the grid, whose last cell is (%ld, %ld)",
                         (long)cell.x, (long)cell.y, grid->desc.width - 1L, grid->desc.height - 1L);
    double old = tino_grid_get(grid, cell.x, cell.y);
    if (factor == old)
        return TINO_OK;
    uint32_t index = tino_grid_index(grid, cell);
    if (!tino_factors_set(grid, index, old, factor))
        return tino_no_memory(error);
    if (factor == 0 || old == 0)
        toggle(grid, cell, factor != 0);
    grid->edits[grid->revision++ % TINO_GRID_EDITS_KEPT] = index;
    return TINO_OK;
}

tino_status tino_grid_check_factor(double factor, tino_error *error) {
    if (factor >= TINO_GRID_MIN_FACTOR && factor <= TINO_GRID_MAX_FACTOR)
        return TINO_OK;
    return tino_fail(error, TINO_MISUSE, "a cost factor must be from %g to %.0f, got %g", TINO_GRID_MIN_FACTOR,
                     TINO_GRID_MAX_FACTOR, factor);
}

tino_status tino_grid_set(tino_grid *grid, int32_t x, int32_t y, double factor, tino_error *error) {
    TINO_TRY(tino_grid_check_factor(factor, error));
    return edit(grid, (tino_cell){ x, y }, factor, error);
}

tino_status tino_grid_block(tino_grid *grid, int32_t x, int32_t y, tino_error *error) {
    return edit(grid, (tino_cell){ x, y }, 0, error);
}
