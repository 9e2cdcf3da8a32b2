#include "base/error.h"
#include "test.h"
#include "tino/search.h"

#include <math.h>

// The graph: a number leads to its successor at cost 1 and to its double at cost 2. Keys are spread far apart.
enum {
    SPREAD = 40,
    TARGET = 100,
    TARGET_COST = 13 // 1 2 3 6 12 24 25 50 100
};

static tino_status add_or_double(void *context, tino_search *search, uint64_t node, tino_visit visit) {
    (void)context;
    CHECK(tino_search_node(search, visit) == node);
    tino_search_offer(search, node + (UINT64_C(1) << SPREAD), 1, '+');
    return tino_search_offer(search, node * 2, 2, '*');
}

static bool is_target(void *context, uint64_t node) {
    (void)context;
    return node >> SPREAD == TARGET;
}

static tino_status reach_target(tino_search *search, uint64_t budget) {
    TINO_TRY(tino_search_begin(search, &(tino_search_desc){ .neighbours = add_or_double, .is_goal = is_target }, NULL));
    tino_search_offer(search, UINT64_C(1) << SPREAD, 0, 0);
    tino_status status;
    for (uint64_t slices = 1; (status = tino_search_advance(search, budget, NULL)) == TINO_PENDING; slices++)
        CHECK(tino_search_expanded(search) == slices * budget);
    TINO_TRY(status);
    tino_visit goal = tino_search_goal(search);
    uint64_t nodes[9];
    CHECK(tino_search_cost(search, goal) == TARGET_COST && tino_search_label(search, goal) == '*');
    CHECK(tino_search_route(search, goal, nodes, 9) == 9 && nodes[0] >> SPREAD == 1 && nodes[6] >> SPREAD == 25);
    CHECK(tino_search_find(search, nodes[7]) == tino_search_parent(search, goal) && tino_search_find(search, 3) == 0);
    return TINO_OK;
}

static tino_status search_once(tino_allocator allocator) {
    tino_search *search;
    TINO_TRY(tino_search_create(&allocator, &search, NULL));
    tino_status status = reach_target(search, 7);
    tino_search_destroy(search);
    return status;
}

TEST(a_sliced_search_finds_the_cheapest_route) {
    test_each_allocation(search_once);
}

TEST(a_second_search_allocates_nothing) {
    test_heap heap = { 0 };
    tino_allocator allocator = test_allocator(&heap);
    tino_search *search;
    CHECK(tino_search_create(&allocator, &search, NULL) == TINO_OK);
    CHECK(reach_target(search, 0) == TINO_OK);
    size_t allocations = heap.allocations;
    CHECK(reach_target(search, 0) == TINO_OK && heap.allocations == allocations);
    tino_search_destroy(search);
}

TEST(limits_and_bad_costs_end_a_search) {
    tino_search *search;
    CHECK(tino_search_create(NULL, &search, NULL) == TINO_OK);
    tino_search_desc endless = { .neighbours = add_or_double, .max_nodes = 50 };
    CHECK(tino_search_advance(search, 0, NULL) == TINO_MISUSE);
    tino_search_begin(search, &endless, NULL);
    CHECK(tino_search_advance(search, 0, NULL) == TINO_NOT_FOUND);
    tino_search_offer(search, 1, 0, 0);
    CHECK(tino_search_advance(search, 0, NULL) == TINO_LIMIT && tino_search_reached(search) == 50);
    tino_search_begin(search, &endless, NULL);
    tino_search_offer(search, 1, NAN, 0);
    CHECK(tino_search_advance(search, 0, NULL) == TINO_MISUSE);
    tino_search_destroy(search);
}

static double numbers_left(void *context, uint64_t node) {
    (void)context;
    return fabs((double)(node >> SPREAD) - TARGET) / TARGET;
}

// The count of expansions, if the weight becomes `weight` after the first few.
static uint64_t expansions_at(tino_search *search, double weight) {
    tino_search_desc desc = { .neighbours = add_or_double, .estimate = numbers_left, .is_goal = is_target };
    tino_search_begin(search, &desc, NULL);
    tino_search_offer(search, UINT64_C(1) << SPREAD, 0, 0);
    CHECK(tino_search_advance(search, 10, NULL) == TINO_PENDING);
    CHECK(tino_search_set_weight(search, weight, NULL) == TINO_OK && tino_search_expanded(search) == 10);
    CHECK(tino_search_advance(search, 0, NULL) == TINO_OK);
    return tino_search_expanded(search);
}

TEST(a_search_can_turn_greedy_and_keep_its_work) {
    tino_search *search;
    CHECK(tino_search_create(NULL, &search, NULL) == TINO_OK);
    uint64_t exact = expansions_at(search, 1);
    CHECK(tino_search_cost(search, tino_search_goal(search)) == TARGET_COST);
    CHECK(expansions_at(search, INFINITY) < exact / 2);
    CHECK(tino_search_set_weight(search, NAN, NULL) == TINO_MISUSE);
    tino_search_destroy(search);
}
