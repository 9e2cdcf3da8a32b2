// A priority queue. An item is never moved or removed: push it again, and skip the stale entry when it comes out.
#ifndef TINO_BASE_HEAP_H
#define TINO_BASE_HEAP_H

#include "base/memory.h"

#include <string.h>

/// The least `key` comes out first, then the least `tie`.
typedef struct {
    uint64_t key;
    uint32_t tie, item;
} tino_heap_entry;

/// All zeros is an empty heap, and `items[0]` is the least entry. Free it as any array.
typedef TINO_ARRAY(tino_heap_entry) tino_heap;

/// A key that sorts as `number` does. `number` is zero or more.
static inline uint64_t tino_heap_key(double number) {
    uint64_t key;
    number += 0.0; // turns -0 into 0
    memcpy(&key, &number, sizeof key);
    return key;
}

// Bitwise operators, since a branch on either comparison is a coin toss.
static inline bool tino_heap_before(tino_heap_entry a, tino_heap_entry b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.tie < b.tie));
}

static inline void tino_heap_lift(tino_heap_entry *items, size_t hole, tino_heap_entry entry) {
    while (hole > 0 && tino_heap_before(entry, items[(hole - 1) / 2])) {
        items[hole] = items[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    items[hole] = entry;
}

/// Adds an entry to a heap that has room for it.
static inline void tino_heap_insert(tino_heap *heap, tino_heap_entry entry) {
    tino_heap_lift(heap->items, heap->count++, entry);
}

/// Adds an entry. False if there is no memory.
static inline bool tino_heap_push(const tino_allocator *allocator, tino_heap *heap, tino_heap_entry entry) {
    if (!TINO_RESERVE(allocator, heap, (size_t)heap->count + 1))
        return false;
    tino_heap_insert(heap, entry);
    return true;
}

/// Takes the least entry out of a heap that is not empty.
static inline tino_heap_entry tino_heap_pop(tino_heap *heap) {
    tino_heap_entry *items = heap->items;
    tino_heap_entry least = items[0];
    size_t last = --heap->count, hole = 0;
    // The last entry belongs near the bottom, so the hole sinks all the way before that entry is compared at all.
    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += tino_heap_before(items[child + 1], items[child]);
        items[hole] = items[child];
        hole = child;
    }
    tino_heap_lift(items, hole, items[last]);
    return least;
}

#endif
