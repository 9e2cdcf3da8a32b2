// Costs as integers, so that equal ways tie exactly whatever the order of their moves.
#ifndef TINO_PATH_COST_H
#define TINO_PATH_COST_H

#include "base/error.h"
#include "tino/path.h"

typedef uint64_t tino_cost;

#define TINO_COST_UNIT 67108864.0     // 2^26
#define TINO_COST_DIAGONAL 94906266.0 // the unit times the square root of 2, rounded up
#define TINO_SQRT2 1.4142135623730951

/// A search stops here, which leaves room in 64 bits for one more move, an estimate and some flags.
#define TINO_COST_MOST (UINT64_C(1) << 59)

/// Rounds down. Going through a signed integer makes it one instruction.
static inline tino_cost tino_cost_of(double units) {
    return (tino_cost)(int64_t)units;
}

static inline tino_status tino_too_costly(tino_error *error) {
    tino_fail(error, TINO_LIMIT, "the path would cost more than the limit of %.0f", TINO_COST_MOST / TINO_COST_UNIT);
    return TINO_LIMIT;
}

#endif
