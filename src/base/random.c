// The shifts and multipliers are those that define Blackman and Vigna's xoshiro256** and Steele's SplitMix64.
#include "base/random.h"

enum {
    DOUBLE_BITS = 53
};

static uint64_t rotate_left(uint64_t bits, int count) {
    return bits << count | bits >> (64 - count);
}

tino_random tino_random_seeded(uint64_t seed) {
    tino_random random;
    for (int word = 0; word < 4; word++) {
        seed += 0x9e3779b97f4a7c15U;
        uint64_t mixed = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
        random.state[word] = mixed ^ mixed >> 31;
    }
    return random;
}

uint64_t tino_random_bits(tino_random *random) {
    uint64_t *state = random->state;
    uint64_t bits = rotate_left(state[1] * 5, 7) * 9;
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_left(state[3], 45);
    return bits;
}

double tino_random_unit(tino_random *random) {
    return (double)(tino_random_bits(random) >> (64 - DOUBLE_BITS)) / (double)(UINT64_C(1) << DOUBLE_BITS);
}

uint64_t tino_random_up_to(tino_random *random, uint64_t highest) {
    uint64_t mask = highest;
    for (int shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;
    uint64_t drawn;
    do {
        drawn = tino_random_bits(random) & mask;
    } while (drawn > highest);
    return drawn;
}
