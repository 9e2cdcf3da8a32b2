// What grid searches promise about memory, work and size.
#include "base/error.h"
#include "base/random.h"
#include "test.h"
#include "tino/path_formats.h"

#include <string.h>

static const char ROOMS[] = "........#...\n"
                            ".######.#.#.\n"
                            ".#..#~~.#.#.\n"
                            ".####.###.#.\n"
                            "..........#.\n";
static const tino_cell FAR_END = { 11, 4 }, WALLED_IN = { 2, 2 };

typedef struct {
    tino_grid *grid;
    tino_finder *finder;
    tino_planner *planner;
    tino_field *field;
    tino_text png;
} belongings;

static tino_status use_everything(belongings *own) {
    tino_path path;
    tino_grid_map_desc map = { .allocator = own->png.allocator, .factors['~'] = 3 };
    TINO_TRY(tino_grid_parse(ROOMS, strlen(ROOMS), &map, &own->grid, NULL));
    TINO_TRY(tino_grid_find(own->grid, &(tino_query){ .goal = WALLED_IN, .nearest = true }, &path, NULL));
    CHECK(path.partial && path.cost == 2);
    TINO_TRY(
        tino_planner_create(own->grid, (tino_cell){ 0, 0 }, FAR_END, (tino_guide){ .weight = 2 }, &own->planner, NULL));
    TINO_TRY(tino_planner_find(own->planner, 0, &path, NULL));
    TINO_TRY(tino_grid_set(own->grid, 5, 2, 1, NULL));
    TINO_TRY(tino_grid_set(own->grid, 6, 2, 1, NULL));
    TINO_TRY(tino_planner_find(own->planner, 0, &path, NULL));
    double cost;
    tino_cell next;
    TINO_TRY(tino_field_create(own->grid, &FAR_END, 1, &own->field, NULL));
    TINO_TRY(tino_field_read(own->field, (tino_cell){ 0, 0 }, &cost, &next, NULL));
    TINO_TRY(tino_finder_create(own->grid, &own->finder, NULL));
    TINO_TRY(tino_finder_begin(own->finder, &(tino_query){ .goal = FAR_END }, NULL));
    TINO_TRY(tino_finder_advance(own->finder, 0, &path, NULL));
    CHECK(path.algorithm == TINO_ALGORITHM_JPS && path.cost == 23 && cost == 23);
    return tino_finder_png(own->finder, &(tino_finder_png_desc){ .goal = FAR_END }, &own->png, NULL);
}

static tino_status use_and_free(tino_allocator allocator) {
    belongings own = { .png.allocator = allocator };
    tino_status status = use_everything(&own);
    tino_grid_release(own.grid);
    tino_finder_destroy(own.finder);
    tino_planner_destroy(own.planner);
    tino_field_destroy(own.field);
    tino_text_free(&own.png);
    return status;
}

TEST(grids_survive_each_refused_allocation) {
    test_each_allocation(use_and_free);
}

static tino_grid *open_grid(const tino_allocator *allocator, int32_t width, int32_t height) {
    tino_grid *grid;
    CHECK(tino_grid_create(allocator, &(tino_grid_desc){ .width = width, .height = height }, &grid, NULL) == TINO_OK);
    return grid;
}

static void build_wall(tino_grid *grid, int32_t x) {
    for (int32_t y = 0; y < tino_grid_describe(grid).height; y++)
        tino_grid_block(grid, x, y, NULL);
}

// The door shuts often enough to use up every region label.
static void work_the_door(tino_grid *grid, tino_planner *planner) {
    for (int turn = 0; turn < 400; turn++) {
        tino_path path;
        tino_status wanted = turn % 2 ? TINO_NOT_FOUND : TINO_OK;
        CHECK((turn % 2 ? tino_grid_block(grid, 10, 3, NULL) : tino_grid_set(grid, 10, 3, 1, NULL)) == TINO_OK);
        CHECK(tino_grid_find(grid, &(tino_query){ .goal = { 19, 19 }, .astar = turn % 3 }, &path, NULL) == wanted);
        CHECK(tino_planner_find(planner, 0, &path, NULL) == wanted);
    }
}

TEST(the_steady_state_allocates_nothing) {
    test_heap heap = { 0 };
    tino_allocator allocator = test_allocator(&heap);
    tino_grid *grid = open_grid(&allocator, 20, 20);
    tino_planner *planner;
    CHECK(tino_planner_create(grid, (tino_cell){ 0, 0 }, (tino_cell){ 19, 19 }, (tino_guide){ 0 }, &planner, NULL) ==
          TINO_OK);
    build_wall(grid, 10);
    work_the_door(grid, planner);
    size_t allocations = heap.allocations;
    work_the_door(grid, planner);
    CHECK(heap.allocations == allocations);
    tino_planner_destroy(planner);
    tino_grid_release(grid);
}

TEST(a_hopeless_search_is_not_repeated) {
    tino_grid *grid = open_grid(NULL, 60, 60);
    tino_query query = { .goal = { 59, 59 }, .astar = true };
    tino_path path;
    build_wall(grid, 30);
    CHECK(tino_grid_find(grid, &query, &path, NULL) == TINO_NOT_FOUND && path.expanded == 30 * 60);
    tino_grid_block(grid, 5, 5, NULL);
    tino_grid_set(grid, 5, 5, 2, NULL);
    query.start = (tino_cell){ 7, 9 };
    CHECK(tino_grid_find(grid, &query, &path, NULL) == TINO_NOT_FOUND && path.expanded == 0);
    tino_grid_set(grid, 30, 0, 1, NULL);
    CHECK(tino_grid_find(grid, &query, &path, NULL) == TINO_OK);
    tino_grid_release(grid);
}

TEST(a_goal_that_is_walled_in_is_noticed_early) {
    tino_grid *grid = open_grid(NULL, 500, 500);
    tino_query query = { .goal = { 499, 499 }, .astar = true };
    tino_path path;
    for (int i = 0; i < 5; i++) {
        tino_grid_block(grid, 495 + i, 495, NULL);
        tino_grid_block(grid, 495, 495 + i, NULL);
    }
    query.nearest = true;
    CHECK(tino_grid_find(grid, &query, &path, NULL) == TINO_OK && path.partial && path.expanded < 10000);
    CHECK(path.cells[path.count - 1].x == 499 && path.cells[path.count - 1].y == 494);
    query.nearest = false;
    CHECK(tino_grid_find(grid, &query, &path, NULL) == TINO_NOT_FOUND && path.expanded == 0);
    tino_grid_release(grid);
}

TEST(a_planner_that_fell_behind_starts_again) {
    tino_grid *grid = open_grid(NULL, 9, 3);
    tino_planner *planner;
    tino_path path;
    CHECK(tino_planner_create(grid, (tino_cell){ 0, 1 }, (tino_cell){ 8, 1 }, (tino_guide){ 0 }, &planner, NULL) ==
          TINO_OK);
    CHECK(tino_planner_find(planner, 0, &path, NULL) == TINO_OK && path.cost == 8);
    for (int32_t y = 0; y < 3; y++)
        tino_grid_set(grid, 4, y, 5, NULL);
    for (int edit = 0; edit < TINO_GRID_EDITS_KEPT; edit++)
        tino_grid_set(grid, 0, 0, 2 + edit % 2, NULL);
    CHECK(tino_planner_find(planner, 0, &path, NULL) == TINO_OK && path.cost == 12);
    tino_planner_destroy(planner);
    tino_grid_release(grid);
}

TEST(a_cost_past_the_limit_is_refused) {
    tino_grid *grid = open_grid(NULL, 10000, 1);
    tino_path path;
    for (int32_t x = 0; x < 10000; x++)
        tino_grid_set(grid, x, 0, TINO_GRID_MAX_FACTOR, NULL);
    CHECK(tino_grid_find(grid, &(tino_query){ .goal = { 8000, 0 } }, &path, NULL) == TINO_OK && path.cost == 8e9);
    CHECK(tino_grid_find(grid, &(tino_query){ .goal = { 9999, 0 } }, &path, NULL) == TINO_LIMIT);
    tino_grid_release(grid);
}

// A saved game rebuilds its grid, and must then walk the same ways.
TEST(a_copy_of_a_grid_finds_the_same_paths) {
    enum {
        SIDE = 24
    };
    tino_random random = tino_random_seeded(5);
    tino_grid *grid = open_grid(NULL, SIDE, SIDE);
    for (int round = 0; round < 200; round++) {
        int32_t x = (int32_t)tino_random_up_to(&random, SIDE - 1), y = (int32_t)tino_random_up_to(&random, SIDE - 1);
        tino_grid_set(grid, x, y, 0.25, NULL);
        tino_grid_block(grid, x, y, NULL);
        tino_grid_set(grid, 0, 0, round % 2 + 1, NULL);
        tino_grid *copy = open_grid(NULL, SIDE, SIDE);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            if (tino_grid_set(copy, i % SIDE, i / SIDE, tino_grid_get(grid, i % SIDE, i / SIDE), NULL) != TINO_OK)
                tino_grid_block(copy, i % SIDE, i / SIDE, NULL);
        }
        tino_query query = { .goal = { y, x }, .nearest = true };
        tino_path path, other;
        CHECK(tino_grid_find(grid, &query, &path, NULL) == TINO_OK &&
              tino_grid_find(copy, &query, &other, NULL) == TINO_OK);
        CHECK(path.count == other.count && memcmp(path.cells, other.cells, path.count * sizeof(tino_cell)) == 0);
        tino_grid_release(copy);
    }
    tino_grid_release(grid);
}

TEST(a_large_grid_costs_what_is_visited) {
    const size_t megabyte = (size_t)1 << 20;
    test_heap heap = { 0 };
    tino_allocator allocator = test_allocator(&heap);
    tino_grid *grid = open_grid(&allocator, 4096, 4096);
    tino_path path;
    tino_grid_set(grid, 9, 9, 2, NULL);
    CHECK(tino_grid_find(grid, &(tino_query){ .goal = { 3, 2 } }, &path, NULL) == TINO_OK);
    CHECK(path.expanded == 3 && heap.live_bytes < 48 * megabyte);
    tino_grid_set(grid, 9, 9, 1, NULL);
    build_wall(grid, 2000);
    tino_grid_set(grid, 2000, 4095, 1, NULL);
    CHECK(tino_grid_find(grid, &(tino_query){ .goal = { 4095, 0 } }, &path, NULL) == TINO_OK);
    CHECK(path.count == 2 * 4095 + 3 && path.algorithm == TINO_ALGORITHM_JPS);
    tino_grid_release(grid);
}
