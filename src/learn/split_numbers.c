// Splitting a column of numbers at a threshold.
#include "learn/training.h"

#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    DIGITS = 3,                            // in one radix sort
    HIGH_SHIFT = 64 - DIGITS * DIGIT_BITS, // where the high digits start
    LONGEST_INSERTION_SORT = 128,
};

// Half of what it takes to name one cut, since neighbouring cuts are much alike.
static const double BITS_PER_DOUBLING_OF_CUTS = 0.5;

typedef struct {
    uint64_t key;
    tino_ranked_row row;
} keyed_row;

// Bits that sort as the number does, with NaN last.
static uint64_t key_of(double number) {
    if (isnan(number))
        return UINT64_MAX;
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits;
    number = number == 0 ? 0 : number; // -0 and 0 are one value
    memcpy(&bits, &number, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static uint32_t digit_of(uint64_t key, uint32_t shift, uint32_t place) {
    return (uint32_t)(key >> (shift + place * DIGIT_BITS)) % DIGIT_VALUES;
}

// Sorts by the digits that start at bit `shift`.
static void radix_sort(keyed_row *rows, keyed_row *spare, uint32_t count, uint32_t shift) {
    uint32_t next[DIGITS][DIGIT_VALUES + 1] = { 0 };
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t place = 0; place < DIGITS; place++)
            next[place][digit_of(rows[i].key, shift, place) + 1]++;
    }
    keyed_row *from = rows;
    for (uint32_t place = 0; place < DIGITS; place++) {
        if (next[place][digit_of(from[0].key, shift, place) + 1] == count)
            continue;
        for (uint32_t digit = 1; digit < DIGIT_VALUES; digit++)
            next[place][digit] += next[place][digit - 1];
        keyed_row *to = from == rows ? spare : rows;
        for (uint32_t i = 0; i < count; i++)
            to[next[place][digit_of(from[i].key, shift, place)]++] = from[i];
        from = to;
    }
    if (from != rows)
        memcpy(rows, from, count * sizeof *rows);
}

static void insertion_sort(keyed_row *rows, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        keyed_row moved = rows[i];
        uint32_t place = i;
        for (; place > 0 && rows[place - 1].key > moved.key; place--)
            rows[place] = rows[place - 1];
        rows[place] = moved;
    }
}

// The high digits tell most numbers apart, so the low ones are looked at only in runs that they leave tied.
static void sort_by_key(keyed_row *rows, keyed_row *spare, uint32_t count) {
    if (count <= LONGEST_INSERTION_SORT) {
        insertion_sort(rows, count);
        return;
    }
    radix_sort(rows, spare, count, HIGH_SHIFT);
    for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && rows[end].key >> HIGH_SHIFT == rows[begin].key >> HIGH_SHIFT)
            end++;
        if (end - begin <= LONGEST_INSERTION_SORT)
            insertion_sort(&rows[begin], end - begin);
        else
            radix_sort(&rows[begin], spare, end - begin, 0);
    }
}

void tino_sort_numbers(tino_training *training, tino_feature *feature, void *scratch) {
    uint32_t count = training->row_count;
    keyed_row *rows = scratch;
    for (uint32_t i = 0; i < count; i++)
        rows[i] = (keyed_row){ key_of(feature->column->numbers[training->rows[i].row]), training->rows[i] };
    sort_by_key(rows, rows + count, count);
    for (uint32_t i = 0; i < count; i++) {
        bool missing = rows[i].key == UINT64_MAX;
        feature->value_count += !missing && (i == 0 || rows[i].key != rows[i - 1].key);
        feature->sorted[i] = rows[i].row;
        feature->sorted[i].rank = missing ? TINO_MISSING_RANK : feature->value_count - 1;
    }
}

// The search for the best cut in `sorted`, among the rows that have a number.
typedef struct {
    const tino_ranked_row *sorted;
    uint32_t begin, end;
    double tolerance;
    uint32_t cuts; ///< how many were tried
    uint32_t best_place;
    double best_gain;
} search;

static void search_weighted(tino_training *training, tino_sweep sweep, search *found) {
    const tino_ranked_row *sorted = found->sorted;
    for (uint32_t place = found->begin + 1; place < found->end; place++) {
        tino_sweep_move(training, &sweep, sorted[place - 1].label, tino_row_weight(training, sorted[place - 1].row));
        if (sorted[place - 1].rank == sorted[place].rank)
            continue;
        found->cuts++;
        double gain = tino_sweep_gain(training, &sweep);
        if (gain > found->best_gain + found->tolerance) {
            found->best_gain = gain;
            found->best_place = place;
        }
    }
}

// The same search when every weight is 1. Large tables spend most of their time here, so it counts in integers.
static void search_unweighted(tino_training *training, const tino_site *site, tino_sweep sweep, search *result) {
    uint32_t *restrict left = training->left_rows, *restrict right = training->right_rows;
    for (uint32_t i = 0; i < site->count_count; i++) {
        left[site->counts[i].label] = 0;
        right[site->counts[i].label] = (uint32_t)training->known[site->counts[i].label];
    }
    const double *terms = training->whole_terms;
    search found = *result;
    double gain_without_sides = sweep.information + sweep.label_terms, to_beat = found.best_gain;
    for (uint32_t place = found.begin + 1; place < found.end; place++) {
        tino_ranked_row moved = found.sorted[place - 1];
        size_t on_left = left[moved.label]++, on_right = --right[moved.label];
        gain_without_sides += (terms[on_left + 1] - terms[on_left]) + (terms[on_right] - terms[on_right + 1]);
        if (moved.rank == found.sorted[place].rank)
            continue;
        found.cuts++;
        double gain = gain_without_sides - (terms[place - found.begin] + terms[found.end - place]);
        if (gain > to_beat) {
            to_beat = gain + found.tolerance;
            found.best_gain = gain;
            found.best_place = place;
        }
    }
    *result = found;
}

tino_split tino_split_numbers(tino_training *training, const tino_site *site, const tino_feature *feature) {
    const tino_ranked_row *sorted = feature->sorted;
    search found = { sorted, site->begin, site->end, .tolerance = tino_tolerance(site), .best_gain = -INFINITY };
    for (uint32_t i = 0; i < site->count_count; i++)
        training->known[site->counts[i].label] = site->counts[i].weight;
    for (; found.end > found.begin && sorted[found.end - 1].rank == TINO_MISSING_RANK; found.end--)
        training->known[sorted[found.end - 1].label] -= tino_row_weight(training, sorted[found.end - 1].row);
    if (found.end == found.begin || sorted[found.begin].rank == sorted[found.end - 1].rank)
        return (tino_split){ .found = false };

    tino_sweep sweep = tino_sweep_start(training, site);
    if (training->examples->weighted)
        search_weighted(training, sweep, &found);
    else
        search_unweighted(training, site, sweep, &found);
    return (tino_split){
        .found = true,
        .gain = found.best_gain,
        .known_information = sweep.information,
        .freedom = BITS_PER_DOUBLING_OF_CUTS * log2(found.cuts),
        .place = found.best_place,
    };
}

uint32_t tino_middle_cut(const tino_site *site, const tino_feature *feature) {
    const tino_ranked_row *sorted = feature->sorted;
    uint32_t end = site->end;
    while (sorted[end - 1].rank == TINO_MISSING_RANK)
        end--;
    uint32_t low = site->begin + (end - site->begin) / 2, high = low;
    while (low > site->begin && sorted[low - 1].rank == sorted[low].rank)
        low--;
    while (high < end && sorted[high].rank == sorted[low].rank)
        high++;
    return low - site->begin >= end - high ? low : high;
}

// Rounds away the noise of binary fractions: between 0.1 and 0.2 comes 0.15, not 0.15000000000000002.
static double tidied(double number) {
    const int kept_digits = 12, exact_powers_of_ten = 22;
    double scale = 1, fewest = 1;
    for (int digit = 1; digit < kept_digits; digit++)
        fewest *= 10;
    for (int power = 0; power < exact_powers_of_ten && fabs(number) * scale < fewest; power++)
        scale *= 10;
    return scale > 1 ? round(number * scale) / scale : number;
}

double tino_threshold_between(double low, double high) {
    if (isinf(low))
        return isinf(high) ? 0 : nextafter(high, low);
    double middle = low / 2 + high / 2;
    if (low < tidied(middle) && tidied(middle) < high)
        return tidied(middle);
    return low <= middle && middle < high ? middle : low;
}
