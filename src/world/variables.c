// Reading and writing the variables of agents and of the world.
#include "world/world.h"

#include <string.h>

// Refs ----------------------------------------------------------------------------------------------------------------

static void unlink_ref(tino_world *world, uint32_t number) {
    tino_link *links = world->links.items;
    tino_link *link = &links[number];
    tino_record *target = world->slots.items[link->target]; // gone only while the world is being destroyed
    if (link->previous != 0)
        links[link->previous].next = link->next;
    else if (target)
        target->referrers = link->next;
    if (link->next != 0)
        links[link->next].previous = link->previous;
    *link = (tino_link){ .next = world->free_link };
    world->free_link = number;
}

bool tino_ref_link(tino_world *world, uint32_t holder, uint32_t variable, tino_agent agent, double *packed) {
    tino_record *target = tino_record_of(world, agent);
    *packed = 0;
    if (!target || (target->flags & TINO_FLAG_DEAD))
        return true;
    if (world->free_link == 0) {
        if (!TINO_PUSH(&world->allocator, &world->links, (tino_link){ 0 }))
            return false;
        world->free_link = world->links.count - 1;
    }
    tino_link *links = world->links.items;
    uint32_t number = world->free_link;
    world->free_link = links[number].next;
    links[number] =
        (tino_link){ .holder = holder, .variable = variable, .target = target->slot, .next = target->referrers };
    if (target->referrers != 0)
        links[target->referrers].previous = number;
    target->referrers = number;
    *packed = number;
    return true;
}

// Values --------------------------------------------------------------------------------------------------------------

bool tino_world_pack(tino_world *world, const tino_value *value, double *packed) {
    if (value->type != TINO_STRING) {
        *packed = value->type == TINO_NUMBER ? value->number : value->type == TINO_BOOLEAN && value->boolean;
        return true;
    }
    const char *string = value->string ? value->string : "";
    *packed = tino_symbols_add(&world->symbols, string, value->length ? value->length : strlen(string));
    return *packed != 0;
}

static tino_value unpack(const tino_world *world, tino_type type, double packed) {
    tino_value value = { .type = type };
    if (type == TINO_NUMBER) {
        value.number = packed;
    } else if (type == TINO_BOOLEAN) {
        value.boolean = packed != 0;
    } else if (type == TINO_STRING) {
        const tino_symbol_entry *entry = &world->symbols.entries.items[(tino_symbol)packed];
        value.string = entry->text;
        value.length = entry->length;
    } else {
        value.agent = tino_slot_handle(world, world->links.items[(uint32_t)packed].target);
    }
    return value;
}

void tino_packed_release(tino_world *world, tino_type type, double packed) {
    if (type == TINO_STRING)
        tino_symbols_release(&world->symbols, (tino_symbol)packed);
    else if (type == TINO_REF && packed != 0)
        unlink_ref(world, (uint32_t)packed);
}

void tino_record_note_write(tino_world *world, tino_record *record, uint32_t variable) {
    if (record->flags & TINO_FLAG_WATCHFUL)
        tino_record_rouse(world, record);
    if ((record->flags & TINO_FLAG_PINNED) && variable <= TINO_BODY_Y) {
        record->flags &= ~TINO_FLAG_PINNED;
        tino_roster_add(&world->displaced, record->slot);
    }
}

// About half of all crossings only make a condition false. Asking now is cheap, while the agent is in the cache.
void tino_record_alert(tino_world *world, tino_record *record) {
    uint32_t choice = record->breed->code.leaves[record->leaf].choice;
    if (choice == TINO_NONE || tino_record_choose(record, choice) != 0)
        tino_record_wake(world, record);
}

static void wake_listeners(tino_world *world) {
    uint32_t end = world->order.count;
    for (uint32_t at = tino_roster_next(&world->listening, 0, end); at < end;
         at = tino_roster_next(&world->listening, at + 1, end)) {
        tino_record *record = world->order.items[at];
        if (record->breed->stirred || (record->flags & TINO_FLAG_GONE)) {
            tino_roster_remove(&world->listening, at);
            tino_record_wake(world, record);
        }
    }
}

static void rouse_watchers(tino_world *world) {
    uint32_t end = world->order.count;
    for (uint32_t at = tino_roster_next(&world->watching, 0, end); at < end;
         at = tino_roster_next(&world->watching, at + 1, end)) {
        tino_roster_remove(&world->watching, at);
        tino_record_rouse(world, world->order.items[at]);
    }
}

// An agent that one write has woken is not visited by the next, until it has settled and listens again.
static void store_in_world(tino_world *world, uint32_t variable, double value) {
    double old = world->values[variable];
    world->values[variable] = value;
    bool noticed = false;
    for (uint32_t i = 0; i < world->families.count; i++) {
        tino_breed *breed = world->families.items[i]->breed;
        breed->stirred = breed->has_listeners && breed->code.world_watches &&
                         tino_watch_crossed(&breed->code.world_watches[variable], old, value);
        breed->has_listeners &= !breed->stirred;
        noticed |= breed->stirred;
    }
    if (noticed)
        wake_listeners(world);
    if (old != value)
        rouse_watchers(world);
}

bool tino_variable_write(tino_world *world, tino_record *record, uint32_t variable, const tino_value *value) {
    double packed = 0;
    if (!(value->type == TINO_REF ? tino_ref_link(world, record ? record->slot : 0, variable, value->agent, &packed)
                                  : tino_world_pack(world, value, &packed)))
        return false;
    double *stored = record ? &record->values[variable] : &world->values[variable];
    tino_packed_release(world, value->type, *stored);
    if (!record)
        store_in_world(world, variable, packed);
    else if (record->flags & TINO_FLAG_GONE)
        *stored = packed;
    else
        tino_record_store(world, record, variable, packed);
    return true;
}

void tino_record_clear_referrers(tino_world *world, tino_record *record) {
    const tino_value empty = { .type = TINO_REF };
    while (record->referrers != 0) {
        tino_link link = world->links.items[record->referrers];
        tino_variable_write(world, world->slots.items[link.holder], link.variable, &empty);
    }
}

// Agents --------------------------------------------------------------------------------------------------------------

static tino_access access_of(const tino_record *record, tino_symbol name) {
    return record && name < record->breed->access_count ? record->breed->access[name] : (tino_access){ 0 };
}

static bool is_number_variable(tino_access access) {
    return access.usage == TINO_ACCESS_VARIABLE && access.type == TINO_NUMBER;
}

bool tino_agent_get_number(const tino_world *world, tino_agent agent, tino_symbol name, double *number) {
    const tino_record *record = tino_record_of(world, agent);
    tino_access access = access_of(record, name);
    if (!is_number_variable(access))
        return false;
    *number = record->values[access.index];
    return true;
}

bool tino_agent_set_number(tino_world *world, tino_agent agent, tino_symbol name, double number) {
    tino_record *record = tino_record_of(world, agent);
    tino_access access = access_of(record, name);
    if (!is_number_variable(access) || (record->flags & TINO_FLAG_GONE))
        return false;
    tino_record_store(world, record, access.index, number);
    return true;
}

bool tino_agent_get(const tino_world *world, tino_agent agent, tino_symbol name, tino_value *value) {
    const tino_record *record = tino_record_of(world, agent);
    tino_access access = access_of(record, name);
    if (access.usage == 0)
        return false;
    const double *values = access.usage == TINO_ACCESS_VARIABLE ? record->values : record->breed->code.constants;
    *value = unpack(world, access.type, values[access.index]);
    return true;
}

tino_status tino_agent_set(tino_world *world, tino_agent agent, tino_symbol name, const tino_value *value,
                           tino_error *error) {
    tino_record *record = NULL;
    TINO_TRY(tino_record_expect(world, agent, &record, error));
    tino_access access = access_of(record, name);
    if (access.usage == TINO_ACCESS_VARIABLE && access.type == value->type)
        return tino_variable_write(world, record, access.index, value) ? TINO_OK : tino_no_memory(error);
    const tino_member *member = NULL;
    tino_named_value given = { tino_symbols_text(&world->symbols, name), *value };
    return tino_behaviour_expect_member(record->breed->origin, &given, false, &member, error);
}

const char *tino_agent_variable_name(const tino_world *world, tino_agent agent, size_t index) {
    const tino_record *record = tino_record_of(world, agent);
    const tino_names *names = record ? &record->breed->origin->member_names : NULL;
    return names && index < names->list.count ? names->list.items[index].text : NULL;
}

// The world -----------------------------------------------------------------------------------------------------------

uint32_t tino_world_variable(const tino_world *world, tino_symbol name) {
    for (uint32_t variable = 0; variable < world->variable_count; variable++) {
        if (world->variable_names[variable] == name)
            return variable;
    }
    return TINO_NONE;
}

const char *tino_world_variable_name(const tino_world *world, size_t index) {
    return index < world->variable_count ? tino_symbols_text(&world->symbols, world->variable_names[index]) : NULL;
}

tino_status tino_world_no_variable(const tino_world *world, const char *name, tino_error *error) {
    if (tino_name_is_reserved(name, true))
        return tino_fail(error, TINO_MISUSE,
                         "'world.%s' is not one of the world's vars; use a function, or 'after' for time", name);
    tino_hint hint = { .wrong = name };
    for (uint32_t variable = 0; variable < world->variable_count; variable++)
        tino_hint_offer(&hint, tino_world_variable_name(world, variable));
    return tino_fail(error, TINO_MISUSE, "the world has no variable '%.255s'%s", name, tino_hint_text(&hint));
}

bool tino_world_get(const tino_world *world, tino_symbol name, tino_value *value) {
    uint32_t variable = tino_world_variable(world, name);
    if (variable != TINO_NONE)
        *value = unpack(world, world->variable_types[variable], world->values[variable]);
    return variable != TINO_NONE;
}

tino_status tino_world_set(tino_world *world, tino_symbol name, const tino_value *value, tino_error *error) {
    uint32_t variable = tino_world_variable(world, name);
    const char *text = tino_symbols_text(&world->symbols, name);
    if (variable == TINO_NONE)
        return tino_world_no_variable(world, text, error);
    if (world->variable_types[variable] != value->type)
        return tino_fail(error, TINO_MISUSE, "'%s' holds a %s, not a %s", text,
                         tino_type_name(world->variable_types[variable]), tino_type_name(value->type));
    return tino_variable_write(world, NULL, variable, value) ? TINO_OK : tino_no_memory(error);
}
