// Every kind of search, on random grids under random edits, against a slow and plain reference.
#include "base/random.h"
#include "test.h"
#include "tino/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CELLS = 2400,
    MOST_GOALS = 12,
    ROUNDS = 12
};

typedef struct {
    tino_random random;
    tino_grid *grid;
    tino_grid_desc desc;
    double walls;  // the share of edits that block
    double ground; // the usual factor
    bool weighted;
    tino_cell start, goals[MOST_GOALS];
    double least[MOST_CELLS]; // the cost from the start to each cell
} scene;

static int pick(scene *s, int count) {
    return (int)tino_random_up_to(&s->random, (uint64_t)count - 1);
}

static tino_cell any_cell(scene *s) {
    int x = pick(s, s->desc.width);
    return (tino_cell){ x, pick(s, s->desc.height) };
}

static bool same_cell(tino_cell a, tino_cell b) {
    return a.x == b.x && a.y == b.y;
}

static bool is_close(double a, double b) {
    return fabs(a - b) <= 1e-6 * b;
}

static void edit(scene *s, tino_cell cell) {
    static const double factors[] = { 0.3, 1, 1, 1, 2, 7.25 };
    if (tino_random_unit(&s->random) < s->walls)
        CHECK(tino_grid_block(s->grid, cell.x, cell.y, NULL) == TINO_OK);
    else
        CHECK(tino_grid_set(s->grid, cell.x, cell.y, s->weighted ? factors[pick(s, 6)] : s->ground, NULL) == TINO_OK);
}

// Some grids are longer than a ray, or than a word of bits.
static void make_scene(scene *s, uint64_t seed) {
    static const double wall_shares[] = { 0.003, 0.05, 0.15, 0.3, 0.45 };
    s->random = tino_random_seeded(seed);
    int longer = 1 + pick(s, seed % 8 == 0 ? 300 : 40), shorter = 1 + pick(s, longer > 40 ? MOST_CELLS / longer : 30);
    s->desc = pick(s, 2) ? (tino_grid_desc){ .width = longer, .height = shorter }
                         : (tino_grid_desc){ .width = shorter, .height = longer };
    s->desc.moves = pick(s, 4) ? 8 : 4;
    s->desc.corners = (tino_corners)pick(s, 3);
    s->walls = wall_shares[pick(s, 5)];
    s->ground = pick(s, 4) ? 1 : 0.7;
    s->weighted = pick(s, 3) == 0;
    CHECK(tino_grid_create(NULL, &s->desc, &s->grid, NULL) == TINO_OK);
    for (int i = 0; i < longer * shorter; i++)
        edit(s, (tino_cell){ i % s->desc.width, i / s->desc.width });
    s->start = any_cell(s);
    for (int i = 0; i < MOST_GOALS; i++)
        s->goals[i] = any_cell(s);
}

// The reference -------------------------------------------------------------------------------------------------------

static double move_cost(const scene *s, tino_cell from, tino_cell to) {
    int dx = abs(to.x - from.x), dy = abs(to.y - from.y);
    double factor = tino_grid_get(s->grid, to.x, to.y);
    if (factor == 0 || dx > 1 || dy > 1 || dx + dy == 0)
        return INFINITY;
    if (dx + dy == 1)
        return factor;
    int walls = (tino_grid_get(s->grid, from.x, to.y) == 0) + (tino_grid_get(s->grid, to.x, from.y) == 0);
    return s->desc.moves == 8 && walls <= (int)s->desc.corners ? factor * sqrt(2) : INFINITY;
}

static double *least_at(scene *s, tino_cell cell) {
    return &s->least[cell.y * s->desc.width + cell.x];
}

// Bellman and Ford's method, with a ring of the cells that have changed.
static void solve(scene *s) {
    static tino_cell ring[MOST_CELLS];
    bool waiting[MOST_CELLS] = { false };
    for (int i = 0; i < MOST_CELLS; i++)
        s->least[i] = INFINITY;
    if (tino_grid_get(s->grid, s->start.x, s->start.y) == 0)
        return;
    *least_at(s, ring[0] = s->start) = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        tino_cell from = ring[head % MOST_CELLS];
        waiting[least_at(s, from) - s->least] = false;
        for (int i = 0; i < 9; i++) {
            tino_cell to = { from.x + i % 3 - 1, from.y + i / 3 - 1 };
            double cost = *least_at(s, from) + move_cost(s, from, to);
            if (isinf(cost) || cost > *least_at(s, to) - 1e-9)
                continue;
            *least_at(s, to) = cost;
            if (!waiting[least_at(s, to) - s->least])
                ring[tail++ % MOST_CELLS] = to;
            waiting[least_at(s, to) - s->least] = true;
        }
    }
}

static double least_to_goals(scene *s, size_t count) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, *least_at(s, s->goals[i]));
    return least;
}

static void check_walk(const scene *s, const tino_path *path) {
    double cost = 0;
    for (size_t i = 1; i < path->count; i++)
        cost += move_cost(s, path->cells[i - 1], path->cells[i]);
    CHECK(same_cell(path->cells[0], s->start) && is_close(cost, path->cost));
}

// `bound` is how many times the least cost the path may be.
static void check_answer(scene *s, tino_status status, const tino_path *path, size_t goal_count, double bound) {
    double least = least_to_goals(s, goal_count);
    CHECK(status == (isinf(least) ? TINO_NOT_FOUND : TINO_OK));
    if (status != TINO_OK)
        return;
    check_walk(s, path);
    bool arrives = false;
    for (size_t i = 0; i < goal_count; i++)
        arrives = arrives || same_cell(path->cells[path->count - 1], s->goals[i]);
    CHECK(arrives && !path->partial && (isinf(bound) || path->cost <= least * bound * (1 + 1e-6)));
}

// The properties ------------------------------------------------------------------------------------------------------

static tino_guide any_guide(scene *s, double *bound) {
    static const double weights[] = { 0.5, 1, 1, 1.3, 3, INFINITY };
    tino_guide guide = { .heuristic = (tino_heuristic)pick(s, TINO_HEURISTIC_NONE + 1) };
    guide.weight = weights[pick(s, 6)];
    *bound = fmax(1, guide.weight * (guide.heuristic == TINO_HEURISTIC_MANHATTAN ? sqrt(2) : 1));
    return guide;
}

static void check_finds(scene *s) {
    tino_path path;
    for (size_t count = 1; count <= MOST_GOALS; count += 1 + count / 2) {
        tino_query query = { .start = s->start, .goals = s->goals, .goal_count = count };
        check_answer(s, tino_grid_find(s->grid, &query, &path, NULL), &path, count, 1);
        double bound;
        query.guide = any_guide(s, &bound);
        query.astar = true;
        check_answer(s, tino_grid_find(s->grid, &query, &path, NULL), &path, count, bound);
    }
    for (int i = 1; i < MOST_GOALS; i++) {
        tino_query query = { .start = s->start, .goal = s->goals[i] };
        bool found = tino_grid_find(s->grid, &query, &path, NULL) == TINO_OK;
        CHECK(found ? is_close(path.cost, *least_at(s, query.goal)) : isinf(*least_at(s, query.goal)));
    }
}

static void check_nearest(scene *s) {
    tino_cell goal = { pick(s, s->desc.width + 6) - 3, s->goals[1].y };
    tino_path path;
    if (tino_grid_find(s->grid, &(tino_query){ .start = s->start, .goal = goal, .nearest = true }, &path, NULL)) {
        CHECK(isinf(*least_at(s, s->start)));
        return;
    }
    tino_cell end = path.cells[path.count - 1];
    check_walk(s, &path);
    CHECK(is_close(path.cost, *least_at(s, end)) && path.partial == !same_cell(end, goal));
    double gap = hypot(end.x - goal.x, end.y - goal.y);
    for (int i = 0; i < s->desc.width * s->desc.height; i++) {
        tino_cell other = { i % s->desc.width, i / s->desc.width };
        CHECK(isinf(s->least[i]) || hypot(other.x - goal.x, other.y - goal.y) > gap - 1e-9);
    }
}

static void check_field(scene *s, tino_field *field, size_t goal_count) {
    double cost, left;
    tino_cell at = s->start, next;
    if (tino_field_read(field, at, &cost, &next, NULL) != TINO_OK) {
        CHECK(isinf(least_to_goals(s, goal_count)));
        return;
    }
    CHECK(is_close(cost, least_to_goals(s, goal_count)));
    while (cost > 0) {
        double move = move_cost(s, at, next);
        CHECK(tino_field_read(field, at = next, &left, &next, NULL) == TINO_OK && is_close(left + move, cost));
        cost = left;
    }
    CHECK(same_cell(at, next));
}

static void check_smoothing(scene *s, const tino_path *path) {
    static tino_cell cells[MOST_CELLS];
    size_t count = tino_path_copy(path, cells, MOST_CELLS);
    double cost;
    CHECK(tino_grid_smooth(s->grid, cells, &count, &cost, NULL) == TINO_OK);
    CHECK(same_cell(cells[0], s->start) && same_cell(cells[count - 1], path->cells[path->count - 1]));
    CHECK(s->weighted || cost <= path->cost * (1 + 1e-9));
    for (size_t i = 1; i < count; i++)
        CHECK(tino_grid_line(s->grid, (tino_point){ cells[i].x, cells[i].y },
                             (tino_point){ cells[i - 1].x, cells[i - 1].y }, NULL));
}

// Eighths of a cell often lie on edges and corners.
static void check_sight_is_mutual(scene *s) {
    for (int i = 0; i < 20; i++) {
        tino_point from, to;
        from.x = pick(s, s->desc.width * 8) / 8.0;
        from.y = pick(s, s->desc.height * 2) / 2.0;
        to.x = from.x + pick(s, 21) / 2.0 - 5;
        to.y = from.y + pick(s, 81) / 8.0 - 5;
        tino_cell blocker;
        bool clear = tino_grid_line(s->grid, from, to, &blocker);
        CHECK(clear == tino_grid_line(s->grid, to, from, NULL));
        CHECK(clear || tino_grid_get(s->grid, blocker.x, blocker.y) == 0);
    }
}

static void edit_some(scene *s, const tino_path *route) {
    if (route->count > 0) {
        tino_cell cell = route->cells[pick(s, (int)route->count)];
        if (!same_cell(cell, s->start) && pick(s, 2))
            tino_grid_block(s->grid, cell.x, cell.y, NULL);
    }
    for (int edits = pick(s, 6); edits > 0; edits--)
        edit(s, pick(s, 8) ? any_cell(s) : s->goals[pick(s, 3)]);
}

static void play_scene(uint64_t seed) {
    static scene s;
    make_scene(&s, seed);
    double bound;
    tino_planner *exact, *guided;
    tino_field *field;
    tino_finder *sliced;
    CHECK(tino_finder_create(s.grid, &sliced, NULL) == TINO_OK);
    tino_query query = { .start = s.start, .goals = s.goals, .goal_count = 2 };
    CHECK(tino_planner_create(s.grid, s.start, s.goals[0], (tino_guide){ 0 }, &exact, NULL) == TINO_OK);
    CHECK(tino_planner_create(s.grid, s.start, s.goals[0], any_guide(&s, &bound), &guided, NULL) == TINO_OK);
    CHECK(tino_field_create(s.grid, s.goals, 3, &field, NULL) == TINO_OK);
    CHECK(tino_finder_begin(sliced, &query, NULL) == TINO_OK);
    for (int round = 0; round < ROUNDS; round++) {
        tino_path path, route;
        solve(&s);
        check_answer(&s, tino_planner_find(exact, 0, &route, NULL), &route, 1, 1);
        tino_status status = tino_planner_find(guided, (uint64_t)pick(&s, 3) * 20, &path, NULL);
        if (status != TINO_PENDING)
            check_answer(&s, status, &path, 1, bound);
        status = tino_finder_advance(sliced, (uint64_t)pick(&s, 8) * 3, &path, NULL);
        if (status != TINO_PENDING)
            check_answer(&s, status, &path, 2, 1);
        if (route.count > 0)
            check_smoothing(&s, &route);
        check_field(&s, field, 3);
        check_nearest(&s);
        check_finds(&s);
        check_sight_is_mutual(&s);
        edit_some(&s, &route);
    }
    tino_grid_release(s.grid);
    tino_planner_destroy(exact);
    tino_planner_destroy(guided);
    tino_field_destroy(field);
    tino_finder_destroy(sliced);
}

// Too large for the reference, and open enough for rays and sweeps to be cut short.
TEST(jumps_agree_with_astar_in_wide_spaces) {
    static scene s;
    s.random = tino_random_seeded(1);
    for (int rules = 0; rules < 4; rules++) {
        s.desc = (tino_grid_desc){ 500, 300, rules == 3 ? 4 : 8, (tino_corners)(rules % 3) };
        CHECK(tino_grid_create(NULL, &s.desc, &s.grid, NULL) == TINO_OK);
        for (int walls = 0; walls < 12; walls++) {
            tino_cell wall = any_cell(&s);
            for (int i = 0; i < 120; i++)
                tino_grid_block(s.grid, wall.x + (walls % 3 ? i : 0), wall.y + (walls % 3 == 1 ? 0 : i), NULL);
            tino_query query = { .start = s.start = any_cell(&s) };
            query.goal = any_cell(&s);
            tino_path jumped, stepped;
            tino_status status = tino_grid_find(s.grid, &query, &jumped, NULL);
            if (status == TINO_OK)
                check_walk(&s, &jumped);
            query.astar = true;
            CHECK(tino_grid_find(s.grid, &query, &stepped, NULL) == status && is_close(jumped.cost, stepped.cost));
        }
        tino_grid_release(s.grid);
    }
}

TEST(searches_agree_with_the_reference) {
    for (uint64_t seed = 1; seed <= 300; seed++)
        play_scene(seed);
}

LONG_TEST(searches_agree_with_the_reference_on_many_more_grids) {
    for (uint64_t seed = 1000; seed <= 6000; seed++)
        play_scene(seed);
}
