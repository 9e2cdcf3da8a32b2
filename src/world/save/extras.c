// An agent's fault, its queues, and its stack.
#include "world/save/save.h"

/// Sets of `tino_pending_kind`s.
enum {
    CALLS = 1 << TINO_PENDING_CALL,
    DONES = 1 << TINO_PENDING_DONE,
    GOALS = 1 << TINO_PENDING_PUSH,
    REQUESTS = 1 << TINO_PENDING_RAISE | DONES | 1 << TINO_PENDING_GO | GOALS | 1 << TINO_PENDING_POP,
};

static bool is_stack(const tino_behaviour *origin) {
    return origin->nodes.items[TINO_ROOT].kind == TINO_STACK;
}

// Queues --------------------------------------------------------------------------------------------------------------

static bool has_node(tino_pending_kind kind) {
    return kind == TINO_PENDING_DONE || kind == TINO_PENDING_GO;
}

static bool has_target(tino_pending_kind kind) {
    return kind == TINO_PENDING_GO || kind == TINO_PENDING_PUSH;
}

static void save_backlog(tino_saver *saver, const tino_record *record, const tino_backlog *queue) {
    tino_put_unsigned(&saver->out, tino_backlog_length(queue));
    for (uint32_t i = queue->head; i < queue->list.count; i++) {
        const tino_pending *pending = &queue->list.items[i];
        tino_put_unsigned(&saver->out, pending->kind);
        if (has_node(pending->kind))
            tino_save_node(saver, record->breed->origin, pending->node);
        if (has_target(pending->kind))
            tino_save_node(saver, record->breed->origin, pending->target);
        tino_save_letter(saver, pending->letter, record);
    }
}

static bool makes_sense(const tino_world *world, const tino_behaviour *origin, const tino_pending *pending) {
    switch (pending->kind) {
    case TINO_PENDING_DONE:
        return origin->nodes.items[pending->node].done_name != TINO_NONE;
    case TINO_PENDING_GO:
        return pending->target != TINO_ROOT &&
               tino_check_reach(origin, pending->node, pending->target, NULL) == TINO_OK;
    case TINO_PENDING_PUSH:
        return origin->nodes.items[pending->target].kind == TINO_ACTION;
    case TINO_PENDING_POP:
        return is_stack(origin);
    default:
        return world->letters.items[pending->letter].name != 0;
    }
}

static void load_backlog(tino_loader *loader, const tino_behaviour *origin, tino_backlog *queue, unsigned kinds) {
    tino_input *in = &loader->in;
    for (uint32_t left = tino_take_count(in, TINO_MAX_QUEUE, "a queue"); left > 0 && tino_input_ok(in); left--) {
        tino_pending pending = { .kind = (tino_pending_kind)tino_take_up_to(in, TINO_PENDING_POP, "a queue") };
        pending.node = has_node(pending.kind) ? tino_load_node(loader, origin) : TINO_NONE;
        pending.target = has_target(pending.kind) ? tino_load_node(loader, origin) : TINO_NONE;
        pending.letter = tino_load_letter(loader);
        tino_input_expect(in, (kinds >> pending.kind & 1) && makes_sense(loader->world, origin, &pending), "a queue");
        tino_error error;
        tino_input_check(in, tino_backlog_add(loader->world, queue, pending, &error), &error);
    }
}

// Stacks --------------------------------------------------------------------------------------------------------------

static uint32_t load_action(tino_loader *loader, const tino_behaviour *origin) {
    uint32_t action = tino_load_node(loader, origin);
    tino_input_expect(&loader->in, origin->nodes.items[action].kind == TINO_ACTION, "an action");
    return action;
}

static void save_frame(tino_saver *saver, const tino_record *record, const tino_frame *frame) {
    tino_save_node(saver, record->breed->origin, frame->action);
    tino_put_unsigned(&saver->out, frame->covered != NULL);
    if (!frame->covered)
        return;
    tino_put_unsigned(&saver->out, (uint64_t)frame->covered_at);
    tino_save_state(saver, record, frame);
    save_backlog(saver, record, &frame->dones);
}

static void load_frame(tino_loader *loader, tino_record *record, bool is_top) {
    tino_world *world = loader->world;
    tino_extra *extra = record->extra;
    uint32_t action = load_action(loader, record->breed->origin);
    bool covered = tino_take_flag(&loader->in);
    if (!tino_input_expect(&loader->in, covered || is_top, "a stack") ||
        !tino_input_allocated(&loader->in,
                              TINO_PUSH(&world->allocator, &extra->frames, (tino_frame){ .action = action })) ||
        !covered || !tino_loader_allow(loader, record->breed->origin->excess))
        return;
    tino_frame *frame = &extra->frames.items[extra->frames.count - 1];
    frame->covered_at = (int64_t)tino_take_up_to(&loader->in, (uint64_t)world->tick, "a stack");
    frame->covered = tino_pool_take(record->breed->frames);
    if (!tino_input_allocated(&loader->in, frame->covered != NULL))
        return;
    tino_load_state(loader, record, frame);
    load_backlog(loader, record->breed->origin, &frame->dones, DONES);
}

static void save_stack(tino_saver *saver, const tino_record *record, const tino_extra *extra) {
    tino_put_unsigned(&saver->out, extra->frames.count);
    for (uint32_t depth = 0; depth < extra->frames.count; depth++)
        save_frame(saver, record, &extra->frames.items[depth]);
    save_backlog(saver, record, &extra->goals);
    tino_put_unsigned(&saver->out, extra->history.count);
    for (uint32_t i = 0; i < extra->history.count; i++)
        tino_save_node(saver, record->breed->origin, extra->history.items[i]);
}

static bool top_is_what_is_active(const tino_record *record) {
    const tino_extra *extra = record->extra;
    const tino_frame *top = extra->frames.count > 0 ? &extra->frames.items[extra->frames.count - 1] : NULL;
    uint32_t none = record->breed->origin->nodes.count;
    return tino_next_active(tino_record_state(record), TINO_ROOT, none) == (top && !top->covered ? top->action : none);
}

static void load_stack(tino_loader *loader, tino_record *record) {
    tino_input *in = &loader->in;
    const tino_behaviour *origin = record->breed->origin;
    for (uint32_t left = tino_take_count(in, TINO_MAX_STACK, "a stack"); left > 0 && tino_input_ok(in); left--)
        load_frame(loader, record, left == 1);
    tino_input_expect(in, top_is_what_is_active(record), "a stack");
    load_backlog(loader, origin, &record->extra->goals, GOALS);
    for (uint32_t left = tino_take_count(in, TINO_MAX_STACK, "a history"); left > 0 && tino_input_ok(in); left--) {
        uint32_t action = load_action(loader, origin);
        tino_input_allocated(in, TINO_PUSH(&loader->world->allocator, &record->extra->history, action));
    }
}

// The whole -----------------------------------------------------------------------------------------------------------

// A fault's text has the paths of files in it, so it is no part of a hash.
static void save_fault(tino_saver *saver, const tino_record *record) {
    const char *fault = tino_agent_fault(saver->world, tino_record_handle(record));
    tino_put_unsigned(&saver->out, fault != NULL);
    if (!fault)
        return;
    tino_put_text(&saver->out, saver->hashing ? NULL : fault);
    tino_save_parked(saver, record);
}

static void load_fault(tino_loader *loader, tino_record *record) {
    if (!tino_take_flag(&loader->in))
        return;
    size_t length = 0;
    const char *fault = tino_take_bytes(&loader->in, &length);
    tino_text_add(&record->extra->fault, fault, length);
    tino_input_allocated(&loader->in, !record->extra->fault.failed);
    record->flags |= TINO_FLAG_PAUSED;
    loader->world->stats.faulted += !(record->flags & TINO_FLAG_DEAD);
    tino_load_parked(loader, record);
}

// An extra part that has been emptied goes as none.
void tino_save_extra(tino_saver *saver, const tino_record *record) {
    static const tino_extra empty;
    const tino_extra *extra = record->extra ? record->extra : &empty;
    bool stacks = is_stack(record->breed->origin);
    bool queues = tino_backlog_length(&extra->queue) + tino_backlog_length(&extra->calls) > 0;
    bool has_any = stacks || queues || (record->flags & TINO_FLAG_PAUSED);
    tino_put_unsigned(&saver->out, has_any);
    if (!has_any)
        return;
    save_fault(saver, record);
    save_backlog(saver, record, &extra->queue);
    save_backlog(saver, record, &extra->calls);
    if (stacks)
        save_stack(saver, record, extra);
}

void tino_load_extra(tino_loader *loader, tino_record *record) {
    const tino_behaviour *origin = record->breed->origin;
    bool has_any = tino_take_flag(&loader->in);
    if (!tino_input_expect(&loader->in, has_any || !is_stack(origin), "a stack") || !has_any ||
        !tino_input_allocated(&loader->in, tino_record_extra(loader->world, record) != NULL))
        return;
    load_fault(loader, record);
    load_backlog(loader, origin, &record->extra->queue, REQUESTS);
    load_backlog(loader, origin, &record->extra->calls, CALLS);
    if (is_stack(origin))
        load_stack(loader, record);
}
