// A behaviour's nodes, transitions, variables and senses, as the public interface shows them.
#include "tino/describe.h"

#include "behaviour/body.h"

static tino_node_list list_of(tino_numbers numbers) {
    return (tino_node_list){ numbers.items, numbers.count };
}

static bool is_initial(const tino_behaviour *origin, uint32_t index) {
    const tino_node *node = &origin->nodes.items[index];
    const tino_node *parent = &origin->nodes.items[node->parent];
    bool initial = index != TINO_ROOT && parent->pick == TINO_PICK_ALL && node->kind != TINO_HISTORY;
    for (uint32_t i = 0; index != TINO_ROOT && i < parent->initial.count; i++)
        initial |= parent->initial.items[i] == index || tino_node_inside(origin, parent->initial.items[i], index);
    return initial;
}

bool tino_behaviour_node(const tino_behaviour *behaviour, size_t index, tino_node_info *info) {
    const tino_behaviour *origin = tino_behaviour_origin(behaviour);
    if (index >= origin->nodes.count)
        return false;
    const tino_node *node = &origin->nodes.items[index];
    *info = (tino_node_info){
        .desc = &node->desc,
        .path = node->path,
        .parent = node->parent,
        .initial = is_initial(origin, (uint32_t)index),
        .holds_rules = node->pick == TINO_PICK_RULES,
        .starts = list_of(node->kind == TINO_STACK ? origin->idle : node->initial),
    };
    return true;
}

bool tino_behaviour_transition(const tino_behaviour *behaviour, size_t index, tino_transition_info *info) {
    const tino_behaviour *origin = tino_behaviour_origin(behaviour);
    if (index >= origin->transitions.count)
        return false;
    const tino_transition *transition = &origin->transitions.items[index];
    *info =
        (tino_transition_info){ &transition->desc, transition->node, transition->cause, list_of(transition->targets) };
    return true;
}

bool tino_behaviour_variable(const tino_behaviour *behaviour, size_t index, tino_variable_info *info) {
    const tino_behaviour *origin = tino_behaviour_origin(behaviour);
    if (index >= origin->members.count)
        return false;
    const char *name = origin->member_names.list.items[index].text;
    while (!tino_behaviour_member(behaviour, name))
        behaviour = behaviour->base;
    const tino_member *member = tino_behaviour_member(behaviour, name);
    *info = (tino_variable_info){ name, member->value, member->constant };
    return true;
}

const tino_sense_desc *tino_behaviour_sense(const tino_behaviour *behaviour, size_t index) {
    const tino_body *body = tino_behaviour_origin(behaviour)->body;
    return body && index < body->sense_count ? &body->senses[index].desc : NULL;
}
