// Any bytes as a saved lap of a square circuit. One that loads must save and load again.
#include "tino/race_formats.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const tino_race_row SQUARE[] = {
        { 0, 0, 6, 6, 0 }, { 40, 0, 6, 6, 0 }, { 40, 40, 6, 6, 0 }, { 0, 40, 6, 6, 0 }
    };
    tino_race_track *track;
    tino_race_lap *lap, *again = NULL;
    tino_text json = { 0 };
    if (tino_race_track_create(SQUARE, 4, NULL, &track, NULL) != TINO_OK)
        abort();
    if (tino_race_lap_restore(track, (const char *)bytes, length, &lap, NULL) == TINO_OK &&
        (tino_race_lap_save(lap, &json, NULL) != TINO_OK ||
         tino_race_lap_restore(track, json.data, json.length, &again, NULL) != TINO_OK))
        abort();
    tino_text_free(&json);
    tino_race_lap_destroy(again);
    tino_race_lap_destroy(lap);
    tino_race_track_destroy(track);
    return 0;
}
