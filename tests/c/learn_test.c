#include "base/error.h"
#include "test.h"
#include "tino/learn_formats.h"

#include <string.h>

static const tino_attribute ATTRIBUTES[] = { { .name = "enemy" }, { .name = "health" } };
static const tino_schema SCHEMA = { ATTRIBUTES, 2, "choice" };

static bool is_string(tino_datum datum, const char *string) {
    return tino_datum_compare(datum, tino_datum_string(string)) == 0;
}

static tino_prediction predict(const tino_tree *tree, const char *enemy, double health) {
    return tino_tree_predict(tree, (tino_datum[]){ tino_datum_string(enemy), tino_datum_number(health) });
}

TEST(learn_from_c_with_no_world) {
    tino_examples *examples;
    CHECK(tino_examples_create(NULL, &SCHEMA, &examples, NULL) == TINO_OK);
    for (int i = 0; i < 40; i++) {
        tino_datum values[] = { tino_datum_string(i % 2 ? "rat" : "orc"), tino_datum_number(i) };
        tino_datum label = tino_datum_string(i % 2 || i > 25 ? "fight" : "flee");
        CHECK(tino_examples_add(examples, values, label, 1, NULL) == TINO_OK);
    }
    CHECK(tino_examples_add(examples, (tino_datum[2]){ 0 }, (tino_datum){ 0 }, 1, NULL) == TINO_MISUSE);
    CHECK(tino_examples_count(examples) == 40);
    tino_tree *tree;
    CHECK(tino_tree_learn(examples, TINO_LEARN_TUNED, &tree, NULL) == TINO_OK);
    tino_examples_destroy(examples);
    CHECK(is_string(predict(tree, "orc", 10).label, "flee") && is_string(predict(tree, "orc", 30).label, "fight"));
    tino_prediction unseen = predict(tree, "imp", 10);
    CHECK(is_string(unseen.label, "fight") && unseen.node == 0 && unseen.share == 27.0 / 40);
    tino_tree_destroy(tree);
}

TEST(learn_checks_a_tree_written_in_c) {
    tino_datum labels[] = { tino_datum_string("flee"), tino_datum_string("fight") };
    tino_tree_node nodes[] = {
        { .split = TINO_TREE_AT_THRESHOLD, .attribute = 1, .threshold = 20 },
        { .label = 0 },
        { .label = 1 },
    };
    tino_tree_desc desc = { .schema = SCHEMA, .labels = labels, .label_count = 2, .nodes = nodes, .node_count = 3 };
    tino_tree *tree;
    CHECK(tino_tree_create(NULL, &desc, &tree, NULL) == TINO_OK);
    CHECK(predict(tree, "", 20).node == 1 && predict(tree, "", 21).node == 2);
    tino_tree_destroy(tree);
    desc.node_count = 2;
    tino_error error;
    CHECK(tino_tree_create(NULL, &desc, &tree, &error) == TINO_BAD_DEF && !tree);
    CHECK(strstr(error.message, "needs two children"));
}

// Everything that one job below makes.
typedef struct {
    tino_allocator allocator;
    tino_text csv, saved;
    tino_table *table;
    tino_examples *examples;
    tino_tree *trees[2];
    tino_learner *learner;
    tino_learn_restored restored;
} workshop;

static tino_status clear(workshop *shop, tino_status status) {
    tino_text_free(&shop->csv);
    tino_text_free(&shop->saved);
    tino_table_destroy(shop->table);
    tino_examples_destroy(shop->examples);
    tino_tree_destroy(shop->trees[0]);
    tino_tree_destroy(shop->trees[1]);
    tino_learner_destroy(shop->learner);
    tino_tree_destroy(shop->restored.tree);
    tino_learner_destroy(shop->restored.learner);
    return status;
}

static tino_status use_a_table(workshop *shop) {
    tino_text_format(&shop->csv, "few,many,number,y\n");
    for (int i = 0; i < 150; i++)
        tino_text_format(&shop->csv, "f%d,m%d,%d,%d\n", i % 3, i % 100, i % 17, (i % 3 + (i % 17 > 8)) % 3);
    tino_table_desc desc = { .allocator = shop->allocator };
    TINO_TRY(tino_table_parse(shop->csv.data, shop->csv.length, &desc, &shop->table, NULL));
    TINO_TRY(tino_table_examples(shop->table, "y", &shop->examples, NULL));
    double gains[3];
    uint32_t confusion[3][3];
    TINO_TRY(tino_examples_gains(shop->examples, gains, NULL));
    TINO_TRY(tino_examples_cross_validate(shop->examples, &(tino_validation_desc){ .folds = 2 }, *confusion, NULL));
    TINO_TRY(tino_tree_learn(shop->examples, TINO_LEARN_ID3, &shop->trees[0], NULL));
    TINO_TRY(tino_tree_learn(shop->examples, TINO_LEARN_TUNED, &shop->trees[1], NULL));
    TINO_TRY(tino_tree_save(shop->trees[1], &shop->saved, NULL));
    TINO_TRY(tino_learn_restore(&shop->allocator, shop->saved.data, shop->saved.length, &shop->restored, NULL));
    CHECK(confusion[0][0] + confusion[1][1] + confusion[2][2] > 140);
    CHECK(tino_tree_describe(shop->restored.tree)->node_count == tino_tree_describe(shop->trees[1])->node_count);
    return TINO_OK;
}

static tino_status use_a_learner(workshop *shop) {
    tino_learner_desc desc = { .schema = SCHEMA, .memory = 6 };
    TINO_TRY(tino_learner_create(&shop->allocator, &desc, &shop->learner, NULL));
    for (int i = 0; i < 9; i++) {
        tino_datum values[] = { i < 5 ? tino_datum_number(i) : tino_datum_string("orc"), tino_datum_number(i) };
        TINO_TRY(tino_learner_observe(shop->learner, values, tino_datum_boolean(i > 6), 1 + i, NULL));
    }
    TINO_TRY(tino_learner_save(shop->learner, &shop->saved, NULL));
    TINO_TRY(tino_learn_restore(&shop->allocator, shop->saved.data, shop->saved.length, &shop->restored, NULL));
    const tino_tree *tree;
    TINO_TRY(tino_learner_tree(shop->restored.learner, &tree, NULL));
    CHECK(predict(tree, "orc", 8).label.boolean && !predict(tree, "orc", 5).label.boolean);
    return TINO_OK;
}

static tino_status table_job(tino_allocator allocator) {
    workshop shop = { .allocator = allocator, .saved.allocator = allocator };
    return clear(&shop, use_a_table(&shop));
}

static tino_status learner_job(tino_allocator allocator) {
    workshop shop = { .allocator = allocator, .saved.allocator = allocator };
    return clear(&shop, use_a_learner(&shop));
}

TEST(learn_survives_each_failed_allocation) {
    test_each_allocation(table_job);
    test_each_allocation(learner_job);
}

TEST(learner_allocates_nothing_to_predict_again) {
    test_heap heap = { 0 };
    tino_allocator allocator = test_allocator(&heap);
    tino_learner *learner;
    const tino_tree *tree;
    CHECK(tino_learner_create(&allocator, &(tino_learner_desc){ .schema = SCHEMA }, &learner, NULL) == TINO_OK);
    CHECK(tino_learner_observe(learner, (tino_datum[2]){ 0 }, tino_datum_string("flee"), 1, NULL) == TINO_OK);
    CHECK(tino_learner_tree(learner, &tree, NULL) == TINO_OK);
    size_t allocations = heap.allocations;
    CHECK(tino_learner_tree(learner, &tree, NULL) == TINO_OK && is_string(predict(tree, "orc", 1).label, "flee"));
    CHECK(heap.allocations == allocations);
    tino_learner_destroy(learner);
}
