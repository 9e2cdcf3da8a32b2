// One walk of an agent's.
#ifndef TINO_WORLD_WALK_H
#define TINO_WORLD_WALK_H

#include "world/way.h"

typedef struct tino_walk {
    struct tino_walk *older;
    tino_agent quarry; ///< the agent that it follows, or none
    tino_locator *locate;
    tino_token token;
    uint32_t node;   ///< whose run waits for it
    uint16_t ticket; ///< 0 if none does
    bool lost;       ///< its place is gone
    bool restless;   ///< its place has moved
    tino_way way;
} tino_walk;

/// A walk of zeros that is in no list yet; NULL if there is no memory.
tino_walk *tino_walk_create(tino_world *world);

/// Makes it the newest walk of the agent in `slot`, which then owns it.
void tino_walk_enlist(tino_world *world, uint32_t slot, tino_walk *walk);

#endif
