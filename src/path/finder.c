// A query's course: choosing its goals and its algorithm, slicing the work, and giving up early on what can't be
// reached.
#include "path/finder.h"

#include "path/regions.h"

#include <string.h>

enum {
    // A search that goes on for long floods a little way from its goal, in case that is walled in.
    FIRST_PROBE = 4096, // cells expanded
    PROBE_GROWTH = 4,
};

// Making --------------------------------------------------------------------------------------------------------------

void tino_finder_free(tino_finder *finder) {
    if (!finder)
        return;
    const tino_allocator *allocator = &finder->grid->allocator;
    tino_marks_free(&finder->marks);
    tino_queue_free(&finder->queue);
    tino_free(allocator, finder->wanted.items);
    tino_free(allocator, finder->goals.items);
    tino_free(allocator, finder->path.items);
    tino_free(allocator, finder);
}

static tino_finder *new_finder(tino_grid *grid) {
    tino_finder *finder = tino_alloc(&grid->allocator, 1, sizeof *finder);
    if (!finder)
        return NULL;
    finder->grid = grid;
    finder->queue.allocator = &grid->allocator;
    tino_jump_prepare(finder);
    if (tino_marks_init(&finder->marks, grid, 1))
        return finder;
    tino_finder_free(finder);
    return NULL;
}

tino_status tino_finder_create(tino_grid *grid, tino_finder **finder, tino_error *error) {
    *finder = new_finder(grid);
    if (!*finder)
        return tino_no_memory(error);
    tino_grid_retain(grid);
    return TINO_OK;
}

void tino_finder_destroy(tino_finder *finder) {
    tino_grid *grid = finder ? finder->grid : NULL;
    tino_finder_free(finder);
    tino_grid_release(grid);
}

// Goals ---------------------------------------------------------------------------------------------------------------

static int in_grid_order(const void *first, const void *second) {
    const tino_cell *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

bool tino_finder_is_listed(const tino_finder *finder, tino_cell cell) {
    return bsearch(&cell, finder->goals.items, finder->goals.count, sizeof cell, in_grid_order) != NULL;
}

tino_status tino_finder_begin(tino_finder *finder, const tino_query *query, tino_error *error) {
    const tino_allocator *allocator = &finder->grid->allocator;
    size_t count = query->goal_count > 0 ? query->goal_count : 1;
    finder->stage = TINO_FINDER_IDLE;
    finder->query = *query;
    TINO_TRY(tino_guide_check(&finder->query.guide, error));
    if (!TINO_RESERVE(allocator, &finder->wanted, count) || !TINO_RESERVE(allocator, &finder->goals, count))
        return tino_no_memory(error);
    memcpy(finder->wanted.items, query->goal_count > 0 ? query->goals : &query->goal, count * sizeof(tino_cell));
    finder->wanted.count = (uint32_t)count;
    qsort(finder->wanted.items, count, sizeof(tino_cell), in_grid_order);
    tino_marks_clear(&finder->marks);
    finder->expanded = 0;
    finder->next_probe = FIRST_PROBE;
    finder->stage = TINO_FINDER_READY;
    return TINO_OK;
}

// Goals known to be out of reach stay in the list, or the choice among equal paths would depend on earlier searches.
static tino_status choose_goals(tino_finder *finder, tino_error *error) {
    tino_grid *grid = finder->grid;
    tino_cell start = finder->query.start;
    bool hopeful = false;
    finder->goals.count = 0;
    for (uint32_t i = 0; i < finder->wanted.count; i++) {
        tino_cell goal = finder->wanted.items[i];
        if (!tino_grid_is_open(grid, goal))
            continue;
        finder->goals.items[finder->goals.count++] = goal;
        hopeful = hopeful || tino_regions_may_connect(grid, start, goal);
    }
    finder->partial = !hopeful;
    if (hopeful)
        return TINO_OK;
    if (finder->query.nearest) {
        finder->goals.items[0] = tino_regions_nearest(grid, start, finder->wanted.items, finder->wanted.count);
        finder->goals.count = 1;
        return TINO_OK;
    }
    if (finder->wanted.count > 1)
        return tino_fail(error, TINO_NOT_FOUND, "no path to any of the goals");
    TINO_TRY(tino_grid_check_end(grid, finder->wanted.items[0], "goal", error));
    return tino_fail(error, TINO_NOT_FOUND, "no path");
}

// Searching -----------------------------------------------------------------------------------------------------------

static bool can_jump(const tino_finder *finder) {
    const tino_query *query = &finder->query;
    tino_factor_range range = tino_grid_range(finder->grid);
    return !query->astar && query->guide.heuristic == TINO_HEURISTIC_AUTO && query->guide.weight == 1 &&
           range.least == range.most && finder->goals.count <= TINO_FEW_GOALS;
}

static tino_status launch(tino_finder *finder, tino_error *error) {
    tino_grid *grid = finder->grid;
    tino_cell start = finder->query.start;
    TINO_TRY(tino_grid_check_end(grid, start, "start", error));
    TINO_TRY(choose_goals(finder, error));
    tino_marks_clear(&finder->marks);
    tino_queue_clear(&finder->queue, tino_grid_least_move(grid));
    finder->estimate = tino_estimate_for(grid, finder->query.guide, finder->goals.items, finder->goals.count);
    finder->least_factor = tino_grid_range(grid).least;
    finder->jumping = can_jump(finder);
    finder->revision = grid->revision;
    if (!tino_finder_open(finder, tino_grid_index(grid, start), start, tino_mark_of(0, 0)))
        return tino_no_memory(error);
    finder->stage = TINO_FINDER_RUNNING;
    return TINO_OK;
}

static bool goals_were_edited(const tino_finder *finder) {
    tino_cell cell;
    for (uint64_t revision = finder->revision; tino_grid_edited_cell(finder->grid, revision, &cell); revision++) {
        if (bsearch(&cell, finder->wanted.items, finder->wanted.count, sizeof cell, in_grid_order))
            return true;
    }
    return false;
}

// Jumps leave no record of the cells that they read, so any edit spoils them. The search then goes on as A*, which
// only an edit among its own cells can spoil.
static void heed_edits(tino_finder *finder) {
    const tino_grid *grid = finder->grid;
    if (finder->stage == TINO_FINDER_READY || finder->revision == grid->revision)
        return;
    if (finder->stage == TINO_FINDER_RUNNING)
        finder->query.astar = true;
    if (finder->jumping || finder->partial || tino_grid_range(grid).least < finder->least_factor ||
        tino_marks_meet_edits(&finder->marks, grid, finder->revision) || goals_were_edited(finder))
        finder->stage = TINO_FINDER_READY;
    finder->revision = grid->revision;
}

// TINO_OK if the goal has been shown to be out of reach, and TINO_PENDING if not.
static tino_status probe_goal(tino_finder *finder) {
    tino_cell goal = finder->goals.items[0];
    finder->next_probe *= PROBE_GROWTH;
    if (finder->goals.count > 1)
        return TINO_PENDING;
    TINO_TRY(tino_regions_isolate(finder->grid, goal, finder->expanded));
    finder->next_probe = UINT64_MAX;
    return tino_regions_may_connect(finder->grid, finder->query.start, goal) ? TINO_PENDING : TINO_OK;
}

// Works until the next probe at most. When the goals turn out to be cut off, the regions say so at the next launch.
static tino_status search(tino_finder *finder, uint64_t most_expanded, tino_error *error) {
    uint64_t pause = most_expanded < finder->next_probe ? most_expanded : finder->next_probe;
    tino_status status = finder->jumping ? tino_jump_run(finder, pause) : tino_astar_run(finder, pause);
    if (status == TINO_OK) {
        finder->stage = TINO_FINDER_ARRIVED;
        return TINO_OK;
    }
    if (status == TINO_NOT_FOUND)
        status = tino_regions_isolate(finder->grid, finder->query.start, UINT64_MAX);
    else if (status == TINO_PENDING && finder->expanded == finder->next_probe)
        status = probe_goal(finder);
    if (status == TINO_PENDING)
        return finder->expanded == most_expanded ? TINO_PENDING : TINO_OK;
    finder->stage = TINO_FINDER_READY;
    if (status == TINO_LIMIT)
        return tino_too_costly(error);
    return status == TINO_OK ? TINO_OK : tino_no_memory(error);
}

static tino_status arrive(tino_finder *finder, uint64_t budget, tino_error *error) {
    if (finder->stage == TINO_FINDER_IDLE)
        return tino_fail(error, TINO_MISUSE, "the finder has no query");
    uint64_t most_expanded = budget == 0 ? UINT64_MAX : finder->expanded + budget;
    heed_edits(finder);
    while (finder->stage != TINO_FINDER_ARRIVED)
        TINO_TRY(finder->stage == TINO_FINDER_READY ? launch(finder, error) : search(finder, most_expanded, error));
    return TINO_OK;
}

tino_status tino_finder_advance(tino_finder *finder, uint64_t budget, tino_path *path, tino_error *error) {
    tino_status status = arrive(finder, budget, error);
    *path = (tino_path){ .expanded = finder->expanded,
                         .algorithm = finder->jumping ? TINO_ALGORITHM_JPS : TINO_ALGORITHM_ASTAR };
    TINO_TRY(status);
    path->partial = finder->partial;
    bool traced = tino_marks_trace(&finder->marks, finder->grid, finder->end, &finder->path, path);
    return traced ? TINO_OK : tino_no_memory(error);
}

tino_status tino_grid_find(tino_grid *grid, const tino_query *query, tino_path *path, tino_error *error) {
    *path = (tino_path){ 0 };
    if (!grid->finder)
        grid->finder = new_finder(grid);
    if (!grid->finder)
        return tino_no_memory(error);
    TINO_TRY(tino_finder_begin(grid->finder, query, error));
    return tino_finder_advance(grid->finder, 0, path, error);
}

bool tino_finder_visited(const tino_finder *finder, int32_t x, int32_t y) {
    return tino_marks_has(&finder->marks, finder->grid, (tino_cell){ x, y });
}

const tino_grid *tino_finder_grid(const tino_finder *finder) {
    return finder->grid;
}
