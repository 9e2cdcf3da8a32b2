// The autopilot, alone on the track in the built-in physics.
#include "race/autopilot.h"

#include "base/error.h"
#include "race/line.h"

static const double STEP = 1.0 / 100;   // s
static const double GRASS = 0.6;        // of the grip
static const double RUN_UP = 60;        // widths before the start line, from where a flying lap starts at rest
static const double PATIENCE = 30;      // s without getting further, after which a lap is given up
static const double LONGEST_LAP = 7200; // s

static tino_race_motion starting_place(const tino_race_lap *lap) {
    const tino_race_track *track = lap->record.track;
    if (!track->layout.closed)
        return tino_race_track_place(track, 0, 0);
    // It starts before a corner, which then sets its speed as it would on any lap.
    double distance = track->layout.length;
    int32_t corner = tino_track_corner_before(track, distance);
    if (corner >= 0)
        distance = track->layout.corners[corner].entry;
    return tino_race_track_place(track, greater(distance - RUN_UP * track->mean_width, track->layout.length / 10), 0);
}

bool tino_autopilot_test(tino_race_autopilot *autopilot, tino_race_lap *lap, tino_lap_watcher watch, void *context) {
    const tino_race_timing *timing = tino_race_timer_timing(autopilot->timer);
    tino_lap_assign(autopilot->guide, lap);
    tino_autopilot_study_guide(autopilot);
    tino_timer_reset(autopilot->timer);
    tino_race_motion car = starting_place(lap);
    double furthest = -INFINITY, waited = 0;
    while (timing->laps == 0) {
        tino_race_controls controls = tino_race_autopilot_control(autopilot, &car, STEP);
        bool timed = timing->distance >= 0;
        if (waited > PATIENCE || timing->time > LONGEST_LAP || (watch && timed && !watch(context, &car)))
            return false;
        waited = timing->distance > furthest ? 0 : waited + STEP;
        furthest = waited == 0 ? timing->distance + autopilot->car.length : furthest;
        tino_race_move(&autopilot->car, &car, controls, timing->on_track ? 1 : GRASS, STEP);
    }
    if (!timing->last)
        return false;
    tino_lap_take_times(lap, timing->last);
    return true;
}

// The way that the car went -------------------------------------------------------------------------------------------

typedef struct {
    tino_allocator allocator;
    double spacing;
    TINO_ARRAY(vec) points;
    TINO_ARRAY(double) speeds;
    bool out_of_memory;
} trace;

static bool note_step(void *context, const tino_race_motion *car) {
    trace *way = context;
    if (way->points.count > 0 &&
        vec_distance(position_of(car), way->points.items[way->points.count - 1]) < way->spacing)
        return true;
    way->out_of_memory = !TINO_PUSH(&way->allocator, &way->points, position_of(car)) ||
                         !TINO_PUSH(&way->allocator, &way->speeds, car->speed);
    return !way->out_of_memory;
}

// Gives each of the line's points the speed of the nearest traced one. Both run the same way from the same start.
static void take_speeds(tino_race_line *line, const trace *way) {
    const vec *traced = way->points.items;
    uint32_t near = 0;
    for (int32_t i = 0; i < line->curve.count && near < way->speeds.count; i++) {
        vec point = line->curve.points[i];
        while (near + 1 < way->points.count &&
               vec_distance(traced[near + 1], point) < vec_distance(traced[near], point))
            near++;
        line->speeds[i] = way->speeds.items[near];
    }
}

static tino_status drive_line(tino_race_autopilot *autopilot, tino_race_lap *lap, trace *way, tino_race_line **line,
                              tino_error *error) {
    if (!tino_autopilot_test(autopilot, lap, note_step, way))
        return way->out_of_memory ? tino_no_memory(error)
                                  : tino_fail(error, TINO_NOT_FOUND, "the autopilot does not get round the track");
    // A lap does not end quite where it began, so its last points give way to a gentle join.
    const uint32_t join = 4;
    if (autopilot->track->layout.closed && way->points.count > 2 * join)
        way->points.count -= join;
    const tino_race_line_desc desc = { .car = &autopilot->car };
    TINO_TRY(tino_race_line_through(autopilot->track, way->points.items, way->points.count, &desc, line, error));
    take_speeds(*line, way);
    (*line)->path.lap_time = lap->record.time;
    return TINO_OK;
}

tino_status tino_race_line_driven(const tino_race_track *track, const tino_race_autopilot_desc *desc,
                                  tino_race_line **line, tino_error *error) {
    tino_race_autopilot *autopilot;
    tino_race_lap *lap;
    *line = NULL;
    TINO_TRY(tino_race_autopilot_create(track, desc, &autopilot, error));
    trace way = { .allocator = track->arena.allocator, .spacing = autopilot->car.turn_radius / 2 };
    tino_status status = tino_race_lap_copy(autopilot->guide, &lap, error);
    if (status == TINO_OK)
        status = drive_line(autopilot, lap, &way, line, error);
    tino_free(&way.allocator, way.points.items);
    tino_free(&way.allocator, way.speeds.items);
    tino_race_lap_destroy(lap);
    tino_race_autopilot_destroy(autopilot);
    return status;
}
