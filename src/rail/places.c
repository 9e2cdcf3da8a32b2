// Towns, industries, and the tiles of theirs that take cargo.
#include "rail/land.h"

#include <string.h>

enum {
    TOWN_RADIUS = 40,      // tiles along the axes, within which a house belongs to a town
    AUTHORITY_RADIUS = 19, // the same, for the land that it has a say over
};

static int distance_to(const tino_rail_town *town, int x, int y) {
    return abs(town->x - x) + abs(town->y - y);
}

static void claim_land(tino_rail_map *map, uint32_t place) {
    const tino_rail_town *town = &map->towns.items[place];
    for (int y = rail_max(0, town->y - TOWN_RADIUS); y <= rail_min(map->height - 1, town->y + TOWN_RADIUS); y++) {
        int reach = TOWN_RADIUS - abs(y - town->y);
        for (int x = rail_max(0, town->x - reach); x <= rail_min(map->width - 1, town->x + reach); x++) {
            rail_cell *cell = &map->cells[rail_index(map, x, y)];
            if (!cell->town || distance_to(town, x, y) < distance_to(&map->towns.items[cell->town - 1], x, y))
                cell->town = (uint16_t)(place + 1);
        }
    }
}

int tino_rail_authority(const tino_rail_map *map, int tile) {
    int place = map->cells[tile].town - 1;
    if (place < 0 || distance_to(&map->towns.items[place], rail_x(map, tile), rail_y(map, tile)) > AUTHORITY_RADIUS)
        return -1;
    return place;
}

static bool keep_name(tino_rail_map *map, const char **name) {
    *name = tino_arena_string(&map->arena, *name, strlen(*name));
    return *name != NULL;
}

static bool keep_cargoes(tino_rail_map *map, const tino_rail_cargo **list, int count) {
    if (count == 0) {
        *list = NULL;
        return true;
    }
    tino_rail_cargo *kept = tino_arena_copy(&map->arena, *list, (size_t)count, sizeof *kept);
    for (int i = 0; kept && i < count; i++) {
        if (!keep_name(map, &kept[i].name))
            return false;
    }
    *list = kept;
    return kept != NULL;
}

tino_status tino_rail_keep_town(tino_rail_map *map, tino_rail_town town, tino_error *error) {
    if (map->towns.count >= TINO_RAIL_MAX_PLACES)
        return tino_fail(error, TINO_LIMIT, "a map may have at most %d towns", TINO_RAIL_MAX_PLACES);
    if (!keep_name(map, &town.name) || !TINO_RESERVE(&map->allocator, &map->felled, map->felled.count + 1) ||
        !TINO_PUSH(&map->allocator, &map->towns, town))
        return tino_no_memory(error);
    map->felled.items[map->felled.count++] = 0;
    claim_land(map, map->towns.count - 1);
    return TINO_OK;
}

tino_status tino_rail_keep_industry(tino_rail_map *map, tino_rail_industry industry, tino_error *error) {
    if (map->industries.count >= TINO_RAIL_MAX_PLACES)
        return tino_fail(error, TINO_LIMIT, "a map may have at most %d industries", TINO_RAIL_MAX_PLACES);
    bool kept = keep_name(map, &industry.name) && keep_cargoes(map, &industry.produces, industry.produces_count) &&
                keep_cargoes(map, &industry.accepts, industry.accepts_count) &&
                TINO_PUSH(&map->allocator, &map->industries, industry);
    return kept ? TINO_OK : tino_no_memory(error);
}

tino_status tino_rail_keep_outlet(tino_rail_map *map, rail_outlet outlet, tino_error *error) {
    bool kept =
        keep_cargoes(map, &outlet.takes, outlet.takes_count) && TINO_PUSH(&map->allocator, &map->outlets, outlet);
    return kept ? TINO_OK : tino_no_memory(error);
}

tino_status tino_rail_add_house(tino_rail_map *map, int x, int y, tino_error *error) {
    static const tino_rail_cargo takes[] = { { "PASS", 4 }, { "MAIL", 2 }, { "GOOD", 2 } };
    rail_outlet house = { x, y, RAIL_HOUSE, TINO_COUNT_OF(takes), takes };
    if (!TINO_PUSH(&map->allocator, &map->outlets, house))
        return tino_no_memory(error);
    map->cells[rail_index(map, x, y)].kind = TINO_RAIL_HOUSE;
    return TINO_OK;
}

tino_status tino_rail_map_add_town(tino_rail_map *map, tino_rail_town *town, tino_error *error) {
    if (!town->name)
        return tino_fail(error, TINO_MISUSE, "a town needs a name");
    if (!rail_inside(map, town->x, town->y))
        return tino_fail(error, TINO_MISUSE, "a town at %d,%d is outside the map", town->x, town->y);
    town->id = map->towns.count ? map->towns.items[map->towns.count - 1].id + 1 : 0;
    return tino_rail_keep_town(map, *town, error);
}

static tino_status check_industry(const tino_rail_map *map, const tino_rail_industry *industry, tino_error *error) {
    int x = industry->x, y = industry->y, width = industry->width, height = industry->height;
    if (!industry->name)
        return tino_fail(error, TINO_MISUSE, "an industry needs a name");
    if (rail_min(width, height) < 1 || rail_max(width, height) > TINO_RAIL_MAX_PLOT)
        return tino_fail(error, TINO_MISUSE, "an industry's sides must be from 1 to %d tiles", TINO_RAIL_MAX_PLOT);
    if (rail_min(industry->produces_count, industry->accepts_count) < 0 ||
        rail_max(industry->produces_count, industry->accepts_count) > TINO_RAIL_MAX_CARGOES)
        return tino_fail(error, TINO_MISUSE, "a list may hold at most %d cargoes", TINO_RAIL_MAX_CARGOES);
    if (!rail_inside(map, x, y) || !rail_inside(map, x + width - 1, y + height - 1))
        return tino_fail(error, TINO_MISUSE, "an industry at %d,%d reaches outside the map", x, y);
    for (int i = 0; i < width * height; i++) {
        const rail_cell *cell = &map->cells[rail_index(map, x + i % width, y + i / width)];
        if (cell->deck || (!rail_traits(cell)->free && cell->kind != TINO_RAIL_INDUSTRY))
            return tino_fail(error, TINO_NOT_FOUND, "tile %d,%d is not free", x + i % width, y + i / width);
    }
    return TINO_OK;
}

tino_status tino_rail_map_add_industry(tino_rail_map *map, tino_rail_industry *industry, tino_error *error) {
    TINO_TRY(check_industry(map, industry, error));
    tino_rail_cargo wanted[TINO_RAIL_MAX_CARGOES];
    for (int i = 0; i < industry->accepts_count; i++)
        wanted[i] = (tino_rail_cargo){ industry->accepts[i].name, RAIL_FULL_EIGHTHS };
    const tino_rail_cargo *takes = wanted;
    int tiles = industry->width * industry->height;
    if (!keep_cargoes(map, &takes, industry->accepts_count) ||
        !TINO_RESERVE(&map->allocator, &map->outlets, map->outlets.count + (uint32_t)tiles))
        return tino_no_memory(error);
    industry->id = map->industries.count ? map->industries.items[map->industries.count - 1].id + 1 : 0;
    TINO_TRY(tino_rail_keep_industry(map, *industry, error));
    for (int i = 0; i < tiles; i++) {
        int x = industry->x + i % industry->width, y = industry->y + i / industry->width;
        map->outlets.items[map->outlets.count++] = (rail_outlet){ x, y, industry->id, industry->accepts_count, takes };
        map->cells[rail_index(map, x, y)].kind = TINO_RAIL_INDUSTRY;
    }
    return TINO_OK;
}

const tino_rail_town *tino_rail_map_towns(const tino_rail_map *map, size_t *count) {
    *count = map->towns.count;
    return map->towns.items;
}

const tino_rail_industry *tino_rail_map_industries(const tino_rail_map *map, size_t *count) {
    *count = map->industries.count;
    return map->industries.items;
}

int tino_rail_find_place(const tino_rail_map *map, tino_rail_place place) {
    int low = 0, high = (int)(place.is_town ? map->towns.count : map->industries.count);
    while (low < high) {
        int middle = (low + high) / 2;
        int id = place.is_town ? map->towns.items[middle].id : map->industries.items[middle].id;
        if (id == place.id)
            return middle;
        if (id < place.id)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}
