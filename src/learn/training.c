// Getting examples ready to be split.
#include "learn/training.h"

#include "base/bits.h"
#include "base/reading.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NARROW_CELLS = UINT8_MAX + 1,
    FEWEST_IDS = 4,
    SORT_WORDS_PER_ROW = 4,
};

// Allocates from the training's arena, and clears `*ok` if that fails.
static void *take(tino_training *training, size_t count, size_t item_size, bool *ok) {
    void *block = *ok ? tino_arena_alloc(&training->arena, count, item_size) : NULL;
    *ok = block != NULL;
    return block;
}

// Sorts a set, so that no result depends on the order of the rows. `*ranks` is by code: a value's number plus one.
static bool rank_values(tino_training *training, const tino_datum_set *set, tino_coded_value **values,
                        uint32_t **ranks) {
    uint32_t count = set->list.count;
    bool ok = true;
    *values = take(training, count, sizeof **values, &ok);
    *ranks = take(training, count + 1, sizeof **ranks, &ok);
    if (!ok)
        return false;
    for (uint32_t i = 0; i < count; i++)
        (*values)[i] = (tino_coded_value){ set->list.items[i], i + 1 };
    qsort(*values, count, sizeof **values, tino_datum_order);
    for (uint32_t rank = 0; rank < count; rank++)
        (*ranks)[(*values)[rank].code] = rank;
    (*ranks)[0] = count;
    return true;
}

static bool prepare_rows(tino_training *training, const uint32_t *rows) {
    const tino_examples *examples = training->examples;
    uint32_t *label_ranks;
    bool ok = rank_values(training, &examples->labels, &training->labels, &label_ranks);
    training->rows = take(training, training->row_count, sizeof *training->rows, &ok);
    training->row_labels = take(training, examples->count, sizeof *training->row_labels, &ok);
    training->whole_terms = take(training, training->row_count + 1, sizeof *training->whole_terms, &ok);
    if (!ok)
        return false;
    for (uint32_t row = 0; row < examples->count; row++)
        training->row_labels[row] = (uint16_t)label_ranks[examples->row_labels[row] + 1];
    for (uint32_t i = 0; i < training->row_count; i++) {
        uint32_t row = rows ? rows[i] : i;
        training->rows[i] = (tino_ranked_row){ .row = row, .label = training->row_labels[row] };
    }
    for (uint32_t weight = 1; weight <= training->row_count; weight++)
        training->whole_terms[weight] = weight * log2(weight);
    return true;
}

static bool prepare_numeric_features(tino_training *training) {
    const tino_allocator *allocator = &training->arena.allocator;
    uint64_t *scratch = NULL;
    bool ok = true;
    for (uint32_t i = 0; ok && i < training->feature_count; i++) {
        tino_feature *feature = &training->features[i];
        if (!feature->column->numeric)
            continue;
        if (!scratch)
            scratch = tino_resize(allocator, NULL, training->row_count, SORT_WORDS_PER_ROW * sizeof *scratch);
        ok = scratch != NULL;
        feature->kind = TINO_FEATURE_NUMERIC;
        feature->sorted = take(training, training->row_count, sizeof *feature->sorted, &ok);
        if (ok)
            tino_sort_numbers(training, feature, scratch);
    }
    tino_free(allocator, scratch);
    return ok;
}

static uint64_t cells_of(const tino_training *training, const tino_feature *feature) {
    return (uint64_t)(feature->value_count + 1) * training->label_count;
}

static bool prepare_categorical_feature(tino_training *training, tino_feature *feature) {
    feature->value_count = feature->column->values.list.count;
    feature->kind = cells_of(training, feature) <= MOST_NARROW_CELLS ? TINO_FEATURE_NARROW : TINO_FEATURE_WIDE;
    bool ok = rank_values(training, &feature->column->values, &feature->values, &feature->ranks);
    feature->places = take(training, feature->value_count, sizeof *feature->places, &ok);
    return ok;
}

// Ids -----------------------------------------------------------------------------------------------------------------

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

// Such as "Id" in "playerId" or in "player Id", but all of "humid".
static const char *last_word(const char *name) {
    const char *word = name;
    for (const char *at = name; at[0] && at[1]; at++) {
        if (strchr(" _-.", at[0]) || (!is_capital(at[0]) && is_capital(at[1])))
            word = at + 1;
    }
    return word;
}

static bool is_named_as_id(const char *name) {
    static const char *const words[] = { "id", "uid", "key", "no", "serial" };
    for (size_t i = 0; i < TINO_COUNT_OF(words); i++) {
        if (tino_is_word(last_word(name), words[i]))
            return true;
    }
    return false;
}

// How many rows have one of the feature's values.
static uint32_t known_rows(const tino_training *training, const tino_feature *feature) {
    uint32_t known = 0;
    if (feature->kind == TINO_FEATURE_NUMERIC) {
        for (uint32_t i = 0; i < training->row_count; i++)
            known += feature->sorted[i].rank != TINO_MISSING_RANK;
    } else {
        for (uint32_t row = 0; row < training->examples->count; row++)
            known += feature->column->codes[row] != 0;
    }
    return known;
}

// Numbers that never repeat are usually measurements, so only their name can tell that they are ids.
static bool holds_ids(const tino_training *training, uint32_t attribute) {
    const double least_distinct = 0.9; // values for each row that has one
    const tino_feature *feature = &training->features[attribute];
    const char *name = training->examples->schema.attributes[attribute].name;
    if (feature->value_count < FEWEST_IDS || (feature->kind == TINO_FEATURE_NUMERIC && !is_named_as_id(name)))
        return false;
    return feature->value_count >= least_distinct * known_rows(training, feature);
}

// If there is nothing else, the table is one to look things up in, and its ids stay.
static void ignore_ids(tino_training *training) {
    uint32_t other = 0;
    while (other < training->feature_count && holds_ids(training, other))
        other++;
    for (uint32_t i = 0; other < training->feature_count && i < training->feature_count; i++) {
        if (holds_ids(training, i))
            training->features[i].kind = TINO_FEATURE_IGNORED;
    }
}

// The rest ------------------------------------------------------------------------------------------------------------

// Goes a block of rows at a time, so that the cells being written stay in the cache from one feature to the next.
static void fill_cells(tino_training *training) {
    const uint32_t block = 512;
    const uint16_t *row_labels = training->row_labels;
    uint32_t row_count = training->examples->count, stride = training->narrow_count, labels = training->label_count;
    for (uint32_t begin = 0; begin < row_count; begin += block) {
        uint32_t end = begin + block < row_count ? begin + block : row_count;
        for (uint32_t i = 0; i < training->feature_count; i++) {
            const tino_feature *feature = &training->features[i];
            if (feature->kind != TINO_FEATURE_NARROW)
                continue;
            uint8_t *cells = training->cells + feature->slot;
            const uint32_t *ranks = feature->ranks, *codes = feature->column->codes;
            for (size_t row = begin; row < end; row++)
                cells[row * stride] = (uint8_t)(ranks[codes[row]] * labels + row_labels[row]);
        }
    }
}

static bool prepare_histogram(tino_training *training) {
    bool ok = true;
    training->first_cells = take(training, training->feature_count, sizeof *training->first_cells, &ok);
    for (uint32_t i = 0; ok && i < training->feature_count; i++) {
        tino_feature *feature = &training->features[i];
        if (feature->kind != TINO_FEATURE_NARROW)
            continue;
        feature->slot = training->narrow_count++;
        training->first_cells[feature->slot] = training->cell_count;
        training->cell_count += (uint32_t)cells_of(training, feature);
    }
    training->cells = take(training, training->examples->count, training->narrow_count, &ok);
    training->histogram = take(training, training->cell_count, sizeof *training->histogram, &ok);
    if (ok)
        fill_cells(training);
    return ok;
}

static bool allocate_scratch(tino_training *training) {
    size_t most_values = 2, most_entries = MOST_NARROW_CELLS;
    for (uint32_t i = 0; i < training->feature_count; i++) {
        const tino_feature *feature = &training->features[i];
        if (feature->values && feature->value_count > most_values)
            most_values = feature->value_count;
        if (feature->kind == TINO_FEATURE_WIDE && training->row_count > most_entries)
            most_entries = training->row_count;
        training->numeric_count += feature->kind == TINO_FEATURE_NUMERIC;
    }
    uint32_t rows_to_look_up = training->numeric_count > 0 ? training->examples->count : 0;
    size_t labels = training->label_count;
    bool ok = true;
    training->groups = take(training, most_values, sizeof *training->groups, &ok);
    training->entries = take(training, most_entries, sizeof *training->entries, &ok);
    training->by_code = take(training, most_values + 1, sizeof *training->by_code, &ok);
    training->by_label = take(training, labels, sizeof *training->by_label, &ok);
    training->known = take(training, labels, sizeof *training->known, &ok);
    training->left = take(training, labels, sizeof *training->left, &ok);
    training->right = take(training, labels, sizeof *training->right, &ok);
    training->left_rows = take(training, labels, sizeof *training->left_rows, &ok);
    training->right_rows = take(training, labels, sizeof *training->right_rows, &ok);
    training->child_starts = take(training, most_values + 2, sizeof *training->child_starts, &ok);
    training->child_next = take(training, most_values + 1, sizeof *training->child_next, &ok);
    training->child_of_row = take(training, rows_to_look_up, sizeof *training->child_of_row, &ok);
    training->goes_second = take(training, tino_bits_words(rows_to_look_up), sizeof *training->goes_second, &ok);
    training->spare = take(training, training->row_count + 1, sizeof *training->spare, &ok);
    return ok;
}

bool tino_training_start(tino_training *training, const tino_lesson *lesson) {
    const tino_examples *examples = lesson->examples;
    *training = (tino_training){
        .examples = examples,
        .tuned = lesson->method == TINO_LEARN_TUNED,
        .arena.allocator = examples->arena.allocator,
        .row_count = lesson->rows ? lesson->row_count : examples->count,
        .label_count = examples->labels.list.count,
        .feature_count = examples->schema.attribute_count,
    };
    bool ok = prepare_rows(training, lesson->rows);
    training->features = take(training, training->feature_count, sizeof *training->features, &ok);
    for (uint32_t i = 0; ok && i < training->feature_count; i++) {
        training->features[i].column = &examples->columns[i];
        ok = examples->columns[i].numeric || prepare_categorical_feature(training, &training->features[i]);
    }
    if (!ok || !prepare_numeric_features(training))
        return false;
    if (training->tuned && !lesson->keep_ids)
        ignore_ids(training);
    return prepare_histogram(training) && allocate_scratch(training);
}

// Adds the rows' weights to `by_label`, and lists their labels, ascending, in `left_rows`. Returns how many.
static uint32_t weigh_labels(tino_training *training, uint32_t begin, uint32_t end) {
    uint32_t *labels = training->left_rows, count = 0;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t row = training->rows[i].row, label = training->rows[i].label;
        if (training->by_label[label] == 0) {
            uint32_t place = count++;
            for (; place > 0 && labels[place - 1] > label; place--)
                labels[place] = labels[place - 1];
            labels[place] = label;
        }
        training->by_label[label] += tino_row_weight(training, row);
    }
    return count;
}

tino_site tino_training_survey(tino_training *training, uint32_t begin, uint32_t end) {
    tino_site site = { .begin = begin, .end = end, .count_count = weigh_labels(training, begin, end) };
    tino_tree_count *counts = tino_arena_alloc(&training->arena, site.count_count, sizeof *counts);
    for (uint32_t i = 0; counts && i < site.count_count; i++) {
        uint32_t label = training->left_rows[i];
        counts[i] = (tino_tree_count){ label, training->by_label[label] };
        training->by_label[label] = 0;
        site.weight += counts[i].weight;
        site.information -= tino_term(training, counts[i].weight);
    }
    site.information += tino_term(training, site.weight);
    site.counts = counts;
    return site;
}
