// Mine: a day at a mine, in C alone. Miners walk a grid and round a rockfall, explain themselves, get bigger sacks by a
// reload, and are saved and restored with a message under way.
#include "miner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MINERS = 3,
};

static const char MAP[] = "########################\n"
                          "#......................#\n"
                          "#...###############....#\n"
                          "#......................#\n"
                          "########################\n";
static const tino_point CART = { 1, 3 }, SEAM = { 22, 3 };
static const tino_cell ROCKFALL = { 14, 3 };

typedef struct {
    tino_world *world;
    tino_behaviour *miner;
    tino_error error;
} mine_game;

// A real game would tell the player, and carry on where it can.
static void check(const mine_game *game, tino_status status) {
    if (status != TINO_OK) {
        fprintf(stderr, "mine: %s\n", game->error.message);
        exit(EXIT_FAILURE);
    }
}

// A game with many agents looks each symbol up once.
static double read_number(tino_world *world, tino_agent agent, const char *name) {
    double number = 0;
    tino_agent_get_number(world, agent, tino_world_symbol(world, name), &number);
    return number;
}

static double ore_in_cart(tino_world *world) {
    tino_value ore = { 0 };
    tino_world_get(world, tino_world_symbol(world, "ore"), &ore);
    return ore.number;
}

// Hooks ---------------------------------------------------------------------------------------------------------------

static tino_outcome outcome_of(const mine_game *game, tino_hook_call *call, tino_status status) {
    call->text = game->error.message;
    return status == TINO_OK ? TINO_HOOK_OK : TINO_HOOK_ERROR;
}

// A `run` asks for a wait, returns, and is called again with the cause of the wait's end.
static tino_outcome walk(mine_game *game, tino_hook_call *call, tino_point to) {
    if (call->kind == TINO_HOOK_CLOSE)
        return TINO_HOOK_OK;
    if (call->cause == TINO_RUN_ARRIVED)
        return TINO_HOOK_DONE;
    tino_destination destination = { .place.point = to };
    return outcome_of(game, call, tino_agent_travel_to(game->world, call->agent, &destination, &game->error));
}

static tino_outcome unload(mine_game *game, tino_hook_call *call) {
    tino_world *world = game->world;
    tino_value ore = { .number = ore_in_cart(world) + floor(read_number(world, call->agent, "load")) };
    tino_agent_set_number(world, call->agent, tino_world_symbol(world, "load"), 0);
    return outcome_of(game, call, tino_world_set(world, tino_world_symbol(world, "ore"), &ore, &game->error));
}

static tino_outcome call_hook(void *context, tino_hook_call *call) {
    mine_game *game = context;
    switch (call->hook) {
    case HOOK_WALK_TO_SEAM:
        return walk(game, call, SEAM);
    case HOOK_WALK_TO_CART:
        return walk(game, call, CART);
    case HOOK_UNLOAD:
        return unload(game, call);
    default: // HOOK_START_BREAK: the whistle's data is the seconds of rest
        tino_agent_set_number(game->world, call->agent, tino_world_symbol(game->world, "pause"), (double)call->data);
        return TINO_HOOK_OK;
    }
}

static void report_fault(void *context, tino_agent agent, const char *message) {
    const mine_game *game = context;
    fprintf(stderr, "miner %d is paused: %s\n", (int)tino_agent_id(game->world, agent), message);
}

// Showing -------------------------------------------------------------------------------------------------------------

static size_t place_on_map(double x, double y) {
    size_t row_length = strcspn(MAP, "\n") + 1;
    return (size_t)lround(y) * row_length + (size_t)lround(x);
}

static void show(const mine_game *game, const char *caption) {
    tino_world *world = game->world;
    char picture[sizeof MAP];
    memcpy(picture, MAP, sizeof MAP);
    picture[place_on_map(CART.x, CART.y)] = 'U';
    picture[place_on_map(SEAM.x, SEAM.y)] = '*';
    if (tino_grid_get(tino_world_grid(world), ROCKFALL.x, ROCKFALL.y) == 0)
        picture[place_on_map(ROCKFALL.x, ROCKFALL.y)] = '%';
    printf("\n%g s: %s. The cart holds %g.\n", (double)tino_world_tick(world) / tino_world_rate(world), caption,
           ore_in_cart(world));
    for (int id = 1; id <= MINERS; id++) {
        tino_agent miner = tino_world_agent(world, id);
        picture[place_on_map(read_number(world, miner, "x"), read_number(world, miner, "y"))] = (char)('0' + id);
        printf("%d: %s%s", id, tino_agent_state(world, miner), id < MINERS ? ", " : "\n");
    }
    fputs(picture, stdout);
}

static void explain(mine_game *game, int id) {
    tino_explanation *explanation;
    check(game, tino_agent_explain(game->world, tino_world_agent(game->world, id), NULL, &explanation, &game->error));
    for (size_t i = 0; i < explanation->count; i++)
        printf("miner %d, %s: %s\n", id, explanation->reasons[i].cause, explanation->reasons[i].why);
    tino_explanation_destroy(explanation);
}

// The day -------------------------------------------------------------------------------------------------------------

static tino_world_desc describe_world(mine_game *game) {
    static const tino_named_value ore = { .name = "ore" };
    return (tino_world_desc){
        .callbacks = { .context = game, .call = call_hook, .faulted = report_fault },
        .variables = { &ore, 1 },
    };
}

static void open_mine(mine_game *game) {
    tino_world_desc desc = describe_world(game);
    tino_grid *grid;
    check(game, miner_define(4, &game->miner, &game->error));
    check(game, tino_world_create(&desc, &game->world, &game->error));
    check(game, tino_grid_parse(MAP, strlen(MAP), NULL, &grid, &game->error));
    check(game, tino_world_set_grid(game->world, grid, &game->error));
    tino_grid_release(grid); // the world is now an owner
    for (int i = 0; i < MINERS; i++) {
        const tino_named_value start[] = {
            { .name = "x", .value.number = CART.x },
            { .name = "y", .value.number = CART.y },
            { .name = "speed", .value.number = 3 + i },
        };
        tino_spawn_desc spawn = { .variables = { start, sizeof start / sizeof start[0] } };
        check(game, tino_world_spawn(game->world, game->miner, &spawn, NULL, &game->error));
    }
}

static void pass_time(mine_game *game, double seconds) {
    uint32_t steps;
    double fraction;
    check(game, tino_world_advance(game->world, seconds, &steps, &fraction, &game->error));
    for (uint32_t i = 0; i < steps; i++)
        check(game, tino_world_step(game->world, &game->error));
}

static void change_sacks(mine_game *game, double sack) {
    tino_behaviour_release(game->miner);
    check(game, miner_define(sack, &game->miner, &game->error));
    check(game, tino_world_reload(game->world, &(tino_definition){ .behaviour = game->miner }, 1, &game->error));
}

// This game's tokens are plain numbers. One whose tokens are pointers would write what they point to.
static tino_status pack(void *context, tino_token token, tino_text *bytes, tino_error *error) {
    (void)context, (void)error;
    tino_text_format(bytes, "%lu", (unsigned long)token);
    return TINO_OK;
}

static tino_status unpack(void *context, const char *bytes, size_t length, tino_token *token, tino_error *error) {
    (void)context, (void)length, (void)error;
    *token = strtoul(bytes, NULL, 10);
    return TINO_OK;
}

static void save_and_restore(mine_game *game) {
    tino_text save = { 0 };
    check(game, tino_world_save(game->world, &(tino_save_desc){ .pack = pack }, &save, &game->error));
    tino_world_destroy(game->world);

    tino_restore_desc desc = {
        .world = describe_world(game),
        .definitions = &(tino_definition){ .behaviour = game->miner },
        .definition_count = 1,
        .unpack = unpack,
    };
    check(game, tino_world_restore(save.data, save.length, &desc, &game->world, &game->error));
    tino_text_free(&save);
}

int main(void) {
    mine_game game = { 0 };
    open_mine(&game);
    pass_time(&game, 2);
    check(&game, tino_grid_block(tino_world_grid(game.world), ROCKFALL.x, ROCKFALL.y, &game.error));
    show(&game, "the roof falls in");

    pass_time(&game, 6);
    show(&game, "they have gone round it");
    explain(&game, 2);

    change_sacks(&game, 10);
    tino_message whistle = { .name = "whistle", .delay = 20, .data = 5 };
    check(&game, tino_world_broadcast(game.world, "miner", &whistle, NULL, &game.error));
    pass_time(&game, 10);
    show(&game, "with bigger sacks");

    save_and_restore(&game);
    pass_time(&game, 12);
    show(&game, "restored, they still hear the whistle");

    pass_time(&game, 30);
    show(&game, "the shift ends");
    tino_world_destroy(game.world);
    tino_behaviour_release(game.miner);
    return EXIT_SUCCESS;
}
