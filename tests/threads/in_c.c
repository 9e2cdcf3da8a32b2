// A world, and every other area, from C.
#include "threads.h"
#include "tino/race_formats.h"

#include <string.h>

enum {
    AGENTS = 20,
    STEPS = 300,
    SIDE = 24,
    HOOK_ROAM = 1,
    ROWS = 40,
};

static const char CIRCUIT[] = "0,0,5,5\n30,0,5,5\n50,10,5,5\n50,30,5,5\n30,40,5,5\n0,40,5,5\n-15,20,5,5\n";

static void mix(uint64_t *digest, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        *digest = *digest * 31 + (unsigned char)bytes[i];
}

static void mix_number(uint64_t *digest, double number) {
    mix(digest, (const char *)&number, sizeof number);
}

static void mix_and_free(uint64_t *digest, tino_text *text) {
    mix(digest, text->data, text->length);
    tino_text_free(text);
}

// What is shared ------------------------------------------------------------------------------------------------------

static tino_behaviour *define_walker(void) {
    const char *const to_greet[] = { "greet", NULL }, *const to_roam[] = { "roam", NULL },
                      *const hail[] = { "hail", NULL };
    const tino_sense_desc sense = { .name = "other", .range.number = 5 };
    const tino_body_desc body = { .speed = 6, .senses = &sense, .sense_count = 1 };
    tino_builder *builder = tino_builder_create(NULL);
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_MACHINE, .name = "walker", .body = &body });
    tino_builder_open(builder, &(tino_node_desc){ .name = "roam", .run = HOOK_ROAM });
    tino_builder_add(builder, &(tino_transition_desc){ TINO_WHEN, .when.text = "other_dist < 1", .to = to_greet });
    tino_builder_add(builder, &(tino_transition_desc){ TINO_ON, .messages = hail, .to = to_greet });
    tino_builder_close(builder);
    tino_builder_open(builder, &(tino_node_desc){ .name = "greet" });
    tino_builder_add(builder, &(tino_transition_desc){ TINO_AFTER, .duration.text = "x / 50", .to = to_roam });
    tino_builder_close(builder);
    tino_builder_close(builder);
    tino_behaviour *walker;
    MUST(tino_builder_finish(builder, &walker, NULL));
    return walker;
}

static tino_tree *learn_tree(void) {
    tino_examples *examples;
    tino_tree *tree;
    MUST(tino_examples_create(NULL, &(tino_schema){ &(tino_attribute){ .name = "n" }, 1, "big" }, &examples, NULL));
    for (int n = 0; n < ROWS; n++) {
        tino_datum value = tino_datum_number(n);
        MUST(tino_examples_add(examples, &value, tino_datum_boolean(n > ROWS / 2), 1, NULL));
    }
    MUST(tino_tree_learn(examples, TINO_LEARN_TUNED, &tree, NULL));
    tino_examples_destroy(examples);
    return tree;
}

shared_things share_things(void) {
    shared_things shared = { .behaviour = define_walker(), .tree = learn_tree() };
    uint8_t heights[SIDE * SIDE];
    memset(heights, 1, sizeof heights);
    MUST(tino_rail_map_create(&(tino_rail_map_desc){ .width = SIDE, .height = SIDE, .heights = heights }, &shared.map,
                              NULL));
    MUST(tino_race_track_parse(CIRCUIT, strlen(CIRCUIT), NULL, &shared.track, NULL));
    MUST(tino_race_line_fastest(shared.track, NULL, &shared.line, NULL));
    return shared;
}

// The engine ----------------------------------------------------------------------------------------------------------

static tino_outcome roam(void *context, tino_hook_call *call) {
    tino_world *world = *(tino_world **)context;
    if (call->kind == TINO_HOOK_RUN) {
        tino_destination somewhere = { .place.point.x = (double)tino_world_random_integer(world, 0, SIDE - 1) };
        somewhere.place.point.y = (double)tino_world_random_integer(world, 0, SIDE - 1);
        tino_agent_travel_to(world, call->agent, &somewhere, NULL);
    }
    return TINO_HOOK_OK;
}

static void populate(tino_world *world, const tino_behaviour *walker) {
    tino_grid *grid;
    tino_behaviour *variant;
    MUST(tino_grid_create(NULL, &(tino_grid_desc){ .width = SIDE, .height = SIDE }, &grid, NULL));
    MUST(tino_grid_block(grid, SIDE / 2, SIDE / 2, NULL));
    MUST(tino_world_set_grid(world, grid, NULL));
    tino_grid_release(grid);
    MUST(tino_behaviour_variant(walker, &(tino_variant_desc){ .name = "stroller" }, &variant, NULL));
    for (int i = 0; i < AGENTS; i++) {
        const tino_named_value start[] = { { "x", { .number = i } }, { "y", { .number = i % 2 * 3 } } };
        MUST(tino_world_spawn(world, i % 2 ? walker : variant, &(tino_spawn_desc){ .variables = { start, 2 } }, NULL,
                              NULL));
    }
    tino_behaviour_release(variant);
}

static void look_into(tino_world *world, const tino_behaviour *walker, uint64_t *digest) {
    tino_explanation *explanation;
    tino_findings *findings;
    MUST(tino_agent_explain(world, tino_world_agent(world, 1), NULL, &explanation, NULL));
    MUST(tino_behaviour_check(walker, NULL, &findings, NULL));
    mix_number(digest, (double)(explanation->count + findings->count));
    tino_explanation_destroy(explanation);
    tino_findings_destroy(findings);
}

static void run_world(const tino_behaviour *walker, uint64_t *digest) {
    tino_world *world;
    tino_behaviour *own = define_walker();
    tino_text save = { 0 };
    MUST(tino_world_create(&(tino_world_desc){ .callbacks = { .context = &world, .call = roam } }, &world, NULL));
    populate(world, walker);
    MUST(tino_world_broadcast(world, NULL, &(tino_message){ .name = "hail", .delay = 1 }, NULL, NULL));
    for (int i = 0; i < STEPS; i++)
        MUST(tino_world_step(world, NULL));
    look_into(world, walker, digest);
    MUST(tino_world_reload(world, &(tino_definition){ .behaviour = own }, 1, NULL));
    MUST(tino_world_save(world, NULL, &save, NULL));
    mix_and_free(digest, &save);
    tino_behaviour_release(own);
    tino_world_destroy(world);
}

// The other areas -----------------------------------------------------------------------------------------------------

static void predict(const tino_tree *shared, uint64_t *digest) {
    tino_tree *own = learn_tree();
    tino_datum value = tino_datum_number(ROWS);
    mix_number(digest, tino_tree_predict(shared, &value).share + tino_tree_predict(own, &value).share);
    tino_tree_destroy(own);
}

static void race(const tino_race_track *track, uint64_t *digest) {
    tino_race_line *line;
    tino_text png = { 0 };
    MUST(tino_race_line_fastest(track, NULL, &line, NULL));
    MUST(tino_race_line_png(line, track, &(tino_race_png_desc){ .size = 400, .title = "a lap" }, &png, NULL));
    mix_and_free(digest, &png);
    tino_race_line_destroy(line);
}

static void drive(const shared_things *shared, uint64_t *digest) {
    const double dt = 1.0 / 60;
    tino_race_driver *driver;
    tino_race_motion car = tino_race_track_place(shared->track, 0, 0);
    MUST(tino_race_driver_create(shared->line, NULL, &driver, NULL));
    for (int i = 0; i < STEPS; i++)
        tino_race_move(NULL, &car, tino_race_driver_control(driver, &car, NULL, 0, dt), 1, dt);
    mix_number(digest, car.x);
    tino_race_driver_destroy(driver);
}

static void lay_track(const tino_rail_map *map, uint64_t *digest) {
    tino_rail_track_end from = { 3, 4, TINO_RAIL_PLUS_X }, to = { 20, 14, TINO_RAIL_PLUS_X };
    tino_rail_plan *plan;
    tino_text commands = { 0 };
    MUST(tino_rail_plan_track(map, from, to, NULL, &plan, NULL));
    MUST(tino_rail_plan_write(plan, &commands, NULL));
    mix_and_free(digest, &commands);
    tino_rail_plan_destroy(plan);
}

uint64_t play_in_c(const shared_things *shared) {
    uint64_t digest = 0;
    run_world(shared->behaviour, &digest);
    tino_behaviour_release(shared->behaviour);
    predict(shared->tree, &digest);
    race(shared->track, &digest);
    drive(shared, &digest);
    lay_track(shared->map, &digest);
    return digest;
}
