/// The world: a seeded clock of fixed steps, its behaviours, and its messages. One thread uses a world at a time.
#ifndef TINO_WORLD_H
#define TINO_WORLD_H

#include "tino/callbacks.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The limits of one world.
enum {
    TINO_MAX_AGENTS = 16000000,  ///< alive at once
    TINO_MAX_MESSAGES = 8000000, ///< under way at once
    TINO_MAX_KEPT = 1000000,     ///< messages that paused agents keep, in all; more are dropped
    TINO_MAX_CALL_DEPTH = 64,    ///< of spawns and calls inside hooks
    TINO_MAX_SETTLE = 10000,     ///< transitions and raised messages in one settle
    TINO_MAX_QUEUE = 100000,     ///< raised messages, calls or goals that wait for one agent
    TINO_MAX_SELECTED = 256,     ///< transitions that one message or one change sets off together
    TINO_MAX_ADVANCE = 1000000,  ///< steps in one `tino_world_advance`
};

/// Owns its agents, their variables and its messages, and holds a reference to each of its behaviours.
typedef struct tino_world tino_world;

/// A name that one world has numbered, for speed; 0 is none. It serves every behaviour, and outlasts reloads.
typedef uint32_t tino_symbol;

/// A message under way; 0 is none. A world counts them from 1.
typedef uint64_t tino_message_id;

/// What a world is made with. It is all copied, but the two contexts must outlive the world.
typedef struct {
    tino_allocator allocator;
    tino_callbacks callbacks;
    uint64_t seed;
    double rate; ///< steps a second; 0 means 60
    tino_values variables;
} tino_world_desc;

/// The caller owns `*world`. `desc` may be NULL.
TINO_API tino_status tino_world_create(const tino_world_desc *desc, tino_world **world, tino_error *error);

/// Releases every token and runs no hook. It must not be called from a callback. NULL is ignored.
TINO_API void tino_world_destroy(tino_world *world);

/// The symbol of a name, which lasts as long as the world; 0 if there is no memory.
TINO_API tino_symbol tino_world_symbol(tino_world *world, const char *name);

/// The symbol of a name that the world is using, else 0. It lasts only until the world next changes.
TINO_API tino_symbol tino_world_find_symbol(const tino_world *world, const char *name);

// Time ----------------------------------------------------------------------------------------------------------------

/// Takes one step: settle, deliver, act. Errors in hooks go to the `faulted` callback, and are no failure here.
TINO_API tino_status tino_world_step(tino_world *world, tino_error *error);

/// Adds real seconds to the clock, and says how many steps are now owed, which the caller then takes.
/// `fraction` is the part of a step that is left over, for drawing between two steps.
TINO_API tino_status tino_world_advance(tino_world *world, double seconds, uint32_t *steps, double *fraction,
                                        tino_error *error);

/// How many steps have been taken.
TINO_API int64_t tino_world_tick(const tino_world *world);

/// Steps a second.
TINO_API double tino_world_rate(const tino_world *world);

/// Whether a step, a hook or another callback is under way.
TINO_API bool tino_world_busy(const tino_world *world);

/// From the world's own generator: from 0 up to but not including 1.
TINO_API double tino_world_random(tino_world *world);

/// From `lowest` to `highest`, both included.
TINO_API int64_t tino_world_random_integer(tino_world *world, int64_t lowest, int64_t highest);

// Variables -----------------------------------------------------------------------------------------------------------

/// False if the world has no such variable.
TINO_API bool tino_world_get(const tino_world *world, tino_symbol name, tino_value *value);

/// Writes one of the world's variables, copying a string. The agents whose conditions read it settle later.
TINO_API tino_status tino_world_set(tino_world *world, tino_symbol name, const tino_value *value, tino_error *error);

/// The name of the world's variable at `index`, from 0, borrowed from the world; NULL past the last.
TINO_API const char *tino_world_variable_name(const tino_world *world, size_t index);

// Behaviours ----------------------------------------------------------------------------------------------------------

/// Introduces a behaviour, with a token that its hooks' calls will carry. A variant's base must come first.
/// Spawning introduces a behaviour by itself, with no token.
TINO_API tino_status tino_world_add(tino_world *world, const tino_behaviour *behaviour, tino_token token,
                                    tino_error *error);

/// The current definition of a name, borrowed until the next reload; NULL if there is none.
TINO_API const tino_behaviour *tino_world_behaviour(const tino_world *world, const char *name);

/// A behaviour, and the token that the calls of its hooks carry.
typedef struct {
    const tino_behaviour *behaviour;
    tino_token token;
} tino_definition;

/// The current definitions, from 0, in the order in which they were met; all zeros past the last. Borrowed.
TINO_API tino_definition tino_world_definition(const tino_world *world, size_t index);

/// Changes constants for the agents of a behaviour, and of its variants that don't set their own, until its next
/// reload.
TINO_API tino_status tino_world_tune(tino_world *world, const char *behaviour, tino_values constants,
                                     tino_error *error);

/// Replaces the definitions of these names, all or none, and moves their agents over. It takes the tokens.
TINO_API tino_status tino_world_reload(tino_world *world, const tino_definition *definitions, size_t count,
                                       tino_error *error);

// Messages ------------------------------------------------------------------------------------------------------------

/// A message to send. The call copies `name`, and takes `data`.
typedef struct {
    const char *name;
    tino_symbol symbol; ///< faster than `name`, and used in its place if it is set
    tino_token data;
    tino_agent from; ///< none means the agent whose hook is running, if there is one
    double delay;    ///< seconds; delivery is never before the next step
} tino_message;

/// Sends to one agent, in a later step. `id` may be NULL.
TINO_API tino_status tino_world_send(tino_world *world, tino_agent to, const tino_message *message, tino_message_id *id,
                                     tino_error *error);

/// Sends to every agent that is alive at delivery, but the sender. `kind` narrows it to a behaviour, unless NULL.
TINO_API tino_status tino_world_broadcast(tino_world *world, const char *kind, const tino_message *message,
                                          tino_message_id *id, tino_error *error);

/// Withdraws a message, and says whether that was in time.
TINO_API bool tino_world_cancel(tino_world *world, tino_message_id id);

/// What came of `tino_world_call`.
typedef struct {
    bool queued; ///< the agent is inside a hook, or paused, so the message waits
    bool handled;
    tino_token value; ///< what the action left; the caller owns it
} tino_reply;

/// Delivers now. The message has no delay.
TINO_API tino_status tino_world_call(tino_world *world, tino_agent to, const tino_message *message, tino_reply *reply,
                                     tino_error *error);

// Watching ------------------------------------------------------------------------------------------------------------

/// Counts, of now or since the world was made.
typedef struct {
    uint64_t agents, faulted; ///< alive now, and how many of those are paused
    uint64_t slots;           ///< no agent's slot is above this, nor a new one's by more than one
    uint64_t pending;         ///< messages under way
    uint64_t transitions, delivered, dropped;
    uint64_t bytes; ///< that the world has from its allocator
} tino_stats;

/// A copy of the counts.
TINO_API tino_stats tino_world_stats(const tino_world *world);

/// Picks the events that go to the `observe` callback: a sum of `tino_event_type`s.
TINO_API void tino_world_observe(tino_world *world, unsigned types);

#ifdef __cplusplus
}
#endif

#endif
