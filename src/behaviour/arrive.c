// The last stage of a migration: timers and entries under the new code.
#include "behaviour/migrate.h"

typedef struct {
    tino_turn *turn;
    const tino_migration *migration;
    const tino_behaviour *before;
    tino_state *old_state;
} arrival;

// Timers --------------------------------------------------------------------------------------------------------------

// An expression that gives the same under both definitions has not been edited, whatever it gave when it was set.
static bool same_duration(const arrival *a, uint32_t old_formula, uint32_t formula) {
    if (a->before->formulas.items[old_formula].hook || a->turn->origin->formulas.items[formula].hook)
        return false;
    return tino_record_number(a->migration->old, old_formula) == tino_record_number(a->turn->record, formula);
}

static void carry_timer(const arrival *a, uint32_t old_number, uint32_t old_formula, uint32_t number,
                        uint32_t formula) {
    tino_timer old = tino_state_timers(a->old_state, a->before)[a->before->timers.items[old_number].slot];
    if (old.stamp == 0)
        return;
    uint32_t length = same_duration(a, old_formula, formula) ? old.length : tino_timer_length(a->turn, formula);
    // With its stamp, a timer keeps its place among those of its tick.
    if (length == old.length)
        *tino_timer_of(a->turn, number) = old;
    else
        tino_timer_set_from(a->turn, number, old.start, length);
}

static const tino_transition *next_timed(const tino_node *node, const tino_transition ***cursor, tino_trigger trigger) {
    while (*cursor < node->lists[TINO_LIST_COUNT]) {
        const tino_transition *transition = *(*cursor)++;
        if (transition->trigger == trigger && transition->timer != TINO_NONE)
            return transition;
    }
    return NULL;
}

// `old` is NULL if every timer is to count as new.
static void carry_node_timers(const arrival *a, const tino_node *old, const tino_node *fresh) {
    const tino_transition **cursors[TINO_NEEDS + 1];
    for (size_t trigger = 0; trigger < TINO_COUNT_OF(cursors); trigger++)
        cursors[trigger] = old ? old->lists[0] : NULL;
    for (const tino_transition **listed = fresh->lists[0]; listed < fresh->lists[TINO_LIST_COUNT]; listed++) {
        const tino_transition *timed = *listed;
        if (timed->timer == TINO_NONE)
            continue;
        const tino_transition *match = old ? next_timed(old, &cursors[timed->trigger], timed->trigger) : NULL;
        if (match)
            carry_timer(a, match->timer, match->duration, timed->timer, timed->duration);
        else if (timed->trigger != TINO_WHEN)
            tino_timer_set(a->turn, timed->timer, tino_timer_length(a->turn, timed->duration));
    }
}

static void carry_cooldowns(const arrival *a) {
    for (uint32_t number = 0; number < a->before->timers.count; number++) {
        const tino_timer_def *timer = &a->before->timers.items[number];
        uint32_t rule = a->migration->successors[timer->node];
        if (timer->kind == TINO_TIMER_COOLDOWN && rule != TINO_NONE && a->turn->nodes[rule].cooldown) {
            const tino_node *fresh = &a->turn->nodes[rule];
            carry_timer(a, number, a->before->nodes.items[timer->node].cooldown, fresh->cooldown_timer,
                        fresh->cooldown);
        }
    }
}

static bool heeds_done(const tino_node *node) {
    for (const tino_transition **listed = node->lists[TINO_LIST_EVENT]; listed < node->lists[TINO_LIST_TIMED];
         listed++) {
        if ((*listed)->trigger == TINO_DONE)
            return true;
    }
    return false;
}

// Their timers go on. One that has become final counts as arrived at, and one that is done says so again to its first
// `tino.done`.
static void carry_nodes(const arrival *a, bool was_finished) {
    uint32_t end = a->before->nodes.count;
    for (uint32_t node = tino_bits_next(a->old_state, 0, end); node < end;
         node = tino_next_active(a->old_state, node, end)) {
        const tino_node *fresh = &a->turn->nodes[a->migration->successors[node]];
        carry_node_timers(a, was_finished ? NULL : &a->before->nodes.items[node], fresh);
        bool newly_final = fresh->kind == TINO_FINAL && a->before->nodes.items[node].kind != TINO_FINAL;
        bool newly_heeded = heeds_done(fresh) && !heeds_done(&a->before->nodes.items[node]);
        if (newly_heeded && fresh->done_name != TINO_NONE && tino_is_done(a->turn, a->migration->successors[node]))
            tino_queue_done(a->turn, a->migration->successors[node], 0);
        if (newly_final) {
            tino_queue_done(a->turn, fresh->parent, 0);
            tino_spread_done(a->turn, fresh->parent);
        }
    }
}

bool tino_migration_renumber(void *context, tino_entry *entry) {
    const tino_world *world = context;
    if (entry->timer == TINO_NONE)
        return tino_entry_has_letter(world, entry);
    const tino_record *record = world->slots.items[entry->owner];
    if (!record || !(record->flags & TINO_FLAG_RELOADING))
        return tino_entry_timer(world, entry) != NULL;
    // Timers share slots, so the stamp alone does not tell which it is. Most keep their number.
    const tino_behaviour *origin = record->breed->origin;
    uint32_t likeliest = entry->timer;
    for (uint32_t tried = 0; tried < origin->timers.count; tried++) {
        entry->timer = (likeliest + tried) % origin->timers.count;
        const tino_timer_def *timer = &origin->timers.items[entry->timer];
        bool in_use = timer->kind == TINO_TIMER_COOLDOWN || tino_bits_has(tino_record_state(record), timer->node);
        if (in_use && tino_entry_timer(world, entry))
            return true;
    }
    return false;
}

// Entries -------------------------------------------------------------------------------------------------------------

static void enter_lacking(tino_turn *turn, uint32_t top) {
    tino_node_set wanted;
    tino_node_set_clear(&wanted, turn->origin);
    uint32_t end = turn->nodes[top].end;
    for (uint32_t node = top; node < end; node = tino_next_active(turn->state, node, end))
        tino_want(turn, &wanted, node);
    tino_enter_below(turn, top, &wanted, 0);
}

static void arrive_in_stack(arrival *a) {
    tino_turn *turn = a->turn;
    tino_extra *extra = turn->record->extra;
    for (uint32_t depth = 0; depth < extra->frames.count; depth++) {
        tino_frame *frame = &extra->frames.items[depth];
        tino_turn_view(turn, frame);
        if (frame->covered) {
            a->old_state = frame->next;
            carry_nodes(a, false);
            tino_runs_discard(turn->world, a->before, frame->next);
            tino_pool_give(a->migration->old->breed->frames, frame->next);
            frame->next = NULL;
        }
        enter_lacking(turn, frame->action);
    }
    tino_turn_view(turn, NULL);
    tino_stack_resume(turn);
}

static bool in_top_final(const tino_turn *turn) {
    const tino_node *last = &turn->nodes[tino_last_active(turn->origin, turn->state)];
    return last->kind == TINO_FINAL && last->parent == TINO_ROOT;
}

void tino_migration_arrive(tino_world *world, const tino_migration *migration) {
    tino_record *record = migration->fresh;
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    arrival a = { &turn, migration, migration->old->breed->origin, tino_record_state(migration->old) };
    const tino_node *root = &turn.nodes[TINO_ROOT];
    bool was_finished = record->flags & TINO_FLAG_FINISHED;
    record->flags &= ~TINO_FLAG_FINISHED;
    if (in_top_final(&turn)) {
        tino_finish(&turn);
    } else {
        if (was_finished && root->run != TINO_NONE)
            *tino_run_of(&turn, root) = tino_run_starting(0);
        carry_nodes(&a, was_finished);
        carry_cooldowns(&a);
    }
    if (root->pick == TINO_PICK_STACK)
        arrive_in_stack(&a);
    else
        enter_lacking(&turn, TINO_ROOT);
    record->leaf = (uint16_t)tino_last_active(turn.origin, turn.state);
    tino_record_wake(world, record);
    tino_record_rouse(world, record);
    if (record->breed->code.world_watches)
        tino_record_listen(world, record);
    tino_turn_end(&turn);
    tino_record_destroy(world, migration->old);
}
