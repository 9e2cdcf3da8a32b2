// Straight lines over a grid: sight, and the smoothing of paths.
#include "path/grid.h"

#include <math.h>
#include <stdlib.h>

enum {
    STEPS = 1 << 12,    // to a cell. Whole numbers make a line cross the same cells in both directions.
    FARTHEST = 1 << 17, // cells; keeps products of steps within 64 bits
};

// A line's progress along x or y.
typedef struct {
    int32_t cell, last_cell, sign;
    int64_t span;    // steps from end to end
    int64_t to_edge; // steps from the line's start to the next edge between cells
} axis;

// Counts from the edge of cell -FARTHEST. A point on an edge moves just inside its own cell.
static int64_t in_steps(double coordinate) {
    double near = coordinate > -FARTHEST ? (coordinate < FARTHEST ? coordinate : FARTHEST) : -FARTHEST;
    int64_t steps = (int64_t)floor((near + 0.5) * STEPS) + (int64_t)FARTHEST * STEPS;
    return steps + (steps % STEPS == 0);
}

static axis axis_between(double from, double to) {
    int64_t first = in_steps(from), last = in_steps(to);
    return (axis){ .cell = (int32_t)(first / STEPS) - FARTHEST,
                   .last_cell = (int32_t)(last / STEPS) - FARTHEST,
                   .sign = last >= first ? 1 : -1,
                   .span = llabs(last - first),
                   .to_edge = last >= first ? STEPS - first % STEPS : first % STEPS };
}

// Returns the share of the line that lies before the edge.
static double cross_edge(axis *along) {
    double share = (double)along->to_edge / (double)along->span;
    along->cell += along->sign;
    along->to_edge += STEPS;
    return share;
}

static bool passes_corner(const tino_grid *grid, const axis *x, const axis *y, tino_cell *blocker) {
    tino_cell beside = { x->cell + x->sign, y->cell }, below = { x->cell, y->cell + y->sign };
    bool beside_open = tino_grid_is_open(grid, beside), below_open = tino_grid_is_open(grid, below);
    *blocker = beside_open ? below : beside;
    return beside_open + below_open >= tino_open_sides_needed(grid->desc.corners);
}

// The mean cost factor along a line, or 0 if it is blocked.
static inline double walk(const tino_grid *grid, axis x, axis y, tino_cell *blocker) {
    double sum = 0, walked = 0;
    for (;;) {
        *blocker = (tino_cell){ x.cell, y.cell };
        if (!tino_grid_is_open(grid, *blocker))
            return 0;
        double factor = tino_grid_factor(grid, tino_grid_index(grid, *blocker));
        if (x.cell == x.last_cell && y.cell == y.last_cell)
            return sum + (1 - walked) * factor;
        int64_t x_lead = y.to_edge * x.span - x.to_edge * y.span; // positive if an edge along x comes first
        if (x_lead == 0 && !passes_corner(grid, &x, &y, blocker))
            return 0;
        double share = x_lead >= 0 ? cross_edge(&x) : cross_edge(&y);
        if (x_lead == 0)
            cross_edge(&y);
        sum += (share - walked) * factor;
        walked = share;
    }
}

bool tino_grid_line(const tino_grid *grid, tino_point from, tino_point to, tino_cell *blocker) {
    tino_cell last;
    bool clear = walk(grid, axis_between(from.x, to.x), axis_between(from.y, to.y), &last) > 0;
    if (!clear && blocker)
        *blocker = last;
    return clear;
}

// Smoothing -----------------------------------------------------------------------------------------------------------

// Infinity if the line is blocked.
static double line_cost(const tino_grid *grid, tino_cell from, tino_cell to) {
    tino_cell blocker;
    double factor = walk(grid, axis_between(from.x, to.x), axis_between(from.y, to.y), &blocker);
    double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    return factor > 0 ? factor * sqrt(dx * dx + dy * dy) : INFINITY;
}

static double cost_through(const tino_grid *grid, const tino_cell *cells, size_t count) {
    double cost = 0;
    for (size_t i = 1; i < count; i++)
        cost += line_cost(grid, cells[i - 1], cells[i]);
    return cost;
}

static bool can_skip_to(const tino_grid *grid, const tino_cell *cells, size_t last) {
    const double rounding = 1 + 1e-9;
    double direct = line_cost(grid, cells[0], cells[last]);
    return isfinite(direct) && (!grid->ranges || direct <= cost_through(grid, cells, last + 1) * rounding);
}

// A far cell that the first can go straight to. Doubling and halving keep a long path from taking quadratic time.
static size_t far_reach(const tino_grid *grid, const tino_cell *cells, size_t count) {
    size_t good = 1, bad = count;
    while (good + 1 < bad) {
        size_t doubled = 2 * good < count ? 2 * good : count - 1;
        size_t tried = bad == count ? doubled : (good + bad) / 2;
        if (can_skip_to(grid, cells, tried))
            good = tried;
        else
            bad = tried;
    }
    return good;
}

static size_t keep_far_reaches(const tino_grid *grid, tino_cell *cells, size_t count) {
    size_t kept = 1;
    for (size_t at = 0; at + 1 < count;) {
        at += far_reach(grid, cells + at, count - at);
        cells[kept++] = cells[at];
    }
    return kept;
}

tino_status tino_grid_smooth(const tino_grid *grid, tino_cell *cells, size_t *count, double *cost, tino_error *error) {
    if (*count == 0)
        return tino_fail(error, TINO_MISUSE, "a path has at least one cell");
    if (!tino_grid_is_open(grid, cells[0]) || isinf(cost_through(grid, cells, *count)))
        return tino_fail(error, TINO_NOT_FOUND, "the path is blocked");
    // A second pass drops the corners that halving stopped short at.
    *count = keep_far_reaches(grid, cells, keep_far_reaches(grid, cells, *count));
    if (cost)
        *cost = cost_through(grid, cells, *count);
    return TINO_OK;
}
