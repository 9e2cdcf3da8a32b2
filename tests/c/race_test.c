#include "test.h"

#include "base/error.h"
#include "base/random.h"
#include "tino/race_formats.h"

#include <math.h>
#include <string.h>

static const char CIRCUIT[] =
    "# x,y,right,left\n0,0,5,5\n30,0,5,5\n50,10,5,5\n50,30,5,5\n30,40,5,5\n0,40,5,5\n-15,20,5,5\n";

typedef struct {
    tino_race_track *track;
    tino_race_line *line, *driven;
    tino_race_driver *driver;
    tino_race_training *training;
    tino_race_lap *lap;
    tino_text text;
} kit;

static tino_status make_track(kit *made) {
    const tino_race_track_desc desc = { .allocator = made->text.allocator };
    return tino_race_track_parse(CIRCUIT, strlen(CIRCUIT), &desc, &made->track, NULL);
}

static tino_status make_driver(kit *made) {
    TINO_TRY(make_track(made));
    TINO_TRY(tino_race_line_fastest(made->track, &(tino_race_line_desc){ .margin = 1 }, &made->line, NULL));
    TINO_TRY(tino_race_driver_create(made->line, &(tino_race_driver_desc){ .can_reverse = true }, &made->driver, NULL));
    return tino_race_line_csv(made->line, true, &made->text, NULL);
}

static tino_status make_training(kit *made) {
    tino_race_training_options desc = tino_race_default_training();
    desc.population = 4;
    desc.iterations = 2;
    TINO_TRY(make_track(made));
    TINO_TRY(tino_race_training_create(made->track, &desc, &made->training, NULL));
    TINO_TRY(tino_race_lap_save(tino_race_training_standing(made->training)->best, &made->text, NULL));
    TINO_TRY(tino_race_lap_restore(made->track, made->text.data, made->text.length, &made->lap, NULL));
    return tino_race_line_driven(made->track, &(tino_race_autopilot_desc){ .lap = made->lap }, &made->driven, NULL);
}

static tino_status put_away(kit *made, tino_status status) {
    tino_text_free(&made->text);
    tino_race_lap_destroy(made->lap);
    tino_race_training_destroy(made->training);
    tino_race_driver_destroy(made->driver);
    tino_race_line_destroy(made->driven);
    tino_race_line_destroy(made->line);
    tino_race_track_destroy(made->track);
    return status;
}

static tino_status driver_job(tino_allocator allocator) {
    kit made = { .text.allocator = allocator };
    return put_away(&made, make_driver(&made));
}

static tino_status training_job(tino_allocator allocator) {
    kit made = { .text.allocator = allocator };
    return put_away(&made, make_training(&made));
}

TEST(race_survives_each_failed_allocation) {
    test_each_allocation(driver_job);
    test_each_allocation(training_job);
}

TEST(training_is_sliced_and_allocates_nothing) {
    test_heap heap = { 0 };
    kit made = { .text.allocator = test_allocator(&heap) };
    CHECK(make_training(&made) == TINO_OK);
    size_t allocations = heap.allocations;
    CHECK(tino_race_training_advance(made.training, 1) == TINO_PENDING);
    CHECK(tino_race_training_advance(made.training, 5) == TINO_OK);
    CHECK(tino_race_training_standing(made.training)->iteration == 2);
    CHECK(heap.allocations == allocations);
    put_away(&made, TINO_OK);
}

TEST(a_driver_laps_from_c_and_allocates_nothing) {
    const double dt = 1.0 / 60;
    test_heap heap = { 0 };
    kit made = { .text.allocator = test_allocator(&heap) };
    tino_race_timer *timer = NULL;
    CHECK(make_driver(&made) == TINO_OK && tino_race_timer_create(made.track, &timer, NULL) == TINO_OK);
    size_t allocations = heap.allocations;
    tino_race_motion car = tino_race_track_place(made.track, 0, 0);
    for (int step = 0; step < 30 / dt; step++) {
        tino_race_move(NULL, &car, tino_race_driver_control(made.driver, &car, NULL, 0, dt), 1, dt);
        tino_race_timer_update(timer, &car, dt);
    }
    const tino_race_lap *last = tino_race_timer_timing(timer)->last;
    CHECK(last && tino_race_lap_record(last)->off_track == 0);
    CHECK(tino_race_lap_record(last)->time < 1.06 * tino_race_line_path(made.line)->lap_time);
    CHECK(heap.allocations == allocations);
    tino_race_timer_destroy(timer);
    put_away(&made, TINO_OK);
}

// Often zero, and otherwise of any size up to a billion.
static double wild(tino_random *random) {
    const double sizes[] = { 0, 1e-300, 1, 3, 50, 50, 1e4, 1e9 };
    return sizes[tino_random_up_to(random, 7)] * (2 * tino_random_unit(random) - 1);
}

static tino_race_motion wild_motion(tino_random *random) {
    double figures[6];
    for (int i = 0; i < 6; i++)
        figures[i] = i >= 4 && tino_random_up_to(random, 1) ? NAN : wild(random);
    return (tino_race_motion){ figures[0], figures[1], figures[2], figures[3], figures[4], figures[5] };
}

static bool are_usable(tino_race_controls controls) {
    return fabs(controls.steer) <= 1 && controls.throttle >= 0 && controls.throttle <= 1 && controls.brake >= 0 &&
           controls.brake <= 1;
}

TEST(any_finite_motion_gets_usable_controls) {
    kit made = { 0 };
    tino_race_autopilot *autopilot = NULL;
    CHECK(make_driver(&made) == TINO_OK && tino_race_autopilot_create(made.track, NULL, &autopilot, NULL) == TINO_OK);
    tino_random random = tino_random_seeded(8);
    for (int i = 0; i < 20000; i++) {
        tino_race_motion cars[4];
        for (int k = 0; k < 4; k++)
            cars[k] = wild_motion(&random);
        double dt = fmin(fabs(wild(&random)), 3600);
        tino_race_driver_set_tactic(made.driver, (tino_race_tactic)tino_random_up_to(&random, TINO_RACE_RECOVER));
        CHECK(are_usable(tino_race_driver_control(made.driver, cars, cars + 1, 3, dt)));
        CHECK(are_usable(tino_race_autopilot_control(autopilot, cars, dt)));
    }
    tino_race_autopilot_destroy(autopilot);
    put_away(&made, TINO_OK);
}
