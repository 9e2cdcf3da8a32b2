// Reads a map and plans on it. Whatever is planned must build, at its price.
#include "tino/rail.h"

#include <stdlib.h>

enum {
    MOST_NODES = 4000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void build(tino_rail_map *map, tino_rail_plan *plan) {
    int64_t cost;
    if (plan && (tino_rail_map_build(map, plan, &cost, NULL) != TINO_OK || cost != tino_rail_plan_facts(plan).cost))
        abort();
    tino_rail_plan_destroy(plan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tino_rail_map *map;
    tino_error error;
    if (tino_rail_map_parse(NULL, (const char *)data, size, &map, &error) != TINO_OK) {
        if (error.line < 1)
            abort();
        return 0;
    }
    tino_rail_options options = tino_rail_default_options();
    options.max_nodes = MOST_NODES;
    options.earthworks = (tino_rail_earthworks)(size % (TINO_RAIL_NO_EARTHWORKS + 1));
    tino_rail_plan *plan;
    size_t count;
    const tino_rail_industry *industries = tino_rail_map_industries(map, &count);
    if (count >= 2) {
        tino_rail_route_end from = { .place.id = industries[0].id }, to = { .place.id = industries[1].id };
        tino_rail_plan_route(map, from, to, NULL, &options, &plan, NULL);
        build(map, plan);
    }
    tino_rail_track_end first = { 1, 1, TINO_RAIL_PLUS_X };
    tino_rail_track_end last = { tino_rail_map_width(map) - 3, tino_rail_map_height(map) - 2, TINO_RAIL_PLUS_Y };
    tino_rail_plan_track(map, first, last, &options, &plan, NULL);
    build(map, plan);
    tino_rail_map_destroy(map);
    return 0;
}
