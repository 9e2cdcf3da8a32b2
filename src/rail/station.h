// The layout of a terminus. Path signals let a train cross the switches only when its whole way is free.
//
//      platforms    fan  crossover
//      =========  ---\                      Each half of the platforms fans in to one track, and the crossover lets
//      =========  ----\---\ /--<--  home    a train reach either half from the home track, and the outward track
//                          X     o          from either. No two pieces in a row make a bend of 90°.
//      =========  ----/---/ \-->--  out
//      =========  ---/
#ifndef TINO_RAIL_STATION_H
#define TINO_RAIL_STATION_H

#include "rail/pieces.h"

typedef struct {
    int platforms, length;
} rail_station_size;

/// The tiles of the plot that a station needs: along the way that it faces, and across it.
int tino_rail_plot_depth(rail_station_size size);
int tino_rail_plot_breadth(rail_station_size size);

/// The gate where the line leaves a station's plot.
rail_gate tino_rail_station_gate(const tino_rail_map *map, rail_station_size size, const tino_rail_site *plot,
                                 int facing);

/// The platforms behind a gate.
tino_rail_station tino_rail_station_at(const tino_rail_map *map, rail_station_size size, rail_gate gate);

/// Each builds on a level plot. The switches come apart, since they fell trees that a town would hold against us.
rail_refusal tino_rail_build_platforms(rail_works *works, rail_station_size size, rail_gate gate);
rail_refusal tino_rail_build_switches(rail_works *works, rail_station_size size, rail_gate gate);

#endif
