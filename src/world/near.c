// Who is in an area: as a list, and as the audience of a broadcast.
#include "world/places.h"

#include <stdlib.h>

// Sets `*any` unless the world has no body that could be in the area.
static tino_status search_area(tino_world *world, const tino_area *area, bool nearest_few, tino_search_around *search,
                               bool *any, tino_error *error) {
    tino_point centre;
    TINO_TRY(tino_place_locate(world, area->centre, &centre, error));
    if (!(area->radius >= 0))
        return tino_fail(error, TINO_MISUSE, "the radius must be zero or more, got %g", area->radius);
    const tino_family *kind = area->kind ? tino_family_named(world, area->kind) : NULL;
    *any = world->places && (kind || !area->kind);
    if (*any)
        tino_around_begin(search, world, centre, area->radius, kind, nearest_few);
    return TINO_OK;
}

tino_status tino_world_near(tino_world *world, const tino_area *area, size_t limit, tino_agent *agents, size_t capacity,
                            size_t *count, tino_error *error) {
    tino_search_around search;
    bool any = false;
    *count = 0;
    TINO_TRY(search_area(world, area, limit < world->stats.agents, &search, &any, error));
    for (tino_neighbour neighbour; any && *count < limit && tino_around_next(&search, &neighbour);) {
        if (neighbour.slot == area->centre.agent.slot)
            continue;
        if (*count < capacity)
            agents[*count] = tino_slot_handle(world, neighbour.slot);
        ++*count;
    }
    return TINO_OK;
}

static int compare_ages(const void *first, const void *second) {
    uint32_t a = ((const tino_heap_entry *)first)->tie, b = ((const tino_heap_entry *)second)->tie;
    return (a > b) - (a < b);
}

static tino_status gather_audience(tino_world *world, const tino_area *area, tino_audience **audience,
                                   tino_error *error) {
    tino_search_around search;
    bool any = false;
    TINO_TRY(search_area(world, area, false, &search, &any, error));
    tino_heap found = any ? tino_around_all(&search) : (tino_heap){ 0 };
    *audience = tino_alloc(&world->allocator, 1, sizeof **audience + found.count * sizeof(tino_agent));
    if (!*audience)
        return tino_no_memory(error);
    if (found.count > 1)
        qsort(found.items, found.count, sizeof *found.items, compare_ages);
    for (uint32_t i = 0; i < found.count; i++)
        (*audience)->agents[i] = tino_slot_handle(world, found.items[i].item);
    (*audience)->count = found.count;
    return TINO_OK;
}

tino_status tino_world_broadcast_near(tino_world *world, const tino_area *area, const tino_message *message,
                                      tino_message_id *id, tino_error *error) {
    uint32_t letter = 0;
    TINO_TRY(tino_letter_write(world, message, &letter, error));
    world->letters.items[letter].broadcast = true;
    tino_status status = gather_audience(world, area, &world->letters.items[letter].audience, error);
    if (status == TINO_OK)
        return tino_letter_post(world, letter, message->delay, id, error);
    tino_letter_release(world, letter);
    return status;
}
