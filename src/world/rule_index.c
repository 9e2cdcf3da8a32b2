// Builds the index that lets a decision skip the rules that can't hold.
// Each column is one variable. It takes the comparisons with fixed values that a rule's outermost `and` requires.
#include "base/bits.h"
#include "world/breed.h"

#include <limits.h>
#include <string.h>

enum {
    BLOCK_RULES = sizeof(tino_rule_block) * CHAR_BIT,
    LEAST_RULES = 8,     // with fewer, testing each is as quick
    MAX_INTERVALS = 256, // so that one fits a byte; with more thresholds, an even sample is kept
};

typedef struct {
    tino_range range;
    uint32_t rank;
} requirement;

typedef struct {
    tino_code *code;
    const tino_allocator *allocator;
    tino_rule_index *index;
    TINO_ARRAY(requirement) requirements;
    tino_thresholds thresholds;
    bool *certain;
    uint32_t uses[TINO_MAX_VARIABLES];
} indexer;

static bool gather(indexer *x, uint32_t term, uint32_t rank) {
    const tino_term *t = &x->code->scope.terms[term];
    if (t->op == TINO_OP_AND)
        return gather(x, t->left, rank) && gather(x, t->right, rank);
    tino_range range;
    if (!tino_expr_range(&x->code->scope, term, &range) || range.negated || range.in_world) {
        x->certain[rank] = false;
        return true;
    }
    x->uses[range.variable]++;
    return TINO_PUSH(x->allocator, &x->requirements, (requirement){ range, rank });
}

static bool list_thresholds(indexer *x, uint32_t variable) {
    x->thresholds.count = 0;
    for (uint32_t i = 0; i < x->requirements.count; i++) {
        tino_range range = x->requirements.items[i].range;
        if (range.variable == variable && !tino_range_thresholds(&x->thresholds, x->allocator, range))
            return false;
    }
    tino_thresholds_sort(&x->thresholds);
    return true;
}

// Takes the variables that most rules require something of, and makes the columns long enough for each.
static bool choose_columns(indexer *x, uint32_t variable_count) {
    tino_rule_index *index = x->index;
    while (index->column_count < TINO_MAX_RULE_COLUMNS) {
        uint32_t most_used = 0;
        for (uint32_t variable = 1; variable < variable_count; variable++)
            most_used = x->uses[variable] > x->uses[most_used] ? variable : most_used;
        if (x->uses[most_used] == 0)
            break;
        x->uses[most_used] = 0;
        index->variables[index->column_count++] = (uint16_t)most_used;
        if (!list_thresholds(x, most_used))
            return false;
        while (index->intervals <= x->thresholds.count && index->intervals < MAX_INTERVALS)
            index->intervals *= 2;
    }
    return true;
}

static tino_rule_row *row_at(const indexer *x, uint32_t column, uint32_t interval) {
    return (tino_rule_row *)tino_rule_row_at(x->index, column, interval);
}

static void rule_out(const indexer *x, uint32_t column, const requirement *required) {
    uint32_t first = tino_rule_interval(x->index, column, required->range.low);
    uint32_t last = tino_rule_interval(x->index, column, required->range.high);
    uint32_t block = required->rank / BLOCK_RULES;
    uint32_t word = required->rank % BLOCK_RULES / TINO_WORD_BITS;
    for (uint32_t interval = 0; interval < x->index->intervals; interval++) {
        if (interval < first || interval > last)
            row_at(x, column, interval)->blocks[block][word] &= ~tino_bit(required->rank);
    }
}

// `cuts` is the column's own part, and `thresholds` lists its variable's.
static void fill_column(const indexer *x, uint32_t column, double *cuts) {
    const tino_rule_index *index = x->index;
    uint32_t count = x->thresholds.count < index->intervals ? x->thresholds.count : index->intervals - 1;
    for (uint32_t i = 0; i < index->intervals; i++) {
        cuts[i] = i < count ? x->thresholds.items[(uint64_t)i * x->thresholds.count / count].at : NAN;
        tino_rule_row *row = row_at(x, column, i);
        row->low = i > 0 ? cuts[i - 1] : -INFINITY;
        row->above = cuts[i];
        memset(row->blocks, UINT8_MAX, index->row_size - sizeof *row);
    }
    for (uint32_t i = 0; i < x->requirements.count; i++) {
        if (x->requirements.items[i].range.variable == index->variables[column])
            rule_out(x, column, &x->requirements.items[i]);
    }
}

// A rule is not certain if it requires something of a variable that has no column, or only a sample of its thresholds.
static void doubt(const indexer *x, uint32_t variable) {
    for (uint32_t i = 0; i < x->requirements.count; i++)
        x->certain[x->requirements.items[i].rank] &= x->requirements.items[i].range.variable != variable;
}

static bool fill_columns(indexer *x) {
    tino_rule_index *index = x->index;
    size_t row_count = (size_t)index->column_count * index->intervals;
    double *cuts = tino_arena_alloc(&x->code->arena, row_count, sizeof *cuts);
    index->cuts = cuts;
    index->rows = tino_arena_alloc(&x->code->arena, row_count, index->row_size);
    if (!cuts || !index->rows)
        return false;
    for (uint32_t column = 0; column < index->column_count; column++) {
        if (!list_thresholds(x, index->variables[column]))
            return false;
        fill_column(x, column, cuts + (size_t)column * index->intervals);
        if (x->thresholds.count >= index->intervals)
            doubt(x, index->variables[column]);
    }
    for (uint32_t variable = 0; variable < TINO_MAX_VARIABLES; variable++) {
        if (x->uses[variable] > 0)
            doubt(x, variable);
    }
    return true;
}

bool tino_rule_index_build(const tino_behaviour *origin, uint32_t chooser, tino_code *code, tino_rule_index *index) {
    tino_numbers ranked = origin->nodes.items[chooser].ranked;
    uint32_t block_count = (ranked.count + BLOCK_RULES - 1) / BLOCK_RULES;
    *index = (tino_rule_index){ .intervals = 1,
                                .row_size = (uint32_t)(sizeof(tino_rule_row) + block_count * sizeof(tino_rule_block)) };
    bool *certain = tino_arena_alloc(&code->arena, ranked.count, sizeof *certain);
    index->certain = certain;
    if (!certain || ranked.count < LEAST_RULES)
        return certain != NULL;
    indexer x = { .code = code, .allocator = &code->arena.allocator, .index = index, .certain = certain };
    bool built = true;
    for (uint32_t rank = 0; built && rank < ranked.count; rank++) {
        const tino_node *rule = &origin->nodes.items[ranked.items[rank]];
        const tino_formula *condition = &origin->formulas.items[rule->when];
        certain[rank] = !condition->hook && !rule->desc.once && !rule->cooldown && !rule->contested;
        built = !condition->text || gather(&x, condition->root, rank);
    }
    built = built && choose_columns(&x, origin->variable_count) && fill_columns(&x);
    tino_free(x.allocator, x.requirements.items);
    tino_free(x.allocator, x.thresholds.items);
    return built;
}
