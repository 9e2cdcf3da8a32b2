/// A picture of a search over a grid. In libtino-formats.
#ifndef TINO_PATH_FORMATS_H
#define TINO_PATH_FORMATS_H

#include "tino/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Appends a PNG of a finder's grid, the cells that it visited, the two ends and the path, which may have no cells.
/// `caption` is one line of text to go beneath. Its working memory comes from the allocator of `png`.
TINO_API tino_status tino_path_png(const tino_finder *finder, tino_cell start, tino_cell goal, const tino_path *path,
                                   const char *caption, tino_text *png, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
