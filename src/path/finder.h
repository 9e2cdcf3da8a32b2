// The inside of a finder, which its two algorithms share.
#ifndef TINO_PATH_FINDER_H
#define TINO_PATH_FINDER_H

#include "path/estimate.h"
#include "path/marks.h"
#include "path/queue.h"

struct tino_finder {
    tino_grid *grid;
    tino_query query; ///< its goals are in `wanted`
    tino_cells wanted;
    tino_cells goals; ///< the open cells that the search is heading for, in the grid's order

    enum {
        TINO_FINDER_IDLE,    ///< there is no query
        TINO_FINDER_READY,   ///< the search is to start, or start again
        TINO_FINDER_RUNNING, ///< the marks and the queue are right for `revision`
        TINO_FINDER_ARRIVED, ///< likewise, and `end` is a goal
    } stage;
    uint64_t revision, expanded;
    uint64_t next_probe; ///< the value of `expanded` at which to ask whether the goal is walled in
    double least_factor;
    bool jumping, partial;
    uint32_t end;

    tino_estimate estimate;
    tino_marks marks;
    tino_queue queue;
    tino_cells path;
    /// For jumps, by the direction of arrival and a cell's `around`: the moves worth making.
    uint8_t onward[TINO_DIRECTIONS][TINO_DIRECTION_SETS];
};

/// Use it through `tino_finder_is_goal`.
bool tino_finder_is_listed(const tino_finder *finder, tino_cell cell);

static inline bool tino_finder_is_goal(const tino_finder *finder, tino_cell cell) {
    if (finder->goals.count > 1)
        return tino_finder_is_listed(finder, cell);
    return (cell.x == finder->goals.items[0].x) & (cell.y == finder->goals.items[0].y);
}

/// Each expands cells until `finder->expanded` is `most_expanded` (TINO_PENDING), it takes a goal from the queue
/// (TINO_OK), or the queue is empty (TINO_NOT_FOUND). They may also give TINO_NO_MEMORY and TINO_LIMIT.
tino_status tino_astar_run(tino_finder *finder, uint64_t most_expanded);
tino_status tino_jump_run(tino_finder *finder, uint64_t most_expanded);

/// Fills in `finder->onward`.
void tino_jump_prepare(tino_finder *finder);

/// The loop of both algorithms. `expand` gives false if there is no memory.
static inline tino_status tino_finder_run(tino_finder *finder, uint64_t most_expanded,
                                          bool (*expand)(tino_finder *, uint32_t index, tino_cell, tino_mark)) {
    while (finder->queue.count > 0) {
        if (finder->expanded == most_expanded)
            return TINO_PENDING;
        uint32_t index = tino_queue_pop(&finder->queue);
        tino_mark *mark = tino_marks_at(&finder->marks, index);
        if (*mark & TINO_MARK_CLOSED)
            continue;
        if (tino_mark_cost(*mark) > TINO_COST_MOST)
            return TINO_LIMIT;
        *mark |= TINO_MARK_CLOSED;
        tino_cell cell = tino_grid_cell(finder->grid, index);
        if (tino_finder_is_goal(finder, cell)) {
            finder->end = index;
            return TINO_OK;
        }
        finder->expanded++;
        if (!expand(finder, index, cell, *mark))
            return TINO_NO_MEMORY;
    }
    return TINO_NOT_FOUND;
}

/// Marks a cell and queues it. False if there is no memory.
static inline bool tino_finder_open(tino_finder *finder, uint32_t index, tino_cell cell, tino_mark mark) {
    tino_mark *place = tino_marks_write(&finder->marks, index);
    if (!place)
        return false;
    *place = mark;
    tino_cost left = tino_estimate_from(&finder->estimate, cell);
    return tino_queue_push(&finder->queue, tino_estimate_entry(tino_mark_cost(mark) + left, left, index));
}

#endif
