#include "behaviour/meaning.h"

#include "base/bits.h"
#include "behaviour/precedence.h"
#include "tino/describe.h"

#include <math.h>

/// Two terms that are compared are a shape too, with this for its operator. Its axis is the sign of their difference.
enum {
    COMPARISON = TINO_OP_OR + 1
};

typedef struct {
    double number;
    uint32_t op, index, left, right;
} shape_name;

static const tino_term *term_at(const tino_meaning *m, uint32_t term) {
    return &m->origin->pool.terms.items[term];
}

static void *allocate(tino_meaning *m, size_t count, size_t item_size) {
    void *items = tino_arena_alloc(&m->arena, count, item_size);
    m->logic.failed |= !items;
    return items;
}

// Shapes and their axes -----------------------------------------------------------------------------------------------

static uint32_t shape_named(tino_meaning *m, shape_name name, uint32_t term) {
    int32_t number = tino_names_add(&m->shape_names, (const char *)&name, sizeof name);
    bool is_new = number != TINO_NO_NAME && (uint32_t)number == m->shapes.count;
    if (number == TINO_NO_NAME || (is_new && !TINO_PUSH(&m->logic.allocator, &m->shapes, (tino_shape){ .term = term })))
        m->logic.failed = true;
    return m->logic.failed ? 0 : (uint32_t)number;
}

static uint32_t axis_of(tino_meaning *m, uint32_t shape, tino_type type) {
    if (m->logic.failed)
        return 0;
    if (m->shapes.items[shape].axis == 0) {
        m->shapes.items[shape].axis = tino_logic_axis(&m->logic, (tino_axis){ 0 });
        m->shapes.items[shape].type = type;
    }
    return m->shapes.items[shape].axis;
}

static void expect_nan(tino_meaning *m, uint32_t axis) {
    if (!m->logic.failed)
        m->logic.axes.items[axis].expects_nan = true;
}

// Comparisons ---------------------------------------------------------------------------------------------------------

static tino_certainty exactly(tino_literal holds) {
    return (tino_certainty){ holds, tino_not(holds) };
}

static tino_certainty known(bool value) {
    return exactly(value ? TINO_ALWAYS : TINO_NEVER);
}

static const tino_certainty UNSURE = { TINO_NEVER, TINO_NEVER };

// `axis op bound`, or `bound op axis` if they are `swapped`. No value is above infinity, and none is at least NaN.
static tino_literal compare(tino_logic *logic, uint32_t axis, tino_op op, bool swapped, double bound, tino_type type) {
    double above = bound == INFINITY ? NAN : type == TINO_NUMBER ? nextafter(bound, INFINITY) : bound + 1;
    if (op == TINO_OP_EQUAL || op == TINO_OP_NOT_EQUAL)
        return tino_logic_between(logic, axis, bound, above) ^ (op == TINO_OP_NOT_EQUAL);
    bool strict = op == TINO_OP_LESS || op == TINO_OP_GREATER;
    if ((op == TINO_OP_GREATER || op == TINO_OP_GREATER_EQUAL) != swapped)
        return tino_logic_at_least(logic, axis, strict ? above : bound);
    return isnan(bound) ? TINO_NEVER : tino_logic_between(logic, axis, -INFINITY, strict ? bound : above);
}

static tino_literal equals(tino_meaning *m, uint32_t shape, tino_type type, double value) {
    uint32_t axis = axis_of(m, shape, type);
    if (type == TINO_BOOLEAN || type == TINO_REF)
        return tino_logic_at_least(&m->logic, axis, 1) ^ (value == 0);
    if (isnan(value))
        return tino_not(tino_logic_at_least(&m->logic, axis, -INFINITY));
    return compare(&m->logic, axis, TINO_OP_EQUAL, false, value, type);
}

// The variables are the first shapes.
tino_literal tino_meaning_equals(tino_meaning *m, uint32_t variable, double value) {
    return equals(m, variable, m->shapes.items[variable].type, value);
}

static bool reads_constant(const tino_meaning *m, uint32_t index) {
    const tino_term *term = term_at(m, index);
    return term->op == TINO_OP_CONSTANT || (tino_op_has_left(term->op) && reads_constant(m, term->left)) ||
           (tino_op_has_right(term->op) && reads_constant(m, term->right));
}

// A term compared with itself tests for NaN, which shows that the designer expects it.
static tino_literal compare_with_itself(tino_meaning *m, const tino_term *term) {
    uint32_t axis = axis_of(m, m->term_shapes[term->left], TINO_NUMBER);
    bool is_number = term_at(m, term->left)->type == TINO_NUMBER;
    if (is_number)
        expect_nan(m, axis);
    if (term->op == TINO_OP_LESS || term->op == TINO_OP_GREATER)
        return TINO_NEVER;
    return (is_number ? tino_logic_at_least(&m->logic, axis, -INFINITY) : TINO_ALWAYS) ^
           (term->op == TINO_OP_NOT_EQUAL);
}

static tino_literal compare_pair(tino_meaning *m, uint32_t index) {
    const tino_term *term = term_at(m, index);
    uint32_t left = m->term_shapes[term->left];
    uint32_t right = m->term_shapes[term->right];
    if (left == right)
        return compare_with_itself(m, term);
    bool swapped = right < left;
    shape_name name = { .op = COMPARISON, .left = swapped ? right : left, .right = swapped ? left : right };
    return compare(&m->logic, axis_of(m, shape_named(m, name, index), TINO_NUMBER), term->op, swapped, 0, TINO_NUMBER);
}

// That each unwritten variable in a term has its default. The world's have none.
static tino_literal pin_to_defaults(tino_meaning *m, const tino_moment *moment, uint32_t index) {
    const tino_term *term = term_at(m, index);
    if (term->op == TINO_OP_VARIABLE && !moment->written[term->index])
        return tino_meaning_equals(m, term->index, moment->values[term->index]);
    if (!tino_op_has_left(term->op))
        return term->op == TINO_OP_WORLD ? TINO_NEVER : TINO_ALWAYS;
    tino_literal left = pin_to_defaults(m, moment, term->left);
    return tino_op_has_right(term->op) ? tino_logic_and(&m->logic, left, pin_to_defaults(m, moment, term->right))
                                       : left;
}

// What the logic can't see into is sure only for values that can be tried.
static tino_certainty try_values(tino_meaning *m, const tino_moment *moment, uint32_t index) {
    tino_literal pinned = pin_to_defaults(m, moment, index);
    if (pinned == TINO_NEVER)
        return UNSURE;
    bool holds = tino_expr_value(&m->scope, index, moment->values, moment->active) != 0;
    return (tino_certainty){ holds ? pinned : TINO_NEVER, holds ? TINO_NEVER : pinned };
}

static bool is_open(const tino_moment *moment, const tino_term *term) {
    return term->op == TINO_OP_WORLD || (term->op == TINO_OP_VARIABLE && !moment->written[term->index]);
}

static tino_certainty comparison(tino_meaning *m, const tino_moment *moment, uint32_t index) {
    const tino_term *term = term_at(m, index);
    bool swapped = term->fixed ? !reads_constant(m, term->left) : term_at(m, term->left)->fixed;
    uint32_t subject = swapped ? term->right : term->left;
    uint32_t bound = swapped ? term->left : term->right;
    bool bounded = term->fixed ? !reads_constant(m, bound) : term_at(m, bound)->fixed;
    if (moment && !(bounded && is_open(moment, term_at(m, subject))))
        return try_values(m, moment, index);
    if (!bounded)
        return exactly(compare_pair(m, index));
    tino_type type = term_at(m, bound)->type;
    double value = tino_expr_value(&m->scope, bound, NULL, NULL);
    return exactly(compare(&m->logic, axis_of(m, m->term_shapes[subject], type), term->op, swapped, value, type));
}

// Conditions ----------------------------------------------------------------------------------------------------------

static tino_certainty opposite(tino_certainty a) {
    return (tino_certainty){ a.fails, a.holds };
}

static tino_certainty both(tino_logic *logic, tino_certainty a, tino_certainty b) {
    tino_literal holds = tino_logic_and(logic, a.holds, b.holds);
    return (tino_certainty){ holds, tino_logic_or(logic, a.fails, b.fails) };
}

static tino_certainty either(tino_logic *logic, tino_certainty a, tino_certainty b) {
    return opposite(both(logic, opposite(a), opposite(b)));
}

static bool is_truth(const tino_term *term) {
    return term->op == TINO_OP_IS || term->op == TINO_OP_NOT || term->op >= TINO_OP_LESS ||
           term->type == TINO_BOOLEAN || term->type == TINO_REF;
}

// With no `moment`, it is the meaning at any time.
static tino_certainty translate(tino_meaning *m, const tino_moment *moment, uint32_t index) {
    const tino_term *term = term_at(m, index);
    bool is_leaf = !tino_op_has_left(term->op);
    if (term->fixed && (moment || !reads_constant(m, index)))
        return known(tino_expr_value(&m->scope, index, NULL, NULL) != 0);
    if (term->op == TINO_OP_IS)
        return moment ? known(tino_bits_has(moment->active, term->index)) : exactly(m->activity[term->index]);
    if (is_leaf && moment && !is_open(moment, term))
        return known(moment->values[term->index] != 0);
    if (is_leaf)
        return exactly(equals(m, m->term_shapes[index], TINO_BOOLEAN, 1));
    if (term->op == TINO_OP_NOT)
        return opposite(translate(m, moment, term->left));
    if (!is_truth(term_at(m, term->left)) && !is_truth(term_at(m, term->right)) && tino_op_compares(term->op))
        return comparison(m, moment, index);

    tino_certainty left = translate(m, moment, term->left);
    tino_certainty right = translate(m, moment, term->right);
    if (term->op == TINO_OP_OR)
        return either(&m->logic, left, right);
    tino_certainty together = both(&m->logic, left, right);
    if (term->op == TINO_OP_AND)
        return together;
    tino_certainty same = either(&m->logic, together, both(&m->logic, opposite(left), opposite(right)));
    return term->op == TINO_OP_EQUAL ? same : opposite(same);
}

tino_certainty tino_meaning_at(tino_meaning *m, const tino_moment *moment, uint32_t formula) {
    const tino_formula *condition = &m->origin->formulas.items[formula];
    if (condition->text)
        return translate(m, moment, condition->root);
    return condition->hook ? UNSURE : known(true);
}

// Preparing -----------------------------------------------------------------------------------------------------------

static double pack(tino_meaning *m, const tino_value *value) {
    if (value->type != TINO_STRING)
        return value->type == TINO_NUMBER ? value->number : value->type == TINO_BOOLEAN && value->boolean;
    int32_t number = tino_names_add(&m->strings, value->string, value->length);
    m->logic.failed |= number == TINO_NO_NAME;
    return number;
}

// The pool's strings come first, so that each keeps its number.
static void read_values(tino_meaning *m, const tino_behaviour *behaviour) {
    const tino_behaviour *origin = m->origin;
    const tino_names *written = &origin->pool.strings;
    uint32_t *strings = allocate(m, written->list.count, sizeof *strings);
    double *values = m->defaults = allocate(m, origin->members.count, sizeof *values);
    if (m->logic.failed)
        return;
    m->scope =
        (tino_expr_scope){ origin->pool.terms.items, values + origin->variable_count, strings, NULL, NULL, NULL };
    for (uint32_t i = 0; i < written->list.count; i++) {
        const tino_name *string = &written->list.items[i];
        strings[i] = i;
        pack(m, &(tino_value){ .type = TINO_STRING, .string = string->text, .length = string->length });
    }
    tino_variable_info member;
    for (uint32_t i = 0; tino_behaviour_variable(behaviour, i, &member); i++) {
        values[i] = pack(m, &member.value);
        if (member.constant)
            continue;
        uint32_t shape = shape_named(m, (shape_name){ .op = TINO_OP_VARIABLE, .index = i }, TINO_NONE);
        uint32_t axis = axis_of(m, shape, member.value.type);
        if (!m->logic.failed)
            m->logic.axes.items[axis] = (tino_axis){ values[i], isnan(values[i]) };
    }
}

// An operand comes before its operator, so its shape is known.
static void find_shapes(tino_meaning *m) {
    const tino_term_pool *pool = &m->origin->pool;
    m->term_shapes = allocate(m, pool->terms.count, sizeof *m->term_shapes);
    for (uint32_t i = 0; i < pool->terms.count && !m->logic.failed; i++) {
        const tino_term *term = term_at(m, i);
        shape_name name = { .op = term->op, .index = term->index, .number = term->number };
        name.left = tino_op_has_left(term->op) ? m->term_shapes[term->left] : 0;
        name.right = tino_op_has_right(term->op) ? m->term_shapes[term->right] : 0;
        m->term_shapes[i] = shape_named(m, name, i);
    }
}

static tino_literal unknown(tino_meaning *m) {
    return tino_logic_at_least(&m->logic, tino_logic_axis(&m->logic, (tino_axis){ 0 }), 1);
}

// Each child has a stretch of its parent's axis. A parent of states always has one active, so they share out all of it.
static void place_children(tino_meaning *m, uint32_t parent) {
    const tino_node *nodes = m->origin->nodes.items;
    uint32_t end = nodes[parent].end;
    uint32_t axis = tino_logic_axis(&m->logic, (tino_axis){ 0 });
    tino_literal from =
        nodes[parent].pick == TINO_PICK_ONE ? TINO_ALWAYS : tino_logic_at_least(&m->logic, axis, parent);
    for (uint32_t child = parent + 1, next; child < end; child = next) {
        for (next = nodes[child].end; next < end && nodes[next].kind == TINO_HISTORY;)
            m->activity[next++] = TINO_NEVER;
        m->activity[child] = TINO_NEVER;
        if (nodes[child].kind == TINO_HISTORY)
            continue;
        tino_literal beyond = next < end ? tino_logic_at_least(&m->logic, axis, next) : TINO_NEVER;
        tino_literal chosen = tino_logic_and(&m->logic, from, tino_not(beyond));
        if (tino_node_forks(&nodes[parent]))
            chosen = nodes[parent].pick == TINO_PICK_ALL ? TINO_ALWAYS : unknown(m);
        m->activity[child] = tino_logic_and(&m->logic, m->activity[parent], chosen);
        from = beyond;
    }
}

static void read_nodes(tino_meaning *m) {
    m->activity = allocate(m, m->origin->nodes.count, sizeof *m->activity);
    for (uint32_t index = 0; index < m->origin->nodes.count && !m->logic.failed; index++) {
        const tino_node *node = &m->origin->nodes.items[index];
        if (node->pick != TINO_PICK_NOTHING)
            place_children(m, index);
        for (size_t i = 0; i < node->desc.set.count; i++) {
            if (isnan(node->sets[i].number))
                expect_nan(m, m->shapes.items[node->sets[i].variable].axis);
        }
    }
}

static void read_formulas(tino_meaning *m) {
    m->formulas = allocate(m, m->origin->formulas.count, sizeof *m->formulas);
    for (uint32_t i = 1; i < m->origin->formulas.count && !m->logic.failed; i++) {
        const tino_formula *formula = &m->origin->formulas.items[i];
        if (formula->type == TINO_BOOLEAN)
            m->formulas[i] = formula->text ? translate(m, NULL, formula->root).holds : unknown(m);
    }
}

bool tino_meaning_init(tino_meaning *m, const tino_behaviour *behaviour, tino_allocator allocator) {
    *m = (tino_meaning){
        .origin = tino_behaviour_origin(behaviour),
        .arena.allocator = allocator,
        .strings.arena.allocator = allocator,
        .shape_names.arena.allocator = allocator,
    };
    tino_logic_init(&m->logic, allocator);
    read_values(m, behaviour);
    find_shapes(m);
    read_nodes(m);
    read_formulas(m);
    return !m->logic.failed;
}

void tino_meaning_free(tino_meaning *m) {
    tino_free(&m->logic.allocator, m->shapes.items);
    tino_names_free(&m->shape_names);
    tino_names_free(&m->strings);
    tino_arena_free(&m->arena);
    tino_logic_free(&m->logic);
}
