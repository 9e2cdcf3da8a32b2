// A behaviour's outline: its members, nodes and slots, without its code. When a save meets a newer behaviour, its
// agents are loaded into one that is built from the outline, and an ordinary reload does the rest.
#include "world/save/save.h"

enum {
    NODE_ACTS = 1 << 0, // it has a drift or an `update`
    NODE_RUNS = 1 << 1,
    NODE_ONCE = 1 << 2,
    NODE_ALL_RULES = 1 << 3, // its policy
    NODE_COOLS = 1 << 4,
    NODE_FLAGS = (1 << 5) - 1,

    TRANSITION_LATCHED = 1 << 0,
    TRANSITION_TIMED = 1 << 1,
    TRANSITION_FLAGS = (1 << 2) - 1,

    UNCALLED_HOOK = 1,
};

// Stands for what a function gave. No other duration equals it, so a reload reads the new one.
static const double UNKNOWN_SECONDS = 1e300;

// The fingerprint: whatever else was written, so that any edit outside a function makes a behaviour newer -------------

static void put_value(tino_text *out, const tino_value *value) {
    tino_put_unsigned(out, value->type);
    if (value->type == TINO_STRING)
        tino_put_bytes(out, value->string, value->length);
    else if (value->type != TINO_REF)
        tino_put_double(out, value->type == TINO_BOOLEAN ? value->boolean : value->number);
}

static void put_numbers(tino_text *out, tino_numbers numbers) {
    tino_put_unsigned(out, numbers.count);
    for (uint32_t i = 0; i < numbers.count; i++)
        tino_put_unsigned(out, numbers.items[i]);
}

static void put_node_details(tino_text *out, const tino_node *node) {
    const tino_node_desc *desc = &node->desc;
    const double numbers[] = {
        desc->policy, desc->priority, desc->weight,     desc->commit,    desc->deep,
        desc->slots,  desc->history,  desc->enter != 0, desc->exit != 0,
    };
    for (size_t i = 0; i < TINO_COUNT_OF(numbers); i++)
        tino_put_double(out, numbers[i]);
    put_numbers(out, node->initial);
    for (size_t i = 0; i < desc->set.count; i++) {
        tino_put_text(out, desc->set.items[i].name);
        put_value(out, &desc->set.items[i].value);
    }
    for (size_t i = 0; i < desc->drift_count; i++)
        tino_put_text(out, desc->drifts[i].name);
}

static void put_transition_details(tino_text *out, const tino_transition *transition) {
    const tino_transition_desc *desc = &transition->desc;
    const uint32_t numbers[] = { transition->node, desc->trigger, desc->first, desc->reenter, desc->action != 0 };
    put_numbers(out, (tino_numbers){ numbers, TINO_COUNT_OF(numbers) });
    put_numbers(out, transition->targets);
    for (uint32_t i = 0; i < transition->messages.count; i++)
        tino_put_text(out, desc->messages[i]);
}

static void put_fingerprint(tino_text *out, const tino_behaviour *behaviour) {
    tino_text details = { .allocator = out->allocator };
    for (uint32_t i = 0; i < behaviour->members.count; i++) {
        tino_put_text(&details, behaviour->member_names.list.items[i].text);
        put_value(&details, &behaviour->members.items[i].value);
    }
    for (uint32_t i = 0; i < behaviour->nodes.count; i++)
        put_node_details(&details, &behaviour->nodes.items[i]);
    for (uint32_t i = 0; i < behaviour->transitions.count; i++)
        put_transition_details(&details, &behaviour->transitions.items[i]);
    for (uint32_t i = 0; i < behaviour->formulas.count; i++) {
        tino_put_text(&details, behaviour->formulas.items[i].text);
        tino_put_double(&details, behaviour->formulas.items[i].number);
    }
    put_numbers(&details, behaviour->idle);
    out->failed |= details.failed;
    tino_put_word(out, tino_digest(details.data, details.length));
    tino_text_free(&details);
}

// Writing -------------------------------------------------------------------------------------------------------------

static void put_duration(tino_text *out, const tino_formula *duration) {
    tino_put_text(out, duration->text);
    tino_put_double(out, duration->hook ? UNKNOWN_SECONDS : duration->number);
}

// A reload looks only at these.
static bool is_outlined(const tino_transition *transition) {
    return transition->latch != TINO_NONE || transition->timer != TINO_NONE || transition->trigger == TINO_DONE;
}

static void put_transition(tino_text *out, const tino_behaviour *behaviour, const tino_transition *transition) {
    bool latched = transition->latch != TINO_NONE, timed = transition->timer != TINO_NONE;
    tino_put_unsigned(out, transition->trigger);
    tino_put_unsigned(out, (latched ? TRANSITION_LATCHED : 0) | (timed ? TRANSITION_TIMED : 0));
    if (latched)
        tino_put_text(out, transition->desc.when.text);
    if (timed)
        put_duration(out, &behaviour->formulas.items[transition->duration]);
}

static unsigned node_flags(const tino_node *node) {
    const tino_node_desc *desc = &node->desc;
    return (desc->drift_count > 0 || desc->update ? NODE_ACTS : 0) | (desc->run ? NODE_RUNS : 0) |
           (desc->once ? NODE_ONCE : 0) | (desc->policy == TINO_POLICY_ALL ? NODE_ALL_RULES : 0) |
           (node->cooldown ? NODE_COOLS : 0);
}

static void put_node(tino_text *out, const tino_behaviour *behaviour, const tino_node *node) {
    tino_put_unsigned(out, node->kind);
    tino_put_unsigned(out, node->depth);
    tino_put_text(out, node->depth > 0 ? node->desc.name : NULL);
    tino_put_unsigned(out, node_flags(node));
    if (node->cooldown)
        put_duration(out, &behaviour->formulas.items[node->cooldown]);
    uint32_t count = 0;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++)
        count += is_outlined(*listed);
    tino_put_unsigned(out, count);
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        if (is_outlined(*listed))
            put_transition(out, behaviour, *listed);
    }
}

void tino_outline_write(const tino_behaviour *behaviour, tino_text *out) {
    put_fingerprint(out, behaviour);
    if (behaviour->base)
        return;
    tino_put_unsigned(out, behaviour->body != NULL);
    tino_put_unsigned(out, behaviour->members.count);
    tino_put_unsigned(out, behaviour->variable_count);
    for (uint32_t i = 0; i < behaviour->members.count; i++) {
        tino_put_text(out, behaviour->member_names.list.items[i].text);
        tino_put_unsigned(out, behaviour->members.items[i].value.type);
    }
    tino_put_unsigned(out, behaviour->nodes.count);
    for (uint32_t i = 0; i < behaviour->nodes.count; i++)
        put_node(out, behaviour, &behaviour->nodes.items[i]);
}

// Building ------------------------------------------------------------------------------------------------------------

typedef struct {
    tino_loader *loader;
    tino_input *in;
    tino_builder *builder;
    uint32_t open;                    ///< nodes
    TINO_ARRAY(const char *) latches; ///< for each transition, its condition's text if it is latched; else NULL
} outline_reader;

static tino_quantity take_duration(tino_input *in) {
    const char *text = tino_take_bytes(in, NULL);
    tino_quantity duration = { .text = text[0] != '\0' ? text : NULL };
    duration.number = tino_take_double(in);
    if (!duration.text && duration.number == 0) // a plain 0 would be read as no duration
        duration.text = "0";
    return duration;
}

// None has a target or a condition, so none can fail to fit the world as it is now.
static void take_transition(outline_reader *r) {
    tino_transition_desc desc = { .trigger = (tino_trigger)tino_take_up_to(r->in, TINO_DONE, "a trigger") };
    uint64_t flags = tino_take_up_to(r->in, TRANSITION_FLAGS, "a transition");
    const char *condition = flags & TRANSITION_LATCHED ? tino_take_bytes(r->in, NULL) : NULL;
    if (flags & TRANSITION_TIMED)
        desc.duration = take_duration(r->in);
    if (tino_input_allocated(r->in, TINO_PUSH(&r->loader->allocator, &r->latches, condition)))
        tino_builder_add(r->builder, &desc);
}

// `desc` has what only a root has.
static void take_node(outline_reader *r, tino_node_desc desc) {
    desc.kind = (tino_node_kind)tino_take_up_to(r->in, TINO_RULES, "a kind of node");
    uint32_t depth = (uint32_t)tino_take_up_to(r->in, r->open, "a node's depth");
    const char *name = tino_take_bytes(r->in, NULL);
    uint64_t flags = tino_take_up_to(r->in, NODE_FLAGS, "a node");
    desc.name = desc.name ? desc.name : name;
    desc.update = flags & NODE_ACTS ? UNCALLED_HOOK : 0;
    desc.run = flags & NODE_RUNS ? UNCALLED_HOOK : 0;
    desc.once = flags & NODE_ONCE;
    desc.policy = flags & NODE_ALL_RULES ? TINO_POLICY_ALL : TINO_POLICY_FIRST;
    if (flags & NODE_COOLS)
        desc.cooldown = take_duration(r->in);
    if (!tino_loader_allow(r->loader, sizeof(tino_node) + (uint64_t)depth * TINO_MAX_NAME)) // its path may be that long
        return;
    for (; r->open > depth; r->open--)
        tino_builder_close(r->builder);
    tino_builder_open(r->builder, &desc);
    r->open++;
    for (uint32_t left = tino_take_count(r->in, TINO_MAX_TRANSITIONS, "a count"); left > 0 && tino_input_ok(r->in);
         left--)
        take_transition(r);
}

static void take_nodes(outline_reader *r, const char *name) {
    static const tino_body_desc body = { 0 };
    tino_node_desc root = { .name = name, .body = tino_take_flag(r->in) ? &body : NULL };
    uint32_t count = tino_take_count(r->in, TINO_MAX_VARIABLES, "a count of variables");
    size_t variables = (size_t)tino_take_up_to(r->in, count, "a count of variables");
    tino_named_value *members = tino_alloc(&r->loader->allocator, count, sizeof *members);
    if (!members) {
        tino_input_allocated(r->in, false);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        members[i].name = tino_take_bytes(r->in, NULL);
        members[i].value.type = (tino_type)tino_take_up_to(r->in, TINO_REF, "a type");
    }
    root.variables = (tino_values){ members, variables };
    root.constants = (tino_values){ members + variables, count - variables };
    uint32_t nodes = tino_take_count(r->in, TINO_MAX_NODES, "a count of nodes");
    for (uint32_t i = 0; i < nodes && tino_input_ok(r->in); i++)
        take_node(r, i == 0 ? root : (tino_node_desc){ 0 });
    for (; r->open > 0; r->open--)
        tino_builder_close(r->builder);
    tino_free(&r->loader->allocator, members);
}

// The builder has given every `when` a latch, as none has a target. A reload knows a latch by its condition's text.
static void mend_latches(outline_reader *r, tino_behaviour *behaviour) {
    for (uint32_t i = 0; i < r->latches.count; i++) {
        tino_transition *transition = &behaviour->transitions.items[i];
        const char *text = r->latches.items[i];
        if (!text) {
            transition->latch = TINO_NONE;
        } else if (text[0] != '\0') {
            transition->desc.when.text = tino_arena_string(&behaviour->arena, text, strlen(text));
            tino_input_allocated(r->in, transition->desc.when.text != NULL);
        }
    }
}

static tino_behaviour *build_origin(outline_reader *r, const char *name) {
    tino_behaviour *behaviour = NULL;
    tino_error error;
    r->builder = tino_builder_create(&(tino_builder_desc){ .allocator = r->loader->allocator });
    tino_take_word(r->in); // the fingerprint
    take_nodes(r, name);
    if (!tino_input_ok(r->in) || !tino_input_ok(&r->loader->in))
        tino_builder_destroy(r->builder);
    else if (tino_input_check(r->in, tino_builder_finish(r->builder, &behaviour, &error), &error))
        mend_latches(r, behaviour);
    tino_free(&r->loader->allocator, r->latches.items);
    return behaviour;
}

static uint32_t agent_size(const tino_behaviour *behaviour) {
    const tino_behaviour *origin = tino_behaviour_origin(behaviour);
    return origin->layout.size + origin->variable_count * (uint32_t)sizeof(double);
}

tino_behaviour *tino_outline_build(tino_loader *loader, const tino_behaviour *newer, const tino_behaviour *base,
                                   tino_input outline) {
    const char *name = newer->name;
    tino_behaviour *behaviour = NULL;
    tino_error error;
    tino_loader_allow(loader, loader->world->symbols.entries.count * sizeof(tino_access)); // for its breed
    if (base)
        tino_input_check(
            &outline, tino_behaviour_variant(base, &(tino_variant_desc){ .name = name }, &behaviour, &error), &error);
    else
        behaviour = build_origin(&(outline_reader){ .loader = loader, .in = &outline }, name);
    if (behaviour && agent_size(behaviour) > agent_size(newer))
        behaviour->excess = agent_size(behaviour) - agent_size(newer);
    if (!tino_input_ok(&outline))
        tino_input_fail(&loader->in, outline.error.status, "%s", outline.error.message);
    if (tino_input_ok(&loader->in))
        return behaviour;
    tino_behaviour_release(behaviour);
    return NULL;
}

bool tino_loader_allow(tino_loader *loader, uint64_t bytes) {
    if (bytes > loader->allowance)
        return tino_input_fail(&loader->in, TINO_LIMIT,
                               "the save's older behaviours need more memory than the limit of %d times its size",
                               TINO_MAX_SAVE_GROWTH);
    loader->allowance -= bytes;
    return tino_input_ok(&loader->in);
}
