#include "path/bounds.h"

#include "path/grid.h"

double tino_grid_least_factor(const tino_grid *grid) {
    return tino_grid_range(grid).least;
}
