// Running to completion: due `when`s and rules first, then what is queued, until nothing is left.
#include "behaviour/turn.h"

#include <stdio.h>

enum {
    BATCH = 32,        // agents
    TRAIL_LENGTH = 6,  // states that the message about a loop shows
    REASON_SIZE = 400, // bytes of a failure's reason that a fault shows
};

TINO_INLINE bool offer(tino_turn *turn, tino_symbol message, uint32_t letter, uint32_t done) {
    if (turn->origin->runners.count > 0)
        tino_runs_hear(turn, message, letter);
    turn->message = message;
    turn->letter = letter;
    bool handled = tino_select_event(turn, message, letter, done);
    turn->message = 0;
    return handled;
}

bool tino_handle_message(tino_turn *turn, tino_symbol message, uint32_t letter) {
    tino_world *world = turn->world;
    if (world->observed & TINO_EVENT_MESSAGE) {
        const char *name = tino_symbols_text(&world->symbols, message);
        tino_turn_report(turn, (tino_event){ .type = TINO_EVENT_MESSAGE, .name = name }, letter);
    }
    return tino_turn_running(turn) && offer(turn, message, letter, TINO_NONE);
}

void tino_handle_done(tino_turn *turn, uint32_t node, uint32_t letter) {
    turn->finishing = tino_node_is_task(&turn->nodes[node]) ? node : 0;
    bool handled = offer(turn, turn->breed->links.strings[turn->nodes[node].done_name], letter, node);
    if (!handled && turn->faulted) { // a guard raised, so the done is kept for when the agent is woken
        turn->finishing = 0;
        tino_queue_done(turn, node, letter);
    }
    // A handler may have ended it with a push, left it, or sent it back from its final state.
    bool ends = turn->finishing != 0 && tino_is_active(turn, node) && tino_is_done(turn, node);
    turn->finishing = 0;
    if (!ends || (turn->record->flags & TINO_FLAG_DEAD))
        return;
    if (turn->nodes[node].kind == TINO_RULE) {
        tino_rule_end(turn, node);
    } else {
        tino_turn_count_move(turn, node, TINO_NONE, "done", turn->nodes[node].desc.source);
        tino_stack_pop(turn, true);
    }
}

bool tino_handle_failure(tino_turn *turn, uint32_t node, uint32_t letter, const char *reason) {
    char cause[REASON_SIZE]; // `reason` does not outlast the next hook
    snprintf(cause, sizeof cause, "%s%s", reason ? ": " : "", reason ? reason : "");
    const tino_transition *handler = NULL;
    uint32_t rule = 0; // the outermost that the failure reaches
    for (uint32_t depth = turn->nodes[node].depth + 1; !handler && depth-- > 0 && tino_turn_running(turn);) {
        uint32_t outer = turn->nodes[node].line[depth];
        tino_node_kind kind = turn->nodes[outer].kind;
        handler = kind == TINO_ACTION ? tino_stack_unwind(turn, letter) : tino_select_failed(turn, outer, letter);
        if (kind == TINO_RULE && !(handler && handler->inward))
            rule = outer;
    }
    if (!tino_turn_running(turn))
        return false;
    if (handler)
        tino_take(turn, handler, letter);
    if (rule != 0 && tino_is_active(turn, rule))
        tino_rule_end(turn, rule);
    tino_source source = turn->nodes[node].desc.source;
    if (!handler)
        tino_turn_fault(turn, node, "%s:%d: '%s' failed, and no tino.failed handles it%s",
                        source.file ? source.file : "?", source.line, turn->nodes[node].desc.name, cause);
    return handler != NULL;
}

static void take_go(tino_turn *turn, const tino_pending *go) {
    tino_transition transition = {
        .node = go->node,
        .targets = { &go->target, 1 },
        .latch = TINO_NONE,
        .cause = "go",
        .to = turn->nodes[go->target].desc.name,
        .desc.source = turn->nodes[go->node].desc.source,
    };
    tino_transition_aim(turn->origin, &transition);
    tino_take(turn, &transition, go->letter);
    turn->last = NULL;
}

static void handle_stack_request(tino_turn *turn, const tino_pending *request) {
    const tino_extra *extra = turn->record->extra;
    uint32_t top = extra->frames.count > 0 ? extra->frames.items[extra->frames.count - 1].action : TINO_NONE;
    if (request->kind == TINO_PENDING_PUSH) {
        tino_turn_count_move(turn, top, request->target, "push", turn->nodes[request->target].desc.source);
        tino_stack_push(turn, request->target, request->letter);
    } else if (top != TINO_NONE) {
        tino_turn_count_move(turn, top, TINO_NONE, "pop", turn->nodes[top].desc.source);
        tino_stack_pop(turn, false);
    }
}

// What the agent asked of itself comes before calls from others.
TINO_OUTLINE bool handle_queued(tino_turn *turn) {
    tino_extra *extra = turn->record->extra;
    tino_pending pending;
    if (!extra || !(tino_backlog_take(&extra->queue, &pending) || tino_backlog_take(&extra->calls, &pending)))
        return false;
    // A call comes from outside, so a long line of them is no loop, until it is longer than could have been waiting.
    if (pending.kind == TINO_PENDING_CALL && ++turn->calls <= TINO_MAX_QUEUE)
        turn->rounds = 0;
    switch (pending.kind) {
    case TINO_PENDING_CALL:
    case TINO_PENDING_RAISE:
        turn->world->stats.delivered += pending.kind == TINO_PENDING_CALL;
        tino_handle_message(turn, turn->world->letters.items[pending.letter].name, pending.letter);
        break;
    case TINO_PENDING_DONE:
        if (tino_is_active(turn, pending.node))
            tino_handle_done(turn, pending.node, pending.letter);
        break;
    case TINO_PENDING_GO:
        if (tino_is_active(turn, pending.node))
            take_go(turn, &pending);
        break;
    default:
        handle_stack_request(turn, &pending);
    }
    tino_letter_release(turn->world, pending.letter);
    return true;
}

// One round of a settle. False if the agent is at rest.
TINO_INLINE bool advance(tino_turn *turn) {
    turn->record->flags &= ~TINO_FLAG_CHANGED;
    turn->polled = false;
    uint32_t choice = turn->breed->code.leaves[turn->record->leaf].choice;
    uint32_t chosen = choice != TINO_NONE ? tino_record_choose(turn->record, choice) : 0;
    if (chosen != 0) {
        tino_take(turn, &turn->origin->transitions.items[chosen - 1], 0);
        return true;
    }
    if (choice == TINO_NONE && tino_select_whens(turn))
        return true;
    if (turn->origin->choosers.count > 0 && tino_turn_running(turn) && tino_rules_choose(turn))
        return true;
    return turn->record->extra && tino_turn_running(turn) && handle_queued(turn);
}

// Goes round a few more times, to show where.
TINO_OUTLINE void fault_loop(tino_turn *turn) {
    char trail[TRAIL_LENGTH * (TINO_MAX_NAME + sizeof " -> ")] = "";
    size_t length = 0;
    for (int round = 0; round < TRAIL_LENGTH; round++) {
        if (!tino_turn_running(turn) || !advance(turn))
            return;
        const char *name = turn->nodes[tino_last_active(turn->origin, turn->state)].desc.name;
        length += (size_t)snprintf(trail + length, sizeof trail - length, "%s -> ", name);
    }
    const tino_node *leaf = &turn->nodes[tino_last_active(turn->origin, turn->state)];
    tino_source source = turn->last ? turn->last->desc.source : leaf->desc.source;
    tino_turn_fault(turn, TINO_ROOT, "%s:%d: it never settles, within the limit of %d transitions in a loop: %s...",
                    source.file ? source.file : "?", source.line, TINO_MAX_SETTLE, trail);
}

TINO_INLINE void settle(tino_turn *turn) {
    tino_record *record = turn->record;
    turn->rounds = 0;
    while (tino_turn_running(turn) && advance(turn)) {
        if (++turn->rounds == TINO_MAX_SETTLE) {
            fault_loop(turn);
            break;
        }
    }
    if (record->flags & TINO_FLAG_LISTENING)
        tino_record_listen(turn->world, record);
    if (turn->polled)
        tino_record_wake(turn->world, record);
    if (turn->moved && (record->flags & TINO_FLAG_WATCHFUL))
        tino_record_rouse(turn->world, record);
    turn->moved = false;
}

void tino_settle(tino_turn *turn) {
    settle(turn);
}

// Changed agents lie far apart, so a batch of them is fetched into the cache together. Gives how many it listed.
static uint32_t fetch_changed(const tino_world *world, uint32_t from, uint32_t end, uint32_t *batch) {
    uint32_t count = 0;
    for (uint32_t at = tino_roster_next(&world->changed, from, end); at < end && count < BATCH;
         at = tino_roster_next(&world->changed, at + 1, end))
        batch[count++] = at;
    for (uint32_t i = 0; i < count; i++) {
        const tino_record *record = world->order.items[batch[i]];
        __builtin_prefetch(record);
        __builtin_prefetch(record->values + 1);
    }
    return count;
}

void tino_settle_all(tino_world *world, uint32_t end) {
    uint32_t batch[BATCH];
    for (uint32_t from = 0, count; (count = fetch_changed(world, from, end, batch)) > 0;) {
        // If a hook wakes an agent that the batch has passed over, the rest is listed again.
        world->woken_below = 0;
        for (uint32_t i = 0; i < count && world->woken_below <= from; i++) {
            from = batch[i] + 1;
            tino_roster_remove(&world->changed, batch[i]);
            tino_record *record = world->order.items[batch[i]];
            if ((record->flags & (TINO_FLAG_CHANGED | TINO_FLAG_GONE)) != TINO_FLAG_CHANGED)
                continue;
            tino_turn turn;
            tino_turn_begin(&turn, world, record);
            settle(&turn);
            tino_turn_end(&turn);
        }
    }
}
