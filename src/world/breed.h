// A behaviour as one world runs it: its strings numbered, its constants fixed, and its conditions compiled.
#ifndef TINO_WORLD_BREED_H
#define TINO_WORLD_BREED_H

#include "behaviour/definition.h"
#include "expr/ranges.h"
#include "tino/world.h"
#include "world/pool.h"

#include <math.h>

enum {
    TINO_FEW_CUTS = 8,     ///< up to here, looking at each threshold beats a binary search
    TINO_VIGIL_CACHE = 16, ///< conditions of `wait_until` that stay compiled
    TINO_MAX_RULE_COLUMNS = 32,
};

/// The sorted thresholds that conditions compare one variable against.
typedef struct {
    const double *cuts;
    uint32_t count; ///< TINO_NONE if any change matters
} tino_watch;

/// Whether a write from `old` to `value` can change a condition.
static inline bool tino_watch_crossed(const tino_watch *watch, double old, double value) {
    if (watch->count == TINO_NONE)
        return old != value || signbit(old) != signbit(value);
    if (isunordered(old, value))
        return watch->count > 0;
    if (watch->count > TINO_FEW_CUTS)
        return tino_interval_of(watch->cuts, watch->count, old) != tino_interval_of(watch->cuts, watch->count, value);
    bool crossed = false;
    for (uint32_t i = 0; i < watch->count; i++)
        crossed |= (old < watch->cuts[i]) != (value < watch->cuts[i]);
    return crossed;
}

/// 128 rules, by rank.
typedef uint64_t tino_rule_block __attribute__((vector_size(16), aligned(8)));

/// One interval between a variable's thresholds, and the rules that can hold there.
typedef struct {
    double low, above; ///< NaN for a threshold that is only padding
    tino_rule_block blocks[];
} tino_rule_row;

/// A column for each variable. Each is padded to the same length, so that every search takes the same steps.
/// What the index lets through is still tested, unless it is certain.
typedef struct {
    const char *rows;    ///< by column, then by interval
    const double *cuts;  ///< likewise: the threshold above each interval
    const bool *certain; ///< by rank: the rule wins whenever it is let through, unless a variable is NaN
    uint32_t column_count;
    uint32_t intervals; ///< in a column: a power of two
    uint32_t row_size;  ///< bytes
    uint16_t variables[TINO_MAX_RULE_COLUMNS];
} tino_rule_index;

static inline const tino_rule_row *tino_rule_row_at(const tino_rule_index *index, uint32_t column, uint32_t interval) {
    return (const tino_rule_row *)(index->rows + ((size_t)column * index->intervals + interval) * index->row_size);
}

static inline uint32_t tino_rule_interval(const tino_rule_index *index, uint32_t column, double value) {
    const double *cuts = index->cuts + (size_t)column * index->intervals;
    size_t interval = 0;
    for (size_t step = index->intervals / 2; step > 0; step /= 2)
        interval += step & -(size_t)(value >= cuts[interval + step - 1]); // a mask, as a branch is never predicted
    return (uint32_t)interval;
}

/// What a settle needs to know of an agent whose deepest active node is this one.
typedef struct {
    const tino_watch *watches; ///< for each variable
    /// Tests that try all its `when`s and give the number of the transition to take plus one, or 0. It is TINO_NONE if
    /// choosing takes more than that, such as a hook, a latch or a timer.
    uint32_t choice;
} tino_leaf_code;

typedef enum {
    TINO_FORM_TESTS,  ///< a condition that begins at the jump `operand`
    TINO_FORM_HOOK,   ///< the formula's hook
    TINO_FORM_FIXED,  ///< `number`
    TINO_FORM_SCALED, ///< `number` times the variable `operand`
    TINO_FORM_TERMS,  ///< the term `operand`
} tino_form;

/// The quickest way to work out a formula.
typedef struct {
    tino_form form;
    uint32_t operand;
    double number;
} tino_recipe;

/// All that depends on the constants, and that tuning replaces.
typedef struct {
    const tino_leaf_code *leaves; ///< for each node
    const tino_recipe *recipes;   ///< for each formula
    const tino_test *tests;
    tino_expr_scope scope;
    const tino_watch *world_watches;     ///< for each of the world's variables; NULL if it reads none
    const tino_rule_index *rule_indexes; ///< for each node that holds rules
    double *constants;
    bool *own; ///< which constants are set here, by the variant or by tuning, and don't follow the base's
    tino_arena arena;
} tino_code;

/// What the strings and world variables of a pool are in one world.
typedef struct {
    uint32_t *strings, *world_slots;
    tino_type *world_types;
} tino_links;

/// How a symbol reaches a variable or a constant.
typedef struct {
    uint16_t index;
    uint8_t type;  ///< a `tino_type`
    uint8_t usage; ///< 0 for none, or one of the next two
} tino_access;

enum {
    TINO_ACCESS_VARIABLE = 1,
    TINO_ACCESS_CONSTANT
};

typedef struct tino_breed {
    tino_access *access; ///< by symbol
    uint32_t access_count;
    uint32_t variable_count;
    const tino_behaviour *origin; ///< the nodes
    tino_token hooks;             ///< the origin's token, which its family owns
    tino_links links;
    tino_code code;

    const tino_behaviour *behaviour; ///< the origin, or a variant
    struct tino_family *family;
    uint32_t references; ///< its agents, and its family
    bool tuned;          ///< its constants are not all as they were defined
    bool stirred;        ///< the write of a world variable that is under way matters to it
    bool has_listeners;  ///< some of its agents may be in the world's `listening`
    tino_symbol *names;  ///< of the origin's members
    double *defaults;    ///< of its variables
    tino_pool *records, *frames;
    struct tino_vigil *vigils[TINO_VIGIL_CACHE];
    tino_arena arena;
} tino_breed;

/// What stays the same when the behaviour of one name is reloaded.
typedef struct tino_family {
    tino_breed *breed;
    struct tino_family *base; ///< for a variant
    tino_token token;
    tino_symbol name;
    TINO_ARRAY(uint32_t) positions; ///< of its agents and its variants', in spawn order
    bool reloaded;
    uint64_t newest; ///< the highest serial that it has had

    // Only during a reload.
    const tino_definition *incoming;
    tino_breed *next;
    uint32_t *successors; ///< for each node of `breed`, its node in `next`
} tino_family;

// Links (breed.c) -----------------------------------------------------------------------------------------------------

/// Fills `links` from `arena`. Call `tino_links_release` whether or not it succeeds.
bool tino_links_make(tino_world *world, const tino_term_pool *pool, tino_arena *arena, tino_links *links);
void tino_links_release(tino_world *world, const tino_term_pool *pool, const tino_links *links);

/// Checks a formula against the world's variables.
tino_status tino_links_check(const tino_world *world, const tino_term_pool *pool, const tino_links *links,
                             const tino_formula *formula, tino_error *error);

tino_expr_scope tino_links_scope(const tino_world *world, const tino_term_pool *pool, const tino_links *links,
                                 const double *constants);

// Breeds (breed.c) ----------------------------------------------------------------------------------------------------

/// `base` is the breed that a variant follows, and NULL for an origin, whose token is `hooks`.
tino_status tino_breed_create(tino_world *world, tino_family *family, const tino_behaviour *behaviour,
                              const tino_breed *base, tino_token hooks, tino_breed **breed, tino_error *error);
void tino_breed_release(tino_world *world, tino_breed *breed);

// Code (code.c, rule_index.c) -----------------------------------------------------------------------------------------

/// Starts code whose constants are those of `from`, or all 0 if it is NULL. Free it whether or not this succeeds.
bool tino_code_begin(tino_world *world, const tino_breed *breed, const tino_code *from, tino_code *code);

/// Replaces a constant with a value that `tino_world_pack` made.
void tino_code_set_constant(tino_world *world, const tino_breed *breed, tino_code *code, uint32_t index, double packed);

/// Compiles, once the constants are set. False if there is no memory.
bool tino_code_compile(tino_world *world, const tino_breed *breed, tino_code *code);

/// Lets go of the constants' strings. The arena is the caller's to free, once no frame can be reading it.
void tino_code_release(tino_world *world, const tino_breed *breed, const tino_code *code);

bool tino_rule_index_build(const tino_behaviour *origin, uint32_t chooser, tino_code *code, tino_rule_index *index);

// Families (families.c) -----------------------------------------------------------------------------------------------

/// NULL if the world has not met that name.
tino_family *tino_family_named(const tino_world *world, const char *name);
tino_family *tino_family_of_symbol(const tino_world *world, tino_symbol name);

/// Appends a family with no breed yet. Its base must be there.
tino_status tino_family_create(tino_world *world, const tino_behaviour *behaviour, tino_family **family,
                               tino_error *error);

/// Destroys the families from the `count`th on.
void tino_families_truncate(tino_world *world, uint32_t count);

/// Whether `family` is `kind`, or one of its variants.
static inline bool tino_family_is(const tino_family *family, const tino_family *kind) {
    while (family && family != kind)
        family = family->base;
    return family != NULL;
}

#endif
