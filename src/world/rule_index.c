// Builds the index that lets a decision skip the rules that can't hold.
// Each column is one variable. It takes the comparisons with fixed values that a rule's outermost `and` requires.
#include "base/bits.h"
#include "world/breed.h"

#include <limits.h>
#include <string.h>

enum {
    BLOCK_RULES = sizeof(tino_rule_block) * CHAR_BIT,
    LEAST_RULES = 8, // with fewer, testing each is as quick
    MAX_CUTS = 255,  // so that an interval fits a byte; with more, an even sample is kept
};

typedef struct {
    tino_range range;
    uint32_t rank;
} requirement;

typedef struct {
    tino_code *code;
    const tino_allocator *allocator;
    const tino_rule_index *index;
    TINO_ARRAY(requirement) requirements;
    tino_thresholds thresholds;
    uint32_t uses[TINO_MAX_VARIABLES];
} indexer;

static bool gather(indexer *x, uint32_t term, uint32_t rank) {
    const tino_term *t = &x->code->scope.terms[term];
    if (t->op == TINO_OP_AND)
        return gather(x, t->left, rank) && gather(x, t->right, rank);
    tino_range range;
    if (!tino_expr_range(&x->code->scope, term, &range) || range.negated || range.in_world)
        return true;
    x->uses[range.variable]++;
    return TINO_PUSH(x->allocator, &x->requirements, (requirement){ range, rank });
}

static bool make_cuts(indexer *x, tino_rule_column *column) {
    x->thresholds.count = 0;
    for (uint32_t i = 0; i < x->requirements.count; i++) {
        tino_range range = x->requirements.items[i].range;
        if (range.variable == column->variable && !tino_range_thresholds(&x->thresholds, x->allocator, range))
            return false;
    }
    tino_thresholds_sort(&x->thresholds);
    uint32_t count = x->thresholds.count < MAX_CUTS ? x->thresholds.count : MAX_CUTS;
    double *cuts = tino_arena_alloc(&x->code->arena, count, sizeof *cuts);
    if (!cuts)
        return false;
    for (uint32_t i = 0; i < count; i++)
        cuts[i] = x->thresholds.items[(uint64_t)i * x->thresholds.count / count].at;
    column->cuts = cuts;
    column->cut_count = count;
    return true;
}

static tino_rule_row *row_at(const indexer *x, const tino_rule_column *column, uint32_t interval) {
    return (tino_rule_row *)tino_rule_row_at(x->index, column, interval);
}

static void rule_out(const indexer *x, const tino_rule_column *column, const requirement *required) {
    uint32_t first = tino_interval_of(column->cuts, column->cut_count, required->range.low);
    uint32_t last = tino_interval_of(column->cuts, column->cut_count, required->range.high);
    uint32_t block = required->rank / BLOCK_RULES;
    uint32_t word = required->rank % BLOCK_RULES / TINO_WORD_BITS;
    for (uint32_t interval = 0; interval <= column->cut_count; interval++) {
        if (interval < first || interval > last)
            row_at(x, column, interval)->blocks[block][word] &= ~tino_bit(required->rank);
    }
}

static bool make_rows(indexer *x, tino_rule_column *column) {
    column->rows = tino_arena_alloc(&x->code->arena, column->cut_count + 1, x->index->row_size);
    if (!column->rows)
        return false;
    for (uint32_t interval = 0; interval <= column->cut_count; interval++) {
        tino_rule_row *row = row_at(x, column, interval);
        row->low = interval > 0 ? column->cuts[interval - 1] : -INFINITY;
        row->above = interval < column->cut_count ? column->cuts[interval] : NAN;
        memset(row->blocks, UINT8_MAX, x->index->row_size - sizeof *row);
    }
    for (uint32_t i = 0; i < x->requirements.count; i++) {
        if (x->requirements.items[i].range.variable == column->variable)
            rule_out(x, column, &x->requirements.items[i]);
    }
    return true;
}

static bool make_columns(indexer *x, uint32_t variable_count, tino_rule_index *index) {
    tino_rule_column *columns = tino_arena_alloc(&x->code->arena, TINO_MAX_RULE_COLUMNS, sizeof *columns);
    index->columns = columns;
    while (columns && index->column_count < TINO_MAX_RULE_COLUMNS) {
        uint32_t most_used = 0;
        for (uint32_t variable = 1; variable < variable_count; variable++)
            most_used = x->uses[variable] > x->uses[most_used] ? variable : most_used;
        if (x->uses[most_used] == 0)
            break;
        x->uses[most_used] = 0;
        tino_rule_column *column = &columns[index->column_count++];
        column->variable = most_used;
        if (!make_cuts(x, column) || !make_rows(x, column))
            return false;
    }
    return columns != NULL;
}

bool tino_rule_index_build(const tino_behaviour *origin, uint32_t chooser, tino_code *code, tino_rule_index *index) {
    tino_numbers ranked = origin->nodes.items[chooser].ranked;
    uint32_t block_count = (ranked.count + BLOCK_RULES - 1) / BLOCK_RULES;
    *index = (tino_rule_index){ .row_size = (uint32_t)(sizeof(tino_rule_row) + block_count * sizeof(tino_rule_block)) };
    if (ranked.count < LEAST_RULES)
        return true;
    indexer x = { .code = code, .allocator = &code->arena.allocator, .index = index };
    bool built = true;
    for (uint32_t rank = 0; built && rank < ranked.count; rank++) {
        const tino_formula *condition = &origin->formulas.items[origin->nodes.items[ranked.items[rank]].when];
        built = !condition->text || gather(&x, condition->root, rank);
    }
    built = built && make_columns(&x, origin->variable_count, index);
    tino_free(x.allocator, x.requirements.items);
    tino_free(x.allocator, x.thresholds.items);
    return built;
}
