// The value of a term, as Lua would work it out in floats.
#include "base/bits.h"
#include "expr/expr.h"

#include <math.h>

// The remainder has the sign of the divisor.
static double modulo(double a, double b) {
    double remainder = fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

static double combine(tino_op op, double a, double b) {
    switch (op) {
    case TINO_OP_ADD:
        return a + b;
    case TINO_OP_SUBTRACT:
        return a - b;
    case TINO_OP_MULTIPLY:
        return a * b;
    case TINO_OP_DIVIDE:
        return a / b;
    case TINO_OP_MODULO:
        return modulo(a, b);
    case TINO_OP_POWER:
        return b == 2 ? a * a : pow(a, b);
    case TINO_OP_MIN:
        return b < a ? b : a;
    case TINO_OP_MAX:
        return b > a ? b : a;
    case TINO_OP_LESS:
        return a < b;
    case TINO_OP_LESS_EQUAL:
        return a <= b;
    case TINO_OP_GREATER:
        return a > b;
    case TINO_OP_GREATER_EQUAL:
        return a >= b;
    case TINO_OP_EQUAL:
        return a == b;
    default:
        return a != b;
    }
}

static double stored(double value, tino_type type) {
    return type == TINO_REF ? value != 0 : value;
}

double tino_expr_value(const tino_expr_scope *scope, uint32_t term, const double *values, const uint64_t *active) {
    const tino_term *t = &scope->terms[term];
    double left = tino_op_has_left(t->op) ? tino_expr_value(scope, t->left, values, active) : 0;
    switch (t->op) {
    case TINO_OP_LITERAL:
        return t->number;
    case TINO_OP_STRING:
        return scope->strings[t->index];
    case TINO_OP_VARIABLE:
        return stored(values[t->index], t->type);
    case TINO_OP_CONSTANT:
        return scope->constants[t->index];
    case TINO_OP_WORLD:
        return stored(scope->world_values[scope->world_slots[t->index]], scope->world_types[t->index]);
    case TINO_OP_IS:
        return tino_bits_has(active, t->index);
    case TINO_OP_NOT:
        return left == 0;
    case TINO_OP_NEGATE:
        return -left;
    case TINO_OP_ABS:
        return fabs(left);
    case TINO_OP_SQRT:
        return sqrt(left);
    case TINO_OP_FLOOR:
        return floor(left);
    case TINO_OP_AND:
        return left != 0 ? tino_expr_value(scope, t->right, values, active) : 0;
    case TINO_OP_OR:
        return left != 0 ? 1 : tino_expr_value(scope, t->right, values, active);
    default:
        return combine(t->op, left, tino_expr_value(scope, t->right, values, active));
    }
}
