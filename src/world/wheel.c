#include "world/wheel.h"

#include "base/error.h"

#include <stdlib.h>

static void add_spare(tino_wheel *wheel, tino_chunk *chunk) {
    chunk->next = wheel->spare;
    wheel->spare = chunk;
    wheel->spare_count++;
}

static bool reserve_spares(tino_wheel *wheel, size_t count) {
    while (wheel->spare_count < count) {
        tino_chunk *chunk = tino_resize(wheel->allocator, NULL, 1, sizeof *chunk);
        if (!chunk)
            return false;
        add_spare(wheel, chunk);
    }
    return true;
}

bool tino_wheel_extend(tino_wheel *wheel, tino_chunks *list) {
    if (!reserve_spares(wheel, 1))
        return false;
    tino_chunk *chunk = wheel->spare;
    wheel->spare = chunk->next;
    wheel->spare_count--;
    chunk->next = NULL;
    chunk->count = 0;
    *(list->last ? &list->last->next : &list->first) = chunk;
    list->last = chunk;
    return true;
}

static tino_chunk *detach(tino_chunks *list) {
    tino_chunk *first = list->first;
    *list = (tino_chunks){ 0 };
    return first;
}

typedef struct {
    tino_entry entry;
    uint32_t lateness; ///< ticks
    size_t place;
} straggler;

static int compare_stragglers(const void *left, const void *right) {
    const straggler *a = left;
    const straggler *b = right;
    if (a->lateness != b->lateness)
        return a->lateness > b->lateness ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

// They were added an agent at a time. With no memory to sort them, each agent's are still in order.
static void sort_overdue(tino_wheel *wheel, const tino_chunks *overdue, int64_t tick) {
    size_t count = 0;
    for (const tino_chunk *chunk = overdue->first; chunk; chunk = chunk->next)
        count += chunk->count;
    straggler *all = tino_alloc(wheel->allocator, count, sizeof *all);
    if (!all)
        return;
    size_t place = 0;
    for (const tino_chunk *chunk = overdue->first; chunk; chunk = chunk->next) {
        for (uint32_t i = 0; i < chunk->count; i++, place++)
            all[place] = (straggler){ chunk->entries[i], (uint32_t)tick - chunk->entries[i].due, place };
    }
    qsort(all, count, sizeof *all, compare_stragglers);
    place = 0;
    for (tino_chunk *chunk = overdue->first; chunk; chunk = chunk->next) {
        for (uint32_t i = 0; i < chunk->count; i++)
            chunk->entries[i] = all[place++].entry;
    }
    tino_free(wheel->allocator, all);
}

tino_chunk *tino_wheel_take(tino_wheel *wheel, int64_t tick) {
    tino_chunk *due = detach(&wheel->lists[tick % TINO_WHEEL_NEAR]);
    tino_chunks *overdue = &wheel->lists[TINO_WHEEL_OVERDUE];
    if (!overdue->last)
        return due;
    sort_overdue(wheel, overdue, tick);
    overdue->last->next = due;
    return detach(overdue);
}

tino_chunk *tino_wheel_recycle(tino_wheel *wheel, tino_chunk *chunk) {
    tino_chunk *next = chunk->next;
    wheel->count -= chunk->count;
    add_spare(wheel, chunk);
    return next;
}

// Dealing out reuses the chunks that it empties, so it needs at most a part-filled one for each list that it adds to.
static size_t chunks_to_deal(const tino_chunks *list) {
    size_t entries = 0;
    for (const tino_chunk *chunk = list->first; chunk && entries < TINO_WHEEL_BLOCK; chunk = chunk->next)
        entries += chunk->count;
    return entries > 0 ? entries + 2 : 0;
}

bool tino_wheel_turn(tino_wheel *wheel, int64_t tick) {
    if (tick % TINO_WHEEL_BLOCK != 0)
        return true;
    tino_chunks *arriving = &wheel->lists[TINO_WHEEL_NEAR + (tick / TINO_WHEEL_BLOCK + 1) % TINO_WHEEL_FAR];
    if (!reserve_spares(wheel, chunks_to_deal(arriving)))
        return false;
    for (tino_chunk *chunk = detach(arriving); chunk; chunk = tino_wheel_recycle(wheel, chunk)) {
        for (uint32_t i = 0; i < chunk->count; i++) {
            uint32_t remaining = chunk->entries[i].due - (uint32_t)tick;
            bool posted = tino_wheel_post(wheel, tick, tick + remaining, chunk->entries[i]);
            TINO_ASSERT(posted);
            (void)posted;
        }
    }
    return true;
}

static void sweep_list(tino_wheel *wheel, tino_chunks *list, tino_entry_filter *keep, void *context) {
    tino_chunk *chunk = detach(list);
    while (chunk) {
        // Once its entries are copied out, the chunk is a spare, so the kept ones always have room.
        tino_chunk copy = *chunk;
        chunk = tino_wheel_recycle(wheel, chunk);
        for (uint32_t i = 0; i < copy.count; i++) {
            if (keep(context, &copy.entries[i]))
                tino_wheel_append(wheel, list, copy.entries[i]);
        }
    }
}

void tino_wheel_sweep(tino_wheel *wheel, tino_entry_filter *keep, void *context) {
    for (size_t i = 0; i < TINO_COUNT_OF(wheel->lists); i++)
        sweep_list(wheel, &wheel->lists[i], keep, context);
    wheel->count_swept = wheel->count;
}

static void free_chunks(const tino_allocator *allocator, tino_chunk *chunk) {
    while (chunk) {
        tino_chunk *next = chunk->next;
        tino_free(allocator, chunk);
        chunk = next;
    }
}

void tino_wheel_free(tino_wheel *wheel) {
    for (size_t i = 0; i < TINO_COUNT_OF(wheel->lists); i++)
        free_chunks(wheel->allocator, wheel->lists[i].first);
    free_chunks(wheel->allocator, wheel->spare);
}
