// Where an agent is in its behaviour, and what its hooks can ask for.
#include "behaviour/turn.h"

static const char *name_of(const tino_record *record, uint32_t node) {
    return record->breed->origin->nodes.items[node].desc.name;
}

static uint32_t next_leaf(const tino_record *record, uint32_t after) {
    if (record->flags & TINO_FLAG_GONE)
        return after == TINO_ROOT ? record->leaf : 0;
    return tino_next_leaf(record->breed->origin, tino_record_state(record), after);
}

const char *tino_agent_state(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    uint32_t leaf = record ? next_leaf(record, TINO_ROOT) : 0;
    return leaf != 0 ? name_of(record, leaf) : NULL;
}

size_t tino_agent_states(const tino_world *world, tino_agent agent, const char **names, size_t capacity) {
    const tino_record *record = tino_record_of(world, agent);
    size_t count = 0;
    for (uint32_t leaf = record ? next_leaf(record, TINO_ROOT) : 0; leaf != 0;
         leaf = next_leaf(record, leaf), count++) {
        if (count < capacity)
            names[count] = name_of(record, leaf);
    }
    return count;
}

tino_status tino_agent_is(const tino_world *world, tino_agent agent, const char *name, bool *active,
                          tino_error *error) {
    const tino_record *record = tino_record_of(world, agent);
    *active = false;
    if (!record)
        return TINO_OK;
    const tino_turn *turn = tino_own_turn(world, agent);
    tino_viewpoint viewpoint = { record->breed->origin, turn ? turn->hook_node : TINO_ROOT };
    tino_expr_names names = tino_names_seen_from(&viewpoint);
    uint32_t node = 0;
    do {
        if (names.next_state(names.context, name, &node, error) != TINO_OK)
            return TINO_MISUSE;
        *active = node != 0 && tino_bits_has(tino_record_state(record), node);
    } while (node != 0 && !*active);
    return TINO_OK;
}

bool tino_agent_finished(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    const tino_node *leaf = record ? &record->breed->origin->nodes.items[next_leaf(record, TINO_ROOT)] : NULL;
    return leaf && leaf->kind == TINO_FINAL && leaf->parent == TINO_ROOT;
}

// Stacks --------------------------------------------------------------------------------------------------------------

size_t tino_agent_stack(const tino_world *world, tino_agent agent, const char **names, size_t capacity) {
    const tino_record *record = tino_record_of(world, agent);
    size_t count = record && record->extra ? record->extra->frames.count : 0;
    for (size_t i = 0; i < count && i < capacity; i++)
        names[i] = name_of(record, record->extra->frames.items[i].action);
    return count;
}

size_t tino_agent_goals(const tino_world *world, tino_agent agent, const char **names, size_t capacity) {
    const tino_record *record = tino_record_of(world, agent);
    size_t count = record && record->extra ? tino_backlog_length(&record->extra->goals) : 0;
    for (size_t i = 0; i < count && i < capacity; i++)
        names[i] = name_of(record, record->extra->goals.list.items[record->extra->goals.head + i].target);
    return count;
}

size_t tino_agent_history(const tino_world *world, tino_agent agent, const char **names, size_t capacity) {
    const tino_record *record = tino_record_of(world, agent);
    size_t count = record && record->extra ? record->extra->history.count : 0;
    for (size_t i = 0; i < count && i < capacity; i++)
        names[i] = name_of(record, record->extra->history.items[i]);
    return count;
}

// From hooks ----------------------------------------------------------------------------------------------------------

// Outside the agent's own hooks, it fails and releases `data`.
static tino_turn *own_turn(tino_world *world, tino_agent agent, const char *what, tino_token data, tino_error *error) {
    tino_turn *turn = tino_own_turn(world, agent);
    if (turn)
        return turn;
    tino_world_release_token(world, data);
    tino_fail(error, TINO_MISUSE, "an agent can %s only inside its own hooks; from outside, send or call it", what);
    return NULL;
}

tino_status tino_agent_go(tino_world *world, tino_agent agent, const char *target, tino_token data, tino_error *error) {
    tino_turn *turn = own_turn(world, agent, "go", data, error);
    if (!turn)
        return TINO_MISUSE;
    tino_pending go = { .kind = TINO_PENDING_GO, .node = turn->hook_node };
    bool known = tino_find_target(turn->origin, go.node, target, &go.target, error) == TINO_OK;
    if (!known || turn->frame || !tino_is_active(turn, go.node)) {
        tino_world_release_token(world, data);
        return known ? TINO_OK : TINO_MISUSE;
    }
    TINO_TRY(tino_letter_wrap(world, data, 0, &go.letter, error));
    return tino_record_queue(world, turn->record, go, error);
}

tino_status tino_agent_raise(tino_world *world, tino_agent agent, const tino_message *message, tino_error *error) {
    tino_turn *turn = own_turn(world, agent, "raise", message->data, error);
    if (!turn)
        return TINO_MISUSE;
    tino_pending raised = { TINO_PENDING_RAISE, TINO_NONE, TINO_NONE, 0 };
    TINO_TRY(tino_letter_write(world, message, &raised.letter, error));
    return tino_record_queue(world, turn->record, raised, error);
}

bool tino_agent_message(const tino_world *world, tino_agent agent, tino_message_info *info) {
    const tino_record *record = tino_record_of(world, agent);
    const tino_turn *turn = world->turn;
    while (turn && (turn->record != record || turn->message == 0))
        turn = turn->outer;
    if (!turn)
        return false;
    const tino_letter *letter = &world->letters.items[turn->letter];
    bool sent = letter->name == turn->message; // a done only borrows its letter's data
    *info = (tino_message_info){
        .name = tino_symbols_text(&world->symbols, turn->message),
        .data = letter->data,
        .sender = tino_slot_handle(world, letter->sender),
        .sent = sent ? letter->sent : world->tick,
        .due = sent ? letter->due : world->tick,
    };
    return true;
}
