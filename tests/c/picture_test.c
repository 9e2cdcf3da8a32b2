#include "formats/picture.h"
#include "test.h"

#include <math.h>
#include <stb/stb_image.h>

enum {
    SIDE = 40,
    WHITE = 0xFFFFFF,
    BLACK = 0
};

static tino_picture *black_picture(void) {
    tino_picture *picture;
    CHECK(tino_picture_create(NULL, SIDE, SIDE, BLACK, &picture, NULL) == TINO_OK);
    return picture;
}

// The pixels' worth of white. Destroys the picture.
static double white_area(tino_picture *picture) {
    double area = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        area += (tino_picture_pixel(picture, i % SIDE, i / SIDE) & UINT8_MAX) / (double)UINT8_MAX;
    tino_picture_destroy(picture);
    return area;
}

TEST(rectangles_are_clipped) {
    tino_picture *picture = black_picture();
    tino_picture_rectangle(picture, -5, 37, 10, INT32_MAX, WHITE);
    CHECK(white_area(picture) == 5 * 3);
}

TEST(polygons_that_share_an_edge_leave_no_seam) {
    tino_picture *picture = black_picture();
    tino_picture_polygon(picture, (tino_point[]){ { 2, 2 }, { 50, 2 }, { 2, 23 } }, 3, WHITE);
    tino_picture_polygon(picture, (tino_point[]){ { 50, 23 }, { 50, 2 }, { 2, 23 } }, 3, WHITE);
    CHECK(white_area(picture) == 38 * 21);
}

TEST(lines_and_discs_cover_their_area) {
    const double pi = acos(-1);
    tino_picture *picture = black_picture();
    tino_picture_disc(picture, 20.3, 19.6, 10, WHITE);
    CHECK(fabs(white_area(picture) - pi * 100) < 2);
    picture = black_picture();
    tino_picture_line(picture, 29, 5, 5, 23, 4, WHITE);
    CHECK(fabs(white_area(picture) - (30 * 4 + pi * 4)) < 2);
}

TEST(shapes_that_are_not_finite_are_skipped) {
    tino_picture *picture = black_picture();
    tino_picture_line(picture, 1, NAN, 5, 5, 2, WHITE);
    tino_picture_disc(picture, 1, 1, INFINITY, WHITE);
    tino_picture_polygon(picture, (tino_point[]){ { 2, 2 }, { INFINITY, 2 }, { 2, 23 } }, 3, WHITE);
    CHECK(white_area(picture) == 0);
}

static double text_area(const char *text, int scale) {
    tino_picture *picture = black_picture();
    tino_picture_text(picture, 1, 1, scale, text, WHITE);
    return white_area(picture);
}

TEST(text_scales_and_takes_any_byte) {
    CHECK(text_area("Hi", 1) > 10 && text_area("Hi", 2) == 4 * text_area("Hi", 1));
    CHECK(text_area("\xC3\n", 1) == text_area("??", 1));
    CHECK(tino_picture_text_width("\xC3", 3) == 3 * tino_picture_text_width("?", 1));
}

static tino_status encode_and_decode(tino_allocator allocator) {
    tino_picture *picture;
    tino_text png = { .allocator = allocator };
    tino_status status = tino_picture_create(&allocator, 3, 2, 0x102030, &picture, NULL);
    if (status == TINO_OK)
        status = tino_picture_png(picture, &png, NULL);
    if (status == TINO_OK) {
        int width, height, channels;
        stbi_uc *pixels = stbi_load_from_memory((stbi_uc *)png.data, (int)png.length, &width, &height, &channels, 0);
        CHECK(pixels && width == 3 && height == 2 && channels == 3 && pixels[15] == 0x10 && pixels[17] == 0x30);
        stbi_image_free(pixels);
    }
    tino_picture_destroy(picture);
    tino_text_free(&png);
    return status;
}

TEST(a_png_reads_back) {
    test_each_allocation(encode_and_decode);
}
