// Reads building commands for a small map with a ridge. Those that are accepted must build, at their price.
#include "tino/rail.h"

#include <stdlib.h>

enum {
    SIDE = 24,
    RIDGE_X = 12
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t heights[SIDE * SIDE];
    for (int corner = 0; corner < SIDE * SIDE; corner++)
        heights[corner] = abs(corner % SIDE - RIDGE_X) < 3 ? 2 : corner % SIDE < SIDE - 4;
    tino_rail_map_desc desc = { .width = SIDE, .height = SIDE, .heights = heights };
    tino_rail_map *map;
    tino_rail_plan *plan;
    int64_t cost;
    if (tino_rail_map_create(&desc, &map, NULL) != TINO_OK)
        abort();
    if (tino_rail_plan_parse(map, (const char *)data, size, &plan, NULL) == TINO_OK &&
        (tino_rail_map_build(map, plan, &cost, NULL) != TINO_OK || cost != tino_rail_plan_facts(plan).cost))
        abort();
    tino_rail_plan_destroy(plan);
    tino_rail_map_destroy(map);
    return 0;
}
