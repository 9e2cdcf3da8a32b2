// Two threads each do the same job at once, and must get what one thread got alone.
#ifndef TINO_TEST_THREADS_H
#define TINO_TEST_THREADS_H

#include "tino/tino.h"

/// Ends the program unless `status` is TINO_OK.
#define MUST(status) threads_must((status) == TINO_OK, __FILE__, __LINE__)

void threads_must(bool holds, const char *file, int line);

/// What the documentation says that threads may share.
typedef struct {
    tino_behaviour *behaviour;
    tino_tree *tree;
    tino_race_track *track;
    tino_race_line *line;
    tino_rail_map *map;
} shared_things;

shared_things share_things(void);

/// Each gives a digest of its results. `play_in_c` releases one reference to the behaviour.
uint64_t play_in_c(const shared_things *shared);
uint64_t play_in_lua(void);

#endif
