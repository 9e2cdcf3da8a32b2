/// Decision trees: learned from a table of examples, learned during play, or written by hand. They need no world.
///
/// Everything that is created here is the caller's to destroy, is NULL on failure, copies the strings that it is given,
/// and may be NULL when it is destroyed. Nothing here recurses, so a tree may be of any depth.
#ifndef TINO_LEARN_H
#define TINO_LEARN_H

#include "tino/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The limits of examples and learners.
enum {
    TINO_LEARN_MAX_ROWS = 50000000,
    TINO_LEARN_MAX_ATTRIBUTES = 4096,
    TINO_LEARN_MAX_LABELS = 4096,
    TINO_LEARN_MAX_WEIGHT = 1000000000,
    TINO_LEARN_MAX_MEMORY = 1000000, ///< examples that a learner keeps
};

// Values --------------------------------------------------------------------------------------------------------------

/// What a datum holds.
typedef enum {
    TINO_DATUM_MISSING,
    TINO_DATUM_BOOLEAN,
    TINO_DATUM_NUMBER, ///< infinities are values; NaN counts as missing
    TINO_DATUM_STRING,
} tino_datum_type;

/// The value of an attribute, or a label. All zeros is a missing one.
typedef struct {
    tino_datum_type type;
    uint32_t length; ///< of `string`, in bytes
    union {
        bool boolean;
        double number;
        const char *string; ///< borrowed; those that tino gives out also end with a zero byte
    };
} tino_datum;

/// Each makes a datum. `string` ends with a zero byte, and is borrowed.
TINO_API tino_datum tino_datum_boolean(bool boolean);
TINO_API tino_datum tino_datum_number(double number);
TINO_API tino_datum tino_datum_string(const char *string);

/// Negative, zero or positive, as `strcmp`: missing, then booleans, then numbers, then strings by their bytes.
TINO_API int tino_datum_compare(tino_datum a, tino_datum b);

/// Something that is known of each example.
typedef struct {
    const char *name;
    bool categorical; ///< split by value even if every value is a number
} tino_attribute;

/// What examples hold. The names must differ from each other.
typedef struct {
    const tino_attribute *attributes; ///< the earlier wins a tie
    uint32_t attribute_count;
    const char *target; ///< the name of what the labels tell; or NULL
} tino_schema;

// Trees ---------------------------------------------------------------------------------------------------------------

/// A tree never changes, so threads may share it.
typedef struct tino_tree tino_tree;

/// How a node divides its examples.
typedef enum {
    TINO_TREE_LEAF,
    TINO_TREE_BY_VALUE,     ///< each child lists the values that lead to it
    TINO_TREE_AT_THRESHOLD, ///< two children: numbers up to and including the threshold, then those above it
} tino_tree_split;

/// The weight of a node's examples that have one label.
typedef struct {
    uint32_t label; ///< a place in the tree's `labels`
    double weight;
} tino_tree_count;

/// One node. Its arrays belong to whoever owns the `tino_tree_desc`.
typedef struct {
    uint32_t parent; ///< a place in the tree's `nodes`; 0 for the root
    uint32_t label;  ///< the answer for an example that stops here: a place in the tree's `labels`
    tino_tree_split split;
    uint32_t attribute; ///< what a split tests: a place in the schema's `attributes`
    double threshold;
    const uint32_t *values;        ///< under a split by value, those that lead here: places in the tree's `values`
    const tino_tree_count *counts; ///< in order of label; none where no example came, or in a tree written by hand
    uint32_t value_count, count_count;
} tino_tree_node;

/// A whole tree as plain data.
typedef struct {
    tino_schema schema;
    const tino_datum *labels; ///< all different
    const tino_datum *values;
    const tino_tree_node *nodes; ///< depth first: a node, then all of its first child's subtree, and so on
    uint32_t label_count, value_count, node_count;
} tino_tree_desc;

/// A tree's answer.
typedef struct {
    tino_datum label; ///< borrowed from the tree
    /// The label's part, from 0 to 1, of the weight at the node, or at its parent if no example came there. With no
    /// counts at either, it is 1 at a leaf and 0 elsewhere.
    double share;
    uint32_t node; ///< where the example stopped; its parents give the path
} tino_prediction;

/// Checks and copies a description. TINO_BAD_DEF says what is wrong with it. `allocator` may be NULL, here and below.
TINO_API tino_status tino_tree_create(const tino_allocator *allocator, const tino_tree_desc *desc, tino_tree **tree,
                                      tino_error *error);

/// Frees a tree that the caller made, learned or restored.
TINO_API void tino_tree_destroy(tino_tree *tree);

/// The tree's contents, borrowed for as long as it lives.
TINO_API const tino_tree_desc *tino_tree_describe(const tino_tree *tree);

/// `values` has one for each of the schema's attributes. An example stops at a leaf, or at the first node that has no
/// branch for its value. Allocates nothing.
TINO_API tino_prediction tino_tree_predict(const tino_tree *tree, const tino_datum *values);

/// One step of a prediction, for values that are dear to find: the child of `node` that `value` leads to, or `node`
/// itself if there is none.
TINO_API uint32_t tino_tree_follow(const tino_tree *tree, uint32_t node, tino_datum value);

/// The prediction for an example that stops at `node`.
TINO_API tino_prediction tino_tree_answer(const tino_tree *tree, uint32_t node);

// Learning from a table -----------------------------------------------------------------------------------------------

/// Labelled rows to learn from.
typedef struct tino_examples tino_examples;

/// How a tree is grown.
typedef enum {
    TINO_LEARN_TUNED, ///< for accuracy: two-way splits, pruned, and blind to columns of ids
    TINO_LEARN_ID3,   ///< the textbook's: information gain, a branch for each value, no pruning
} tino_learn_method;

/// Makes an empty table.
TINO_API tino_status tino_examples_create(const tino_allocator *allocator, const tino_schema *schema,
                                          tino_examples **examples, tino_error *error);

/// Frees the rows. Trees that were learned from them live on.
TINO_API void tino_examples_destroy(tino_examples *examples);

/// Adds a row, with one of `values` for each attribute. `label` is not missing, and `weight` is above 0: usually 1.
/// A failure adds no row.
TINO_API tino_status tino_examples_add(tino_examples *examples, const tino_datum *values, tino_datum label,
                                       double weight, tino_error *error);

/// How many rows there are.
TINO_API uint32_t tino_examples_count(const tino_examples *examples);

/// The different labels, in the order in which they came. Borrowed until the next row is added.
TINO_API const tino_datum *tino_examples_labels(const tino_examples *examples, uint32_t *count);

/// Writes each attribute's information gain, in bits, to `gains`. A column of numbers has that of its best threshold.
TINO_API tino_status tino_examples_gains(const tino_examples *examples, double *gains, tino_error *error);

/// Learns a tree from at least one row. It uses the examples' allocator, and may outlive them.
TINO_API tino_status tino_tree_learn(const tino_examples *examples, tino_learn_method method, tino_tree **tree,
                                     tino_error *error);

/// How to cross-validate.
typedef struct {
    tino_learn_method method;
    uint32_t folds; ///< 0 means 10; with fewer rows than folds, each row is a fold
    uint64_t seed;  ///< of the shuffle
} tino_validation_desc;

/// Deals at least two rows into folds that have like shares of each label, and predicts each fold from the others.
/// With `n` labels, `confusion[actual * n + predicted]` gets a count of rows, by places in `tino_examples_labels`.
TINO_API tino_status tino_examples_cross_validate(const tino_examples *examples, const tino_validation_desc *desc,
                                                  uint32_t *confusion, tino_error *error);

// Learning during play ------------------------------------------------------------------------------------------------

/// Remembers its latest examples, and keeps a tree of them.
typedef struct tino_learner tino_learner;

/// What a learner is made with. The schema is copied.
typedef struct {
    tino_schema schema;
    uint32_t memory; ///< how many examples it keeps; 0 means 100
    tino_learn_method method;
} tino_learner_desc;

/// One remembered example.
typedef struct {
    const tino_datum *values; ///< one for each attribute
    tino_datum label;
    double weight;
} tino_observation;

/// Makes a learner that knows nothing.
TINO_API tino_status tino_learner_create(const tino_allocator *allocator, const tino_learner_desc *desc,
                                         tino_learner **learner, tino_error *error);

/// Frees the learner, with its tree.
TINO_API void tino_learner_destroy(tino_learner *learner);

/// What it was made with, defaults filled in. Borrowed for as long as it lives.
TINO_API const tino_learner_desc *tino_learner_describe(const tino_learner *learner);

/// Copies an example, and forgets the oldest if the memory is full. A weight of 0, or a failure, changes nothing.
TINO_API tino_status tino_learner_observe(tino_learner *learner, const tino_datum *values, tino_datum label,
                                          double weight, tino_error *error);

/// How many examples it remembers.
TINO_API uint32_t tino_learner_count(const tino_learner *learner);

/// A remembered example, 0 being the oldest. Borrowed until the next is observed.
TINO_API tino_observation tino_learner_recall(const tino_learner *learner, uint32_t index);

/// Gives the tree of what it remembers, or NULL if that is nothing. The tree is learned by the first call after an
/// observation, and borrowed until the next observation.
TINO_API tino_status tino_learner_tree(tino_learner *learner, const tino_tree **tree, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
