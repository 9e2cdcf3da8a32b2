#include "path/marks.h"

#include <string.h>

static bool add_unmarked_words(tino_marks *marks) {
    if (!TINO_RESERVE(marks->allocator, &marks->words, (size_t)marks->words.count + marks->page_words))
        return false;
    for (uint32_t layer = 0; layer < marks->page_words; layer += TINO_PAGE_CELLS)
        memset(marks->words.items + marks->words.count + layer, UINT8_MAX, TINO_PAGE_CELLS * sizeof(tino_mark));
    marks->words.count += marks->page_words;
    return true;
}

bool tino_marks_init(tino_marks *marks, const tino_grid *grid, uint32_t layers) {
    *marks = (tino_marks){ .allocator = &grid->allocator, .page_words = layers * TINO_PAGE_CELLS };
    marks->starts = tino_alloc(marks->allocator, grid->cell_count / TINO_PAGE_CELLS + 1, sizeof *marks->starts);
    return marks->starts && add_unmarked_words(marks);
}

void tino_marks_free(tino_marks *marks) {
    tino_free(marks->allocator, marks->starts);
    tino_free(marks->allocator, marks->words.items);
    tino_free(marks->allocator, marks->written.items);
}

void tino_marks_clear(tino_marks *marks) {
    for (uint32_t i = 0; i < marks->written.count; i++)
        marks->starts[marks->written.items[i]] = 0;
    marks->written.count = 0;
    marks->words.count = marks->page_words;
}

bool tino_marks_add_page(tino_marks *marks, uint32_t page) {
    if (!TINO_PUSH(marks->allocator, &marks->written, page) || !add_unmarked_words(marks))
        return false;
    marks->starts[page] = marks->words.count - marks->page_words;
    return true;
}

bool tino_marks_has(const tino_marks *marks, const tino_grid *grid, tino_cell cell) {
    return tino_grid_holds(grid, cell) && *tino_marks_at(marks, tino_grid_index(grid, cell)) != TINO_UNMARKED;
}

bool tino_marks_meet_edits(const tino_marks *marks, const tino_grid *grid, uint64_t revision) {
    for (tino_cell cell; revision < grid->revision; revision++) {
        if (!tino_grid_edited_cell(grid, revision, &cell) || tino_marks_has(marks, grid, cell))
            return true;
        for (unsigned direction = 0; direction < TINO_DIRECTIONS; direction++) {
            if (tino_marks_has(marks, grid, tino_cell_moved(cell, direction, 1)))
                return true;
        }
    }
    return false;
}

static void reverse(tino_cells *cells) {
    for (tino_cell *first = cells->items, *last = first + cells->count - 1; first < last; first++, last--) {
        tino_cell swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

bool tino_marks_trace(const tino_marks *marks, const tino_grid *grid, uint32_t end, tino_cells *cells,
                      tino_path *path) {
    double straights = 0, diagonals = 0; // sums of factors
    tino_cell cell = tino_grid_cell(grid, end);
    uint32_t index = end;
    cells->count = 0;
    for (tino_mark mark = *tino_marks_at(marks, end); tino_mark_cost(mark) > 0;) {
        unsigned direction = tino_mark_direction(mark);
        tino_cost left = tino_mark_cost(mark);
        double factors = 0;
        do {
            if (!TINO_PUSH(marks->allocator, cells, cell))
                return false;
            factors += tino_grid_factor(grid, index);
            left -= tino_grid_move_cost(grid, direction, index);
            index -= (uint32_t)grid->offsets[direction];
            cell = tino_cell_moved(cell, direction, -1);
            mark = *tino_marks_at(marks, index);
        } while (tino_mark_cost(mark) > left);
        straights += tino_is_diagonal(direction) ? 0 : factors;
        diagonals += tino_is_diagonal(direction) ? factors : 0;
    }
    if (!TINO_PUSH(marks->allocator, cells, cell))
        return false;
    reverse(cells);
    path->cells = cells->items;
    path->count = cells->count;
    path->cost = straights + diagonals * TINO_SQRT2;
    return true;
}

size_t tino_path_copy(const tino_path *path, tino_cell *cells, size_t capacity) {
    size_t count = path->count < capacity ? path->count : capacity;
    if (count > 0)
        memcpy(cells, path->cells, count * sizeof *cells);
    return count;
}
