/// Paths over grids: cells and their costs, lines of sight, searches, planners that repair a path, and distance fields.
///
/// Cell (0, 0) is at the top left. A move costs its length times the factor of the cell that it enters. A result
/// depends on the cells and the query alone, never on earlier edits or searches, except that a planner may choose
/// another of several equally cheap paths. A grid and all that is made from it belong to one thread at a time.
#ifndef TINO_PATH_H
#define TINO_PATH_H

#include "tino/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Grids ---------------------------------------------------------------------------------------------------------------

/// A rectangle of cells, each blocked or open at a cost. It counts its owners.
typedef struct tino_grid tino_grid;

/// A column and a row, from 0.
typedef struct {
    int32_t x, y;
} tino_cell;

/// When a diagonal move, or a line through a corner, may pass the two cells beside it.
typedef enum {
    TINO_CORNERS_AVOID,   ///< both must be open
    TINO_CORNERS_CUT,     ///< one must be open
    TINO_CORNERS_SQUEEZE, ///< always
} tino_corners;

/// A grid's size and rules.
typedef struct {
    int32_t width, height; ///< cells
    int moves;             ///< 4 or 8; 0 means 8
    tino_corners corners;
} tino_grid_desc;

/// The limits of a grid.
enum {
    TINO_GRID_MAX_SIDE = 1 << 14,
    TINO_GRID_MAX_CELLS = 1 << 26,
    TINO_GRID_EDITS_KEPT = 1 << 12, ///< how far back `tino_grid_edited_cell` remembers
};

/// The range of a cell's cost factor.
#define TINO_GRID_MIN_FACTOR 1e-3
#define TINO_GRID_MAX_FACTOR 1e6

/// Makes a grid whose cells are all open, with the factor 1, which the caller releases. `allocator` may be NULL.
TINO_API tino_status tino_grid_create(const tino_allocator *allocator, const tino_grid_desc *desc, tino_grid **grid,
                                      tino_error *error);

/// Adds an owner, who must call `tino_grid_release` too, and returns `grid`. Finders, planners and fields each own
/// their grid.
TINO_API tino_grid *tino_grid_retain(tino_grid *grid);

/// Gives up one owner's share, and frees the grid with the last. `grid` may be NULL.
TINO_API void tino_grid_release(tino_grid *grid);

/// The size and the rules. With `tino_grid_get` for each cell, it is all that is needed to make the grid again.
TINO_API tino_grid_desc tino_grid_describe(const tino_grid *grid);

/// A cell's cost factor, exactly as it was set; 0 if it is blocked or outside.
TINO_API double tino_grid_get(const tino_grid *grid, int32_t x, int32_t y);

/// Opens a cell with a cost factor from TINO_GRID_MIN_FACTOR to TINO_GRID_MAX_FACTOR. A failure changes nothing.
TINO_API tino_status tino_grid_set(tino_grid *grid, int32_t x, int32_t y, double factor, tino_error *error);

/// Blocks a cell. It fails only for a cell outside.
TINO_API tino_status tino_grid_block(tino_grid *grid, int32_t x, int32_t y, tino_error *error);

/// Starts at 0, and grows by one with each edit that changes a cell.
TINO_API uint64_t tino_grid_revision(const tino_grid *grid);

/// The cell whose edit took the grid from `revision` to the next. False if that is forgotten, or yet to come.
TINO_API bool tino_grid_edited_cell(const tino_grid *grid, uint64_t revision, tino_cell *cell);

/// Whether a straight line touches open cells only, its ends included. Cell centres are whole numbers, so a point lies
/// in the cell floor(x + 0.5), floor(y + 0.5). The answer is the same in both directions. When it is false, `blocker`,
/// which may be NULL, gets the first cell in the way.
TINO_API bool tino_grid_line(const tino_grid *grid, tino_point from, tino_point to, tino_cell *blocker);

// Maps ----------------------------------------------------------------------------------------------------------------

/// The characters that a map can hold: ASCII.
enum {
    TINO_GRID_MAP_SYMBOLS = 128
};

/// How to read a map. All zeros reads `.`, `G`, `S` and space as open, and `@`, `O`, `T`, `W` and `#` as blocked.
typedef struct {
    tino_allocator allocator;
    int moves; ///< as in `tino_grid_desc`
    tino_corners corners;
    bool needs_header;                     ///< refuses plain rows
    const char *blocked;                   ///< if not NULL, these characters are blocked and all others are open
    double factors[TINO_GRID_MAP_SYMBOLS]; ///< by ASCII code; a character whose factor is not 0 is open at that cost
} tino_grid_map_desc;

/// Reads a Moving AI map, or plain rows with a character for each cell. A fault gives TINO_BAD_DATA or TINO_LIMIT with
/// its line. The caller releases `*grid`. `desc` may be NULL.
TINO_API tino_status tino_grid_parse(const char *text, size_t length, const tino_grid_map_desc *desc, tino_grid **grid,
                                     tino_error *error);

// Searches ------------------------------------------------------------------------------------------------------------

/// How the cost left is estimated: a distance, times the least that a unit of distance can cost.
typedef enum {
    TINO_HEURISTIC_AUTO, ///< the best that never overestimates: octile for 8 moves, Manhattan for 4, else Euclidean
    TINO_HEURISTIC_OCTILE,
    TINO_HEURISTIC_MANHATTAN,
    TINO_HEURISTIC_EUCLIDEAN,
    TINO_HEURISTIC_CHEBYSHEV,
    TINO_HEURISTIC_NONE, ///< Dijkstra's algorithm
} tino_heuristic;

/// What steers a search. All zeros finds a cheapest path.
typedef struct {
    tino_heuristic heuristic;
    double weight; ///< 0 means 1. Above 1, a path costs at most this many times the least; infinity is greedy.
} tino_guide;

/// What to search for. It is only borrowed for the call.
typedef struct {
    tino_cell start, goal;
    const tino_cell *goals; ///< if `goal_count` is not 0, the cheapest of these to reach replaces `goal`; copied
    size_t goal_count;
    tino_guide guide;
    bool astar;   ///< never uses jump point search, which is chosen for uniform costs and the default guide
    bool nearest; ///< if no goal can be reached, goes to the reachable cell nearest to one, in a straight line
} tino_query;

/// What found a path.
typedef enum {
    TINO_ALGORITHM_ASTAR,
    TINO_ALGORITHM_JPS,
    TINO_ALGORITHM_LPA,
} tino_algorithm;

/// A way over a grid.
typedef struct {
    const tino_cell *cells; ///< every cell, both ends included; borrowed until the next search by the same object
    size_t count;
    double cost;
    uint64_t expanded; ///< cells taken from the queue; set even when there is no path
    tino_algorithm algorithm;
    bool partial; ///< it ends at the nearest cell, not at a goal
} tino_path;

/// Finds a path, or gives TINO_NOT_FOUND with the reason. The grid keeps the search's memory for the next one.
TINO_API tino_status tino_grid_find(tino_grid *grid, const tino_query *query, tino_path *path, tino_error *error);

/// Copies as many of a path's first cells as fit in `capacity`, and returns how many that is.
TINO_API size_t tino_path_copy(const tino_path *path, tino_cell *cells, size_t capacity);

/// Drops, in place, the cells that a straight line can skip at no greater cost, and updates `*count`. `*cost`, unless
/// it is NULL, gets the sum of each cell's factor times the length that lies in it. TINO_NOT_FOUND, with nothing
/// changed, if the path is blocked.
TINO_API tino_status tino_grid_smooth(const tino_grid *grid, tino_cell *cells, size_t *count, double *cost,
                                      tino_error *error);

/// A search that can be spread over frames. It holds one query at a time, and keeps its memory for the next.
typedef struct tino_finder tino_finder;

/// Makes a finder with no query, which the caller destroys.
TINO_API tino_status tino_finder_create(tino_grid *grid, tino_finder **finder, tino_error *error);

/// `finder` may be NULL.
TINO_API void tino_finder_destroy(tino_finder *finder);

/// Replaces the query.
TINO_API tino_status tino_finder_begin(tino_finder *finder, const tino_query *query, tino_error *error);

/// Expands at most `budget` cells (0 means no limit), and gives TINO_PENDING if that was not enough. The result is
/// right for the grid as it is now: an edit among the cells already searched starts the search again.
TINO_API tino_status tino_finder_advance(tino_finder *finder, uint64_t budget, tino_path *path, tino_error *error);

/// Whether the search has found a way to a cell. Jump point search passes over most cells without visiting them.
TINO_API bool tino_finder_visited(const tino_finder *finder, int32_t x, int32_t y);

/// The grid that it searches. Borrowed.
TINO_API const tino_grid *tino_finder_grid(const tino_finder *finder);

// Planners ------------------------------------------------------------------------------------------------------------

/// Lifelong Planning A*: keeps the search between two cells, and repairs it after edits to the grid.
typedef struct tino_planner tino_planner;

/// Makes a planner, which the caller destroys. Either end may be blocked, but not outside.
TINO_API tino_status tino_planner_create(tino_grid *grid, tino_cell start, tino_cell goal, tino_guide guide,
                                         tino_planner **planner, tino_error *error);

/// `planner` may be NULL.
TINO_API void tino_planner_destroy(tino_planner *planner);

/// The path for the grid as it is now. `budget` is as for a finder, but edits between calls lose no work.
/// `path->expanded` counts this call alone.
TINO_API tino_status tino_planner_find(tino_planner *planner, uint64_t budget, tino_path *path, tino_error *error);

// Fields --------------------------------------------------------------------------------------------------------------

/// The way from every cell to the cheapest of some goals, for crowds. It spreads from the goals only as far as it is
/// asked, and starts again after an edit within that reach.
typedef struct tino_field tino_field;

/// Makes a field, which the caller destroys, and copies the goals. Those that are blocked or outside attract nothing.
TINO_API tino_status tino_field_create(tino_grid *grid, const tino_cell *goals, size_t count, tino_field **field,
                                       tino_error *error);

/// `field` may be NULL.
TINO_API void tino_field_destroy(tino_field *field);

/// The cost from a cell to its goal, and the cell to move to, which at a goal is that goal; or TINO_NOT_FOUND.
TINO_API tino_status tino_field_read(tino_field *field, tino_cell from, double *cost, tino_cell *next,
                                     tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
