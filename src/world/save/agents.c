// Which agents a save has, references to them, and their variables.
#include "world/save/save.h"

// Variables -----------------------------------------------------------------------------------------------------------

static void save_variables(tino_saver *saver, const tino_record *record) {
    for (uint32_t i = 0; i < record->breed->variable_count; i++)
        tino_save_variable(saver, record->breed->origin->members.items[i].value.type, record->values[i]);
}

static void load_variables(tino_loader *loader, tino_record *record) {
    for (uint32_t i = 0; i < record->breed->variable_count && tino_input_ok(&loader->in); i++)
        tino_load_variable(loader, record, i, record->breed->origin->members.items[i].value.type);
}

// The roster ----------------------------------------------------------------------------------------------------------

static void number_agent(tino_saver *saver, const tino_record *record) {
    TINO_SAVER_PUSH(saver, &saver->agents, tino_record_handle(record));
    saver->agent_numbers[record->slot] = saver->agents.count;
}

// It lists too those that were despawned but whose exits are still to run.
void tino_save_roster(tino_saver *saver) {
    const tino_world *world = saver->world;
    tino_put_unsigned(&saver->out, world->order.count - world->gone);
    uint64_t last_id = 0;
    for (uint32_t position = 0; position < world->order.count; position++) {
        const tino_record *record = world->order.items[position];
        if (record->flags & TINO_FLAG_GONE)
            continue;
        number_agent(saver, record);
        tino_put_unsigned(&saver->out, record->id - last_id - 1);
        tino_put_unsigned(&saver->out, (record->flags & TINO_FLAG_DEAD) != 0);
        tino_save_breed(saver, record->breed);
        last_id = record->id;
    }
    tino_put_unsigned(&saver->out, world->last_id - last_id);
}

// The ids of agents that are gone.
static void skip_ids(tino_loader *loader) {
    tino_world *world = loader->world;
    world->last_id += tino_take_up_to(&loader->in, TINO_MAX_EXACT, "an id");
    tino_input_expect(&loader->in, world->last_id < TINO_MAX_EXACT, "an id");
}

static void enrol(tino_loader *loader) {
    tino_world *world = loader->world;
    skip_ids(loader);
    bool dead = tino_take_flag(&loader->in);
    tino_record *record = tino_load_record(loader, false);
    if (!record)
        return;
    tino_error error;
    if (!tino_input_check(&loader->in, tino_record_register(world, record, &error), &error)) {
        tino_record_destroy(world, record);
        return;
    }
    record->flags = (dead ? TINO_FLAG_DEAD : 0) | (loader->keep ? TINO_FLAG_KEPT : 0);
    world->stats.agents -= dead;
    TINO_LOADER_PUSH(loader, &loader->agents, tino_record_handle(record));
}

void tino_load_roster(tino_loader *loader) {
    for (uint32_t left = tino_take_count(&loader->in, UINT32_MAX, "a count of agents");
         left > 0 && tino_input_ok(&loader->in); left--)
        enrol(loader);
    skip_ids(loader);
}

// References ----------------------------------------------------------------------------------------------------------

void tino_save_agent(tino_saver *saver, const tino_record *record) {
    if (!record || saver->hashing) {
        tino_put_unsigned(&saver->out, record ? record->id : 0);
        return;
    }
    bool is_new = saver->agent_numbers[record->slot] == 0;
    if (is_new)
        number_agent(saver, record);
    tino_put_unsigned(&saver->out, saver->agent_numbers[record->slot]);
    if (!is_new)
        return;
    tino_put_unsigned(&saver->out, record->id);
    tino_save_breed(saver, record->breed);
    tino_save_node(saver, record->breed->origin, record->leaf);
    save_variables(saver, record);
}

static tino_record *load_gone_agent(tino_loader *loader) {
    tino_world *world = loader->world;
    uint64_t id = tino_take_up_to(&loader->in, world->last_id, "an id");
    tino_record *record = tino_load_record(loader, true);
    if (!record)
        return NULL;
    if (!tino_input_allocated(&loader->in, tino_record_take_slot(world, record))) {
        tino_record_destroy(world, record);
        return NULL;
    }
    record->id = id;
    record->position = TINO_NONE;
    record->flags = TINO_FLAG_DEAD | TINO_FLAG_GONE | (loader->keep ? TINO_FLAG_KEPT : 0);
    record->leaf = (uint16_t)tino_load_node(loader, record->breed->origin);
    load_variables(loader, record);
    return TINO_LOADER_PUSH(loader, &loader->agents, tino_record_handle(record)) ? record : NULL;
}

tino_record *tino_load_agent(tino_loader *loader) {
    uint64_t number = tino_take_up_to(&loader->in, loader->agents.count + UINT64_C(1), "an agent's number");
    if (number > loader->agents.count)
        return load_gone_agent(loader);
    return number != 0 ? tino_record_of(loader->world, loader->agents.items[number - 1]) : NULL;
}

void tino_save_living(tino_saver *saver, tino_agent agent) {
    tino_save_agent(saver, tino_agent_alive(saver->world, agent) ? tino_record_of(saver->world, agent) : NULL);
}

tino_agent tino_load_living(tino_loader *loader) {
    uint64_t number = tino_take_up_to(&loader->in, loader->world->order.count, "an agent's number");
    return number != 0 ? loader->agents.items[number - 1] : (tino_agent){ 0 };
}

// What they hold ------------------------------------------------------------------------------------------------------

void tino_save_agents(tino_saver *saver) {
    const tino_world *world = saver->world;
    for (uint32_t position = 0; position < world->order.count && !saver->out.failed; position++) {
        const tino_record *record = world->order.items[position];
        if (record->flags & TINO_FLAG_GONE)
            continue;
        save_variables(saver, record);
        tino_save_state(saver, record, NULL);
        tino_save_lasting_slots(saver, record);
        tino_save_extra(saver, record);
    }
}

// One that had nothing to do finds that out in the next step, and sleeps again.
static void wake(tino_world *world, tino_record *record) {
    const tino_behaviour *origin = record->breed->origin;
    record->leaf = (uint16_t)tino_last_active(origin, tino_record_state(record));
    const tino_node *leaf = &origin->nodes.items[record->leaf];
    if (leaf->kind == TINO_FINAL && leaf->parent == TINO_ROOT)
        record->flags |= TINO_FLAG_FINISHED;
    tino_record_wake(world, record);
    tino_record_rouse(world, record);
    if (record->breed->code.world_watches)
        tino_record_listen(world, record);
}

void tino_load_agents(tino_loader *loader) {
    tino_world *world = loader->world;
    for (uint32_t position = 0; position < world->order.count && tino_input_ok(&loader->in); position++) {
        tino_record *record = world->order.items[position];
        load_variables(loader, record);
        tino_load_state(loader, record, NULL);
        tino_load_lasting_slots(loader, record);
        tino_load_extra(loader, record);
        wake(world, record);
    }
}
