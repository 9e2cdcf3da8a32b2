// Tiles, slopes and pieces, and the life of a map.
#include "rail/land.h"

#include <string.h>

enum {
    GAME_CEILING = 30,
    TREES_PRICE = 50 // 20 a tree, and a map does not say whether a tile has one or four
};

const rail_kind_traits tino_rail_kinds[] = {
    [TINO_RAIL_GRASS] = { "grass", 20, .symbol = '.', .free = true, .spannable = true },
    [TINO_RAIL_ROUGH] = { "rough", 40, .symbol = ',', .free = true, .spannable = true },
    [TINO_RAIL_ROCKS] = { "rocks", 200, .symbol = 'k', .free = true, .spannable = true },
    [TINO_RAIL_FIELD] = { "field", 500, .symbol = 'f', .free = true, .spannable = true },
    [TINO_RAIL_TREES] = { "trees", TREES_PRICE, .symbol = 't', .free = true, .spannable = true },
    [TINO_RAIL_COAST] = { "coast", 40, .symbol = 'c', .free = true, .wet = true, .spannable = true },
    [TINO_RAIL_WOODED_COAST] = { "wooded coast", TREES_PRICE, .symbol = 'C', .free = true, .wet = true,
                                 .spannable = true },
    [TINO_RAIL_SEA] = { "sea", RAIL_WATER_PRICE, .symbol = '~', .wet = true, .spannable = true },
    [TINO_RAIL_RIVER] = { "river", RAIL_WATER_PRICE, .symbol = 'r', .wet = true, .spannable = true },
    [TINO_RAIL_ROAD_X] = { "road", RAIL_FIXED, .symbol = '-', .spannable = true },
    [TINO_RAIL_ROAD_Y] = { "road", RAIL_FIXED, .symbol = '|', .spannable = true },
    [TINO_RAIL_JUNCTION] = { "road", RAIL_FIXED, .symbol = '+', .spannable = true },
    [TINO_RAIL_BRIDGE_HEAD] = { "bridge", RAIL_FIXED, .symbol = 'B', .spannable = true },
    [TINO_RAIL_PORTAL] = { "tunnel", RAIL_FIXED, .symbol = 'U', .spannable = true },
    [TINO_RAIL_HOUSE] = { "house", RAIL_FIXED, .symbol = 'H' },
    [TINO_RAIL_INDUSTRY] = { "industry", RAIL_FIXED, .symbol = 'I' },
    [TINO_RAIL_OBJECT] = { "object", RAIL_FIXED, .symbol = 'o' },
    [TINO_RAIL_VOID] = { "void", RAIL_FIXED, .symbol = '#' },
    [TINO_RAIL_BARE] = { "bare", 0, .free = true, .spannable = true },
    [TINO_RAIL_TRACK] = { "track", RAIL_FIXED, .spannable = true },
    [TINO_RAIL_CROSSING] = { "crossing", RAIL_FIXED, .spannable = true },
    [TINO_RAIL_STATION] = { "station", RAIL_FIXED, .symbol = 0 },
    [TINO_RAIL_DEPOT] = { "depot", RAIL_FIXED, .symbol = 0 },
};

const char *tino_rail_heading_name(tino_rail_heading heading) {
    static const char *const names[] = { "+x", "+y", "-x", "-y" };
    return (size_t)heading < TINO_COUNT_OF(names) ? names[heading] : "?";
}

const char *tino_rail_piece_name(tino_rail_piece piece) {
    static const char *const names[] = { "N", "W", "S", "E", "X", "Y" };
    return (size_t)piece < TINO_COUNT_OF(names) ? names[piece] : "?";
}

const char *tino_rail_kind_name(tino_rail_kind kind) {
    return (size_t)kind < TINO_COUNT_OF(tino_rail_kinds) ? tino_rail_kinds[kind].name : "?";
}

// Geometry ------------------------------------------------------------------------------------------------------------

int tino_rail_heading_between(int x, int y, int other_x, int other_y) {
    if ((x == other_x) == (y == other_y))
        return -1;
    if (y == other_y)
        return other_x > x ? TINO_RAIL_PLUS_X : TINO_RAIL_MINUS_X;
    return other_y > y ? TINO_RAIL_PLUS_Y : TINO_RAIL_MINUS_Y;
}

rail_slope tino_rail_slope(const tino_rail_map *map, int tile) {
    const rail_cell *cell = &map->cells[tile];
    int north = cell[0].level, west = cell[1].level, south = cell[map->width + 1].level, east = cell[map->width].level;
    return (rail_slope){
        .corners = { north, west, south, east },
        .base = rail_min(rail_min(north, west), rail_min(south, east)),
        .top = rail_max(rail_max(north, west), rail_max(south, east)),
    };
}

int tino_rail_raised_corners(const rail_slope *slope) {
    int count = 0;
    for (size_t corner = 0; corner < TINO_COUNT_OF(slope->corners); corner++)
        count += slope->corners[corner] > slope->base;
    return count;
}

int tino_rail_piece_side(tino_rail_piece piece, int end) {
    if (rail_is_straight(piece))
        return rail_turned(piece == TINO_RAIL_X ? TINO_RAIL_PLUS_X : TINO_RAIL_PLUS_Y, end * RAIL_BACK);
    return rail_turned((int)piece, RAIL_BACK + end);
}

tino_rail_piece tino_rail_piece_between(int side, int other_side) {
    if (other_side == rail_turned(side, RAIL_BACK))
        return rail_straight(side);
    int first = other_side == rail_turned(side, RAIL_RIGHT) ? side : other_side;
    return (tino_rail_piece)rail_turned(first, RAIL_BACK);
}

// Making maps ---------------------------------------------------------------------------------------------------------

tino_status tino_rail_check_size(int width, int height, tino_error *error) {
    if (rail_min(width, height) >= TINO_RAIL_MIN_SIDE && rail_max(width, height) <= TINO_RAIL_MAX_SIDE)
        return TINO_OK;
    tino_fail(error, TINO_LIMIT, "a map's sides must be from %d to %d tiles, got %d by %d", TINO_RAIL_MIN_SIDE,
              TINO_RAIL_MAX_SIDE, width, height);
    return TINO_LIMIT;
}

tino_status tino_rail_map_blank(const tino_allocator *allocator, int width, int height, tino_rail_map **map,
                                tino_error *error) {
    *map = NULL;
    TINO_TRY(tino_rail_check_size(width, height, error));
    tino_allocator own = allocator ? *allocator : (tino_allocator){ 0 };
    tino_rail_map *made = tino_alloc(&own, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made = (tino_rail_map){
        .allocator = own, .width = width, .height = height, .ceiling = GAME_CEILING, .arena.allocator = own
    };
    made->cells = tino_alloc(&own, (size_t)width * height, sizeof *made->cells);
    if (!made->cells) {
        tino_rail_map_destroy(made);
        return tino_no_memory(error);
    }
    *map = made;
    return TINO_OK;
}

void tino_rail_map_destroy(tino_rail_map *map) {
    if (!map)
        return;
    tino_free(&map->allocator, map->cells);
    tino_free(&map->allocator, map->towns.items);
    tino_free(&map->allocator, map->felled.items);
    tino_free(&map->allocator, map->industries.items);
    tino_free(&map->allocator, map->outlets.items);
    tino_arena_free(&map->arena);
    tino_free(&map->allocator, map);
}

tino_status tino_rail_set_levels(tino_rail_map *map, int y, const uint8_t *levels, tino_error *error) {
    rail_cell *row = &map->cells[rail_index(map, 0, y)];
    for (int x = 0; x < map->width; x++) {
        int level = levels[x];
        if (level > TINO_RAIL_MAX_HEIGHT)
            return tino_fail(error, TINO_BAD_DATA, "corner %d,%d is at level %d, above the limit of %d", x, y, level,
                             TINO_RAIL_MAX_HEIGHT);
        if ((x > 0 && abs(level - row[x - 1].level) > 1) || (y > 0 && abs(level - row[x - map->width].level) > 1))
            return tino_fail(error, TINO_BAD_DATA, "corner %d,%d differs from a neighbour by more than one level", x,
                             y);
        row[x].level = (uint8_t)level;
        map->ceiling = rail_max(map->ceiling, level);
    }
    return TINO_OK;
}

static int kind_of_symbol(char symbol) {
    // A file's track might be a depot, and its pieces are not known, so it can only be kept clear of.
    if (symbol == 'R')
        return TINO_RAIL_OBJECT;
    for (int kind = 0; kind <= TINO_RAIL_VOID; kind++) {
        if (tino_rail_kinds[kind].symbol == symbol)
            return kind;
    }
    return -1;
}

tino_status tino_rail_set_kinds(tino_rail_map *map, int y, const char *symbols, tino_error *error) {
    for (int x = 0; x < map->width; x++) {
        int kind = kind_of_symbol(symbols[x]);
        if (kind < 0)
            return tino_fail(error, TINO_BAD_DATA, "tile %d,%d has the unknown kind '%c'", x, y,
                             symbols[x] >= ' ' && symbols[x] <= '~' ? symbols[x] : '?');
        map->cells[rail_index(map, x, y)].kind = (uint8_t)(rail_inside(map, x, y) ? kind : TINO_RAIL_VOID);
    }
    return TINO_OK;
}

// Lowers each corner to one above the two neighbours that a sweep has passed. A sweep each way leaves no cliff.
static void cut_cliffs(uint8_t *levels, int width, int height, int direction) {
    int count = width * height;
    for (int done = 0; done < count; done++) {
        uint8_t *level = &levels[direction > 0 ? done : count - 1 - done];
        if (done % width > 0)
            *level = (uint8_t)rail_min(*level, level[-direction] + 1);
        if (done >= width)
            *level = (uint8_t)rail_min(*level, level[-direction * width] + 1);
    }
}

static tino_status fill_levels(tino_rail_map *map, const tino_rail_map_desc *desc, tino_error *error) {
    size_t count = (size_t)map->width * map->height;
    uint8_t *levels = tino_alloc(&map->allocator, count, 1);
    if (!levels)
        return tino_no_memory(error);
    memcpy(levels, desc->heights, count);
    if (desc->smooth) {
        cut_cliffs(levels, map->width, map->height, 1);
        cut_cliffs(levels, map->width, map->height, -1);
    }
    tino_status status = TINO_OK;
    for (int y = 0; y < map->height && status == TINO_OK; y++)
        status = tino_rail_set_levels(map, y, &levels[rail_index(map, 0, y)], error);
    tino_free(&map->allocator, levels);
    return status;
}

static tino_rail_kind natural_kind(const tino_rail_map *map, int x, int y) {
    if (!rail_inside(map, x, y))
        return TINO_RAIL_VOID;
    rail_slope slope = tino_rail_slope(map, rail_index(map, x, y));
    return slope.top == 0 ? TINO_RAIL_SEA : slope.base == 0 ? TINO_RAIL_COAST : TINO_RAIL_GRASS;
}

static tino_status fill_kinds(tino_rail_map *map, const char *symbols, tino_error *error) {
    for (int y = 0; y < map->height; y++) {
        if (symbols)
            TINO_TRY(tino_rail_set_kinds(map, y, &symbols[rail_index(map, 0, y)], error));
        for (int x = 0; x < map->width; x++) {
            rail_cell *cell = &map->cells[rail_index(map, x, y)];
            if (!symbols)
                cell->kind = (uint8_t)natural_kind(map, x, y);
            else if (cell->kind == TINO_RAIL_HOUSE)
                TINO_TRY(tino_rail_add_house(map, x, y, error));
        }
    }
    return TINO_OK;
}

tino_status tino_rail_map_create(const tino_rail_map_desc *desc, tino_rail_map **map, tino_error *error) {
    *map = NULL;
    if (!desc->heights)
        return tino_fail(error, TINO_MISUSE, "a map needs heights");
    TINO_TRY(tino_rail_map_blank(&desc->allocator, desc->width, desc->height, map, error));
    tino_status status = fill_levels(*map, desc, error);
    if (status == TINO_OK)
        status = fill_kinds(*map, desc->kinds, error);
    return tino_rail_map_or_nothing(status, map);
}

tino_status tino_rail_map_or_nothing(tino_status status, tino_rail_map **map) {
    if (status != TINO_OK) {
        tino_rail_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

static tino_status copy_contents(const tino_rail_map *map, tino_rail_map *copy, tino_error *error) {
    for (uint32_t i = 0; i < map->towns.count; i++) {
        TINO_TRY(tino_rail_keep_town(copy, map->towns.items[i], error));
        copy->felled.items[i] = map->felled.items[i];
    }
    for (uint32_t i = 0; i < map->industries.count; i++)
        TINO_TRY(tino_rail_keep_industry(copy, map->industries.items[i], error));
    for (uint32_t i = 0; i < map->outlets.count; i++)
        TINO_TRY(tino_rail_keep_outlet(copy, map->outlets.items[i], error));
    memcpy(copy->cells, map->cells, (size_t)map->width * map->height * sizeof *map->cells);
    copy->ceiling = map->ceiling;
    return TINO_OK;
}

tino_status tino_rail_map_copy(const tino_rail_map *map, tino_rail_map **copy, tino_error *error) {
    TINO_TRY(tino_rail_map_blank(&map->allocator, map->width, map->height, copy, error));
    return tino_rail_map_or_nothing(copy_contents(map, *copy, error), copy);
}

// Reading maps --------------------------------------------------------------------------------------------------------

int tino_rail_map_width(const tino_rail_map *map) {
    return map->width;
}

int tino_rail_map_height(const tino_rail_map *map) {
    return map->height;
}

tino_rail_tile tino_rail_map_tile(const tino_rail_map *map, int x, int y) {
    if (x < 0 || y < 0 || x >= map->width || y >= map->height)
        return (tino_rail_tile){ .kind = TINO_RAIL_VOID };
    const rail_cell *cell = &map->cells[rail_index(map, x, y)];
    return (tino_rail_tile){
        .kind = (tino_rail_kind)cell->kind,
        .level = cell->level,
        .pieces = cell->pieces,
        .deck = cell->deck ? cell->deck : cell->head_deck,
        .deck_along_y = cell->deck ? cell->deck_along_y : cell->head_along_y,
    };
}
