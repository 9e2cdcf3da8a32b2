// A set of agents' positions as a two-level bitmap, which gives spawn order with no sort and skips sleepers in bulk.
#ifndef TINO_WORLD_ROSTER_H
#define TINO_WORLD_ROSTER_H

#include "base/bits.h"
#include "base/memory.h"

typedef struct {
    uint64_t *words;
    uint64_t *summary; ///< a bit for each word that is not 0
    uint32_t word_count;
} tino_roster;

/// Makes room for the positions below `count`. False if there is no memory.
bool tino_roster_reserve(tino_roster *roster, const tino_allocator *allocator, uint32_t count);

void tino_roster_clear(tino_roster *roster);

static inline void tino_roster_add(tino_roster *roster, uint32_t position) {
    tino_bits_add(roster->words, position);
    tino_bits_add(roster->summary, position / TINO_WORD_BITS);
}

static inline void tino_roster_remove(tino_roster *roster, uint32_t position) {
    uint32_t word = position / TINO_WORD_BITS;
    tino_bits_remove(roster->words, position);
    roster->summary[word / TINO_WORD_BITS] &= ~((uint64_t)(roster->words[word] == 0) << word % TINO_WORD_BITS);
}

/// The least member from `from` on; `end` or more if there is none below `end`.
static inline uint32_t tino_roster_next(const tino_roster *roster, uint32_t from, uint32_t end) {
    if (from >= end)
        return end;
    uint64_t rest = roster->words[from / TINO_WORD_BITS] >> from % TINO_WORD_BITS;
    if (rest != 0)
        return from + tino_lowest_bit(rest);
    uint32_t end_word = tino_bits_words(end);
    uint32_t word = tino_bits_next(roster->summary, from / TINO_WORD_BITS + 1, end_word);
    return word < end_word ? word * TINO_WORD_BITS + tino_lowest_bit(roster->words[word]) : end;
}

#endif
