// The type check. Unlike Lua, a number is never true, and values of different types are never compared.
#include "base/error.h"
#include "expr/expr.h"

enum {
    ANY_TYPE = -1,      // a variable of a world that is not known yet
    QUOTED_LENGTH = 80, // bytes of a term that a message shows
};

typedef struct {
    const tino_term *terms;
    const char *text;
    const tino_type *world_types;
    tino_error *error;
} checker;

static tino_status type_of(const checker *c, uint32_t index, int *type);

const char *tino_type_name(tino_type type) {
    static const char *const NAMES[] = { "number", "boolean", "string", "ref" };
    return (size_t)type < TINO_COUNT_OF(NAMES) ? NAMES[type] : "value of no type";
}

static int quoted_length(const tino_term *term) {
    return term->end - term->start < QUOTED_LENGTH ? (int)(term->end - term->start) : QUOTED_LENGTH;
}

static bool is_nil(const tino_term *term) {
    return term->op == TINO_OP_LITERAL && term->type == TINO_REF;
}

static tino_status expect(const checker *c, uint32_t index, tino_type wanted) {
    int type = ANY_TYPE;
    TINO_TRY(type_of(c, index, &type));
    if (type == ANY_TYPE || type == (int)wanted || (type == TINO_REF && wanted == TINO_BOOLEAN))
        return TINO_OK;
    const tino_term *term = &c->terms[index];
    const char *advice = wanted == TINO_BOOLEAN ? "; compare it with something" : "";
    return tino_fail(c->error, TINO_BAD_DEF, "'%.*s' is a %s, where a %s is needed%s", quoted_length(term),
                     c->text + term->start, tino_type_name((tino_type)type), tino_type_name(wanted), advice);
}

static tino_status check_equality(const checker *c, const tino_term *term) {
    int left = ANY_TYPE;
    int right = ANY_TYPE;
    TINO_TRY(type_of(c, term->left, &left));
    TINO_TRY(type_of(c, term->right, &right));
    if (left == ANY_TYPE || right == ANY_TYPE)
        return TINO_OK;
    if (left != right)
        return tino_fail(c->error, TINO_BAD_DEF, "'%.*s' compares a %s with a %s", quoted_length(term),
                         c->text + term->start, tino_type_name((tino_type)left), tino_type_name((tino_type)right));
    if (left == TINO_REF && !is_nil(&c->terms[term->left]) && !is_nil(&c->terms[term->right]))
        return tino_fail(c->error, TINO_BAD_DEF, "'%.*s' compares two refs, which only a function can",
                         quoted_length(term), c->text + term->start);
    return TINO_OK;
}

static tino_status type_of(const checker *c, uint32_t index, int *type) {
    const tino_term *term = &c->terms[index];
    if (!tino_op_has_left(term->op)) {
        if (term->op == TINO_OP_WORLD)
            *type = c->world_types ? (int)c->world_types[term->index] : ANY_TYPE;
        else
            *type = (int)(term->op == TINO_OP_IS ? TINO_BOOLEAN : term->type);
        return TINO_OK;
    }
    bool logical = term->op == TINO_OP_NOT || term->op == TINO_OP_AND || term->op == TINO_OP_OR;
    *type = logical || tino_op_compares(term->op) ? TINO_BOOLEAN : TINO_NUMBER;
    if (term->op == TINO_OP_EQUAL || term->op == TINO_OP_NOT_EQUAL)
        return check_equality(c, term);
    tino_type operands = logical ? TINO_BOOLEAN : TINO_NUMBER;
    TINO_TRY(expect(c, term->left, operands));
    return tino_op_has_right(term->op) ? expect(c, term->right, operands) : TINO_OK;
}

tino_status tino_expr_check(const tino_term_pool *pool, uint32_t root, const char *text, tino_type wanted,
                            const tino_type *world_types, tino_error *error) {
    checker c = { pool->terms.items, text, world_types, error };
    return expect(&c, root, wanted);
}
