// A behaviour's life, its variables and constants, and its variants.
#include "behaviour/definition.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    QUOTED_FORMULA_SIZE = 128
};

// The fields and methods of the first release. Those added later give way to a variable of their name.
static const char *const AGENT_NAMES[] = {
    "id",       "world",      "mem",      "alive",    "despawn",   "state",   "states",      "is",
    "finished", "go",         "raise",    "send",     "call",      "message", "fault",       "resume",
    "wait",     "wait_until", "wait_for", "add_goal", "push",      "pop",     "stack",       "history",
    "decide",   "explain",    "halt",     "move_to",  "travel_to", "can_see", "distance_to", NULL,
};
static const char *const WORLD_NAMES[] = {
    "tick",    "time",  "dt",     "mem",       "grid",   "spawn", "step", "advance", "random", "agents", "get",
    "observe", "stats", "reload", "broadcast", "cancel", "tune",  "save", "near",    "key",    "hash",   NULL,
};

bool tino_name_is_reserved(const char *name, bool in_world) {
    for (const char *const *reserved = in_world ? WORLD_NAMES : AGENT_NAMES; *reserved; reserved++) {
        if (strcmp(name, *reserved) == 0)
            return true;
    }
    return false;
}

const char *tino_node_kind_name(tino_node_kind kind) {
    static const char *const NAMES[] = {
        "state", "parallel state", "final state", "history", "action", "rule", "machine", "stack", "rule set",
    };
    return NAMES[kind];
}

tino_status tino_error_locate(tino_error *error, tino_status status, tino_source source, const char *context) {
    if (!error || status == TINO_OK || status == TINO_NO_MEMORY)
        return status;
    tino_error cause = *error;
    const char *separator = context ? ": " : "";
    context = context ? context : "";
    if (!source.file)
        return tino_fail(error, status, "%s%s%s", context, separator, cause.message);
    return tino_fail(error, status, "%s:%d: %s%s%s", source.file, source.line, context, separator, cause.message);
}

tino_status tino_formula_blame(const tino_formula *formula, tino_status status, tino_error *error) {
    if (status == TINO_OK)
        return status;
    char context[QUOTED_FORMULA_SIZE];
    int room = QUOTED_FORMULA_SIZE - (int)sizeof "in \"...\"";
    snprintf(context, sizeof context, "in \"%.*s%s\"", room, formula->text,
             strlen(formula->text) > (size_t)room ? "..." : "");
    return tino_error_locate(error, status, formula->source, context);
}

tino_behaviour *tino_behaviour_create(tino_allocator allocator, uint64_t serial) {
    tino_behaviour *behaviour = tino_alloc(&allocator, 1, sizeof *behaviour);
    if (!behaviour)
        return NULL;
    behaviour->serial = serial;
    behaviour->arena.allocator = allocator;
    behaviour->member_names.arena.allocator = allocator;
    behaviour->node_names.arena.allocator = allocator;
    behaviour->children.arena.allocator = allocator;
    tino_term_pool_init(&behaviour->pool, allocator);
    atomic_init(&behaviour->references, 1);
    return behaviour;
}

const tino_behaviour *tino_behaviour_retain(const tino_behaviour *behaviour) {
    atomic_fetch_add(&((tino_behaviour *)behaviour)->references, 1);
    return behaviour;
}

void tino_behaviour_release(const tino_behaviour *behaviour) {
    tino_behaviour *owned = (tino_behaviour *)behaviour;
    if (!owned || atomic_fetch_sub(&owned->references, 1) > 1)
        return;
    tino_allocator allocator = owned->arena.allocator;
    tino_behaviour_release(owned->base);
    tino_free(&allocator, owned->nodes.items);
    tino_free(&allocator, owned->formulas.items);
    tino_free(&allocator, owned->choosers.items);
    tino_free(&allocator, owned->runners.items);
    tino_free(&allocator, owned->timers.items);
    tino_free(&allocator, owned->transitions.items);
    tino_free(&allocator, owned->members.items);
    tino_free(&allocator, owned->first_named.items);
    tino_names_free(&owned->member_names);
    tino_names_free(&owned->node_names);
    tino_names_free(&owned->children);
    tino_term_pool_free(&owned->pool);
    tino_arena_free(&owned->arena);
    tino_free(&allocator, owned);
}

const tino_behaviour *tino_behaviour_origin(const tino_behaviour *behaviour) {
    while (behaviour->base)
        behaviour = behaviour->base;
    return behaviour;
}

tino_behaviour_info tino_behaviour_about(const tino_behaviour *behaviour) {
    const tino_behaviour *origin = tino_behaviour_origin(behaviour);
    return (tino_behaviour_info){
        .name = behaviour->name,
        .kind = origin->nodes.items[TINO_ROOT].kind,
        .source = behaviour->source,
        .base = behaviour->base,
        .serial = behaviour->serial,
        .node_count = origin->nodes.count,
        .variable_count = origin->members.count,
    };
}

const tino_member *tino_behaviour_member(const tino_behaviour *behaviour, const char *name) {
    int32_t found = tino_names_find(&behaviour->member_names, name, strlen(name));
    return found == TINO_NO_NAME ? NULL : &behaviour->members.items[found];
}

void tino_behaviour_offer_members(const tino_behaviour *behaviour, bool constants, tino_hint *hint) {
    TINO_ASSERT(behaviour->members.items || behaviour->members.count == 0);
    for (uint32_t i = 0; i < behaviour->members.count; i++) {
        if (behaviour->members.items[i].constant == constants)
            tino_hint_offer(hint, behaviour->member_names.list.items[i].text);
    }
}

tino_status tino_behaviour_expect_member(const tino_behaviour *behaviour, const tino_named_value *given, bool constant,
                                         const tino_member **member, tino_error *error) {
    const char *what = constant ? "constant" : "variable";
    const char *name = given->name ? given->name : "";
    *member = tino_behaviour_member(behaviour, name);
    if (!*member) {
        tino_hint hint = { .wrong = name };
        tino_behaviour_offer_members(behaviour, constant, &hint);
        return tino_fail(error, TINO_MISUSE, "'%s' has no %s '%.255s'%s", behaviour->name, what, name,
                         tino_hint_text(&hint));
    }
    if ((*member)->constant != constant)
        return tino_fail(error, TINO_MISUSE, "'%s' is a %s, not a %s", name, constant ? "variable" : "constant", what);
    if ((*member)->value.type != given->value.type)
        return tino_fail(error, TINO_MISUSE, "'%s' holds a %s, not a %s", name, tino_type_name((*member)->value.type),
                         tino_type_name(given->value.type));
    return TINO_OK;
}

size_t tino_handled_length(const char *name) {
    size_t length = strlen(name);
    return length > 2 && strcmp(name + length - 2, ".*") == 0 ? length - 2 : length;
}

tino_status tino_check_message_length(size_t length, tino_error *error) {
    if (tino_is_message_length(length))
        return TINO_OK;
    return tino_fail(error, TINO_MISUSE, "a message's name must have from 1 byte to the limit of %d", TINO_MAX_NAME);
}

tino_status tino_check_member_name(const char *name, const char *what, bool in_world, tino_error *error) {
    if (name && strlen(name) > TINO_MAX_NAME)
        return tino_fail(error, TINO_LIMIT, "a %s's name is longer than the limit of %d bytes", what, TINO_MAX_NAME);
    if (!name || !tino_expr_is_name(name))
        return tino_fail(error, TINO_BAD_DEF, "'%s' can't name a %s: it must be a name in Lua", name ? name : "", what);
    if (tino_name_is_reserved(name, in_world))
        return tino_fail(error, TINO_BAD_DEF, "'%s' can't name a %s: every %s has a field or method of that name", name,
                         what, in_world ? "world" : "agent");
    return TINO_OK;
}

static tino_status declare_one(tino_behaviour *behaviour, const tino_named_value *given, bool constant,
                               tino_error *error) {
    TINO_TRY(tino_check_member_name(given->name, constant ? "constant" : "variable", false, error));
    if (tino_behaviour_member(behaviour, given->name))
        return tino_fail(error, TINO_BAD_DEF, "'%s' is declared twice", given->name);
    if (behaviour->members.count >= TINO_MAX_VARIABLES)
        return tino_fail(error, TINO_LIMIT, "there are more variables than the limit of %d", TINO_MAX_VARIABLES);
    tino_member member = { .value = given->value, .constant = constant };
    if (member.value.type == TINO_REF && (constant || member.value.agent.slot != 0))
        return tino_fail(error, TINO_BAD_DEF, "'%s': a ref must be a variable, and starts empty", given->name);
    if (member.value.type == TINO_STRING) {
        const char *string = member.value.string ? member.value.string : "";
        member.value.length = member.value.length ? member.value.length : strlen(string);
        member.value.string = tino_arena_string(&behaviour->arena, string, member.value.length);
        if (!member.value.string)
            return tino_no_memory(error);
    }
    member.index = constant ? behaviour->constant_count++ : behaviour->variable_count++;
    if (!TINO_PUSH(&behaviour->arena.allocator, &behaviour->members, member) ||
        tino_names_add(&behaviour->member_names, given->name, strlen(given->name)) == TINO_NO_NAME)
        return tino_no_memory(error);
    return TINO_OK;
}

tino_status tino_behaviour_declare(tino_behaviour *behaviour, tino_values values, bool constant, tino_error *error) {
    for (size_t i = 0; i < values.count; i++)
        TINO_TRY(declare_one(behaviour, &values.items[i], constant, error));
    return TINO_OK;
}

static tino_status override(tino_behaviour *variant, tino_values values, bool constant, tino_error *error) {
    for (size_t i = 0; i < values.count; i++) {
        const tino_member *member = NULL;
        TINO_TRY(
            tino_behaviour_expect_member(tino_behaviour_origin(variant), &values.items[i], constant, &member, error));
    }
    return tino_behaviour_declare(variant, values, constant, error);
}

static tino_status fill_variant(tino_behaviour *variant, const tino_variant_desc *desc, tino_error *error) {
    if (!desc->name || desc->name[0] == '\0' || strlen(desc->name) > TINO_MAX_NAME)
        return tino_fail(error, TINO_BAD_DEF, "a variant needs a name, of at most %d bytes", TINO_MAX_NAME);
    int depth = 0;
    for (const tino_behaviour *base = variant->base; base; base = base->base) {
        if (strcmp(base->name, desc->name) == 0)
            return tino_fail(error, TINO_BAD_DEF, "the variant '%s' has the name of its base", desc->name);
        if (++depth > TINO_MAX_NESTING)
            return tino_fail(error, TINO_LIMIT, "variants of variants go deeper than the limit of %d",
                             TINO_MAX_NESTING);
    }
    const char *file = desc->source.file;
    variant->name = tino_arena_string(&variant->arena, desc->name, strlen(desc->name));
    variant->source.file = file ? tino_arena_string(&variant->arena, file, strlen(file)) : NULL;
    variant->source.line = desc->source.line;
    if (!variant->name || (file && !variant->source.file))
        return tino_no_memory(error);
    TINO_TRY(override(variant, desc->variables, false, error));
    return override(variant, desc->constants, true, error);
}

tino_status tino_behaviour_variant(const tino_behaviour *base, const tino_variant_desc *desc, tino_behaviour **variant,
                                   tino_error *error) {
    *variant = tino_behaviour_create(base->arena.allocator, desc->serial);
    if (!*variant)
        return tino_no_memory(error);
    tino_behaviour_retain(base);
    (*variant)->base = base;
    tino_status status = fill_variant(*variant, desc, error);
    if (status != TINO_OK) {
        tino_behaviour_release(*variant);
        *variant = NULL;
    }
    return tino_error_locate(error, status, desc->source, NULL);
}
