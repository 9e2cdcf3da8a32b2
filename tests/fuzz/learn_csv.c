// Any bytes as a table. One that reads is learned from by both methods, and the trees must save and come back.
#include "tino/learn_formats.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void learn_and_save(const tino_examples *examples, tino_learn_method method) {
    tino_tree *tree;
    tino_text text = { 0 };
    tino_learn_restored restored;
    if (tino_tree_learn(examples, method, &tree, NULL) != TINO_OK || tino_tree_save(tree, &text, NULL) != TINO_OK ||
        tino_learn_restore(NULL, text.data, text.length, &restored, NULL) != TINO_OK)
        abort();
    tino_tree_destroy(restored.tree);
    tino_text_free(&text);
    tino_tree_destroy(tree);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tino_table *table;
    if (tino_table_parse((const char *)data, size, NULL, &table, NULL) != TINO_OK)
        return 0;
    tino_examples *examples;
    const char *target = tino_table_name(table, tino_table_columns(table) - 1);
    if (tino_table_examples(table, target, &examples, NULL) == TINO_OK && tino_examples_count(examples) > 0) {
        learn_and_save(examples, TINO_LEARN_ID3);
        learn_and_save(examples, TINO_LEARN_TUNED);
    }
    tino_examples_destroy(examples);
    tino_table_destroy(table);
    return 0;
}
