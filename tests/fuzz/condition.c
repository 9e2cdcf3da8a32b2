// Any text is either refused, or is a condition whose compiled tests agree with its tree of terms.
#include "behaviour/definition.h"
#include "expr/ranges.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const tino_named_value VARIABLES[] = {
    { "x", { .type = TINO_NUMBER } },    { "y", { .type = TINO_NUMBER } }, { "on", { .type = TINO_BOOLEAN } },
    { "mood", { .type = TINO_STRING } }, { "foe", { .type = TINO_REF } },
};
static const tino_named_value CONSTANT = { "k", { .number = 3 } };

static void compare(const tino_behaviour *behaviour) {
    static const double SAMPLES[] = { 0, -1, 0.5, 3, INFINITY, -INFINITY, NAN };
    uint32_t strings[TINO_MAX_TERMS + 1];
    for (uint32_t i = 0; i < TINO_COUNT_OF(strings); i++)
        strings[i] = i + 1;
    const tino_expr_scope scope = { .terms = behaviour->pool.terms.items,
                                    .constants = &CONSTANT.value.number,
                                    .strings = strings };
    const tino_allocator allocator = { 0 };
    const uint64_t active = 3;
    uint32_t root = behaviour->formulas.items[1].root;
    uint32_t start = 0;
    tino_tests tests = { 0 };
    if (!tino_tests_compile(&tests, &allocator, &scope, root, TINO_JUMP_END | true, TINO_JUMP_END, &start))
        abort();
    for (size_t i = 0; i < TINO_COUNT_OF(SAMPLES) * TINO_COUNT_OF(SAMPLES); i++) {
        const double values[] = { SAMPLES[i % TINO_COUNT_OF(SAMPLES)], SAMPLES[i / TINO_COUNT_OF(SAMPLES)],
                                  (double)(i % 2), (double)(1 + i % 3), (double)(i % 5) };
        if (tino_tests_run(tests.items, start, &scope, values, &active) !=
            (tino_expr_value(&scope, root, values, &active) != 0))
            abort();
    }
    tino_free(&allocator, tests.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tino_text text = { 0 };
    tino_text_add(&text, (const char *)bytes, size);
    tino_builder *builder = tino_builder_create(NULL);
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_RULES,
                                                  .name = "fuzz",
                                                  .variables = { VARIABLES, TINO_COUNT_OF(VARIABLES) },
                                                  .constants = { &CONSTANT, 1 } });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_RULE, .name = "a", .when.text = text.data });
    tino_builder_close(builder);
    tino_builder_close(builder);
    tino_behaviour *behaviour = NULL;
    tino_error error;
    // The world's variables have no type until a world is met.
    if (tino_builder_finish(builder, &behaviour, &error) == TINO_OK && behaviour->pool.world_names.list.count == 0)
        compare(behaviour);
    tino_behaviour_release(behaviour);
    tino_text_free(&text);
    return 0;
}
