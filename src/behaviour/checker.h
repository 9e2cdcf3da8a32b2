// What the stages of a check share.
#ifndef TINO_BEHAVIOUR_CHECKER_H
#define TINO_BEHAVIOUR_CHECKER_H

#include "behaviour/meaning.h"
#include "expr/solver.h"
#include "tino/check.h"

/// A rule, a transition or a need; or, in a finding about one, any other node.
typedef struct {
    uint32_t node;
    const tino_transition *transition; ///< NULL for the node itself
} tino_subject;

typedef struct {
    const tino_behaviour *behaviour, *origin;
    const tino_node *nodes;
    tino_check_desc options;
    tino_meaning meaning;
    tino_solver solver;
    tino_arena scratch;
    bool failed; ///< there was no memory

    bool *dead_rules, *dead_transitions; ///< proved never to be taken, whatever the numbers and the constants
    bool *reached;                       ///< for each node

    uint64_t stage_limit; ///< the work at which this stage stops
    uint32_t skipped;     ///< subjects that it has given up on
    tino_subject first_skipped, last_skipped;

    tino_arena *arena; ///< of the findings
    TINO_ARRAY(tino_finding) findings;
    tino_text message; ///< this and the next two are of the finding that is being written
    TINO_ARRAY(tino_culprit) culprits;
    TINO_ARRAY(tino_named_value) values;
} tino_checker;

/// Appends to an array that uses the checker's allocator.
#define TINO_CHECKER_ADD(checker, array, ...)                                                                          \
    ((checker)->failed |= !TINO_PUSH(&(checker)->options.allocator, array, __VA_ARGS__))

/// Zeros that last until the check ends; NULL if there is no memory.
void *tino_checker_allocate(tino_checker *checker, size_t count, size_t item_size);

/// Counts work that is done outside the solver. False once the stage has to stop.
static inline bool tino_checker_spend(tino_checker *checker, uint64_t work) {
    checker->solver.sat.work += work;
    return checker->solver.sat.work < checker->stage_limit && !checker->failed;
}

/// The work at which to give up on the next subject, so that a hard one leaves some for the others.
uint64_t tino_checker_limit(const tino_checker *checker);

/// Notes that the stage has given up on a subject.
void tino_checker_skip(tino_checker *checker, tino_subject subject);

// Writing a finding ---------------------------------------------------------------------------------------------------

/// Appends to the message.
void tino_checker_say(tino_checker *checker, const char *format, ...) TINO_PRINTF(2, 3);

/// Appends a script's own text, in quotes.
void tino_checker_quote(tino_checker *checker, const char *text);

/// Appends "the rule 'flee'", or "'when energy < 20' in 'attack'".
void tino_checker_name(tino_checker *checker, tino_subject subject);

/// Where a subject was written.
tino_source tino_checker_source(const tino_checker *checker, tino_subject subject);

void tino_checker_blame(tino_checker *checker, tino_subject culprit);

/// Ends the finding.
void tino_checker_report(tino_checker *checker, tino_finding_kind kind, tino_subject subject, bool unless_nan);

// The stages, in order ------------------------------------------------------------------------------------------------

/// Finds what can never hold and what is hidden, and fills `dead_rules` and `dead_transitions`.
void tino_check_choices(tino_checker *checker);

/// Finds what nothing reaches, and fills `reached`. `entries` are nodes.
void tino_check_paths(tino_checker *checker, tino_numbers entries);

/// Finds loops of `when`s and circles of needs.
void tino_check_loops(tino_checker *checker);

#endif
