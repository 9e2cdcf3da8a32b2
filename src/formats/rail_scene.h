// Railway land drawn as the game shows it: from above and to one side, with +x to the lower left.
#ifndef TINO_FORMATS_RAIL_SCENE_H
#define TINO_FORMATS_RAIL_SCENE_H

#include "formats/picture.h"
#include "tino/rail_formats.h"

enum {
    RAIL_FILL_COLOUR = 0xE8963C,
    RAIL_CUT_COLOUR = 0xA865C9,
    RAIL_TRACK_COLOUR = 0x26221F,
    RAIL_BRIDGE_COLOUR = 0xC8402E,
    RAIL_TUNNEL_COLOUR = 0xF6F1E4,
    RAIL_STATION_COLOUR = 0xF5D547,
    RAIL_DEPOT_COLOUR = 0x2F6FD0,
    RAIL_SIGNAL_COLOUR = 0x35F06B,
    RAIL_SEA_COLOUR = 0x3F78A8,
};

typedef struct {
    tino_picture *picture;
    const tino_rail_map *before, *after; ///< the plan is built
    int width, height;                   ///< of the picture, in pixels
    double scale;                        ///< pixels across half a tile
    tino_point origin;                   ///< where corner (0, 0) falls, at level 0
} rail_scene;

tino_point tino_rail_project(const rail_scene *scene, double x, double y, double level);

/// The land and all that stands on it.
void tino_rail_draw_land(const rail_scene *scene);

/// What the map does not show of a plan: its tunnels, the rails on its bridges, and its signals.
void tino_rail_draw_tracks(const rail_scene *scene, const tino_rail_facts *facts);

/// A level rectangle of tiles.
void tino_rail_draw_plot(const rail_scene *scene, const tino_rail_site *site, tino_colour colour);

#endif
