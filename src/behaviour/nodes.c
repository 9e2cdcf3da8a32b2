// Entering and exiting one node, and what makes a node done.
#include "behaviour/turn.h"

uint32_t tino_next_leaf(const tino_behaviour *origin, const tino_state *state, uint32_t after) {
    uint32_t end = origin->nodes.count;
    for (uint32_t node = tino_next_active(state, after, end), next; node < end; node = next) {
        next = tino_next_active(state, node, end);
        if (next >= origin->nodes.items[node].end)
            return node;
    }
    return 0;
}

uint32_t tino_last_active(const tino_behaviour *origin, const tino_state *state) {
    uint32_t node = tino_bits_last(state, 0, origin->nodes.count);
    return node < origin->nodes.count ? node : TINO_ROOT;
}

// Done ----------------------------------------------------------------------------------------------------------------

bool tino_is_done(const tino_turn *turn, uint32_t index) {
    const tino_node *nodes = turn->nodes;
    const tino_node *node = &nodes[index];
    if (!tino_is_active(turn, index))
        return false;
    if (node->activation != TINO_NONE && tino_activation_of(turn, node)->succeeded)
        return true;
    if (node->pick != TINO_PICK_ALL) {
        uint32_t child = tino_next_active(turn->state, index, node->end);
        return child < node->end && nodes[child].kind == TINO_FINAL;
    }
    for (uint32_t region = index + 1; region < node->end; region = nodes[region].end) {
        if (nodes[region].kind != TINO_HISTORY && !tino_is_done(turn, region))
            return false;
    }
    return true;
}

void tino_queue_done(tino_turn *turn, uint32_t node, uint32_t letter) {
    tino_pending done = { TINO_PENDING_DONE, node, TINO_NONE, tino_letter_retain(turn->world, letter) };
    tino_error error;
    tino_status status = turn->frame ? tino_backlog_add(turn->world, &turn->frame->dones, done, &error)
                                     : tino_record_queue(turn->world, turn->record, done, &error);
    tino_turn_check(turn, node, status, &error);
}

void tino_spread_done(tino_turn *turn, uint32_t node) {
    const tino_node *nodes = turn->nodes;
    for (node = nodes[node].parent; nodes[node].pick == TINO_PICK_ALL && tino_is_done(turn, node);
         node = nodes[node].parent) {
        // One whose own hook has made it done has been announced.
        if (nodes[node].activation != TINO_NONE && tino_activation_of(turn, &nodes[node])->succeeded)
            return;
        tino_queue_done(turn, node, 0);
    }
}

void tino_drop_queued(tino_turn *turn, uint32_t first, uint32_t end) {
    tino_backlog *queue = &turn->record->extra->queue;
    if (!queue->has_nodes)
        return;
    queue->has_nodes = false;
    uint32_t kept = queue->head;
    for (uint32_t i = queue->head; i < queue->list.count; i++) {
        tino_pending pending = queue->list.items[i];
        queue->has_nodes |= pending.node != TINO_NONE;
        if (pending.node >= first && pending.node < end)
            tino_letter_release(turn->world, pending.letter);
        else
            queue->list.items[kept++] = pending;
    }
    queue->list.count = kept;
}

// Exit ----------------------------------------------------------------------------------------------------------------

TINO_OUTLINE void report(tino_turn *turn, tino_event_type type, const tino_node *node, uint32_t letter) {
    if (node != turn->nodes) {
        tino_event event = { .type = type, .name = node->desc.name, .path = node->path, .source = node->desc.source };
        tino_turn_report(turn, event, letter);
    }
}

TINO_OUTLINE void stop_work(tino_turn *turn, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    if (node->run != TINO_NONE)
        tino_run_stop(turn, index);
    tino_timer *timers = tino_state_timers(turn->state, turn->origin) + node->timers.first;
    for (uint32_t i = 0; i < node->timers.count; i++)
        timers[i].stamp = 0;
}

void tino_exit_node(tino_turn *turn, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    if (turn->world->observed & TINO_EVENT_EXIT)
        report(turn, TINO_EVENT_EXIT, node, 0);
    if (!node->plain)
        stop_work(turn, index);
    tino_turn_notify(turn, TINO_HOOK_EXIT, node->exit, index, 0);
    if (!node->plain && node->cooldown && !(turn->record->flags & TINO_FLAG_DEAD))
        tino_timer_set(turn, node->cooldown_timer, tino_timer_length(turn, node->cooldown));
    tino_mark_exited(turn, index);
}

void tino_finish(tino_turn *turn) {
    stop_work(turn, TINO_ROOT);
    turn->record->flags |= TINO_FLAG_FINISHED;
}

// Entry ---------------------------------------------------------------------------------------------------------------

static void write_sets(tino_turn *turn, const tino_node *node) {
    tino_world *world = turn->world;
    for (size_t i = 0; i < node->desc.set.count; i++) {
        const tino_assignment *set = &node->sets[i];
        double value = set->string == TINO_NONE ? set->number : turn->breed->links.strings[set->string];
        tino_packed_retain(world, set->type, value);
        tino_packed_release(world, set->type, turn->record->values[set->variable]);
        tino_record_store(world, turn->record, set->variable, value);
    }
}

static void start_work(tino_turn *turn, const tino_node *node, uint32_t letter) {
    tino_world *world = turn->world;
    bool *latches = tino_state_latches(turn->state, turn->origin) + node->latches.first;
    for (uint32_t i = 0; i < node->latches.count; i++)
        latches[i] = false;
    if (node->spent != TINO_NONE)
        tino_state_latches(tino_record_state(turn->record), turn->origin)[node->spent] = true;
    if (node->activation != TINO_NONE) {
        bool idle = world->phase == TINO_PHASE_ACT && !turn->eager;
        *tino_activation_of(turn, node) = (tino_activation){ .tick = (uint32_t)world->tick, .idle = idle };
        tino_record_rouse(world, turn->record);
    }
    if (node->run != TINO_NONE)
        *tino_run_of(turn, node) = tino_run_starting(tino_letter_retain(world, letter));
}

// The machine can go nowhere now, so only a `done` with no target is taken.
TINO_OUTLINE void finish_machine(tino_turn *turn, uint32_t letter) {
    const tino_node *root = &turn->nodes[TINO_ROOT];
    for (const tino_transition **listed = root->lists[TINO_LIST_EVENT]; listed < root->lists[TINO_LIST_TIMED];
         listed++) {
        const tino_transition *handler = *listed;
        if (handler->trigger == TINO_DONE && handler->targets.count == 0 && tino_turn_running(turn) &&
            tino_turn_holds(turn, handler->guard, letter)) {
            tino_take(turn, handler, letter);
            break;
        }
    }
    tino_finish(turn);
}

TINO_OUTLINE void enter_with_work(tino_turn *turn, uint32_t index, uint32_t letter) {
    const tino_node *node = &turn->nodes[index];
    start_work(turn, node, letter);
    if (node->desc.set.count > 0)
        write_sets(turn, node);
    tino_turn_notify(turn, TINO_HOOK_ENTER, node->enter, index, letter);
    if (node->kind == TINO_FINAL && node->parent == TINO_ROOT) {
        finish_machine(turn, letter);
        return;
    }
    for (const tino_transition **timed = node->lists[TINO_LIST_TIMED]; timed < node->lists[TINO_LIST_TIMED + 1];
         timed++)
        tino_timer_set(turn, (*timed)->timer, tino_timer_length(turn, (*timed)->duration));
    if (node->kind == TINO_FINAL) {
        tino_queue_done(turn, node->parent, letter);
        tino_spread_done(turn, node->parent);
    }
}

void tino_enter_node(tino_turn *turn, uint32_t index, uint32_t letter) {
    const tino_node *node = &turn->nodes[index];
    tino_mark_entered(turn, index);
    if (turn->world->observed & TINO_EVENT_ENTER)
        report(turn, TINO_EVENT_ENTER, node, letter);
    if (node->plain)
        tino_turn_notify(turn, TINO_HOOK_ENTER, node->enter, index, letter);
    else
        enter_with_work(turn, index, letter);
}
