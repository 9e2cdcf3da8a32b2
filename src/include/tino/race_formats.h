/// Racing's files: circuits, lines, saved laps and pictures. In libtino-formats. `desc` may be NULL, text is
/// appended, and a track or a lap that is read is the caller's to destroy.
#ifndef TINO_RACE_FORMATS_H
#define TINO_RACE_FORMATS_H

#include "tino/race.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Reads CSV rows of x, y, right width and left width, with a header or none. An error names its line.
TINO_API tino_status tino_race_track_parse(const char *bytes, size_t length, const tino_race_track_desc *desc,
                                           tino_race_track **track, tino_error *error);

/// Rows of x,y under a `#` header; with `speeds`, a third column.
TINO_API tino_status tino_race_line_csv(const tino_race_line *line, bool speeds, tino_text *csv, tino_error *error);

/// How to draw a line. It is only borrowed for the call.
typedef struct {
    int size;          ///< the longer side, in pixels; 0 means 1600
    const char *title; ///< may be NULL
} tino_race_png_desc;

/// A PNG of the track and the line, coloured by speed. It is drawn with the allocator of `png`.
TINO_API tino_status tino_race_line_png(const tino_race_line *line, const tino_race_track *track,
                                        const tino_race_png_desc *desc, tino_text *png, tino_error *error);

/// The lap as JSON, which reads back to the same bits. The library's working memory comes from `malloc`.
TINO_API tino_status tino_race_lap_save(const tino_race_lap *lap, tino_text *json, tino_error *error);

/// Reads that JSON. TINO_BAD_DATA if it is damaged, newer than this library, or of another track.
TINO_API tino_status tino_race_lap_restore(const tino_race_track *track, const char *bytes, size_t length,
                                           tino_race_lap **lap, tino_error *error);

/// All that a driver has seen and learnt, as JSON.
TINO_API tino_status tino_race_driver_save(const tino_race_driver *driver, tino_text *json, tino_error *error);

/// Gives that to a driver that was made with the same line and options, which then goes on as the saved one would.
/// TINO_BAD_DATA, and no change, if it is damaged, newer than this library, or of another line.
TINO_API tino_status tino_race_driver_restore(tino_race_driver *driver, const char *bytes, size_t length,
                                              tino_error *error);

/// A timer's count of laps and its lap under way, as JSON. The last finished lap is left out.
TINO_API tino_status tino_race_timer_save(const tino_race_timer *timer, tino_text *json, tino_error *error);

/// Gives that to a timer of the same track. It fails as `tino_race_driver_restore` does.
TINO_API tino_status tino_race_timer_restore(tino_race_timer *timer, const char *bytes, size_t length,
                                             tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
