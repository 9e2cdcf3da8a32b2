// Pictures: an RGB raster to draw on, and its PNG.
//
// Coordinates are pixels from the top left corner, and pixel (0, 0) spans 0 to 1 both ways. Whatever falls outside
// the picture is clipped, and a shape with a coordinate that is not finite is skipped.
#ifndef TINO_FORMATS_PICTURE_H
#define TINO_FORMATS_PICTURE_H

#include "tino/base.h"

typedef struct tino_picture tino_picture;

/// 0xRRGGBB.
typedef uint32_t tino_colour;

enum {
    TINO_PICTURE_MAX_SIDE = 8192,  ///< pixels
    TINO_PICTURE_TEXT_HEIGHT = 12, ///< pixels from one line of text to the next, at scale 1
};

/// A picture filled with `background`. `allocator` may be NULL.
tino_status tino_picture_create(const tino_allocator *allocator, int width, int height, tino_colour background,
                                tino_picture **picture, tino_error *error);

/// `picture` may be NULL.
void tino_picture_destroy(tino_picture *picture);

/// The colour of a pixel; 0 outside.
tino_colour tino_picture_pixel(const tino_picture *picture, int x, int y);

/// The colour that lies `share` of the way, 0 to 1, from one to another.
tino_colour tino_colour_mix(tino_colour from, tino_colour to, double share);

/// Fills whole pixels.
void tino_picture_rectangle(tino_picture *picture, int x, int y, int width, int height, tino_colour colour);

/// Fills the pixels whose centres are inside, by the even-odd rule, so polygons that share an edge leave no seam.
void tino_picture_polygon(tino_picture *picture, const tino_point *corners, size_t count, tino_colour colour);

/// An anti-aliased line with round ends.
void tino_picture_line(tino_picture *picture, double x1, double y1, double x2, double y2, double thickness,
                       tino_colour colour);

/// An anti-aliased disc.
void tino_picture_disc(tino_picture *picture, double x, double y, double radius, tino_colour colour);

/// One line of text with its top left corner at (x, y), enlarged `scale` times. All but printable ASCII shows as '?'.
void tino_picture_text(tino_picture *picture, int x, int y, int scale, const char *text, tino_colour colour);

/// The pixels that `tino_picture_text` would advance.
int tino_picture_text_width(const char *text, int scale);

/// Appends the picture to `png` as the bytes of a PNG file. The encoder's working memory comes from `malloc`.
tino_status tino_picture_png(const tino_picture *picture, tino_text *png, tino_error *error);

#endif
