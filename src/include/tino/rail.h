/// Railways: stations and signalled double track, planned over hilly land by the rules and prices of OpenTTD.
///
/// Tile (x, y) lies between corners (x, y) and (x + 1, y + 1). Heights are whole levels, 0 being the sea, and money is
/// in the game's pounds. Planning only reads a map, so several threads may plan on one while nothing changes it.
#ifndef TINO_RAIL_H
#define TINO_RAIL_H

#include "tino/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The land, and all that stands on it.
typedef struct tino_rail_map tino_rail_map;

/// Commands in an order that builds, and facts about them. It holds nothing of the map that it was made for.
typedef struct tino_rail_plan tino_rail_plan;

/// The limits of maps and plans.
enum {
    TINO_RAIL_MIN_SIDE = 8,    ///< tiles along a map's side
    TINO_RAIL_MAX_SIDE = 4096, ///< the same
    TINO_RAIL_MAX_HEIGHT = 100,
    TINO_RAIL_MAX_PLACES = 20000, ///< towns, and likewise industries
    TINO_RAIL_MAX_CARGOES = 32,   ///< in one list
    TINO_RAIL_MAX_PLOT = 32,      ///< tiles along the side of a plot or an industry, and of a plot's reach
    TINO_RAIL_MAX_STATION = 12,   ///< platforms, and tiles along one
    TINO_RAIL_MAX_SPAN = 64,      ///< tiles between the ends of a bridge or tunnel
    TINO_RAIL_CATCHMENT = 4,      ///< tiles that a station reaches on every side
};

/// A way to travel, or the side of a tile that lies that way. Each is a right turn from the one before.
typedef enum {
    TINO_RAIL_PLUS_X,
    TINO_RAIL_PLUS_Y,
    TINO_RAIL_MINUS_X,
    TINO_RAIL_MINUS_Y,
} tino_rail_heading;

/// A piece of single track. The first four cut off corner (x, y), (x + 1, y), (x + 1, y + 1) and (x, y + 1).
typedef enum {
    TINO_RAIL_N,
    TINO_RAIL_W,
    TINO_RAIL_S,
    TINO_RAIL_E,
    TINO_RAIL_X,
    TINO_RAIL_Y,
} tino_rail_piece;

/// What is on a tile. Those up to TINO_RAIL_VOID have the map file's symbols `.,kftcC~r-|+BUHIo#`, in that order.
typedef enum {
    TINO_RAIL_GRASS,
    TINO_RAIL_ROUGH,
    TINO_RAIL_ROCKS,
    TINO_RAIL_FIELD,
    TINO_RAIL_TREES,
    TINO_RAIL_COAST,
    TINO_RAIL_WOODED_COAST,
    TINO_RAIL_SEA,
    TINO_RAIL_RIVER,
    TINO_RAIL_ROAD_X,
    TINO_RAIL_ROAD_Y,
    TINO_RAIL_JUNCTION,
    TINO_RAIL_BRIDGE_HEAD,
    TINO_RAIL_PORTAL,
    TINO_RAIL_HOUSE,
    TINO_RAIL_INDUSTRY,
    TINO_RAIL_OBJECT,
    TINO_RAIL_VOID,
    TINO_RAIL_BARE, ///< just cleared or reshaped
    TINO_RAIL_TRACK,
    TINO_RAIL_CROSSING,
    TINO_RAIL_STATION,
    TINO_RAIL_DEPOT,
} tino_rail_kind;

/// The name of a heading ("+x"), a piece ("N") or a kind ("grass"). The strings are static.
TINO_API const char *tino_rail_heading_name(tino_rail_heading heading);
TINO_API const char *tino_rail_piece_name(tino_rail_piece piece);
TINO_API const char *tino_rail_kind_name(tino_rail_kind kind);

// Maps ----------------------------------------------------------------------------------------------------------------

/// A map made from a game's own land. Its outermost tiles are void.
typedef struct {
    tino_allocator allocator;
    int width, height;
    const uint8_t *heights; ///< `width * height` corners, row by row; neighbours differ by at most 1
    const char *kinds;      ///< as many of the map file's symbols; NULL gives grass, with sea and coast at level 0
    bool smooth;            ///< cuts down land that is too steep, in place of refusing it
} tino_rail_map_desc;

/// A map made from a seed: an island with hills, lakes, woods, towns and industries.
typedef struct {
    tino_allocator allocator;
    uint64_t seed;
    int width, height; ///< 0 means 128
    int peak;          ///< the level that the hills rise to, at most; 0 means 8
} tino_rail_island_desc;

/// Each makes a map that the caller destroys. Nothing that they are given is kept. `allocator` may be NULL.
TINO_API tino_status tino_rail_map_create(const tino_rail_map_desc *desc, tino_rail_map **map, tino_error *error);
TINO_API tino_status tino_rail_map_generate(const tino_rail_island_desc *desc, tino_rail_map **map, tino_error *error);
TINO_API tino_status tino_rail_map_parse(const tino_allocator *allocator, const char *text, size_t length,
                                         tino_rail_map **map, tino_error *error);

/// `map` may be NULL.
TINO_API void tino_rail_map_destroy(tino_rail_map *map);

/// A copy with the same allocator, to try things on. The caller destroys it.
TINO_API tino_status tino_rail_map_copy(const tino_rail_map *map, tino_rail_map **copy, tino_error *error);

/// Tiles along x, and along y.
TINO_API int tino_rail_map_width(const tino_rail_map *map);
TINO_API int tino_rail_map_height(const tino_rail_map *map);

/// A copy of what is on one tile.
typedef struct {
    tino_rail_kind kind;
    int level;       ///< of corner (x, y)
    unsigned pieces; ///< bit `1 << piece` for each piece of track, platforms and the ends of our spans included
    int deck;        ///< the level of a bridge above, or of this head's own; 0 if there is none
    bool deck_along_y;
} tino_rail_tile;

/// Outside the map, a void tile at level 0.
TINO_API tino_rail_tile tino_rail_map_tile(const tino_rail_map *map, int x, int y);

// Towns and industries ------------------------------------------------------------------------------------------------

/// Something that an industry makes or takes.
typedef struct {
    const char *name; ///< such as "COAL"
    int amount;       ///< units made in a month; unused in a list of what is accepted
} tino_rail_cargo;

/// A town's houses are those that are nearest to its centre, and within 40 tiles along the axes.
typedef struct {
    int id, x, y, population;
    const char *name;
} tino_rail_town;

/// Covers a rectangle of tiles from (x, y). One that a map gives out points into that map.
typedef struct {
    int id, x, y, width, height;
    const char *name;
    const tino_rail_cargo *produces, *accepts;
    int produces_count, accepts_count;
} tino_rail_industry;

/// Each copies the place, and gives it the next id. An industry needs tiles that are free, or of its kind already.
TINO_API tino_status tino_rail_map_add_town(tino_rail_map *map, tino_rail_town *town, tino_error *error);
TINO_API tino_status tino_rail_map_add_industry(tino_rail_map *map, tino_rail_industry *industry, tino_error *error);

/// In order of id. Borrowed until a place is added.
TINO_API const tino_rail_town *tino_rail_map_towns(const tino_rail_map *map, size_t *count);
TINO_API const tino_rail_industry *tino_rail_map_industries(const tino_rail_map *map, size_t *count);

/// Names a town or an industry.
typedef struct {
    bool is_town;
    int id;
} tino_rail_place;

// Plans ---------------------------------------------------------------------------------------------------------------

/// What a command does.
typedef enum {
    TINO_RAIL_RAISE,
    TINO_RAIL_LOWER,
    TINO_RAIL_CLEAR,
    TINO_RAIL_LAY_TRACK,
    TINO_RAIL_BUILD_STATION,
    TINO_RAIL_BUILD_DEPOT,
    TINO_RAIL_BUILD_BRIDGE,
    TINO_RAIL_BUILD_TUNNEL,
    TINO_RAIL_BUILD_SIGNAL,
} tino_rail_verb;

/// One thing to build. Only the fields of its verb count.
typedef struct {
    tino_rail_verb verb;
    int x, y;              ///< the corner that moves, or the tile; a station's lowest-numbered one
    int other_x, other_y;  ///< a bridge's far head, the tile at a depot's door, or the one that a signal faces
    tino_rail_piece piece; ///< of track; a station's axis
    int platforms, length; ///< of a station
    int type;              ///< of a bridge, 0 to 9
} tino_rail_command;

/// What carries a step of track.
typedef enum {
    TINO_RAIL_ON_GROUND,
    TINO_RAIL_ON_CROSSING,
    TINO_RAIL_ON_BRIDGE, ///< heads included
    TINO_RAIL_IN_TUNNEL, ///< portals included
} tino_rail_way;

/// One tile of one track, as a train passes it.
typedef struct {
    int x, y;
    tino_rail_piece piece;
    tino_rail_heading heading; ///< the side that the train leaves by
    int level, rise;           ///< its level there, and the change since it entered the tile
    tino_rail_way way;
    bool signal; ///< a train waits before this tile until the way to the next signal, or to a platform, is free
} tino_rail_step;

/// A terminus. Its switches lie between the platforms and the ends of the two tracks.
typedef struct {
    int x, y, width, height;  ///< the platforms' tiles
    tino_rail_heading facing; ///< the way that trains leave
} tino_rail_station;

/// The arrays are borrowed from the plan. What a plan lacks is zero.
typedef struct {
    int64_t cost, earthworks_cost; ///< the second is the part of the first that raises and lowers land
    int turns, climbs, length;     ///< along `tracks[0]`: 45° bends, changes of level, and tiles
    int bridges, tunnels;          ///< each of two tracks
    int most_trains;               ///< a route can't deadlock with this many, if none is longer than a platform
    uint64_t expanded;             ///< nodes, by all the searches that planning took
    const tino_rail_command *commands;
    size_t command_count;
    const tino_rail_step *tracks[2]; ///< out and back; trains keep to the right
    size_t track_lengths[2];
    bool is_route; ///< it has what follows
    tino_rail_station stations[2];
    int depot_x, depot_y;
    const char *cargo;
} tino_rail_facts;

/// What a plan holds. The pointers last as long as it does.
TINO_API tino_rail_facts tino_rail_plan_facts(const tino_rail_plan *plan);

/// Appends the commands as text, one a line.
TINO_API tino_status tino_rail_plan_write(const tino_rail_plan *plan, tino_text *text, tino_error *error);

/// Reads such text, and does it on a copy of `map`. A command that the rules refuse gives TINO_NOT_FOUND at its line.
/// The plan has commands and costs, but no tracks. The caller destroys it.
TINO_API tino_status tino_rail_plan_parse(const tino_rail_map *map, const char *text, size_t length,
                                          tino_rail_plan **plan, tino_error *error);

/// `plan` may be NULL.
TINO_API void tino_rail_plan_destroy(tino_rail_plan *plan);

/// Does every command, or none: if the map has changed so that one is refused, it gives TINO_NOT_FOUND with the
/// command's number as the line. `cost`, which may be NULL, gets what was paid.
TINO_API tino_status tino_rail_map_build(tino_rail_map *map, const tino_rail_plan *plan, int64_t *cost,
                                         tino_error *error);

// Planning ------------------------------------------------------------------------------------------------------------
// A plan that can't be made gives TINO_NOT_FOUND, with a message that begins "no site", "no way through",
// "over budget" or "no cargo". A plan that is made is the caller's to destroy.

/// How the land under the track is reshaped.
typedef enum {
    TINO_RAIL_GRADED,        ///< the search weighs cuttings and embankments against climbs and bends
    TINO_RAIL_LEVELLED,      ///< Rios's method: search, level the straight stretches, and search again
    TINO_RAIL_NO_EARTHWORKS, ///< the track follows the land; stations are still levelled
} tino_rail_earthworks;

/// What it is worth paying to avoid one of each, on top of its price. Infinity forbids it.
typedef struct {
    double bend, climb, bridge, tunnel, crossing, tile;
} tino_rail_weights;

/// Zero means something for most of these, so start from `tino_rail_default_options`.
typedef struct {
    tino_rail_weights weights;
    tino_rail_earthworks earthworks;
    double budget;              ///< for the whole plan
    double earthworks_budget;   ///< along the track
    double corner_budget;       ///< for moving one corner by one level there, with all that it drags along
    int max_bridge, max_tunnel; ///< tiles between the ends; 0 forbids them
    int bridge_speed;           ///< km/h; the cheapest bridge that is this fast is built, or else the fastest
    int signal_spacing;         ///< tiles, at least; a route's is never under its platforms' length
    int max_nodes;              ///< that one search may reach, at about 60 bytes each
    int platforms, length;      ///< of a route's stations
    double site_budget;         ///< for levelling each of them
    double cost_weight;         ///< as in `tino_rail_site_request`
} tino_rail_options;

/// The options that a NULL pointer stands for.
TINO_API tino_rail_options tino_rail_default_options(void);

/// The two tiles, side by side, at an end of double track: (x, y) is the lower-numbered.
typedef struct {
    int x, y;
    tino_rail_heading heading;
} tino_rail_track_end;

/// Plans signalled double track, both ends included. `options` may be NULL.
TINO_API tino_status tino_rail_plan_track(const tino_rail_map *map, tino_rail_track_end from, tino_rail_track_end to,
                                          const tino_rail_options *options, tino_rail_plan **plan, tino_error *error);

/// The place that a station is to serve.
typedef struct {
    tino_rail_place place;
    bool must_face; ///< the station faces `facing`, and not the best way
    tino_rail_heading facing;
} tino_rail_route_end;

/// Plans two stations, the track between them and a depot. A NULL `cargo` is the first that suits both ends.
/// `options` may be NULL.
TINO_API tino_status tino_rail_plan_route(const tino_rail_map *map, tino_rail_route_end from, tino_rail_route_end to,
                                          const char *cargo, const tino_rail_options *options, tino_rail_plan **plan,
                                          tino_error *error);

/// A plot of land, and what it is worth.
typedef struct {
    int x, y, width, height;
    int level;    ///< the one that is cheapest to bring it to
    int covered;  ///< the place's houses or tiles within reach
    int64_t cost; ///< of levelling it
    double score; ///< a, from 0 to 1
    double value; ///< p(1 - c) + (1 - p)a, where c is `cost` over that of the dearest plot that was not refused
} tino_rail_site;

/// What plot to look for. It is only borrowed for the call.
typedef struct {
    tino_rail_place place;
    int width, height;
    int reach;          ///< tiles on every side that the plot serves; 0 means TINO_RAIL_CATCHMENT
    double budget;      ///< for levelling; may be infinite
    double cost_weight; ///< p, from 0 (only the score counts) to 1 (only the cost does)
    /// Sets `site->score`, where 0 refuses the site. It may change the map, and any status but TINO_OK ends the search.
    /// NULL scores a site by `covered`, over the most that any has.
    tino_status (*score)(void *context, tino_rail_site *site);
    void *context;
} tino_rail_site_request;

/// Finds the free plot of highest value that reaches the place, and plans its levelling.
TINO_API tino_status tino_rail_find_site(const tino_rail_map *map, const tino_rail_site_request *request,
                                         tino_rail_site *site, tino_rail_plan **levelling, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
