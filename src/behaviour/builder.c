// Collects a behaviour's nodes and transitions, and checks what may stand where.
#include "base/error.h"
#include "behaviour/body.h"

#include <string.h>

struct tino_builder {
    tino_behaviour *behaviour;
    uint32_t open;         ///< TINO_NONE before the root, and after it
    const char *last_file; ///< most items share their file's name
    bool out_of_memory;    ///< a copy failed
    tino_error error;      ///< the first
};

// Copies --------------------------------------------------------------------------------------------------------------

static void *copy_items(tino_builder *builder, const void *items, size_t count, size_t item_size) {
    void *copy = tino_arena_copy(&builder->behaviour->arena, items, count, item_size);
    builder->out_of_memory |= !copy;
    return copy;
}

static const char *copy_text(tino_builder *builder, const char *text) {
    return text ? copy_items(builder, text, strlen(text) + 1, 1) : NULL;
}

static const char *const *copy_names(tino_builder *builder, const char *const *names) {
    if (!names || !names[0])
        return NULL;
    size_t count = 0;
    while (names[count])
        count++;
    const char **copy = copy_items(builder, names, count + 1, sizeof *names);
    for (size_t i = 0; copy && i < count; i++)
        copy[i] = copy_text(builder, names[i]);
    return copy;
}

static tino_source copy_source(tino_builder *builder, tino_source source) {
    if (!source.file)
        return source;
    if (!builder->last_file || strcmp(builder->last_file, source.file) != 0)
        builder->last_file = copy_text(builder, source.file);
    return (tino_source){ builder->last_file, source.line };
}

static tino_values copy_values(tino_builder *builder, tino_values values) {
    tino_named_value *copy = copy_items(builder, values.items, values.count, sizeof *copy);
    for (size_t i = 0; copy && i < values.count; i++) {
        tino_value *value = &copy[i].value;
        copy[i].name = copy_text(builder, copy[i].name);
        if (value->type != TINO_STRING)
            continue;
        const char *string = value->string ? value->string : "";
        value->length = value->length ? value->length : strlen(string);
        value->string = tino_arena_string(&builder->behaviour->arena, string, value->length);
        builder->out_of_memory |= !value->string;
    }
    return (tino_values){ copy, values.count };
}

static tino_node_desc copy_node(tino_builder *builder, tino_node_desc desc) {
    tino_drift *drifts = copy_items(builder, desc.drifts, desc.drift_count, sizeof *drifts);
    for (size_t i = 0; drifts && i < desc.drift_count; i++) {
        drifts[i].name = copy_text(builder, drifts[i].name);
        drifts[i].rate.text = copy_text(builder, drifts[i].rate.text);
    }
    desc.drifts = drifts;
    desc.name = copy_text(builder, desc.name);
    desc.was = copy_text(builder, desc.was);
    desc.source = copy_source(builder, desc.source);
    desc.set = copy_values(builder, desc.set);
    desc.initial = copy_names(builder, desc.initial);
    desc.idle = copy_names(builder, desc.idle);
    desc.when.text = copy_text(builder, desc.when.text);
    desc.cooldown.text = copy_text(builder, desc.cooldown.text);
    desc.variables = desc.constants = (tino_values){ 0 }; // they live on as the behaviour's members
    desc.body = NULL;
    return desc;
}

static tino_transition_desc copy_transition(tino_builder *builder, tino_transition_desc desc) {
    desc.source = copy_source(builder, desc.source);
    desc.messages = copy_names(builder, desc.messages);
    desc.to = copy_names(builder, desc.to);
    desc.when.text = copy_text(builder, desc.when.text);
    desc.guard.text = copy_text(builder, desc.guard.text);
    desc.duration.text = copy_text(builder, desc.duration.text);
    return desc;
}

// Nodes ---------------------------------------------------------------------------------------------------------------

static tino_status check_name(const tino_node_desc *desc, tino_error *error) {
    const char *kind = tino_node_kind_name(desc->kind);
    if (!desc->name || desc->name[0] == '\0')
        return tino_fail(error, TINO_BAD_DEF, "this %s needs a name", kind);
    if (strlen(desc->name) > TINO_MAX_NAME)
        return tino_fail(error, TINO_LIMIT, "this %s's name is longer than the limit of %d bytes", kind, TINO_MAX_NAME);
    bool like_a_path = strchr(desc->name, '/') || strcmp(desc->name, ".") == 0 || strcmp(desc->name, "..") == 0;
    if (desc->kind < TINO_MACHINE && like_a_path)
        return tino_fail(error, TINO_BAD_DEF, "the name '%s' would be read as a path", desc->name);
    return TINO_OK;
}

static tino_pick pick_for(const tino_node *parent, tino_node_kind child) {
    if (child == TINO_RULE)
        return TINO_PICK_RULES;
    if (child == TINO_ACTION)
        return TINO_PICK_STACK;
    return parent->kind == TINO_PARALLEL ? TINO_PICK_ALL : TINO_PICK_ONE;
}

static const char *why_not_inside(const tino_node *parent, tino_node_kind child) {
    if (child >= TINO_MACHINE)
        return "a behaviour stands alone";
    if (parent->kind == TINO_FINAL || parent->kind == TINO_HISTORY)
        return "that holds nothing";
    if (parent->kind == TINO_STACK)
        return child == TINO_ACTION ? NULL : "a stack holds actions";
    if (child == TINO_ACTION)
        return "only a stack holds actions";
    if (parent->kind == TINO_RULES)
        return child == TINO_RULE ? NULL : "a rule set holds rules";
    if (child == TINO_RULE && (parent->kind == TINO_MACHINE || parent->kind == TINO_PARALLEL))
        return "put the rules inside a state";
    if (child == TINO_FINAL && parent->kind == TINO_PARALLEL)
        return "put it inside one of the regions";
    if (parent->pick != TINO_PICK_NOTHING && parent->pick != pick_for(parent, child))
        return "that holds either states or rules";
    return NULL;
}

static tino_status place_child(tino_builder *builder, tino_node *node, tino_error *error) {
    tino_behaviour *behaviour = builder->behaviour;
    if (builder->open == TINO_NONE)
        return tino_fail(error, TINO_MISUSE, "'%s' comes after the root was closed", node->desc.name);
    tino_node *parent = &behaviour->nodes.items[builder->open];
    const char *why_not = why_not_inside(parent, node->kind);
    if (why_not)
        return tino_fail(error, TINO_BAD_DEF, "the %s '%s' can't be inside the %s '%s': %s",
                         tino_node_kind_name(node->kind), node->desc.name, tino_node_kind_name(parent->kind),
                         parent->desc.name, why_not);
    if (behaviour->nodes.count >= TINO_MAX_NODES)
        return tino_fail(error, TINO_LIMIT, "there are more states, actions and rules than the limit of %d",
                         TINO_MAX_NODES - 1);
    if (parent->depth >= TINO_MAX_NESTING)
        return tino_fail(error, TINO_LIMIT, "states are nested deeper than the limit of %d", TINO_MAX_NESTING);
    parent->pick = pick_for(parent, node->kind);
    parent->has_history |= node->kind == TINO_HISTORY;
    node->parent = builder->open;
    node->depth = parent->depth + 1;
    return TINO_OK;
}

static tino_status place_root(tino_behaviour *behaviour, tino_node *node, const tino_node_desc *desc,
                              tino_error *error) {
    if (node->kind < TINO_MACHINE)
        return tino_fail(error, TINO_MISUSE, "the first node must be a machine, a stack or a rule set");
    behaviour->name = node->desc.name;
    behaviour->source = node->desc.source;
    if (node->kind != TINO_MACHINE)
        node->pick = node->kind == TINO_STACK ? TINO_PICK_STACK : TINO_PICK_RULES;
    TINO_TRY(desc->body ? tino_body_declare(behaviour, desc, error)
                        : tino_behaviour_declare(behaviour, desc->variables, false, error));
    return tino_behaviour_declare(behaviour, desc->constants, true, error);
}

static tino_status open_node(tino_builder *builder, const tino_node_desc *desc, tino_error *error) {
    tino_behaviour *behaviour = builder->behaviour;
    TINO_TRY(check_name(desc, error));
    tino_node node = { .kind = desc->kind, .desc = copy_node(builder, *desc) };
    if (builder->out_of_memory)
        return tino_no_memory(error);
    node.enter = desc->enter;
    node.exit = desc->exit;
    bool is_root = behaviour->nodes.count == 0;
    TINO_TRY(is_root ? place_root(behaviour, &node, desc, error) : place_child(builder, &node, error));
    builder->open = behaviour->nodes.count;
    if (!TINO_PUSH(&behaviour->arena.allocator, &behaviour->nodes, node))
        return tino_no_memory(error);
    return is_root ? TINO_OK : tino_index_last_node(behaviour, error);
}

static tino_status add_transition(tino_builder *builder, const tino_transition_desc *desc, tino_error *error) {
    tino_behaviour *behaviour = builder->behaviour;
    if (builder->open == TINO_NONE)
        return tino_fail(error, TINO_MISUSE, "a transition needs an open node");
    if (behaviour->transitions.count >= TINO_MAX_TRANSITIONS)
        return tino_fail(error, TINO_LIMIT, "there are more transitions than the limit of %d", TINO_MAX_TRANSITIONS);
    tino_transition transition = {
        .trigger = desc->trigger,
        .node = builder->open,
        .action = desc->action,
        .data = desc->data,
        .desc = copy_transition(builder, *desc),
    };
    if (builder->out_of_memory || !TINO_PUSH(&behaviour->arena.allocator, &behaviour->transitions, transition))
        return tino_no_memory(error);
    return TINO_OK;
}

// The interface -------------------------------------------------------------------------------------------------------

static bool usable(const tino_builder *builder) {
    return builder && builder->error.status == TINO_OK;
}

tino_builder *tino_builder_create(const tino_builder_desc *desc) {
    tino_builder_desc options = desc ? *desc : (tino_builder_desc){ 0 };
    tino_behaviour *behaviour = tino_behaviour_create(options.allocator, options.serial);
    tino_builder *builder = behaviour ? tino_alloc(&options.allocator, 1, sizeof *builder) : NULL;
    if (!builder) {
        tino_behaviour_release(behaviour);
        return NULL;
    }
    builder->behaviour = behaviour;
    builder->open = TINO_NONE;
    return builder;
}

void tino_builder_open(tino_builder *builder, const tino_node_desc *desc) {
    if (usable(builder))
        tino_error_locate(&builder->error, open_node(builder, desc, &builder->error), desc->source, NULL);
}

void tino_builder_add(tino_builder *builder, const tino_transition_desc *desc) {
    if (usable(builder))
        tino_error_locate(&builder->error, add_transition(builder, desc, &builder->error), desc->source, NULL);
}

void tino_builder_close(tino_builder *builder) {
    if (!usable(builder))
        return;
    if (builder->open == TINO_NONE) {
        tino_fail(&builder->error, TINO_MISUSE, "there is no open node to close");
        return;
    }
    tino_node *node = &builder->behaviour->nodes.items[builder->open];
    node->end = builder->behaviour->nodes.count;
    builder->open = builder->open == TINO_ROOT ? TINO_NONE : node->parent;
}

tino_status tino_builder_finish(tino_builder *builder, tino_behaviour **behaviour, tino_error *error) {
    *behaviour = NULL;
    if (!builder)
        return tino_no_memory(error);
    if (usable(builder) && (builder->open != TINO_NONE || builder->behaviour->nodes.count == 0))
        tino_fail(&builder->error, TINO_MISUSE, "a behaviour needs a root, and every node must be closed");
    tino_status status =
        usable(builder) ? tino_behaviour_compile(builder->behaviour, &builder->error) : builder->error.status;
    if (status == TINO_OK) {
        *behaviour = builder->behaviour;
        tino_behaviour_retain(*behaviour);
    } else if (error) {
        *error = builder->error;
    }
    tino_builder_destroy(builder);
    return status;
}

void tino_builder_destroy(tino_builder *builder) {
    if (!builder)
        return;
    tino_allocator allocator = builder->behaviour->arena.allocator;
    tino_behaviour_release(builder->behaviour);
    tino_free(&allocator, builder);
}
