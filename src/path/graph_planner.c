// Lifelong Planning A* over a graph. The method and its words are those of planner.c.
#include "path/estimate.h"
#include "path/graph.h"

#include <math.h>

#define UNREACHED (UINT64_MAX >> 2)

typedef struct {
    tino_cost offered, settled;
    uint32_t parent; // whose offer it is
    bool closed;
} node_state;

struct tino_graph_planner {
    tino_graph *graph;
    uint32_t start, goal;
    tino_guide guide, cautious;
    bool started;
    uint64_t revision, layout;
    double rate; // that the keys were made with
    TINO_ARRAY(node_state) states;
    TINO_ARRAY(uint32_t) closed;
    tino_heap queue;
    TINO_ARRAY(uint32_t) path;
};

tino_status tino_graph_planner_create(tino_graph *graph, uint32_t start, uint32_t goal, tino_guide guide,
                                      tino_graph_planner **planner, tino_error *error) {
    *planner = NULL;
    TINO_TRY(tino_guide_check(&guide, error));
    TINO_TRY(tino_graph_check_node(graph, start, error));
    TINO_TRY(tino_graph_check_node(graph, goal, error));
    *planner = tino_alloc(&graph->allocator, 1, sizeof **planner);
    if (!*planner)
        return tino_no_memory(error);
    bool too_long = guide.heuristic == TINO_HEURISTIC_OCTILE || guide.heuristic == TINO_HEURISTIC_MANHATTAN;
    tino_guide cautious = { too_long ? TINO_HEURISTIC_AUTO : guide.heuristic, fmin(guide.weight, 1) };
    **planner =
        (tino_graph_planner){ .graph = graph, .start = start, .goal = goal, .guide = guide, .cautious = cautious };
    graph->owners++;
    return TINO_OK;
}

void tino_graph_planner_destroy(tino_graph_planner *planner) {
    if (!planner)
        return;
    tino_graph *graph = planner->graph;
    tino_free(&graph->allocator, planner->states.items);
    tino_free(&graph->allocator, planner->closed.items);
    tino_free(&graph->allocator, planner->queue.items);
    tino_free(&graph->allocator, planner->path.items);
    tino_free(&graph->allocator, planner);
    tino_graph_destroy(graph);
}

// The queue -----------------------------------------------------------------------------------------------------------

static tino_cost edge_cost(tino_edge edge) {
    return tino_cost_of(ceil(edge.cost * TINO_COST_UNIT));
}

static tino_cost estimate(const tino_graph_planner *planner, tino_guide guide, uint32_t node) {
    double length = tino_graph_measure(planner->graph, guide.heuristic, node, planner->goal);
    double cost = length * planner->rate * fmin(guide.weight, TINO_GRID_MAX_FACTOR);
    return tino_cost_of(fmin(cost * TINO_COST_UNIT, (double)TINO_COST_MOST));
}

static tino_heap_entry entry_for(const tino_graph_planner *planner, uint32_t node) {
    node_state state = planner->states.items[node];
    bool settles = state.offered <= state.settled;
    tino_cost left = estimate(planner, settles ? planner->guide : planner->cautious, node);
    return tino_estimate_entry(((settles ? state.offered : state.settled) + left) << 1 | settles, left, node);
}

// Here and below, false means that there is no memory.
static bool queue_if_needed(tino_graph_planner *planner, uint32_t node) {
    const node_state *state = &planner->states.items[node];
    return state->offered == state->settled ||
           tino_heap_push(&planner->graph->allocator, &planner->queue, entry_for(planner, node));
}

static bool rebuild_queue(tino_graph_planner *planner) {
    planner->rate = tino_graph_rate(planner->graph);
    planner->layout = planner->graph->layout;
    planner->queue.count = 0;
    for (uint32_t node = 0; node < planner->states.count; node++) {
        if (!queue_if_needed(planner, node))
            return false;
    }
    return true;
}

// Nodes ---------------------------------------------------------------------------------------------------------------

static bool take_offer(tino_graph_planner *planner, uint32_t node, uint32_t parent, tino_edge edge) {
    node_state *state = &planner->states.items[node];
    tino_cost offer = planner->states.items[parent].settled + edge_cost(edge);
    if (offer >= state->offered)
        return false;
    state->offered = offer;
    state->parent = parent;
    return true;
}

static bool reconsider(tino_graph_planner *planner, uint32_t node) {
    const tino_edges *in = &planner->graph->nodes.items[node].in;
    planner->states.items[node].offered = node == planner->start ? 0 : UNREACHED;
    for (uint32_t i = 0; i < in->count; i++)
        take_offer(planner, node, in->items[i].other, in->items[i]);
    return queue_if_needed(planner, node);
}

static bool settle(tino_graph_planner *planner, uint32_t node) {
    const tino_edges *out = &planner->graph->nodes.items[node].out;
    node_state *state = &planner->states.items[node];
    state->settled = state->offered;
    state->closed = true;
    for (uint32_t i = 0; i < out->count; i++) {
        if (take_offer(planner, out->items[i].other, node, out->items[i]) &&
            !queue_if_needed(planner, out->items[i].other))
            return false;
    }
    return TINO_PUSH(&planner->graph->allocator, &planner->closed, node);
}

static bool withdraw(tino_graph_planner *planner, uint32_t node) {
    const tino_edges *out = &planner->graph->nodes.items[node].out;
    planner->states.items[node].settled = UNREACHED;
    for (uint32_t i = 0; i < out->count; i++) {
        if (planner->states.items[out->items[i].other].parent == node && !reconsider(planner, out->items[i].other))
            return false;
    }
    return queue_if_needed(planner, node);
}

// Edits ---------------------------------------------------------------------------------------------------------------

static bool add_new_nodes(tino_graph_planner *planner) {
    const tino_graph *graph = planner->graph;
    if (!TINO_RESERVE(&graph->allocator, &planner->states, graph->nodes.count))
        return false;
    while (planner->states.count < graph->nodes.count)
        planner->states.items[planner->states.count++] = (node_state){ .offered = UNREACHED, .settled = UNREACHED };
    return true;
}

static bool reopen_closed(tino_graph_planner *planner) {
    while (planner->closed.count > 0) {
        uint32_t node = planner->closed.items[--planner->closed.count];
        planner->states.items[node].closed = false;
        if (!queue_if_needed(planner, node))
            return false;
    }
    return true;
}

static bool heed_edits(tino_graph_planner *planner) {
    tino_graph *graph = planner->graph;
    if (!planner->started || graph->revision - planner->revision > TINO_GRID_EDITS_KEPT) {
        planner->states.count = planner->closed.count = 0;
        return add_new_nodes(planner) && rebuild_queue(planner) && reconsider(planner, planner->start);
    }
    if (!add_new_nodes(planner))
        return false;
    for (uint64_t revision = planner->revision; revision < graph->revision; revision++) {
        if (!reconsider(planner, graph->edits[revision % TINO_GRID_EDITS_KEPT]))
            return false;
    }
    bool new_keys = planner->rate != tino_graph_rate(graph) || planner->layout != graph->layout;
    if ((new_keys || planner->revision != graph->revision) && !reopen_closed(planner))
        return false;
    bool mostly_stale = planner->queue.count > 2 * planner->states.count;
    return !(new_keys || mostly_stale) || rebuild_queue(planner);
}

// Searching -----------------------------------------------------------------------------------------------------------

static tino_status repair(tino_graph_planner *planner, uint64_t budget, uint64_t *expanded, tino_error *error) {
    const node_state *goal = &planner->states.items[planner->goal];
    while (planner->queue.count > 0 && planner->queue.items[0].key <= goal->offered << 1) {
        if (*expanded == budget)
            return TINO_PENDING;
        tino_heap_entry entry = tino_heap_pop(&planner->queue);
        node_state state = planner->states.items[entry.item];
        bool settles = state.offered < state.settled;
        if (state.offered == state.settled || entry_for(planner, entry.item).key != entry.key ||
            (settles && state.closed))
            continue;
        if (settles && state.offered > TINO_COST_MOST)
            return tino_too_costly(error);
        ++*expanded;
        if (!(settles ? settle(planner, entry.item) : withdraw(planner, entry.item)))
            return tino_no_memory(error);
    }
    return goal->offered < UNREACHED ? TINO_OK : tino_fail(error, TINO_NOT_FOUND, "no path");
}

static tino_status trace(tino_graph_planner *planner, tino_graph_path *path, tino_error *error) {
    const node_state *states = planner->states.items;
    size_t count = 1;
    for (uint32_t node = planner->goal; node != planner->start; node = states[node].parent)
        count++;
    if (!TINO_RESERVE(&planner->graph->allocator, &planner->path, count))
        return tino_no_memory(error);
    uint32_t *nodes = planner->path.items;
    nodes[count - 1] = planner->goal;
    for (size_t i = count - 1; i > 0; i--)
        nodes[i - 1] = states[nodes[i]].parent;
    for (size_t i = 1; i < count; i++)
        path->cost += tino_graph_get(planner->graph, nodes[i - 1], nodes[i]);
    path->nodes = nodes;
    path->count = count;
    return TINO_OK;
}

tino_status tino_graph_planner_find(tino_graph_planner *planner, uint64_t budget, tino_graph_path *path,
                                    tino_error *error) {
    *path = (tino_graph_path){ 0 };
    tino_status status = heed_edits(planner) ? TINO_OK : tino_no_memory(error);
    if (status == TINO_OK)
        status = repair(planner, budget == 0 ? UINT64_MAX : budget, &path->expanded, error);
    planner->revision = planner->graph->revision;
    planner->started = status != TINO_NO_MEMORY && status != TINO_LIMIT;
    return status == TINO_OK ? trace(planner, path, error) : status;
}
