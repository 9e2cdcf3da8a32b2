// The act phase: `drift`, `update` and `run`, outer nodes before inner ones.
#include "behaviour/turn.h"

TINO_INLINE void add_rate(tino_world *world, tino_record *record, uint32_t variable, double rate) {
    tino_record_store(world, record, variable, record->values[variable] + rate * world->dt);
}

// Every rate is read before any variable is written, so their order does not matter.
TINO_INLINE void drift(tino_world *world, tino_record *record, const tino_node *node) {
    size_t count = node->desc.drift_count;
    if (count == 1) {
        add_rate(world, record, node->flows[0].variable, tino_record_number(record, node->flows[0].rate));
        return;
    }
    double rates[TINO_MAX_DRIFTS];
    for (size_t i = 0; i < count; i++)
        rates[i] = tino_record_number(record, node->flows[i].rate);
    for (size_t i = 0; i < count; i++)
        add_rate(world, record, node->flows[i].variable, rates[i]);
}

// A failure that nothing handled has paused the agent. Once it is woken the hook tries again, as one that raised does.
static void take_back_failure(tino_turn *turn, uint32_t index, tino_hook_kind hook, uint32_t first_letter) {
    const tino_node *node = &turn->nodes[index];
    tino_activation *activation = tino_activation_of(turn, node);
    activation->concluded = false;
    if (hook == TINO_HOOK_UPDATE)
        activation->update_ended = false;
    else
        *tino_run_of(turn, node) = tino_run_starting(tino_letter_retain(turn->world, first_letter));
}

void tino_conclude(tino_turn *turn, uint32_t node, tino_outcome outcome, const tino_hook_call *call,
                   uint32_t first_letter) {
    tino_world *world = turn->world;
    tino_activation *activation = tino_activation_of(turn, &turn->nodes[node]);
    if (activation->concluded || !tino_turn_running(turn)) {
        tino_world_release_token(world, call->value);
        return;
    }
    activation->concluded = true;
    activation->succeeded = outcome == TINO_HOOK_DONE;
    tino_error error;
    uint32_t letter = 0;
    if (!tino_turn_check(turn, node, tino_letter_wrap(world, call->value, 0, &letter, &error), &error))
        return;
    if (outcome == TINO_HOOK_FAILED) {
        // On a stack the node may be popped, and another of its kind resumed in its place.
        uint32_t depth = tino_stack_depth(turn->record);
        if (!tino_handle_failure(turn, node, letter, call->text) && tino_is_active(turn, node) &&
            (node == TINO_ROOT || tino_stack_depth(turn->record) == depth))
            take_back_failure(turn, node, call->kind, first_letter);
    } else if (tino_turn_has_queued(turn)) {
        tino_queue_done(turn, node, letter); // behind what the hook asked for before it returned
        tino_spread_done(turn, node);
    } else {
        tino_spread_done(turn, node);
        tino_handle_done(turn, node, letter);
    }
    tino_letter_release(world, letter);
}

// A hook's writes alone wait for the next step. Anything else that it set off runs to completion now.
TINO_INLINE void follow_up(tino_turn *turn) {
    if (turn->moved || tino_turn_has_queued(turn))
        tino_settle(turn);
}

TINO_INLINE void update(tino_turn *turn, uint32_t index, tino_activation *activation) {
    tino_hook_call call;
    tino_hook_call_init(&call, TINO_HOOK_UPDATE, turn->nodes[index].desc.update);
    call.number = turn->world->dt;
    tino_outcome outcome = tino_turn_call(turn, index, 0, &call);
    if (outcome == TINO_HOOK_DONE || outcome == TINO_HOOK_FAILED) {
        activation->update_ended = true;
        tino_conclude(turn, index, outcome, &call, 0);
    }
    follow_up(turn);
}

TINO_INLINE bool is_idle(const tino_world *world, tino_activation *activation) {
    return activation->idle && tino_activation_at(activation, world->tick)->idle;
}

// Says whether the node has more to do in the next step.
TINO_INLINE bool act_node(tino_turn *turn, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    tino_activation *activation = tino_state_activations(turn->state, turn->origin) + node->activation;
    if (is_idle(turn->world, activation))
        return true;
    bool more = node->desc.drift_count > 0;
    if (more)
        drift(turn->world, turn->record, node);
    if (node->desc.update && !activation->update_ended) {
        more = true;
        update(turn, index, activation);
    }
    if (node->run != TINO_NONE && tino_turn_running(turn) && tino_is_active(turn, index) && !activation->idle) {
        more |= tino_run_act(turn, index);
        follow_up(turn);
    }
    return more;
}

// Each node in written order, from `first` on, that is active when its turn comes.
TINO_OUTLINE bool act_in_tree(tino_turn *turn, uint32_t first) {
    const tino_behaviour *origin = turn->origin;
    uint32_t end = origin->nodes.count;
    bool more = false;
    for (uint32_t index = tino_bits_next(turn->state, first, end); index < end && tino_turn_running(turn);
         index = tino_next_active(turn->state, index, end)) {
        if (tino_bits_has(origin->acting, index))
            more |= act_node(turn, index);
    }
    return more;
}

// What a hook enters does not act in this phase, so the line that is active now lists all that can.
TINO_INLINE bool act_in_line(tino_turn *turn) {
    tino_numbers actors = turn->nodes[turn->record->leaf].actors;
    bool more = false;
    for (uint32_t i = 0; i < actors.count && tino_turn_running(turn); i++) {
        if (tino_is_active(turn, actors.items[i]))
            more |= act_node(turn, actors.items[i]);
    }
    return more;
}

// The stack's own hooks come first, and then it picks the action that is to act.
TINO_OUTLINE bool act_as_stack(tino_turn *turn) {
    bool more = tino_bits_has(turn->origin->acting, TINO_ROOT) && act_node(turn, TINO_ROOT);
    more |= tino_turn_running(turn) && tino_stack_prepare(turn);
    return act_in_tree(turn, TINO_ROOT + 1) || more;
}

// With no hook to call, nothing can interrupt, so there is no need for a turn.
TINO_INLINE bool drift_in_line(tino_world *world, tino_record *record, const tino_behaviour *origin) {
    tino_numbers actors = origin->nodes.items[record->leaf].actors;
    tino_activation *activations = tino_state_activations(tino_record_state(record), origin);
    for (uint32_t i = 0; i < actors.count; i++) {
        const tino_node *node = &origin->nodes.items[actors.items[i]];
        if (!is_idle(world, &activations[node->activation]))
            drift(world, record, node);
    }
    return actors.count > 0;
}

TINO_INLINE bool act(tino_world *world, tino_record *record) {
    const tino_behaviour *origin = record->breed->origin;
    if (origin->simple && !origin->acts_with_hooks)
        return drift_in_line(world, record, origin);
    record->flags &= ~TINO_FLAG_WATCHFUL;
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    bool more = false;
    if (turn.nodes[TINO_ROOT].pick == TINO_PICK_STACK)
        more = act_as_stack(&turn);
    else
        more = origin->simple ? act_in_line(&turn) : act_in_tree(&turn, TINO_ROOT);
    tino_turn_end(&turn);
    return more;
}

void tino_act_all(tino_world *world, uint32_t end) {
    tino_roster *acting = &world->acting;
    for (uint32_t at = tino_roster_next(acting, 0, end); at < end; at = tino_roster_next(acting, at + 1, end)) {
        tino_record *record = world->order.items[at];
        record->flags &= ~TINO_FLAG_ACTING;
        if (!(record->flags & TINO_FLAGS_STOPPED) && act(world, record))
            record->flags |= TINO_FLAG_ACTING;
        else if (!(record->flags & TINO_FLAG_ACTING))
            tino_roster_remove(acting, at);
    }
}
