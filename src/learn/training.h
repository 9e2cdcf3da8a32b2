// What the stages of learning a tree share.
//
// The rows of a node are one range, the same in `rows` and in every numeric feature's `sorted`. Splitting a node
// reorders that range by child and keeps the order within each, so numbers are sorted only once.
//
// Amounts of information are in bits times weight: a node's entropy times its weight.
#ifndef TINO_LEARN_TRAINING_H
#define TINO_LEARN_TRAINING_H

#include "learn/examples.h"

/// A row in a list. It carries its label, which would be slow to fetch in the list's order.
typedef struct {
    uint64_t row : 26, label : 12;
    uint64_t rank : 26; ///< in `sorted`, among the column's different numbers; in `rows`, the child that it goes to
} tino_ranked_row;

enum {
    TINO_MISSING_RANK = (1 << 26) - 1
};

_Static_assert(TINO_LEARN_MAX_ROWS < (int)TINO_MISSING_RANK && TINO_LEARN_MAX_LABELS <= 1 << 12, "they fit their bits");

typedef enum {
    TINO_FEATURE_IGNORED,
    TINO_FEATURE_NUMERIC,
    TINO_FEATURE_NARROW, ///< so few values and labels that a node counts every pair of them, in `histogram`
    TINO_FEATURE_WIDE,   ///< a node gathers its rows by value
} tino_feature_kind;

/// A value, and its code in the examples.
typedef struct {
    tino_datum value;
    uint32_t code;
} tino_coded_value;

/// An attribute, made ready for training.
typedef struct {
    tino_feature_kind kind;
    const tino_column *column;
    tino_ranked_row *sorted;  ///< numeric: ascending, with the missing last
    tino_coded_value *values; ///< the others: ascending. A place here is called a rank.
    uint32_t *ranks;          ///< by code; `value_count` for the code of a missing value
    uint32_t value_count;
    uint32_t slot;    ///< narrow: its place among those. Its cells of `histogram` go by rank and then label.
    uint32_t *places; ///< by rank: the place in the tree's values, plus one; 0 until it has one
} tino_feature;

/// The rows of a node that have one value of a feature.
typedef struct {
    uint32_t rank;
    uint32_t first, count; ///< in `entries`
    uint32_t child;
    double weight, key;
} tino_group;

/// The node that is being split.
typedef struct {
    uint32_t begin, end;
    const tino_tree_count *counts;
    uint32_t count_count;
    double weight, information;
} tino_site;

typedef struct {
    const tino_examples *examples;
    bool tuned;
    tino_arena arena; ///< holds all that follows
    tino_ranked_row *rows;
    uint32_t row_count;
    tino_coded_value *labels; ///< ascending
    uint32_t label_count;
    uint16_t *row_labels; ///< by row: a place in `labels`
    tino_feature *features;
    uint32_t feature_count, numeric_count, narrow_count;
    double *whole_terms; ///< `tino_term` of 0 to `row_count`

    uint8_t *cells;        ///< by row and then narrow feature: which of the feature's cells the row adds to
    uint32_t *first_cells; ///< by narrow feature
    uint32_t cell_count;
    double *histogram;

    tino_group *groups;
    uint32_t group_count, entry_count;
    tino_tree_count *entries; ///< the groups' labels; one may come several times in a group
    uint32_t *by_code;        ///< scratch; zeros between uses
    double *by_label;         ///< likewise
    double *known;            ///< by label: the weight of the node's rows that have a value for the feature in hand
    double *left, *right;     ///< scratch, by label
    uint32_t *left_rows, *right_rows;

    uint32_t *child_starts, *child_next; ///< by child
    uint32_t *child_of_row;
    uint64_t *goes_second; ///< a bit for each row
    tino_ranked_row *spare;
} tino_training;

/// The best that a feature can do at a node.
typedef struct {
    bool found; ///< false if all the node's rows that have a value have the same one
    uint32_t attribute;
    double gain;
    double known_information; ///< of the rows that have a value
    double freedom;           ///< bits: how much choice there was of where to cut, with which to fit chance
    uint32_t place;           ///< at a threshold: that of the first row above it, in `sorted`
} tino_split;

/// `weight` times its base-2 logarithm. Labels whose weights sum to w hold term(w) less the sum of their terms.
static inline double tino_term(const tino_training *training, double weight) {
    if (!training->examples->weighted)
        return training->whole_terms[(int32_t)weight];
    return weight > 0 ? weight * log2(weight) : 0;
}

static inline double tino_row_weight(const tino_training *training, uint32_t row) {
    return training->examples->weighted ? training->examples->weights[row] : 1;
}

/// Scores at a node that differ by less than this are tied: the rest is rounding.
static inline double tino_tolerance(const tino_site *site) {
    const double bits = 1e-11;
    return bits * site->weight;
}

/// The weight of one label among counts.
static inline double tino_weight_of(const tino_tree_count *counts, uint32_t count, uint32_t label) {
    double weight = 0;
    for (uint32_t i = 0; i < count; i++)
        weight += counts[i].label == label ? counts[i].weight : 0;
    return weight;
}

/// Rows on two sides of a cut that moves, with their weights by label in the training's `left` and `right`.
typedef struct {
    double left, right; ///< the sides' weights
    double label_terms; ///< the sum of the terms of both sides' labels
    double information; ///< of all the rows together
} tino_sweep;

/// Starts with all the rows of the training's `known` on the right.
static inline tino_sweep tino_sweep_start(tino_training *training, const tino_site *site) {
    tino_sweep sweep = { 0 };
    for (uint32_t i = 0; i < site->count_count; i++) {
        uint32_t label = site->counts[i].label;
        training->left[label] = 0;
        training->right[label] = training->known[label];
        sweep.right += training->right[label];
        sweep.label_terms += tino_term(training, training->right[label]);
    }
    sweep.information = tino_term(training, sweep.right) - sweep.label_terms;
    return sweep;
}

static inline void tino_sweep_move(tino_training *training, tino_sweep *sweep, uint32_t label, double weight) {
    double left = training->left[label], right = training->right[label];
    sweep->label_terms += (tino_term(training, left + weight) - tino_term(training, left)) +
                          (tino_term(training, right - weight) - tino_term(training, right));
    training->left[label] = left + weight;
    training->right[label] = right - weight;
    sweep->left += weight;
    sweep->right -= weight;
}

static inline double tino_sweep_gain(const tino_training *training, const tino_sweep *sweep) {
    double remaining = tino_term(training, sweep->left) + tino_term(training, sweep->right) - sweep->label_terms;
    return sweep->information - remaining;
}

// training.c

/// What to learn from, and how.
typedef struct {
    const tino_examples *examples;
    const uint32_t *rows; ///< at least one; NULL means all
    uint32_t row_count;
    tino_learn_method method;
    bool keep_ids; ///< use even the columns that look like ids
} tino_lesson;

/// False if there is no memory. Either way, end with `tino_arena_free(&training->arena)`.
bool tino_training_start(tino_training *training, const tino_lesson *lesson);

/// Counts the labels of a range of rows. The counts live in the training's arena, and are NULL if there is no memory.
tino_site tino_training_survey(tino_training *training, uint32_t begin, uint32_t end);

// split_numbers.c

/// Fills the feature's `sorted`, and its `value_count`. `scratch` has room for four words a row.
void tino_sort_numbers(tino_training *training, tino_feature *feature, void *scratch);

tino_split tino_split_numbers(tino_training *training, const tino_site *site, const tino_feature *feature);

/// The place of a cut near the middle of the node's numbers, of which at least two differ.
uint32_t tino_middle_cut(const tino_site *site, const tino_feature *feature);

/// A short number from `low` up to but not including `high`, near the middle.
double tino_threshold_between(double low, double high);

// split_values.c

/// Fills `histogram`, which the narrow features of the node then read.
void tino_count_narrow(tino_training *training, const tino_site *site);

tino_split tino_split_values(tino_training *training, const tino_site *site, const tino_feature *feature);

/// Sets the rank of each of the node's `rows` to the child of its group, or to `child_count` if it has no value.
void tino_assign_groups(tino_training *training, const tino_site *site, const tino_feature *feature,
                        uint32_t child_count);

/// Leaves the feature's split in `groups`, in order of rank and each with its `child`. Returns the number of children.
uint32_t tino_group_values(tino_training *training, const tino_site *site, const tino_feature *feature);

// divide.c

/// Orders the node's lists by the ranks in `rows`, and leaves each child's first place in `child_starts`. Rows that
/// lack the value have `child_count` for a rank: they come last and go no deeper, just as they would in a prediction.
void tino_divide(tino_training *training, const tino_site *site, uint32_t child_count);

// grow.c

tino_status tino_lesson_learn(const tino_lesson *lesson, tino_tree **tree, tino_error *error);

// prune.c

/// What growing knew of a node, beyond what the tree keeps.
typedef struct {
    uint32_t rows;
    uint32_t chance_splits; ///< how many in a row end with its own
    bool no_gain;           ///< no split of it gained anything, as with XOR
} tino_node_notes;

/// Turns into leaves the nodes whose subtrees promise no fewer errors, and closes the gaps. Returns the number of
/// nodes left, or 0 if there is no memory.
uint32_t tino_prune(tino_arena *arena, tino_tree_node *nodes, const tino_node_notes *notes, uint32_t count);

#endif
