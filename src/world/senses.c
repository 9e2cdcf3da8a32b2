// Sight: on request, and for the senses that a behaviour declares.
#include "behaviour/turn.h"
#include "world/places.h"

static const double FULL_TURN = 6.283185307179586;

// Sight ---------------------------------------------------------------------------------------------------------------

static tino_cone cone_of(const tino_record *record, double angle) {
    const double rounding = 1e-12; // so that a place right on the cone's edge is inside it
    if (angle >= FULL_TURN)
        return (tino_cone){ .least_cosine = -1 };
    double heading = record->values[TINO_BODY_HEADING];
    return (tino_cone){ { cos(heading), sin(heading) }, cos(angle / 2) - rounding };
}

static bool is_clear(const tino_world *world, tino_point from, tino_point to) {
    const tino_grid *grid = tino_world_grid(world);
    return !grid || tino_grid_line(grid, from, to, NULL);
}

tino_status tino_agent_distance(const tino_world *world, tino_agent agent, tino_place place, double *distance,
                                tino_error *error) {
    tino_record *record = NULL;
    tino_point point;
    TINO_TRY(tino_body_expect(world, agent, &record, error));
    TINO_TRY(tino_place_locate(world, place, &point, error));
    *distance = tino_point_distance(tino_record_point(record), point);
    return TINO_OK;
}

tino_status tino_agent_can_see(const tino_world *world, tino_agent agent, tino_place place, const tino_view *view,
                               bool *seen, tino_error *error) {
    tino_view limits = view ? *view : (tino_view){ INFINITY, INFINITY };
    tino_record *record = NULL;
    tino_point point;
    TINO_TRY(tino_body_expect(world, agent, &record, error));
    TINO_TRY(tino_place_locate(world, place, &point, error));
    if (!(limits.range >= 0 && limits.angle >= 0))
        return tino_fail(error, TINO_MISUSE, "the %s must be zero or more", limits.range >= 0 ? "angle" : "range");
    tino_point from = tino_record_point(record);
    tino_cone cone = cone_of(record, limits.angle);
    double distance = tino_point_distance(from, point);
    *seen = distance <= limits.range && isfinite(distance) && tino_cone_holds(&cone, from, point, distance) &&
            is_clear(world, from, point);
    return TINO_OK;
}

// Senses --------------------------------------------------------------------------------------------------------------

static const tino_neighbour NOBODY = { 0, INFINITY };

static tino_neighbour nearest_in_sight(tino_world *world, const tino_record *record, const tino_sense *sense) {
    const tino_family *kind = sense->desc.kind ? tino_family_named(world, sense->desc.kind) : NULL;
    double range = tino_record_number(record, sense->range), angle = tino_record_number(record, sense->angle);
    if ((sense->desc.kind && !kind) || !(range >= 0 && angle >= 0))
        return NOBODY;
    tino_search_around search;
    tino_around_begin(&search, world, tino_record_point(record), range, kind, true);
    if (angle < FULL_TURN)
        tino_around_narrow(&search, cone_of(record, angle));
    for (tino_neighbour other; tino_around_next(&search, &other);) {
        if (other.slot != record->slot && is_clear(world, search.centre, world->places->pins.items[other.slot].point))
            return other;
    }
    return NOBODY;
}

// False if there is no memory.
static bool look(tino_world *world, tino_record *record, const tino_sense *sense) {
    tino_neighbour seen = nearest_in_sight(world, record, sense);
    uint32_t link = (uint32_t)record->values[sense->variable];
    if (seen.slot != (link != 0 ? world->links.items[link].target : 0)) {
        tino_value agent = { .type = TINO_REF, .agent = tino_slot_handle(world, seen.slot) };
        if (!tino_variable_write(world, record, sense->variable, &agent))
            return false;
    }
    tino_record_store(world, record, sense->variable + TINO_SENSE_DISTANCE, seen.distance);
    if (seen.slot != 0) {
        tino_point point = world->places->pins.items[seen.slot].point;
        tino_record_store(world, record, sense->variable + TINO_SENSE_X, point.x);
        tino_record_store(world, record, sense->variable + TINO_SENSE_Y, point.y);
    }
    return true;
}

static bool is_due(const tino_world *world, const tino_record *record, const tino_sense *sense) {
    uint32_t period = tino_world_ticks(world, tino_record_number(record, sense->every));
    return period != TINO_FOREVER && tino_has_turn(world, record->slot, period);
}

// If memory runs out, the agent stays a newcomer, and so tries again in the next step.
static void use_senses(tino_world *world, tino_record *record) {
    tino_roster *newcomers = &world->places->newcomers;
    const tino_body *body = record->breed->origin->body;
    bool is_new = tino_bits_has(newcomers->words, record->slot);
    if (is_new)
        tino_roster_remove(newcomers, record->slot);
    for (const tino_sense *sense = body->senses; sense < body->senses + body->sense_count; sense++) {
        if ((is_new || is_due(world, record, sense)) && !look(world, record, sense))
            tino_roster_add(newcomers, record->slot);
    }
}

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

static uint32_t common_period(const tino_world *world, const tino_breed *breed) {
    const tino_body *body = breed->origin->body;
    uint32_t common = 0;
    for (const tino_sense *sense = body->senses; sense < body->senses + body->sense_count; sense++) {
        const tino_recipe *every = &breed->code.recipes[sense->every];
        uint32_t period = every->form == TINO_FORM_FIXED ? tino_world_ticks(world, every->number) : 1;
        common = greatest_common_divisor(period, common);
    }
    return common;
}

// The next agent that may have a sense due, found without reading any record; 0 if there is none.
static uint32_t next_looker(const tino_world *world, uint32_t slot) {
    const tino_places *places = world->places;
    while ((slot = tino_next_slot(places, &places->sensing, slot)) != 0) {
        uint32_t period = places->layers.items[places->pins.items[slot].layer - 1].period;
        if (tino_has_turn(world, slot, period) || tino_bits_has(places->newcomers.words, slot))
            break;
    }
    return slot;
}

void tino_places_sense(tino_world *world) {
    tino_places *places = world->places;
    for (uint32_t i = 0; i < places->layers.count; i++) {
        if (places->layers.items[i].count > 0)
            places->layers.items[i].period = common_period(world, world->families.items[i]->breed);
    }
    for (uint32_t slot = next_looker(world, 0); slot != 0;) {
        tino_record *record = world->slots.items[slot];
        slot = next_looker(world, slot);
        if (slot != 0)
            tino_fetch_early(world->slots.items[slot], TINO_BODY_BYTES);
        if (!(record->flags & TINO_FLAGS_STOPPED))
            use_senses(world, record);
    }
}

void tino_senses_lose(tino_world *world, const tino_record *record) {
    for (uint32_t number = record->referrers; number != 0; number = world->links.items[number].next) {
        const tino_link *link = &world->links.items[number];
        tino_record *holder = world->slots.items[link->holder];
        if (holder && !(holder->flags & TINO_FLAG_GONE) &&
            tino_body_sense_of(holder->breed->origin->body, link->variable))
            tino_record_store(world, holder, link->variable + TINO_SENSE_DISTANCE, INFINITY);
    }
}
