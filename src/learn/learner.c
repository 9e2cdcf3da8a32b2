// Learning during play: a ring of the latest examples, and a tree that is learned again when it is asked for.
#include "base/error.h"
#include "learn/training.h"

#include <string.h>

enum {
    DEFAULT_MEMORY = 100
};

// One block: the bytes of its strings follow `values`.
typedef struct {
    double weight;
    tino_datum label;
    tino_datum values[];
} memory;

struct tino_learner {
    tino_arena arena;
    tino_learner_desc desc;
    TINO_ARRAY(memory *) ring;
    uint32_t oldest;
    tino_tree *tree; ///< NULL when it is out of date
};

tino_status tino_learner_create(const tino_allocator *allocator, const tino_learner_desc *desc, tino_learner **learner,
                                tino_error *error) {
    *learner = NULL;
    if (desc->memory > TINO_LEARN_MAX_MEMORY)
        return tino_fail(error, TINO_LIMIT, "the memory is larger than the limit of %d", TINO_LEARN_MAX_MEMORY);
    tino_learner *made = tino_owner_create(allocator, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->desc.memory = desc->memory ? desc->memory : DEFAULT_MEMORY;
    made->desc.method = desc->method;
    tino_status status = tino_schema_copy(&desc->schema, &made->arena, &made->desc.schema, TINO_MISUSE, error);
    if (status == TINO_OK)
        *learner = made;
    else
        tino_learner_destroy(made);
    return status;
}

void tino_learner_destroy(tino_learner *learner) {
    if (!learner)
        return;
    for (uint32_t i = 0; i < learner->ring.count; i++)
        tino_free(&learner->arena.allocator, learner->ring.items[i]);
    tino_free(&learner->arena.allocator, learner->ring.items);
    tino_tree_destroy(learner->tree);
    tino_owner_destroy(&learner->arena);
}

const tino_learner_desc *tino_learner_describe(const tino_learner *learner) {
    return &learner->desc;
}

static size_t string_bytes(tino_datum datum) {
    return datum.type == TINO_DATUM_STRING ? (size_t)datum.length + 1 : 0;
}

// Copies a string to `*room`, which is zeroed, and moves that past it.
static tino_datum copy_to(char **room, tino_datum datum) {
    if (tino_datum_is_missing(datum))
        return (tino_datum){ 0 };
    if (datum.type == TINO_DATUM_STRING) {
        datum.string = datum.length > 0 ? memcpy(*room, datum.string, datum.length) : *room;
        *room += string_bytes(datum);
    }
    return datum;
}

static memory *make_memory(const tino_learner *learner, const tino_datum *values, tino_datum label, double weight) {
    uint32_t count = learner->desc.schema.attribute_count;
    size_t size = sizeof(memory) + count * sizeof *values + string_bytes(label);
    for (uint32_t i = 0; i < count; i++)
        size += string_bytes(values[i]);
    memory *made = tino_alloc(&learner->arena.allocator, 1, size);
    if (!made)
        return NULL;
    char *room = (char *)&made->values[count];
    made->weight = weight;
    made->label = copy_to(&room, label);
    for (uint32_t i = 0; i < count; i++)
        made->values[i] = copy_to(&room, values[i]);
    return made;
}

tino_status tino_learner_observe(tino_learner *learner, const tino_datum *values, tino_datum label, double weight,
                                 tino_error *error) {
    if (weight == 0)
        return TINO_OK;
    TINO_TRY(tino_check_example(label, weight, error));
    const tino_allocator *allocator = &learner->arena.allocator;
    memory *newest = make_memory(learner, values, label, weight);
    if (!newest)
        return tino_no_memory(error);
    if (learner->ring.count == learner->desc.memory) {
        tino_free(allocator, learner->ring.items[learner->oldest]);
        learner->ring.items[learner->oldest] = newest;
        learner->oldest = (learner->oldest + 1) % learner->ring.count;
    } else if (!TINO_PUSH(allocator, &learner->ring, newest)) {
        tino_free(allocator, newest);
        return tino_no_memory(error);
    }
    tino_tree_destroy(learner->tree);
    learner->tree = NULL;
    return TINO_OK;
}

uint32_t tino_learner_count(const tino_learner *learner) {
    return learner->ring.count;
}

tino_observation tino_learner_recall(const tino_learner *learner, uint32_t index) {
    TINO_ASSERT(index < learner->ring.count);
    const memory *recalled = learner->ring.items[(learner->oldest + index) % learner->ring.count];
    return (tino_observation){ recalled->values, recalled->label, recalled->weight };
}

static tino_status learn_from_memory(tino_learner *learner, tino_examples *examples, tino_error *error) {
    for (uint32_t i = 0; i < learner->ring.count; i++) {
        tino_observation seen = tino_learner_recall(learner, i);
        TINO_TRY(tino_examples_add(examples, seen.values, seen.label, seen.weight, error));
    }
    // Early in play every value has been seen once, which does not make it an id.
    tino_lesson lesson = { .examples = examples, .method = learner->desc.method, .keep_ids = true };
    return tino_lesson_learn(&lesson, &learner->tree, error);
}

tino_status tino_learner_tree(tino_learner *learner, const tino_tree **tree, tino_error *error) {
    *tree = learner->tree;
    if (learner->tree || learner->ring.count == 0)
        return TINO_OK;
    tino_examples *examples;
    TINO_TRY(tino_examples_create(&learner->arena.allocator, &learner->desc.schema, &examples, error));
    tino_status status = learn_from_memory(learner, examples, error);
    tino_examples_destroy(examples);
    *tree = learner->tree;
    return status;
}
