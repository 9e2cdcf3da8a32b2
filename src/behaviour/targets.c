// What a name or a path means, and what a transition to it exits and enters.
#include "base/error.h"
#include "behaviour/definition.h"

#include <string.h>

// The index -----------------------------------------------------------------------------------------------------------

static int32_t name_number(const tino_behaviour *behaviour, const char *name) {
    return tino_names_find(&behaviour->node_names, name, strlen(name));
}

uint32_t tino_child_named(const tino_behaviour *behaviour, uint32_t parent, const char *name, size_t length) {
    const uint32_t key[] = { parent, (uint32_t)tino_names_find(&behaviour->node_names, name, length) };
    return (uint32_t)(tino_names_find(&behaviour->children, (const char *)key, sizeof key) + 1);
}

tino_status tino_index_last_node(tino_behaviour *behaviour, tino_error *error) {
    const tino_node *nodes = behaviour->nodes.items;
    const tino_node *node = &nodes[behaviour->nodes.count - 1];
    const char *name = node->desc.name;
    uint32_t twin = tino_child_named(behaviour, node->parent, name, strlen(name));
    if (twin != 0)
        return tino_fail(error, TINO_BAD_DEF, "'%s' already has a %s named '%s'", nodes[node->parent].desc.name,
                         tino_node_kind_name(nodes[twin].kind), name);
    int32_t number = tino_names_add(&behaviour->node_names, name, strlen(name));
    const uint32_t key[] = { node->parent, (uint32_t)number };
    bool is_new = (uint32_t)number == behaviour->first_named.count;
    if (number == TINO_NO_NAME || tino_names_add(&behaviour->children, (const char *)key, sizeof key) == TINO_NO_NAME ||
        (is_new && !TINO_PUSH(&behaviour->arena.allocator, &behaviour->first_named, 0)))
        return tino_no_memory(error);
    return TINO_OK;
}

void tino_chain_namesakes(tino_behaviour *behaviour) {
    for (uint32_t node = behaviour->nodes.count - 1; node != TINO_ROOT; node--) {
        uint32_t *first = &behaviour->first_named.items[name_number(behaviour, behaviour->nodes.items[node].desc.name)];
        behaviour->nodes.items[node].namesake = *first;
        *first = node;
    }
}

// Paths ---------------------------------------------------------------------------------------------------------------

// A name, or names joined by '/', perhaps after "./" or some "../".
typedef struct {
    const char *names;
    uint32_t anchor; ///< the node that a relative path starts from; else TINO_NONE
    uint32_t first;  ///< the first node that has its last name, or 0
} path;

static path read_path(const tino_behaviour *behaviour, uint32_t from, const char *text) {
    path result = { .names = text, .anchor = TINO_NONE };
    if (strncmp(text, "./", 2) == 0) {
        result.names += 2;
        result.anchor = from;
    }
    for (; strncmp(result.names, "../", 3) == 0; result.names += 3) {
        if (from == TINO_ROOT)
            return result;
        from = result.anchor = behaviour->nodes.items[from].parent;
    }
    const char *slash = strrchr(result.names, '/');
    const char *last = slash ? slash + 1 : result.names;
    int32_t number = name_number(behaviour, last);
    result.first = number == TINO_NO_NAME ? 0 : behaviour->first_named.items[number];
    return result;
}

// Where the names lead from `start`; 0 if nowhere.
static uint32_t follow(const tino_behaviour *behaviour, uint32_t start, const char *names) {
    for (;; names++) {
        size_t length = strcspn(names, "/");
        start = tino_child_named(behaviour, start, names, length);
        names += length;
        if (start == 0 || *names == '\0')
            return start;
    }
}

// Whether the path can lead to `node`, which has its last name.
static bool leads_to(const tino_behaviour *behaviour, const path *wanted, uint32_t node) {
    uint32_t start = behaviour->nodes.items[node].parent;
    for (const char *slash = strchr(wanted->names, '/'); slash; slash = strchr(slash + 1, '/'))
        start = behaviour->nodes.items[start].parent;
    return (wanted->anchor == TINO_NONE || wanted->anchor == start) && follow(behaviour, start, wanted->names) == node;
}

static tino_status unknown(const tino_behaviour *behaviour, uint32_t outer, const char *name, tino_error *error) {
    const tino_node *nodes = behaviour->nodes.items;
    tino_hint hint = { .wrong = name };
    for (uint32_t node = outer + 1; node < nodes[outer].end; node++)
        tino_hint_offer(&hint, strchr(name, '/') ? nodes[node].path : nodes[node].desc.name);
    const char *what = nodes[outer].pick == TINO_PICK_STACK ? "action" : "state";
    return tino_fail(error, TINO_BAD_DEF, "'%s' has no %s '%.255s'%s", nodes[outer].desc.name,
                     nodes[outer].pick == TINO_PICK_RULES ? "rule" : what, name, tino_hint_text(&hint));
}

static tino_status ambiguous(const tino_behaviour *behaviour, uint32_t from, const char *name, uint32_t one,
                             uint32_t other, tino_error *error) {
    const tino_node *nodes = behaviour->nodes.items;
    if (nodes[one].parent == from || nodes[other].parent == from)
        return tino_fail(error, TINO_BAD_DEF,
                         "'%s' is ambiguous: write './%s' for the child or '../%s' for the sibling", name, name, name);
    return tino_fail(error, TINO_BAD_DEF, "'%s' is ambiguous: write '%s' or '%s'", name, nodes[one].path,
                     nodes[other].path);
}

// The nearest match among the descendants of `outer`: children and siblings, then outward, then anywhere.
static tino_status find_nearest(const tino_behaviour *behaviour, uint32_t from, uint32_t outer, const char *name,
                                uint32_t *found, tino_error *error) {
    const tino_node *nodes = behaviour->nodes.items;
    path wanted = read_path(behaviour, from, name);
    bool anchored = wanted.anchor != TINO_NONE;
    *found = follow(behaviour, anchored ? wanted.anchor : from, wanted.names);
    uint32_t rival = 0;
    for (uint32_t start = from; !anchored && start != outer && (*found == 0 || start == from);
         start = nodes[start].parent)
        *(*found == 0 ? found : &rival) = follow(behaviour, nodes[start].parent, wanted.names);
    bool anywhere = *found == 0 && !anchored;
    for (uint32_t node = wanted.first; anywhere && node != 0 && rival == 0; node = nodes[node].namesake) {
        if (tino_node_inside(behaviour, node, outer) && leads_to(behaviour, &wanted, node))
            *(*found == 0 ? found : &rival) = node;
    }
    if (!tino_node_inside(behaviour, *found, outer))
        return unknown(behaviour, outer, name, error);
    return rival == 0 ? TINO_OK : ambiguous(behaviour, from, name, *found, rival, error);
}

tino_status tino_check_reach(const tino_behaviour *behaviour, uint32_t from, uint32_t target, tino_error *error) {
    const tino_node *nodes = behaviour->nodes.items;
    if (nodes[target].kind == TINO_RULE)
        return tino_fail(error, TINO_BAD_DEF, "the rule '%s' can't be a target: its condition chooses it",
                         nodes[target].path);
    for (uint32_t outer = nodes[target].parent; outer != TINO_ROOT; outer = nodes[outer].parent) {
        if (tino_node_is_task(&nodes[outer]) && from != outer && !tino_node_inside(behaviour, from, outer))
            return tino_fail(error, TINO_BAD_DEF, "'%s' can be reached only from inside the %s '%s'",
                             nodes[target].path, tino_node_kind_name(nodes[outer].kind), nodes[outer].desc.name);
    }
    return TINO_OK;
}

tino_status tino_find_target(const tino_behaviour *behaviour, uint32_t from, const char *name, uint32_t *target,
                             tino_error *error) {
    TINO_TRY(find_nearest(behaviour, from, TINO_ROOT, name, target, error));
    return tino_check_reach(behaviour, from, *target, error);
}

tino_status tino_find_inside(const tino_behaviour *behaviour, uint32_t outer, const char *name, uint32_t *node,
                             tino_error *error) {
    TINO_TRY(find_nearest(behaviour, outer, outer, name, node, error));
    return tino_check_reach(behaviour, outer, *node, error);
}

tino_status tino_find_action(const tino_behaviour *behaviour, const char *name, uint32_t *action, tino_error *error) {
    if (behaviour->nodes.items[TINO_ROOT].kind != TINO_STACK)
        return tino_fail(error, TINO_MISUSE, "'%s' is not a stack, so it has no actions", behaviour->name);
    return tino_find_inside(behaviour, TINO_ROOT, name, action, error);
}

tino_status tino_check_together(const tino_behaviour *behaviour, tino_numbers targets, tino_error *error) {
    const tino_node *nodes = behaviour->nodes.items;
    if (targets.count > TINO_MAX_TARGETS)
        return tino_fail(error, TINO_LIMIT, "there are more targets than the limit of %d", TINO_MAX_TARGETS);
    for (uint32_t i = 0; i < targets.count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            uint32_t one = targets.items[j];
            uint32_t other = targets.items[i];
            uint32_t common = one;
            while (common != other && !tino_node_inside(behaviour, other, common))
                common = nodes[common].parent;
            bool in_line = common == one || common == other;
            if (nodes[one].kind == TINO_ACTION || nodes[other].kind == TINO_ACTION ||
                (!in_line && nodes[common].pick != TINO_PICK_ALL))
                return tino_fail(error, TINO_BAD_DEF, "'%s' and '%s' can't be active together", nodes[one].path,
                                 nodes[other].path);
        }
    }
    return TINO_OK;
}

static tino_status next_state(const void *context, const char *name, uint32_t *node, tino_error *error) {
    const tino_viewpoint *viewpoint = context;
    const tino_behaviour *behaviour = viewpoint->behaviour;
    const tino_node *nodes = behaviour->nodes.items;
    path wanted = read_path(behaviour, viewpoint->node, name);
    uint32_t next = *node == 0 ? wanted.first : nodes[*node].namesake;
    while (next != 0 && !leads_to(behaviour, &wanted, next))
        next = nodes[next].namesake;
    if (next == 0 && *node == 0)
        return unknown(behaviour, TINO_ROOT, name, error);
    *node = next;
    return TINO_OK;
}

tino_expr_names tino_names_seen_from(const tino_viewpoint *viewpoint) {
    const tino_behaviour *behaviour = viewpoint->behaviour;
    return (tino_expr_names){ &behaviour->member_names, behaviour->members.items, next_state, viewpoint };
}

static bool all_inside(const tino_behaviour *behaviour, tino_numbers targets, uint32_t outer) {
    for (uint32_t i = 0; i < targets.count; i++) {
        if (!tino_node_inside(behaviour, targets.items[i], outer))
            return false;
    }
    return true;
}

static uint32_t deepest(tino_numbers line) {
    uint32_t node = 0;
    for (uint32_t i = 0; i < line.count; i++)
        node = line.items[i] > node ? line.items[i] : node;
    return node;
}

void tino_transition_aim(const tino_behaviour *behaviour, tino_transition *transition) {
    const tino_node *nodes = behaviour->nodes.items;
    tino_numbers targets = transition->targets;
    transition->pushes = targets.count > 0 && nodes[targets.items[0]].kind == TINO_ACTION;
    if (targets.count == 0 || transition->pushes)
        return;

    uint32_t domain = transition->node;
    transition->inward = all_inside(behaviour, targets, domain);
    // Only its parent can exit an action or a rule and enter it again.
    bool stays = transition->inward && (!transition->desc.reenter || tino_node_is_task(&nodes[domain]));
    while (!stays && domain != TINO_ROOT) {
        domain = nodes[domain].parent;
        stays = nodes[domain].pick != TINO_PICK_ALL && all_inside(behaviour, targets, domain);
    }
    transition->domain = domain;

    transition->landing = behaviour->simple ? deepest(targets) : 0;
    while (behaviour->simple && nodes[transition->landing].pick == TINO_PICK_ONE)
        transition->landing = deepest(nodes[transition->landing].initial);
}
