// Making a track from rows, and finding points on it.
#include "race/track.h"

#include "base/error.h"

static const double FARTHEST = 1e7;          // m, for coordinates and widths
static const double SAME_POINT = 0.01;       // m
static const double SHARPEST_COSINE = -0.95; // of the turn at a row: about 160°
static const double OPEN_GAP = 3;            // longest steps

enum {
    LEAST_REACH = 4, // cells on each side that are searched for the nearest edge
    MOST_REACH = 128,
};

tino_status tino_row_fail(const tino_race_row *row, tino_status status, const char *cause, tino_error *error) {
    if (row->line > 0)
        return tino_fail_at(error, status, row->line, "%s", cause);
    return tino_fail(error, status, "at (%g, %g): %s", row->x, row->y, cause);
}

static vec centre_of(const tino_race_row *row) {
    return (vec){ row->x, row->y };
}

static tino_status check_row(const tino_race_row *row, tino_error *error) {
    const double values[] = { row->x, row->y, row->right, row->left };
    for (size_t i = 0; i < TINO_COUNT_OF(values); i++) {
        if (!(fabs(values[i]) <= FARTHEST))
            return tino_row_fail(row, TINO_BAD_DATA, "each figure must be a number within 10,000 km of 0", error);
    }
    if (row->right < 0 || row->left < 0)
        return tino_row_fail(row, TINO_BAD_DATA, "a width is negative", error);
    if (row->right + row->left < SAME_POINT)
        return tino_row_fail(row, TINO_BAD_DATA, "the track has no width", error);
    return TINO_OK;
}

static bool same_point(const tino_race_row *a, const tino_race_row *b) {
    return vec_distance(centre_of(a), centre_of(b)) <= SAME_POINT;
}

static bool turns_back(const tino_race_row *before, const tino_race_row *row, const tino_race_row *after) {
    vec in = vec_sub(centre_of(row), centre_of(before)), out = vec_sub(centre_of(after), centre_of(row));
    return vec_dot(vec_unit(in), vec_unit(out)) < SHARPEST_COSINE;
}

static bool looks_closed(const tino_race_row *rows, int32_t count) {
    if (count < TINO_RACE_MIN_ROWS || same_point(&rows[0], &rows[count - 1]))
        return true;
    double longest = 0;
    for (int32_t i = 1; i < count; i++)
        longest = greater(longest, vec_distance(centre_of(&rows[i - 1]), centre_of(&rows[i])));
    const tino_race_row *last = &rows[count - 1];
    return vec_distance(centre_of(last), centre_of(rows)) <= OPEN_GAP * longest && !turns_back(last - 1, last, rows) &&
           !turns_back(last, rows, rows + 1);
}

static tino_status take_rows(tino_race_track *track, const tino_race_row *rows, size_t count, tino_race_shape shape,
                             tino_error *error) {
    tino_race_row *kept = track->rows = tino_arena_alloc(&track->arena, count + 1, sizeof *kept);
    if (!kept)
        return tino_no_memory(error);
    int32_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        TINO_TRY(check_row(&rows[i], error));
        if (distinct == 0 || !same_point(&rows[i], &kept[distinct - 1]))
            kept[distinct++] = rows[i];
    }
    bool closed = shape == TINO_RACE_EITHER ? looks_closed(kept, distinct) : shape == TINO_RACE_CIRCUIT;
    while (closed && distinct > 1 && same_point(&kept[0], &kept[distinct - 1]))
        distinct--;
    if (distinct < TINO_RACE_MIN_ROWS)
        return tino_fail_at(error, TINO_BAD_DATA, count > 0 ? rows[count - 1].line : 0,
                            "too few points: a track needs %d different ones, and this has %d", TINO_RACE_MIN_ROWS,
                            distinct);
    track->layout.closed = closed;
    track->layout.row_count = (uint32_t)distinct;
    track->row_count = distinct;
    track->cell_count = closed ? distinct : distinct - 1;
    return TINO_OK;
}

static tino_status lay_edges(tino_race_track *track, tino_error *error) {
    size_t count = (size_t)track->row_count;
    vec *centre = tino_arena_alloc(&track->arena, 4 * count, sizeof *centre);
    if (!centre)
        return tino_no_memory(error);
    vec *right = centre + count, *left = right + count;
    track->tangents = left + count;
    for (int32_t i = 0; i < track->row_count; i++) {
        const tino_race_row *row = &track->rows[i];
        const tino_race_row *before = &track->rows[tino_track_row(track, i - 1)];
        const tino_race_row *after = &track->rows[tino_track_row(track, i + 1)];
        if (before != row && after != row && turns_back(before, row, after))
            return tino_row_fail(row, TINO_BAD_DATA, "the track turns back on itself; are the points in driving order?",
                                 error);
        centre[i] = centre_of(row);
        track->tangents[i] = vec_unit(vec_sub(centre_of(after), centre_of(before)));
        right[i] = vec_along(centre[i], vec_left(track->tangents[i]), -row->right);
        left[i] = vec_along(centre[i], vec_left(track->tangents[i]), row->left);
        track->mean_width += (row->right + row->left) / track->row_count;
    }
    track->layout.centre = centre;
    track->layout.right_edge = right;
    track->layout.left_edge = left;
    return TINO_OK;
}

static bool measure(tino_race_track *track) {
    const vec *centre = track->layout.centre;
    track->distances = tino_arena_alloc(&track->arena, (size_t)track->cell_count + 1, sizeof *track->distances);
    if (!track->distances)
        return false;
    for (int32_t i = 0; i < track->cell_count; i++)
        track->distances[i + 1] = track->distances[i] + vec_distance(centre[i], centre[tino_track_row(track, i + 1)]);
    track->layout.length = track->distances[track->cell_count];
    return true;
}

static tino_status build(tino_race_track *track, const tino_race_row *rows, size_t count, tino_race_shape shape,
                         tino_error *error) {
    TINO_TRY(take_rows(track, rows, count, shape, error));
    TINO_TRY(lay_edges(track, error));
    bool built = measure(track) && tino_track_place_sectors(track) && tino_track_find_corners(track);
    return built ? TINO_OK : tino_no_memory(error);
}

tino_status tino_race_track_create(const tino_race_row *rows, size_t count, const tino_race_track_desc *desc,
                                   tino_race_track **track, tino_error *error) {
    const tino_race_track_desc given = desc ? *desc : (tino_race_track_desc){ 0 };
    *track = NULL;
    if (count > TINO_RACE_MAX_ROWS)
        return tino_fail_at(error, TINO_LIMIT, rows[TINO_RACE_MAX_ROWS].line, "a track may have at most %d points",
                            TINO_RACE_MAX_ROWS);
    tino_race_track *made = tino_alloc(&given.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->arena.allocator = given.allocator;
    tino_status status = build(made, rows, count, given.shape, error);
    if (status == TINO_OK)
        *track = made;
    else
        tino_race_track_destroy(made);
    return status;
}

void tino_race_track_destroy(tino_race_track *track) {
    if (!track)
        return;
    tino_arena_free(&track->arena);
    tino_free(&track->arena.allocator, track);
}

const tino_race_layout *tino_race_track_layout(const tino_race_track *track) {
    return &track->layout;
}

// Places --------------------------------------------------------------------------------------------------------------

int32_t tino_track_cell_at(const tino_race_track *track, double distance) {
    int32_t low = 0, high = track->cell_count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        if (track->distances[middle] <= distance)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// The centre line's point and direction at a distance that is on the track.
static vec centre_at(const tino_race_track *track, double distance, vec *tangent) {
    int32_t cell = tino_track_cell_at(track, distance), next = tino_track_row(track, cell + 1);
    double share = (distance - track->distances[cell]) / (track->distances[cell + 1] - track->distances[cell]);
    *tangent = vec_unit(vec_mix(track->tangents[cell], track->tangents[next], share));
    return vec_mix(track->layout.centre[cell], track->layout.centre[next], share);
}

tino_race_motion tino_race_track_place(const tino_race_track *track, double distance, double offset) {
    double length = track->layout.length;
    if (track->layout.closed)
        distance -= length * floor(distance / length);
    vec tangent, centre = centre_at(track, clamp(distance, 0, length), &tangent);
    vec point = vec_along(centre, vec_left(tangent), offset);
    return (tino_race_motion){ .x = point.x, .y = point.y, .heading = atan2(tangent.y, tangent.x) };
}

tino_curve tino_track_centre(const tino_race_track *track, tino_arena *arena, int32_t pieces) {
    tino_curve curve = tino_curve_create(arena, track->layout.closed ? pieces : pieces + 1, track->layout.closed);
    vec tangent;
    for (int32_t i = 0; curve.points && i < curve.count; i++)
        curve.points[i] = centre_at(track, track->layout.length * i / pieces, &tangent);
    return curve;
}

// Far inside a bend every crossing line may lie ahead, so a walk gives up after half a circuit.
int64_t tino_track_walk(const tino_race_track *track, int64_t cell, vec point) {
    bool closed = track->layout.closed;
    for (int32_t moves = closed ? track->cell_count / 2 : track->cell_count; moves > 0; moves--) {
        if ((closed || cell + 1 < track->cell_count) && tino_track_beyond(track, cell + 1, point) >= 0)
            cell++;
        else if ((closed || cell > 0) && tino_track_beyond(track, cell, point) < 0)
            cell--;
        else
            break;
    }
    return cell;
}

int32_t tino_track_find(const tino_race_track *track, vec point, vec direction) {
    const vec *centre = track->layout.centre;
    int32_t best = 0;
    double least = INFINITY;
    for (int32_t i = 0; i < track->cell_count; i++) {
        vec next = centre[tino_track_row(track, i + 1)];
        double misfit = vec_distance(point, nearest_on_segment(point, centre[i], next)) -
                        track->mean_width / 2 * vec_dot(direction, vec_unit(vec_sub(next, centre[i])));
        if (misfit < least) {
            least = misfit;
            best = i;
        }
    }
    return tino_track_row(track, tino_track_walk(track, best, point));
}

double tino_track_share(const tino_race_track *track, int64_t cell, vec point) {
    double after_start = tino_track_beyond(track, cell, point), before_end = -tino_track_beyond(track, cell + 1, point);
    return after_start + before_end > 0 ? clamp(after_start / (after_start + before_end), 0, 1) : 0;
}

static const vec *edge_of(const tino_race_track *track, tino_side side) {
    return side == TINO_LEFT ? track->layout.left_edge : track->layout.right_edge;
}

vec tino_track_edge(const tino_race_track *track, int64_t cell, double share, tino_side side) {
    const vec *edge = edge_of(track, side);
    return vec_mix(edge[tino_track_row(track, cell)], edge[tino_track_row(track, cell + 1)], share);
}

// Inside a bend that is about as tight as the track is wide, an edge runs sideways or backwards, and its line would cut
// the cell in two. The centre line then gives the way.
static bool beyond_edge(const tino_race_track *track, int64_t cell, vec point, tino_side side) {
    const vec *edge = edge_of(track, side), *opposite = edge_of(track, side == TINO_LEFT ? TINO_RIGHT : TINO_LEFT);
    int32_t row = tino_track_row(track, cell), next = tino_track_row(track, cell + 1);
    double outward = side == TINO_LEFT ? 1 : -1;
    vec way = vec_sub(edge[next], edge[row]);
    bool bounds_cell = outward * vec_cross(way, vec_sub(opposite[row], edge[row])) < 0 &&
                       outward * vec_cross(way, vec_sub(opposite[next], edge[row])) < 0;
    if (!bounds_cell)
        way = vec_sub(track->layout.centre[next], track->layout.centre[row]);
    return outward * vec_cross(way, vec_sub(point, edge[row])) > 0;
}

bool tino_track_contains(const tino_race_track *track, int64_t cell, vec point) {
    return !beyond_edge(track, cell, point, TINO_LEFT) && !beyond_edge(track, cell, point, TINO_RIGHT);
}

// The last cell, going one way from `cell`, whose edges could be the nearest to a point in it.
static int64_t reach_from(const tino_race_track *track, int64_t cell, int way) {
    const vec *centre = track->layout.centre;
    vec start = centre[tino_track_row(track, cell)];
    int32_t most =
        (int32_t)lesser(MOST_REACH, floor(track->cell_count / 4.0) + 1); // a circuit's far side is not nearby
    int32_t reach = (int32_t)lesser(LEAST_REACH, most);
    while (reach < most && vec_distance(centre[tino_track_row(track, cell + way * reach)], start) <= track->mean_width)
        reach++;
    int64_t last = cell + way * reach;
    return track->layout.closed ? last : wrap_index(last, track->cell_count, false);
}

int64_t tino_track_follow(const tino_race_track *track, int64_t cell, vec point) {
    cell = tino_track_walk(track, cell, point);
    if (tino_track_contains(track, cell, point))
        return cell;
    for (int64_t later = cell + 1, last = reach_from(track, cell, 1); later <= last; later++) {
        bool abreast = tino_track_beyond(track, later, point) >= 0 && tino_track_beyond(track, later + 1, point) < 0;
        if (abreast && tino_track_contains(track, later, point))
            return later;
    }
    return cell;
}

double tino_track_room(const tino_race_track *track, int64_t cell, vec from, vec to, tino_side side) {
    const vec *edge = edge_of(track, side);
    double least_squared = INFINITY, tip_room = INFINITY;
    for (int64_t near = reach_from(track, cell, -1), last = reach_from(track, cell, 1); near <= last; near++) {
        vec start = edge[tino_track_row(track, near)], end = edge[tino_track_row(track, near + 1)];
        vec gap = vec_sub(from, nearest_on_segment(from, start, end));
        least_squared = lesser(least_squared, vec_dot(gap, gap));
        // The tip between two pieces of edge may point between the step's ends, or right through the step.
        double share = share_along(start, from, to);
        if (share > 0 && share < 1) {
            double leftward = vec_cross(vec_unit(vec_sub(to, from)), vec_sub(start, from));
            bool own_row = near == cell || near == cell + 1;
            tip_room = lesser(tip_room, !own_row ? fabs(leftward) : side == TINO_LEFT ? leftward : -leftward);
        }
    }
    return lesser(tip_room, beyond_edge(track, cell, from, side) ? -sqrt(least_squared) : sqrt(least_squared));
}
