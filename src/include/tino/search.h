/// A* over a graph that is given by callbacks, and is explored only as far as the search goes.
#ifndef TINO_SEARCH_H
#define TINO_SEARCH_H

#include "tino/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Holds one search at a time, and keeps its memory for the next.
typedef struct tino_search tino_search;

/// A node that the search has reached. Visits are numbered from 1 in the order of discovery; 0 means none.
typedef uint32_t tino_visit;

/// The graph, and how to search it. A node is any 64-bit number.
typedef struct {
    /// Calls `tino_search_offer` for each edge out of `node`. `visit` leads back to a start by `tino_search_parent`.
    /// Any status but TINO_OK ends the search, and `tino_search_advance` returns it.
    tino_status (*neighbours)(void *context, tino_search *search, uint64_t node, tino_visit visit);
    /// The cost left from `node`, zero or more, asked once for each node. Infinity rules it out. NULL is Dijkstra.
    double (*estimate)(void *context, uint64_t node);
    /// Asked when `node` is the best in the queue. NULL explores all that can be reached.
    bool (*is_goal)(void *context, uint64_t node);
    void *context;
    double weight;      ///< multiplies the estimate; 0 means 1, and infinity is greedy best-first search
    uint32_t max_nodes; ///< reaching more gives TINO_LIMIT; 0 means TINO_SEARCH_MAX_NODES
    /// Expands a node again when a cheaper way to it turns up, which an estimate that is admissible but not consistent
    /// needs for the best path. Without it, the parents of an expanded node never change.
    bool reopen;
} tino_search_desc;

/// The most nodes that one search can reach.
enum {
    TINO_SEARCH_MAX_NODES = 1 << 24
};

/// Makes a search that has not begun, which the caller destroys. `allocator` may be NULL.
TINO_API tino_status tino_search_create(const tino_allocator *allocator, tino_search **search, tino_error *error);

/// `search` may be NULL.
TINO_API void tino_search_destroy(tino_search *search);

/// Forgets the last search, in constant time, and copies `desc`, whose context must last until the search ends.
/// Offer the starts next.
TINO_API tino_status tino_search_begin(tino_search *search, const tino_search_desc *desc, tino_error *error);

/// Inside `neighbours`, an edge to `node`; anywhere else, a start at that cost. `cost` is finite, and zero or more.
/// `label` is the caller's own, such as the edge's number. A failure ends the search and `tino_search_advance`
/// reports it, so the status may be ignored.
TINO_API tino_status tino_search_offer(tino_search *search, uint64_t node, double cost, uint32_t label);

/// Expands at most `budget` nodes; 0 means no limit. Gives TINO_OK at a goal, TINO_PENDING when the budget ran out,
/// and TINO_NOT_FOUND when the queue did. After TINO_OK, a further call goes on to the next goal; goals are not
/// expanded.
TINO_API tino_status tino_search_advance(tino_search *search, uint64_t budget, tino_error *error);

/// Gives the estimate another `weight`, above 0, between two calls of `tino_search_advance`. The search keeps its work,
/// so one that is taking too long can be made greedier.
TINO_API tino_status tino_search_set_weight(tino_search *search, double weight, tino_error *error);

/// The latest goal reached; 0 if there is none.
TINO_API tino_visit tino_search_goal(const tino_search *search);

/// Nodes expanded since `tino_search_begin`.
TINO_API uint64_t tino_search_expanded(const tino_search *search);

/// Nodes reached since `tino_search_begin`, which is also the highest visit.
TINO_API uint32_t tino_search_reached(const tino_search *search);

/// The visit to `node`; 0 if it was not reached.
TINO_API tino_visit tino_search_find(const tino_search *search, uint64_t node);

/// Of a visit: its node; the visit before it (0 at a start); the cost from the start; and the label of the edge into
/// it.
TINO_API uint64_t tino_search_node(const tino_search *search, tino_visit visit);
TINO_API tino_visit tino_search_parent(const tino_search *search, tino_visit visit);
TINO_API double tino_search_cost(const tino_search *search, tino_visit visit);
TINO_API uint32_t tino_search_label(const tino_search *search, tino_visit visit);

/// Counts the nodes from the start to `visit`, both included, and writes them if they fit in `capacity`.
TINO_API size_t tino_search_route(const tino_search *search, tino_visit visit, uint64_t *nodes, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
