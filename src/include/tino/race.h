/// Racing: tracks and lap times, the fastest line, a driver for any game's physics, and an autopilot that is trained.
///
/// Metres, seconds and radians. Headings are anticlockwise from +x, and left is positive. Nothing here needs a world.
/// What a call makes is the caller's to destroy, and is NULL after a failure. Every `destroy` accepts NULL.
#ifndef TINO_RACE_H
#define TINO_RACE_H

#include "tino/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The limits of tracks, lines, drivers and training.
enum {
    TINO_RACE_MIN_ROWS = 4,
    TINO_RACE_MAX_ROWS = 200000,
    TINO_RACE_MAX_TURN_RADII = 25000, ///< a line's length, in its car's `turn_radius`
    TINO_RACE_MAX_RIVALS = 256,
    TINO_RACE_MAX_POPULATION = 1000,
};

// Cars --------------------------------------------------------------------------------------------------------------

/// A car's figures. Start from `tino_race_default_car`; wherever a pointer to one is NULL, that car is meant.
typedef struct {
    double grip;        ///< m/s², the radius of the tyres' friction circle
    double mass;        ///< kg
    double power;       ///< W
    double engine;      ///< m/s², the most that full throttle gives, before drag
    double drag;        ///< N/(m/s)²; may be 0
    double top_speed;   ///< m/s
    double brakes;      ///< m/s², what full brake asks for
    double wheelbase;   ///< m
    double turn_radius; ///< m, the tightest turn. It is also the scale of a line's detail.
    double length;      ///< m
    double width;       ///< m
} tino_race_car;

/// A saloon racer of 1200 kg and 300 kW.
TINO_API tino_race_car tino_race_default_car(void);

/// TINO_MISUSE, naming the figure, if one is not finite or is out of range.
TINO_API tino_status tino_race_car_check(const tino_race_car *car, tino_error *error);

/// Where a car is, and how it moves.
typedef struct {
    double x, y, heading;
    double speed;    ///< m/s along the velocity
    double slip;     ///< from the heading to the velocity. A driver estimates it if it is NaN.
    double yaw_rate; ///< rad/s. A driver estimates it if it is NaN.
} tino_race_motion;

/// What a driver does to a car.
typedef struct {
    double steer;           ///< the front wheels' angle
    double throttle, brake; ///< from 0 to 1
    bool reverse;           ///< the throttle drives backwards
} tino_race_controls;

/// Moves a car whose tyres slip on by `dt`. `surface` scales its grip: 1 on the track. The car must pass
/// `tino_race_car_check`, and `dt` be from 0 to 1.
TINO_API void tino_race_move(const tino_race_car *car, tino_race_motion *motion, tino_race_controls controls,
                             double surface, double dt);

/// Parts two such cars if they overlap, and bounces them. False if they don't touch; otherwise `impact`, which may be
/// NULL, gets the speed at which they met.
TINO_API bool tino_race_collide(const tino_race_car *car, tino_race_motion *one, tino_race_motion *other,
                                double *impact);

// Tracks ------------------------------------------------------------------------------------------------------------

/// A centre line with widths, cut into sectors. It never changes, so any number of cars and threads may share it.
typedef struct tino_race_track tino_race_track;

/// One cross-section of a track.
typedef struct {
    double x, y;        ///< on the centre line
    double right, left; ///< from there to each edge
    int line;           ///< where it came from, for errors; or 0
} tino_race_row;

/// Whether a track closes.
typedef enum {
    TINO_RACE_EITHER, ///< a circuit, unless the way back to the first row is over three times the longest step
    TINO_RACE_CIRCUIT,
    TINO_RACE_OPEN_ROAD,
} tino_race_shape;

/// What a track is made with.
typedef struct {
    tino_allocator allocator; ///< also for everything that is made from the track
    tino_race_shape shape;
} tino_race_track_desc;

/// Copies `rows`, which are in driving order, without the repeated ones. `desc` may be NULL.
TINO_API tino_status tino_race_track_create(const tino_race_row *rows, size_t count, const tino_race_track_desc *desc,
                                            tino_race_track **track, tino_error *error);

/// Frees a track. Destroy its laps, timers, autopilots and trainings first.
TINO_API void tino_race_track_destroy(tino_race_track *track);

/// The border between two sectors: square to the track, and a little inside both edges.
typedef struct {
    tino_point right, left;
    double distance; ///< along the centre line
} tino_race_interface;

/// A stretch that is taken at one speed, between two checkpoints.
typedef struct {
    double entry, exit; ///< along the centre line. `exit` is past the track's length if the corner spans the start.
    double curvature;   ///< 1/m at its tightest
} tino_race_corner;

/// What a track is made of. The arrays are borrowed from it.
typedef struct {
    bool closed;
    double length; ///< of the centre line
    uint32_t row_count, sector_count, corner_count;
    const tino_point *centre, *right_edge, *left_edge; ///< one for each row
    const tino_race_interface *interfaces;             ///< sector `i` lies between `i` and `i + 1`
    const tino_race_corner *corners;                   ///< by entry
} tino_race_layout;

/// Borrowed from `track`.
TINO_API const tino_race_layout *tino_race_track_layout(const tino_race_track *track);

/// A car at rest, facing along the track, `offset` to the left of the centre line. `distance` must be finite. It wraps
/// round a circuit, and stops at a road's ends.
TINO_API tino_race_motion tino_race_track_place(const tino_race_track *track, double distance, double offset);

// Laps and timers ---------------------------------------------------------------------------------------------------

/// One lap's guide points, corner speeds and times. It borrows its track.
typedef struct tino_race_lap tino_race_lap;

/// A sector's part of a lap.
typedef struct {
    double across;    ///< the guide point on the interface that ends it: 0 at the right, 1 at the left
    double time;      ///< s
    double off_track; ///< s of that time
} tino_race_split;

/// Copies a split for each sector and a speed for each corner.
TINO_API tino_status tino_race_lap_create(const tino_race_track *track, const tino_race_split *splits,
                                          const double *corner_speeds, tino_race_lap **lap, tino_error *error);

/// Makes a lap of the same track, which the caller destroys.
TINO_API tino_status tino_race_lap_copy(const tino_race_lap *original, tino_race_lap **lap, tino_error *error);

/// Frees a lap that the caller made, copied or restored.
TINO_API void tino_race_lap_destroy(tino_race_lap *lap);

/// What a lap holds. The pointers are borrowed.
typedef struct {
    const tino_race_track *track;
    double time, off_track; ///< the sums of its splits'
    const tino_race_split *splits;
    const double *corner_speeds; ///< of a recorded lap, the mean in each corner
} tino_race_record;

/// Borrowed from `lap`.
TINO_API const tino_race_record *tino_race_lap_record(const tino_race_lap *lap);

/// Follows one car from sector to sector, and records its laps. It borrows its track.
typedef struct tino_race_timer tino_race_timer;

/// Makes a timer, which the caller destroys before the track.
TINO_API tino_status tino_race_timer_create(const tino_race_track *track, tino_race_timer **timer, tino_error *error);

/// Frees a timer, with its last lap.
TINO_API void tino_race_timer_destroy(tino_race_timer *timer);

/// Takes the car's finite position and heading, `dt` after the last call. True if it has just finished a lap. The first
/// lap starts at the start line. A lap in which the car jumps or cuts across is counted, but not recorded.
TINO_API bool tino_race_timer_update(tino_race_timer *timer, const tino_race_motion *car, double dt);

/// Where a timer's car has got to.
typedef struct {
    uint32_t sector;           ///< from 0
    uint32_t laps;             ///< finished
    double distance;           ///< along the centre line, over all laps; negative before the start line
    double time, off_track;    ///< in the lap under way
    bool on_track;             ///< the car's centre is between the edges
    const tino_race_lap *last; ///< the last lap to finish, if it was recorded; or NULL
} tino_race_timing;

/// Borrowed from `timer`, and changed by each update.
TINO_API const tino_race_timing *tino_race_timer_timing(const tino_race_timer *timer);

// Lines -------------------------------------------------------------------------------------------------------------

/// A smooth path with speeds. It never changes, and does not need its track once it is made.
typedef struct tino_race_line tino_race_line;

/// How a line is timed. It is only borrowed for the call.
typedef struct {
    const tino_race_car *car;
    double margin;      ///< kept between the line and each edge
    double braking;     ///< m/s², the most that the brakes give; 0 for all that the tyres allow
    double start_speed; ///< on an open road
    bool stop;          ///< come to rest at an open road's end
} tino_race_line_desc;

/// The line with the least lap time for a point mass. `desc` may be NULL. TINO_BAD_DATA or TINO_NOT_FOUND, with the
/// row's line, where the track is too narrow or too tight.
TINO_API tino_status tino_race_line_fastest(const tino_race_track *track, const tino_race_line_desc *desc,
                                            tino_race_line **line, tino_error *error);

/// The line through your own points, timed in the same way; `margin` is not used. They go once round the track.
TINO_API tino_status tino_race_line_through(const tino_race_track *track, const tino_point *points, size_t count,
                                            const tino_race_line_desc *desc, tino_race_line **line, tino_error *error);

/// Frees a line. Destroy its drivers first.
TINO_API void tino_race_line_destroy(tino_race_line *line);

/// A line's points, which are about a quarter of `turn_radius` apart. The arrays are borrowed from it.
typedef struct {
    bool closed;
    double lap_time, length;
    uint32_t count;
    const tino_point *points;
    const double *speeds;
} tino_race_path;

/// Borrowed from `line`.
TINO_API const tino_race_path *tino_race_line_path(const tino_race_line *line);

// The driver --------------------------------------------------------------------------------------------------------

/// Follows a line in any physics, among other cars. It borrows its line, and allocates only when it is made.
typedef struct tino_race_driver tino_race_driver;

/// What a driver is made with. The car is copied.
typedef struct {
    const tino_race_car *car;
    double handicap;  ///< from 0, an expert, to 1, a novice
    uint64_t seed;    ///< for a handicapped driver's lapses
    bool can_reverse; ///< the game obeys `tino_race_controls.reverse`
} tino_race_driver_desc;

/// Makes a driver, which the caller destroys before the line. `desc` may be NULL.
TINO_API tino_status tino_race_driver_create(const tino_race_line *line, const tino_race_driver_desc *desc,
                                             tino_race_driver **driver, tino_error *error);

/// Frees a driver, and leaves its line.
TINO_API void tino_race_driver_destroy(tino_race_driver *driver);

/// Under every tactic the driver brakes for a car in its way, and leaves room for one beside it.
typedef enum {
    TINO_RACE_AUTO,    ///< it chooses for itself when to follow, pass and recover
    TINO_RACE_FOLLOW,  ///< keep to the line
    TINO_RACE_PASS,    ///< pull out beside the car ahead
    TINO_RACE_DEFEND,  ///< cover the inside of the next bend
    TINO_RACE_RECOVER, ///< stop a slide, turn round, and rejoin slowly
} tino_race_tactic;

/// It holds until it is set again.
TINO_API void tino_race_driver_set_tactic(tino_race_driver *driver, tino_race_tactic tactic);

/// The controls for the next `dt`. Positions, headings and speeds must be within ±10⁹. `rivals` are the other cars on
/// this level of the track, of the same size as this one; their `slip` may be NaN, and their `yaw_rate` is not read.
TINO_API tino_race_controls tino_race_driver_control(tino_race_driver *driver, const tino_race_motion *car,
                                                     const tino_race_motion *rivals, size_t rival_count, double dt);

/// What the driver saw at its last control: enough to choose a tactic by.
typedef struct {
    double ahead;    ///< s to the nearest car ahead, bumper to bumper; 0 beside it, infinite if there is none
    double behind;   ///< s from the nearest car behind, likewise
    double faster;   ///< m/s by which it could outrun the car ahead; negative if it could not
    bool room;       ///< there is a free way past the car ahead
    bool in_trouble; ///< spinning, off the track, facing the wrong way or stuck, and not yet over it
} tino_race_view;

/// Borrowed from `driver`.
TINO_API const tino_race_view *tino_race_driver_view(const tino_race_driver *driver);

// The autopilot and its training ------------------------------------------------------------------------------------

/// Steers from guide point to guide point, and brakes by distance. It borrows its track.
typedef struct tino_race_autopilot tino_race_autopilot;

/// What an autopilot brakes for.
typedef enum {
    TINO_RACE_BY_CHECKPOINTS, ///< down to each corner's speed, held from its entry to its exit
    TINO_RACE_BY_LINE,        ///< for the bends that the guide points ahead make
} tino_race_braking;

/// What an autopilot is made with. The car is copied.
typedef struct {
    const tino_race_car *car;
    const tino_race_lap *lap; ///< copied. NULL: the track's middle, with corner speeds from its curvature.
    tino_race_braking braking;
    double damping; ///< from 0 to 1: the share of the next guide point's pull that is left out of the blend
} tino_race_autopilot_desc;

/// Makes an autopilot, which the caller destroys before the track. `desc` may be NULL.
TINO_API tino_status tino_race_autopilot_create(const tino_race_track *track, const tino_race_autopilot_desc *desc,
                                                tino_race_autopilot **autopilot, tino_error *error);

/// Frees an autopilot, and leaves its track.
TINO_API void tino_race_autopilot_destroy(tino_race_autopilot *autopilot);

/// The controls for the next `dt`. The position, heading and speed must be finite.
TINO_API tino_race_controls tino_race_autopilot_control(tino_race_autopilot *autopilot, const tino_race_motion *car,
                                                        double dt);

/// Shows it a rival's lap. From its next lap on it tries the rival's better sectors, and keeps those that help.
TINO_API tino_status tino_race_autopilot_learn(tino_race_autopilot *autopilot, const tino_race_lap *rival,
                                               tino_error *error);

/// Drives one flying lap in `tino_race_move`, or an open road from rest, and gives the way that the car went, with its
/// speeds. TINO_NOT_FOUND if the car does not get round.
TINO_API tino_status tino_race_line_driven(const tino_race_track *track, const tino_race_autopilot_desc *desc,
                                           tino_race_line **line, tino_error *error);

/// A genetic algorithm over guide points. It borrows its track.
typedef struct tino_race_training tino_race_training;

/// Start from `tino_race_default_training`.
typedef struct {
    tino_race_autopilot_desc autopilot; ///< drives every lap; its `lap`, if any, joins the first population
    const tino_race_lap *const *laps;   ///< recorded laps, copied; varied autopilot laps make up the rest
    size_t lap_count;
    uint32_t population, iterations;
    double off_track_weight; ///< the objective is time + this × time off the track
    double elite;            ///< each sector comes from this best share of the parents there
    double mutation;         ///< the chance that a child also has a mutant twin
    uint32_t mutated_points; ///< how many of a mutant's guide points move
    double mutation_reach;   ///< the most that one moves, as a share of its interface
    uint64_t seed;
} tino_race_training_options;

/// The figures of Vieira and others: 35 laps, 300 iterations, a weight of 1.5, the best 30%, 3 points in 5% of cases.
TINO_API tino_race_training_options tino_race_default_training(void);

/// Makes and drives the first population. `options` may be NULL. TINO_NOT_FOUND if no lap of it gets round.
TINO_API tino_status tino_race_training_create(const tino_race_track *track, const tino_race_training_options *options,
                                               tino_race_training **training, tino_error *error);

/// Frees a training, with its best lap. `tino_race_lap_copy` keeps that.
TINO_API void tino_race_training_destroy(tino_race_training *training);

/// Runs up to `iterations` more. TINO_PENDING until the last is done. It allocates nothing, and can't fail.
TINO_API tino_status tino_race_training_advance(tino_race_training *training, uint32_t iterations);

/// How far a training has got.
typedef struct {
    uint32_t iteration, iterations;
    uint32_t recorded;         ///< how many of the first population were recorded laps
    double objective;          ///< of `best`
    double mean_time;          ///< over the population
    const tino_race_lap *best; ///< so far
} tino_race_standing;

/// Borrowed from `training`, and changed by each advance.
TINO_API const tino_race_standing *tino_race_training_standing(const tino_race_training *training);

#ifdef __cplusplus
}
#endif

#endif
