// A graph's nodes and edges, and A* over them.
#include "path/graph.h"

#include "path/estimate.h"

#include <math.h>
#include <string.h>

tino_status tino_graph_create(const tino_allocator *allocator, tino_graph **graph, tino_error *error) {
    tino_allocator own = allocator ? *allocator : (tino_allocator){ 0 };
    tino_search *search = NULL;
    *graph = NULL;
    TINO_TRY(tino_search_create(&own, &search, error));
    *graph = tino_alloc(&own, 1, sizeof **graph);
    if (!*graph) {
        tino_search_destroy(search);
        return tino_no_memory(error);
    }
    **graph = (tino_graph){ .allocator = own, .owners = 1, .search = search };
    return TINO_OK;
}

void tino_graph_destroy(tino_graph *graph) {
    if (!graph || --graph->owners > 0)
        return;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        tino_free(&graph->allocator, graph->nodes.items[node].out.items);
        tino_free(&graph->allocator, graph->nodes.items[node].in.items);
    }
    tino_search_destroy(graph->search);
    tino_free(&graph->allocator, graph->nodes.items);
    tino_free(&graph->allocator, graph->path.items);
    tino_free(&graph->allocator, graph);
}

// Nodes ---------------------------------------------------------------------------------------------------------------

tino_status tino_graph_check_node(const tino_graph *graph, uint32_t node, tino_error *error) {
    if (node < graph->nodes.count)
        return TINO_OK;
    return tino_fail(error, TINO_MISUSE, "the graph has no node %lu", (unsigned long)node);
}

tino_status tino_graph_add_node(tino_graph *graph, uint32_t *node, tino_error *error) {
    if (graph->nodes.count == TINO_GRAPH_MAX_NODES)
        return tino_fail(error, TINO_LIMIT, "a graph can have at most %d nodes", TINO_GRAPH_MAX_NODES);
    *node = graph->nodes.count;
    return TINO_PUSH(&graph->allocator, &graph->nodes, (tino_graph_node){ 0 }) ? TINO_OK : tino_no_memory(error);
}

tino_status tino_graph_place(tino_graph *graph, uint32_t node, tino_graph_point point, tino_error *error) {
    const double most = TINO_GRAPH_MAX_COORDINATE;
    TINO_TRY(tino_graph_check_node(graph, node, error));
    if (!(fabs(point.x) <= most && fabs(point.y) <= most && fabs(point.z) <= most))
        return tino_fail(error, TINO_MISUSE, "coordinates must be from %g to %g, got (%g, %g, %g)", -most, most,
                         point.x, point.y, point.z);
    tino_graph_node *moved = &graph->nodes.items[node];
    graph->placed_count += !moved->placed;
    moved->placed = true;
    moved->point = point;
    graph->layout++;
    if (moved->out.count > 0 || moved->in.count > 0)
        graph->least_rate_edges = 0;
    return TINO_OK;
}

double tino_graph_measure(const tino_graph *graph, tino_heuristic heuristic, uint32_t from, uint32_t to) {
    tino_graph_point a = graph->nodes.items[from].point, b = graph->nodes.items[to].point;
    double dx = fabs(a.x - b.x), dy = fabs(a.y - b.y), dz = fabs(a.z - b.z);
    switch (heuristic) {
    case TINO_HEURISTIC_OCTILE:
        return fmax(dx, dy) + (TINO_SQRT2 - 1) * fmin(dx, dy) + dz;
    case TINO_HEURISTIC_MANHATTAN:
        return dx + dy + dz;
    case TINO_HEURISTIC_CHEBYSHEV:
        return fmax(fmax(dx, dy), dz);
    case TINO_HEURISTIC_NONE:
        return 0;
    default:
        return sqrt(dx * dx + dy * dy + dz * dz);
    }
}

double tino_graph_distance(const tino_graph *graph, uint32_t from, uint32_t to) {
    const tino_graph_node *nodes = graph->nodes.items;
    bool known = from < graph->nodes.count && to < graph->nodes.count && nodes[from].placed && nodes[to].placed;
    return known ? tino_graph_measure(graph, TINO_HEURISTIC_EUCLIDEAN, from, to) : NAN;
}

// The least rate ------------------------------------------------------------------------------------------------------

static double rate_of(const tino_graph *graph, uint32_t from, uint32_t to, double cost) {
    double length = tino_graph_distance(graph, from, to);
    return length > 0 ? cost / length : INFINITY;
}

static void count_rate(tino_graph *graph, double rate) {
    if (rate < graph->least_rate)
        graph->least_rate_edges = 0;
    graph->least_rate = fmin(graph->least_rate, rate);
    graph->least_rate_edges += rate == graph->least_rate;
}

double tino_graph_rate(tino_graph *graph) {
    if (graph->placed_count < graph->nodes.count)
        return 0;
    if (graph->least_rate_edges == 0) {
        graph->least_rate = INFINITY;
        for (uint32_t from = 0; from < graph->nodes.count; from++) {
            const tino_edges *out = &graph->nodes.items[from].out;
            for (uint32_t i = 0; i < out->count; i++)
                count_rate(graph, rate_of(graph, from, out->items[i].other, out->items[i].cost));
        }
    }
    const double rounding_margin = 1 - 1e-6;
    return isinf(graph->least_rate) ? 0 : graph->least_rate * rounding_margin;
}

// Edges ---------------------------------------------------------------------------------------------------------------

// Where the edge to `other` is, or belongs.
static uint32_t place_of(const tino_edges *edges, uint32_t other) {
    uint32_t low = 0, high = edges->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (edges->items[middle].other < other)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double tino_graph_get(const tino_graph *graph, uint32_t from, uint32_t to) {
    if (from >= graph->nodes.count)
        return 0;
    const tino_edges *out = &graph->nodes.items[from].out;
    uint32_t place = place_of(out, to);
    return place < out->count && out->items[place].other == to ? out->items[place].cost : 0;
}

// A cost of 0 is no edge. There is room for a new one.
static void write_edge(tino_edges *edges, uint32_t other, double old, double cost) {
    uint32_t place = place_of(edges, other);
    tino_edge *edge = &edges->items[place];
    if (old == 0)
        memmove(edge + 1, edge, (edges->count++ - place) * sizeof *edge);
    if (cost == 0)
        memmove(edge, edge + 1, (--edges->count - place) * sizeof *edge);
    else
        *edge = (tino_edge){ other, cost };
}

static void edit(tino_graph *graph, uint32_t from, uint32_t to, double cost) {
    double old = tino_graph_get(graph, from, to);
    if (old == cost)
        return;
    write_edge(&graph->nodes.items[from].out, to, old, cost);
    write_edge(&graph->nodes.items[to].in, from, old, cost);
    graph->edits[graph->revision++ % TINO_GRID_EDITS_KEPT] = to;
    if (graph->least_rate_edges == 0)
        return;
    if (cost != 0)
        count_rate(graph, rate_of(graph, from, to, cost));
    if (old != 0 && rate_of(graph, from, to, old) == graph->least_rate)
        graph->least_rate_edges--;
}

tino_status tino_graph_set(tino_graph *graph, uint32_t from, uint32_t to, double cost, tino_error *error) {
    TINO_TRY(tino_graph_check_node(graph, from, error));
    TINO_TRY(tino_graph_check_node(graph, to, error));
    if (!(cost > 0 && cost <= TINO_GRAPH_MAX_COST))
        return tino_fail(error, TINO_MISUSE, "an edge's cost must be above 0 and at most %g, got %g",
                         TINO_GRAPH_MAX_COST, cost);
    tino_edges *out = &graph->nodes.items[from].out, *in = &graph->nodes.items[to].in;
    if (!TINO_RESERVE(&graph->allocator, out, out->count + 1) || !TINO_RESERVE(&graph->allocator, in, in->count + 1))
        return tino_no_memory(error);
    edit(graph, from, to, cost);
    return TINO_OK;
}

void tino_graph_remove(tino_graph *graph, uint32_t from, uint32_t to) {
    edit(graph, from, to, 0);
}

// A* ------------------------------------------------------------------------------------------------------------------

typedef struct {
    tino_graph *graph;
    const uint32_t *goals;
    size_t goal_count;
    tino_heuristic heuristic;
    double rate;
} question;

static tino_status offer_edges(void *context, tino_search *search, uint64_t node, tino_visit visit) {
    (void)visit;
    const tino_edges *out = &((const question *)context)->graph->nodes.items[node].out;
    for (uint32_t i = 0; i < out->count; i++)
        TINO_TRY(tino_search_offer(search, out->items[i].other, out->items[i].cost, 0));
    return TINO_OK;
}

static double estimate(void *context, uint64_t node) {
    const question *asked = context;
    double least = INFINITY;
    for (size_t i = 0; i < asked->goal_count; i++)
        least = fmin(least, tino_graph_measure(asked->graph, asked->heuristic, (uint32_t)node, asked->goals[i]));
    return least * asked->rate;
}

static bool is_goal(void *context, uint64_t node) {
    return ((const question *)context)->graph->nodes.items[node].is_goal;
}

static void flag_goals(const question *asked, bool flag) {
    for (size_t i = 0; i < asked->goal_count; i++)
        asked->graph->nodes.items[asked->goals[i]].is_goal = flag;
}

static tino_status read_path(tino_graph *graph, tino_graph_path *path, tino_error *error) {
    tino_visit visit = tino_search_goal(graph->search);
    size_t count = tino_search_route(graph->search, visit, NULL, 0);
    if (!TINO_RESERVE(&graph->allocator, &graph->path, count))
        return tino_no_memory(error);
    *path = (tino_graph_path){ graph->path.items, count, tino_search_cost(graph->search, visit), path->expanded };
    for (; count > 0; visit = tino_search_parent(graph->search, visit))
        graph->path.items[--count] = (uint32_t)tino_search_node(graph->search, visit);
    return TINO_OK;
}

tino_status tino_graph_find(tino_graph *graph, uint32_t start, const uint32_t *goals, size_t goal_count,
                            tino_guide guide, tino_graph_path *path, tino_error *error) {
    *path = (tino_graph_path){ 0 };
    TINO_TRY(tino_guide_check(&guide, error));
    TINO_TRY(tino_graph_check_node(graph, start, error));
    if (goal_count == 0)
        return tino_fail(error, TINO_MISUSE, "a search needs at least one goal");
    for (size_t i = 0; i < goal_count; i++)
        TINO_TRY(tino_graph_check_node(graph, goals[i], error));
    question asked = { graph, goals, goal_count, guide.heuristic, tino_graph_rate(graph) };
    tino_search_desc desc = { .neighbours = offer_edges, .is_goal = is_goal, .context = &asked };
    // With many goals, one is near, and measuring to them all would cost more than it saves.
    if (asked.rate > 0 && goal_count <= TINO_FEW_GOALS) {
        desc.estimate = estimate;
        desc.weight = guide.weight;
    }
    TINO_TRY(tino_search_begin(graph->search, &desc, error));
    tino_search_offer(graph->search, start, 0, 0);
    flag_goals(&asked, true);
    tino_status status = tino_search_advance(graph->search, 0, error);
    flag_goals(&asked, false);
    path->expanded = tino_search_expanded(graph->search);
    return status == TINO_OK ? read_path(graph, path, error) : status;
}
