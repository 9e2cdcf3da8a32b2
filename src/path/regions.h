// What is known of which cells can't reach each other, so that a hopeless search is not repeated.
//
// Cells in different regions are cut off from each other; cells in one region may be connected. At first the grid is
// one region. A failed search splits off what it flooded, opening a cell joins the regions round it, and blocking a
// cell needs no work at all.
#ifndef TINO_PATH_REGIONS_H
#define TINO_PATH_REGIONS_H

#include "path/grid.h"

/// False if there is surely no path between two open cells.
bool tino_regions_may_connect(tino_grid *grid, tino_cell from, tino_cell to);

/// Makes a region of exactly what an open cell can reach. Gives up, with TINO_PENDING, at about `most_cells`.
tino_status tino_regions_isolate(tino_grid *grid, tino_cell cell, uint64_t most_cells);

/// The cell of the start's region that is nearest to one of the goals, which may lie anywhere.
tino_cell tino_regions_nearest(tino_grid *grid, tino_cell start, const tino_cell *goals, size_t count);

/// To be called when a cell has been opened.
void tino_regions_open(tino_grid *grid, tino_cell cell);

void tino_regions_free(tino_grid *grid);

#endif
