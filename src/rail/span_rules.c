// The rules and prices for bridges and tunnels.
#include "rail/works.h"

enum {
    BRIDGE_UNIT_PRICE = 275,
    WHOLE_FACTOR = 256,
    TUNNEL_TILE_PRICE = 450,
};

static const struct {
    int shortest, longest; // tiles between the heads
    int factor;            // of the price, in 256ths
    int speed;             // km/h
} BRIDGES[RAIL_BRIDGE_TYPES] = {
    { 0, 64, 80, 32 },   { 0, 2, 112, 48 },  { 0, 5, 144, 64 },  { 2, 10, 168, 80 }, { 3, 64, 185, 96 },
    { 3, 64, 192, 112 }, { 3, 7, 224, 160 }, { 3, 8, 232, 208 }, { 3, 9, 248, 240 }, { 0, 2, 240, 256 },
};

// Bridges -------------------------------------------------------------------------------------------------------------

static bool type_fits(int type, int span) {
    return span >= BRIDGES[type].shortest && span <= BRIDGES[type].longest;
}

int tino_rail_bridge_type(int span, int speed) {
    // Of those that fit one span, each is dearer and faster than the one before.
    int chosen = 0;
    for (int type = 0; type < RAIL_BRIDGE_TYPES && BRIDGES[chosen].speed < speed; type++)
        chosen = type_fits(type, span) ? type : chosen;
    return chosen;
}

int tino_rail_bridge_price(int type, int span) {
    // The heads are a unit each. Of the tiles between, one costs 1, two cost 2, three cost 3, and so on.
    int units = 2;
    for (int each = 1, left = span; left > 0; left -= each, each++)
        units += each * rail_min(each, left);
    return RAIL_PIECE_PRICE * (span + 2) + units * BRIDGE_UNIT_PRICE * BRIDGES[type].factor / WHOLE_FACTOR;
}

bool tino_rail_can_span(const tino_rail_map *map, int tile, int heading, int deck) {
    const rail_cell *cell = &map->cells[tile];
    if (!rail_traits(cell)->spannable || cell->deck)
        return false;
    if (cell->kind == TINO_RAIL_BRIDGE_HEAD && (cell->head_along_y == rail_along_y(heading) || cell->head_deck >= deck))
        return false;
    rail_slope slope = tino_rail_slope(map, tile);
    return slope.top < deck && deck - slope.base <= RAIL_MOST_DROP;
}

void tino_rail_mark_bridge(tino_rail_map *map, int first, int last, int heading, int deck) {
    for (int stride = rail_stride(map, heading), tile = first + stride; tile != last; tile += stride) {
        map->cells[tile].deck = (uint8_t)deck;
        map->cells[tile].deck_along_y = rail_along_y(heading);
    }
    map->cells[first].head_deck = map->cells[last].head_deck = (uint8_t)deck;
    map->cells[first].head_along_y = map->cells[last].head_along_y = rail_along_y(heading);
}

// `heading` points along the span.
static rail_refusal build_head(rail_works *works, int tile, int heading, int deck) {
    rail_cell *cell = &works->map->cells[tile];
    rail_slope slope = tino_rail_slope(works->map, tile);
    int inner = rail_edge(&slope, heading), outer = rail_edge(&slope, rail_turned(heading, RAIL_BACK));
    if (outer < inner)
        return "a bridge can't start up a slope";
    if (inner + 1 != deck)
        return "its heads are at different levels";
    if (outer == 0)
        return "the sea would wash it away";
    if (cell->deck && (cell->deck_along_y == rail_along_y(heading) || cell->deck == deck))
        return "another bridge passes above";
    RAIL_TRY(tino_rail_occupy(works, tile, TINO_RAIL_BRIDGE_HEAD));
    cell->pieces = (uint8_t)(1U << rail_straight(heading));
    works->cost += tino_rail_needs_foundation(&slope, rail_straight(heading)) ? RAIL_FOUNDATION_PRICE : 0;
    return NULL;
}

static rail_refusal pass_over(rail_works *works, int tile, int heading, int deck) {
    if (!tino_rail_can_span(works->map, tile, heading, deck))
        return "something is in the way of its span";
    int kind = works->map->cells[tile].kind;
    if (kind == TINO_RAIL_TREES || kind == TINO_RAIL_WOODED_COAST)
        RAIL_TRY(tino_rail_clear(works, tile));
    return tino_rail_touch(works, tile);
}

rail_refusal tino_rail_do_bridge(rail_works *works, const tino_rail_command *command) {
    tino_rail_map *map = works->map;
    if (!rail_inside(map, command->other_x, command->other_y))
        return "it is outside the map";
    int heading = tino_rail_heading_between(command->x, command->y, command->other_x, command->other_y);
    if (heading < 0)
        return "its heads must be in one row or column";
    int span = abs(command->other_x - command->x) + abs(command->other_y - command->y) - 1;
    if (!type_fits(command->type, span))
        return "that type of bridge is not made in that length";
    int first = rail_index(map, command->x, command->y), last = rail_index(map, command->other_x, command->other_y);
    rail_slope slope = tino_rail_slope(map, first);
    int deck = rail_edge(&slope, heading) + 1;
    RAIL_TRY(build_head(works, first, heading, deck));
    RAIL_TRY(build_head(works, last, rail_turned(heading, RAIL_BACK), deck));
    for (int i = 1; i <= span; i++)
        RAIL_TRY(pass_over(works, first + i * rail_stride(map, heading), heading, deck));
    tino_rail_mark_bridge(map, first, last, heading, deck);
    works->cost += tino_rail_bridge_price(command->type, span);
    return NULL;
}

// Tunnels -------------------------------------------------------------------------------------------------------------

int tino_rail_tunnel_price(int span) {
    // Each tile adds an eighth to all before it; a 16th from the 25th tile, and a 32nd from the 50th.
    int price = 0;
    for (int tile = 1; tile <= span; tile++) {
        price += TUNNEL_TILE_PRICE;
        price += price / (tile < 25 ? 8 : tile < 50 ? 16 : 32);
    }
    return price + 2 * TUNNEL_TILE_PRICE + RAIL_PIECE_PRICE * (span + 2);
}

void tino_rail_mark_tunnel(tino_rail_map *map, int first, int last, int heading, int level) {
    for (int stride = rail_stride(map, heading), tile = first + stride; tile != last; tile += stride)
        map->cells[tile].tunnels |= level < RAIL_TUNNEL_LEVELS ? UINT32_C(1) << level : 0;
}

// The heading that goes straight up an incline; -1 for any other slope.
static int uphill(const rail_slope *slope) {
    for (int heading = 0; heading < RAIL_HEADINGS; heading++) {
        bool rises = rail_edge(slope, heading) > rail_edge(slope, rail_turned(heading, RAIL_BACK));
        if (rises && !tino_rail_needs_foundation(slope, rail_straight(heading)))
            return heading;
    }
    return -1;
}

// Goes on from the first portal until the land comes down to the tunnel again.
static rail_refusal bore(rail_works *works, int first, int heading, int level, int *span) {
    const tino_rail_map *map = works->map;
    for (*span = 0; *span <= TINO_RAIL_MAX_SPAN; ++*span) {
        int tile = first + (*span + 1) * rail_stride(map, heading);
        if (map->cells[tile].kind == TINO_RAIL_VOID)
            return "it would reach the edge of the map";
        if (tino_rail_slope(map, tile).base == level)
            return NULL;
        if (map->cells[tile].tunnels >> level & 1)
            return "another tunnel is in the way";
        RAIL_TRY(tino_rail_touch(works, tile));
    }
    return "it would be too long";
}

// Cuts the far edge of a tunnel's last tile down to its level.
static rail_refusal open_portal(rail_works *works, int tile, int heading, int level) {
    const tino_rail_map *map = works->map;
    const int corners[] = { tile, tile + 1, tile + map->width + 1, tile + map->width };
    if (!rail_traits(&map->cells[tile])->free)
        return "something stands where it would come out";
    for (int end = 1; end <= 2; end++) {
        int corner = corners[rail_turned(heading, end)];
        if (map->cells[corner].level > level)
            RAIL_TRY(tino_rail_move_corner(works, corner, -1));
    }
    return NULL;
}

rail_refusal tino_rail_do_tunnel(rail_works *works, const tino_rail_command *command) {
    tino_rail_map *map = works->map;
    int first = rail_index(map, command->x, command->y), span;
    rail_slope slope = tino_rail_slope(map, first);
    int heading = uphill(&slope), level = slope.base;
    if (heading < 0)
        return "a tunnel must start on an incline";
    if (level == 0 || level >= RAIL_TUNNEL_LEVELS)
        return level == 0 ? "the sea would wash it away" : "it is too high for a tunnel";
    RAIL_TRY(tino_rail_occupy(works, first, TINO_RAIL_PORTAL));
    RAIL_TRY(bore(works, first, heading, level, &span));
    int last = first + (span + 1) * rail_stride(map, heading);
    RAIL_TRY(open_portal(works, last, heading, level));
    RAIL_TRY(tino_rail_occupy(works, last, TINO_RAIL_PORTAL));
    map->cells[first].pieces = map->cells[last].pieces = (uint8_t)(1U << rail_straight(heading));
    tino_rail_mark_tunnel(map, first, last, heading, level);
    works->cost += tino_rail_tunnel_price(span);
    return NULL;
}
