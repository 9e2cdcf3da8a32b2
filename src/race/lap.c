#include "race/lap.h"

#include "base/error.h"

#include <string.h>

static const double LONGEST_TIME = 1e9; // s

tino_race_lap *tino_lap_create(const tino_race_track *track) {
    size_t splits = track->layout.sector_count * sizeof(tino_race_split);
    size_t speeds = track->layout.corner_count * sizeof(double);
    tino_race_lap *lap = tino_alloc(&track->arena.allocator, 1, sizeof *lap + splits + speeds);
    if (!lap)
        return NULL;
    lap->allocator = track->arena.allocator;
    lap->splits = (tino_race_split *)(lap + 1);
    lap->corner_speeds = (double *)(lap->splits + track->layout.sector_count);
    lap->record = (tino_race_record){ .track = track, .splits = lap->splits, .corner_speeds = lap->corner_speeds };
    return lap;
}

void tino_lap_add_up(tino_race_lap *lap) {
    lap->record.time = lap->record.off_track = 0;
    for (int32_t i = 0; i < tino_sector_count(lap->record.track); i++) {
        lap->record.time += lap->splits[i].time;
        lap->record.off_track += lap->splits[i].off_track;
    }
}

static void fill(tino_race_lap *lap, const tino_race_split *splits, const double *corner_speeds) {
    const tino_race_layout *layout = &lap->record.track->layout;
    memcpy(lap->splits, splits, layout->sector_count * sizeof *splits);
    if (layout->corner_count > 0)
        memcpy(lap->corner_speeds, corner_speeds, layout->corner_count * sizeof *corner_speeds);
    tino_lap_add_up(lap);
}

void tino_lap_assign(tino_race_lap *lap, const tino_race_lap *from) {
    fill(lap, from->splits, from->corner_speeds);
}

void tino_lap_take_times(tino_race_lap *lap, const tino_race_lap *from) {
    for (int32_t i = 0; i < tino_sector_count(lap->record.track); i++) {
        lap->splits[i].time = from->splits[i].time;
        lap->splits[i].off_track = from->splits[i].off_track;
    }
    tino_lap_add_up(lap);
}

tino_status tino_lap_check_track(const tino_race_lap *lap, const tino_race_track *track, tino_error *error) {
    return lap->record.track == track ? TINO_OK : tino_fail(error, TINO_MISUSE, "the lap belongs to another track");
}

static tino_status check_figures(const tino_race_layout *layout, const tino_race_split *splits,
                                 const double *corner_speeds, tino_error *error) {
    for (unsigned i = 0; i < layout->sector_count; i++) {
        if (!(splits[i].across >= 0 && splits[i].across <= 1))
            return tino_fail(error, TINO_BAD_DATA, "sector %u: across must be from 0 to 1", i + 1);
        if (!(splits[i].off_track >= 0 && splits[i].off_track <= splits[i].time && splits[i].time <= LONGEST_TIME))
            return tino_fail(error, TINO_BAD_DATA, "sector %u: off_track must be from 0 to its time, in seconds",
                             i + 1);
    }
    for (unsigned i = 0; i < layout->corner_count; i++) {
        if (!(corner_speeds[i] > 0 && corner_speeds[i] <= TINO_GREATEST_SPEED))
            return tino_fail(error, TINO_BAD_DATA, "corner %u: the speed must be over 0, in m/s", i + 1);
    }
    return TINO_OK;
}

static tino_status create_filled(const tino_race_track *track, const tino_race_split *splits,
                                 const double *corner_speeds, tino_race_lap **lap, tino_error *error) {
    *lap = tino_lap_create(track);
    if (!*lap)
        return tino_no_memory(error);
    fill(*lap, splits, corner_speeds);
    return TINO_OK;
}

tino_status tino_race_lap_create(const tino_race_track *track, const tino_race_split *splits,
                                 const double *corner_speeds, tino_race_lap **lap, tino_error *error) {
    *lap = NULL;
    TINO_TRY(check_figures(&track->layout, splits, corner_speeds, error));
    return create_filled(track, splits, corner_speeds, lap, error);
}

tino_status tino_race_lap_copy(const tino_race_lap *original, tino_race_lap **lap, tino_error *error) {
    return create_filled(original->record.track, original->splits, original->corner_speeds, lap, error);
}

void tino_race_lap_destroy(tino_race_lap *lap) {
    if (lap)
        tino_free(&lap->allocator, lap);
}

const tino_race_record *tino_race_lap_record(const tino_race_lap *lap) {
    return &lap->record;
}
