// The behaviours that a world knows, by name, and the tuning of their constants.
#include "world/world.h"

#include <string.h>

tino_family *tino_family_of_symbol(const tino_world *world, tino_symbol name) {
    uint32_t number = name != 0 ? world->symbols.entries.items[name].family : 0;
    return number != 0 ? world->families.items[number - 1] : NULL;
}

tino_family *tino_family_named(const tino_world *world, const char *name) {
    return tino_family_of_symbol(world, tino_world_find_symbol(world, name));
}

tino_status tino_family_create(tino_world *world, const tino_behaviour *behaviour, tino_family **family,
                               tino_error *error) {
    tino_family *base = behaviour->base ? tino_family_named(world, behaviour->base->name) : NULL;
    if (behaviour->base && !base)
        return tino_fail(error, TINO_MISUSE, "the world must meet '%s' before its variant '%s'", behaviour->base->name,
                         behaviour->name);
    tino_symbol name = tino_world_symbol(world, behaviour->name);
    tino_family *made = name != 0 ? tino_alloc(&world->allocator, 1, sizeof *made) : NULL;
    if (!made || !TINO_PUSH(&world->allocator, &world->families, made)) {
        tino_free(&world->allocator, made);
        return tino_no_memory(error);
    }
    *made = (tino_family){ .base = base, .name = name, .newest = behaviour->serial };
    world->symbols.entries.items[name].family = world->families.count;
    *family = made;
    return TINO_OK;
}

void tino_families_truncate(tino_world *world, uint32_t count) {
    while (world->families.count > count) {
        tino_family *family = world->families.items[--world->families.count];
        world->symbols.entries.items[family->name].family = 0;
        tino_breed_release(world, family->breed);
        tino_world_release_token(world, family->token);
        tino_free(&world->allocator, family->positions.items);
        tino_free(&world->allocator, family);
    }
}

static tino_status check_same(const tino_family *family, const tino_behaviour *behaviour, tino_error *error) {
    const tino_behaviour *current = family->breed->behaviour;
    if (current == behaviour || (family->reloaded && behaviour->serial <= family->newest))
        return TINO_OK;
    return tino_fail(error, TINO_MISUSE,
                     "the world has another behaviour named '%s', from %s:%d; rename one, or reload to replace it",
                     behaviour->name, current->source.file ? current->source.file : "?", current->source.line);
}

tino_status tino_world_add(tino_world *world, const tino_behaviour *behaviour, tino_token token, tino_error *error) {
    tino_family *family = tino_family_named(world, behaviour->name);
    if (family) {
        tino_world_release_token(world, token);
        return check_same(family, behaviour, error);
    }
    tino_status status = behaviour->base ? tino_world_add(world, behaviour->base, 0, error) : TINO_OK;
    if (status == TINO_OK)
        status = tino_family_create(world, behaviour, &family, error);
    if (status != TINO_OK || !family) {
        tino_world_release_token(world, token);
        return status;
    }
    family->token = token;
    const tino_breed *base = family->base ? family->base->breed : NULL;
    status = tino_breed_create(world, family, behaviour, base, token, &family->breed, error);
    if (status != TINO_OK)
        tino_families_truncate(world, world->families.count - 1);
    return status;
}

const tino_behaviour *tino_world_behaviour(const tino_world *world, const char *name) {
    const tino_family *family = tino_family_named(world, name);
    return family ? family->breed->behaviour : NULL;
}

tino_definition tino_world_definition(const tino_world *world, size_t index) {
    if (index >= world->families.count)
        return (tino_definition){ 0 };
    const tino_family *family = world->families.items[index];
    return (tino_definition){ family->breed->behaviour, family->token };
}

// Tuning --------------------------------------------------------------------------------------------------------------

// Whether a variant, or one between it and `tuned`, sets the constant itself.
static bool sets_its_own(const tino_family *family, const tino_family *tuned, uint32_t constant) {
    for (; family != tuned; family = family->base) {
        if (family->breed->code.own[constant])
            return true;
    }
    return false;
}

static bool recompile(tino_world *world, const tino_family *family, const tino_family *tuned, tino_values constants,
                      tino_code *code) {
    const tino_breed *breed = family->breed;
    if (!tino_code_begin(world, breed, &breed->code, code))
        return false;
    for (size_t i = 0; i < constants.count; i++) {
        uint32_t index = tino_behaviour_member(breed->origin, constants.items[i].name)->index;
        double packed = 0;
        if (sets_its_own(family, tuned, index))
            continue;
        if (!tino_world_pack(world, &constants.items[i].value, &packed))
            return false;
        tino_code_set_constant(world, breed, code, index, packed);
        code->own[index] |= family == tuned;
    }
    return tino_code_compile(world, breed, code);
}

static void wake_family(tino_world *world, const tino_family *family) {
    for (uint32_t i = 0; i < tino_member_count(world, family); i++) {
        tino_record *record = tino_member_at(world, family, i);
        if (record->flags & TINO_FLAG_DEAD)
            continue;
        tino_record_wake(world, record);
        if (record->flags & TINO_FLAG_WATCHFUL)
            tino_record_rouse(world, record);
    }
}

// Every variant gets its new code, or none does. Whichever code loses is retired.
static bool retune(tino_world *world, const tino_family *tuned, tino_values constants, tino_code *codes) {
    tino_family **families = world->families.items;
    bool compiled = true;
    for (uint32_t i = 0; compiled && i < world->families.count; i++)
        compiled = !tino_family_is(families[i], tuned) || recompile(world, families[i], tuned, constants, &codes[i]);
    for (uint32_t i = 0; i < world->families.count; i++) {
        if (!tino_family_is(families[i], tuned))
            continue;
        tino_breed *breed = families[i]->breed;
        tino_code loser = compiled ? breed->code : codes[i];
        if (compiled)
            breed->code = codes[i];
        breed->tuned |= compiled;
        tino_code_release(world, breed, &loser);
        world->retired.items[world->retired.count++] = loser.arena;
    }
    return compiled;
}

static tino_status no_such_behaviour(const tino_world *world, const char *name, tino_error *error) {
    tino_hint hint = { .wrong = name };
    for (uint32_t i = 0; i < world->families.count; i++)
        tino_hint_offer(&hint, world->families.items[i]->breed->behaviour->name);
    return tino_fail(error, TINO_MISUSE, "the world has no behaviour '%.255s'%s", name, tino_hint_text(&hint));
}

tino_status tino_world_tune(tino_world *world, const char *behaviour, tino_values constants, tino_error *error) {
    const tino_family *family = tino_family_named(world, behaviour);
    if (!family)
        return no_such_behaviour(world, behaviour, error);
    for (size_t i = 0; i < constants.count; i++) {
        const tino_member *member = NULL;
        TINO_TRY(tino_behaviour_expect_member(family->breed->origin, &constants.items[i], true, &member, error));
    }
    tino_code *codes = tino_alloc(&world->allocator, world->families.count, sizeof *codes);
    bool tuned = codes &&
                 TINO_RESERVE(&world->allocator, &world->retired, world->retired.count + world->families.count) &&
                 retune(world, family, constants, codes);
    tino_free(&world->allocator, codes);
    if (!tino_world_busy(world))
        tino_world_tidy(world);
    if (!tuned)
        return tino_no_memory(error);
    wake_family(world, family);
    return TINO_OK;
}
