#include "rail/pieces.h"

#include <math.h>

enum {
    MOST_GRADE = 3,    // levels of cutting or embankment
    MOST_LANDINGS = 4, // bridges offered from one gate
    MOST_DRY_RUN = 8,  // tiles of open land in a row that a bridge may pass over
    IMPOSSIBLE = -1,   // in place of a price
};

static const double DIAGONAL_LENGTH = 1.4142135623730951;

// The gate that pieces are being listed from.
typedef struct {
    const rail_terms *terms;
    const tino_rail_map *map;
    rail_gate gate;
    rail_profile profile;
    int forward, sideways; // strides; the second is to the right
    int tiles[2];          // ahead of the gate, left then right
    rail_pieces *pieces;
} origin;

void tino_rail_set_terms(rail_terms *terms, const tino_rail_map *map, const tino_rail_options *options) {
    *terms = (rail_terms){ .map = map, .options = options };
    for (int span = 0; span <= TINO_RAIL_MAX_SPAN; span++) {
        terms->bridge_prices[span] = tino_rail_bridge_price(tino_rail_bridge_type(span, options->bridge_speed), span);
        terms->tunnel_prices[span] = tino_rail_tunnel_price(span);
    }
}

static void offer(const origin *from, rail_gate to, double cost) {
    TINO_ASSERT(from->pieces->count < RAIL_MOST_PIECES);
    if (isinf(cost))
        return;
    from->pieces->items[from->pieces->count].to = to;
    from->pieces->items[from->pieces->count++].cost = cost;
}

// Profiles ------------------------------------------------------------------------------------------------------------

static inline rail_profile natural_profile(const tino_rail_map *map, int corner, int sideways) {
    const rail_cell *middle = &map->cells[corner];
    return (rail_profile){ middle[-sideways].level, middle->level, middle[sideways].level };
}

// Track meets an edge at its higher corner, so the sides may stay one lower, under a foundation.
static inline rail_profile graded_profile(rail_profile land, int level) {
    return (rail_profile){ rail_clamp(land.left, level - 1, level), level, rail_clamp(land.right, level - 1, level) };
}

rail_profile tino_rail_profile(const tino_rail_map *map, rail_gate gate) {
    rail_profile land = natural_profile(map, gate.corner, rail_stride(map, rail_turned(gate.heading, RAIL_RIGHT)));
    return gate.grade ? graded_profile(land, gate.grade) : land;
}

static inline int side_of(rail_profile profile, int side) {
    return side == RAIL_RIGHT ? profile.right : profile.left;
}

// The level of the track on one side of a gate.
static inline int edge_of(rail_profile profile, int side) {
    return rail_max(profile.middle, side_of(profile, side));
}

static inline bool is_dry(rail_profile profile) {
    return profile.middle > 0 || (profile.left > 0 && profile.right > 0);
}

static inline bool is_flat_at(rail_profile profile, int level) {
    return profile.left == level && profile.middle == level && profile.right == level;
}

// Whether the land can have both profiles one tile apart.
static inline bool can_follow(rail_profile near, rail_profile far) {
    return abs(near.left - far.left) <= 1 && abs(near.middle - far.middle) <= 1 && abs(near.right - far.right) <= 1;
}

// Of both tracks, over one tile.
static inline int foundations_price(rail_profile near, rail_profile far) {
    bool left = near.left != near.middle || far.left != far.middle;
    bool right = near.right != near.middle || far.right != far.middle;
    return (left + right) * RAIL_FOUNDATION_PRICE;
}

// Summed over both tracks.
static inline int changes_of_level(rail_profile near, rail_profile far) {
    return abs(edge_of(near, RAIL_LEFT) - edge_of(far, RAIL_LEFT)) +
           abs(edge_of(near, RAIL_RIGHT) - edge_of(far, RAIL_RIGHT));
}

static inline bool is_free(const tino_rail_map *map, int tile) {
    return rail_traits(&map->cells[tile])->free;
}

// Earthworks ----------------------------------------------------------------------------------------------------------

// The price of clearing the two tiles beyond a corner for earthworks.
static int disturbance_price(const tino_rail_map *map, int corner, int heading) {
    int price = 0;
    for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2) {
        const rail_cell *cell = &map->cells[rail_tile_ahead(map, corner, heading, side)];
        const rail_kind_traits *traits = rail_traits(cell);
        if (!traits->free || traits->wet || cell->deck || cell->tunnels)
            return IMPOSSIBLE;
        price += traits->clearing;
    }
    return price;
}

// The price of sloping the land away from track at `level`, going outwards from the middle of a gate.
static int bank_price(const tino_rail_map *map, int middle, int outwards, int level) {
    int price = 0, stride = rail_stride(map, outwards);
    for (int distance = 1;; distance++) {
        int corner = middle + distance * stride, height = map->cells[corner].level;
        int change = abs(rail_clamp(height, level - distance, level + distance - 1) - height);
        if (change == 0)
            return price;
        int clearing = disturbance_price(map, corner, outwards);
        if (clearing == IMPOSSIBLE)
            return IMPOSSIBLE;
        // Each tile lies beside two gates, and the next is often graded too.
        price += change * RAIL_CORNER_PRICE + clearing * 2 / 3;
    }
}

// Grades a gate to `level`, unless it is there already. Gives the estimated price, and updates the gate's profile.
static int grade(const rail_terms *terms, rail_gate *gate, rail_profile *profile, int level) {
    if (profile->middle == level && rail_is_even(*profile))
        return 0;
    int depth = abs(level - profile->middle);
    if (depth > MOST_GRADE || level < 1 || level > terms->map->ceiling)
        return IMPOSSIBLE;
    int price = depth * RAIL_CORNER_PRICE;
    for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2) {
        int outwards = rail_turned(gate->heading, side);
        if (disturbance_price(terms->map, gate->corner, outwards) == IMPOSSIBLE)
            return IMPOSSIBLE;
        int bank = bank_price(terms->map, gate->corner, outwards, level);
        if (bank == IMPOSSIBLE)
            return IMPOSSIBLE;
        price += bank;
    }
    if (price > terms->options->corner_budget * rail_max(depth, 1))
        return IMPOSSIBLE;
    gate->grade = level;
    *profile = graded_profile(*profile, level);
    return price;
}

// Straights -----------------------------------------------------------------------------------------------------------

// The weights of going straight on for some tiles, with `changes` of level summed over both tracks.
static double straight_weight(const origin *from, int tiles, int changes) {
    const tino_rail_weights *weights = &from->terms->options->weights;
    return tiles * weights->tile + rail_weigh(changes / 2.0, weights->climb) +
           rail_weigh(abs(from->gate.drift), weights->bend);
}

// The cost of a straight piece on both tiles ahead, but for foundations.
static double ground_cost(const origin *from) {
    double cost = 2 * RAIL_PIECE_PRICE;
    for (int i = 0; i < 2; i++) {
        const rail_kind_traits *traits = rail_traits(&from->map->cells[from->tiles[i]]);
        if (traits->free)
            cost += traits->clearing;
        else if (traits->spannable && tino_rail_can_cross(from->map, from->tiles[i], rail_straight(from->gate.heading)))
            cost += from->terms->options->weights.crossing / 2;
        else
            return INFINITY;
    }
    return cost;
}

static bool offer_straight(const origin *from, rail_gate to, rail_profile far, double cost) {
    if (!is_dry(far) || !can_follow(from->profile, far))
        return false;
    int changes = changes_of_level(from->profile, far);
    offer(from, to, cost + foundations_price(from->profile, far) + straight_weight(from, 1, changes));
    return true;
}

static void offer_graded_straight(const origin *from, rail_gate to, rail_profile far, int level, double cost) {
    int price = grade(from->terms, &to, &far, level);
    if (price != IMPOSSIBLE && to.grade)
        offer_straight(from, to, far, cost + price);
}

// Earthworks hold the track's level. They change it only to get back towards land that has gone out of reach.
static void list_straights(const origin *from) {
    double cost = ground_cost(from);
    if (isinf(cost))
        return;
    rail_gate to = { .corner = from->gate.corner + from->forward, .heading = from->gate.heading };
    rail_profile near = from->profile, far = natural_profile(from->map, to.corner, from->sideways);
    bool within_reach = offer_straight(from, to, far, cost);
    if (!from->terms->grading)
        return;
    int left = edge_of(near, RAIL_LEFT), right = edge_of(near, RAIL_RIGHT);
    offer_graded_straight(from, to, far, left, cost);
    if (right != left)
        offer_graded_straight(from, to, far, right, cost);
    else if (!within_reach && far.middle != left)
        offer_graded_straight(from, to, far, left + (far.middle > left ? 1 : -1), cost);
}

// Diagonals -----------------------------------------------------------------------------------------------------------

// Adds a corner piece, given the level of the corner that it cuts off and of the two beside that.
static inline bool add_corner_piece(int *price, int tip, int before, int after) {
    *price += RAIL_PIECE_PRICE + (tip == before && tip == after ? 0 : RAIL_FOUNDATION_PRICE);
    return rail_max(tip, before) == rail_max(tip, after);
}

static int shift_price(rail_profile near, rail_profile far, int side) {
    int price = 0, near_inner = side_of(near, side), far_outer = side_of(far, -side);
    bool level = add_corner_piece(&price, near.middle, side_of(near, -side), far_outer) &&
                 add_corner_piece(&price, far_outer, near.middle, far.middle) &&
                 add_corner_piece(&price, near_inner, near.middle, far.middle) &&
                 add_corner_piece(&price, far.middle, near_inner, side_of(far, side));
    return level ? price : IMPOSSIBLE;
}

// `elbow` is the level of the corner straight ahead of the first gate, which the outer track goes round.
static int turn_price(rail_profile near, rail_profile far, int side, int elbow) {
    int price = 0;
    bool level = add_corner_piece(&price, near.middle, side_of(near, -side), elbow) &&
                 add_corner_piece(&price, elbow, near.middle, far.middle) &&
                 add_corner_piece(&price, far.middle, elbow, side_of(far, -side)) &&
                 add_corner_piece(&price, side_of(near, side), near.middle, far.middle);
    return level ? price : IMPOSSIBLE;
}

// The price of the earthworks that keep a turn's elbow from rising above the track.
static int grade_elbow(const origin *from, int *elbow) {
    int level = from->profile.middle, wanted = rail_clamp(*elbow, level - 1, level), change = abs(wanted - *elbow);
    *elbow = wanted;
    if (change == 0)
        return 0;
    int corner = from->gate.corner + from->forward;
    int ahead = disturbance_price(from->map, corner, from->gate.heading);
    int behind = disturbance_price(from->map, corner, rail_turned(from->gate.heading, RAIL_BACK));
    return ahead == IMPOSSIBLE || behind == IMPOSSIBLE ? IMPOSSIBLE : change * RAIL_CORNER_PRICE + ahead / 2;
}

static int diagonal_price(const origin *from, rail_gate *to, int side) {
    bool turning = to->heading != from->gate.heading;
    rail_profile near = from->profile, far = tino_rail_profile(from->map, *to);
    int elbow = from->map->cells[from->gate.corner + from->forward].level, earthworks = 0;
    if (from->terms->grading && rail_is_even(near)) {
        int gate_price = grade(from->terms, to, &far, near.middle);
        int elbow_price = turning ? grade_elbow(from, &elbow) : 0;
        if (gate_price == IMPOSSIBLE || elbow_price == IMPOSSIBLE)
            return IMPOSSIBLE;
        earthworks = gate_price + elbow_price;
    }
    int track = turning ? turn_price(near, far, side, elbow) : shift_price(near, far, side);
    return track == IMPOSSIBLE ? IMPOSSIBLE : track + earthworks;
}

static void list_diagonals(const origin *from, int side) {
    const rail_cell *cells = from->map->cells;
    const tino_rail_weights *weights = &from->terms->options->weights;
    int inner = from->tiles[side == RAIL_RIGHT], heading = from->gate.heading;
    int clearing = rail_traits(&cells[from->tiles[0]])->clearing + rail_traits(&cells[from->tiles[1]])->clearing;
    for (int turning = 0; turning < 2; turning++) {
        int third = inner + (turning ? from->forward : side * from->sideways);
        if (!is_free(from->map, third))
            continue;
        rail_gate to = {
            .corner = from->gate.corner + from->forward + side * from->sideways,
            .heading = turning ? rail_turned(heading, side) : heading,
            .drift = turning ? -side : side,
        };
        int price = diagonal_price(from, &to, side);
        // A turn straight from a straight may be a tight corner, which slows trains. A shift first makes it wide.
        double bends = from->gate.drift != 0 ? 0 : turning ? 1.5 : 1;
        if (price != IMPOSSIBLE)
            offer(from, to,
                  price + clearing + rail_traits(&cells[third])->clearing + DIAGONAL_LENGTH * weights->tile +
                      rail_weigh(bends, weights->bend));
    }
}

// Bridges and tunnels -------------------------------------------------------------------------------------------------

static rail_gate gate_ahead(const origin *from, int tiles) {
    return (rail_gate){ .corner = from->gate.corner + tiles * from->forward, .heading = from->gate.heading };
}

static rail_profile profile_ahead(const origin *from, int tiles) {
    return natural_profile(from->map, from->gate.corner + tiles * from->forward, from->sideways);
}

// The price of clearing the two tiles that lie `tiles` further on, for bridge heads or portals.
static int ends_price(const origin *from, int tiles) {
    int price = 0;
    for (int i = 0; i < 2; i++) {
        int tile = from->tiles[i] + tiles * from->forward;
        if (!is_free(from->map, tile) || from->map->cells[tile].deck)
            return IMPOSSIBLE;
        price += tino_rail_clearing_price(from->map, tile);
    }
    return price;
}

static bool is_open_ahead(const origin *from, int tiles) {
    return is_free(from->map, from->tiles[0] + tiles * from->forward) &&
           is_free(from->map, from->tiles[1] + tiles * from->forward);
}

// How many of two heads are ramps, and not flat.
static int ramps_of(rail_profile outer, rail_profile inner) {
    int left = edge_of(outer, RAIL_LEFT) - edge_of(inner, RAIL_LEFT);
    int right = edge_of(outer, RAIL_RIGHT) - edge_of(inner, RAIL_RIGHT);
    return left < 0 || right < 0 ? IMPOSSIBLE : (left == 0) + (right == 0);
}

// Offers the bridge of this span if it lands well, and if it ends an obstacle or a dip. `inner` is of the near heads.
static bool offer_bridge(const origin *from, rail_profile inner, int span, bool past_obstacle, int price) {
    int clearing = ends_price(from, span + 1);
    if (clearing == IMPOSSIBLE)
        return false;
    rail_profile far_inner = profile_ahead(from, span + 1), far_outer = profile_ahead(from, span + 2);
    int ramps = ramps_of(far_outer, far_inner);
    if (ramps == IMPOSSIBLE || changes_of_level(inner, far_inner) != 0 || !is_dry(far_outer))
        return false;
    if (ramps > 0 && !past_obstacle)
        return false;
    price += clearing + foundations_price(far_inner, far_outer) + 2 * from->terms->bridge_prices[span];
    double weight = straight_weight(from, span + 2, ramps + ramps_of(from->profile, inner));
    offer(from, gate_ahead(from, span + 2), price + weight + from->terms->options->weights.bridge);
    return true;
}

static bool can_span_ahead(const origin *from, int tiles, rail_profile inner) {
    int offset = tiles * from->forward, heading = from->gate.heading;
    return tino_rail_can_span(from->map, from->tiles[0] + offset, heading, edge_of(inner, RAIL_LEFT) + 1) &&
           tino_rail_can_span(from->map, from->tiles[1] + offset, heading, edge_of(inner, RAIL_RIGHT) + 1);
}

// A bridge starts where the land falls away, or just before something that is in the way.
static void list_bridges(const origin *from) {
    rail_profile inner = profile_ahead(from, 1);
    int ramps = ramps_of(from->profile, inner);
    if (ramps == IMPOSSIBLE || (ramps > 0 && is_open_ahead(from, 1)) || !can_follow(from->profile, inner))
        return;
    int price = ends_price(from, 0);
    if (price == IMPOSSIBLE)
        return;
    price += foundations_price(from->profile, inner);
    int landings = 0, dry_run = 0;
    for (int span = 0; span <= from->terms->options->max_bridge; span++) {
        bool past_obstacle = dry_run < span && dry_run <= 1;
        landings += offer_bridge(from, inner, span, past_obstacle, price);
        if (landings == MOST_LANDINGS || !can_span_ahead(from, span + 1, inner))
            return;
        dry_run = is_open_ahead(from, span + 1) ? dry_run + 1 : 0;
        if (dry_run > (ramps > 0 ? 1 : MOST_DRY_RUN))
            return;
    }
}

static bool can_bore_ahead(const origin *from, int tiles, int level) {
    for (int i = 0; i < 2; i++) {
        const rail_cell *cell = &from->map->cells[from->tiles[i] + tiles * from->forward];
        if (cell->kind == TINO_RAIL_VOID || cell->tunnels >> level & 1)
            return false;
    }
    return true;
}

static void offer_tunnel(const origin *from, int span) {
    int level = from->profile.middle, near = ends_price(from, 0), far = ends_price(from, span + 1), earthworks = 0;
    if (near == IMPOSSIBLE || far == IMPOSSIBLE || !is_flat_at(profile_ahead(from, span + 1), level + 1))
        return;
    rail_gate to = gate_ahead(from, span + 2);
    rail_profile exit = profile_ahead(from, span + 2);
    if (from->terms->grading)
        earthworks = grade(from->terms, &to, &exit, level);
    if (earthworks != IMPOSSIBLE && is_flat_at(exit, level))
        offer(from, to,
              near + far + earthworks + 2 * from->terms->tunnel_prices[span] + straight_weight(from, span + 2, 0) +
                  from->terms->options->weights.tunnel);
}

// The land decides where a tunnel ends, and both must end together.
static void list_tunnels(const origin *from) {
    int level = from->profile.middle;
    if (level >= RAIL_TUNNEL_LEVELS || !is_flat_at(from->profile, level) ||
        !is_flat_at(profile_ahead(from, 1), level + 1))
        return;
    for (int span = 0; span <= from->terms->options->max_tunnel && can_bore_ahead(from, span + 1, level); span++) {
        rail_profile beyond = profile_ahead(from, span + 2);
        if (rail_min(beyond.middle, rail_min(beyond.left, beyond.right)) == level) {
            offer_tunnel(from, span);
            return;
        }
    }
}

void tino_rail_list_pieces(const rail_terms *terms, rail_gate gate, rail_pieces *pieces) {
    const tino_rail_map *map = terms->map;
    origin from = {
        .terms = terms,
        .map = map,
        .gate = gate,
        .profile = tino_rail_profile(map, gate),
        .forward = rail_stride(map, gate.heading),
        .sideways = rail_stride(map, rail_turned(gate.heading, RAIL_RIGHT)),
        .tiles = { rail_tile_ahead(map, gate.corner, gate.heading, RAIL_LEFT),
                   rail_tile_ahead(map, gate.corner, gate.heading, RAIL_RIGHT) },
        .pieces = pieces,
    };
    pieces->count = 0;
    list_straights(&from);
    if (!is_open_ahead(&from, 0))
        return;
    // Going from one diagonal to the other is a bend of 90°, which no train takes.
    for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2) {
        if (gate.drift != -side)
            list_diagonals(&from, side);
    }
    if (terms->options->max_bridge > 0)
        list_bridges(&from);
    if (terms->options->max_tunnel > 0)
        list_tunnels(&from);
}
