// Spawning and despawning.
#include "behaviour/turn.h"
#include "world/places.h"

typedef struct {
    uint32_t nodes[TINO_MAX_TARGETS];
    uint32_t count;
} starting_nodes;

static tino_status check_spawn(const tino_behaviour *origin, const tino_spawn_desc *desc, starting_nodes *start,
                               tino_error *error) {
    for (size_t i = 0; i < desc->variables.count; i++) {
        const tino_member *member = NULL;
        TINO_TRY(tino_behaviour_expect_member(origin, &desc->variables.items[i], false, &member, error));
    }
    for (start->count = 0; desc->states && desc->states[start->count]; start->count++) {
        if (start->count == TINO_MAX_TARGETS)
            return tino_fail(error, TINO_LIMIT, "there are more states to start in than the limit of %d",
                             TINO_MAX_TARGETS);
        TINO_TRY(tino_find_inside(origin, TINO_ROOT, desc->states[start->count], &start->nodes[start->count], error));
    }
    bool is_stack = origin->nodes.items[TINO_ROOT].kind == TINO_STACK;
    return is_stack ? TINO_OK : tino_check_together(origin, (tino_numbers){ start->nodes, start->count }, error);
}

static bool write_variables(tino_world *world, tino_record *record, tino_values values) {
    for (size_t i = 0; i < values.count; i++) {
        uint32_t variable = tino_behaviour_member(record->breed->origin, values.items[i].name)->index;
        if (!tino_variable_write(world, record, variable, &values.items[i].value))
            return false;
    }
    return true;
}

static tino_status create(tino_world *world, tino_breed *breed, tino_values values, tino_record **record,
                          tino_error *error) {
    *record = tino_record_create(world, breed);
    if (!*record)
        return tino_no_memory(error);
    tino_status status = tino_record_register(world, *record, error);
    if (status != TINO_OK) {
        tino_record_destroy(world, *record);
        return status;
    }
    bool is_stack = breed->origin->nodes.items[TINO_ROOT].kind == TINO_STACK;
    if (write_variables(world, *record, values) && (!is_stack || tino_record_extra(world, *record)) &&
        (!breed->origin->body || tino_places_admit(world, *record)))
        return TINO_OK;
    // The game has not heard of it, so it is left for compaction without a word.
    (*record)->flags = TINO_FLAG_DEAD | TINO_FLAG_GONE;
    (*record)->holds = 0;
    world->stats.agents--;
    world->gone++;
    return tino_no_memory(error);
}

static void enter_first_nodes(tino_turn *turn, const starting_nodes *start) {
    tino_enter_node(turn, TINO_ROOT, 0);
    if (turn->nodes[TINO_ROOT].pick == TINO_PICK_STACK) {
        tino_record_rouse(turn->world, turn->record);
        for (uint32_t i = 0; i < start->count; i++)
            tino_stack_push(turn, start->nodes[i], 0);
        return;
    }
    tino_node_set wanted;
    tino_node_set_clear(&wanted, turn->origin);
    for (uint32_t i = 0; i < start->count; i++)
        tino_want(turn, &wanted, start->nodes[i]);
    if (turn->nodes[TINO_ROOT].pick == TINO_PICK_ONE)
        tino_enter_below(turn, TINO_ROOT, &wanted, 0);
}

tino_status tino_world_spawn(tino_world *world, const tino_behaviour *behaviour, const tino_spawn_desc *desc,
                             tino_agent *agent, tino_error *error) {
    tino_spawn_desc options = desc ? *desc : (tino_spawn_desc){ 0 };
    TINO_TRY(tino_turn_check_depth(world, error));
    TINO_TRY(tino_world_add(world, behaviour, 0, error));
    tino_breed *breed = tino_family_named(world, behaviour->name)->breed;
    starting_nodes start;
    TINO_TRY(check_spawn(breed->origin, &options, &start, error));
    if (!tino_world_busy(world))
        tino_world_tidy(world);
    tino_record *record = NULL;
    TINO_TRY(create(world, breed, options.variables, &record, error));
    record->flags |= options.keep ? TINO_FLAG_KEPT : 0;
    if (breed->code.world_watches)
        tino_record_listen(world, record);
    if (agent)
        *agent = tino_record_handle(record);

    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    if (world->callbacks.spawned)
        world->callbacks.spawned(world->callbacks.context, tino_record_handle(record));
    enter_first_nodes(&turn, &start);
    tino_settle(&turn);
    tino_turn_end(&turn);
    return TINO_OK;
}

void tino_record_exit_all(tino_turn *turn) {
    tino_record *record = turn->record;
    uint32_t last_state = tino_next_leaf(turn->origin, turn->state, TINO_ROOT);
    while (record->extra && record->extra->frames.count > 0)
        tino_stack_remove(turn, record->extra->frames.count - 1);
    tino_exit_tree(turn, TINO_ROOT);
    record->leaf = (uint16_t)last_state;
    record->flags |= TINO_FLAG_GONE;
    record->flags &= ~TINO_FLAG_WATCHFUL;
    turn->world->gone++;
}

void tino_agent_despawn(tino_world *world, tino_agent agent) {
    tino_record *record = tino_record_of(world, agent);
    if (!record || (record->flags & TINO_FLAG_DEAD))
        return;
    world->stats.agents--;
    world->stats.faulted -= (record->flags & TINO_FLAG_PAUSED) != 0;
    record->flags |= TINO_FLAG_DEAD;
    if (world->places)
        tino_places_despawn(world, record);
    tino_record_clear_referrers(world, record);
    // The end of any turn runs the exits. If there can't be one now, the next settle phase gives it one.
    if ((record->flags & TINO_FLAGS_OCCUPIED) || tino_turn_check_depth(world, NULL) != TINO_OK) {
        tino_record_wake(world, record);
        return;
    }
    tino_turn turn;
    tino_turn_begin(&turn, world, record);
    tino_turn_end(&turn);
}
