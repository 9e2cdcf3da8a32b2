// The genetic algorithm of Vieira and others: section 2.3 of their paper.
#include "race/autopilot.h"

#include "base/error.h"
#include "base/random.h"

#include <stdlib.h>

// A varied lap wanders from the one that it is based on, bend by bend.
static const double MOST_WANDER = 0.55;                      // of the interface
static const double SHORTEST_WANDER = 2, LONGEST_WANDER = 8; // widths from one turn of its mind to the next

static const double EASING = 0.97; // of a recorded corner speed, each time that the autopilot runs off there

enum {
    LEAST_PARENTS = 2,
    EASING_LAPS = 30,
};

typedef struct {
    tino_race_lap *lap;
    double objective; // infinite if it did not get round
} individual;

typedef struct {
    double cost;
    uint32_t parent;
} ranking;

struct tino_race_training {
    tino_race_standing standing;
    tino_race_training_options options; // its pointers are not kept up
    tino_arena arena;
    tino_race_autopilot *autopilot;
    tino_random random;
    individual *population; // the first of them are the parents of the iteration under way
    individual child, mutant;
    ranking *ranks;
};

tino_race_training_options tino_race_default_training(void) {
    return (tino_race_training_options){
        .population = 35,
        .iterations = 300,
        .off_track_weight = TINO_OFF_TRACK_WEIGHT,
        .elite = 0.3,
        .mutation = 0.05,
        .mutated_points = 3,
        .mutation_reach = 0.15,
        .seed = 1,
    };
}

static uint32_t random_below(tino_race_training *training, uint32_t count) {
    return (uint32_t)tino_random_up_to(&training->random, count - 1);
}

static double random_between(tino_race_training *training, double lowest, double highest) {
    return mix(lowest, highest, tino_random_unit(&training->random));
}

static void drive(tino_race_training *training, individual *one) {
    const tino_race_record *record = &one->lap->record;
    bool finished = tino_autopilot_test(training->autopilot, one->lap, NULL, NULL);
    one->objective = finished ? record->time + training->options.off_track_weight * record->off_track : INFINITY;
}

static void swap(individual *a, individual *b) {
    individual was_a = *a;
    *a = *b;
    *b = was_a;
}

static void update_standing(tino_race_training *training) {
    tino_race_standing *standing = &training->standing;
    double total = 0;
    uint32_t finishers = 0;
    standing->objective = INFINITY;
    for (uint32_t i = 0; i < training->options.population; i++) {
        const individual *one = &training->population[i];
        if (one->objective < standing->objective) {
            standing->objective = one->objective;
            standing->best = one->lap;
        }
        if (isfinite(one->objective)) {
            total += one->lap->record.time;
            finishers++;
        }
    }
    standing->mean_time = finishers > 0 ? total / finishers : INFINITY;
}

// One iteration -------------------------------------------------------------------------------------------------------

static uint32_t choose_parents(tino_race_training *training) {
    uint32_t size = training->options.population;
    uint32_t count = LEAST_PARENTS + random_below(training, size / 2 - LEAST_PARENTS + 1);
    for (uint32_t i = 0; i < count; i++)
        swap(&training->population[i], &training->population[i + random_below(training, size - i)]);
    return count;
}

static int cheapest_first(const void *a, const void *b) {
    const ranking *one = a, *other = b;
    if (one->cost != other->cost)
        return one->cost < other->cost ? -1 : 1;
    return one->parent < other->parent ? -1 : 1;
}

static void cross_over(tino_race_training *training, uint32_t parents) {
    uint32_t elite = (uint32_t)clamp(round(training->options.elite * parents), 1, parents);
    for (int32_t sector = 0; sector < tino_sector_count(training->autopilot->track); sector++) {
        for (uint32_t i = 0; i < parents; i++) {
            const individual *parent = &training->population[i];
            double cost = tino_split_cost(parent->lap->splits[sector], training->options.off_track_weight);
            training->ranks[i] = (ranking){ isfinite(parent->objective) ? cost : INFINITY, i };
        }
        qsort(training->ranks, parents, sizeof *training->ranks, cheapest_first);
        const individual *giver = &training->population[training->ranks[random_below(training, elite)].parent];
        training->child.lap->splits[sector] = giver->lap->splits[sector];
    }
}

static void mutate(tino_race_training *training, tino_race_lap *lap) {
    double reach = training->options.mutation_reach;
    for (uint32_t i = 0; i < training->options.mutated_points; i++) {
        double *across = &lap->splits[random_below(training, lap->record.track->layout.sector_count)].across;
        *across = clamp(*across + random_between(training, -reach, reach), 0, 1);
    }
}

static void replace_worst_parent(tino_race_training *training, uint32_t parents, individual *child) {
    individual *worst = &training->population[0];
    for (uint32_t i = 1; i < parents; i++) {
        if (training->population[i].objective > worst->objective)
            worst = &training->population[i];
    }
    if (child->objective < worst->objective)
        swap(child, worst);
}

static void iterate(tino_race_training *training) {
    uint32_t parents = choose_parents(training);
    cross_over(training, parents);
    bool twins = tino_random_unit(&training->random) < training->options.mutation;
    if (twins) {
        tino_lap_assign(training->mutant.lap, training->child.lap);
        mutate(training, training->mutant.lap);
    }
    drive(training, &training->child);
    replace_worst_parent(training, parents, &training->child);
    if (twins) {
        drive(training, &training->mutant);
        replace_worst_parent(training, parents, &training->mutant);
    }
}

tino_status tino_race_training_advance(tino_race_training *training, uint32_t iterations) {
    tino_race_standing *standing = &training->standing;
    for (; iterations > 0 && standing->iteration < standing->iterations; iterations--, standing->iteration++)
        iterate(training);
    update_standing(training);
    return standing->iteration < standing->iterations ? TINO_PENDING : TINO_OK;
}

const tino_race_standing *tino_race_training_standing(const tino_race_training *training) {
    return &training->standing;
}

// The first population ------------------------------------------------------------------------------------------------

// Adds a smooth wander, which starts and ends at nothing so that a circuit's lap joins up.
static void vary(tino_race_training *training, tino_race_lap *lap) {
    const tino_race_track *track = lap->record.track;
    double size = random_between(training, MOST_WANDER / 2, MOST_WANDER), length = track->layout.length;
    double from = 0, from_shift = 0, to = 0, to_shift = 0;
    for (int32_t i = 0; i < tino_sector_count(track); i++) {
        double distance = track->layout.interfaces[i + 1].distance;
        while (to < distance) {
            from = to;
            from_shift = to_shift;
            double shortest = greater(SHORTEST_WANDER * track->mean_width, distance - from);
            to = lesser(from + shortest + random_between(training, 0, LONGEST_WANDER * track->mean_width), length);
            to_shift = to < length ? random_between(training, -size, size) : 0;
        }
        double eased = (1 - cos(PI * (distance - from) / (to - from))) / 2;
        lap->splits[i].across = clamp(lap->splits[i].across + mix(from_shift, to_shift, eased), 0, 1);
    }
}

// Every lap is driven at the recorded laps' mean speed in each corner.
static void average_corner_speeds(const tino_race_training_options *options, tino_race_lap *guide) {
    for (uint32_t corner = 0; options->lap_count > 0 && corner < guide->record.track->layout.corner_count; corner++) {
        double total = 0;
        for (size_t i = 0; i < options->lap_count; i++)
            total += options->laps[i]->corner_speeds[corner];
        guide->corner_speeds[corner] = total / (double)options->lap_count;
    }
}

// False if the speed is already as low as it would be with no record.
static bool ease_corner(const tino_race_car *car, tino_race_lap *lap, int32_t corner) {
    const tino_race_layout *layout = &lap->record.track->layout;
    corner = wrap_index(corner, (int32_t)layout->corner_count, layout->closed);
    double least = tino_autopilot_corner_speed(car, &layout->corners[corner]), *speed = &lap->corner_speeds[corner];
    if (*speed <= least)
        return false;
    *speed = greater(EASING * *speed, least);
    return true;
}

// Running off is blamed on the corner that the car came from, or else on the one before. False if no speed fell.
static bool ease_blamed_corners(const tino_race_car *car, tino_race_lap *lap, bool finished) {
    const tino_race_track *track = lap->record.track;
    int32_t last_blamed = -1;
    bool eased = false, was_off = false;
    for (int32_t i = 0; i < tino_sector_count(track); i++) {
        bool off = lap->splits[i].off_track > 0, blames = !finished || (off && !was_off);
        int32_t corner = tino_track_corner_before(track, track->layout.interfaces[i].distance);
        was_off = off;
        if (!blames || corner < 0 || corner == last_blamed)
            continue;
        last_blamed = corner;
        eased = ease_corner(car, lap, corner) || ease_corner(car, lap, corner - 1) || eased;
    }
    return eased;
}

// A good driver corners faster than the autopilot can. It tries the first recorded lap, and slows where it runs off.
static void ease_corner_speeds(tino_race_training *training, const tino_race_lap *recorded, tino_race_lap *lap) {
    for (int32_t sector = 0; sector < tino_sector_count(lap->record.track); sector++)
        lap->splits[sector] = recorded->splits[sector];
    for (int round = 0; round < EASING_LAPS; round++) {
        bool finished = tino_autopilot_test(training->autopilot, lap, NULL, NULL);
        if (!ease_blamed_corners(&training->autopilot->car, lap, finished))
            break;
    }
}

// The autopilot's own guide comes first, then the recorded laps, and then varied copies of them all in turn.
static tino_status breed_first_population(tino_race_training *training, const tino_race_training_options *options,
                                          tino_error *error) {
    tino_race_lap *guide = training->autopilot->guide;
    average_corner_speeds(options, guide);
    TINO_TRY(tino_race_lap_copy(guide, &training->child.lap, error));
    TINO_TRY(tino_race_lap_copy(guide, &training->mutant.lap, error));
    if (options->lap_count > 0 && options->autopilot.braking == TINO_RACE_BY_CHECKPOINTS) {
        ease_corner_speeds(training, options->laps[0], training->mutant.lap);
        for (uint32_t i = 0; i < guide->record.track->layout.corner_count; i++)
            training->child.lap->corner_speeds[i] = training->mutant.lap->corner_speeds[i];
    }
    uint32_t recorded = training->standing.recorded = (uint32_t)options->lap_count;
    for (uint32_t i = 0; i < options->population; i++) {
        individual *one = &training->population[i];
        TINO_TRY(tino_race_lap_copy(training->child.lap, &one->lap, error));
        uint32_t model = i % (recorded + 1);
        for (int32_t sector = 0; model > 0 && sector < tino_sector_count(guide->record.track); sector++)
            one->lap->splits[sector] = options->laps[model - 1]->splits[sector];
        if (i > recorded)
            vary(training, one->lap);
    }
    for (uint32_t i = 0; i < options->population; i++)
        drive(training, &training->population[i]);
    update_standing(training);
    if (!isfinite(training->standing.objective))
        return tino_fail(error, TINO_NOT_FOUND, "the autopilot does not get round the track in any of its first laps");
    return TINO_OK;
}

static tino_status check_options(const tino_race_track *track, const tino_race_training_options *options,
                                 tino_error *error) {
    TINO_TRY(
        tino_race_check_range("population", options->population, 2 * LEAST_PARENTS, TINO_RACE_MAX_POPULATION, error));
    TINO_TRY(tino_race_check_range("off_track_weight", options->off_track_weight, 0, 1e6, error));
    TINO_TRY(tino_race_check_range("elite", options->elite, 0, 1, error));
    TINO_TRY(tino_race_check_range("mutation", options->mutation, 0, 1, error));
    TINO_TRY(tino_race_check_range("mutated_points", options->mutated_points, 0, TINO_RACE_MAX_ROWS, error));
    TINO_TRY(tino_race_check_range("mutation_reach", options->mutation_reach, 0, 1, error));
    if (options->lap_count >= options->population)
        return tino_fail(error, TINO_MISUSE, "%lu recorded laps and the autopilot's own need a population over %lu",
                         (unsigned long)options->lap_count, (unsigned long)options->lap_count);
    for (size_t i = 0; i < options->lap_count; i++)
        TINO_TRY(tino_lap_check_track(options->laps[i], track, error));
    return TINO_OK;
}

static tino_status build(tino_race_training *training, const tino_race_track *track,
                         const tino_race_training_options *options, tino_error *error) {
    TINO_TRY(tino_race_autopilot_create(track, &options->autopilot, &training->autopilot, error));
    training->population = tino_arena_alloc(&training->arena, options->population, sizeof *training->population);
    training->ranks = tino_arena_alloc(&training->arena, options->population, sizeof *training->ranks);
    if (!training->population || !training->ranks)
        return tino_no_memory(error);
    return breed_first_population(training, options, error);
}

tino_status tino_race_training_create(const tino_race_track *track, const tino_race_training_options *options,
                                      tino_race_training **training, tino_error *error) {
    const tino_race_training_options given = options ? *options : tino_race_default_training();
    *training = NULL;
    TINO_TRY(check_options(track, &given, error));
    tino_race_training *made = tino_alloc(&track->arena.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->arena.allocator = track->arena.allocator;
    made->options = given;
    made->random = tino_random_seeded(given.seed);
    made->standing.iterations = given.iterations;
    tino_status status = build(made, track, &given, error);
    if (status == TINO_OK)
        *training = made;
    else
        tino_race_training_destroy(made);
    return status;
}

void tino_race_training_destroy(tino_race_training *training) {
    if (!training)
        return;
    for (uint32_t i = 0; training->population && i < training->options.population; i++)
        tino_race_lap_destroy(training->population[i].lap);
    tino_race_lap_destroy(training->child.lap);
    tino_race_lap_destroy(training->mutant.lap);
    tino_race_autopilot_destroy(training->autopilot);
    tino_arena_free(&training->arena);
    tino_free(&training->arena.allocator, training);
}
