// A line on its track, coloured by speed.
#include "tino/race_formats.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/picture.h"
#include "race/plane.h"

#include <stdio.h>

enum {
    LEAST_SIZE = 400, // pixels, as are the rest
    USUAL_SIZE = 1600,
    BORDER = 24,
    HEADER = 60,
    SCALE_WIDTH = 200,
    SCALE_HEIGHT = 10,
    CAPTION_SIZE = 200,
};

static const tino_colour BACKGROUND = 0x14181d, ROAD = 0x39404a, EDGE = 0x7d8794, INK = 0xe8ecf1;

// From slow to fast. Each is lighter than the last, so the order survives colour blindness and grey print.
static const tino_colour SPEED_COLOURS[] = { 0xa63cf0, 0xf0477e, 0xff8f3c, 0xffd23c, 0xfaffc8 };

typedef struct {
    tino_picture *picture;
    vec corner;   // the world's point at the map's top left
    vec origin;   // the pixel there
    double scale; // pixels a metre
    double slowest, fastest;
} map;

static tino_point pixel_of(const map *view, vec point) {
    return (tino_point){ view->origin.x + (point.x - view->corner.x) * view->scale,
                         view->origin.y + (view->corner.y - point.y) * view->scale };
}

static void stroke(const map *view, vec from, vec to, double thickness, tino_colour colour) {
    tino_point a = pixel_of(view, from), b = pixel_of(view, to);
    tino_picture_line(view->picture, a.x, a.y, b.x, b.y, thickness, colour);
}

static tino_colour speed_colour(double share) {
    const size_t spans = TINO_COUNT_OF(SPEED_COLOURS) - 1;
    double place = clamp(share, 0, 1) * (double)spans;
    size_t span = (size_t)lesser(place, (double)spans - 1);
    return tino_colour_mix(SPEED_COLOURS[span], SPEED_COLOURS[span + 1], place - (double)span);
}

static void draw_track(const map *view, const tino_race_layout *track) {
    const vec *right = track->right_edge, *left = track->left_edge;
    uint32_t cells = track->closed ? track->row_count : track->row_count - 1;
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t next = (i + 1) % track->row_count;
        const tino_point corners[] = { pixel_of(view, right[i]), pixel_of(view, right[next]),
                                       pixel_of(view, left[next]), pixel_of(view, left[i]) };
        tino_picture_polygon(view->picture, corners, TINO_COUNT_OF(corners), ROAD);
    }
    for (uint32_t i = 0; i < cells; i++) {
        stroke(view, right[i], right[(i + 1) % track->row_count], 1, EDGE);
        stroke(view, left[i], left[(i + 1) % track->row_count], 1, EDGE);
    }
}

// The start line, with an arrow beside it.
static void draw_start(const map *view, const tino_race_layout *track) {
    const double arrow = 14 / view->scale, head = arrow / 3;
    vec right = track->right_edge[0], left = track->left_edge[0];
    vec outward = vec_unit(vec_sub(right, left)), forward = vec_left(outward);
    vec tail = vec_along(right, outward, 2 * head), tip = vec_along(tail, forward, arrow);
    stroke(view, vec_along(left, outward, -head), tail, 1.5, INK);
    stroke(view, tail, tip, 1.5, INK);
    for (int side = -1; side <= 1; side += 2)
        stroke(view, tip, vec_along(vec_along(tip, forward, -head), outward, side * head * 0.7), 1.5, INK);
}

static void draw_line(const map *view, const tino_race_path *path, double track_width) {
    double thickness = clamp(track_width * view->scale / 4, 2, 5);
    for (uint32_t i = path->closed ? 0 : 1; i < path->count; i++) {
        double share = (path->speeds[i] - view->slowest) / (view->fastest - view->slowest);
        stroke(view, path->points[i > 0 ? i - 1 : path->count - 1], path->points[i], thickness, speed_colour(share));
    }
}

static void draw_header(const map *view, const tino_race_path *path, const char *title) {
    const int gap = 8, top = BORDER / 2, second = top + 2 * TINO_PICTURE_TEXT_HEIGHT + gap;
    char text[CAPTION_SIZE];
    snprintf(text, sizeof text, "%.100s%s%.2f s, %.0f m", title ? title : "", title ? ": " : "", path->lap_time,
             path->length);
    tino_picture_text(view->picture, BORDER, top, 2, text, INK);
    snprintf(text, sizeof text, "%.0f m/s", view->slowest);
    tino_picture_text(view->picture, BORDER, second, 1, text, INK);
    int left = BORDER + tino_picture_text_width(text, 1) + gap;
    for (int x = 0; x < SCALE_WIDTH; x++)
        tino_picture_rectangle(view->picture, left + x, second, 1, SCALE_HEIGHT, speed_colour(x / (SCALE_WIDTH - 1.0)));
    snprintf(text, sizeof text, "%.0f m/s", view->fastest);
    tino_picture_text(view->picture, left + SCALE_WIDTH + gap, second, 1, text, INK);
}

static void stretch(vec *lowest, vec *highest, const vec *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *lowest = (vec){ lesser(lowest->x, points[i].x), lesser(lowest->y, points[i].y) };
        *highest = (vec){ greater(highest->x, points[i].x), greater(highest->y, points[i].y) };
    }
}

// Fits the track in a picture whose longer side is `size`, and makes that picture.
static tino_status frame(map *view, const tino_race_layout *track, int size, const tino_allocator *allocator,
                         tino_error *error) {
    vec lowest = track->centre[0], highest = lowest;
    stretch(&lowest, &highest, track->right_edge, track->row_count);
    stretch(&lowest, &highest, track->left_edge, track->row_count);
    vec extent = vec_sub(highest, lowest);
    view->scale = lesser((size - 2 * BORDER) / extent.x, (size - 2 * BORDER - HEADER) / extent.y);
    int width = (int)clamp(round(extent.x * view->scale) + 2 * BORDER, size * 0.6, size);
    int height = (int)lesser(round(extent.y * view->scale) + 2 * BORDER + HEADER, size);
    view->corner = (vec){ lowest.x, highest.y };
    view->origin = (vec){ (width - extent.x * view->scale) / 2, BORDER + HEADER };
    return tino_picture_create(allocator, width, height, BACKGROUND, &view->picture, error);
}

tino_status tino_race_line_png(const tino_race_line *line, const tino_race_track *track, const tino_race_png_desc *desc,
                               tino_text *png, tino_error *error) {
    int size = desc && desc->size ? desc->size : USUAL_SIZE;
    const tino_race_layout *layout = tino_race_track_layout(track);
    const tino_race_path *path = tino_race_line_path(line);
    if (size < LEAST_SIZE || size > TINO_PICTURE_MAX_SIDE)
        return tino_fail(error, TINO_MISUSE, "size must be from %d to %d, got %d", LEAST_SIZE, TINO_PICTURE_MAX_SIDE,
                         size);
    map view = { .slowest = INFINITY };
    for (uint32_t i = 0; i < path->count; i++) {
        view.slowest = lesser(view.slowest, floor(path->speeds[i]));
        view.fastest = greater(view.fastest, greater(round(path->speeds[i]), view.slowest + 1));
    }
    TINO_TRY(frame(&view, layout, size, &png->allocator, error));
    draw_track(&view, layout);
    draw_start(&view, layout);
    draw_line(&view, path, vec_distance(layout->right_edge[0], layout->left_edge[0]));
    draw_header(&view, path, desc ? desc->title : NULL);
    tino_status status = tino_picture_png(view.picture, png, error);
    tino_picture_destroy(view.picture);
    return status;
}
