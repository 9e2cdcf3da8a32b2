// The search for a plot near a town or an industry, which stations share with any other building.
#ifndef TINO_RAIL_SITE_H
#define TINO_RAIL_SITE_H

#include "rail/works.h"

enum {
    RAIL_TITLE_SIZE = 160
};

/// A town or an industry, with its houses or tiles. Free `outlets.items`.
typedef struct {
    tino_rail_place place;
    char title[RAIL_TITLE_SIZE]; ///< for messages
    int x, y;                    ///< its middle
    TINO_ARRAY(rail_outlet) outlets;
} rail_area;

typedef struct {
    tino_rail_site site;
    int clearing; ///< the price of that, once it is level
    int facing;   ///< of the station on it
    uint32_t order;
} rail_plot;

typedef TINO_ARRAY(rail_plot) rail_plots;

/// An unknown id gives TINO_MISUSE.
tino_status tino_rail_find_area(const tino_rail_map *map, tino_rail_place place, rail_area *area, tino_error *error);

static inline bool rail_reaches(int x, int y, int width, int height, int reach, const rail_outlet *outlet) {
    return outlet->x >= x - reach && outlet->x < x + width + reach && outlet->y >= y - reach &&
           outlet->y < y + height + reach;
}

/// Appends every free plot of the request's size that reaches the area and can be levelled within its budget.
/// The works are left as they were.
tino_status tino_rail_survey(rail_works *works, const rail_area *area, const tino_rail_site_request *request,
                             rail_plots *plots, tino_error *error);

/// Drops the plots whose score is 0, values the rest, and sorts them, best first.
void tino_rail_rank(rail_plots *plots, double cost_weight);

/// Brings a site to its level, for at most `budget`. If that is refused, there may be changes to undo.
rail_refusal tino_rail_level_site(rail_works *works, const tino_rail_site *site, double budget);

#endif
