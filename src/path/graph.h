// The inside of a graph.
#ifndef TINO_PATH_GRAPH_H
#define TINO_PATH_GRAPH_H

#include "base/memory.h"
#include "path/cost.h"
#include "tino/graph.h"
#include "tino/search.h"

typedef struct {
    uint32_t other; ///< the node at the far end
    double cost;
} tino_edge;

/// Sorted by `other`, so results don't depend on the order of edits.
typedef TINO_ARRAY(tino_edge) tino_edges;

typedef struct {
    tino_edges out, in;
    tino_graph_point point;
    bool placed;
    bool is_goal; ///< during `tino_graph_find`
} tino_graph_node;

struct tino_graph {
    tino_allocator allocator;
    size_t owners;
    TINO_ARRAY(tino_graph_node) nodes;
    uint32_t placed_count;
    uint64_t layout; ///< grows when a node moves

    double least_rate;       ///< of cost to length, over the edges
    size_t least_rate_edges; ///< how many have that rate; 0 if it must be worked out again

    uint64_t revision;
    uint32_t edits[TINO_GRID_EDITS_KEPT]; ///< a ring, by revision, of the nodes whose incoming edges changed

    tino_search *search;
    TINO_ARRAY(uint32_t) path;
};

tino_status tino_graph_check_node(const tino_graph *graph, uint32_t node, tino_error *error);

/// What a unit of distance costs at least; 0 if some node has no position.
double tino_graph_rate(tino_graph *graph);

/// The distance between two nodes by a heuristic's measure.
double tino_graph_measure(const tino_graph *graph, tino_heuristic heuristic, uint32_t from, uint32_t to);

#endif
