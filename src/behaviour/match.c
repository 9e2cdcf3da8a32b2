// Which node of a new definition each node of the old one becomes.
#include "base/bits.h"
#include "base/error.h"
#include "behaviour/definition.h"

#include <string.h>

typedef struct {
    const tino_behaviour *before, *after;
    uint32_t *successors;
    uint64_t taken[TINO_MAX_NODES / TINO_WORD_BITS]; ///< nodes of `after`
} matcher;

static uint32_t first_named(const tino_behaviour *behaviour, const char *name) {
    int32_t number = tino_names_find(&behaviour->node_names, name, strlen(name));
    return number == TINO_NO_NAME ? 0 : behaviour->first_named.items[number];
}

// A state can become a parallel or a final one, but not an action, a rule or a history.
static tino_node_kind sort_of(const tino_node *node) {
    return node->kind == TINO_PARALLEL || node->kind == TINO_FINAL ? TINO_STATE : node->kind;
}

static bool pair(matcher *m, uint32_t old, uint32_t fresh) {
    if (m->successors[old] != TINO_NONE || tino_bits_has(m->taken, fresh) ||
        sort_of(&m->before->nodes.items[old]) != sort_of(&m->after->nodes.items[fresh]))
        return false;
    m->successors[old] = fresh;
    tino_bits_add(m->taken, fresh);
    return true;
}

// Parents come before their children, so on the first pass this is a match by path. Later it follows moved parents.
static void match_under_parents(matcher *m) {
    for (uint32_t old = 1; old < m->before->nodes.count; old++) {
        const tino_node *node = &m->before->nodes.items[old];
        uint32_t fresh =
            tino_child_named(m->after, m->successors[node->parent], node->desc.name, strlen(node->desc.name));
        if (fresh != 0)
            pair(m, old, fresh);
    }
}

static void match_unique_names(matcher *m) {
    for (uint32_t i = 0; i < m->before->first_named.count; i++) {
        uint32_t old = m->before->first_named.items[i];
        uint32_t fresh = first_named(m->after, m->before->nodes.items[old].desc.name);
        if (fresh != 0 && m->before->nodes.items[old].namesake == 0 && m->after->nodes.items[fresh].namesake == 0)
            pair(m, old, fresh);
    }
}

// `was` is a name or a whole path. Of several nodes with that name, the one under the same parent comes first.
static void match_former_name(matcher *m, uint32_t fresh) {
    const tino_node *node = &m->after->nodes.items[fresh];
    const tino_node *old_nodes = m->before->nodes.items;
    const char *slash = strrchr(node->desc.was, '/');
    uint32_t first = first_named(m->before, slash ? slash + 1 : node->desc.was);
    for (uint32_t old = first; old != 0; old = old_nodes[old].namesake) {
        bool meant = slash ? strcmp(old_nodes[old].path, node->desc.was) == 0
                           : m->successors[old_nodes[old].parent] == node->parent;
        if (meant && pair(m, old, fresh))
            return;
    }
    for (uint32_t old = first; old != 0 && !slash; old = old_nodes[old].namesake)
        pair(m, old, fresh);
}

void tino_behaviour_match(const tino_behaviour *before, const tino_behaviour *after, uint32_t *successors) {
    matcher m = { .before = before, .after = after, .successors = successors };
    successors[TINO_ROOT] = TINO_ROOT;
    for (uint32_t old = 1; old < before->nodes.count; old++)
        successors[old] = TINO_NONE;
    match_under_parents(&m);
    match_unique_names(&m);
    for (uint32_t fresh = 1; fresh < after->nodes.count; fresh++) {
        if (after->nodes.items[fresh].desc.was)
            match_former_name(&m, fresh);
    }
    match_under_parents(&m);
}

static tino_change *compare_nodes(const tino_behaviour *before, const tino_behaviour *after, const uint32_t *successors,
                                  tino_change *change) {
    uint64_t inherited[TINO_MAX_NODES / TINO_WORD_BITS] = { 0 };
    for (uint32_t old = 1; old < before->nodes.count; old++) {
        const char *from = before->nodes.items[old].path;
        if (successors[old] == TINO_NONE) {
            *change++ = (tino_change){ TINO_NODE_REMOVED, from, NULL };
            continue;
        }
        const char *to = after->nodes.items[successors[old]].path;
        *change++ = (tino_change){ strcmp(from, to) == 0 ? TINO_NODE_KEPT : TINO_NODE_MOVED, from, to };
        tino_bits_add(inherited, successors[old]);
    }
    for (uint32_t fresh = 1; fresh < after->nodes.count; fresh++) {
        if (!tino_bits_has(inherited, fresh))
            *change++ = (tino_change){ TINO_NODE_ADDED, NULL, after->nodes.items[fresh].path };
    }
    return change;
}

static const tino_member *variable_named(const tino_behaviour *behaviour, const char *name) {
    const tino_member *member = tino_behaviour_member(behaviour, name);
    return member && !member->constant ? member : NULL;
}

static tino_change *compare_variables(const tino_behaviour *before, const tino_behaviour *after, tino_change *change) {
    for (uint32_t i = 0; i < before->variable_count; i++) {
        const char *name = before->member_names.list.items[i].text;
        const tino_member *fresh = variable_named(after, name);
        if (!fresh)
            *change++ = (tino_change){ TINO_VARIABLE_REMOVED, name, NULL };
        else if (fresh->value.type != before->members.items[i].value.type)
            *change++ = (tino_change){ TINO_VARIABLE_RESET, name, name };
    }
    for (uint32_t i = 0; i < after->variable_count; i++) {
        const char *name = after->member_names.list.items[i].text;
        if (!variable_named(before, name))
            *change++ = (tino_change){ TINO_VARIABLE_ADDED, NULL, name };
    }
    return change;
}

tino_status tino_behaviour_compare(const tino_behaviour *before, const tino_behaviour *after, tino_change *changes,
                                   size_t *count, tino_error *error) {
    before = tino_behaviour_origin(before);
    after = tino_behaviour_origin(after);
    uint32_t *successors = tino_alloc(&after->arena.allocator, before->nodes.count, sizeof *successors);
    if (!successors)
        return tino_no_memory(error);
    tino_behaviour_match(before, after, successors);
    tino_change *end = compare_variables(before, after, compare_nodes(before, after, successors, changes));
    *count = (size_t)(end - changes);
    tino_free(&after->arena.allocator, successors);
    return TINO_OK;
}
