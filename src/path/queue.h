// The open list of a search over a grid. Most moves towards the goal leave the key as it was, so entries with the key
// that is being worked on skip the heap. They come out newest first, which is also the best way to break their ties.
#ifndef TINO_PATH_QUEUE_H
#define TINO_PATH_QUEUE_H

#include "base/heap.h"

/// Start from zeros, with `allocator` set.
typedef struct {
    const tino_allocator *allocator;
    tino_heap heap;
    uint64_t level;
    TINO_ARRAY(uint32_t) at_level;
} tino_queue;

static inline void tino_queue_free(tino_queue *queue) {
    tino_free(queue->allocator, queue->heap.items);
    tino_free(queue->allocator, queue->at_level.items);
}

static inline void tino_queue_clear(tino_queue *queue) {
    queue->heap.count = queue->at_level.count = 0;
    queue->level = 0;
}

static inline size_t tino_queue_count(const tino_queue *queue) {
    return (size_t)queue->heap.count + queue->at_level.count;
}

/// False if there is no memory.
static inline bool tino_queue_push(tino_queue *queue, tino_heap_entry entry) {
    if (entry.key == queue->level)
        return TINO_PUSH(queue->allocator, &queue->at_level, entry.item);
    return tino_heap_push(queue->allocator, &queue->heap, entry);
}

static inline bool tino_queue_level_is_next(const tino_queue *queue) {
    return queue->at_level.count > 0 && (queue->heap.count == 0 || queue->heap.items[0].key >= queue->level);
}

/// The least key of a queue that is not empty.
static inline uint64_t tino_queue_least(const tino_queue *queue) {
    return tino_queue_level_is_next(queue) ? queue->level : queue->heap.items[0].key;
}

/// Takes an item with the least key out of a queue that is not empty.
static inline uint32_t tino_queue_pop(tino_queue *queue) {
    if (tino_queue_level_is_next(queue))
        return queue->at_level.items[--queue->at_level.count];
    tino_heap_entry least = tino_heap_pop(&queue->heap);
    if (queue->at_level.count == 0)
        queue->level = least.key;
    return least.item;
}

#endif
