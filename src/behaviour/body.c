#include "behaviour/body.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Variables -----------------------------------------------------------------------------------------------------------

static const tino_value *find_value(tino_values values, const char *name) {
    for (size_t i = 0; i < values.count; i++) {
        if (values.items[i].name && strcmp(values.items[i].name, name) == 0)
            return &values.items[i].value;
    }
    return NULL;
}

// The root may declare the same variable, to give it another default.
static tino_status declare_built_in(tino_behaviour *behaviour, const tino_node_desc *root, tino_named_value variable,
                                    tino_error *error) {
    const tino_value *own = find_value(root->variables, variable.name);
    if (find_value(root->constants, variable.name) || (own && own->type != variable.value.type))
        return tino_fail(error, TINO_BAD_DEF, "'%s' belongs to the body or a sense, so it must be a %s variable",
                         variable.name, tino_type_name(variable.value.type));
    if (own)
        variable.value = *own;
    return tino_behaviour_declare(behaviour, (tino_values){ &variable, 1 }, false, error);
}

static tino_status declare_sense(tino_behaviour *behaviour, const tino_node_desc *root, const char *sense,
                                 tino_error *error) {
    static const tino_named_value SUFFIXES[TINO_SENSE_VARIABLES] = {
        [TINO_SENSE_AGENT] = { "", { .type = TINO_REF } },
        [TINO_SENSE_DISTANCE] = { "_dist", { .number = INFINITY } },
        [TINO_SENSE_X] = { "_x", { .number = 0 } },
        [TINO_SENSE_Y] = { "_y", { .number = 0 } },
    };
    TINO_TRY(tino_check_member_name(sense, "sense", false, error));
    for (size_t i = 0; i < TINO_SENSE_VARIABLES; i++) {
        char name[TINO_MAX_NAME + sizeof "_dist"];
        snprintf(name, sizeof name, "%s%s", sense, SUFFIXES[i].name);
        TINO_TRY(declare_built_in(behaviour, root, (tino_named_value){ name, SUFFIXES[i].value }, error));
    }
    return TINO_OK;
}

static tino_status declare_the_rest(tino_behaviour *behaviour, tino_values variables, tino_error *error) {
    uint32_t built_in = behaviour->variable_count;
    for (const tino_named_value *given = variables.items; given < variables.items + variables.count; given++) {
        const tino_member *member = given->name ? tino_behaviour_member(behaviour, given->name) : NULL;
        if (!member || member->index >= built_in)
            TINO_TRY(tino_behaviour_declare(behaviour, (tino_values){ given, 1 }, false, error));
    }
    return TINO_OK;
}

// Senses --------------------------------------------------------------------------------------------------------------

static bool keep_text(tino_behaviour *behaviour, const char **text) {
    if (!*text)
        return true;
    *text = tino_arena_string(&behaviour->arena, *text, strlen(*text));
    return *text != NULL;
}

static tino_status add_sense(tino_behaviour *behaviour, const tino_node_desc *root, tino_sense_desc desc,
                             tino_error *error) {
    uint32_t variable = behaviour->variable_count;
    TINO_TRY(declare_sense(behaviour, root, desc.name, error));
    const char **texts[] = { &desc.name, &desc.kind, &desc.range.text, &desc.angle.text, &desc.every.text };
    for (size_t i = 0; i < TINO_COUNT_OF(texts); i++) {
        if (!keep_text(behaviour, texts[i]))
            return tino_no_memory(error);
    }
    behaviour->body->senses[behaviour->body->sense_count++] = (tino_sense){ .variable = variable, .desc = desc };
    return TINO_OK;
}

tino_status tino_body_declare(tino_behaviour *behaviour, const tino_node_desc *root, tino_error *error) {
    static const char *const NAMES[TINO_BODY_VARIABLES] = { "x", "y", "heading", "speed" };
    const tino_body_desc *desc = root->body;
    if (!(desc->speed >= 0))
        return tino_fail(error, TINO_BAD_DEF, "a body's speed must be zero or more, not %g", desc->speed);
    tino_body *body = behaviour->body = tino_arena_alloc(&behaviour->arena, 1, sizeof *body);
    if (body)
        body->senses = tino_arena_alloc(&behaviour->arena, desc->sense_count, sizeof *body->senses);
    if (!body || !body->senses)
        return tino_no_memory(error);
    for (size_t i = 0; i < TINO_BODY_VARIABLES; i++) {
        tino_named_value variable = { NAMES[i], { .number = i == TINO_BODY_SPEED ? desc->speed : 0 } };
        TINO_TRY(declare_built_in(behaviour, root, variable, error));
    }
    for (size_t i = 0; i < desc->sense_count; i++)
        TINO_TRY(add_sense(behaviour, root, desc->senses[i], error));
    return declare_the_rest(behaviour, root->variables, error);
}

// `unset` is what a quantity of all zeros stands for.
static tino_status list_formula(tino_behaviour *behaviour, tino_quantity quantity, double unset, uint32_t *number,
                                tino_error *error) {
    if (quantity.hook || !(quantity.number >= 0))
        return tino_fail(error, TINO_BAD_DEF, "range, angle and every must be expressions, or numbers of zero or more");
    tino_formula formula = {
        .text = quantity.text,
        .number = quantity.number != 0 ? quantity.number : unset,
        .source = behaviour->source,
    };
    *number = behaviour->formulas.count;
    return TINO_PUSH(&behaviour->arena.allocator, &behaviour->formulas, formula) ? TINO_OK : tino_no_memory(error);
}

static tino_status list_formulas_of(tino_behaviour *behaviour, tino_sense *sense, tino_error *error) {
    TINO_TRY(list_formula(behaviour, sense->desc.range, INFINITY, &sense->range, error));
    TINO_TRY(list_formula(behaviour, sense->desc.angle, INFINITY, &sense->angle, error));
    return list_formula(behaviour, sense->desc.every, 0, &sense->every, error);
}

tino_status tino_body_list_formulas(tino_behaviour *behaviour, tino_error *error) {
    for (uint32_t i = 0; behaviour->body && i < behaviour->body->sense_count; i++) {
        tino_sense *sense = &behaviour->body->senses[i];
        tino_status status = list_formulas_of(behaviour, sense, error);
        TINO_TRY(tino_error_locate(error, status, behaviour->source, sense->desc.name));
    }
    return TINO_OK;
}
