// The map's insides: cells, slopes, and what each kind of tile allows.
#ifndef TINO_RAIL_LAND_H
#define TINO_RAIL_LAND_H

#include "base/error.h"
#include "base/memory.h"
#include "tino/rail.h"

#include <stdlib.h>

/// A tile and its corner (x, y), which share the index `y * width + x`.
typedef struct {
    uint8_t kind, level;
    uint8_t pieces, signals; ///< a bit for each piece, and for each that has a signal
    uint8_t deck : 7;        ///< the level of the bridge above; 0 if there is none
    uint8_t deck_along_y : 1;
    uint8_t head_deck : 7; ///< the same for the bridge whose head this is
    uint8_t head_along_y : 1;
    uint16_t town;    ///< the nearest one's place in the list, plus 1; 0 if none is near
    uint32_t tunnels; ///< a bit for each level at which one passes below
} rail_cell;

enum {
    RAIL_HOUSE = -1,        ///< in place of an industry's id
    RAIL_FULL_EIGHTHS = 8,  ///< a station accepts a cargo once the tiles round it take this many eighths
    RAIL_TUNNEL_LEVELS = 32 ///< the bits of `tunnels`
};

/// A house, or a tile of an industry.
typedef struct {
    int x, y, industry;
    int takes_count;
    const tino_rail_cargo *takes; ///< amounts are eighths
} rail_outlet;

struct tino_rail_map {
    tino_allocator allocator;
    int width, height;
    int ceiling; ///< no corner may be raised above it
    rail_cell *cells;
    tino_arena arena; ///< names, and lists of cargo
    TINO_ARRAY(tino_rail_town) towns;
    TINO_ARRAY(int) felled; ///< for each town, the tiles of its own that have lost their trees
    TINO_ARRAY(tino_rail_industry) industries;
    TINO_ARRAY(rail_outlet) outlets;
};

typedef struct {
    const char *name;
    int clearing;   ///< the price of that; RAIL_FIXED if it can't be cleared
    char symbol;    ///< in a map file; 0 if it has none
    bool free;      ///< things can be built on it
    bool wet;       ///< water, or land that touches the sea
    bool spannable; ///< a bridge may pass above
} rail_kind_traits;

enum {
    RAIL_FIXED = -1,
    RAIL_WATER_PRICE = 10000
};

extern const rail_kind_traits tino_rail_kinds[];

static inline const rail_kind_traits *rail_traits(const rail_cell *cell) {
    return &tino_rail_kinds[cell->kind];
}

static inline int rail_min(int a, int b) {
    return a < b ? a : b;
}

static inline int rail_max(int a, int b) {
    return a > b ? a : b;
}

static inline int rail_clamp(int value, int lowest, int highest) {
    return rail_max(lowest, rail_min(value, highest));
}

// Places and headings -------------------------------------------------------------------------------------------------

enum {
    RAIL_LEFT = -1,
    RAIL_RIGHT = 1,
    RAIL_BACK = 2,
    RAIL_HEADINGS = 4
};

static inline int rail_turned(int heading, int quarters) {
    return (heading + quarters + RAIL_HEADINGS) & (RAIL_HEADINGS - 1);
}

static inline bool rail_along_y(int heading) {
    return (heading & 1) != 0;
}

static inline int rail_dx(int heading) {
    return rail_along_y(heading) ? 0 : 1 - heading;
}

static inline int rail_dy(int heading) {
    return rail_along_y(heading) ? 2 - heading : 0;
}

static inline int rail_index(const tino_rail_map *map, int x, int y) {
    return y * map->width + x;
}

static inline int rail_x(const tino_rail_map *map, int index) {
    return index % map->width;
}

static inline int rail_y(const tino_rail_map *map, int index) {
    return index / map->width;
}

/// What a step that way adds to an index.
static inline int rail_stride(const tino_rail_map *map, int heading) {
    return rail_index(map, rail_dx(heading), rail_dy(heading));
}

/// Whether a tile lies within the void border, so that its corners and its neighbours all exist.
static inline bool rail_inside(const tino_rail_map *map, int x, int y) {
    return x >= 1 && y >= 1 && x < map->width - 1 && y < map->height - 1;
}

/// The tile that touches a corner, ahead of it and to one side.
static inline int rail_tile_ahead(const tino_rail_map *map, int corner, int heading, int side) {
    int quadrant = side == RAIL_RIGHT ? heading : rail_turned(heading, RAIL_LEFT);
    bool before_x = quadrant == TINO_RAIL_PLUS_Y || quadrant == TINO_RAIL_MINUS_X;
    return corner - before_x - (quadrant >= TINO_RAIL_MINUS_X ? map->width : 0);
}

/// The heading from one tile to another in its row or column; -1 if they share neither, or both.
int tino_rail_heading_between(int x, int y, int other_x, int other_y);

// Slopes and pieces ---------------------------------------------------------------------------------------------------

/// The levels of a tile's corners, each at the number of the piece that cuts it off.
typedef struct {
    int corners[4];
    int base, top;
} rail_slope;

rail_slope tino_rail_slope(const tino_rail_map *map, int tile);

/// The corners above the base.
int tino_rail_raised_corners(const rail_slope *slope);

/// Track meets a side at the level of its higher corner.
static inline int rail_edge(const rail_slope *slope, int side) {
    return rail_max(slope->corners[rail_turned(side, 1)], slope->corners[rail_turned(side, 2)]);
}

static inline bool rail_is_steep(const rail_slope *slope) {
    return slope->top - slope->base > 1;
}

static inline tino_rail_piece rail_straight(int heading) {
    return rail_along_y(heading) ? TINO_RAIL_Y : TINO_RAIL_X;
}

static inline bool rail_is_straight(tino_rail_piece piece) {
    return piece >= TINO_RAIL_X;
}

/// The piece that joins two different sides.
tino_rail_piece tino_rail_piece_between(int side, int other_side);

/// One of the two sides that a piece joins: `end` is 0 or 1.
int tino_rail_piece_side(tino_rail_piece piece, int end);

// Making maps ---------------------------------------------------------------------------------------------------------

/// A wrong size gives TINO_LIMIT.
tino_status tino_rail_check_size(int width, int height, tino_error *error);

/// Grass at level 0.
tino_status tino_rail_map_blank(const tino_allocator *allocator, int width, int height, tino_rail_map **map,
                                tino_error *error);

/// Passes on the status of filling a map, and destroys the map unless it is TINO_OK.
tino_status tino_rail_map_or_nothing(tino_status status, tino_rail_map **map);

/// Each sets one row, from the top down, or gives TINO_BAD_DATA with the column at fault.
tino_status tino_rail_set_levels(tino_rail_map *map, int y, const uint8_t *levels, tino_error *error);
tino_status tino_rail_set_kinds(tino_rail_map *map, int y, const char *symbols, tino_error *error);

/// Each keeps a copy of a record as it is given.
tino_status tino_rail_keep_town(tino_rail_map *map, tino_rail_town town, tino_error *error);
tino_status tino_rail_keep_industry(tino_rail_map *map, tino_rail_industry industry, tino_error *error);
tino_status tino_rail_keep_outlet(tino_rail_map *map, rail_outlet outlet, tino_error *error);

/// Makes a tile a house that takes passengers, mail and goods.
tino_status tino_rail_add_house(tino_rail_map *map, int x, int y, tino_error *error);

/// The place in its list of a town or an industry; -1 if there is none.
int tino_rail_find_place(const tino_rail_map *map, tino_rail_place place);

/// The place in the list of the town that has a say over a tile; -1 if none has.
int tino_rail_authority(const tino_rail_map *map, int tile);

#endif
