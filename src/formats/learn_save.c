// Writing trees and learners as JSON, with a line for each node or example.
//
// jansson's constructors give NULL when memory runs out, and whatever is handed a NULL fails in turn.
#include "formats/learn_json.h"

#include "base/error.h"
#include "formats/json.h"

#include <math.h>

// Appends `item`, and gives NULL if either is missing. It takes both references.
static json_t *with_item(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *with_field(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *encode_number(double number) {
    const double exact_integers = 9007199254740992.0; // 2^53
    if (isinf(number))
        return json_pack("{s:i}", "infinity", number > 0 ? 1 : -1);
    return fabs(number) <= exact_integers && number == floor(number) ? json_integer((json_int_t)number)
                                                                     : json_real(number);
}

// JSON's strings are UTF-8, so any other is written in hexadecimal.
static json_t *encode_string(const char *bytes, size_t length) {
    json_t *string = json_stringn(bytes, length);
    if (string)
        return string;
    tino_text hex = { 0 };
    for (size_t i = 0; i < length; i++)
        tino_text_format(&hex, "%02x", (unsigned char)bytes[i]);
    json_t *encoded = hex.failed ? NULL : json_pack("{s:s}", "bytes", hex.data);
    tino_text_free(&hex);
    return encoded;
}

static json_t *encode(tino_datum datum) {
    switch (datum.type) {
    case TINO_DATUM_BOOLEAN:
        return json_boolean(datum.boolean);
    case TINO_DATUM_NUMBER:
        return encode_number(datum.number);
    case TINO_DATUM_STRING:
        return encode_string(datum.string, datum.length);
    default:
        return json_null();
    }
}

static json_t *encode_list(const tino_datum *data, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        list = with_item(list, encode(data[i]));
    return list;
}

static json_t *encode_attributes(const tino_schema *schema) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < schema->attribute_count; i++) {
        json_t *attribute = with_field(json_object(), "name", encode(tino_datum_string(schema->attributes[i].name)));
        if (schema->attributes[i].categorical)
            attribute = with_field(attribute, "categorical", json_true());
        list = with_item(list, attribute);
    }
    return list;
}

static json_t *encode_node(const tino_tree_desc *tree, uint32_t index) {
    const tino_tree_node *node = &tree->nodes[index];
    json_t *object = json_object();
    if (index > 0)
        object = with_field(object, "parent", json_integer(node->parent));
    if (node->value_count > 0) {
        json_t *values = json_array();
        for (uint32_t i = 0; i < node->value_count; i++)
            values = with_item(values, encode(tree->values[node->values[i]]));
        object = with_field(object, "values", values);
    }
    if (node->split != TINO_TREE_LEAF)
        object = with_field(object, "attribute", json_integer(node->attribute));
    if (node->split == TINO_TREE_AT_THRESHOLD)
        object = with_field(object, "threshold", encode_number(node->threshold));
    json_t *counts = json_array();
    for (uint32_t i = 0; i < node->count_count; i++)
        counts =
            with_item(counts, json_pack("[i,o]", (int)node->counts[i].label, encode_number(node->counts[i].weight)));
    return with_field(with_field(object, "label", json_integer(node->label)), "counts", counts);
}

static json_t *encode_example(const tino_learner *learner, uint32_t index) {
    tino_observation seen = tino_learner_recall(learner, index);
    uint32_t count = tino_learner_describe(learner)->schema.attribute_count;
    json_t *object = with_field(json_object(), "values", encode_list(seen.values, count));
    return with_field(with_field(object, "label", encode(seen.label)), "weight", encode_number(seen.weight));
}

// Takes the reference.
static void write_value(tino_text *text, const char *before, json_t *value) {
    tino_text_format(text, "%s", before);
    tino_json_write(value, JSON_ENCODE_ANY, text);
    json_decref(value);
}

static void write_head(tino_text *text, const char *format, const tino_schema *schema) {
    tino_text_format(text, "{\n  \"format\": \"%s\",\n  \"version\": %d", format, TINO_LEARN_FORMAT_VERSION);
    if (schema->target)
        write_value(text, ",\n  \"target\": ", encode(tino_datum_string(schema->target)));
    write_value(text, ",\n  \"attributes\": ", encode_attributes(schema));
}

static const char *before_item(uint32_t index) {
    return index > 0 ? ",\n    " : "\n    ";
}

static tino_status write_end(tino_text *text, tino_error *error) {
    tino_text_format(text, "\n  ]\n}\n");
    return text->failed ? tino_no_memory(error) : TINO_OK;
}

tino_status tino_tree_save(const tino_tree *tree, tino_text *text, tino_error *error) {
    const tino_tree_desc *desc = tino_tree_describe(tree);
    write_head(text, TINO_TREE_FORMAT, &desc->schema);
    write_value(text, ",\n  \"labels\": ", encode_list(desc->labels, desc->label_count));
    tino_text_format(text, ",\n  \"nodes\": [");
    for (uint32_t i = 0; i < desc->node_count; i++)
        write_value(text, before_item(i), encode_node(desc, i));
    return write_end(text, error);
}

tino_status tino_learner_save(const tino_learner *learner, tino_text *text, tino_error *error) {
    const tino_learner_desc *desc = tino_learner_describe(learner);
    write_head(text, TINO_LEARNER_FORMAT, &desc->schema);
    tino_text_format(text, ",\n  \"method\": \"%s\",\n  \"memory\": %u,\n  \"examples\": [",
                     tino_method_name(desc->method), (unsigned)desc->memory);
    for (uint32_t i = 0; i < tino_learner_count(learner); i++)
        write_value(text, before_item(i), encode_example(learner, i));
    return write_end(text, error);
}
