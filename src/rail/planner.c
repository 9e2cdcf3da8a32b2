// Options, the run of one planning job, and the job of planning track alone.
#include "rail/planner.h"

#include "rail/plan.h"

#include <math.h>

// Sums of weights must stay finite, so one that is larger has to be infinity itself.
static const double MOST_WEIGHT = 1e12;

tino_rail_options tino_rail_default_options(void) {
    return (tino_rail_options){
        .weights = { .bend = 3000, .climb = 2500, .bridge = 0, .tunnel = 0, .crossing = 500, .tile = 100 },
        .earthworks = TINO_RAIL_GRADED,
        .budget = INFINITY,
        .earthworks_budget = INFINITY,
        .corner_budget = 3000,
        .max_bridge = 32,
        .max_tunnel = 16,
        .bridge_speed = 96,
        .signal_spacing = 6,
        .max_nodes = 1000000,
        .platforms = 2,
        .length = 5,
        .site_budget = 25000,
        .cost_weight = 0.5,
    };
}

static tino_status check_options(const tino_rail_options *options, tino_error *error) {
    const tino_rail_weights *weights = &options->weights;
    const struct {
        const char *name;
        double value, lowest, highest;
        bool may_be_infinite;
    } ranges[] = {
        { "the weight of a bend", weights->bend, 0, MOST_WEIGHT, true },
        { "the weight of a climb", weights->climb, 0, MOST_WEIGHT, true },
        { "the weight of a bridge", weights->bridge, 0, MOST_WEIGHT, true },
        { "the weight of a tunnel", weights->tunnel, 0, MOST_WEIGHT, true },
        { "the weight of a crossing", weights->crossing, 0, MOST_WEIGHT, true },
        { "the weight of a tile", weights->tile, 0, MOST_WEIGHT, false },
        { "earthworks", options->earthworks, TINO_RAIL_GRADED, TINO_RAIL_NO_EARTHWORKS, false },
        { "budget", options->budget, 0, INFINITY, true },
        { "earthworks_budget", options->earthworks_budget, 0, INFINITY, true },
        { "corner_budget", options->corner_budget, 0, INFINITY, true },
        { "site_budget", options->site_budget, 0, INFINITY, true },
        { "max_bridge", options->max_bridge, 0, TINO_RAIL_MAX_SPAN, false },
        { "max_tunnel", options->max_tunnel, 0, TINO_RAIL_MAX_SPAN, false },
        { "bridge_speed", options->bridge_speed, 0, INFINITY, false },
        { "signal_spacing", options->signal_spacing, 1, TINO_RAIL_MAX_SIDE, false },
        { "max_nodes", options->max_nodes, 1, TINO_SEARCH_MAX_NODES, false },
        { "platforms", options->platforms, 1, TINO_RAIL_MAX_STATION, false },
        { "length", options->length, 1, TINO_RAIL_MAX_STATION, false },
        { "cost_weight", options->cost_weight, 0, 1, false },
    };
    for (size_t i = 0; i < TINO_COUNT_OF(ranges); i++) {
        double value = ranges[i].value;
        if (value >= ranges[i].lowest && (value <= ranges[i].highest || (ranges[i].may_be_infinite && isinf(value))))
            continue;
        if (isinf(ranges[i].highest))
            return tino_fail(error, TINO_MISUSE, "%s must be zero or more, got %.14g", ranges[i].name, value);
        return tino_fail(error, TINO_MISUSE, "%s must be from %.14g to %.14g, got %.14g", ranges[i].name,
                         ranges[i].lowest, ranges[i].highest, value);
    }
    return TINO_OK;
}

// Running a job -------------------------------------------------------------------------------------------------------

static void measure(const rail_planner *planner, tino_rail_facts *facts) {
    for (int which = RAIL_OUT; which <= RAIL_HOME; which++) {
        facts->tracks[which] = planner->tracks[which].items;
        facts->track_lengths[which] = planner->tracks[which].count;
    }
    const rail_track *track = &planner->tracks[RAIL_OUT];
    facts->length = (int)track->count;
    facts->expanded = planner->expanded;
    for (uint32_t i = 0; i < track->count; i++) {
        const tino_rail_step *step = &track->items[i];
        facts->climbs += abs(step->rise);
        facts->turns += i > 0 && rail_is_straight(step->piece) != rail_is_straight(step[-1].piece);
    }
    int bridges = 0, tunnels = 0;
    for (uint32_t i = 0; i < planner->works.commands.count; i++) {
        bridges += planner->works.commands.items[i].verb == TINO_RAIL_BUILD_BRIDGE;
        tunnels += planner->works.commands.items[i].verb == TINO_RAIL_BUILD_TUNNEL;
    }
    facts->bridges = bridges / 2;
    facts->tunnels = tunnels / 2;
}

// From here on only money counts, but what was forbidden stays so.
static void become_thrifty(tino_rail_options *options) {
    tino_rail_weights *weights = &options->weights;
    double *all[] = {
        &weights->bend, &weights->climb, &weights->bridge, &weights->tunnel, &weights->crossing, &weights->tile,
    };
    for (size_t i = 0; i < TINO_COUNT_OF(all); i++)
        *all[i] = isinf(*all[i]) ? *all[i] : 0;
    if (options->earthworks == TINO_RAIL_LEVELLED)
        options->earthworks = TINO_RAIL_NO_EARTHWORKS;
    options->cost_weight = fmax(options->cost_weight, 0.8);
}

static tino_status run_within_budget(rail_planner *planner, rail_job job, void *request, tino_rail_facts *facts) {
    rail_works *works = &planner->works;
    double budget = planner->options.budget;
    TINO_TRY(job(planner, request, facts));
    int64_t cheapest = works->cost;
    if ((double)cheapest <= budget)
        return TINO_OK;
    tino_rail_undo(works, (rail_mark){ 0 });
    become_thrifty(&planner->options);
    tino_status status = job(planner, request, facts);
    if (status == TINO_NO_MEMORY || (status == TINO_OK && (double)works->cost <= budget))
        return status;
    if (status == TINO_OK && works->cost < cheapest)
        cheapest = works->cost;
    return tino_fail(planner->error, TINO_NOT_FOUND, "over budget: the cheapest plan found costs %.0f, not %.0f",
                     (double)cheapest, budget);
}

static void free_planner(rail_planner *planner) {
    const tino_allocator *allocator = rail_allocator(planner);
    tino_search_destroy(planner->search);
    tino_search_destroy(planner->scout.search);
    tino_free(allocator, planner->favoured);
    tino_free(allocator, planner->path.items);
    tino_free(allocator, planner->tracks[RAIL_OUT].items);
    tino_free(allocator, planner->tracks[RAIL_HOME].items);
    tino_rail_works_free(&planner->works);
}

tino_status tino_rail_run_job(const tino_rail_map *map, const tino_rail_options *options, rail_job job, void *request,
                              tino_rail_plan **plan, tino_error *error) {
    // Attempts fail on the way to a plan, and the caller's error is written only if the whole job does.
    tino_error failure = { 0 };
    rail_planner planner = { .options = options ? *options : tino_rail_default_options(), .error = &failure };
    tino_rail_facts facts = { 0 };
    TINO_TRY(check_options(&planner.options, error));
    tino_status status = tino_rail_draft(&planner.works, map, &failure);
    planner.works.careful = true;
    planner.scout.terms = &planner.terms;
    bool ready = status == TINO_OK && tino_search_create(&map->allocator, &planner.search, NULL) == TINO_OK &&
                 tino_search_create(&map->allocator, &planner.scout.search, NULL) == TINO_OK;
    if (ready)
        status = run_within_budget(&planner, job, request, &facts);
    if (!ready || planner.works.out_of_memory)
        status = tino_no_memory(&failure);
    if (status == TINO_OK) {
        measure(&planner, &facts);
        status = tino_rail_plan_of(&planner.works, facts, plan, &failure);
    }
    free_planner(&planner);
    return status == TINO_OK ? status : tino_fail(error, status, "%s", failure.message);
}

// Track alone ---------------------------------------------------------------------------------------------------------

// The gate where track comes onto an end's two tiles, or where it leaves them.
static tino_status gate_of_end(const tino_rail_map *map, tino_rail_track_end end, bool leaving, rail_gate *gate,
                               tino_error *error) {
    if ((unsigned)end.heading >= RAIL_HEADINGS)
        return tino_fail(error, TINO_MISUSE, "there is no heading %d", (int)end.heading);
    bool along_y = rail_along_y((int)end.heading);
    if (!rail_inside(map, end.x, end.y) || !rail_inside(map, end.x + along_y, end.y + !along_y))
        return tino_fail(error, TINO_MISUSE, "the end at %d,%d is outside the map", end.x, end.y);
    bool at_higher_edge = leaving == (end.heading <= TINO_RAIL_PLUS_Y);
    int corner = rail_index(map, end.x + (along_y || at_higher_edge), end.y + (!along_y || at_higher_edge));
    *gate = (rail_gate){ .corner = corner, .heading = (int)end.heading };
    return TINO_OK;
}

static tino_status build_track(rail_planner *planner, void *request, tino_rail_facts *facts) {
    (void)facts;
    const rail_gate *ends = request;
    rail_part fault;
    TINO_TRY(tino_rail_build_line(planner, ends[0], ends[1], &fault));
    tino_rail_build_signals(planner, 0);
    return TINO_OK;
}

tino_status tino_rail_plan_track(const tino_rail_map *map, tino_rail_track_end from, tino_rail_track_end to,
                                 const tino_rail_options *options, tino_rail_plan **plan, tino_error *error) {
    *plan = NULL;
    rail_gate ends[2] = { { 0 } };
    TINO_TRY(gate_of_end(map, from, false, &ends[0], error));
    TINO_TRY(gate_of_end(map, to, true, &ends[1], error));
    return tino_rail_run_job(map, options, build_track, ends, plan, error);
}
