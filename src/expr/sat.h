// A small satisfiability solver: conflict-driven clause learning, with assumptions and the core that they fail on.
#ifndef TINO_EXPR_SAT_H
#define TINO_EXPR_SAT_H

#include "base/memory.h"

/// Twice the number of a boolean, plus one if it is negated. Boolean 0 is always true.
typedef uint32_t tino_literal;

enum {
    TINO_ALWAYS = 0,
    TINO_NEVER = 1,
};

static inline tino_literal tino_not(tino_literal literal) {
    return literal ^ 1;
}

typedef enum {
    TINO_POSSIBLE,
    TINO_IMPOSSIBLE,
    TINO_UNDECIDED, ///< the work or the memory ran out
} tino_answer;

typedef struct {
    uint32_t watches[2];   ///< the first clause that watches each of its literals
    uint32_t level;        ///< of the decision that it follows from
    uint32_t reason;       ///< the clause that forced it, or 0
    uint32_t older, newer; ///< its neighbours in the order of decisions, which take the newest first
    uint64_t stamp;        ///< its place in that order
    bool assigned;
    bool value; ///< it is kept when the boolean is unassigned, and tried first
    bool seen;
} tino_boolean;

/// Start from zeros, with `allocator` set, and call `tino_sat_clear`.
typedef struct {
    tino_allocator allocator;
    TINO_ARRAY(tino_boolean) booleans;
    TINO_ARRAY(uint32_t) clauses; ///< each is known by its offset, from 1
    TINO_ARRAY(tino_literal) trail, learnt;
    uint32_t propagated; ///< literals of the trail
    uint32_t level;
    uint32_t cursor; ///< every newer boolean is assigned
    uint64_t last_stamp;
    uint64_t work; ///< steps taken since it was made
    bool contradicted;
    bool failed; ///< there was no memory
} tino_sat;

/// Forgets every boolean and clause, and keeps the memory.
void tino_sat_clear(tino_sat *sat);
void tino_sat_free(tino_sat *sat);

/// A new boolean, for which `likely` is tried first.
tino_literal tino_sat_boolean(tino_sat *sat, bool likely);

/// Demands that one of three literals holds. Fill up with TINO_NEVER.
void tino_sat_demand(tino_sat *sat, tino_literal a, tino_literal b, tino_literal c);

/// Looks for values that meet the demands and the assumptions, until `work` reaches `limit`.
tino_answer tino_sat_solve(tino_sat *sat, const tino_literal *assumptions, uint32_t count, uint64_t limit);

/// After TINO_POSSIBLE, a literal's value.
static inline bool tino_sat_holds(const tino_sat *sat, tino_literal literal) {
    return sat->booleans.items[literal / 2].value != (literal & 1);
}

/// After TINO_IMPOSSIBLE, whether an assumption took part in the proof.
static inline bool tino_sat_blames(const tino_sat *sat, tino_literal assumption) {
    return sat->booleans.items[assumption / 2].seen;
}

#endif
