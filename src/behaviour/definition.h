// A compiled behaviour: one tree of nodes, their transitions, and the shape of its agents' memory.
#ifndef TINO_BEHAVIOUR_DEFINITION_H
#define TINO_BEHAVIOUR_DEFINITION_H

#include "base/hint.h"
#include "expr/expr.h"

#include <stdatomic.h>

/// Nodes are numbered in written order, so a node's descendants are the numbers up to its `end`.
/// The root is never a child or a target, so 0 also means none.
enum {
    TINO_ROOT = 0
};

/// No slot, timer or transition.
#define TINO_NONE UINT32_MAX

/// How a node picks its active children: the one thing in which parents differ.
typedef enum {
    TINO_PICK_NOTHING,
    TINO_PICK_ONE,
    TINO_PICK_ALL,
    TINO_PICK_RULES,
    TINO_PICK_STACK,
} tino_pick;

/// A node's transitions are listed by what sets them off. Each `FIRST` list follows its ordinary one.
typedef enum {
    TINO_LIST_WHEN,
    TINO_LIST_WHEN_FIRST,
    TINO_LIST_EVENT,
    TINO_LIST_EVENT_FIRST,
    TINO_LIST_TIMED,
    TINO_LIST_FAILED,
    TINO_LIST_NEEDS,
    TINO_LIST_COUNT,
} tino_list;

/// A condition or a quantity. They are numbered from 1, and 0 is none.
typedef struct {
    const char *text; ///< NULL for a hook or a plain number
    uint32_t root;    ///< the text's term
    tino_hook hook;
    double number;
    tino_type type;
    uint32_t node; ///< its owner
    tino_source source;
} tino_formula;

typedef struct {
    const uint32_t *items;
    uint32_t count;
} tino_numbers;

typedef struct {
    // What taking it reads comes first.
    tino_trigger trigger;
    uint32_t node;
    uint32_t when, guard;  ///< formulas
    tino_numbers messages; ///< of the pool's strings; TINO_NONE is "*"
    tino_numbers targets;
    uint32_t domain;  ///< everything active inside it is exited
    uint32_t landing; ///< in a simple behaviour, the deepest node that is entered
    tino_hook action, data;
    uint32_t latch; ///< for a `when` that acts once each time it becomes true; else TINO_NONE
    uint32_t timer; ///< or TINO_NONE
    bool pushes;    ///< its target is an action
    bool inward;    ///< its targets lie inside its node

    uint32_t duration;         ///< a formula
    const char *cause, *to;    ///< for traces
    tino_transition_desc desc; ///< as written
} tino_transition;

typedef struct {
    uint32_t variable;
    double number;   ///< unless it is a string
    uint32_t string; ///< of the pool's strings, or TINO_NONE
    tino_type type;
} tino_assignment;

typedef struct {
    uint32_t variable, rate;
} tino_flow;

/// A run of one kind of slot in an agent's state.
typedef struct {
    uint32_t first, count;
} tino_slots;

typedef struct {
    // What entering, exiting and selecting read comes first.
    uint32_t parent, end, depth;
    tino_pick pick;
    tino_node_kind kind;
    bool plain;        ///< entry and exit do nothing but call `enter` and `exit`
    uint8_t inherited; ///< a bit for each `tino_list` in which it or an ancestor has a transition
    tino_hook enter, exit;
    const uint32_t *line;                               ///< the nodes from the root down to it, by depth
    const tino_transition **lists[TINO_LIST_COUNT + 1]; ///< each list ends where the next begins

    // Its slots in an agent's state. Nodes that are never active together share them.
    tino_slots timers, latches;
    uint32_t activation, run; ///< or TINO_NONE
    uint32_t run_timer;       ///< the timer of its `run`'s waits

    tino_numbers actors; ///< the nodes of its line that have a drift, an `update` or a `run`
    const tino_assignment *sets;
    const tino_flow *flows;
    tino_numbers initial;
    uint32_t done_name; ///< "done.state.NAME" among the pool's strings; TINO_NONE if it can never be done
    uint32_t memory;    ///< for a history, which of the agent's sets of remembered nodes is its own
    bool has_history;   ///< among its children

    uint32_t chooser;               ///< if it holds rules, its place in the behaviour's `choosers`
    tino_numbers ranked;            ///< and its rules, best first
    bool has_commits;               ///< and whether any has `commit`
    uint32_t when, cooldown;        ///< a rule's formulas
    uint32_t cooldown_timer, spent; ///< a rule's timer, and its latch for `once`; or TINO_NONE
    double score;                   ///< a rule's, under its policy
    bool contested;                 ///< a rule of its score has a weight

    const char *path;
    uint32_t namesake;   ///< the next node of the same name
    tino_node_desc desc; ///< as written
} tino_node;

typedef enum {
    TINO_TIMER_TRANSITION,
    TINO_TIMER_WAIT,
    TINO_TIMER_COOLDOWN,
} tino_timer_kind;

typedef struct {
    tino_timer_kind kind;
    uint32_t node, slot;
    const tino_transition *transition;
} tino_timer_def;

/// Where the parts of an agent's state lie, in bytes from its start. The set of active nodes is at 0.
typedef struct {
    uint32_t words; ///< in a set of nodes
    uint32_t timers, runs, activations, memories, latches;
    uint32_t intervals; ///< a byte for each variable, in which the rule index keeps its place in each column
    uint32_t size;
    uint32_t memory_count;
} tino_layout;

struct tino_behaviour {
    TINO_ARRAY(tino_node) nodes;
    TINO_ARRAY(tino_formula) formulas;
    tino_layout layout;
    uint32_t variable_count, constant_count;
    bool simple;            ///< the active nodes are always one line from the root, and nothing is remembered
    bool acts_with_hooks;   ///< its act phase may be more than drift
    const uint64_t *acting; ///< the nodes that have a drift, an `update` or a `run`
    TINO_ARRAY(uint32_t) choosers, runners; ///< the nodes that hold rules, and those with a `run`
    TINO_ARRAY(tino_timer_def) timers;
    TINO_ARRAY(tino_transition) transitions; ///< in written order
    tino_numbers idle;
    uint32_t history_length;
    uint32_t excess; ///< if it was built from a save: by how many bytes its agents outweigh those of the game's own
    struct tino_body *body; ///< or NULL

    tino_names member_names, node_names;
    tino_names children; ///< each node but the root, in order, keyed by its parent and the number of its name
    TINO_ARRAY(tino_member) members;  ///< in the order of `member_names`: the variables, then the constants
    TINO_ARRAY(uint32_t) first_named; ///< the first node of each of `node_names`
    tino_term_pool pool;

    // A variant has only what follows, and its members, which are the defaults that it changes.
    const tino_behaviour *base;
    const char *name;
    tino_source source;
    uint64_t serial;
    tino_arena arena;
    atomic_uint references;
};

/// An empty behaviour with one reference, or NULL.
tino_behaviour *tino_behaviour_create(tino_allocator allocator, uint64_t serial);

/// The behaviour that holds the nodes: itself, or a variant's last base.
const tino_behaviour *tino_behaviour_origin(const tino_behaviour *behaviour);

/// NULL if there is none of that name.
const tino_member *tino_behaviour_member(const tino_behaviour *behaviour, const char *name);

/// Offers the names of the variables, or of the constants.
void tino_behaviour_offer_members(const tino_behaviour *behaviour, bool constants, tino_hint *hint);

/// Finds a variable, or a constant, that can take `given`.
tino_status tino_behaviour_expect_member(const tino_behaviour *behaviour, const tino_named_value *given, bool constant,
                                         const tino_member **member, tino_error *error);

/// Copies and declares variables or constants.
tino_status tino_behaviour_declare(tino_behaviour *behaviour, tino_values values, bool constant, tino_error *error);

/// Checks a name that is about to be declared. `what` is "variable" or "constant".
tino_status tino_check_member_name(const char *name, const char *what, bool in_world, tino_error *error);

/// Puts a place, and `context` unless it is NULL, in front of the message of a failure, whose status it returns.
tino_status tino_error_locate(tino_error *error, tino_status status, tino_source source, const char *context);

/// The same, for a failure inside a formula.
tino_status tino_formula_blame(const tino_formula *formula, tino_status status, tino_error *error);

static inline bool tino_is_message_length(size_t length) {
    return length > 0 && length <= TINO_MAX_NAME;
}

/// The length of a handler's name for a message, without the ".*" that is SCXML's other way to write a prefix.
size_t tino_handled_length(const char *name);

/// Fails unless `tino_is_message_length`.
tino_status tino_check_message_length(size_t length, tino_error *error);

/// "state", "rule" and so on.
const char *tino_node_kind_name(tino_node_kind kind);

static inline bool tino_node_inside(const tino_behaviour *behaviour, uint32_t inner, uint32_t outer) {
    return inner > outer && inner < behaviour->nodes.items[outer].end;
}

/// Whether several of a node's children can be active together.
static inline bool tino_node_forks(const tino_node *node) {
    return node->pick == TINO_PICK_ALL || (node->pick == TINO_PICK_RULES && node->desc.policy == TINO_POLICY_ALL);
}

/// Whether it is an action or a rule, which its parent starts and ends in its own way.
static inline bool tino_node_is_task(const tino_node *node) {
    return node->kind == TINO_ACTION || node->kind == TINO_RULE;
}

// Names (targets.c) ---------------------------------------------------------------------------------------------------

/// The child of `parent` whose name is these bytes; 0 if there is none.
uint32_t tino_child_named(const tino_behaviour *behaviour, uint32_t parent, const char *name, size_t length);

/// Lets the last node be found by its name. It fails if a sibling has that name.
tino_status tino_index_last_node(tino_behaviour *behaviour, tino_error *error);

/// Chains each node to its next namesake, once all are there.
void tino_chain_namesakes(tino_behaviour *behaviour);

/// Finds the target that `name` means to the node `from`, and checks that a transition can go there.
tino_status tino_find_target(const tino_behaviour *behaviour, uint32_t from, const char *name, uint32_t *target,
                             tino_error *error);

/// Finds a descendant of `outer` to start in.
tino_status tino_find_inside(const tino_behaviour *behaviour, uint32_t outer, const char *name, uint32_t *node,
                             tino_error *error);

/// Finds one of a stack's actions.
tino_status tino_find_action(const tino_behaviour *behaviour, const char *name, uint32_t *action, tino_error *error);

/// An action or a rule is started by its parent, so nothing outside it can aim inside it.
tino_status tino_check_reach(const tino_behaviour *behaviour, uint32_t from, uint32_t target, tino_error *error);

/// Checks that nodes can be active together.
tino_status tino_check_together(const tino_behaviour *behaviour, tino_numbers targets, tino_error *error);

/// The point of view of `is`.
typedef struct {
    const tino_behaviour *behaviour;
    uint32_t node;
} tino_viewpoint;

/// What the names in an expression mean from there. It borrows `viewpoint`.
tino_expr_names tino_names_seen_from(const tino_viewpoint *viewpoint);

/// Works out `domain`, `landing`, `pushes` and `inward` from a transition's node and targets.
void tino_transition_aim(const tino_behaviour *behaviour, tino_transition *transition);

// The stages of compiling ---------------------------------------------------------------------------------------------

tino_status tino_behaviour_compile(tino_behaviour *behaviour, tino_error *error);
tino_status tino_behaviour_rank_rules(tino_behaviour *behaviour, tino_error *error);
tino_status tino_behaviour_lay_out(tino_behaviour *behaviour, tino_error *error);

/// Fills `successors` with the node of `after` that each node of `before` becomes in a reload, or TINO_NONE.
void tino_behaviour_match(const tino_behaviour *before, const tino_behaviour *after, uint32_t *successors);

#endif
