#include "rail/site.h"

#include "rail/plan.h"

#include <math.h>
#include <stdio.h>

static bool belongs(const tino_rail_map *map, const rail_outlet *outlet, tino_rail_place place, int place_in_list) {
    if (!place.is_town)
        return outlet->industry == place.id;
    return outlet->industry == RAIL_HOUSE &&
           map->cells[rail_index(map, outlet->x, outlet->y)].town - 1 == place_in_list;
}

tino_status tino_rail_find_area(const tino_rail_map *map, tino_rail_place place, rail_area *area, tino_error *error) {
    *area = (rail_area){ .place = place };
    const char *kind = place.is_town ? "town" : "industry", *name;
    int found = tino_rail_find_place(map, place);
    if (found < 0)
        return tino_fail(error, TINO_MISUSE, "the map has no %s %d", kind, place.id);
    if (place.is_town) {
        const tino_rail_town *town = &map->towns.items[found];
        name = town->name;
        area->x = town->x;
        area->y = town->y;
    } else {
        const tino_rail_industry *industry = &map->industries.items[found];
        name = industry->name;
        area->x = industry->x + industry->width / 2;
        area->y = industry->y + industry->height / 2;
    }
    snprintf(area->title, sizeof area->title, "%s %d (%.100s)", kind, place.id, name);
    for (uint32_t i = 0; i < map->outlets.count; i++) {
        const rail_outlet *outlet = &map->outlets.items[i];
        if (belongs(map, outlet, place, found) && !TINO_PUSH(&map->allocator, &area->outlets, *outlet))
            return tino_no_memory(error);
    }
    return TINO_OK;
}

// Levelling -----------------------------------------------------------------------------------------------------------

rail_refusal tino_rail_level_site(rail_works *works, const tino_rail_site *site, double budget) {
    int64_t before = works->cost;
    for (int y = site->y; y <= site->y + site->height; y++) {
        for (int x = site->x; x <= site->x + site->width; x++) {
            double left = budget - (double)(works->cost - before);
            RAIL_TRY(tino_rail_shape(works, rail_index(works->map, x, y), site->level, site->level, left));
        }
    }
    return (double)(works->cost - before) > budget ? "it costs too much" : NULL;
}

static bool is_vacant(const tino_rail_map *map, const tino_rail_site *site) {
    for (int y = site->y; y < site->y + site->height; y++) {
        for (int x = site->x; x < site->x + site->width; x++) {
            const rail_cell *cell = &map->cells[rail_index(map, x, y)];
            if (!rail_traits(cell)->free || rail_traits(cell)->wet || cell->deck)
                return false;
        }
    }
    return true;
}

static int clearing_price(const tino_rail_map *map, const tino_rail_site *site) {
    int price = 0;
    for (int i = 0; i < site->width * site->height; i++)
        price += tino_rail_clearing_price(map, rail_index(map, site->x + i % site->width, site->y + i / site->width));
    return price;
}

// How many of a plot's corners are at each level.
typedef struct {
    int counts[TINO_RAIL_MAX_HEIGHT + 1];
    int lowest, highest;
} census;

static void take_census(const tino_rail_map *map, const tino_rail_site *site, census *levels) {
    *levels = (census){ .lowest = TINO_RAIL_MAX_HEIGHT };
    for (int y = site->y; y <= site->y + site->height; y++) {
        for (int x = site->x; x <= site->x + site->width; x++) {
            int level = map->cells[rail_index(map, x, y)].level;
            levels->counts[level]++;
            levels->lowest = rail_min(levels->lowest, level);
            levels->highest = rail_max(levels->highest, level);
        }
    }
}

// The price of moving the plot's own corners, which the real one can't be under.
static int least_price(const census *levels, int level) {
    int moves = 0;
    for (int other = levels->lowest; other <= levels->highest; other++)
        moves += levels->counts[other] * abs(other - level);
    return moves * RAIL_CORNER_PRICE;
}

// Levels the plot in earnest at each level that might be the cheapest, and undoes it. False if none can be had.
static bool price_plot(rail_works *works, rail_plot *plot, double budget) {
    census levels;
    take_census(works->map, &plot->site, &levels);
    rail_mark before = tino_rail_mark(works);
    tino_rail_site trial = plot->site;
    for (trial.level = rail_max(levels.lowest, 1); trial.level <= levels.highest; trial.level++) {
        if (least_price(&levels, trial.level) <= budget && !tino_rail_level_site(works, &trial, budget)) {
            plot->site.level = trial.level;
            plot->site.cost = works->cost - before.cost;
            plot->clearing = clearing_price(works->map, &trial);
            budget = (double)plot->site.cost - 1;
        }
        tino_rail_undo(works, before);
    }
    return plot->site.level > 0;
}

// Surveying -----------------------------------------------------------------------------------------------------------

static int count_covered(const rail_area *area, const tino_rail_site *site, int reach) {
    int covered = 0;
    for (uint32_t i = 0; i < area->outlets.count; i++)
        covered += rail_reaches(site->x, site->y, site->width, site->height, reach, &area->outlets.items[i]);
    return covered;
}

tino_status tino_rail_survey(rail_works *works, const rail_area *area, const tino_rail_site_request *request,
                             rail_plots *plots, tino_error *error) {
    const tino_rail_map *map = works->map;
    int reach = request->reach ? request->reach : TINO_RAIL_CATCHMENT;
    int first_x = map->width, first_y = map->height, last_x = 0, last_y = 0;
    for (uint32_t i = 0; i < area->outlets.count; i++) {
        const rail_outlet *outlet = &area->outlets.items[i];
        first_x = rail_min(first_x, outlet->x - reach - request->width + 1);
        first_y = rail_min(first_y, outlet->y - reach - request->height + 1);
        last_x = rail_max(last_x, outlet->x + reach);
        last_y = rail_max(last_y, outlet->y + reach);
    }
    for (int y = rail_max(first_y, 1); y <= last_y && y + request->height < map->height; y++) {
        for (int x = rail_max(first_x, 1); x <= last_x && x + request->width < map->width; x++) {
            rail_plot plot = { .site = { .x = x, .y = y, .width = request->width, .height = request->height } };
            plot.site.covered = is_vacant(map, &plot.site) ? count_covered(area, &plot.site, reach) : 0;
            if (plot.site.covered > 0 && price_plot(works, &plot, request->budget) &&
                !TINO_PUSH(&map->allocator, plots, plot))
                return tino_no_memory(error);
        }
    }
    return works->out_of_memory ? tino_no_memory(error) : TINO_OK;
}

// A tie in value, as at p = 0 or p = 1, goes to the plot that is better in the other respect.
static int compare_plots(const void *first, const void *second) {
    const rail_plot *a = first, *b = second;
    if (a->site.value != b->site.value)
        return a->site.value > b->site.value ? -1 : 1;
    if (a->site.score != b->site.score)
        return a->site.score > b->site.score ? -1 : 1;
    if (a->site.cost != b->site.cost)
        return a->site.cost < b->site.cost ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

void tino_rail_rank(rail_plots *plots, double cost_weight) {
    uint32_t kept = 0;
    double dearest = 1;
    for (uint32_t i = 0; i < plots->count; i++) {
        if (plots->items[i].site.score > 0) {
            dearest = fmax(dearest, (double)plots->items[i].site.cost);
            plots->items[kept++] = plots->items[i];
        }
    }
    plots->count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        tino_rail_site *site = &plots->items[i].site;
        site->value = cost_weight * (1 - (double)site->cost / dearest) + (1 - cost_weight) * site->score;
        plots->items[i].order = i;
    }
    if (kept > 1)
        qsort(plots->items, kept, sizeof *plots->items, compare_plots);
}

// The general search --------------------------------------------------------------------------------------------------

static tino_status check_request(const tino_rail_site_request *request, tino_error *error) {
    if (rail_min(request->width, request->height) < 1 || rail_max(request->width, request->height) > TINO_RAIL_MAX_PLOT)
        return tino_fail(error, TINO_MISUSE, "a plot's sides must be from 1 to %d tiles", TINO_RAIL_MAX_PLOT);
    if (request->reach < 0 || request->reach > TINO_RAIL_MAX_PLOT)
        return tino_fail(error, TINO_MISUSE, "reach must be at most %d tiles", TINO_RAIL_MAX_PLOT);
    if (!(request->budget >= 0))
        return tino_fail(error, TINO_MISUSE, "budget must be zero or more, got %g", request->budget);
    if (!(request->cost_weight >= 0 && request->cost_weight <= 1))
        return tino_fail(error, TINO_MISUSE, "cost_weight must be from 0 to 1, got %g", request->cost_weight);
    return TINO_OK;
}

static tino_status survey_draft(const tino_rail_map *map, const rail_area *area, const tino_rail_site_request *request,
                                rail_plots *plots, tino_error *error) {
    rail_works works;
    tino_status status = tino_rail_draft(&works, map, error);
    works.careful = true;
    if (status == TINO_OK)
        status = tino_rail_survey(&works, area, request, plots, error);
    tino_rail_works_free(&works);
    return status;
}

// No draft is alive meanwhile, so the callback may change the map.
static tino_status score_plots(const tino_rail_site_request *request, rail_plots *plots, tino_error *error) {
    int most_covered = 1;
    for (uint32_t i = 0; i < plots->count; i++)
        most_covered = rail_max(most_covered, plots->items[i].site.covered);
    for (uint32_t i = 0; i < plots->count; i++) {
        tino_rail_site site = plots->items[i].site;
        site.score = (double)site.covered / most_covered;
        tino_status status = request->score ? request->score(request->context, &site) : TINO_OK;
        if (status != TINO_OK)
            return tino_fail(error, status, "the score callback failed");
        if (!(site.score >= 0 && site.score <= 1))
            return tino_fail(error, TINO_MISUSE, "a site's score must be from 0 to 1, got %g", site.score);
        plots->items[i].site.score = site.score;
    }
    return TINO_OK;
}

static tino_status plan_levelling(const tino_rail_map *map, const tino_rail_site *site, double budget,
                                  tino_rail_plan **plan, tino_error *error) {
    rail_works works;
    tino_status status = tino_rail_draft(&works, map, error);
    works.careful = true;
    if (status == TINO_OK) {
        bool level = is_vacant(map, site) && !tino_rail_level_site(&works, site, budget);
        status = level || works.out_of_memory
                     ? tino_rail_plan_of(&works, (tino_rail_facts){ 0 }, plan, error)
                     : tino_fail(error, TINO_NOT_FOUND, "no site: the best was built on while sites were scored");
    }
    tino_rail_works_free(&works);
    return status;
}

static tino_status choose_site(const tino_rail_map *map, const tino_rail_site_request *request, rail_area *area,
                               rail_plots *plots, tino_error *error) {
    TINO_TRY(check_request(request, error));
    TINO_TRY(tino_rail_find_area(map, request->place, area, error));
    TINO_TRY(survey_draft(map, area, request, plots, error));
    if (plots->count == 0)
        return tino_fail(error, TINO_NOT_FOUND, "no site: no free plot of %d by %d near %s can be levelled%s",
                         request->width, request->height, area->title,
                         isinf(request->budget) ? "" : " within the budget");
    TINO_TRY(score_plots(request, plots, error));
    tino_rail_rank(plots, request->cost_weight);
    if (plots->count == 0)
        return tino_fail(error, TINO_NOT_FOUND, "no site: every plot near %s scored 0", area->title);
    return TINO_OK;
}

tino_status tino_rail_find_site(const tino_rail_map *map, const tino_rail_site_request *request, tino_rail_site *site,
                                tino_rail_plan **levelling, tino_error *error) {
    *levelling = NULL;
    rail_area area = { 0 };
    rail_plots plots = { 0 };
    tino_status status = choose_site(map, request, &area, &plots, error);
    if (status == TINO_OK && plots.count > 0) {
        *site = plots.items[0].site;
        status = plan_levelling(map, site, request->budget, levelling, error);
    }
    tino_free(&map->allocator, area.outlets.items);
    tino_free(&map->allocator, plots.items);
    return status;
}
