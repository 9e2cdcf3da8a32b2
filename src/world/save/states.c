// An agent's active nodes and their slots. A `run` is saved as one that has ended, or that is about to start.
#include "world/save/save.h"

enum {
    ACTIVATION_RESTING = 1 << 0,
    ACTIVATION_UPDATE_ENDED = 1 << 1,
    ACTIVATION_CONCLUDED = 1 << 2,
    ACTIVATION_SUCCEEDED = 1 << 3,
    ACTIVATION_FLAGS = (1 << 4) - 1,
};

/// An agent's own state, or a covered action's.
typedef struct {
    const tino_record *record;
    const tino_behaviour *origin;
    tino_state *state;
    uint32_t top; ///< the root, or that action
    int64_t now;  ///< the tick at which its timers stand
} block;

static block block_of(const tino_world *world, const tino_record *record, const tino_frame *frame) {
    if (frame)
        return (block){ record, record->breed->origin, frame->covered, frame->action, frame->covered_at };
    return (block){ record, record->breed->origin, tino_record_state(record), TINO_ROOT, world->tick };
}

static tino_timer *timer_in(const block *b, uint32_t number) {
    return tino_state_timers(b->state, b->origin) + b->origin->timers.items[number].slot;
}

// Sets of nodes -------------------------------------------------------------------------------------------------------

void tino_save_node(tino_saver *saver, const tino_behaviour *origin, uint32_t node) {
    if (saver->hashing)
        tino_put_text(&saver->out, node != TINO_ROOT ? origin->nodes.items[node].path : NULL);
    else
        tino_put_unsigned(&saver->out, node);
}

uint32_t tino_load_node(tino_loader *loader, const tino_behaviour *origin) {
    return (uint32_t)tino_take_up_to(&loader->in, origin->nodes.count - 1, "a node's number");
}

// Those inside `outer`, and then the root, to end the list.
static void save_set(tino_saver *saver, const tino_behaviour *origin, const uint64_t *set, uint32_t outer) {
    uint32_t end = origin->nodes.items[outer].end;
    for (uint32_t node = tino_next_active(set, outer, end); node < end; node = tino_next_active(set, node, end))
        tino_save_node(saver, origin, node);
    tino_save_node(saver, origin, TINO_ROOT);
}

static void load_set(tino_loader *loader, const tino_behaviour *origin, uint64_t *set, uint32_t outer) {
    for (uint32_t node; (node = tino_load_node(loader, origin)) != TINO_ROOT;) {
        bool fits = tino_node_inside(origin, node, outer) && origin->nodes.items[node].kind != TINO_HISTORY;
        if (tino_input_expect(&loader->in, fits, "a set of states"))
            tino_bits_add(set, node);
    }
}

static bool has_right_children(const block *b, uint32_t parent) {
    const tino_node *nodes = b->origin->nodes.items;
    uint32_t end = nodes[parent].end;
    uint32_t active = 0;
    for (uint32_t child = tino_next_active(b->state, parent, end); child < end;
         child = tino_bits_next(b->state, nodes[child].end, end)) {
        if (nodes[child].parent != parent)
            return false;
        active++;
    }
    for (uint32_t child = parent + 1; nodes[parent].pick == TINO_PICK_ALL && child < end; child = nodes[child].end) {
        if (nodes[child].kind != TINO_HISTORY && !tino_bits_has(b->state, child))
            return false;
    }
    return nodes[parent].pick == TINO_PICK_ONE ? active == 1 : active <= 1 || tino_node_forks(&nodes[parent]);
}

static bool is_legal(const block *b) {
    uint32_t end = b->origin->nodes.count;
    for (uint32_t node = b->top; node < end; node = tino_next_active(b->state, node, end)) {
        if (!has_right_children(b, node))
            return false;
    }
    return true;
}

// Slots ---------------------------------------------------------------------------------------------------------------

// Its length plus one, or 0 if it is not set.
static void save_timer(tino_saver *saver, const block *b, uint32_t number) {
    const tino_timer *timer = timer_in(b, number);
    tino_put_unsigned(&saver->out, timer->stamp != 0 ? timer->length + UINT64_C(1) : 0);
    if (timer->stamp != 0)
        tino_put_unsigned(&saver->out, (uint64_t)(b->now - timer->start));
}

static void load_timer(tino_loader *loader, const block *b, uint32_t number) {
    uint64_t saved = tino_take_up_to(&loader->in, TINO_FOREVER + UINT64_C(1), "a timer");
    uint32_t length = (uint32_t)(saved - 1);
    if (saved == 0 || !tino_input_expect(&loader->in, length <= INT32_MAX || length == TINO_FOREVER, "a timer"))
        return;
    int64_t passed = (int64_t)tino_take_up_to(&loader->in, (uint64_t)b->now, "a timer");
    *timer_in(b, number) = (tino_timer){ b->now - passed, length, ++loader->world->last_stamp };
}

// `idle` is left out: it holds only for the act phase of a step that has ended.
static void save_activation(tino_saver *saver, const tino_activation *activation) {
    bool resting = activation->resting && activation->tick == (uint32_t)saver->world->tick;
    tino_put_unsigned(&saver->out, (resting ? ACTIVATION_RESTING : 0) |
                                       (activation->update_ended ? ACTIVATION_UPDATE_ENDED : 0) |
                                       (activation->concluded ? ACTIVATION_CONCLUDED : 0) |
                                       (activation->succeeded ? ACTIVATION_SUCCEEDED : 0));
}

static tino_activation load_activation(tino_loader *loader) {
    uint64_t flags = tino_take_up_to(&loader->in, ACTIVATION_FLAGS, "a state");
    return (tino_activation){
        .tick = (uint32_t)loader->world->tick,
        .resting = flags & ACTIVATION_RESTING,
        .update_ended = flags & ACTIVATION_UPDATE_ENDED,
        .concluded = flags & ACTIVATION_CONCLUDED,
        .succeeded = flags & ACTIVATION_SUCCEEDED,
    };
}

static void save_slots(tino_saver *saver, const block *b, const tino_node *node) {
    if (node->plain)
        return;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        if ((*listed)->latch != TINO_NONE)
            tino_put_unsigned(&saver->out, tino_state_latches(b->state, b->origin)[(*listed)->latch]);
        if ((*listed)->timer != TINO_NONE)
            save_timer(saver, b, (*listed)->timer);
    }
    if (node->activation != TINO_NONE)
        save_activation(saver, tino_state_activations(b->state, b->origin) + node->activation);
    if (node->run == TINO_NONE)
        return;
    const tino_run *run = tino_state_runs(b->state, b->origin) + node->run;
    tino_put_unsigned(&saver->out, run->phase != TINO_RUN_ENDED);
    if (run->phase != TINO_RUN_ENDED)
        tino_save_letter(saver, run->letter, b->record);
}

static void load_slots(tino_loader *loader, const block *b, const tino_node *node) {
    if (node->plain)
        return;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        if ((*listed)->latch != TINO_NONE)
            tino_state_latches(b->state, b->origin)[(*listed)->latch] = tino_take_flag(&loader->in);
        if ((*listed)->timer != TINO_NONE)
            load_timer(loader, b, (*listed)->timer);
    }
    if (node->activation != TINO_NONE)
        tino_state_activations(b->state, b->origin)[node->activation] = load_activation(loader);
    if (node->run != TINO_NONE && tino_take_flag(&loader->in))
        tino_state_runs(b->state, b->origin)[node->run] = tino_run_starting(tino_load_letter(loader));
}

void tino_save_state(tino_saver *saver, const tino_record *record, const tino_frame *frame) {
    block b = block_of(saver->world, record, frame);
    uint32_t end = b.origin->nodes.count;
    save_set(saver, b.origin, b.state, b.top);
    for (uint32_t node = b.top; node < end; node = tino_next_active(b.state, node, end))
        save_slots(saver, &b, &b.origin->nodes.items[node]);
}

void tino_load_state(tino_loader *loader, tino_record *record, const tino_frame *frame) {
    block b = block_of(loader->world, record, frame);
    uint32_t end = b.origin->nodes.count;
    tino_bits_add(b.state, b.top);
    load_set(loader, b.origin, b.state, b.top);
    tino_input_expect(&loader->in, is_legal(&b), "a set of states");
    for (uint32_t node = b.top; node < end && tino_input_ok(&loader->in); node = tino_next_active(b.state, node, end))
        load_slots(loader, &b, &b.origin->nodes.items[node]);
}

// Slots that outlast their node's exit: only those that hold something are listed -------------------------------------

static bool holds_something(const block *b, const tino_node *node) {
    if (node->kind == TINO_HISTORY) {
        uint32_t end = b->origin->nodes.count;
        return tino_bits_next(tino_state_memory(b->state, b->origin, node), 0, end) < end;
    }
    return (node->spent != TINO_NONE && tino_state_latches(b->state, b->origin)[node->spent]) ||
           (node->cooldown && timer_in(b, node->cooldown_timer)->stamp != 0);
}

void tino_save_lasting_slots(tino_saver *saver, const tino_record *record) {
    block b = block_of(saver->world, record, NULL);
    const tino_saved_breed *saved = tino_saved_breed_of(saver, record);
    for (uint32_t i = 0; i < saved->lasting.count; i++) {
        const tino_node *node = &b.origin->nodes.items[saved->lasting.items[i]];
        if (!holds_something(&b, node))
            continue;
        tino_save_node(saver, b.origin, saved->lasting.items[i]);
        if (node->kind == TINO_HISTORY)
            save_set(saver, b.origin, tino_state_memory(b.state, b.origin, node), node->parent);
        if (node->spent != TINO_NONE)
            tino_put_unsigned(&saver->out, tino_state_latches(b.state, b.origin)[node->spent]);
        if (node->cooldown)
            save_timer(saver, &b, node->cooldown_timer);
    }
    tino_save_node(saver, b.origin, TINO_ROOT);
}

static void load_memory(tino_loader *loader, const block *b, const tino_node *history) {
    uint64_t *memory = tino_state_memory(b->state, b->origin, history);
    uint32_t end = b->origin->nodes.count;
    load_set(loader, b->origin, memory, history->parent);
    for (uint32_t node = tino_bits_next(memory, 0, end); node < end; node = tino_next_active(memory, node, end))
        tino_input_expect(&loader->in, tino_check_reach(b->origin, history->parent, node, NULL) == TINO_OK,
                          "a history");
}

void tino_load_lasting_slots(tino_loader *loader, tino_record *record) {
    block b = block_of(loader->world, record, NULL);
    for (uint32_t index, last = TINO_ROOT; (index = tino_load_node(loader, b.origin)) != TINO_ROOT; last = index) {
        const tino_node *node = &b.origin->nodes.items[index];
        tino_input_expect(&loader->in, index > last, "a node's number");
        if (node->kind == TINO_HISTORY)
            load_memory(loader, &b, node);
        if (node->spent != TINO_NONE)
            tino_state_latches(b.state, b.origin)[node->spent] = tino_take_flag(&loader->in);
        if (node->cooldown)
            load_timer(loader, &b, node->cooldown_timer);
    }
}
