// One agent's act phase: `drift`, `update` and `run`, outer nodes before inner ones.
#include "behaviour/turn.h"

void tino_record_watch(tino_world *world, tino_record *record) {
    record->flags |= TINO_FLAG_WATCHFUL;
    world->watchful_listeners |= (record->flags & TINO_FLAG_LISTENING) != 0;
}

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
        if (!tino_handle_failure(turn, node, letter, call->text) && tino_is_active(turn, node))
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

// Says whether the node has more to do in the next step.
TINO_INLINE bool act_node(tino_turn *turn, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    tino_activation *activation = tino_activation_of(turn, node);
    if (activation->idle)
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

// The stack's own hooks come first, and then it picks the action that is to act.
TINO_OUTLINE bool act_stack_root(tino_turn *turn) {
    bool more = tino_bits_has(turn->origin->acting, TINO_ROOT) && act_node(turn, TINO_ROOT);
    return (tino_turn_running(turn) && tino_stack_prepare(turn)) || more;
}

static inline uint32_t next_acting(const tino_behaviour *origin, const tino_state *state, uint32_t from) {
    for (uint32_t word = from / TINO_WORD_BITS; word < origin->layout.words; from = ++word * TINO_WORD_BITS) {
        uint64_t rest = (state[word] & origin->acting[word]) >> from % TINO_WORD_BITS;
        if (rest != 0)
            return from + tino_lowest_bit(rest);
    }
    return TINO_NONE;
}

// With no hook to call, nothing can interrupt, so there is no need for a turn.
static bool drift_only(tino_world *world, tino_record *record) {
    const tino_behaviour *origin = record->breed->origin;
    tino_state *state = tino_record_state(record);
    bool more = false;
    for (uint32_t index = next_acting(origin, state, 0); index != TINO_NONE;
         index = next_acting(origin, state, index + 1)) {
        const tino_node *node = &origin->nodes.items[index];
        if (!tino_activation_at(tino_state_activations(state, origin) + node->activation, world->tick)->idle)
            drift(world, record, node);
        more = true;
    }
    return more;
}

bool tino_act(tino_world *world, tino_record *record) {
    const tino_behaviour *origin = record->breed->origin;
    if (!origin->acts_with_hooks)
        return drift_only(world, record);
    record->flags &= ~TINO_FLAG_WATCHFUL;
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    bool is_stack = turn.nodes[TINO_ROOT].pick == TINO_PICK_STACK;
    bool more = is_stack && act_stack_root(&turn);
    for (uint32_t index = next_acting(origin, turn.state, is_stack ? TINO_ROOT + 1 : TINO_ROOT);
         index != TINO_NONE && tino_turn_running(&turn); index = next_acting(origin, turn.state, index + 1))
        more |= act_node(&turn, index);
    tino_turn_end(&turn);
    return more;
}
