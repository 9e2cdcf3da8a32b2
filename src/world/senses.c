// Sight: on request, and for the senses that a behaviour declares.
#include "behaviour/turn.h"
#include "world/places.h"

static const double FULL_TURN = 6.283185307179586;

// Sight ---------------------------------------------------------------------------------------------------------------

typedef struct {
    tino_point from, facing;
    double least_cosine; ///< of the angle between `facing` and what it sees
} eye;

static eye eye_of(const tino_record *record, double angle) {
    const double rounding = 1e-12; // so that a place right on the cone's edge is inside it
    if (angle >= FULL_TURN)
        return (eye){ .from = tino_record_point(record), .least_cosine = -1 };
    double heading = record->values[TINO_BODY_HEADING];
    return (eye){ tino_record_point(record), { cos(heading), sin(heading) }, cos(angle / 2) - rounding };
}

static bool eye_sees(const eye *viewer, const tino_grid *grid, tino_point point, double distance) {
    double ahead = (point.x - viewer->from.x) * viewer->facing.x + (point.y - viewer->from.y) * viewer->facing.y;
    return ahead >= viewer->least_cosine * distance &&
           (!grid || tino_grid_line(grid, viewer->from.x, viewer->from.y, point.x, point.y, NULL));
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
    eye viewer = eye_of(record, limits.angle);
    double distance = tino_point_distance(viewer.from, point);
    *seen =
        distance <= limits.range && isfinite(distance) && eye_sees(&viewer, tino_world_grid(world), point, distance);
    return TINO_OK;
}

// Senses --------------------------------------------------------------------------------------------------------------

static const tino_neighbour NOBODY = { 0, INFINITY };

static tino_neighbour nearest_in_sight(tino_world *world, const tino_record *record, const tino_sense *sense) {
    const tino_family *kind = sense->desc.kind ? tino_family_named(world, sense->desc.kind) : NULL;
    double range = tino_record_number(record, sense->range), angle = tino_record_number(record, sense->angle);
    if ((sense->desc.kind && !kind) || !(range >= 0 && angle >= 0))
        return NOBODY;
    eye viewer = eye_of(record, angle);
    const tino_places *places = world->places;
    tino_search_around search = tino_around_begin(world, viewer.from, range, kind, true);
    for (tino_neighbour other; tino_around_next(&search, &other);) {
        if (other.slot != record->slot &&
            eye_sees(&viewer, places->grid, places->pins.items[other.slot].point, other.distance))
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

// Agents take turns by id, so that a crowd that was spawned together spreads its looking over the period.
static bool is_due(const tino_world *world, const tino_record *record, const tino_sense *sense) {
    uint32_t period = tino_world_ticks(world, tino_record_number(record, sense->every));
    uint32_t steps_taken = (uint32_t)(world->tick - 1), elders = (uint32_t)(record->id - 1);
    return period != TINO_FOREVER && (steps_taken + elders) % period == 0;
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

void tino_places_sense(tino_world *world) {
    for (uint32_t slot = 0; (slot = tino_next_slot(world->places, &world->places->sensing, slot)) != 0;) {
        tino_record *record = world->slots.items[slot];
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
