#include "learn/datum.h"

#include "base/error.h"
#include "base/names.h"

#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 32
};

tino_datum tino_datum_boolean(bool boolean) {
    return (tino_datum){ .type = TINO_DATUM_BOOLEAN, .boolean = boolean };
}

tino_datum tino_datum_number(double number) {
    return (tino_datum){ .type = TINO_DATUM_NUMBER, .number = number };
}

tino_datum tino_datum_string(const char *string) {
    return (tino_datum){ .type = TINO_DATUM_STRING, .length = (uint32_t)strlen(string), .string = string };
}

// Values are mostly a few bytes long, and a loop is then faster than a call to `memcmp`.
static inline int compare_strings(tino_datum a, tino_datum b) {
    for (uint32_t i = 0; i < a.length && i < b.length; i++) {
        if (a.string[i] != b.string[i])
            return (unsigned char)a.string[i] - (unsigned char)b.string[i];
    }
    return (a.length > b.length) - (a.length < b.length);
}

static inline int compare_present(tino_datum a, tino_datum b) {
    if (a.type != b.type)
        return (int)a.type - (int)b.type;
    if (a.type == TINO_DATUM_STRING)
        return compare_strings(a, b);
    if (a.type == TINO_DATUM_NUMBER)
        return (a.number > b.number) - (a.number < b.number);
    return a.boolean - b.boolean;
}

int tino_datum_compare(tino_datum a, tino_datum b) {
    if (tino_datum_is_missing(a) || tino_datum_is_missing(b))
        return tino_datum_is_missing(b) - tino_datum_is_missing(a);
    return compare_present(a, b);
}

int tino_datum_order(const void *a, const void *b) {
    return tino_datum_compare(*(const tino_datum *)a, *(const tino_datum *)b);
}

bool tino_datum_keep(tino_arena *arena, tino_datum *datum) {
    if (datum->type != TINO_DATUM_STRING)
        return true;
    datum->string = tino_arena_string(arena, datum->string, datum->length);
    return datum->string != NULL;
}

// Sets ----------------------------------------------------------------------------------------------------------------

static inline uint32_t hash_of(tino_datum datum) {
    if (datum.type == TINO_DATUM_STRING)
        return tino_name_hash(datum.string, datum.length);
    if (datum.type == TINO_DATUM_BOOLEAN)
        return datum.boolean;
    double number = datum.number == 0 ? 0 : datum.number; // -0 and 0 are one value
    return tino_name_hash((const char *)&number, sizeof number);
}

// The bucket that holds the value, or the empty one where it belongs.
static inline uint32_t *bucket_of(const tino_datum_set *set, tino_datum datum) {
    uint32_t mask = set->bucket_count - 1;
    uint32_t at = hash_of(datum) & mask;
    while (set->buckets[at] != 0 && compare_present(set->list.items[set->buckets[at] - 1], datum) != 0)
        at = (at + 1) & mask;
    return &set->buckets[at];
}

int32_t tino_datum_set_find(const tino_datum_set *set, tino_datum datum) {
    return set->bucket_count > 0 ? (int32_t)*bucket_of(set, datum) - 1 : -1;
}

// Keeps the buckets at most half full.
static bool make_room(tino_datum_set *set, const tino_allocator *allocator) {
    if (set->list.count < set->bucket_count / 2)
        return true;
    uint32_t count = set->bucket_count ? 2 * set->bucket_count : FIRST_BUCKET_COUNT;
    uint32_t *buckets = tino_alloc(allocator, count, sizeof *buckets);
    if (!buckets)
        return false;
    tino_free(allocator, set->buckets);
    set->buckets = buckets;
    set->bucket_count = count;
    for (uint32_t number = 0; number < set->list.count; number++)
        *bucket_of(set, set->list.items[number]) = number + 1;
    return true;
}

// Kept out of line, so that finding a value that is there stays a small function.
__attribute__((noinline)) static int32_t add_new(tino_datum_set *set, tino_arena *arena, tino_datum datum) {
    if (!make_room(set, &arena->allocator) || !tino_datum_keep(arena, &datum) ||
        !TINO_PUSH(&arena->allocator, &set->list, datum))
        return -1;
    *bucket_of(set, datum) = set->list.count;
    return (int32_t)set->list.count - 1;
}

int32_t tino_datum_set_add(tino_datum_set *set, tino_arena *arena, tino_datum datum) {
    uint32_t found = set->bucket_count > 0 ? *bucket_of(set, datum) : 0;
    return found > 0 ? (int32_t)found - 1 : add_new(set, arena, datum);
}

void tino_datum_set_free(tino_datum_set *set, const tino_allocator *allocator) {
    tino_free(allocator, set->list.items);
    tino_free(allocator, set->buckets);
    *set = (tino_datum_set){ 0 };
}

// Schemas and owners --------------------------------------------------------------------------------------------------

// Points `*name` at its copy in the set, which must not have it yet.
static tino_status keep_name(tino_datum_set *names, tino_arena *arena, const char **name, tino_status fault,
                             tino_error *error) {
    if (!*name)
        return tino_fail(error, fault, "an attribute has no name");
    if (tino_datum_set_find(names, tino_datum_string(*name)) >= 0)
        return tino_fail(error, fault, "'%.200s' is named twice among the attributes and the target", *name);
    int32_t number = tino_datum_set_add(names, arena, tino_datum_string(*name));
    if (number < 0)
        return tino_no_memory(error);
    *name = names->list.items[number].string;
    return TINO_OK;
}

tino_status tino_schema_copy(const tino_schema *schema, tino_arena *arena, tino_schema *copy, tino_status fault,
                             tino_error *error) {
    uint32_t count = schema->attribute_count;
    if (count > TINO_LEARN_MAX_ATTRIBUTES)
        return tino_fail(error, TINO_LIMIT, "there are more attributes than the limit of %d",
                         TINO_LEARN_MAX_ATTRIBUTES);
    tino_attribute *attributes = tino_arena_copy(arena, schema->attributes, count, sizeof *attributes);
    if (!attributes)
        return tino_no_memory(error);
    *copy = (tino_schema){ attributes, count, schema->target };
    tino_datum_set names = { 0 };
    tino_status status = copy->target ? keep_name(&names, arena, &copy->target, fault, error) : TINO_OK;
    for (uint32_t i = 0; i < count && status == TINO_OK; i++)
        status = keep_name(&names, arena, &attributes[i].name, fault, error);
    tino_datum_set_free(&names, &arena->allocator);
    return status;
}

tino_status tino_check_example(tino_datum label, double weight, tino_error *error) {
    if (tino_datum_is_missing(label))
        return tino_fail(error, TINO_MISUSE, "an example needs a label");
    if (!(weight > 0 && weight <= TINO_LEARN_MAX_WEIGHT))
        return tino_fail(error, TINO_MISUSE, "a weight must be positive and at most %d, got %g%s",
                         TINO_LEARN_MAX_WEIGHT, weight,
                         weight < 0 ? "; to discourage a label, give an example of another" : "");
    return TINO_OK;
}

void *tino_owner_create(const tino_allocator *allocator, size_t size) {
    tino_allocator chosen = allocator ? *allocator : (tino_allocator){ 0 };
    tino_arena *arena = tino_alloc(&chosen, 1, size);
    if (arena)
        arena->allocator = chosen;
    return arena;
}

void tino_owner_destroy(tino_arena *arena) {
    tino_arena_free(arena);
    tino_free(&arena->allocator, arena);
}
