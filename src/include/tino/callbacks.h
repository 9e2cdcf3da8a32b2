/// How a world calls the game. A callback may call back into the world, and must return: no `longjmp`, no exception.
#ifndef TINO_CALLBACKS_H
#define TINO_CALLBACKS_H

#include "tino/behaviour.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Which of its jobs a hook is called for.
typedef enum {
    TINO_HOOK_ENTER,
    TINO_HOOK_ACTION, ///< may leave a `value`, which is taken only if `wants_value` is set
    TINO_HOOK_EXIT,
    TINO_HOOK_PAUSE,
    TINO_HOOK_RESUME,
    TINO_HOOK_UPDATE,    ///< is given the step's seconds in `number`; may be done or failed
    TINO_HOOK_RUN,       ///< may be done or failed; otherwise it goes on in the next step, or after its wait
    TINO_HOOK_CLOSE,     ///< the state of an unfinished `run` is left; its `thread` is released afterwards
    TINO_HOOK_CONDITION, ///< sets `holds`
    TINO_HOOK_UNTIL,     ///< sets `holds`; `hook` is the token that was given to `tino_agent_wait_until`
    TINO_HOOK_DURATION,  ///< sets `number`, in seconds
    TINO_HOOK_DATA,      ///< sets `value`
    TINO_HOOK_GOAL,      ///< may set `text` to an action's name, and `value` to its data
} tino_hook_kind;

/// How a hook ended.
typedef enum {
    TINO_HOOK_OK,
    TINO_HOOK_DONE,   ///< with `value` as data
    TINO_HOOK_FAILED, ///< with `value` as the reason, and `text` to describe it
    TINO_HOOK_ERROR,  ///< with `text` as the message; the agent is paused
} tino_outcome;

/// Why a `run` is called.
typedef enum {
    TINO_RUN_START,
    TINO_RUN_GO_ON,
    TINO_RUN_HEARD,     ///< its `tino_agent_wait_for` got the message, whose data and sender are in the call
    TINO_RUN_TIMED_OUT, ///< its `tino_agent_wait_for` did not
    TINO_RUN_ARRIVED,   ///< this and the rest say how its `tino_agent_travel_to` ended
    TINO_RUN_NO_WAY,
    TINO_RUN_HALTED, ///< or sent elsewhere
    TINO_RUN_LOST,   ///< the place is gone
} tino_run_cause;

/// One call of a hook. It belongs to the core, and lasts until the callback returns.
typedef struct {
    tino_hook_kind kind;
    tino_hook hook;
    tino_token behaviour; ///< what `tino_world_add` was given with the behaviour that holds the hook; borrowed
    tino_agent agent, sender;
    tino_token data; ///< borrowed
    bool wants_value;

    // For TINO_HOOK_RUN and TINO_HOOK_CLOSE.
    tino_run_cause cause;
    tino_token thread; ///< the game sets it at the start, to remember where the `run` is; the core then owns it

    // Results.
    bool holds;
    double number;
    tino_token value; ///< the core owns it
    const char *text; ///< must last until the next callback
} tino_hook_call;

/// What an observer can be told of. Each is a bit.
typedef enum {
    TINO_EVENT_ENTER = 1,
    TINO_EVENT_EXIT = 2,
    TINO_EVENT_MESSAGE = 4,
    TINO_EVENT_TRANSITION = 8,
} tino_event_type;

/// Everything in it is borrowed for the callback.
typedef struct {
    tino_event_type type;
    tino_agent agent;
    const char *name; ///< the state or the message; for a transition, what it starts from, if anything
    const char *path; ///< of the state
    const char *to;   ///< a transition's targets, or NULL
    const char *cause;
    tino_source source;
    tino_token data;
    tino_agent sender;
} tino_event;

/// Any of them may be NULL.
typedef struct {
    void *context;
    /// Runs a hook.
    tino_outcome (*call)(void *context, tino_hook_call *call);
    /// The core is finished with a token. It must not call the world.
    void (*release)(void *context, tino_token token);
    /// A new agent has its variables, and is about to enter its first states. It must not step or spawn.
    void (*spawned)(void *context, tino_agent agent);
    /// A despawned agent will appear in no further callback, unless the game names it as a sender again. It must not
    /// call the world.
    void (*forgotten)(void *context, tino_agent agent);
    /// The game has named a forgotten agent as a sender. It must not call the world.
    void (*recalled)(void *context, tino_agent agent);
    /// An agent was paused, or one of its exits raised an error as it was despawned.
    void (*faulted)(void *context, tino_agent agent, const char *message);
    /// Reports the events that `tino_world_observe` asked for.
    void (*observe)(void *context, const tino_event *event);
} tino_callbacks;

#ifdef __cplusplus
}
#endif

#endif
