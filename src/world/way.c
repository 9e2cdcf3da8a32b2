#include "world/way.h"

#include "path/grid.h"

#include <stdlib.h>

enum {
    SIDE_COUNT = 4
};

static const tino_cell SIDES[SIDE_COUNT] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };

// Cells ---------------------------------------------------------------------------------------------------------------

// What is outside every grid, NaN included, gives a cell just outside.
static int32_t whole(double coordinate) {
    const double half = 0.5;
    if (!(coordinate >= -half))
        return -1;
    return coordinate < TINO_GRID_MAX_SIDE ? (int32_t)(coordinate + half) : TINO_GRID_MAX_SIDE;
}

static tino_cell cell_at(tino_point point) {
    return (tino_cell){ whole(point.x), whole(point.y) };
}

static tino_point centre_of(tino_cell cell) {
    return (tino_point){ cell.x, cell.y };
}

static bool same_cell(tino_cell a, tino_cell b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_wall(const tino_grid *grid, tino_cell cell) {
    tino_grid_desc size = tino_grid_describe(grid);
    bool inside = cell.x >= 0 && cell.x < size.width && cell.y >= 0 && cell.y < size.height;
    return inside && tino_grid_get(grid, cell.x, cell.y) == 0;
}

// Whether a walker may go straight between points in neighbouring cells, and leave out a centre on the way.
static bool can_cut(const tino_grid *grid, tino_point from, tino_point to) {
    if (tino_grid_describe(grid).moves == SIDE_COUNT && from.x != to.x && from.y != to.y)
        return false;
    return tino_grid_line(grid, from, to, NULL);
}

// Planning ------------------------------------------------------------------------------------------------------------

// A goal that can't be reached will do if the walker can get near enough to it.
static tino_status search(tino_grid *grid, const tino_way *way, tino_cell start, tino_path *path, tino_error *error) {
    tino_query query = { .start = start, .goal = way->goal_cell };
    tino_status status = tino_grid_find(grid, &query, path, error);
    if (status != TINO_NOT_FOUND || way->within == 0)
        return status;
    query.nearest = true;
    status = tino_grid_find(grid, &query, path, NULL);
    if (status == TINO_NO_MEMORY)
        return tino_no_memory(error);
    bool near_enough = status == TINO_OK && tino_way_reached(way, centre_of(path->cells[path->count - 1]));
    return near_enough ? TINO_OK : TINO_NOT_FOUND;
}

// A walker whose own cell is blocked, as by a door that shut on it, steps out on the side that suits it best.
static tino_status choose_start(tino_grid *grid, const tino_way *way, tino_point from, tino_cell *start,
                                tino_error *error) {
    tino_cell own = *start = cell_at(from);
    if (!is_wall(grid, own))
        return TINO_OK;
    double least = INFINITY;
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        tino_cell side = { own.x + SIDES[i].x, own.y + SIDES[i].y };
        tino_path path;
        tino_status status = search(grid, way, side, &path, NULL);
        if (status == TINO_NO_MEMORY)
            return tino_no_memory(error);
        double cost = status == TINO_OK ? tino_point_distance(from, centre_of(side)) + path.cost : INFINITY;
        if (cost < least) {
            least = cost;
            *start = side;
        }
    }
    return TINO_OK;
}

static tino_status plan_on_grid(tino_world *world, tino_grid *grid, tino_way *way, tino_point from, tino_error *error) {
    tino_cell start;
    tino_path path;
    TINO_TRY(choose_start(grid, way, from, &start, error));
    TINO_TRY(search(grid, way, start, &path, error));
    if (!TINO_RESERVE(&world->allocator, &way->cells, path.count))
        return tino_no_memory(error);
    way->cells.count = (uint32_t)tino_path_copy(&path, way->cells.items, path.count);
    way->start_cell = start;
    way->cost = path.cost;
    way->partial = path.partial;
    way->next = path.count > 1 && can_cut(grid, from, centre_of(path.cells[1]));
    return TINO_OK;
}

static bool is_finite(tino_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

tino_status tino_way_plan(tino_world *world, tino_way *way, tino_point from, tino_error *error) {
    tino_grid *grid = world->places->grid;
    way->cells.count = way->next = 0;
    way->partial = false;
    way->left_at = from;
    way->aimed = way->goal_moved = false;
    way->goal_cell = cell_at(way->goal);
    way->grid_serial = world->places->grid_serial;
    way->revision = grid ? tino_grid_revision(grid) : 0;
    tino_status status = TINO_OK;
    if (!isfinite(tino_point_distance(from, way->goal)))
        status = tino_fail(error, TINO_NOT_FOUND, "the %s has no finite position", is_finite(from) ? "goal" : "start");
    else if (grid)
        status = plan_on_grid(world, grid, way, from, error);
    way->open = status == TINO_OK;
    if (status == TINO_NO_MEMORY)
        way->grid_serial--; // so that the next repair tries again
    return status;
}

// Repairing -----------------------------------------------------------------------------------------------------------

// No path that costs as little as the way can touch a cell outside this ellipse, so edits there change nothing.
static bool could_be_on_the_way(const tino_grid *grid, const tino_way *way, tino_cell cell) {
    const double corner = 2.01; // the detour to a cell beside a diagonal move, which that move depends on
    double through = tino_point_distance(centre_of(way->start_cell), centre_of(cell)) +
                     tino_point_distance(centre_of(cell), centre_of(way->goal_cell));
    return (through - corner) * tino_grid_range(grid).least <= way->cost;
}

static bool touches_the_rest(const tino_way *way, tino_cell cell) {
    for (uint32_t i = way->next; i < way->cells.count; i++) {
        if (abs(way->cells.items[i].x - cell.x) <= 1 && abs(way->cells.items[i].y - cell.y) <= 1)
            return true;
    }
    return false;
}

static bool edit_matters(const tino_grid *grid, const tino_way *way, tino_cell cell) {
    bool is_open = !is_wall(grid, cell);
    if (!way->open)
        return is_open;
    if (!way->partial && !could_be_on_the_way(grid, way, cell))
        return false;
    return is_open || touches_the_rest(way, cell);
}

static bool edits_matter(const tino_grid *grid, tino_way *way) {
    for (; way->revision < tino_grid_revision(grid); way->revision++) {
        tino_cell cell;
        if (!tino_grid_edited_cell(grid, way->revision, &cell) || edit_matters(grid, way, cell))
            return true;
    }
    return false;
}

// After the goal or the walker has been moved.
static bool ends_matter(const tino_grid *grid, const tino_way *way, tino_point from) {
    if (!grid)
        return !way->open || !isfinite(tino_point_distance(from, way->goal));
    if (!same_cell(cell_at(way->goal), way->goal_cell) || !same_cell(cell_at(from), cell_at(way->left_at)))
        return true;
    return way->partial && !tino_way_reached(way, centre_of(way->cells.items[way->cells.count - 1]));
}

tino_status tino_way_repair(tino_world *world, tino_way *way, tino_point from) {
    const tino_grid *grid = world->places->grid;
    bool moved = way->goal_moved || from.x != way->left_at.x || from.y != way->left_at.y;
    if (way->grid_serial != world->places->grid_serial || (moved && ends_matter(grid, way, from)) ||
        (grid && edits_matter(grid, way)))
        return tino_way_plan(world, way, from, NULL);
    way->left_at = from;
    way->goal_moved = false;
    way->aimed &= !moved;
    return way->open ? TINO_OK : TINO_NOT_FOUND;
}

// Following -----------------------------------------------------------------------------------------------------------

// The goal takes the place of the last centre, where it can.
static bool heads_for_goal(const tino_grid *grid, tino_way *way, tino_point at) {
    bool on_last_leg = way->next + 1 == way->cells.count && !way->partial;
    if (on_last_leg && (same_cell(cell_at(at), way->goal_cell) || can_cut(grid, at, way->goal)))
        return true;
    return way->next == way->cells.count;
}

static void begin_leg(const tino_grid *grid, tino_way *way, tino_point at) {
    way->aims_at_goal = heads_for_goal(grid, way, at);
    way->aim = way->aims_at_goal ? way->goal : centre_of(way->cells.items[way->next]);
    way->aimed = true;
    if (way->aim.x != at.x || way->aim.y != at.y)
        way->heading = atan2(way->aim.y - at.y, way->aim.x - at.x);
}

static tino_point between(tino_point from, tino_point to, double share) {
    return (tino_point){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

tino_point tino_way_follow(const tino_world *world, tino_way *way, double distance) {
    const double rounding = 1e-9; // cells; so that sixty sixtieths of a cell reach the next, and go no further
    tino_point at = way->left_at;
    while (distance > 0) {
        if (!way->aimed)
            begin_leg(world->places->grid, way, at);
        double length = tino_point_distance(at, way->aim);
        double wanted = way->aims_at_goal && way->within > rounding ? length - way->within + rounding : length;
        double gone = wanted <= distance + 2 * rounding ? wanted : distance;
        at = gone < length ? between(at, way->aim, gone / length) : way->aim;
        if (way->aims_at_goal || gone < length || tino_way_reached(way, at))
            break;
        distance = distance - gone > rounding ? distance - gone : 0;
        way->next++;
        way->aimed = false;
    }
    return way->left_at = at;
}

size_t tino_way_list(const tino_way *way, tino_point *points, size_t capacity) {
    if (!way->open)
        return 0;
    size_t cells = way->cells.count - way->next;
    size_t centres = cells > 0 && !way->partial ? cells - 1 : cells;
    size_t count = centres + !way->partial;
    for (size_t i = 0; i < count && i < capacity; i++)
        points[i] = i < centres ? centre_of(way->cells.items[way->next + i]) : way->goal;
    return count;
}
