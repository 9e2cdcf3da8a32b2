// A behaviour as plain tables.
#include "bind/world/insight.h"

static const char *const KINDS[] = {
    "state", "parallel", "final", "history", "action", "rule", "machine", "stack", "rules",
};
static const char *const POLICIES[] = { "first", "priority", "specific", "all" };
static const char A_FUNCTION[] = "a function";

static void put_condition(lua_State *L, const char *name, tino_condition condition) {
    tino_lua_put_string(L, name, condition.text ? condition.text : condition.hook ? A_FUNCTION : NULL);
}

static void put_quantity(lua_State *L, const char *name, tino_quantity quantity) {
    if (quantity.text || quantity.hook)
        put_condition(L, name, (tino_condition){ quantity.text, quantity.hook });
    else
        tino_lua_put_number(L, name, quantity.number);
}

static void put_if_given(lua_State *L, const char *name, tino_quantity quantity) {
    if (quantity.text || quantity.hook || quantity.number > 0)
        put_quantity(L, name, quantity);
}

static void put_hooks(lua_State *L, const tino_node_desc *desc) {
    const struct {
        const char *name;
        tino_hook hook;
    } hooks[] = {
        { "enter", desc->enter },         { "update", desc->update }, { "run", desc->run },
        { "exit", desc->exit },           { "pause", desc->pause },   { "resume", desc->resume },
        { "next_goal", desc->next_goal },
    };
    lua_newtable(L);
    for (size_t i = 0; i < sizeof hooks / sizeof hooks[0]; i++) {
        if (hooks[i].hook) {
            lua_pushstring(L, hooks[i].name);
            tino_lua_append(L);
        }
    }
    lua_setfield(L, -2, "hooks");
}

static void put_effects(lua_State *L, const tino_node_desc *desc) {
    lua_newtable(L);
    for (size_t i = 0; i < desc->set.count; i++)
        tino_lua_put_value(L, desc->set.items[i].name, &desc->set.items[i].value);
    lua_setfield(L, -2, "set");
    lua_newtable(L);
    for (size_t i = 0; i < desc->drift_count; i++)
        put_quantity(L, desc->drifts[i].name, desc->drifts[i].rate);
    lua_setfield(L, -2, "drift");
}

static void put_rule(lua_State *L, const tino_node_desc *desc) {
    put_condition(L, "when", desc->when);
    tino_lua_put_number(L, "priority", desc->priority);
    tino_lua_put_boolean(L, "once", desc->once);
    tino_lua_put_boolean(L, "commit", desc->commit);
    if (desc->weight > 0)
        tino_lua_put_number(L, "weight", desc->weight);
    put_if_given(L, "cooldown", desc->cooldown);
}

static void push_node(lua_State *L, const tino_behaviour *behaviour, size_t index, const tino_node_info *node) {
    const tino_node_desc *desc = node->desc;
    lua_newtable(L);
    tino_lua_put_string(L, "name", desc->name);
    tino_lua_put_string(L, "path", node->path);
    tino_lua_put_string(L, "kind", KINDS[desc->kind]);
    tino_lua_put_source(L, desc->source);
    if (index > 0)
        tino_lua_put_number(L, "parent", node->parent + 1.0);
    tino_lua_put_boolean(L, "initial", node->initial);
    tino_lua_put_paths(L, "starts", behaviour, node->starts);
    tino_lua_put_string(L, "policy", node->holds_rules ? POLICIES[desc->policy] : NULL);
    if (desc->kind == TINO_RULE)
        put_rule(L, desc);
    if (desc->kind == TINO_HISTORY)
        tino_lua_put_boolean(L, "deep", desc->deep);
    if (desc->slots > 0)
        tino_lua_put_number(L, "slots", desc->slots);
    put_hooks(L, desc);
    put_effects(L, desc);
    lua_newtable(L);
    lua_setfield(L, -2, "transitions");
}

static void push_transition(lua_State *L, const tino_behaviour *behaviour, const tino_transition_info *transition) {
    const tino_transition_desc *desc = transition->desc;
    lua_newtable(L);
    tino_lua_put_string(L, "trigger", tino_lua_trigger_name(desc->trigger));
    tino_lua_put_string(L, "cause", transition->cause);
    tino_lua_put_paths(L, "to", behaviour, transition->targets);
    tino_lua_put_source(L, desc->source);
    put_condition(L, "when", desc->when);
    put_condition(L, "guard", desc->guard);
    tino_lua_put_boolean(L, "action", desc->action != 0);
    tino_lua_put_boolean(L, "first", desc->first);
    tino_lua_put_boolean(L, "reenter", desc->reenter);
}

static void put_nodes(lua_State *L, const tino_behaviour *behaviour) {
    lua_newtable(L);
    tino_node_info node;
    for (size_t i = 0; tino_behaviour_node(behaviour, i, &node); i++) {
        push_node(L, behaviour, i, &node);
        tino_lua_append(L);
    }
    tino_transition_info transition;
    for (size_t i = 0; tino_behaviour_transition(behaviour, i, &transition); i++) {
        lua_rawgeti(L, -1, (int)transition.node + 1);
        lua_getfield(L, -1, "transitions");
        push_transition(L, behaviour, &transition);
        tino_lua_append(L);
        lua_pop(L, 2);
    }
    lua_setfield(L, -2, "nodes");
}

static void put_variables(lua_State *L, const tino_behaviour *behaviour) {
    lua_newtable(L);
    tino_variable_info variable;
    for (size_t i = 0; tino_behaviour_variable(behaviour, i, &variable); i++) {
        lua_newtable(L);
        tino_lua_put_string(L, "name", variable.name);
        tino_lua_put_string(L, "type", tino_type_name(variable.value.type));
        tino_lua_put_boolean(L, "constant", variable.constant);
        if (variable.value.type != TINO_REF)
            tino_lua_put_value(L, "default", &variable.value);
        tino_lua_append(L);
    }
    lua_setfield(L, -2, "variables");
}

static void put_senses(lua_State *L, const tino_behaviour *behaviour) {
    lua_newtable(L);
    for (size_t i = 0; tino_behaviour_sense(behaviour, i); i++) {
        const tino_sense_desc *sense = tino_behaviour_sense(behaviour, i);
        lua_newtable(L);
        tino_lua_put_string(L, "name", sense->name);
        tino_lua_put_string(L, "kind", sense->kind);
        put_if_given(L, "range", sense->range);
        put_if_given(L, "angle", sense->angle);
        put_if_given(L, "every", sense->every);
        tino_lua_append(L);
    }
    lua_setfield(L, -2, "senses");
}

int tino_lua_describe(lua_State *L) {
    const tino_behaviour *behaviour = tino_lua_object(L, 1, &tino_lua_behaviour_class);
    tino_behaviour_info about = tino_behaviour_about(behaviour);
    lua_newtable(L);
    tino_lua_put_string(L, "name", about.name);
    tino_lua_put_string(L, "kind", KINDS[about.kind]);
    tino_lua_put_source(L, about.source);
    put_variables(L, behaviour);
    put_senses(L, behaviour);
    put_nodes(L, behaviour);
    return 1;
}
