// Finding a message by its id. Ids count up, so that they depend on nothing but the run and outlast a save.
#include "world/world.h"

#include <stdlib.h>

static bool is_under_way(const tino_world *world, tino_receipt receipt) {
    const tino_letter *letter = &world->letters.items[receipt.letter];
    return letter->pending && letter->id == receipt.id;
}

static int compare_receipts(const void *first, const void *second) {
    tino_message_id a = ((const tino_receipt *)first)->id, b = ((const tino_receipt *)second)->id;
    return (a > b) - (a < b);
}

static void drop_spent(tino_world *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->receipts.count; i++) {
        if (is_under_way(world, world->receipts.items[i]))
            world->receipts.items[kept++] = world->receipts.items[i];
    }
    world->receipts.count = kept;
}

// With no memory for one more, all go, and the next search lists them again.
void tino_receipts_add(tino_world *world, uint32_t letter) {
    if (world->receipts.count > 2 * world->stats.pending)
        drop_spent(world);
    if (TINO_PUSH(&world->allocator, &world->receipts, (tino_receipt){ world->letters.items[letter].id, letter }))
        return;
    tino_free(&world->allocator, world->receipts.items);
    world->receipts.items = NULL;
    world->receipts.count = world->receipts.capacity = 0;
}

// False if there is no memory.
static bool start_keeping(tino_world *world) {
    world->receipts.items = tino_alloc(&world->allocator, (size_t)world->stats.pending, sizeof(tino_receipt));
    if (!world->receipts.items)
        return false;
    world->receipts.capacity = (uint32_t)world->stats.pending;
    for (uint32_t letter = 1; letter < world->letters.count; letter++) {
        if (world->letters.items[letter].pending)
            world->receipts.items[world->receipts.count++] = (tino_receipt){ world->letters.items[letter].id, letter };
    }
    qsort(world->receipts.items, world->receipts.count, sizeof(tino_receipt), compare_receipts);
    return true;
}

static uint32_t search_every_letter(const tino_world *world, tino_message_id id) {
    uint32_t letter = world->letters.count - 1;
    while (letter > 0 && !is_under_way(world, (tino_receipt){ id, letter }))
        letter--;
    return letter;
}

uint32_t tino_receipts_find(tino_world *world, tino_message_id id) {
    if (!world->receipts.items && !start_keeping(world))
        return search_every_letter(world, id);
    tino_receipt wanted = { .id = id };
    const tino_receipt *found =
        bsearch(&wanted, world->receipts.items, world->receipts.count, sizeof wanted, compare_receipts);
    return found && is_under_way(world, *found) ? found->letter : 0;
}
