#include "tino/rail.h"
tino_status tino_rail_picture(const tino_rail_map *map, const tino_rail_picture_desc *desc, tino_text *png,
                                       tino_error *error) { (void)map;(void)desc;(void)png;(void)error; return TINO_MISUSE; }
