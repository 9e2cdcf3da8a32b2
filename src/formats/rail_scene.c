#include "formats/rail_scene.h"

#include <math.h>

enum {
    CORNERS = 4,
    BLACK = 0x000000,
    WHITE = 0xFFFFFF,
    LOWLAND = 0x7FAA5A,
    HIGHLAND = 0xD3CD96,
    HIGHLAND_LEVEL = 12,
    BALLAST = 0xB9AF9F,
    TARMAC = 0x6E6E70,
    LEAVES = 0x3B7040,
};

static const double LEVEL_HEIGHT = 0.4; // on the screen, in half tiles
static const double DETAIL_SCALE = 3;   // under which trees and buildings are only a colour

// A tile's corners, in the order of the pieces that cut them off. Side `s` lies between corners `s + 1` and `s + 2`.
static const int CORNER_X[CORNERS] = { 0, 1, 1, 0 }, CORNER_Y[CORNERS] = { 0, 0, 1, 1 };

typedef struct {
    int x, y;
    tino_rail_tile contents;
    int levels[CORNERS];
    int top;
    int moved; // the levels that its corners were raised by, summed
} tile;

tino_point tino_rail_project(const rail_scene *scene, double x, double y, double level) {
    return (tino_point){ scene->origin.x + (y - x) * scene->scale,
                         scene->origin.y + ((x + y) / 2 - level * LEVEL_HEIGHT) * scene->scale };
}

static tile read_tile(const rail_scene *scene, int x, int y) {
    tile read = { .x = x, .y = y, .contents = tino_rail_map_tile(scene->after, x, y) };
    for (int i = 0; i < CORNERS; i++) {
        read.levels[i] = tino_rail_map_tile(scene->after, x + CORNER_X[i], y + CORNER_Y[i]).level;
        read.moved += read.levels[i] - tino_rail_map_tile(scene->before, x + CORNER_X[i], y + CORNER_Y[i]).level;
        read.top = read.levels[i] > read.top ? read.levels[i] : read.top;
    }
    return read;
}

static int edge_level(const tile *at, int side) {
    int first = at->levels[(side + 1) % CORNERS], second = at->levels[(side + 2) % CORNERS];
    return first > second ? first : second;
}

// The middle of a tile's side.
static tino_point edge_point(const rail_scene *scene, int x, int y, int side, double level) {
    int first = (side + 1) % CORNERS, second = (side + 2) % CORNERS;
    return tino_rail_project(scene, x + (CORNER_X[first] + CORNER_X[second]) / 2.0,
                             y + (CORNER_Y[first] + CORNER_Y[second]) / 2.0, level);
}

// One of the two sides that a piece joins.
static int piece_side(tino_rail_piece piece, int end) {
    return piece >= TINO_RAIL_X ? (int)piece - TINO_RAIL_X + 2 * end : ((int)piece + 2 + end) % CORNERS;
}

// `breadth` is in half tiles.
static void stroke(const rail_scene *scene, tino_point from, tino_point to, double breadth, tino_colour colour) {
    tino_picture_line(scene->picture, from.x, from.y, to.x, to.y, fmax(1, breadth * scene->scale), colour);
}

static tino_colour lit(tino_colour colour, double light) {
    return tino_colour_mix(colour, light > 0 ? WHITE : BLACK, fabs(light));
}

// Ground --------------------------------------------------------------------------------------------------------------

static tino_colour ground_colour(const tile *at) {
    static const struct {
        tino_colour tint;
        double share;
    } tints[TINO_RAIL_DEPOT + 1] = {
        [TINO_RAIL_ROUGH] = { 0x6C8A4A, 0.3 },
        [TINO_RAIL_ROCKS] = { 0x9A9A96, 0.6 },
        [TINO_RAIL_FIELD] = { 0xCDBE72, 0.6 },
        [TINO_RAIL_TREES] = { LEAVES, 0.25 },
        [TINO_RAIL_COAST] = { 0xD9CC98, 0.8 },
        [TINO_RAIL_WOODED_COAST] = { 0xD9CC98, 0.6 },
        [TINO_RAIL_SEA] = { RAIL_SEA_COLOUR, 1 },
        [TINO_RAIL_VOID] = { RAIL_SEA_COLOUR, 1 },
        [TINO_RAIL_RIVER] = { 0x5B9BC8, 1 },
        [TINO_RAIL_JUNCTION] = { TARMAC, 0.9 },
        [TINO_RAIL_HOUSE] = { 0xB9A58C, 0.7 },
        [TINO_RAIL_INDUSTRY] = { 0x77706A, 0.9 },
        [TINO_RAIL_STATION] = { RAIL_STATION_COLOUR, 1 },
    };
    const double earth_share = 0.8;
    tino_colour grass = tino_colour_mix(LOWLAND, HIGHLAND, fmin(1, (double)at->top / HIGHLAND_LEVEL));
    if (at->moved != 0 && at->contents.kind != TINO_RAIL_STATION)
        return tino_colour_mix(grass, at->moved > 0 ? RAIL_FILL_COLOUR : RAIL_CUT_COLOUR, earth_share);
    return tino_colour_mix(grass, tints[at->contents.kind].tint, tints[at->contents.kind].share);
}

// A tile folds along its more level diagonal, and each half is lit from the right by its slope.
static void draw_ground(const rail_scene *scene, const tile *at) {
    const double light_x = 0.17, light_y = -0.09, chequer = 0.012;
    const int *levels = at->levels;
    tino_colour colour = ground_colour(at);
    int fold = fabs((double)levels[0] - levels[2]) <= fabs((double)levels[1] - levels[3]) ? 1 : 0;
    for (int tip = fold; tip < CORNERS; tip += 2) {
        tino_point points[3];
        for (int i = 0; i < 3; i++) {
            int corner = (tip + CORNERS - 1 + i) % CORNERS;
            points[i] = tino_rail_project(scene, at->x + CORNER_X[corner], at->y + CORNER_Y[corner], levels[corner]);
        }
        int rise_x = CORNER_Y[tip] ? levels[2] - levels[3] : levels[1] - levels[0];
        int rise_y = CORNER_X[tip] ? levels[2] - levels[1] : levels[3] - levels[0];
        double light = rise_x * light_x + rise_y * light_y + (at->top > 0 && (at->x + at->y) % 2 ? chequer : 0);
        tino_picture_polygon(scene->picture, points, 3, lit(colour, light));
    }
}

// Things --------------------------------------------------------------------------------------------------------------

// `inset` is in tiles, and `height` in levels.
static void draw_building(const rail_scene *scene, const tile *at, double inset, double height, tino_colour wall,
                          tino_colour roof) {
    const double shade = -0.3;
    tino_point floor[CORNERS], top[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double x = at->x + fabs(CORNER_X[i] - inset), y = at->y + fabs(CORNER_Y[i] - inset);
        floor[i] = tino_rail_project(scene, x, y, at->levels[i]);
        top[i] = tino_rail_project(scene, x, y, at->top + height);
    }
    for (int i = 1; i <= 2; i++) {
        tino_point face[] = { floor[i], floor[i + 1], top[i + 1], top[i] };
        tino_picture_polygon(scene->picture, face, CORNERS, lit(wall, i == 1 ? shade : 0));
    }
    tino_picture_polygon(scene->picture, top, CORNERS, roof);
}

// From 0 to 1, so that neighbours differ without a pattern.
static double variety(const tile *at, unsigned salt) {
    uint32_t mixed = ((uint32_t)at->x * 73856093U ^ (uint32_t)at->y * 19349663U ^ salt * 83492791U) * 2654435761U;
    return mixed / (double)UINT32_MAX;
}

static void draw_tree(const rail_scene *scene, const tile *at) {
    double level = (at->levels[0] + at->levels[1] + at->levels[2] + at->levels[3]) / (double)CORNERS;
    tino_point foot =
        tino_rail_project(scene, at->x + 0.3 + 0.4 * variety(at, 1), at->y + 0.3 + 0.4 * variety(at, 2), level);
    double height = scene->scale * (0.6 + 0.3 * variety(at, 3)), spread = height / 3;
    tino_point crown[] = { { foot.x - spread, foot.y }, { foot.x + spread, foot.y }, { foot.x, foot.y - height } };
    tino_picture_polygon(scene->picture, crown, 3, lit(LEAVES, 0.2 * variety(at, 4) - 0.1));
}

static void draw_piece(const rail_scene *scene, const tile *at, tino_rail_piece piece, double breadth,
                       tino_colour colour) {
    int near = piece_side(piece, 0), far = piece_side(piece, 1);
    stroke(scene, edge_point(scene, at->x, at->y, near, edge_level(at, near)),
           edge_point(scene, at->x, at->y, far, edge_level(at, far)), breadth, colour);
}

static void draw_things(const rail_scene *scene, const tile *at) {
    const double road_breadth = 0.45;
    switch (at->contents.kind) {
    case TINO_RAIL_TREES:
    case TINO_RAIL_WOODED_COAST:
        draw_tree(scene, at);
        break;
    case TINO_RAIL_ROAD_X:
    case TINO_RAIL_ROAD_Y:
        draw_piece(scene, at, at->contents.kind == TINO_RAIL_ROAD_X ? TINO_RAIL_X : TINO_RAIL_Y, road_breadth, TARMAC);
        break;
    case TINO_RAIL_CROSSING:
        draw_piece(scene, at, at->contents.pieces >> TINO_RAIL_X & 1 ? TINO_RAIL_Y : TINO_RAIL_X, road_breadth, TARMAC);
        break;
    case TINO_RAIL_HOUSE:
        draw_building(scene, at, 0.2, 0.7 + variety(at, 1), 0xEFE6D5, lit(0xA9604A, 0.3 * variety(at, 2)));
        break;
    case TINO_RAIL_INDUSTRY:
        draw_building(scene, at, 0.1, 0.4 + 1.6 * variety(at, 1), 0x8E949C, 0x565C66);
        break;
    case TINO_RAIL_OBJECT:
        draw_building(scene, at, 0.42, 3, 0xE0E0E0, 0xC04040);
        break;
    case TINO_RAIL_DEPOT:
        draw_building(scene, at, 0.12, 1.2, lit(RAIL_DEPOT_COLOUR, 0.4), RAIL_DEPOT_COLOUR);
        break;
    default:
        break;
    }
}

// Track ---------------------------------------------------------------------------------------------------------------

static const double BALLAST_BREADTH = 0.42, RAIL_BREADTH = 0.16;

static void draw_pieces(const rail_scene *scene, const tile *at, double breadth, tino_colour colour) {
    if (at->contents.kind == TINO_RAIL_BRIDGE_HEAD || at->contents.kind == TINO_RAIL_PORTAL)
        return;
    for (tino_rail_piece piece = TINO_RAIL_N; piece <= TINO_RAIL_Y; piece++) {
        if (at->contents.pieces >> piece & 1)
            draw_piece(scene, at, piece, breadth, colour);
    }
}

static void draw_ballast(const rail_scene *scene, const tile *at) {
    draw_pieces(scene, at, BALLAST_BREADTH, BALLAST);
}

static void draw_rails(const rail_scene *scene, const tile *at) {
    draw_pieces(scene, at, RAIL_BREADTH, RAIL_TRACK_COLOUR);
}

// A head's outer end is on the ground, where the tile beyond it does not carry the deck on.
static void draw_deck(const rail_scene *scene, const tile *at) {
    int deck = at->contents.deck;
    if (deck == 0)
        return;
    tino_point ends[2];
    for (int end = 0; end < 2; end++) {
        int side = at->contents.deck_along_y + 2 * end, step = 1 - 2 * end, along_y = at->contents.deck_along_y;
        bool goes_on = tino_rail_map_tile(scene->after, at->x + step * !along_y, at->y + step * along_y).deck == deck;
        ends[end] = edge_point(scene, at->x, at->y, side, goes_on ? deck : edge_level(at, side));
        stroke(scene, ends[end], edge_point(scene, at->x, at->y, side, edge_level(at, side)), RAIL_BREADTH,
               lit(RAIL_BRIDGE_COLOUR, -0.5));
    }
    stroke(scene, ends[0], ends[1], BALLAST_BREADTH, RAIL_BRIDGE_COLOUR);
}

static void draw_step(const rail_scene *scene, const tino_rail_step *step) {
    int exit = (int)step->heading, entry = piece_side(step->piece, piece_side(step->piece, 0) == exit);
    tino_point from = edge_point(scene, step->x, step->y, entry, step->level - step->rise);
    tino_point to = edge_point(scene, step->x, step->y, exit, step->level);
    if (step->way == TINO_RAIL_ON_BRIDGE)
        stroke(scene, from, to, RAIL_BREADTH / 2, RAIL_TRACK_COLOUR);
    if (step->way == TINO_RAIL_IN_TUNNEL)
        stroke(scene, from, (tino_point){ (from.x + to.x) / 2, (from.y + to.y) / 2 }, RAIL_BREADTH, RAIL_TUNNEL_COLOUR);
    if (step->signal && scene->scale >= DETAIL_SCALE) {
        tino_point lamp = { from.x, from.y - scene->scale / 2 };
        stroke(scene, from, lamp, 0, RAIL_TRACK_COLOUR);
        tino_picture_disc(scene->picture, lamp.x, lamp.y, scene->scale * RAIL_BREADTH + 1, RAIL_TRACK_COLOUR);
        tino_picture_disc(scene->picture, lamp.x, lamp.y, scene->scale * RAIL_BREADTH, RAIL_SIGNAL_COLOUR);
    }
}

void tino_rail_draw_tracks(const rail_scene *scene, const tino_rail_facts *facts) {
    for (int which = 0; which < 2; which++) {
        for (size_t i = 0; i < facts->track_lengths[which]; i++)
            draw_step(scene, &facts->tracks[which][i]);
    }
}

// The whole -----------------------------------------------------------------------------------------------------------

static void draw_scenery(const rail_scene *scene, const tile *at) {
    draw_ground(scene, at);
    if (scene->scale >= DETAIL_SCALE)
        draw_things(scene, at);
}

// Draws the tiles that show, far ones first. `only_railway` skips the rest quickly.
static void draw_layer(const rail_scene *scene, void (*draw)(const rail_scene *, const tile *), bool only_railway) {
    int width = tino_rail_map_width(scene->after), height = tino_rail_map_height(scene->after);
    double margin = 3 * scene->scale;
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            tino_rail_tile contents = tino_rail_map_tile(scene->after, x, y);
            tino_point point = tino_rail_project(scene, x, y, contents.level);
            if ((only_railway && !contents.pieces && !contents.deck) || point.x < -margin || point.y < -margin ||
                point.x > scene->width + margin || point.y > scene->height + margin)
                continue;
            tile at = read_tile(scene, x, y);
            draw(scene, &at);
        }
    }
}

// Track comes last, so that no hill or house hides it.
void tino_rail_draw_land(const rail_scene *scene) {
    draw_layer(scene, draw_scenery, false);
    draw_layer(scene, draw_ballast, true);
    draw_layer(scene, draw_rails, true);
    draw_layer(scene, draw_deck, true);
}

void tino_rail_draw_plot(const rail_scene *scene, const tino_rail_site *site, tino_colour colour) {
    tino_point corners[CORNERS];
    for (int i = 0; i < CORNERS; i++)
        corners[i] = tino_rail_project(scene, site->x + CORNER_X[i] * site->width, site->y + CORNER_Y[i] * site->height,
                                       site->level);
    for (int i = 0; i < CORNERS; i++)
        stroke(scene, corners[i], corners[(i + 1) % CORNERS], BALLAST_BREADTH, RAIL_TRACK_COLOUR);
    for (int i = 0; i < CORNERS; i++)
        stroke(scene, corners[i], corners[(i + 1) % CORNERS], BALLAST_BREADTH / 2, colour);
}
