// A set of strings, numbered from 0 in the order in which they were added.
#ifndef TINO_BASE_NAMES_H
#define TINO_BASE_NAMES_H

#include "base/memory.h"

enum {
    TINO_NO_NAME = -1
};

typedef struct {
    const char *text; ///< ends with a zero byte, and never moves
    uint32_t length, hash;
} tino_name;

/// Start from zeros, with `arena.allocator` set.
typedef struct {
    tino_arena arena;
    TINO_ARRAY(tino_name) list;
    uint32_t *buckets; ///< a name's number plus one; 0 is empty
    uint32_t bucket_count;
} tino_names;

uint32_t tino_name_hash(const char *bytes, size_t length);

/// The name's number, or TINO_NO_NAME.
int32_t tino_names_find(const tino_names *names, const char *bytes, size_t length);

/// The name's number, which is new if need be; TINO_NO_NAME if there is no memory.
int32_t tino_names_add(tino_names *names, const char *bytes, size_t length);

void tino_names_free(tino_names *names);

#endif
