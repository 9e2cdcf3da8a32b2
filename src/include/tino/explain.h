/// Why an agent does what it does: how each of its rules, transitions, needs and waiting runs stands now.
#ifndef TINO_EXPLAIN_H
#define TINO_EXPLAIN_H

#include "tino/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A condition is unknown if it is a hook that was not called, or that failed.
typedef enum {
    TINO_TRUTH_FALSE,
    TINO_TRUTH_TRUE,
    TINO_TRUTH_UNKNOWN,
} tino_truth;

/// An operand of a condition's outermost `and`, or a whole hook.
typedef struct {
    const char *text; ///< "a function" for a hook
    tino_truth value;
    bool guard;        ///< it belongs to a transition's guard
    const char *error; ///< what a hook raised; else NULL
    tino_values reads; ///< the variables, constants and `is` tests in it, such as "health" or "world.alarm"
} tino_clause;

/// How a rule, a transition, a need or a run stands.
typedef enum {
    TINO_VERDICT_WON,       ///< a rule is the best that holds, or is committed
    TINO_VERDICT_OUTRANKED, ///< it holds, but `rival` comes first
    TINO_VERDICT_TIED,      ///< a draw with `rival`, and perhaps others, will decide
    TINO_VERDICT_COOLING,
    TINO_VERDICT_SPENT,   ///< a `once` rule was entered; a `when` or an `after` has had its turn
    TINO_VERDICT_FALSE,   ///< a clause is false
    TINO_VERDICT_DUE,     ///< a `when` is taken in the next settle; a run goes on in the next step
    TINO_VERDICT_WAITING, ///< for a message, a timer, a done, a failure or a walk
    TINO_VERDICT_MET,     ///< a need holds, or a `when` has nowhere to go
    TINO_VERDICT_UNKNOWN, ///< it depends on a hook
} tino_verdict;

/// What a reason is about.
typedef enum {
    TINO_REASON_TRANSITION, ///< or a need
    TINO_REASON_RULE,
    TINO_REASON_RUN,
} tino_reason_kind;

/// One rule, transition, need or waiting run.
typedef struct {
    tino_reason_kind kind;
    tino_trigger trigger; ///< a transition's
    const char *name;     ///< a rule's; a transition's targets; or else the cause
    const char *path;     ///< of the rule, or of the node that has the transition or the run
    const char *cause;    ///< such as "on hit" or "wait_for reply"; NULL for a rule
    size_t index;         ///< for `tino_behaviour_transition` if it is a transition, else for `tino_behaviour_node`
    tino_source source;

    bool active; ///< a rule is active; a `when` or a need holds
    tino_verdict verdict;
    const char *rival; ///< the `name` of what it lost to or ties with; else NULL
    const char *why;   ///< the verdict in words
    const tino_clause *clauses;
    size_t clause_count;

    bool timed;               ///< its timer or cooldown is running
    double remaining, length; ///< of that, in seconds
} tino_reason;

/// The rules of the active nodes in written order, then their transitions and needs, and then their waiting runs. A
/// rule set leaves out the transitions that have no target. It owns all that it points to, and may outlive the world.
typedef struct {
    const tino_behaviour *behaviour; ///< the definition that the reasons speak of
    const tino_reason *reasons;
    size_t count;
} tino_explanation;

/// How to explain.
typedef struct {
    bool skip_hooks; ///< call no condition that is a hook
} tino_explain_desc;

/// Explains an agent; a despawned one has no reasons. `desc` may be NULL. It calls no hook but conditions, whose errors
/// pause nobody, and leaves the world's generator as it was. The caller destroys `*explanation`.
TINO_API tino_status tino_agent_explain(tino_world *world, tino_agent agent, const tino_explain_desc *desc,
                                        tino_explanation **explanation, tino_error *error);

/// NULL is ignored.
TINO_API void tino_explanation_destroy(tino_explanation *explanation);

#ifdef __cplusplus
}
#endif

#endif
