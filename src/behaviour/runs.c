// `run` hooks and their waits. The game keeps the coroutine; the core keeps what it is waiting for.
#include "behaviour/turn.h"
#include "behaviour/vigils.h"

static void release_wait(tino_world *world, tino_run *run) {
    tino_world_release_token(world, run->function);
    tino_vigil_release(world, run->vigil);
    tino_symbols_release(&world->symbols, run->awaited);
    tino_letter_release(world, run->heard);
    *run = (tino_run){ .thread = run->thread, .letter = run->letter, .phase = TINO_RUN_READY, .cause = TINO_RUN_GO_ON };
}

static void end_wait(tino_turn *turn, const tino_node *node) {
    release_wait(turn->world, tino_run_of(turn, node));
    tino_timer_of(turn, node->run_timer)->stamp = 0;
}

static void discard(tino_world *world, tino_run *run) {
    release_wait(world, run);
    tino_world_release_token(world, run->thread);
    tino_letter_release(world, run->letter);
    *run = (tino_run){ .phase = TINO_RUN_ENDED };
}

void tino_runs_discard(tino_world *world, const tino_behaviour *origin, tino_state *state) {
    for (uint32_t i = 0; i < origin->runners.count; i++) {
        uint32_t node = origin->runners.items[i];
        if (tino_bits_has(state, node))
            discard(world, tino_state_runs(state, origin) + origin->nodes.items[node].run);
    }
}

void tino_run_rewind(tino_turn *turn, uint32_t index) {
    const tino_node *node = &turn->nodes[index];
    tino_run *run = tino_run_of(turn, node);
    if (run->phase == TINO_RUN_ENDED)
        return;
    end_wait(turn, node);
    run->cause = TINO_RUN_START;
    tino_hook_call call = { .kind = TINO_HOOK_CLOSE, .hook = node->desc.run, .thread = run->thread };
    run->thread = 0;
    if (call.thread != 0)
        tino_turn_call(turn, index, 0, &call);
    tino_world_release_token(turn->world, call.thread);
}

void tino_run_stop(tino_turn *turn, uint32_t index) {
    tino_run_rewind(turn, index);
    discard(turn->world, tino_run_of(turn, &turn->nodes[index]));
}

// A message beats a time-out in the same step, since the wait lasts until the act phase.
void tino_runs_hear(tino_turn *turn, tino_symbol message, uint32_t letter) {
    tino_world *world = turn->world;
    uint32_t end = turn->origin->nodes.count;
    for (uint32_t index = TINO_ROOT; index < end; index = tino_next_active(turn->state, index, end)) {
        const tino_node *node = &turn->nodes[index];
        tino_run *run = node->run != TINO_NONE ? tino_run_of(turn, node) : NULL;
        if (!run || run->awaited == 0 || run->cause == TINO_RUN_HEARD)
            continue;
        bool hears_all = strcmp(tino_symbols_text(&world->symbols, run->awaited), "*") == 0;
        if (!hears_all && !tino_symbols_match(&world->symbols, message, run->awaited))
            continue;
        end_wait(turn, node);
        run->cause = TINO_RUN_HEARD;
        run->heard = tino_letter_retain(world, letter);
        tino_record_rouse(world, turn->record);
    }
}

static bool watched_condition_holds(tino_turn *turn, uint32_t index, const tino_run *run) {
    if (run->vigil)
        return tino_vigil_holds(turn, run->vigil);
    tino_hook_call call = { .kind = TINO_HOOK_UNTIL, .hook = run->function };
    return tino_turn_call(turn, index, 0, &call) != TINO_HOOK_ERROR && call.holds && tino_turn_running(turn);
}

static void resume(tino_turn *turn, uint32_t index, tino_run *run) {
    const tino_node *node = &turn->nodes[index];
    tino_hook_call call = { .kind = TINO_HOOK_RUN, .hook = node->desc.run, .cause = run->cause, .thread = run->thread };
    uint32_t letter = tino_letter_retain(turn->world, run->cause == TINO_RUN_START ? run->letter : run->heard);
    end_wait(turn, node);
    tino_outcome outcome = tino_turn_call(turn, index, letter, &call);
    tino_letter_release(turn->world, letter);
    run->thread = call.thread;
    if (outcome == TINO_HOOK_ERROR) {
        tino_run_rewind(turn, index);
    } else if (outcome != TINO_HOOK_OK) {
        end_wait(turn, node);
        uint32_t first_letter = tino_letter_retain(turn->world, run->letter);
        discard(turn->world, run);
        tino_conclude(turn, index, outcome, &call, first_letter);
        tino_letter_release(turn->world, first_letter);
    }
}

bool tino_run_act(tino_turn *turn, uint32_t index) {
    tino_run *run = tino_run_of(turn, &turn->nodes[index]);
    if (run->phase == TINO_RUN_READY || (run->phase == TINO_RUN_WATCHING && watched_condition_holds(turn, index, run)))
        resume(turn, index, run);
    if (run->phase == TINO_RUN_WATCHING && run->vigil)
        tino_record_watch(turn->world, turn->record);
    return run->phase == TINO_RUN_READY || (run->phase == TINO_RUN_WATCHING && !run->vigil);
}

// Waits ---------------------------------------------------------------------------------------------------------------

// Finds the run that is asking, and forgets any wait that it has asked for already.
static tino_status begin_wait(tino_world *world, tino_agent agent, double seconds, tino_run **run, tino_error *error) {
    tino_turn *turn = tino_own_turn(world, agent);
    if (!turn || turn->hook->kind != TINO_HOOK_RUN) {
        tino_fail(error, TINO_MISUSE, "an agent can wait only inside its own run");
        return TINO_MISUSE;
    }
    end_wait(turn, &turn->nodes[turn->hook_node]);
    *run = tino_run_of(turn, &turn->nodes[turn->hook_node]);
    return seconds >= 0 ? TINO_OK : tino_fail(error, TINO_MISUSE, "the time to wait must be zero or more");
}

static void set_wait_timer(tino_turn *turn, double seconds) {
    tino_timer_set(turn, turn->nodes[turn->hook_node].run_timer, tino_world_ticks(turn->world, seconds));
}

tino_status tino_agent_wait(tino_world *world, tino_agent agent, double seconds, tino_error *error) {
    tino_run *run = NULL;
    TINO_TRY(begin_wait(world, agent, seconds, &run, error));
    // A run that is ready goes on in the next step anyway.
    if (tino_world_ticks(world, seconds) > 1) {
        run->phase = TINO_RUN_SLEEPING;
        set_wait_timer(world->turn, seconds);
    }
    return TINO_OK;
}

tino_status tino_agent_wait_until(tino_world *world, tino_agent agent, const char *text, tino_token function,
                                  bool *holds, tino_error *error) {
    tino_run *run = NULL;
    *holds = false;
    tino_status status = begin_wait(world, agent, 0, &run, error);
    if (status != TINO_OK) {
        tino_world_release_token(world, function);
        return status;
    }
    run->function = function;
    if (text) {
        TINO_TRY(tino_vigil_get(world->turn, text, &run->vigil, error));
        *holds = tino_vigil_holds(world->turn, run->vigil);
    }
    run->phase = TINO_RUN_WATCHING;
    if (*holds)
        release_wait(world, run);
    return TINO_OK;
}

tino_status tino_agent_wait_for(tino_world *world, tino_agent agent, const char *message, double timeout,
                                tino_error *error) {
    tino_run *run = NULL;
    TINO_TRY(begin_wait(world, agent, timeout, &run, error));
    size_t length = tino_handled_length(message);
    TINO_TRY(tino_check_message_length(length, error));
    run->awaited = tino_symbols_add(&world->symbols, message, length);
    if (run->awaited == 0)
        return tino_no_memory(error);
    run->phase = TINO_RUN_LISTENING;
    set_wait_timer(world->turn, timeout);
    return TINO_OK;
}
