// Moving one agent from an old definition to a new one, in three stages. Every agent of a reload goes through a stage
// before any goes through the next, so an old hook sees its own old variables, and a new hook only new ones.
#ifndef TINO_BEHAVIOUR_MIGRATE_H
#define TINO_BEHAVIOUR_MIGRATE_H

#include "behaviour/turn.h"

typedef struct {
    tino_record *old, *fresh;
    const uint32_t *successors; ///< for each old node, its new one or TINO_NONE
} tino_migration;

/// Under the old code: closes the runs, and exits the nodes that won't be active under the new.
void tino_migration_leave(tino_world *world, const tino_migration *migration);

/// Puts `fresh` in the place of `old`, with its variables and its active nodes. It calls no hook, and can't fail.
void tino_migration_swap(tino_world *world, const tino_migration *migration);

/// Under the new code: carries the timers over, and enters the nodes that are lacking. It frees `old`.
void tino_migration_arrive(tino_world *world, const tino_migration *migration);

/// Renumbers an entry of the wheel whose agent was moved. False if it stands for nothing any more.
bool tino_migration_renumber(void *world, tino_entry *entry);

#endif
