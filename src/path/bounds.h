// What walkers need to know of a grid beyond its public interface.
#ifndef TINO_PATH_BOUNDS_H
#define TINO_PATH_BOUNDS_H

#include "tino/path.h"

/// The least that a unit of distance can cost.
double tino_grid_least_factor(const tino_grid *grid);

#endif
