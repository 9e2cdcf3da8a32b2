// Copies and sets of values, and copies of schemas.
#ifndef TINO_LEARN_DATUM_H
#define TINO_LEARN_DATUM_H

#include "base/memory.h"
#include "tino/learn.h"

#include <math.h>

static inline bool tino_datum_is_missing(tino_datum datum) {
    return datum.type == TINO_DATUM_MISSING || (datum.type == TINO_DATUM_NUMBER && isnan(datum.number));
}

/// For `qsort`, of data or of structs that begin with one.
int tino_datum_order(const void *a, const void *b);

/// Points a string at a copy in `arena`. False if there is no memory.
bool tino_datum_keep(tino_arena *arena, tino_datum *datum);

/// Values, numbered from 0 in the order in which they were added. All zeros is an empty set.
typedef struct {
    TINO_ARRAY(tino_datum) list;
    uint32_t *buckets; ///< a value's number plus one; 0 is empty
    uint32_t bucket_count;
} tino_datum_set;

/// The value's number, or -1.
int32_t tino_datum_set_find(const tino_datum_set *set, tino_datum datum);

/// The value's number, which is new if need be; -1 if there is no memory. Strings are copied to `arena`.
int32_t tino_datum_set_add(tino_datum_set *set, tino_arena *arena, tino_datum datum);

void tino_datum_set_free(tino_datum_set *set, const tino_allocator *allocator);

/// Checks a schema, and copies it to `arena`. A fault in it gives the status `fault`.
tino_status tino_schema_copy(const tino_schema *schema, tino_arena *arena, tino_schema *copy, tino_status fault,
                             tino_error *error);

/// Checks the label and weight of an example.
tino_status tino_check_example(tino_datum label, double weight, tino_error *error);

/// A zeroed owner of `size` bytes that begins with its `tino_arena`, or NULL. `allocator` may be NULL.
void *tino_owner_create(const tino_allocator *allocator, size_t size);

/// Frees such an owner, and all that is in its arena.
void tino_owner_destroy(tino_arena *arena);

#endif
