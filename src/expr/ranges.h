// Conditions as range tests: compiling them, running them, and finding the thresholds at which they can change.
#ifndef TINO_EXPR_RANGES_H
#define TINO_EXPR_RANGES_H

#include "expr/expr.h"

/// A comparison of one variable with a fixed value, as `low <= variable <= high`. NaN is in no range.
typedef struct {
    double low, high;  ///< an empty range has `low > high`
    uint32_t variable; ///< a place in the agent's values, or in the world's
    bool in_world;
    bool negated; ///< the term holds outside the range
} tino_range;

/// Whether a boolean term is one range, and which.
bool tino_expr_range(const tino_expr_scope *scope, uint32_t term, tino_range *range);

/// A jump is the number of a test, or this bit with a result: 0 or 1 for a lone condition.
#define TINO_JUMP_END 0x80000000U

typedef struct {
    double low, high;
    uint32_t operand;  ///< one of the agent's variables or, if `general`, a term
    uint32_t jumps[2]; ///< where to go outside the range, and inside it
    bool general;
} tino_test;

typedef TINO_ARRAY(tino_test) tino_tests;

/// Appends the tests of a condition, which end in one of two jumps, and gives the jump that starts it.
/// False if there is no memory.
bool tino_tests_compile(tino_tests *tests, const tino_allocator *allocator, const tino_expr_scope *scope, uint32_t root,
                        uint32_t if_true, uint32_t if_false, uint32_t *start);

/// Gives the result of the jump that ends the run.
static inline uint32_t tino_tests_run(const tino_test *tests, uint32_t jump, const tino_expr_scope *scope,
                                      const double *values, const uint64_t *active) {
    while (!(jump & TINO_JUMP_END)) {
        const tino_test *test = &tests[jump];
        double value = test->general ? tino_expr_value(scope, test->operand, values, active) : values[test->operand];
        jump = test->jumps[(value >= test->low) & (value <= test->high)];
    }
    return jump & ~TINO_JUMP_END;
}

/// A condition can change when `variable >= at` does. If `at` is NaN, it can change whenever the variable does.
typedef struct {
    double at;
    uint32_t variable;
    bool in_world;
} tino_threshold;

typedef TINO_ARRAY(tino_threshold) tino_thresholds;

/// Appends the two ends of a range, or the thresholds of a whole condition. False if there is no memory.
bool tino_range_thresholds(tino_thresholds *list, const tino_allocator *allocator, tino_range range);
bool tino_expr_thresholds(tino_thresholds *list, const tino_allocator *allocator, const tino_expr_scope *scope,
                          uint32_t root);

/// Sorts by variable, the agent's first, and then by value, NaN first. Drops repeats.
void tino_thresholds_sort(tino_thresholds *list);

/// How many of the sorted `cuts` are at or below `value`.
static inline uint32_t tino_interval_of(const double *cuts, uint32_t count, double value) {
    const double *base = cuts;
    while (count > 1) {
        uint32_t half = count / 2;
        base += half & -(uint32_t)(base[half - 1] <= value); // a mask, because a branch here is never predicted
        count -= half;
    }
    return (uint32_t)(base - cuts) + (count == 1 && base[0] <= value);
}

#endif
