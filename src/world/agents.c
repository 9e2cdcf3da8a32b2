// The registry: agents' records, their handles, and their spawn order.
#include "behaviour/turn.h"

#include <inttypes.h>
#include <string.h>

enum {
    GONE_SHARE = 4 // the order is compacted once more than one in this many are gone
};

// Records -------------------------------------------------------------------------------------------------------------

tino_record *tino_record_create(tino_world *world, tino_breed *breed) {
    tino_record *record = tino_pool_take(breed->records);
    if (!record)
        return NULL;
    record->breed = breed;
    breed->references++;
    for (uint32_t i = 0; i < breed->variable_count; i++)
        record->values[i] = tino_packed_retain(world, breed->origin->members.items[i].value.type, breed->defaults[i]);
    return record;
}

void tino_record_destroy(tino_world *world, tino_record *record) {
    tino_breed *breed = record->breed;
    for (uint32_t i = 0; i < breed->variable_count; i++)
        tino_packed_release(world, breed->origin->members.items[i].value.type, record->values[i]);
    tino_runs_discard(world, breed->origin, tino_record_state(record));
    tino_record_drop_extra(world, record);
    tino_pool_give(breed->records, record);
    tino_breed_release(world, breed);
}

static bool make_room_in_families(tino_world *world, const tino_record *record) {
    for (tino_family *family = record->breed->family; family; family = family->base) {
        if (!TINO_RESERVE(&world->allocator, &family->positions, family->positions.count + 1))
            return false;
    }
    return true;
}

static void join_families(const tino_record *record) {
    for (tino_family *family = record->breed->family; family; family = family->base)
        family->positions.items[family->positions.count++] = record->position;
}

bool tino_record_take_slot(tino_world *world, tino_record *record) {
    tino_agent last = { world->slots.count, 0 };
    if (world->free_slots.count > 0)
        last = world->free_slots.items[--world->free_slots.count];
    else if (!TINO_PUSH(&world->allocator, &world->slots, NULL))
        return false;
    record->slot = last.slot;
    record->generation = last.generation + 1;
    world->slots.items[record->slot] = record;
    return true;
}

tino_status tino_record_register(tino_world *world, tino_record *record, tino_error *error) {
    const tino_allocator *allocator = &world->allocator;
    if (world->stats.agents >= TINO_MAX_AGENTS)
        return tino_fail(error, TINO_LIMIT, "there are more agents than the limit of %d", TINO_MAX_AGENTS);
    uint32_t count = world->order.count + 1;
    if (!TINO_RESERVE(allocator, &world->order, count) || !tino_roster_reserve(&world->changed, allocator, count) ||
        !tino_roster_reserve(&world->acting, allocator, count) ||
        !tino_roster_reserve(&world->listening, allocator, count) ||
        !tino_roster_reserve(&world->watching, allocator, count) || !make_room_in_families(world, record))
        return tino_no_memory(error);
    if (!tino_record_take_slot(world, record))
        return tino_no_memory(error);
    record->id = ++world->last_id;
    record->position = world->order.count++;
    record->holds = 1;
    join_families(record);
    world->order.items[record->position] = record;
    world->stats.agents++;
    return TINO_OK;
}

static void free_if_unused(tino_world *world, tino_record *record) {
    if (record->holds > 0 || record->position != TINO_NONE || (record->flags & TINO_FLAG_KEPT))
        return;
    world->slots.items[record->slot] = NULL;
    // With no memory for the list, or no generation left, the slot simply stays empty.
    if (record->generation < UINT32_MAX)
        (void)TINO_PUSH(&world->allocator, &world->free_slots, tino_record_handle(record));
    tino_record_destroy(world, record);
}

void tino_record_let_go(tino_world *world, tino_record *record) {
    if (--record->holds > 0)
        return;
    if (world->callbacks.forgotten)
        world->callbacks.forgotten(world->callbacks.context, tino_record_handle(record));
    free_if_unused(world, record);
}

void tino_record_listen(tino_world *world, tino_record *record) {
    record->flags |= TINO_FLAG_LISTENING;
    record->breed->has_listeners = true;
    tino_roster_add(&world->listening, record->position);
}

void tino_record_watch(tino_world *world, tino_record *record) {
    record->flags |= TINO_FLAG_WATCHFUL;
    if (record->flags & TINO_FLAG_LISTENING)
        tino_roster_add(&world->watching, record->position);
}

void tino_agents_compact(tino_world *world) {
    if (world->gone <= world->order.count / GONE_SHARE)
        return;
    tino_roster_clear(&world->changed);
    tino_roster_clear(&world->acting);
    tino_roster_clear(&world->listening);
    tino_roster_clear(&world->watching);
    for (uint32_t i = 0; i < world->families.count; i++)
        world->families.items[i]->positions.count = 0;
    uint32_t kept = 0;
    for (uint32_t position = 0; position < world->order.count; position++) {
        tino_record *record = world->order.items[position];
        if (record->flags & TINO_FLAG_GONE) {
            record->position = TINO_NONE;
            free_if_unused(world, record);
            continue;
        }
        record->position = kept;
        world->order.items[kept++] = record;
        if (record->flags & TINO_FLAG_CHANGED)
            tino_record_wake(world, record);
        if (record->flags & TINO_FLAG_ACTING)
            tino_record_rouse(world, record);
        if (record->flags & TINO_FLAG_LISTENING)
            tino_record_listen(world, record);
        if (record->flags & TINO_FLAG_WATCHFUL)
            tino_record_watch(world, record);
        join_families(record);
    }
    world->order.count = kept;
    world->gone = 0;
}

tino_status tino_record_expect(const tino_world *world, tino_agent agent, tino_record **record, tino_error *error) {
    *record = tino_record_of(world, agent);
    if (*record && !((*record)->flags & TINO_FLAG_GONE))
        return TINO_OK;
    if (*record)
        tino_fail(error, TINO_MISUSE, "agent %" PRIu64 " (%s) was despawned", (*record)->id,
                  (*record)->breed->behaviour->name);
    else
        tino_fail(error, TINO_MISUSE, "the agent was despawned, or never was");
    return TINO_MISUSE;
}

// The interface -------------------------------------------------------------------------------------------------------

void tino_agent_release(tino_world *world, tino_agent agent) {
    tino_record *record = tino_record_of(world, agent);
    if (!record)
        return;
    record->flags &= ~TINO_FLAG_KEPT;
    free_if_unused(world, record);
}

bool tino_agent_alive(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record && !(record->flags & TINO_FLAG_DEAD);
}

uint64_t tino_agent_id(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record ? record->id : 0;
}

const tino_behaviour *tino_agent_behaviour(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record ? record->breed->behaviour : NULL;
}

tino_token tino_agent_token(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record ? record->breed->family->breed->hooks : 0;
}

tino_agent tino_world_agent(const tino_world *world, uint64_t id) {
    uint32_t low = 0;
    uint32_t high = world->order.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const tino_record *record = world->order.items[middle];
        if (record->id == id)
            return record->flags & TINO_FLAG_DEAD ? (tino_agent){ 0 } : tino_record_handle(record);
        if (record->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return (tino_agent){ 0 };
}

size_t tino_world_agents(const tino_world *world, const char *kind, tino_agent *agents, size_t capacity) {
    const tino_family *family = kind ? tino_family_named(world, kind) : NULL;
    size_t count = 0;
    for (uint32_t i = 0; (family || !kind) && i < tino_member_count(world, family); i++) {
        const tino_record *record = tino_member_at(world, family, i);
        if (record->flags & TINO_FLAG_DEAD)
            continue;
        if (count < capacity)
            agents[count] = tino_record_handle(record);
        count++;
    }
    return count;
}
