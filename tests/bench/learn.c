// Times both methods on a table whose last column is the target. learn.py runs it.
//   bench_learn TABLE.csv
// Prints a line for each method: its name, CPU seconds, the peak bytes that learning took, and the tree's nodes.
#include "tino/learn_formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    size_t live, peak;
} meter;

static void *metered_resize(void *context, void *block, size_t old_size, size_t new_size) {
    meter *bytes = context;
    bytes->live += new_size - old_size;
    if (bytes->live > bytes->peak)
        bytes->peak = bytes->live;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void check(tino_status status, const tino_error *error) {
    if (status == TINO_OK)
        return;
    fprintf(stderr, "bench_learn: %s\n", error->message);
    exit(EXIT_FAILURE);
}

static tino_examples *load(const char *path, tino_allocator allocator) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    tino_text text = { 0 };
    char piece[BUFSIZ];
    for (size_t length; (length = fread(piece, 1, sizeof piece, file)) > 0;)
        tino_text_add(&text, piece, length);
    fclose(file);

    tino_error error;
    tino_table *table;
    tino_examples *examples;
    check(tino_table_parse(text.data, text.length, &(tino_table_desc){ .allocator = allocator }, &table, &error),
          &error);
    check(tino_table_examples(table, tino_table_name(table, tino_table_columns(table) - 1), &examples, &error), &error);
    tino_table_destroy(table);
    tino_text_free(&text);
    return examples;
}

static void measure(const tino_examples *examples, const char *name, tino_learn_method method, meter *bytes) {
    size_t before = bytes->peak = bytes->live;
    tino_error error;
    tino_tree *tree;
    clock_t start = clock();
    check(tino_tree_learn(examples, method, &tree, &error), &error);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("%s %f %zu %u\n", name, seconds, bytes->peak - before, (unsigned)tino_tree_describe(tree)->node_count);
    tino_tree_destroy(tree);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: bench_learn TABLE.csv\n");
        return EXIT_FAILURE;
    }
    meter bytes = { 0 };
    tino_examples *examples = load(argv[1], (tino_allocator){ metered_resize, &bytes });
    measure(examples, "id3", TINO_LEARN_ID3, &bytes);
    measure(examples, "tree", TINO_LEARN_TUNED, &bytes);
    tino_examples_destroy(examples);
    return EXIT_SUCCESS;
}
