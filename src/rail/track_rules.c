// The rules and prices for track, signals, stations and depots.
#include "base/bits.h"
#include "rail/works.h"

enum {
    SIGNAL_PRICE = 65,
    DEPOT_PRICE = 700,
    STATION_LENGTH_PRICE = 180, // for each tile of a station's length
    PLATFORM_TILE_PRICE = 300,
};

static unsigned bit_of(tino_rail_piece piece) {
    return 1U << piece;
}

static bool is_single(unsigned pieces) {
    return (pieces & (pieces - 1)) == 0;
}

// Two pieces that cut off opposite corners, and so never meet.
static bool is_parallel_pair(unsigned pieces) {
    return pieces == (bit_of(TINO_RAIL_N) | bit_of(TINO_RAIL_S)) ||
           pieces == (bit_of(TINO_RAIL_W) | bit_of(TINO_RAIL_E));
}

static int end_level(const rail_slope *slope, tino_rail_piece piece, int end) {
    return rail_edge(slope, tino_rail_piece_side(piece, end));
}

static bool is_level_at_top(const rail_slope *slope, tino_rail_piece piece) {
    return !rail_is_steep(slope) && end_level(slope, piece, 0) == slope->top &&
           end_level(slope, piece, 1) == slope->top;
}

bool tino_rail_needs_foundation(const rail_slope *slope, tino_rail_piece piece) {
    for (int end = 0; end < 2; end++) {
        int side = tino_rail_piece_side(piece, end);
        if (slope->corners[rail_turned(side, 1)] != slope->corners[rail_turned(side, 2)])
            return true;
    }
    return false;
}

// Track ---------------------------------------------------------------------------------------------------------------

bool tino_rail_can_cross(const tino_rail_map *map, int tile, tino_rail_piece piece) {
    int kind = map->cells[tile].kind;
    if (!(kind == TINO_RAIL_ROAD_X && piece == TINO_RAIL_Y) && !(kind == TINO_RAIL_ROAD_Y && piece == TINO_RAIL_X))
        return false;
    rail_slope slope = tino_rail_slope(map, tile);
    return slope.top > 0 && is_level_at_top(&slope, TINO_RAIL_X) && is_level_at_top(&slope, TINO_RAIL_Y);
}

static rail_refusal lay_crossing(rail_works *works, int tile, tino_rail_piece piece) {
    if (!tino_rail_can_cross(works->map, tile, piece))
        return "track crosses only a level road, at right angles";
    RAIL_TRY(tino_rail_touch(works, tile));
    works->map->cells[tile].kind = TINO_RAIL_CROSSING;
    return NULL;
}

static rail_refusal lay_first_piece(rail_works *works, int tile, const rail_slope *slope, tino_rail_piece piece) {
    int64_t before = works->cost;
    int clearing = rail_traits(&works->map->cells[tile])->clearing;
    RAIL_TRY(tino_rail_occupy(works, tile, TINO_RAIL_TRACK));
    // Track leaves the wet half of a coast tile alone, so it never pays the price of water.
    works->cost = before + clearing + (tino_rail_needs_foundation(slope, piece) ? RAIL_FOUNDATION_PRICE : 0);
    return NULL;
}

static bool changes_foundation(const rail_slope *slope, unsigned laid, tino_rail_piece piece) {
    if (rail_is_steep(slope))
        return true;
    if (!is_single(laid))
        return false;
    tino_rail_piece first = (tino_rail_piece)tino_lowest_bit(laid);
    switch (tino_rail_raised_corners(slope)) {
    case 1:
        return tino_rail_needs_foundation(slope, piece);
    case 2:
        return !rail_is_straight(first);
    case 3:
        return !tino_rail_needs_foundation(slope, first);
    default:
        return false;
    }
}

static rail_refusal lay_further_piece(rail_works *works, int tile, const rail_slope *slope, tino_rail_piece piece) {
    const rail_cell *cell = &works->map->cells[tile];
    unsigned all = cell->pieces | bit_of(piece);
    if (all == cell->pieces)
        return "that piece is there already";
    if (!is_parallel_pair(all)) {
        if (cell->signals)
            return "a tile with a signal can't become a junction";
        for (tino_rail_piece each = TINO_RAIL_N; each <= TINO_RAIL_Y; each++) {
            if (all & bit_of(each) && !is_level_at_top(slope, each))
                return "a junction must be level";
        }
    }
    works->cost += changes_foundation(slope, cell->pieces, piece) ? RAIL_FOUNDATION_PRICE : 0;
    return tino_rail_touch(works, tile);
}

rail_refusal tino_rail_do_track(rail_works *works, const tino_rail_command *command) {
    int tile = rail_index(works->map, command->x, command->y);
    rail_cell *cell = &works->map->cells[tile];
    rail_slope slope = tino_rail_slope(works->map, tile);
    tino_rail_piece piece = command->piece;
    int near = end_level(&slope, piece, 0), far = end_level(&slope, piece, 1);
    if (near == 0 || far == 0)
        return "the sea would wash it away";
    if (!rail_is_straight(piece) && near != far)
        return "a corner piece must be level";
    if (cell->kind == TINO_RAIL_ROAD_X || cell->kind == TINO_RAIL_ROAD_Y)
        RAIL_TRY(lay_crossing(works, tile, piece));
    else if (cell->kind == TINO_RAIL_TRACK)
        RAIL_TRY(lay_further_piece(works, tile, &slope, piece));
    else
        RAIL_TRY(lay_first_piece(works, tile, &slope, piece));
    cell->pieces |= bit_of(piece);
    works->cost += RAIL_PIECE_PRICE;
    return NULL;
}

// The side of a command's tile that its other tile touches; -1 if they are not neighbours.
static int side_of_other(const tino_rail_command *command) {
    if (abs(command->other_x - command->x) + abs(command->other_y - command->y) != 1)
        return -1;
    return tino_rail_heading_between(command->x, command->y, command->other_x, command->other_y);
}

rail_refusal tino_rail_do_signal(rail_works *works, const tino_rail_command *command) {
    int tile = rail_index(works->map, command->x, command->y), side = side_of_other(command);
    rail_cell *cell = &works->map->cells[tile];
    if (cell->kind != TINO_RAIL_TRACK || !(is_single(cell->pieces) || is_parallel_pair(cell->pieces)))
        return "a signal needs plain track";
    for (tino_rail_piece piece = TINO_RAIL_N; piece <= TINO_RAIL_Y; piece++) {
        bool reaches = tino_rail_piece_side(piece, 0) == side || tino_rail_piece_side(piece, 1) == side;
        if (!reaches || !(cell->pieces & bit_of(piece)))
            continue;
        if (cell->signals & bit_of(piece))
            return "there is a signal already";
        RAIL_TRY(tino_rail_touch(works, tile));
        cell->signals |= bit_of(piece);
        works->cost += SIGNAL_PRICE;
        return NULL;
    }
    return "no track comes from that tile";
}

// Buildings -----------------------------------------------------------------------------------------------------------

static rail_refusal build_on(rail_works *works, int tile, const rail_slope *slope, tino_rail_kind kind) {
    if (works->map->cells[tile].deck)
        return "a bridge passes above";
    if (slope->top == 0)
        return "the sea would wash it away";
    RAIL_TRY(tino_rail_occupy(works, tile, kind));
    works->cost += slope->top != slope->base ? RAIL_FOUNDATION_PRICE : 0;
    return NULL;
}

rail_refusal tino_rail_do_station(rail_works *works, const tino_rail_command *command) {
    tino_rail_map *map = works->map;
    int width = command->piece == TINO_RAIL_X ? command->length : command->platforms;
    int height = command->piece == TINO_RAIL_X ? command->platforms : command->length;
    if (!rail_inside(map, command->x + width - 1, command->y + height - 1))
        return "it is outside the map";
    int first = rail_index(map, command->x, command->y), level = tino_rail_slope(map, first).top;
    if (tino_rail_town_objects(works, first))
        return "the town refuses a station, having lost too many trees";
    for (int i = 0; i < width * height; i++) {
        int tile = first + rail_index(map, i % width, i / width);
        rail_slope slope = tino_rail_slope(map, tile);
        if (slope.top != level || !is_level_at_top(&slope, command->piece))
            return "a station must be level";
        RAIL_TRY(build_on(works, tile, &slope, TINO_RAIL_STATION));
        map->cells[tile].pieces = (uint8_t)bit_of(command->piece);
    }
    works->cost += command->length * (STATION_LENGTH_PRICE + PLATFORM_TILE_PRICE * command->platforms);
    return NULL;
}

rail_refusal tino_rail_do_depot(rail_works *works, const tino_rail_command *command) {
    int tile = rail_index(works->map, command->x, command->y), door = side_of_other(command);
    if (door < 0)
        return "its door must face a neighbouring tile";
    rail_slope slope = tino_rail_slope(works->map, tile);
    if (rail_edge(&slope, door) != slope.top)
        return "its door must be at the top of the slope";
    works->cost += DEPOT_PRICE;
    return build_on(works, tile, &slope, TINO_RAIL_DEPOT);
}
