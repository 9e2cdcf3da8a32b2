// The record of changes, and the rules for clearing, raising and lowering land.
#include "rail/works.h"

#include <string.h>

enum {
    FELLED_TILES_RESENTED = 20, // a town that has lost the trees of this many tiles refuses stations
    FELLED_TILES_MARGIN = 2,    // for trees that grow while a plan is being built
};

tino_status tino_rail_draft(rail_works *works, const tino_rail_map *map, tino_error *error) {
    *works = (rail_works){ .map = &works->draft, .draft = *map };
    tino_rail_map *draft = works->map;
    size_t cells = (size_t)map->width * map->height;
    draft->cells = tino_resize(&map->allocator, NULL, cells, sizeof *map->cells);
    draft->felled.items = tino_alloc(&map->allocator, map->felled.count, sizeof *map->felled.items);
    if (!draft->cells || !draft->felled.items)
        return tino_no_memory(error);
    memcpy(draft->cells, map->cells, cells * sizeof *map->cells);
    for (uint32_t town = 0; town < map->felled.count; town++)
        draft->felled.items[town] = map->felled.items[town];
    return TINO_OK;
}

void tino_rail_works_free(rail_works *works) {
    const tino_allocator *allocator = &works->map->allocator;
    tino_free(allocator, works->changes.items);
    tino_free(allocator, works->commands.items);
    tino_free(allocator, works->draft.cells);
    tino_free(allocator, works->draft.felled.items);
}

static rail_refusal run_out_of_memory(rail_works *works) {
    works->out_of_memory = true;
    return "not enough memory";
}

static bool has_trees(const rail_cell *cell) {
    return cell->kind == TINO_RAIL_TREES || cell->kind == TINO_RAIL_WOODED_COAST;
}

static void count_felled(tino_rail_map *map, int tile, int change) {
    int town = tino_rail_authority(map, tile);
    if (town >= 0)
        map->felled.items[town] += change;
}

bool tino_rail_town_objects(const rail_works *works, int tile) {
    int town = tino_rail_authority(works->map, tile);
    int margin = works->careful ? FELLED_TILES_MARGIN : 0;
    return town >= 0 && works->map->felled.items[town] + margin >= FELLED_TILES_RESENTED;
}

// Doing and undoing ---------------------------------------------------------------------------------------------------

rail_refusal tino_rail_touch(rail_works *works, int index) {
    rail_change change = { index, works->map->cells[index] };
    return TINO_PUSH(&works->map->allocator, &works->changes, change) ? NULL : run_out_of_memory(works);
}

rail_mark tino_rail_mark(const rail_works *works) {
    return (rail_mark){ works->changes.count, works->commands.count, works->cost, works->earthworks_cost };
}

void tino_rail_undo(rail_works *works, rail_mark mark) {
    while (works->changes.count > mark.changes) {
        const rail_change *change = &works->changes.items[--works->changes.count];
        rail_cell *cell = &works->map->cells[change->index];
        if (has_trees(&change->before) && !has_trees(cell))
            count_felled(works->map, change->index, -1);
        *cell = change->before;
    }
    works->commands.count = mark.commands;
    works->cost = mark.cost;
    works->earthworks_cost = mark.earthworks_cost;
}

static rail_refusal follow_rules(rail_works *works, const tino_rail_command *command) {
    if (!rail_inside(works->map, command->x, command->y))
        return "it is outside the map";
    int index = rail_index(works->map, command->x, command->y);
    switch (command->verb) {
    case TINO_RAIL_RAISE:
        return tino_rail_move_corner(works, index, 1);
    case TINO_RAIL_LOWER:
        return tino_rail_move_corner(works, index, -1);
    case TINO_RAIL_CLEAR:
        return tino_rail_clear(works, index);
    case TINO_RAIL_LAY_TRACK:
        return tino_rail_do_track(works, command);
    case TINO_RAIL_BUILD_STATION:
        return tino_rail_do_station(works, command);
    case TINO_RAIL_BUILD_DEPOT:
        return tino_rail_do_depot(works, command);
    case TINO_RAIL_BUILD_BRIDGE:
        return tino_rail_do_bridge(works, command);
    case TINO_RAIL_BUILD_TUNNEL:
        return tino_rail_do_tunnel(works, command);
    case TINO_RAIL_BUILD_SIGNAL:
        return tino_rail_do_signal(works, command);
    }
    return "there is no such verb";
}

rail_refusal tino_rail_do(rail_works *works, tino_rail_command command) {
    rail_mark before = tino_rail_mark(works);
    rail_refusal refusal = follow_rules(works, &command);
    if (!refusal && !TINO_PUSH(&works->map->allocator, &works->commands, command))
        refusal = run_out_of_memory(works);
    if (refusal)
        tino_rail_undo(works, before);
    else if (command.verb == TINO_RAIL_RAISE || command.verb == TINO_RAIL_LOWER)
        works->earthworks_cost += works->cost - before.cost;
    return refusal;
}

rail_refusal tino_rail_lay(rail_works *works, int tile, tino_rail_piece piece) {
    const tino_rail_map *map = works->map;
    tino_rail_command command = { TINO_RAIL_LAY_TRACK, rail_x(map, tile), rail_y(map, tile), .piece = piece };
    return tino_rail_do(works, command);
}

// Clearing ------------------------------------------------------------------------------------------------------------

int tino_rail_clearing_price(const tino_rail_map *map, int tile) {
    const rail_cell *cell = &map->cells[tile];
    if (cell->kind == TINO_RAIL_COAST) {
        rail_slope slope = tino_rail_slope(map, tile);
        if (tino_rail_raised_corners(&slope) == 1)
            return RAIL_WATER_PRICE;
    }
    return rail_traits(cell)->clearing;
}

rail_refusal tino_rail_clear(rail_works *works, int tile) {
    rail_cell *cell = &works->map->cells[tile];
    if (cell->kind == TINO_RAIL_BARE)
        return NULL;
    int price = tino_rail_clearing_price(works->map, tile);
    if (price == RAIL_FIXED)
        return "something stands in the way";
    RAIL_TRY(tino_rail_touch(works, tile));
    if (has_trees(cell))
        count_felled(works->map, tile, 1);
    cell->kind = TINO_RAIL_BARE;
    works->cost += price;
    return NULL;
}

rail_refusal tino_rail_occupy(rail_works *works, int tile, tino_rail_kind kind) {
    rail_cell *cell = &works->map->cells[tile];
    if (!rail_traits(cell)->free)
        return rail_traits(cell)->wet ? "it is on water" : "something stands in the way";
    RAIL_TRY(tino_rail_clear(works, tile));
    RAIL_TRY(tino_rail_touch(works, tile));
    cell->kind = (uint8_t)kind;
    return NULL;
}

// Raising and lowering ------------------------------------------------------------------------------------------------

// Clears a tile, one of whose corners is about to go to `level`.
static rail_refusal disturb(rail_works *works, int tile, int level) {
    const rail_cell *cell = &works->map->cells[tile];
    if (cell->deck && (level >= cell->deck || cell->deck - level > RAIL_MOST_DROP))
        return "a bridge passes above";
    if (level < RAIL_TUNNEL_LEVELS && cell->tunnels >> level != 0)
        return "the land would sink to a tunnel";
    if (works->careful && (rail_traits(cell)->wet || level == 0))
        return "it would let the water in";
    return tino_rail_clear(works, tile);
}

// Each call goes one level further from the first corner's, so the depth is bounded by the ceiling.
rail_refusal tino_rail_move_corner(rail_works *works, int corner, int change) {
    tino_rail_map *map = works->map;
    int level = map->cells[corner].level + change;
    if (level < 0 || level > map->ceiling)
        return level < 0 ? "it is at sea level already" : "the land can go no higher";
    for (int heading = 0; heading < RAIL_HEADINGS; heading++)
        RAIL_TRY(disturb(works, rail_tile_ahead(map, corner, heading, RAIL_RIGHT), level));
    RAIL_TRY(tino_rail_touch(works, corner));
    map->cells[corner].level = (uint8_t)level;
    works->cost += RAIL_CORNER_PRICE;
    for (int heading = 0; heading < RAIL_HEADINGS; heading++) {
        int neighbour = corner + rail_stride(map, heading);
        if (abs(map->cells[neighbour].level - level) > 1)
            RAIL_TRY(tino_rail_move_corner(works, neighbour, change));
    }
    return NULL;
}

rail_refusal tino_rail_shape(rail_works *works, int corner, int lowest, int highest, double most_each) {
    const tino_rail_map *map = works->map;
    for (int level; level = map->cells[corner].level, level < lowest || level > highest;) {
        rail_mark before = tino_rail_mark(works);
        tino_rail_verb verb = level < lowest ? TINO_RAIL_RAISE : TINO_RAIL_LOWER;
        RAIL_TRY(tino_rail_do(works, (tino_rail_command){ verb, .x = rail_x(map, corner), .y = rail_y(map, corner) }));
        if ((double)(works->cost - before.cost) > most_each) {
            tino_rail_undo(works, before);
            return "it costs too much";
        }
    }
    return NULL;
}
