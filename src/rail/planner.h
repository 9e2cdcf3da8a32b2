// What the stages of planning share: searching, earthworks, laying the line, and fitting it out.
#ifndef TINO_RAIL_PLANNER_H
#define TINO_RAIL_PLANNER_H

#include "rail/scout.h"

enum {
    RAIL_OUT, ///< the track on the right, going from the first end to the second
    RAIL_HOME
};

enum {
    RAIL_MOST_REPAIRS = 12 ///< of a path that does not fit when it is laid
};

typedef TINO_ARRAY(tino_rail_step) rail_track;

typedef struct {
    rail_works works;
    tino_rail_options options;
    rail_terms terms;
    tino_search *search;
    rail_scout scout;
    uint64_t expanded;
    uint64_t *favoured;         ///< a bit for each corner and heading of an earlier path; NULL until there is one
    TINO_ARRAY(rail_gate) path; ///< from the gate after the first piece to the gate before the last
    rail_gate shunned[RAIL_MOST_REPAIRS]; ///< where an earlier path got in its own way
    int shunned_count;
    rail_track tracks[2];
    tino_error *error;
} rail_planner;

static inline const tino_allocator *rail_allocator(const rail_planner *planner) {
    return &planner->works.map->allocator;
}

// search.c ------------------------------------------------------------------------------------------------------------

/// The fewest 45° bends that take track from one heading to another while it moves by (dx, dy).
int tino_rail_least_bends(int from_heading, int dx, int dy, int to_heading);

/// Extends the path from its last gate to `goal`, on the planner's terms. Gives TINO_NOT_FOUND, or TINO_LIMIT.
tino_status tino_rail_extend_path(rail_planner *planner, rail_gate goal, bool favour_earlier);

/// Makes the path as it is now the one that later searches may favour.
tino_status tino_rail_favour_path(rail_planner *planner);

/// TINO_NOT_FOUND if a hasty search of at most so many nodes shows that track from `from` can't reach `to`.
tino_status tino_rail_check_way_out(rail_planner *planner, rail_gate from, rail_gate to, int max_nodes);

// earthworks.c --------------------------------------------------------------------------------------------------------

/// Does the earthworks that the path's gates ask for, as far as rules and budgets allow. False if any were left out.
bool tino_rail_grade_path(rail_planner *planner);

/// Levels the path's straight stretches, by Rios's method.
void tino_rail_level_path(rail_planner *planner);

// line.c --------------------------------------------------------------------------------------------------------------

typedef enum {
    RAIL_FIRST_END,
    RAIL_SECOND_END,
    RAIL_BETWEEN,
    RAIL_EVERYWHERE ///< the search ran out of nodes, as it would between any ends nearby
} rail_part;

/// Builds double track from one gate to another, straight at both ends, and traces its two tracks.
/// If that can't be done, it gives TINO_NOT_FOUND and says which part is at fault.
tino_status tino_rail_build_line(rail_planner *planner, rail_gate first, rail_gate last, rail_part *fault);

// fittings.c ----------------------------------------------------------------------------------------------------------

/// Builds a depot beside the home track, near its end. False if there is no place for one.
bool tino_rail_build_depot(rail_planner *planner, int *x, int *y);

/// Signals both tracks, leaving room for a train of `clearance` tiles before the first on each. Returns how many.
int tino_rail_build_signals(rail_planner *planner, int clearance);

// planner.c -----------------------------------------------------------------------------------------------------------

/// Builds a plan's works and fills in the facts that the tracks don't give.
typedef tino_status (*rail_job)(rail_planner *planner, void *request, tino_rail_facts *facts);

/// Runs a job on a draft of the map, within the options' budget.
tino_status tino_rail_run_job(const tino_rail_map *map, const tino_rail_options *options, rail_job job, void *request,
                              tino_rail_plan **plan, tino_error *error);

#endif
