// The slots in which an agent remembers where it is in its behaviour. They lie in one block, shaped by `tino_layout`.
#ifndef TINO_BEHAVIOUR_STATE_H
#define TINO_BEHAVIOUR_STATE_H

#include "behaviour/definition.h"
#include "tino/callbacks.h"

/// The length of a timer that never fires.
#define TINO_FOREVER UINT32_MAX

/// The length of a timer whose duration could not be read. It is read again when the agent is woken.
#define TINO_UNREAD 0U

typedef struct {
    int64_t start;   ///< a tick
    uint32_t length; ///< ticks
    uint32_t stamp;  ///< matches its entry in the wheel; 0 if it is not set
} tino_timer;

/// One stay in a node that acts, or that holds rules.
typedef struct {
    uint32_t tick;    ///< the low bits of the tick in which `idle` and `resting` apply
    bool idle : 1;    ///< it was entered in the act phase, and does not act in it
    bool resting : 1; ///< one of its rules has ended, and it enters no other
    bool update_ended;
    bool concluded; ///< a hook has said that it is done, or failed
    bool succeeded;
} tino_activation;

/// Forgets what applied to an earlier tick.
static inline tino_activation *tino_activation_at(tino_activation *activation, int64_t tick) {
    if (activation->tick != (uint32_t)tick) {
        activation->tick = (uint32_t)tick;
        activation->idle = activation->resting = false;
    }
    return activation;
}

typedef enum {
    TINO_RUN_ENDED,
    TINO_RUN_READY,
    TINO_RUN_SLEEPING,  ///< until its timer fires
    TINO_RUN_LISTENING, ///< for a message
    TINO_RUN_WATCHING,  ///< a condition
} tino_run_phase;

typedef struct {
    tino_token thread;
    tino_token function;      ///< the condition that it watches, if that is the game's
    struct tino_vigil *vigil; ///< or if it is text
    uint32_t letter;          ///< its first data and sender
    uint32_t heard;           ///< the letter that ended its wait
    uint32_t awaited;         ///< the symbol of the message that it waits for
    uint8_t phase, cause;     ///< a `tino_run_phase`, and the `tino_run_cause` of its next call
    uint16_t ticket;          ///< of the walk that it waits for, or 0
} tino_run;

/// It takes the caller's reference to the letter.
static inline tino_run tino_run_starting(uint32_t letter) {
    return (tino_run){ .phase = TINO_RUN_READY, .cause = TINO_RUN_START, .letter = letter };
}

/// A block of state. It begins with the set of active nodes.
typedef uint64_t tino_state;

static inline tino_timer *tino_state_timers(tino_state *state, const tino_behaviour *behaviour) {
    return (tino_timer *)((char *)state + behaviour->layout.timers);
}

static inline tino_run *tino_state_runs(tino_state *state, const tino_behaviour *behaviour) {
    return (tino_run *)((char *)state + behaviour->layout.runs);
}

static inline tino_activation *tino_state_activations(tino_state *state, const tino_behaviour *behaviour) {
    return (tino_activation *)((char *)state + behaviour->layout.activations);
}

/// The nodes that were active when the parent of a history was last exited.
static inline uint64_t *tino_state_memory(tino_state *state, const tino_behaviour *behaviour,
                                          const tino_node *history) {
    return (uint64_t *)((char *)state + behaviour->layout.memories) + (size_t)history->memory * behaviour->layout.words;
}

static inline bool *tino_state_latches(tino_state *state, const tino_behaviour *behaviour) {
    return (bool *)state + behaviour->layout.latches;
}

static inline uint8_t *tino_state_intervals(tino_state *state, const tino_behaviour *behaviour) {
    return (uint8_t *)state + behaviour->layout.intervals;
}

#endif
