// Run from the project's folder:  threads_test [misuse]
// With `misuse`, both threads draw from one world, which the sanitizer must report.
#include "threads.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 2
};

typedef struct {
    const shared_things *shared;
    tino_world *misused;
    uint64_t from_c, from_lua;
} job;

void threads_must(bool holds, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed\n", file, line);
        exit(EXIT_FAILURE);
    }
}

static void *work(void *context) {
    job *own = context;
    if (own->misused) {
        tino_world_random(own->misused);
    } else {
        own->from_lua = play_in_lua();
        own->from_c = play_in_c(own->shared);
    }
    return NULL;
}

static void work_at_once(job jobs[THREADS]) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads_must(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0, __FILE__, __LINE__);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void misuse(void) {
    tino_world *world;
    MUST(tino_world_create(NULL, &world, NULL));
    work_at_once((job[]){ { .misused = world }, { .misused = world } });
    tino_world_destroy(world);
}

static void unshare_things(const shared_things *shared) {
    tino_tree_destroy(shared->tree);
    tino_race_line_destroy(shared->line);
    tino_race_track_destroy(shared->track);
    tino_rail_map_destroy(shared->map);
}

// The threads go first, so that anything that is set up on first use is set up by both. The last frees the behaviour.
static bool threads_agree(void) {
    shared_things shared = share_things();
    job jobs[THREADS] = { { .shared = &shared }, { .shared = &shared } };
    tino_behaviour_retain(shared.behaviour);
    work_at_once(jobs);
    unshare_things(&shared);

    shared = share_things();
    job alone = { .shared = &shared };
    work(&alone);
    unshare_things(&shared);

    bool agree = true;
    for (int i = 0; i < THREADS; i++) {
        printf("thread %d: %016" PRIx64 " from C, %016" PRIx64 " from Lua\n", i + 1, jobs[i].from_c, jobs[i].from_lua);
        agree = agree && jobs[i].from_c == alone.from_c && jobs[i].from_lua == alone.from_lua;
    }
    puts(agree ? "both got what one thread gets alone" : "FAIL: one thread alone gets something else");
    return agree;
}

int main(int count, char **words) {
    (void)words;
    if (count == 1)
        return threads_agree() ? EXIT_SUCCESS : EXIT_FAILURE;
    misuse();
    return EXIT_SUCCESS;
}
