// Saves from C, with no Lua.
#include "test.h"

#include "base/error.h"
#include "tino/save.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEAR_HOOK = 1,
    DAMAGE = 7, // as a token
    FLAG = 9,   // likewise
    DEFINITION = 11,
};

typedef struct {
    tino_allocator allocator;
    tino_behaviour *guard, *newer;
    tino_grid *grid;
    tino_world *world, *restored;
    tino_text save;
    int tokens; // that the core holds
    int announced;
    tino_token heard;
} game;

static tino_outcome hear(void *context, tino_hook_call *call) {
    ((game *)context)->heard = call->data;
    return TINO_HOOK_OK;
}

static void release(void *context, tino_token token) {
    (void)token;
    ((game *)context)->tokens--;
}

static void announce(void *context, tino_agent agent) {
    game *g = context;
    g->announced += g->restored && tino_agent_id(g->restored, agent) != 0;
}

static bool locate(void *context, tino_token place, tino_point *point) {
    (void)context;
    *point = (tino_point){ (double)place, 0 };
    return true;
}

static tino_status pack(void *context, tino_token token, tino_text *bytes, tino_error *error) {
    (void)context;
    (void)error;
    tino_text_format(bytes, "%d", (int)token);
    return TINO_OK;
}

static tino_status unpack(void *context, const char *bytes, size_t length, tino_token *token, tino_error *error) {
    (void)error;
    CHECK(strlen(bytes) == length);
    *token = (tino_token)strtol(bytes, NULL, 10);
    ((game *)context)->tokens++;
    return TINO_OK;
}

static tino_status define(game *g, const char *first_state, tino_behaviour **behaviour) {
    const tino_named_value variables[] = { { "mood", { .type = TINO_STRING, .string = "calm" } },
                                           { "boss", { .type = TINO_REF } } };
    const tino_named_value patience = { "patience", { .number = 1 } };
    tino_builder *builder = tino_builder_create(&(tino_builder_desc){ .allocator = g->allocator });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_MACHINE,
                                                  .name = "guard",
                                                  .variables = { variables, 2 },
                                                  .constants = { &patience, 1 },
                                                  .body = &(tino_body_desc){ .speed = 60 } });
    tino_builder_add(builder,
                     &(tino_transition_desc){ .messages = (const char *[]){ "hit", NULL }, .action = HEAR_HOOK });
    tino_builder_open(builder, &(tino_node_desc){ .name = first_state, .was = "standing" });
    tino_builder_add(builder, &(tino_transition_desc){ .trigger = TINO_AFTER,
                                                       .duration.text = "patience",
                                                       .to = (const char *[]){ "bored", NULL } });
    tino_builder_close(builder);
    tino_builder_open(builder, &(tino_node_desc){ .name = "bored" });
    tino_builder_close(builder);
    tino_builder_close(builder);
    return tino_builder_finish(builder, behaviour, NULL);
}

static tino_world_desc world_desc(game *g) {
    return (tino_world_desc){ .allocator = g->allocator,
                              .callbacks = { .context = g, .call = hear, .release = release, .spawned = announce } };
}

// A guard walks to the flag, and a message is on its way to it from one that was despawned.
static tino_status set_up(game *g) {
    tino_world_desc desc = world_desc(g);
    tino_agent guard, fallen;
    TINO_TRY(define(g, "standing", &g->guard));
    TINO_TRY(define(g, "waiting", &g->newer));
    TINO_TRY(tino_world_create(&desc, &g->world, NULL));
    TINO_TRY(tino_grid_create(&g->allocator, &(tino_grid_desc){ .width = FLAG + 1, .height = 2 }, &g->grid, NULL));
    TINO_TRY(tino_grid_set(g->grid, 1, 1, 2, NULL));
    TINO_TRY(tino_world_set_grid(g->world, g->grid, NULL));
    TINO_TRY(tino_world_spawn(g->world, g->guard, NULL, &guard, NULL));
    TINO_TRY(tino_world_spawn(g->world, g->guard, NULL, &fallen, NULL));
    TINO_TRY(tino_world_tune(g->world, "guard", (tino_values){ &(tino_named_value){ "patience", { .number = 2 } }, 1 },
                             NULL));
    g->tokens++;
    TINO_TRY(tino_world_send(
        g->world, guard, &(tino_message){ .name = "hit", .data = DAMAGE, .from = fallen, .delay = 30 }, NULL, NULL));
    tino_agent_despawn(g->world, fallen);
    g->tokens++;
    return tino_agent_move_to(g->world, guard,
                              &(tino_destination){ .place.point.x = FLAG, .locate = locate, .token = FLAG }, NULL);
}

static tino_status restore(game *g, const tino_behaviour *behaviour, tino_error *error) {
    tino_restore_desc desc = {
        .world = world_desc(g),
        .definitions = &(tino_definition){ behaviour, DEFINITION },
        .definition_count = 1,
        .context = g,
        .unpack = unpack,
        .locate = locate,
    };
    g->tokens++;
    tino_world_destroy(g->restored);
    return tino_world_restore(g->save.data, g->save.length, &desc, &g->restored, error);
}

static void tear_down(game *g) {
    tino_world_destroy(g->world);
    tino_world_destroy(g->restored);
    tino_grid_release(g->grid);
    tino_behaviour_release(g->guard);
    tino_behaviour_release(g->newer);
    tino_text_free(&g->save);
    CHECK(g->tokens == 0);
}

static uint64_t hash_of(const tino_world *world) {
    uint64_t hash = 0;
    CHECK(tino_world_hash(world, &(tino_save_desc){ .pack = pack }, &hash, NULL) == TINO_OK);
    return hash;
}

TEST(a_restored_world_keeps_in_step_with_the_saved_one) {
    const int steps = 1800; // until the message is due
    game g = { 0 };
    CHECK(set_up(&g) == TINO_OK);
    CHECK(tino_world_save(g.world, &(tino_save_desc){ .pack = pack }, &g.save, NULL) == TINO_OK);
    CHECK(restore(&g, g.guard, NULL) == TINO_OK);
    CHECK(g.announced == 2 && tino_world_definition(g.restored, 0).token == DEFINITION);
    for (int step = 0; step < steps; step++) {
        CHECK(hash_of(g.restored) == hash_of(g.world) && tino_world_step(g.world, NULL) == TINO_OK);
        g.heard = 0;
        CHECK(hash_of(g.restored) != hash_of(g.world) && tino_world_step(g.restored, NULL) == TINO_OK);
    }
    double x = 0;
    CHECK(tino_agent_get_number(g.restored, tino_world_agent(g.restored, 1), tino_world_symbol(g.restored, "x"), &x));
    CHECK(g.heard == DAMAGE && x == FLAG);
    tear_down(&g);
}

TEST(a_token_that_cant_be_saved_or_restored_is_named) {
    game g = { 0 };
    tino_error error;
    uint64_t hash = 0;
    CHECK(set_up(&g) == TINO_OK);
    CHECK(tino_world_save(g.world, NULL, &g.save, &error) == TINO_MISUSE && g.save.length == 0);
    CHECK(strcmp(error.message, "message 'hit' to agent 1: data: saving a token needs the game's `pack`") == 0);
    CHECK(tino_world_hash(g.world, NULL, &hash, NULL) == TINO_OK && hash != hash_of(g.world));
    CHECK(tino_world_save(g.world, &(tino_save_desc){ .pack = pack }, &g.save, NULL) == TINO_OK);
    tino_restore_desc desc = { .definitions = &(tino_definition){ g.guard, 0 }, .definition_count = 1 };
    CHECK(tino_world_restore(g.save.data, g.save.length, &desc, &g.restored, &error) == TINO_MISUSE);
    CHECK(!g.restored && strstr(error.message, "`unpack`"));
    g.save.length--;
    CHECK(restore(&g, g.guard, &error) == TINO_BAD_DATA && !g.restored && g.announced == 0);
    tear_down(&g);
}

static tino_status save_and_restore(game *g) {
    uint64_t hash = 0;
    TINO_TRY(set_up(g));
    TINO_TRY(tino_world_hash(g->world, &(tino_save_desc){ .pack = pack }, &hash, NULL));
    TINO_TRY(tino_world_save(g->world, &(tino_save_desc){ .pack = pack }, &g->save, NULL));
    TINO_TRY(restore(g, g->guard, NULL));
    TINO_TRY(restore(g, g->newer, NULL));
    const char *state = NULL;
    tino_agent_states(g->restored, tino_world_agent(g->restored, 1), &state, 1);
    CHECK(state && strcmp(state, "waiting") == 0);
    return TINO_OK;
}

static tino_status saving_job(tino_allocator allocator) {
    game g = { .allocator = allocator, .save.allocator = allocator };
    tino_status status = save_and_restore(&g);
    tear_down(&g);
    return status;
}

TEST(saving_and_restoring_survive_each_failed_allocation) {
    test_each_allocation(saving_job);
}
