// A* over a graph given by callbacks. Nodes are found through a hash table, so they may be sparse.
#include "tino/search.h"

#include "base/error.h"
#include "base/heap.h"

#include <math.h>

enum {
    FIRST_SLOT_BITS = 6
};

typedef struct {
    uint64_t node;
    double cost, estimate;
    tino_visit parent;
    uint32_t label;
    uint32_t slot; // its place in the table
    bool closed;
} record;

struct tino_search {
    tino_allocator allocator;
    tino_search_desc desc;
    TINO_ARRAY(record) records; // visit n is item n - 1
    // Open addressing. A slot counts only if its record points back at it, so the table is never cleared.
    tino_visit *slots;
    uint32_t slot_bits;
    tino_heap queue;
    tino_visit expanding, goal;
    uint64_t expanded;
    bool advancing;
    tino_error failure; // its status is TINO_OK while the search is sound
};

static record *record_of(const tino_search *search, tino_visit visit) {
    TINO_ASSERT(visit >= 1 && visit <= search->records.count);
    return &search->records.items[visit - 1];
}

// The table -----------------------------------------------------------------------------------------------------------

// The visit to `node`, or 0 with `*slot` at the free slot where it belongs.
static tino_visit probe(const tino_search *search, uint64_t node, uint32_t *slot) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint32_t mask = (UINT32_C(1) << search->slot_bits) - 1;
    uint64_t hash = (node ^ node >> 32) * golden_ratio;
    for (*slot = (uint32_t)(hash >> (64 - search->slot_bits));; *slot = (*slot + 1) & mask) {
        tino_visit visit = search->slots[*slot];
        if (visit == 0 || visit > search->records.count || record_of(search, visit)->slot != *slot)
            return 0;
        if (record_of(search, visit)->node == node)
            return visit;
    }
}

static bool resize_table(tino_search *search, uint32_t bits) {
    tino_visit *slots = tino_alloc(&search->allocator, (size_t)1 << bits, sizeof *slots);
    if (!slots)
        return false;
    tino_free(&search->allocator, search->slots);
    search->slots = slots;
    search->slot_bits = bits;
    for (tino_visit visit = 1; visit <= search->records.count; visit++) {
        record *moved = record_of(search, visit);
        probe(search, moved->node, &moved->slot);
        slots[moved->slot] = visit;
    }
    return true;
}

// Finds the visit to `node`, or adds one at infinite cost.
static tino_status reach(tino_search *search, uint64_t node, tino_visit *visit) {
    uint32_t slot;
    *visit = probe(search, node, &slot);
    if (*visit != 0)
        return TINO_OK;
    const tino_search_desc *desc = &search->desc;
    if (search->records.count >= desc->max_nodes)
        return tino_fail(&search->failure, TINO_LIMIT, "the search reached its limit of %lu nodes",
                         (unsigned long)desc->max_nodes);
    double estimate = desc->estimate ? desc->estimate(desc->context, node) : 0;
    if (!(estimate >= 0))
        return tino_fail(&search->failure, TINO_MISUSE, "an estimate must be zero or more, got %g", estimate);
    record added = { .node = node, .cost = INFINITY, .estimate = estimate, .slot = slot };
    if (!TINO_PUSH(&search->allocator, &search->records, added))
        return tino_no_memory(&search->failure);
    *visit = search->slots[slot] = search->records.count;
    bool half_full = search->records.count > (UINT32_C(1) << search->slot_bits) / 2;
    return !half_full || resize_table(search, search->slot_bits + 1) ? TINO_OK : tino_no_memory(&search->failure);
}

// Searching -----------------------------------------------------------------------------------------------------------

tino_status tino_search_create(const tino_allocator *allocator, tino_search **search, tino_error *error) {
    tino_allocator own = allocator ? *allocator : (tino_allocator){ 0 };
    tino_search *made = tino_alloc(&own, 1, sizeof *made);
    *search = NULL;
    if (!made)
        return tino_no_memory(error);
    made->allocator = own;
    tino_fail(&made->failure, TINO_MISUSE, "the search has not begun");
    if (!resize_table(made, FIRST_SLOT_BITS)) {
        tino_search_destroy(made);
        return tino_no_memory(error);
    }
    *search = made;
    return TINO_OK;
}

void tino_search_destroy(tino_search *search) {
    if (!search)
        return;
    tino_free(&search->allocator, search->records.items);
    tino_free(&search->allocator, search->slots);
    tino_free(&search->allocator, search->queue.items);
    tino_free(&search->allocator, search);
}

tino_status tino_search_begin(tino_search *search, const tino_search_desc *desc, tino_error *error) {
    if (search->advancing)
        return tino_fail(error, TINO_MISUSE, "a search can't begin again from its own callback");
    if (!desc->neighbours)
        return tino_fail(error, TINO_MISUSE, "a search needs a neighbours callback");
    if (!(desc->weight >= 0))
        return tino_fail(error, TINO_MISUSE, "weight must be zero or more, got %g", desc->weight);
    if (desc->max_nodes > TINO_SEARCH_MAX_NODES)
        return tino_fail(error, TINO_LIMIT, "a search can reach at most %d nodes", TINO_SEARCH_MAX_NODES);
    search->desc = *desc;
    search->desc.weight = desc->weight == 0 ? 1 : desc->weight;
    search->desc.max_nodes = desc->max_nodes == 0 ? TINO_SEARCH_MAX_NODES : desc->max_nodes;
    search->records.count = search->queue.count = 0;
    search->goal = 0;
    search->expanded = 0;
    search->failure.status = TINO_OK;
    return TINO_OK;
}

// Among equals, the node that seems nearest to the goal goes first.
static tino_heap_entry entry_for(const tino_search *search, tino_visit visit) {
    const record *at = record_of(search, visit);
    double weight = search->desc.weight;
    double priority = isinf(weight) ? at->estimate : at->cost + weight * at->estimate;
    return (tino_heap_entry){ tino_heap_key(priority), (uint32_t)(tino_heap_key(at->estimate) >> 32), visit };
}

tino_status tino_search_offer(tino_search *search, uint64_t node, double cost, uint32_t label) {
    TINO_TRY(search->failure.status);
    if (!(cost >= 0) || isinf(cost))
        return tino_fail(&search->failure, TINO_MISUSE, "a cost must be finite and zero or more, got %g", cost);
    if (search->expanding)
        cost += record_of(search, search->expanding)->cost;
    tino_visit visit;
    TINO_TRY(reach(search, node, &visit));
    record *next = record_of(search, visit);
    if (cost >= next->cost || (next->closed && !search->desc.reopen) || isinf(next->estimate))
        return TINO_OK;
    next->cost = cost;
    next->parent = search->expanding;
    next->label = label;
    next->closed = false;
    bool queued = tino_heap_push(&search->allocator, &search->queue, entry_for(search, visit));
    return queued ? TINO_OK : tino_no_memory(&search->failure);
}

static void expand(tino_search *search, tino_visit visit) {
    search->expanded++;
    search->expanding = visit;
    tino_status status = search->desc.neighbours(search->desc.context, search, record_of(search, visit)->node, visit);
    search->expanding = 0;
    if (status != TINO_OK && search->failure.status == TINO_OK)
        tino_fail(&search->failure, status, "the neighbours callback failed");
}

static tino_status expand_until(tino_search *search, uint64_t most_expanded) {
    const tino_search_desc *desc = &search->desc;
    while (search->failure.status == TINO_OK && search->queue.count > 0) {
        if (search->expanded == most_expanded)
            return TINO_PENDING;
        tino_visit visit = tino_heap_pop(&search->queue).item;
        record *best = record_of(search, visit);
        if (best->closed)
            continue;
        best->closed = true;
        if (desc->is_goal && desc->is_goal(desc->context, best->node)) {
            search->goal = visit;
            return TINO_OK;
        }
        expand(search, visit);
    }
    return TINO_NOT_FOUND;
}

tino_status tino_search_advance(tino_search *search, uint64_t budget, tino_error *error) {
    if (search->advancing)
        return tino_fail(error, TINO_MISUSE, "a search can't advance from its own callback");
    search->advancing = true;
    tino_status status = expand_until(search, budget == 0 ? UINT64_MAX : search->expanded + budget);
    search->advancing = false;
    if (search->failure.status != TINO_OK)
        return tino_fail(error, search->failure.status, "%s", search->failure.message);
    return status == TINO_NOT_FOUND ? tino_fail(error, status, "no path") : status;
}

tino_status tino_search_set_weight(tino_search *search, double weight, tino_error *error) {
    if (search->advancing)
        return tino_fail(error, TINO_MISUSE, "a search can't change its weight from its own callback");
    if (!(weight > 0))
        return tino_fail(error, TINO_MISUSE, "weight must be above 0, got %g", weight);
    search->desc.weight = weight;
    // The heap is built again in place: it never holds more entries than have been read from it.
    uint32_t count = search->queue.count;
    search->queue.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tino_visit visit = search->queue.items[i].item;
        if (!record_of(search, visit)->closed)
            tino_heap_insert(&search->queue, entry_for(search, visit));
    }
    return TINO_OK;
}

// Results -------------------------------------------------------------------------------------------------------------

tino_visit tino_search_goal(const tino_search *search) {
    return search->goal;
}

uint64_t tino_search_expanded(const tino_search *search) {
    return search->expanded;
}

uint32_t tino_search_reached(const tino_search *search) {
    return search->records.count;
}

tino_visit tino_search_find(const tino_search *search, uint64_t node) {
    uint32_t slot;
    return probe(search, node, &slot);
}

uint64_t tino_search_node(const tino_search *search, tino_visit visit) {
    return record_of(search, visit)->node;
}

tino_visit tino_search_parent(const tino_search *search, tino_visit visit) {
    return record_of(search, visit)->parent;
}

double tino_search_cost(const tino_search *search, tino_visit visit) {
    return record_of(search, visit)->cost;
}

uint32_t tino_search_label(const tino_search *search, tino_visit visit) {
    return record_of(search, visit)->label;
}

size_t tino_search_route(const tino_search *search, tino_visit visit, uint64_t *nodes, size_t capacity) {
    size_t count = 0;
    for (tino_visit at = visit; at != 0; at = tino_search_parent(search, at))
        count++;
    if (count > capacity)
        return count;
    for (size_t place = count; place > 0; visit = tino_search_parent(search, visit))
        nodes[--place] = tino_search_node(search, visit);
    return count;
}
