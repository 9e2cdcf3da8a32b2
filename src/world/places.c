// Which agents have bodies, as they are spawned, reloaded and despawned; and the world's grid.
#include "world/places.h"

static bool open_places(tino_world *world) {
    if (!world->places)
        world->places = tino_alloc(&world->allocator, 1, sizeof *world->places);
    return world->places != NULL;
}

void tino_places_destroy(tino_world *world) {
    tino_places *places = world->places;
    if (!places)
        return;
    for (uint32_t slot = 0; (slot = tino_next_slot(places, &places->walking, slot)) != 0;)
        tino_walks_discard(world, slot);
    for (uint32_t i = 0; i < places->layers.count; i++)
        tino_free(&world->allocator, places->layers.items[i].buckets);
    tino_grid_release(places->grid);
    void *blocks[] = {
        places->pins.items,
        places->elders.items,
        places->following.words,
        places->walks.items,
        places->layers.items,
        places->found.items,
        places->sensing.words,
        places->walking.words,
        places->newcomers.words,
        world->displaced.words,
        places,
    };
    for (size_t i = 0; i < TINO_COUNT_OF(blocks); i++)
        tino_free(&world->allocator, blocks[i]);
    world->places = NULL;
}

// Room ----------------------------------------------------------------------------------------------------------------

static uint32_t layer_of(const tino_world *world, const tino_family *family) {
    return world->symbols.entries.items[family->name].family;
}

static bool reserve_slots(tino_world *world, tino_places *places) {
    const tino_allocator *allocator = &world->allocator;
    uint32_t count = world->slots.count;
    tino_roster *rosters[] = { &places->sensing, &places->walking, &places->newcomers, &places->following,
                               &world->displaced };
    for (size_t i = 0; i < TINO_COUNT_OF(rosters); i++) {
        if (!tino_roster_reserve(rosters[i], allocator, count))
            return false;
    }
    if (!TINO_RESERVE(allocator, &places->pins, count) || !TINO_RESERVE(allocator, &places->walks, count) ||
        !TINO_RESERVE(allocator, &places->elders, count) || !TINO_RESERVE(allocator, &places->found, count))
        return false;
    while (places->pins.count < count) {
        places->pins.items[places->pins.count++] = (tino_pin){ 0 };
        places->walks.items[places->walks.count++] = NULL;
        places->elders.items[places->elders.count++] = 0;
    }
    return true;
}

bool tino_places_reserve(tino_world *world, const tino_family *family) {
    if (!open_places(world) || !reserve_slots(world, world->places))
        return false;
    tino_places *places = world->places;
    uint32_t number = layer_of(world, family);
    while (places->layers.count < number) {
        if (!TINO_PUSH(&world->allocator, &places->layers, (tino_layer){ 0 }))
            return false;
    }
    tino_layer *layer = &places->layers.items[number - 1];
    return layer->buckets || tino_layer_open(world, layer);
}

// Coming and going ----------------------------------------------------------------------------------------------------

static void enter(tino_world *world, tino_record *record) {
    tino_index_add(world, record, layer_of(world, record->breed->family));
    world->places->elders.items[record->slot] = (uint32_t)(record->id - 1);
    if (record->breed->origin->body->sense_count > 0) {
        tino_roster_add(&world->places->sensing, record->slot);
        tino_roster_add(&world->places->newcomers, record->slot);
    }
}

// Says whether it had a body.
static bool leave(tino_world *world, tino_record *record) {
    tino_places *places = world->places;
    if (record->slot >= places->pins.count || places->pins.items[record->slot].layer == 0)
        return false;
    tino_index_remove(world, record);
    tino_roster_remove(&places->sensing, record->slot);
    tino_roster_remove(&places->newcomers, record->slot);
    return true;
}

bool tino_places_admit(tino_world *world, tino_record *record) {
    if (!tino_places_reserve(world, record->breed->family))
        return false;
    enter(world, record);
    return true;
}

void tino_places_migrate(tino_world *world, tino_record *record) {
    bool had_body = leave(world, record);
    if (record->breed->origin->body && !(record->flags & TINO_FLAG_DEAD))
        enter(world, record);
    else if (had_body)
        tino_walks_discard(world, record->slot);
}

void tino_places_despawn(tino_world *world, tino_record *record) {
    tino_senses_lose(world, record);
    if (leave(world, record))
        tino_walks_discard(world, record->slot);
}

// The interface -------------------------------------------------------------------------------------------------------

bool tino_agent_has_body(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record && record->breed->origin->body;
}

tino_status tino_body_expect(const tino_world *world, tino_agent agent, tino_record **record, tino_error *error) {
    *record = tino_record_of(world, agent);
    if (!*record)
        return tino_record_expect(world, agent, record, error);
    if ((*record)->breed->origin->body)
        return TINO_OK;
    tino_fail(error, TINO_MISUSE, "'%s' has no body; give its behaviour one, such as body = { speed = 1 }",
              (*record)->breed->behaviour->name);
    return TINO_MISUSE;
}

tino_status tino_place_locate(const tino_world *world, tino_place place, tino_point *point, tino_error *error) {
    *point = place.point;
    if (place.agent.slot == 0)
        return TINO_OK;
    tino_record *record = NULL;
    TINO_TRY(tino_body_expect(world, place.agent, &record, error));
    *point = tino_record_point(record);
    return TINO_OK;
}

tino_status tino_world_set_grid(tino_world *world, tino_grid *grid, tino_error *error) {
    if (grid == tino_world_grid(world))
        return TINO_OK;
    if (!open_places(world))
        return tino_no_memory(error);
    tino_grid_release(world->places->grid);
    world->places->grid = grid ? tino_grid_retain(grid) : NULL;
    world->places->grid_serial++;
    return TINO_OK;
}

tino_grid *tino_world_grid(const tino_world *world) {
    return world->places ? world->places->grid : NULL;
}
