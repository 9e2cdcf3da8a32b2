// A plan's insides.
#ifndef TINO_RAIL_PLAN_H
#define TINO_RAIL_PLAN_H

#include "rail/works.h"

struct tino_rail_plan {
    tino_arena arena; ///< holds what `facts` points to
    tino_rail_facts facts;
};

/// Makes a plan of the commands and costs of `works`, and a copy of the rest of `facts`.
tino_status tino_rail_plan_of(const rail_works *works, tino_rail_facts facts, tino_rail_plan **plan, tino_error *error);

#endif
