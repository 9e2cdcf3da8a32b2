/// A picture of a search over a grid. In libtino-formats.
#ifndef TINO_PATH_FORMATS_H
#define TINO_PATH_FORMATS_H

#include "tino/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What to draw on the grid. It is only borrowed for the call.
typedef struct {
    tino_cell start, goal;
    const tino_path *path; ///< may be NULL
    const char *title;     ///< may be NULL
} tino_finder_png_desc;

/// Appends a PNG of a finder's grid and the cells that it visited. It is drawn with the allocator of `png`.
TINO_API tino_status tino_finder_png(const tino_finder *finder, const tino_finder_png_desc *desc, tino_text *png,
                                     tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
