#include "base/names.h"

#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 16
};

static const uint32_t FNV_BASIS = 2166136261U;
static const uint32_t FNV_PRIME = 16777619U;

uint32_t tino_name_hash(const char *bytes, size_t length) {
    uint32_t hash = FNV_BASIS;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * FNV_PRIME;
    return hash;
}

int32_t tino_names_find(const tino_names *names, const char *bytes, size_t length) {
    if (names->bucket_count == 0)
        return TINO_NO_NAME;
    uint32_t hash = tino_name_hash(bytes, length);
    uint32_t mask = names->bucket_count - 1;
    for (uint32_t at = hash & mask; names->buckets[at] != 0; at = (at + 1) & mask) {
        const tino_name *name = &names->list.items[names->buckets[at] - 1];
        if (name->hash == hash && name->length == length && memcmp(name->text, bytes, length) == 0)
            return (int32_t)names->buckets[at] - 1;
    }
    return TINO_NO_NAME;
}

static void place(tino_names *names, uint32_t number) {
    uint32_t mask = names->bucket_count - 1;
    uint32_t at = names->list.items[number].hash & mask;
    while (names->buckets[at] != 0)
        at = (at + 1) & mask;
    names->buckets[at] = number + 1;
}

// Keeps the buckets at most half full.
static bool make_room(tino_names *names) {
    if (names->list.count < names->bucket_count / 2)
        return true;
    uint32_t count = names->bucket_count ? 2 * names->bucket_count : FIRST_BUCKET_COUNT;
    uint32_t *buckets = count > 0 ? tino_alloc(&names->arena.allocator, count, sizeof *buckets) : NULL;
    if (!buckets)
        return false;
    tino_free(&names->arena.allocator, names->buckets);
    names->buckets = buckets;
    names->bucket_count = count;
    for (uint32_t number = 0; number < names->list.count; number++)
        place(names, number);
    return true;
}

int32_t tino_names_add(tino_names *names, const char *bytes, size_t length) {
    int32_t found = tino_names_find(names, bytes, length);
    if (found != TINO_NO_NAME)
        return found;
    if (length > UINT32_MAX || !make_room(names))
        return TINO_NO_NAME;
    tino_name name = { tino_arena_string(&names->arena, bytes, length), (uint32_t)length,
                       tino_name_hash(bytes, length) };
    if (!name.text || !TINO_PUSH(&names->arena.allocator, &names->list, name))
        return TINO_NO_NAME;
    place(names, names->list.count - 1);
    return (int32_t)names->list.count - 1;
}

void tino_names_free(tino_names *names) {
    tino_free(&names->arena.allocator, names->list.items);
    tino_free(&names->arena.allocator, names->buckets);
    tino_arena_free(&names->arena);
    *names = (tino_names){ .arena.allocator = names->arena.allocator };
}
