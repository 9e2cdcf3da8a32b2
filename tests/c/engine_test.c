// The engine from C alone, with hooks that write to a log.
#include "base/error.h"
#include "base/memory.h"
#include "test.h"
#include "tino/agent.h"

#include <stdio.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

enum {
    HOOK_NOTE = 1, // logs its kind and data
    HOOK_WAIT,     // a run that waits for `energy`, then for a second, and is done
    HOOK_RAISE,    // an error
};

typedef struct {
    tino_world *world;
    char log[256];
    int live_tokens;
    int faults;
    bool out_of_memory;
} game;

static tino_token new_token(game *g, tino_token value) {
    g->live_tokens++;
    return value;
}

static tino_outcome go_on_waiting(game *g, tino_hook_call *call) {
    bool holds = false;
    tino_status status = TINO_OK;
    if (call->cause == TINO_RUN_START) {
        call->thread = new_token(g, 1);
        status = tino_agent_wait_until(g->world, call->agent, "energy < 50", 0, &holds, NULL);
    } else if (call->thread++ == 1) {
        status = tino_agent_wait(g->world, call->agent, 1, NULL);
    } else {
        return TINO_HOOK_DONE;
    }
    call->text = "not enough memory";
    return status == TINO_OK ? TINO_HOOK_OK : TINO_HOOK_ERROR;
}

static tino_outcome on_call(void *context, tino_hook_call *call) {
    game *g = context;
    if (call->kind == TINO_HOOK_CLOSE)
        return TINO_HOOK_OK;
    if (call->hook == HOOK_WAIT)
        return go_on_waiting(g, call);
    if (call->hook == HOOK_RAISE) {
        call->text = "boom";
        return TINO_HOOK_ERROR;
    }
    size_t length = strlen(g->log);
    snprintf(g->log + length, sizeof g->log - length, "%s%d ", call->kind == TINO_HOOK_EXIT ? "exit" : "enter",
             (int)call->data);
    return TINO_HOOK_OK;
}

static void on_release(void *context, tino_token token) {
    CHECK(token != 0 && --((game *)context)->live_tokens >= 0);
}

static void on_faulted(void *context, tino_agent agent, const char *message) {
    game *g = context;
    CHECK(agent.slot != 0);
    g->faults++;
    g->out_of_memory |= strstr(message, "not enough memory") != NULL;
}

static tino_status create_world(game *g, tino_allocator allocator) {
    tino_named_value alarm = { "alarm", { .type = TINO_BOOLEAN } };
    tino_world_desc desc = { .allocator = allocator, .rate = 10, .variables = { &alarm, 1 } };
    desc.callbacks = (tino_callbacks){ .context = g, .call = on_call, .release = on_release, .faulted = on_faulted };
    return tino_world_create(&desc, &g->world, NULL);
}

static void add_leaf(tino_builder *builder, tino_node_desc node, const tino_transition_desc *transition) {
    tino_builder_open(builder, &node);
    if (transition)
        tino_builder_add(builder, transition);
    tino_builder_close(builder);
}

static tino_status build_guard(tino_allocator allocator, const char *second, tino_behaviour **guard,
                               tino_error *error) {
    const tino_named_value variables[] = {
        { "energy", { .number = 100 } },
        { "mood", { .type = TINO_STRING, .string = "calm" } },
        { "enemy", { .type = TINO_REF } },
    };
    const tino_named_value tired = { "tired", { .number = 20 } };
    tino_builder *builder = tino_builder_create(&(tino_builder_desc){ .allocator = allocator });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_MACHINE,
                                                  .name = "guard",
                                                  .variables = { variables, 3 },
                                                  .constants = { &tired, 1 } });
    tino_builder_add(builder, &(tino_transition_desc){ .messages = NAMES("break"), .action = HOOK_RAISE });
    tino_builder_add(builder, &(tino_transition_desc){ .messages = NAMES("hit"), .to = NAMES(second) });
    add_leaf(builder, (tino_node_desc){ .name = "watch", .run = HOOK_WAIT, .exit = HOOK_NOTE },
             &(tino_transition_desc){ .trigger = TINO_WHEN,
                                      .when.text = "energy < tired or world.alarm and mood == 'calm'",
                                      .to = NAMES(second) });
    add_leaf(builder, (tino_node_desc){ .name = second, .enter = HOOK_NOTE },
             &(tino_transition_desc){ .trigger = TINO_AFTER, .duration.number = 200, .to = NAMES("watch") });
    tino_builder_close(builder);
    return tino_builder_finish(builder, guard, error);
}

static tino_status build_hero(tino_allocator allocator, tino_behaviour **hero) {
    const tino_named_value energy = { "energy", { .number = 60 } };
    tino_builder *builder = tino_builder_create(&(tino_builder_desc){ .allocator = allocator });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_STACK, .name = "hero", .variables = { &energy, 1 } });
    add_leaf(builder, (tino_node_desc){ .kind = TINO_ACTION, .name = "free", .run = HOOK_WAIT },
             &(tino_transition_desc){ .trigger = TINO_NEEDS, .when.text = "energy < 60", .to = NAMES("fight") });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_ACTION, .name = "fight" });
    for (int i = 0; i < 10; i++) {
        char name[16];
        char when[32];
        snprintf(name, sizeof name, "blow%d", i);
        snprintf(when, sizeof when, "energy <= %d", 10 * i);
        add_leaf(builder, (tino_node_desc){ .kind = TINO_RULE, .name = name, .when.text = when, .cooldown.number = 1 },
                 NULL);
    }
    tino_builder_close(builder);
    tino_builder_close(builder);
    return tino_builder_finish(builder, hero, NULL);
}

static bool is_in(const game *g, tino_agent agent, const char *state) {
    const char *name = tino_agent_state(g->world, agent);
    return name && strcmp(name, state) == 0;
}

static tino_status take_steps(const game *g, int count) {
    for (int i = 0; i < count; i++)
        TINO_TRY(tino_world_step(g->world, NULL));
    return g->out_of_memory ? TINO_NO_MEMORY : TINO_OK;
}

static tino_agent start_guard(game *g) {
    tino_behaviour *guard = NULL;
    tino_agent agent = { 0 };
    CHECK(create_world(g, (tino_allocator){ 0 }) == TINO_OK);
    CHECK(build_guard((tino_allocator){ 0 }, "flee", &guard, NULL) == TINO_OK);
    CHECK(tino_world_spawn(g->world, guard, NULL, &agent, NULL) == TINO_OK);
    tino_behaviour_release(guard);
    return agent;
}

TEST(a_write_takes_a_transition_in_the_next_step) {
    game g = { 0 };
    tino_agent agent = start_guard(&g);
    CHECK(tino_agent_set_number(g.world, agent, tino_world_symbol(g.world, "energy"), 19));
    CHECK(is_in(&g, agent, "watch"));
    CHECK(take_steps(&g, 1) == TINO_OK && is_in(&g, agent, "flee"));
    CHECK(strcmp(g.log, "exit0 enter0 ") == 0 && tino_world_stats(g.world).transitions == 1);
    tino_world_destroy(g.world);
}

TEST(a_token_reaches_the_hook_and_is_released_once) {
    game g = { 0 };
    tino_agent agent = start_guard(&g);
    tino_message_id cancelled = 0;
    CHECK(tino_world_send(g.world, agent, &(tino_message){ .name = "hit", .data = new_token(&g, 5) }, &cancelled,
                          NULL) == TINO_OK);
    CHECK(tino_world_send(g.world, agent, &(tino_message){ .name = "hit.fire", .data = new_token(&g, 7) }, NULL,
                          NULL) == TINO_OK);
    CHECK(tino_world_send(g.world, agent, &(tino_message){ .name = "", .data = new_token(&g, 8) }, NULL, NULL) ==
          TINO_MISUSE);
    CHECK(tino_world_send(g.world, agent, &(tino_message){ .name = "late", .data = new_token(&g, 9), .delay = 500 },
                          NULL, NULL) == TINO_OK);
    CHECK(tino_world_cancel(g.world, cancelled) && !tino_world_cancel(g.world, cancelled));
    CHECK(take_steps(&g, 1) == TINO_OK && strcmp(g.log, "exit0 enter7 ") == 0 && g.live_tokens == 1);
    tino_world_destroy(g.world);
    CHECK(g.live_tokens == 0);
}

TEST(a_stale_handle_is_exposed) {
    game g = { 0 };
    tino_agent old = start_guard(&g);
    const tino_behaviour *guard = tino_agent_behaviour(g.world, old);
    tino_agent_despawn(g.world, old);
    tino_agent fresh = { 0 };
    CHECK(tino_world_spawn(g.world, guard, NULL, &fresh, NULL) == TINO_OK && fresh.slot == old.slot);
    tino_value value = { .number = 1 };
    tino_symbol energy = tino_world_symbol(g.world, "energy");
    CHECK(!tino_agent_alive(g.world, old) && !tino_agent_state(g.world, old) &&
          !tino_agent_get(g.world, old, energy, &value));
    CHECK(tino_agent_set(g.world, old, energy, &value, NULL) == TINO_MISUSE);
    CHECK(tino_agent_id(g.world, fresh) == 2);
    tino_world_destroy(g.world);
}

TEST(an_error_in_a_hook_pauses_its_agent) {
    game g = { 0 };
    tino_agent agent = start_guard(&g);
    tino_reply reply;
    CHECK(tino_world_call(g.world, agent, &(tino_message){ .name = "break" }, &reply, NULL) == TINO_OK &&
          reply.handled);
    CHECK(g.faults == 1 && strcmp(tino_agent_fault(g.world, agent), "agent 1 (guard) in 'watch': boom") == 0);
    CHECK(tino_world_call(g.world, agent, &(tino_message){ .name = "hit" }, &reply, NULL) == TINO_OK && reply.queued);
    CHECK(tino_agent_resume(g.world, agent) && take_steps(&g, 1) == TINO_OK && is_in(&g, agent, "flee"));
    tino_world_destroy(g.world);
}

TEST(a_mistake_in_a_definition_names_its_place) {
    tino_builder *builder = tino_builder_create(NULL);
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_MACHINE, .name = "door" });
    add_leaf(builder, (tino_node_desc){ .name = "open" },
             &(tino_transition_desc){ .source = { "door.c", 12 }, .messages = NAMES("push"), .to = NAMES("opne") });
    tino_builder_close(builder);
    tino_behaviour *door = NULL;
    tino_error error;
    CHECK(tino_builder_finish(builder, &door, &error) == TINO_BAD_DEF && !door);
    CHECK(strcmp(error.message, "door.c:12: 'door' has no state 'opne'; did you mean 'open'?") == 0);
}

// Every part of the engine, with each allocation refused in turn ------------------------------------------------------

typedef struct {
    tino_behaviour *guard, *captain, *new_guard, *hero, *new_hero;
} cast;

static tino_status define_cast(cast *c, tino_allocator allocator) {
    const tino_named_value mood = { "mood", { .type = TINO_STRING, .string = "stern" } };
    TINO_TRY(build_guard(allocator, "flee", &c->guard, NULL));
    TINO_TRY(build_guard(allocator, "hide", &c->new_guard, NULL));
    TINO_TRY(build_hero(allocator, &c->hero));
    TINO_TRY(build_hero(allocator, &c->new_hero));
    return tino_behaviour_variant(c->guard, &(tino_variant_desc){ .name = "captain", .variables = { &mood, 1 } },
                                  &c->captain, NULL);
}

static tino_status play_scene(game *g, const cast *c) {
    tino_agent guard = { 0 };
    tino_agent captain = { 0 };
    tino_agent hero = { 0 };
    TINO_TRY(tino_world_spawn(g->world, c->guard, NULL, &guard, NULL));
    const tino_named_value enemy = { "enemy", { .type = TINO_REF, .agent = guard } };
    TINO_TRY(tino_world_spawn(g->world, c->captain, &(tino_spawn_desc){ .variables = { &enemy, 1 } }, &captain, NULL));
    TINO_TRY(tino_world_spawn(g->world, c->hero, NULL, &hero, NULL));
    TINO_TRY(tino_agent_add_goal(g->world, hero, "free", new_token(g, 3), NULL));
    TINO_TRY(tino_world_broadcast(g->world, "captain", &(tino_message){ .name = "hit", .data = new_token(g, 4) }, NULL,
                                  NULL));
    TINO_TRY(take_steps(g, 2));
    CHECK(is_in(g, guard, "watch") && is_in(g, captain, "flee") && is_in(g, hero, "blow6"));

    const tino_named_value tired = { "tired", { .number = 101 } };
    TINO_TRY(tino_world_tune(g->world, "guard", (tino_values){ &tired, 1 }, NULL));
    TINO_TRY(take_steps(g, 1));
    CHECK(is_in(g, guard, "flee"));

    const tino_definition fresh[] = { { c->new_guard, new_token(g, 1) }, { c->new_hero, new_token(g, 2) } };
    tino_status status = tino_world_reload(g->world, fresh, TINO_COUNT_OF(fresh), NULL);
    CHECK(is_in(g, captain, status == TINO_OK ? "watch" : "flee") && is_in(g, hero, "blow6"));
    TINO_TRY(status);
    tino_agent_despawn(g->world, guard);
    return take_steps(g, 600);
}

static tino_status whole_scene(tino_allocator allocator) {
    game g = { 0 };
    cast c = { 0 };
    tino_status status = define_cast(&c, allocator);
    if (status == TINO_OK)
        status = create_world(&g, allocator);
    if (status == TINO_OK)
        status = play_scene(&g, &c);
    tino_world_destroy(g.world);
    const tino_behaviour *all[] = { c.guard, c.captain, c.new_guard, c.hero, c.new_hero };
    for (size_t i = 0; i < TINO_COUNT_OF(all); i++)
        tino_behaviour_release(all[i]);
    CHECK(g.live_tokens == 0);
    return status;
}

TEST(every_allocation_may_fail) {
    test_each_allocation(whole_scene);
}

TEST(a_steady_step_allocates_nothing) {
    test_heap heap = { 0 };
    game g = { 0 };
    tino_behaviour *guard = NULL;
    tino_agent agent = { 0 };
    CHECK(create_world(&g, test_allocator(&heap)) == TINO_OK &&
          build_guard((tino_allocator){ 0 }, "flee", &guard, NULL) == TINO_OK);
    CHECK(tino_world_spawn(g.world, guard, NULL, &agent, NULL) == TINO_OK);
    tino_message hit = { .symbol = tino_world_symbol(g.world, "hit"), .delay = 0.3 };
    size_t warmed_up = 0;
    for (int step = 0; step < 20000; step++) {
        warmed_up = step < 10000 ? heap.allocations : warmed_up;
        CHECK(tino_world_send(g.world, agent, &hit, NULL, NULL) == TINO_OK && take_steps(&g, 1) == TINO_OK);
    }
    CHECK(heap.allocations == warmed_up && tino_world_stats(g.world).transitions > 19000);
    tino_world_destroy(g.world);
    tino_behaviour_release(guard);
}
