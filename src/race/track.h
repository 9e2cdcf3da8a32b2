// A track from the inside. A "cell" is the quadrilateral from one row to the next; a sector is a run of cells.
// Cell numbers go on counting past a circuit's last row, and below its first.
#ifndef TINO_RACE_TRACK_H
#define TINO_RACE_TRACK_H

#include "race/curve.h"

struct tino_race_track {
    tino_race_layout layout;
    tino_arena arena; ///< holds every array
    int32_t row_count, cell_count;
    double mean_width;
    tino_race_row *rows;
    vec *tangents;
    double *distances;       ///< to each cell's start, and then the track's length
    int32_t *sector_of_cell; ///< for each cell
};

typedef enum {
    TINO_RIGHT,
    TINO_LEFT
} tino_side;

/// A cell's first row.
static inline int32_t tino_track_row(const tino_race_track *track, int64_t cell) {
    return wrap_index(cell, track->row_count, track->layout.closed);
}

/// How far `point` is beyond the line across the track at a cell's start; negative before it.
static inline double tino_track_beyond(const tino_race_track *track, int64_t cell, vec point) {
    int32_t row = tino_track_row(track, cell);
    return vec_dot(vec_sub(point, track->layout.centre[row]), track->tangents[row]);
}

/// The cell that holds a distance along the centre line.
int32_t tino_track_cell_at(const tino_race_track *track, double distance);

/// The cell of `point`, found from `cell` by crossing into neighbours alone.
int64_t tino_track_walk(const tino_race_track *track, int64_t cell, vec point);

/// The same, for a path that goes forwards. Inside a sharp corner it may pass several cells by without entering them.
int64_t tino_track_follow(const tino_race_track *track, int64_t cell, vec point);

/// The cell, from 0, of a point anywhere. `direction` is a unit vector, and tells the levels of a crossover apart.
int32_t tino_track_find(const tino_race_track *track, vec point, vec direction);

/// How far `point` is through its cell, from 0 to 1.
double tino_track_share(const tino_race_track *track, int64_t cell, vec point);

/// The point on one edge that lies `share` of the way through a cell.
vec tino_track_edge(const tino_race_track *track, int64_t cell, double share, tino_side side);

/// Whether a point in `cell` is between the edges.
bool tino_track_contains(const tino_race_track *track, int64_t cell, vec point);

/// The least distance from one edge to the short step that starts at `from`, in `cell`; negative beyond that edge.
double tino_track_room(const tino_race_track *track, int64_t cell, vec from, vec to, tino_side side);

/// The centre line, sampled evenly in `pieces` pieces.
tino_curve tino_track_centre(const tino_race_track *track, tino_arena *arena, int32_t pieces);

/// The last corner that starts at or before `distance`. Before the first, that is a circuit's last, or else -1.
int32_t tino_track_corner_before(const tino_race_track *track, double distance);

/// Whether `distance`, within a lap, lies in that corner.
bool tino_track_in_corner(const tino_race_track *track, int32_t corner, double distance);

/// Fails at the line of `row`, or else names its position.
tino_status tino_row_fail(const tino_race_row *row, tino_status status, const char *cause, tino_error *error);

/// These fill in their parts of a new track. False if there is no memory.
bool tino_track_place_sectors(tino_race_track *track);
bool tino_track_find_corners(tino_race_track *track);

#endif
