// The condition language: a subset of Lua's expressions, as trees of terms.
// Every value is a double: a boolean is 0 or 1, and a string is its symbol in the world.
#ifndef TINO_EXPR_EXPR_H
#define TINO_EXPR_EXPR_H

#include "base/names.h"
#include "tino/behaviour.h"

typedef enum {
    TINO_OP_LITERAL,  ///< `number`: a number, a boolean, or nil (whose type is TINO_REF)
    TINO_OP_STRING,   ///< `index` in the pool's strings
    TINO_OP_VARIABLE, ///< `index` in the agent's values
    TINO_OP_CONSTANT, ///< `index` in the constants
    TINO_OP_WORLD,    ///< `index` in the pool's world names
    TINO_OP_IS,       ///< `index` is a node

    // These have a `left` operand.
    TINO_OP_NOT,
    TINO_OP_NEGATE,
    TINO_OP_ABS,
    TINO_OP_SQRT,
    TINO_OP_FLOOR,

    // These have a `right` one too.
    TINO_OP_ADD,
    TINO_OP_SUBTRACT,
    TINO_OP_MULTIPLY,
    TINO_OP_DIVIDE,
    TINO_OP_MODULO,
    TINO_OP_POWER,
    TINO_OP_MIN,
    TINO_OP_MAX,
    TINO_OP_LESS,
    TINO_OP_LESS_EQUAL,
    TINO_OP_GREATER,
    TINO_OP_GREATER_EQUAL,
    TINO_OP_EQUAL,
    TINO_OP_NOT_EQUAL,
    TINO_OP_AND,
    TINO_OP_OR,
} tino_op;

static inline bool tino_op_has_left(tino_op op) {
    return op >= TINO_OP_NOT;
}

static inline bool tino_op_has_right(tino_op op) {
    return op >= TINO_OP_ADD;
}

static inline bool tino_op_compares(tino_op op) {
    return op >= TINO_OP_LESS && op <= TINO_OP_NOT_EQUAL;
}

typedef struct {
    tino_op op;
    tino_type type; ///< of a literal, a variable or a constant
    uint32_t index, left, right;
    uint32_t start, end; ///< bytes of the expression's text
    bool fixed;          ///< it reads no variable and no state
    bool bracketed;
    double number;
} tino_term;

/// The terms of many expressions, and the names that a world must give meaning to.
typedef struct {
    tino_allocator allocator;
    TINO_ARRAY(tino_term) terms;
    tino_names strings, world_names;
} tino_term_pool;

void tino_term_pool_init(tino_term_pool *pool, tino_allocator allocator);
void tino_term_pool_free(tino_term_pool *pool);

/// A declared variable or constant.
typedef struct {
    tino_value value; ///< its type and default
    uint32_t index;   ///< among the variables, or among the constants
    bool constant;
} tino_member;

/// What the names in an expression can mean.
typedef struct {
    const tino_names *names;
    const tino_member *members; ///< in the order of `names`
    /// Gives the next node that `is(name)` covers after `*node`, which starts at 0, or 0 at the end.
    tino_status (*next_state)(const void *context, const char *name, uint32_t *node, tino_error *error);
    const void *context;
} tino_expr_names;

/// Adds the terms of `text` to the pool. An operand always comes before its operator.
tino_status tino_expr_parse(tino_term_pool *pool, const char *text, const tino_expr_names *names, uint32_t *root,
                            tino_error *error);

/// Whether `name` can stand for a variable in an expression.
bool tino_expr_is_name(const char *name);

/// Checks that an expression gives a `wanted`. `world_types` is in the order of the pool's world names; while it is
/// NULL, the world's variables pass for any type.
tino_status tino_expr_check(const tino_term_pool *pool, uint32_t root, const char *text, tino_type wanted,
                            const tino_type *world_types, tino_error *error);

/// What a pool's terms mean in one world.
typedef struct {
    const tino_term *terms;
    const double *constants;
    const uint32_t *strings;      ///< the symbol of each of the pool's strings
    const uint32_t *world_slots;  ///< for each of the pool's world names, its place in `world_values`
    const tino_type *world_types; ///< and its type
    const double *world_values;
} tino_expr_scope;

/// `values` and `active` are the agent's variables and its set of active nodes; a fixed term needs neither.
double tino_expr_value(const tino_expr_scope *scope, uint32_t term, const double *values, const uint64_t *active);

#endif
