// Reading saved trees and learners. This file checks their shape, and the core checks their sense.
#include "formats/learn_json.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/json.h"

#include <math.h>
#include <string.h>

typedef struct {
    tino_arena arena;
    TINO_ARRAY(tino_datum) values; ///< of a tree's branches
    tino_error *error;
} reader;

static tino_status wrong(reader *read, const char *key, const char *wanted) {
    tino_fail(read->error, TINO_BAD_DATA, "'%s' must be %s", key, wanted);
    return TINO_BAD_DATA;
}

// Values --------------------------------------------------------------------------------------------------------------

static tino_status read_hex(reader *read, const json_t *value, tino_datum *datum) {
    const char *hex = json_string_value(value), *digits = TINO_HEX_DIGITS;
    size_t length = json_string_length(value) / 2;
    if (!hex || strspn(hex, digits) != json_string_length(value) || json_string_length(value) % 2 != 0)
        return wrong(read, "bytes", "pairs of hexadecimal digits");
    char *bytes = tino_arena_alloc(&read->arena, length + 1, 1);
    if (!bytes)
        return tino_no_memory(read->error);
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)((strchr(digits, hex[2 * i]) - digits) << 4 | (strchr(digits, hex[2 * i + 1]) - digits));
    *datum = (tino_datum){ .type = TINO_DATUM_STRING, .length = (uint32_t)length, .string = bytes };
    return TINO_OK;
}

static tino_status read_datum(reader *read, const json_t *value, const char *key, tino_datum *datum) {
    double sign = json_number_value(json_object_get(value, "infinity"));
    if (json_is_null(value))
        *datum = (tino_datum){ 0 };
    else if (json_is_boolean(value))
        *datum = tino_datum_boolean(json_is_true(value));
    else if (json_is_number(value))
        *datum = tino_datum_number(json_number_value(value));
    else if (json_is_string(value))
        *datum =
            (tino_datum){ TINO_DATUM_STRING, (uint32_t)json_string_length(value), .string = json_string_value(value) };
    else if (sign != 0)
        *datum = tino_datum_number(sign > 0 ? INFINITY : -INFINITY);
    else if (json_object_get(value, "bytes"))
        return read_hex(read, json_object_get(value, "bytes"), datum);
    else
        return wrong(read, key, "made of booleans, numbers or strings");
    return TINO_OK;
}

static tino_status read_number(reader *read, const json_t *value, const char *key, double *number) {
    tino_datum datum = { 0 };
    if (value)
        TINO_TRY(read_datum(read, value, key, &datum));
    if (datum.type != TINO_DATUM_NUMBER)
        return wrong(read, key, "a number");
    *number = datum.number;
    return TINO_OK;
}

static tino_status read_name(reader *read, const json_t *value, const char *key, const char **name) {
    tino_datum datum = { 0 };
    if (value)
        TINO_TRY(read_datum(read, value, key, &datum));
    if (datum.type != TINO_DATUM_STRING || strlen(datum.string) != datum.length)
        return wrong(read, key, "a name");
    *name = datum.string;
    return TINO_OK;
}

static tino_status read_index(reader *read, const json_t *value, const char *key, uint32_t *index) {
    if (tino_json_count(value) < 0)
        return wrong(read, key, "a whole number from 0 up");
    *index = (uint32_t)tino_json_count(value);
    return TINO_OK;
}

// A list under `key`, and zeroed room for as many items of `item_size`.
typedef struct {
    const json_t *items;
    uint32_t count;
    void *room;
} list;

static tino_status open_list(reader *read, const json_t *object, const char *key, size_t item_size, list *opened) {
    opened->items = json_object_get(object, key);
    if (!json_is_array(opened->items))
        return wrong(read, key, "a list");
    opened->count = (uint32_t)json_array_size(opened->items);
    opened->room = tino_arena_alloc(&read->arena, opened->count, item_size);
    return opened->room ? TINO_OK : tino_no_memory(read->error);
}

static tino_status read_data(reader *read, const json_t *object, const char *key, const tino_datum **data,
                             uint32_t *count) {
    list opened;
    TINO_TRY(open_list(read, object, key, sizeof **data, &opened));
    for (uint32_t i = 0; i < opened.count; i++)
        TINO_TRY(read_datum(read, json_array_get(opened.items, i), key, (tino_datum *)opened.room + i));
    *data = opened.room;
    *count = opened.count;
    return TINO_OK;
}

static tino_status read_schema(reader *read, const json_t *root, tino_schema *schema) {
    list opened;
    TINO_TRY(open_list(read, root, "attributes", sizeof(tino_attribute), &opened));
    tino_attribute *attributes = opened.room;
    for (uint32_t i = 0; i < opened.count; i++) {
        const json_t *attribute = json_array_get(opened.items, i);
        TINO_TRY(read_name(read, json_object_get(attribute, "name"), "name", &attributes[i].name));
        attributes[i].categorical = json_is_true(json_object_get(attribute, "categorical"));
    }
    *schema = (tino_schema){ .attributes = attributes, .attribute_count = opened.count };
    const json_t *target = json_object_get(root, "target");
    return target ? read_name(read, target, "target", &schema->target) : TINO_OK;
}

// Trees ---------------------------------------------------------------------------------------------------------------

static tino_status read_branch_values(reader *read, const json_t *object, tino_tree_node *node) {
    list opened;
    TINO_TRY(open_list(read, object, "values", sizeof *node->values, &opened));
    uint32_t *places = opened.room;
    for (uint32_t i = 0; i < opened.count; i++) {
        tino_datum value;
        TINO_TRY(read_datum(read, json_array_get(opened.items, i), "values", &value));
        places[i] = read->values.count;
        if (!TINO_PUSH(&read->arena.allocator, &read->values, value))
            return tino_no_memory(read->error);
    }
    node->values = places;
    node->value_count = opened.count;
    return TINO_OK;
}

static tino_status read_counts(reader *read, const json_t *object, tino_tree_node *node) {
    list opened;
    TINO_TRY(open_list(read, object, "counts", sizeof *node->counts, &opened));
    tino_tree_count *counts = opened.room;
    for (uint32_t i = 0; i < opened.count; i++) {
        const json_t *pair = json_array_get(opened.items, i);
        if (json_array_size(pair) != 2)
            return wrong(read, "counts", "pairs of a label and a weight");
        TINO_TRY(read_index(read, json_array_get(pair, 0), "label", &counts[i].label));
        TINO_TRY(read_number(read, json_array_get(pair, 1), "weight", &counts[i].weight));
    }
    node->counts = counts;
    node->count_count = opened.count;
    return TINO_OK;
}

static tino_status read_node(reader *read, const json_t *object, bool is_root, tino_tree_node *node) {
    if (!is_root)
        TINO_TRY(read_index(read, json_object_get(object, "parent"), "parent", &node->parent));
    if (json_object_get(object, "values"))
        TINO_TRY(read_branch_values(read, object, node));
    const json_t *attribute = json_object_get(object, "attribute"), *threshold = json_object_get(object, "threshold");
    if (attribute || threshold) {
        node->split = threshold ? TINO_TREE_AT_THRESHOLD : TINO_TREE_BY_VALUE;
        TINO_TRY(read_index(read, attribute, "attribute", &node->attribute));
    }
    if (threshold)
        TINO_TRY(read_number(read, threshold, "threshold", &node->threshold));
    TINO_TRY(read_index(read, json_object_get(object, "label"), "label", &node->label));
    return read_counts(read, object, node);
}

static tino_status read_tree(reader *read, const json_t *root, tino_tree **tree) {
    tino_tree_desc desc = { 0 };
    TINO_TRY(read_schema(read, root, &desc.schema));
    TINO_TRY(read_data(read, root, "labels", &desc.labels, &desc.label_count));
    list nodes;
    TINO_TRY(open_list(read, root, "nodes", sizeof *desc.nodes, &nodes));
    for (uint32_t i = 0; i < nodes.count; i++)
        TINO_TRY(read_node(read, json_array_get(nodes.items, i), i == 0, (tino_tree_node *)nodes.room + i));
    desc.nodes = nodes.room;
    desc.node_count = nodes.count;
    desc.values = read->values.items;
    desc.value_count = read->values.count;
    return tino_tree_create(&read->arena.allocator, &desc, tree, read->error);
}

// Learners ------------------------------------------------------------------------------------------------------------

static tino_status read_example(reader *read, const json_t *object, tino_learner *learner) {
    tino_observation seen;
    uint32_t count;
    TINO_TRY(read_data(read, object, "values", &seen.values, &count));
    if (count != tino_learner_describe(learner)->schema.attribute_count)
        return wrong(read, "values", "as long as 'attributes'");
    TINO_TRY(read_datum(read, json_object_get(object, "label"), "label", &seen.label));
    TINO_TRY(read_number(read, json_object_get(object, "weight"), "weight", &seen.weight));
    return tino_learner_observe(learner, seen.values, seen.label, seen.weight, read->error);
}

static tino_status read_learner(reader *read, const json_t *root, tino_learner **learner) {
    const json_t *method = json_object_get(root, "method");
    tino_learner_desc desc = { .method = tino_json_is_text(method, "id3") ? TINO_LEARN_ID3 : TINO_LEARN_TUNED };
    if (!tino_json_is_text(method, tino_method_name(desc.method)))
        return wrong(read, "method", "'tree' or 'id3'");
    TINO_TRY(read_schema(read, root, &desc.schema));
    TINO_TRY(read_index(read, json_object_get(root, "memory"), "memory", &desc.memory));
    list examples;
    TINO_TRY(open_list(read, root, "examples", 0, &examples));
    TINO_TRY(tino_learner_create(&read->arena.allocator, &desc, learner, read->error));
    for (uint32_t i = 0; i < examples.count; i++)
        TINO_TRY(read_example(read, json_array_get(examples.items, i), *learner));
    return TINO_OK;
}

// Either --------------------------------------------------------------------------------------------------------------

static tino_status read_root(reader *read, const json_t *root, tino_learn_restored *restored) {
    const json_t *format = json_object_get(root, "format");
    if (!tino_json_is_text(format, TINO_TREE_FORMAT) && !tino_json_is_text(format, TINO_LEARNER_FORMAT))
        return tino_fail(read->error, TINO_BAD_DATA, "this is not a saved tree or learner");
    TINO_TRY(tino_json_check_version(root, TINO_LEARN_FORMAT_VERSION, read->error));
    if (tino_json_is_text(format, TINO_TREE_FORMAT))
        return read_tree(read, root, &restored->tree);
    return read_learner(read, root, &restored->learner);
}

tino_status tino_learn_restore(const tino_allocator *allocator, const char *bytes, size_t length,
                               tino_learn_restored *restored, tino_error *error) {
    *restored = (tino_learn_restored){ 0 };
    json_t *root;
    TINO_TRY(tino_json_parse(bytes, length, &root, error));
    reader read = { .arena.allocator = allocator ? *allocator : (tino_allocator){ 0 }, .error = error };
    tino_status status = read_root(&read, root, restored);
    json_decref(root);
    tino_free(&read.arena.allocator, read.values.items);
    tino_arena_free(&read.arena);
    if (status == TINO_OK)
        return TINO_OK;
    tino_learner_destroy(restored->learner);
    restored->learner = NULL;
    // What the core calls a caller's mistake is here the file's.
    if (status == TINO_MISUSE || status == TINO_BAD_DEF)
        status = TINO_BAD_DATA;
    if (error)
        error->status = status;
    return status;
}
