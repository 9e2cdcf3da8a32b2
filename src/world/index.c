// The spatial index. A write to `x` or `y` only marks its agent as displaced, and the next query moves those pins.
// Every candidate is judged by its true distance, so the squares decide how long a query takes and nothing else.
#include "world/places.h"

#include <float.h>

enum {
    FEW_BODIES = 16,     // up to here, a layer is one bucket
    SAMPLES = 9,         // bodies whose neighbours show how dense a layer is
    PER_SQUARE = 3,      // a square is as wide as it is far to this many neighbours
    RETUNE_EFFORT = 512, // for each body: enough that tuning again takes a small share of the time
};

static const double LEAST_WIDTH = 1e-6, MOST_WIDTH = 1e12;
static const double LAST_STRETCH = 1.5; // a search that is within this factor of its radius goes all the way

// Squares -------------------------------------------------------------------------------------------------------------

// It never falls as the coordinate grows, which is all that queries rely on. NaN goes with the lowest.
static inline int64_t square_of(const tino_layer *layer, double coordinate) {
    const double origin = 0x1p44; // the square at zero
    double square = coordinate * layer->per_width + origin;
    square = square > 0 ? square : 0;
    return (int64_t)(square < 2 * origin ? square : 2 * origin);
}

static uint32_t bucket_at(const tino_layer *layer, int64_t column, int64_t row) {
    uint32_t mask = layer->side - 1;
    return ((uint32_t)row & mask) * layer->side + ((uint32_t)column & mask);
}

static inline uint32_t *bucket_of(const tino_layer *layer, tino_point point) {
    return &layer->buckets[bucket_at(layer, square_of(layer, point.x), square_of(layer, point.y))];
}

static void link_pin(tino_pin *pins, uint32_t *bucket, uint32_t slot) {
    pins[slot].previous = 0;
    pins[slot].next = *bucket;
    pins[*bucket].previous = slot; // the pin of slot 0 is never read
    *bucket = slot;
}

static void unlink_pin(tino_pin *pins, uint32_t *bucket, uint32_t slot) {
    const tino_pin *pin = &pins[slot];
    *(pin->previous != 0 ? &pins[pin->previous].next : bucket) = pin->next;
    pins[pin->next].previous = pin->previous;
}

// Bodies --------------------------------------------------------------------------------------------------------------

bool tino_layer_open(tino_world *world, tino_layer *layer) {
    *layer = (tino_layer){ .side = 1, .width = 1, .per_width = 1 };
    layer->buckets = tino_alloc(&world->allocator, 1, sizeof *layer->buckets);
    return layer->buckets != NULL;
}

void tino_index_add(tino_world *world, tino_record *record, uint32_t number) {
    tino_pin *pins = world->places->pins.items;
    tino_layer *layer = &world->places->layers.items[number - 1];
    pins[record->slot] = (tino_pin){ .point = tino_record_point(record), .age = record->position, .layer = number };
    link_pin(pins, bucket_of(layer, pins[record->slot].point), record->slot);
    layer->count++;
    record->flags |= TINO_FLAG_PINNED;
}

void tino_index_remove(tino_world *world, tino_record *record) {
    tino_pin *pins = world->places->pins.items;
    tino_layer *layer = &world->places->layers.items[pins[record->slot].layer - 1];
    unlink_pin(pins, bucket_of(layer, pins[record->slot].point), record->slot);
    layer->count--;
    pins[record->slot].layer = 0;
    record->flags &= ~TINO_FLAG_PINNED;
    tino_roster_remove(&world->displaced, record->slot);
}

void tino_index_update(tino_world *world, tino_record *record) {
    tino_pin *pins = world->places->pins.items;
    tino_pin *pin = &pins[record->slot];
    const tino_layer *layer = &world->places->layers.items[pin->layer - 1];
    uint32_t *before = bucket_of(layer, pin->point);
    pin->point = tino_record_point(record);
    uint32_t *after = bucket_of(layer, pin->point);
    if (after != before) {
        unlink_pin(pins, before, record->slot);
        link_pin(pins, after, record->slot);
    }
    record->flags |= TINO_FLAG_PINNED;
}

static void bring_up_to_date(tino_world *world, tino_places *places) {
    for (uint32_t slot = 0; (slot = tino_next_slot(places, &world->displaced, slot)) != 0;) {
        tino_roster_remove(&world->displaced, slot);
        tino_index_update(world, world->slots.items[slot]);
    }
    uint64_t compacted = world->last_id - world->order.count;
    if (compacted == places->compacted)
        return;
    places->compacted = compacted;
    for (uint32_t position = 0; position < world->order.count; position++) {
        uint32_t slot = world->order.items[position]->slot;
        if (slot < places->pins.count)
            places->pins.items[slot].age = position;
    }
}

// Tuning --------------------------------------------------------------------------------------------------------------

// Empties the buckets into the items of `found`.
static void take_out_pins(tino_places *places, tino_layer *layer) {
    places->found.count = 0;
    for (uint32_t bucket = 0; bucket < layer->side * layer->side; bucket++) {
        for (uint32_t slot = layer->buckets[bucket]; slot != 0; slot = places->pins.items[slot].next)
            places->found.items[places->found.count++].item = slot;
        layer->buckets[bucket] = 0;
    }
}

static tino_point taken_point(const tino_places *places, size_t index) {
    return places->pins.items[places->found.items[index].item].point;
}

// Puts `value` in its place in a sorted list, and drops the greatest. NaN stays out.
static void keep_least(double *sorted, size_t count, double value) {
    if (!(value < sorted[count - 1]))
        return;
    size_t at = count - 1;
    for (; at > 0 && value < sorted[at - 1]; at--)
        sorted[at] = sorted[at - 1];
    sorted[at] = value;
}

static void fill(double *values, size_t count, double value) {
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

// Bodies on the very same spot don't count, as no square could part them.
static double distance_to_neighbours(const tino_places *places, tino_point from) {
    double nearest[PER_SQUARE];
    fill(nearest, PER_SQUARE, MOST_WIDTH);
    for (uint32_t i = 0; i < places->found.count; i++) {
        double distance = tino_point_distance(from, taken_point(places, i));
        if (distance > LEAST_WIDTH)
            keep_least(nearest, PER_SQUARE, distance);
    }
    return nearest[PER_SQUARE - 1];
}

// The median goes by the crowd, wherever the stragglers are.
static double choose_width(const tino_places *places) {
    double widths[SAMPLES];
    fill(widths, SAMPLES, MOST_WIDTH);
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        tino_point from = taken_point(places, sample * places->found.count / SAMPLES);
        keep_least(widths, SAMPLES, distance_to_neighbours(places, from));
    }
    return widths[SAMPLES / 2];
}

// With no memory for other buckets, the old ones serve.
static void resize(tino_world *world, tino_layer *layer) {
    uint32_t side = 1;
    while (layer->count > FEW_BODIES && side * side < layer->count)
        side *= 2;
    uint32_t *buckets =
        side != layer->side ? tino_alloc(&world->allocator, (size_t)side * side, sizeof *buckets) : NULL;
    if (!buckets)
        return;
    tino_free(&world->allocator, layer->buckets);
    layer->buckets = buckets;
    layer->side = side;
}

static void tune_if_stale(tino_world *world, tino_layer *layer) {
    tino_places *places = world->places;
    bool same_size = layer->count <= 2 * layer->tuned_count && layer->count >= layer->tuned_count / 2;
    if (same_size && layer->effort < (uint64_t)RETUNE_EFFORT * layer->count)
        return;
    take_out_pins(places, layer);
    resize(world, layer);
    layer->width = layer->side > 1 ? choose_width(places) : MOST_WIDTH;
    layer->per_width = 1 / layer->width;
    layer->tuned_count = layer->count;
    layer->effort = 0;
    for (uint32_t i = 0; i < places->found.count; i++)
        link_pin(places->pins.items, bucket_of(layer, taken_point(places, i)), places->found.items[i].item);
}

// Searching -----------------------------------------------------------------------------------------------------------

static bool holds_kind(const tino_search_around *search, uint32_t layer) {
    return search->world->places->layers.items[layer].count > 0 &&
           (!search->kind || tino_family_is(search->world->families.items[layer], search->kind));
}

// How far a cone reaches along an axis, as a share of its range, from its facing along and across that axis.
static double extent_of(const tino_cone *cone, double along, double across) {
    const double rounding = 1e-6; // of a sine that was worked out from a cosine
    if (along >= cone->least_cosine)
        return 1;
    double edge = along * cone->least_cosine + fabs(across) * sqrt(fabs(1 - cone->least_cosine * cone->least_cosine));
    return (edge > 0 ? edge : 0) + rounding;
}

// The squares along one axis that a reach touches, each bucket once.
typedef struct {
    int64_t first, end;
} span;

static inline span span_of(const tino_layer *layer, double centre, double back, double forth) {
    const double rounding = 1 + 1e-9, underflow = 1e-150; // what a computed distance can fall short by
    span squares = { square_of(layer, centre - (back * rounding + underflow)),
                     square_of(layer, centre + (forth * rounding + underflow)) + 1 };
    return squares.end - squares.first < layer->side ? squares : (span){ 0, layer->side };
}

// Appends the first pins of the buckets in reach to the items of `found`, from `listed` on, and returns their end.
static uint32_t list_buckets(const tino_search_around *search, tino_layer *layer, uint32_t listed) {
    tino_heap_entry *found = search->world->places->found.items;
    double reach = search->reach;
    span columns = span_of(layer, search->centre.x, reach * search->back.x, reach * search->forth.x);
    span rows = span_of(layer, search->centre.y, reach * search->back.y, reach * search->forth.y);
    const uint32_t mask = layer->side - 1;
    for (int64_t row = rows.first; row < rows.end; row++) {
        const uint32_t *buckets = &layer->buckets[bucket_at(layer, 0, row)];
        for (int64_t column = columns.first; column < columns.end; column++) {
            uint32_t first = found[listed].item = buckets[column & mask];
            listed += first != 0;
        }
    }
    layer->effort += (uint64_t)((rows.end - rows.first) * (columns.end - columns.first));
    return listed;
}

// Whether a bucket is empty, and whether a pin counts, are coin tosses. So this takes no branch on them: it lists the
// buckets' first pins behind what has been found, goes along all their chains at once, and moves up those that count.
static void gather_layer(tino_search_around search, tino_layer *layer) {
    tino_heap *heap = &search.world->places->found;
    tino_heap_entry *found = heap->items;
    const tino_pin *pins = search.world->places->pins.items;
    uint32_t kept = heap->count, listed = list_buckets(&search, layer, kept);
    for (uint32_t i = kept; i < listed; i++) {
        uint32_t slot = found[i].item;
        tino_pin pin = pins[slot];
        found[listed].item = pin.next;
        listed += pin.next != 0;
        double distance = tino_point_distance(search.centre, pin.point);
        found[kept] = (tino_heap_entry){ tino_heap_key(distance), pin.age, slot };
        kept += (distance > search.searched) & (distance <= search.reach) &
                tino_cone_holds(&search.cone, search.centre, pin.point, distance);
    }
    layer->effort += listed - heap->count;
    while (heap->count < kept)
        tino_heap_insert(heap, found[heap->count]);
}

// Looks twice as far as before. Once that wraps round every layer, looking further costs no more.
static void widen(tino_search_around *search) {
    if (LAST_STRETCH * search->reach > search->radius || 2 * search->reach >= search->widest)
        search->reach = search->radius;
    for (uint32_t layer = search->first_layer; layer < search->end_layer; layer++) {
        if (holds_kind(search, layer))
            gather_layer(*search, &search->world->places->layers.items[layer]);
    }
    search->searched = search->reach;
    search->reach *= 2;
}

static void take_in_layer(tino_search_around *search, uint32_t index, bool nearest_few) {
    tino_layer *layer = &search->world->places->layers.items[index];
    tune_if_stale(search->world, layer);
    if (search->end_layer == 0)
        search->first_layer = index;
    search->end_layer = index + 1;
    if (layer->side == 1)
        return;
    if (layer->side * layer->width > search->widest)
        search->widest = layer->side * layer->width;
    if (nearest_few && layer->width < search->reach)
        search->reach = layer->width;
}

void tino_around_begin(tino_search_around *search, tino_world *world, tino_point centre, double radius,
                       const tino_family *kind, bool nearest_few) {
    *search = (tino_search_around){
        .world = world,
        .kind = kind,
        .centre = centre,
        .radius = radius < DBL_MAX ? radius : DBL_MAX, // a body at infinity is within no radius
        .cone = { .least_cosine = -1 },
        .back = { 1, 1 },
        .forth = { 1, 1 },
        .searched = -1,
        .reach = DBL_MAX,
    };
    bring_up_to_date(world, world->places);
    for (uint32_t layer = 0; layer < world->places->layers.count; layer++) {
        if (holds_kind(search, layer))
            take_in_layer(search, layer, nearest_few);
    }
    world->places->found.count = 0;
}

void tino_around_narrow(tino_search_around *search, tino_cone cone) {
    tino_point facing = cone.facing;
    search->cone = cone;
    search->back = (tino_point){ extent_of(&cone, -facing.x, facing.y), extent_of(&cone, -facing.y, facing.x) };
    search->forth = (tino_point){ extent_of(&cone, facing.x, facing.y), extent_of(&cone, facing.y, facing.x) };
}

bool tino_around_next(tino_search_around *search, tino_neighbour *neighbour) {
    tino_places *places = search->world->places;
    while (places->found.count == 0 && search->searched < search->radius)
        widen(search);
    if (places->found.count == 0)
        return false;
    neighbour->slot = tino_heap_pop(&places->found).item;
    neighbour->distance = tino_point_distance(search->centre, places->pins.items[neighbour->slot].point);
    return true;
}

tino_heap tino_around_all(tino_search_around *search) {
    while (search->searched < search->radius)
        widen(search);
    return search->world->places->found;
}
