// Building by the game's rules. Every command is really done, and can be undone, so each sees all that came before it.
#ifndef TINO_RAIL_WORKS_H
#define TINO_RAIL_WORKS_H

#include "rail/land.h"

enum {
    RAIL_PIECE_PRICE = 100,
    RAIL_FOUNDATION_PRICE = 250,
    RAIL_CORNER_PRICE = 250,
    RAIL_BRIDGE_TYPES = 10,
    RAIL_MOST_DROP = 12, ///< levels from a bridge's deck down to the land
};

/// Why the rules forbid something, as a static string; NULL if they allow it.
typedef const char *rail_refusal;

/// Returns from the calling function if `call` is refused.
#define RAIL_TRY(call)                                                                                                 \
    do {                                                                                                               \
        rail_refusal refused = (call);                                                                                 \
        if (refused)                                                                                                   \
            return refused;                                                                                            \
    } while (0)

typedef struct {
    int index;
    rail_cell before;
} rail_change;

/// Commands under way on a map. Start from `{ .map = map }`, or with `tino_rail_draft`.
typedef struct {
    tino_rail_map *map;
    /// Also refuses what the game allows but time would spoil: earthworks beside water, whose tiles flood again, and
    /// a station in a town that a few new trees would turn against it.
    bool careful;
    bool out_of_memory; ///< a refusal came from that, so no result can be trusted
    int64_t cost, earthworks_cost;
    TINO_ARRAY(rail_change) changes;
    TINO_ARRAY(tino_rail_command) commands;
    tino_rail_map draft; ///< its cells and felled trees are its own, and the rest is borrowed
} rail_works;

/// A moment to go back to. All zeros is the start.
typedef struct {
    uint32_t changes, commands;
    int64_t cost, earthworks_cost;
} rail_mark;

/// Starts works on a copy of the land, which must not outlive a change to `map`. Free them even if it fails.
tino_status tino_rail_draft(rail_works *works, const tino_rail_map *map, tino_error *error);

void tino_rail_works_free(rail_works *works);

rail_mark tino_rail_mark(const rail_works *works);

void tino_rail_undo(rail_works *works, rail_mark mark);

/// Does a command and records it, or changes nothing.
rail_refusal tino_rail_do(rail_works *works, tino_rail_command command);

/// Lays a piece on a tile.
rail_refusal tino_rail_lay(rail_works *works, int tile, tino_rail_piece piece);

/// Moves a corner until its level is from `lowest` to `highest`, paying at most `most_each` for each level.
/// The levels before a refused one stay moved.
rail_refusal tino_rail_shape(rail_works *works, int corner, int lowest, int highest, double most_each);

/// Whether the town that has a say over a tile has lost too many trees to allow a station there.
bool tino_rail_town_objects(const rail_works *works, int tile);

// For the rules themselves --------------------------------------------------------------------------------------------

/// Records a cell, so that it may be changed.
rail_refusal tino_rail_touch(rail_works *works, int index);

/// Pays for a tile to be bare.
rail_refusal tino_rail_clear(rail_works *works, int tile);

/// Clears a tile that is not water, and gives it a new kind.
rail_refusal tino_rail_occupy(rail_works *works, int tile, tino_rail_kind kind);

/// Moves a corner up or down by 1, with all that it drags along.
rail_refusal tino_rail_move_corner(rail_works *works, int corner, int change);

/// The price of clearing a tile, or RAIL_FIXED.
int tino_rail_clearing_price(const tino_rail_map *map, int tile);

bool tino_rail_needs_foundation(const rail_slope *slope, tino_rail_piece piece);

/// Whether a straight piece may cross the road on a tile.
bool tino_rail_can_cross(const tino_rail_map *map, int tile, tino_rail_piece piece);

/// Whether a bridge may pass over a tile with its deck at that level.
bool tino_rail_can_span(const tino_rail_map *map, int tile, int heading, int deck);

/// The price of one track, without clearing and foundations. `span` is the tiles between the ends.
int tino_rail_bridge_price(int type, int span);
int tino_rail_tunnel_price(int span);

/// The cheapest bridge of that span that is as fast as `speed`, or else the fastest.
int tino_rail_bridge_type(int span, int speed);

/// Each notes a span on the cells from `first` to `last`, without recording them.
void tino_rail_mark_bridge(tino_rail_map *map, int first, int last, int heading, int deck);
void tino_rail_mark_tunnel(tino_rail_map *map, int first, int last, int heading, int level);

/// Each does one verb, on a tile inside the map. A refused one may leave changes to undo.
rail_refusal tino_rail_do_track(rail_works *works, const tino_rail_command *command);
rail_refusal tino_rail_do_station(rail_works *works, const tino_rail_command *command);
rail_refusal tino_rail_do_depot(rail_works *works, const tino_rail_command *command);
rail_refusal tino_rail_do_signal(rail_works *works, const tino_rail_command *command);
rail_refusal tino_rail_do_bridge(rail_works *works, const tino_rail_command *command);
rail_refusal tino_rail_do_tunnel(rail_works *works, const tino_rail_command *command);

#endif
