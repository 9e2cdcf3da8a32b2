// Conditions as logic: `and` and `not` over tests of the form `axis >= cut`. An axis is a quantity that can take any
// value, whatever the other axes hold. NaN passes no test, so it acts as one more value, below -infinity.
#ifndef TINO_EXPR_LOGIC_H
#define TINO_EXPR_LOGIC_H

#include "base/names.h"
#include "expr/sat.h"

/// A test or an `and`. A `tino_literal` of the logic is the number of a gate, doubled; gate 0 is always true.
typedef struct {
    double cut;
    uint32_t axis;            ///< from 1; 0 for an `and`
    tino_literal left, right; ///< of an `and`
    uint32_t zero;            ///< so that a gate has no padding, and its bytes can be its name
} tino_gate;

typedef struct {
    double usual;     ///< the value that examples keep to, if they can
    bool expects_nan; ///< NaN is one of its ordinary values
} tino_axis;

/// Equal gates are one gate.
typedef struct {
    tino_allocator allocator;
    TINO_ARRAY(tino_gate) gates;
    TINO_ARRAY(tino_axis) axes;
    tino_names gate_names;
    bool failed; ///< there was no memory, and what has been made since means nothing
} tino_logic;

void tino_logic_init(tino_logic *logic, tino_allocator allocator);
void tino_logic_free(tino_logic *logic);

/// A new axis; 0 if there is no memory.
uint32_t tino_logic_axis(tino_logic *logic, tino_axis axis);

/// `axis >= cut`, which is false if either is NaN.
tino_literal tino_logic_at_least(tino_logic *logic, uint32_t axis, double cut);

/// `low <= axis < high`.
tino_literal tino_logic_between(tino_logic *logic, uint32_t axis, double low, double high);

tino_literal tino_logic_and(tino_logic *logic, tino_literal a, tino_literal b);

static inline tino_literal tino_logic_or(tino_logic *logic, tino_literal a, tino_literal b) {
    return tino_not(tino_logic_and(logic, tino_not(a), tino_not(b)));
}

#endif
