// Growing a tree from the root down, depth first, with a stack of its own.
#include "base/error.h"
#include "learn/training.h"

enum {
    // ID3 gives a leaf to each value that none of a node's rows has. Past this many values those leaves would outnumber
    // the rows, so they are left out; the node gives the same answer without them.
    MOST_VALUES_WITH_EMPTY_LEAVES = 64,
    FEWEST_ROWS_TO_TELL_CHANCE = 256,
    MOST_CHANCE_SPLITS = 3, // in a row
};

// A node that is yet to be grown.
typedef struct {
    uint32_t parent, begin, end;
    uint32_t value_count;
    uint32_t *values;
} bud;

typedef struct {
    tino_training training;
    TINO_ARRAY(bud) buds;
    TINO_ARRAY(tino_tree_node) nodes;
    TINO_ARRAY(tino_node_notes) notes;
    TINO_ARRAY(tino_datum) values;
} grower;

// Choosing a split ----------------------------------------------------------------------------------------------------

// A tie goes to the parent's label, then to the lowest.
static uint32_t majority(const tino_site *site, uint32_t parent_label) {
    tino_tree_count best = { parent_label, tino_weight_of(site->counts, site->count_count, parent_label) };
    for (uint32_t i = 0; i < site->count_count; i++) {
        if (site->counts[i].weight > best.weight)
            best = site->counts[i];
    }
    return best.label;
}

static tino_split split_by(tino_training *training, const tino_site *site, uint32_t attribute) {
    const tino_feature *feature = &training->features[attribute];
    tino_split split = { .found = false };
    if (feature->kind == TINO_FEATURE_NUMERIC)
        split = tino_split_numbers(training, site, feature);
    else if (feature->kind != TINO_FEATURE_IGNORED)
        split = tino_split_values(training, site, feature);
    split.attribute = attribute;
    return split;
}

// A tuned tree charges a split for its freedom, and for the rows that lack its value and so can be split no further.
static double score_of(const tino_training *training, const tino_site *site, tino_split split) {
    if (!training->tuned)
        return split.gain;
    double row_weight = site->weight / (site->end - site->begin);
    return split.gain - split.freedom * row_weight - (site->information - split.known_information);
}

static tino_split best_split(tino_training *training, const tino_site *site) {
    tino_count_narrow(training, site);
    tino_split best = { .found = false };
    double to_beat = -INFINITY;
    for (uint32_t attribute = 0; attribute < training->feature_count && to_beat < site->information; attribute++) {
        tino_split split = split_by(training, site, attribute);
        if (split.found && score_of(training, site, split) > to_beat) {
            best = split;
            to_beat = score_of(training, site, split) + tino_tolerance(site);
        }
    }
    return best;
}

// Whether a split gains little, and no more than the best of so many tries would by luck.
static bool is_chance(const tino_training *training, const tino_site *site, tino_split split) {
    const double little = 0.05; // of the node's information
    uint32_t rows = site->end - site->begin;
    if (rows < FEWEST_ROWS_TO_TELL_CHANCE || split.gain >= little * site->information)
        return false;
    double tries = (double)rows * training->feature_count * site->count_count;
    return split.gain < log2(tries) * site->weight / rows;
}

// A tuned tree spends little on noise, which pruning would only remove. A chance split may still lead somewhere, as
// with XOR, so it gives up only after several, and only where one label already rules. And as the best threshold in
// noise peels a few rows off one end, level after level, it cuts in the middle.
static tino_split curb(const tino_training *training, const tino_site *site, tino_split split, uint32_t label,
                       uint32_t chance_splits) {
    const double ruling_share = 0.85;
    bool ruled = tino_weight_of(site->counts, site->count_count, label) >= ruling_share * site->weight;
    if (ruled && chance_splits > MOST_CHANCE_SPLITS)
        split.found = false;
    else if (training->features[split.attribute].kind == TINO_FEATURE_NUMERIC)
        split.place = tino_middle_cut(site, &training->features[split.attribute]);
    return split;
}

// Dividing the rows ---------------------------------------------------------------------------------------------------

// Divides the rows of the newest node, and stacks a bud for each child, the first on top. Returns that one, or NULL.
static bud *sprout(grower *grow, const tino_site *site, uint32_t child_count) {
    if (!TINO_RESERVE(&grow->training.arena.allocator, &grow->buds, (size_t)grow->buds.count + child_count))
        return NULL;
    tino_divide(&grow->training, site, child_count);
    const uint32_t *starts = grow->training.child_starts;
    for (uint32_t child = child_count; child-- > 0;) {
        grow->buds.items[grow->buds.count++] =
            (bud){ .parent = grow->nodes.count - 1, .begin = starts[child], .end = starts[child + 1] };
    }
    return &grow->buds.items[grow->buds.count - 1];
}

static bool split_at_threshold(grower *grow, const tino_site *site, tino_split split, tino_tree_node *node) {
    tino_training *training = &grow->training;
    const tino_feature *feature = &training->features[split.attribute];
    const tino_ranked_row *sorted = feature->sorted;
    const double *numbers = feature->column->numbers;
    node->split = TINO_TREE_AT_THRESHOLD;
    node->threshold = tino_threshold_between(numbers[sorted[split.place - 1].row], numbers[sorted[split.place].row]);
    for (uint32_t i = site->begin; i < site->end; i++) {
        training->rows[i] = sorted[i];
        training->rows[i].rank = sorted[i].rank == TINO_MISSING_RANK ? 2 : i >= split.place;
    }
    return sprout(grow, site, 2) != NULL;
}

// Gives every value of the feature a group and a child, whether or not the node has rows with it.
static uint32_t group_every_value(tino_training *training, const tino_feature *feature) {
    for (uint32_t rank = 0; rank < feature->value_count; rank++)
        training->groups[rank] = (tino_group){ .rank = rank, .child = rank };
    training->group_count = feature->value_count;
    return feature->value_count;
}

// Tells each bud the values that lead to it, and adds those that are new to the tree's.
static bool name_buds(grower *grow, tino_feature *feature, bud *first_bud) {
    tino_training *training = &grow->training;
    for (uint32_t i = 0; i < training->group_count; i++)
        (first_bud - training->groups[i].child)->value_count++;
    for (uint32_t i = 0; i < training->group_count; i++) {
        uint32_t rank = training->groups[i].rank;
        bud *child = first_bud - training->groups[i].child;
        if (!child->values) {
            child->values = tino_arena_alloc(&training->arena, child->value_count, sizeof *child->values);
            child->value_count = 0;
        }
        if (feature->places[rank] == 0 &&
            TINO_PUSH(&training->arena.allocator, &grow->values, feature->values[rank].value))
            feature->places[rank] = grow->values.count;
        if (!child->values || feature->places[rank] == 0)
            return false;
        child->values[child->value_count++] = feature->places[rank] - 1;
    }
    return true;
}

static bool split_by_value(grower *grow, const tino_site *site, tino_split split, tino_tree_node *node) {
    tino_training *training = &grow->training;
    tino_feature *feature = &training->features[split.attribute];
    node->split = TINO_TREE_BY_VALUE;
    bool every_value = !training->tuned && feature->value_count <= MOST_VALUES_WITH_EMPTY_LEAVES;
    uint32_t child_count =
        every_value ? group_every_value(training, feature) : tino_group_values(training, site, feature);
    tino_assign_groups(training, site, feature, child_count);
    bud *first_bud = sprout(grow, site, child_count);
    return first_bud && name_buds(grow, feature, first_bud);
}

// Growing -------------------------------------------------------------------------------------------------------------

static bool grow_node(grower *grow, bud from) {
    tino_training *training = &grow->training;
    tino_site site = tino_training_survey(training, from.begin, from.end);
    if (!site.counts)
        return false;
    bool is_root = grow->nodes.count == 0;
    tino_tree_node leaf = {
        .parent = from.parent,
        .label = majority(&site, is_root ? 0 : grow->nodes.items[from.parent].label),
        .values = from.values,
        .value_count = from.value_count,
        .counts = site.counts,
        .count_count = site.count_count,
    };
    tino_split split = site.count_count > 1 ? best_split(training, &site) : (tino_split){ .found = false };
    tino_node_notes notes = { .rows = site.end - site.begin, .no_gain = split.gain <= tino_tolerance(&site) };
    if (training->tuned && split.found && is_chance(training, &site, split)) {
        notes.chance_splits = 1 + (is_root ? 0 : grow->notes.items[from.parent].chance_splits);
        split = curb(training, &site, split, leaf.label, notes.chance_splits);
    }
    const tino_allocator *allocator = &training->arena.allocator;
    if (!TINO_PUSH(allocator, &grow->nodes, leaf) || !TINO_PUSH(allocator, &grow->notes, notes))
        return false;
    if (!split.found)
        return true;
    tino_tree_node *node = &grow->nodes.items[grow->nodes.count - 1];
    node->attribute = split.attribute;
    if (training->features[split.attribute].kind == TINO_FEATURE_NUMERIC)
        return split_at_threshold(grow, &site, split, node);
    return split_by_value(grow, &site, split, node);
}

static bool grow_nodes(grower *grow) {
    bool ok = grow_node(grow, (bud){ .end = grow->training.row_count });
    while (ok && grow->buds.count > 0)
        ok = grow_node(grow, grow->buds.items[--grow->buds.count]);
    if (!ok || !grow->training.tuned)
        return ok;
    grow->nodes.count = tino_prune(&grow->training.arena, grow->nodes.items, grow->notes.items, grow->nodes.count);
    return grow->nodes.count > 0;
}

static tino_status finish(grower *grow, tino_tree **tree, tino_error *error) {
    tino_training *training = &grow->training;
    tino_datum *labels = tino_arena_alloc(&training->arena, training->label_count, sizeof *labels);
    if (!labels)
        return tino_no_memory(error);
    for (uint32_t i = 0; i < training->label_count; i++)
        labels[i] = training->labels[i].value;
    tino_tree_desc desc = {
        .schema = training->examples->schema,
        .labels = labels,
        .label_count = training->label_count,
        .values = grow->values.items,
        .value_count = grow->values.count,
        .nodes = grow->nodes.items,
        .node_count = grow->nodes.count,
    };
    return tino_tree_create(&training->arena.allocator, &desc, tree, error);
}

static tino_status check_not_empty(const tino_examples *examples, tino_error *error) {
    return examples->count > 0 ? TINO_OK : tino_fail(error, TINO_MISUSE, "there are no labelled rows to learn from");
}

tino_status tino_lesson_learn(const tino_lesson *lesson, tino_tree **tree, tino_error *error) {
    *tree = NULL;
    TINO_TRY(check_not_empty(lesson->examples, error));
    grower grow = { 0 };
    bool grown = tino_training_start(&grow.training, lesson) && grow_nodes(&grow);
    tino_status status = grown ? finish(&grow, tree, error) : tino_no_memory(error);
    const tino_allocator *allocator = &grow.training.arena.allocator;
    tino_free(allocator, grow.buds.items);
    tino_free(allocator, grow.nodes.items);
    tino_free(allocator, grow.notes.items);
    tino_free(allocator, grow.values.items);
    tino_arena_free(&grow.training.arena);
    return status;
}

tino_status tino_tree_learn(const tino_examples *examples, tino_learn_method method, tino_tree **tree,
                            tino_error *error) {
    return tino_lesson_learn(&(tino_lesson){ .examples = examples, .method = method }, tree, error);
}

static bool measure_gains(tino_training *training, double *gains) {
    tino_site root = tino_training_survey(training, 0, training->row_count);
    if (!root.counts)
        return false;
    tino_count_narrow(training, &root);
    for (uint32_t attribute = 0; attribute < training->feature_count; attribute++) {
        double gain = split_by(training, &root, attribute).gain;
        gains[attribute] = gain > tino_tolerance(&root) ? gain / root.weight : 0;
    }
    return true;
}

tino_status tino_examples_gains(const tino_examples *examples, double *gains, tino_error *error) {
    TINO_TRY(check_not_empty(examples, error));
    tino_training training;
    tino_lesson lesson = { .examples = examples, .method = TINO_LEARN_ID3 };
    bool ok = tino_training_start(&training, &lesson) && measure_gains(&training, gains);
    tino_arena_free(&training.arena);
    return ok ? TINO_OK : tino_no_memory(error);
}
