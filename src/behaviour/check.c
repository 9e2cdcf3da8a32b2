// A check from start to end: its budget, its stages and its list of findings.
#include "base/error.h"
#include "behaviour/checker.h"
#include "expr/wording.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHARES_OF_BUDGET = 8, // one subject gets one of them at most
};

typedef struct {
    tino_findings public;
    tino_arena arena;
    const tino_behaviour *behaviour; ///< findings borrow its names
} owned_findings;

void *tino_checker_allocate(tino_checker *c, size_t count, size_t item_size) {
    void *items = tino_arena_alloc(&c->scratch, count, item_size);
    c->failed |= !items;
    return items;
}

// Findings ------------------------------------------------------------------------------------------------------------

void tino_checker_say(tino_checker *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tino_text_vformat(&c->message, format, arguments);
    va_end(arguments);
}

void tino_checker_quote(tino_checker *c, const char *text) {
    tino_checker_say(c, "'");
    tino_text_excerpt(&c->message, text, strlen(text));
    tino_checker_say(c, "'");
}

void tino_checker_name(tino_checker *c, tino_subject subject) {
    const tino_node *node = &c->nodes[subject.node];
    if (subject.transition) {
        tino_checker_quote(c, subject.transition->cause);
        tino_checker_say(c, " in ");
    } else {
        tino_checker_say(c, "the %s ", tino_node_kind_name(node->kind));
    }
    tino_checker_quote(c, node->path);
}

tino_source tino_checker_source(const tino_checker *c, tino_subject subject) {
    return subject.transition ? subject.transition->desc.source : c->nodes[subject.node].desc.source;
}

void tino_checker_blame(tino_checker *c, tino_subject culprit) {
    const tino_node *node = &c->nodes[culprit.node];
    const char *name = culprit.transition ? culprit.transition->cause : node->desc.name;
    TINO_CHECKER_ADD(c, &c->culprits, (tino_culprit){ name, node->path, tino_checker_source(c, culprit) });
}

void tino_checker_report(tino_checker *c, tino_finding_kind kind, tino_subject subject, bool unless_nan) {
    tino_finding finding = {
        .kind = kind,
        .source = tino_checker_source(c, subject),
        .path = c->nodes[subject.node].path,
        .message = c->message.failed ? NULL : tino_arena_string(c->arena, c->message.data, c->message.length),
        .culprits = tino_arena_copy(c->arena, c->culprits.items, c->culprits.count, sizeof(tino_culprit)),
        .culprit_count = c->culprits.count,
        .values = { tino_arena_copy(c->arena, c->values.items, c->values.count, sizeof(tino_named_value)),
                    c->values.count },
        .unless_nan = unless_nan,
    };
    c->failed |= !finding.message || !finding.culprits || !finding.values.items;
    TINO_CHECKER_ADD(c, &c->findings, finding);
    c->message.length = c->culprits.count = c->values.count = 0;
}

static int compare_findings(const void *left, const void *right) {
    const tino_finding *a = left;
    const tino_finding *b = right;
    int files = strcmp(a->source.file ? a->source.file : "", b->source.file ? b->source.file : "");
    if (files != 0)
        return files;
    if (a->source.line != b->source.line)
        return a->source.line < b->source.line ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->message, b->message);
}

// The budget ----------------------------------------------------------------------------------------------------------

uint64_t tino_checker_limit(const tino_checker *c) {
    uint64_t limit = c->solver.sat.work + c->options.budget / SHARES_OF_BUDGET;
    return limit < c->stage_limit ? limit : c->stage_limit;
}

void tino_checker_skip(tino_checker *c, tino_subject subject) {
    if (c->skipped == 0)
        c->first_skipped = subject;
    if (c->skipped == 0 || subject.node != c->last_skipped.node || subject.transition != c->last_skipped.transition)
        c->skipped++;
    c->last_skipped = subject;
}

static void report_skipped(tino_checker *c, const char *question) {
    if (c->skipped == 0)
        return;
    tino_checker_say(c, "the check ran out of its budget, and skipped whether ");
    tino_checker_name(c, c->first_skipped);
    if (c->skipped > 1)
        tino_checker_say(c, " and %u more", (unsigned)c->skipped - 1);
    tino_checker_say(c, " %s", question);
    tino_checker_report(c, TINO_FINDING_SKIPPED, c->first_skipped, false);
    c->skipped = 0;
}

// Fields that do nothing ----------------------------------------------------------------------------------------------

static void report_ignored(tino_checker *c, uint32_t rule, const char *field, const char *policies) {
    tino_subject subject = { rule, NULL };
    tino_checker_say(c, "the %s of ", field);
    tino_checker_name(c, subject);
    tino_checker_say(c, " does nothing unless the policy is %s", policies);
    tino_checker_report(c, TINO_FINDING_IGNORED, subject, false);
}

static void check_fields(tino_checker *c) {
    for (uint32_t rule = 1; rule < c->origin->nodes.count; rule++) {
        const tino_node_desc *desc = &c->nodes[rule].desc;
        if (c->nodes[rule].kind != TINO_RULE)
            continue;
        tino_policy policy = c->nodes[c->nodes[rule].parent].desc.policy;
        if (desc->priority != 0 && policy != TINO_POLICY_PRIORITY)
            report_ignored(c, rule, "priority", "\"priority\"");
        if (desc->weight > 0 && policy != TINO_POLICY_PRIORITY && policy != TINO_POLICY_SPECIFIC)
            report_ignored(c, rule, "weight", "\"priority\" or \"specific\"");
    }
}

// The whole -----------------------------------------------------------------------------------------------------------

// A whole path also finds a state inside an action or a rule, which the root can't aim at.
static tino_status find_entry(const tino_checker *c, const char *name, uint32_t *node, tino_error *error) {
    for (*node = 1; *node < c->origin->nodes.count; ++*node) {
        if (c->nodes[*node].kind != TINO_RULE && strcmp(c->nodes[*node].path, name) == 0)
            return TINO_OK;
    }
    tino_error cause;
    if (tino_find_inside(c->origin, TINO_ROOT, name, node, &cause) != TINO_OK)
        return tino_fail(error, TINO_MISUSE, "%s", cause.message);
    return TINO_OK;
}

static tino_status find_entries(tino_checker *c, tino_numbers *entries, tino_error *error) {
    uint32_t count = 0;
    while (c->options.entries && c->options.entries[count])
        count++;
    uint32_t *nodes = tino_checker_allocate(c, count, sizeof *nodes);
    if (!nodes)
        return tino_no_memory(error);
    for (uint32_t i = 0; i < count; i++)
        TINO_TRY(find_entry(c, c->options.entries[i], &nodes[i], error));
    *entries = (tino_numbers){ nodes, count };
    return TINO_OK;
}

static tino_status run_stages(tino_checker *c, owned_findings *owned, tino_error *error) {
    c->failed = !tino_meaning_init(&c->meaning, c->behaviour, c->options.allocator);
    c->dead_rules = tino_checker_allocate(c, c->origin->nodes.count, sizeof(bool));
    c->dead_transitions = tino_checker_allocate(c, c->origin->transitions.count, sizeof(bool));
    c->reached = tino_checker_allocate(c, c->origin->nodes.count, sizeof(bool));
    if (c->failed)
        return tino_no_memory(error);
    tino_numbers entries = { 0 };
    TINO_TRY(find_entries(c, &entries, error));

    check_fields(c);
    c->stage_limit = c->options.budget - c->options.budget / 4; // the rest is kept for loops
    tino_check_choices(c);
    report_skipped(c, "can ever be taken");
    tino_check_paths(c, entries);
    c->stage_limit = c->solver.sat.work + c->options.budget / 4;
    tino_check_loops(c);
    report_skipped(c, "can loop");

    tino_finding *items = tino_arena_copy(c->arena, c->findings.items, c->findings.count, sizeof *items);
    if (!items || c->failed || c->meaning.logic.failed || c->solver.sat.failed)
        return tino_no_memory(error);
    qsort(items, c->findings.count, sizeof *items, compare_findings);
    owned->public = (tino_findings){ items, c->findings.count };
    return TINO_OK;
}

static void free_checker(tino_checker *c) {
    tino_meaning_free(&c->meaning);
    tino_solver_free(&c->solver);
    tino_arena_free(&c->scratch);
    tino_text_free(&c->message);
    tino_free(&c->options.allocator, c->findings.items);
    tino_free(&c->options.allocator, c->culprits.items);
    tino_free(&c->options.allocator, c->values.items);
}

tino_status tino_behaviour_check(const tino_behaviour *behaviour, const tino_check_desc *desc, tino_findings **findings,
                                 tino_error *error) {
    *findings = NULL;
    tino_check_desc options = desc ? *desc : (tino_check_desc){ 0 };
    options.budget = options.budget != 0 ? options.budget : TINO_CHECK_BUDGET;
    owned_findings *owned = tino_alloc(&options.allocator, 1, sizeof *owned);
    if (!owned)
        return tino_no_memory(error);
    owned->arena.allocator = options.allocator;
    owned->behaviour = behaviour;
    tino_behaviour_retain(behaviour);

    const tino_behaviour *origin = tino_behaviour_origin(behaviour);
    tino_checker c = {
        .behaviour = behaviour,
        .origin = origin,
        .nodes = origin->nodes.items,
        .options = options,
        .solver = { .logic = &c.meaning.logic, .sat.allocator = options.allocator },
        .scratch.allocator = options.allocator,
        .arena = &owned->arena,
        .message.allocator = options.allocator,
    };
    tino_status status = run_stages(&c, owned, error);
    free_checker(&c);
    if (status == TINO_OK)
        *findings = &owned->public;
    else
        tino_findings_destroy(&owned->public);
    return status;
}

void tino_findings_destroy(tino_findings *findings) {
    owned_findings *owned = (owned_findings *)findings;
    if (!owned)
        return;
    tino_allocator allocator = owned->arena.allocator;
    tino_behaviour_release(owned->behaviour);
    tino_arena_free(&owned->arena);
    tino_free(&allocator, owned);
}
