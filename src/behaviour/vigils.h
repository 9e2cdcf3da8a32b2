// The compiled conditions of `wait_until`.
#ifndef TINO_BEHAVIOUR_VIGILS_H
#define TINO_BEHAVIOUR_VIGILS_H

#include "behaviour/turn.h"

typedef struct tino_vigil {
    uint32_t references;
    tino_formula formula;
    tino_term_pool pool;
    tino_links links;
    tino_arena arena;
} tino_vigil;

/// The caller owns one reference to `*vigil`.
tino_status tino_vigil_get(tino_turn *turn, const char *text, tino_vigil **vigil, tino_error *error);
bool tino_vigil_holds(const tino_turn *turn, const tino_vigil *vigil);
void tino_vigil_release(tino_world *world, tino_vigil *vigil);

/// What its terms are evaluated in.
tino_expr_scope tino_vigil_scope(const tino_turn *turn, const tino_vigil *vigil);

#endif
