/// Defining behaviours: machines, stacks and rules. A finished behaviour is immutable, and worlds on any thread can
/// share it.
#ifndef TINO_BEHAVIOUR_H
#define TINO_BEHAVIOUR_H

#include "tino/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Past one of these, a definition is refused.
enum {
    TINO_MAX_NODES = 16384,       ///< states, actions and rules in a behaviour
    TINO_MAX_TRANSITIONS = 65000, ///< in a behaviour
    TINO_MAX_NESTING = 64,        ///< of states, and of brackets in a condition
    TINO_MAX_TERMS = 2000,        ///< names, literals and operators in a condition
    TINO_MAX_VARIABLES = 1024,    ///< variables and constants of a behaviour, or variables of a world
    TINO_MAX_TARGETS = 256,       ///< of a transition
    TINO_MAX_DRIFTS = 64,         ///< in a state
    TINO_MAX_NAME = 255,          ///< bytes in the name of anything, a message included
    TINO_MAX_STACK = 256,         ///< actions on a stack, and in its history
};

/// A compiled definition. It is counted, and the last release frees it through its allocator, on whichever thread.
typedef struct tino_behaviour tino_behaviour;

/// Collects the parts of one behaviour. The caller ends it with `tino_builder_finish` or `tino_builder_destroy`.
typedef struct tino_builder tino_builder;

/// Where something was written. It is optional, and serves errors, checks and the inspector.
typedef struct {
    const char *file;
    int line;
} tino_source;

/// Text in the condition language, or a hook. All zeros always holds.
typedef struct {
    const char *text;
    tino_hook hook;
} tino_condition;

/// An expression, else a hook, else a plain number.
typedef struct {
    double number;
    const char *text;
    tino_hook hook;
} tino_quantity;

/// What is added to a variable in each second. The rate can't be a hook.
typedef struct {
    const char *name;
    tino_quantity rate;
} tino_drift;

/// What a node is.
typedef enum {
    TINO_STATE,
    TINO_PARALLEL,
    TINO_FINAL,
    TINO_HISTORY,
    TINO_ACTION,
    TINO_RULE,
    TINO_MACHINE, ///< this and the next two are roots: the behaviour itself
    TINO_STACK,
    TINO_RULES,
} tino_node_kind;

/// How a node picks among its rules.
typedef enum {
    TINO_POLICY_FIRST,
    TINO_POLICY_PRIORITY,
    TINO_POLICY_SPECIFIC,
    TINO_POLICY_ALL,
} tino_policy;

/// A state, an action, a rule or a root. The builder copies everything. Lists of names end with NULL.
typedef struct {
    tino_node_kind kind;
    const char *name;
    const char *was; ///< its name before a reload
    tino_source source;

    tino_values set;
    const tino_drift *drifts;
    size_t drift_count;
    tino_hook enter, update, run, exit;

    const char *const *initial; ///< the states that it starts in; for a history, its default
    bool deep;                  ///< for a history
    tino_policy policy;         ///< for whatever holds rules

    // For a root.
    tino_values variables, constants;
    const struct tino_body_desc *body; ///< see tino/places.h; NULL for none

    // For a rule.
    tino_condition when;
    double priority;
    double weight;          ///< 0 is none
    tino_quantity cooldown; ///< seconds
    bool once, commit;

    // For an action.
    tino_hook pause, resume;

    // For a stack.
    int slots;   ///< 0 is any depth
    int history; ///< how many done actions are kept: 0 means 8, and below 0 none
    const char *const *idle;
    tino_hook next_goal;
} tino_node_desc;

/// What sets a transition off.
typedef enum {
    TINO_ON,
    TINO_WHEN,
    TINO_AFTER,
    TINO_EVERY,
    TINO_DONE,
    TINO_FAILED,
    TINO_NEEDS,
} tino_trigger;

/// A transition, or an action's need. The builder copies everything. Lists of names end with NULL.
typedef struct {
    tino_trigger trigger;
    tino_source source;
    const char *const *messages; ///< for TINO_ON
    tino_condition when;         ///< for TINO_WHEN and TINO_NEEDS
    tino_quantity duration;      ///< seconds, for TINO_AFTER and TINO_EVERY; for TINO_WHEN, how long it must hold
    const char *const *to;
    tino_condition guard;
    tino_hook action;
    tino_hook data; ///< gives the data that replaces the message's
    bool reenter, first;
} tino_transition_desc;

/// What a behaviour is made with.
typedef struct {
    tino_allocator allocator;
    /// Orders the definitions of one name: after a reload, spawning one that is no newer spawns the current one.
    uint64_t serial;
} tino_builder_desc;

/// Starts a behaviour. `desc` may be NULL. The other builder calls accept the NULL that lack of memory gives here,
/// and keep their first error for `tino_builder_finish`.
TINO_API tino_builder *tino_builder_create(const tino_builder_desc *desc);

/// Adds a node inside the open one, and opens it. The first node is the root.
TINO_API void tino_builder_open(tino_builder *builder, const tino_node_desc *desc);

/// Adds a transition to the open node.
TINO_API void tino_builder_add(tino_builder *builder, const tino_transition_desc *desc);

/// Closes the open node.
TINO_API void tino_builder_close(tino_builder *builder);

/// Checks and compiles, and destroys the builder. The caller owns one reference to `*behaviour`.
/// Items may come from several files, so an error's message begins with "file:line: " where a source was given.
TINO_API tino_status tino_builder_finish(tino_builder *builder, tino_behaviour **behaviour, tino_error *error);

/// Abandons a builder that was not finished. NULL is ignored.
TINO_API void tino_builder_destroy(tino_builder *builder);

/// What a variant is made with. It is all copied.
typedef struct {
    const char *name;
    tino_source source;
    tino_values variables, constants; ///< other defaults for some of the base's
    uint64_t serial;                  ///< as in `tino_builder_desc`
} tino_variant_desc;

/// Makes a behaviour that has other defaults than `base`, and follows it on reload. The caller owns one reference.
TINO_API tino_status tino_behaviour_variant(const tino_behaviour *base, const tino_variant_desc *desc,
                                            tino_behaviour **variant, tino_error *error);

/// Adds a reference, and returns `behaviour`. This and `tino_behaviour_release` are atomic.
TINO_API const tino_behaviour *tino_behaviour_retain(const tino_behaviour *behaviour);

/// Drops a reference; NULL is ignored. Worlds hold their own.
TINO_API void tino_behaviour_release(const tino_behaviour *behaviour);

/// Borrowed from the behaviour.
typedef struct {
    const char *name;
    tino_node_kind kind;
    tino_source source;
    const tino_behaviour *base; ///< NULL unless it is a variant
    uint64_t serial;
    size_t node_count, variable_count; ///< the root and the constants included
} tino_behaviour_info;

/// A behaviour's name, kind and size. The pointers last as long as it does.
TINO_API tino_behaviour_info tino_behaviour_about(const tino_behaviour *behaviour);

/// Whether agents and worlds already have a field or method of this name, so that no variable may take it.
TINO_API bool tino_name_is_reserved(const char *name, bool in_world);

/// What a reload does to a node or a variable.
typedef enum {
    TINO_NODE_KEPT,
    TINO_NODE_MOVED, ///< or renamed
    TINO_NODE_ADDED,
    TINO_NODE_REMOVED,
    TINO_VARIABLE_ADDED,
    TINO_VARIABLE_REMOVED,
    TINO_VARIABLE_RESET, ///< its type changed
} tino_change_kind;

/// The names are paths such as "living/attack", or variables' names, borrowed from the two behaviours.
typedef struct {
    tino_change_kind kind;
    const char *from, *to; ///< NULL on the side that lacks it
} tino_change;

/// Lists what a reload from `before` to `after` does. `changes` needs room for the nodes and variables of both.
TINO_API tino_status tino_behaviour_compare(const tino_behaviour *before, const tino_behaviour *after,
                                            tino_change *changes, size_t *count, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
