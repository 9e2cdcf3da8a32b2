/// Agents: their lives, variables and states, and what their hooks can do.
/// Names that are returned are borrowed until the next reload. A stale handle gives NULL, false, 0 or TINO_MISUSE.
#ifndef TINO_AGENT_H
#define TINO_AGENT_H

#include "tino/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Life ----------------------------------------------------------------------------------------------------------------

/// How an agent starts. It is only borrowed for the call.
typedef struct {
    tino_values variables;     ///< in place of their defaults
    const char *const *states; ///< where to start, ending with NULL; for a stack, its first actions, base first
    bool keep;                 ///< the agent can be read after it is despawned, until `tino_agent_release`
} tino_spawn_desc;

/// Makes an agent, which enters its first states and settles. The world owns it, and takes a reference of its own to
/// `behaviour`. `desc` and `agent` may be NULL.
TINO_API tino_status tino_world_spawn(tino_world *world, const tino_behaviour *behaviour, const tino_spawn_desc *desc,
                                      tino_agent *agent, tino_error *error);

/// Ends an agent's life at once. Its exits run now or, if it is inside a hook, after that hook's transition.
TINO_API void tino_agent_despawn(tino_world *world, tino_agent agent);

/// Undoes `keep`.
TINO_API void tino_agent_release(tino_world *world, tino_agent agent);

/// False from the moment that it is despawned.
TINO_API bool tino_agent_alive(const tino_world *world, tino_agent agent);

/// From 1, in spawn order, and never reused.
TINO_API uint64_t tino_agent_id(const tino_world *world, tino_agent agent);

/// The living agent with this id, or none.
TINO_API tino_agent tino_world_agent(const tino_world *world, uint64_t id);

/// Lists living agents in spawn order: those of the behaviour `kind` and its variants, or all if it is NULL.
/// Returns how many there are, which may be more than `capacity`.
TINO_API size_t tino_world_agents(const tino_world *world, const char *kind, tino_agent *agents, size_t capacity);

/// The definition that the agent was spawned as, or its latest reload. Borrowed until the next reload.
TINO_API const tino_behaviour *tino_agent_behaviour(const tino_world *world, tino_agent agent);

/// The token of the current definition that holds the agent's hooks, borrowed.
TINO_API tino_token tino_agent_token(const tino_world *world, tino_agent agent);

/// Why the agent is paused, borrowed until it is resumed; NULL if it is not.
TINO_API const char *tino_agent_fault(const tino_world *world, tino_agent agent);

/// Wakes a paused agent, from the next step. Says whether it was paused.
TINO_API bool tino_agent_resume(tino_world *world, tino_agent agent);

// Variables -----------------------------------------------------------------------------------------------------------

/// Reads a variable or a constant. False if the agent has none of that name.
TINO_API bool tino_agent_get(const tino_world *world, tino_agent agent, tino_symbol name, tino_value *value);

/// Writes a variable. A write takes no transition: the agent settles later.
TINO_API tino_status tino_agent_set(tino_world *world, tino_agent agent, tino_symbol name, const tino_value *value,
                                    tino_error *error);

/// The same two for variables that are numbers, and faster; not for constants. False means that nothing was done: the
/// general call says why.
TINO_API bool tino_agent_get_number(const tino_world *world, tino_agent agent, tino_symbol name, double *number);
TINO_API bool tino_agent_set_number(tino_world *world, tino_agent agent, tino_symbol name, double number);

/// The name of the agent's variable or constant at `index`, from 0; NULL past the last.
TINO_API const char *tino_agent_variable_name(const tino_world *world, tino_agent agent, size_t index);

// States --------------------------------------------------------------------------------------------------------------

/// The first active leaf's name, or NULL. After a despawn, the last that it had.
TINO_API const char *tino_agent_state(const tino_world *world, tino_agent agent);

/// Lists the active leaves. This and the other lists return how many there are, which may be more than `capacity`.
TINO_API size_t tino_agent_states(const tino_world *world, tino_agent agent, const char **names, size_t capacity);

/// Tests whether any state, action or rule with this name or path is active. An unknown one is misuse.
TINO_API tino_status tino_agent_is(const tino_world *world, tino_agent agent, const char *name, bool *active,
                                   tino_error *error);

/// Whether the agent has reached a final state at the top level.
TINO_API bool tino_agent_finished(const tino_world *world, tino_agent agent);

// From the agent's own hooks ------------------------------------------------------------------------------------------

/// Asks for a transition from the hook's own state. It is taken after the hook.
TINO_API tino_status tino_agent_go(tino_world *world, tino_agent agent, const char *target, tino_token data,
                                   tino_error *error);

/// Gives the agent a message, which it handles before it is next at rest.
TINO_API tino_status tino_agent_raise(tino_world *world, tino_agent agent, const tino_message *message,
                                      tino_error *error);

/// Borrowed until the hook ends.
typedef struct {
    const char *name;
    tino_token data;
    tino_agent sender;
    int64_t sent, due; ///< ticks
} tino_message_info;

/// Describes the message that the agent is handling. False if there is none.
TINO_API bool tino_agent_message(const tino_world *world, tino_agent agent, tino_message_info *info);

// From the agent's own `run`, which then returns TINO_HOOK_OK and is called again when the wait is over ---------------

/// `seconds` may be infinite.
TINO_API tino_status tino_agent_wait(tino_world *world, tino_agent agent, double seconds, tino_error *error);

/// Waits for the condition `text` or, if that is NULL, for the game's `function` (see TINO_HOOK_UNTIL).
/// If `text` holds already, it sets `*holds` and starts no wait.
TINO_API tino_status tino_agent_wait_until(tino_world *world, tino_agent agent, const char *text, tino_token function,
                                           bool *holds, tino_error *error);

/// `timeout` is in seconds, and may be infinite.
TINO_API tino_status tino_agent_wait_for(tino_world *world, tino_agent agent, const char *message, double timeout,
                                         tino_error *error);

// Stacks --------------------------------------------------------------------------------------------------------------

/// Queues an action, to start when a step finds the stack empty.
TINO_API tino_status tino_agent_add_goal(tino_world *world, tino_agent agent, const char *action, tino_token data,
                                         tino_error *error);

/// These two act at once or, if the agent is inside a hook, after it.
TINO_API tino_status tino_agent_push(tino_world *world, tino_agent agent, const char *action, tino_token data,
                                     tino_error *error);
TINO_API tino_status tino_agent_pop(tino_world *world, tino_agent agent, tino_error *error);

/// List the stack, base first; the queued goals, next first; and the done actions, oldest first.
TINO_API size_t tino_agent_stack(const tino_world *world, tino_agent agent, const char **names, size_t capacity);
TINO_API size_t tino_agent_goals(const tino_world *world, tino_agent agent, const char **names, size_t capacity);
TINO_API size_t tino_agent_history(const tino_world *world, tino_agent agent, const char **names, size_t capacity);

// Rules ---------------------------------------------------------------------------------------------------------------

/// The answer of `tino_agent_decide`. The names are borrowed until the next reload.
typedef struct {
    const char **names; ///< the caller's buffer
    size_t capacity;
    size_t count; ///< set by the call; it may be more than `capacity`
    bool all;     ///< set by the call: the policy is TINO_POLICY_ALL
} tino_decision;

/// Names the rules that would win now, among those of the first active node that holds rules. It calls conditions that
/// are hooks, and no other hook, and leaves the world's generator as it was.
TINO_API tino_status tino_agent_decide(tino_world *world, tino_agent agent, tino_decision *decision, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
