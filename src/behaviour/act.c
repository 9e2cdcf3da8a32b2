// One agent's act phase: `drift`, `update` and `run`, outer nodes before inner ones.
#include "behaviour/turn.h"

void tino_record_watch(tino_world *world, tino_record *record) {
    record->flags |= TINO_FLAG_WATCHFUL;
    world->watchful_listeners |= (record->flags & TINO_FLAG_LISTENING) != 0;
}

// Every rate is read before any variable is written, so their order does not matter.
static inline void drift(tino_world *world, tino_record *record, const tino_node *node) {
    double rates[TINO_MAX_DRIFTS];
    size_t count = node->desc.drift_count;
    for (size_t i = 0; i < count; i++)
        rates[i] = tino_record_number(record, node->flows[i].rate);
    for (size_t i = 0; i < count; i++) {
        uint32_t variable = node->flows[i].variable;
        tino_record_store(world, record, variable, record->values[variable] + rates[i] * world->dt);
    }
}

void tino_conclude(tino_turn *turn, uint32_t node, tino_outcome outcome, const tino_hook_call *call) {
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
        tino_handle_failure(turn, node, letter, call->text);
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
static void follow_up(tino_turn *turn) {
    if (turn->moved || tino_turn_has_queued(turn))
        tino_settle(turn);
}

static void update(tino_turn *turn, uint32_t index, tino_activation *activation) {
    tino_hook_call call = { .kind = TINO_HOOK_UPDATE,
                            .hook = turn->nodes[index].desc.update,
                            .number = turn->world->dt };
    tino_outcome outcome = tino_turn_call(turn, index, 0, &call);
    if (outcome == TINO_HOOK_DONE || outcome == TINO_HOOK_FAILED) {
        activation->update_ended = true;
        tino_conclude(turn, index, outcome, &call);
    }
    follow_up(turn);
}

// Says whether the node has more to do in the next step.
static bool act_node(tino_turn *turn, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    tino_activation *activation = tino_activation_of(turn, node);
    if (activation->idle)
        return true;
    drift(turn->world, turn->record, node);
    bool more = node->desc.drift_count > 0;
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
    bool more = tino_bits_has(origin->acting, TINO_ROOT) && act_node(&turn, TINO_ROOT);
    if (turn.nodes[TINO_ROOT].pick == TINO_PICK_STACK && tino_turn_running(&turn))
        more |= tino_stack_prepare(&turn);
    for (uint32_t index = next_acting(origin, turn.state, 1); index != TINO_NONE && tino_turn_running(&turn);
         index = next_acting(origin, turn.state, index + 1))
        more |= act_node(&turn, index);
    tino_turn_end(&turn);
    return more;
}
