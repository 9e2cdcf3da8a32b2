// Fitting a behaviour to a world.
#include "behaviour/turn.h"
#include "behaviour/vigils.h"

// Links ---------------------------------------------------------------------------------------------------------------

bool tino_links_make(tino_world *world, const tino_term_pool *pool, tino_arena *arena, tino_links *links) {
    uint32_t world_count = pool->world_names.list.count;
    links->strings = tino_arena_alloc(arena, pool->strings.list.count, sizeof *links->strings);
    links->world_slots = tino_arena_alloc(arena, world_count, sizeof *links->world_slots);
    links->world_types = tino_arena_alloc(arena, world_count, sizeof *links->world_types);
    if (!links->strings || !links->world_slots || !links->world_types)
        return false;
    for (uint32_t i = 0; i < world_count; i++) {
        uint32_t slot = tino_world_variable(world, tino_world_find_symbol(world, pool->world_names.list.items[i].text));
        links->world_slots[i] = slot;
        links->world_types[i] = slot == TINO_NONE ? TINO_NUMBER : world->variable_types[slot];
    }
    for (uint32_t i = 0; i < pool->strings.list.count; i++) {
        const tino_name *string = &pool->strings.list.items[i];
        links->strings[i] = tino_symbols_add(&world->symbols, string->text, string->length);
        if (links->strings[i] == 0)
            return false;
    }
    return true;
}

void tino_links_release(tino_world *world, const tino_term_pool *pool, const tino_links *links) {
    for (uint32_t i = 0; links->strings && i < pool->strings.list.count; i++)
        tino_symbols_release(&world->symbols, links->strings[i]);
}

static tino_status check_world_names(const tino_world *world, const tino_term_pool *pool, const tino_links *links,
                                     uint32_t index, tino_error *error) {
    const tino_term *term = &pool->terms.items[index];
    if (term->op == TINO_OP_WORLD && links->world_slots[term->index] == TINO_NONE)
        return tino_world_no_variable(world, pool->world_names.list.items[term->index].text, error);
    if (tino_op_has_left(term->op))
        TINO_TRY(check_world_names(world, pool, links, term->left, error));
    return tino_op_has_right(term->op) ? check_world_names(world, pool, links, term->right, error) : TINO_OK;
}

tino_status tino_links_check(const tino_world *world, const tino_term_pool *pool, const tino_links *links,
                             const tino_formula *formula, tino_error *error) {
    tino_status status = check_world_names(world, pool, links, formula->root, error);
    if (status == TINO_OK)
        status = tino_expr_check(pool, formula->root, formula->text, formula->type, links->world_types, error);
    return tino_formula_blame(formula, status, error);
}

tino_expr_scope tino_links_scope(const tino_world *world, const tino_term_pool *pool, const tino_links *links,
                                 const double *constants) {
    return (tino_expr_scope){
        pool->terms.items, constants, links->strings, links->world_slots, links->world_types, world->values,
    };
}

// Breeds --------------------------------------------------------------------------------------------------------------

static bool name_members(tino_world *world, tino_breed *breed) {
    const tino_behaviour *origin = breed->origin;
    breed->names = tino_arena_alloc(&breed->arena, origin->members.count, sizeof *breed->names);
    if (!breed->names)
        return false;
    uint32_t access_count = 0;
    for (uint32_t i = 0; i < origin->members.count; i++) {
        const tino_name *name = &origin->member_names.list.items[i];
        breed->names[i] = tino_symbols_add(&world->symbols, name->text, name->length);
        if (breed->names[i] == 0)
            return false;
        if (breed->names[i] >= access_count)
            access_count = breed->names[i] + 1;
    }
    breed->access = tino_arena_alloc(&breed->arena, access_count, sizeof *breed->access);
    breed->access_count = access_count;
    for (uint32_t i = 0; breed->access && i < origin->members.count; i++) {
        const tino_member *member = &origin->members.items[i];
        uint8_t usage = member->constant ? TINO_ACCESS_CONSTANT : TINO_ACCESS_VARIABLE;
        breed->access[breed->names[i]] = (tino_access){ (uint16_t)member->index, (uint8_t)member->value.type, usage };
    }
    return breed->access != NULL;
}

// A variant outlives reloads of its base, so a default that no longer fits the base is passed over.
static const tino_value *own_default(const tino_breed *breed, uint32_t index) {
    const tino_member *member = &breed->origin->members.items[index];
    const tino_member *own =
        tino_behaviour_member(breed->behaviour, breed->origin->member_names.list.items[index].text);
    return own && own->constant == member->constant && own->value.type == member->value.type ? &own->value : NULL;
}

static bool set_defaults(tino_world *world, tino_breed *breed, const tino_breed *base) {
    breed->defaults = tino_arena_alloc(&breed->arena, breed->variable_count, sizeof *breed->defaults);
    if (!breed->defaults || !tino_code_begin(world, breed, NULL, &breed->code))
        return false;
    for (uint32_t i = 0; i < breed->origin->members.count; i++) {
        const tino_member *member = &breed->origin->members.items[i];
        const tino_value *own = own_default(breed, i);
        double packed = 0;
        if (!own && base) {
            const double *inherited = member->constant ? base->code.constants : base->defaults;
            packed = tino_packed_retain(world, member->value.type, inherited[member->index]);
        } else if (own && !tino_world_pack(world, own, &packed)) {
            return false;
        }
        (member->constant ? breed->code.constants : breed->defaults)[member->index] = packed;
        if (member->constant)
            breed->code.own[member->index] = own != NULL;
    }
    return true;
}

static tino_status fill_breed(tino_world *world, tino_breed *breed, const tino_breed *base, tino_error *error) {
    const tino_behaviour *origin = breed->origin;
    if (!tino_links_make(world, &origin->pool, &breed->arena, &breed->links))
        return tino_no_memory(error);
    for (uint32_t i = 1; origin->pool.world_names.list.count > 0 && i < origin->formulas.count; i++) {
        if (origin->formulas.items[i].text)
            TINO_TRY(tino_links_check(world, &origin->pool, &breed->links, &origin->formulas.items[i], error));
    }
    size_t record_size = sizeof(tino_record) + breed->variable_count * sizeof(double) + origin->layout.size;
    breed->records = tino_pool_of(&world->pools, &world->allocator, record_size);
    breed->frames = tino_pool_of(&world->pools, &world->allocator, origin->layout.size);
    bool made = breed->records && breed->frames && name_members(world, breed) && set_defaults(world, breed, base) &&
                tino_code_compile(world, breed, &breed->code);
    return made ? TINO_OK : tino_no_memory(error);
}

tino_status tino_breed_create(tino_world *world, tino_family *family, const tino_behaviour *behaviour,
                              const tino_breed *base, tino_token hooks, tino_breed **breed, tino_error *error) {
    tino_breed *made = tino_alloc(&world->allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->arena.allocator = world->allocator;
    made->references = 1;
    made->family = family;
    made->behaviour = behaviour;
    made->origin = base ? base->origin : behaviour;
    made->hooks = base ? base->hooks : hooks;
    made->variable_count = made->origin->variable_count;
    tino_behaviour_retain(made->behaviour);
    tino_behaviour_retain(made->origin);
    tino_status status = fill_breed(world, made, base, error);
    if (status == TINO_OK)
        *breed = made;
    else
        tino_breed_release(world, made);
    return status;
}

void tino_breed_release(tino_world *world, tino_breed *breed) {
    if (!breed || --breed->references > 0)
        return;
    const tino_behaviour *origin = breed->origin;
    for (uint32_t i = 0; i < TINO_VIGIL_CACHE; i++)
        tino_vigil_release(world, breed->vigils[i]);
    for (uint32_t i = 0; breed->names && i < origin->members.count; i++)
        tino_symbols_release(&world->symbols, breed->names[i]);
    for (uint32_t i = 0; breed->defaults && i < breed->variable_count; i++)
        tino_packed_release(world, origin->members.items[i].value.type, breed->defaults[i]);
    tino_links_release(world, &origin->pool, &breed->links);
    tino_code_release(world, breed, &breed->code);
    tino_arena_free(&breed->code.arena);
    tino_arena_free(&breed->arena);
    tino_behaviour_release(breed->behaviour);
    tino_behaviour_release(origin);
    tino_free(&world->allocator, breed);
}
