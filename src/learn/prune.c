// Pessimistic pruning, after C4.5: a leaf is expected to err as often as the top of a confidence interval round its
// rate of errors on its own rows, so leaves with few rows promise little.
#include "learn/training.h"

static const double CONFIDENCE = 0.25;               // the chance that the true rate is above the bound
static const double DEVIATIONS = 0.6744897501960817; // the normal distribution's, for that chance
static const double ROUNDING = 1e-9;                 // of a node's weight

// What a node's children add up to.
typedef struct {
    double weight;
    double agreeing; ///< the weight in them of the node's own label
    double expected_errors;
    double errors; ///< that they make on their own rows
    bool cut;
    uint32_t new_place;
} tally;

// The upper bound on the rate of errors: exact for none, and from one up Wilson's, corrected for continuity.
static double error_rate_bound(double errors, double rows) {
    if (errors + 0.5 >= rows)
        return 1;
    double with_none = 1 - pow(CONFIDENCE, 1 / rows);
    if (errors == 0)
        return with_none;
    double rate = fmin((fmax(errors, 1) + 0.5) / rows, 1), spread = DEVIATIONS * DEVIATIONS / rows;
    double bound = (rate + spread / 2 + sqrt(spread * (rate * (1 - rate) + spread / 4))) / (1 + spread);
    return errors >= 1 ? bound : with_none + errors * (bound - with_none);
}

static double total_weight(const tino_tree_node *node) {
    double weight = 0;
    for (uint32_t i = 0; i < node->count_count; i++)
        weight += node->counts[i].weight;
    return weight;
}

// Decides whether to cut the node's children, which have all been tallied, and adds it to its parent's tally.
static void judge(const tino_tree_node *nodes, uint32_t index, tino_node_notes notes, tally *tallies) {
    const tino_tree_node *node = &nodes[index];
    tally *below = &tallies[index];
    double weight = total_weight(node), row_weight = weight / notes.rows;
    double agreeing = tino_weight_of(node->counts, node->count_count, node->label);
    double errors = weight - agreeing;
    double expected_errors = weight * error_rate_bound(errors / row_weight, notes.rows);

    if (node->split != TINO_TREE_LEAF) {
        // Rows that lack the value stop at the node, and fare as they would if it were a leaf.
        double stopped = weight - below->weight, stopped_errors = stopped - (agreeing - below->agreeing);
        double split_errors = below->errors + stopped_errors;
        double split_expected = below->expected_errors + stopped_errors + stopped / weight * (expected_errors - errors);
        // Splits that gain nothing alone but are exact together, as for XOR, are no accident, however few the rows.
        bool exact_together = notes.no_gain && split_errors <= ROUNDING * weight;
        below->cut = !exact_together && expected_errors <= split_expected + ROUNDING * weight;
        if (!below->cut) {
            errors = split_errors;
            expected_errors = fmin(split_expected, expected_errors);
        }
    }
    if (index == 0)
        return;
    tally *parent = &tallies[node->parent];
    parent->weight += weight;
    parent->agreeing += tino_weight_of(node->counts, node->count_count, nodes[node->parent].label);
    parent->errors += errors;
    parent->expected_errors += expected_errors;
}

uint32_t tino_prune(tino_arena *arena, tino_tree_node *nodes, const tino_node_notes *notes, uint32_t count) {
    tally *tallies = tino_arena_alloc(arena, count, sizeof *tallies);
    if (!tallies)
        return 0;
    for (uint32_t i = count; i-- > 0;)
        judge(nodes, i, notes[i], tallies);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        tino_tree_node node = nodes[i];
        if (i > 0 && tallies[node.parent].cut) {
            tallies[i].cut = true;
            continue;
        }
        if (tallies[i].cut) {
            node.split = TINO_TREE_LEAF;
            node.attribute = 0;
            node.threshold = 0;
        }
        node.parent = tallies[node.parent].new_place;
        tallies[i].new_place = kept;
        nodes[kept++] = node;
    }
    return kept;
}
