#include "path/queue.h"

enum {
    BUCKETS_PER_MOVE_BITS = 7,
    FIRST_CAPACITY = 64
};

void tino_queue_free(tino_queue *queue) {
    tino_free(queue->allocator, queue->heap.items);
    tino_free(queue->allocator, queue->at_level.items);
    tino_free(queue->allocator, queue->links.items);
}

void tino_queue_clear(tino_queue *queue, uint64_t move) {
    queue->count = queue->heap.count = queue->at_level.count = queue->links.count = 0;
    queue->level = queue->bucket = 0;
    queue->bucket_bits = tino_highest_bit(move >> BUCKETS_PER_MOVE_BITS | 1);
    queue->spare_link = TINO_NO_LINK;
    memset(queue->filled, 0, sizeof queue->filled);
}

// The links grow last, so the other parts are never smaller than they are.
bool tino_queue_grow(tino_queue *queue) {
    size_t needed = 2 * queue->count + FIRST_CAPACITY;
    return TINO_RESERVE(queue->allocator, &queue->heap, needed) &&
           TINO_RESERVE(queue->allocator, &queue->at_level, needed) &&
           TINO_RESERVE(queue->allocator, &queue->links, needed);
}

// The first filled bucket after the current one, in a ring that is not empty.
static uint64_t next_filled(const tino_queue *queue) {
    for (uint64_t bucket = queue->bucket + 1;; bucket += TINO_WORD_BITS - bucket % TINO_WORD_BITS) {
        uint64_t rest = queue->filled[bucket % TINO_QUEUE_BUCKETS / TINO_WORD_BITS] >> bucket % TINO_WORD_BITS;
        if (rest != 0)
            return bucket + tino_lowest_bit(rest);
    }
}

// Moves on to the bucket of the least key, and gives the heap what the ring holds of it. The stack is empty.
void tino_queue_turn_ring(tino_queue *queue) {
    tino_heap *heap = &queue->heap;
    uint64_t in_heap = heap->count > 0 ? heap->items[0].key >> queue->bucket_bits : UINT64_MAX;
    uint64_t in_ring = queue->count > heap->count ? next_filled(queue) : UINT64_MAX;
    queue->bucket = in_heap < in_ring ? in_heap : in_ring;
    if (in_heap < in_ring)
        return;
    uint32_t slot = in_ring % TINO_QUEUE_BUCKETS;
    tino_bits_remove(queue->filled, slot);
    tino_queue_link *link = &queue->links.items[queue->heads[slot]];
    for (; link->next != TINO_NO_LINK; link = &queue->links.items[link->next])
        tino_heap_insert(heap, link->entry);
    tino_heap_insert(heap, link->entry);
    link->next = queue->spare_link;
    queue->spare_link = queue->heads[slot];
}
