#include "learn/examples.h"

#include "base/error.h"

enum {
    FIRST_CAPACITY = 128
};

static tino_status make_columns(tino_examples *examples, const tino_schema *schema, tino_error *error) {
    TINO_TRY(tino_schema_copy(schema, &examples->arena, &examples->schema, TINO_MISUSE, error));
    examples->columns = tino_arena_alloc(&examples->arena, schema->attribute_count, sizeof *examples->columns);
    if (!examples->columns)
        return tino_no_memory(error);
    for (uint32_t i = 0; i < schema->attribute_count; i++)
        examples->columns[i].numeric = !schema->attributes[i].categorical;
    return TINO_OK;
}

tino_status tino_examples_create(const tino_allocator *allocator, const tino_schema *schema, tino_examples **examples,
                                 tino_error *error) {
    *examples = tino_owner_create(allocator, sizeof **examples);
    tino_status status = *examples ? make_columns(*examples, schema, error) : tino_no_memory(error);
    if (status != TINO_OK) {
        tino_examples_destroy(*examples);
        *examples = NULL;
    }
    return status;
}

void tino_examples_destroy(tino_examples *examples) {
    if (!examples)
        return;
    const tino_allocator *allocator = &examples->arena.allocator;
    for (uint32_t i = 0; examples->columns && i < examples->schema.attribute_count; i++) {
        tino_free(allocator, examples->columns[i].numbers);
        tino_free(allocator, examples->columns[i].codes);
        tino_datum_set_free(&examples->columns[i].values, allocator);
    }
    tino_datum_set_free(&examples->labels, allocator);
    tino_free(allocator, examples->row_labels);
    tino_free(allocator, examples->weights);
    tino_owner_destroy(&examples->arena);
}

// Returns the larger block, or the old one with `*ok` cleared.
static void *enlarged(tino_examples *examples, void *block, uint32_t capacity, size_t item_size, bool *ok) {
    void *larger = tino_resize(&examples->arena.allocator, block, capacity, item_size);
    *ok = *ok && larger;
    return larger ? larger : block;
}

static bool make_room(tino_examples *examples) {
    if (examples->count < examples->capacity)
        return true;
    uint32_t capacity = examples->capacity ? 2 * examples->capacity : FIRST_CAPACITY;
    bool ok = true;
    examples->row_labels = enlarged(examples, examples->row_labels, capacity, sizeof *examples->row_labels, &ok);
    examples->weights = enlarged(examples, examples->weights, capacity, sizeof *examples->weights, &ok);
    for (uint32_t i = 0; i < examples->schema.attribute_count; i++) {
        tino_column *column = &examples->columns[i];
        if (column->numeric)
            column->numbers = enlarged(examples, column->numbers, capacity, sizeof *column->numbers, &ok);
        else
            column->codes = enlarged(examples, column->codes, capacity, sizeof *column->codes, &ok);
    }
    if (ok)
        examples->capacity = capacity;
    return ok;
}

static bool encode(tino_examples *examples, tino_column *column, tino_datum value, uint32_t *code) {
    if (tino_datum_is_missing(value)) {
        *code = 0;
        return true;
    }
    *code = (uint32_t)(tino_datum_set_add(&column->values, &examples->arena, value) + 1);
    return *code != 0;
}

static bool make_categorical(tino_examples *examples, tino_column *column) {
    const tino_allocator *allocator = &examples->arena.allocator;
    uint32_t *codes = tino_alloc(allocator, examples->capacity, sizeof *codes);
    bool ok = codes != NULL;
    for (uint32_t row = 0; ok && row < examples->count; row++)
        ok = encode(examples, column, tino_datum_number(column->numbers[row]), &codes[row]);
    if (!ok) {
        tino_free(allocator, codes);
        return false;
    }
    tino_free(allocator, column->numbers);
    *column = (tino_column){ .codes = codes, .values = column->values };
    return true;
}

// Writes the cell of the row that is being added.
static bool store(tino_examples *examples, tino_column *column, tino_datum value) {
    if (column->numeric && (value.type == TINO_DATUM_NUMBER || value.type == TINO_DATUM_MISSING)) {
        column->numbers[examples->count] = value.type == TINO_DATUM_NUMBER ? value.number : NAN;
        return true;
    }
    if (column->numeric && !make_categorical(examples, column))
        return false;
    return encode(examples, column, value, &column->codes[examples->count]);
}

tino_status tino_examples_add(tino_examples *examples, const tino_datum *values, tino_datum label, double weight,
                              tino_error *error) {
    TINO_TRY(tino_check_example(label, weight, error));
    if (examples->count == TINO_LEARN_MAX_ROWS)
        return tino_fail(error, TINO_LIMIT, "there are more rows than the limit of %d", TINO_LEARN_MAX_ROWS);
    if (examples->labels.list.count == TINO_LEARN_MAX_LABELS && tino_datum_set_find(&examples->labels, label) < 0)
        return tino_fail(error, TINO_LIMIT, "there are more different labels than the limit of %d",
                         TINO_LEARN_MAX_LABELS);
    bool ok = make_room(examples);
    for (uint32_t i = 0; ok && i < examples->schema.attribute_count; i++)
        ok = store(examples, &examples->columns[i], values[i]);
    int32_t number = ok ? tino_datum_set_add(&examples->labels, &examples->arena, label) : -1;
    if (number < 0)
        return tino_no_memory(error);
    examples->row_labels[examples->count] = (uint16_t)number;
    examples->weights[examples->count] = weight;
    examples->weighted |= weight != 1;
    examples->count++;
    return TINO_OK;
}

uint32_t tino_examples_count(const tino_examples *examples) {
    return examples->count;
}

const tino_datum *tino_examples_labels(const tino_examples *examples, uint32_t *count) {
    *count = examples->labels.list.count;
    return examples->labels.list.items;
}

tino_datum tino_examples_value(const tino_examples *examples, uint32_t row, uint32_t attribute) {
    const tino_column *column = &examples->columns[attribute];
    if (column->numeric)
        return tino_datum_number(column->numbers[row]);
    return column->codes[row] ? column->values.list.items[column->codes[row] - 1] : (tino_datum){ 0 };
}
