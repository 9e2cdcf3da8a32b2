/// Paths over a graph of nodes and one-way edges, such as waypoints or roads.
#ifndef TINO_GRAPH_H
#define TINO_GRAPH_H

#include "tino/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Its nodes are numbered from 0 in the order in which they were added.
typedef struct tino_graph tino_graph;

/// A node's position.
typedef struct {
    double x, y, z;
} tino_graph_point;

/// The most nodes in a graph.
enum {
    TINO_GRAPH_MAX_NODES = 1 << 24
};

/// The largest cost of an edge, and the largest size of a node's coordinate.
#define TINO_GRAPH_MAX_COST 1e9
#define TINO_GRAPH_MAX_COORDINATE 1e12

/// Makes an empty graph, which the caller destroys. `allocator` may be NULL.
TINO_API tino_status tino_graph_create(const tino_allocator *allocator, tino_graph **graph, tino_error *error);

/// `graph` may be NULL. Its memory lasts until its planners are destroyed too.
TINO_API void tino_graph_destroy(tino_graph *graph);

/// Adds a node with no position and no edges, and gives its number.
TINO_API tino_status tino_graph_add_node(tino_graph *graph, uint32_t *node, tino_error *error);

/// Sets a node's position. Searches use an estimate only when every node has one. It is scaled to the edge that is
/// cheapest for its length, so costs may be in any unit.
TINO_API tino_status tino_graph_place(tino_graph *graph, uint32_t node, tino_graph_point point, tino_error *error);

/// The straight distance between two nodes; NaN unless both have a position.
TINO_API double tino_graph_distance(const tino_graph *graph, uint32_t from, uint32_t to);

/// Adds or changes an edge. `cost` is above 0 and at most TINO_GRAPH_MAX_COST. A failure changes nothing.
TINO_API tino_status tino_graph_set(tino_graph *graph, uint32_t from, uint32_t to, double cost, tino_error *error);

/// Removes an edge, if there is one.
TINO_API void tino_graph_remove(tino_graph *graph, uint32_t from, uint32_t to);

/// An edge's cost; 0 if there is no such edge.
TINO_API double tino_graph_get(const tino_graph *graph, uint32_t from, uint32_t to);

/// A way over a graph.
typedef struct {
    const uint32_t *nodes; ///< both ends included; borrowed until the next search by the same object
    size_t count;
    double cost;
    uint64_t expanded; ///< nodes taken from the queue; set even when there is no path
} tino_graph_path;

/// A* to the cheapest of one or more goals; TINO_NOT_FOUND if none can be reached.
TINO_API tino_status tino_graph_find(tino_graph *graph, uint32_t start, const uint32_t *goals, size_t goal_count,
                                     tino_guide guide, tino_graph_path *path, tino_error *error);

/// Lifelong Planning A*, as `tino_planner` is for grids. It rounds each cost up to a multiple of 2^-26 to compare
/// paths.
typedef struct tino_graph_planner tino_graph_planner;

/// Makes a planner, which the caller destroys. Nodes and edges may be added afterwards.
TINO_API tino_status tino_graph_planner_create(tino_graph *graph, uint32_t start, uint32_t goal, tino_guide guide,
                                               tino_graph_planner **planner, tino_error *error);

/// `planner` may be NULL.
TINO_API void tino_graph_planner_destroy(tino_graph_planner *planner);

/// The path for the graph as it is now. Expands at most `budget` nodes (0 means no limit), and gives TINO_PENDING if
/// that was not enough. `path->expanded` counts this call alone.
TINO_API tino_status tino_graph_planner_find(tino_graph_planner *planner, uint64_t budget, tino_graph_path *path,
                                             tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
