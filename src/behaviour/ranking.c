// Puts each node's rules in the order in which its policy prefers them.
#include "base/error.h"
#include "behaviour/definition.h"

#include <stdlib.h>

typedef struct {
    double score;
    uint32_t rule;
} contender;

static int compare_contenders(const void *left, const void *right) {
    const contender *a = left;
    const contender *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->rule < b->rule ? -1 : 1;
}

// The operands of the outermost `and`. Brackets make one operand of what they hold.
static uint32_t count_operands(const tino_behaviour *behaviour, const tino_formula *condition) {
    if (!condition->text)
        return condition->hook ? 1 : 0;
    const tino_term *terms = behaviour->pool.terms.items;
    uint32_t count = 1;
    const tino_term *term = &terms[condition->root];
    for (; term->op == TINO_OP_AND && (count == 1 || !term->bracketed); term = &terms[term->left])
        count++;
    return count;
}

static double score_of(const tino_behaviour *behaviour, tino_policy policy, uint32_t rule) {
    const tino_node *node = &behaviour->nodes.items[rule];
    if (policy == TINO_POLICY_PRIORITY)
        return node->desc.priority;
    if (policy == TINO_POLICY_SPECIFIC)
        return count_operands(behaviour, &behaviour->formulas.items[node->when]);
    return -(double)rule;
}

static void mark_contests(tino_node *nodes, tino_numbers ranked) {
    for (uint32_t first = 0, end = 0; first < ranked.count; first = end) {
        bool weighted = false;
        for (; end < ranked.count && nodes[ranked.items[end]].score == nodes[ranked.items[first]].score; end++)
            weighted |= nodes[ranked.items[end]].desc.weight > 0;
        for (uint32_t i = first; i < end; i++)
            nodes[ranked.items[i]].contested = weighted && end - first > 1;
    }
}

static bool rank(tino_behaviour *behaviour, uint32_t chooser, contender *contenders) {
    tino_node *nodes = behaviour->nodes.items;
    uint32_t count = 0;
    for (uint32_t rule = chooser + 1; rule < nodes[chooser].end; rule = nodes[rule].end) {
        nodes[rule].score = score_of(behaviour, nodes[chooser].desc.policy, rule);
        nodes[chooser].has_commits |= nodes[rule].desc.commit;
        contenders[count++] = (contender){ nodes[rule].score, rule };
    }
    qsort(contenders, count, sizeof *contenders, compare_contenders);
    uint32_t *ranked = tino_arena_alloc(&behaviour->arena, count, sizeof *ranked);
    if (!ranked)
        return false;
    for (uint32_t i = 0; i < count; i++)
        ranked[i] = contenders[i].rule;
    nodes[chooser].ranked = (tino_numbers){ ranked, count };
    nodes[chooser].chooser = behaviour->choosers.count;
    mark_contests(nodes, nodes[chooser].ranked);
    return TINO_PUSH(&behaviour->arena.allocator, &behaviour->choosers, chooser);
}

tino_status tino_behaviour_rank_rules(tino_behaviour *behaviour, tino_error *error) {
    contender *contenders = tino_alloc(&behaviour->arena.allocator, behaviour->nodes.count, sizeof *contenders);
    bool ranked = contenders != NULL;
    for (uint32_t node = 0; ranked && node < behaviour->nodes.count; node++) {
        if (behaviour->nodes.items[node].pick == TINO_PICK_RULES)
            ranked = rank(behaviour, node, contenders);
    }
    tino_free(&behaviour->arena.allocator, contenders);
    return ranked ? TINO_OK : tino_no_memory(error);
}
