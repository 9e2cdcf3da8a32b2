// A rough search, back from the goal, that tells the real one what lies ahead. It moves from corner to corner with no
// heading and no earthworks, so it has a twentieth of the nodes, and yet it sees every hill, lake and town.
#ifndef TINO_RAIL_SCOUT_H
#define TINO_RAIL_SCOUT_H

#include "rail/pieces.h"
#include "tino/search.h"

/// The share of a climb's weight that the scout charges, since earthworks can avoid many of those that it meets.
#define RAIL_SCOUTED_CLIMB 0.5

typedef struct {
    tino_search *search; ///< borrowed
    const rail_terms *terms;
    int start_x, start_y;
    double horizon; ///< no way from the start through a corner that was not reached costs less
} rail_scout;

/// Explores from `goal` until it reaches `start`, or has reached `max_nodes` corners.
tino_status tino_rail_scout(rail_scout *scout, int start, int goal, int max_nodes, tino_error *error);

/// Roughly what it costs to get to the goal from a corner at some level, but for bends; 0 if nothing is known.
double tino_rail_scouted_cost(const rail_scout *scout, int corner, int level);

/// The cost of a tile of double track over flat grass, when it is part of a diagonal.
double tino_rail_least_tile_cost(const tino_rail_weights *weights);

#endif
