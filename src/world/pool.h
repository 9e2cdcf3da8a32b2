// Blocks of one size, packed into pages and reused, so that agents lie close together and spawning seldom allocates.
#ifndef TINO_WORLD_POOL_H
#define TINO_WORLD_POOL_H

#include "base/memory.h"

/// Pools form a list, with one for each size.
typedef struct tino_pool tino_pool;

/// The pool of blocks of `size` bytes, a multiple of 8. It is made if need be; NULL if there is no memory.
tino_pool *tino_pool_of(tino_pool **list, const tino_allocator *allocator, size_t size);

/// A block of zeros, or NULL.
void *tino_pool_take(tino_pool *pool);

/// `block` may be NULL.
void tino_pool_give(tino_pool *pool, void *block);

/// Frees a whole list, with every block that came from it.
void tino_pools_free(tino_pool *list);

#endif
