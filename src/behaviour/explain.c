// The verdict on each of an agent's rules, transitions, needs and waiting runs.
#include "behaviour/clauses.h"
#include "behaviour/precedence.h"
#include "expr/wording.h"

#include <stdarg.h>

typedef struct {
    tino_explanation public;
    tino_arena arena;
} owned_explanation;

typedef struct {
    tino_turn turn;
    tino_clause_reader reader;
    tino_text words;
    TINO_ARRAY(tino_reason) reasons;
    uint32_t *places;         ///< of each rule, in `reasons`
    TINO_ARRAY(uint32_t) due; ///< the places of the `when`s that hold and are free to be taken
} explainer;

// Verdicts ------------------------------------------------------------------------------------------------------------

static const char *take_words(explainer *e) {
    e->reader.failed |= e->words.failed;
    const char *words = tino_clauses_keep(&e->reader, e->words.data, e->words.length);
    e->words.length = 0;
    return words;
}

static void conclude(explainer *e, tino_reason *reason, tino_verdict verdict) {
    reason->verdict = verdict;
    reason->why = take_words(e);
}

TINO_PRINTF(4, 5) static void judge(explainer *e, tino_reason *reason, tino_verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tino_text_vformat(&e->words, format, arguments);
    va_end(arguments);
    conclude(e, reason, verdict);
}

static const tino_clause *first_clause(const tino_reason *reason, tino_truth value) {
    for (size_t i = 0; i < reason->clause_count; i++) {
        if (reason->clauses[i].value == value)
            return &reason->clauses[i];
    }
    return NULL;
}

// Such as "health < 50 is false: health = 80". A clause that is only a name needs no values.
static void judge_false(explainer *e, tino_reason *reason) {
    const tino_clause *clause = first_clause(reason, TINO_TRUTH_FALSE);
    if (!clause)
        return; // there was no memory for it
    if (reason->kind == TINO_REASON_TRANSITION && reason->trigger == TINO_NEEDS)
        tino_text_format(&e->words, "unmet, since ");
    tino_text_excerpt(&e->words, clause->text, strlen(clause->text));
    tino_text_format(&e->words, " is false");
    for (size_t i = 0; i < clause->reads.count && strcmp(clause->text, clause->reads.items[0].name) != 0; i++) {
        tino_text_format(&e->words, "%s", i == 0 ? ": " : ", ");
        tino_text_named_value(&e->words, &clause->reads.items[i]);
    }
    conclude(e, reason, TINO_VERDICT_FALSE);
}

static void judge_unknown(explainer *e, tino_reason *reason) {
    const tino_clause *clause = first_clause(reason, TINO_TRUTH_UNKNOWN);
    bool raised = clause && clause->error;
    judge(e, reason, TINO_VERDICT_UNKNOWN, "%s", raised ? "its function raised an error" : "a function decides");
}

static void lose(explainer *e, tino_reason *reason, const tino_reason *rival, const char *remark) {
    reason->rival = rival->name;
    judge(e, reason, TINO_VERDICT_OUTRANKED, "outranked by '%s'%s", rival->name, remark);
}

static void read_timer(const explainer *e, uint32_t number, tino_reason *reason) {
    const tino_timer *timer = tino_timer_of(&e->turn, number);
    if (timer->stamp == 0)
        return;
    const tino_world *world = e->turn.world;
    bool endless = timer->length == TINO_FOREVER;
    reason->timed = true;
    reason->length = endless ? INFINITY : timer->length / world->rate;
    reason->remaining =
        endless ? INFINITY : fmax(0, (double)(timer->start + timer->length - world->tick)) / world->rate;
}

static void judge_timed(explainer *e, tino_reason *reason, tino_verdict verdict, const char *what) {
    if (isinf(reason->remaining))
        judge(e, reason, verdict, "%s for ever", what);
    else
        judge(e, reason, verdict, "%s for %g s more", what, round(reason->remaining * 100) / 100);
}

static void add_reason(explainer *e, const tino_reason *reason) {
    e->reader.failed |= !TINO_PUSH(&e->reader.arena->allocator, &e->reasons, *reason);
}

// Rules ---------------------------------------------------------------------------------------------------------------

// A rule that can win is marked as having won, until `rank_rules` compares it with the others.
static void add_rule(explainer *e, uint32_t rule) {
    const tino_node *node = &e->turn.nodes[rule];
    tino_reason reason = {
        .kind = TINO_REASON_RULE,
        .name = node->desc.name,
        .path = node->path,
        .index = rule,
        .source = node->desc.source,
        .active = tino_is_active(&e->turn, rule),
    };
    tino_truth holds = tino_clauses_read(&e->reader, node->when, false, true);
    tino_clauses_hand_over(&e->reader, &reason);
    if (tino_rule_cooling(&e->turn, rule))
        read_timer(e, node->cooldown_timer, &reason);

    if (reason.active && node->desc.commit)
        judge(e, &reason, TINO_VERDICT_WON, "won, and is committed until it is done");
    else if (tino_rule_spent(&e->turn, rule))
        judge(e, &reason, TINO_VERDICT_SPENT, "used up: it is entered only once");
    else if (reason.timed)
        judge_timed(e, &reason, TINO_VERDICT_COOLING, "cooling down");
    else if (holds == TINO_TRUTH_FALSE)
        judge_false(e, &reason);
    else if (holds == TINO_TRUTH_UNKNOWN)
        judge_unknown(e, &reason);
    else
        judge(e, &reason, TINO_VERDICT_WON, "%s", reason.active ? "won" : "wins, and is about to start");
    e->places[rule] = e->reasons.count;
    add_reason(e, &reason);
}

static tino_reason *reason_of(const explainer *e, tino_numbers ranked, uint32_t rank) {
    return &e->reasons.items[e->places[ranked.items[rank]]];
}

// The rules that can win, and have the best score among those.
typedef struct {
    tino_reason *best, *second, *active;
    tino_reason *doubtful; ///< the first with a hook that could beat or join them
    bool weighted;
} front_runners;

static front_runners find_front_runners(const explainer *e, tino_numbers ranked) {
    const tino_node *nodes = e->turn.nodes;
    front_runners front = { 0 };
    for (uint32_t rank = 0; rank < ranked.count; rank++) {
        tino_reason *reason = reason_of(e, ranked, rank);
        const tino_node *rule = &nodes[reason->index];
        if (front.best && !(rule->contested && rule->score == nodes[front.best->index].score))
            break;
        if (reason->verdict == TINO_VERDICT_UNKNOWN && !front.doubtful)
            front.doubtful = reason;
        if (reason->verdict != TINO_VERDICT_WON)
            continue;
        front.second = front.second ? front.second : front.best ? reason : NULL;
        front.best = front.best ? front.best : reason;
        front.active = reason->active ? reason : front.active;
        front.weighted |= rule->desc.weight > 0;
    }
    return front;
}

static void rank_rule(explainer *e, tino_reason *reason, const front_runners *front) {
    const tino_node *nodes = e->turn.nodes;
    bool drawn = front->weighted && front->second;
    const tino_reason *winner = drawn && front->active ? front->active : front->best;
    bool level = nodes[reason->index].score == nodes[winner->index].score;
    if (drawn && level && !front->active) {
        reason->rival = (reason == front->best ? front->second : front->best)->name;
        judge(e, reason, TINO_VERDICT_TIED, "tied with '%s': a draw decides", reason->rival);
    } else if (reason != winner) {
        const char *tie = drawn ? ", which keeps a tie while it is active" : ", which ties and is written first";
        lose(e, reason, winner, level ? tie : "");
    } else if (front->doubtful && !reason->active) {
        reason->rival = front->doubtful->name;
        judge(e, reason, TINO_VERDICT_UNKNOWN, "holds, but the function of '%s' decides", reason->rival);
    }
}

static void rank_rules(explainer *e, const tino_node *chooser) {
    tino_numbers ranked = chooser->ranked;
    const tino_reason *committed = NULL;
    for (uint32_t rank = 0; rank < ranked.count; rank++) {
        if (reason_of(e, ranked, rank)->active && e->turn.nodes[ranked.items[rank]].desc.commit)
            committed = reason_of(e, ranked, rank);
    }
    front_runners front = find_front_runners(e, ranked);
    for (uint32_t rank = 0; front.best && rank < ranked.count; rank++) {
        tino_reason *reason = reason_of(e, ranked, rank);
        if (reason->verdict != TINO_VERDICT_WON || reason == committed)
            continue;
        if (committed)
            lose(e, reason, committed, ", which is committed until it is done");
        else
            rank_rule(e, reason, &front);
    }
}

static void explain_rules(explainer *e) {
    const tino_behaviour *origin = e->turn.origin;
    const tino_node *nodes = e->turn.nodes;
    for (uint32_t node = 1; node < origin->nodes.count; node++) {
        if (nodes[node].kind == TINO_RULE && tino_is_active(&e->turn, nodes[node].parent))
            add_rule(e, node);
    }
    for (uint32_t i = 0; i < origin->choosers.count && !e->reader.failed; i++) {
        uint32_t chooser = origin->choosers.items[i];
        if (tino_is_active(&e->turn, chooser) && !tino_node_forks(&nodes[chooser]))
            rank_rules(e, &nodes[chooser]);
    }
}

// Transitions ---------------------------------------------------------------------------------------------------------

static bool is_there(const tino_turn *turn, const tino_transition *transition) {
    bool there = transition->inward;
    for (uint32_t i = 0; i < transition->targets.count; i++)
        there = there && tino_is_active(turn, transition->targets.items[i]);
    return there;
}

// Its condition and its guard hold.
static void judge_when(explainer *e, const tino_transition *transition, tino_reason *reason) {
    if (is_there(&e->turn, transition)) {
        judge(e, reason, TINO_VERDICT_MET, "holds, and it is already there");
    } else if (transition->latch != TINO_NONE && tino_state_latches(e->turn.state, e->turn.origin)[transition->latch]) {
        judge(e, reason, TINO_VERDICT_SPENT, "has acted, and acts again once it has been false");
    } else if (reason->timed) {
        judge_timed(e, reason, TINO_VERDICT_WAITING, "holds, and must hold");
    } else if (transition->timer != TINO_NONE) {
        judge(e, reason, TINO_VERDICT_WAITING, "holds, and its timer is about to start");
    } else {
        judge(e, reason, TINO_VERDICT_DUE, "holds, and is about to be taken");
        e->reader.failed |= !TINO_PUSH(&e->reader.arena->allocator, &e->due, e->reasons.count);
    }
}

static void judge_waiting(explainer *e, const tino_transition *transition, tino_reason *reason) {
    if (reason->timed) {
        judge_timed(e, reason, TINO_VERDICT_WAITING, "waiting");
    } else if (transition->timer != TINO_NONE) {
        judge(e, reason, TINO_VERDICT_SPENT, "its time has passed");
    } else if (transition->trigger == TINO_ON) {
        for (const char *const *name = transition->desc.messages; *name; name++)
            tino_text_format(&e->words, "%s '%s'", name == transition->desc.messages ? "waiting for" : " or", *name);
        conclude(e, reason, TINO_VERDICT_WAITING);
    } else {
        judge(e, reason, TINO_VERDICT_WAITING, "waiting for '%s' to %s", e->turn.nodes[transition->node].desc.name,
              transition->trigger == TINO_DONE ? "be done" : "fail");
    }
}

// A guard's hook is called only where the engine would call it now: it may count on the condition, or on a message.
static void add_transition(explainer *e, const tino_transition *transition) {
    tino_reason reason = {
        .kind = TINO_REASON_TRANSITION,
        .trigger = transition->trigger,
        .name = transition->to ? transition->to : transition->cause,
        .path = e->turn.nodes[transition->node].path,
        .cause = transition->cause,
        .index = (size_t)(transition - e->turn.origin->transitions.items),
        .source = transition->desc.source,
    };
    bool conditional = transition->trigger == TINO_WHEN || transition->trigger == TINO_NEEDS;
    tino_truth holds = tino_clauses_read(&e->reader, transition->when, false, true);
    bool callable = holds == TINO_TRUTH_TRUE && (conditional || transition->timer != TINO_NONE);
    holds = tino_truth_and(holds, tino_clauses_read(&e->reader, transition->guard, true, callable));
    tino_clauses_hand_over(&e->reader, &reason);
    reason.active = conditional && holds == TINO_TRUTH_TRUE;
    if (transition->timer != TINO_NONE)
        read_timer(e, transition->timer, &reason);

    bool timer_speaks = !conditional && transition->timer != TINO_NONE;
    if (holds == TINO_TRUTH_FALSE && !timer_speaks)
        judge_false(e, &reason);
    else if (!conditional)
        judge_waiting(e, transition, &reason);
    else if (holds == TINO_TRUTH_UNKNOWN)
        judge_unknown(e, &reason);
    else if (transition->trigger == TINO_NEEDS)
        judge(e, &reason, TINO_VERDICT_MET, "met");
    else
        judge_when(e, transition, &reason);
    add_reason(e, &reason);
}

static bool precedes(const explainer *e, const tino_reason *earlier, const tino_reason *later) {
    const tino_transition *transitions = e->turn.origin->transitions.items;
    return tino_transition_precedes(e->turn.origin, &transitions[earlier->index], &transitions[later->index]);
}

static void rank_whens(explainer *e) {
    for (uint32_t i = 0; i < e->due.count; i++) {
        tino_reason *reason = &e->reasons.items[e->due.items[i]];
        const tino_reason *foremost = reason;
        for (uint32_t j = 0; j < e->due.count; j++) {
            if (precedes(e, &e->reasons.items[e->due.items[j]], foremost))
                foremost = &e->reasons.items[e->due.items[j]];
        }
        if (foremost != reason)
            lose(e, reason, foremost, ", which is tried first");
    }
}

static void explain_transitions(explainer *e) {
    const tino_behaviour *origin = e->turn.origin;
    bool only_moves = e->turn.nodes[TINO_ROOT].kind == TINO_RULES;
    for (uint32_t i = 0; i < origin->transitions.count; i++) {
        const tino_transition *transition = &origin->transitions.items[i];
        if (tino_is_active(&e->turn, transition->node) && (transition->targets.count > 0 || !only_moves))
            add_transition(e, transition);
    }
    if (!e->reader.failed)
        rank_whens(e);
}

// Runs ----------------------------------------------------------------------------------------------------------------

// Names a wait after the call that began it.
static void name_wait(explainer *e, tino_reason *reason, const char *call, const char *argument) {
    tino_text_format(&e->words, "%s%s%s", call, argument ? " " : "", argument ? argument : "");
    reason->name = reason->cause = take_words(e);
}

static void judge_watching(explainer *e, const tino_run *run, tino_reason *reason) {
    tino_truth holds = tino_clauses_read_watched(&e->reader, run);
    tino_clauses_hand_over(&e->reader, reason);
    name_wait(e, reason, "wait_until", run->vigil ? run->vigil->formula.text : "a function");
    if (holds == TINO_TRUTH_FALSE)
        judge_false(e, reason);
    else if (holds == TINO_TRUTH_UNKNOWN)
        judge_unknown(e, reason);
    else
        judge(e, reason, TINO_VERDICT_DUE, "holds, and is about to go on");
}

static void judge_listening(explainer *e, const tino_run *run, tino_reason *reason) {
    const char *message = tino_symbols_text(&e->turn.world->symbols, run->awaited);
    name_wait(e, reason, "wait_for", message);
    judge(e, reason, TINO_VERDICT_WAITING, "waiting for '%s'", message);
}

static void add_run(explainer *e, uint32_t index, const tino_run *run) {
    const tino_node *node = &e->turn.nodes[index];
    tino_reason reason = { .kind = TINO_REASON_RUN, .path = node->path, .index = index, .source = node->desc.source };
    if (tino_timer_of(&e->turn, node->run_timer)->length != TINO_FOREVER)
        read_timer(e, node->run_timer, &reason);
    if (run->phase == TINO_RUN_WATCHING) {
        judge_watching(e, run, &reason);
    } else if (run->phase == TINO_RUN_LISTENING) {
        judge_listening(e, run, &reason);
    } else if (run->ticket != 0) {
        name_wait(e, &reason, "travel_to", NULL);
        judge(e, &reason, TINO_VERDICT_WAITING, "waiting for its walk to end");
    } else {
        name_wait(e, &reason, "wait", NULL);
        read_timer(e, node->run_timer, &reason); // which may be endless
        judge_timed(e, &reason, TINO_VERDICT_WAITING, "waiting");
    }
    add_reason(e, &reason);
}

static void explain_runs(explainer *e) {
    const tino_behaviour *origin = e->turn.origin;
    for (uint32_t i = 0; i < origin->runners.count; i++) {
        uint32_t node = origin->runners.items[i];
        const tino_run *run = tino_run_of(&e->turn, &e->turn.nodes[node]);
        if (tino_is_active(&e->turn, node) && run->phase != TINO_RUN_ENDED && run->phase != TINO_RUN_READY)
            add_run(e, node, run);
    }
}

// The whole -----------------------------------------------------------------------------------------------------------

// False if there is no memory.
static bool explain(tino_world *world, tino_record *record, bool skip_hooks, owned_explanation *owned) {
    const tino_allocator *allocator = &owned->arena.allocator;
    explainer e = { .words.allocator = *allocator };
    e.reader = (tino_clause_reader){ .turn = &e.turn, .arena = &owned->arena, .skip_hooks = skip_hooks };
    e.places = tino_alloc(allocator, record->breed->origin->nodes.count, sizeof *e.places);
    if (!e.places)
        return false;

    tino_random before = world->random;
    bool nested = tino_turn_begin_reading(&e.turn, world, record);
    explain_rules(&e);
    explain_transitions(&e);
    explain_runs(&e);
    world->random = before;
    tino_turn_end_reading(&e.turn, nested);

    owned->public.reasons = tino_arena_copy(&owned->arena, e.reasons.items, e.reasons.count, sizeof(tino_reason));
    owned->public.count = e.reasons.count;
    tino_clause_reader_free(&e.reader);
    tino_text_free(&e.words);
    tino_free(allocator, e.reasons.items);
    tino_free(allocator, e.due.items);
    tino_free(allocator, e.places);
    return owned->public.reasons && !e.reader.failed;
}

tino_status tino_agent_explain(tino_world *world, tino_agent agent, const tino_explain_desc *desc,
                               tino_explanation **explanation, tino_error *error) {
    *explanation = NULL;
    tino_record *record = tino_record_of(world, agent);
    if (!record)
        return tino_record_expect(world, agent, &record, error);
    TINO_TRY(tino_turn_check_depth(world, error));
    owned_explanation *owned = tino_alloc(&world->backing, 1, sizeof *owned);
    if (!owned)
        return tino_no_memory(error);
    owned->arena.allocator = world->backing;
    owned->public.behaviour = record->breed->behaviour;
    tino_behaviour_retain(owned->public.behaviour);
    bool at_work = !(record->flags & (TINO_FLAG_FINISHED | TINO_FLAG_DEAD));
    if (at_work && !explain(world, record, desc && desc->skip_hooks, owned)) {
        tino_explanation_destroy(&owned->public);
        return tino_no_memory(error);
    }
    *explanation = &owned->public;
    return TINO_OK;
}

void tino_explanation_destroy(tino_explanation *explanation) {
    owned_explanation *owned = (owned_explanation *)explanation;
    if (!owned)
        return;
    tino_allocator allocator = owned->arena.allocator;
    tino_behaviour_release(explanation->behaviour);
    tino_arena_free(&owned->arena);
    tino_free(&allocator, owned);
}
