// The world's own fields, and the order of the parts of a save.
#include "world/save/save.h"
#include "world/walk.h"

#include <inttypes.h>

enum {
    LEAST_ALLOWANCE = 64 << 20 // bytes
};

// Saving --------------------------------------------------------------------------------------------------------------

static void save_declarations(tino_saver *saver) {
    const tino_world *world = saver->world;
    tino_put_double(&saver->out, world->rate);
    tino_put_unsigned(&saver->out, world->variable_count);
    for (uint32_t i = 0; i < world->variable_count; i++) {
        tino_put_text(&saver->out, tino_world_variable_name(world, i));
        tino_put_unsigned(&saver->out, world->variable_types[i]);
    }
}

// Peers may draw at different rates, and so be owed different parts of a step.
static void save_counts(tino_saver *saver) {
    const tino_world *world = saver->world;
    tino_put_unsigned(&saver->out, (uint64_t)world->tick);
    tino_put_unsigned(&saver->out, world->last_message);
    for (size_t i = 0; i < TINO_COUNT_OF(world->random.state); i++)
        tino_put_word(&saver->out, world->random.state[i]);
    if (saver->hashing)
        return;
    tino_put_double(&saver->out, world->owed);
    tino_put_unsigned(&saver->out, world->stats.transitions);
    tino_put_unsigned(&saver->out, world->stats.delivered);
    tino_put_unsigned(&saver->out, world->stats.dropped);
}

static void save_parts(tino_saver *saver) {
    const tino_world *world = saver->world;
    save_declarations(saver);
    save_counts(saver);
    tino_save_families(saver);
    if (saver->out.failed)
        return;
    tino_save_roster(saver);
    for (uint32_t i = 0; i < world->variable_count; i++)
        tino_save_variable(saver, world->variable_types[i], world->values[i]);
    tino_save_agents(saver);
    tino_save_wheel(saver);
    tino_save_places(saver);
}

tino_status tino_saver_begin(tino_saver *saver, const tino_world *world, tino_saved_by by, bool hashing,
                             tino_error *error) {
    *saver = (tino_saver){ .world = world, .hashing = hashing, .out.allocator = world->backing };
    if (tino_world_busy(world))
        return tino_fail(error, TINO_MISUSE, "the world can't %s from inside a hook", hashing ? "hash" : "save");
    saver->agent_numbers = tino_alloc(&world->backing, world->slots.count, sizeof *saver->agent_numbers);
    saver->symbol_numbers =
        tino_alloc(&world->backing, world->symbols.entries.count + 1, sizeof *saver->symbol_numbers);
    if (!saver->agent_numbers || !saver->symbol_numbers)
        return tino_no_memory(error);
    if (!hashing) {
        tino_envelope_begin(&saver->out);
        tino_put_unsigned(&saver->out, by);
    }
    save_parts(saver);
    return saver->out.failed ? tino_no_memory(error) : TINO_OK;
}

tino_status tino_saver_finish(tino_saver *saver, uint64_t *hash, tino_error *error) {
    if (saver->hashing)
        *hash = tino_digest(saver->out.data, saver->out.length);
    else
        tino_envelope_seal(&saver->out);
    return saver->out.failed ? tino_no_memory(error) : TINO_OK;
}

void tino_saver_free(tino_saver *saver) {
    const tino_allocator *allocator = &saver->out.allocator;
    for (uint32_t i = 0; i < saver->breeds.count; i++)
        tino_free(allocator, saver->breeds.items[i].lasting.items);
    void *blocks[] = { saver->tokens.items, saver->agents.items, saver->breeds.items, saver->agent_numbers,
                       saver->symbol_numbers };
    for (size_t i = 0; i < TINO_COUNT_OF(blocks); i++)
        tino_free(allocator, blocks[i]);
    tino_text_free(&saver->out);
    *saver = (tino_saver){ 0 };
}

void tino_saved_token_describe(const tino_world *world, const tino_saved_token *token, tino_text *text) {
    if (token->message != 0)
        tino_text_format(text, "message '%s'%s", tino_symbols_text(&world->symbols, token->message),
                         token->agent != 0 ? " to " : "");
    if (token->agent != 0)
        tino_text_format(text, "agent %" PRIu64, token->agent);
    tino_text_format(text, ": %s", token->role);
}

// Loading -------------------------------------------------------------------------------------------------------------

/// The world's variables: the saved ones, and then those that only the game declares.
typedef struct {
    tino_named_value *items;
    tino_type *saved_types;
    uint32_t saved, count;
} declarations;

// The game's declaration takes the place of a saved one of its name.
static void declare_given(declarations *variables, const tino_named_value *given) {
    uint32_t place = 0;
    while (place < variables->saved && !(given->name && strcmp(variables->items[place].name, given->name) == 0))
        place++;
    variables->items[place < variables->saved ? place : variables->count++] = *given;
}

static void load_declarations(tino_loader *loader, tino_values given, declarations *variables) {
    variables->saved = variables->count = tino_take_count(&loader->in, TINO_MAX_VARIABLES, "a count of variables");
    variables->items = tino_alloc(&loader->allocator, variables->saved + given.count, sizeof *variables->items);
    variables->saved_types = tino_alloc(&loader->allocator, variables->saved, sizeof *variables->saved_types);
    if (!variables->items || !variables->saved_types) {
        tino_input_allocated(&loader->in, false);
        return;
    }
    for (uint32_t i = 0; i < variables->saved; i++) {
        variables->items[i].name = tino_take_bytes(&loader->in, NULL);
        variables->items[i].value.type = variables->saved_types[i] =
            (tino_type)tino_take_up_to(&loader->in, TINO_REF, "a type");
    }
    for (size_t i = 0; i < given.count; i++)
        declare_given(variables, &given.items[i]);
}

// As in a reload, a variable whose type has changed keeps its new default.
static void load_variables(tino_loader *loader, const declarations *variables) {
    for (uint32_t i = 0; i < variables->saved && tino_input_ok(&loader->in); i++) {
        tino_type type = variables->saved_types[i];
        if (type == loader->world->variable_types[i])
            tino_load_variable(loader, NULL, i, type);
        else
            tino_skip_variable(loader, type);
    }
}

static void load_counts(tino_loader *loader) {
    tino_world *world = loader->world;
    tino_input *in = &loader->in;
    world->tick = (int64_t)tino_take_up_to(in, TINO_MAX_EXACT, "the tick");
    world->last_message = tino_take_up_to(in, TINO_MAX_EXACT, "a message's id");
    uint64_t any_bits = 0;
    for (size_t i = 0; i < TINO_COUNT_OF(world->random.state); i++) {
        world->random.state[i] = tino_take_word(in);
        any_bits |= world->random.state[i];
    }
    tino_input_expect(in, any_bits != 0, "the random generator");
    world->owed = tino_take_double(in);
    tino_input_expect(in, world->owed >= -2 * TINO_TICK_TOLERANCE && world->owed <= 1, "the clock");
    world->stats.transitions = tino_take_unsigned(in);
    world->stats.delivered = tino_take_unsigned(in);
    world->stats.dropped = tino_take_unsigned(in);
}

static void load_parts(tino_loader *loader, const tino_world_desc *given) {
    tino_world_desc desc = {
        .allocator = given->allocator,
        .callbacks = { .context = given->callbacks.context, .release = given->callbacks.release },
        .rate = tino_take_double(&loader->in),
    };
    declarations variables = { 0 };
    load_declarations(loader, given->variables, &variables);
    desc.variables = (tino_values){ variables.items, variables.count };
    tino_error error;
    if (tino_input_ok(&loader->in) &&
        tino_input_check(&loader->in, tino_world_create(&desc, &loader->world, &error), &error)) {
        load_counts(loader);
        tino_load_families(loader);
        tino_load_roster(loader);
        load_variables(loader, &variables);
        tino_load_agents(loader);
        tino_load_wheel(loader);
        tino_load_places(loader);
    }
    tino_free(&loader->allocator, variables.items);
    tino_free(&loader->allocator, variables.saved_types);
}

static tino_status report(const tino_loader *loader, tino_error *error) {
    return tino_input_ok(&loader->in) ? TINO_OK
                                      : tino_fail(error, loader->in.error.status, "%s", loader->in.error.message);
}

// Takes their tokens, even if it fails.
static tino_status keep_definitions(tino_loader *loader, const tino_restore_desc *desc, tino_error *error) {
    const tino_callbacks *callbacks = &desc->world.callbacks;
    bool has_room = TINO_RESERVE(&loader->allocator, &loader->definitions, desc->definition_count);
    for (size_t i = 0; i < desc->definition_count; i++) {
        if (has_room)
            loader->definitions.items[loader->definitions.count++] = desc->definitions[i];
        else if (callbacks->release && desc->definitions[i].token != 0)
            callbacks->release(callbacks->context, desc->definitions[i].token);
    }
    return has_room ? TINO_OK : tino_no_memory(error);
}

static tino_status check_definitions(const tino_restore_desc *desc, tino_error *error) {
    for (size_t i = 0; i < desc->definition_count; i++) {
        const tino_behaviour *behaviour = desc->definitions[i].behaviour;
        for (size_t other = 0; other < i; other++) {
            const tino_behaviour *earlier = desc->definitions[other].behaviour;
            if (earlier != behaviour && strcmp(earlier->name, behaviour->name) == 0)
                return tino_fail(error, TINO_MISUSE, "there are two behaviours named '%s'", behaviour->name);
        }
    }
    return TINO_OK;
}

tino_status tino_loader_begin(tino_loader *loader, const char *bytes, size_t length, tino_saved_by by,
                              const tino_restore_desc *desc, tino_error *error) {
    static const char *const LANGUAGES[] = { [TINO_SAVED_BY_C] = "C", [TINO_SAVED_BY_LUA] = "Lua" };
    *loader = (tino_loader){ .allocator = desc->world.allocator, .keep = desc->keep };
    loader->allowance = LEAST_ALLOWANCE + (uint64_t)length * TINO_MAX_SAVE_GROWTH;
    TINO_TRY(keep_definitions(loader, desc, error));
    TINO_TRY(check_definitions(desc, error));
    TINO_TRY(tino_envelope_open(bytes, length, &loader->in, error));
    uint64_t maker = tino_take_up_to(&loader->in, TINO_SAVED_BY_LUA, "its kind");
    if (maker != by)
        tino_input_fail(&loader->in, TINO_BAD_DATA, "the save was made from %s, and opens only there",
                        LANGUAGES[maker]);
    load_parts(loader, &desc->world);
    return report(loader, error);
}

void tino_loader_give_token(tino_loader *loader, uint32_t index, tino_token token, tino_locator *locate) {
    const tino_token_place *place = &loader->tokens.items[index];
    if (place->walk) {
        place->walk->token = token;
        place->walk->locate = locate;
    } else {
        loader->world->letters.items[place->letter].data = token;
    }
}

tino_status tino_loader_end_reading(tino_loader *loader, const tino_callbacks *callbacks, tino_error *error) {
    tino_input_expect(&loader->in, loader->in.at == loader->in.end, "its end");
    TINO_TRY(report(loader, error));
    while (loader->symbols.count > 0)
        tino_symbols_release(&loader->world->symbols, loader->symbols.items[--loader->symbols.count]);
    loader->world->callbacks = *callbacks;
    return TINO_OK;
}

tino_status tino_loader_finish(tino_loader *loader, tino_error *error) {
    while (loader->definitions.count > 0)
        tino_world_release_token(loader->world, loader->definitions.items[--loader->definitions.count].token);
    uint32_t count = loader->newer.count;
    loader->newer.count = 0; // the reload takes their tokens
    tino_error cause;
    tino_status status = count > 0 ? tino_world_reload(loader->world, loader->newer.items, count, &cause) : TINO_OK;
    tino_loader_check_fit(loader, status, &cause);
    return report(loader, error);
}

void tino_loader_free(tino_loader *loader) {
    void *blocks[] = { loader->tokens.items,  loader->agents.items,      loader->breeds.items,
                       loader->symbols.items, loader->definitions.items, loader->newer.items };
    for (size_t i = 0; i < TINO_COUNT_OF(blocks); i++)
        tino_free(&loader->allocator, blocks[i]);
    *loader = (tino_loader){ 0 };
}
