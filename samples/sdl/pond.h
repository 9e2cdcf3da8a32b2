// The game itself: fish, their physics and the score. It knows nothing of Lua or of SDL.
#ifndef POND_H
#define POND_H

#include <tino/value.h>

enum {
    POND_WIDTH = 32, // in cells, as all distances are
    POND_HEIGHT = 20,
    STEPS_A_SECOND = 60,
    ROUND_SECONDS = 60,
    PIKE_COUNT = 2,
    FISH_COUNT = 36, // the pike, then the minnows
    PAD_COUNT = 7,
    RIPPLE_COUNT = 64,
    JOINT_COUNT = 14,
    NOTICE_SIZE = 400,
};

/// What a fish's script wants of its body.
typedef struct {
    tino_point goal;
    double pull;   ///< 0 swims to the goal, 1 at the koi, and -1 away from it
    double speed;  ///< cells a second
    double size;   ///< from nose to tail
    double colour; ///< 0xRRGGBB
} fish_orders;

typedef struct {
    tino_agent agent; ///< its mind; none for the koi, and for a fish that is yet to hatch
    bool is_pike, is_eaten;
    fish_orders orders;
    const char *state;              ///< borrowed from tino until the scripts next run
    tino_point joints[JOINT_COUNT]; ///< from the nose back
    double heading, speed;
    double stroke; ///< of the tail, in radians
} pond_fish;

typedef struct {
    tino_point centre;
    double radius;
} pond_pad;

typedef struct {
    tino_point centre;
    double reach;
    double age; ///< seconds
} pond_ripple;

typedef struct {
    pond_fish koi, fish[FISH_COUNT];
    pond_ripple ripples[RIPPLE_COUNT];
    int next_ripple;
    int score, best;
    double time, time_left; ///< seconds
    double dazed;           ///< seconds until the koi can steer again
    bool is_playing;
    char notice[NOTICE_SIZE]; ///< the latest word from the scripts
    double notice_time;
} pond_game;

extern const pond_pad POND_PADS[PAD_COUNT];

void pond_init(pond_game *pond);
void pond_start_round(pond_game *pond);

/// Moves everything on by one step. `steering` is where the player wants to go, and all zeros to drift.
void pond_step(pond_game *pond, tino_point steering);

/// Puts a new fish under the lily pad that is farthest from the koi.
void pond_hatch(const pond_game *pond, pond_fish *fish);

double pond_distance_to_koi(const pond_game *pond, const pond_fish *fish);
bool pond_koi_is_hidden(const pond_game *pond);
void pond_bite_koi(pond_game *pond);
void pond_splash(pond_game *pond, tino_point centre, double reach);

/// Shows a line in the window, and prints it.
void pond_notice(pond_game *pond, const char *text);

#endif
