// A line from the inside.
#ifndef TINO_RACE_LINE_H
#define TINO_RACE_LINE_H

#include "race/track.h"

struct tino_race_line {
    tino_race_path path;
    tino_arena arena; ///< holds every array
    tino_curve curve;
    double *speeds;
    double spacing;      ///< between points
    tino_curve edges[2]; ///< by `tino_side`: the edge's point abreast of each of the line's
    tino_curve lanes[2]; ///< likewise: a smooth path along that edge, with room for a car
};

/// A line's options, checked and filled in.
typedef struct {
    tino_race_car car; ///< its `brakes` are the line's `braking`
    double margin;
    double start_speed, end_speed; ///< the most at an open road's ends
} tino_line_rules;

tino_status tino_line_rules_take(const tino_race_track *track, const tino_race_line_desc *desc, tino_line_rules *rules,
                                 tino_error *error);

/// The greatest squared speeds along `curve`, or NULL if there is no memory.
double *tino_line_speeds(tino_arena *arena, const tino_line_rules *rules, tino_curve curve);

/// The cell of each point, or NULL if there is no memory. A circuit's list has one more, for the first point again.
int64_t *tino_line_cells(tino_arena *arena, const tino_race_track *track, tino_curve curve);

/// Whether a closed curve, with those cells, goes once round the track in driving order. True for an open one.
bool tino_line_goes_round(const tino_race_track *track, tino_curve curve, const int64_t *cells);

/// Makes the line through distinct points.
tino_status tino_line_create(const tino_race_track *track, const tino_line_rules *rules, tino_curve points,
                             tino_race_line **line, tino_error *error);

#endif
