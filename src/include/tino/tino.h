/// The whole core of tino. Each tino/AREA_formats.h, and tino/lua.h, needs a further library, and is included by
/// itself.
#ifndef TINO_H
#define TINO_H

#include "tino/agent.h"
#include "tino/base.h"
#include "tino/behaviour.h"
#include "tino/callbacks.h"
#include "tino/check.h"
#include "tino/describe.h"
#include "tino/explain.h"
#include "tino/graph.h"
#include "tino/learn.h"
#include "tino/path.h"
#include "tino/places.h"
#include "tino/race.h"
#include "tino/rail.h"
#include "tino/save.h"
#include "tino/search.h"
#include "tino/value.h"
#include "tino/world.h"

#endif
