// A world's life, and its clock, generator and counts.
#include "world/world.h"

#include "world/places.h"

#include <stdlib.h>
#include <string.h>

static const double DEFAULT_RATE = 60;

static void *counting_resize(void *context, void *block, size_t old_size, size_t new_size) {
    tino_world *world = context;
    void *resized = NULL;
    if (world->backing.resize)
        resized = world->backing.resize(world->backing.context, block, old_size, new_size);
    else if (new_size > 0)
        resized = realloc(block, new_size);
    else
        free(block);
    if (resized || new_size == 0)
        world->stats.bytes += (uint64_t)new_size - old_size;
    return resized;
}

static tino_status declare_variable(tino_world *world, const tino_named_value *given, tino_error *error) {
    TINO_TRY(tino_check_member_name(given->name, "variable", true, error));
    tino_symbol name = tino_world_symbol(world, given->name);
    if (name == 0)
        return tino_no_memory(error);
    if (tino_world_variable(world, name) != TINO_NONE)
        return tino_fail(error, TINO_BAD_DEF, "'%s' is declared twice", given->name);
    uint32_t index = world->variable_count++;
    world->variable_names[index] = name;
    world->variable_types[index] = given->value.type;
    return tino_variable_write(world, NULL, index, &given->value) ? TINO_OK : tino_no_memory(error);
}

static tino_status fill_world(tino_world *world, tino_values variables, tino_error *error) {
    const tino_allocator *allocator = &world->allocator;
    world->variable_names = tino_alloc(allocator, variables.count, sizeof *world->variable_names);
    world->variable_types = tino_alloc(allocator, variables.count, sizeof *world->variable_types);
    world->values = tino_alloc(allocator, variables.count, sizeof *world->values);
    // The first slot, letter and link stand for none.
    if (!world->variable_names || !world->variable_types || !world->values ||
        !TINO_PUSH(allocator, &world->slots, NULL) || !TINO_PUSH(allocator, &world->letters, (tino_letter){ 0 }) ||
        !TINO_PUSH(allocator, &world->links, (tino_link){ 0 }))
        return tino_no_memory(error);
    for (size_t i = 0; i < variables.count; i++)
        TINO_TRY(declare_variable(world, &variables.items[i], error));
    return TINO_OK;
}

tino_status tino_world_create(const tino_world_desc *desc, tino_world **world, tino_error *error) {
    tino_world_desc options = desc ? *desc : (tino_world_desc){ 0 };
    double rate = options.rate == 0 ? DEFAULT_RATE : options.rate;
    *world = NULL;
    if (!(rate > 0) || isinf(rate))
        return tino_fail(error, TINO_MISUSE, "the rate must be above zero, and finite");
    if (options.variables.count > TINO_MAX_VARIABLES)
        return tino_fail(error, TINO_LIMIT, "there are more variables than the limit of %d", TINO_MAX_VARIABLES);
    tino_world *made = tino_alloc(&options.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->backing = options.allocator;
    made->allocator = (tino_allocator){ counting_resize, made };
    made->symbols.allocator = made->wheel.allocator = &made->allocator;
    made->stats.bytes = sizeof *made;
    made->callbacks = options.callbacks;
    made->random = tino_random_seeded(options.seed);
    made->rate = rate;
    made->dt = 1 / rate;
    tino_status status = fill_world(made, options.variables, error);
    if (status == TINO_OK)
        *world = made;
    else
        tino_world_destroy(made);
    return status;
}

void tino_world_tidy(tino_world *world) {
    while (world->retired.count > 0)
        tino_arena_free(&world->retired.items[--world->retired.count]);
    tino_agents_compact(world);
}

// Agents and letters refer to each other, so those ties are cut first, and then each can go in any order.
static void destroy_agents_and_letters(tino_world *world) {
    for (uint32_t letter = 1; letter < world->letters.count; letter++)
        world->letters.items[letter].sender = 0;
    for (uint32_t slot = 1; slot < world->slots.count; slot++) {
        if (world->slots.items[slot])
            tino_record_destroy(world, world->slots.items[slot]);
        world->slots.items[slot] = NULL;
    }
    for (uint32_t letter = 1; letter < world->letters.count; letter++) {
        if (world->letters.items[letter].pending)
            tino_letter_release(world, letter);
    }
}

void tino_world_destroy(tino_world *world) {
    if (!world)
        return;
    TINO_ASSERT(!tino_world_busy(world));
    tino_world_tidy(world);
    tino_places_destroy(world);
    destroy_agents_and_letters(world);
    tino_families_truncate(world, 0);
    tino_wheel_free(&world->wheel);
    tino_symbols_free(&world->symbols);
    tino_pools_free(world->pools);
    void *blocks[] = {
        world->slots.items,    world->order.items,     world->changed.words,    world->acting.words,
        world->letters.items,  world->listening.words, world->watching.words,   world->links.items,
        world->families.items, world->retired.items,   world->free_slots.items, world->variable_names,
        world->variable_types, world->values,          world->receipts.items,
    };
    for (size_t i = 0; i < TINO_COUNT_OF(blocks); i++)
        tino_free(&world->allocator, blocks[i]);
    tino_free(&world->backing, world);
}

tino_symbol tino_world_symbol(tino_world *world, const char *name) {
    tino_symbol symbol = tino_symbols_add(&world->symbols, name, strlen(name));
    if (symbol == 0)
        return 0;
    tino_symbol_entry *entry = &world->symbols.entries.items[symbol];
    entry->references -= entry->lasting;
    entry->lasting = true;
    return symbol;
}

tino_symbol tino_world_find_symbol(const tino_world *world, const char *name) {
    return tino_symbols_find(&world->symbols, name, strlen(name));
}

tino_status tino_world_advance(tino_world *world, double seconds, uint32_t *steps, double *fraction,
                               tino_error *error) {
    if (tino_world_busy(world))
        return tino_fail(error, TINO_MISUSE, "the world can't advance from inside a hook");
    if (!(seconds >= 0))
        return tino_fail(error, TINO_MISUSE, "the time to advance must be zero or more");
    double owed = world->owed + seconds * world->rate;
    double whole = floor(owed + TINO_TICK_TOLERANCE);
    if (whole > TINO_MAX_ADVANCE)
        return tino_fail(error, TINO_LIMIT, "%g seconds are more than the limit of %d steps at once", seconds,
                         TINO_MAX_ADVANCE);
    world->owed = owed - whole;
    *steps = (uint32_t)whole;
    *fraction = fmax(world->owed, 0);
    return TINO_OK;
}

int64_t tino_world_tick(const tino_world *world) {
    return world->tick;
}

double tino_world_rate(const tino_world *world) {
    return world->rate;
}

bool tino_world_busy(const tino_world *world) {
    return world->depth > 0 || world->phase != TINO_PHASE_IDLE;
}

double tino_world_random(tino_world *world) {
    return tino_random_unit(&world->random);
}

int64_t tino_world_random_integer(tino_world *world, int64_t lowest, int64_t highest) {
    if (highest <= lowest)
        return lowest;
    return (int64_t)((uint64_t)lowest + tino_random_up_to(&world->random, (uint64_t)highest - (uint64_t)lowest));
}

tino_stats tino_world_stats(const tino_world *world) {
    tino_stats stats = world->stats;
    stats.slots = world->slots.count - 1;
    return stats;
}

void tino_world_observe(tino_world *world, unsigned types) {
    world->observed = world->callbacks.observe ? types : 0;
}
