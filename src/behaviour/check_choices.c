// Rules, transitions and needs that are never taken: their condition can't hold, or their rivals always come first.
#include "base/bits.h"
#include "base/error.h"
#include "behaviour/checker.h"
#include "behaviour/precedence.h"
#include "expr/wording.h"
#include "tino/describe.h"

#include <string.h>

enum {
    MOST_NAMED = 6 // culprits in a message
};

typedef struct {
    tino_checker *c;
    tino_logic *logic;
    TINO_ARRAY(tino_literal) rivals; ///< when each of `owners` is sure to come first
    TINO_ARRAY(tino_subject) owners;
    TINO_ARRAY(tino_subject) culprits;
    TINO_ARRAY(const tino_transition *) meddlers; ///< see `is_meddler`
    bool unless_nan;
    uint64_t constants[TINO_MAX_VARIABLES / TINO_WORD_BITS]; ///< that the finding rests on
} judge;

static tino_literal formula(const judge *j, uint32_t number) {
    return j->c->meaning.formulas[number];
}

static tino_literal active(const judge *j, uint32_t node) {
    return j->c->meaning.activity[node];
}

static void add_rival(judge *j, tino_literal comes_first, tino_subject owner) {
    TINO_CHECKER_ADD(j->c, &j->rivals, comes_first);
    TINO_CHECKER_ADD(j->c, &j->owners, owner);
}

// Proofs --------------------------------------------------------------------------------------------------------------

static void begin_case(judge *j) {
    j->culprits.count = 0;
    j->unless_nan = false;
}

static void add_culprit(judge *j, tino_subject culprit) {
    for (uint32_t i = 0; i < j->culprits.count; i++) {
        if (j->culprits.items[i].node == culprit.node && j->culprits.items[i].transition == culprit.transition)
            return;
    }
    TINO_CHECKER_ADD(j->c, &j->culprits, culprit);
}

// Proves that `goal` can't hold unless one of the first `rival_count` rivals does, and adds those to the culprits.
// Only NaN gets between `x < 5` and `x >= 5`, and a designer wants to hear of that too.
static bool prove(judge *j, tino_subject subject, tino_literal goal, uint32_t rival_count) {
    tino_solver *solver = &j->c->solver;
    tino_question question = { goal, j->rivals.items, rival_count, false, tino_checker_limit(j->c) };
    tino_answer answer = j->c->failed ? TINO_UNDECIDED : tino_solver_ask(solver, &question);
    if (answer == TINO_IMPOSSIBLE) {
        question.with_nan = true;
        answer = tino_solver_ask(solver, &question);
    }
    if (answer == TINO_POSSIBLE && question.with_nan) {
        j->unless_nan = true;
        question.with_nan = false;
        answer = tino_solver_ask(solver, &question);
    }
    if (answer == TINO_UNDECIDED)
        tino_checker_skip(j->c, subject);
    if (answer != TINO_IMPOSSIBLE)
        return false;
    tino_solver_narrow(solver);
    TINO_ASSERT(j->owners.items || solver->blamed.count == 0);
    for (uint32_t i = 0; i < solver->blamed.count; i++)
        add_culprit(j, j->owners.items[solver->blamed.items[i]]);
    return true;
}

// Findings ------------------------------------------------------------------------------------------------------------

// A test of constants alone was left open, so nothing rests on it.
static void note_constants(judge *j, uint32_t index, bool in_test) {
    const tino_term *terms = j->c->origin->pool.terms.items;
    const tino_term *term = &terms[index];
    if (term->op == TINO_OP_CONSTANT && in_test && term->type != TINO_BOOLEAN)
        tino_bits_add(j->constants, term->index);
    in_test = tino_op_compares(term->op) ? !term->fixed : in_test;
    if (tino_op_has_left(term->op))
        note_constants(j, term->left, in_test);
    if (tino_op_has_right(term->op))
        note_constants(j, term->right, in_test);
}

static void note_formula(judge *j, uint32_t number) {
    const tino_formula *condition = &j->c->origin->formulas.items[number];
    if (condition->text)
        note_constants(j, condition->root, false);
}

static void note_subject(judge *j, tino_subject subject) {
    if (subject.transition) {
        note_formula(j, subject.transition->when);
        note_formula(j, subject.transition->guard);
        return;
    }
    // A weighted rule has a say in every tie.
    const tino_node *nodes = j->c->nodes;
    tino_numbers ranked = nodes[nodes[subject.node].parent].ranked;
    note_formula(j, nodes[subject.node].when);
    tino_checker_spend(j->c, nodes[subject.node].contested ? ranked.count : 0);
    for (uint32_t i = 0; nodes[subject.node].contested && i < ranked.count; i++) {
        const tino_node *rule = &nodes[ranked.items[i]];
        if (rule->desc.weight > 0 && rule->score == nodes[subject.node].score)
            note_formula(j, rule->when);
    }
}

// Says whether there are any.
static bool say_constants(judge *j, tino_subject subject) {
    tino_checker *c = j->c;
    memset(j->constants, 0, sizeof j->constants);
    note_subject(j, subject);
    for (uint32_t i = 0; i < j->culprits.count; i++)
        note_subject(j, j->culprits.items[i]);
    bool any = false;
    uint32_t end = c->origin->constant_count;
    for (uint32_t i = tino_bits_next(j->constants, 0, end); i < end; i = tino_bits_next(j->constants, i + 1, end)) {
        tino_variable_info constant;
        tino_behaviour_variable(c->behaviour, c->origin->variable_count + i, &constant);
        tino_checker_say(c, "%s", any ? ", " : ", with ");
        tino_text_named_value(&c->message, &(tino_named_value){ constant.name, constant.value });
        any = true;
    }
    return any;
}

// Ends the message with what it rests on. Says whether it rests on nothing.
static bool conclude(judge *j, tino_finding_kind kind, tino_subject subject) {
    bool tunable = say_constants(j, subject);
    if (j->unless_nan)
        tino_checker_say(j->c, " (unless a number is NaN)");
    tino_checker_report(j->c, kind, subject, j->unless_nan);
    return !tunable && !j->unless_nan;
}

static void say_culprit(tino_checker *c, tino_subject culprit, tino_subject subject) {
    tino_source source = tino_checker_source(c, culprit);
    const char *file = tino_checker_source(c, subject).file;
    if (!culprit.transition)
        tino_checker_quote(c, c->nodes[culprit.node].desc.name);
    else if (culprit.node == subject.node)
        tino_checker_quote(c, culprit.transition->cause);
    else
        tino_checker_name(c, culprit);
    if (source.file && file && strcmp(source.file, file) != 0)
        tino_checker_say(c, " (%s:%d)", source.file, source.line);
    else if (source.line > 0)
        tino_checker_say(c, " (line %d)", source.line);
}

static bool report_hidden(judge *j, tino_subject subject) {
    tino_checker *c = j->c;
    uint32_t count = j->culprits.count;
    tino_checker_name(c, subject);
    tino_checker_say(c, " %s: it is hidden by ", subject.transition ? "is never taken" : "can never fire");
    for (uint32_t i = 0; i < count; i++) {
        tino_checker_blame(c, j->culprits.items[i]);
        if (i >= MOST_NAMED)
            continue;
        tino_checker_say(c, "%s", i == 0 ? "" : i + 1 == count ? " and " : ", ");
        say_culprit(c, j->culprits.items[i], subject);
    }
    if (count > MOST_NAMED)
        tino_checker_say(c, " and %u more", (unsigned)(count - MOST_NAMED));
    tino_checker_say(c, "%s", count > 1 ? " together" : "");
    return conclude(j, TINO_FINDING_HIDDEN, subject);
}

// Rules ---------------------------------------------------------------------------------------------------------------

static bool report_false_rule(judge *j, tino_subject rule) {
    tino_checker_name(j->c, rule);
    tino_checker_say(j->c, " can never fire: ");
    tino_checker_quote(j->c, j->c->nodes[rule.node].desc.when.text);
    tino_checker_say(j->c, " can never hold");
    return conclude(j, TINO_FINDING_NEVER, rule);
}

static void check_rule(judge *j, uint32_t rule) {
    const tino_node *node = &j->c->nodes[rule];
    tino_subject subject = { rule, NULL };
    tino_literal goal = tino_logic_and(j->logic, active(j, node->parent), formula(j, node->when));
    begin_case(j);
    if (!prove(j, subject, goal, j->rivals.count))
        return;
    // It may fail on its own but for NaN, and then its rivals are beside the point.
    uint32_t culprit_count = j->culprits.count;
    bool unless_nan = j->unless_nan;
    if (culprit_count > 0 && prove(j, subject, goal, 0))
        j->culprits.count = 0;
    else
        j->unless_nan = unless_nan;
    j->c->dead_rules[rule] = j->culprits.count > 0 ? report_hidden(j, subject) : report_false_rule(j, subject);
}

// A rule that is used up or cooling down gives way, and so may a hook.
static bool can_hide(const judge *j, uint32_t rule) {
    const tino_node *node = &j->c->nodes[rule];
    return !node->desc.once && !node->cooldown && !node->desc.when.hook && !j->c->dead_rules[rule];
}

// Checks rules of one score. The earlier hides the later only while no weighted one holds, since that brings a draw.
static void check_level(judge *j, const uint32_t *rules, uint32_t count) {
    const tino_node *nodes = j->c->nodes;
    tino_literal no_draw = TINO_ALWAYS;
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[rules[i]].desc.weight > 0)
            no_draw = tino_logic_and(j->logic, no_draw, tino_not(formula(j, nodes[rules[i]].when)));
    }
    uint32_t first = j->rivals.count;
    bool exclusive = !tino_node_forks(&nodes[nodes[rules[0]].parent]);
    for (uint32_t i = 0; i < count; i++) {
        check_rule(j, rules[i]);
        tino_literal holds = formula(j, nodes[rules[i]].when);
        if (exclusive && can_hide(j, rules[i]))
            add_rival(j, tino_logic_and(j->logic, no_draw, holds), (tino_subject){ rules[i], NULL });
    }
    for (uint32_t i = first; i < j->rivals.count && !j->c->failed; i++)
        j->rivals.items[i] = formula(j, nodes[j->owners.items[i].node].when);
}

static void check_rules(judge *j, tino_numbers ranked) {
    const tino_node *nodes = j->c->nodes;
    j->rivals.count = j->owners.count = 0;
    for (uint32_t first = 0, end = 0; first < ranked.count; first = end) {
        while (end < ranked.count && nodes[ranked.items[end]].score == nodes[ranked.items[first]].score)
            end++;
        check_level(j, ranked.items + first, end - first);
    }
}

// Transitions: when they apply ----------------------------------------------------------------------------------------

// A failure comes to a covered action too, and that is not active.
static tino_literal is_listening(const judge *j, const tino_transition *transition) {
    bool covered = transition->trigger == TINO_FAILED && j->c->nodes[transition->node].kind == TINO_ACTION;
    return covered ? TINO_ALWAYS : active(j, transition->node);
}

// Without its guard.
static tino_literal is_set_off(const judge *j, const tino_transition *transition) {
    tino_literal holds = formula(j, transition->when);
    tino_literal there = transition->trigger == TINO_WHEN && transition->inward ? TINO_ALWAYS : TINO_NEVER;
    for (uint32_t i = 0; i < transition->targets.count; i++)
        there = tino_logic_and(j->logic, there, active(j, transition->targets.items[i]));
    holds = transition->trigger == TINO_NEEDS ? tino_not(holds) : tino_logic_and(j->logic, holds, tino_not(there));
    return tino_logic_and(j->logic, is_listening(j, transition), holds);
}

static tino_literal is_enabled(const judge *j, const tino_transition *transition) {
    uint32_t guard = transition->trigger == TINO_NEEDS ? 0 : transition->guard;
    return tino_logic_and(j->logic, is_set_off(j, transition), formula(j, guard));
}

// Transitions: their rivals -------------------------------------------------------------------------------------------

static bool is_event(const tino_transition *transition) {
    return transition->trigger == TINO_ON || transition->trigger == TINO_DONE;
}

// It acts in the middle of a search, so the conditions after it may see other values than those before it.
static bool is_meddler(const tino_transition *transition) {
    return transition->desc.first && transition->targets.count == 0 && (transition->action || transition->data) &&
           transition->timer == TINO_NONE;
}

static bool is_searched_before(const tino_transition *a, const tino_transition *b) {
    return !b->desc.first || (a->node != b->node ? a->node < b->node : a < b);
}

static bool is_meddled_with(const judge *j, const tino_transition *earlier, const tino_transition *later) {
    if (!earlier->desc.first || (!earlier->when && !earlier->guard) || j->c->options.trust_hooks)
        return false;
    tino_checker_spend(j->c, j->meddlers.count);
    for (uint32_t i = 0; i < j->meddlers.count; i++) {
        const tino_transition *meddler = j->meddlers.items[i];
        if (is_event(meddler) == is_event(later) && is_searched_before(earlier, meddler) &&
            is_searched_before(meddler, later))
            return true;
    }
    return false;
}

// Whether it hears a message, and so every longer one too. TINO_NONE is a message that only "*" hears.
static bool hears(const tino_behaviour *origin, const tino_transition *transition, uint32_t message) {
    const tino_name *names = origin->pool.strings.list.items;
    for (uint32_t i = 0; i < transition->messages.count; i++) {
        uint32_t wanted = transition->messages.items[i];
        if (wanted == TINO_NONE || wanted == message)
            return true;
        if (message != TINO_NONE && names[message].length > names[wanted].length &&
            names[message].text[names[wanted].length] == '.' &&
            memcmp(names[message].text, names[wanted].text, names[wanted].length) == 0)
            return true;
    }
    return false;
}

// Whether whatever sets off `later` is offered to `earlier` too.
static bool shares_cause(const judge *j, const tino_transition *earlier, const tino_transition *later,
                         uint32_t message) {
    bool alike = earlier->trigger == later->trigger && earlier->node == later->node;
    if (later->trigger == TINO_WHEN)
        return earlier->trigger == TINO_WHEN && earlier->latch == TINO_NONE && earlier->timer == TINO_NONE;
    // A machine that has finished looks only at its own handlers with no target, `first` or not.
    if (later->trigger == TINO_DONE && later->node == TINO_ROOT)
        return alike && earlier->targets.count == 0 && !earlier->desc.first && !later->desc.first;
    if (is_event(later) && earlier->trigger == TINO_ON)
        return hears(j->c->origin, earlier, message);
    return alike && later->timer == TINO_NONE;
}

static void add_rivals_among(judge *j, const tino_transition *later, uint32_t message, uint32_t first, uint32_t end) {
    const tino_transition **stop = j->c->nodes[end - 1].lists[TINO_LIST_COUNT];
    for (const tino_transition **listed = j->c->nodes[first].lists[0]; listed < stop; listed++) {
        const tino_transition *earlier = *listed;
        if (!tino_checker_spend(j->c, 2 + earlier->messages.count))
            return;
        if (!earlier->desc.when.hook && !earlier->desc.guard.hook && shares_cause(j, earlier, later, message) &&
            tino_transition_precedes(j->c->origin, earlier, later) && !is_meddled_with(j, earlier, later))
            add_rival(j, is_enabled(j, earlier), (tino_subject){ earlier->node, earlier });
    }
}

static bool is_hidden_for(judge *j, const tino_transition *transition, uint32_t message) {
    const tino_node *node = &j->c->nodes[transition->node];
    j->rivals.count = j->owners.count = 0;
    for (uint32_t depth = 0; depth < node->depth; depth++)
        add_rivals_among(j, transition, message, node->line[depth], node->line[depth] + 1);
    add_rivals_among(j, transition, message, transition->node, node->end);
    // A `held` timer is set whatever its guard says.
    tino_literal goal = transition->timer != TINO_NONE ? is_set_off(j, transition) : is_enabled(j, transition);
    return prove(j, (tino_subject){ transition->node, transition }, goal, j->rivals.count);
}

static bool has_plain_duration(const tino_transition *transition) {
    return !transition->desc.duration.text && !transition->desc.duration.hook;
}

// Timers of one tick fire in written order, so one that is written later has to be sooner by a whole tick.
static bool is_outrun(judge *j, const tino_transition *timed) {
    const double sure_lead = 2; // seconds: a tick sooner at any rate from 1 up, however the two round
    const tino_node *node = &j->c->nodes[timed->node];
    for (const tino_transition **listed = node->lists[TINO_LIST_TIMED];
         listed < node->lists[TINO_LIST_TIMED + 1] && has_plain_duration(timed) && tino_checker_spend(j->c, 1);
         listed++) {
        const tino_transition *rival = *listed;
        bool leaves = rival->targets.count > 0 && !rival->pushes && rival->domain != rival->node && !rival->guard;
        double lead = timed->desc.duration.number - rival->desc.duration.number;
        if (leaves && has_plain_duration(rival) && (rival < timed ? lead >= 0 : lead >= sure_lead)) {
            add_culprit(j, (tino_subject){ rival->node, rival });
            return true;
        }
    }
    return false;
}

static bool is_hidden(judge *j, const tino_transition *transition) {
    if (transition->trigger == TINO_AFTER || transition->trigger == TINO_EVERY)
        return is_outrun(j, transition);
    if (transition->trigger != TINO_ON)
        return is_hidden_for(j, transition, j->c->nodes[transition->node].done_name);
    for (uint32_t i = 0; i < transition->messages.count; i++) {
        if (!is_hidden_for(j, transition, transition->messages.items[i]))
            return false;
    }
    return true;
}

// Transitions: the verdict --------------------------------------------------------------------------------------------

static bool can_be_done(const tino_node *nodes, uint32_t index) {
    const tino_node *node = &nodes[index];
    bool by_regions = node->pick == TINO_PICK_ALL;
    for (uint32_t child = index + 1; child < node->end; child = nodes[child].end) {
        if (nodes[child].kind == TINO_FINAL)
            return true;
        by_regions = by_regions && (nodes[child].kind == TINO_HISTORY || can_be_done(nodes, child));
    }
    return by_regions || node->desc.update || node->desc.run;
}

// Why it is never taken, whatever its rivals do; NULL if it may be.
static const char *find_flaw(judge *j, const tino_transition *transition) {
    tino_subject subject = { transition->node, transition };
    if (transition->trigger == TINO_DONE && !can_be_done(j->c->nodes, transition->node))
        return "no update, run or final state can make that done";
    // A `held` transition reads its guard later than its condition, but the condition still holds then.
    if (!prove(j, subject, is_enabled(j, transition), 0))
        return NULL;
    if (transition->trigger == TINO_NEEDS)
        return "the need is always met";
    bool unless_nan = j->unless_nan;
    tino_literal holds = tino_logic_and(j->logic, formula(j, transition->when), formula(j, transition->guard));
    j->unless_nan = false;
    if (prove(j, subject, tino_logic_and(j->logic, holds, is_listening(j, transition)), 0))
        return "its condition can never hold";
    j->unless_nan = unless_nan;
    return "whenever it holds, its target is already active";
}

static void check_need_can_be_met(judge *j, const tino_transition *need) {
    tino_subject subject = { need->node, need };
    begin_case(j);
    if (!prove(j, subject, tino_logic_and(j->logic, active(j, need->node), formula(j, need->when)), 0))
        return;
    tino_checker_name(j->c, subject);
    tino_checker_say(j->c, " is never met: its condition can never hold");
    conclude(j, TINO_FINDING_NEVER, subject);
}

// Says whether it is dead.
static bool check_transition(judge *j, const tino_transition *transition) {
    tino_subject subject = { transition->node, transition };
    if (transition->trigger == TINO_NEEDS)
        check_need_can_be_met(j, transition);
    begin_case(j);
    const char *flaw = find_flaw(j, transition);
    if (!flaw)
        return is_hidden(j, transition) && j->culprits.count > 0 && report_hidden(j, subject);
    tino_checker_name(j->c, subject);
    tino_checker_say(j->c, " is never taken: %s", flaw);
    return conclude(j, TINO_FINDING_NEVER, subject);
}

void tino_check_choices(tino_checker *c) {
    const tino_behaviour *origin = c->origin;
    const tino_transition *transitions = origin->transitions.items;
    judge j = { .c = c, .logic = &c->meaning.logic };
    for (uint32_t i = 0; i < origin->transitions.count; i++) {
        if (is_meddler(&transitions[i]))
            TINO_CHECKER_ADD(c, &j.meddlers, &transitions[i]);
    }
    for (uint32_t i = 0; i < origin->transitions.count; i++)
        c->dead_transitions[i] = check_transition(&j, &transitions[i]);
    for (uint32_t i = 0; i < origin->choosers.count; i++)
        check_rules(&j, c->nodes[origin->choosers.items[i]].ranked);
    tino_free(&c->options.allocator, j.rivals.items);
    tino_free(&c->options.allocator, j.owners.items);
    tino_free(&c->options.allocator, j.culprits.items);
    tino_free(&c->options.allocator, j.meddlers.items);
}
