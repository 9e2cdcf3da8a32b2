// States and actions that nothing reaches.
#include "behaviour/checker.h"

typedef struct {
    tino_checker *c;
    const tino_node *nodes;
    bool *started; ///< it can be entered with no target inside it
    bool *opened;  ///< a hook inside this action, rule or root can go to any of its states
    uint32_t *queue;
    uint32_t queued; ///< the nodes that are reached, in that order
} walk;

static void aim_at(walk *w, tino_numbers targets, uint32_t domain);

// Entering ------------------------------------------------------------------------------------------------------------

static void reach(walk *w, uint32_t node) {
    if (!w->c->reached[node])
        w->queue[w->queued++] = node;
    w->c->reached[node] = true;
}

static void start(walk *w, uint32_t index) {
    const tino_node *node = &w->nodes[index];
    if (w->started[index])
        return;
    w->started[index] = true;
    reach(w, index);
    if (node->initial.count > 0) {
        aim_at(w, node->initial, node->kind == TINO_HISTORY ? node->parent : index);
    } else if (node->kind == TINO_HISTORY) {
        start(w, node->parent);
    }
    // A parallel state starts its regions; and one that starts in an empty history, its first state.
    bool wanted =
        node->pick == TINO_PICK_ALL ? node->initial.count == 0 : node->pick == TINO_PICK_ONE && node->has_history;
    for (uint32_t child = index + 1; wanted && child < node->end; child = w->nodes[child].end) {
        if (w->nodes[child].kind == TINO_HISTORY)
            continue;
        start(w, child);
        wanted = node->pick == TINO_PICK_ALL;
    }
}

static bool holds_any(const walk *w, uint32_t outer, tino_numbers targets) {
    for (uint32_t i = 0; i < targets.count; i++) {
        if (tino_node_inside(w->c->origin, targets.items[i], outer) || targets.items[i] == outer)
            return true;
    }
    return false;
}

static void start_other_regions(walk *w, uint32_t parallel, tino_numbers targets) {
    for (uint32_t region = parallel + 1; region < w->nodes[parallel].end; region = w->nodes[region].end) {
        if (!w->started[region] && w->nodes[region].kind != TINO_HISTORY && !holds_any(w, region, targets))
            start(w, region);
    }
}

static void aim_at(walk *w, tino_numbers targets, uint32_t domain) {
    for (uint32_t i = 0; i < targets.count; i++) {
        const tino_node *target = &w->nodes[targets.items[i]];
        start(w, targets.items[i]);
        for (uint32_t depth = w->nodes[domain].depth; depth < target->depth; depth++) {
            reach(w, target->line[depth]);
            if (w->nodes[target->line[depth]].pick == TINO_PICK_ALL)
                start_other_regions(w, target->line[depth], targets);
        }
    }
}

// Leaving -------------------------------------------------------------------------------------------------------------

static bool has_hook(const tino_node *node) {
    const tino_node_desc *desc = &node->desc;
    bool found = desc->enter || desc->update || desc->run || desc->exit || desc->pause || desc->resume ||
                 desc->next_goal || desc->cooldown.hook || desc->when.hook;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        const tino_transition_desc *how = &(*listed)->desc;
        found = found || how->action || how->data || how->when.hook || how->guard.hook || how->duration.hook;
    }
    return found;
}

// Nothing outside an action or a rule can go to a state inside it. With `entries`, hooks may still push any action.
static void open_to_hooks(walk *w, uint32_t scope) {
    if (w->opened[scope])
        return;
    w->opened[scope] = true;
    for (uint32_t node = scope + 1; node < w->nodes[scope].end;) {
        bool is_task = tino_node_is_task(&w->nodes[node]);
        if (!is_task || (w->nodes[node].kind == TINO_ACTION && w->c->options.entries))
            start(w, node);
        node = is_task ? w->nodes[node].end : node + 1;
    }
}

static bool is_dead(const walk *w, const tino_transition *transition) {
    return w->c->dead_transitions[transition - w->c->origin->transitions.items];
}

static void leave(walk *w, uint32_t index) {
    const tino_node *node = &w->nodes[index];
    // A shallow history comes back to a child, and starts that afresh.
    if (w->nodes[node->parent].has_history)
        start(w, index);
    for (uint32_t i = 0; i < node->ranked.count; i++) {
        if (!w->c->dead_rules[node->ranked.items[i]])
            start(w, node->ranked.items[i]);
    }
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        if (!is_dead(w, *listed))
            aim_at(w, (*listed)->targets, (*listed)->domain);
    }
    bool may_go = !w->c->options.trust_hooks && has_hook(node);
    for (uint32_t depth = 0; may_go && depth <= node->depth; depth++) {
        if (depth == 0 || tino_node_is_task(&w->nodes[node->line[depth]]))
            open_to_hooks(w, node->line[depth]);
    }
}

// The whole -----------------------------------------------------------------------------------------------------------

// The game may add any action as a goal. Only one that is meant for needs and transitions, all dead, is left out.
static void start_goals(walk *w) {
    const tino_behaviour *origin = w->c->origin;
    bool *named = tino_checker_allocate(w->c, origin->nodes.count, sizeof *named);
    for (uint32_t i = 0; named && i < origin->transitions.count; i++) {
        const tino_transition *transition = &origin->transitions.items[i];
        if (transition->pushes)
            named[transition->targets.items[0]] = true;
        if (transition->pushes && !is_dead(w, transition))
            start(w, transition->targets.items[0]);
    }
    for (uint32_t action = 1; named && action < origin->nodes.count; action = w->nodes[action].end) {
        if (!named[action])
            start(w, action);
    }
}

static void report(tino_checker *c, uint32_t node) {
    tino_subject subject = { node, NULL };
    tino_checker_say(c, "nothing reaches ");
    tino_checker_name(c, subject);
    bool in_task = false;
    for (uint32_t outer = c->nodes[node].parent; outer != TINO_ROOT; outer = c->nodes[outer].parent)
        in_task |= tino_node_is_task(&c->nodes[outer]);
    if (!c->options.entries && c->nodes[node].kind == TINO_ACTION)
        tino_checker_say(c, ", unless code pushes it or makes it a goal");
    else if (!c->options.entries && !in_task)
        tino_checker_say(c, ", unless an agent is spawned there");
    tino_checker_report(c, TINO_FINDING_UNREACHABLE, subject, false);
}

void tino_check_paths(tino_checker *c, tino_numbers entries) {
    uint32_t count = c->origin->nodes.count;
    walk w = { .c = c, .nodes = c->nodes };
    w.started = tino_checker_allocate(c, count, sizeof *w.started);
    w.opened = tino_checker_allocate(c, count, sizeof *w.opened);
    w.queue = tino_checker_allocate(c, count, sizeof *w.queue);
    if (c->failed)
        return;
    start(&w, TINO_ROOT);
    aim_at(&w, c->origin->idle, TINO_ROOT);
    for (uint32_t i = 0; i < entries.count; i++)
        aim_at(&w, (tino_numbers){ &entries.items[i], 1 }, TINO_ROOT);
    if (c->nodes[TINO_ROOT].pick == TINO_PICK_STACK && !c->options.entries)
        start_goals(&w);
    for (uint32_t next = 0; next < w.queued; next++)
        leave(&w, w.queue[next]);
    // What lies inside an unreached node goes without saying, and a dead rule has been reported.
    for (uint32_t node = 1; node < count; node++) {
        if (!c->reached[node] && c->reached[c->nodes[node].parent] && c->nodes[node].kind != TINO_RULE)
            report(c, node);
    }
}
