// Which transitions keep which from being taken: select.c's order, as a question about two of them.
#ifndef TINO_BEHAVIOUR_PRECEDENCE_H
#define TINO_BEHAVIOUR_PRECEDENCE_H

#include "behaviour/definition.h"

/// Whether, when one message or change enables both, the search ends at `earlier` before it comes to `later`.
/// Where that depends on the other regions of a parallel state, the answer is no.
bool tino_transition_precedes(const tino_behaviour *behaviour, const tino_transition *earlier,
                              const tino_transition *later);

/// Whether several of a node's children can be active together.
static inline bool tino_node_forks(const tino_node *node) {
    return node->pick == TINO_PICK_ALL || (node->pick == TINO_PICK_RULES && node->desc.policy == TINO_POLICY_ALL);
}

#endif
