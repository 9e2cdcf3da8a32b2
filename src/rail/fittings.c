// What a laid line still needs: a depot, and signals.
#include "rail/planner.h"

enum {
    DEPOT_DISTANCE_PRICE = 40 // what it is worth to have the depot one tile nearer to the station
};

// The depot -----------------------------------------------------------------------------------------------------------

// The outer side of a track, since trains keep to the right.
static tino_rail_command depot_beside(const tino_rail_step *step) {
    int outwards = rail_turned((int)step->heading, RAIL_RIGHT);
    return (tino_rail_command){
        TINO_RAIL_BUILD_DEPOT, step->x + rail_dx(outwards), step->y + rail_dy(outwards), step->x, .other_y = step->y,
    };
}

static rail_refusal try_depot(rail_works *works, const tino_rail_step *step) {
    if (step->way != TINO_RAIL_ON_GROUND || !rail_is_straight(step[-1].piece) || !rail_is_straight(step->piece) ||
        !rail_is_straight(step[1].piece))
        return "its switches might make a bend of 90°";
    int tile = rail_index(works->map, step->x, step->y), ahead = (int)step->heading;
    int door = rail_turned(ahead, RAIL_RIGHT);
    RAIL_TRY(tino_rail_lay(works, tile, tino_rail_piece_between(door, ahead)));
    RAIL_TRY(tino_rail_lay(works, tile, tino_rail_piece_between(door, rail_turned(ahead, RAIL_BACK))));
    return tino_rail_do(works, depot_beside(step));
}

// New trains go to the first station, and the game calls them lost unless they can get there without turning round.
bool tino_rail_build_depot(rail_planner *planner, int *x, int *y) {
    rail_works *works = &planner->works;
    const rail_track *track = &planner->tracks[RAIL_HOME];
    const tino_rail_step *best = NULL;
    int64_t least = INT64_MAX;
    rail_mark before = tino_rail_mark(works);
    for (uint32_t back = 1; back + 1 < track->count && (int64_t)back * DEPOT_DISTANCE_PRICE < least; back++) {
        const tino_rail_step *step = &track->items[track->count - 1 - back];
        bool built = !try_depot(works, step);
        int64_t cost = works->cost - before.cost + (int64_t)back * DEPOT_DISTANCE_PRICE;
        tino_rail_undo(works, before);
        if (built && cost < least) {
            best = step;
            least = cost;
        }
    }
    if (!best)
        return false;
    *x = depot_beside(best).x;
    *y = depot_beside(best).y;
    return !try_depot(works, best);
}

// Signals -------------------------------------------------------------------------------------------------------------

// How much of a train a step holds, in half tiles.
static int room_on(const tino_rail_step *step) {
    return rail_is_straight(step->piece) ? 2 : 1;
}

static bool try_signal(rail_works *works, tino_rail_step *step) {
    int one_side = tino_rail_piece_side(step->piece, 0);
    int entry = one_side == (int)step->heading ? tino_rail_piece_side(step->piece, 1) : one_side;
    tino_rail_command command = {
        TINO_RAIL_BUILD_SIGNAL, step->x, step->y, step->x + rail_dx(entry), .other_y = step->y + rail_dy(entry),
    };
    step->signal = step->way == TINO_RAIL_ON_GROUND && !tino_rail_do(works, command);
    return step->signal;
}

// Works back from the last tile, whose signal guards the station. A train that waits at any of them is then clear of
// the signal before, and of the switches where the track begins.
static int signal_track(rail_works *works, rail_track *track, int spacing, int clearance) {
    int room_before = 0, room_after = 0, count = 0;
    for (uint32_t i = 0; i < track->count; i++)
        room_before += room_on(&track->items[i]);
    for (uint32_t i = track->count; i-- > 0;) {
        room_before -= room_on(&track->items[i]);
        room_after += room_on(&track->items[i]);
        bool due = count == 0 || (room_after >= 2 * spacing && room_before >= 2 * clearance);
        if (due && try_signal(works, &track->items[i])) {
            count++;
            room_after = 0;
        }
    }
    return count;
}

int tino_rail_build_signals(rail_planner *planner, int clearance) {
    int spacing = rail_max(planner->options.signal_spacing, clearance), count = 0;
    for (int which = RAIL_OUT; which <= RAIL_HOME; which++)
        count += signal_track(&planner->works, &planner->tracks[which], spacing, clearance);
    return count;
}
