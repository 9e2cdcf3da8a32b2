// Learning in a race from rivals' better sectors. A guide point shapes the sectors on both sides of it, so each sector
// is judged together with its neighbours. Trials are kept only if the whole lap gains by them.
#include "race/autopilot.h"

#include "base/error.h"

enum {
    NEIGHBOURS = 3, // on each side
    FADE = 1,       // likewise
};

static const double WORTH_TRYING = 0.998; // of its own cost, which a rival's must be under
static const double MOST_RISE = 1.08;     // of a corner's speed, in one trial
static const double FIRST_BOLDNESS = 0.7;
static const double LEAST_BOLDNESS = 0.1; // after this it stops trying a rival's sector

static double cost_round(const tino_race_lap *lap, int32_t sector) {
    const tino_race_track *track = lap->record.track;
    double cost = 0;
    for (int32_t i = sector - NEIGHBOURS; i <= sector + NEIGHBOURS; i++) {
        if (track->layout.closed || (i >= 0 && i < tino_sector_count(track)))
            cost += tino_split_cost(lap->splits[wrap_index(i, tino_sector_count(track), true)], TINO_OFF_TRACK_WEIGHT);
    }
    return cost;
}

// A corner goes with the sector that holds its middle.
static int32_t sector_of_corner(const tino_race_track *track, uint32_t corner) {
    const tino_race_corner *bend = &track->layout.corners[corner];
    return track->sector_of_cell[tino_track_cell_at(track, fmod((bend->entry + bend->exit) / 2, track->layout.length))];
}

tino_status tino_race_autopilot_learn(tino_race_autopilot *autopilot, const tino_race_lap *rival, tino_error *error) {
    const tino_race_track *track = autopilot->track;
    TINO_TRY(tino_lap_check_track(rival, track, error));
    for (uint32_t i = 0; i < track->layout.corner_count; i++) {
        int32_t sector = sector_of_corner(track, i);
        if (autopilot->lessons[sector].rival_cost == 0 ||
            cost_round(rival, sector) < autopilot->lessons[sector].rival_cost)
            autopilot->rival->corner_speeds[i] = rival->corner_speeds[i];
    }
    for (int32_t i = 0; i < tino_sector_count(track); i++) {
        double cost = cost_round(rival, i), best = autopilot->lessons[i].rival_cost;
        if (best != 0 && cost >= best)
            continue;
        if (best == 0 || cost < WORTH_TRYING * best)
            autopilot->lessons[i].boldness = FIRST_BOLDNESS;
        autopilot->lessons[i].rival_cost = cost;
        autopilot->rival->splits[i] = rival->splits[i];
    }
    return TINO_OK;
}

static bool is_trying(const tino_race_autopilot *autopilot) {
    for (int32_t i = 0; i < tino_sector_count(autopilot->track); i++) {
        if (autopilot->lessons[i].trying)
            return true;
    }
    return false;
}

static double objective_of(const tino_race_lap *lap) {
    return lap->record.time + TINO_OFF_TRACK_WEIGHT * lap->record.off_track;
}

// Makes the guide that was just driven the one to beat.
static void keep_guide(tino_race_autopilot *autopilot, const tino_race_lap *driven) {
    tino_lap_assign(autopilot->kept, autopilot->guide);
    tino_lap_take_times(autopilot->kept, driven);
}

// After a lap that was no better, it drops the trials that cost time, or all of them if none stands out.
static void drop_failures(tino_race_autopilot *autopilot, const tino_race_lap *driven) {
    bool dropped = false;
    for (int round = 0; round < 2 && !dropped; round++) {
        for (int32_t i = 0; i < tino_sector_count(autopilot->track); i++) {
            tino_lesson *lesson = &autopilot->lessons[i];
            if (lesson->trying && (round > 0 || cost_round(driven, i) >= cost_round(autopilot->kept, i))) {
                lesson->trying = false;
                lesson->boldness /= driven->record.off_track > autopilot->kept->record.off_track ? 4 : 2;
                dropped = true;
            }
        }
    }
}

static void choose_trials(tino_race_autopilot *autopilot) {
    for (int32_t i = 0; i < tino_sector_count(autopilot->track); i++) {
        tino_lesson *lesson = &autopilot->lessons[i];
        lesson->trying =
            lesson->boldness >= LEAST_BOLDNESS && lesson->rival_cost < WORTH_TRYING * cost_round(autopilot->kept, i);
    }
}

// How far a sector moves towards the rival's. It fades in and out over its neighbours, so that no trial makes a kink.
static double trial_share(const tino_race_autopilot *autopilot, int32_t sector) {
    const tino_race_track *track = autopilot->track;
    double total = 0;
    for (int32_t i = sector - FADE; i <= sector + FADE; i++) {
        const tino_lesson *lesson = &autopilot->lessons[wrap_index(i, tino_sector_count(track), track->layout.closed)];
        total += lesson->trying ? lesson->boldness : 0;
    }
    return total / (2 * FADE + 1);
}

static void set_trial_guide(tino_race_autopilot *autopilot) {
    const tino_race_track *track = autopilot->track;
    const tino_race_lap *kept = autopilot->kept, *rival = autopilot->rival;
    for (int32_t i = 0; i < tino_sector_count(track); i++)
        autopilot->guide->splits[i].across =
            mix(kept->splits[i].across, rival->splits[i].across, trial_share(autopilot, i));
    for (uint32_t i = 0; i < track->layout.corner_count; i++) {
        double speed = kept->corner_speeds[i], share = trial_share(autopilot, sector_of_corner(track, i));
        autopilot->guide->corner_speeds[i] = mix(speed, lesser(rival->corner_speeds[i], MOST_RISE * speed), share);
    }
    tino_autopilot_study_guide(autopilot);
}

void tino_autopilot_review(tino_race_autopilot *autopilot, const tino_race_lap *driven) {
    bool improved = !is_trying(autopilot) || objective_of(driven) < objective_of(autopilot->kept);
    if (improved)
        keep_guide(autopilot, driven);
    else
        drop_failures(autopilot, driven);
    if (improved || !is_trying(autopilot))
        choose_trials(autopilot);
    set_trial_guide(autopilot);
}
