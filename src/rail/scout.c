#include "rail/scout.h"

#include <math.h>

enum {
    GRASS_PRICE = 20,
    BRIDGED_PRICE = 600,    // of a tile of one track, on a bridge of middling length
    TUNNELLED_PRICE = 2500, // likewise, under what no bridge may pass over
};

double tino_rail_least_tile_cost(const tino_rail_weights *weights) {
    const double half_diagonal = 0.7071067811865476;
    return 2 * (RAIL_PIECE_PRICE + GRASS_PRICE) + half_diagonal * weights->tile;
}

// What one track pays to pass a tile, above the price of flat grass.
static int surcharge(const tino_rail_map *map, int tile) {
    const rail_kind_traits *traits = rail_traits(&map->cells[tile]);
    if (traits->free)
        return rail_max(0, traits->clearing - GRASS_PRICE);
    return !traits->spannable ? TUNNELLED_PRICE : traits->wet ? BRIDGED_PRICE : RAIL_FOUNDATION_PRICE;
}

static double climb_cost(const rail_terms *terms) {
    return isinf(terms->options->weights.climb) ? 0 : terms->options->weights.climb * RAIL_SCOUTED_CLIMB;
}

static tino_status neighbours(void *context, tino_search *search, uint64_t node, tino_visit visit) {
    (void)visit;
    const rail_terms *terms = ((const rail_scout *)context)->terms;
    const tino_rail_map *map = terms->map;
    int corner = (int)node;
    for (int heading = 0; heading < RAIL_HEADINGS; heading++) {
        int left = rail_tile_ahead(map, corner, heading, RAIL_LEFT);
        int right = rail_tile_ahead(map, corner, heading, RAIL_RIGHT);
        if (map->cells[left].kind == TINO_RAIL_VOID || map->cells[right].kind == TINO_RAIL_VOID)
            continue;
        int next = corner + rail_stride(map, heading);
        double cost = tino_rail_least_tile_cost(&terms->options->weights) + surcharge(map, left) +
                      surcharge(map, right) +
                      abs(map->cells[next].level - map->cells[corner].level) * climb_cost(terms);
        TINO_TRY(tino_search_offer(search, (uint64_t)next, cost, 0));
    }
    return TINO_OK;
}

static double least_cost_from_start(const rail_scout *scout, int corner) {
    const tino_rail_map *map = scout->terms->map;
    int tiles = abs(rail_x(map, corner) - scout->start_x) + abs(rail_y(map, corner) - scout->start_y);
    return tiles * tino_rail_least_tile_cost(&scout->terms->options->weights);
}

static double estimate(void *context, uint64_t node) {
    return least_cost_from_start(context, (int)node);
}

static bool is_start(void *context, uint64_t node) {
    const rail_scout *scout = context;
    return (int)node == rail_index(scout->terms->map, scout->start_x, scout->start_y);
}

tino_status tino_rail_scout(rail_scout *scout, int start, int goal, int max_nodes, tino_error *error) {
    scout->start_x = rail_x(scout->terms->map, start);
    scout->start_y = rail_y(scout->terms->map, start);
    tino_search_desc desc = { neighbours, estimate, is_start, scout, .max_nodes = (uint32_t)max_nodes };
    TINO_TRY(tino_search_begin(scout->search, &desc, error));
    tino_search_offer(scout->search, (uint64_t)goal, 0, 0);
    tino_status status = tino_search_advance(scout->search, 0, error);
    scout->horizon = status == TINO_OK ? tino_search_cost(scout->search, tino_search_goal(scout->search)) : 0;
    return status == TINO_NO_MEMORY ? status : TINO_OK;
}

double tino_rail_scouted_cost(const rail_scout *scout, int corner, int level) {
    if (scout->horizon == 0)
        return 0;
    tino_visit visit = tino_search_find(scout->search, (uint64_t)corner);
    double cost =
        visit ? tino_search_cost(scout->search, visit) : scout->horizon - least_cost_from_start(scout, corner);
    // The scout kept to the land. Track in a cutting or on an embankment is spared its way back.
    return fmax(0, cost - abs(level - scout->terms->map->cells[corner].level) * climb_cost(scout->terms));
}
