// Reshaping the land under a path, in two ways.
#include "rail/planner.h"

enum {
    STRETCH_LEVELS = 3 // that one of Rios's stretches may range over
};

typedef struct {
    rail_planner *planner;
    const rail_gate *gates;
    int64_t spent_before; // on earthworks, before these
} earthworks;

static earthworks begin(rail_planner *planner) {
    return (earthworks){ planner, planner->path.items, planner->works.earthworks_cost };
}

// Brings a corner within two levels, or changes nothing.
static bool shape(const earthworks *job, int corner, int lowest, int highest) {
    rail_works *works = &job->planner->works;
    const tino_rail_options *options = &job->planner->options;
    rail_mark before = tino_rail_mark(works);
    bool done = !tino_rail_shape(works, corner, lowest, highest, options->corner_budget) &&
                (double)(works->earthworks_cost - job->spent_before) <= options->earthworks_budget;
    if (!done)
        tino_rail_undo(works, before);
    return done;
}

static int corner_beside(const earthworks *job, rail_gate gate, int side) {
    return gate.corner + side * rail_stride(job->planner->works.map, rail_turned(gate.heading, RAIL_RIGHT));
}

// Grading: the search has chosen the levels ---------------------------------------------------------------------------

static bool grade_gate(const earthworks *job, rail_gate gate) {
    int level = gate.grade;
    return shape(job, gate.corner, level, level) && shape(job, corner_beside(job, gate, RAIL_LEFT), level - 1, level) &&
           shape(job, corner_beside(job, gate, RAIL_RIGHT), level - 1, level);
}

// Half an embankment is worse than none, so a run of graded gates is done whole or not at all.
static bool grade_run(const earthworks *job, uint32_t first, uint32_t end) {
    rail_mark before = tino_rail_mark(&job->planner->works);
    for (uint32_t i = first; i < end; i++) {
        if (!grade_gate(job, job->gates[i])) {
            tino_rail_undo(&job->planner->works, before);
            return false;
        }
    }
    return true;
}

// The outer track of a turn goes round a corner that belongs to neither gate.
static bool grade_elbow(const earthworks *job, rail_gate gate) {
    const tino_rail_map *map = job->planner->works.map;
    gate.grade = 0;
    rail_profile profile = tino_rail_profile(map, gate);
    int elbow = gate.corner + rail_stride(map, gate.heading);
    return !rail_is_even(profile) || shape(job, elbow, profile.middle - 1, profile.middle);
}

bool tino_rail_grade_path(rail_planner *planner) {
    earthworks job = begin(planner);
    uint32_t count = planner->path.count;
    bool whole = true;
    for (uint32_t first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && job.gates[end].grade;)
            end++;
        whole &= grade_run(&job, first, end);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 < count && job.gates[i + 1].heading != job.gates[i].heading)
            whole &= grade_elbow(&job, job.gates[i]);
        planner->path.items[i].grade = 0;
    }
    return whole;
}

// Levelling: Rios's method --------------------------------------------------------------------------------------------

static int middle_level(const earthworks *job, uint32_t gate) {
    return job->planner->works.map->cells[job->gates[gate].corner].level;
}

static bool is_straight_after(const earthworks *job, uint32_t gate) {
    const rail_gate *from = &job->gates[gate];
    return gate + 1 < job->planner->path.count &&
           from[1].corner == from->corner + rail_stride(job->planner->works.map, from->heading);
}

// The last gate of the straight stretch that starts at `first` and keeps within a few levels.
static uint32_t end_of_stretch(const earthworks *job, uint32_t first) {
    int lowest = middle_level(job, first), highest = lowest;
    uint32_t last = first;
    for (; is_straight_after(job, last); last++) {
        lowest = rail_min(lowest, middle_level(job, last + 1));
        highest = rail_max(highest, middle_level(job, last + 1));
        if (highest - lowest >= STRETCH_LEVELS)
            break;
    }
    return last;
}

static bool rises_and_falls(const earthworks *job, uint32_t first, uint32_t last) {
    bool rises = false, falls = false;
    for (uint32_t i = first; i < last; i++) {
        rises |= middle_level(job, i + 1) > middle_level(job, i);
        falls |= middle_level(job, i + 1) < middle_level(job, i);
    }
    return rises && falls;
}

static int commonest_level(const earthworks *job, uint32_t first, uint32_t last) {
    int counts[TINO_RAIL_MAX_HEIGHT + 1] = { 0 }, commonest = 0;
    for (uint32_t i = first; i <= last; i++) {
        for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side++) {
            int level = job->planner->works.map->cells[corner_beside(job, job->gates[i], side)].level;
            if (++counts[level] > counts[commonest])
                commonest = level;
        }
    }
    return commonest;
}

// A stretch that only rises or only falls is evened from side to side. Any other goes to its commonest level.
static void level_stretch(const earthworks *job, uint32_t first, uint32_t last) {
    bool flatten = rises_and_falls(job, first, last);
    int commonest = commonest_level(job, first, last);
    for (uint32_t i = first; i <= last; i++) {
        int level = flatten ? commonest : middle_level(job, i);
        if (!shape(job, job->gates[i].corner, level, level))
            continue;
        for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2)
            shape(job, corner_beside(job, job->gates[i], side), level, level);
    }
}

void tino_rail_level_path(rail_planner *planner) {
    earthworks job = begin(planner);
    for (uint32_t first = 0, last; first < planner->path.count; first = last + 1) {
        last = end_of_stretch(&job, first);
        if (last > first)
            level_stretch(&job, first, last);
    }
}
