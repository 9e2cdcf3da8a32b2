// The timers and messages that are under way, by due tick and then in the order in which they were posted.
// Near ticks have a list each. Later ones share a list for each block of ticks, which is dealt out as it comes near.
// Nothing is ever taken out: a cancelled entry's stamp no longer matches, and sweeps drop it.
#ifndef TINO_WORLD_WHEEL_H
#define TINO_WORLD_WHEEL_H

#include "base/memory.h"

enum {
    TINO_WHEEL_BLOCK = 512, ///< ticks
    TINO_WHEEL_NEAR = 2 * TINO_WHEEL_BLOCK,
    TINO_WHEEL_FAR = 256,                                  ///< blocks in one turn
    TINO_WHEEL_OVERDUE = TINO_WHEEL_NEAR + TINO_WHEEL_FAR, ///< the list that goes before the next tick's own
    TINO_CHUNK_ENTRIES = 31,
};

typedef struct {
    uint32_t owner; ///< an agent's slot, or a letter
    uint32_t stamp; ///< the timer's stamp, or the low bits of the letter's id
    uint32_t timer; ///< one of the behaviour's timers; UINT32_MAX for a letter
    uint32_t due;   ///< the low bits of the tick
} tino_entry;

typedef struct tino_chunk {
    struct tino_chunk *next;
    uint32_t count;
    tino_entry entries[TINO_CHUNK_ENTRIES];
} tino_chunk;

typedef struct {
    tino_chunk *first, *last;
} tino_chunks;

/// Start from zeros, with `allocator` set.
typedef struct {
    const tino_allocator *allocator;
    tino_chunk *spare;
    size_t spare_count;
    size_t count;       ///< entries, cancelled ones included
    size_t count_swept; ///< how many the last sweep left
    tino_chunks lists[TINO_WHEEL_OVERDUE + 1];
} tino_wheel;

/// Adds a spare chunk to the list. False if there is no memory.
bool tino_wheel_extend(tino_wheel *wheel, tino_chunks *list);

/// False if there is no memory.
static inline bool tino_wheel_append(tino_wheel *wheel, tino_chunks *list, tino_entry entry) {
    if ((!list->last || list->last->count == TINO_CHUNK_ENTRIES) && !tino_wheel_extend(wheel, list))
        return false;
    list->last->entries[list->last->count++] = entry;
    wheel->count++;
    return true;
}

/// `due` is after `now`, by less than 2^31 ticks. False if there is no memory.
static inline bool tino_wheel_post(tino_wheel *wheel, int64_t now, int64_t due, tino_entry entry) {
    uint64_t block = (uint64_t)due / TINO_WHEEL_BLOCK;
    bool is_near = block <= (uint64_t)now / TINO_WHEEL_BLOCK + 1;
    entry.due = (uint32_t)due;
    uint64_t list = is_near ? (uint64_t)due % TINO_WHEEL_NEAR : TINO_WHEEL_NEAR + block % TINO_WHEEL_FAR;
    return tino_wheel_append(wheel, &wheel->lists[list], entry);
}

/// Must be called for each tick in turn, before anything is posted in it. False, with nothing done, if there is no
/// memory.
bool tino_wheel_turn(tino_wheel *wheel, int64_t tick);

/// Takes the overdue entries and those of the current tick. Each chunk then goes back through `tino_wheel_recycle`,
/// which gives the next.
tino_chunk *tino_wheel_take(tino_wheel *wheel, int64_t tick);
tino_chunk *tino_wheel_recycle(tino_wheel *wheel, tino_chunk *chunk);

/// Says whether an entry stays, and may change it.
typedef bool tino_entry_filter(void *context, tino_entry *entry);

/// Visits every entry. Those of one tick are visited in order.
void tino_wheel_sweep(tino_wheel *wheel, tino_entry_filter *keep, void *context);

/// Whether so much was posted since the last sweep that another pays for itself.
static inline bool tino_wheel_cluttered(const tino_wheel *wheel) {
    const size_t slack = 65536;
    return wheel->count > 2 * wheel->count_swept + slack;
}

void tino_wheel_free(tino_wheel *wheel);

#endif
