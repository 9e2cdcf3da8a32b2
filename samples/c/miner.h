// A miner's behaviour, built in C. The game runs its hooks.
#ifndef MINER_H
#define MINER_H

#include <tino/tino.h>

/// The core hands these back to the game's `call` callback.
enum {
    HOOK_WALK_TO_SEAM = 1,
    HOOK_WALK_TO_CART,
    HOOK_UNLOAD,
    HOOK_START_BREAK,
};

/// Defines a miner who carries `sack` loads at a time. The caller releases `*miner`.
tino_status miner_define(double sack, tino_behaviour **miner, tino_error *error);

#endif
