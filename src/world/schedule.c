// Putting messages under way, and taking them back.
#include "world/world.h"

#include <string.h>

static bool is_live(void *context, tino_entry *entry) {
    const tino_world *world = context;
    return entry->timer == TINO_NONE ? tino_entry_has_letter(world, entry) : tino_entry_timer(world, entry) != NULL;
}

void tino_world_sweep(tino_world *world) {
    // In a reload, timers look cancelled until their entries are renumbered.
    if (world->phase != TINO_PHASE_RELOAD)
        tino_wheel_sweep(&world->wheel, is_live, world);
}

tino_entry tino_letter_dispatch(tino_world *world, uint32_t letter) {
    world->letters.items[letter].id = ++world->last_message;
    if (world->receipts.items)
        tino_receipts_add(world, letter);
    return tino_letter_mark_pending(world, letter);
}

static bool withdraw(tino_world *world, const tino_entry *entry) {
    if (!tino_entry_has_letter(world, entry))
        return false;
    tino_letter_arrive(world, entry->owner);
    tino_letter_release(world, entry->owner);
    return true;
}

void tino_entry_drop(tino_world *world, const tino_entry *entry) {
    world->stats.dropped += withdraw(world, entry);
}

void tino_record_park(tino_world *world, tino_record *record, tino_entry entry) {
    tino_extra *extra = tino_record_extra(world, record);
    bool has_room = entry.timer != TINO_NONE || world->parked < TINO_MAX_KEPT;
    if (extra && has_room && TINO_PUSH(&world->allocator, &extra->parked, entry))
        world->parked++;
    else
        tino_entry_drop(world, &entry);
}

static tino_status check_posting(const tino_world *world, double delay, tino_error *error) {
    if (!(delay >= 0))
        return tino_fail(error, TINO_MISUSE, "a delay must be zero or more");
    if (tino_world_ticks(world, delay) == TINO_FOREVER)
        return tino_fail(error, TINO_LIMIT, "the delay is longer than the limit of %d steps", INT32_MAX);
    if (world->stats.pending >= TINO_MAX_MESSAGES)
        return tino_fail(error, TINO_LIMIT, "more messages are under way than the limit of %d", TINO_MAX_MESSAGES);
    return TINO_OK;
}

tino_status tino_letter_post(tino_world *world, uint32_t letter, double delay, tino_message_id *id, tino_error *error) {
    tino_status status = check_posting(world, delay, error);
    if (status != TINO_OK) {
        tino_letter_release(world, letter);
        return status;
    }
    int64_t due = world->tick + tino_world_ticks(world, delay);
    world->letters.items[letter].due = due;
    tino_entry entry = tino_letter_dispatch(world, letter);
    if (!tino_world_post(world, due, entry)) {
        withdraw(world, &entry);
        return tino_no_memory(error);
    }
    if (id)
        *id = world->last_message;
    return TINO_OK;
}

tino_status tino_world_send(tino_world *world, tino_agent to, const tino_message *message, tino_message_id *id,
                            tino_error *error) {
    uint32_t letter = 0;
    TINO_TRY(tino_letter_write(world, message, &letter, error));
    world->letters.items[letter].to = to;
    return tino_letter_post(world, letter, message->delay, id, error);
}

tino_status tino_world_broadcast(tino_world *world, const char *kind, const tino_message *message, tino_message_id *id,
                                 tino_error *error) {
    uint32_t letter = 0;
    TINO_TRY(tino_letter_write(world, message, &letter, error));
    tino_symbol narrowed = kind ? tino_symbols_add(&world->symbols, kind, strlen(kind)) : 0;
    if (kind && narrowed == 0) {
        tino_letter_release(world, letter);
        return tino_no_memory(error);
    }
    world->letters.items[letter].kind = narrowed;
    world->letters.items[letter].broadcast = true;
    return tino_letter_post(world, letter, message->delay, id, error);
}

bool tino_world_cancel(tino_world *world, tino_message_id id) {
    uint32_t letter = tino_receipts_find(world, id);
    return withdraw(world, &(tino_entry){ .owner = letter, .stamp = (uint32_t)id, .timer = TINO_NONE });
}
