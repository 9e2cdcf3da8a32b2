// An agent's conditions, taken apart into clauses with the values that they read.
#ifndef TINO_BEHAVIOUR_CLAUSES_H
#define TINO_BEHAVIOUR_CLAUSES_H

#include "behaviour/turn.h"
#include "behaviour/vigils.h"
#include "tino/explain.h"

/// Collects the clauses of one reason after another. Start from zeros, with the first three fields set.
typedef struct {
    tino_turn *turn;
    tino_arena *arena; ///< holds what is handed out
    bool skip_hooks;

    // Of the formula that is being read.
    const tino_term_pool *pool;
    const tino_links *links;
    tino_expr_scope scope;

    TINO_ARRAY(tino_clause) clauses;
    TINO_ARRAY(tino_named_value) reads;
    bool failed; ///< there was no memory
} tino_clause_reader;

/// Adds the clauses of a formula, which may be none, and gives its value. A hook is called only if it is `callable`.
tino_truth tino_clauses_read(tino_clause_reader *reader, uint32_t formula, bool guard, bool callable);

/// The same for the condition that a `run` watches. A hook is not called.
tino_truth tino_clauses_read_watched(tino_clause_reader *reader, const tino_run *run);

/// Moves the clauses that were added to a reason.
void tino_clauses_hand_over(tino_clause_reader *reader, tino_reason *reason);

/// A copy of some text in the arena; "" if there is no memory.
const char *tino_clauses_keep(tino_clause_reader *reader, const char *bytes, size_t length);

void tino_clause_reader_free(tino_clause_reader *reader);

/// The value of `a and b`.
static inline tino_truth tino_truth_and(tino_truth a, tino_truth b) {
    return a == TINO_TRUTH_TRUE || b == TINO_TRUTH_FALSE ? b : a;
}

#endif
