// The part of an agent that is made on first use: its queues, its fault and its stack.
#include "behaviour/turn.h"

#include <string.h>

tino_extra *tino_record_extra(tino_world *world, tino_record *record) {
    if (record->extra)
        return record->extra;
    record->extra = tino_alloc(&world->allocator, 1, sizeof *record->extra);
    if (record->extra)
        record->extra->fault.allocator = world->allocator;
    return record->extra;
}

tino_status tino_backlog_add(tino_world *world, tino_backlog *queue, tino_pending pending, tino_error *error) {
    queue->has_nodes |= pending.node != TINO_NONE;
    uint32_t length = tino_backlog_length(queue);
    if (queue->head > 0 && queue->head >= length) {
        memmove(queue->list.items, queue->list.items + queue->head, length * sizeof pending);
        queue->list.count = length;
        queue->head = 0;
    }
    if (length < TINO_MAX_QUEUE && TINO_PUSH(&world->allocator, &queue->list, pending))
        return TINO_OK;
    tino_letter_release(world, pending.letter);
    if (length < TINO_MAX_QUEUE)
        return tino_no_memory(error);
    return tino_fail(error, TINO_LIMIT, "more is waiting for this agent than the limit of %d", TINO_MAX_QUEUE);
}

bool tino_backlog_take(tino_backlog *queue, tino_pending *pending) {
    if (tino_backlog_length(queue) == 0)
        return false;
    *pending = queue->list.items[queue->head++];
    return true;
}

void tino_backlog_free(tino_world *world, tino_backlog *queue) {
    for (tino_pending pending; tino_backlog_take(queue, &pending);)
        tino_letter_release(world, pending.letter);
    tino_free(&world->allocator, queue->list.items);
}

void tino_record_drop_extra(tino_world *world, tino_record *record) {
    tino_extra *extra = record->extra;
    if (!extra)
        return;
    record->extra = NULL;
    world->stats.dropped += tino_backlog_length(&extra->calls);
    tino_backlog_free(world, &extra->queue);
    tino_backlog_free(world, &extra->calls);
    tino_backlog_free(world, &extra->goals);
    world->parked -= extra->parked.count;
    for (uint32_t i = 0; i < extra->parked.count; i++)
        tino_entry_drop(world, &extra->parked.items[i]);
    for (uint32_t i = 0; i < extra->frames.count; i++)
        tino_frame_discard(world, record->breed, &extra->frames.items[i]);
    tino_text_free(&extra->fault);
    tino_free(&world->allocator, extra->parked.items);
    tino_free(&world->allocator, extra->frames.items);
    tino_free(&world->allocator, extra->history.items);
    tino_free(&world->allocator, extra);
}
