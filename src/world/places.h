// What a world keeps once it has a body or a grid. It is all listed by slot, and which slot an agent gets depends on
// when the game released others, so nothing that is done to one agent here may affect what is done to the next.
#ifndef TINO_WORLD_PLACES_H
#define TINO_WORLD_PLACES_H

#include "base/heap.h"
#include "behaviour/body.h"
#include "world/world.h"

/// A living body, where the index last saw it.
typedef struct {
    tino_point point;
    uint32_t next, previous; ///< the slots beside it in its bucket, or 0
    uint32_t age;            ///< its agent's position in spawn order
    uint32_t layer;          ///< its place in `layers` plus one; 0 if the slot has no living body
} tino_pin;

/// The bodies of one behaviour, on squares that wrap round both ways, so that any spread of them fits.
typedef struct {
    uint32_t *buckets;       ///< the first slot in each of `side` by `side` squares
    uint32_t side;           ///< a power of two
    double width, per_width; ///< of a square, and its reciprocal
    uint32_t period;         ///< ticks: for this step, what the periods of all its senses are multiples of
    uint32_t count;
    uint32_t tuned_count; ///< when `side` and `width` were chosen
    uint64_t effort;      ///< the buckets and pins that queries have looked at since
} tino_layer;

typedef struct tino_places {
    TINO_ARRAY(tino_pin) pins;
    TINO_ARRAY(struct tino_walk *) walks; ///< each agent's newest
    TINO_ARRAY(uint32_t) elders;          ///< each agent's id less one, cut short
    TINO_ARRAY(tino_layer) layers;        ///< in the order of the world's families
    tino_heap found;                      ///< for the search under way, with room for every body
    tino_roster sensing, walking;
    tino_roster newcomers; ///< those that sense in the next step, whatever their period
    tino_roster following; ///< the walkers whose goal is read in the next step, whether or not it is their turn
    uint64_t compacted;    ///< how many agents had left the spawn order when the pins got their ages
    tino_pool *walk_pool;
    tino_grid *grid;
    uint64_t grid_serial; ///< counts the grids that the world has had
} tino_places;

static inline tino_point tino_record_point(const tino_record *record) {
    return (tino_point){ record->values[TINO_BODY_X], record->values[TINO_BODY_Y] };
}

static inline double tino_point_distance(tino_point from, tino_point to) {
    double dx = to.x - from.x, dy = to.y - from.y;
    return sqrt(dx * dx + dy * dy);
}

/// The first slot after `slot` in a roster; 0 if there is none. Start from 0.
static inline uint32_t tino_next_slot(const tino_places *places, const tino_roster *roster, uint32_t slot) {
    uint32_t next = tino_roster_next(roster, slot + 1, places->pins.count);
    return next < places->pins.count ? next : 0;
}

/// Agents take turns by id, so that a crowd spreads its work over a period of ticks.
static inline bool tino_has_turn(const tino_world *world, uint32_t slot, uint32_t period) {
    return ((uint32_t)(world->tick - 1) + world->places->elders.items[slot]) % period == 0;
}

/// Asks for memory that will be read soon. A crowd is larger than the cache, so waiting for it is most of the cost.
/// A compiler drops a call that does nothing else, so this and its callers are inlined.
__attribute__((always_inline)) static inline void tino_fetch_early(const void *block, size_t size) {
    const size_t cache_line = 64;
#pragma GCC unroll 4
    for (size_t at = 0; at < size; at += cache_line)
        __builtin_prefetch((const char *)block + at);
}

enum {
    TINO_BODY_BYTES = 256 ///< of a record: its header, its first variables, and most often its state
};

// Bodies (places.c) ---------------------------------------------------------------------------------------------------

/// Makes room for a body of this family in any slot that is in use. False if there is no memory.
bool tino_places_reserve(tino_world *world, const tino_family *family);

/// Takes in a new agent that has a body. False if there is no memory.
bool tino_places_admit(tino_world *world, tino_record *record);

/// Deals with an agent that a reload may have given a body or senses, or taken them from. There must be room.
void tino_places_migrate(tino_world *world, tino_record *record);

/// Deals with a despawned agent, while the refs that hold it still do.
void tino_places_despawn(tino_world *world, tino_record *record);

void tino_places_destroy(tino_world *world);

/// Finds an agent that has a body. It may be a despawned one that can still be read.
tino_status tino_body_expect(const tino_world *world, tino_agent agent, tino_record **record, tino_error *error);

tino_status tino_place_locate(const tino_world *world, tino_place place, tino_point *point, tino_error *error);

// The index (index.c) -------------------------------------------------------------------------------------------------

/// Gives an empty layer its first bucket. False if there is no memory.
bool tino_layer_open(tino_world *world, tino_layer *layer);

/// `number` is the layer's, as in a pin.
void tino_index_add(tino_world *world, tino_record *record, uint32_t number);
void tino_index_remove(tino_world *world, tino_record *record);

/// Moves a body's pin to where it is now. Queries see to it, but it costs less while the record is at hand.
void tino_index_update(tino_world *world, tino_record *record);

/// The directions from a point that count.
typedef struct {
    tino_point facing;
    double least_cosine; ///< of the angle between `facing` and a direction; -1 for all round
} tino_cone;

static inline bool tino_cone_holds(const tino_cone *cone, tino_point from, tino_point point, double distance) {
    return (point.x - from.x) * cone->facing.x + (point.y - from.y) * cone->facing.y >= cone->least_cosine * distance;
}

/// A search outward from a point. One can be under way at a time, and the world may not change meanwhile.
typedef struct {
    tino_world *world;
    const tino_family *kind; ///< NULL for any
    tino_point centre;
    double radius;
    tino_cone cone;
    tino_point back, forth; ///< the box round the cone, as shares of its range
    uint32_t first_layer, end_layer;
    double widest;          ///< how far it is round the widest of those
    double searched, reach; ///< how far it has looked, and how far it looks next
} tino_search_around;

typedef struct {
    uint32_t slot;
    double distance;
} tino_neighbour;

/// If the caller wants only the `nearest_few`, the search starts close by and widens as it must.
void tino_around_begin(tino_search_around *search, tino_world *world, tino_point centre, double radius,
                       const tino_family *kind, bool nearest_few);

/// Keeps a search that has given nothing yet to a cone.
void tino_around_narrow(tino_search_around *search, tino_cone cone);

/// Gives the nearest body that it has not given yet, and of those the oldest. False if there is none.
bool tino_around_next(tino_search_around *search, tino_neighbour *neighbour);

/// Gives all the rest, borrowed until the next search. An item is a slot, and its tie a position in spawn order.
tino_heap tino_around_all(tino_search_around *search);

// Senses (senses.c) and broadcasts (near.c) ---------------------------------------------------------------------------

/// Updates the senses that are due.
void tino_places_sense(tino_world *world);

/// Tells the senses that hold a despawned agent that they see nobody.
void tino_senses_lose(tino_world *world, const tino_record *record);

/// Who was in range when a broadcast was sent, in spawn order. Its letter owns it.
typedef struct tino_audience {
    uint32_t count;
    tino_agent agents[];
} tino_audience;

// Walks (walks.c) -----------------------------------------------------------------------------------------------------

/// Moves the walkers that are before `end` in spawn order.
void tino_places_walk(tino_world *world, uint32_t end);

/// Frees an agent's walks, and tells no run.
void tino_walks_discard(tino_world *world, uint32_t slot);

#endif
