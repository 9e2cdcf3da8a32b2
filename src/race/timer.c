// Following a car by the lines that it crosses, and timing it.
#include "race/lap.h"

#include "base/error.h"

#include <string.h>

static const double SEARCH_INTERVAL = 0.25; // s between looks for a car that has left the track
static const double LONGEST_MOVE = 4;       // widths in one update; more is a jump, unless `dt` explains it
static const double FASTEST_MOVE = 20;      // widths a second
static const double LEAST_SPEED = 0.1;      // m/s, recorded for a corner

tino_status tino_race_timer_create(const tino_race_track *track, tino_race_timer **timer, tino_error *error) {
    size_t size = sizeof **timer + track->layout.corner_count * sizeof(tino_corner_total);
    tino_race_timer *made = tino_alloc(&track->arena.allocator, 1, size);
    *timer = NULL;
    if (!made)
        return tino_no_memory(error);
    made->allocator = track->arena.allocator;
    made->track = track;
    made->current = tino_lap_create(track);
    made->last = tino_lap_create(track);
    if (!made->current || !made->last) {
        tino_race_timer_destroy(made);
        return tino_no_memory(error);
    }
    *timer = made;
    return TINO_OK;
}

void tino_race_timer_destroy(tino_race_timer *timer) {
    if (!timer)
        return;
    tino_race_lap_destroy(timer->current);
    tino_race_lap_destroy(timer->last);
    tino_free(&timer->allocator, timer);
}

const tino_race_timing *tino_race_timer_timing(const tino_race_timer *timer) {
    return &timer->timing;
}

void tino_timer_reset(tino_race_timer *timer) {
    timer->timing = (tino_race_timing){ 0 };
    timer->car = (tino_progress){ 0 };
}

static int32_t sector_of(const tino_race_track *track, int64_t cell) {
    return track->sector_of_cell[wrap_index(cell, track->cell_count, track->layout.closed)];
}

double tino_timer_lap_distance(const tino_race_timer *timer) {
    const tino_race_track *track = timer->track;
    int32_t cell = tino_track_row(track, timer->car.cell);
    return mix(track->distances[cell], track->distances[cell + 1], tino_track_share(track, cell, timer->car.position));
}

static void start_lap(tino_race_timer *timer, bool whole) {
    const tino_race_layout *layout = &timer->track->layout;
    memset(timer->current->splits, 0, layout->sector_count * sizeof(tino_race_split));
    memset(timer->corners, 0, layout->corner_count * sizeof(tino_corner_total));
    timer->timing.time = timer->timing.off_track = 0;
    timer->car.started = true;
    timer->car.whole = whole;
}

static void finish_lap(tino_race_timer *timer) {
    const tino_race_layout *layout = &timer->track->layout;
    tino_race_lap *lap = timer->current;
    tino_lap_add_up(lap);
    for (uint32_t i = 0; i < layout->corner_count; i++) {
        // A corner can fall between two updates that are far apart.
        tino_corner_total total =
            timer->corners[i].time > 0 ? timer->corners[i] : (tino_corner_total){ layout->length, lap->record.time };
        lap->corner_speeds[i] = clamp(total.way / total.time, LEAST_SPEED, TINO_GREATEST_SPEED);
    }
    timer->current = timer->last;
    timer->last = lap;
    timer->timing.last = timer->car.whole && lap->record.time > 0 ? lap : NULL;
    timer->timing.laps++;
}

// Call when the car has come to `cell`, which is one past the last at an open road's end.
static void pass_start_line(tino_race_timer *timer, int64_t cell, bool seen) {
    int64_t finish = ((int64_t)timer->timing.laps + 1) * timer->track->cell_count;
    if (cell >= finish)
        finish_lap(timer);
    if (cell >= finish || (!timer->car.started && cell >= 0))
        start_lap(timer, seen);
}

static bool is_timing(const tino_race_timer *timer) {
    return timer->car.started && (timer->track->layout.closed || timer->timing.laps == 0);
}

// Moves the car within its cell.
static void spend(tino_race_timer *timer, vec to, double time) {
    const tino_race_track *track = timer->track;
    vec from = timer->car.position;
    timer->car.position = to;
    if (!is_timing(timer))
        return;
    double off_track = tino_track_contains(track, timer->car.cell, vec_mix(from, to, 0.5)) ? 0 : time;
    tino_race_split *split = &timer->current->splits[sector_of(track, timer->car.cell)];
    split->time += time;
    split->off_track += off_track;
    timer->timing.time += time;
    timer->timing.off_track += off_track;
    double distance = tino_timer_lap_distance(timer);
    int32_t corner = tino_track_corner_before(track, distance);
    if (tino_track_in_corner(track, corner, distance)) {
        timer->corners[corner].way += vec_distance(from, to);
        timer->corners[corner].time += time;
    }
}

// Takes the car up to the line at the start of `cell`, on its way to `to`. Returns the time that is left.
static double reach_line(tino_race_timer *timer, int64_t cell, vec to, double time) {
    double before = tino_track_beyond(timer->track, cell, timer->car.position);
    double share = clamp(before / (before - tino_track_beyond(timer->track, cell, to)), 0, 1);
    spend(timer, vec_mix(timer->car.position, to, share), time * share);
    return time * (1 - share);
}

static double cross_forward(tino_race_timer *timer, vec to, double time) {
    const tino_race_track *track = timer->track;
    int64_t next = timer->car.cell + 1;
    time = reach_line(timer, next, to, time);
    // The last crossing in a sector is that of its interface, so this ends as the guide point.
    int32_t sector = sector_of(track, timer->car.cell);
    const tino_race_interface *end = &track->layout.interfaces[sector + 1];
    timer->current->splits[sector].across = clamp(share_along(timer->car.position, end->right, end->left), 0, 1);
    if (track->layout.closed || next < track->cell_count)
        timer->car.cell = next;
    pass_start_line(timer, next, true);
    return time;
}

static void travel(tino_race_timer *timer, vec to, double time) {
    const tino_race_track *track = timer->track;
    int64_t goal = tino_track_walk(track, timer->car.cell, to);
    if (!track->layout.closed && !timer->car.started && tino_track_beyond(track, 0, to) >= 0) {
        time = reach_line(timer, 0, to, time);
        start_lap(timer, true);
    }
    while (timer->car.cell < goal)
        time = cross_forward(timer, to, time);
    for (; timer->car.cell > goal; timer->car.cell--)
        time = reach_line(timer, timer->car.cell, to, time);
    if (!track->layout.closed && is_timing(timer) && goal + 1 == track->cell_count &&
        tino_track_beyond(track, goal + 1, to) >= 0)
        time = cross_forward(timer, to, time);
    spend(timer, to, time);
}

// A car within a width of the start line is timed at once. Any other on a circuit has that line ahead of it.
static void locate(tino_race_timer *timer, vec position, vec direction) {
    const tino_race_track *track = timer->track;
    timer->car =
        (tino_progress){ .located = true, .cell = tino_track_find(track, position, direction), .position = position };
    bool at_start = tino_timer_lap_distance(timer) <= track->mean_width;
    if (track->layout.closed && !at_start)
        timer->car.cell -= track->cell_count;
    else if (timer->car.cell > 0 || tino_track_beyond(track, 0, position) >= 0)
        start_lap(timer, at_start && sector_of(track, timer->car.cell) == 0);
}

// The car has come to `cell` without crossing the lines between. It is taken to have gone the shorter way round.
static void relocate(tino_race_timer *timer, int32_t cell, vec position) {
    const tino_race_track *track = timer->track;
    int32_t ahead = cell - tino_track_row(track, timer->car.cell), half = track->cell_count / 2;
    if (track->layout.closed)
        ahead = wrap_index(ahead + half, track->cell_count, true) - half;
    timer->car.cell += ahead;
    timer->car.position = position;
    timer->car.whole = false;
    pass_start_line(timer, timer->car.cell, false);
}

// Crossings can't follow a car over the infield, so one that is off the track is looked for elsewhere on it.
static void look_elsewhere(tino_race_timer *timer, vec direction, double dt) {
    const double same_way = 0.7; // a cosine, which rules out the other level of a crossover
    const tino_race_track *track = timer->track;
    timer->car.until_search -= dt;
    if (timer->car.until_search > 0)
        return;
    timer->car.until_search = SEARCH_INTERVAL;
    int32_t cell = tino_track_find(track, timer->car.position, direction);
    if (tino_track_contains(track, cell, timer->car.position) && vec_dot(direction, track->tangents[cell]) > same_way)
        relocate(timer, cell, timer->car.position);
}

bool tino_race_timer_update(tino_race_timer *timer, const tino_race_motion *car, double dt) {
    const tino_race_track *track = timer->track;
    tino_race_timing *timing = &timer->timing;
    uint32_t laps = timing->laps;
    vec position = position_of(car);
    if (!timer->car.located) {
        locate(timer, position, vec_at_angle(car->heading));
    } else if (vec_distance(position, timer->car.position) > (LONGEST_MOVE + FASTEST_MOVE * dt) * track->mean_width) {
        relocate(timer, tino_track_find(track, position, vec_at_angle(car->heading)), position);
        spend(timer, position, dt);
    } else {
        travel(timer, position, dt);
        if (!tino_track_contains(track, timer->car.cell, position))
            look_elsewhere(timer, vec_at_angle(car->heading), dt);
    }
    double laps_behind = floor((double)timer->car.cell / track->cell_count);
    timing->distance = laps_behind * track->layout.length + tino_timer_lap_distance(timer);
    timing->sector = (uint32_t)sector_of(track, timer->car.cell);
    timing->on_track = tino_track_contains(track, timer->car.cell, position);
    return timing->laps > laps;
}
