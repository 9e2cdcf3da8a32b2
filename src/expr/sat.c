#include "expr/sat.h"

// Level 0 holds what the demands force, the next level all the assumptions, and each later one a guess.
enum {
    ASSUMED = 1
};

// A clause watches its first two literals. While it forces one, that is the first.
typedef struct {
    uint32_t size;
    uint32_t next[2]; ///< among the clauses that watch the same literal
    tino_literal literals[];
} clause;

static clause *clause_at(const tino_sat *sat, uint32_t offset) {
    return (clause *)(sat->clauses.items + offset);
}

static tino_boolean *boolean_of(const tino_sat *sat, tino_literal literal) {
    return &sat->booleans.items[literal / 2];
}

static bool is_true(const tino_sat *sat, tino_literal literal) {
    return boolean_of(sat, literal)->assigned && tino_sat_holds(sat, literal);
}

static bool is_false(const tino_sat *sat, tino_literal literal) {
    return is_true(sat, tino_not(literal));
}

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t old = *a;
    *a = *b;
    *b = old;
}

// The order of decisions: a ring through boolean 0, to whose newest end each conflict moves its booleans -------------

static void make_newest(tino_sat *sat, uint32_t number) {
    tino_boolean *booleans = sat->booleans.items;
    booleans[number].older = booleans[0].older;
    booleans[number].newer = 0;
    booleans[number].stamp = ++sat->last_stamp;
    booleans[booleans[0].older].newer = number;
    booleans[0].older = number;
}

static void promote(tino_sat *sat, uint32_t number) {
    tino_boolean *booleans = sat->booleans.items;
    booleans[booleans[number].older].newer = booleans[number].newer;
    booleans[booleans[number].newer].older = booleans[number].older;
    make_newest(sat, number);
}

// 0 if all are assigned.
static uint32_t next_to_guess(tino_sat *sat) {
    for (; sat->cursor != 0 && sat->booleans.items[sat->cursor].assigned; sat->work++)
        sat->cursor = sat->booleans.items[sat->cursor].older;
    return sat->cursor;
}

// Assigning -----------------------------------------------------------------------------------------------------------

static void assign(tino_sat *sat, tino_literal literal, uint32_t reason) {
    tino_boolean *boolean = boolean_of(sat, literal);
    boolean->assigned = true;
    boolean->value = !(literal & 1);
    boolean->level = sat->level;
    boolean->reason = reason;
    sat->trail.items[sat->trail.count++] = literal;
    sat->work++;
}

static void go_back(tino_sat *sat, uint32_t level) {
    for (; sat->trail.count > 0; sat->trail.count--) {
        tino_literal literal = sat->trail.items[sat->trail.count - 1];
        tino_boolean *boolean = boolean_of(sat, literal);
        if (boolean->level <= level)
            break;
        boolean->assigned = boolean->seen = false;
        if (boolean->stamp > sat->booleans.items[sat->cursor].stamp)
            sat->cursor = literal / 2;
    }
    sat->propagated = sat->propagated < sat->trail.count ? sat->propagated : sat->trail.count;
    sat->level = level;
}

static void watch(tino_sat *sat, uint32_t offset, int side) {
    clause *c = clause_at(sat, offset);
    uint32_t *first = &boolean_of(sat, c->literals[side])->watches[c->literals[side] & 1];
    c->next[side] = *first;
    *first = offset;
}

// Gives a clause that has become false, or 0.
static uint32_t visit_watchers(tino_sat *sat, tino_literal falsified) {
    for (uint32_t *link = &boolean_of(sat, falsified)->watches[falsified & 1]; *link != 0; sat->work++) {
        uint32_t offset = *link;
        clause *c = clause_at(sat, offset);
        if (c->literals[0] == falsified) {
            swap(&c->literals[0], &c->literals[1]);
            swap(&c->next[0], &c->next[1]);
        }
        uint32_t other = is_true(sat, c->literals[0]) ? c->size : 2;
        for (; other < c->size && is_false(sat, c->literals[other]); other++)
            sat->work++;
        if (other < c->size) {
            swap(&c->literals[1], &c->literals[other]);
            *link = c->next[1];
            watch(sat, offset, 1);
            continue;
        }
        if (is_false(sat, c->literals[0]))
            return offset;
        if (!is_true(sat, c->literals[0]))
            assign(sat, c->literals[0], offset);
        link = &c->next[1];
    }
    return 0;
}

static uint32_t propagate(tino_sat *sat) {
    uint32_t conflict = 0;
    while (conflict == 0 && sat->propagated < sat->trail.count)
        conflict = visit_watchers(sat, tino_not(sat->trail.items[sat->propagated++]));
    return conflict;
}

// Clauses -------------------------------------------------------------------------------------------------------------

// 0 if there is no memory.
static uint32_t add_clause(tino_sat *sat, const tino_literal *literals, uint32_t size) {
    uint32_t offset = sat->clauses.count;
    size_t end = offset + sizeof(clause) / sizeof(uint32_t) + size;
    sat->failed |= !TINO_RESERVE(&sat->allocator, &sat->clauses, end);
    if (sat->failed)
        return 0;
    sat->clauses.count = (uint32_t)end;
    sat->work += size;
    clause *c = clause_at(sat, offset);
    c->size = size;
    for (uint32_t i = 0; i < size; i++)
        c->literals[i] = literals[i];
    for (int side = 0; size > 1 && side < 2; side++)
        watch(sat, offset, side);
    return offset;
}

void tino_sat_demand(tino_sat *sat, tino_literal a, tino_literal b, tino_literal c) {
    if (sat->failed)
        return;
    go_back(sat, 0);
    if (is_true(sat, a) || is_true(sat, b) || is_true(sat, c))
        return;
    tino_literal open[3];
    uint32_t size = 0;
    if (!is_false(sat, a))
        open[size++] = a;
    if (!is_false(sat, b) && b != a)
        open[size++] = b;
    if (!is_false(sat, c) && c != a && c != b)
        open[size++] = c;
    if (size == 0)
        sat->contradicted = true;
    else if (size == 1)
        assign(sat, open[0], 0);
    else
        add_clause(sat, open, size);
}

// Conflicts -----------------------------------------------------------------------------------------------------------

// Adds the clause's literals of earlier levels to what is learnt, and counts the new ones of this level.
static uint32_t resolve(tino_sat *sat, uint32_t offset) {
    const clause *c = clause_at(sat, offset);
    uint32_t current = 0;
    sat->work += c->size;
    for (uint32_t i = 0; i < c->size; i++) {
        tino_boolean *boolean = boolean_of(sat, c->literals[i]);
        if (boolean->seen || boolean->level == 0)
            continue;
        boolean->seen = true;
        promote(sat, c->literals[i] / 2);
        if (boolean->level == sat->level)
            current++;
        else
            sat->learnt.items[sat->learnt.count++] = c->literals[i];
    }
    return current;
}

// Resolves back to the one literal of this level that all of the conflict passes through, and forces its opposite.
static void learn(tino_sat *sat, uint32_t conflict) {
    tino_literal *learnt = sat->learnt.items;
    sat->learnt.count = 1;
    uint32_t place = sat->trail.count;
    for (uint32_t current = resolve(sat, conflict);;) {
        do
            place--;
        while (!boolean_of(sat, sat->trail.items[place])->seen);
        if (--current == 0)
            break;
        current += resolve(sat, boolean_of(sat, sat->trail.items[place])->reason);
    }
    learnt[0] = tino_not(sat->trail.items[place]);
    uint32_t level = ASSUMED;
    for (uint32_t i = 1; i < sat->learnt.count; i++) {
        tino_boolean *boolean = boolean_of(sat, learnt[i]);
        boolean->seen = false;
        if (boolean->level > level) {
            level = boolean->level;
            swap(&learnt[1], &learnt[i]);
        }
    }
    go_back(sat, level);
    sat->cursor = sat->booleans.items[0].older;
    assign(sat, learnt[0], add_clause(sat, learnt, sat->learnt.count));
}

static void see_clause(tino_sat *sat, uint32_t offset) {
    const clause *c = clause_at(sat, offset);
    for (uint32_t i = 0; i < c->size; i++)
        boolean_of(sat, c->literals[i])->seen = true;
}

// Follows the reasons of the booleans that are seen, and leaves seen only the assumptions that they come from.
static tino_answer blame_assumptions(tino_sat *sat) {
    for (uint32_t place = sat->trail.count; place-- > 0; sat->work++) {
        tino_boolean *boolean = boolean_of(sat, sat->trail.items[place]);
        bool derived = boolean->level == ASSUMED && boolean->reason != 0;
        if (boolean->seen && derived)
            see_clause(sat, boolean->reason);
        boolean->seen = boolean->seen && !derived && boolean->level == ASSUMED;
    }
    return TINO_IMPOSSIBLE;
}

// Solving -------------------------------------------------------------------------------------------------------------

static bool assume(tino_sat *sat, tino_literal assumption) {
    if (is_false(sat, assumption)) {
        boolean_of(sat, assumption)->seen = true;
        blame_assumptions(sat);
        boolean_of(sat, assumption)->seen = true;
        return false;
    }
    if (!is_true(sat, assumption))
        assign(sat, assumption, 0);
    return true;
}

tino_answer tino_sat_solve(tino_sat *sat, const tino_literal *assumptions, uint32_t count, uint64_t limit) {
    if (sat->failed)
        return TINO_UNDECIDED;
    go_back(sat, 0);
    for (uint32_t place = 0; place < sat->trail.count; place++)
        boolean_of(sat, sat->trail.items[place])->seen = false;
    sat->contradicted = sat->contradicted || propagate(sat) != 0;
    if (sat->contradicted)
        return TINO_IMPOSSIBLE;
    sat->level = ASSUMED;
    for (uint32_t i = 0; i < count; i++) {
        if (!assume(sat, assumptions[i]))
            return TINO_IMPOSSIBLE;
    }
    while (sat->work < limit && !sat->failed) {
        uint32_t conflict = propagate(sat);
        if (conflict != 0 && sat->level == ASSUMED) {
            see_clause(sat, conflict);
            return blame_assumptions(sat);
        }
        if (conflict != 0) {
            learn(sat, conflict);
            continue;
        }
        uint32_t guess = next_to_guess(sat);
        if (guess == 0)
            return TINO_POSSIBLE;
        sat->level++;
        assign(sat, 2 * guess + !sat->booleans.items[guess].value, 0);
    }
    return TINO_UNDECIDED;
}

// Booleans ------------------------------------------------------------------------------------------------------------

static bool add_boolean(tino_sat *sat, tino_boolean boolean) {
    size_t count = (size_t)sat->booleans.count + 1;
    sat->failed = sat->failed || !TINO_RESERVE(&sat->allocator, &sat->trail, count) ||
                  !TINO_RESERVE(&sat->allocator, &sat->learnt, count) ||
                  !TINO_PUSH(&sat->allocator, &sat->booleans, boolean);
    return !sat->failed;
}

tino_literal tino_sat_boolean(tino_sat *sat, bool likely) {
    uint32_t number = sat->booleans.count;
    if (!add_boolean(sat, (tino_boolean){ .value = likely }))
        return TINO_ALWAYS;
    make_newest(sat, number);
    sat->cursor = number;
    return 2 * number;
}

void tino_sat_clear(tino_sat *sat) {
    sat->booleans.count = sat->trail.count = sat->propagated = sat->level = sat->cursor = 0;
    sat->clauses.count = 1;
    sat->contradicted = false;
    if (add_boolean(sat, (tino_boolean){ 0 }))
        assign(sat, TINO_ALWAYS, 0);
}

void tino_sat_free(tino_sat *sat) {
    tino_free(&sat->allocator, sat->booleans.items);
    tino_free(&sat->allocator, sat->clauses.items);
    tino_free(&sat->allocator, sat->trail.items);
    tino_free(&sat->allocator, sat->learnt.items);
}
