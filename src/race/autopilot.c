// The autopilot of Vieira and others: sections 2.1 and 2.2 of their paper.
#include "race/autopilot.h"

#include "base/error.h"

static const double MOST_STEER = 1;          // rad
static const double CORNER_GRIP = 0.95;      // the share that a corner's speed from curvature uses
static const double LINE_GRIP = 0.9;         // the share of grip and brakes that braking by the line plans with
static const double NEIGHBOUR_WEIGHT = 0.25; // of the turns beside a guide point's own
static const double SHORTEST_ARC = 1e-3;     // m
static const double PEDAL_GAIN = 12;         // m/s² for each m/s from the wanted speed
static const double STEER_SHARE = 0.25;      // of the steering: what turns a fast car, while the rest is tyre slip
static const double LEAST_PEDAL = 0.6;       // of the grip: left for the pedals however hard it steers
static const double TURNING_SPEED = 1.2; // of the speed in the tightest turn, when the guide point is far to one side

// Section 2.1: steering -----------------------------------------------------------------------------------------------

static double angle_to(vec point, const tino_race_motion *car, vec facing) {
    return vec_angle(facing, vec_sub(point, position_of(car)));
}

// An open road's last guide point has one beyond it, straight ahead.
static vec point_after(const tino_race_lap *guide, int32_t sector) {
    const tino_race_track *track = guide->record.track;
    if (track->layout.closed || sector + 1 < tino_sector_count(track))
        return tino_lap_guide_point(guide, sector + 1);
    return vec_along(tino_lap_guide_point(guide, sector), track->tangents[track->row_count - 1], track->mean_width);
}

// A guide point's pull fades as the car nears it, and the next one's grows.
static double steering(const tino_race_autopilot *autopilot, const tino_race_motion *car, int32_t sector, double done) {
    vec facing = vec_at_angle(car->heading);
    double near = angle_to(tino_lap_guide_point(autopilot->guide, sector), car, facing);
    double far = near + wrap_angle(angle_to(point_after(autopilot->guide, sector), car, facing) - near);
    return near * (1 - done) + autopilot->next_pull * far * done;
}

// Section 2.2: speed --------------------------------------------------------------------------------------------------

static double deceleration(const tino_race_car *car) {
    return lesser(car->brakes, car->grip);
}

// Approach, brake, hold and release in one figure: the most from which every corner in reach can still be made.
static double checkpoint_speed(const tino_race_autopilot *autopilot, double distance) {
    const tino_race_layout *layout = &autopilot->track->layout;
    const double *speeds = autopilot->guide->corner_speeds;
    int32_t count = (int32_t)layout->corner_count, last = tino_track_corner_before(autopilot->track, distance);
    double most = square(autopilot->car.top_speed);
    if (tino_track_in_corner(autopilot->track, last, distance))
        most = lesser(most, square(speeds[last]));
    for (int32_t next = last + 1; next < (layout->closed ? last + 1 + count : count); next++) {
        int32_t corner = wrap_index(next, count, true);
        double way = layout->corners[corner].entry - distance;
        double sheddable = 2 * deceleration(&autopilot->car) * (way < 0 ? way + layout->length : way);
        if (sheddable >= most)
            break;
        most = lesser(most, square(speeds[corner]) + sheddable);
    }
    return sqrt(most);
}

// The turn at a guide point is made in an arc round it, which takes half of the shorter sector beside it each way.
static tino_turn turn_at(const tino_race_lap *guide, int32_t sector) {
    vec point = tino_lap_guide_point(guide, sector);
    vec in = vec_sub(point, tino_lap_guide_point(guide, sector - 1)), out = vec_sub(point_after(guide, sector), point);
    tino_turn turn = { .reach = greater(lesser(vec_length(in), vec_length(out)) / 2, SHORTEST_ARC),
                       .onward = vec_length(out) };
    turn.angle = vec_angle(in, out);
    return turn;
}

// The blend irons out a zigzag, so a turn is averaged with those beside it, the more so the closer they follow.
static double curvature_at(const tino_race_autopilot *autopilot, int32_t sector) {
    const tino_turn *turn = &autopilot->turns[sector];
    double angle = turn->angle, length = 2 * turn->reach;
    for (int way = -1; way <= 1; way += 2) {
        int32_t beside = wrap_index(sector + way, tino_sector_count(autopilot->track), autopilot->track->layout.closed);
        const tino_turn *other = &autopilot->turns[beside];
        double reaches = turn->reach + other->reach;
        double weight = NEIGHBOUR_WEIGHT * reaches / greater((way < 0 ? other : turn)->onward, reaches);
        angle += weight * other->angle;
        length += weight * 2 * other->reach;
    }
    return fabs(angle) / length;
}

// Works back from each turn to the one before; twice round a circuit, so that its end agrees with its start.
void tino_autopilot_study_guide(tino_race_autopilot *autopilot) {
    int32_t count = tino_sector_count(autopilot->track);
    double grip = LINE_GRIP * autopilot->car.grip, braking = LINE_GRIP * deceleration(&autopilot->car);
    double top = square(autopilot->car.top_speed), next_entry = top, next_reach = 0;
    for (int32_t i = 0; i < count; i++)
        autopilot->turns[i] = turn_at(autopilot->guide, i);
    for (int32_t i = (autopilot->track->layout.closed ? 2 * count : count) - 1; i >= 0; i--) {
        tino_turn *turn = &autopilot->turns[i % count];
        double curvature = curvature_at(autopilot, i % count);
        double most = top * curvature <= grip ? top : grip / curvature;
        turn->exit = lesser(most, next_entry + 2 * braking * greater(turn->onward - turn->reach - next_reach, 0));
        turn->entry =
            lesser(most, turn->exit + 4 * turn->reach * lesser(braking, spare_grip(grip, turn->exit * curvature)));
        next_entry = turn->entry;
        next_reach = turn->reach;
    }
}

// The car is leaving the last guide point's turn, entering the next one's, or on the straight between them.
static double line_speed(const tino_race_autopilot *autopilot, const tino_race_motion *car, int32_t sector) {
    const tino_race_track *track = autopilot->track;
    const tino_turn *next = &autopilot->turns[sector];
    const tino_turn *last = &autopilot->turns[wrap_index(sector - 1, tino_sector_count(track), true)];
    double way = vec_distance(position_of(car), tino_lap_guide_point(autopilot->guide, sector));
    double gone = greater(last->onward - way, 0);
    if (way < next->reach)
        return sqrt(mix(next->exit, next->entry, (1 + way / next->reach) / 2));
    if (gone < last->reach && (track->layout.closed || sector > 0))
        return sqrt(mix(last->entry, last->exit, (1 + gone / last->reach) / 2));
    return sqrt(next->entry + 2 * LINE_GRIP * deceleration(&autopilot->car) * (way - next->reach));
}

// The pedals leave the tyres the grip that the steering asks for.
static tino_race_controls pedals(const tino_race_car *figures, double speed, double wanted, double steer) {
    double turning = STEER_SHARE * square(speed) * steer / figures->wheelbase;
    double most = greater(spare_grip(figures->grip, turning), LEAST_PEDAL * figures->grip);
    double push = PEDAL_GAIN * (wanted - speed) + drag_at(figures, square(speed));
    return pedals_for(figures, speed, clamp(push, -most, most));
}

tino_race_controls tino_race_autopilot_control(tino_race_autopilot *autopilot, const tino_race_motion *car, double dt) {
    const tino_race_track *track = autopilot->track;
    const tino_race_timing *timing = tino_race_timer_timing(autopilot->timer);
    // A first lap may start from rest, so it is nothing to judge others by.
    if (tino_race_timer_update(autopilot->timer, car, dt) && timing->last && timing->laps > 1)
        tino_autopilot_review(autopilot, timing->last);
    if (!track->layout.closed && timing->laps > 0)
        return (tino_race_controls){ .brake = 1 };

    int32_t sector = (int32_t)timing->sector;
    const tino_race_interface *start = &track->layout.interfaces[sector];
    double distance = tino_timer_lap_distance(autopilot->timer);
    double done = clamp((distance - start->distance) / (start[1].distance - start->distance), 0, 1);
    double steer = steering(autopilot, car, sector, done);
    double wanted = autopilot->braking == TINO_RACE_BY_LINE ? line_speed(autopilot, car, sector)
                                                            : checkpoint_speed(autopilot, distance);
    if (fabs(steer) > MOST_STEER)
        wanted = lesser(wanted, TURNING_SPEED * sqrt(autopilot->car.grip * autopilot->car.turn_radius));
    tino_race_controls controls = pedals(&autopilot->car, fabs(car->speed), wanted, steer);
    controls.steer = clamp(steer, -MOST_STEER, MOST_STEER);
    return controls;
}

// Making one ----------------------------------------------------------------------------------------------------------

double tino_autopilot_corner_speed(const tino_race_car *car, const tino_race_corner *corner) {
    return lesser(sqrt(CORNER_GRIP * car->grip / fabs(corner->curvature)), car->top_speed);
}

static void guide_down_the_middle(tino_race_lap *guide, const tino_race_car *car) {
    const tino_race_layout *layout = &guide->record.track->layout;
    for (uint32_t i = 0; i < layout->sector_count; i++)
        guide->splits[i].across = 0.5;
    for (uint32_t i = 0; i < layout->corner_count; i++)
        guide->corner_speeds[i] = tino_autopilot_corner_speed(car, &layout->corners[i]);
}

static bool allocate(tino_race_autopilot *autopilot) {
    const tino_race_track *track = autopilot->track;
    autopilot->guide = tino_lap_create(track);
    autopilot->rival = tino_lap_create(track);
    autopilot->kept = tino_lap_create(track);
    autopilot->turns = tino_arena_alloc(&autopilot->arena, track->layout.sector_count, sizeof *autopilot->turns);
    autopilot->lessons = tino_arena_alloc(&autopilot->arena, track->layout.sector_count, sizeof *autopilot->lessons);
    return autopilot->guide && autopilot->rival && autopilot->kept && autopilot->turns && autopilot->lessons &&
           tino_race_timer_create(track, &autopilot->timer, NULL) == TINO_OK;
}

tino_status tino_race_autopilot_create(const tino_race_track *track, const tino_race_autopilot_desc *desc,
                                       tino_race_autopilot **autopilot, tino_error *error) {
    const tino_race_autopilot_desc given = desc ? *desc : (tino_race_autopilot_desc){ 0 };
    tino_race_car car;
    *autopilot = NULL;
    TINO_TRY(tino_race_car_take(given.car, &car, error));
    TINO_TRY(tino_race_check_range("damping", given.damping, 0, 1, error));
    if (given.lap)
        TINO_TRY(tino_lap_check_track(given.lap, track, error));
    tino_race_autopilot *made = tino_alloc(&track->arena.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    *made =
        (tino_race_autopilot){ .track = track, .car = car, .braking = given.braking, .next_pull = 1 - given.damping };
    made->arena.allocator = track->arena.allocator;
    if (!allocate(made)) {
        tino_race_autopilot_destroy(made);
        return tino_no_memory(error);
    }
    if (given.lap)
        tino_lap_assign(made->guide, given.lap);
    else
        guide_down_the_middle(made->guide, &car);
    tino_autopilot_study_guide(made);
    *autopilot = made;
    return TINO_OK;
}

void tino_race_autopilot_destroy(tino_race_autopilot *autopilot) {
    if (!autopilot)
        return;
    tino_race_timer_destroy(autopilot->timer);
    tino_race_lap_destroy(autopilot->guide);
    tino_race_lap_destroy(autopilot->rival);
    tino_race_lap_destroy(autopilot->kept);
    tino_arena_free(&autopilot->arena);
    tino_free(&autopilot->arena.allocator, autopilot);
}
