// A whole route: the cargo, a site for each station, and the line between the best pair that can be joined.
#include "rail/planner.h"
#include "rail/site.h"
#include "rail/station.h"

#include <math.h>
#include <string.h>

enum {
    SHORTLIST = 80,     // sites at each end that are paired
    MOST_ATTEMPTS = 16, // pairs tried in all
    MOST_SEARCHES = 3,  // of those, the ones that may fail somewhere between the stations
    OUTLOOK = 6,        // tiles before a station that had better be open
    NEIGHBOURHOOD = 2,  // sites this near to one that failed, and facing the same way, would fail as well
    SPARE_EIGHTHS = 4,  // of a town's acceptance, since houses get pulled down
    SPARE_TILES = 3,    // between the stations, beyond a train's length
};

// What a pair of sites loses in value for each bend, climb and tile that the line between them must have.
static const double BEND_DEMERIT = 0.04, CLIMB_DEMERIT = 0.03, TILE_DEMERIT = 0.004;

typedef struct {
    tino_rail_route_end request;
    rail_area area;
    rail_plots plots;
} route_end;

typedef struct {
    route_end ends[2];
    const char *cargo;
    rail_station_size size;
} route;

// Cargo ---------------------------------------------------------------------------------------------------------------

static const tino_rail_cargo *find_cargo(const tino_rail_cargo *list, int count, const char *name) {
    for (int i = 0; i < count; i++) {
        if (strcmp(list[i].name, name) == 0)
            return &list[i];
    }
    return NULL;
}

static int eighths_taken(const rail_outlet *outlet, const char *cargo) {
    const tino_rail_cargo *taken = find_cargo(outlet->takes, outlet->takes_count, cargo);
    return taken ? taken->amount : 0;
}

static const tino_rail_cargo *products(const tino_rail_map *map, const rail_area *area, int *count) {
    static const tino_rail_cargo of_towns[] = { { "PASS", 0 }, { "MAIL", 0 } };
    if (area->place.is_town) {
        *count = TINO_COUNT_OF(of_towns);
        return of_towns;
    }
    const tino_rail_industry *industry = &map->industries.items[tino_rail_find_place(map, area->place)];
    *count = industry->produces_count;
    return industry->produces;
}

static bool accepts(const tino_rail_map *map, const rail_area *area, const char *cargo) {
    if (!area->place.is_town) {
        const tino_rail_industry *industry = &map->industries.items[tino_rail_find_place(map, area->place)];
        return find_cargo(industry->accepts, industry->accepts_count, cargo) != NULL;
    }
    int eighths = 0;
    for (uint32_t i = 0; i < area->outlets.count; i++)
        eighths += eighths_taken(&area->outlets.items[i], cargo);
    return eighths >= RAIL_FULL_EIGHTHS;
}

static tino_status choose_cargo(const tino_rail_map *map, route *job, tino_error *error) {
    const rail_area *source = &job->ends[0].area, *goal = &job->ends[1].area;
    int count;
    const tino_rail_cargo *made = products(map, source, &count);
    for (int i = 0; i < count && !job->cargo; i++)
        job->cargo = accepts(map, goal, made[i].name) ? made[i].name : NULL;
    if (!job->cargo)
        return tino_fail(error, TINO_NOT_FOUND, "no cargo: %s makes nothing that %s accepts", source->title,
                         goal->title);
    if (!find_cargo(made, count, job->cargo))
        return tino_fail(error, TINO_NOT_FOUND, "no cargo: %s does not make %.40s", source->title, job->cargo);
    if (!accepts(map, goal, job->cargo))
        return tino_fail(error, TINO_NOT_FOUND, "no cargo: %s does not accept %.40s", goal->title, job->cargo);
    return TINO_OK;
}

// Scoring sites -------------------------------------------------------------------------------------------------------

static rail_gate gate_of(const tino_rail_map *map, const route *job, const rail_plot *plot) {
    return tino_rail_station_gate(map, job->size, &plot->site, plot->facing);
}

// From 0, for a station that does not serve its place, to 1. In a town, each further house counts for less.
static double coverage_score(const route *job, int end, const tino_rail_station *station) {
    const rail_area *area = &job->ends[end].area;
    int covered = 0, eighths = 0;
    for (uint32_t i = 0; i < area->outlets.count; i++) {
        const rail_outlet *outlet = &area->outlets.items[i];
        if (!rail_reaches(station->x, station->y, station->width, station->height, TINO_RAIL_CATCHMENT, outlet))
            continue;
        covered++;
        eighths += end == RAIL_SECOND_END ? eighths_taken(outlet, job->cargo) : 0;
    }
    if (covered == 0 || (end == RAIL_SECOND_END && eighths < RAIL_FULL_EIGHTHS))
        return 0;
    if (!area->place.is_town)
        return 1;
    const double half_score_houses = 10, precarious_share = 0.1;
    bool precarious = end == RAIL_SECOND_END && eighths < RAIL_FULL_EIGHTHS + SPARE_EIGHTHS;
    return covered / (covered + half_score_houses) * (precarious ? precarious_share : 1);
}

// From 1, facing the other end, down to 0.1, with its back to it.
static double facing_score(const tino_rail_map *map, rail_gate gate, const rail_area *other) {
    const double worst = 0.1;
    double dx = other->x - rail_x(map, gate.corner), dy = other->y - rail_y(map, gate.corner);
    double cosine = (dx * rail_dx(gate.heading) + dy * rail_dy(gate.heading)) / fmax(1, sqrt(dx * dx + dy * dy));
    return worst + (1 - worst) * (1 + cosine) / 2;
}

// 0 if track can't leave at all, and else from a half to 1, by how far it can run straight and level.
static double outlook_score(const tino_rail_map *map, rail_gate gate, int level) {
    int open = 0, level_too = 0;
    for (int corner = gate.corner; open < OUTLOOK; open++) {
        if (!rail_traits(&map->cells[rail_tile_ahead(map, corner, gate.heading, RAIL_LEFT)])->free ||
            !rail_traits(&map->cells[rail_tile_ahead(map, corner, gate.heading, RAIL_RIGHT)])->free)
            break;
        corner += rail_stride(map, gate.heading);
        level_too += map->cells[corner].level == level;
    }
    return open == 0 ? 0 : (1 + (open + level_too) / (2.0 * OUTLOOK)) / 2;
}

// Returns whether it is a town's objection alone that rules the plot out.
static bool score_plot(const rail_works *works, const route *job, int end, rail_plot *plot) {
    const tino_rail_map *map = works->map;
    const tino_rail_route_end *request = &job->ends[end].request;
    rail_gate gate = gate_of(map, job, plot);
    tino_rail_station station = tino_rail_station_at(map, job->size, gate);
    plot->site.cost += plot->clearing;
    plot->site.score = 0;
    if (request->must_face && plot->facing != (int)request->facing)
        return false;
    double score = coverage_score(job, end, &station) * facing_score(map, gate, &job->ends[!end].area) *
                   outlook_score(map, gate, plot->site.level);
    bool objects = tino_rail_town_objects(works, rail_index(map, station.x, station.y));
    plot->site.score = objects ? 0 : score;
    return objects && score > 0;
}

// Lists each plot along an axis twice, since a station on it may face either way.
static tino_status survey_axis(rail_planner *planner, route *job, route_end *end, int axis) {
    int depth = tino_rail_plot_depth(job->size), breadth = tino_rail_plot_breadth(job->size);
    tino_rail_site_request request = {
        .width = rail_along_y(axis) ? breadth : depth,
        .height = rail_along_y(axis) ? depth : breadth,
        .budget = planner->options.site_budget,
    };
    uint32_t first = end->plots.count;
    TINO_TRY(tino_rail_survey(&planner->works, &end->area, &request, &end->plots, planner->error));
    for (uint32_t i = first, surveyed = end->plots.count; i < surveyed; i++) {
        rail_plot turned = end->plots.items[i];
        turned.facing = rail_turned(axis, RAIL_BACK);
        end->plots.items[i].facing = axis;
        if (!TINO_PUSH(rail_allocator(planner), &end->plots, turned))
            return tino_no_memory(planner->error);
    }
    return TINO_OK;
}

static tino_status list_sites(rail_planner *planner, route *job, int which) {
    route_end *end = &job->ends[which];
    end->plots.count = 0;
    TINO_TRY(survey_axis(planner, job, end, TINO_RAIL_PLUS_X));
    TINO_TRY(survey_axis(planner, job, end, TINO_RAIL_PLUS_Y));
    bool town_objects = false;
    for (uint32_t i = 0; i < end->plots.count; i++)
        town_objects |= score_plot(&planner->works, job, which, &end->plots.items[i]);
    tino_rail_rank(&end->plots, planner->options.cost_weight);
    if (end->plots.count > 0)
        return TINO_OK;
    return tino_fail(planner->error, TINO_NOT_FOUND, "no site for a station at %s: %s", end->area.title,
                     town_objects ? "the town refuses one, having lost too many trees"
                                  : "no free plot serves it and can be levelled within site_budget");
}

// Pairing sites -------------------------------------------------------------------------------------------------------

// Minus infinity if a train that waits for one station would stand on the switches of the other.
static double merit(const tino_rail_map *map, const route *job, const rail_plot *source, const rail_plot *goal) {
    rail_gate from = gate_of(map, job, source), to = gate_of(map, job, goal);
    int dx = rail_x(map, to.corner) - rail_x(map, from.corner), dy = rail_y(map, to.corner) - rail_y(map, from.corner);
    if (rail_max(abs(dx), abs(dy)) < job->size.length + SPARE_TILES)
        return -INFINITY;
    int bends = tino_rail_least_bends(from.heading, dx, dy, rail_turned(to.heading, RAIL_BACK));
    int climbs = abs(source->site.level - goal->site.level), tiles = abs(dx) + abs(dy);
    return source->site.value + goal->site.value - bends * BEND_DEMERIT - climbs * CLIMB_DEMERIT - tiles * TILE_DEMERIT;
}

static bool choose_pair(const tino_rail_map *map, const route *job, uint32_t shortlist, rail_plot pair[2]) {
    const rail_plots *sources = &job->ends[0].plots, *goals = &job->ends[1].plots;
    double best = -INFINITY;
    for (uint32_t i = 0; i < sources->count && i < shortlist; i++) {
        for (uint32_t j = 0; j < goals->count && j < shortlist; j++) {
            const rail_plot *source = &sources->items[i], *goal = &goals->items[j];
            double value = source->site.value + goal->site.value > best ? merit(map, job, source, goal) : -INFINITY;
            if (value > best) {
                best = value;
                pair[0] = *source;
                pair[1] = *goal;
            }
        }
    }
    return !isinf(best);
}

static void strike_off(rail_plots *plots, const rail_plot *failed, int distance) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plots->count; i++) {
        const rail_plot *plot = &plots->items[i];
        if (plot->facing != failed->facing || abs(plot->site.x - failed->site.x) > distance ||
            abs(plot->site.y - failed->site.y) > distance)
            plots->items[kept++] = *plot;
    }
    plots->count = kept;
}

// Building ------------------------------------------------------------------------------------------------------------

// Both sets of platforms come before any track, while the towns have lost the fewest trees.
static rail_refusal build_stations(rail_planner *planner, const route *job, const rail_plot pair[2], rail_part *fault) {
    rail_works *works = &planner->works;
    for (*fault = RAIL_FIRST_END; *fault <= RAIL_SECOND_END; ++*fault) {
        RAIL_TRY(tino_rail_level_site(works, &pair[*fault].site, planner->options.site_budget));
        RAIL_TRY(tino_rail_build_platforms(works, job->size, gate_of(works->map, job, &pair[*fault])));
    }
    for (*fault = RAIL_FIRST_END; *fault <= RAIL_SECOND_END; ++*fault)
        RAIL_TRY(tino_rail_build_switches(works, job->size, gate_of(works->map, job, &pair[*fault])));
    return NULL;
}

static tino_status build_pair(rail_planner *planner, const route *job, const rail_plot pair[2], tino_rail_facts *facts,
                              rail_part *fault) {
    const tino_rail_map *map = planner->works.map;
    rail_refusal refusal = build_stations(planner, job, pair, fault);
    if (refusal)
        return tino_fail(planner->error, TINO_NOT_FOUND, "no site for a station at %s: %s",
                         job->ends[*fault].area.title, refusal);
    rail_gate first = gate_of(map, job, &pair[0]), last = gate_of(map, job, &pair[1]);
    facts->stations[0] = tino_rail_station_at(map, job->size, first);
    facts->stations[1] = tino_rail_station_at(map, job->size, last);
    last.heading = rail_turned(last.heading, RAIL_BACK);
    TINO_TRY(tino_rail_build_line(planner, first, last, fault));
    *fault = RAIL_FIRST_END;
    if (!tino_rail_build_depot(planner, &facts->depot_x, &facts->depot_y))
        return tino_fail(planner->error, TINO_NOT_FOUND, "no site for a depot beside the line");
    // Trains wait at platforms and before signals, and one of those places must stay free for any to move.
    facts->most_trains = 2 * job->size.platforms + tino_rail_build_signals(planner, job->size.length) - 1;
    facts->is_route = true;
    facts->cargo = job->cargo;
    return TINO_OK;
}

static tino_status try_pairs(rail_planner *planner, route *job, tino_rail_facts *facts) {
    const tino_rail_map *map = planner->works.map;
    tino_status status = tino_fail(planner->error, TINO_NOT_FOUND, "no site: %s and %s are too close for a railway",
                                   job->ends[0].area.title, job->ends[1].area.title);
    for (int attempts = 0, searches = 0; attempts < MOST_ATTEMPTS && searches < MOST_SEARCHES; attempts++) {
        rail_plot pair[2] = { { .order = 0 } };
        rail_part fault;
        // The best sites of two close places may all be too close to each other.
        if (!choose_pair(map, job, SHORTLIST, pair) && !choose_pair(map, job, SHORTLIST * 10, pair))
            break;
        status = build_pair(planner, job, pair, facts, &fault);
        if (status != TINO_NOT_FOUND || fault == RAIL_EVERYWHERE)
            break;
        tino_rail_undo(&planner->works, (rail_mark){ 0 });
        searches += fault == RAIL_BETWEEN;
        for (int end = RAIL_FIRST_END; end <= RAIL_SECOND_END; end++) {
            if (fault == RAIL_BETWEEN || (int)fault == end)
                strike_off(&job->ends[end].plots, &pair[end], NEIGHBOURHOOD);
        }
    }
    return status;
}

static tino_status build_route(rail_planner *planner, void *request, tino_rail_facts *facts) {
    route *job = request;
    job->size = (rail_station_size){ planner->options.platforms, planner->options.length };
    TINO_TRY(choose_cargo(planner->works.map, job, planner->error));
    TINO_TRY(list_sites(planner, job, RAIL_FIRST_END));
    TINO_TRY(list_sites(planner, job, RAIL_SECOND_END));
    return try_pairs(planner, job, facts);
}

static tino_status find_ends(const tino_rail_map *map, route *job, tino_error *error) {
    for (route_end *end = job->ends; end < job->ends + 2; end++) {
        if (end->request.must_face && (unsigned)end->request.facing >= RAIL_HEADINGS)
            return tino_fail(error, TINO_MISUSE, "there is no heading %d", (int)end->request.facing);
        TINO_TRY(tino_rail_find_area(map, end->request.place, &end->area, error));
    }
    tino_rail_place from = job->ends[0].request.place, to = job->ends[1].request.place;
    if (from.is_town == to.is_town && from.id == to.id)
        return tino_fail(error, TINO_NOT_FOUND, "no cargo: both ends are %s", job->ends[0].area.title);
    return TINO_OK;
}

tino_status tino_rail_plan_route(const tino_rail_map *map, tino_rail_route_end from, tino_rail_route_end to,
                                 const char *cargo, const tino_rail_options *options, tino_rail_plan **plan,
                                 tino_error *error) {
    *plan = NULL;
    route job = { .ends = { { .request = from }, { .request = to } }, .cargo = cargo };
    tino_status status = find_ends(map, &job, error);
    if (status == TINO_OK)
        status = tino_rail_run_job(map, options, build_route, &job, plan, error);
    for (route_end *end = job.ends; end < job.ends + 2; end++) {
        tino_free(&map->allocator, end->area.outlets.items);
        tino_free(&map->allocator, end->plots.items);
    }
    return status;
}
