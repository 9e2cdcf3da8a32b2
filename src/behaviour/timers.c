// The timers of `after`, `every`, `held`, waits and cooldowns.
#include "behaviour/turn.h"

uint32_t tino_timer_length(tino_turn *turn, uint32_t formula) {
    const tino_formula *duration = &turn->origin->formulas.items[formula];
    double seconds = 0;
    if (duration->hook) {
        tino_hook_call call = { .kind = TINO_HOOK_DURATION, .hook = duration->hook };
        if (tino_turn_call(turn, duration->node, 0, &call) == TINO_HOOK_ERROR)
            return TINO_UNREAD;
        seconds = call.number;
    } else {
        seconds = tino_record_number(turn->record, formula);
    }
    if (!isnan(seconds))
        return tino_world_ticks(turn->world, seconds);
    tino_turn_fault(turn, duration->node, "%s:%d: a duration is not a number",
                    duration->source.file ? duration->source.file : "?", duration->source.line);
    return TINO_UNREAD;
}

static bool stands_still(const tino_turn *turn, uint32_t timer) {
    return turn->frame && turn->origin->timers.items[timer].kind != TINO_TIMER_COOLDOWN;
}

void tino_timer_set_from(tino_turn *turn, uint32_t timer, int64_t start, uint32_t length) {
    tino_world *world = turn->world;
    world->last_stamp = world->last_stamp == UINT32_MAX ? 1 : world->last_stamp + 1;
    *tino_timer_of(turn, timer) = (tino_timer){ start, length, world->last_stamp };
    if (length == TINO_FOREVER || stands_still(turn, timer))
        return;
    int64_t due = start + length > world->tick ? start + length : world->tick + 1;
    if (!tino_world_post(world, due,
                         (tino_entry){ .owner = turn->record->slot, .stamp = world->last_stamp, .timer = timer }))
        tino_turn_fault(turn, turn->origin->timers.items[timer].node, "not enough memory");
}

void tino_timer_set(tino_turn *turn, uint32_t timer, uint32_t length) {
    tino_timer_set_from(turn, timer, stands_still(turn, timer) ? turn->frame->covered_at : turn->world->tick, length);
}

static void fire_transition(tino_turn *turn, const tino_transition *transition) {
    const tino_timer *timer = tino_timer_of(turn, transition->timer);
    uint32_t next = transition->trigger == TINO_EVERY ? tino_timer_length(turn, transition->duration) : TINO_UNREAD;
    if (next != TINO_UNREAD)
        tino_timer_set(turn, transition->timer, next);
    if ((transition->guard == 0 || tino_turn_holds(turn, transition->guard, 0)) && tino_turn_running(turn))
        tino_take(turn, transition, 0);
    else if (turn->faulted && timer->stamp == 0) // a function raised, so it is kept for when the agent is woken
        tino_timer_set_from(turn, transition->timer, timer->start, timer->length);
}

void tino_timer_fire(tino_turn *turn, uint32_t timer) {
    const tino_timer_def *def = &turn->origin->timers.items[timer];
    tino_timer *fired = tino_timer_of(turn, timer);
    fired->stamp = 0;
    if (fired->length == TINO_UNREAD) {
        uint32_t formula = def->transition ? def->transition->duration : turn->nodes[def->node].cooldown;
        int64_t start = fired->start;
        tino_timer_set_from(turn, timer, start, tino_timer_length(turn, formula));
        return;
    }
    if (def->kind == TINO_TIMER_WAIT) {
        tino_run *run = tino_run_of(turn, &turn->nodes[def->node]);
        run->cause = run->phase == TINO_RUN_LISTENING ? TINO_RUN_TIMED_OUT : TINO_RUN_GO_ON;
        run->phase = TINO_RUN_READY;
        tino_record_rouse(turn->world, turn->record);
        return;
    }
    // Even with no transition, a rule may have cooled, or a `held` whose guard failed must start again.
    turn->moved = true;
    if (def->kind == TINO_TIMER_TRANSITION)
        fire_transition(turn, def->transition);
}
