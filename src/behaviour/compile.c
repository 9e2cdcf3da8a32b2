// Turns the names and texts of a collected behaviour into numbers, and reports the first mistake.
#include "base/error.h"
#include "behaviour/body.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_HISTORY = 8,
    LEAST_SLOTS = 2,
};

typedef struct {
    tino_behaviour *behaviour;
    tino_error *error;
    tino_text scratch;
} compiler;

typedef tino_status name_finder(const tino_behaviour *behaviour, uint32_t from, const char *name, uint32_t *node,
                                tino_error *error);

static uint32_t count_names(const char *const *names) {
    uint32_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

// Moves the scratch text into the behaviour.
static tino_status keep_scratch(compiler *c, const char **text) {
    *text = c->scratch.failed ? NULL : tino_arena_string(&c->behaviour->arena, c->scratch.data, c->scratch.length);
    c->scratch.length = 0;
    return *text ? TINO_OK : tino_no_memory(c->error);
}

static tino_status add_string(compiler *c, const char *bytes, size_t length, uint32_t *string) {
    int32_t number = tino_names_add(&c->behaviour->pool.strings, bytes, length);
    *string = (uint32_t)number;
    return number == TINO_NO_NAME ? tino_no_memory(c->error) : TINO_OK;
}

static tino_status find_all(compiler *c, name_finder *find, uint32_t from, const char *const *names,
                            tino_numbers *found) {
    uint32_t count = count_names(names);
    uint32_t *nodes = tino_arena_alloc(&c->behaviour->arena, count, sizeof *nodes);
    if (!nodes)
        return tino_no_memory(c->error);
    for (uint32_t i = 0; names && i < count; i++)
        TINO_TRY(find(c->behaviour, from, names[i], &nodes[i], c->error));
    *found = (tino_numbers){ nodes, count };
    return TINO_OK;
}

// Formulas: they are only listed here, and parsed once every node has its name ----------------------------------------

static tino_status add_formula(compiler *c, tino_formula formula, uint32_t *number) {
    *number = c->behaviour->formulas.count;
    return TINO_PUSH(&c->behaviour->arena.allocator, &c->behaviour->formulas, formula) ? TINO_OK
                                                                                       : tino_no_memory(c->error);
}

static tino_status add_condition(compiler *c, tino_condition condition, uint32_t node, tino_source source,
                                 uint32_t *number) {
    if (!condition.text && !condition.hook)
        return TINO_OK;
    tino_hook hook = condition.text ? 0 : condition.hook;
    tino_formula formula = {
        .text = condition.text, .hook = hook, .type = TINO_BOOLEAN, .node = node, .source = source
    };
    return add_formula(c, formula, number);
}

static tino_status add_quantity(compiler *c, tino_quantity quantity, uint32_t node, tino_source source,
                                uint32_t *number) {
    tino_hook hook = quantity.text ? 0 : quantity.hook;
    tino_formula formula = {
        .text = quantity.text, .hook = hook, .number = quantity.number, .node = node, .source = source
    };
    return add_formula(c, formula, number);
}

static bool is_given(tino_quantity quantity) {
    return quantity.text || quantity.hook || quantity.number != 0;
}

static tino_status add_duration(compiler *c, tino_quantity seconds, uint32_t node, tino_source source,
                                uint32_t *number) {
    if (!(seconds.number >= 0))
        return tino_fail(c->error, TINO_BAD_DEF, "a duration must be zero or more, not %g", seconds.number);
    return add_quantity(c, seconds, node, source, number);
}

static tino_status parse_formula(compiler *c, tino_formula *formula) {
    tino_viewpoint viewpoint = { c->behaviour, formula->node };
    tino_expr_names names = tino_names_seen_from(&viewpoint);
    TINO_TRY(tino_expr_parse(&c->behaviour->pool, formula->text, &names, &formula->root, c->error));
    return tino_expr_check(&c->behaviour->pool, formula->root, formula->text, formula->type, NULL, c->error);
}

// Nodes ---------------------------------------------------------------------------------------------------------------

static tino_status trace_line(compiler *c, uint32_t index) {
    tino_node *node = &c->behaviour->nodes.items[index];
    const tino_node *parent = &c->behaviour->nodes.items[node->parent];
    uint32_t *line = tino_arena_alloc(&c->behaviour->arena, node->depth + 1, sizeof *line);
    if (!line)
        return tino_no_memory(c->error);
    for (uint32_t depth = 0; depth < node->depth; depth++)
        line[depth] = parent->line[depth];
    line[node->depth] = index;
    node->line = line;
    if (node->depth > 1)
        tino_text_format(&c->scratch, "%s/", parent->path);
    tino_text_format(&c->scratch, "%s", node->desc.name);
    return keep_scratch(c, &node->path);
}

static tino_status compile_sets(compiler *c, tino_node *node) {
    tino_assignment *sets = tino_arena_alloc(&c->behaviour->arena, node->desc.set.count, sizeof *sets);
    if (!sets)
        return tino_no_memory(c->error);
    node->sets = sets;
    for (size_t i = 0; i < node->desc.set.count; i++) {
        const tino_value *value = &node->desc.set.items[i].value;
        const tino_member *member = NULL;
        TINO_TRY(tino_behaviour_expect_member(c->behaviour, &node->desc.set.items[i], false, &member, c->error));
        sets[i] = (tino_assignment){ .variable = member->index, .string = TINO_NONE, .type = value->type };
        if (value->type == TINO_STRING)
            TINO_TRY(add_string(c, value->string, value->length, &sets[i].string));
        else if (value->type != TINO_REF)
            sets[i].number = value->type == TINO_BOOLEAN ? value->boolean : value->number;
    }
    return TINO_OK;
}

static tino_status compile_drifts(compiler *c, uint32_t index, tino_node *node) {
    if (node->desc.drift_count > TINO_MAX_DRIFTS)
        return tino_fail(c->error, TINO_LIMIT, "there are more drifts than the limit of %d", TINO_MAX_DRIFTS);
    tino_flow *flows = tino_arena_alloc(&c->behaviour->arena, node->desc.drift_count, sizeof *flows);
    if (!flows)
        return tino_no_memory(c->error);
    node->flows = flows;
    for (size_t i = 0; i < node->desc.drift_count; i++) {
        const tino_drift *drift = &node->desc.drifts[i];
        const tino_member *member = NULL;
        tino_named_value number = { .name = drift->name };
        TINO_TRY(tino_behaviour_expect_member(c->behaviour, &number, false, &member, c->error));
        if (drift->rate.hook)
            return tino_fail(c->error, TINO_BAD_DEF, "the drift of '%s' must be a number or an expression",
                             drift->name);
        flows[i].variable = member->index;
        TINO_TRY(add_quantity(c, drift->rate, index, node->desc.source, &flows[i].rate));
    }
    return TINO_OK;
}

static tino_status start_in_first_child(compiler *c, uint32_t index, tino_node *node) {
    const tino_node *nodes = c->behaviour->nodes.items;
    uint32_t child = index + 1;
    while (child < node->end && nodes[child].kind == TINO_HISTORY)
        child++;
    if (child == node->end)
        return tino_fail(c->error, TINO_BAD_DEF, "'%s' holds a history, but no state", node->desc.name);
    if (node->pick == TINO_PICK_ONE && node->initial.count == 0)
        node->initial = (tino_numbers){ &nodes[child].line[nodes[child].depth], 1 };
    return TINO_OK;
}

static tino_status compile_initial(compiler *c, uint32_t index, tino_node *node) {
    const tino_node *nodes = c->behaviour->nodes.items;
    bool holds_states = node->pick == TINO_PICK_ONE || node->pick == TINO_PICK_ALL;
    bool is_history = node->kind == TINO_HISTORY;
    if (node->desc.initial && !holds_states && !is_history)
        return tino_fail(c->error, TINO_BAD_DEF, "'%s' has an initial state, but holds no states", node->desc.name);
    TINO_TRY(find_all(c, tino_find_inside, is_history ? node->parent : index, node->desc.initial, &node->initial));
    TINO_TRY(tino_check_together(c->behaviour, node->initial, c->error));
    for (uint32_t i = 0; is_history && i < node->initial.count; i++) {
        const tino_node *target = &nodes[node->initial.items[i]];
        if (target->kind == TINO_HISTORY && target->parent == node->parent)
            return tino_fail(c->error, TINO_BAD_DEF, "the default of '%s' must be a state", node->desc.name);
    }
    return holds_states ? start_in_first_child(c, index, node) : TINO_OK;
}

static tino_status compile_rule(compiler *c, uint32_t index, tino_node *node) {
    const tino_node_desc *desc = &node->desc;
    if (isnan(desc->priority))
        return tino_fail(c->error, TINO_BAD_DEF, "the priority of '%s' is not a number", desc->name);
    if (!(desc->weight >= 0) || isinf(desc->weight))
        return tino_fail(c->error, TINO_BAD_DEF, "the weight of '%s' must be above zero, and finite", desc->name);
    TINO_TRY(add_condition(c, desc->when, index, desc->source, &node->when));
    return is_given(desc->cooldown) ? add_duration(c, desc->cooldown, index, desc->source, &node->cooldown) : TINO_OK;
}

static tino_status compile_stack(compiler *c, const tino_node_desc *desc) {
    if (desc->slots != 0 && (desc->slots < LEAST_SLOTS || desc->slots > TINO_MAX_STACK))
        return tino_fail(c->error, TINO_BAD_DEF, "slots must be from %d to %d", LEAST_SLOTS, TINO_MAX_STACK);
    if (desc->history > TINO_MAX_STACK)
        return tino_fail(c->error, TINO_LIMIT, "the history is longer than the limit of %d", TINO_MAX_STACK);
    if (desc->history >= 0)
        c->behaviour->history_length = desc->history == 0 ? DEFAULT_HISTORY : (uint32_t)desc->history;
    return find_all(c, tino_find_inside, TINO_ROOT, desc->idle, &c->behaviour->idle);
}

static tino_status compile_node(compiler *c, uint32_t index) {
    tino_node *node = &c->behaviour->nodes.items[index];
    if (node->kind == TINO_MACHINE && node->pick == TINO_PICK_NOTHING)
        return tino_fail(c->error, TINO_BAD_DEF, "the machine '%s' needs at least one state", node->desc.name);
    TINO_TRY(compile_sets(c, node));
    TINO_TRY(compile_drifts(c, index, node));
    TINO_TRY(compile_initial(c, index, node));
    node->done_name = TINO_NONE;
    if (node->desc.update || node->desc.run || node->pick == TINO_PICK_ONE || node->pick == TINO_PICK_ALL) {
        char name[sizeof "done.state." + TINO_MAX_NAME];
        int length = snprintf(name, sizeof name, "done.state.%s", node->desc.name);
        TINO_TRY(add_string(c, name, (size_t)length, &node->done_name));
    }
    if (node->kind == TINO_STACK)
        return compile_stack(c, &node->desc);
    return node->kind == TINO_RULE ? compile_rule(c, index, node) : TINO_OK;
}

// Transitions ---------------------------------------------------------------------------------------------------------

static tino_status compile_messages(compiler *c, tino_transition *transition) {
    uint32_t count = count_names(transition->desc.messages);
    if (count == 0)
        return tino_fail(c->error, TINO_BAD_DEF, "'on' needs a message");
    uint32_t *strings = tino_arena_alloc(&c->behaviour->arena, count, sizeof *strings);
    if (!strings)
        return tino_no_memory(c->error);
    transition->messages = (tino_numbers){ strings, count };
    for (uint32_t i = 0; i < count; i++) {
        const char *name = transition->desc.messages[i];
        size_t length = tino_handled_length(name);
        TINO_TRY(tino_check_message_length(length, c->error));
        strings[i] = TINO_NONE;
        if (strcmp(name, "*") != 0)
            TINO_TRY(add_string(c, name, length, &strings[i]));
    }
    return TINO_OK;
}

static void write_names(tino_text *text, const char *const *names) {
    for (size_t i = 0; names && names[i]; i++)
        tino_text_format(text, "%s%s", i > 0 ? ", " : "", names[i]);
}

static void write_formula(tino_text *text, const char *before, const tino_formula *formula) {
    if (formula->text || formula->hook)
        tino_text_format(text, "%s%s", before, formula->text ? formula->text : "a function");
    else
        tino_text_format(text, "%s%g s", before, formula->number);
}

static tino_status describe_transition(compiler *c, tino_transition *transition) {
    static const char *const WORDS[] = { "on ", "when", "after", "every", "done", "failed", "needs" };
    const tino_formula *formulas = c->behaviour->formulas.items;
    tino_text_format(&c->scratch, "%s", WORDS[transition->trigger]);
    write_names(&c->scratch, transition->desc.messages);
    if (transition->when)
        write_formula(&c->scratch, " ", &formulas[transition->when]);
    if (transition->duration)
        write_formula(&c->scratch, transition->trigger == TINO_WHEN ? " for " : " ", &formulas[transition->duration]);
    if (transition->guard)
        write_formula(&c->scratch, " if ", &formulas[transition->guard]);
    TINO_TRY(keep_scratch(c, &transition->cause));
    for (uint32_t i = 0; i < transition->targets.count; i++) {
        const tino_node *target = &c->behaviour->nodes.items[transition->targets.items[i]];
        tino_text_format(&c->scratch, "%s%s", i > 0 ? ", " : "", target->desc.name);
    }
    return transition->targets.count > 0 ? keep_scratch(c, &transition->to) : TINO_OK;
}

static tino_status compile_transition(compiler *c, tino_transition *transition) {
    const tino_transition_desc *desc = &transition->desc;
    uint32_t node = transition->node;
    tino_node_kind kind = c->behaviour->nodes.items[node].kind;
    tino_trigger trigger = transition->trigger;
    if (kind == TINO_HISTORY)
        return tino_fail(c->error, TINO_BAD_DEF, "a history has no transitions; give it a default");
    if (trigger == TINO_NEEDS && kind != TINO_ACTION)
        return tino_fail(c->error, TINO_BAD_DEF, "only an action has needs");
    if (trigger == TINO_ON)
        TINO_TRY(compile_messages(c, transition));
    if (trigger == TINO_WHEN || trigger == TINO_NEEDS)
        TINO_TRY(add_condition(c, desc->when, node, desc->source, &transition->when));
    if (trigger == TINO_AFTER || trigger == TINO_EVERY || (trigger == TINO_WHEN && is_given(desc->duration)))
        TINO_TRY(add_duration(c, desc->duration, node, desc->source, &transition->duration));
    TINO_TRY(add_condition(c, desc->guard, node, desc->source, &transition->guard));

    if (trigger == TINO_NEEDS)
        TINO_TRY(find_all(c, tino_find_inside, TINO_ROOT, desc->to, &transition->targets));
    else
        TINO_TRY(find_all(c, tino_find_target, node, desc->to, &transition->targets));
    TINO_TRY(tino_check_together(c->behaviour, transition->targets, c->error));
    tino_transition_aim(c->behaviour, transition);
    if (trigger == TINO_NEEDS && !transition->pushes)
        return tino_fail(c->error, TINO_BAD_DEF, "a need must name the action that meets it");
    return describe_transition(c, transition);
}

// The whole -----------------------------------------------------------------------------------------------------------

static bool is_simple(const tino_behaviour *behaviour) {
    for (uint32_t i = 0; i < behaviour->nodes.count; i++) {
        const tino_node *node = &behaviour->nodes.items[i];
        if (tino_node_forks(node) || node->has_history)
            return false;
    }
    return true;
}

static tino_status compile_all(compiler *c) {
    tino_behaviour *behaviour = c->behaviour;
    uint32_t none = 0;
    TINO_TRY(add_formula(c, (tino_formula){ 0 }, &none));
    TINO_TRY(tino_body_list_formulas(behaviour, c->error));
    behaviour->simple = is_simple(behaviour);
    tino_chain_namesakes(behaviour);
    for (uint32_t i = 0; i < behaviour->nodes.count; i++)
        TINO_TRY(trace_line(c, i));
    for (uint32_t i = 0; i < behaviour->nodes.count; i++)
        TINO_TRY(tino_error_locate(c->error, compile_node(c, i), behaviour->nodes.items[i].desc.source, NULL));
    for (uint32_t i = 0; i < behaviour->transitions.count; i++) {
        tino_transition *transition = &behaviour->transitions.items[i];
        TINO_TRY(tino_error_locate(c->error, compile_transition(c, transition), transition->desc.source, NULL));
    }
    for (uint32_t i = 1; i < behaviour->formulas.count; i++) {
        tino_formula *formula = &behaviour->formulas.items[i];
        if (formula->text)
            TINO_TRY(tino_formula_blame(formula, parse_formula(c, formula), c->error));
    }
    TINO_TRY(tino_behaviour_rank_rules(behaviour, c->error));
    return tino_behaviour_lay_out(behaviour, c->error);
}

tino_status tino_behaviour_compile(tino_behaviour *behaviour, tino_error *error) {
    compiler c = { behaviour, error, { .allocator = behaviour->arena.allocator } };
    tino_status status = compile_all(&c);
    tino_text_free(&c.scratch);
    return status;
}
