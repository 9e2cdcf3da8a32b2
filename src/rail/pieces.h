// Double track as a graph. A node is a gate, and an edge is a piece of double track from one gate to another.
//
// A gate is a corner with a track on either hand. A straight moves it one tile ahead, and a bridge or tunnel several.
// Diagonal track is made of shifts, which move it one tile ahead and one aside, and of turns, which do the same but
// leave their last tile by its side, and so change the gate's heading.
#ifndef TINO_RAIL_PIECES_H
#define TINO_RAIL_PIECES_H

#include "rail/works.h"

typedef struct {
    int corner, heading;
    int drift; ///< RAIL_LEFT or RAIL_RIGHT if the track arrives 45° off its heading; else 0
    int grade; ///< the level that earthworks give both tracks here; 0 leaves the land as it is
} rail_gate;

/// The levels of the three corners across a gate.
typedef struct {
    int left, middle, right;
} rail_profile;

/// What pieces may be used, and what they cost.
typedef struct {
    const tino_rail_map *map;
    const tino_rail_options *options;
    bool grading; ///< gates may be cut or filled
    int bridge_prices[TINO_RAIL_MAX_SPAN + 1], tunnel_prices[TINO_RAIL_MAX_SPAN + 1];
} rail_terms;

enum {
    RAIL_MOST_PIECES = 16
};

typedef struct {
    struct {
        rail_gate to;
        double cost; ///< its estimated price, and its weights
    } items[RAIL_MOST_PIECES];
    int count;
} rail_pieces;

/// Terms with no grading. `map` and `options` are borrowed.
void tino_rail_set_terms(rail_terms *terms, const tino_rail_map *map, const tino_rail_options *options);

/// Lists the pieces that can follow a gate.
void tino_rail_list_pieces(const rail_terms *terms, rail_gate gate, rail_pieces *pieces);

/// A gate's profile, once its earthworks are done.
rail_profile tino_rail_profile(const tino_rail_map *map, rail_gate gate);

/// Whether both tracks pass at the level of the middle corner.
static inline bool rail_is_even(rail_profile profile) {
    return profile.left <= profile.middle && profile.right <= profile.middle;
}

/// `count` times a weight, where none of a forbidden thing costs nothing.
static inline double rail_weigh(double count, double weight) {
    return count > 0 ? count * weight : 0;
}

#endif
