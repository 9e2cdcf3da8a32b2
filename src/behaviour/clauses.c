#include "behaviour/clauses.h"

#include <stdio.h>

static const tino_clause UNCALLED_HOOK = { .text = "a function", .value = TINO_TRUTH_UNKNOWN };

static const tino_allocator *allocator_of(const tino_clause_reader *reader) {
    return &reader->arena->allocator;
}

const char *tino_clauses_keep(tino_clause_reader *reader, const char *bytes, size_t length) {
    const char *copy = tino_arena_string(reader->arena, bytes ? bytes : "", length);
    reader->failed |= !copy;
    return copy ? copy : "";
}

static bool holds(const tino_clause_reader *reader, uint32_t term) {
    return tino_expr_value(&reader->scope, term, reader->turn->record->values, reader->turn->state) != 0;
}

// What a clause reads -------------------------------------------------------------------------------------------------

static void add_read(tino_clause_reader *reader, const char *name, size_t length, tino_value value) {
    for (uint32_t i = 0; i < reader->reads.count; i++) {
        if (strncmp(reader->reads.items[i].name, name, length) == 0 && reader->reads.items[i].name[length] == '\0')
            return;
    }
    if (value.type == TINO_STRING)
        value.string = tino_clauses_keep(reader, value.string, value.length);
    tino_named_value read = { tino_clauses_keep(reader, name, length), value };
    reader->failed |= !TINO_PUSH(allocator_of(reader), &reader->reads, read);
}

static void read_member(tino_clause_reader *reader, const tino_term *term) {
    const tino_turn *turn = reader->turn;
    uint32_t member = term->index + (term->op == TINO_OP_CONSTANT ? turn->origin->variable_count : 0);
    const tino_name *name = &turn->origin->member_names.list.items[member];
    tino_value value = { 0 };
    tino_agent_get(turn->world, tino_record_handle(turn->record), turn->breed->names[member], &value);
    add_read(reader, name->text, name->length, value);
}

static void read_world(tino_clause_reader *reader, const tino_term *term) {
    const tino_turn *turn = reader->turn;
    char name[sizeof "world." + TINO_MAX_NAME];
    snprintf(name, sizeof name, "world.%s", reader->pool->world_names.list.items[term->index].text);
    tino_value value = { 0 };
    tino_world_get(turn->world, turn->world->variable_names[reader->links->world_slots[term->index]], &value);
    add_read(reader, name, strlen(name), value);
}

// An `is` whose name several states share is an `or`, whose operands have its whole text.
static bool is_state_test(const tino_term *terms, const tino_term *term) {
    return term->op == TINO_OP_IS || (term->op == TINO_OP_OR && terms[term->left].end == term->end);
}

static void read_names(tino_clause_reader *reader, const char *text, uint32_t index) {
    const tino_term *terms = reader->pool->terms.items;
    const tino_term *term = &terms[index];
    if (is_state_test(terms, term)) {
        tino_value active = { .type = TINO_BOOLEAN, .boolean = holds(reader, index) };
        add_read(reader, text + term->start, term->end - term->start, active);
    } else if (term->op == TINO_OP_VARIABLE || term->op == TINO_OP_CONSTANT) {
        read_member(reader, term);
    } else if (term->op == TINO_OP_WORLD) {
        read_world(reader, term);
    } else if (tino_op_has_left(term->op)) {
        read_names(reader, text, term->left);
        if (tino_op_has_right(term->op))
            read_names(reader, text, term->right);
    }
}

// Clauses -------------------------------------------------------------------------------------------------------------

static tino_truth add_clause(tino_clause_reader *reader, tino_clause clause) {
    reader->failed |= !TINO_PUSH(allocator_of(reader), &reader->clauses, clause);
    return clause.value;
}

static tino_truth read_operand(tino_clause_reader *reader, const char *text, uint32_t index, bool guard) {
    const tino_term *term = &reader->pool->terms.items[index];
    reader->reads.count = 0;
    read_names(reader, text, index);
    const tino_named_value *reads =
        tino_arena_copy(reader->arena, reader->reads.items, reader->reads.count, sizeof *reads);
    reader->failed |= !reads;
    tino_clause clause = {
        .text = tino_clauses_keep(reader, text + term->start, term->end - term->start),
        .value = holds(reader, index) ? TINO_TRUTH_TRUE : TINO_TRUTH_FALSE,
        .guard = guard,
        .reads = { reads, reads ? reader->reads.count : 0 },
    };
    return add_clause(reader, clause);
}

// The clauses are those that the "specific" policy counts: inner brackets make one of what they hold.
static tino_truth read_operands(tino_clause_reader *reader, const tino_formula *formula, uint32_t index, bool guard) {
    const tino_term *term = &reader->pool->terms.items[index];
    if (term->op != TINO_OP_AND || (term->bracketed && index != formula->root))
        return read_operand(reader, formula->text, index, guard);
    tino_truth left = read_operands(reader, formula, term->left, guard);
    return tino_truth_and(left, read_operand(reader, formula->text, term->right, guard));
}

// Unlike `tino_turn_ask`, it does not pause the agent for an error.
static void ask(tino_clause_reader *reader, const tino_formula *formula, tino_clause *clause) {
    tino_turn *turn = reader->turn;
    const tino_callbacks *callbacks = &turn->world->callbacks;
    tino_hook_call call = {
        .kind = TINO_HOOK_CONDITION,
        .hook = formula->hook,
        .behaviour = turn->breed->hooks,
        .agent = tino_record_handle(turn->record),
    };
    turn->hook = &call;
    turn->hook_node = formula->node;
    tino_outcome outcome = callbacks->call ? callbacks->call(callbacks->context, &call) : TINO_HOOK_OK;
    turn->hook = NULL;
    if (outcome == TINO_HOOK_ERROR)
        clause->error = call.text ? tino_clauses_keep(reader, call.text, strlen(call.text)) : "a hook failed";
    else
        clause->value = call.holds ? TINO_TRUTH_TRUE : TINO_TRUTH_FALSE;
}

tino_truth tino_clauses_read(tino_clause_reader *reader, uint32_t formula, bool guard, bool callable) {
    const tino_formula *condition = &reader->turn->origin->formulas.items[formula];
    if (condition->text) {
        reader->pool = &reader->turn->origin->pool;
        reader->links = &reader->turn->breed->links;
        reader->scope = reader->turn->breed->code.scope;
        return read_operands(reader, condition, condition->root, guard);
    }
    if (!condition->hook)
        return TINO_TRUTH_TRUE;
    tino_clause clause = UNCALLED_HOOK;
    clause.guard = guard;
    if (callable && !reader->skip_hooks)
        ask(reader, condition, &clause);
    return add_clause(reader, clause);
}

tino_truth tino_clauses_read_watched(tino_clause_reader *reader, const tino_run *run) {
    const tino_vigil *vigil = run->vigil;
    if (!vigil)
        return add_clause(reader, UNCALLED_HOOK);
    reader->pool = &vigil->pool;
    reader->links = &vigil->links;
    reader->scope = tino_vigil_scope(reader->turn, vigil);
    return read_operands(reader, &vigil->formula, vigil->formula.root, false);
}

void tino_clauses_hand_over(tino_clause_reader *reader, tino_reason *reason) {
    reason->clauses = tino_arena_copy(reader->arena, reader->clauses.items, reader->clauses.count, sizeof(tino_clause));
    reason->clause_count = reason->clauses ? reader->clauses.count : 0;
    reader->failed |= !reason->clauses;
    reader->clauses.count = 0;
}

void tino_clause_reader_free(tino_clause_reader *reader) {
    tino_free(allocator_of(reader), reader->clauses.items);
    tino_free(allocator_of(reader), reader->reads.items);
}
