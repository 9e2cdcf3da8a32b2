#include "pond.h"

#include <math.h>
#include <stdio.h>

static const double DT = 1.0 / STEPS_A_SECOND;
static const double FULL_TURN = 6.283185307179586;
static const double KOI_SPEED = 5.5, KOI_DRIFT = 0.6; // cells a second
static const double KOI_REACH = 0.6;
static const double AGILITY = 11;     // radians a second, for a fish one cell long
static const double ACCELERATION = 6; // how much of the missing speed is made up in a second
static const double SHORE = 1.5;      // fish turn away when they are this near to it
static const double BANK = 0.5;       // and get no nearer than this
static const double ELBOW_ROOM = 1.1; // in lengths of the fish
static const double DAZE_SECONDS = 1;
static const int BITE_COST = 3;

const pond_pad POND_PADS[PAD_COUNT] = {
    { { 4.5, 5 }, 1.9 },  { { 7.3, 3.4 }, 1.1 },   { { 26.5, 4.5 }, 1.7 },  { { 15, 11 }, 1.5 },
    { { 6, 15.5 }, 1.6 }, { { 27.5, 15.5 }, 2.0 }, { { 24.4, 17.2 }, 1.2 },
};

static double distance(tino_point a, tino_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

// Adds a push along the line from one point to another.
static void add_push(tino_point *sum, tino_point from, tino_point to, double strength) {
    double length = distance(from, to);
    if (length > 0) {
        sum->x += (to.x - from.x) / length * strength;
        sum->y += (to.y - from.y) / length * strength;
    }
}

static void place(pond_fish *fish, tino_point nose) {
    fish->heading = 0;
    for (int i = 0; i < JOINT_COUNT; i++)
        fish->joints[i] = (tino_point){ nose.x - i * fish->orders.size / JOINT_COUNT, nose.y };
}

// Swimming ------------------------------------------------------------------------------------------------------------

static void drag_body(pond_fish *fish) {
    double gap = fish->orders.size / JOINT_COUNT;
    for (int i = 1; i < JOINT_COUNT; i++) {
        tino_point joint = fish->joints[i - 1];
        add_push(&joint, fish->joints[i - 1], fish->joints[i], gap);
        fish->joints[i] = joint;
    }
}

static void swim(pond_fish *fish, tino_point wish) {
    if (wish.x != 0 || wish.y != 0) {
        double turn = remainder(atan2(wish.y, wish.x) - fish->heading, FULL_TURN);
        double most = AGILITY / fish->orders.size * DT;
        fish->heading += fmax(-most, fmin(turn, most));
    }
    fish->speed += (fish->orders.speed - fish->speed) * ACCELERATION * DT;
    fish->stroke += (1 + fish->speed) / fish->orders.size * FULL_TURN * DT;
    tino_point *nose = &fish->joints[0];
    nose->x = fmax(BANK, fmin(nose->x + cos(fish->heading) * fish->speed * DT, POND_WIDTH - BANK));
    nose->y = fmax(BANK, fmin(nose->y + sin(fish->heading) * fish->speed * DT, POND_HEIGHT - BANK));
    drag_body(fish);
}

static double push_from_shore(double at, double width) {
    return fmax(0, SHORE - at) - fmax(0, at - (width - SHORE));
}

// A fish follows its orders, and keeps clear of the shore and of the others. A pike makes no way for minnows.
static tino_point wish_of(const pond_game *pond, const pond_fish *fish) {
    tino_point nose = fish->joints[0];
    tino_point wish = { push_from_shore(nose.x, POND_WIDTH), push_from_shore(nose.y, POND_HEIGHT) };
    add_push(&wish, nose, pond->koi.joints[0], fish->orders.pull);
    add_push(&wish, nose, fish->orders.goal, 1 - fabs(fish->orders.pull));
    for (int i = 0; i < (fish->is_pike ? PIKE_COUNT : FISH_COUNT); i++) {
        tino_point other = pond->fish[i].joints[0];
        add_push(&wish, other, nose, 2 * fmax(0, ELBOW_ROOM * fish->orders.size - distance(other, nose)));
    }
    return wish;
}

static void move_koi(pond_game *pond, tino_point steering) {
    pond->dazed = fmax(0, pond->dazed - DT);
    bool is_steered = pond->dazed == 0 && (steering.x != 0 || steering.y != 0);
    pond->koi.orders.speed = is_steered ? KOI_SPEED : KOI_DRIFT;
    swim(&pond->koi, is_steered ? steering : (tino_point){ 0 });
}

// The round -----------------------------------------------------------------------------------------------------------

void pond_init(pond_game *pond) {
    *pond = (pond_game){ .koi.orders = { .size = 2.1, .colour = 0xF47B2A }, .time_left = ROUND_SECONDS };
    place(&pond->koi, (tino_point){ POND_WIDTH / 2.0, POND_HEIGHT / 4.0 });
    for (int i = 0; i < FISH_COUNT; i++) {
        pond->fish[i] = (pond_fish){ .is_pike = i < PIKE_COUNT, .orders.size = 1 };
        place(&pond->fish[i], POND_PADS[(i + 4) % PAD_COUNT].centre);
    }
}

void pond_start_round(pond_game *pond) {
    pond->score = 0;
    pond->time_left = ROUND_SECONDS;
    pond->is_playing = true;
}

static void eat_if_caught(pond_game *pond, pond_fish *fish) {
    if (fish->is_pike || fish->is_eaten || pond->dazed > 0 || pond_distance_to_koi(pond, fish) > KOI_REACH)
        return;
    fish->is_eaten = true;
    pond->score++;
}

static void run_clock(pond_game *pond) {
    pond->time_left = fmax(0, pond->time_left - DT);
    pond->is_playing = pond->time_left > 0;
    if (!pond->is_playing && pond->score > pond->best)
        pond->best = pond->score;
}

void pond_step(pond_game *pond, tino_point steering) {
    pond->time += DT;
    move_koi(pond, steering);
    for (pond_fish *fish = pond->fish; fish < pond->fish + FISH_COUNT; fish++) {
        swim(fish, wish_of(pond, fish));
        if (pond->is_playing)
            eat_if_caught(pond, fish);
    }
    for (int i = 0; i < RIPPLE_COUNT; i++)
        pond->ripples[i].age += DT;
    if (pond->is_playing)
        run_clock(pond);
}

void pond_hatch(const pond_game *pond, pond_fish *fish) {
    tino_point koi = pond->koi.joints[0], farthest = koi;
    for (int i = 0; i < PAD_COUNT; i++) {
        if (distance(POND_PADS[i].centre, koi) > distance(farthest, koi))
            farthest = POND_PADS[i].centre;
    }
    place(fish, farthest);
    fish->is_eaten = false;
}

double pond_distance_to_koi(const pond_game *pond, const pond_fish *fish) {
    return distance(fish->joints[0], pond->koi.joints[0]);
}

bool pond_koi_is_hidden(const pond_game *pond) {
    for (int i = 0; i < PAD_COUNT; i++) {
        if (distance(POND_PADS[i].centre, pond->koi.joints[0]) < POND_PADS[i].radius)
            return true;
    }
    return false;
}

void pond_bite_koi(pond_game *pond) {
    if (!pond->is_playing || pond->dazed > 0)
        return;
    pond->dazed = DAZE_SECONDS;
    pond->score = pond->score > BITE_COST ? pond->score - BITE_COST : 0;
}

void pond_splash(pond_game *pond, tino_point centre, double reach) {
    pond->ripples[pond->next_ripple] = (pond_ripple){ .centre = centre, .reach = reach };
    pond->next_ripple = (pond->next_ripple + 1) % RIPPLE_COUNT;
}

void pond_notice(pond_game *pond, const char *text) {
    snprintf(pond->notice, sizeof pond->notice, "%s", text);
    pond->notice_time = pond->time;
    puts(text);
    fflush(stdout);
}
