// Text to terms, by precedence climbing, with Lua's precedences.
#include "base/error.h"
#include "expr/expr.h"
#include "expr/tokens.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_TEXT = 1000000, // bytes
    UNARY_PRECEDENCE = 6,
};

typedef struct {
    const char *sign;
    tino_op op;
    int left, right; ///< how tightly it binds on each side
} binary_operator;

static const binary_operator OPERATORS[] = {
    { "or", TINO_OP_OR, 1, 1 },         { "and", TINO_OP_AND, 2, 2 },      { "<", TINO_OP_LESS, 3, 3 },
    { "<=", TINO_OP_LESS_EQUAL, 3, 3 }, { ">", TINO_OP_GREATER, 3, 3 },    { ">=", TINO_OP_GREATER_EQUAL, 3, 3 },
    { "==", TINO_OP_EQUAL, 3, 3 },      { "~=", TINO_OP_NOT_EQUAL, 3, 3 }, { "+", TINO_OP_ADD, 4, 4 },
    { "-", TINO_OP_SUBTRACT, 4, 4 },    { "*", TINO_OP_MULTIPLY, 5, 5 },   { "/", TINO_OP_DIVIDE, 5, 5 },
    { "%", TINO_OP_MODULO, 5, 5 },      { "^", TINO_OP_POWER, 8, 7 },
};

static const struct {
    const char *name;
    tino_op op;
} FUNCTIONS[] = {
    { "abs", TINO_OP_ABS }, { "sqrt", TINO_OP_SQRT }, { "floor", TINO_OP_FLOOR },
    { "min", TINO_OP_MIN }, { "max", TINO_OP_MAX },   { "is", TINO_OP_IS },
};

typedef struct {
    tino_term_pool *pool;
    const char *text;
    const tino_expr_names *names;
    tino_error *error;
    tino_lexeme next;
    uint32_t read_to;    ///< the end of the last lexeme taken
    uint32_t first_term; ///< of this expression
    int depth;
    tino_text string; ///< the latest string literal
} parser;

static tino_status parse_above(parser *p, int precedence, uint32_t *result);

static tino_status advance(parser *p) {
    p->read_to = p->next.end;
    return tino_lexeme_read(p->text, p->read_to, &p->next, p->error);
}

static bool next_is(const parser *p, const char *word) {
    size_t length = p->next.end - p->next.start;
    return strlen(word) == length && memcmp(p->text + p->next.start, word, length) == 0;
}

static tino_status unexpected(const parser *p, const char *wanted) {
    if (p->next.kind == TINO_LEXEME_END)
        return tino_fail(p->error, TINO_BAD_DEF, "expected %s at the end", wanted);
    return tino_fail(p->error, TINO_BAD_DEF, "expected %s, not '%.*s'", wanted, (int)(p->next.end - p->next.start),
                     p->text + p->next.start);
}

static tino_status skip_closing_bracket(parser *p) {
    return next_is(p, ")") ? advance(p) : unexpected(p, "')'");
}

// Adds a term whose text runs from `start` to the last lexeme taken.
static tino_status add_term(parser *p, tino_term term, uint32_t start, uint32_t *result) {
    tino_term_pool *pool = p->pool;
    if (pool->terms.count - p->first_term >= TINO_MAX_TERMS)
        return tino_fail(p->error, TINO_LIMIT, "it is longer than the limit of %d terms", TINO_MAX_TERMS);
    term.start = start;
    term.end = p->read_to;
    term.fixed = term.op != TINO_OP_VARIABLE && term.op != TINO_OP_WORLD && term.op != TINO_OP_IS;
    if (tino_op_has_left(term.op))
        term.fixed = pool->terms.items[term.left].fixed;
    if (tino_op_has_right(term.op))
        term.fixed = term.fixed && pool->terms.items[term.right].fixed;
    *result = pool->terms.count;
    return TINO_PUSH(&pool->allocator, &pool->terms, term) ? TINO_OK : tino_no_memory(p->error);
}

static tino_status take_string(parser *p) {
    p->string.length = 0;
    TINO_TRY(tino_lexeme_string(p->text, p->next, &p->string, p->error));
    return advance(p);
}

// `word` has room for TINO_MAX_NAME bytes and a zero.
static tino_status take_word(parser *p, char *word) {
    if (p->next.kind != TINO_LEXEME_WORD)
        return unexpected(p, "a name");
    uint32_t length = p->next.end - p->next.start;
    if (length > TINO_MAX_NAME)
        return tino_fail(p->error, TINO_LIMIT, "a name is longer than the limit of %d bytes", TINO_MAX_NAME);
    memcpy(word, p->text + p->next.start, length);
    word[length] = '\0';
    return advance(p);
}

// States may share a name, so `is` becomes an `or` over all of them.
static tino_status parse_is(parser *p, uint32_t start, uint32_t *result) {
    if (p->next.kind != TINO_LEXEME_STRING)
        return unexpected(p, "a state's name in quotes");
    TINO_TRY(take_string(p));
    TINO_TRY(skip_closing_bracket(p));
    uint32_t node = 0;
    for (bool first = true;; first = false) {
        TINO_TRY(p->names->next_state(p->names->context, p->string.data, &node, p->error));
        if (node == 0)
            return TINO_OK;
        uint32_t term = 0;
        TINO_TRY(add_term(p, (tino_term){ .op = TINO_OP_IS, .index = node }, start, &term));
        if (!first)
            TINO_TRY(add_term(p, (tino_term){ .op = TINO_OP_OR, .left = *result, .right = term }, start, &term));
        *result = term;
    }
}

static tino_status parse_arguments(parser *p, const char *name, tino_op op, uint32_t start, uint32_t *result) {
    TINO_TRY(parse_above(p, 0, result));
    if (!tino_op_has_right(op)) {
        TINO_TRY(skip_closing_bracket(p));
        return add_term(p, (tino_term){ .op = op, .left = *result }, start, result);
    }
    if (!next_is(p, ","))
        return tino_fail(p->error, TINO_BAD_DEF, "%s takes two numbers or more", name);
    while (next_is(p, ",")) {
        tino_term term = { .op = op, .left = *result };
        TINO_TRY(advance(p));
        TINO_TRY(parse_above(p, 0, &term.right));
        TINO_TRY(add_term(p, term, start, result));
    }
    TINO_TRY(skip_closing_bracket(p));
    p->pool->terms.items[*result].end = p->read_to;
    return TINO_OK;
}

static tino_status parse_call(parser *p, const char *name, uint32_t start, uint32_t *result) {
    tino_hint hint = { .wrong = name };
    for (size_t i = 0; i < TINO_COUNT_OF(FUNCTIONS); i++) {
        if (strcmp(name, FUNCTIONS[i].name) == 0) {
            TINO_TRY(advance(p));
            tino_op op = FUNCTIONS[i].op;
            return op == TINO_OP_IS ? parse_is(p, start, result) : parse_arguments(p, name, op, start, result);
        }
        tino_hint_offer(&hint, FUNCTIONS[i].name);
    }
    return tino_fail(p->error, TINO_BAD_DEF, "unknown function '%s'%s", name, tino_hint_text(&hint));
}

static tino_status parse_dotted(parser *p, const char *owner, uint32_t start, uint32_t *result) {
    char name[TINO_MAX_NAME + 1] = "";
    TINO_TRY(advance(p));
    TINO_TRY(take_word(p, name));
    if (strcmp(owner, "math") == 0 && strcmp(name, "huge") == 0)
        return add_term(p, (tino_term){ .op = TINO_OP_LITERAL, .number = INFINITY }, start, result);
    if (strcmp(owner, "math") == 0 || strcmp(owner, "self") == 0)
        return tino_fail(p->error, TINO_BAD_DEF, "write '%s' without '%s.'", name, owner);
    if (strcmp(owner, "world") != 0)
        return tino_fail(p->error, TINO_BAD_DEF, "can't read '%s.%s': only 'world' has fields here; use a function",
                         owner, name);
    int32_t index = tino_names_add(&p->pool->world_names, name, strlen(name));
    if (index == TINO_NO_NAME)
        return tino_no_memory(p->error);
    return add_term(p, (tino_term){ .op = TINO_OP_WORLD, .index = (uint32_t)index }, start, result);
}

static tino_status add_member(parser *p, const char *name, uint32_t start, uint32_t *result) {
    const tino_names *names = p->names->names;
    int32_t found = tino_names_find(names, name, strlen(name));
    if (found == TINO_NO_NAME) {
        tino_hint hint = { .wrong = name };
        for (uint32_t i = 0; i < names->list.count; i++)
            tino_hint_offer(&hint, names->list.items[i].text);
        return tino_fail(p->error, TINO_BAD_DEF, "unknown variable '%s'%s", name, tino_hint_text(&hint));
    }
    const tino_member *member = &p->names->members[found];
    tino_op op = member->constant ? TINO_OP_CONSTANT : TINO_OP_VARIABLE;
    return add_term(p, (tino_term){ .op = op, .type = member->value.type, .index = member->index }, start, result);
}

static tino_status parse_word(parser *p, uint32_t start, uint32_t *result) {
    if (next_is(p, "and") || next_is(p, "or"))
        return unexpected(p, "a value");
    char word[TINO_MAX_NAME + 1] = "";
    TINO_TRY(take_word(p, word));
    bool is_true = strcmp(word, "true") == 0;
    if (is_true || strcmp(word, "false") == 0)
        return add_term(p, (tino_term){ .op = TINO_OP_LITERAL, .type = TINO_BOOLEAN, .number = is_true }, start,
                        result);
    if (strcmp(word, "nil") == 0)
        return add_term(p, (tino_term){ .op = TINO_OP_LITERAL, .type = TINO_REF }, start, result);
    if (next_is(p, "("))
        return parse_call(p, word, start, result);
    if (next_is(p, "."))
        return parse_dotted(p, word, start, result);
    return add_member(p, word, start, result);
}

static tino_status parse_string(parser *p, uint32_t start, uint32_t *result) {
    TINO_TRY(take_string(p));
    int32_t index = tino_names_add(&p->pool->strings, p->string.data, p->string.length);
    if (index == TINO_NO_NAME)
        return tino_no_memory(p->error);
    return add_term(p, (tino_term){ .op = TINO_OP_STRING, .type = TINO_STRING, .index = (uint32_t)index }, start,
                    result);
}

static tino_status parse_operand(parser *p, uint32_t *result) {
    uint32_t start = p->next.start;
    if (next_is(p, "not") || next_is(p, "-")) {
        tino_term term = { .op = next_is(p, "-") ? TINO_OP_NEGATE : TINO_OP_NOT };
        TINO_TRY(advance(p));
        TINO_TRY(parse_above(p, UNARY_PRECEDENCE, &term.left));
        return add_term(p, term, start, result);
    }
    if (next_is(p, "(")) {
        TINO_TRY(advance(p));
        TINO_TRY(parse_above(p, 0, result));
        p->pool->terms.items[*result].bracketed = true;
        return skip_closing_bracket(p);
    }
    if (p->next.kind == TINO_LEXEME_NUMBER) {
        tino_term term = { .op = TINO_OP_LITERAL, .number = p->next.number };
        TINO_TRY(advance(p));
        return add_term(p, term, start, result);
    }
    if (p->next.kind == TINO_LEXEME_STRING)
        return parse_string(p, start, result);
    return p->next.kind == TINO_LEXEME_WORD ? parse_word(p, start, result) : unexpected(p, "a value");
}

static const binary_operator *next_operator(const parser *p) {
    for (size_t i = 0; i < TINO_COUNT_OF(OPERATORS); i++) {
        if (next_is(p, OPERATORS[i].sign))
            return &OPERATORS[i];
    }
    return NULL;
}

// Reads an operand, and the operators after it that bind tighter than `precedence`.
static tino_status parse_above(parser *p, int precedence, uint32_t *result) {
    if (p->depth++ > TINO_MAX_NESTING)
        return tino_fail(p->error, TINO_LIMIT, "it is nested deeper than the limit of %d", TINO_MAX_NESTING);
    uint32_t start = p->next.start;
    TINO_TRY(parse_operand(p, result));
    for (const binary_operator *sign = next_operator(p); sign && sign->left > precedence; sign = next_operator(p)) {
        tino_term term = { .op = sign->op, .left = *result };
        TINO_TRY(advance(p));
        TINO_TRY(parse_above(p, sign->right, &term.right));
        TINO_TRY(add_term(p, term, start, result));
    }
    p->depth--;
    return TINO_OK;
}

static tino_status parse_whole(parser *p, uint32_t *root) {
    if (strlen(p->text) > MAX_TEXT)
        return tino_fail(p->error, TINO_LIMIT, "it is longer than the limit of %d bytes", MAX_TEXT);
    TINO_TRY(advance(p));
    TINO_TRY(parse_above(p, 0, root));
    return p->next.kind == TINO_LEXEME_END ? TINO_OK : unexpected(p, "an operator");
}

tino_status tino_expr_parse(tino_term_pool *pool, const char *text, const tino_expr_names *names, uint32_t *root,
                            tino_error *error) {
    parser p = {
        .pool = pool,
        .text = text,
        .names = names,
        .error = error,
        .first_term = pool->terms.count,
        .string.allocator = pool->allocator,
    };
    tino_status status = parse_whole(&p, root);
    tino_text_free(&p.string);
    return status;
}

void tino_term_pool_init(tino_term_pool *pool, tino_allocator allocator) {
    *pool = (tino_term_pool){
        .allocator = allocator,
        .strings.arena.allocator = allocator,
        .world_names.arena.allocator = allocator,
    };
}

void tino_term_pool_free(tino_term_pool *pool) {
    tino_free(&pool->allocator, pool->terms.items);
    tino_names_free(&pool->strings);
    tino_names_free(&pool->world_names);
}
