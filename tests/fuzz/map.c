// Reads any bytes as a map. If they are one, jump point search and A* must agree on it.
#include "tino/path.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static double cost_across(tino_grid *grid, bool astar) {
    tino_grid_desc size = tino_grid_describe(grid);
    tino_query query = { .goal = { size.width - 1, size.height - 1 }, .astar = astar, .nearest = true };
    tino_path path;
    return tino_grid_find(grid, &query, &path, NULL) == TINO_OK ? path.cost : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    tino_grid_map_desc desc = { .moves = length % 5 ? 8 : 4,
                                .corners = (tino_corners)(length % 3),
                                .blocked = length % 2 ? "#@" : NULL,
                                .factors['~'] = 3 };
    tino_grid *grid;
    tino_error error;
    if (tino_grid_parse((const char *)bytes, length, &desc, &grid, &error) != TINO_OK) {
        if (error.line < 1)
            abort();
        return 0;
    }
    if (fabs(cost_across(grid, false) - cost_across(grid, true)) > 1e-4)
        abort();
    tino_grid_release(grid);
    return 0;
}
