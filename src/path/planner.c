// Lifelong Planning A* over a grid.
//
// A cell has two costs. Its mark is the best that its neighbours offer now (the literature's rhs), and its "settled"
// cost is what it last passed on to them (g). The queue holds the cells where the two differ. One whose mark is the
// lower settles, as in A*; one whose mark is the higher withdraws its offers, and settles later if it is still needed.
// At equal keys withdrawals go first, which leaves the other ties free to favour cells near the goal, as A* does.
#include "path/estimate.h"
#include "path/marks.h"
#include "path/queue.h"
#include "path/regions.h"

#include <math.h>

enum {
    LAYERS = 2,
    SETTLED = TINO_PAGE_CELLS, // from a mark to the cell's settled cost, which is stored as a mark too
};

struct tino_planner {
    tino_grid *grid;
    tino_cell start, goal;
    uint32_t start_index, goal_index;
    tino_guide guide;
    bool started; // if not, the marks and the queue mean nothing
    uint64_t revision;
    double least_factor;    // that the keys were made with
    tino_estimate estimate; // for cells that are to settle
    tino_estimate cautious; // for withdrawals, which must never be overestimated
    // With a guide that overestimates, a cell settles once between edits, and waits here, closed, for the next.
    bool overestimates;
    TINO_ARRAY(uint32_t) closed;
    tino_marks marks;
    tino_queue queue;
    tino_cells path;
};

tino_status tino_planner_create(tino_grid *grid, tino_cell start, tino_cell goal, tino_guide guide,
                                tino_planner **planner, tino_error *error) {
    *planner = NULL;
    TINO_TRY(tino_guide_check(&guide, error));
    if (!tino_grid_holds(grid, start))
        return tino_grid_check_end(grid, start, "start", error);
    if (!tino_grid_holds(grid, goal))
        return tino_grid_check_end(grid, goal, "goal", error);
    tino_planner *made = tino_alloc(&grid->allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made = (tino_planner){ .grid = tino_grid_retain(grid),
                            .start = start,
                            .goal = goal,
                            .start_index = tino_grid_index(grid, start),
                            .goal_index = tino_grid_index(grid, goal),
                            .guide = guide,
                            .queue.allocator = &grid->allocator };
    if (!tino_marks_init(&made->marks, grid, LAYERS)) {
        tino_planner_destroy(made);
        return tino_no_memory(error);
    }
    *planner = made;
    return TINO_OK;
}

void tino_planner_destroy(tino_planner *planner) {
    if (!planner)
        return;
    tino_grid *grid = planner->grid;
    tino_marks_free(&planner->marks);
    tino_queue_free(&planner->queue);
    tino_free(&grid->allocator, planner->closed.items);
    tino_free(&grid->allocator, planner->path.items);
    tino_free(&grid->allocator, planner);
    tino_grid_release(grid);
}

// The queue -----------------------------------------------------------------------------------------------------------

static inline tino_heap_entry entry_to_settle(const tino_planner *planner, uint32_t index, tino_cell cell,
                                              tino_cost cost) {
    tino_cost left = tino_estimate_from(&planner->estimate, cell);
    return tino_estimate_entry((cost + left) << 1 | 1, left, index);
}

static inline tino_heap_entry entry_for(const tino_planner *planner, uint32_t index, tino_cell cell,
                                        const tino_mark *mark) {
    tino_cost offered = tino_mark_cost(mark[0]), settled = tino_mark_cost(mark[SETTLED]);
    if (offered <= settled)
        return entry_to_settle(planner, index, cell, offered);
    return (tino_heap_entry){ .key = (settled + tino_estimate_from(&planner->cautious, cell)) << 1, .item = index };
}

static inline bool is_consistent(const tino_mark *mark) {
    return tino_mark_cost(mark[0]) == tino_mark_cost(mark[SETTLED]);
}

// Here and below, false means that there is no memory.
static inline bool queue_if_needed(tino_planner *planner, uint32_t index, tino_cell cell) {
    const tino_mark *mark = tino_marks_at(&planner->marks, index);
    return is_consistent(mark) || tino_queue_push(&planner->queue, entry_for(planner, index, cell, mark));
}

// Makes the keys anew, for the grid's least factor, and leaves out the stale entries.
static bool rebuild_queue(tino_planner *planner) {
    const tino_grid *grid = planner->grid;
    tino_guide cautious = { planner->guide.heuristic, fmin(planner->guide.weight, 1) };
    if (cautious.heuristic == TINO_HEURISTIC_MANHATTAN)
        cautious.heuristic = TINO_HEURISTIC_AUTO;
    planner->least_factor = tino_grid_range(grid).least;
    planner->estimate = tino_estimate_for(grid, planner->guide, &planner->goal, 1);
    planner->cautious = tino_estimate_for(grid, cautious, &planner->goal, 1);
    planner->overestimates = planner->estimate.per_long > planner->cautious.per_long ||
                             planner->estimate.per_short > planner->cautious.per_short;
    tino_queue_clear(&planner->queue, tino_grid_least_move(grid) << 1);
    for (uint32_t i = 0; i < planner->marks.written.count; i++) {
        uint32_t first = planner->marks.written.items[i] * TINO_PAGE_CELLS;
        for (uint32_t index = first; index < first + TINO_PAGE_CELLS; index++) {
            if (!queue_if_needed(planner, index, tino_grid_cell(grid, index)))
                return false;
        }
    }
    return true;
}

// Cells ---------------------------------------------------------------------------------------------------------------

static tino_mark best_offer(const tino_planner *planner, uint32_t index, tino_cell cell) {
    const tino_grid *grid = planner->grid;
    if (!tino_grid_is_open(grid, cell))
        return TINO_UNMARKED;
    if (index == planner->start_index)
        return tino_mark_of(0, 0);
    double factor = tino_grid_factor(grid, index);
    tino_mark best = TINO_UNMARKED;
    for (unsigned moves = tino_grid_moves(grid, index); moves;) {
        unsigned back = tino_take_direction(&moves);
        tino_mark settled = tino_marks_at(&planner->marks, index + (uint32_t)grid->offsets[back])[SETTLED];
        tino_mark offer = tino_mark_of(tino_mark_cost(settled) + tino_move_cost(back, factor), tino_opposite(back));
        offer = settled == TINO_UNMARKED ? TINO_UNMARKED : offer;
        best = offer < best ? offer : best;
    }
    return best;
}

static bool reconsider(tino_planner *planner, uint32_t index, tino_cell cell) {
    tino_mark best = best_offer(planner, index, cell), old = *tino_marks_at(&planner->marks, index);
    if (best == old)
        return true;
    tino_mark *mark = tino_marks_write(&planner->marks, index);
    if (!mark)
        return false;
    *mark = best;
    // A cell that is waiting to withdraw keeps its key, and so its entry.
    tino_cost settled = tino_mark_cost(mark[SETTLED]);
    bool same_key = tino_mark_cost(best) == tino_mark_cost(old) ||
                    (tino_mark_cost(best) > settled && tino_mark_cost(old) > settled);
    return same_key || queue_if_needed(planner, index, cell);
}

static inline bool settle(tino_planner *planner, uint32_t index, tino_cell cell, tino_mark *mark) {
    const tino_grid *grid = planner->grid;
    tino_cost cost = tino_mark_cost(*mark);
    mark[SETTLED] = tino_mark_of(cost, 0);
    if (planner->overestimates) {
        mark[SETTLED] |= TINO_MARK_CLOSED;
        if (!TINO_PUSH(&grid->allocator, &planner->closed, index))
            return false;
    }
    for (unsigned moves = tino_improving_moves(grid, &planner->marks, index, *mark); moves;) {
        unsigned direction = tino_take_direction(&moves);
        uint32_t next = index + (uint32_t)grid->offsets[direction];
        tino_mark *next_mark = tino_marks_write(&planner->marks, next);
        if (!next_mark)
            return false;
        *next_mark = tino_mark_of(cost + tino_grid_move_cost(grid, direction, next), direction);
        if (tino_mark_cost(*next_mark) >= tino_mark_cost(next_mark[SETTLED]))
            continue;
        tino_cell next_cell = tino_cell_moved(cell, direction, 1);
        if (!tino_queue_push(&planner->queue, entry_to_settle(planner, next, next_cell, tino_mark_cost(*next_mark))))
            return false;
    }
    return true;
}

static bool withdraw(tino_planner *planner, uint32_t index, tino_cell cell, tino_mark *mark) {
    const tino_grid *grid = planner->grid;
    mark[SETTLED] = TINO_UNMARKED;
    for (unsigned moves = tino_grid_moves(grid, index); moves;) {
        unsigned direction = tino_take_direction(&moves);
        uint32_t next = index + (uint32_t)grid->offsets[direction];
        bool depends = tino_mark_direction(*tino_marks_at(&planner->marks, next)) == direction;
        if (depends && !reconsider(planner, next, tino_cell_moved(cell, direction, 1)))
            return false;
    }
    return queue_if_needed(planner, index, cell);
}

// Edits ---------------------------------------------------------------------------------------------------------------

static bool start_afresh(tino_planner *planner) {
    tino_marks_clear(&planner->marks);
    planner->closed.count = 0;
    return rebuild_queue(planner) && reconsider(planner, planner->start_index, planner->start);
}

static bool reopen_closed(tino_planner *planner) {
    while (planner->closed.count > 0) {
        uint32_t index = planner->closed.items[--planner->closed.count];
        tino_mark *settled = tino_marks_at(&planner->marks, index) + SETTLED;
        if (tino_mark_is_closed(*settled))
            *settled &= ~(tino_mark)TINO_MARK_CLOSED;
        if (!queue_if_needed(planner, index, tino_grid_cell(planner->grid, index)))
            return false;
    }
    return true;
}

// An edit changes the moves into its cell, out of it, and past its corners: all end at it or at a neighbour.
static bool reconsider_round(tino_planner *planner, tino_cell edited) {
    for (int32_t y = edited.y - 1; y <= edited.y + 1; y++) {
        for (int32_t x = edited.x - 1; x <= edited.x + 1; x++) {
            tino_cell cell = { x, y };
            if (tino_grid_holds(planner->grid, cell) &&
                !reconsider(planner, tino_grid_index(planner->grid, cell), cell))
                return false;
        }
    }
    return true;
}

static bool heed_edits(tino_planner *planner) {
    const tino_grid *grid = planner->grid;
    if (!planner->started || grid->revision - planner->revision > TINO_GRID_EDITS_KEPT)
        return start_afresh(planner);
    if (planner->revision == grid->revision)
        return true;
    tino_cell edited;
    for (uint64_t revision = planner->revision; tino_grid_edited_cell(grid, revision, &edited); revision++) {
        if (!reconsider_round(planner, edited))
            return false;
    }
    if (!reopen_closed(planner))
        return false;
    bool mostly_stale = planner->queue.count > planner->marks.words.count;
    return (planner->least_factor == tino_grid_range(grid).least && !mostly_stale) || rebuild_queue(planner);
}

// Searching -----------------------------------------------------------------------------------------------------------

// Keys below this may still change the path. The goal itself is never settled, as no path goes on from it.
static inline uint64_t goal_key(const tino_planner *planner) {
    return tino_mark_cost(*tino_marks_at(&planner->marks, planner->goal_index)) << 1 | 1;
}

static tino_status repair(tino_planner *planner, uint64_t budget, uint64_t *expanded) {
    const uint64_t unreached = TINO_UNREACHED << 1 | 1;
    while (planner->queue.count > 0) {
        uint64_t key = tino_queue_least(&planner->queue), bound = goal_key(planner);
        if (key >= bound && bound != unreached)
            break;
        if (*expanded == budget)
            return TINO_PENDING;
        uint32_t index = tino_queue_pop(&planner->queue);
        tino_mark *mark = tino_marks_at(&planner->marks, index);
        tino_cell cell = tino_grid_cell(planner->grid, index);
        if (is_consistent(mark) || entry_for(planner, index, cell, mark).key != key)
            continue;
        bool settles = key & 1;
        if (settles && tino_mark_is_closed(mark[SETTLED]))
            continue;
        if (settles && tino_mark_cost(*mark) > TINO_COST_MOST)
            return TINO_LIMIT;
        ++*expanded;
        if (!(settles ? settle(planner, index, cell, mark) : withdraw(planner, index, cell, mark)))
            return TINO_NO_MEMORY;
    }
    return goal_key(planner) == unreached ? TINO_NOT_FOUND : TINO_OK;
}

static tino_status plan(tino_planner *planner, uint64_t budget, tino_path *path) {
    tino_grid *grid = planner->grid;
    if (!tino_regions_may_connect(grid, planner->start, planner->goal))
        return TINO_NOT_FOUND;
    if (!heed_edits(planner))
        return TINO_NO_MEMORY;
    planner->started = true;
    planner->revision = grid->revision;
    tino_status status = repair(planner, budget == 0 ? UINT64_MAX : budget, &path->expanded);
    if (status == TINO_NOT_FOUND)
        TINO_TRY(tino_regions_isolate(grid, planner->start, UINT64_MAX));
    TINO_TRY(status);
    return tino_marks_trace(&planner->marks, grid, planner->goal_index, &planner->path, path) ? TINO_OK
                                                                                              : TINO_NO_MEMORY;
}

tino_status tino_planner_find(tino_planner *planner, uint64_t budget, tino_path *path, tino_error *error) {
    *path = (tino_path){ .algorithm = TINO_ALGORITHM_LPA };
    TINO_TRY(tino_grid_check_end(planner->grid, planner->start, "start", error));
    TINO_TRY(tino_grid_check_end(planner->grid, planner->goal, "goal", error));
    tino_status status = plan(planner, budget, path);
    if (status == TINO_OK || status == TINO_PENDING)
        return status;
    if (status == TINO_NOT_FOUND)
        return tino_fail(error, status, "no path");
    planner->started = false;
    return status == TINO_LIMIT ? tino_too_costly(error) : tino_no_memory(error);
}
