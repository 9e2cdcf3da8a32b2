// Any bytes as a saved driver and a saved timer on a square circuit. One that is restored must go on working.
#include "tino/race_formats.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const tino_race_row SQUARE[] = {
        { 0, 0, 6, 6, 0 }, { 40, 0, 6, 6, 0 }, { 40, 40, 6, 6, 0 }, { 0, 40, 6, 6, 0 }
    };
    static tino_race_track *track;
    static tino_race_line *line;
    if (!track && (tino_race_track_create(SQUARE, 4, NULL, &track, NULL) != TINO_OK ||
                   tino_race_line_fastest(track, NULL, &line, NULL) != TINO_OK))
        abort();
    tino_race_driver *driver;
    tino_race_timer *timer;
    if (tino_race_driver_create(line, NULL, &driver, NULL) != TINO_OK ||
        tino_race_timer_create(track, &timer, NULL) != TINO_OK)
        abort();
    const tino_race_motion car = { .x = 10, .speed = 5 }, rival = { .x = 18, .speed = 2 };
    if (tino_race_driver_restore(driver, (const char *)bytes, length, NULL) == TINO_OK &&
        !isfinite(tino_race_driver_control(driver, &car, &rival, 1, 0.1).steer))
        abort();
    if (tino_race_timer_restore(timer, (const char *)bytes, length, NULL) == TINO_OK)
        tino_race_timer_update(timer, &car, 0.1);
    tino_race_timer_destroy(timer);
    tino_race_driver_destroy(driver);
    return 0;
}
