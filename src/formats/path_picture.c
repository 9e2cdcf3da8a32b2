// A picture of a search over a grid.
#include "tino/path_formats.h"

#include "base/error.h"
#include "formats/picture.h"

#include <math.h>

enum {
    WANTED_SIDE = 1024, // pixels: small maps are enlarged towards it
    MOST_SIDE = 2048,   // and larger ones show one cell in every few
    LARGEST_CELL = 32,
    TEXT_SCALE = 2,
    MARGIN = 8,
    CAPTION_HEIGHT = TEXT_SCALE * TINO_PICTURE_TEXT_HEIGHT + MARGIN,
};

enum {
    PAPER = 0xFFFFFF,
    GROUND = 0xF4F1EA,
    WALL = 0x30343F,
    COSTLY = 0x8A5A2B,
    CHEAP = 0x9BD68A,
    VISITED = 0x3D9BE9,
    ROUTE = 0xE0301E,
    START = 0x14934B,
    GOAL = 0x8E2DC5,
};

typedef struct {
    tino_picture *picture;
    int cell_pixels, cells_per_pixel; // one of them is 1
    double scale;                     // pixels to a cell
} sheet;

static tino_colour ground_colour(double factor) {
    if (factor == 0)
        return WALL;
    return factor >= 1 ? tino_colour_mix(GROUND, COSTLY, 1 - 1 / sqrt(factor))
                       : tino_colour_mix(GROUND, CHEAP, 1 - factor);
}

static void draw_cells(const sheet *on, const tino_finder *finder) {
    const double visited_share = 0.45;
    const tino_grid *grid = tino_finder_grid(finder);
    tino_grid_desc size = tino_grid_describe(grid);
    for (int32_t y = 0; y < size.height; y += on->cells_per_pixel) {
        for (int32_t x = 0; x < size.width; x += on->cells_per_pixel) {
            tino_colour colour = ground_colour(tino_grid_get(grid, x, y));
            if (tino_finder_visited(finder, x, y))
                colour = tino_colour_mix(colour, VISITED, visited_share);
            tino_picture_rectangle(on->picture, x / on->cells_per_pixel * on->cell_pixels,
                                   y / on->cells_per_pixel * on->cell_pixels, on->cell_pixels, on->cell_pixels, colour);
        }
    }
}

static double centre(const sheet *on, int32_t coordinate) {
    return (coordinate + 0.5) * on->scale;
}

static void draw_path(const sheet *on, const tino_path *path) {
    double thickness = fmax(2, on->scale / 4);
    for (size_t i = 1; i < path->count; i++) {
        tino_cell from = path->cells[i - 1], to = path->cells[i];
        tino_picture_line(on->picture, centre(on, from.x), centre(on, from.y), centre(on, to.x), centre(on, to.y),
                          thickness, ROUTE);
    }
}

static void draw_end(const sheet *on, tino_cell cell, tino_colour colour) {
    double radius = fmax(6, on->scale / 3);
    tino_picture_disc(on->picture, centre(on, cell.x), centre(on, cell.y), radius + 2, PAPER);
    tino_picture_disc(on->picture, centre(on, cell.x), centre(on, cell.y), radius, colour);
}

static sheet sheet_for(tino_grid_desc size) {
    int side = size.width > size.height ? size.width : size.height;
    sheet fitted = { .cell_pixels = (int)fmax(1, fmin(LARGEST_CELL, round((double)WANTED_SIDE / side))),
                     .cells_per_pixel = (side + MOST_SIDE - 1) / MOST_SIDE };
    fitted.scale = (double)fitted.cell_pixels / fitted.cells_per_pixel;
    return fitted;
}

tino_status tino_finder_png(const tino_finder *finder, const tino_finder_png_desc *desc, tino_text *png,
                            tino_error *error) {
    const char *caption = desc->title ? desc->title : "";
    tino_grid_desc size = tino_grid_describe(tino_finder_grid(finder));
    sheet on = sheet_for(size);
    double caption_width = fmin(MOST_SIDE, tino_picture_text_width(caption, TEXT_SCALE) + 2.0 * MARGIN);
    int width = (int)fmax(ceil(size.width * on.scale), caption_width), height = (int)ceil(size.height * on.scale);
    TINO_TRY(tino_picture_create(&png->allocator, width, height + CAPTION_HEIGHT, PAPER, &on.picture, error));
    draw_cells(&on, finder);
    if (desc->path)
        draw_path(&on, desc->path);
    draw_end(&on, desc->start, START);
    draw_end(&on, desc->goal, GOAL);
    tino_picture_text(on.picture, MARGIN, height + MARGIN, TEXT_SCALE, caption, WALL);
    tino_status status = tino_picture_png(on.picture, png, error);
    tino_picture_destroy(on.picture);
    return status;
}
