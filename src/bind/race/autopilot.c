// Autopilots, and the training that `track:train` steps through.
#include "bind/race/race.h"

#include <math.h>

static const tino_lua_class AUTOPILOT, TRAINING;

tino_race_autopilot_desc tino_lua_race_autopilot_options(lua_State *L, int index, tino_race_car *car) {
    static const char *const BRAKING[] = { "checkpoints", "line", NULL };
    *car = tino_lua_race_car(L, index);
    double blend = tino_lua_number_option(L, index, "blend", 1);
    if (!(blend >= 0 && blend <= 1))
        tino_lua_raise(L, "blend must be from 0 to 1, got %g", blend);
    int braking = tino_lua_choice_option(L, index, "braking", TINO_RACE_BY_CHECKPOINTS, BRAKING);
    return (tino_race_autopilot_desc){ .car = car, .braking = (tino_race_braking)braking, .damping = 1 - blend };
}

static int l_autopilot(lua_State *L) {
    static const char *const OPTIONS[] = { TINO_AUTOPILOT_OPTIONS, "lap", NULL };
    const tino_race_track *track = tino_lua_to_object(L, 1, &tino_lua_race_track_class);
    if (!track)
        tino_lua_raise(L, "an autopilot needs a track, got %s", luaL_typename(L, 1));
    tino_lua_check_options(L, 2, OPTIONS);
    tino_race_car car;
    tino_race_autopilot_desc desc = tino_lua_race_autopilot_options(L, 2, &car);
    if (tino_lua_push_option(L, 2, "lap"))
        desc.lap = tino_lua_object(L, -1, &tino_lua_race_lap_class);
    void **owned = tino_lua_new_dependant(L, &AUTOPILOT, 1);
    tino_race_autopilot *autopilot;
    tino_error error;
    tino_lua_check(L, tino_race_autopilot_create(track, &desc, &autopilot, &error), &error);
    *owned = autopilot;
    return 1;
}

static int l_control(lua_State *L) {
    tino_race_autopilot *autopilot = tino_lua_object(L, 1, &AUTOPILOT);
    tino_race_motion car = tino_lua_race_motion(L, 2, "the car", NAN);
    return tino_lua_race_push_controls(L, tino_race_autopilot_control(autopilot, &car, tino_lua_race_step(L, 3)));
}

static int l_learn(lua_State *L) {
    tino_race_autopilot *autopilot = tino_lua_object(L, 1, &AUTOPILOT);
    const tino_race_lap *lap = tino_lua_object(L, 2, &tino_lua_race_lap_class);
    tino_error error;
    tino_lua_check(L, tino_race_autopilot_learn(autopilot, lap, &error), &error);
    return 0;
}

static void destroy_autopilot(void *autopilot) {
    tino_race_autopilot_destroy(autopilot);
}

static const luaL_Reg AUTOPILOT_METHODS[] = { { "control", l_control }, { "learn", l_learn }, { NULL, NULL } };
static const tino_lua_class AUTOPILOT = { .name = "tino.autopilot",
                                          .destroy = destroy_autopilot,
                                          .methods = AUTOPILOT_METHODS };

// Training ------------------------------------------------------------------------------------------------------------

// The list of pointers stays on the stack.
static void read_laps(lua_State *L, int options, tino_race_training_options *desc) {
    if (!tino_lua_push_option(L, options, "laps"))
        return;
    tino_lua_expect(L, -1, LUA_TTABLE, "laps");
    desc->lap_count = lua_rawlen(L, -1);
    const tino_race_lap **laps = lua_newuserdata(L, desc->lap_count * sizeof *laps);
    for (size_t i = 0; i < desc->lap_count; i++) {
        lua_rawgeti(L, -2, (int)i + 1);
        laps[i] = tino_lua_object(L, -1, &tino_lua_race_lap_class);
        lua_pop(L, 1);
    }
    desc->laps = laps;
}

static uint32_t count_option(lua_State *L, const char *name, uint32_t fallback) {
    return (uint32_t)tino_lua_integer_option(L, 2, name, fallback, 0, INT32_MAX);
}

static int l_training(lua_State *L) {
    static const char *const OPTIONS[] = {
        TINO_AUTOPILOT_OPTIONS, "laps",  "population", "iterations",
        "off_track_weight",     "elite", "mutation",   "mutated_points",
        "mutation_reach",       "seed",  "progress",   NULL,
    };
    const tino_race_track *track = tino_lua_object(L, 1, &tino_lua_race_track_class);
    tino_lua_check_options(L, 2, OPTIONS);
    tino_race_car car;
    tino_race_training_options desc = tino_race_default_training();
    desc.autopilot = tino_lua_race_autopilot_options(L, 2, &car);
    desc.population = count_option(L, "population", desc.population);
    desc.iterations = count_option(L, "iterations", desc.iterations);
    desc.mutated_points = count_option(L, "mutated_points", desc.mutated_points);
    desc.off_track_weight = tino_lua_number_option(L, 2, "off_track_weight", desc.off_track_weight);
    desc.elite = tino_lua_number_option(L, 2, "elite", desc.elite);
    desc.mutation = tino_lua_number_option(L, 2, "mutation", desc.mutation);
    desc.mutation_reach = tino_lua_number_option(L, 2, "mutation_reach", desc.mutation_reach);
    desc.seed = (uint64_t)tino_lua_integer_option(L, 2, "seed", (int64_t)desc.seed, INT64_MIN, INT64_MAX);
    read_laps(L, 2, &desc);

    void **owned = tino_lua_new_dependant(L, &TRAINING, 1);
    tino_race_training *training;
    tino_error error;
    tino_status status = tino_race_training_create(track, &desc, &training, &error);
    *owned = training;
    return tino_lua_race_result(L, status, &error, 1);
}

static int l_iterate(lua_State *L) {
    tino_race_training_advance(tino_lua_object(L, 1, &TRAINING), 1);
    return 0;
}

static void set_count(lua_State *L, const char *name, uint32_t count) {
    lua_pushinteger(L, count);
    lua_setfield(L, -2, name);
}

static int l_standing(lua_State *L) {
    const tino_race_standing *standing = tino_race_training_standing(tino_lua_object(L, 1, &TRAINING));
    tino_lua_race_push_owner(L, 1);
    lua_newtable(L);
    set_count(L, "iteration", standing->iteration);
    set_count(L, "iterations", standing->iterations);
    set_count(L, "recorded", standing->recorded);
    tino_lua_race_set(L, -1, "objective", standing->objective);
    tino_lua_race_set(L, -1, "mean_time", standing->mean_time);
    tino_lua_race_push_lap(L, standing->best, -2);
    lua_setfield(L, -2, "best");
    return 1;
}

static void destroy_training(void *training) {
    tino_race_training_destroy(training);
}

static const luaL_Reg TRAINING_METHODS[] = { { "iterate", l_iterate }, { "standing", l_standing }, { NULL, NULL } };
static const tino_lua_class TRAINING = { .name = "tino.training",
                                         .destroy = destroy_training,
                                         .methods = TRAINING_METHODS };

void tino_lua_race_open_autopilots(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = { { "autopilot", l_autopilot }, { "training", l_training }, { NULL, NULL } };
    luaL_setfuncs(L, FUNCTIONS, 0);
    tino_lua_define_class(L, &AUTOPILOT);
    tino_lua_define_class(L, &TRAINING);
    lua_pop(L, 2);
}
