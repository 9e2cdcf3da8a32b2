// Any bytes as a saved tree or learner. One that reads must predict at every node, and save.
#include "tino/learn_formats.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use(const tino_tree *tree) {
    const tino_tree_desc *desc = tino_tree_describe(tree);
    for (uint32_t node = 0; node < desc->node_count; node++) {
        double share = tino_tree_answer(tree, tino_tree_follow(tree, node, tino_datum_number(1))).share;
        if (!(share >= 0 && share <= 1))
            abort();
    }
    tino_text text = { 0 };
    if (tino_tree_save(tree, &text, NULL) != TINO_OK)
        abort();
    tino_text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tino_learn_restored restored;
    if (tino_learn_restore(NULL, (const char *)data, size, &restored, NULL) != TINO_OK)
        return 0;
    const tino_tree *tree = restored.tree;
    if (restored.learner && tino_learner_tree(restored.learner, &tree, NULL) != TINO_OK)
        abort();
    if (tree)
        use(tree);
    tino_tree_destroy(restored.tree);
    tino_learner_destroy(restored.learner);
    return 0;
}
