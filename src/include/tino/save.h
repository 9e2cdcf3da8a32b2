/// Saving a world, restoring it, and telling whether two worlds are in step.
///
/// A save is binary, the same on every platform, and opens in every later version. It holds all that a world does but
/// its callbacks and code. A `run` that has begun starts again, as after a reload.
#ifndef TINO_SAVE_H
#define TINO_SAVE_H

#include "tino/places.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TINO_SAVE_VERSION = 1,       ///< of the saves that are written
    TINO_MAX_SAVE_GROWTH = 1024, ///< times a save's size, and 64 MB more: the memory that its older behaviours may take
};

/// How the game's values, which the world knows as tokens, are saved.
typedef struct {
    void *context; ///< for `pack`
    /// Appends bytes from which the value can be made again. It borrows the token, is asked once for each place that
    /// holds it, and must not change the world. Any status but TINO_OK fails the save.
    tino_status (*pack)(void *context, tino_token token, tino_text *bytes, tino_error *error);
} tino_save_desc;

/// Appends a save to `save`, which stays the caller's. It is TINO_MISUSE inside a callback. `desc` may be NULL if the
/// world holds no data and follows no place of the game's.
TINO_API tino_status tino_world_save(const tino_world *world, const tino_save_desc *desc, tino_text *save,
                                     tino_error *error);

/// A digest of what a save would hold, less the definitions, the constants and the counts of `tino_stats`. Worlds that
/// are in step give the same, in every version. With a NULL `desc` the game's values are left out.
TINO_API tino_status tino_world_hash(const tino_world *world, const tino_save_desc *desc, uint64_t *hash,
                                     tino_error *error);

/// All of it is borrowed for the call.
typedef struct {
    /// The seed and the rate are the save's. Of these variables, one that the save has keeps its saved value.
    tino_world_desc world;
    /// The behaviours as they are now, in any order. The call takes their tokens.
    const tino_definition *definitions;
    size_t definition_count;
    void *context; ///< for `unpack`
    /// Makes a token, which the world then owns, from what `pack` gave. `bytes` is borrowed, and ends with a zero byte.
    /// It may be NULL if the save has no tokens.
    tino_status (*unpack)(void *context, const char *bytes, size_t length, tino_token *token, tino_error *error);
    tino_locator *locate; ///< for the walkers that follow a place of the game's
    bool keep;            ///< for every agent, as in `tino_spawn_desc`
} tino_restore_desc;

/// Makes a world from a save. The caller owns `*world`, which is NULL after any failure: TINO_BAD_DATA for a damaged
/// save, TINO_NOT_FOUND for a behaviour that it needs and was not given, and TINO_BAD_DEF for one that can't take over.
///
/// Agents keep their ids, but not their handles. Once `*world` is set, each is announced to the `spawned` callback,
/// with any despawned one that a message names as its sender. Then behaviours that have changed are reloaded.
TINO_API tino_status tino_world_restore(const char *save, size_t length, const tino_restore_desc *desc,
                                        tino_world **world, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
