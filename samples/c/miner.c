#include "miner.h"

// A list of names, which ends with NULL.
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

// A state with one way out.
static void add_state(tino_builder *builder, tino_node_desc state, tino_transition_desc way_out) {
    tino_builder_open(builder, &state);
    tino_builder_add(builder, &way_out);
    tino_builder_close(builder);
}

static void add_work(tino_builder *builder) {
    const tino_drift digging = { .name = "load", .rate.number = 2 };
    tino_builder_open(builder, &(tino_node_desc){ .name = "work" });
    tino_builder_add(builder,
                     &(tino_transition_desc){ .trigger = TINO_ON, .messages = NAMES("whistle"), .to = NAMES("rest") });
    add_state(builder, (tino_node_desc){ .name = "fetch", .run = HOOK_WALK_TO_SEAM },
              (tino_transition_desc){ .trigger = TINO_DONE, .to = NAMES("dig") });
    add_state(builder, (tino_node_desc){ .name = "dig", .drifts = &digging, .drift_count = 1 },
              (tino_transition_desc){ .trigger = TINO_WHEN, .when.text = "load >= sack", .to = NAMES("haul") });
    add_state(builder, (tino_node_desc){ .name = "haul", .run = HOOK_WALK_TO_CART },
              (tino_transition_desc){ .trigger = TINO_DONE, .to = NAMES("fetch"), .action = HOOK_UNLOAD });

    // After a rest, a miner goes on with what it was doing.
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_HISTORY, .name = "left_off" });
    tino_builder_close(builder);
    tino_builder_close(builder);
}

// The builder keeps its first error for `tino_builder_finish`, so only that call is checked.
tino_status miner_define(double sack, tino_behaviour **miner, tino_error *error) {
    const tino_named_value variables[] = { { .name = "load" }, { .name = "pause" } };
    const tino_named_value constants[] = { { .name = "sack", .value.number = sack } };
    tino_builder *builder = tino_builder_create(NULL);
    tino_builder_open(builder, &(tino_node_desc){
                                   .kind = TINO_MACHINE,
                                   .name = "miner",
                                   .body = &(tino_body_desc){ .speed = 4 },
                                   .variables = { variables, sizeof variables / sizeof variables[0] },
                                   .constants = { constants, sizeof constants / sizeof constants[0] },
                               });
    add_work(builder);
    add_state(builder, (tino_node_desc){ .name = "rest", .enter = HOOK_START_BREAK },
              (tino_transition_desc){ .trigger = TINO_AFTER, .duration.text = "pause", .to = NAMES("left_off") });
    tino_builder_close(builder);
    return tino_builder_finish(builder, miner, error);
}
