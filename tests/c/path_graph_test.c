// A* and LPA* on random graphs under random edits, against Bellman and Ford's method.
#include "base/error.h"
#include "base/random.h"
#include "test.h"
#include "tino/graph.h"

#include <math.h>

enum {
    MOST_NODES = 40,
    ROUNDS = 25,
    START = 0,
    GOAL = 1
};

typedef struct {
    tino_random random;
    tino_graph *graph;
    uint32_t count;
    bool placed;
} scene;

static uint32_t pick(scene *s, uint32_t count) {
    return (uint32_t)tino_random_up_to(&s->random, count - 1);
}

static tino_status place(scene *s, uint32_t node) {
    tino_graph_point point = { .x = pick(s, 10) };
    point.y = pick(s, 10);
    return s->placed ? tino_graph_place(s->graph, node, point, NULL) : TINO_OK;
}

static tino_status add_node(scene *s) {
    uint32_t node;
    TINO_TRY(tino_graph_add_node(s->graph, &node, NULL));
    CHECK(node == s->count++);
    return place(s, node);
}

static tino_status add_edge(scene *s) {
    uint32_t from = pick(s, s->count), to = pick(s, s->count);
    double length = fmax(1, tino_graph_distance(s->graph, from, to));
    return tino_graph_set(s->graph, from, to, length * (pick(s, 3) ? 1 : 0.5 + pick(s, 30) / 10.0), NULL);
}

static tino_status edit(scene *s, const tino_graph_path *route) {
    if (route->count > 1) {
        uint32_t step = pick(s, (uint32_t)route->count - 1);
        tino_graph_remove(s->graph, route->nodes[step], route->nodes[step + 1]);
    }
    if (s->count < MOST_NODES && pick(s, 4) == 0)
        TINO_TRY(add_node(s));
    if (pick(s, 8) == 0)
        TINO_TRY(place(s, pick(s, s->count)));
    for (uint32_t edges = pick(s, 7); edges > 0; edges--)
        TINO_TRY(add_edge(s));
    return TINO_OK;
}

static void solve(const scene *s, double *least) {
    for (uint32_t node = 0; node < MOST_NODES; node++)
        least[node] = node == START ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t pair = 0; pair < s->count * s->count; pair++) {
            uint32_t from = pair / s->count, to = pair % s->count;
            double cost = tino_graph_get(s->graph, from, to);
            if (cost > 0 && least[from] + cost < least[to]) {
                least[to] = least[from] + cost;
                changed = true;
            }
        }
    }
}

static tino_status check(const scene *s, tino_status status, const tino_graph_path *path, double least, double bound) {
    if (status == TINO_NO_MEMORY || status == TINO_PENDING)
        return status == TINO_PENDING ? TINO_OK : status;
    CHECK(status == (isinf(least) ? TINO_NOT_FOUND : TINO_OK));
    double cost = 0;
    for (size_t i = 1; i < path->count; i++) {
        CHECK(tino_graph_get(s->graph, path->nodes[i - 1], path->nodes[i]) > 0);
        cost += tino_graph_get(s->graph, path->nodes[i - 1], path->nodes[i]);
    }
    CHECK(isinf(least) || (path->nodes[0] == START && cost == path->cost));
    CHECK(isinf(least) || (cost > least - 1e-6 && cost < least * bound + 1e-6));
    return TINO_OK;
}

static tino_status play(scene *s, tino_graph_planner **exact, tino_graph_planner **hasty) {
    const tino_guide haste = { TINO_HEURISTIC_MANHATTAN, 2 };
    const uint32_t goals[] = { GOAL, GOAL + 1 };
    for (uint32_t nodes = 3 + pick(s, 25); nodes > 0; nodes--)
        TINO_TRY(add_node(s));
    for (uint32_t edges = 2 * s->count; edges > 0; edges--)
        TINO_TRY(add_edge(s));
    TINO_TRY(tino_graph_planner_create(s->graph, START, GOAL, (tino_guide){ 0 }, exact, NULL));
    TINO_TRY(tino_graph_planner_create(s->graph, START, GOAL, haste, hasty, NULL));
    for (int round = 0; round < ROUNDS; round++) {
        double least[MOST_NODES];
        tino_graph_path path;
        solve(s, least);
        tino_status status = tino_graph_find(s->graph, START, goals, 2, (tino_guide){ 0 }, &path, NULL);
        TINO_TRY(check(s, status, &path, fmin(least[GOAL], least[GOAL + 1]), 1));
        TINO_TRY(check(s, tino_graph_find(s->graph, START, goals, 1, haste, &path, NULL), &path, least[GOAL], 3));
        TINO_TRY(check(s, tino_graph_planner_find(*hasty, pick(s, 4), &path, NULL), &path, least[GOAL], 3));
        TINO_TRY(check(s, tino_graph_planner_find(*exact, 0, &path, NULL), &path, least[GOAL], 1));
        TINO_TRY(edit(s, &path));
    }
    return TINO_OK;
}

static tino_status play_seed(tino_allocator allocator, uint64_t seed) {
    scene s = { .random = tino_random_seeded(seed), .placed = seed % 3 != 0 };
    TINO_TRY(tino_graph_create(&allocator, &s.graph, NULL));
    tino_graph_planner *exact = NULL, *hasty = NULL;
    tino_status status = play(&s, &exact, &hasty);
    tino_graph_destroy(s.graph);
    tino_graph_planner_destroy(exact);
    tino_graph_planner_destroy(hasty);
    return status;
}

TEST(graph_searches_agree_with_the_reference) {
    for (uint64_t seed = 1; seed <= 300; seed++)
        CHECK(play_seed((tino_allocator){ 0 }, seed) == TINO_OK);
}

static tino_status play_one(tino_allocator allocator) {
    return play_seed(allocator, 1);
}

TEST(graphs_survive_each_refused_allocation) {
    test_each_allocation(play_one);
}
