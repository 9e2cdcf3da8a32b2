// Taking transitions: exits innermost first, then actions, then entries outermost first.
#include "behaviour/turn.h"

// Exits ---------------------------------------------------------------------------------------------------------------

// Rules are left out: their parent chooses afresh.
static void remember(tino_turn *turn, uint32_t parent, const tino_node *history) {
    const tino_node *nodes = turn->nodes;
    uint64_t *memory = tino_state_memory(tino_record_state(turn->record), turn->origin, history);
    memset(memory, 0, turn->origin->layout.words * sizeof *memory);
    uint32_t end = nodes[parent].end;
    for (uint32_t node = tino_next_active(turn->state, parent, end); node < end;) {
        tino_bits_add(memory, node);
        node = tino_bits_next(turn->state, nodes[node].pick == TINO_PICK_RULES ? nodes[node].end : node + 1, end);
    }
}

static void record_histories(tino_turn *turn, uint32_t first, uint32_t end) {
    const tino_node *nodes = turn->nodes;
    for (uint32_t node = tino_bits_next(turn->state, first, end); node < end;
         node = tino_next_active(turn->state, node, end)) {
        for (uint32_t child = node + 1; nodes[node].has_history && child < nodes[node].end; child = nodes[child].end) {
            if (nodes[child].kind == TINO_HISTORY)
                remember(turn, node, &nodes[child]);
        }
    }
}

static void exit_range(tino_turn *turn, uint32_t first, uint32_t end) {
    if (turn->origin->layout.memory_count > 0)
        record_histories(turn, first, end);
    for (uint32_t node = tino_bits_last(turn->state, first, end); node < end;
         node = tino_bits_last(turn->state, first, end))
        tino_exit_node(turn, node);
}

void tino_exit_inside(tino_turn *turn, uint32_t node) {
    exit_range(turn, node + 1, turn->nodes[node].end);
}

void tino_exit_tree(tino_turn *turn, uint32_t node) {
    exit_range(turn, node, turn->nodes[node].end);
}

// Entries -------------------------------------------------------------------------------------------------------------

static void want_all(const tino_turn *turn, tino_node_set *wanted, tino_numbers targets) {
    for (uint32_t i = 0; i < targets.count; i++)
        tino_want(turn, wanted, targets.items[i]);
}

static void want_remembered(const tino_turn *turn, tino_node_set *wanted, const tino_node *history) {
    const uint64_t *memory = tino_state_memory(tino_record_state(turn->record), turn->origin, history);
    uint32_t end = turn->nodes[history->parent].end;
    uint32_t node = tino_bits_next(memory, history->parent + 1, end);
    if (node == end)
        want_all(turn, wanted, history->initial);
    for (; node < end; node = tino_bits_next(memory, node + 1, end))
        tino_want(turn, wanted, history->desc.deep ? node : turn->nodes[node].line[history->depth]);
}

void tino_want(const tino_turn *turn, tino_node_set *wanted, uint32_t target) {
    const tino_node *node = &turn->nodes[target];
    if (node->kind == TINO_HISTORY) {
        want_remembered(turn, wanted, node);
        target = node->parent;
    }
    for (; !tino_bits_has(wanted->bits, target); target = turn->nodes[target].parent)
        tino_bits_add(wanted->bits, target);
}

static void enter_child(tino_turn *turn, uint32_t child, tino_node_set *wanted, uint32_t letter) {
    if (!tino_is_active(turn, child))
        tino_enter_node(turn, child, letter);
    tino_enter_below(turn, child, wanted, letter);
}

void tino_enter_below(tino_turn *turn, uint32_t node, tino_node_set *wanted, uint32_t letter) {
    const tino_node *nodes = turn->nodes;
    uint32_t end = nodes[node].end;
    if (tino_bits_next(wanted->bits, node + 1, end) == end)
        want_all(turn, wanted, nodes[node].initial);
    // A state that starts in an empty history has nothing wanted even now, and takes its first child.
    bool by_default = tino_bits_next(wanted->bits, node + 1, end) == end;
    tino_pick pick = nodes[node].pick;
    for (uint32_t child = node + 1; child < end; child = nodes[child].end) {
        bool chosen =
            pick == TINO_PICK_ALL || (pick == TINO_PICK_ONE && by_default) || tino_bits_has(wanted->bits, child);
        if (!chosen || nodes[child].kind == TINO_HISTORY)
            continue;
        enter_child(turn, child, wanted, letter);
        if (pick == TINO_PICK_ONE)
            return;
    }
}

void tino_enter_tree(tino_turn *turn, uint32_t node, uint32_t letter) {
    tino_enter_node(turn, node, letter);
    if (turn->nodes[node].pick != TINO_PICK_ONE && turn->nodes[node].pick != TINO_PICK_ALL)
        return;
    tino_node_set wanted;
    tino_node_set_clear(&wanted, turn->origin);
    tino_enter_below(turn, node, &wanted, letter);
}

// Transitions ---------------------------------------------------------------------------------------------------------

// The letter that the action and the entered states get in place of the message's. The caller releases it.
TINO_OUTLINE uint32_t replace_data(tino_turn *turn, const tino_transition *transition, uint32_t letter) {
    tino_hook_call call = { .kind = TINO_HOOK_DATA, .hook = transition->data };
    tino_turn_call(turn, transition->node, letter, &call);
    tino_error error;
    uint32_t sender = turn->world->letters.items[letter].sender;
    tino_turn_check(turn, transition->node, tino_letter_wrap(turn->world, call.value, sender, &letter, &error), &error);
    return letter;
}

TINO_OUTLINE void report(tino_turn *turn, const tino_transition *transition, uint32_t letter) {
    const tino_node *node = &turn->nodes[transition->node];
    tino_event event = {
        .type = TINO_EVENT_TRANSITION,
        .name = node->desc.name,
        .path = node->path,
        .to = transition->to,
        .cause = transition->cause,
        .source = transition->desc.source,
    };
    tino_turn_report(turn, event, letter);
}

// Returns the transition's own letter.
static inline uint32_t begin(tino_turn *turn, const tino_transition *transition, uint32_t letter) {
    turn->world->stats.transitions++;
    turn->moved = true;
    turn->last = transition;
    if (transition->latch != TINO_NONE)
        tino_state_latches(turn->state, turn->origin)[transition->latch] = true;
    if (turn->world->observed & TINO_EVENT_TRANSITION)
        report(turn, transition, letter);
    return transition->data ? replace_data(turn, transition, letter) : letter;
}

TINO_OUTLINE void run_action(tino_turn *turn, const tino_transition *transition, uint32_t letter) {
    tino_hook_call call = { .kind = TINO_HOOK_ACTION, .hook = transition->action, .wants_value = turn->reply != NULL };
    tino_turn_call(turn, transition->node, letter, &call);
    if (turn->reply && call.value != 0) {
        tino_world_release_token(turn->world, turn->reply->value);
        turn->reply->value = call.value;
    }
}

static inline void end(tino_turn *turn, const tino_transition *transition, uint32_t letter) {
    if (transition->pushes)
        tino_stack_push(turn, transition->targets.items[0], letter);
    if (transition->data)
        tino_letter_release(turn->world, letter);
}

// These two spare a simple behaviour's plain nodes the general calls.
TINO_INLINE void exit_leaf(tino_turn *turn) {
    uint32_t index = turn->record->leaf;
    const tino_node *node = &turn->nodes[index];
    if (!node->plain || turn->world->observed) {
        tino_exit_node(turn, index);
        return;
    }
    tino_turn_notify(turn, TINO_HOOK_EXIT, node->exit, index, 0);
    tino_mark_exited(turn, index);
}

TINO_INLINE void enter_leaf(tino_turn *turn, uint32_t index, uint32_t letter) {
    const tino_node *node = &turn->nodes[index];
    if (!node->plain || turn->world->observed) {
        tino_enter_node(turn, index, letter);
        return;
    }
    tino_mark_entered(turn, index);
    tino_turn_notify(turn, TINO_HOOK_ENTER, node->enter, index, letter);
}

void tino_take(tino_turn *turn, const tino_transition *transition, uint32_t letter) {
    if (!turn->origin->simple) {
        tino_take_together(turn, &transition, 1, letter);
        return;
    }
    letter = begin(turn, transition, letter);
    bool moves = transition->landing != 0;
    while (moves && turn->record->leaf != transition->domain)
        exit_leaf(turn);
    if (transition->action)
        run_action(turn, transition, letter);
    const tino_node *landing = &turn->nodes[transition->landing];
    for (uint32_t depth = turn->nodes[transition->domain].depth + 1; depth <= landing->depth; depth++)
        enter_leaf(turn, landing->line[depth], letter);
    end(turn, transition, letter);
}

// Lists the transitions that exit something, by the written order of their domains, which never overlap.
static uint32_t sort_movers(const tino_transition *const *transitions, uint32_t count, uint8_t *movers) {
    uint32_t mover_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (transitions[i]->targets.count == 0 || transitions[i]->pushes)
            continue;
        uint32_t place = mover_count++;
        for (; place > 0 && transitions[movers[place - 1]]->domain > transitions[i]->domain; place--)
            movers[place] = movers[place - 1];
        movers[place] = (uint8_t)i;
    }
    return mover_count;
}

void tino_take_together(tino_turn *turn, const tino_transition *const *transitions, uint32_t count, uint32_t letter) {
    _Static_assert(TINO_MAX_SELECTED <= UINT8_MAX + 1, "a place among the selected fits a byte");
    uint32_t letters[TINO_MAX_SELECTED];
    uint8_t movers[TINO_MAX_SELECTED];
    uint32_t mover_count = sort_movers(transitions, count, movers);
    for (uint32_t i = 0; i < count; i++)
        letters[i] = begin(turn, transitions[i], letter);
    for (uint32_t i = mover_count; i-- > 0;)
        tino_exit_inside(turn, transitions[movers[i]]->domain);
    for (uint32_t i = 0; i < count; i++) {
        if (transitions[i]->action)
            run_action(turn, transitions[i], letters[i]);
    }
    tino_node_set wanted;
    tino_node_set_clear(&wanted, turn->origin);
    for (uint32_t i = 0; i < mover_count; i++) {
        want_all(turn, &wanted, transitions[movers[i]]->targets);
        tino_enter_below(turn, transitions[movers[i]]->domain, &wanted, letters[movers[i]]);
    }
    for (uint32_t i = 0; i < count; i++)
        end(turn, transitions[i], letters[i]);
}
