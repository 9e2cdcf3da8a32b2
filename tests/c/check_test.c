#include "expr/sat.h"
#include "test.h"
#include "tino/check.h"
#include "tino/explain.h"

#include "base/error.h"
#include "base/random.h"

#include <string.h>

static void add_when(tino_builder *builder, const char *condition, const char *target) {
    const char *const to[] = { target, NULL };
    tino_builder_add(builder, &(tino_transition_desc){ .trigger = TINO_WHEN, .when.text = condition, .to = to });
}

static void add_rule(tino_builder *builder, const char *name, const char *condition) {
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_RULE, .name = name, .when.text = condition });
    tino_builder_close(builder);
}

// It has a loop, a hidden rule, a condition that never holds and a state that nothing reaches.
static tino_status define_flawed(tino_allocator allocator, tino_behaviour **behaviour) {
    const tino_named_value variables[] = { { "x", { .number = 0 } }, { "mood", { TINO_STRING, .string = "calm" } } };
    tino_builder *builder = tino_builder_create(&(tino_builder_desc){ .allocator = allocator });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_MACHINE, .name = "m", .variables = { variables, 2 } });
    tino_builder_open(builder, &(tino_node_desc){ .name = "a" });
    add_when(builder, "x > 10 and mood ~= 'calm'", "b");
    add_when(builder, "x > 1 and x < 1", "c");
    add_rule(builder, "low", "x < 5");
    add_rule(builder, "high", "x >= 5");
    add_rule(builder, "rest", NULL);
    tino_builder_close(builder);
    tino_builder_open(builder, &(tino_node_desc){ .name = "b" });
    add_when(builder, "x < 20", "a");
    tino_builder_close(builder);
    tino_builder_open(builder, &(tino_node_desc){ .name = "c" });
    tino_builder_close(builder);
    tino_builder_close(builder);
    return tino_builder_finish(builder, behaviour, NULL);
}

static tino_status check_flawed(tino_allocator allocator) {
    tino_behaviour *behaviour = NULL;
    CHECK(define_flawed((tino_allocator){ 0 }, &behaviour) == TINO_OK);
    tino_findings *findings = NULL;
    tino_status status = tino_behaviour_check(behaviour, &(tino_check_desc){ .allocator = allocator }, &findings, NULL);
    tino_behaviour_release(behaviour);
    TINO_TRY(status);
    CHECK(findings->count == 4);
    for (size_t i = 0; i < findings->count; i++)
        CHECK(findings->items[i].kind == (tino_finding_kind)i);
    CHECK(findings->items[TINO_FINDING_HIDDEN].culprit_count == 2);
    CHECK(strcmp(findings->items[TINO_FINDING_UNREACHABLE].path, "c") == 0);
    CHECK(findings->items[TINO_FINDING_LOOP].values.items[0].value.number == 11);
    tino_findings_destroy(findings);
    return TINO_OK;
}

TEST(checking_survives_any_refused_allocation) {
    test_each_allocation(check_flawed);
}

static tino_status explain_flawed(tino_allocator allocator) {
    tino_behaviour *behaviour = NULL;
    CHECK(define_flawed((tino_allocator){ 0 }, &behaviour) == TINO_OK);
    tino_world *world = NULL;
    tino_agent agent = { 0 };
    tino_explanation *explanation = NULL;
    tino_status status = tino_world_create(&(tino_world_desc){ .allocator = allocator }, &world, NULL);
    if (status == TINO_OK)
        status = tino_world_spawn(world, behaviour, NULL, &agent, NULL);
    if (status == TINO_OK)
        status = tino_agent_explain(world, agent, NULL, &explanation, NULL);
    tino_world_destroy(world);
    tino_behaviour_release(behaviour);
    TINO_TRY(status);
    CHECK(explanation->count == 5);
    CHECK(strcmp(explanation->reasons[2].why, "outranked by 'low'") == 0);
    CHECK(strcmp(explanation->reasons[3].clauses[1].reads.items[0].value.string, "calm") == 0);
    tino_explanation_destroy(explanation);
    return TINO_OK;
}

TEST(an_explanation_outlives_its_world_and_survives_any_refused_allocation) {
    test_each_allocation(explain_flawed);
}

enum {
    BOOLEANS = 11,
    DEMANDS = 40,
    ASSUMPTIONS = 3,
};

// Bit `n` of `values` is boolean `n`.
static bool all_hold(const tino_literal *literals, int clause_count, int clause_size, unsigned values) {
    for (int clause = 0; clause < clause_count; clause++) {
        bool holds = false;
        for (int i = clause * clause_size; i < (clause + 1) * clause_size; i++)
            holds |= (values >> literals[i] / 2 & 1) != (literals[i] & 1);
        if (!holds)
            return false;
    }
    return true;
}

static bool can_hold(const tino_literal *demands, const tino_literal *assumptions, int assumption_count) {
    for (unsigned values = 1; values < 2U << BOOLEANS; values += 2) {
        if (all_hold(assumptions, assumption_count, 1, values) && all_hold(demands, DEMANDS, 3, values))
            return true;
    }
    return false;
}

static void fill(tino_random *random, tino_literal *literals, int count) {
    for (int i = 0; i < count; i++)
        literals[i] = 2 + (tino_literal)tino_random_up_to(random, 2 * BOOLEANS - 1);
}

static tino_answer solve_and_verify(tino_sat *sat, const tino_literal *demands, const tino_literal *assumptions) {
    tino_answer answer = tino_sat_solve(sat, assumptions, ASSUMPTIONS, UINT64_MAX);
    unsigned values = 0;
    for (unsigned i = 0; i <= BOOLEANS; i++)
        values |= (unsigned)tino_sat_holds(sat, 2 * i) << i;
    tino_literal core[ASSUMPTIONS];
    int blamed = 0;
    for (int i = 0; i < ASSUMPTIONS; i++) {
        if (tino_sat_blames(sat, assumptions[i]))
            core[blamed++] = assumptions[i];
    }
    if (answer == TINO_POSSIBLE)
        CHECK(all_hold(demands, DEMANDS, 3, values) && all_hold(assumptions, ASSUMPTIONS, 1, values));
    else
        CHECK(answer == TINO_IMPOSSIBLE && !can_hold(demands, core, blamed));
    return answer;
}

TEST(the_solver_agrees_with_a_truth_table) {
    tino_random random = tino_random_seeded(1);
    tino_sat sat = { 0 };
    int answers[TINO_UNDECIDED] = { 0 };
    for (int problem = 0; problem < 300; problem++) {
        tino_literal demands[3 * DEMANDS];
        fill(&random, demands, 3 * DEMANDS);
        tino_sat_clear(&sat);
        for (int i = 0; i < BOOLEANS; i++)
            tino_sat_boolean(&sat, false);
        for (int i = 0; i < 3 * DEMANDS; i += 3)
            tino_sat_demand(&sat, demands[i], demands[i + 1], demands[i + 2]);
        for (int round = 0; round < 4; round++) {
            tino_literal assumptions[ASSUMPTIONS];
            fill(&random, assumptions, ASSUMPTIONS);
            answers[solve_and_verify(&sat, demands, assumptions)]++;
        }
    }
    tino_sat_free(&sat);
    CHECK(answers[TINO_POSSIBLE] > 100 && answers[TINO_IMPOSSIBLE] > 100);
}
