// Cutting a track into sectors, and finding its corners.
#include "race/track.h"

#include <stdlib.h>

// A chord along the inside of a bend leaves the track at once unless it starts a little inside the edge.
static const double INSET = 0.04; // of the width

static const double STRAIGHT_RADIUS = 120; // widths; a gentler bend is no corner
static const double CORNER_FLANK = 0.4;    // of a corner's tightest curvature, where its checkpoints stand
static const double LEAST_TURN = 0.08;     // rad; less is a wobble
static const double LEAST_SHOULDER = 0.2;  // rad, likewise, for what is left beside a tighter corner
static const double SAMPLES_PER_WIDTH = 4;
static const double SMOOTHING = 3; // samples

enum {
    LEAST_SAMPLES = 64
};

static tino_race_interface interface_at(const tino_race_track *track, int32_t cell) {
    int32_t row = tino_track_row(track, cell);
    vec right = track->layout.right_edge[row], left = track->layout.left_edge[row];
    return (tino_race_interface){ vec_mix(right, left, INSET), vec_mix(left, right, INSET), track->distances[cell] };
}

// Whether the quadrilateral between two rows is convex, and its sides stay on the track.
static bool sector_fits(const tino_race_track *track, int32_t first, int32_t last) {
    tino_race_interface start = interface_at(track, first), end = interface_at(track, last);
    const vec corners[] = { start.right, end.right, end.left, start.left, start.right, end.right };
    for (int i = 0; i < 4; i++) {
        if (vec_cross(vec_sub(corners[i + 1], corners[i]), vec_sub(corners[i + 2], corners[i + 1])) <= 0)
            return false;
    }
    vec right_side = vec_sub(end.right, start.right), left_side = vec_sub(end.left, start.left);
    for (int32_t row = first + 1; row < last; row++) {
        if (vec_cross(right_side, vec_sub(track->layout.right_edge[row], start.right)) > 0 ||
            vec_cross(left_side, vec_sub(track->layout.left_edge[row], start.left)) < 0)
            return false;
    }
    return true;
}

// Strides double while the sector fits and then halve, so a long straight costs no more than its rows times their log.
static int32_t sector_end(const tino_race_track *track, int32_t first) {
    int32_t last = first + 1, stride = 1;
    while (stride > 0) {
        bool fits = last + stride <= track->cell_count && sector_fits(track, first, last + stride);
        last += fits ? stride : 0;
        stride = fits ? 2 * stride : stride / 2;
    }
    return last;
}

bool tino_track_place_sectors(tino_race_track *track) {
    int32_t *sector_of = tino_arena_alloc(&track->arena, (size_t)track->cell_count, sizeof *sector_of);
    if (!sector_of)
        return false;
    int32_t count = 0;
    for (int32_t cell = 0; cell < track->cell_count; count++) {
        for (int32_t end = sector_end(track, cell); cell < end; cell++)
            sector_of[cell] = count;
    }
    tino_race_interface *interfaces = tino_arena_alloc(&track->arena, (size_t)count + 1, sizeof *interfaces);
    if (!interfaces)
        return false;
    interfaces[count] = interface_at(track, track->cell_count);
    for (int32_t cell = track->cell_count - 1; cell >= 0; cell--)
        interfaces[sector_of[cell]] = interface_at(track, cell);
    track->sector_of_cell = sector_of;
    track->layout.interfaces = interfaces;
    track->layout.sector_count = (uint32_t)count;
    return true;
}

// Corners -------------------------------------------------------------------------------------------------------------

typedef struct {
    double tightness;
    int32_t sample;
} apex;

typedef struct {
    tino_race_bends bends;
    double spacing;
    bool *claimed; // for each sample: it is in a corner already
} survey;

static int tightest_first(const void *a, const void *b) {
    const apex *one = a, *other = b;
    if (one->tightness != other->tightness)
        return one->tightness > other->tightness ? -1 : 1;
    return one->sample - other->sample;
}

static int by_entry(const void *a, const void *b) {
    const tino_race_corner *one = a, *other = b;
    return (one->entry > other->entry) - (one->entry < other->entry);
}

// Claims the samples on one side of an apex that bend much as it does. Returns how many, and adds up their turn.
static int32_t claim_flank(const survey *track, int32_t peak, int way, double *turn) {
    const double *curvatures = track->bends.curvatures;
    for (int32_t count = 0;; count++) {
        int32_t sample = wrap_index(peak + way * (count + 1), track->bends.count, track->bends.closed);
        if (track->claimed[sample] || curvatures[sample] / curvatures[peak] < CORNER_FLANK)
            return count;
        track->claimed[sample] = true;
        *turn += fabs(curvatures[sample]) * track->spacing;
    }
}

// False if the bend is too slight to be a corner.
static bool claim_corner(const survey *track, apex peak, double length, tino_race_corner *corner) {
    double turn = peak.tightness * track->spacing;
    bool shoulder = track->claimed[wrap_index(peak.sample - 1, track->bends.count, track->bends.closed)] ||
                    track->claimed[wrap_index(peak.sample + 1, track->bends.count, track->bends.closed)];
    track->claimed[peak.sample] = true;
    int32_t first = peak.sample - claim_flank(track, peak.sample, -1, &turn);
    int32_t last = peak.sample + claim_flank(track, peak.sample, 1, &turn);
    double wrap = first < 0 ? length : 0;
    *corner = (tino_race_corner){ first * track->spacing + wrap, (last + 1) * track->spacing + wrap,
                                  track->bends.curvatures[peak.sample] };
    if (!track->bends.closed)
        corner->exit = lesser(corner->exit, length);
    return turn >= (shoulder ? LEAST_SHOULDER : LEAST_TURN);
}

// The tightest point that no corner holds yet starts the next one, so a bend that tightens becomes several.
static bool find_corners(tino_race_track *track, tino_arena *scratch) {
    double length = track->layout.length;
    int32_t pieces = (int32_t)clamp(length / track->mean_width * SAMPLES_PER_WIDTH, LEAST_SAMPLES, TINO_RACE_MAX_ROWS);
    tino_curve centre = tino_curve_smooth(scratch, tino_track_centre(track, scratch, pieces), SMOOTHING);
    size_t samples = (size_t)centre.count;
    survey bends = { tino_curve_bends(scratch, centre), length / pieces, tino_arena_alloc(scratch, samples, 1) };
    apex *peaks = tino_arena_alloc(scratch, samples, sizeof *peaks);
    tino_race_corner *corners = tino_arena_alloc(scratch, samples, sizeof *corners);
    if (!bends.bends.steps || !bends.claimed || !peaks || !corners)
        return false;
    for (int32_t i = 0; i < centre.count; i++)
        peaks[i] = (apex){ fabs(bends.bends.curvatures[i]), i };
    qsort(peaks, samples, sizeof *peaks, tightest_first);

    uint32_t count = 0;
    for (size_t i = 0; i < samples && peaks[i].tightness * STRAIGHT_RADIUS * track->mean_width > 1; i++) {
        if (!bends.claimed[peaks[i].sample] && claim_corner(&bends, peaks[i], length, &corners[count]))
            count++;
    }
    qsort(corners, count, sizeof *corners, by_entry);
    track->layout.corner_count = count;
    track->layout.corners = tino_arena_copy(&track->arena, corners, count, sizeof *corners);
    return track->layout.corners != NULL;
}

bool tino_track_find_corners(tino_race_track *track) {
    tino_arena scratch = { .allocator = track->arena.allocator };
    bool found = find_corners(track, &scratch);
    tino_arena_free(&scratch);
    return found;
}

int32_t tino_track_corner_before(const tino_race_track *track, double distance) {
    int32_t count = (int32_t)track->layout.corner_count, low = -1, high = count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (track->layout.corners[middle].entry <= distance)
            low = middle;
        else
            high = middle;
    }
    return low < 0 && track->layout.closed ? count - 1 : low;
}

bool tino_track_in_corner(const tino_race_track *track, int32_t corner, double distance) {
    if (corner < 0)
        return false;
    const tino_race_corner *bend = &track->layout.corners[corner];
    return (distance < bend->entry ? distance + track->layout.length : distance) < bend->exit;
}
