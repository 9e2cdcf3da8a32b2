#include "expr/ranges.h"

#include <math.h>
#include <stdlib.h>

static bool is_variable(const tino_term *term) {
    return term->op == TINO_OP_VARIABLE || term->op == TINO_OP_WORLD;
}

static tino_range whole_range(const tino_expr_scope *scope, const tino_term *variable) {
    bool in_world = variable->op == TINO_OP_WORLD;
    uint32_t place = in_world ? scope->world_slots[variable->index] : variable->index;
    return (tino_range){ .low = -INFINITY, .high = INFINITY, .variable = place, .in_world = in_world };
}

// The operator that means the same with its operands swapped.
static tino_op mirrored(tino_op op) {
    switch (op) {
    case TINO_OP_LESS:
        return TINO_OP_GREATER;
    case TINO_OP_LESS_EQUAL:
        return TINO_OP_GREATER_EQUAL;
    case TINO_OP_GREATER:
        return TINO_OP_LESS;
    case TINO_OP_GREATER_EQUAL:
        return TINO_OP_LESS_EQUAL;
    default:
        return op;
    }
}

static void narrow(tino_range *range, tino_op op, double bound) {
    range->negated = op == TINO_OP_NOT_EQUAL;
    if (isnan(bound) || (op == TINO_OP_LESS && bound == -INFINITY) || (op == TINO_OP_GREATER && bound == INFINITY)) {
        range->low = INFINITY;
        range->high = -INFINITY;
        return;
    }
    if (op != TINO_OP_LESS && op != TINO_OP_LESS_EQUAL)
        range->low = op == TINO_OP_GREATER ? nextafter(bound, INFINITY) : bound;
    if (op != TINO_OP_GREATER && op != TINO_OP_GREATER_EQUAL)
        range->high = op == TINO_OP_LESS ? nextafter(bound, -INFINITY) : bound;
}

bool tino_expr_range(const tino_expr_scope *scope, uint32_t term, tino_range *range) {
    const tino_term *t = &scope->terms[term];
    // A true boolean is 1, and a ref that holds an agent is 1 or more.
    if (is_variable(t)) {
        *range = whole_range(scope, t);
        range->low = 1;
        return true;
    }
    if (t->op == TINO_OP_NOT && is_variable(&scope->terms[t->left])) {
        *range = whole_range(scope, &scope->terms[t->left]);
        narrow(range, TINO_OP_LESS, 1);
        return true;
    }
    if (!tino_op_compares(t->op))
        return false;
    bool swapped = scope->terms[t->left].fixed;
    const tino_term *variable = &scope->terms[swapped ? t->right : t->left];
    uint32_t bound = swapped ? t->left : t->right;
    if (!is_variable(variable) || !scope->terms[bound].fixed)
        return false;
    *range = whole_range(scope, variable);
    narrow(range, swapped ? mirrored(t->op) : t->op, tino_expr_value(scope, bound, NULL, NULL));
    return true;
}

typedef struct {
    tino_tests *tests;
    const tino_allocator *allocator;
    const tino_expr_scope *scope;
    bool failed;
} compiler;

// Right operands are compiled first, so that every jump's target is known.
static uint32_t compile(compiler *c, uint32_t term, uint32_t if_true, uint32_t if_false) {
    const tino_term *t = &c->scope->terms[term];
    if (t->fixed)
        return tino_expr_value(c->scope, term, NULL, NULL) != 0 ? if_true : if_false;
    if (t->op == TINO_OP_NOT)
        return compile(c, t->left, if_false, if_true);
    if (t->op == TINO_OP_AND)
        return compile(c, t->left, compile(c, t->right, if_true, if_false), if_false);
    if (t->op == TINO_OP_OR)
        return compile(c, t->left, if_true, compile(c, t->right, if_true, if_false));

    tino_test test = { .low = 1, .high = 1, .operand = term, .jumps = { if_false, if_true }, .general = true };
    tino_range range;
    if (tino_expr_range(c->scope, term, &range) && !range.in_world) {
        test = (tino_test){ .low = range.low, .high = range.high, .operand = range.variable };
        test.jumps[!range.negated] = if_true;
        test.jumps[range.negated] = if_false;
    }
    if (!TINO_PUSH(c->allocator, c->tests, test))
        c->failed = true;
    return c->tests->count - 1;
}

bool tino_tests_compile(tino_tests *tests, const tino_allocator *allocator, const tino_expr_scope *scope, uint32_t root,
                        uint32_t if_true, uint32_t if_false, uint32_t *start) {
    compiler c = { tests, allocator, scope, false };
    *start = compile(&c, root, if_true, if_false);
    return !c.failed;
}

static bool add_threshold(tino_thresholds *list, const tino_allocator *allocator, tino_range range, double at) {
    return TINO_PUSH(allocator, list, (tino_threshold){ at, range.variable, range.in_world });
}

bool tino_range_thresholds(tino_thresholds *list, const tino_allocator *allocator, tino_range range) {
    // A range with no ends still lacks NaN, so it keeps one threshold that marks the variable as watched.
    bool has_high = range.high < INFINITY;
    if ((range.low > -INFINITY || !has_high) && !add_threshold(list, allocator, range, range.low))
        return false;
    return !has_high || add_threshold(list, allocator, range, nextafter(range.high, INFINITY));
}

static bool add_every_variable(tino_thresholds *list, const tino_allocator *allocator, const tino_expr_scope *scope,
                               uint32_t term) {
    const tino_term *t = &scope->terms[term];
    if (is_variable(t))
        return add_threshold(list, allocator, whole_range(scope, t), NAN);
    return (!tino_op_has_left(t->op) || add_every_variable(list, allocator, scope, t->left)) &&
           (!tino_op_has_right(t->op) || add_every_variable(list, allocator, scope, t->right));
}

bool tino_expr_thresholds(tino_thresholds *list, const tino_allocator *allocator, const tino_expr_scope *scope,
                          uint32_t root) {
    const tino_term *t = &scope->terms[root];
    tino_range range;
    if (tino_expr_range(scope, root, &range))
        return tino_range_thresholds(list, allocator, range);
    if (t->op != TINO_OP_NOT && t->op != TINO_OP_AND && t->op != TINO_OP_OR)
        return add_every_variable(list, allocator, scope, root);
    return tino_expr_thresholds(list, allocator, scope, t->left) &&
           (t->op == TINO_OP_NOT || tino_expr_thresholds(list, allocator, scope, t->right));
}

static int compare_thresholds(const void *left, const void *right) {
    const tino_threshold *a = left;
    const tino_threshold *b = right;
    if (a->in_world != b->in_world)
        return a->in_world ? 1 : -1;
    if (a->variable != b->variable)
        return a->variable < b->variable ? -1 : 1;
    if (isnan(a->at) || isnan(b->at))
        return (isnan(b->at) != 0) - (isnan(a->at) != 0);
    return (a->at > b->at) - (a->at < b->at);
}

void tino_thresholds_sort(tino_thresholds *list) {
    if (list->count == 0)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare_thresholds);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->count; i++) {
        if (compare_thresholds(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}
