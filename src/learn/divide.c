// Sharing a node's rows out among its children, in every list and with each child's order kept.
#include "base/bits.h"
#include "learn/training.h"

#include <string.h>

static void find_starts(tino_training *training, const tino_site *site, uint32_t child_count) {
    uint32_t *starts = training->child_starts;
    memset(starts, 0, (child_count + 2) * sizeof *starts);
    starts[0] = site->begin;
    for (uint32_t i = site->begin; i < site->end; i++)
        starts[training->rows[i].rank + 1]++;
    for (uint32_t child = 0; child <= child_count; child++)
        starts[child + 1] += starts[child];
}

// `child_of_row` is NULL for the list whose ranks are the children.
static inline void divide_among_many(tino_training *training, const tino_site *site, uint32_t child_count,
                                     tino_ranked_row *list, const uint32_t *child_of_row) {
    uint32_t *next = training->child_next;
    for (uint32_t child = 0; child <= child_count; child++)
        next[child] = training->child_starts[child] - site->begin;
    tino_ranked_row *spare = training->spare;
    for (uint32_t i = site->begin, end = site->end; i < end; i++)
        spare[next[child_of_row ? child_of_row[list[i].row] : list[i].rank]++] = list[i];
    memcpy(&list[site->begin], spare, (site->end - site->begin) * sizeof *list);
}

// Each row is written to both sides and counted on one, since a branch here could not be predicted.
static void divide_in_two(tino_training *training, const tino_site *site, tino_ranked_row *list) {
    const uint64_t *goes_second = training->goes_second;
    tino_ranked_row *first = &list[site->begin], *second = training->spare;
    for (uint32_t i = site->begin, end = site->end; i < end; i++) {
        tino_ranked_row row = list[i];
        size_t is_second = tino_bits_has(goes_second, row.row);
        *first = *second = row;
        first += 1 - is_second;
        second += is_second;
    }
    memcpy(first, training->spare, (size_t)(second - training->spare) * sizeof *list);
}

// The numeric features look each row's child up. A bit a row stays in the cache, so the usual split uses that.
static void divide_numeric_features(tino_training *training, const tino_site *site, uint32_t child_count) {
    bool in_two = child_count == 2 && training->child_starts[2] == site->end;
    for (uint32_t i = site->begin; i < site->end; i++) {
        tino_ranked_row row = training->rows[i];
        if (!in_two)
            training->child_of_row[row.row] = row.rank;
        else if (row.rank == 1)
            tino_bits_add(training->goes_second, row.row);
        else
            tino_bits_remove(training->goes_second, row.row);
    }
    for (uint32_t i = 0; i < training->feature_count; i++) {
        tino_feature *feature = &training->features[i];
        if (feature->kind == TINO_FEATURE_NUMERIC && in_two)
            divide_in_two(training, site, feature->sorted);
        else if (feature->kind == TINO_FEATURE_NUMERIC)
            divide_among_many(training, site, child_count, feature->sorted, training->child_of_row);
    }
}

void tino_divide(tino_training *training, const tino_site *site, uint32_t child_count) {
    find_starts(training, site, child_count);
    divide_among_many(training, site, child_count, training->rows, NULL);
    if (training->numeric_count > 0)
        divide_numeric_features(training, site, child_count);
}
