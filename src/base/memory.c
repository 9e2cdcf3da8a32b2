#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 4,
    ARENA_PAGE_SIZE = 4000,
    ARENA_ALIGNMENT = 8, // enough for doubles and pointers
};

// Allocators are told a block's old size, so each block carries it.
typedef struct {
    alignas(max_align_t) size_t size;
} block_header;

struct tino_arena_page {
    struct tino_arena_page *older;
    alignas(ARENA_ALIGNMENT) char bytes[];
};

static bool too_large(size_t count, size_t item_size) {
    return item_size != 0 && count > SIZE_MAX / 2 / item_size;
}

void *tino_resize(const tino_allocator *allocator, void *block, size_t count, size_t item_size) {
    if (too_large(count, item_size))
        return NULL;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    size_t size = sizeof(block_header) + count * item_size;
    block_header *header =
        allocator->resize ? allocator->resize(allocator->context, old, old ? old->size : 0, size) : realloc(old, size);
    if (!header)
        return NULL;
    header->size = size;
    return header + 1;
}

void *tino_alloc(const tino_allocator *allocator, size_t count, size_t item_size) {
    void *block = tino_resize(allocator, NULL, count, item_size);
    if (block)
        memset(block, 0, count * item_size);
    return block;
}

void tino_free(const tino_allocator *allocator, void *block) {
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    if (allocator->resize)
        allocator->resize(allocator->context, header, header->size, 0);
    else
        free(header);
}

void *tino_array_grow(const tino_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                      size_t item_size) {
    uint64_t larger = (uint64_t)*capacity + *capacity / 2 + FIRST_CAPACITY;
    if (larger < needed || larger > UINT32_MAX)
        larger = needed;
    void *grown = larger <= UINT32_MAX ? tino_resize(allocator, items, (size_t)larger, item_size) : NULL;
    if (!grown)
        return items;
    *capacity = (uint32_t)larger;
    return grown;
}

void *tino_arena_alloc(tino_arena *arena, size_t count, size_t item_size) {
    if (too_large(count, item_size))
        return NULL;
    size_t size = (count * item_size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    if (!arena->page || size > arena->size - arena->used) {
        size_t page_size = size > ARENA_PAGE_SIZE ? size : ARENA_PAGE_SIZE;
        struct tino_arena_page *page = tino_alloc(&arena->allocator, 1, sizeof *page + page_size);
        if (!page)
            return NULL;
        page->older = arena->page;
        arena->page = page;
        arena->used = 0;
        arena->size = page_size;
    }
    void *block = arena->page->bytes + arena->used;
    arena->used += size;
    return block;
}

void *tino_arena_copy(tino_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = tino_arena_alloc(arena, count, item_size);
    if (copy && count > 0)
        memcpy(copy, items, count * item_size);
    return copy;
}

char *tino_arena_string(tino_arena *arena, const char *bytes, size_t length) {
    char *copy = tino_arena_alloc(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, bytes, length);
    return copy;
}

void tino_arena_free(tino_arena *arena) {
    while (arena->page) {
        struct tino_arena_page *older = arena->page->older;
        tino_free(&arena->allocator, arena->page);
        arena->page = older;
    }
}
