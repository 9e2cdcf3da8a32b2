// Blocks and growing arrays, through a `tino_allocator`.
#ifndef TINO_BASE_MEMORY_H
#define TINO_BASE_MEMORY_H

#include "tino/base.h"

#define TINO_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// `count` items of zeros, or NULL. A count of 0 still gives a block.
void *tino_alloc(const tino_allocator *allocator, size_t count, size_t item_size);

/// Like `realloc`: new bytes are not cleared, and NULL leaves `block` as it was.
void *tino_resize(const tino_allocator *allocator, void *block, size_t count, size_t item_size);

/// `block` may be NULL, and may hold `allocator` itself.
void tino_free(const tino_allocator *allocator, void *block);

/// A growing array. All zeros is an empty one; free it with `tino_free(allocator, array.items)`.
#define TINO_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type can't be bracketed */                               \
        uint32_t count, capacity;                                                                                      \
    }

/// Returns the larger block, or `items` with `capacity` unchanged if there is no memory. Use it through TINO_RESERVE.
void *tino_array_grow(const tino_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                      size_t item_size);

/// Makes room for `needed` items in all. False if there is no memory.
#define TINO_RESERVE(allocator, array, needed)                                                                         \
    ((size_t)(needed) <= (array)->capacity ||                                                                          \
     ((array)->items = tino_array_grow(allocator, (array)->items, &(array)->capacity, needed, sizeof *(array)->items), \
      (size_t)(needed) <= (array)->capacity))

/// Appends an item. False if there is no memory.
#define TINO_PUSH(allocator, array, ...)                                                                               \
    (TINO_RESERVE(allocator, array, (size_t)(array)->count + 1) &&                                                     \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

/// Many blocks that are freed together. Start from zeros, with `allocator` set.
typedef struct {
    tino_allocator allocator;
    struct tino_arena_page *page;
    size_t used, size; ///< bytes of the newest page
} tino_arena;

/// `count` items of zeros that never move, or NULL.
void *tino_arena_alloc(tino_arena *arena, size_t count, size_t item_size);

/// A copy of `count` items, or NULL.
void *tino_arena_copy(tino_arena *arena, const void *items, size_t count, size_t item_size);

/// A copy of `length` bytes with a zero byte after them, or NULL.
char *tino_arena_string(tino_arena *arena, const char *bytes, size_t length);

void tino_arena_free(tino_arena *arena);

#endif
