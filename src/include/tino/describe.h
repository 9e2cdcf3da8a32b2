/// Reading a behaviour back, for editors, inspectors and graphs. Everything is borrowed from the behaviour.
#ifndef TINO_DESCRIBE_H
#define TINO_DESCRIBE_H

#include "tino/behaviour.h"
#include "tino/places.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Nodes are numbered in written order, and the root is 0.
typedef struct {
    const uint32_t *items;
    size_t count;
} tino_node_list;

/// A state, an action, a rule or the root.
typedef struct {
    const tino_node_desc *desc; ///< as written
    const char *path;           ///< such as "living/attack"; the root's is its name
    uint32_t parent;            ///< 0 for the root too
    bool initial;               ///< its parent starts in it
    bool holds_rules;
    tino_node_list starts; ///< the states that it starts in, a history's default, or a stack's idle actions
} tino_node_info;

/// Describes a node. False past the last.
TINO_API bool tino_behaviour_node(const tino_behaviour *behaviour, size_t index, tino_node_info *info);

/// A transition or a need.
typedef struct {
    const tino_transition_desc *desc; ///< as written
    uint32_t node;                    ///< its source
    const char *cause;                ///< such as "when energy < 20" or "on hit"
    tino_node_list targets;
} tino_transition_info;

/// Describes a transition, by written order from 0. False past the last.
TINO_API bool tino_behaviour_transition(const tino_behaviour *behaviour, size_t index, tino_transition_info *info);

/// A variable or a constant.
typedef struct {
    const char *name;
    tino_value value; ///< its type and default; a variant's own, if it has one
    bool constant;
} tino_variable_info;

/// Describes a variable, from 0; the constants follow them. False past the last.
TINO_API bool tino_behaviour_variable(const tino_behaviour *behaviour, size_t index, tino_variable_info *info);

/// A sense as it was written, from 0. NULL past the last.
TINO_API const tino_sense_desc *tino_behaviour_sense(const tino_behaviour *behaviour, size_t index);

#ifdef __cplusplus
}
#endif

#endif
