// Makes an island from a seed. Only exact arithmetic is used, so a seed gives the same map everywhere.
#include "base/random.h"
#include "rail/land.h"

#include <math.h>
#include <stdio.h>

enum {
    DEFAULT_SIDE = 128,
    DEFAULT_PEAK = 8,
    HILL_TILES = 32, // from one crest to the next
    OCTAVES = 3,
    SHORE_TILES = 20, // over which the land sinks to the sea at the border
    WOOD_TILES = 9,
    TILES_A_TOWN = 2400,
    TILES_AN_INDUSTRY = 900,
    TILES_A_RIVER = 2500,
    TRIES_A_PLACE = 60,
    INDUSTRY_SIDE = 3,
    INDUSTRY_ROOM = 4, // tiles round one that hold nothing else
    STREET_GAP = 3,
    NAME_SIZE = 32,
};

typedef struct {
    tino_rail_map *map;
    tino_random random;
    uint64_t seed;
    tino_error *error;
} island;

static int draw(island *land, int lowest, int highest) {
    return lowest + (int)tino_random_up_to(&land->random, (uint64_t)(highest - lowest));
}

// Noise ---------------------------------------------------------------------------------------------------------------

static double lattice(uint64_t seed, int x, int y) {
    const uint64_t odd_mixer = UINT64_C(0x9E3779B97F4A7C15);
    tino_random random = tino_random_seeded(seed * odd_mixer + ((uint64_t)x << 32 | (uint64_t)y));
    return tino_random_unit(&random);
}

static double eased(double from, double to, double share) {
    return from + (to - from) * share * share * (3 - 2 * share);
}

// From 0 to 1, changing smoothly over `wavelength` tiles.
static double noise(uint64_t seed, int x, int y, int wavelength) {
    int column = x / wavelength, row = y / wavelength;
    double across = (double)(x % wavelength) / wavelength, down = (double)(y % wavelength) / wavelength;
    return eased(eased(lattice(seed, column, row), lattice(seed, column + 1, row), across),
                 eased(lattice(seed, column, row + 1), lattice(seed, column + 1, row + 1), across), down);
}

static uint8_t level_at(const tino_rail_map_desc *size, uint64_t seed, int peak, int x, int y) {
    const double sea_share = 0.22; // of the noise's range
    double sum = 0, total = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        double amplitude = 1.0 / (1 << octave);
        sum += amplitude * noise(seed * (OCTAVES + 1) + (uint64_t)octave, x, y, HILL_TILES >> octave);
        total += amplitude;
    }
    int inland = rail_min(rail_min(x, size->width - 1 - x), rail_min(y, size->height - 1 - y)) - 1;
    double offshore = fmax(0, 1 - (double)inland / SHORE_TILES);
    double height = sum / total - offshore * offshore * (1 - sea_share);
    double above_sea = (height - sea_share) / (1 - sea_share);
    // Squaring makes wide plains and few summits.
    return (uint8_t)(above_sea <= 0 ? 0 : rail_min(peak, 1 + (int)(above_sea * above_sea * 2 * peak)));
}

// Nature --------------------------------------------------------------------------------------------------------------

static void plant(island *land) {
    const double wood_threshold = 0.62;
    const int rare = 60; // one tile in this many is rocks, another rough, another a lone tree
    static const uint8_t oddities[] = { TINO_RAIL_ROCKS, TINO_RAIL_ROUGH, TINO_RAIL_TREES };
    tino_rail_map *map = land->map;
    for (int tile = 0; tile < map->width * map->height; tile++) {
        rail_cell *cell = &map->cells[tile];
        if (cell->kind != TINO_RAIL_GRASS)
            continue;
        size_t oddity = (size_t)draw(land, 0, rare - 1);
        if (noise(land->seed * (OCTAVES + 1) + OCTAVES, rail_x(map, tile), rail_y(map, tile), WOOD_TILES) >
            wood_threshold)
            cell->kind = TINO_RAIL_TREES;
        else if (oddity < TINO_COUNT_OF(oddities))
            cell->kind = oddities[oddity];
    }
}

// Wanders mostly one way and never uphill, until it meets water or a hollow.
static void run_river(island *land) {
    tino_rail_map *map = land->map;
    // One draw a statement: compilers differ in the order in which they work out arguments.
    int y = draw(land, 1, map->height - 2);
    int tile = rail_index(map, draw(land, 1, map->width - 2), y);
    int heading = draw(land, 0, RAIL_HEADINGS - 1);
    while (rail_traits(&map->cells[tile])->free && !rail_traits(&map->cells[tile])->wet) {
        map->cells[tile].kind = TINO_RAIL_RIVER;
        int top = tino_rail_slope(map, tile).top, side = draw(land, 0, 1) ? RAIL_LEFT : RAIL_RIGHT, next = tile;
        const int turns[] = { draw(land, 0, 3) ? 0 : side, 0, side, -side };
        for (size_t i = 0; i < TINO_COUNT_OF(turns) && next == tile; i++) {
            int option = tile + rail_stride(map, rail_turned(heading, turns[i]));
            if (rail_traits(&map->cells[option])->free && tino_rail_slope(map, option).top <= top)
                next = option;
        }
        tile = next;
    }
}

// Places --------------------------------------------------------------------------------------------------------------

static bool is_dry_and_free(const tino_rail_map *map, int x, int y) {
    if (!rail_inside(map, x, y))
        return false;
    const rail_kind_traits *traits = rail_traits(&map->cells[rail_index(map, x, y)]);
    return traits->free && !traits->wet;
}

// Finds the middle of a square of open land that reaches `radius` tiles each way.
static bool find_room(island *land, int radius, int *x, int *y) {
    int side = 2 * radius + 1;
    for (int tries = 0; tries < TRIES_A_PLACE; tries++) {
        *x = draw(land, 1, land->map->width - 2);
        *y = draw(land, 1, land->map->height - 2);
        int open = 0;
        while (open < side * side && is_dry_and_free(land->map, *x - radius + open % side, *y - radius + open / side))
            open++;
        if (open == side * side)
            return true;
    }
    return false;
}

static tino_status found_town(island *land) {
    static const char *const starts[] = { "Ash", "Bram", "Cold", "Dun", "Elm", "Fen", "Gart", "Hol", "Ink", "Kel" };
    static const char *const ends[] = { "bury", "combe", "ford", "ham", "leigh", "stow", "ton", "wick", "worth" };
    const int people_a_house = 30;
    tino_rail_map *map = land->map;
    char name[NAME_SIZE];
    // The lists' lengths share no factor, so no name comes twice until all have come.
    size_t number = (size_t)(land->seed % 1000) + map->towns.count;
    snprintf(name, sizeof name, "%s%s", starts[number % TINO_COUNT_OF(starts)], ends[number % TINO_COUNT_OF(ends)]);
    tino_rail_town town = { .name = name };
    int radius = draw(land, 3, 6), side = 2 * radius + 1;
    if (!find_room(land, radius + 1, &town.x, &town.y))
        return TINO_OK;
    for (int i = 0; i < side * side; i++) {
        int dx = i % side - radius, dy = i / side - radius;
        if (dx * dx + dy * dy > radius * radius)
            continue;
        rail_cell *cell = &map->cells[rail_index(map, town.x + dx, town.y + dy)];
        bool along_x = dy % STREET_GAP == 0, along_y = dx % STREET_GAP == 0;
        if (along_x || along_y) {
            cell->kind = along_x && along_y ? TINO_RAIL_JUNCTION : along_x ? TINO_RAIL_ROAD_X : TINO_RAIL_ROAD_Y;
        } else {
            TINO_TRY(tino_rail_add_house(map, town.x + dx, town.y + dy, land->error));
            town.population += people_a_house;
        }
    }
    return tino_rail_map_add_town(map, &town, land->error);
}

static tino_status found_industry(island *land) {
    static const struct {
        const char *name, *makes, *takes;
    } types[] = {
        { "Coal Mine", "COAL", NULL }, { "Power Station", NULL, "COAL" }, { "Forest", "WOOD", NULL },
        { "Sawmill", "GOOD", "WOOD" }, { "Farm", "GRAI", NULL },          { "Factory", "GOOD", "GRAI" },
    };
    const int least_made = 48, most_made = 200;
    size_t type = land->map->industries.count % TINO_COUNT_OF(types);
    int x, y;
    if (!find_room(land, INDUSTRY_SIDE / 2 + INDUSTRY_ROOM, &x, &y))
        return TINO_OK;
    tino_rail_cargo makes = { types[type].makes, types[type].takes ? 0 : draw(land, least_made, most_made) };
    tino_rail_cargo takes = { types[type].takes, 0 };
    tino_rail_industry industry = {
        .x = x - INDUSTRY_SIDE / 2,
        .y = y - INDUSTRY_SIDE / 2,
        .width = INDUSTRY_SIDE,
        .height = INDUSTRY_SIDE,
        .name = types[type].name,
        .produces = &makes,
        .accepts = &takes,
        .produces_count = makes.name != NULL,
        .accepts_count = takes.name != NULL,
    };
    return tino_rail_map_add_industry(land->map, &industry, land->error);
}

static tino_status settle(island *land) {
    int tiles = land->map->width * land->map->height;
    plant(land);
    for (int i = 0; i < tiles / TILES_A_RIVER; i++)
        run_river(land);
    for (int i = 0; i < tiles / TILES_A_TOWN; i++)
        TINO_TRY(found_town(land));
    for (int i = 0; i < tiles / TILES_AN_INDUSTRY; i++)
        TINO_TRY(found_industry(land));
    return TINO_OK;
}

tino_status tino_rail_map_generate(const tino_rail_island_desc *desc, tino_rail_map **map, tino_error *error) {
    *map = NULL;
    int peak = desc->peak ? desc->peak : DEFAULT_PEAK;
    tino_rail_map_desc shape = {
        .allocator = desc->allocator,
        .width = desc->width ? desc->width : DEFAULT_SIDE,
        .height = desc->height ? desc->height : DEFAULT_SIDE,
        .smooth = true,
    };
    if (peak < 1 || peak > TINO_RAIL_MAX_HEIGHT)
        return tino_fail(error, TINO_MISUSE, "peak must be from 1 to %d, got %d", TINO_RAIL_MAX_HEIGHT, peak);
    TINO_TRY(tino_rail_check_size(shape.width, shape.height, error));
    uint8_t *levels = tino_alloc(&desc->allocator, (size_t)shape.width * shape.height, 1);
    if (!levels)
        return tino_no_memory(error);
    for (int corner = 0; corner < shape.width * shape.height; corner++)
        levels[corner] = level_at(&shape, desc->seed, peak, corner % shape.width, corner / shape.width);
    shape.heights = levels;
    tino_status status = tino_rail_map_create(&shape, map, error);
    tino_free(&desc->allocator, levels);
    TINO_TRY(status);
    island land = { *map, tino_random_seeded(desc->seed), desc->seed, error };
    return tino_rail_map_or_nothing(settle(&land), map);
}
