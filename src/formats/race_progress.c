// What a driver and a timer have gathered since they were made, as JSON, so that a saved race goes on exactly.
#include "tino/race_formats.h"

#include "base/error.h"
#include "formats/json.h"
#include "race/driver.h"
#include "race/lap.h"

#include <stddef.h>
#include <string.h>

static const char DRIVER_FORMAT[] = "tino.driver", TIMER_FORMAT[] = "tino.lap_timer";

enum {
    VERSION = 1,
    LARGE = 2000000000, // over any coordinate or speed
    RANDOM_WORDS = 4,
    SECTOR_NUMBERS = 3,
    CORNER_NUMBERS = 2,
};

// Fields --------------------------------------------------------------------------------------------------------------

typedef enum {
    NUMBER,
    SECONDS_TO, // infinite, and null in JSON, if there is nothing to come to
    FLAG,
} field_kind;

/// A list of these ends with a NULL name.
typedef struct {
    const char *name;
    size_t offset;
    field_kind kind;
    double least, most;
} field;

#define DRIVER(member) offsetof(tino_race_driver, member)
static const field DRIVER_FIELDS[] = {
    { "ahead", DRIVER(view.ahead), SECONDS_TO, -INFINITY, INFINITY },
    { "behind", DRIVER(view.behind), SECONDS_TO, -INFINITY, INFINITY },
    { "faster", DRIVER(view.faster), NUMBER, -INFINITY, INFINITY },
    { "room", DRIVER(view.room), FLAG, 0, 0 },
    { "in_trouble", DRIVER(view.in_trouble), FLAG, 0, 0 },
    { "located", DRIVER(located), FLAG, 0, 0 },
    { "x", DRIVER(self.position.x), NUMBER, -LARGE, LARGE },
    { "y", DRIVER(self.position.y), NUMBER, -LARGE, LARGE },
    { "heading", DRIVER(self.heading), NUMBER, -LARGE, LARGE },
    { "speed", DRIVER(self.speed), NUMBER, 0, LARGE },
    { "slip", DRIVER(self.slip), NUMBER, -LARGE, LARGE },
    { "yaw_rate", DRIVER(self.yaw_rate), NUMBER, -LARGE, LARGE },
    { "station", DRIVER(self.station), NUMBER, -LARGE, LARGE },
    { "lane", DRIVER(lane), NUMBER, -1, 1 },
    { "lane_speed", DRIVER(lane_speed), NUMBER, -LARGE, LARGE },
    { "lane_drift", DRIVER(lane_drift), NUMBER, -LARGE, LARGE },
    { "way_past", DRIVER(way_past), NUMBER, -1, 1 },
    { "until_forecast", DRIVER(until_forecast), NUMBER, -LARGE, LARGE },
    { "rival_pace", DRIVER(rival_pace), NUMBER, -LARGE, LARGE },
    { "passing", DRIVER(passing), FLAG, 0, 0 },
    { "stalled", DRIVER(recovery.stalled), NUMBER, -LARGE, LARGE },
    { "reversing", DRIVER(recovery.reversing), NUMBER, -LARGE, LARGE },
    { "nudging", DRIVER(recovery.nudging), NUMBER, -LARGE, LARGE },
    { "waited", DRIVER(recovery.waited), NUMBER, -LARGE, LARGE },
    { "turn", DRIVER(recovery.turn), NUMBER, -1, 1 },
    { "steer", DRIVER(steer), NUMBER, -LARGE, LARGE },
    { "understeer", DRIVER(understeer), NUMBER, 0, 1 },
    { "confidence", DRIVER(confidence), NUMBER, 0.5, 1 },
    { "lapse", DRIVER(lapse), NUMBER, -1, 1 },
    { "next_lapse", DRIVER(next_lapse), NUMBER, -1, 1 },
    { "until_lapse", DRIVER(until_lapse), NUMBER, -LARGE, LARGE },
    { 0 },
};

#define TIMER(member) offsetof(tino_race_timer, member)
static const field TIMER_FIELDS[] = {
    { "distance", TIMER(timing.distance), NUMBER, -INFINITY, INFINITY },
    { "time", TIMER(timing.time), NUMBER, 0, INFINITY },
    { "off_track", TIMER(timing.off_track), NUMBER, 0, INFINITY },
    { "on_track", TIMER(timing.on_track), FLAG, 0, 0 },
    { "located", TIMER(car.located), FLAG, 0, 0 },
    { "x", TIMER(car.position.x), NUMBER, -LARGE, LARGE },
    { "y", TIMER(car.position.y), NUMBER, -LARGE, LARGE },
    { "started", TIMER(car.started), FLAG, 0, 0 },
    { "whole", TIMER(car.whole), FLAG, 0, 0 },
    { "until_search", TIMER(car.until_search), NUMBER, -LARGE, LARGE },
    { 0 },
};

static json_t *field_json(const field *which, const void *object) {
    const void *place = (const char *)object + which->offset;
    if (which->kind == FLAG)
        return json_boolean(*(const bool *)place);
    return isfinite(*(const double *)place) ? json_real(*(const double *)place) : json_null();
}

// Takes over `root`, which is NULL if there was no memory.
static tino_status write_fields(json_t *root, const field *fields, const void *object, tino_text *json,
                                tino_error *error) {
    for (; fields->name; fields++) {
        if (json_object_set_new(root, fields->name, field_json(fields, object)) != 0)
            json->failed = true;
    }
    tino_json_write(root, JSON_COMPACT, json);
    json_decref(root);
    return json->failed ? tino_no_memory(error) : TINO_OK;
}

static bool read_field(const field *which, const json_t *value, void *object) {
    void *place = (char *)object + which->offset;
    if (which->kind == FLAG) {
        *(bool *)place = json_is_true(value);
        return json_is_boolean(value);
    }
    bool endless = which->kind == SECONDS_TO && json_is_null(value);
    double number = *(double *)place = endless ? INFINITY : json_number_value(value);
    return (endless || json_is_number(value)) && number >= which->least && number <= which->most;
}

static tino_status read_fields(const json_t *root, const char *format, const field *fields, void *object,
                               tino_error *error) {
    if (!tino_json_is_text(json_object_get(root, "format"), format))
        return tino_fail(error, TINO_BAD_DATA, "this is not a saved %s", format + strlen("tino."));
    TINO_TRY(tino_json_check_version(root, VERSION, error));
    for (; fields->name; fields++) {
        if (!read_field(fields, json_object_get(root, fields->name), object))
            return tino_fail(error, TINO_BAD_DATA, "'%s' is missing or out of range", fields->name);
    }
    return TINO_OK;
}

// Drivers -------------------------------------------------------------------------------------------------------------

tino_status tino_race_driver_save(const tino_race_driver *driver, tino_text *json, tino_error *error) {
    json_int_t random[RANDOM_WORDS];
    memcpy(random, driver->random.state, sizeof random);
    json_t *root = json_pack("{sssisisis[IIII]}", "format", DRIVER_FORMAT, "version", VERSION, "points",
                             (int)driver->line->curve.count, "tactic", (int)driver->tactic, "random", random[0],
                             random[1], random[2], random[3]);
    return write_fields(root, DRIVER_FIELDS, driver, json, error);
}

static tino_status read_driver(json_t *root, tino_race_driver *draft, tino_error *error) {
    TINO_TRY(read_fields(root, DRIVER_FORMAT, DRIVER_FIELDS, draft, error));
    json_int_t points, tactic, random[RANDOM_WORDS];
    json_error_t problem;
    if (json_unpack_ex(root, &problem, 0, "{sIsIs[IIII]}", "points", &points, "tactic", &tactic, "random", &random[0],
                       &random[1], &random[2], &random[3]) != 0)
        return tino_fail(error, TINO_BAD_DATA, "%s", problem.text);
    if (points != draft->line->curve.count)
        return tino_fail(error, TINO_BAD_DATA, "the driver was saved on another line");
    if (tactic < TINO_RACE_AUTO || tactic > TINO_RACE_RECOVER)
        return tino_fail(error, TINO_BAD_DATA, "'tactic' is out of range");
    draft->tactic = (tino_race_tactic)tactic;
    memcpy(draft->random.state, random, sizeof random);
    return TINO_OK;
}

tino_status tino_race_driver_restore(tino_race_driver *driver, const char *bytes, size_t length, tino_error *error) {
    json_t *root;
    TINO_TRY(tino_json_parse(bytes, length, &root, error));
    tino_race_driver draft = *driver;
    tino_status status = read_driver(root, &draft, error);
    if (status == TINO_OK)
        *driver = draft;
    json_decref(root);
    return status;
}

// Timers --------------------------------------------------------------------------------------------------------------

static size_t count_lap_numbers(const tino_race_timer *timer) {
    const tino_race_layout *layout = &timer->track->layout;
    return (size_t)layout->sector_count * SECTOR_NUMBERS + (size_t)layout->corner_count * CORNER_NUMBERS;
}

// The lap under way as one list: each sector's numbers, and then each corner's.
static double *lap_number(tino_race_timer *timer, size_t index) {
    size_t in_sectors = (size_t)timer->track->layout.sector_count * SECTOR_NUMBERS;
    if (index < in_sectors) {
        tino_race_split *split = &timer->current->splits[index / SECTOR_NUMBERS];
        return (double *[]){ &split->across, &split->time, &split->off_track }[index % SECTOR_NUMBERS];
    }
    tino_corner_total *corner = &timer->corners[(index - in_sectors) / CORNER_NUMBERS];
    return (index - in_sectors) % CORNER_NUMBERS == 0 ? &corner->way : &corner->time;
}

tino_status tino_race_timer_save(const tino_race_timer *timer, tino_text *json, tino_error *error) {
    json_t *lap = json_array();
    for (size_t i = 0; i < count_lap_numbers(timer); i++) {
        if (json_array_append_new(lap, json_real(*lap_number((tino_race_timer *)timer, i))) != 0)
            json->failed = true;
    }
    json_t *root =
        json_pack("{sssisisIsIso}", "format", TIMER_FORMAT, "version", VERSION, "cells", (int)timer->track->cell_count,
                  "cell", (json_int_t)timer->car.cell, "laps", (json_int_t)timer->timing.laps, "lap", lap);
    return write_fields(root, TIMER_FIELDS, timer, json, error);
}

static tino_status check_lap(const json_t *lap, size_t sector_count, tino_error *error) {
    for (size_t i = 0; i < json_array_size(lap); i++) {
        const json_t *value = json_array_get(lap, i);
        bool is_across = i < sector_count * SECTOR_NUMBERS && i % SECTOR_NUMBERS == 0;
        if (!json_is_number(value) || json_number_value(value) < 0 ||
            json_number_value(value) > (is_across ? 1 : LARGE))
            return tino_fail(error, TINO_BAD_DATA, "number %lu of 'lap' is out of range", (unsigned long)i + 1);
    }
    return TINO_OK;
}

static tino_status read_timer(json_t *root, tino_race_timer *timer, tino_error *error) {
    const tino_race_track *track = timer->track;
    tino_race_timer draft = *timer;
    TINO_TRY(read_fields(root, TIMER_FORMAT, TIMER_FIELDS, &draft, error));
    json_int_t cells, cell, laps;
    json_t *lap;
    json_error_t problem;
    if (json_unpack_ex(root, &problem, 0, "{sIsIsIso}", "cells", &cells, "cell", &cell, "laps", &laps, "lap", &lap) !=
        0)
        return tino_fail(error, TINO_BAD_DATA, "%s", problem.text);
    if (cells != track->cell_count || json_array_size(lap) != count_lap_numbers(timer))
        return tino_fail(error, TINO_BAD_DATA, "the timer was saved on another track");
    bool on_track = track->layout.closed ? cell / cells > -LARGE && cell / cells < LARGE : cell >= 0 && cell < cells;
    if (!on_track || laps < 0 || laps > LARGE)
        return tino_fail(error, TINO_BAD_DATA, "'cell' or 'laps' is out of range");
    TINO_TRY(check_lap(lap, track->layout.sector_count, error));
    draft.car.cell = cell;
    draft.timing.laps = (uint32_t)laps;
    draft.timing.sector = draft.car.located ? (uint32_t)track->sector_of_cell[tino_track_row(track, cell)] : 0;
    draft.timing.last = NULL;
    timer->timing = draft.timing;
    timer->car = draft.car;
    for (size_t i = 0; i < json_array_size(lap); i++)
        *lap_number(timer, i) = json_number_value(json_array_get(lap, i));
    return TINO_OK;
}

tino_status tino_race_timer_restore(tino_race_timer *timer, const char *bytes, size_t length, tino_error *error) {
    json_t *root;
    TINO_TRY(tino_json_parse(bytes, length, &root, error));
    tino_status status = read_timer(root, timer, error);
    json_decref(root);
    return status;
}
