// A step, and the delivery of messages and timers.
#include "behaviour/turn.h"
#include "world/places.h"

// Delivery ------------------------------------------------------------------------------------------------------------

// A paused agent gets a copy of a broadcast, since the others get the letter now.
static void park_copy(tino_world *world, tino_record *record, uint32_t letter) {
    tino_letter original = world->letters.items[letter];
    uint32_t number =
        tino_letter_create(world, tino_symbols_retain(&world->symbols, original.name), 0, original.sender);
    if (number == 0) {
        world->stats.dropped++;
        return;
    }
    tino_letter *copy = &world->letters.items[number];
    copy->data = original.data;
    copy->origin = tino_letter_retain(world, letter);
    copy->to = tino_record_handle(record);
    copy->sent = original.sent;
    copy->due = original.due;
    tino_record_park(world, record, tino_letter_dispatch(world, number));
}

// The agent has settled, and is neither paused nor dead.
TINO_INLINE bool hand_over(tino_turn *turn, tino_symbol message, uint32_t letter, tino_reply *reply) {
    turn->world->stats.delivered++;
    turn->reply = reply;
    bool handled = tino_handle_message(turn, message, letter);
    turn->reply = NULL;
    tino_settle_if_needed(turn);
    return handled;
}

static void deliver_to_one(tino_world *world, tino_entry entry) {
    tino_record *record = tino_record_of(world, world->letters.items[entry.owner].to);
    if (!record || (record->flags & TINO_FLAG_DEAD)) {
        tino_entry_drop(world, &entry);
        return;
    }
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    tino_settle_if_needed(&turn);
    if (record->flags & TINO_FLAG_DEAD) {
        tino_entry_drop(world, &entry);
    } else if (record->flags & TINO_FLAG_PAUSED) {
        tino_record_park(world, record, entry);
    } else if (tino_entry_has_letter(world, &entry)) {
        tino_letter_arrive(world, entry.owner);
        hand_over(&turn, world->letters.items[entry.owner].name, entry.owner, NULL);
        tino_letter_release(world, entry.owner);
    }
    tino_turn_end(&turn);
}

static void deliver_share(tino_world *world, tino_record *record, uint32_t letter) {
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    tino_settle_if_needed(&turn);
    if (!(record->flags & (TINO_FLAG_DEAD | TINO_FLAG_PAUSED)))
        hand_over(&turn, world->letters.items[letter].name, letter, NULL);
    else if (!(record->flags & TINO_FLAG_DEAD))
        park_copy(world, record, letter);
    tino_turn_end(&turn);
}

static void deliver_to_audience(tino_world *world, uint32_t letter, const tino_audience *audience) {
    uint32_t sender = world->letters.items[letter].sender;
    for (const tino_agent *agent = audience->agents; agent < audience->agents + audience->count; agent++) {
        tino_record *record = tino_record_of(world, *agent);
        if (record && record->slot == sender)
            continue;
        if (record && !(record->flags & TINO_FLAG_DEAD))
            deliver_share(world, record, letter);
        else
            world->stats.dropped++;
    }
    tino_letter_release(world, letter);
}

static void deliver_to_all(tino_world *world, uint32_t letter) {
    tino_letter_arrive(world, letter);
    if (world->letters.items[letter].audience) {
        deliver_to_audience(world, letter, world->letters.items[letter].audience);
        return;
    }
    tino_symbol kind = world->letters.items[letter].kind;
    uint32_t sender = world->letters.items[letter].sender;
    const tino_family *family = tino_family_of_symbol(world, kind);
    uint32_t end = kind == 0 || family ? tino_member_count(world, family) : 0;
    for (uint32_t i = 0; i < end; i++) {
        tino_record *record = tino_member_at(world, family, i);
        if (!(record->flags & TINO_FLAG_DEAD) && record->slot != sender)
            deliver_share(world, record, letter);
    }
    tino_letter_release(world, letter);
}

static void fire(tino_world *world, tino_entry entry) {
    tino_record *record = world->slots.items[entry.owner];
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    bool live = true;
    if (record->flags & TINO_FLAG_CHANGED) {
        tino_settle(&turn);
        live = tino_entry_timer(world, &entry) != NULL;
    }
    if (live && (record->flags & TINO_FLAG_PAUSED)) {
        tino_record_park(world, record, entry);
    } else if (live && tino_turn_running(&turn)) {
        tino_timer_fire(&turn, entry.timer);
        tino_settle_if_needed(&turn);
    }
    tino_turn_end(&turn);
}

TINO_OUTLINE tino_status call_with_letter(tino_world *world, tino_record *record, const tino_message *message,
                                          tino_reply *reply, tino_error *error) {
    uint32_t letter = 0;
    TINO_TRY(tino_letter_write(world, message, &letter, error));
    tino_turn turn;
    bool at_once = record && !(record->flags & (TINO_FLAGS_OCCUPIED | TINO_FLAG_PAUSED | TINO_FLAG_DEAD));
    tino_status status = at_once ? tino_turn_check_depth(world, error) : TINO_OK;
    if (status != TINO_OK) {
        tino_letter_release(world, letter);
        return status;
    }
    if (at_once) {
        tino_turn_begin(&turn, world, record);
        tino_settle_if_needed(&turn);
    }
    if (!record || (record->flags & TINO_FLAG_DEAD)) {
        world->stats.dropped++;
    } else if (!at_once || (record->flags & TINO_FLAG_PAUSED)) {
        tino_pending call = { TINO_PENDING_CALL, TINO_NONE, TINO_NONE, tino_letter_retain(world, letter) };
        status = tino_record_queue(world, record, call, error);
        reply->queued = true;
    } else {
        reply->handled = hand_over(&turn, world->letters.items[letter].name, letter, reply);
    }
    if (at_once)
        tino_turn_end(&turn);
    tino_letter_release(world, letter);
    return status;
}

// A bare name, from outside any hook, to an agent at rest: nothing needs a letter.
static bool is_bare_call(const tino_world *world, const tino_record *record, const tino_message *message) {
    bool at_rest = record && !(record->flags & (TINO_FLAGS_OCCUPIED | TINO_FLAGS_STOPPED | TINO_FLAG_CHANGED));
    if (!at_rest || world->turn || message->data != 0 || message->from.slot != 0 ||
        message->symbol >= world->symbols.entries.count)
        return false;
    const tino_symbol_entry *name = &world->symbols.entries.items[message->symbol];
    return name->lasting && tino_is_message_length(name->length);
}

tino_status tino_world_call(tino_world *world, tino_agent to, const tino_message *message, tino_reply *reply,
                            tino_error *error) {
    *reply = (tino_reply){ 0 };
    tino_record *record = tino_record_of(world, to);
    if (!is_bare_call(world, record, message))
        return call_with_letter(world, record, message, reply, error);
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    reply->handled = hand_over(&turn, message->symbol, 0, reply);
    tino_turn_end(&turn);
    return TINO_OK;
}

// The phases ----------------------------------------------------------------------------------------------------------

static void deliver_phase(tino_world *world) {
    tino_wheel *wheel = &world->wheel;
    for (tino_chunk *chunk = tino_wheel_take(wheel, world->tick); chunk; chunk = tino_wheel_recycle(wheel, chunk)) {
        for (const tino_entry *entry = chunk->entries; entry < chunk->entries + chunk->count; entry++) {
            if (entry->timer != TINO_NONE) {
                if (tino_entry_timer(world, entry))
                    fire(world, *entry);
            } else if (tino_entry_has_letter(world, entry)) {
                if (world->letters.items[entry->owner].broadcast)
                    deliver_to_all(world, entry->owner);
                else
                    deliver_to_one(world, *entry);
            }
        }
    }
}

tino_status tino_world_step(tino_world *world, tino_error *error) {
    if (tino_world_busy(world))
        return tino_fail(error, TINO_MISUSE, "the world can't step from inside a hook");
    if (!tino_wheel_turn(&world->wheel, world->tick + 1))
        return tino_no_memory(error);
    tino_world_tidy(world);
    // Agents spawned from here on settle as they are spawned, and first act in the next step.
    uint32_t end = world->order.count;
    world->tick++;
    world->phase = TINO_PHASE_SETTLE;
    if (world->places)
        tino_places_sense(world);
    tino_settle_all(world, end);
    world->phase = TINO_PHASE_DELIVER;
    deliver_phase(world);
    world->phase = TINO_PHASE_ACT;
    tino_act_all(world, end);
    if (world->places)
        tino_places_walk(world, end);
    world->phase = TINO_PHASE_IDLE;
    return TINO_OK;
}
