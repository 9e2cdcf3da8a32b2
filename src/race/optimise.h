// The least time through a row of gates: where to cross each, and how fast.
#ifndef TINO_RACE_OPTIMISE_H
#define TINO_RACE_OPTIMISE_H

#include "base/memory.h"
#include "race/car.h"

typedef struct {
    vec origin, across;     ///< the path crosses at `origin` + `offset` × `across`, a unit vector
    double lowest, highest; ///< offsets; `lowest` is the smaller
    double most_speed_squared;
    double offset, speed_squared; ///< a first guess, which need not be feasible, and then the answer
} tino_gate;

typedef struct {
    const tino_race_car *car;
    tino_gate *gates;
    int32_t count; ///< at least 8
    bool closed;
    double roughness; ///< how far the first guess may be from the answer: 1 for any guess, 0.01 for a close one
} tino_slalom;

/// Moves the gates' offsets and speeds to the answer. False if there is no memory.
bool tino_slalom_optimise(tino_arena *scratch, const tino_slalom *slalom);

#endif
