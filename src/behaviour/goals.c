// What a stack does next: its goals, its idle actions, and the needs of its top action.
#include "behaviour/turn.h"

enum {
    // An action's `set` or `enter` may meet a need, so meeting it again once is not yet a circle.
    MOST_REPEATS = 2
};

static void push(tino_turn *turn, uint32_t action, uint32_t letter, const char *cause) {
    tino_turn_count_move(turn, TINO_NONE, action, cause, turn->nodes[action].desc.source);
    tino_stack_push(turn, action, letter);
    tino_letter_release(turn->world, letter);
}

// Goals ---------------------------------------------------------------------------------------------------------------

static bool ask_for_goal(tino_turn *turn) {
    const tino_node_desc *stack = &turn->nodes[TINO_ROOT].desc;
    tino_hook_call call = { .kind = TINO_HOOK_GOAL, .hook = stack->next_goal };
    tino_outcome outcome = tino_turn_call(turn, TINO_ROOT, 0, &call);
    tino_error error;
    uint32_t action = 0;
    uint32_t letter = 0;
    if (outcome != TINO_HOOK_ERROR && call.text) {
        tino_status status = tino_find_action(turn->origin, call.text, &action, &error);
        tino_turn_check(turn, TINO_ROOT, tino_error_locate(&error, status, stack->source, "next_goal"), &error);
    }
    if (action == 0 || !tino_turn_running(turn)) {
        tino_world_release_token(turn->world, call.value);
        return false;
    }
    if (tino_turn_check(turn, TINO_ROOT, tino_letter_wrap(turn->world, call.value, 0, &letter, &error), &error))
        push(turn, action, letter, "next_goal");
    return true;
}

// 1 for the oldest place in the history, and 0 if it is not there.
static uint32_t recency(const tino_extra *extra, uint32_t action) {
    uint32_t place = extra->history.count;
    while (place > 0 && extra->history.items[place - 1] != action)
        place--;
    return place;
}

static uint32_t draw_idle(tino_turn *turn) {
    const tino_extra *extra = turn->record->extra;
    tino_numbers idle = turn->origin->idle;
    uint32_t fresh = 0;
    uint32_t least_recent = idle.items[0];
    for (uint32_t i = 0; i < idle.count; i++) {
        fresh += recency(extra, idle.items[i]) == 0;
        if (recency(extra, idle.items[i]) < recency(extra, least_recent))
            least_recent = idle.items[i];
    }
    if (fresh <= 1)
        return least_recent;
    uint64_t skipped = tino_random_up_to(&turn->world->random, fresh - 1);
    uint32_t i = 0;
    while (recency(extra, idle.items[i]) != 0 || skipped-- > 0)
        i++;
    return idle.items[i];
}

static bool start_queued_goal(tino_turn *turn) {
    tino_pending goal;
    if (!tino_backlog_take(&turn->record->extra->goals, &goal))
        return false;
    push(turn, goal.target, goal.letter, "goal");
    return true;
}

static void start_goal(tino_turn *turn) {
    if (start_queued_goal(turn))
        return;
    // The hook may add a goal, or push, in place of answering.
    if (turn->nodes[TINO_ROOT].desc.next_goal &&
        (ask_for_goal(turn) || !tino_turn_running(turn) || start_queued_goal(turn) || tino_turn_has_queued(turn)))
        return;
    if (turn->origin->idle.count > 0)
        push(turn, draw_idle(turn), 0, "idle");
}

// Needs ---------------------------------------------------------------------------------------------------------------

static const tino_transition *first_unmet_need(tino_turn *turn) {
    const tino_extra *extra = turn->record->extra;
    if (extra->frames.count == 0)
        return NULL;
    const tino_node *top = &turn->nodes[extra->frames.items[extra->frames.count - 1].action];
    for (const tino_transition **need = top->lists[TINO_LIST_NEEDS]; need < top->lists[TINO_LIST_NEEDS + 1]; need++) {
        tino_record_watch(turn->world, turn->record);
        if (!tino_turn_holds(turn, (*need)->when, 0))
            return tino_turn_running(turn) ? *need : NULL;
    }
    return NULL;
}

static uint32_t count_in(const uint32_t *chain, uint32_t length, uint32_t action) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < length; i++)
        count += chain[i] == action;
    return count;
}

// Shows one round: from the last action's previous place in the chain.
static void fault_circle(tino_turn *turn, const uint32_t *chain, uint32_t length) {
    uint32_t first = length - 2;
    while (first > 0 && chain[first] != chain[length - 1])
        first--;
    tino_stack_fault(turn, "its needs go round in a circle", chain + first, length - first);
}

static void meet_needs(tino_turn *turn) {
    uint32_t chain[TINO_MAX_STACK + 1];
    uint32_t length = 0;
    while (tino_turn_running(turn) && turn->record->extra->idle_tick != turn->world->tick) {
        turn->polled = false;
        const tino_transition *need = first_unmet_need(turn);
        if (!need)
            return;
        if (length == 0)
            chain[length++] = need->node;
        chain[length++] = need->targets.items[0];
        if (count_in(chain, length, chain[length - 1]) > MOST_REPEATS) {
            fault_circle(turn, chain, length);
        } else if (length > TINO_MAX_STACK) {
            tino_stack_fault(turn, "its chain of needs is longer than the limit of a stack", chain, length);
        } else {
            tino_take(turn, need, 0);
            tino_settle(turn);
        }
    }
}

bool tino_stack_prepare(tino_turn *turn) {
    const tino_extra *extra = turn->record->extra;
    if (extra->idle_tick == turn->world->tick)
        return true;
    turn->eager = true;
    if (extra->frames.count == 0) {
        start_goal(turn);
        if (turn->moved || tino_turn_has_queued(turn))
            tino_settle(turn);
    }
    meet_needs(turn);
    turn->eager = false;
    return turn->polled || (extra->frames.count == 0 && turn->nodes[TINO_ROOT].desc.next_goal);
}

// The interface -------------------------------------------------------------------------------------------------------

// Takes the data, even if it fails.
static tino_status make_request(tino_world *world, tino_agent agent, const char *action, tino_token data,
                                tino_record **record, tino_pending *request, tino_error *error) {
    *request = (tino_pending){ TINO_PENDING_PUSH, TINO_NONE, TINO_NONE, 0 };
    tino_status status = tino_record_expect(world, agent, record, error);
    if (status == TINO_OK && tino_find_action((*record)->breed->origin, action, &request->target, error) != TINO_OK)
        status = TINO_MISUSE;
    if (status == TINO_OK)
        return tino_letter_wrap(world, data, 0, &request->letter, error);
    tino_world_release_token(world, data);
    return status;
}

tino_status tino_agent_add_goal(tino_world *world, tino_agent agent, const char *action, tino_token data,
                                tino_error *error) {
    tino_record *record = NULL;
    tino_pending goal;
    TINO_TRY(make_request(world, agent, action, data, &record, &goal, error));
    tino_record_rouse(world, record);
    return tino_backlog_add(world, &record->extra->goals, goal, error);
}

static tino_status carry_out(tino_world *world, tino_record *record, tino_pending request, tino_error *error) {
    bool at_once = !(record->flags & (TINO_FLAGS_OCCUPIED | TINO_FLAGS_STOPPED));
    tino_status status = at_once ? tino_turn_check_depth(world, error) : TINO_OK;
    if (status != TINO_OK) {
        tino_letter_release(world, request.letter);
        return status;
    }
    TINO_TRY(tino_record_queue(world, record, request, error));
    if (at_once) {
        tino_turn turn;
        tino_turn_begin(&turn, world, record);
        tino_settle(&turn);
        tino_turn_end(&turn);
    }
    return TINO_OK;
}

tino_status tino_agent_push(tino_world *world, tino_agent agent, const char *action, tino_token data,
                            tino_error *error) {
    tino_record *record = NULL;
    tino_pending request;
    TINO_TRY(make_request(world, agent, action, data, &record, &request, error));
    return carry_out(world, record, request, error);
}

tino_status tino_agent_pop(tino_world *world, tino_agent agent, tino_error *error) {
    tino_record *record = NULL;
    TINO_TRY(tino_record_expect(world, agent, &record, error));
    if (record->breed->origin->nodes.items[TINO_ROOT].kind != TINO_STACK)
        return tino_fail(error, TINO_MISUSE, "'%s' is not a stack, so it has no actions", record->breed->origin->name);
    return carry_out(world, record, (tino_pending){ TINO_PENDING_POP, TINO_NONE, TINO_NONE, 0 }, error);
}
