// The game's Lua state, and the tie between each fish and its agent.
#ifndef SCRIPTS_H
#define SCRIPTS_H

#include "pond.h"

typedef struct pond_scripts pond_scripts;

/// Runs `folder`/director.lua, and gives each fish a mind. NULL, with a notice, if a script fails.
pond_scripts *scripts_open(pond_game *pond, const char *folder);

void scripts_close(pond_scripts *scripts);

/// Reloads whatever was saved, tells the agents what their fish sense, steps them, and takes their orders.
void scripts_step(pond_scripts *scripts);

#endif
