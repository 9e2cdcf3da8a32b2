// Learners.
#include "bind/learn/learn.h"

#include "tino/learn_formats.h"

enum {
    FEW_ATTRIBUTES = 32
};

static tino_learner *check_learner(lua_State *L) {
    return tino_lua_object(L, 1, &tino_lua_learner_class);
}

// Reads every attribute of argument 2, into `few` if they fit, and leaves them on the stack. An example's metamethod
// may use the learner, so this comes before anything is borrowed from it.
static const tino_datum *read_example(lua_State *L, const tino_learner *learner, tino_datum few[FEW_ATTRIBUTES]) {
    tino_lua_check_example(L, 2, "the example");
    const tino_schema *schema = &tino_learner_describe(learner)->schema;
    uint32_t count = schema->attribute_count;
    luaL_checkstack(L, (int)count + LUA_MINSTACK, "too many attributes");
    tino_datum *values = count <= FEW_ATTRIBUTES ? few : tino_lua_push_scratch(L, count, sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        lua_getfield(L, 2, schema->attributes[i].name);
        values[i] = tino_lua_datum(L, -1, schema->attributes[i].name);
    }
    return values;
}

static const tino_tree *current_tree(lua_State *L, tino_learner *learner) {
    const tino_tree *tree;
    tino_error error;
    tino_lua_check(L, tino_learner_tree(learner, &tree, &error), &error);
    return tree;
}

static int l_observe(lua_State *L) {
    tino_learner *learner = check_learner(L);
    tino_datum few[FEW_ATTRIBUTES], label = tino_lua_datum(L, 3, "label");
    double weight = lua_isnoneornil(L, 4) ? 1 : tino_lua_number(L, 4, "the weight");
    const tino_datum *values = read_example(L, learner, few);
    tino_error error;
    tino_lua_check(L, tino_learner_observe(learner, values, label, weight, &error), &error);
    return 0;
}

static int l_predict(lua_State *L) {
    tino_learner *learner = check_learner(L);
    tino_datum few[FEW_ATTRIBUTES];
    const tino_datum *values = read_example(L, learner, few);
    const tino_tree *tree = current_tree(L, learner);
    return tino_lua_push_prediction(L, tree ? tino_tree_predict(tree, values) : (tino_prediction){ 0 });
}

// The object is made first: that may run a finaliser, which could take the borrowed tree away.
static int l_tree(lua_State *L) {
    tino_learner *learner = check_learner(L);
    void **owned = tino_lua_new_object(L, &tino_lua_tree_class);
    const tino_tree *tree = current_tree(L, learner);
    if (!tree) {
        lua_pushnil(L);
        return 1;
    }
    return tino_lua_return_new_tree(L, owned, tino_tree_describe(tree));
}

static int l_save(lua_State *L) {
    const tino_learner *learner = check_learner(L);
    tino_text *text = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_learner_save(learner, text, &error), &error);
    tino_lua_push_text(L, text);
    return 1;
}

static int l_count(lua_State *L) {
    lua_pushinteger(L, tino_learner_count(check_learner(L)));
    return 1;
}

// Takes a schema that also holds the options.
static int l_create_learner(lua_State *L) {
    const size_t usual_bytes = 32768; // with a full memory of the default size, and its tree
    tino_learner_desc desc = {
        .schema = tino_lua_schema(L, 1),
        .memory = (uint32_t)tino_lua_integer_option(L, 1, "memory", 0, 1, TINO_LEARN_MAX_MEMORY),
        .method = tino_lua_method(L, 1),
    };
    void **owned = tino_lua_new_object(L, &tino_lua_learner_class);
    tino_allocator allocator = tino_lua_allocator(L);
    tino_learner *learner;
    tino_error error;
    tino_lua_check(L, tino_learner_create(&allocator, &desc, &learner, &error), &error);
    *owned = learner;
    tino_lua_count_bytes(L, usual_bytes);
    return 1;
}

enum {
    FIELD_ATTRIBUTES,
    FIELD_MEMORY
};

static void push_field(lua_State *L, void *learner, int field) {
    const tino_learner_desc *desc = tino_learner_describe(learner);
    if (field == FIELD_ATTRIBUTES)
        tino_lua_push_attribute_names(L, &desc->schema);
    else
        lua_pushinteger(L, desc->memory);
}

static void destroy(void *learner) {
    tino_learner_destroy(learner);
}

static const luaL_Reg METHODS[] = {
    { "observe", l_observe }, { "predict", l_predict }, { "tree", l_tree }, { "save", l_save }, { NULL, NULL },
};

const tino_lua_class tino_lua_learner_class = {
    .name = "tino.learner",
    .destroy = destroy,
    .methods = METHODS,
    .metamethods = (const luaL_Reg[]){ { "__len", l_count }, { NULL, NULL } },
    .fields = (const char *const[]){ "attributes", "memory", NULL },
    .push_field = push_field,
};

void tino_lua_add_learner_functions(lua_State *L) {
    tino_lua_define_class(L, &tino_lua_learner_class);
    lua_pop(L, 1);
    lua_pushcfunction(L, l_create_learner);
    lua_setfield(L, -2, "create_learner");
}
