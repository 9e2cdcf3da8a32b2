/// A picture of a railway. In libtino-formats.
#ifndef TINO_RAIL_FORMATS_H
#define TINO_RAIL_FORMATS_H

#include "tino/rail.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What to draw on the land. It is only borrowed for the call.
typedef struct {
    const tino_rail_plan *plan;  ///< not yet built; it is drawn as if it were. May be NULL.
    const tino_rail_site *sites; ///< outlined and numbered; may be NULL
    size_t site_count;
    const char *title; ///< may be NULL
} tino_rail_png_desc;

/// Appends a PNG of the land round the plan and the sites, or of the whole map if there are none. It is drawn
/// with the allocator of `png`. `desc` may be NULL.
TINO_API tino_status tino_rail_map_png(const tino_rail_map *map, const tino_rail_png_desc *desc, tino_text *png,
                                       tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
