// Which transitions a message or a change sets off: SCXML's selection and conflicts, with `first` in front.
#include "behaviour/turn.h"

typedef struct {
    tino_list list; ///< TINO_LIST_WHEN or TINO_LIST_EVENT
    tino_symbol message;
    uint32_t letter;
    uint32_t done; ///< the node whose done this is, or TINO_NONE
} stimulus;

typedef struct {
    const tino_transition *items[TINO_MAX_SELECTED];
    uint32_t count;
} selection;

// One transition ------------------------------------------------------------------------------------------------------

static bool targets_active(const tino_turn *turn, const tino_transition *transition) {
    for (uint32_t i = 0; i < transition->targets.count; i++) {
        if (!tino_is_active(turn, transition->targets.items[i]))
            return false;
    }
    return true;
}

// Keeps the latch and the `held` timer in step with the condition. A held transition is taken by its timer.
static bool passes_latch_and_timer(tino_turn *turn, const tino_transition *transition, bool holds) {
    if (transition->latch != TINO_NONE) {
        bool *latched = tino_state_latches(turn->state, turn->origin) + transition->latch;
        *latched = *latched && holds;
        holds = holds && !*latched;
    }
    if (transition->timer == TINO_NONE)
        return holds;
    tino_timer *timer = tino_timer_of(turn, transition->timer);
    if (!holds)
        timer->stamp = 0;
    else if (timer->stamp == 0)
        tino_timer_set(turn, transition->timer, tino_timer_length(turn, transition->duration));
    return false;
}

static bool is_due(tino_turn *turn, const tino_transition *transition) {
    bool holds =
        tino_turn_holds(turn, transition->when, 0) && !(transition->inward && targets_active(turn, transition));
    bool remembers = (transition->latch & transition->timer) != TINO_NONE;
    return remembers ? passes_latch_and_timer(turn, transition, holds) : holds;
}

TINO_INLINE bool hears(const tino_turn *turn, const tino_transition *transition, const stimulus *cause) {
    for (uint32_t i = 0; i < transition->messages.count; i++) {
        uint32_t string = transition->messages.items[i];
        tino_symbol wanted = string == TINO_NONE ? 0 : turn->breed->links.strings[string];
        if (tino_symbols_match(&turn->world->symbols, cause->message, wanted))
            return true;
    }
    return transition->trigger == TINO_DONE && transition->node == cause->done;
}

TINO_INLINE bool is_enabled(tino_turn *turn, const tino_transition *transition, const stimulus *cause) {
    bool set_off = cause->list == TINO_LIST_WHEN ? is_due(turn, transition) : hears(turn, transition, cause);
    return set_off && (transition->guard == 0 || tino_turn_holds(turn, transition->guard, cause->letter));
}

// One node ------------------------------------------------------------------------------------------------------------

TINO_INLINE const tino_transition *scan(tino_turn *turn, const tino_node *node, const stimulus *cause) {
    const tino_transition **end = node->lists[cause->list + 1];
    for (const tino_transition **listed = node->lists[cause->list]; listed < end; listed++) {
        if (is_enabled(turn, *listed, cause))
            return *listed;
    }
    return NULL;
}

// Takes the node's `first` transitions that have no target as it meets them, and returns one that has.
TINO_OUTLINE const tino_transition *scan_firsts(tino_turn *turn, const tino_node *node, stimulus cause, bool *acted) {
    const tino_transition **end = node->lists[cause.list + 2];
    for (const tino_transition **listed = node->lists[cause.list + 1]; listed < end; listed++) {
        if (!is_enabled(turn, *listed, &cause) || !tino_turn_running(turn))
            continue;
        if ((*listed)->targets.count > 0)
            return *listed;
        tino_take(turn, *listed, cause.letter);
        *acted = true;
    }
    return NULL;
}

static bool inherits(const tino_node *node, int list) {
    return node->inherited >> list & 1;
}

// A simple behaviour: one line of active nodes, and at most one transition --------------------------------------------

TINO_INLINE bool select_in_line(tino_turn *turn, stimulus cause) {
    const tino_node *node = &turn->nodes[turn->record->leaf];
    const tino_transition *found = NULL;
    bool acted = false;
    if (inherits(node, (int)cause.list + 1)) {
        for (uint32_t depth = 0; !found && depth <= node->depth; depth++)
            found = scan_firsts(turn, &turn->nodes[node->line[depth]], cause, &acted);
    }
    for (; !found && inherits(node, cause.list); node = &turn->nodes[node->parent]) {
        found = scan(turn, node, &cause);
        if (node == turn->nodes)
            break;
    }
    if (!found || !tino_turn_running(turn))
        return acted;
    tino_take(turn, found, cause.letter);
    return true;
}

// Any behaviour -------------------------------------------------------------------------------------------------------

static bool exits_anything(const tino_transition *transition) {
    return transition->targets.count > 0 && !transition->pushes;
}

// Each exits all that is active inside its domain, so two conflict when one domain holds the other.
static bool conflict(const tino_turn *turn, const tino_transition *a, const tino_transition *b) {
    return exits_anything(a) && exits_anything(b) &&
           (a->domain == b->domain || tino_node_inside(turn->origin, a->domain, b->domain) ||
            tino_node_inside(turn->origin, b->domain, a->domain));
}

// A newcomer displaces conflicting transitions of its ancestors, and gives way to any other.
static void add_to_selection(tino_turn *turn, selection *chosen, const tino_transition *newcomer) {
    for (uint32_t i = 0; i < chosen->count; i++) {
        const tino_transition *earlier = chosen->items[i];
        if (conflict(turn, earlier, newcomer) && !tino_node_inside(turn->origin, newcomer->node, earlier->node))
            return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chosen->count; i++) {
        if (!conflict(turn, chosen->items[i], newcomer))
            chosen->items[kept++] = chosen->items[i];
    }
    chosen->count = kept;
    if (kept < TINO_MAX_SELECTED)
        chosen->items[chosen->count++] = newcomer;
    else
        tino_turn_fault(turn, newcomer->node, "more transitions are due together than the limit of %d",
                        TINO_MAX_SELECTED);
}

// Climbs from a leaf until a transition is enabled, or it meets a node that an earlier leaf has tried.
static void select_above(tino_turn *turn, uint32_t index, const stimulus *cause, tino_node_set *tried,
                         selection *chosen) {
    for (; !tino_bits_has(tried->bits, index); index = turn->nodes[index].parent) {
        tino_bits_add(tried->bits, index);
        const tino_transition *found = scan(turn, &turn->nodes[index], cause);
        if (found) {
            add_to_selection(turn, chosen, found);
            return;
        }
    }
}

TINO_OUTLINE bool select_in_tree(tino_turn *turn, const stimulus *cause) {
    const tino_node *nodes = turn->nodes;
    uint32_t end = turn->origin->nodes.count;
    selection chosen;
    chosen.count = 0;
    tino_node_set tried;
    tino_node_set_clear(&tried, turn->origin);
    bool acted = false;

    // A `first` transition speaks for everything inside its node, so both passes skip that.
    for (uint32_t index = TINO_ROOT; index < end;) {
        const tino_transition *found = scan_firsts(turn, &nodes[index], *cause, &acted);
        if (found) {
            add_to_selection(turn, &chosen, found);
            tino_bits_add(tried.bits, index);
        }
        index = tino_bits_next(turn->state, found ? nodes[index].end : index + 1, end);
    }
    for (uint32_t index = TINO_ROOT; index < end;) {
        bool spoken_for = tino_bits_has(tried.bits, index);
        uint32_t next = tino_bits_next(turn->state, spoken_for ? nodes[index].end : index + 1, end);
        if (next >= nodes[index].end)
            select_above(turn, index, cause, &tried, &chosen);
        index = next;
    }
    if (chosen.count == 0 || !tino_turn_running(turn))
        return acted;
    tino_take_together(turn, chosen.items, chosen.count, cause->letter);
    return true;
}

bool tino_select_whens(tino_turn *turn) {
    static const stimulus change = { .list = TINO_LIST_WHEN };
    return turn->origin->simple ? select_in_line(turn, change) : select_in_tree(turn, &change);
}

bool tino_select_event(tino_turn *turn, tino_symbol message, uint32_t letter, uint32_t done) {
    const stimulus event = { TINO_LIST_EVENT, message, letter, done };
    return turn->origin->simple ? select_in_line(turn, event) : select_in_tree(turn, &event);
}

const tino_transition *tino_select_failed(tino_turn *turn, uint32_t node, uint32_t letter) {
    const tino_transition **const *lists = turn->nodes[node].lists;
    for (const tino_transition **listed = lists[TINO_LIST_FAILED]; listed < lists[TINO_LIST_FAILED + 1]; listed++) {
        if (tino_turn_holds(turn, (*listed)->guard, letter))
            return *listed;
    }
    return NULL;
}
