// Loops of `when`s and circles of needs.
//
// A settle that never ends comes back to the same nodes with the same values. For each transition, the search starts
// where that lands, follows later ones while it collects what the variables must be, and succeeds when it takes the
// first again. It follows only steps that are sure: no hook runs, and no other transition can be taken with them.
#include "base/bits.h"
#include "behaviour/checker.h"
#include "behaviour/precedence.h"
#include "expr/wording.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_SHOWN = 12, // steps of a loop in its message
    GATE_WORK = 40,  // what making a gate counts as: it takes memory, which the budget bounds too
};

/// The agent before a step.
typedef struct {
    uint64_t *active;
    double *values;
    bool *written;
    tino_literal demands;         ///< on the first values, for it to have come this far
    const tino_transition *taken; ///< from here
} stop;

typedef struct {
    uint32_t transition, next;
} arrival;

typedef struct {
    tino_checker *c;
    const tino_behaviour *origin;
    const tino_node *nodes;
    tino_logic *logic;
    stop stops[TINO_MAX_LOOP + 1];
    uint64_t *wanted;

    TINO_ARRAY(arrival) arrivals; ///< a list for each node, of the transitions after which it is active
    uint32_t *first_arrivals;
    bool *ever_set;                          ///< for each variable, whether any `set` writes it
    tino_literal *steady;                    ///< for each transition, what must hold all round a loop that takes it
    uint32_t *node_marks, *transition_marks; ///< `mark` on those from which `closing` can be reached
    uint32_t *queue;
    uint32_t mark;

    const tino_transition *closing;
    uint64_t limit;
    bool gave_up;
} search;

static uint32_t next_active(const search *s, const stop *at, uint32_t from) {
    return tino_bits_next(at->active, from, s->origin->nodes.count);
}

static uint32_t number_of(const search *s, const tino_transition *transition) {
    return (uint32_t)(transition - s->origin->transitions.items);
}

// Taking a step -------------------------------------------------------------------------------------------------------

static bool may_meddle(const search *s, bool has_hook) {
    return has_hook && !s->c->options.trust_hooks;
}

static bool has_entry_hook(const tino_node *node) {
    bool found = node->enter != 0;
    for (const tino_transition **timed = node->lists[TINO_LIST_TIMED]; timed < node->lists[TINO_LIST_TIMED + 1];
         timed++)
        found = found || (*timed)->desc.duration.hook;
    return found;
}

// False for a history, since where that leads is not known.
static bool want(search *s, tino_numbers targets) {
    for (uint32_t i = 0; i < targets.count; i++) {
        if (s->nodes[targets.items[i]].kind == TINO_HISTORY)
            return false;
        for (uint32_t node = targets.items[i]; node != TINO_ROOT; node = s->nodes[node].parent)
            tino_bits_add(s->wanted, node);
    }
    return true;
}

// Enters what is wanted inside a node, or else its initial states. False if the outcome is not sure.
static bool enter_below(search *s, stop *at, uint32_t parent, bool with_effects) {
    uint32_t end = s->nodes[parent].end;
    if (tino_bits_next(s->wanted, parent + 1, end) == end && !want(s, s->nodes[parent].initial))
        return false;
    bool all = s->nodes[parent].pick == TINO_PICK_ALL;
    for (uint32_t child = all ? parent + 1 : tino_bits_next(s->wanted, parent + 1, end); child < end;
         child = all ? s->nodes[child].end : end) {
        const tino_node *node = &s->nodes[child];
        if (node->kind == TINO_HISTORY)
            continue;
        bool finishes = node->kind == TINO_FINAL && parent == TINO_ROOT;
        if (finishes || (with_effects && may_meddle(s, has_entry_hook(node))))
            return false;
        tino_bits_add(at->active, child);
        for (size_t i = 0; with_effects && i < node->desc.set.count; i++) {
            at->values[node->sets[i].variable] = tino_meaning_written(&node->sets[i]);
            at->written[node->sets[i].variable] = true;
        }
        if (!enter_below(s, at, child, with_effects))
            return false;
    }
    return true;
}

static bool enter(search *s, stop *at, const tino_transition *transition, uint32_t domain, bool with_effects) {
    memset(s->wanted, 0, s->origin->layout.words * sizeof *s->wanted);
    return want(s, transition->targets) && enter_below(s, at, domain, with_effects);
}

// Where an agent is that was spawned at the transition's targets.
static bool land(search *s, stop *at, const tino_transition *transition) {
    memset(at->active, 0, s->origin->layout.words * sizeof *at->active);
    tino_bits_add(at->active, TINO_ROOT);
    return enter(s, at, transition, TINO_ROOT, false);
}

static bool prepare(search *s, stop *at) {
    if (!at->active) {
        at->active = tino_checker_allocate(s->c, s->origin->layout.words, sizeof *at->active);
        at->values = tino_checker_allocate(s->c, s->origin->variable_count, sizeof *at->values);
        at->written = tino_checker_allocate(s->c, s->origin->variable_count, sizeof *at->written);
    }
    return !s->c->failed;
}

// Fills the stop after `from`. A push has the root for its domain, and covers or drops all that is active.
static bool take(search *s, stop *from, const tino_transition *transition) {
    stop *to = from + 1;
    if (!prepare(s, to))
        return false;
    memcpy(to->active, from->active, s->origin->layout.words * sizeof *to->active);
    memcpy(to->values, from->values, s->origin->variable_count * sizeof *to->values);
    memcpy(to->written, from->written, s->origin->variable_count * sizeof *to->written);
    tino_checker_spend(s->c, s->origin->layout.words + s->origin->variable_count);
    bool exits = !transition->pushes || s->nodes[TINO_ROOT].desc.slots != 0;
    uint32_t end = s->nodes[transition->domain].end;
    for (uint32_t node = next_active(s, to, transition->domain + 1); node < end; node = next_active(s, to, node + 1)) {
        const tino_node_desc *desc = &s->nodes[node].desc;
        if (may_meddle(s, (exits && (desc->exit || desc->cooldown.hook)) || desc->pause))
            return false;
        tino_bits_remove(to->active, node);
    }
    return enter(s, to, transition, transition->domain, true);
}

// What a step demands -------------------------------------------------------------------------------------------------

static tino_literal both(search *s, tino_literal a, tino_literal b) {
    uint32_t gates = s->logic->gates.count;
    tino_literal result = tino_logic_and(s->logic, a, b);
    tino_checker_spend(s->c, (uint64_t)GATE_WORK * (s->logic->gates.count - gates));
    return result;
}

static bool can_repeat(const search *s, const tino_transition *transition) {
    bool at_once = transition->trigger == TINO_NEEDS || (transition->trigger == TINO_WHEN && !transition->duration);
    return at_once && transition->targets.count > 0 && transition->latch == TINO_NONE &&
           !may_meddle(s, transition->action || transition->data) && s->c->reached[transition->node] &&
           !s->c->dead_transitions[number_of(s, transition)];
}

static tino_certainty is_enabled(search *s, const stop *at, const tino_transition *transition) {
    tino_moment moment = { at->active, at->values, at->written };
    const tino_formula *formulas = s->origin->formulas.items;
    uint32_t gates = s->logic->gates.count;
    tino_certainty when = tino_meaning_at(&s->c->meaning, &moment, transition->when);
    tino_certainty guard = tino_meaning_at(&s->c->meaning, &moment, transition->guard);
    tino_certainty enabled = { when.fails, when.holds };
    if (transition->trigger == TINO_WHEN) {
        enabled.holds = tino_logic_and(s->logic, when.holds, guard.holds);
        enabled.fails = tino_logic_or(s->logic, when.fails, guard.fails);
    }
    bool there = transition->inward;
    for (uint32_t i = 0; i < transition->targets.count; i++)
        there = there && tino_bits_has(at->active, transition->targets.items[i]);
    const char *texts[] = { formulas[transition->when].text, formulas[transition->guard].text };
    size_t length = (texts[0] ? strlen(texts[0]) : 0) + (texts[1] ? strlen(texts[1]) : 0);
    tino_checker_spend(s->c, 1 + length + (uint64_t)GATE_WORK * (s->logic->gates.count - gates));
    return there ? (tino_certainty){ TINO_NEVER, TINO_ALWAYS } : enabled;
}

// Needs wait until no `when` is due. One that is held, or does nothing, is never in the way for long.
static bool is_in_the_way(const search *s, const tino_transition *other, const tino_transition *step) {
    if (other->trigger == TINO_NEEDS)
        return step->trigger == TINO_NEEDS && other < step;
    if (other == step || other->trigger != TINO_WHEN || other->duration)
        return false;
    if (other->targets.count == 0 && !may_meddle(s, other->action || other->data))
        return false;
    return step->trigger == TINO_NEEDS || !tino_transition_precedes(s->origin, step, other);
}

static tino_literal demands_of(search *s, const stop *at, const tino_transition *step) {
    tino_literal demands = both(s, at->demands, is_enabled(s, at, step).holds);
    uint32_t count = s->origin->nodes.count;
    for (uint32_t index = TINO_ROOT; index < count && demands != TINO_NEVER; index = next_active(s, at, index + 1)) {
        const tino_node *node = &s->nodes[index];
        // Rules are chosen, and dones handled, before needs are looked at.
        if (step->trigger == TINO_NEEDS && (node->pick == TINO_PICK_RULES || node->kind == TINO_FINAL))
            return TINO_NEVER;
        for (const tino_transition **other = node->lists[0]; other < node->lists[TINO_LIST_COUNT]; other++) {
            tino_checker_spend(s->c, 1);
            if (is_in_the_way(s, *other, step))
                demands = both(s, demands, is_enabled(s, at, *other).fails);
        }
    }
    return demands;
}

// Whether nothing in a loop can change a term.
static bool is_steady(const search *s, uint32_t index) {
    const tino_term *term = &s->origin->pool.terms.items[index];
    if (term->op == TINO_OP_IS || (term->op == TINO_OP_VARIABLE && s->ever_set[term->index]))
        return false;
    return (!tino_op_has_left(term->op) || is_steady(s, term->left)) &&
           (!tino_op_has_right(term->op) || is_steady(s, term->right));
}

static tino_literal steady_demand(const search *s, const tino_transition *transition) {
    const tino_formula *when = &s->origin->formulas.items[transition->when];
    if (!when->text || !is_steady(s, when->root))
        return TINO_ALWAYS;
    tino_literal holds = s->c->meaning.formulas[transition->when];
    return transition->trigger == TINO_NEEDS ? tino_not(holds) : holds;
}

static bool is_possible(search *s, tino_literal demands) {
    if (demands == TINO_NEVER)
        return false;
    tino_answer answer = tino_solver_ask(&s->c->solver, &(tino_question){ .goal = demands, .limit = s->limit });
    s->gave_up |= answer == TINO_UNDECIDED;
    return answer == TINO_POSSIBLE;
}

// The finding ---------------------------------------------------------------------------------------------------------

static const char *keep(search *s, const char *bytes, size_t length) {
    const char *copy = tino_arena_string(s->c->arena, bytes, length);
    s->c->failed |= !copy;
    return copy ? copy : "";
}

static tino_value string_value(search *s, double number) {
    const tino_names *strings = &s->c->meaning.strings;
    if (number >= 0 && number < strings->list.count) {
        const tino_name *string = &strings->list.items[(uint32_t)number];
        return (tino_value){ TINO_STRING, .string = keep(s, string->text, string->length), .length = string->length };
    }
    char other[sizeof "other 4294967295"] = "other";
    for (unsigned i = 2; tino_names_find(strings, other, strlen(other)) != TINO_NO_NAME; i++)
        snprintf(other, sizeof other, "other %u", i);
    return (tino_value){ TINO_STRING, .string = keep(s, other, strlen(other)), .length = strlen(other) };
}

static void add_value(search *s, const char *name, const tino_shape *shape) {
    double number = tino_solver_value(&s->c->solver, shape->axis);
    tino_value value = { .type = shape->type, .number = number, .boolean = number >= 1, .agent.slot = number >= 1 };
    tino_named_value named = { name, shape->type == TINO_STRING ? string_value(s, number) : value };
    tino_checker_say(s->c, "%s", s->c->values.count == 0 ? ", starting with " : ", ");
    tino_text_named_value(&s->c->message, &named);
    TINO_CHECKER_ADD(s->c, &s->c->values, named);
}

static void add_values(search *s) {
    const tino_meaning *meaning = &s->c->meaning;
    for (uint32_t i = 0; i < meaning->shapes.count; i++) {
        const tino_shape *shape = &meaning->shapes.items[i];
        if (shape->axis == 0 || !tino_solver_uses(&s->c->solver, shape->axis))
            continue;
        if (i < s->origin->variable_count) {
            add_value(s, s->origin->member_names.list.items[i].text, shape);
        } else if (s->origin->pool.terms.items[shape->term].op == TINO_OP_WORLD) {
            char name[sizeof "world." + TINO_MAX_NAME];
            uint32_t index = s->origin->pool.terms.items[shape->term].index;
            snprintf(name, sizeof name, "world.%s", s->origin->pool.world_names.list.items[index].text);
            add_value(s, keep(s, name, strlen(name)), shape);
        }
    }
}

// The solver has just found the values. They are those at the closing transition's targets, so the loop is told from
// there.
static void report(search *s, uint32_t length) {
    tino_checker *c = s->c;
    bool has_need = false;
    for (uint32_t i = 0; i < length; i++)
        has_need |= s->stops[i].taken->trigger == TINO_NEEDS;
    tino_checker_say(c,
                     "%s: ", has_need ? "needs go round in a circle" : "'when' transitions chase each other for ever");
    tino_checker_quote(c, s->closing->to);
    for (uint32_t i = 0; i < length; i++) {
        const tino_transition *step = s->stops[i].taken;
        tino_checker_blame(c, (tino_subject){ step->node, step });
        if (i < MOST_SHOWN) {
            tino_checker_say(c, " -> ");
            tino_checker_quote(c, step->to);
        }
    }
    tino_checker_say(c, "%s", length > MOST_SHOWN ? " -> ..." : "");
    add_values(s);
    tino_subject subject = { s->closing->targets.items[0], s->closing };
    tino_checker_report(c, has_need ? TINO_FINDING_CIRCLE : TINO_FINDING_LOOP, subject, false);
}

// Searching -----------------------------------------------------------------------------------------------------------

static bool same_nodes(const search *s, const stop *a, const stop *b) {
    return memcmp(a->active, b->active, s->origin->layout.words * sizeof *a->active) == 0;
}

static bool closes(search *s, const stop *at) {
    tino_literal demands = same_nodes(s, at, &s->stops[0]) ? at->demands : TINO_NEVER;
    for (uint32_t i = 0; i < s->origin->variable_count; i++) {
        if (at->written[i])
            demands = both(s, demands, tino_meaning_equals(&s->c->meaning, i, at->values[i]));
    }
    return is_possible(s, demands);
}

static bool has_been_here(search *s, const stop *at) {
    uint32_t count = s->origin->variable_count;
    for (const stop *earlier = s->stops; earlier < at; earlier++) {
        tino_checker_spend(s->c, s->origin->layout.words);
        if (same_nodes(s, earlier, at) && memcmp(earlier->written, at->written, count * sizeof(bool)) == 0 &&
            memcmp(earlier->values, at->values, count * sizeof(double)) == 0)
            return true;
    }
    return false;
}

static bool go_on(search *s, uint32_t length);

// Says whether it has found a loop.
static bool try_step(search *s, uint32_t length, const tino_transition *step) {
    stop *at = &s->stops[length];
    s->gave_up |= length == TINO_MAX_LOOP || s->c->solver.sat.work >= s->limit;
    // Most steps fail on their own condition, which is cheaper to try than those of all their rivals.
    if (s->gave_up || !is_possible(s, both(s, at->demands, is_enabled(s, at, step).holds)) || !take(s, at, step))
        return false;
    at->taken = step;
    at[1].demands = demands_of(s, at, step);
    if (step == s->closing && closes(s, at + 1)) {
        report(s, length + 1);
        return true;
    }
    return !has_been_here(s, at + 1) && is_possible(s, at[1].demands) && go_on(s, length + 1);
}

static bool go_on(search *s, uint32_t length) {
    const stop *at = &s->stops[length];
    for (uint32_t index = TINO_ROOT; index < s->origin->nodes.count; index = next_active(s, at, index + 1)) {
        const tino_node *node = &s->nodes[index];
        for (const tino_transition **step = node->lists[0]; step < node->lists[TINO_LIST_COUNT]; step++) {
            if (s->transition_marks[number_of(s, *step)] == s->mark && try_step(s, length, *step))
                return true;
        }
    }
    return false;
}

// It asks with a rival, since an `and` for each pair of transitions would fill the memory.
static bool goes_with_closing(search *s, uint32_t transition) {
    tino_literal fails = tino_not(s->steady[transition]);
    tino_question question = { s->stops[0].demands, &fails, 1, false, s->limit };
    tino_answer answer = tino_solver_ask(&s->c->solver, &question);
    s->gave_up |= answer == TINO_UNDECIDED;
    return answer == TINO_POSSIBLE;
}

// Marks the closing transition, and the later ones that can lead to it, if it can lead to itself.
static bool mark_ways_back(search *s) {
    uint32_t closing = number_of(s, s->closing);
    uint32_t queued = 0;
    s->mark = closing + 1;
    s->queue[queued++] = s->closing->node;
    s->node_marks[s->closing->node] = s->mark;
    for (uint32_t next = 0; next < queued && !s->gave_up; next++) {
        // Each list has its latest transition first.
        for (uint32_t i = s->first_arrivals[s->queue[next]]; i != 0 && s->arrivals.items[i].transition >= closing;
             i = s->arrivals.items[i].next) {
            uint32_t transition = s->arrivals.items[i].transition;
            uint32_t source = s->origin->transitions.items[transition].node;
            tino_checker_spend(s->c, 1);
            if (s->transition_marks[transition] == s->mark || !goes_with_closing(s, transition))
                continue;
            s->transition_marks[transition] = s->mark;
            if (s->node_marks[source] != s->mark)
                s->queue[queued++] = source;
            s->node_marks[source] = s->mark;
        }
    }
    return s->transition_marks[closing] == s->mark;
}

static void search_from(search *s, const tino_transition *closing) {
    stop *first = &s->stops[0];
    s->closing = closing;
    first->demands = s->steady[number_of(s, closing)];
    s->limit = tino_checker_limit(s->c);
    s->gave_up = !tino_checker_spend(s->c, 1);
    if (!s->gave_up && mark_ways_back(s) && land(s, first, closing) && go_on(s, 0))
        return;
    if (s->gave_up)
        tino_checker_skip(s->c, (tino_subject){ closing->node, closing });
}

static void list_arrivals(search *s) {
    stop *at = &s->stops[0];
    TINO_CHECKER_ADD(s->c, &s->arrivals, (arrival){ 0 });
    for (uint32_t i = 0; i < s->origin->transitions.count; i++) {
        const tino_transition *transition = &s->origin->transitions.items[i];
        if (!can_repeat(s, transition) || !tino_checker_spend(s->c, s->origin->layout.words) ||
            !land(s, at, transition))
            continue;
        s->steady[i] = steady_demand(s, transition);
        for (uint32_t node = TINO_ROOT; node < s->origin->nodes.count; node = next_active(s, at, node + 1)) {
            TINO_CHECKER_ADD(s->c, &s->arrivals, (arrival){ i, s->first_arrivals[node] });
            s->first_arrivals[node] = s->arrivals.count - 1;
            tino_checker_spend(s->c, sizeof(arrival));
        }
    }
}

void tino_check_loops(tino_checker *c) {
    const tino_behaviour *origin = c->origin;
    search s = { .c = c, .origin = origin, .nodes = c->nodes, .logic = &c->meaning.logic };
    s.wanted = tino_checker_allocate(c, origin->layout.words, sizeof *s.wanted);
    s.first_arrivals = tino_checker_allocate(c, origin->nodes.count, sizeof(uint32_t));
    s.node_marks = tino_checker_allocate(c, origin->nodes.count, sizeof(uint32_t));
    s.queue = tino_checker_allocate(c, origin->nodes.count, sizeof(uint32_t));
    s.transition_marks = tino_checker_allocate(c, origin->transitions.count, sizeof(uint32_t));
    s.steady = tino_checker_allocate(c, origin->transitions.count, sizeof *s.steady);
    s.ever_set = tino_checker_allocate(c, origin->variable_count, sizeof *s.ever_set);
    if (!prepare(&s, &s.stops[0]))
        return;
    for (const tino_node *node = c->nodes; node < c->nodes + origin->nodes.count; node++) {
        for (size_t i = 0; i < node->desc.set.count; i++)
            s.ever_set[node->sets[i].variable] = true;
    }
    memcpy(s.stops[0].values, c->meaning.defaults, origin->variable_count * sizeof(double));
    list_arrivals(&s);
    for (uint32_t i = 0; i < origin->transitions.count && !c->failed; i++) {
        if (can_repeat(&s, &origin->transitions.items[i]))
            search_from(&s, &origin->transitions.items[i]);
    }
    tino_free(&c->options.allocator, s.arrivals.items);
}
