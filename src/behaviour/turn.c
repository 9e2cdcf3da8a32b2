// The end of a turn, faults, and what the game is told.
#include "behaviour/turn.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static const char NO_MEMORY[] = "not enough memory";

static const char *fault_text(const tino_record *record) {
    const tino_extra *extra = record->extra;
    return extra && extra->fault.data && !extra->fault.failed ? extra->fault.data : NO_MEMORY;
}

static void describe_agent(const tino_turn *turn, uint32_t node, tino_text *text) {
    tino_text_format(text, "agent %" PRIu64 " (%s)", turn->record->id, turn->breed->behaviour->name);
    uint32_t leaf = tino_next_leaf(turn->origin, turn->state, node);
    uint32_t where = leaf != 0 && tino_node_inside(turn->origin, leaf, node) ? leaf : node;
    if (where != TINO_ROOT)
        tino_text_format(text, " in '%s'", turn->nodes[where].path);
    tino_text_format(text, ": ");
}

void tino_turn_fault(tino_turn *turn, uint32_t node, const char *format, ...) {
    tino_record *record = turn->record;
    if (turn->faulted)
        return;
    turn->faulted = true;
    if (!(record->flags & (TINO_FLAG_PAUSED | TINO_FLAG_DEAD)))
        turn->world->stats.faulted++;
    record->flags |= TINO_FLAG_PAUSED;
    tino_extra *extra = tino_record_extra(turn->world, record);
    if (!extra)
        return;
    tino_text_free(&extra->fault);
    describe_agent(turn, node, &extra->fault);
    va_list arguments;
    va_start(arguments, format);
    tino_text_vformat(&extra->fault, format, arguments);
    va_end(arguments);
}

void tino_turn_wind_up(tino_turn *turn) {
    tino_world *world = turn->world;
    tino_record *record = turn->record;
    bool in_reload = record->flags & TINO_FLAG_RELOADING;
    if (tino_turn_has_queued(turn) && (in_reload || turn->reading))
        tino_record_wake(world, record);
    else if (tino_turn_has_queued(turn))
        tino_settle(turn);
    bool dying = !in_reload && (record->flags & (TINO_FLAG_DEAD | TINO_FLAG_GONE)) == TINO_FLAG_DEAD;
    if (dying)
        tino_record_exit_all(turn);
    // The game may resume, call or despawn the agent when it hears of the fault.
    record->flags &= ~TINO_FLAG_BUSY;
    if (turn->faulted && world->callbacks.faulted)
        world->callbacks.faulted(world->callbacks.context, tino_record_handle(record), fault_text(record));
    if (dying) {
        record->flags &= ~TINO_FLAG_PAUSED;
        tino_record_drop_extra(world, record);
        tino_record_let_go(world, record);
    }
}

bool tino_turn_ask(tino_turn *turn, uint32_t formula, uint32_t letter) {
    const tino_formula *condition = &turn->origin->formulas.items[formula];
    tino_hook_call call = { .kind = TINO_HOOK_CONDITION, .hook = condition->hook };
    turn->polled = true;
    bool may_ask = !turn->faulted && !(turn->record->flags & TINO_FLAG_DEAD);
    return may_ask && tino_turn_call(turn, condition->node, letter, &call) != TINO_HOOK_ERROR && call.holds;
}

void tino_turn_report(tino_turn *turn, tino_event event, uint32_t letter) {
    tino_world *world = turn->world;
    event.agent = tino_record_handle(turn->record);
    event.data = world->letters.items[letter].data;
    event.sender = tino_slot_handle(world, world->letters.items[letter].sender);
    world->callbacks.observe(world->callbacks.context, &event);
}

void tino_turn_count_move(tino_turn *turn, uint32_t from, uint32_t to, const char *cause, tino_source source) {
    turn->world->stats.transitions++;
    turn->moved = true;
    if (!(turn->world->observed & TINO_EVENT_TRANSITION))
        return;
    tino_event event = { .type = TINO_EVENT_TRANSITION, .cause = cause, .source = source };
    if (from != TINO_NONE) {
        event.name = turn->nodes[from].desc.name;
        event.path = turn->nodes[from].path;
    }
    event.to = to != TINO_NONE ? turn->nodes[to].desc.name : NULL;
    tino_turn_report(turn, event, 0);
}

tino_status tino_record_queue(tino_world *world, tino_record *record, tino_pending pending, tino_error *error) {
    tino_extra *extra = tino_record_extra(world, record);
    if (!extra) {
        tino_letter_release(world, pending.letter);
        return tino_no_memory(error);
    }
    return tino_backlog_add(world, pending.kind == TINO_PENDING_CALL ? &extra->calls : &extra->queue, pending, error);
}

const char *tino_agent_fault(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record && (record->flags & TINO_FLAG_PAUSED) ? fault_text(record) : NULL;
}

bool tino_agent_resume(tino_world *world, tino_agent agent) {
    tino_record *record = tino_record_of(world, agent);
    // In its own turn the fault has not been reported yet, so it stands.
    if (!record || (record->flags & (TINO_FLAG_PAUSED | TINO_FLAG_DEAD | TINO_FLAG_BUSY)) != TINO_FLAG_PAUSED)
        return false;
    record->flags &= ~TINO_FLAG_PAUSED;
    world->stats.faulted--;
    tino_record_wake(world, record);
    tino_record_rouse(world, record);
    tino_extra *extra = record->extra;
    for (uint32_t i = 0; extra && i < extra->parked.count; i++) {
        if (!tino_wheel_append(&world->wheel, &world->wheel.lists[TINO_WHEEL_OVERDUE], extra->parked.items[i]))
            tino_entry_drop(world, &extra->parked.items[i]);
    }
    if (extra) {
        world->parked -= extra->parked.count;
        extra->parked.count = 0;
    }
    return true;
}
