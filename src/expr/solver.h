// Can this hold, while none of those does? If so, for what values; if not, which of those are to blame?
#ifndef TINO_EXPR_SOLVER_H
#define TINO_EXPR_SOLVER_H

#include "expr/logic.h"

typedef struct {
    tino_literal goal;
    const tino_literal *rivals; ///< none of them may hold
    uint32_t rival_count;
    bool with_nan;  ///< any number may be NaN, and not only those that expect to be
    uint64_t limit; ///< the solver gives up when its `sat.work` reaches this
} tino_question;

typedef struct {
    uint32_t question; ///< the one that `boolean` belongs to
    uint32_t example;  ///< the one that `holds` belongs to
    tino_literal boolean;
    uint32_t next; ///< the gate with the next higher cut on its axis, in this question
    bool holds;
} tino_gate_notes;

typedef struct {
    uint32_t question; ///< the one that the rest belongs to
    uint32_t lowest;   ///< the gate with its lowest cut
    double value;
} tino_axis_notes;

/// Start from zeros, with `logic` and `sat.allocator` set. `sat.work` counts its steps, and `sat.failed` says that
/// there was no memory.
typedef struct {
    const tino_logic *logic;
    tino_sat sat;
    TINO_ARRAY(uint32_t)
    blamed; ///< after TINO_IMPOSSIBLE, the places of rivals that are enough to make it so, in order

    tino_question asked;
    uint32_t question, example; ///< they count up, so that notes need no clearing
    TINO_ARRAY(tino_gate_notes) gates;
    TINO_ARRAY(tino_axis_notes) axes;
    TINO_ARRAY(uint32_t) used_axes, unwired, trial;
    TINO_ARRAY(tino_literal) assumptions;
} tino_solver;

tino_answer tino_solver_ask(tino_solver *solver, const tino_question *question);

/// After TINO_IMPOSSIBLE, leaves fewer rivals in `blamed`: if they are a dozen at most, none that could be spared.
void tino_solver_narrow(tino_solver *solver);

/// After TINO_POSSIBLE, whether the answer says anything about an axis, and its value in the example.
bool tino_solver_uses(const tino_solver *solver, uint32_t axis);
double tino_solver_value(const tino_solver *solver, uint32_t axis);

void tino_solver_free(tino_solver *solver);

#endif
