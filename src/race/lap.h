// Laps and timers from the inside.
#ifndef TINO_RACE_LAP_H
#define TINO_RACE_LAP_H

#include "race/track.h"

static const double TINO_GREATEST_SPEED = 1e6; ///< m/s, in a lap's record

struct tino_race_lap {
    tino_race_record record;
    tino_allocator allocator;
    tino_race_split *splits;
    double *corner_speeds;
};

typedef struct {
    double way, time;
} tino_corner_total;

typedef struct {
    bool located;
    int64_t cell; ///< counts on from lap to lap; negative before the start line
    vec position;
    bool started; ///< it has reached the start line
    bool whole;   ///< every crossing of this lap was seen
    double until_search;
} tino_progress;

struct tino_race_timer {
    tino_race_timing timing;
    tino_allocator allocator;
    const tino_race_track *track;
    tino_progress car;
    tino_race_lap *current, *last;
    tino_corner_total corners[];
};

/// A lap of zeros, or NULL.
tino_race_lap *tino_lap_create(const tino_race_track *track);

/// Both are of one track.
void tino_lap_assign(tino_race_lap *lap, const tino_race_lap *from);

/// Copies the times alone.
void tino_lap_take_times(tino_race_lap *lap, const tino_race_lap *from);

/// Sets the lap's times from its splits.
void tino_lap_add_up(tino_race_lap *lap);

/// TINO_MISUSE unless the lap is of this very track.
tino_status tino_lap_check_track(const tino_race_lap *lap, const tino_race_track *track, tino_error *error);

static inline int32_t tino_sector_count(const tino_race_track *track) {
    return (int32_t)track->layout.sector_count;
}

/// The guide point that ends a sector. `sector` wraps round a circuit; -1 on an open road gives the start's middle.
static inline vec tino_lap_guide_point(const tino_race_lap *lap, int32_t sector) {
    const tino_race_track *track = lap->record.track;
    const tino_race_interface *interfaces = track->layout.interfaces;
    if (sector < 0 && !track->layout.closed)
        return vec_mix(interfaces[0].right, interfaces[0].left, 0.5);
    sector = wrap_index(sector, tino_sector_count(track), track->layout.closed);
    return vec_mix(interfaces[sector + 1].right, interfaces[sector + 1].left, lap->splits[sector].across);
}

/// Makes the timer as it was when new.
void tino_timer_reset(tino_race_timer *timer);

/// How far along the centre line the car is, within its lap.
double tino_timer_lap_distance(const tino_race_timer *timer);

#endif
