#include "behaviour/migrate.h"

// Leaving -------------------------------------------------------------------------------------------------------------

// Adds a new node and its ancestors to `staying`, unless they can't be active along with what is there.
static bool try_to_keep(const tino_behaviour *after, tino_node_set *staying, uint32_t node) {
    const tino_node *nodes = after->nodes.items;
    uint32_t joint = node;
    while (!tino_bits_has(staying->bits, joint))
        joint = nodes[joint].parent;
    bool has_other_child = tino_bits_next(staying->bits, joint + 1, nodes[joint].end) < nodes[joint].end;
    if (joint != node && has_other_child && !tino_node_forks(&nodes[joint]))
        return false;
    for (; node != joint; node = nodes[node].parent)
        tino_bits_add(staying->bits, node);
    return true;
}

// Inner nodes have the first claim: when a state has moved, it stays, and its old parent goes.
static void claim_places(const tino_turn *turn, const tino_migration *migration, uint32_t node,
                         tino_node_set *staying) {
    uint32_t end = turn->nodes[node].end;
    for (uint32_t child = tino_next_active(turn->state, node, end); child < end;
         child = tino_bits_next(turn->state, turn->nodes[child].end, end))
        claim_places(turn, migration, child, staying);
    if (migration->successors[node] != TINO_NONE)
        try_to_keep(migration->fresh->breed->origin, staying, migration->successors[node]);
}

// `top` is the root, or an action; either has a successor.
static void leave_tree(tino_turn *turn, const tino_migration *migration, uint32_t top) {
    const tino_behaviour *after = migration->fresh->breed->origin;
    const uint32_t *successors = migration->successors;
    tino_node_set staying;
    tino_node_set_clear(&staying, after);
    tino_bits_add(staying.bits, TINO_ROOT);
    tino_bits_add(staying.bits, successors[top]);
    claim_places(turn, migration, top, &staying);
    for (uint32_t below = turn->nodes[top].end; below > top;) {
        uint32_t node = below = tino_bits_last(turn->state, top, below);
        if (successors[node] == TINO_NONE || !tino_bits_has(staying.bits, successors[node]))
            tino_exit_node(turn, node);
        else if (turn->nodes[node].run != TINO_NONE)
            tino_run_rewind(turn, node);
    }
}

static void leave_stack(tino_turn *turn, const tino_migration *migration) {
    for (uint32_t depth = tino_stack_depth(turn->record); depth-- > 0;) {
        tino_frame *frame = &turn->record->extra->frames.items[depth];
        if (migration->successors[frame->action] == TINO_NONE) {
            tino_pool_give(migration->fresh->breed->frames, frame->next);
            tino_stack_remove(turn, depth);
            continue;
        }
        tino_turn_view(turn, frame);
        leave_tree(turn, migration, frame->action);
        tino_turn_view(turn, NULL);
    }
    if (turn->nodes[TINO_ROOT].run != TINO_NONE)
        tino_run_rewind(turn, TINO_ROOT);
}

void tino_migration_leave(tino_world *world, const tino_migration *migration) {
    tino_turn turn;
    tino_turn_begin(&turn, world, migration->old);
    if (turn.nodes[TINO_ROOT].pick == TINO_PICK_STACK)
        leave_stack(&turn, migration);
    else
        leave_tree(&turn, migration, TINO_ROOT);
    tino_turn_end(&turn);
}

// Swapping ------------------------------------------------------------------------------------------------------------

// The two records trade the values that carry over, so that each still owns exactly what it holds.
static void move_variables(tino_world *world, tino_record *old, tino_record *fresh) {
    const tino_breed *breed = fresh->breed;
    for (uint32_t variable = 0; variable < breed->variable_count; variable++) {
        tino_symbol name = breed->names[variable];
        tino_access was = name < old->breed->access_count ? old->breed->access[name] : (tino_access){ 0 };
        if (was.usage != TINO_ACCESS_VARIABLE || was.type != breed->access[name].type)
            continue;
        double value = old->values[was.index];
        if (was.type == TINO_STRING || was.type == TINO_REF)
            old->values[was.index] = fresh->values[variable];
        fresh->values[variable] = value;
        if (was.type == TINO_REF)
            world->links.items[(uint32_t)value].variable = variable;
    }
    // A ref that is left behind must not outlive its place.
    for (uint32_t variable = 0; variable < old->breed->variable_count; variable++) {
        if (old->breed->origin->members.items[variable].value.type == TINO_REF) {
            tino_packed_release(world, TINO_REF, old->values[variable]);
            old->values[variable] = 0;
        }
    }
}

static const tino_transition *next_latched(const tino_node *node, const tino_transition ***cursor) {
    while (*cursor < node->lists[TINO_LIST_EVENT]) {
        const tino_transition *transition = *(*cursor)++;
        if (transition->latch != TINO_NONE)
            return transition;
    }
    return NULL;
}

// A `when` that has acted stays quiet. It is known by its condition's text, else by its written order.
static void move_latches(const tino_node *old, const bool *from, const tino_node *fresh, bool *to) {
    const tino_transition **fresh_cursor = fresh->lists[TINO_LIST_WHEN];
    const tino_transition **in_order = old->lists[TINO_LIST_WHEN];
    for (const tino_transition *when; (when = next_latched(fresh, &fresh_cursor));) {
        const tino_transition *match = next_latched(old, &in_order);
        const tino_transition **cursor = old->lists[TINO_LIST_WHEN];
        const char *text = when->desc.when.text;
        for (const tino_transition *other; text && (other = next_latched(old, &cursor));) {
            if (other->desc.when.text && strcmp(other->desc.when.text, text) == 0)
                match = other;
        }
        to[when->latch] = match && from[match->latch];
    }
}

static void move_nodes(const tino_migration *migration, tino_state *from, tino_state *to) {
    const tino_behaviour *before = migration->old->breed->origin;
    const tino_behaviour *after = migration->fresh->breed->origin;
    uint32_t end = before->nodes.count;
    for (uint32_t index = tino_bits_next(from, 0, end); index < end; index = tino_next_active(from, index, end)) {
        const tino_node *old = &before->nodes.items[index];
        const tino_node *fresh = &after->nodes.items[migration->successors[index]];
        tino_bits_add(to, migration->successors[index]);
        move_latches(old, tino_state_latches(from, before), fresh, tino_state_latches(to, after));
        if (old->activation != TINO_NONE && fresh->activation != TINO_NONE)
            tino_state_activations(to, after)[fresh->activation] =
                tino_state_activations(from, before)[old->activation];
        if (fresh->run == TINO_NONE)
            continue;
        tino_run *run = tino_state_runs(to, after) + fresh->run;
        *run = tino_run_starting(0);
        if (old->run != TINO_NONE) {
            *run = tino_state_runs(from, before)[old->run];
            tino_state_runs(from, before)[old->run] = (tino_run){ .phase = TINO_RUN_ENDED };
        }
    }
}

static void move_memory(const tino_migration *migration, const tino_node *old, const tino_node *fresh) {
    const tino_behaviour *before = migration->old->breed->origin;
    const tino_behaviour *after = migration->fresh->breed->origin;
    const uint64_t *from = tino_state_memory(tino_record_state(migration->old), before, old);
    uint64_t *to = tino_state_memory(tino_record_state(migration->fresh), after, fresh);
    uint32_t end = before->nodes.count;
    for (uint32_t node = tino_bits_next(from, 0, end); node < end; node = tino_bits_next(from, node + 1, end)) {
        uint32_t successor = migration->successors[node];
        if (successor != TINO_NONE && tino_node_inside(after, successor, fresh->parent) &&
            tino_check_reach(after, fresh->parent, successor, NULL) == TINO_OK)
            tino_bits_add(to, successor);
    }
}

// Histories, and the rules that `once` has used up.
static void move_lasting_slots(const tino_migration *migration) {
    const tino_behaviour *before = migration->old->breed->origin;
    const tino_behaviour *after = migration->fresh->breed->origin;
    if (after->layout.memory_count == 0 && after->choosers.count == 0)
        return;
    tino_state *from = tino_record_state(migration->old);
    for (uint32_t index = 1; index < before->nodes.count; index++) {
        if (migration->successors[index] == TINO_NONE)
            continue;
        const tino_node *old = &before->nodes.items[index];
        const tino_node *fresh = &after->nodes.items[migration->successors[index]];
        if (old->kind == TINO_HISTORY)
            move_memory(migration, old, fresh);
        if (fresh->spent != TINO_NONE) {
            bool spent =
                old->spent != TINO_NONE ? tino_state_latches(from, before)[old->spent] : tino_bits_has(from, index);
            tino_state_latches(tino_record_state(migration->fresh), after)[fresh->spent] = spent;
        }
    }
}

// False if it no longer makes sense.
static bool translate(const tino_migration *migration, tino_pending *pending) {
    const tino_behaviour *after = migration->fresh->breed->origin;
    bool has_node = pending->node != TINO_NONE;
    bool has_target = pending->target != TINO_NONE;
    pending->node = has_node ? migration->successors[pending->node] : TINO_NONE;
    pending->target = has_target ? migration->successors[pending->target] : TINO_NONE;
    if ((has_node && pending->node == TINO_NONE) || (has_target && pending->target == TINO_NONE))
        return false;
    if (pending->kind == TINO_PENDING_DONE)
        return after->nodes.items[pending->node].done_name != TINO_NONE;
    return pending->kind != TINO_PENDING_GO || tino_check_reach(after, pending->node, pending->target, NULL) == TINO_OK;
}

static void translate_queue(tino_world *world, const tino_migration *migration, tino_backlog *queue) {
    uint32_t kept = queue->head;
    for (uint32_t i = queue->head; i < queue->list.count; i++) {
        tino_pending pending = queue->list.items[i];
        if (translate(migration, &pending))
            queue->list.items[kept++] = pending;
        else
            tino_letter_release(world, pending.letter);
    }
    queue->list.count = kept;
}

// A covered frame's `next` is left holding its old block, whose timers are still to be read.
static void move_extra(tino_world *world, const tino_migration *migration, tino_extra *extra) {
    translate_queue(world, migration, &extra->queue);
    translate_queue(world, migration, &extra->goals);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < extra->history.count; i++) {
        uint32_t action = migration->successors[extra->history.items[i]];
        if (action != TINO_NONE)
            extra->history.items[kept++] = action;
    }
    extra->history.count = kept;
    tino_stack_trim_history(extra, migration->fresh->breed->origin->history_length);
    for (uint32_t depth = 0; depth < extra->frames.count; depth++) {
        tino_frame *frame = &extra->frames.items[depth];
        frame->action = migration->successors[frame->action];
        translate_queue(world, migration, &frame->dones);
        if (!frame->covered)
            continue;
        tino_state *old_block = frame->covered;
        move_nodes(migration, old_block, frame->next);
        frame->covered = frame->next;
        frame->next = old_block;
    }
}

void tino_migration_swap(tino_world *world, const tino_migration *migration) {
    tino_record *old = migration->old;
    tino_record *fresh = migration->fresh;
    tino_breed *breed = fresh->breed;
    *fresh = *old; // the header alone
    fresh->breed = breed;
    fresh->leaf = TINO_ROOT;
    old->extra = NULL;
    world->slots.items[fresh->slot] = world->order.items[fresh->position] = fresh;
    move_variables(world, old, fresh);
    move_nodes(migration, tino_record_state(old), tino_record_state(fresh));
    move_lasting_slots(migration);
    if (fresh->extra)
        move_extra(world, migration, fresh->extra);
}
