// Which transitions keep which from being taken: select.c's order, as a question about two of them.
#ifndef TINO_BEHAVIOUR_PRECEDENCE_H
#define TINO_BEHAVIOUR_PRECEDENCE_H

#include "behaviour/definition.h"

/// Whether, when one message or change enables both, the search ends at `earlier` before it comes to `later`.
/// Where that depends on the other regions of a parallel state, the answer is no.
bool tino_transition_precedes(const tino_behaviour *behaviour, const tino_transition *earlier,
                              const tino_transition *later);

#endif
