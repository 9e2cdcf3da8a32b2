// Splitting a column by value: a child for each, or in a tuned tree two children that share the values out.
#include "learn/training.h"

#include <stdlib.h>
#include <string.h>

enum {
    PREFETCH_ROWS = 16,
    MOST_ORDERINGS = 8,
    LONGEST_INSERTION_SORT = 24,
};

// Saying which side a value goes to takes a bit. The half more keeps names that repeat by chance from winning.
static const double BITS_PER_VALUE = 1.5;

// Gathering a node's rows into groups ---------------------------------------------------------------------------------

// The cells of the row at `place`. A deep node's rows lie far apart, so those of a later one are fetched meanwhile.
static inline const uint8_t *cells_at(const tino_training *training, const tino_site *site, uint32_t place) {
    size_t stride = training->narrow_count;
    if (place + PREFETCH_ROWS < site->end) {
        const uint8_t *soon = &training->cells[training->rows[place + PREFETCH_ROWS].row * stride];
        __builtin_prefetch(soon);
        __builtin_prefetch(soon + stride - 1);
    }
    return &training->cells[training->rows[place].row * stride];
}

void tino_count_narrow(tino_training *training, const tino_site *site) {
    double *histogram = training->histogram;
    const uint32_t *first_cells = training->first_cells;
    size_t slots = training->narrow_count;
    memset(histogram, 0, training->cell_count * sizeof *histogram);
    for (uint32_t i = site->begin; slots > 0 && i < site->end; i++) {
        const uint8_t *cells = cells_at(training, site, i);
        double weight = tino_row_weight(training, training->rows[i].row);
#pragma GCC unroll 4
        for (size_t slot = 0; slot < slots; slot++)
            histogram[first_cells[slot] + cells[slot]] += weight;
    }
}

static void gather_narrow(tino_training *training, const tino_site *site, const tino_feature *feature) {
    const double *cells = &training->histogram[training->first_cells[feature->slot]];
    uint32_t entry_count = 0, group_count = 0;
    for (uint32_t rank = 0; rank < feature->value_count; rank++, cells += training->label_count) {
        uint32_t first = entry_count;
        double weight = 0;
        for (uint32_t i = 0; i < site->count_count; i++) {
            uint32_t label = site->counts[i].label;
            training->entries[entry_count] = (tino_tree_count){ label, cells[label] };
            entry_count += cells[label] > 0;
            weight += cells[label];
        }
        training->groups[group_count] =
            (tino_group){ .rank = rank, .first = first, .count = entry_count - first, .weight = weight };
        group_count += entry_count > first;
    }
    training->group_count = group_count;
    training->entry_count = entry_count;
}

// Takes time by the node's rows, however many values the column has elsewhere.
static void gather_wide(tino_training *training, const tino_site *site, const tino_feature *feature) {
    uint32_t *group_of_code = training->by_code; // plus one
    const uint32_t *codes = feature->column->codes;
    tino_group *groups = training->groups;
    uint32_t group_count = 0;
    for (uint32_t i = site->begin; i < site->end; i++) {
        uint32_t code = codes[training->rows[i].row];
        if (code == 0)
            continue;
        if (group_of_code[code] == 0) {
            groups[group_count] = (tino_group){ .rank = feature->ranks[code] };
            group_of_code[code] = ++group_count;
        }
        groups[group_of_code[code] - 1].count++;
    }
    training->entry_count = 0;
    for (uint32_t i = 0; i < group_count; i++) {
        groups[i].first = training->entry_count;
        training->entry_count += groups[i].count;
        groups[i].count = 0;
    }
    for (uint32_t i = site->begin; i < site->end; i++) {
        uint32_t row = training->rows[i].row;
        if (codes[row] == 0)
            continue;
        tino_group *group = &groups[group_of_code[codes[row]] - 1];
        tino_tree_count entry = { training->rows[i].label, tino_row_weight(training, row) };
        training->entries[group->first + group->count++] = entry;
        group->weight += entry.weight;
    }
    for (uint32_t i = 0; i < group_count; i++)
        group_of_code[feature->values[groups[i].rank].code] = 0;
    training->group_count = group_count;
}

// Weighs the labels of all the groups into `known`.
static void weigh_known(tino_training *training, const tino_site *site) {
    for (uint32_t i = 0; i < site->count_count; i++)
        training->known[site->counts[i].label] = 0;
    for (uint32_t i = 0; i < training->entry_count; i++)
        training->known[training->entries[i].label] += training->entries[i].weight;
}

static void gather(tino_training *training, const tino_site *site, const tino_feature *feature) {
    if (feature->kind == TINO_FEATURE_NARROW)
        gather_narrow(training, site, feature);
    else
        gather_wide(training, site, feature);
    weigh_known(training, site);
}

// A child for each value ----------------------------------------------------------------------------------------------

static double information_of(tino_training *training, const tino_group *group) {
    const tino_tree_count *entries = &training->entries[group->first];
    for (uint32_t i = 0; i < group->count; i++)
        training->by_label[entries[i].label] += entries[i].weight;
    double information = tino_term(training, group->weight);
    for (uint32_t i = 0; i < group->count; i++) {
        information -= tino_term(training, training->by_label[entries[i].label]);
        training->by_label[entries[i].label] = 0;
    }
    return information;
}

static double gain_of_all(tino_training *training, double information) {
    for (uint32_t i = 0; i < training->group_count; i++)
        information -= information_of(training, &training->groups[i]);
    return information;
}

// Two children --------------------------------------------------------------------------------------------------------

static int group_order(const void *a, const void *b) {
    const tino_group *first = a, *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

static void sort_groups(tino_training *training) {
    tino_group *groups = training->groups;
    if (training->group_count > LONGEST_INSERTION_SORT) {
        qsort(groups, training->group_count, sizeof *groups, group_order);
        return;
    }
    for (uint32_t i = 1; i < training->group_count; i++) {
        tino_group moved = groups[i];
        uint32_t place = i;
        for (; place > 0 && group_order(&groups[place - 1], &moved) > 0; place--)
            groups[place] = groups[place - 1];
        groups[place] = moved;
    }
}

static void order_by_share(tino_training *training, uint32_t label) {
    for (uint32_t i = 0; i < training->group_count; i++) {
        tino_group *group = &training->groups[i];
        group->key = tino_weight_of(&training->entries[group->first], group->count, label) / group->weight;
    }
    sort_groups(training);
}

// Two children: the first `place` groups in order of the share of `label`, and the rest.
typedef struct {
    uint32_t label, place;
    double gain;
} cut;

static void try_cuts(tino_training *training, const tino_site *site, uint32_t label, cut *best) {
    order_by_share(training, label);
    tino_sweep sweep = tino_sweep_start(training, site);
    for (uint32_t place = 1; place < training->group_count; place++) {
        const tino_group *moved = &training->groups[place - 1];
        for (uint32_t i = moved->first; i < moved->first + moved->count; i++)
            tino_sweep_move(training, &sweep, training->entries[i].label, training->entries[i].weight);
        double gain = tino_sweep_gain(training, &sweep);
        if (gain > best->gain + tino_tolerance(site))
            *best = (cut){ label, place, gain };
    }
}

// The label that follows `previous` from heaviest to lightest; the heaviest if that is NULL.
static const tino_tree_count *next_heaviest(const tino_site *site, const tino_tree_count *previous) {
    const tino_tree_count *next = NULL;
    for (const tino_tree_count *count = site->counts; count < site->counts + site->count_count; count++) {
        bool follows =
            !previous || count->weight < previous->weight || (count->weight == previous->weight && count > previous);
        if (follows && (!next || count->weight > next->weight))
            next = count;
    }
    return next;
}

// With two labels, the best of all subsets is a cut in the order of either's share. With more that is not sure, and
// the orders of the heaviest labels are tried.
static cut best_cut(tino_training *training, const tino_site *site) {
    cut best = { .gain = -INFINITY };
    uint32_t orderings = site->count_count == 2 || training->group_count == 2 ? 1 : MOST_ORDERINGS;
    const tino_tree_count *count = NULL;
    while (orderings-- > 0 && (count = next_heaviest(site, count)) != NULL)
        try_cuts(training, site, count->label, &best);
    return best;
}

// Choosing ------------------------------------------------------------------------------------------------------------

tino_split tino_split_values(tino_training *training, const tino_site *site, const tino_feature *feature) {
    gather(training, site, feature);
    if (training->group_count < 2)
        return (tino_split){ .found = false };
    double information = tino_sweep_start(training, site).information;
    return (tino_split){
        .found = true,
        .gain = training->tuned ? best_cut(training, site).gain : gain_of_all(training, information),
        .known_information = information,
        .freedom = BITS_PER_VALUE * (training->group_count - 2),
    };
}

uint32_t tino_group_values(tino_training *training, const tino_site *site, const tino_feature *feature) {
    gather(training, site, feature);
    tino_group *groups = training->groups;
    if (training->tuned) {
        cut best = best_cut(training, site);
        order_by_share(training, best.label);
        for (uint32_t i = 0; i < training->group_count; i++) {
            groups[i].child = i >= best.place;
            groups[i].key = 0;
        }
    }
    sort_groups(training);
    uint32_t side_of_first = groups[0].child;
    for (uint32_t i = 0; i < training->group_count; i++)
        groups[i].child = training->tuned ? groups[i].child != side_of_first : i;
    return training->tuned ? 2 : training->group_count;
}

// Sending rows to children --------------------------------------------------------------------------------------------

static void assign_narrow(tino_training *training, const tino_site *site, const tino_feature *feature,
                          uint32_t child_count) {
    uint8_t child_of_cell[UINT8_MAX + 1];
    memset(child_of_cell, (int)child_count, sizeof child_of_cell);
    for (uint32_t i = 0; i < training->group_count; i++) {
        const tino_group *group = &training->groups[i];
        memset(&child_of_cell[group->rank * training->label_count], (int)group->child, training->label_count);
    }
    for (uint32_t i = site->begin; i < site->end; i++)
        training->rows[i].rank = child_of_cell[cells_at(training, site, i)[feature->slot]];
}

static void assign_wide(tino_training *training, const tino_site *site, const tino_feature *feature,
                        uint32_t child_count) {
    uint32_t *child_of_code = training->by_code;
    child_of_code[0] = child_count;
    for (uint32_t i = 0; i < training->group_count; i++)
        child_of_code[feature->values[training->groups[i].rank].code] = training->groups[i].child;
    for (uint32_t i = site->begin; i < site->end; i++)
        training->rows[i].rank = child_of_code[feature->column->codes[training->rows[i].row]];
    child_of_code[0] = 0;
    for (uint32_t i = 0; i < training->group_count; i++)
        child_of_code[feature->values[training->groups[i].rank].code] = 0;
}

void tino_assign_groups(tino_training *training, const tino_site *site, const tino_feature *feature,
                        uint32_t child_count) {
    if (feature->kind == TINO_FEATURE_NARROW)
        assign_narrow(training, site, feature, child_count);
    else
        assign_wide(training, site, feature, child_count);
}
