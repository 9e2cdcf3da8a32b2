// Measuring a method on rows that it did not learn from.
#include "base/error.h"
#include "base/random.h"
#include "learn/training.h"

#include <string.h>

enum {
    DEFAULT_FOLDS = 10
};

typedef struct {
    const tino_examples *examples;
    uint32_t *fold_of_row;
    uint32_t *rows;     ///< scratch, by row
    uint32_t *by_label; ///< scratch
    tino_datum *values; ///< scratch, by attribute
} validation;

// Shuffles the rows, lines them up by label, and deals them round the folds like cards.
static void deal(validation *work, uint32_t folds, uint64_t seed) {
    const tino_examples *examples = work->examples;
    tino_random random = tino_random_seeded(seed);
    for (uint32_t row = 0; row < examples->count; row++) {
        uint32_t place = (uint32_t)tino_random_up_to(&random, row);
        work->rows[row] = work->rows[place];
        work->rows[place] = row;
        work->by_label[examples->row_labels[row] + 1]++;
    }
    for (uint32_t label = 0; label < examples->labels.list.count; label++)
        work->by_label[label + 1] += work->by_label[label];
    for (uint32_t i = 0; i < examples->count; i++)
        work->fold_of_row[work->rows[i]] = work->by_label[examples->row_labels[work->rows[i]]]++ % folds;
}

static uint32_t predict_row(validation *work, const tino_tree *tree, uint32_t row) {
    for (uint32_t attribute = 0; attribute < work->examples->schema.attribute_count; attribute++)
        work->values[attribute] = tino_examples_value(work->examples, row, attribute);
    return (uint32_t)tino_datum_set_find(&work->examples->labels, tino_tree_predict(tree, work->values).label);
}

static tino_status test_fold(validation *work, uint32_t fold, tino_learn_method method, uint32_t *confusion,
                             tino_error *error) {
    const tino_examples *examples = work->examples;
    tino_lesson lesson = { .examples = examples, .rows = work->rows, .method = method };
    for (uint32_t row = 0; row < examples->count; row++) {
        if (work->fold_of_row[row] != fold)
            work->rows[lesson.row_count++] = row;
    }
    tino_tree *tree;
    TINO_TRY(tino_lesson_learn(&lesson, &tree, error));
    for (uint32_t row = 0; row < examples->count; row++) {
        if (work->fold_of_row[row] == fold)
            confusion[examples->row_labels[row] * examples->labels.list.count + predict_row(work, tree, row)]++;
    }
    tino_tree_destroy(tree);
    return TINO_OK;
}

static tino_status validate(const tino_examples *examples, const tino_validation_desc *desc, tino_arena *arena,
                            uint32_t *confusion, tino_error *error) {
    size_t labels = examples->labels.list.count;
    validation work = { .examples = examples };
    work.fold_of_row = tino_arena_alloc(arena, examples->count, sizeof *work.fold_of_row);
    work.rows = tino_arena_alloc(arena, examples->count, sizeof *work.rows);
    work.by_label = tino_arena_alloc(arena, labels + 1, sizeof *work.by_label);
    work.values = tino_arena_alloc(arena, examples->schema.attribute_count, sizeof *work.values);
    if (!work.fold_of_row || !work.rows || !work.by_label || !work.values)
        return tino_no_memory(error);
    uint32_t folds = desc->folds ? desc->folds : DEFAULT_FOLDS;
    deal(&work, folds, desc->seed);
    memset(confusion, 0, labels * labels * sizeof *confusion);
    for (uint32_t fold = 0; fold < folds && fold < examples->count; fold++)
        TINO_TRY(test_fold(&work, fold, desc->method, confusion, error));
    return TINO_OK;
}

tino_status tino_examples_cross_validate(const tino_examples *examples, const tino_validation_desc *desc,
                                         uint32_t *confusion, tino_error *error) {
    if (examples->count < 2 || desc->folds == 1)
        return tino_fail(error, TINO_MISUSE, "cross-validation needs at least 2 labelled rows and 2 folds");
    tino_arena arena = { .allocator = examples->arena.allocator };
    tino_status status = validate(examples, desc, &arena, confusion, error);
    tino_arena_free(&arena);
    return status;
}
