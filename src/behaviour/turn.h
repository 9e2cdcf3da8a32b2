// A turn: the time in which the engine works on one agent. Turns nest, but never for the same agent, so nothing else
// changes an agent's states during its turn. Whatever is asked of it meanwhile is queued.
#ifndef TINO_BEHAVIOUR_TURN_H
#define TINO_BEHAVIOUR_TURN_H

#include "world/world.h"

#include <string.h>

typedef struct tino_turn {
    tino_world *world;
    tino_record *record;
    const tino_breed *breed;
    const tino_behaviour *origin;
    const tino_node *nodes;
    tino_state *state; ///< the agent's, or a covered action's
    tino_frame *frame; ///< that covered action; else NULL
    struct tino_turn *outer;

    const tino_hook_call *hook; ///< the one that is running
    uint32_t hook_node;
    tino_symbol message; ///< the one being handled
    uint32_t letter;
    uint32_t rounds;    ///< of the settle under way, since its last call
    uint32_t calls;     ///< queued calls that it has handled
    uint32_t finishing; ///< the action or rule whose done is being handled
    tino_reply *reply;  ///< where an action's value goes
    const tino_transition *last;

    bool moved;   ///< something has happened since the conditions were looked at
    bool polled;  ///< they must be looked at in the next step, whatever changes
    bool eager;   ///< what is entered acts in this step, though the act phase has begun
    bool faulted; ///< there is a fault to report
    bool reading; ///< it leaves what is queued for the next settle
} tino_turn;

/// A set of nodes, of which only the behaviour's own words count.
typedef struct {
    uint64_t bits[TINO_MAX_NODES / TINO_WORD_BITS];
} tino_node_set;

static inline void tino_node_set_clear(tino_node_set *set, const tino_behaviour *behaviour) {
    memset(set->bits, 0, behaviour->layout.words * sizeof set->bits[0]);
}

// Turns (turn.c) ------------------------------------------------------------------------------------------------------

static inline void tino_turn_begin(tino_turn *turn, tino_world *world, tino_record *record) {
    const tino_breed *breed = record->breed;
    // Field by field: for an initialiser, GCC clears the whole with a string instruction that is slow to start.
    turn->world = world;
    turn->record = record;
    turn->breed = breed;
    turn->origin = breed->origin;
    turn->nodes = breed->origin->nodes.items;
    turn->state = tino_record_state(record);
    turn->frame = NULL;
    turn->outer = world->turn;
    turn->hook = NULL;
    turn->reply = NULL;
    turn->last = NULL;
    turn->hook_node = turn->message = turn->letter = turn->rounds = turn->calls = turn->finishing = 0;
    turn->moved = turn->polled = turn->eager = turn->faulted = turn->reading = false;
    record->flags |= TINO_FLAG_BUSY;
    world->turn = turn;
    world->depth++;
}

/// Handles what is still queued, runs a despawned agent's exits, and reports a fault.
void tino_turn_wind_up(tino_turn *turn);

static inline void tino_turn_end(tino_turn *turn) {
    if (turn->record->extra || (turn->record->flags & (TINO_FLAG_DEAD | TINO_FLAG_PAUSED)))
        tino_turn_wind_up(turn);
    turn->record->flags &= ~TINO_FLAG_BUSY;
    turn->world->turn = turn->outer;
    turn->world->depth--;
}

/// Begins a turn that only looks at conditions, and so may lie inside another of the same agent. Says whether it does.
static inline bool tino_turn_begin_reading(tino_turn *turn, tino_world *world, tino_record *record) {
    bool nested = record->flags & TINO_FLAG_BUSY;
    tino_turn_begin(turn, world, record);
    return nested;
}

/// Hands a fault to the agent's outer turn, if there is one.
static inline void tino_turn_end_reading(tino_turn *turn, bool nested) {
    if (!nested) {
        turn->reading = true;
        tino_turn_end(turn);
        return;
    }
    for (tino_turn *outer = turn->outer; outer; outer = outer->outer)
        outer->faulted |= turn->faulted && outer->record == turn->record;
    turn->world->turn = turn->outer;
    turn->world->depth--;
}

/// Fails if one more turn would nest too deep.
static inline tino_status tino_turn_check_depth(const tino_world *world, tino_error *error) {
    if (world->depth <= TINO_MAX_CALL_DEPTH)
        return TINO_OK;
    return tino_fail(error, TINO_LIMIT, "calls and spawns inside hooks go deeper than the limit of %d",
                     TINO_MAX_CALL_DEPTH);
}

/// Whether the agent may begin another transition or hook.
static inline bool tino_turn_running(const tino_turn *turn) {
    return !(turn->record->flags & TINO_FLAGS_STOPPED);
}

static inline bool tino_turn_has_queued(const tino_turn *turn) {
    const tino_extra *extra = turn->record->extra;
    return extra && tino_backlog_length(&extra->queue) + tino_backlog_length(&extra->calls) > 0;
}

/// The slot of the agent whose hook is running, or 0.
static inline uint32_t tino_running_agent(const tino_world *world) {
    return world->turn && world->turn->hook ? world->turn->record->slot : 0;
}

/// The turn in which the agent's own hook is running; NULL if none is.
static inline tino_turn *tino_own_turn(const tino_world *world, tino_agent agent) {
    const tino_record *record = tino_record_of(world, agent);
    return record && world->turn && world->turn->hook && world->turn->record == record ? world->turn : NULL;
}

/// Pauses the agent once the transition under way has ended. The first fault of a turn is the one that is kept.
void tino_turn_fault(tino_turn *turn, uint32_t node, const char *format, ...) TINO_PRINTF(3, 4);

/// The same, for a failure of the core's.
static inline bool tino_turn_check(tino_turn *turn, uint32_t node, tino_status status, const tino_error *error) {
    if (status != TINO_OK)
        tino_turn_fault(turn, node, "%s", error->message);
    return status == TINO_OK;
}

/// For the hottest hooks, in place of an initialiser, as in `tino_turn_begin`. `tino_turn_call` sets the rest.
TINO_INLINE void tino_hook_call_init(tino_hook_call *call, tino_hook_kind kind, tino_hook hook) {
    call->kind = kind;
    call->hook = hook;
    call->wants_value = call->holds = false;
    call->cause = TINO_RUN_START;
    call->thread = call->value = 0;
    call->number = 0;
    call->text = NULL;
}

/// Runs a hook of `node` with the letter's data and sender. An error faults the agent.
TINO_INLINE tino_outcome tino_turn_call(tino_turn *turn, uint32_t node, uint32_t letter, tino_hook_call *call) {
    tino_world *world = turn->world;
    if (!world->callbacks.call)
        return TINO_HOOK_OK;
    call->behaviour = turn->breed->hooks;
    call->agent = tino_record_handle(turn->record);
    call->data = world->letters.items[letter].data;
    call->sender = tino_slot_handle(world, world->letters.items[letter].sender);
    turn->hook = call;
    turn->hook_node = node;
    tino_outcome outcome = world->callbacks.call(world->callbacks.context, call);
    turn->hook = NULL;
    if (outcome == TINO_HOOK_ERROR)
        tino_turn_fault(turn, node, "%s", call->text ? call->text : "a hook failed");
    return outcome;
}

/// The same for a hook that gives no result, if there is one.
TINO_INLINE void tino_turn_notify(tino_turn *turn, tino_hook_kind kind, tino_hook hook, uint32_t node,
                                  uint32_t letter) {
    if (!hook)
        return;
    tino_hook_call call;
    tino_hook_call_init(&call, kind, hook);
    tino_turn_call(turn, node, letter, &call);
}

/// Calls a condition that is a hook.
bool tino_turn_ask(tino_turn *turn, uint32_t formula, uint32_t letter);

static inline bool tino_turn_holds(tino_turn *turn, uint32_t formula, uint32_t letter) {
    const tino_code *code = &turn->breed->code;
    const tino_recipe *recipe = &code->recipes[formula];
    if (recipe->form == TINO_FORM_HOOK)
        return tino_turn_ask(turn, formula, letter);
    return tino_tests_run(code->tests, recipe->operand, &code->scope, turn->record->values, turn->state);
}

/// The value of a formula that is no hook.
static inline double tino_record_number(const tino_record *record, uint32_t formula) {
    const tino_code *code = &record->breed->code;
    const tino_recipe *recipe = &code->recipes[formula];
    if (recipe->form == TINO_FORM_TERMS)
        return tino_expr_value(&code->scope, recipe->operand, record->values, tino_record_state(record));
    // Neighbouring agents are in different states, so a branch here would often be mispredicted.
    static const double one = 1;
    const double *factors[] = { &one, &record->values[recipe->operand] };
    return recipe->number * *factors[recipe->form == TINO_FORM_SCALED];
}

/// Reports an event of this agent to the game. Call it only if the world observes that type.
void tino_turn_report(tino_turn *turn, tino_event event, uint32_t letter);

/// Counts a transition, and reports it. `from` and `to` are nodes, or TINO_NONE.
void tino_turn_count_move(tino_turn *turn, uint32_t from, uint32_t to, const char *cause, tino_source source);

/// Queues something for the agent. It takes the entry's letter, even if it fails.
tino_status tino_record_queue(tino_world *world, tino_record *record, tino_pending pending, tino_error *error);

// Settling (settle.c) -------------------------------------------------------------------------------------------------

/// Takes what is due and what is queued until the agent is at rest.
void tino_settle(tino_turn *turn);

/// The settle phase, for the agents whose position is below `end`.
void tino_settle_all(tino_world *world, uint32_t end);

/// Settles, if a variable has changed or something has happened.
static inline void tino_settle_if_needed(tino_turn *turn) {
    if (turn->moved || (turn->record->flags & TINO_FLAG_CHANGED) || tino_turn_has_queued(turn))
        tino_settle(turn);
}

/// Offers a message to the agent, without settling. Says whether a transition took it.
bool tino_handle_message(tino_turn *turn, tino_symbol message, uint32_t letter);

/// Offers a node's done, and ends the node if it is an action or a rule.
void tino_handle_done(tino_turn *turn, uint32_t node, uint32_t letter);

/// Passes a failure outward to the nearest handler, or faults the agent with `reason` and returns false.
bool tino_handle_failure(tino_turn *turn, uint32_t node, uint32_t letter, const char *reason);

// Selecting (select.c) ------------------------------------------------------------------------------------------------

/// Each takes the transitions that it selects, and says whether there were any. `done` is a node, or TINO_NONE.
bool tino_select_whens(tino_turn *turn);
bool tino_select_event(tino_turn *turn, tino_symbol message, uint32_t letter, uint32_t done);

/// The node's first `failed` whose guard holds, or NULL.
const tino_transition *tino_select_failed(tino_turn *turn, uint32_t node, uint32_t letter);

// Transitions (transitions.c) -----------------------------------------------------------------------------------------

void tino_take(tino_turn *turn, const tino_transition *transition, uint32_t letter);

/// Takes transitions that don't conflict, as one.
void tino_take_together(tino_turn *turn, const tino_transition *const *transitions, uint32_t count, uint32_t letter);

/// Adds a target and its ancestors to `wanted`; for a history, what it remembers.
void tino_want(const tino_turn *turn, tino_node_set *wanted, uint32_t target);

/// Enters whatever is wanted inside an active node and not active yet, and initial states wherever one is lacking.
void tino_enter_below(tino_turn *turn, uint32_t node, tino_node_set *wanted, uint32_t letter);

/// Enters a node and its initial states.
void tino_enter_tree(tino_turn *turn, uint32_t node, uint32_t letter);

/// Exits whatever is active inside a node, innermost first; the second also exits the node.
void tino_exit_inside(tino_turn *turn, uint32_t node);
void tino_exit_tree(tino_turn *turn, uint32_t node);

// Single nodes (nodes.c) ----------------------------------------------------------------------------------------------

static inline bool tino_is_active(const tino_turn *turn, uint32_t node) {
    return tino_bits_has(turn->state, node);
}

/// The next active node after `node`, in written order; `end` if there is none before it.
static inline uint32_t tino_next_active(const tino_state *state, uint32_t node, uint32_t end) {
    return tino_bits_next(state, node + 1, end);
}

/// The first active node after `after` with nothing active inside it; 0 if there is none.
uint32_t tino_next_leaf(const tino_behaviour *origin, const tino_state *state, uint32_t after);

/// The last active node in written order: in a simple behaviour, the deepest.
uint32_t tino_last_active(const tino_behaviour *origin, const tino_state *state);

static inline tino_activation *tino_activation_of(const tino_turn *turn, const tino_node *node) {
    return tino_activation_at(tino_state_activations(turn->state, turn->origin) + node->activation, turn->world->tick);
}

void tino_enter_node(tino_turn *turn, uint32_t index, uint32_t letter);
void tino_exit_node(tino_turn *turn, uint32_t index);

/// Queues the done of a node, with its own reference to the letter.
void tino_queue_done(tino_turn *turn, uint32_t node, uint32_t letter);

/// Queues the done of each parallel ancestor that is done now that `node` is.
void tino_spread_done(tino_turn *turn, uint32_t node);

bool tino_is_done(const tino_turn *turn, uint32_t index);

/// Drops the waiting `go`s and dones of the nodes from `first` up to `end`.
void tino_drop_queued(tino_turn *turn, uint32_t first, uint32_t end);

static inline void tino_mark_entered(tino_turn *turn, uint32_t index) {
    tino_bits_add(turn->state, index);
    if (!turn->frame)
        turn->record->leaf = (uint16_t)index;
}

static inline void tino_mark_exited(tino_turn *turn, uint32_t index) {
    tino_bits_remove(turn->state, index);
    if (turn->frame)
        return;
    turn->record->leaf = (uint16_t)turn->nodes[index].parent;
    if (turn->record->extra)
        tino_drop_queued(turn, index, index + 1);
}

/// Stops the root's timers and `run`, for an agent in a final state at the top level.
void tino_finish(tino_turn *turn);

// Timers (timers.c) ---------------------------------------------------------------------------------------------------

/// A cooldown is the agent's own, even while a covered action is being worked on.
static inline tino_timer *tino_timer_of(const tino_turn *turn, uint32_t timer) {
    const tino_timer_def *def = &turn->origin->timers.items[timer];
    tino_state *state = def->kind == TINO_TIMER_COOLDOWN ? tino_record_state(turn->record) : turn->state;
    return tino_state_timers(state, turn->origin) + def->slot;
}

/// Reads a duration, in ticks. A bad one faults the agent, and gives TINO_UNREAD.
uint32_t tino_timer_length(tino_turn *turn, uint32_t formula);

/// Sets a timer as if at the tick `start`. An overdue one fires in the next step.
void tino_timer_set_from(tino_turn *turn, uint32_t timer, int64_t start, uint32_t length);

/// Sets a timer from now: for a covered action, from when it was covered.
void tino_timer_set(tino_turn *turn, uint32_t timer, uint32_t length);

void tino_timer_fire(tino_turn *turn, uint32_t timer);

// Acting (act.c) ------------------------------------------------------------------------------------------------------

/// Lets each agent whose position is below `end` act, if it has anything to do.
void tino_act_all(tino_world *world, uint32_t end);

/// Deals with a hook that said that its node is done or failed. `first_letter` is what a `run` began with.
void tino_conclude(tino_turn *turn, uint32_t node, tino_outcome outcome, const tino_hook_call *call,
                   uint32_t first_letter);

// Runs (runs.c) -------------------------------------------------------------------------------------------------------

static inline tino_run *tino_run_of(const tino_turn *turn, const tino_node *node) {
    return tino_state_runs(turn->state, turn->origin) + node->run;
}

/// Goes on with a node's `run`, unless it is waiting. Says whether it has more to do in the next step.
bool tino_run_act(tino_turn *turn, uint32_t index);

/// Closes the node's `run`, unless it has ended. The first leaves it to start again; the second ends it.
void tino_run_rewind(tino_turn *turn, uint32_t index);
void tino_run_stop(tino_turn *turn, uint32_t index);

/// Ends the waits for this message.
void tino_runs_hear(tino_turn *turn, tino_symbol message, uint32_t letter);

/// Releases what the runs of a state hold, with no hook.
void tino_runs_discard(tino_world *world, const tino_behaviour *origin, tino_state *state);

// Rules (rules.c) -----------------------------------------------------------------------------------------------------

/// Exits the rules that have lost and enters those that have won. Says whether there were any.
bool tino_rules_choose(tino_turn *turn);

/// Whether a rule is kept out by `once`, or by its cooldown.
bool tino_rule_spent(const tino_turn *turn, uint32_t rule);
bool tino_rule_cooling(const tino_turn *turn, uint32_t rule);

/// Exits a rule that is done or has failed. Its parent enters no rule before the next step.
void tino_rule_end(tino_turn *turn, uint32_t rule);

// Stacks (stack.c, goals.c) -------------------------------------------------------------------------------------------

void tino_stack_push(tino_turn *turn, uint32_t action, uint32_t letter);

/// Exits the top action, and resumes the one beneath. If it is `done`, it joins the history.
void tino_stack_pop(tino_turn *turn, bool done);

/// Forgets all but the latest `length` done actions.
void tino_stack_trim_history(tino_extra *extra, uint32_t length);

/// Exits the action at `depth`, covered or not, and takes it off the stack. It resumes nothing.
void tino_stack_remove(tino_turn *turn, uint32_t depth);

/// Makes the top action active, if it is covered.
void tino_stack_resume(tino_turn *turn);

/// Pops actions until one has a `failed` for this letter, which it resumes and returns; NULL once the stack is empty.
const tino_transition *tino_stack_unwind(tino_turn *turn, uint32_t letter);

/// Turns the engine to a covered action's nodes, or back to the agent's own if `frame` is NULL or not covered.
void tino_turn_view(tino_turn *turn, tino_frame *frame);

/// Releases what a frame holds, with no hook.
void tino_frame_discard(tino_world *world, const tino_breed *breed, tino_frame *frame);

/// Starts a goal if the stack is empty, and pushes what the top needs. Says whether it must look again in the next
/// step.
bool tino_stack_prepare(tino_turn *turn);

/// Faults the agent with a chain of actions, such as "free -> fight -> free". A long one is cut to its end.
void tino_stack_fault(tino_turn *turn, const char *problem, const uint32_t *chain, uint32_t length);

// Life (life.c) -------------------------------------------------------------------------------------------------------

/// Runs a despawned agent's exits.
void tino_record_exit_all(tino_turn *turn);

#endif
