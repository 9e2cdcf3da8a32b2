// Places from C, with no Lua.
#include "test.h"

#include "base/error.h"
#include "tino/places.h"

#include <math.h>
#include <string.h>

enum {
    CROWD = 40, // enough for the index to grow
    RUN_HOOK = 1,
};

typedef struct {
    tino_allocator allocator;
    tino_world *world;
    tino_grid *grid;
    tino_behaviour *first, *second;
    tino_point flag; // the game's own place
    tino_run_cause ending;
    int tokens;   // that the core holds
    bool starved; // a hook, or the agent, ran out of memory
} game;

static bool locate_flag(void *context, tino_token place, tino_point *point) {
    (void)place;
    *point = ((game *)context)->flag;
    return true;
}

static tino_outcome travel_to_flag(void *context, tino_hook_call *call) {
    game *g = context;
    if (call->cause != TINO_RUN_START) {
        g->ending = call->cause;
        return TINO_HOOK_DONE;
    }
    tino_destination flag = { .place.point = g->flag, .locate = locate_flag, .token = 1 };
    g->tokens++;
    g->starved |= tino_agent_travel_to(g->world, call->agent, &flag, NULL) != TINO_OK;
    return TINO_HOOK_OK;
}

static void count_release(void *context, tino_token token) {
    (void)token;
    ((game *)context)->tokens--;
}

static void note_fault(void *context, tino_agent agent, const char *message) {
    (void)agent;
    ((game *)context)->starved |= strstr(message, "not enough memory") != NULL;
}

static tino_status define(game *g, const char *name, const tino_body_desc *body, tino_hook run,
                          tino_behaviour **behaviour) {
    tino_builder *builder = tino_builder_create(&(tino_builder_desc){ .allocator = g->allocator });
    tino_builder_open(builder, &(tino_node_desc){ .kind = TINO_MACHINE, .name = name, .body = body });
    tino_builder_open(builder, &(tino_node_desc){ .name = "idle", .run = run });
    tino_builder_close(builder);
    tino_builder_close(builder);
    return tino_builder_finish(builder, behaviour, NULL);
}

static tino_status open_game(game *g, const char *map) {
    tino_callbacks callbacks = {
        .context = g, .call = travel_to_flag, .release = count_release, .faulted = note_fault
    };
    TINO_TRY(tino_world_create(&(tino_world_desc){ g->allocator, callbacks, .rate = 1 }, &g->world, NULL));
    TINO_TRY(tino_grid_parse(map, strlen(map), &(tino_grid_map_desc){ .allocator = g->allocator }, &g->grid, NULL));
    return tino_world_set_grid(g->world, g->grid, NULL);
}

static tino_status play(tino_allocator allocator, tino_status (*script)(game *g)) {
    game g = { .allocator = allocator };
    tino_status status = script(&g);
    tino_grid_release(g.grid);
    tino_world_destroy(g.world);
    tino_behaviour_release(g.first);
    tino_behaviour_release(g.second);
    CHECK(g.tokens == 0);
    return status;
}

static tino_status spawn_at(game *g, const tino_behaviour *behaviour, double x, tino_agent *agent) {
    tino_named_value place = { "x", { .number = x } };
    return tino_world_spawn(g->world, behaviour, &(tino_spawn_desc){ .variables = { &place, 1 } }, agent, NULL);
}

static tino_status take_steps(game *g, int count) {
    for (int i = 0; i < count; i++)
        TINO_TRY(tino_world_step(g->world, NULL));
    return g->starved ? TINO_NO_MEMORY : TINO_OK;
}

static double number(const game *g, tino_agent agent, const char *name) {
    double value = NAN;
    CHECK(tino_agent_get_number(g->world, agent, tino_world_find_symbol(g->world, name), &value));
    return value;
}

static tino_status look_and_shout(game *g) {
    tino_sense_desc sense = { .name = "foe", .kind = "thief", .range.text = "2 * speed" };
    tino_agent guard, thieves[CROWD], found[2];
    TINO_TRY(open_game(g, "...#...."));
    TINO_TRY(define(g, "guard", &(tino_body_desc){ 3, &sense, 1 }, 0, &g->first));
    TINO_TRY(define(g, "thief", &(tino_body_desc){ 0 }, 0, &g->second));
    TINO_TRY(spawn_at(g, g->first, 4, &guard));
    for (int i = 0; i < CROWD; i++)
        TINO_TRY(spawn_at(g, g->second, i == 0 ? 2 : 6 + i, &thieves[i]));

    size_t count = 0;
    tino_area area = { .centre.agent = guard, .radius = 4 };
    TINO_TRY(tino_world_near(g->world, &area, SIZE_MAX, found, 2, &count, NULL));
    CHECK(count == 3 && found[0].slot == thieves[0].slot && found[1].slot == thieves[1].slot);
    g->tokens++;
    TINO_TRY(tino_world_broadcast_near(g->world, &area, &(tino_message){ .name = "halt", .data = 1 }, NULL, NULL));
    TINO_TRY(take_steps(g, 2)); // a look that has no memory is made again
    CHECK(tino_world_stats(g->world).delivered == 4);
    CHECK(number(g, guard, "foe_dist") == 3 && number(g, guard, "foe_x") == 7);
    g->tokens++;
    return tino_world_broadcast_near(g->world, &area, &(tino_message){ .name = "late", .data = 1 }, NULL, NULL);
}

static tino_status look_and_shout_job(tino_allocator allocator) {
    return play(allocator, look_and_shout);
}

TEST(senses_neighbours_and_broadcasts_work_from_c_whichever_allocation_fails) {
    test_each_allocation(look_and_shout_job);
}

static tino_status gain_a_body_and_travel(game *g) {
    tino_agent agent;
    TINO_TRY(open_game(g, "....\n.##.\n...."));
    TINO_TRY(define(g, "scout", NULL, 0, &g->first));
    TINO_TRY(define(g, "scout", &(tino_body_desc){ .speed = 1 }, RUN_HOOK, &g->second));
    TINO_TRY(tino_world_spawn(g->world, g->first, NULL, &agent, NULL));
    CHECK(tino_agent_halt(g->world, agent, NULL) == TINO_MISUSE);
    TINO_TRY(tino_world_reload(g->world, &(tino_definition){ g->second, 0 }, 1, NULL));

    g->flag = (tino_point){ 3, 0 };
    TINO_TRY(take_steps(g, 1));
    tino_point next;
    CHECK(tino_agent_route(g->world, agent, &next, 1) == 2 && next.x == 2);
    g->flag.y = 2;
    TINO_TRY(tino_grid_block(g->grid, 3, 1, NULL));
    TINO_TRY(take_steps(g, 8)); // six to walk, one to be told, and one for a plan that has no memory
    CHECK(g->ending == TINO_RUN_ARRIVED && number(g, agent, "x") == 3 && number(g, agent, "y") == 2);

    g->tokens += 2;
    tino_destination wall = { .place.point = { 1, 1 }, .locate = locate_flag, .token = 1 };
    tino_destination home = { .locate = locate_flag, .token = 1 };
    CHECK(tino_agent_move_to(g->world, agent, &wall, NULL) != TINO_OK);
    return tino_agent_move_to(g->world, agent, &home, NULL);
}

static tino_status travel_job(tino_allocator allocator) {
    return play(allocator, gain_a_body_and_travel);
}

TEST(walks_work_from_c_whichever_allocation_fails) {
    test_each_allocation(travel_job);
}

static tino_status walk_steadily(game *g) {
    const test_heap *heap = g->allocator.context;
    tino_agent agent;
    TINO_TRY(open_game(g, "................"));
    TINO_TRY(define(g, "walker", &(tino_body_desc){ 1, &(tino_sense_desc){ .name = "other" }, 1 }, 0, &g->first));
    for (int i = 0; i < CROWD; i++) {
        TINO_TRY(spawn_at(g, g->first, i / (double)CROWD, &agent));
        TINO_TRY(tino_agent_move_to(g->world, agent, &(tino_destination){ .place.point.x = 15 }, NULL));
    }
    TINO_TRY(take_steps(g, 2));
    size_t allocations = heap->allocations;
    TINO_TRY(take_steps(g, 10));
    CHECK(heap->allocations == allocations && number(g, agent, "x") > 12);
    return TINO_OK;
}

TEST(a_steady_step_of_walking_and_sensing_allocates_nothing) {
    test_heap heap = { 0 };
    CHECK(play(test_allocator(&heap), walk_steadily) == TINO_OK);
}
