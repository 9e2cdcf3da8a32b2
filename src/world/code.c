// Compiles a breed's formulas with its constants known, and lists the thresholds that wake its agents.
#include "world/world.h"

enum {
    // Past this much work, leaves share the thresholds of the whole behaviour. That wakes agents more often, no less.
    LEAF_WATCH_BUDGET = 1000000
};

typedef struct {
    const tino_world *world;
    const tino_behaviour *origin;
    tino_code *code;
    tino_tests tests;
    tino_thresholds thresholds;
} compiler;

// Constants -----------------------------------------------------------------------------------------------------------

static tino_type constant_type(const tino_breed *breed, uint32_t index) {
    return breed->origin->members.items[breed->variable_count + index].value.type;
}

bool tino_code_begin(tino_world *world, const tino_breed *breed, const tino_code *from, tino_code *code) {
    uint32_t count = breed->origin->constant_count;
    *code = (tino_code){ .arena.allocator = world->allocator };
    code->own = tino_arena_alloc(&code->arena, count, sizeof *code->own);
    code->constants = code->own ? tino_arena_alloc(&code->arena, count, sizeof *code->constants) : NULL;
    for (uint32_t i = 0; from && code->constants && i < count; i++) {
        code->constants[i] = tino_packed_retain(world, constant_type(breed, i), from->constants[i]);
        code->own[i] = from->own[i];
    }
    return code->constants != NULL;
}

void tino_code_set_constant(tino_world *world, const tino_breed *breed, tino_code *code, uint32_t index,
                            double packed) {
    tino_packed_release(world, constant_type(breed, index), code->constants[index]);
    code->constants[index] = packed;
}

void tino_code_release(tino_world *world, const tino_breed *breed, const tino_code *code) {
    for (uint32_t i = 0; code->constants && i < breed->origin->constant_count; i++)
        tino_packed_release(world, constant_type(breed, i), code->constants[i]);
}

// Recipes -------------------------------------------------------------------------------------------------------------

static tino_recipe number_recipe(const tino_expr_scope *scope, uint32_t root) {
    const tino_term *term = &scope->terms[root];
    if (term->fixed)
        return (tino_recipe){ TINO_FORM_FIXED, 0, tino_expr_value(scope, root, NULL, NULL) };
    bool negated = term->op == TINO_OP_NEGATE;
    const tino_term *operand = negated ? &scope->terms[term->left] : term;
    if (operand->op == TINO_OP_VARIABLE)
        return (tino_recipe){ TINO_FORM_SCALED, operand->index, negated ? -1 : 1 };
    return (tino_recipe){ TINO_FORM_TERMS, root, 0 };
}

static bool compile_condition(compiler *c, uint32_t formula, uint32_t if_true, uint32_t if_false, uint32_t *start) {
    *start = if_true;
    return formula == 0 || tino_tests_compile(&c->tests, &c->world->allocator, &c->code->scope,
                                              c->origin->formulas.items[formula].root, if_true, if_false, start);
}

static bool make_recipes(compiler *c) {
    tino_code *code = c->code;
    tino_recipe *recipes = tino_arena_alloc(&code->arena, c->origin->formulas.count, sizeof *recipes);
    if (!recipes)
        return false;
    recipes[0] = (tino_recipe){ .form = TINO_FORM_TESTS, .operand = TINO_JUMP_END | true }; // no condition always holds
    for (uint32_t i = 1; i < c->origin->formulas.count; i++) {
        const tino_formula *formula = &c->origin->formulas.items[i];
        if (!formula->text)
            recipes[i] = (tino_recipe){ formula->hook ? TINO_FORM_HOOK : TINO_FORM_FIXED, 0, formula->number };
        else if (formula->type == TINO_NUMBER)
            recipes[i] = number_recipe(&code->scope, formula->root);
        else if (!compile_condition(c, i, TINO_JUMP_END | true, TINO_JUMP_END | false, &recipes[i].operand))
            return false;
    }
    code->recipes = recipes;
    return true;
}

// Watches -------------------------------------------------------------------------------------------------------------

static bool gather_formula(compiler *c, uint32_t number) {
    const tino_formula *formula = &c->origin->formulas.items[number];
    return !formula->text || tino_expr_thresholds(&c->thresholds, &c->world->allocator, &c->code->scope, formula->root);
}

// What a settle looks at while the node is active, or might be chosen.
static bool gather_node(compiler *c, uint32_t index) {
    const tino_node *node = &c->origin->nodes.items[index];
    for (const tino_transition **when = node->lists[TINO_LIST_WHEN]; when < node->lists[TINO_LIST_EVENT]; when++) {
        if (!gather_formula(c, (*when)->when) || !gather_formula(c, (*when)->guard))
            return false;
    }
    return gather_formula(c, node->when);
}

// A watch for each variable of the agent, or of the world, from the sorted thresholds.
static const tino_watch *make_watches(compiler *c, bool in_world) {
    uint32_t count = in_world ? c->world->variable_count : c->origin->variable_count;
    tino_watch *watches = tino_arena_alloc(&c->code->arena, count, sizeof *watches);
    double *cuts = tino_arena_alloc(&c->code->arena, c->thresholds.count, sizeof *cuts);
    if (!watches || !cuts)
        return NULL;
    for (uint32_t i = 0; i < c->thresholds.count; i++) {
        const tino_threshold *threshold = &c->thresholds.items[i];
        if (threshold->in_world != in_world || watches[threshold->variable].count == TINO_NONE)
            continue;
        tino_watch *watch = &watches[threshold->variable];
        cuts[i] = threshold->at;
        if (watch->count == 0)
            watch->cuts = &cuts[i];
        watch->count = isnan(threshold->at) ? TINO_NONE : watch->count + 1;
    }
    return watches;
}

// Whether the node's line from the root is all that a settle looks at when it is the deepest active node.
static bool stands_alone(const tino_behaviour *origin, const tino_node *leaf) {
    for (uint32_t depth = 0; depth <= leaf->depth; depth++) {
        if (origin->nodes.items[leaf->line[depth]].pick == TINO_PICK_RULES)
            return false;
    }
    return origin->simple && leaf->pick == TINO_PICK_NOTHING;
}

static bool is_plain_when(const tino_behaviour *origin, const tino_transition *when) {
    const tino_formula *formulas = origin->formulas.items;
    return !formulas[when->when].hook && !formulas[when->guard].hook && when->latch == TINO_NONE &&
           when->timer == TINO_NONE && !when->inward;
}

// Puts a list of `when`s in front of `*choice`, unless that is, or must become, TINO_NONE.
static bool prepend_whens(compiler *c, uint32_t node, tino_list list, uint32_t *choice) {
    const tino_transition **const *lists = c->origin->nodes.items[node].lists;
    for (const tino_transition **end = lists[list + 1]; end > lists[list] && *choice != TINO_NONE; end--) {
        const tino_transition *when = end[-1];
        uint32_t taken = TINO_JUMP_END | (uint32_t)(when - c->origin->transitions.items + 1);
        if (!is_plain_when(c->origin, when))
            *choice = TINO_NONE;
        else if (!compile_condition(c, when->guard, taken, *choice, &taken) ||
                 !compile_condition(c, when->when, taken, *choice, choice))
            return false;
    }
    return true;
}

// They are tried in the order `first`s inward and then the others outward, and compiled in reverse.
static bool compile_choice(compiler *c, const tino_node *leaf, uint32_t *choice) {
    *choice = TINO_JUMP_END;
    for (uint32_t depth = 0; depth <= leaf->depth; depth++) {
        if (!prepend_whens(c, leaf->line[depth], TINO_LIST_WHEN, choice))
            return false;
    }
    for (uint32_t depth = leaf->depth + 1; depth-- > 0;) {
        if (!prepend_whens(c, leaf->line[depth], TINO_LIST_WHEN_FIRST, choice))
            return false;
    }
    return true;
}

static bool compile_leaves(compiler *c, tino_leaf_code *leaves) {
    size_t work = 0;
    for (uint32_t index = 0; index < c->origin->nodes.count && work < LEAF_WATCH_BUDGET; index++) {
        const tino_node *leaf = &c->origin->nodes.items[index];
        if (!stands_alone(c->origin, leaf))
            continue;
        c->thresholds.count = 0;
        for (uint32_t depth = 0; depth <= leaf->depth; depth++) {
            if (!gather_node(c, leaf->line[depth]))
                return false;
        }
        work += c->thresholds.count + c->origin->variable_count;
        tino_thresholds_sort(&c->thresholds);
        leaves[index].watches = make_watches(c, false);
        if (!leaves[index].watches || !compile_choice(c, leaf, &leaves[index].choice))
            return false;
    }
    return true;
}

static bool watch_all(compiler *c) {
    const tino_behaviour *origin = c->origin;
    for (uint32_t index = 0; index < origin->nodes.count; index++) {
        if (!gather_node(c, index))
            return false;
    }
    tino_thresholds_sort(&c->thresholds);
    const tino_watch *whole = make_watches(c, false);
    tino_leaf_code *leaves = tino_arena_alloc(&c->code->arena, origin->nodes.count, sizeof *leaves);
    bool reads_world = origin->pool.world_names.list.count > 0;
    c->code->world_watches = reads_world ? make_watches(c, true) : NULL;
    if (!whole || !leaves || (reads_world && !c->code->world_watches))
        return false;
    for (uint32_t index = 0; index < origin->nodes.count; index++)
        leaves[index] = (tino_leaf_code){ whole, TINO_NONE };
    c->code->leaves = leaves;
    return compile_leaves(c, leaves);
}

static bool index_rules(compiler *c) {
    tino_rule_index *indexes = tino_arena_alloc(&c->code->arena, c->origin->choosers.count, sizeof *indexes);
    c->code->rule_indexes = indexes;
    for (uint32_t i = 0; indexes && i < c->origin->choosers.count; i++) {
        if (!tino_rule_index_build(c->origin, c->origin->choosers.items[i], c->code, &indexes[i]))
            return false;
    }
    return indexes != NULL;
}

bool tino_code_compile(tino_world *world, const tino_breed *breed, tino_code *code) {
    code->scope = tino_links_scope(world, &breed->origin->pool, &breed->links, code->constants);
    compiler c = { .world = world, .origin = breed->origin, .code = code };
    bool compiled = make_recipes(&c) && watch_all(&c) && index_rules(&c);
    code->tests = tino_arena_copy(&code->arena, c.tests.items, c.tests.count, sizeof *c.tests.items);
    tino_free(&world->allocator, c.tests.items);
    tino_free(&world->allocator, c.thresholds.items);
    return compiled && code->tests;
}
