// From two gates to a built line: search, reshape the land, lay each piece by the rules, and mend what does not fit.
#include "rail/planner.h"

#include <limits.h>

enum {
    MOST_STEPS = TINO_RAIL_MAX_SPAN + 2, // of one track in one piece
    SHUT_IN_NODES = 400,                 // an end from which fewer can be reached is itself at fault
    ISLAND_SHARE = 16,                   // of `max_nodes`, as a divisor
    RUN_UP = 3, // pieces taken back before a clash, so that the line has room to go round or over it
};

typedef struct {
    tino_rail_step items[MOST_STEPS];
    int count;
} piece_steps;

static rail_gate moved(const tino_rail_map *map, rail_gate gate, int tiles) {
    return (rail_gate){ .corner = gate.corner + tiles * rail_stride(map, gate.heading), .heading = gate.heading };
}

static rail_gate reversed(rail_gate gate) {
    return (rail_gate){ .corner = gate.corner, .heading = rail_turned(gate.heading, RAIL_BACK) };
}

// Tracing -------------------------------------------------------------------------------------------------------------

// Goes over the land from a gate, leaving each tile by the next of `exits`.
static void walk(const tino_rail_map *map, rail_gate from, int side, const int *exits, piece_steps *steps) {
    int tile = rail_tile_ahead(map, from.corner, from.heading, side), heading = from.heading;
    for (int i = 0; i < steps->count; i++) {
        int entry = rail_turned(heading, RAIL_BACK);
        heading = exits ? exits[i] : heading;
        rail_slope slope = tino_rail_slope(map, tile);
        steps->items[i] = (tino_rail_step){
            .x = rail_x(map, tile),
            .y = rail_y(map, tile),
            .piece = tino_rail_piece_between(entry, heading),
            .heading = (tino_rail_heading)heading,
            .level = rail_edge(&slope, heading),
            .rise = rail_edge(&slope, heading) - rail_edge(&slope, entry),
            .way = map->cells[tile].kind == TINO_RAIL_CROSSING ? TINO_RAIL_ON_CROSSING : TINO_RAIL_ON_GROUND,
        };
        tile += rail_stride(map, heading);
    }
}

// Lifts steps that follow the land onto a bridge, or sinks them into a tunnel if the first goes uphill.
static void make_span(piece_steps *steps) {
    const tino_rail_step *first = &steps->items[0];
    bool is_tunnel = first->rise > 0;
    int level = first->level - first->rise, deck = is_tunnel ? level : first->level + 1;
    for (int i = 0; i < steps->count; i++) {
        tino_rail_step *step = &steps->items[i];
        step->way = is_tunnel ? TINO_RAIL_IN_TUNNEL : TINO_RAIL_ON_BRIDGE;
        step->level = i + 1 < steps->count ? deck : step->level;
        step->rise = step->level - level;
        level = step->level;
    }
}

// The steps of the track on one side of a piece.
static void trace(const tino_rail_map *map, rail_gate from, rail_gate to, int side, piece_steps *steps) {
    if (to.drift == 0) {
        steps->count = (to.corner - from.corner) / rail_stride(map, from.heading);
        walk(map, from, side, NULL, steps);
        if (steps->count > 1)
            make_span(steps);
        return;
    }
    bool turning = to.heading != from.heading;
    int towards = turning ? -to.drift : to.drift, across = rail_turned(from.heading, towards);
    const int exits[] = { across, from.heading, across };
    steps->count = !turning ? 2 : side == towards ? 1 : 3;
    walk(map, from, side, exits, steps);
}

static bool add_steps(rail_planner *planner, rail_track *track, rail_gate from, rail_gate to, int side) {
    piece_steps steps;
    trace(planner->works.map, from, to, side, &steps);
    if (!TINO_RESERVE(rail_allocator(planner), track, track->count + (uint32_t)steps.count))
        return false;
    for (int i = 0; i < steps.count; i++)
        track->items[track->count++] = steps.items[i];
    return true;
}

// Makes a track run the other way. It was entered heading `heading`.
static void reverse(rail_track *track, int heading) {
    for (uint32_t i = 0; i < track->count; i++) {
        tino_rail_step *step = &track->items[i];
        int entered = heading;
        heading = (int)step->heading;
        step->heading = (tino_rail_heading)rail_turned(entered, RAIL_BACK);
        step->level -= step->rise;
        step->rise = -step->rise;
    }
    for (uint32_t low = 0, high = track->count - 1; low < high; low++, high--) {
        tino_rail_step swapped = track->items[low];
        track->items[low] = track->items[high];
        track->items[high] = swapped;
    }
}

static tino_status trace_tracks(rail_planner *planner, rail_gate first, rail_gate last) {
    for (int which = RAIL_OUT; which <= RAIL_HOME; which++) {
        rail_track *track = &planner->tracks[which];
        track->count = 0;
        rail_gate from = first;
        for (uint32_t i = 0; i <= planner->path.count; i++) {
            rail_gate to = i < planner->path.count ? planner->path.items[i] : last;
            if (!add_steps(planner, track, from, to, which == RAIL_OUT ? RAIL_RIGHT : RAIL_LEFT))
                return tino_no_memory(planner->error);
            from = to;
        }
    }
    reverse(&planner->tracks[RAIL_HOME], first.heading);
    return TINO_OK;
}

// Laying --------------------------------------------------------------------------------------------------------------

static rail_refusal lay_steps(rail_planner *planner, const piece_steps *steps) {
    rail_works *works = &planner->works;
    const tino_rail_step *first = &steps->items[0], *last = &steps->items[steps->count - 1];
    if (first->way == TINO_RAIL_IN_TUNNEL)
        return tino_rail_do(works, (tino_rail_command){ TINO_RAIL_BUILD_TUNNEL, .x = first->x, .y = first->y });
    if (first->way == TINO_RAIL_ON_BRIDGE) {
        int type = tino_rail_bridge_type(steps->count - 2, planner->options.bridge_speed);
        return tino_rail_do(
            works, (tino_rail_command){ TINO_RAIL_BUILD_BRIDGE, first->x, first->y, last->x, last->y, .type = type });
    }
    for (const tino_rail_step *step = first; step <= last; step++)
        RAIL_TRY(tino_rail_lay(works, rail_index(works->map, step->x, step->y), step->piece));
    return NULL;
}

static rail_refusal lay_piece(rail_planner *planner, rail_gate from, rail_gate to) {
    for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2) {
        piece_steps steps = { 0 };
        trace(planner->works.map, from, to, side, &steps);
        RAIL_TRY(lay_steps(planner, &steps));
    }
    return NULL;
}

// The rules would let a piece join the line's own earlier track as a junction. The search's own list does not.
static bool still_fits(const rail_planner *planner, rail_gate from, rail_gate to) {
    rail_pieces pieces;
    tino_rail_list_pieces(&planner->terms, from, &pieces);
    for (int i = 0; i < pieces.count; i++) {
        if (pieces.items[i].to.corner == to.corner && pieces.items[i].to.heading == to.heading)
            return true;
    }
    return false;
}

// Lays the path from gate `laid` for as long as it fits. Returns the gate that it got to.
static uint32_t lay_path(rail_planner *planner, uint32_t laid) {
    const rail_gate *gates = planner->path.items;
    while (laid + 1 < planner->path.count && still_fits(planner, gates[laid], gates[laid + 1]) &&
           !lay_piece(planner, gates[laid], gates[laid + 1]))
        laid++;
    return laid;
}

// An end is plain track, so that it can hold a signal, and no 90° bend is made with whatever it joins.
static tino_status lay_end(rail_planner *planner, rail_gate gate, const char *name) {
    const tino_rail_map *map = planner->works.map;
    bool vacant = true;
    for (int side = RAIL_LEFT; side <= RAIL_RIGHT; side += 2)
        vacant &= rail_traits(&map->cells[rail_tile_ahead(map, gate.corner, gate.heading, side)])->free;
    rail_refusal refusal = vacant ? lay_piece(planner, gate, moved(map, gate, 1)) : "its tiles are not both free";
    return refusal ? tino_fail(planner->error, TINO_NOT_FOUND, "no site for the %s: %s", name, refusal) : TINO_OK;
}

// Searching -----------------------------------------------------------------------------------------------------------

static tino_status search_again(rail_planner *planner, rail_gate goal) {
    TINO_TRY(tino_rail_favour_path(planner));
    planner->path.count = 1;
    return tino_rail_extend_path(planner, goal, true);
}

// Leaves a path for the land as it then is.
static tino_status search_and_reshape(rail_planner *planner, rail_gate goal) {
    bool grading = planner->terms.grading;
    TINO_TRY(tino_rail_extend_path(planner, goal, false));
    planner->terms.grading = false;
    if (planner->options.earthworks == TINO_RAIL_LEVELLED)
        tino_rail_level_path(planner);
    else if (!grading || tino_rail_grade_path(planner))
        return TINO_OK;
    return search_again(planner, goal);
}

// The gate before `clash` that lies nearest to the piece after it, leaving out the two that lead there.
static rail_gate gate_in_the_way(const rail_planner *planner, uint32_t clash) {
    const tino_rail_map *map = planner->works.map;
    const rail_gate *gates = planner->path.items;
    rail_gate nearest = gates[clash + 1];
    int least = INT_MAX, x = rail_x(map, nearest.corner), y = rail_y(map, nearest.corner);
    for (uint32_t i = 1; i + 1 < clash; i++) {
        int distance = abs(rail_x(map, gates[i].corner) - x) + abs(rail_y(map, gates[i].corner) - y);
        nearest = distance < least ? gates[i] : nearest;
        least = rail_min(least, distance);
    }
    return nearest;
}

// Searches on from a little before the clash, with the line so far in the way like any other. If that shuts the goal
// in, it is the earlier part that must move, and the search starts again without it.
static tino_status mend_clash(rail_planner *planner, rail_gate goal, uint32_t clash, uint32_t run_up) {
    rail_mark bare = tino_rail_mark(&planner->works);
    rail_gate culprit = gate_in_the_way(planner, clash);
    planner->path.count = 1 + (clash > run_up ? clash - run_up : 0);
    lay_path(planner, 0);
    rail_gate resumed = planner->path.items[planner->path.count - 1];
    tino_status status = tino_rail_check_way_out(planner, reversed(goal), reversed(resumed), SHUT_IN_NODES);
    if (status == TINO_OK)
        status = tino_rail_extend_path(planner, goal, false);
    tino_rail_undo(&planner->works, bare);
    if (status != TINO_NOT_FOUND)
        return status;
    planner->shunned[planner->shunned_count++] = culprit;
    planner->path.count = 1;
    return tino_rail_extend_path(planner, goal, false);
}

// A search does not see the line's own track, so a path may loop into itself. Laying it finds that out.
static tino_status lay_and_repair(rail_planner *planner, rail_gate goal, bool graded) {
    rail_mark bare = tino_rail_mark(&planner->works);
    for (uint32_t repairs = 0; repairs < RAIL_MOST_REPAIRS; repairs++) {
        uint32_t laid = lay_path(planner, 0);
        if (laid + 1 == planner->path.count)
            return TINO_OK;
        tino_rail_undo(&planner->works, bare);
        // Earthworks spread, and may have spoilt a piece that the search took to be clear of them.
        if (graded && repairs == 0)
            TINO_TRY(search_again(planner, goal));
        else
            TINO_TRY(mend_clash(planner, goal, laid, RUN_UP - repairs % (RUN_UP + 1)));
    }
    return TINO_NOT_FOUND;
}

static tino_status join(rail_planner *planner, rail_gate start, rail_gate goal) {
    bool graded = planner->terms.grading;
    planner->path.count = 0;
    if (!TINO_PUSH(rail_allocator(planner), &planner->path, start))
        return tino_no_memory(planner->error);
    TINO_TRY(search_and_reshape(planner, goal));
    return lay_and_repair(planner, goal, graded);
}

static tino_status explain(rail_planner *planner, tino_status status, rail_part fault) {
    const tino_rail_options *options = &planner->options;
    if (status == TINO_LIMIT)
        return tino_fail(planner->error, TINO_NOT_FOUND, "no way through was found within max_nodes = %d",
                         options->max_nodes);
    if (status == TINO_NOT_FOUND && fault != RAIL_BETWEEN)
        return tino_fail(planner->error, status, "no way through: the %s is shut in",
                         fault == RAIL_FIRST_END ? "start" : "far end");
    if (status == TINO_NOT_FOUND)
        return tino_fail(planner->error, status,
                         "no way through with bridges of up to %d tiles and tunnels of up to %d", options->max_bridge,
                         options->max_tunnel);
    return status;
}

static tino_status build_between(rail_planner *planner, rail_gate start, rail_gate goal, rail_part *fault) {
    const tino_rail_options *options = &planner->options;
    tino_rail_set_terms(&planner->terms, planner->works.map, options);
    planner->terms.grading = options->earthworks == TINO_RAIL_GRADED && options->earthworks_budget >= RAIL_CORNER_PRICE;
    planner->shunned_count = 0;
    *fault = RAIL_FIRST_END;
    TINO_TRY(tino_rail_check_way_out(planner, start, goal, SHUT_IN_NODES));
    *fault = RAIL_SECOND_END;
    TINO_TRY(tino_rail_check_way_out(planner, reversed(goal), reversed(start), SHUT_IN_NODES));
    *fault = RAIL_BETWEEN;
    // An island that can't be reached is much sooner found out from its own side.
    TINO_TRY(tino_rail_check_way_out(planner, reversed(goal), reversed(start), options->max_nodes / ISLAND_SHARE));
    return join(planner, start, goal);
}

tino_status tino_rail_build_line(rail_planner *planner, rail_gate first, rail_gate last, rail_part *fault) {
    const tino_rail_map *map = planner->works.map;
    rail_gate start = moved(map, first, 1), goal = moved(map, last, -1);
    *fault = RAIL_FIRST_END;
    TINO_TRY(lay_end(planner, first, "start"));
    if (first.corner == goal.corner && first.heading == goal.heading) {
        planner->path.count = 0;
        return trace_tracks(planner, first, last);
    }
    *fault = RAIL_SECOND_END;
    TINO_TRY(lay_end(planner, goal, "far end"));
    tino_status status = build_between(planner, start, goal, fault);
    if (status == TINO_LIMIT)
        *fault = RAIL_EVERYWHERE;
    return status == TINO_OK ? trace_tracks(planner, first, last) : explain(planner, status, *fault);
}
