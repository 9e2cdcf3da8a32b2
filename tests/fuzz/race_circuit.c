// Any bytes as a circuit file. A small track that loads also gets a line, a driver and a timer.
#include "tino/race_formats.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static const double LONGEST_DRIVEN = 200; // m, to keep each run short

static void drive(const tino_race_track *track, const tino_race_line *line) {
    const double dt = 0.05;
    tino_race_driver *driver = NULL;
    tino_race_timer *timer = NULL;
    if (tino_race_driver_create(line, NULL, &driver, NULL) != TINO_OK ||
        tino_race_timer_create(track, &timer, NULL) != TINO_OK)
        abort();
    tino_race_motion car = tino_race_track_place(track, 0, 0), parked = tino_race_track_place(track, 20, 0);
    for (int step = 0; step < 200; step++) {
        tino_race_move(NULL, &car, tino_race_driver_control(driver, &car, &parked, 1, dt), 1, dt);
        if (!isfinite(car.x + car.y))
            abort();
        tino_race_timer_update(timer, &car, dt);
    }
    tino_race_timer_destroy(timer);
    tino_race_driver_destroy(driver);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    tino_race_track *track;
    tino_race_line *line = NULL;
    if (tino_race_track_parse((const char *)bytes, length, NULL, &track, NULL) != TINO_OK)
        return 0;
    if (tino_race_track_layout(track)->length < LONGEST_DRIVEN &&
        tino_race_line_fastest(track, NULL, &line, NULL) == TINO_OK)
        drive(track, line);
    tino_race_line_destroy(line);
    tino_race_track_destroy(track);
    return 0;
}
