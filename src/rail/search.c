// The search for a path of double-track pieces, as a graph for the general A*.
#include "base/bits.h"
#include "rail/planner.h"

#include <math.h>

enum {
    DIRECTIONS = 8,           // of track, 45° apart
    SECTORS = 2 * DIRECTIONS, // of a displacement: along each direction, or between it and the next
    SCOUT_SHARE = 2,          // of `max_nodes`, as a divisor
    FIRST_SLICE = 100,        // expansions for each tile between the ends
    LATER_SLICE = 25,         // likewise
    SLICE_SHARE = 32,         // the largest slice, as a divisor of `max_nodes`
    USUAL_TILES = 100,        // a shorter line gets as much work as one this long
};

// The estimate leaves out foundations and detours, so a search that trusted it would flood the map. It is inflated
// enough at first to find a line within a few percent of the best, and more after each slice of work that finds none.
static const double FIRST_GREED = 1.3, GREED_GROWTH = 1.1, MOST_GREED = 4;

static const double FAVOURED_SHARE = 0.7; // of its cost, that a piece of an earlier path is charged

typedef struct {
    const rail_planner *planner;
    const uint64_t *favoured; // or NULL
    const rail_scout *scout;  // or NULL
    rail_gate goal;
    int goal_x, goal_y, goal_level;
    double bends_left[DIRECTIONS][SECTORS]; // their weight
} graph;

// Nodes ---------------------------------------------------------------------------------------------------------------

enum {
    HEADING_SHIFT = 32,
    DRIFT_SHIFT = 40,
    GRADE_SHIFT = 48
};

static uint64_t node_of(rail_gate gate) {
    return (uint64_t)gate.corner | (uint64_t)gate.heading << HEADING_SHIFT |
           (uint64_t)(gate.drift - RAIL_LEFT) << DRIFT_SHIFT | (uint64_t)gate.grade << GRADE_SHIFT;
}

static rail_gate gate_of(uint64_t node) {
    return (rail_gate){
        .corner = (int)(uint32_t)node,
        .heading = (uint8_t)(node >> HEADING_SHIFT),
        .drift = (uint8_t)(node >> DRIFT_SHIFT) + RAIL_LEFT,
        .grade = (uint8_t)(node >> GRADE_SHIFT),
    };
}

static uint32_t favour_bit(rail_gate gate) {
    return (uint32_t)(gate.corner * RAIL_HEADINGS + gate.heading);
}

// The estimate --------------------------------------------------------------------------------------------------------

static int sector_of(int dx, int dy) {
    int quadrant = dx > 0 && dy >= 0 ? 0 : dy > 0 ? 1 : dx < 0 ? 2 : 3;
    int along = abs(rail_along_y(quadrant) ? dy : dx), across = abs(rail_along_y(quadrant) ? dx : dy);
    int within = across == 0 ? 0 : across < along ? 1 : across == along ? 2 : 3;
    return quadrant * (SECTORS / RAIL_HEADINGS) + within;
}

// On its way, track must point along the directions on both sides of the sector. It may get to them, and then to its
// last direction, by going either way round.
static int bends_through(int first, int sector, int last) {
    int fewest = 2 * DIRECTIONS;
    for (int sector_lap = -DIRECTIONS; sector_lap <= DIRECTIONS; sector_lap += DIRECTIONS) {
        int low = sector / 2 + sector_lap, high = (sector + 1) / 2 + sector_lap;
        for (int end = last - DIRECTIONS; end <= last + DIRECTIONS; end += DIRECTIONS) {
            int low_first = abs(first - low) + abs(high - end), high_first = abs(first - high) + abs(low - end);
            fewest = rail_min(fewest, high - low + rail_min(low_first, high_first));
        }
    }
    return fewest;
}

int tino_rail_least_bends(int from_heading, int dx, int dy, int to_heading) {
    return bends_through(2 * from_heading, sector_of(dx, dy), 2 * to_heading);
}

static double estimate(void *context, uint64_t node) {
    const graph *way = context;
    const rail_terms *terms = &way->planner->terms;
    rail_gate gate = gate_of(node);
    int dx = way->goal_x - rail_x(terms->map, gate.corner), dy = way->goal_y - rail_y(terms->map, gate.corner);
    if (dx == 0 && dy == 0)
        return 0;
    int direction = (2 * gate.heading + gate.drift + DIRECTIONS) % DIRECTIONS;
    int level = gate.grade ? gate.grade : terms->map->cells[gate.corner].level;
    // A track may be one above the corner beside it, so one level apart may be no climb at all.
    double climbs = rail_weigh(abs(level - way->goal_level) - (isinf(terms->options->weights.climb) != 0),
                               terms->options->weights.climb);
    double cost = (abs(dx) + abs(dy)) * tino_rail_least_tile_cost(&terms->options->weights) + climbs;
    if (way->scout)
        cost = fmax(cost, tino_rail_scouted_cost(way->scout, gate.corner, level) + (1 - RAIL_SCOUTED_CLIMB) * climbs);
    return cost + way->bends_left[direction][sector_of(dx, dy)];
}

// The graph -----------------------------------------------------------------------------------------------------------

static bool is_shunned(const rail_planner *planner, rail_gate gate) {
    for (int i = 0; i < planner->shunned_count; i++) {
        if (planner->shunned[i].corner == gate.corner && planner->shunned[i].heading == gate.heading)
            return true;
    }
    return false;
}

static tino_status neighbours(void *context, tino_search *search, uint64_t node, tino_visit visit) {
    (void)visit;
    const graph *way = context;
    const rail_terms *terms = &way->planner->terms;
    rail_pieces pieces;
    tino_rail_list_pieces(terms, gate_of(node), &pieces);
    for (int i = 0; i < pieces.count; i++) {
        rail_gate to = pieces.items[i].to;
        double cost = pieces.items[i].cost;
        if (to.corner == way->goal.corner) {
            cost += rail_weigh(abs(to.drift), terms->options->weights.bend);
            if (to.heading != way->goal.heading || to.grade || isinf(cost))
                continue;
        } else if (is_shunned(way->planner, to)) {
            continue;
        }
        if (way->favoured && tino_bits_has(way->favoured, favour_bit(to)))
            cost *= FAVOURED_SHARE;
        TINO_TRY(tino_search_offer(search, node_of(to), cost, 0));
    }
    return TINO_OK;
}

static bool is_goal(void *context, uint64_t node) {
    const graph *way = context;
    rail_gate gate = gate_of(node);
    return gate.corner == way->goal.corner && gate.heading == way->goal.heading;
}

static void aim(graph *way, const rail_planner *planner, rail_gate goal) {
    const tino_rail_map *map = planner->works.map;
    *way = (graph){
        .planner = planner,
        .goal = goal,
        .goal_x = rail_x(map, goal.corner),
        .goal_y = rail_y(map, goal.corner),
        .goal_level = map->cells[goal.corner].level,
    };
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        for (int sector = 0; sector < SECTORS; sector++)
            way->bends_left[direction][sector] =
                rail_weigh(bends_through(direction, sector, 2 * goal.heading), planner->options.weights.bend);
    }
}

// In expansions. A search with few nodes to spend must turn greedy before it runs out of them.
static uint64_t slice_of(const graph *way, rail_gate start, int per_tile) {
    const tino_rail_map *map = way->planner->works.map;
    int tiles = abs(way->goal_x - rail_x(map, start.corner)) + abs(way->goal_y - rail_y(map, start.corner));
    int most = way->planner->options.max_nodes / SLICE_SHARE;
    return (uint64_t)rail_max(1, rail_min(rail_max(tiles, USUAL_TILES) * per_tile, most));
}

static tino_status run(rail_planner *planner, graph *way, rail_gate start, double greed, int most_nodes) {
    tino_search *search = planner->search;
    tino_search_desc desc = {
        neighbours, estimate, is_goal, way, .weight = greed, .max_nodes = (uint32_t)rail_max(most_nodes, 1),
    };
    TINO_TRY(tino_search_begin(search, &desc, planner->error));
    tino_search_offer(search, node_of(start), 0, 0);
    tino_status status = tino_search_advance(search, slice_of(way, start, FIRST_SLICE), planner->error);
    while (status == TINO_PENDING) {
        greed = fmin(greed * GREED_GROWTH, MOST_GREED);
        TINO_TRY(tino_search_set_weight(search, greed, planner->error));
        status =
            tino_search_advance(search, greed < MOST_GREED ? slice_of(way, start, LATER_SLICE) : 0, planner->error);
    }
    planner->expanded += tino_search_expanded(search);
    return status;
}

static tino_status append_route(rail_planner *planner) {
    const tino_search *search = planner->search;
    tino_visit visit = tino_search_goal(search);
    uint32_t first = planner->path.count - 1, count = first + (uint32_t)tino_search_route(search, visit, NULL, 0);
    if (!TINO_RESERVE(rail_allocator(planner), &planner->path, count))
        return tino_no_memory(planner->error);
    planner->path.count = count;
    for (; visit; visit = tino_search_parent(search, visit))
        planner->path.items[--count] = gate_of(tino_search_node(search, visit));
    return TINO_OK;
}

tino_status tino_rail_extend_path(rail_planner *planner, rail_gate goal, bool favour_earlier) {
    graph way;
    aim(&way, planner, goal);
    way.favoured = favour_earlier ? planner->favoured : NULL;
    rail_gate start = planner->path.items[planner->path.count - 1];
    int most_corners = rail_max(1, planner->options.max_nodes / SCOUT_SHARE);
    TINO_TRY(tino_rail_scout(&planner->scout, start.corner, goal.corner, most_corners, planner->error));
    way.scout = &planner->scout;
    TINO_TRY(run(planner, &way, start, FIRST_GREED, planner->options.max_nodes));
    return append_route(planner);
}

tino_status tino_rail_favour_path(rail_planner *planner) {
    const tino_rail_map *map = planner->works.map;
    tino_free(&map->allocator, planner->favoured);
    uint32_t words = tino_bits_words((uint32_t)(map->width * map->height * RAIL_HEADINGS));
    planner->favoured = tino_alloc(&map->allocator, words, sizeof *planner->favoured);
    if (!planner->favoured)
        return tino_no_memory(planner->error);
    for (uint32_t i = 0; i < planner->path.count; i++)
        tino_bits_add(planner->favoured, favour_bit(planner->path.items[i]));
    return TINO_OK;
}

tino_status tino_rail_check_way_out(rail_planner *planner, rail_gate from, rail_gate to, int max_nodes) {
    graph way;
    aim(&way, planner, to);
    tino_status status = run(planner, &way, from, MOST_GREED, max_nodes);
    return status == TINO_LIMIT ? TINO_OK : status;
}
