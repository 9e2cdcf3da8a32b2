// Sets of small numbers, as arrays of 64-bit words.
#ifndef TINO_BASE_BITS_H
#define TINO_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TINO_WORD_BITS = 64
};

static inline uint32_t tino_bits_words(uint32_t count) {
    return (count + TINO_WORD_BITS - 1) / TINO_WORD_BITS;
}

static inline uint64_t tino_bit(uint32_t index) {
    return UINT64_C(1) << index % TINO_WORD_BITS;
}

static inline bool tino_bits_has(const uint64_t *bits, uint32_t index) {
    return (bits[index / TINO_WORD_BITS] & tino_bit(index)) != 0;
}

static inline void tino_bits_add(uint64_t *bits, uint32_t index) {
    bits[index / TINO_WORD_BITS] |= tino_bit(index);
}

static inline void tino_bits_remove(uint64_t *bits, uint32_t index) {
    bits[index / TINO_WORD_BITS] &= ~tino_bit(index);
}

/// The place of the lowest set bit. `word` is not 0.
static inline uint32_t tino_lowest_bit(uint64_t word) {
    return (uint32_t)__builtin_ctzll(word);
}

/// The place of the highest set bit. `word` is not 0.
static inline uint32_t tino_highest_bit(uint64_t word) {
    return TINO_WORD_BITS - 1 - (uint32_t)__builtin_clzll(word);
}

/// The least member from `from` up to but not including `end`; `end` if there is none.
static inline uint32_t tino_bits_next(const uint64_t *bits, uint32_t from, uint32_t end) {
    while (from < end) {
        uint64_t rest = bits[from / TINO_WORD_BITS] >> from % TINO_WORD_BITS;
        if (rest != 0) {
            from += tino_lowest_bit(rest);
            return from < end ? from : end;
        }
        from = (from / TINO_WORD_BITS + 1) * TINO_WORD_BITS;
    }
    return end;
}

/// The greatest member from `from` up to but not including `end`; `end` if there is none.
static inline uint32_t tino_bits_last(const uint64_t *bits, uint32_t from, uint32_t end) {
    for (uint32_t below = end; below > from; below = (below - 1) / TINO_WORD_BITS * TINO_WORD_BITS) {
        uint32_t word = (below - 1) / TINO_WORD_BITS;
        uint64_t rest = bits[word] & (UINT64_MAX >> (TINO_WORD_BITS - 1 - (below - 1) % TINO_WORD_BITS));
        if (rest != 0) {
            uint32_t member = word * TINO_WORD_BITS + tino_highest_bit(rest);
            return member >= from ? member : end;
        }
    }
    return end;
}

#endif
