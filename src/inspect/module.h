// `tino.inspect.server`, a Lua module of its own, so that a shipped game need not carry it.
#ifndef TINO_INSPECT_MODULE_H
#define TINO_INSPECT_MODULE_H

#include "bind/compat.h"
#include "tino/base.h"

TINO_API int luaopen_tino_inspect_server(lua_State *L);

#endif
