// Trees: predicting, saving, and their nodes as Lua tables.
#include "bind/learn/learn.h"

#include "tino/learn_formats.h"

enum {
    BYTES_PER_NODE = 128 // roughly, with its counts and branches
};

static const tino_tree *check_tree(lua_State *L) {
    return tino_lua_object(L, 1, &tino_lua_tree_class);
}

int tino_lua_return_tree(lua_State *L, const tino_tree *tree) {
    const size_t least_bytes = 4096;
    tino_lua_count_bytes(L, least_bytes + (size_t)tino_tree_describe(tree)->node_count * BYTES_PER_NODE);
    return 1;
}

int tino_lua_return_new_tree(lua_State *L, void **owned, const tino_tree_desc *desc) {
    tino_allocator allocator = tino_lua_allocator(L);
    tino_tree *tree;
    tino_error error;
    tino_lua_check(L, tino_tree_create(&allocator, desc, &tree, &error), &error);
    *owned = tree;
    return tino_lua_return_tree(L, tree);
}

// Predicting ----------------------------------------------------------------------------------------------------------

// Reads only the fields on the example's path, so an agent need not have the others.
static uint32_t find_stop(lua_State *L, const tino_tree *tree) {
    tino_lua_check_example(L, 2, "the example");
    const tino_tree_desc *desc = tino_tree_describe(tree);
    uint32_t node = 0;
    while (desc->nodes[node].split != TINO_TREE_LEAF) {
        const char *name = desc->schema.attributes[desc->nodes[node].attribute].name;
        lua_getfield(L, 2, name);
        uint32_t child = tino_tree_follow(tree, node, tino_lua_datum(L, -1, name));
        lua_pop(L, 1);
        if (child == node)
            break;
        node = child;
    }
    return node;
}

static int l_predict(lua_State *L) {
    const tino_tree *tree = check_tree(L);
    return tino_lua_push_prediction(L, tino_tree_answer(tree, find_stop(L, tree)));
}

static int l_find_stop(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)find_stop(L, check_tree(L)) + 1);
    return 1;
}

// Nodes out -----------------------------------------------------------------------------------------------------------

static void push_counts(lua_State *L, const tino_tree_desc *desc, const tino_tree_node *node) {
    lua_createtable(L, (int)node->count_count, 0);
    for (uint32_t i = 0; i < node->count_count; i++) {
        lua_createtable(L, 0, 2);
        tino_lua_push_datum(L, desc->labels[node->counts[i].label]);
        lua_setfield(L, -2, "label");
        tino_lua_push_number(L, node->counts[i].weight);
        lua_setfield(L, -2, "weight");
        lua_rawseti(L, -2, (int)i + 1);
    }
}

static void push_values(lua_State *L, const tino_tree_desc *desc, const tino_tree_node *node) {
    lua_createtable(L, (int)node->value_count, 0);
    for (uint32_t i = 0; i < node->value_count; i++) {
        tino_lua_push_datum(L, desc->values[node->values[i]]);
        lua_rawseti(L, -2, (int)i + 1);
    }
}

// Takes a tree and a node's place, from 1. Returns the node, and its parent's place unless it is the root.
static int l_node(lua_State *L) {
    const tino_tree *tree = check_tree(L);
    const tino_tree_desc *desc = tino_tree_describe(tree);
    uint32_t index = (uint32_t)tino_lua_integer(L, 2, "the node", 1, desc->node_count) - 1;
    const tino_tree_node *node = &desc->nodes[index];
    lua_newtable(L);
    tino_lua_push_prediction(L, tino_tree_answer(tree, index));
    lua_setfield(L, -3, "share");
    lua_setfield(L, -2, "label");
    push_counts(L, desc, node);
    lua_setfield(L, -2, "counts");
    if (node->value_count > 0) {
        push_values(L, desc, node);
        lua_setfield(L, -2, "values");
    }
    if (node->split != TINO_TREE_LEAF) {
        lua_pushstring(L, desc->schema.attributes[node->attribute].name);
        lua_setfield(L, -2, "attribute");
    }
    if (node->split == TINO_TREE_AT_THRESHOLD) {
        tino_lua_push_number(L, node->threshold);
        lua_setfield(L, -2, "threshold");
    }
    if (index == 0)
        return 1;
    lua_pushinteger(L, (lua_Integer)node->parent + 1);
    return 2;
}

// Nodes in ------------------------------------------------------------------------------------------------------------

// Pushes the block that holds the result.
static const tino_datum *read_data(lua_State *L, int list, uint32_t *count) {
    tino_lua_expect(L, list, LUA_TTABLE, "the list");
    *count = (uint32_t)lua_rawlen(L, list);
    tino_datum *data = tino_lua_push_scratch(L, *count, sizeof *data);
    for (uint32_t i = 0; i < *count; i++) {
        lua_rawgeti(L, list, (int)i + 1);
        data[i] = tino_lua_datum(L, -1, "a label or value");
        lua_pop(L, 1);
    }
    return data;
}

// A field of the table on top that counts from 1, counted from 0. `absent` if there is none.
static uint32_t read_place(lua_State *L, const char *name, uint32_t absent) {
    return (uint32_t)(tino_lua_integer_option(L, -1, name, (int64_t)absent + 1, 1, INT32_MAX) - 1);
}

// The node on top, whose values are the next `value_count` of the tree's. `places` counts up from 0.
static tino_tree_node read_node(lua_State *L, const uint32_t *places, uint32_t values_left) {
    tino_lua_expect(L, -1, LUA_TTABLE, "each node");
    tino_tree_node node = {
        .parent = read_place(L, "parent", 0),
        .label = read_place(L, "label", 0),
        .attribute = read_place(L, "attribute", UINT32_MAX),
        .values = places,
        .value_count = (uint32_t)tino_lua_integer_option(L, -1, "value_count", 0, 0, values_left),
    };
    node.split = node.attribute == UINT32_MAX ? TINO_TREE_LEAF : TINO_TREE_BY_VALUE;
    if (tino_lua_push_option(L, -1, "threshold")) {
        node.split = TINO_TREE_AT_THRESHOLD;
        node.threshold = tino_lua_number(L, -1, "threshold");
        lua_pop(L, 1);
    }
    return node;
}

// Takes a schema, and the lists of labels, values and nodes that lua/tino/learn/written.lua makes.
static int l_create_tree(lua_State *L) {
    enum {
        SCHEMA = 1,
        LABELS,
        VALUES,
        NODES
    };
    tino_lua_expect(L, NODES, LUA_TTABLE, "nodes");
    tino_tree_desc desc = { .schema = tino_lua_schema(L, SCHEMA), .node_count = (uint32_t)lua_rawlen(L, NODES) };
    desc.labels = read_data(L, LABELS, &desc.label_count);
    desc.values = read_data(L, VALUES, &desc.value_count);
    uint32_t *places = tino_lua_push_scratch(L, desc.value_count, sizeof *places);
    for (uint32_t i = 0; i < desc.value_count; i++)
        places[i] = i;
    tino_tree_node *nodes = tino_lua_push_scratch(L, desc.node_count, sizeof *nodes);
    for (uint32_t i = 0, values_used = 0; i < desc.node_count; i++) {
        lua_rawgeti(L, NODES, (int)i + 1);
        nodes[i] = read_node(L, places + values_used, desc.value_count - values_used);
        values_used += nodes[i].value_count;
        lua_pop(L, 1);
    }
    desc.nodes = nodes;
    return tino_lua_return_new_tree(L, tino_lua_new_object(L, &tino_lua_tree_class), &desc);
}

// The class -----------------------------------------------------------------------------------------------------------

static int l_save(lua_State *L) {
    const tino_tree *tree = check_tree(L);
    tino_text *text = tino_lua_new_text(L);
    tino_error error;
    tino_lua_check(L, tino_tree_save(tree, text, &error), &error);
    tino_lua_push_text(L, text);
    return 1;
}

static int l_node_count(lua_State *L) {
    lua_pushinteger(L, tino_tree_describe(check_tree(L))->node_count);
    return 1;
}

static int l_tostring(lua_State *L) {
    lua_getfield(L, 1, "to_text");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

enum {
    FIELD_TARGET,
    FIELD_ATTRIBUTES,
    FIELD_LABELS
};

static void push_field(lua_State *L, void *tree, int field) {
    const tino_tree_desc *desc = tino_tree_describe(tree);
    if (field == FIELD_TARGET)
        lua_pushstring(L, desc->schema.target);
    else if (field == FIELD_ATTRIBUTES)
        tino_lua_push_attribute_names(L, &desc->schema);
    else
        tino_lua_push_data(L, desc->labels, desc->label_count);
}

static void destroy(void *tree) {
    tino_tree_destroy(tree);
}

const tino_lua_class tino_lua_tree_class = {
    .name = "tino.tree",
    .destroy = destroy,
    .methods = (const luaL_Reg[]){ { "predict", l_predict }, { "save", l_save }, { NULL, NULL } },
    .metamethods = (const luaL_Reg[]){ { "__len", l_node_count }, { "__tostring", l_tostring }, { NULL, NULL } },
    .fields = (const char *const[]){ "target", "attributes", "labels", NULL },
    .push_field = push_field,
};

void tino_lua_add_tree_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "create_tree", l_create_tree },
        { "find_stop", l_find_stop },
        { "node", l_node },
        { "node_count", l_node_count },
        { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
    tino_lua_define_class(L, &tino_lua_tree_class);
    lua_setfield(L, -2, "tree_methods");
}
