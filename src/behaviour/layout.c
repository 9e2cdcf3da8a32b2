// Lists each node's transitions, and gives nodes their slots in an agent's state.
#include "base/bits.h"
#include "base/error.h"
#include "behaviour/state.h"

typedef struct {
    uint32_t timers, latches, activations, runs;
} slot_counts;

static tino_list list_of(const tino_transition *transition) {
    switch (transition->trigger) {
    case TINO_WHEN:
        return transition->desc.first ? TINO_LIST_WHEN_FIRST : TINO_LIST_WHEN;
    case TINO_ON:
    case TINO_DONE:
        return transition->desc.first ? TINO_LIST_EVENT_FIRST : TINO_LIST_EVENT;
    case TINO_FAILED:
        return TINO_LIST_FAILED;
    case TINO_NEEDS:
        return TINO_LIST_NEEDS;
    default:
        return TINO_LIST_TIMED;
    }
}

// A counting sort by node and list, which keeps the written order.
static bool list_transitions(tino_behaviour *behaviour) {
    tino_node *nodes = behaviour->nodes.items;
    const tino_transition *transitions = behaviour->transitions.items;
    const tino_transition **listed = tino_arena_alloc(&behaviour->arena, behaviour->transitions.count, sizeof *listed);
    uint32_t(*places)[TINO_LIST_COUNT] =
        tino_alloc(&behaviour->arena.allocator, behaviour->nodes.count, sizeof *places);
    if (!listed || !places) {
        tino_free(&behaviour->arena.allocator, places);
        return false;
    }
    for (uint32_t i = 0; i < behaviour->transitions.count; i++)
        places[transitions[i].node][list_of(&transitions[i])]++;
    uint32_t total = 0;
    for (uint32_t node = 0; node < behaviour->nodes.count; node++) {
        nodes[node].inherited = nodes[nodes[node].parent].inherited;
        for (int list = 0; list < TINO_LIST_COUNT; list++) {
            uint32_t count = places[node][list];
            nodes[node].inherited |= (uint8_t)((count > 0) << list);
            nodes[node].lists[list] = listed + total;
            places[node][list] = total;
            total += count;
        }
        nodes[node].lists[TINO_LIST_COUNT] = listed + total;
    }
    for (uint32_t i = 0; i < behaviour->transitions.count; i++)
        listed[places[transitions[i].node][list_of(&transitions[i])]++] = &transitions[i];
    tino_free(&behaviour->arena.allocator, places);
    return true;
}

static bool add_timer(tino_behaviour *behaviour, tino_timer_def timer, uint32_t *number) {
    *number = behaviour->timers.count;
    return TINO_PUSH(&behaviour->arena.allocator, &behaviour->timers, timer);
}

// Taking these leaves their condition to be found true again, so they wait until it has been false.
static bool needs_latch(const tino_behaviour *behaviour, const tino_transition *transition) {
    if (transition->trigger != TINO_WHEN)
        return false;
    if (transition->targets.count == 0 || (transition->pushes && transition->node == TINO_ROOT))
        return true;
    for (uint32_t i = 0; transition->inward && i < transition->targets.count; i++) {
        if (behaviour->nodes.items[transition->targets.items[i]].kind == TINO_HISTORY)
            return true;
    }
    return false;
}

static bool place_own_slots(tino_behaviour *behaviour, uint32_t index, slot_counts *used) {
    tino_node *node = &behaviour->nodes.items[index];
    const tino_node_desc *desc = &node->desc;
    node->timers.first = used->timers;
    node->latches.first = used->latches;
    for (const tino_transition **listed = node->lists[0]; listed < node->lists[TINO_LIST_COUNT]; listed++) {
        tino_transition *transition = &behaviour->transitions.items[*listed - behaviour->transitions.items];
        transition->latch = needs_latch(behaviour, transition) ? used->latches++ : TINO_NONE;
        transition->timer = TINO_NONE;
        if (transition->duration &&
            !add_timer(behaviour, (tino_timer_def){ TINO_TIMER_TRANSITION, index, used->timers++, transition },
                       &transition->timer))
            return false;
    }
    node->run = desc->run ? used->runs++ : TINO_NONE;
    if (desc->run &&
        !(add_timer(behaviour, (tino_timer_def){ TINO_TIMER_WAIT, index, used->timers++, NULL }, &node->run_timer) &&
          TINO_PUSH(&behaviour->arena.allocator, &behaviour->runners, index)))
        return false;
    bool acts = desc->drift_count > 0 || desc->update || desc->run;
    node->activation = acts || node->pick == TINO_PICK_RULES ? used->activations++ : TINO_NONE;
    node->timers.count = used->timers - node->timers.first;
    node->latches.count = used->latches - node->latches.first;
    node->plain = node->activation == TINO_NONE && node->timers.count == 0 && node->latches.count == 0 &&
                  desc->set.count == 0 && node->kind != TINO_FINAL && node->kind != TINO_RULE;
    return true;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// `used` counts the slots of whatever can be active along with the node, and grows by those of its own tree.
static bool place_slots(tino_behaviour *behaviour, uint32_t index, slot_counts *used) {
    if (!place_own_slots(behaviour, index, used))
        return false;
    const tino_node *nodes = behaviour->nodes.items;
    const tino_node *node = &nodes[index];
    bool together = tino_node_forks(node);
    slot_counts own = *used;
    for (uint32_t child = index + 1; child < node->end; child = nodes[child].end) {
        slot_counts with_child = together ? *used : own;
        if (!place_slots(behaviour, child, &with_child))
            return false;
        *used = (slot_counts){ larger(used->timers, with_child.timers), larger(used->latches, with_child.latches),
                               larger(used->activations, with_child.activations), larger(used->runs, with_child.runs) };
    }
    return true;
}

// Cooldowns, `once` and histories outlast their node's exit, so they share with nothing.
static bool place_lasting_slots(tino_behaviour *behaviour, slot_counts *used) {
    for (uint32_t index = 0; index < behaviour->nodes.count; index++) {
        tino_node *node = &behaviour->nodes.items[index];
        node->spent = node->kind == TINO_RULE && node->desc.once ? used->latches++ : TINO_NONE;
        node->memory = node->kind == TINO_HISTORY ? behaviour->layout.memory_count++ : TINO_NONE;
        node->cooldown_timer = TINO_NONE;
        if (node->cooldown &&
            !add_timer(behaviour, (tino_timer_def){ TINO_TIMER_COOLDOWN, index, used->timers++, NULL },
                       &node->cooldown_timer))
            return false;
    }
    return true;
}

static bool list_actors(tino_behaviour *behaviour, uint32_t index, bool acts) {
    tino_node *node = &behaviour->nodes.items[index];
    tino_numbers outer = behaviour->nodes.items[node->parent].actors;
    uint32_t *actors = acts ? tino_arena_alloc(&behaviour->arena, outer.count + 1, sizeof *actors) : NULL;
    for (uint32_t i = 0; actors && i <= outer.count; i++)
        actors[i] = i < outer.count ? outer.items[i] : index;
    node->actors = acts ? (tino_numbers){ actors, outer.count + 1 } : outer;
    return !acts || actors;
}

static bool mark_acting(tino_behaviour *behaviour) {
    uint64_t *acting = tino_arena_alloc(&behaviour->arena, behaviour->layout.words, sizeof *acting);
    for (uint32_t index = 0; acting && index < behaviour->nodes.count; index++) {
        const tino_node_desc *desc = &behaviour->nodes.items[index].desc;
        if (desc->drift_count > 0 || desc->update || desc->run)
            tino_bits_add(acting, index);
        if (!list_actors(behaviour, index, tino_bits_has(acting, index)))
            return false;
        behaviour->acts_with_hooks |= desc->update || desc->run || desc->kind == TINO_STACK;
    }
    behaviour->acting = acting;
    return acting != NULL;
}

tino_status tino_behaviour_lay_out(tino_behaviour *behaviour, tino_error *error) {
    tino_layout *layout = &behaviour->layout;
    layout->words = tino_bits_words(behaviour->nodes.count);
    slot_counts used = { 0 };
    if (!list_transitions(behaviour) || !place_lasting_slots(behaviour, &used) ||
        !place_slots(behaviour, TINO_ROOT, &used) || !mark_acting(behaviour))
        return tino_no_memory(error);

    const uint32_t word = sizeof(uint64_t);
    layout->timers = layout->words * word;
    layout->runs = layout->timers + used.timers * (uint32_t)sizeof(tino_timer);
    layout->activations = layout->runs + used.runs * (uint32_t)sizeof(tino_run);
    layout->memories = layout->activations + used.activations * (uint32_t)sizeof(tino_activation);
    layout->latches = layout->memories + layout->memory_count * layout->words * word;
    layout->intervals = layout->latches + used.latches;
    uint32_t end = layout->intervals + (behaviour->choosers.count > 0 ? behaviour->variable_count : 0);
    layout->size = (end + word - 1) / word * word;
    return TINO_OK;
}
