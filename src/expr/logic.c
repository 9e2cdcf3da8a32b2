#include "expr/logic.h"

#include <math.h>

static tino_literal add_gate(tino_logic *logic, tino_gate gate) {
    int32_t number =
        logic->failed ? TINO_NO_NAME : tino_names_add(&logic->gate_names, (const char *)&gate, sizeof gate);
    bool is_new = number != TINO_NO_NAME && (uint32_t)number == logic->gates.count;
    logic->failed = number == TINO_NO_NAME || (is_new && !TINO_PUSH(&logic->allocator, &logic->gates, gate));
    return logic->failed ? TINO_NEVER : 2 * (uint32_t)number;
}

void tino_logic_init(tino_logic *logic, tino_allocator allocator) {
    *logic = (tino_logic){ .allocator = allocator, .gate_names.arena.allocator = allocator };
    add_gate(logic, (tino_gate){ 0 });
    tino_logic_axis(logic, (tino_axis){ 0 });
}

void tino_logic_free(tino_logic *logic) {
    tino_free(&logic->allocator, logic->gates.items);
    tino_free(&logic->allocator, logic->axes.items);
    tino_names_free(&logic->gate_names);
}

uint32_t tino_logic_axis(tino_logic *logic, tino_axis axis) {
    logic->failed = logic->failed || !TINO_PUSH(&logic->allocator, &logic->axes, axis);
    return logic->failed ? 0 : logic->axes.count - 1;
}

tino_literal tino_logic_at_least(tino_logic *logic, uint32_t axis, double cut) {
    // The two zeros are one cut.
    return isnan(cut) ? TINO_NEVER : add_gate(logic, (tino_gate){ .axis = axis, .cut = cut == 0 ? 0 : cut });
}

tino_literal tino_logic_between(tino_logic *logic, uint32_t axis, double low, double high) {
    tino_literal from = tino_logic_at_least(logic, axis, low);
    return tino_logic_and(logic, from, tino_not(tino_logic_at_least(logic, axis, high)));
}

tino_literal tino_logic_and(tino_logic *logic, tino_literal a, tino_literal b) {
    tino_literal left = a < b ? a : b;
    tino_literal right = a < b ? b : a;
    if (left == TINO_NEVER || left == tino_not(right))
        return TINO_NEVER;
    if (left == TINO_ALWAYS || left == right)
        return right;
    return add_gate(logic, (tino_gate){ .left = left, .right = right });
}
