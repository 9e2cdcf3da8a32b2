// A distance field: Dijkstra's algorithm from the goals, which goes on only when it is asked about a farther cell.
#include "path/marks.h"
#include "path/queue.h"

#include <string.h>

struct tino_field {
    tino_grid *grid;
    tino_marks marks; // a mark's direction leads away from the goal
    tino_queue queue;
    bool started;
    uint64_t revision;
    size_t goal_count;
    tino_cell *goals;
};

tino_status tino_field_create(tino_grid *grid, const tino_cell *goals, size_t count, tino_field **field,
                              tino_error *error) {
    *field = NULL;
    if (count == 0)
        return tino_fail(error, TINO_MISUSE, "a field needs at least one goal");
    tino_field *made = tino_alloc(&grid->allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made = (tino_field){ .grid = tino_grid_retain(grid), .queue.allocator = &grid->allocator, .goal_count = count };
    made->goals = tino_alloc(&grid->allocator, count, sizeof *goals);
    if (!tino_marks_init(&made->marks, grid, 1) || !made->goals) {
        tino_field_destroy(made);
        return tino_no_memory(error);
    }
    memcpy(made->goals, goals, count * sizeof *goals);
    *field = made;
    return TINO_OK;
}

void tino_field_destroy(tino_field *field) {
    if (!field)
        return;
    tino_grid *grid = field->grid;
    tino_marks_free(&field->marks);
    tino_queue_free(&field->queue);
    tino_free(&grid->allocator, field->goals);
    tino_free(&grid->allocator, field);
    tino_grid_release(grid);
}

static bool offer(tino_field *field, uint32_t index, tino_cost cost, unsigned direction) {
    if (cost >= tino_mark_cost(*tino_marks_at(&field->marks, index)))
        return true;
    tino_mark *mark = tino_marks_write(&field->marks, index);
    if (!mark)
        return false;
    *mark = tino_mark_of(cost, direction);
    return tino_queue_push(&field->queue, (tino_heap_entry){ .key = cost, .item = index });
}

static bool start(tino_field *field) {
    tino_marks_clear(&field->marks);
    tino_queue_clear(&field->queue, tino_grid_least_move(field->grid));
    for (size_t i = 0; i < field->goal_count; i++) {
        tino_cell goal = field->goals[i];
        if (tino_grid_is_open(field->grid, goal) && !offer(field, tino_grid_index(field->grid, goal), 0, 0))
            return false;
    }
    return true;
}

static bool a_goal_was_opened(const tino_field *field) {
    for (size_t i = 0; i < field->goal_count; i++) {
        tino_cell goal = field->goals[i];
        if (tino_grid_is_open(field->grid, goal) && !tino_marks_has(&field->marks, field->grid, goal))
            return true;
    }
    return false;
}

static bool is_settled(const tino_field *field, uint32_t index) {
    return tino_mark_is_closed(*tino_marks_at(&field->marks, index));
}

static tino_status spread_to(tino_field *field, uint32_t wanted, tino_error *error) {
    const tino_grid *grid = field->grid;
    while (!is_settled(field, wanted) && field->queue.count > 0) {
        uint32_t index = tino_queue_pop(&field->queue);
        if (is_settled(field, index))
            continue;
        tino_cost cost = tino_mark_cost(*tino_marks_at(&field->marks, index) |= TINO_MARK_CLOSED);
        if (cost > TINO_COST_MOST)
            return tino_too_costly(error);
        // The move is from the neighbour into this cell, so it is this cell's factor that counts.
        double factor = tino_grid_factor(grid, index);
        for (unsigned moves = tino_grid_moves(grid, index); moves;) {
            unsigned direction = tino_take_direction(&moves);
            uint32_t next = index + (uint32_t)grid->offsets[direction];
            if (!offer(field, next, cost + tino_move_cost(direction, factor), direction))
                return tino_no_memory(error);
        }
    }
    return TINO_OK;
}

static tino_status settle(tino_field *field, uint32_t index, tino_error *error) {
    const tino_grid *grid = field->grid;
    bool spoilt = field->revision != grid->revision &&
                  (tino_marks_meet_edits(&field->marks, grid, field->revision) || a_goal_was_opened(field));
    field->revision = grid->revision;
    if ((spoilt || !field->started) && !start(field))
        return tino_no_memory(error);
    return spread_to(field, index, error);
}

tino_status tino_field_read(tino_field *field, tino_cell from, double *cost, tino_cell *next, tino_error *error) {
    TINO_TRY(tino_grid_check_end(field->grid, from, "start", error));
    uint32_t index = tino_grid_index(field->grid, from);
    tino_status status = settle(field, index, error);
    field->started = status == TINO_OK;
    TINO_TRY(status);
    if (!is_settled(field, index))
        return tino_fail(error, TINO_NOT_FOUND, "no path");
    tino_mark mark = *tino_marks_at(&field->marks, index);
    *cost = (double)tino_mark_cost(mark) / TINO_COST_UNIT;
    *next = tino_mark_cost(mark) == 0 ? from : tino_cell_moved(from, tino_mark_direction(mark), -1);
    return TINO_OK;
}
