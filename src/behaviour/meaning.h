// What a behaviour's conditions mean, as logic.
//
// Variables, the world's variables and the choice of each parent's child are axes, and tests of them are exact. What
// the logic can't see into is an axis of its own: a hook, arithmetic, or two variables compared. So the logic allows
// all that can happen, and perhaps more. A test of constants alone is a switch for variants and tuning, so it is open
// too.
#ifndef TINO_BEHAVIOUR_MEANING_H
#define TINO_BEHAVIOUR_MEANING_H

#include "behaviour/definition.h"
#include "expr/logic.h"

/// What the terms of one shape stand for. Terms have one shape if they are written alike.
typedef struct {
    uint32_t axis; ///< 0 until it is needed
    uint32_t term; ///< the first of them
    tino_type type;
} tino_shape;

typedef struct {
    const tino_behaviour *origin;
    tino_logic logic; ///< its `failed` speaks for the whole
    tino_arena arena;
    tino_names strings; ///< a string's value is its place here; any other number is a string that no script names
    tino_expr_scope scope;
    double *defaults; ///< of the variables
    tino_names shape_names;
    TINO_ARRAY(tino_shape) shapes;
    uint32_t *term_shapes;
    tino_literal *activity; ///< for each node, that it is active
    tino_literal *formulas; ///< for each condition, that it holds
} tino_meaning;

/// False if there is no memory. Free it either way.
bool tino_meaning_init(tino_meaning *meaning, const tino_behaviour *behaviour, tino_allocator allocator);
void tino_meaning_free(tino_meaning *meaning);

/// A moment at which the active nodes are known, and so are the variables that a `set` has written.
typedef struct {
    const uint64_t *active;
    const double *values; ///< the written ones, and the defaults of the others
    const bool *written;
} tino_moment;

/// When a condition surely holds, and when it surely fails. With a hook, neither is ever sure.
typedef struct {
    tino_literal holds, fails;
} tino_certainty;

/// What the unwritten variables must be for a formula to hold, or fail, at a moment. Here the logic allows only what
/// can happen, and perhaps less.
tino_certainty tino_meaning_at(tino_meaning *meaning, const tino_moment *moment, uint32_t formula);

/// That a variable has a value.
tino_literal tino_meaning_equals(tino_meaning *meaning, uint32_t variable, double value);

/// The value that a `set` writes.
static inline double tino_meaning_written(const tino_assignment *set) {
    return set->string == TINO_NONE ? set->number : set->string;
}

#endif
