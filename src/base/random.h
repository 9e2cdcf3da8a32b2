// Seeded random numbers (xoshiro256**), the same on every platform.
#ifndef TINO_BASE_RANDOM_H
#define TINO_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state[4];
} tino_random;

tino_random tino_random_seeded(uint64_t seed);

/// 64 random bits.
uint64_t tino_random_bits(tino_random *random);

/// From 0 up to but not including 1.
double tino_random_unit(tino_random *random);

/// From 0 to `highest`, both included, with no bias.
uint64_t tino_random_up_to(tino_random *random, uint64_t highest);

#endif
