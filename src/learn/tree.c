// A finished tree: checking and copying its description, and predicting.
#include "base/error.h"
#include "learn/datum.h"

#include <stdlib.h>

// A way from a node to a child. The two of a split at a threshold have no value.
typedef struct {
    const tino_datum *value;
    uint32_t child;
} branch;

struct tino_tree {
    tino_arena arena;
    tino_tree_desc desc;
    branch *branches;       ///< each node's together, in order of value
    uint32_t *first_branch; ///< by node, and one more for the end of the last node's
};

static tino_status bad_node(tino_error *error, uint32_t node, const char *fault) {
    return tino_fail(error, TINO_BAD_DEF, "node %u %s", (unsigned)node, fault);
}

// Checking ------------------------------------------------------------------------------------------------------------

// Depth first, a node's parent is the node before it or one of that node's ancestors.
static bool in_order(const tino_tree_node *nodes, uint32_t index) {
    uint32_t ancestor = index - 1;
    while (ancestor > nodes[index].parent)
        ancestor = nodes[ancestor].parent;
    return ancestor == nodes[index].parent;
}

static tino_status check_way_in(const tino_tree_desc *desc, uint32_t index, tino_error *error) {
    const tino_tree_node *node = &desc->nodes[index];
    if (index == 0 ? node->parent != 0 : !in_order(desc->nodes, index))
        return bad_node(error, index, "is not in depth-first order");
    if (index > 0 && desc->nodes[node->parent].split == TINO_TREE_LEAF)
        return bad_node(error, index, "has a leaf for a parent");
    bool by_value = index > 0 && desc->nodes[node->parent].split == TINO_TREE_BY_VALUE;
    if (by_value != (node->value_count > 0))
        return bad_node(error, index, "must have values if, and only if, its parent splits by value");
    for (uint32_t i = 0; i < node->value_count; i++) {
        if (node->values[i] >= desc->value_count)
            return bad_node(error, index, "has an unknown value");
    }
    return TINO_OK;
}

static tino_status check_node(const tino_tree_desc *desc, uint32_t index, tino_error *error) {
    const tino_tree_node *node = &desc->nodes[index];
    if (node->label >= desc->label_count)
        return bad_node(error, index, "has an unknown label");
    if ((unsigned)node->split > TINO_TREE_AT_THRESHOLD)
        return bad_node(error, index, "has an unknown kind of split");
    if (node->split != TINO_TREE_LEAF && node->attribute >= desc->schema.attribute_count)
        return bad_node(error, index, "tests an unknown attribute");
    if (node->split == TINO_TREE_AT_THRESHOLD && isnan(node->threshold))
        return bad_node(error, index, "has NaN for a threshold");
    const double heaviest = (double)TINO_LEARN_MAX_WEIGHT * TINO_LEARN_MAX_ROWS;
    for (uint32_t i = 0; i < node->count_count; i++) {
        tino_tree_count count = node->counts[i];
        if (count.label >= desc->label_count || (i > 0 && count.label <= node->counts[i - 1].label))
            return bad_node(error, index, "must count known labels, in order");
        if (!(count.weight > 0 && count.weight <= heaviest))
            return bad_node(error, index, "has a count that is out of range");
    }
    return check_way_in(desc, index, error);
}

static tino_status check_labels(const tino_tree_desc *desc, tino_arena *arena, tino_error *error) {
    if (desc->label_count > TINO_LEARN_MAX_LABELS)
        return tino_fail(error, TINO_LIMIT, "there are more different labels than the limit of %d",
                         TINO_LEARN_MAX_LABELS);
    tino_datum *sorted = tino_arena_copy(arena, desc->labels, desc->label_count, sizeof *sorted);
    if (!sorted)
        return tino_no_memory(error);
    qsort(sorted, desc->label_count, sizeof *sorted, tino_datum_order);
    for (uint32_t i = 1; i < desc->label_count; i++) {
        if (tino_datum_compare(sorted[i - 1], sorted[i]) == 0)
            return tino_fail(error, TINO_BAD_DEF, "a label is listed twice");
    }
    return TINO_OK;
}

// Copying -------------------------------------------------------------------------------------------------------------

static tino_status copy_data(tino_arena *arena, const tino_datum **data, uint32_t count, tino_error *error) {
    tino_datum *copy = tino_arena_copy(arena, *data, count, sizeof *copy);
    if (!copy)
        return tino_no_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        if (tino_datum_is_missing(copy[i]))
            return tino_fail(error, TINO_BAD_DEF, "a label or a branch's value is missing");
        if (!tino_datum_keep(arena, &copy[i]))
            return tino_no_memory(error);
    }
    *data = copy;
    return TINO_OK;
}

static bool copy_nodes(tino_tree *tree) {
    tino_arena *arena = &tree->arena;
    tino_tree_node *nodes = tino_arena_copy(arena, tree->desc.nodes, tree->desc.node_count, sizeof *nodes);
    for (uint32_t i = 0; nodes && i < tree->desc.node_count; i++) {
        nodes[i].values = tino_arena_copy(arena, nodes[i].values, nodes[i].value_count, sizeof *nodes[i].values);
        nodes[i].counts = tino_arena_copy(arena, nodes[i].counts, nodes[i].count_count, sizeof *nodes[i].counts);
        if (!nodes[i].values || !nodes[i].counts)
            return false;
    }
    tree->desc.nodes = nodes;
    return nodes != NULL;
}

// Branches ------------------------------------------------------------------------------------------------------------

static uint32_t ways_in(const tino_tree_node *node) {
    return node->value_count > 0 ? node->value_count : 1;
}

// Each node's entry in `first_branch` is first set to the end of its branches, which are then filled from the back.
static bool list_branches(tino_tree *tree) {
    const tino_tree_desc *desc = &tree->desc;
    uint32_t *first = tree->first_branch = tino_arena_alloc(&tree->arena, (size_t)desc->node_count + 1, sizeof *first);
    if (!first)
        return false;
    uint64_t total = 0;
    for (uint32_t i = 1; i < desc->node_count; i++) {
        first[desc->nodes[i].parent] += ways_in(&desc->nodes[i]);
        total += ways_in(&desc->nodes[i]);
    }
    tree->branches = total <= UINT32_MAX ? tino_arena_alloc(&tree->arena, (size_t)total, sizeof(branch)) : NULL;
    if (!tree->branches)
        return false;
    for (uint32_t i = 0; i < desc->node_count; i++)
        first[i + 1] += first[i];
    for (uint32_t i = desc->node_count - 1; i > 0; i--) {
        const tino_tree_node *node = &desc->nodes[i];
        for (uint32_t way = ways_in(node); way-- > 0;) {
            const tino_datum *value = node->value_count > 0 ? &desc->values[node->values[way]] : NULL;
            tree->branches[--first[node->parent]] = (branch){ value, i };
        }
    }
    return true;
}

static int branch_order(const void *a, const void *b) {
    return tino_datum_compare(*((const branch *)a)->value, *((const branch *)b)->value);
}

static bool strictly_ascending(const branch *branches, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        if (branch_order(&branches[i - 1], &branches[i]) >= 0)
            return false;
    }
    return true;
}

static tino_status order_branches(tino_tree *tree, uint32_t index, tino_error *error) {
    branch *branches = &tree->branches[tree->first_branch[index]];
    uint32_t count = tree->first_branch[index + 1] - tree->first_branch[index];
    tino_tree_split split = tree->desc.nodes[index].split;
    if (split == TINO_TREE_AT_THRESHOLD && count != 2)
        return bad_node(error, index, "has a threshold, so it needs two children");
    if (split != TINO_TREE_BY_VALUE)
        return TINO_OK;
    if (count == 0)
        return bad_node(error, index, "splits by value, but has no children");
    if (strictly_ascending(branches, count))
        return TINO_OK;
    qsort(branches, count, sizeof *branches, branch_order);
    return strictly_ascending(branches, count) ? TINO_OK : bad_node(error, index, "has two branches for one value");
}

static tino_status build(tino_tree *tree, const tino_tree_desc *desc, tino_error *error) {
    if (desc->node_count == 0)
        return tino_fail(error, TINO_BAD_DEF, "a tree needs a node");
    tree->desc = *desc;
    TINO_TRY(tino_schema_copy(&desc->schema, &tree->arena, &tree->desc.schema, TINO_BAD_DEF, error));
    TINO_TRY(check_labels(desc, &tree->arena, error));
    for (uint32_t i = 0; i < desc->node_count; i++)
        TINO_TRY(check_node(desc, i, error));
    TINO_TRY(copy_data(&tree->arena, &tree->desc.labels, desc->label_count, error));
    TINO_TRY(copy_data(&tree->arena, &tree->desc.values, desc->value_count, error));
    if (!copy_nodes(tree) || !list_branches(tree))
        return tino_no_memory(error);
    for (uint32_t i = 0; i < desc->node_count; i++)
        TINO_TRY(order_branches(tree, i, error));
    return TINO_OK;
}

tino_status tino_tree_create(const tino_allocator *allocator, const tino_tree_desc *desc, tino_tree **tree,
                             tino_error *error) {
    *tree = tino_owner_create(allocator, sizeof **tree);
    tino_status status = *tree ? build(*tree, desc, error) : tino_no_memory(error);
    if (status != TINO_OK) {
        tino_tree_destroy(*tree);
        *tree = NULL;
    }
    return status;
}

void tino_tree_destroy(tino_tree *tree) {
    if (tree)
        tino_owner_destroy(&tree->arena);
}

const tino_tree_desc *tino_tree_describe(const tino_tree *tree) {
    return &tree->desc;
}

// Predicting ----------------------------------------------------------------------------------------------------------

uint32_t tino_tree_follow(const tino_tree *tree, uint32_t node, tino_datum value) {
    TINO_ASSERT(node < tree->desc.node_count);
    const branch *branches = &tree->branches[tree->first_branch[node]];
    if (tree->desc.nodes[node].split == TINO_TREE_AT_THRESHOLD) {
        bool is_number = value.type == TINO_DATUM_NUMBER && !isnan(value.number);
        return is_number ? branches[value.number > tree->desc.nodes[node].threshold].child : node;
    }
    uint32_t count = tree->first_branch[node + 1] - tree->first_branch[node];
    const branch *found = bsearch(&(branch){ .value = &value }, branches, count, sizeof *branches, branch_order);
    return found ? found->child : node;
}

static double share_of(const tino_tree_node *node, uint32_t label) {
    double total = 0, part = 0;
    for (uint32_t i = 0; i < node->count_count; i++) {
        total += node->counts[i].weight;
        part += node->counts[i].label == label ? node->counts[i].weight : 0;
    }
    return part / total;
}

tino_prediction tino_tree_answer(const tino_tree *tree, uint32_t node) {
    TINO_ASSERT(node < tree->desc.node_count);
    const tino_tree_node *stop = &tree->desc.nodes[node];
    const tino_tree_node *counted = stop->count_count > 0 ? stop : &tree->desc.nodes[stop->parent];
    double share = counted->count_count > 0 ? share_of(counted, stop->label) : stop->split == TINO_TREE_LEAF;
    return (tino_prediction){ tree->desc.labels[stop->label], share, node };
}

tino_prediction tino_tree_predict(const tino_tree *tree, const tino_datum *values) {
    uint32_t node = 0;
    while (tree->desc.nodes[node].split != TINO_TREE_LEAF) {
        uint32_t child = tino_tree_follow(tree, node, values[tree->desc.nodes[node].attribute]);
        if (child == node)
            break;
        node = child;
    }
    return tino_tree_answer(tree, node);
}
