/// The whole core of tino. The headers of the formats (CSV, JSON and pictures) are included one by one.
#ifndef TINO_H
#define TINO_H

#include "tino/agent.h"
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

#endif
