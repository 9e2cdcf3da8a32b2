// Most rivals have nothing to do with the goal, so one joins the problem only when an example breaks it.
#include "expr/solver.h"

#include <math.h>
#include <stdlib.h>

enum {
    RIVALS_A_ROUND = 8,
    MOST_TO_NARROW = 12,
    MOST_DECIMALS = 6, // of a value in an example, unless it needs all
};

#define ADD(s, array, item) ((s)->sat.failed |= !TINO_PUSH(&(s)->sat.allocator, array, item))

// From gates to clauses -----------------------------------------------------------------------------------------------

// Passing a cut means passing every lower one, so it is tied to its neighbours.
static void order_cut(tino_solver *s, uint32_t gate) {
    const tino_gate *gates = s->logic->gates.items;
    tino_gate_notes *notes = s->gates.items;
    uint32_t axis = gates[gate].axis;
    if (!tino_solver_uses(s, axis)) {
        s->axes.items[axis] = (tino_axis_notes){ .question = s->question };
        ADD(s, &s->used_axes, axis);
    }
    uint32_t lower = 0;
    uint32_t *link = &s->axes.items[axis].lowest;
    for (; *link != 0 && gates[*link].cut < gates[gate].cut; link = &notes[lower].next, s->sat.work++)
        lower = *link;
    notes[gate].next = *link;
    *link = gate;
    if (lower != 0)
        tino_sat_demand(&s->sat, tino_not(notes[gate].boolean), notes[lower].boolean, TINO_NEVER);
    if (notes[gate].next != 0)
        tino_sat_demand(&s->sat, tino_not(notes[notes[gate].next].boolean), notes[gate].boolean, TINO_NEVER);
}

static bool excludes_only_nan(const tino_solver *s, const tino_gate *gate) {
    return gate->axis != 0 && gate->cut == -INFINITY && !s->logic->axes.items[gate->axis].expects_nan;
}

// The solver's literal for one of the logic's. `wire` gives it its meaning.
static tino_literal boolean_for(tino_solver *s, tino_literal literal) {
    const tino_gate *gate = &s->logic->gates.items[literal / 2];
    tino_gate_notes *notes = &s->gates.items[literal / 2];
    if (literal / 2 == 0 || (!s->asked.with_nan && excludes_only_nan(s, gate)))
        return literal & 1;
    if (notes->question != s->question) {
        notes->question = s->question;
        bool likely = gate->axis != 0 && tino_solver_value(s, gate->axis) >= gate->cut;
        notes->boolean = tino_sat_boolean(&s->sat, likely);
        ADD(s, &s->unwired, literal / 2);
    }
    return notes->boolean ^ (literal & 1);
}

static tino_literal wire(tino_solver *s, tino_literal literal) {
    tino_literal result = boolean_for(s, literal);
    while (s->unwired.count > 0) {
        uint32_t number = s->unwired.items[--s->unwired.count];
        const tino_gate *gate = &s->logic->gates.items[number];
        if (gate->axis != 0) {
            order_cut(s, number);
            continue;
        }
        tino_literal both = s->gates.items[number].boolean;
        tino_literal left = boolean_for(s, gate->left);
        tino_literal right = boolean_for(s, gate->right);
        tino_sat_demand(&s->sat, tino_not(both), left, TINO_NEVER);
        tino_sat_demand(&s->sat, tino_not(both), right, TINO_NEVER);
        tino_sat_demand(&s->sat, both, tino_not(left), tino_not(right));
    }
    return result;
}

// Examples ------------------------------------------------------------------------------------------------------------

bool tino_solver_uses(const tino_solver *s, uint32_t axis) {
    return s->axes.items[axis].question == s->question;
}

double tino_solver_value(const tino_solver *s, uint32_t axis) {
    return tino_solver_uses(s, axis) ? s->axes.items[axis].value : s->logic->axes.items[axis].usual;
}

// A `high` of NaN is no bound.
static bool lies_in(double value, double low, double high) {
    return value >= low && !(value >= high);
}

// A value from `low` up to but not including `high`, as a person would choose it.
static double plain_value(double usual, double low, double high) {
    if (lies_in(usual, low, high))
        return usual;
    double scale = 1;
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        double near_low = ceil(low * scale) / scale;
        near_low = near_low < low ? (ceil(low * scale) + 1) / scale : near_low;
        double near_high = isfinite(high) ? (ceil(high * scale) - 1) / scale : 0;
        double value = isfinite(low) && !(isfinite(high) && isfinite(usual) && usual > low) ? near_low : near_high;
        if (lies_in(value, low, high))
            return value == 0 ? 0 : value;
        scale *= 10;
    }
    return low;
}

static void choose_value(tino_solver *s, uint32_t axis) {
    const tino_gate *gates = s->logic->gates.items;
    double low = -INFINITY;
    uint32_t gate = s->axes.items[axis].lowest;
    for (; gate != 0 && tino_sat_holds(&s->sat, s->gates.items[gate].boolean); gate = s->gates.items[gate].next)
        low = gates[gate].cut;
    double high = gate != 0 ? gates[gate].cut : NAN;
    s->axes.items[axis].value = high == -INFINITY ? NAN : plain_value(s->logic->axes.items[axis].usual, low, high);
}

static bool holds_in_example(tino_solver *s, tino_literal literal) {
    const tino_gate *gate = &s->logic->gates.items[literal / 2];
    s->sat.work++;
    if (gate->axis != 0)
        return (tino_solver_value(s, gate->axis) >= gate->cut) != (literal & 1);
    tino_gate_notes *notes = &s->gates.items[literal / 2];
    if (notes->example != s->example) {
        notes->example = s->example;
        notes->holds = literal / 2 == 0 || (holds_in_example(s, gate->right) && holds_in_example(s, gate->left));
    }
    return notes->holds != (literal & 1);
}

// Adds the first few rivals that hold in the solver's example to `blamed`. False if there is none.
static bool add_broken_rivals(tino_solver *s) {
    for (uint32_t i = 0; i < s->used_axes.count; i++)
        choose_value(s, s->used_axes.items[i]);
    s->example++;
    uint32_t before = s->blamed.count;
    for (uint32_t i = 0; i < s->asked.rival_count && s->blamed.count - before < RIVALS_A_ROUND; i++) {
        if (holds_in_example(s, s->asked.rivals[i]))
            ADD(s, &s->blamed, i);
    }
    return s->blamed.count > before;
}

// Asking --------------------------------------------------------------------------------------------------------------

static tino_answer solve_against(tino_solver *s, const uint32_t *places, uint32_t count) {
    s->assumptions.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tino_literal rival = wire(s, s->asked.rivals[places[i]]);
        ADD(s, &s->assumptions, tino_not(rival));
    }
    return tino_sat_solve(&s->sat, s->assumptions.items, s->assumptions.count, s->asked.limit);
}

// `places` were solved against in vain. They may be `blamed` itself.
static void keep_blamed(tino_solver *s, const uint32_t *places) {
    s->blamed.count = 0;
    for (uint32_t i = 0; i < s->assumptions.count; i++) {
        if (tino_sat_blames(&s->sat, s->assumptions.items[i]))
            s->blamed.items[s->blamed.count++] = places[i];
    }
}

static bool make_room(tino_solver *s) {
    const tino_logic *logic = s->logic;
    while (s->gates.count < logic->gates.count && !s->sat.failed)
        ADD(s, &s->gates, (tino_gate_notes){ 0 });
    while (s->axes.count < logic->axes.count && !s->sat.failed)
        ADD(s, &s->axes, (tino_axis_notes){ 0 });
    return !s->sat.failed && !logic->failed;
}

static int compare_places(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

tino_answer tino_solver_ask(tino_solver *s, const tino_question *question) {
    if (s->sat.work >= question->limit || !make_room(s))
        return TINO_UNDECIDED;
    s->asked = *question;
    s->question++;
    s->blamed.count = s->used_axes.count = 0;
    tino_sat_clear(&s->sat);
    tino_sat_demand(&s->sat, wire(s, question->goal), TINO_NEVER, TINO_NEVER);
    tino_answer answer = TINO_POSSIBLE;
    do
        answer = solve_against(s, s->blamed.items, s->blamed.count);
    while (answer == TINO_POSSIBLE && add_broken_rivals(s));
    if (answer == TINO_IMPOSSIBLE)
        keep_blamed(s, s->blamed.items);
    if (s->blamed.count > 1)
        qsort(s->blamed.items, s->blamed.count, sizeof(uint32_t), compare_places);
    return s->sat.failed ? TINO_UNDECIDED : answer;
}

// Narrowing -----------------------------------------------------------------------------------------------------------

// A rival that is enough alone holds in every example of the goal, so one example lists them all.
static bool find_lone_rival(tino_solver *s) {
    if (solve_against(s, NULL, 0) != TINO_POSSIBLE)
        return false;
    uint32_t before = s->blamed.count;
    add_broken_rivals(s);
    uint32_t end = s->blamed.count;
    s->blamed.count = before;
    for (uint32_t i = before; i < end; i++) {
        if (solve_against(s, &s->blamed.items[i], 1) == TINO_IMPOSSIBLE) {
            keep_blamed(s, &s->blamed.items[i]);
            return true;
        }
    }
    return false;
}

// Tries to do without the blamed rival at `spared`.
static bool spare(tino_solver *s, uint32_t spared) {
    s->trial.count = 0;
    for (uint32_t i = 0; i < s->blamed.count; i++) {
        if (i != spared)
            ADD(s, &s->trial, s->blamed.items[i]);
    }
    if (solve_against(s, s->trial.items, s->trial.count) != TINO_IMPOSSIBLE)
        return false;
    keep_blamed(s, s->trial.items);
    return true;
}

void tino_solver_narrow(tino_solver *s) {
    if (find_lone_rival(s))
        return;
    for (uint32_t i = 0; i < s->blamed.count && s->blamed.count <= MOST_TO_NARROW;)
        i += !spare(s, i);
}

void tino_solver_free(tino_solver *s) {
    const tino_allocator *allocator = &s->sat.allocator;
    tino_free(allocator, s->blamed.items);
    tino_free(allocator, s->gates.items);
    tino_free(allocator, s->axes.items);
    tino_free(allocator, s->used_axes.items);
    tino_free(allocator, s->unwired.items);
    tino_free(allocator, s->trial.items);
    tino_free(allocator, s->assumptions.items);
    tino_sat_free(&s->sat);
}
