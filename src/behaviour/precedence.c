#include "behaviour/precedence.h"

// Whether every active leaf inside `outer` must lie under `inner`, while that is active.
static bool is_only_way_down(const tino_behaviour *behaviour, uint32_t outer, uint32_t inner) {
    const tino_node *nodes = behaviour->nodes.items;
    for (uint32_t depth = nodes[outer].depth; depth < nodes[inner].depth; depth++) {
        if (tino_node_forks(&nodes[nodes[inner].line[depth]]))
            return false;
    }
    return true;
}

// `first` means nothing to a failure or a need.
static bool goes_first(const tino_transition *transition) {
    return transition->desc.first && transition->trigger != TINO_FAILED && transition->trigger != TINO_NEEDS;
}

bool tino_transition_precedes(const tino_behaviour *behaviour, const tino_transition *earlier,
                              const tino_transition *later) {
    if (goes_first(earlier) && earlier->targets.count == 0)
        return false;
    if (earlier->node == later->node)
        return goes_first(earlier) == goes_first(later) ? earlier < later : goes_first(earlier);
    if (tino_node_inside(behaviour, later->node, earlier->node))
        return goes_first(earlier);
    return !goes_first(later) && tino_node_inside(behaviour, earlier->node, later->node) &&
           is_only_way_down(behaviour, later->node, earlier->node);
}
