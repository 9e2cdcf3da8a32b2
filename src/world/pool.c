#include "world/pool.h"

#include <string.h>

// AddressSanitizer is told which blocks are free, or the pool would hide their use.
#ifndef __has_feature
#define __has_feature(feature) 0 // it is how Clang says what GCC says by a macro
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

enum {
    PAGE_SIZE = 16000 // bytes, unless a block is larger
};

struct tino_pool {
    tino_pool *next;
    tino_arena pages;
    size_t size;
    char *unused, *page_end;
    void *given; ///< each given block begins with the address of the next
};

tino_pool *tino_pool_of(tino_pool **list, const tino_allocator *allocator, size_t size) {
    for (tino_pool *pool = *list; pool; pool = pool->next) {
        if (pool->size == size)
            return pool;
    }
    tino_pool *pool = tino_alloc(allocator, 1, sizeof *pool);
    if (pool) {
        *pool = (tino_pool){ .next = *list, .pages.allocator = *allocator, .size = size };
        *list = pool;
    }
    return pool;
}

void *tino_pool_take(tino_pool *pool) {
    void *block = pool->given;
    if (block) {
        ASAN_UNPOISON_MEMORY_REGION(block, pool->size);
        memcpy(&pool->given, block, sizeof pool->given);
        return memset(block, 0, pool->size);
    }
    if (pool->unused == pool->page_end) {
        size_t count = pool->size < PAGE_SIZE ? PAGE_SIZE / pool->size : 1;
        char *page = tino_arena_alloc(&pool->pages, count, pool->size);
        if (!page)
            return NULL;
        pool->unused = page;
        pool->page_end = page + count * pool->size;
    }
    block = pool->unused;
    pool->unused += pool->size;
    return block;
}

void tino_pool_give(tino_pool *pool, void *block) {
    if (!block)
        return;
    memcpy(block, &pool->given, sizeof pool->given);
    pool->given = block;
    ASAN_POISON_MEMORY_REGION(block, pool->size);
}

void tino_pools_free(tino_pool *list) {
    while (list) {
        tino_pool *pool = list;
        list = pool->next;
        tino_arena_free(&pool->pages);
        tino_free(&pool->pages.allocator, pool);
    }
}
