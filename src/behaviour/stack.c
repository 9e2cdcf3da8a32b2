// Pushing and popping actions. Only the top one lives in the agent's state; a covered one has a block of its own.
#include "behaviour/turn.h"

enum {
    CHAIN_SHOWN = 12 // actions in a message
};

static tino_frame *top_of(const tino_turn *turn) {
    tino_extra *extra = turn->record->extra;
    return extra->frames.count > 0 ? &extra->frames.items[extra->frames.count - 1] : NULL;
}

void tino_turn_view(tino_turn *turn, tino_frame *frame) {
    turn->frame = frame && frame->covered ? frame : NULL;
    turn->state = turn->frame ? frame->covered : tino_record_state(turn->record);
}

void tino_frame_discard(tino_world *world, const tino_breed *breed, tino_frame *frame) {
    if (frame->covered)
        tino_runs_discard(world, breed->origin, frame->covered);
    tino_backlog_free(world, &frame->dones);
    tino_pool_give(breed->frames, frame->covered);
    *frame = (tino_frame){ .action = frame->action };
}

static void note_new_top(tino_turn *turn) {
    tino_world *world = turn->world;
    turn->record->extra->idle_tick = world->phase == TINO_PHASE_ACT && !turn->eager ? world->tick : 0;
    turn->moved = true;
    tino_record_rouse(world, turn->record);
}

// Covering ------------------------------------------------------------------------------------------------------------

// Moves an active node's slots from one block to another. Its timers' entries in the wheel no longer match.
static void move_node(const tino_behaviour *origin, uint32_t index, tino_state *from, tino_state *to) {
    const tino_node *node = &origin->nodes.items[index];
    tino_bits_remove(from, index);
    tino_bits_add(to, index);
    for (uint32_t slot = node->timers.first; slot < node->timers.first + node->timers.count; slot++) {
        tino_state_timers(to, origin)[slot] = tino_state_timers(from, origin)[slot];
        tino_state_timers(from, origin)[slot].stamp = 0;
    }
    for (uint32_t slot = node->latches.first; slot < node->latches.first + node->latches.count; slot++)
        tino_state_latches(to, origin)[slot] = tino_state_latches(from, origin)[slot];
    if (node->activation != TINO_NONE)
        tino_state_activations(to, origin)[node->activation] = tino_state_activations(from, origin)[node->activation];
    if (node->run != TINO_NONE) {
        tino_state_runs(to, origin)[node->run] = tino_state_runs(from, origin)[node->run];
        tino_state_runs(from, origin)[node->run] = (tino_run){ .phase = TINO_RUN_ENDED };
    }
}

// A done that was waiting would be lost, and its state stuck, so the frame keeps it.
static void keep_waiting_dones(tino_turn *turn, tino_frame *frame, uint32_t end) {
    const tino_backlog *queue = &turn->record->extra->queue;
    tino_turn_view(turn, frame);
    for (uint32_t i = queue->head; i < queue->list.count; i++) {
        const tino_pending *pending = &queue->list.items[i];
        if (pending->kind == TINO_PENDING_DONE && pending->node >= frame->action && pending->node < end)
            tino_queue_done(turn, pending->node, pending->letter);
    }
    tino_turn_view(turn, NULL);
}

static void cover(tino_turn *turn, tino_frame *frame, tino_state *block) {
    const tino_node *action = &turn->nodes[frame->action];
    tino_turn_notify(turn, TINO_HOOK_PAUSE, action->desc.pause, frame->action, 0);
    for (uint32_t node = frame->action; node < action->end; node = tino_next_active(turn->state, node, action->end))
        move_node(turn->origin, node, turn->state, block);
    frame->covered = block;
    frame->covered_at = turn->world->tick;
    turn->record->leaf = TINO_ROOT;
    keep_waiting_dones(turn, frame, action->end);
    tino_drop_queued(turn, frame->action, action->end);
}

static void restart_timer(tino_turn *turn, uint32_t number, int64_t stood_still) {
    tino_timer timer = *tino_timer_of(turn, number);
    if (timer.stamp != 0)
        tino_timer_set_from(turn, number, timer.start + stood_still, timer.length);
}

static void uncover_node(tino_turn *turn, const tino_frame *frame, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    int64_t stood_still = turn->world->tick - frame->covered_at;
    move_node(turn->origin, index, frame->covered, turn->state);
    turn->record->leaf = (uint16_t)index;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        if ((*listed)->timer != TINO_NONE)
            restart_timer(turn, (*listed)->timer, stood_still);
    }
    if (node->run != TINO_NONE)
        restart_timer(turn, node->run_timer, stood_still);
    if (node->activation != TINO_NONE)
        tino_activation_of(turn, node)->idle = turn->world->phase == TINO_PHASE_ACT && !turn->eager;
}

void tino_stack_resume(tino_turn *turn) {
    tino_frame *frame = top_of(turn);
    if (!frame || !frame->covered)
        return;
    const tino_node *action = &turn->nodes[frame->action];
    for (uint32_t node = frame->action; node < action->end; node = tino_next_active(frame->covered, node, action->end))
        uncover_node(turn, frame, node);
    for (uint32_t i = frame->dones.head; i < frame->dones.list.count; i++)
        tino_queue_done(turn, frame->dones.list.items[i].node, frame->dones.list.items[i].letter);
    tino_frame_discard(turn->world, turn->breed, frame);
    note_new_top(turn);
    tino_turn_notify(turn, TINO_HOOK_RESUME, action->desc.resume, frame->action, 0);
}

// Popping -------------------------------------------------------------------------------------------------------------

void tino_stack_remove(tino_turn *turn, uint32_t depth) {
    tino_extra *extra = turn->record->extra;
    tino_frame *frame = &extra->frames.items[depth];
    tino_turn_view(turn, frame);
    tino_exit_tree(turn, frame->action);
    tino_turn_view(turn, NULL);
    tino_frame_discard(turn->world, turn->breed, frame);
    memmove(frame, frame + 1, (--extra->frames.count - depth) * sizeof *frame);
    note_new_top(turn);
}

static void remove_top(tino_turn *turn, bool done) {
    tino_extra *extra = turn->record->extra;
    uint32_t action = top_of(turn)->action;
    tino_stack_remove(turn, extra->frames.count - 1);
    if (!done)
        return;
    if (!TINO_PUSH(&turn->world->allocator, &extra->history, action))
        tino_turn_fault(turn, TINO_ROOT, "not enough memory");
    tino_stack_trim_history(extra, turn->origin->history_length);
}

void tino_stack_trim_history(tino_extra *extra, uint32_t length) {
    if (extra->history.count <= length)
        return;
    memmove(extra->history.items, extra->history.items + (extra->history.count - length), length * sizeof(uint32_t));
    extra->history.count = length;
}

// Its own hook failed, and its handler pushed what has now ended. Resumed, it could only stand there.
static bool has_failed(const tino_turn *turn, const tino_frame *frame) {
    const tino_node *action = &turn->nodes[frame->action];
    if (!frame->covered || action->activation == TINO_NONE)
        return false;
    const tino_activation *activation = tino_state_activations(frame->covered, turn->origin) + action->activation;
    return activation->concluded && !activation->succeeded;
}

static void idle_for_this_step(tino_turn *turn) {
    uint32_t end = turn->origin->nodes.count;
    turn->record->extra->idle_tick = turn->world->tick;
    for (uint32_t node = tino_next_active(turn->state, TINO_ROOT, end); node < end;
         node = tino_next_active(turn->state, node, end)) {
        if (turn->nodes[node].activation != TINO_NONE)
            tino_activation_of(turn, &turn->nodes[node])->idle = true;
    }
}

void tino_stack_pop(tino_turn *turn, bool done) {
    remove_top(turn, done);
    while (top_of(turn) && has_failed(turn, top_of(turn)))
        remove_top(turn, false);
    if (!(turn->record->flags & TINO_FLAG_DEAD))
        tino_stack_resume(turn);
    if (done)
        idle_for_this_step(turn);
}

const tino_transition *tino_stack_unwind(tino_turn *turn, uint32_t letter) {
    const tino_transition *handler = NULL;
    while (!handler && top_of(turn) && tino_turn_running(turn)) {
        uint32_t action = top_of(turn)->action;
        handler = tino_select_failed(turn, action, letter);
        if (!handler && tino_turn_running(turn)) {
            tino_turn_count_move(turn, action, TINO_NONE, "failed", turn->nodes[action].desc.source);
            remove_top(turn, false);
        }
    }
    if (!(turn->record->flags & TINO_FLAG_DEAD))
        tino_stack_resume(turn);
    return handler;
}

// Pushing -------------------------------------------------------------------------------------------------------------

void tino_stack_fault(tino_turn *turn, const char *problem, const uint32_t *chain, uint32_t length) {
    tino_text text = { .allocator = turn->world->allocator };
    uint32_t first = length > CHAIN_SHOWN ? length - CHAIN_SHOWN : 0;
    tino_text_format(&text, "%s", first > 0 ? "... -> " : "");
    for (uint32_t i = first; i < length; i++)
        tino_text_format(&text, "%s%s", i > first ? " -> " : "", turn->nodes[chain[i]].desc.name);
    tino_source source = turn->nodes[chain[length - 1]].desc.source;
    tino_turn_fault(turn, TINO_ROOT, "%s:%d: %s: %s", source.file ? source.file : "?", source.line, problem,
                    text.failed ? "..." : text.data);
    tino_text_free(&text);
}

static void fault_overflow(tino_turn *turn, uint32_t action) {
    const tino_extra *extra = turn->record->extra;
    uint32_t chain[TINO_MAX_STACK + 1];
    for (uint32_t i = 0; i < TINO_MAX_STACK; i++)
        chain[i] = extra->frames.items[i].action;
    chain[TINO_MAX_STACK] = action;
    tino_error problem;
    tino_fail(&problem, TINO_LIMIT, "the stack grows without end, past the limit of %d actions", TINO_MAX_STACK);
    tino_stack_fault(turn, problem.message, chain, TINO_MAX_STACK + 1);
}

void tino_stack_push(tino_turn *turn, uint32_t action, uint32_t letter) {
    tino_extra *extra = turn->record->extra;
    uint32_t slots = (uint32_t)turn->nodes[TINO_ROOT].desc.slots;
    if (slots == 0 && extra->frames.count >= TINO_MAX_STACK) {
        fault_overflow(turn, action);
        return;
    }
    tino_state *block = tino_pool_take(turn->breed->frames);
    if (!block || !TINO_RESERVE(&turn->world->allocator, &extra->frames, extra->frames.count + 1)) {
        tino_pool_give(turn->breed->frames, block);
        tino_turn_fault(turn, TINO_ROOT, "not enough memory");
        return;
    }
    // An action that is done makes way for what its handler pushes.
    if (top_of(turn) && top_of(turn)->action == turn->finishing) {
        turn->finishing = 0;
        remove_top(turn, true);
    }
    while (slots != 0 && extra->frames.count >= slots)
        remove_top(turn, false);
    if (top_of(turn) && !top_of(turn)->covered)
        cover(turn, top_of(turn), block);
    else
        tino_pool_give(turn->breed->frames, block);
    extra->frames.items[extra->frames.count++] = (tino_frame){ .action = action };
    note_new_top(turn);
    tino_enter_tree(turn, action, letter);
}
