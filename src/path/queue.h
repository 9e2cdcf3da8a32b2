// The open list of a search over a grid. Keys come out in exact order, but few entries ever share the heap:
// - Most moves towards the goal leave the key as it was. Entries at the key being worked on go on a stack, and come
//   out newest first, which is also the best way to break their ties.
// - Most other keys are a little greater. They wait, unsorted, in a ring of narrow buckets until their turn is near.
#ifndef TINO_PATH_QUEUE_H
#define TINO_PATH_QUEUE_H

#include "base/bits.h"
#include "base/heap.h"

enum {
    TINO_QUEUE_BUCKETS = 1024
};

typedef struct {
    tino_heap_entry entry;
    uint32_t next;
} tino_queue_link;

/// Start from zeros with `allocator` set, and clear it.
typedef struct {
    const tino_allocator *allocator;
    size_t count;
    tino_heap heap;

    uint64_t level;
    TINO_ARRAY(uint32_t) at_level;

    uint32_t bucket_bits; ///< a key's bucket is the key without this many bits
    uint64_t bucket;      ///< the one being worked on; the ring holds those after it
    TINO_ARRAY(tino_queue_link) links;
    uint32_t spare_link; ///< the head of a list of unused links
    uint64_t filled[TINO_QUEUE_BUCKETS / TINO_WORD_BITS];
    uint32_t heads[TINO_QUEUE_BUCKETS]; ///< of the buckets that are filled
} tino_queue;

#define TINO_NO_LINK UINT32_MAX

void tino_queue_free(tino_queue *queue);

/// Empties the queue. `move` is about what the cheapest move adds to a key, and only affects speed.
void tino_queue_clear(tino_queue *queue, uint64_t move);

/// Use them through the functions below.
bool tino_queue_grow(tino_queue *queue);
void tino_queue_turn_ring(tino_queue *queue);

/// False if there is no memory.
static inline bool tino_queue_push(tino_queue *queue, tino_heap_entry entry) {
    // Each part has room for every entry, so that moving them between parts can't fail.
    if (queue->count == queue->links.capacity && !tino_queue_grow(queue))
        return false;
    queue->count++;
    uint64_t bucket = entry.key >> queue->bucket_bits;
    if (entry.key == queue->level) {
        queue->at_level.items[queue->at_level.count++] = entry.item;
    } else if (bucket - queue->bucket - 1 < TINO_QUEUE_BUCKETS - 1) {
        uint32_t slot = bucket % TINO_QUEUE_BUCKETS, link = queue->spare_link;
        if (link == TINO_NO_LINK)
            link = queue->links.count++;
        else
            queue->spare_link = queue->links.items[link].next;
        uint32_t next = queue->heads[slot] | (tino_bits_has(queue->filled, slot) ? 0 : TINO_NO_LINK);
        queue->links.items[link] = (tino_queue_link){ entry, next };
        queue->heads[slot] = link;
        tino_bits_add(queue->filled, slot);
    } else {
        tino_heap_insert(&queue->heap, entry);
    }
    return true;
}

// Whether the next entry is on the stack. If not, it is on top of the heap.
static inline bool tino_queue_bring_next(tino_queue *queue) {
    const tino_heap *heap = &queue->heap;
    if (queue->at_level.count == 0 && (heap->count == 0 || heap->items[0].key >> queue->bucket_bits > queue->bucket))
        tino_queue_turn_ring(queue);
    return queue->at_level.count > 0 && (heap->count == 0 || heap->items[0].key >= queue->level);
}

/// The least key of a queue that is not empty.
static inline uint64_t tino_queue_least(tino_queue *queue) {
    return tino_queue_bring_next(queue) ? queue->level : queue->heap.items[0].key;
}

/// Takes an item with the least key out of a queue that is not empty.
static inline uint32_t tino_queue_pop(tino_queue *queue) {
    bool on_stack = tino_queue_bring_next(queue);
    queue->count--;
    if (on_stack)
        return queue->at_level.items[--queue->at_level.count];
    tino_heap_entry least = tino_heap_pop(&queue->heap);
    if (queue->at_level.count == 0)
        queue->level = least.key;
    return least.item;
}

#endif
