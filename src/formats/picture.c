// Drawing on an RGB raster, and encoding it as PNG.
#include "formats/picture.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

enum {
    CHANNELS = 3,
    MOST_GLYPH_STROKES = 32
};

struct tino_picture {
    tino_allocator allocator;
    int width, height;
    uint8_t *pixels;
    bool *crossings; // one row, for filling polygons
};

tino_status tino_picture_create(const tino_allocator *allocator, int width, int height, tino_colour background,
                                tino_picture **picture, tino_error *error) {
    *picture = NULL;
    if (width < 1 || height < 1 || width > TINO_PICTURE_MAX_SIDE || height > TINO_PICTURE_MAX_SIDE)
        return tino_fail(error, TINO_LIMIT, "a picture's sides must be from 1 to %d pixels, got %d by %d",
                         TINO_PICTURE_MAX_SIDE, width, height);
    tino_allocator own = allocator ? *allocator : (tino_allocator){ 0 };
    tino_picture *made = tino_alloc(&own, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made = (tino_picture){ .allocator = own, .width = width, .height = height };
    made->pixels = tino_alloc(&own, (size_t)width * height, CHANNELS);
    made->crossings = tino_alloc(&own, (size_t)width + 1, sizeof *made->crossings);
    if (!made->pixels || !made->crossings) {
        tino_picture_destroy(made);
        return tino_no_memory(error);
    }
    tino_picture_rectangle(made, 0, 0, width, height, background);
    *picture = made;
    return TINO_OK;
}

void tino_picture_destroy(tino_picture *picture) {
    if (!picture)
        return;
    tino_free(&picture->allocator, picture->pixels);
    tino_free(&picture->allocator, picture->crossings);
    tino_free(&picture->allocator, picture);
}

// Pixels --------------------------------------------------------------------------------------------------------------

static uint8_t *pixel_at(const tino_picture *picture, int x, int y) {
    return picture->pixels + ((size_t)y * picture->width + x) * CHANNELS;
}

static void paint(tino_picture *picture, int x, int y, tino_colour colour) {
    uint8_t *pixel = pixel_at(picture, x, y);
    pixel[0] = (uint8_t)(colour >> 16);
    pixel[1] = (uint8_t)(colour >> 8);
    pixel[2] = (uint8_t)colour;
}

tino_colour tino_picture_pixel(const tino_picture *picture, int x, int y) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height)
        return 0;
    const uint8_t *pixel = pixel_at(picture, x, y);
    return (tino_colour)pixel[0] << 16 | (tino_colour)pixel[1] << 8 | pixel[2];
}

// NaN gives 0.
static double clamp(double value, double highest) {
    return value > 0 ? fmin(value, highest) : 0;
}

tino_colour tino_colour_mix(tino_colour from, tino_colour to, double share) {
    share = clamp(share, 1);
    tino_colour mixed = 0;
    for (int shift = 0; shift < CHANNELS * 8; shift += 8) {
        double first = from >> shift & UINT8_MAX, second = to >> shift & UINT8_MAX;
        mixed |= (tino_colour)lround(first + (second - first) * share) << shift;
    }
    return mixed;
}

// Shapes --------------------------------------------------------------------------------------------------------------

// The first of `count` pixels whose centre is at `edge` or past it.
static int first_pixel(double edge, int count) {
    return (int)clamp(ceil(edge - 0.5), count);
}

static void fill(tino_picture *picture, double left, double top, double right, double bottom, tino_colour colour) {
    int first_x = first_pixel(left, picture->width), end_x = first_pixel(right, picture->width);
    int end_y = first_pixel(bottom, picture->height);
    for (int y = first_pixel(top, picture->height); y < end_y; y++) {
        for (int x = first_x; x < end_x; x++)
            paint(picture, x, y, colour);
    }
}

void tino_picture_rectangle(tino_picture *picture, int x, int y, int width, int height, tino_colour colour) {
    fill(picture, x, y, (double)x + width, (double)y + height, colour);
}

static void fill_polygon_row(tino_picture *picture, const tino_point *corners, size_t count, int y,
                             tino_colour colour) {
    double centre = y + 0.5;
    int left = picture->width, right = 0;
    for (size_t i = 0; i < count; i++) {
        tino_point a = corners[i], b = corners[(i + 1) % count];
        tino_point upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
        if (centre < upper.y || centre >= lower.y)
            continue;
        int x = first_pixel(upper.x + (lower.x - upper.x) * (centre - upper.y) / (lower.y - upper.y), picture->width);
        picture->crossings[x] = !picture->crossings[x];
        left = x < left ? x : left;
        right = x > right ? x : right;
    }
    bool inside = false;
    for (int x = left; x <= right; x++) {
        inside = inside != picture->crossings[x];
        picture->crossings[x] = false;
        if (inside && x < picture->width)
            paint(picture, x, y, colour);
    }
}

void tino_picture_polygon(tino_picture *picture, const tino_point *corners, size_t count, tino_colour colour) {
    double top = INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(corners[i].x) || !isfinite(corners[i].y))
            return;
        top = fmin(top, corners[i].y);
        bottom = fmax(bottom, corners[i].y);
    }
    for (int y = first_pixel(top, picture->height); y < first_pixel(bottom, picture->height); y++)
        fill_polygon_row(picture, corners, count, y, colour);
}

// From the segment between the origin and (dx, dy).
static double distance_to_segment(double x, double y, double dx, double dy) {
    double square = dx * dx + dy * dy;
    double along = square > 0 ? clamp((x * dx + y * dy) / square, 1) : 0;
    return hypot(x - along * dx, y - along * dy);
}

void tino_picture_line(tino_picture *picture, double x1, double y1, double x2, double y2, double thickness,
                       tino_colour colour) {
    double dx = x2 - x1, dy = y2 - y1;
    if (!isfinite(dx) || !isfinite(dy) || !isfinite(thickness) || thickness <= 0)
        return;
    double reach = thickness / 2 + 0.5; // a pixel whose centre is farther off is untouched
    int end_y = first_pixel(fmax(y1, y2) + reach, picture->height);
    for (int y = first_pixel(fmin(y1, y2) - reach, picture->height); y < end_y; y++) {
        // Only the part of the line within reach of this row matters.
        double down = y + 0.5 - y1;
        double from = x1 + dx * (dy != 0 ? clamp((down - reach) / dy, 1) : 0);
        double to = x1 + dx * (dy != 0 ? clamp((down + reach) / dy, 1) : 1);
        int end_x = first_pixel(fmax(from, to) + reach, picture->width);
        for (int x = first_pixel(fmin(from, to) - reach, picture->width); x < end_x; x++) {
            double cover = clamp(reach - distance_to_segment(x + 0.5 - x1, down, dx, dy), thickness);
            paint(picture, x, y, tino_colour_mix(tino_picture_pixel(picture, x, y), colour, cover));
        }
    }
}

void tino_picture_disc(tino_picture *picture, double x, double y, double radius, tino_colour colour) {
    tino_picture_line(picture, x, y, x, y, 2 * radius, colour);
}

// Text ----------------------------------------------------------------------------------------------------------------

// A stroke of a glyph as stb_easy_font lays it out: four corners, clockwise from the top left.
typedef struct {
    struct {
        float x, y, z;
        unsigned char colour[4];
    } corners[4];
} glyph_stroke;

static char printable(char byte) {
    return byte >= ' ' && byte <= '~' ? byte : '?';
}

void tino_picture_text(tino_picture *picture, int x, int y, int scale, const char *text, tino_colour colour) {
    (void)stb_easy_font_spacing, (void)stb_easy_font_height; // static in their header, and of no use here
    double size = scale;
    for (double left = x; *text && left < picture->width; text++) {
        char glyph[] = { printable(*text), '\0' };
        glyph_stroke strokes[MOST_GLYPH_STROKES] = { 0 };
        int count = stb_easy_font_print(0, 0, glyph, NULL, strokes, sizeof strokes);
        for (const glyph_stroke *stroke = strokes; stroke < strokes + count; stroke++)
            fill(picture, left + size * stroke->corners[0].x, y + size * stroke->corners[0].y,
                 left + size * stroke->corners[2].x, y + size * stroke->corners[2].y, colour);
        left += size * stb_easy_font_width(glyph);
    }
}

int tino_picture_text_width(const char *text, int scale) {
    double width = 0;
    for (; *text; text++)
        width += stb_easy_font_width((char[]){ printable(*text), '\0' });
    return (int)clamp(width * scale, INT32_MAX);
}

// PNG -----------------------------------------------------------------------------------------------------------------

static void append_bytes(void *text, void *bytes, int count) {
    tino_text_add(text, bytes, (size_t)count);
}

tino_status tino_picture_png(const tino_picture *picture, tino_text *png, tino_error *error) {
    int written = stbi_write_png_to_func(append_bytes, png, picture->width, picture->height, CHANNELS, picture->pixels,
                                         picture->width * CHANNELS);
    return written && !png->failed ? TINO_OK : tino_no_memory(error);
}
