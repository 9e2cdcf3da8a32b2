/// Finding mistakes in a behaviour before it runs. Every finding is proved.
#ifndef TINO_CHECK_H
#define TINO_CHECK_H

#include "tino/behaviour.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The limits of a check.
enum {
    TINO_CHECK_BUDGET = 400000000, ///< steps of work, which take a few seconds
    TINO_MAX_LOOP = 256,           ///< transitions in a loop that the check can follow
};

/// What is wrong.
typedef enum {
    TINO_FINDING_NEVER,       ///< a condition can never hold, a need can never be unmet, or a `done` can never come
    TINO_FINDING_HIDDEN,      ///< whenever a rule, a transition or a need applies, others come first
    TINO_FINDING_UNREACHABLE, ///< nothing in the behaviour leads to a state or an action
    TINO_FINDING_LOOP,        ///< `when` transitions chase each other for ever
    TINO_FINDING_CIRCLE,      ///< needs go round in a circle
    TINO_FINDING_IGNORED,     ///< a rule has a `priority` or a `weight` that its policy never reads
    TINO_FINDING_SKIPPED,     ///< the budget ran out, so some of the above may have been missed
} tino_finding_kind;

/// A rule, a transition or a need that has a part in a finding.
typedef struct {
    const char *name; ///< a rule's name, or a transition's cause
    const char *path; ///< of the rule, or of the transition's source
    tino_source source;
} tino_culprit;

/// One mistake. All that it points to belongs to its `tino_findings`.
typedef struct {
    tino_finding_kind kind;
    tino_source source;
    const char *path;    ///< of the node concerned
    const char *message; ///< one line, without the source

    const tino_culprit *culprits; ///< what hides it, or the steps of a loop or a circle
    size_t culprit_count;
    tino_values values; ///< that start a loop or a circle at `path`. A ref that must hold an agent has slot 1.
    bool unless_nan;    ///< it is true only while no number is NaN, as its message says
} tino_finding;

/// In the order of their files and lines. It owns all that it points to.
typedef struct {
    const tino_finding *items;
    size_t count;
} tino_findings;

/// How to check. `entries` is only borrowed for the call.
typedef struct {
    tino_allocator allocator;
    /// The states that agents are spawned in and the actions that the game starts, ending with NULL. If it is NULL,
    /// any action may be a goal.
    const char *const *entries;
    bool trust_hooks; ///< assume that no hook writes a variable, or enters anything but `entries`
    uint64_t budget;  ///< steps of work; 0 means TINO_CHECK_BUDGET
} tino_check_desc;

/// Checks a behaviour, with the constants that it or its variant declares. `desc` may be NULL. It calls no hook.
/// The caller destroys `*findings`.
TINO_API tino_status tino_behaviour_check(const tino_behaviour *behaviour, const tino_check_desc *desc,
                                          tino_findings **findings, tino_error *error);

/// NULL is ignored.
TINO_API void tino_findings_destroy(tino_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
