// The behaviours of a saved world, their constants, and which of the game's each one is now.
#include "world/save/save.h"

static bool has_lasting_slots(const tino_node *node) {
    return node->kind == TINO_HISTORY || node->spent != TINO_NONE || node->cooldown;
}

// The place of a family in the world's list.
static uint32_t number_of(const tino_world *world, const tino_family *family) {
    return world->symbols.entries.items[family->name].family - 1;
}

// Saving --------------------------------------------------------------------------------------------------------------

static void save_outline(tino_saver *saver, const tino_behaviour *behaviour) {
    tino_text outline = { .allocator = saver->out.allocator };
    tino_outline_write(behaviour, &outline);
    saver->out.failed |= outline.failed;
    tino_put_bytes(&saver->out, outline.data, outline.length);
    tino_text_free(&outline);
}

static void save_constants(tino_saver *saver, const tino_breed *breed) {
    tino_put_unsigned(&saver->out, breed->origin->constant_count);
    for (uint32_t i = 0; i < breed->origin->constant_count; i++) {
        tino_put_unsigned(&saver->out, breed->code.own[i]);
        tino_save_typed(saver, breed->origin->members.items[breed->variable_count + i].value.type,
                        breed->code.constants[i]);
    }
}

static void list_breed(tino_saver *saver, const tino_breed *breed) {
    TINO_SAVER_PUSH(saver, &saver->breeds, (tino_saved_breed){ .breed = breed });
    for (uint32_t node = 0; node < breed->origin->nodes.count && !saver->out.failed; node++) {
        if (has_lasting_slots(&breed->origin->nodes.items[node]))
            TINO_SAVER_PUSH(saver, &saver->breeds.items[saver->breeds.count - 1].lasting, node);
    }
}

void tino_save_families(tino_saver *saver) {
    const tino_world *world = saver->world;
    if (!saver->hashing)
        tino_put_unsigned(&saver->out, world->families.count);
    for (uint32_t i = 0; i < world->families.count; i++) {
        const tino_breed *breed = world->families.items[i]->breed;
        list_breed(saver, breed);
        if (saver->hashing)
            continue;
        tino_put_text(&saver->out, breed->behaviour->name);
        tino_put_text(&saver->out, breed->behaviour->base ? breed->behaviour->base->name : NULL);
        tino_put_unsigned(&saver->out, breed->tuned);
        save_outline(saver, breed->behaviour);
        save_constants(saver, breed);
    }
}

const tino_saved_breed *tino_saved_breed_of(const tino_saver *saver, const tino_record *record) {
    return &saver->breeds.items[number_of(saver->world, record->breed->family)];
}

void tino_save_breed(tino_saver *saver, const tino_breed *breed) {
    if (saver->hashing) {
        tino_save_symbol(saver, breed->family->name);
        return;
    }
    uint32_t family = number_of(saver->world, breed->family);
    uint32_t number = breed == breed->family->breed ? family : saver->world->families.count;
    while (number < saver->breeds.count && saver->breeds.items[number].breed != breed)
        number++;
    tino_put_unsigned(&saver->out, number);
    if (number < saver->breeds.count)
        return;
    TINO_SAVER_PUSH(saver, &saver->breeds, (tino_saved_breed){ .breed = breed });
    tino_put_unsigned(&saver->out, family);
    save_outline(saver, breed->origin);
    save_constants(saver, breed);
}

// Loading -------------------------------------------------------------------------------------------------------------

static bool lack(tino_loader *loader, const char *name) {
    return tino_input_fail(&loader->in, TINO_NOT_FOUND, "the save needs the behaviour '%.255s', which was not given",
                           name);
}

void tino_loader_check_fit(tino_loader *loader, tino_status status, const tino_error *error) {
    if (status != TINO_OK)
        tino_input_fail(&loader->in, status == TINO_NO_MEMORY ? status : TINO_BAD_DEF, "%s", error->message);
}

static tino_input take_outline(tino_loader *loader) {
    size_t length = 0;
    const char *bytes = tino_take_bytes(&loader->in, &length);
    return tino_input_over(bytes, length);
}

// Reads the constant at `index` into `code`, which is NULL if the behaviour is left out. Says whether it differs.
static bool load_constant(tino_loader *loader, const tino_breed *breed, tino_code *code, uint32_t index) {
    bool own = tino_take_flag(&loader->in);
    tino_value value = tino_load_typed(loader);
    double packed = 0;
    if (!code ||
        !tino_input_expect(&loader->in,
                           value.type == breed->origin->members.items[breed->variable_count + index].value.type,
                           "a constant") ||
        !tino_input_allocated(&loader->in, tino_world_pack(loader->world, &value, &packed)))
        return false;
    bool differs = packed != code->constants[index] || signbit(packed) != signbit(code->constants[index]);
    tino_code_set_constant(loader->world, breed, code, index, packed);
    code->own[index] = own;
    return differs;
}

// `breed` is NULL if the behaviour is left out.
static void load_constants(tino_loader *loader, tino_breed *breed) {
    uint32_t count = tino_take_count(&loader->in, TINO_MAX_VARIABLES, "a count of constants");
    if (!tino_input_expect(&loader->in, !breed || count == breed->origin->constant_count, "a count of constants"))
        return;
    bool differs = false;
    for (uint32_t i = 0; i < count && tino_input_ok(&loader->in); i++)
        differs |= load_constant(loader, breed, breed ? &breed->code : NULL, i);
    if (!differs)
        return;
    tino_code code;
    bool compiled =
        tino_code_begin(loader->world, breed, &breed->code, &code) && tino_code_compile(loader->world, breed, &code);
    tino_code loser = compiled ? breed->code : code;
    if (compiled)
        breed->code = code;
    tino_code_release(loader->world, breed, &loser);
    tino_arena_free(&loser.arena);
    tino_input_allocated(&loader->in, compiled);
}

// One that was given comes before one that is only the base of another. The caller takes its token.
static tino_definition take_definition(tino_loader *loader, const char *name) {
    tino_definition found = { 0 };
    for (uint32_t i = 0; i < loader->definitions.count; i++) {
        tino_definition *given = &loader->definitions.items[i];
        if (strcmp(given->behaviour->name, name) == 0) {
            found = *given;
            given->token = 0;
            break;
        }
        for (const tino_behaviour *base = given->behaviour->base; base; base = base->base)
            found.behaviour = strcmp(base->name, name) == 0 ? base : found.behaviour;
    }
    return found;
}

static bool is_unchanged(tino_loader *loader, const tino_behaviour *behaviour, const char *base,
                         const tino_input *saved) {
    tino_text outline = { .allocator = loader->allocator };
    tino_outline_write(behaviour, &outline);
    bool same = tino_input_allocated(&loader->in, !outline.failed) &&
                strcmp(behaviour->base ? behaviour->base->name : "", base) == 0 &&
                outline.length == (size_t)(saved->end - saved->at) &&
                memcmp(outline.data, saved->at, outline.length) == 0;
    tino_text_free(&outline);
    return same;
}

// Takes the token. An older value of the behaviour spawns the one that is there, as after a reload.
static tino_breed *add_family(tino_loader *loader, tino_definition definition) {
    tino_world *world = loader->world;
    tino_family *family = NULL;
    tino_error error;
    if (!tino_input_check(&loader->in, tino_family_create(world, definition.behaviour, &family, &error), &error)) {
        tino_world_release_token(world, definition.token);
        return NULL;
    }
    family->token = definition.token;
    family->reloaded = true;
    const tino_breed *base = family->base ? family->base->breed : NULL;
    tino_status status =
        tino_breed_create(world, family, definition.behaviour, base, definition.token, &family->breed, &error);
    if (status == TINO_OK)
        return family->breed;
    tino_families_truncate(world, world->families.count - 1);
    tino_loader_check_fit(loader, status, &error);
    return NULL;
}

// Takes the token of `newer`, which is to replace the stand-in.
static tino_breed *add_stand_in(tino_loader *loader, tino_definition newer, const char *base_name, tino_input outline) {
    loader->newer.items[loader->newer.count++] = newer;
    const tino_behaviour *base = tino_world_behaviour(loader->world, base_name);
    if (base_name[0] != '\0' && !base)
        lack(loader, base_name);
    tino_behaviour *stand_in = tino_outline_build(loader, newer.behaviour, base, outline);
    tino_breed *breed = stand_in ? add_family(loader, (tino_definition){ stand_in, 0 }) : NULL;
    tino_behaviour_release(stand_in);
    return breed;
}

static void load_family(tino_loader *loader) {
    const char *name = tino_take_bytes(&loader->in, NULL);
    const char *base = tino_take_bytes(&loader->in, NULL);
    bool tuned = tino_take_flag(&loader->in);
    tino_input outline = take_outline(loader);
    if (!tino_input_expect(&loader->in, !tino_family_named(loader->world, name), "a behaviour's name") ||
        !tino_input_allocated(&loader->in, TINO_RESERVE(&loader->allocator, &loader->newer, loader->newer.count + 1)) ||
        !TINO_LOADER_PUSH(loader, &loader->breeds, (tino_loaded_breed){ .name = name }))
        return;
    tino_loaded_breed *loaded = &loader->breeds.items[loader->breeds.count - 1];
    tino_definition given = take_definition(loader, name);
    if (given.behaviour && is_unchanged(loader, given.behaviour, base, &outline))
        loaded->breed = add_family(loader, given);
    else if (given.behaviour)
        loaded->breed = add_stand_in(loader, given, base, outline);
    else if (tuned)
        lack(loader, name);
    load_constants(loader, loaded->breed);
    if (loaded->breed)
        loaded->breed->tuned = tuned;
}

void tino_load_families(tino_loader *loader) {
    for (uint32_t left = tino_take_count(&loader->in, UINT32_MAX, "a count of behaviours");
         left > 0 && tino_input_ok(&loader->in); left--)
        load_family(loader);
}

// NULL if the input has failed.
static tino_breed *breed_numbered(tino_loader *loader, uint64_t number) {
    if (!tino_input_expect(&loader->in, number < loader->breeds.count, "a behaviour's number"))
        return NULL;
    if (!loader->breeds.items[number].breed)
        lack(loader, loader->breeds.items[number].name);
    return loader->breeds.items[number].breed;
}

// The definition that an agent had when it was despawned. The caller owns a reference. It may be NULL.
static tino_breed *load_older_breed(tino_loader *loader) {
    const tino_breed *current = breed_numbered(loader, tino_take_unsigned(&loader->in));
    tino_input outline = take_outline(loader);
    tino_behaviour *stand_in = current ? tino_outline_build(loader, current->behaviour, NULL, outline) : NULL;
    if (!stand_in)
        return NULL;
    tino_breed *breed = NULL;
    tino_error error;
    if (tino_input_check(&loader->in,
                         tino_breed_create(loader->world, current->family, stand_in, NULL, 0, &breed, &error),
                         &error) &&
        TINO_LOADER_PUSH(loader, &loader->breeds, (tino_loaded_breed){ .breed = breed }))
        load_constants(loader, breed);
    tino_behaviour_release(stand_in);
    return breed;
}

static tino_record *create_record(tino_loader *loader, tino_breed *breed) {
    if (!breed || !tino_loader_allow(loader, breed->origin->excess))
        return NULL;
    tino_record *record = tino_record_create(loader->world, breed);
    tino_input_allocated(&loader->in, record != NULL);
    return record;
}

tino_record *tino_load_record(tino_loader *loader, bool gone) {
    uint64_t number = tino_take_unsigned(&loader->in);
    if (!gone || number != loader->breeds.count)
        return create_record(loader, breed_numbered(loader, number));
    tino_breed *older = load_older_breed(loader);
    tino_record *record = create_record(loader, older);
    tino_breed_release(loader->world, older); // its first agent keeps it for the others
    return record;
}
