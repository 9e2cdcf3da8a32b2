// Building behaviours from the tables that the definition words have checked.
#include "bind/world/engine.h"
#include "bind/world/places.h"

enum {
    FIELDS = 2 // the stack index of a node's or a transition's table
};

static const char *const NODE_KINDS[] = {
    "state", "parallel", "final", "history", "action", "rule", "machine", "stack", "rules", NULL,
};
static const char *const POLICIES[] = { "first", "priority", "specific", "all", NULL };
static const char *const TRIGGERS[] = { "on", "when", "after", "every", "done", "failed", "needs", NULL };

static void destroy_builder(void *builder) {
    tino_builder_destroy(builder);
}

static const tino_lua_class builder_class;

// Fields --------------------------------------------------------------------------------------------------------------

// Adds a field that is a function to the builder's list of hooks.
static tino_hook read_hook(lua_State *L, const char *name) {
    int top = lua_gettop(L);
    tino_hook hook = 0;
    tino_lua_get_anchor(L, 1);
    if (tino_lua_push_option(L, FIELDS, name) && lua_isfunction(L, -1)) {
        hook = lua_rawlen(L, -2) + 1;
        lua_rawseti(L, -2, (int)hook);
    }
    lua_settop(L, top);
    return hook;
}

// From the value on top of the stack.
static tino_quantity to_quantity(lua_State *L) {
    if (lua_type(L, -1) == LUA_TSTRING)
        return (tino_quantity){ .text = lua_tostring(L, -1) };
    return (tino_quantity){ .number = lua_tonumber(L, -1) };
}

static tino_quantity read_quantity(lua_State *L, const char *name) {
    if (!tino_lua_push_option(L, FIELDS, name))
        return (tino_quantity){ 0 };
    tino_quantity quantity = to_quantity(L);
    lua_pop(L, 1);
    quantity.hook = read_hook(L, name);
    return quantity;
}

static tino_condition read_condition(lua_State *L, const char *name) {
    tino_quantity quantity = read_quantity(L, name);
    return (tino_condition){ quantity.text, quantity.hook };
}

// These leave what they borrow on the stack.
static const char *const *read_names(lua_State *L, const char *name) {
    return tino_lua_push_option(L, FIELDS, name) ? tino_lua_to_names(L, -1, name) : NULL;
}

static tino_values read_values(lua_State *L, const char *name, tino_named_value few[TINO_FEW_VALUES]) {
    return tino_lua_push_option(L, FIELDS, name) ? tino_lua_to_values(L, -1, name, false, few) : (tino_values){ 0 };
}

static void read_drifts(lua_State *L, tino_node_desc *desc) {
    tino_named_value few[TINO_FEW_VALUES];
    tino_values rates = read_values(L, "drift", few);
    tino_drift *drifts = rates.count > 0 ? tino_lua_new_userdata(L, rates.count * sizeof *drifts) : NULL;
    for (size_t i = 0; i < rates.count; i++) {
        const tino_value *rate = &rates.items[i].value;
        drifts[i] = (tino_drift){ rates.items[i].name, { .number = rate->number, .text = rate->string } };
    }
    desc->drifts = drifts;
    desc->drift_count = rates.count;
}

static tino_source read_source(lua_State *L) {
    return (tino_source){ tino_lua_string_option(L, FIELDS, "file", NULL),
                          (int)tino_lua_integer_option(L, FIELDS, "line", 0, 0, INT32_MAX) };
}

// The builder ---------------------------------------------------------------------------------------------------------

static void read_rule_fields(lua_State *L, tino_node_desc *desc) {
    desc->when = read_condition(L, "when");
    desc->priority = tino_lua_number_option(L, FIELDS, "priority", 0);
    desc->weight = tino_lua_number_option(L, FIELDS, "weight", 0);
    desc->cooldown = read_quantity(L, "cooldown");
    desc->once = tino_lua_boolean_option(L, FIELDS, "once", false);
    desc->commit = tino_lua_boolean_option(L, FIELDS, "commit", false);
}

static void read_stack_fields(lua_State *L, tino_node_desc *desc) {
    desc->slots = (int)tino_lua_integer_option(L, FIELDS, "slots", 0, 0, INT32_MAX);
    int history = (int)tino_lua_integer_option(L, FIELDS, "history", -1, 0, INT32_MAX);
    if (history >= 0)
        desc->history = history > 0 ? history : -1;
    desc->idle = read_names(L, "idle");
    desc->next_goal = read_hook(L, "next_goal");
    desc->pause = read_hook(L, "pause");
    desc->resume = read_hook(L, "resume");
}

static int l_open(lua_State *L) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    tino_lua_object(L, 1, &builder_class);
    tino_named_value sets[TINO_FEW_VALUES];
    tino_named_value variables[TINO_FEW_VALUES];
    tino_named_value constants[TINO_FEW_VALUES];
    tino_node_desc desc = { .source = read_source(L) };
    desc.kind = (tino_node_kind)tino_lua_choice_option(L, FIELDS, "kind", TINO_STATE, NODE_KINDS);
    desc.name = tino_lua_string_option(L, FIELDS, "name", NULL);
    desc.was = tino_lua_string_option(L, FIELDS, "was", NULL);
    desc.set = read_values(L, "set", sets);
    desc.variables = read_values(L, "vars", variables);
    desc.constants = read_values(L, "consts", constants);
    desc.enter = read_hook(L, "enter");
    desc.body = tino_lua_to_body(L, FIELDS);
    desc.update = read_hook(L, "update");
    desc.run = read_hook(L, "run");
    desc.exit = read_hook(L, "exit");
    desc.initial = read_names(L, desc.kind == TINO_HISTORY ? "default" : "initial");
    desc.deep = tino_lua_boolean_option(L, FIELDS, "deep", false);
    desc.policy = (tino_policy)tino_lua_choice_option(L, FIELDS, "policy", TINO_POLICY_FIRST, POLICIES);
    read_drifts(L, &desc);
    read_rule_fields(L, &desc);
    read_stack_fields(L, &desc);
    tino_builder_open(tino_lua_object(L, 1, &builder_class), &desc);
    return 0;
}

static int l_add(lua_State *L) {
    tino_lua_object(L, 1, &builder_class);
    tino_transition_desc desc = { .source = read_source(L) };
    desc.trigger = (tino_trigger)tino_lua_choice_option(L, FIELDS, "trigger", TINO_ON, TRIGGERS);
    desc.messages = read_names(L, "messages");
    desc.when = read_condition(L, "when");
    desc.duration = read_quantity(L, desc.trigger == TINO_WHEN ? "held" : "duration");
    desc.to = read_names(L, "to");
    desc.guard = read_condition(L, "guard");
    desc.action = read_hook(L, "action");
    desc.data = read_hook(L, "data");
    desc.reenter = tino_lua_boolean_option(L, FIELDS, "reenter", false);
    desc.first = tino_lua_boolean_option(L, FIELDS, "first", false);
    tino_builder_add(tino_lua_object(L, 1, &builder_class), &desc);
    return 0;
}

static int l_close(lua_State *L) {
    tino_builder_close(tino_lua_object(L, 1, &builder_class));
    return 0;
}

// Pushes an empty behaviour whose anchor is the table on top.
static tino_behaviour **push_behaviour(lua_State *L) {
    void **owned = tino_lua_new_object(L, &tino_lua_behaviour_class);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "behaviour");
    lua_pushvalue(L, -2);
    tino_lua_set_anchor(L, -2);
    return (tino_behaviour **)owned;
}

// The message already names the script's file and line.
static int finish_definition(lua_State *L, tino_status status, const tino_error *error) {
    if (status == TINO_OK)
        return 1;
    lua_pushstring(L, error->message);
    return lua_error(L);
}

static int l_finish(lua_State *L) {
    tino_builder *builder = tino_lua_object(L, 1, &builder_class);
    tino_lua_get_anchor(L, 1);
    tino_behaviour **behaviour = push_behaviour(L);
    *(void **)lua_touserdata(L, 1) = NULL;
    tino_error error;
    return finish_definition(L, tino_builder_finish(builder, behaviour, &error), &error);
}

static const luaL_Reg builder_methods[] = {
    { "open", l_open }, { "add", l_add }, { "close", l_close }, { "finish", l_finish }, { NULL, NULL },
};

static const tino_lua_class builder_class = { .name = "tino.builder",
                                              .destroy = destroy_builder,
                                              .methods = builder_methods };

static int l_builder(lua_State *L) {
    tino_builder_desc desc = { tino_lua_allocator(L), (uint64_t)tino_lua_integer(L, 1, "serial", 0, INT64_MAX) };
    void **builder = tino_lua_new_object(L, &builder_class);
    lua_newtable(L);
    tino_lua_set_anchor(L, -2);
    *builder = tino_builder_create(&desc);
    if (!*builder)
        tino_lua_raise(L, "not enough memory");
    return 1;
}

// Behaviours ----------------------------------------------------------------------------------------------------------

// Takes the base, the variant's fields, and its serial.
static int l_variant(lua_State *L) {
    const tino_behaviour *base = tino_lua_object(L, 1, &tino_lua_behaviour_class);
    tino_named_value variables[TINO_FEW_VALUES];
    tino_named_value constants[TINO_FEW_VALUES];
    tino_variant_desc desc = { .name = tino_lua_string_option(L, FIELDS, "name", NULL), .source = read_source(L) };
    desc.serial = (uint64_t)tino_lua_integer(L, 3, "serial", 0, INT64_MAX);
    desc.variables = read_values(L, "vars", variables);
    desc.constants = read_values(L, "consts", constants);
    lua_newtable(L);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "base");
    tino_error error;
    return finish_definition(L, tino_behaviour_variant(base, &desc, push_behaviour(L), &error), &error);
}

// Gives a list of `{ kind =, from =, to = }`.
static int l_compare(lua_State *L) {
    static const char *const KINDS[] = {
        "kept", "moved", "added", "removed", "variable added", "variable removed", "variable reset",
    };
    const tino_behaviour *before = tino_lua_object(L, 1, &tino_lua_behaviour_class);
    const tino_behaviour *after = tino_lua_object(L, 2, &tino_lua_behaviour_class);
    tino_behaviour_info old = tino_behaviour_about(before);
    tino_behaviour_info fresh = tino_behaviour_about(after);
    size_t count = old.node_count + old.variable_count + fresh.node_count + fresh.variable_count;
    tino_change *changes = tino_lua_new_userdata(L, count * sizeof *changes);
    tino_error error;
    tino_lua_check(L, tino_behaviour_compare(before, after, changes, &count, &error), &error);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_newtable(L);
        lua_pushstring(L, KINDS[changes[i].kind]);
        lua_setfield(L, -2, "kind");
        lua_pushstring(L, changes[i].from);
        lua_setfield(L, -2, "from");
        lua_pushstring(L, changes[i].to);
        lua_setfield(L, -2, "to");
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int l_serial(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)tino_behaviour_about(tino_lua_object(L, 1, &tino_lua_behaviour_class)).serial);
    return 1;
}

static void destroy_behaviour(void *behaviour) {
    tino_behaviour_release(behaviour);
}

enum {
    FIELD_NAME,
    FIELD_KIND,
    FIELD_FILE,
    FIELD_LINE,
    FIELD_BASE
};

static const char *const BEHAVIOUR_FIELDS[] = { "name", "kind", "file", "line", "base", NULL };

static void push_behaviour_field(lua_State *L, void *behaviour, int field) {
    tino_behaviour_info about = tino_behaviour_about(behaviour);
    const char *texts[] = {
        [FIELD_NAME] = about.name, [FIELD_KIND] = NODE_KINDS[about.kind], [FIELD_FILE] = about.source.file
    };
    if (field == FIELD_BASE) {
        tino_lua_get_anchor(L, 1);
        lua_getfield(L, -1, "base");
    } else if (field == FIELD_LINE) {
        lua_pushinteger(L, about.source.line);
    } else {
        lua_pushstring(L, texts[field]);
    }
}

static int l_to_string(lua_State *L) {
    tino_behaviour_info about = tino_behaviour_about(tino_lua_object(L, 1, &tino_lua_behaviour_class));
    lua_pushfstring(L, "%s '%s'", NODE_KINDS[about.kind], about.name);
    return 1;
}

static const luaL_Reg behaviour_metamethods[] = { { "__tostring", l_to_string }, { NULL, NULL } };

const tino_lua_class tino_lua_behaviour_class = {
    .metamethods = behaviour_metamethods,
    .name = "tino.behaviour",
    .destroy = destroy_behaviour,
    .fields = BEHAVIOUR_FIELDS,
    .push_field = push_behaviour_field,
};

void tino_lua_open_behaviours(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "builder", l_builder }, { "variant", l_variant }, { "compare", l_compare },
        { "serial", l_serial },   { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
    tino_lua_define_class(L, &builder_class);
    lua_pop(L, 1);
    tino_lua_define_class(L, &tino_lua_behaviour_class);
    lua_setfield(L, -2, "behaviour_methods");
}
