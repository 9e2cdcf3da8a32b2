#include "bind/module.h"

#include "bind/world/engine.h"
#include "bind/world/insight.h"

static const struct {
    const char *name;
    void (*open)(lua_State *L);
} AREAS[] = {
    { "files", tino_lua_open_files }, { "json", tino_lua_open_json }, { "learn", tino_lua_open_learn },
    { "path", tino_lua_open_path },   { "race", tino_lua_open_race }, { "rail", tino_lua_open_rail },
};

int luaopen_tino_core(lua_State *L) {
    lua_newtable(L);
    lua_pushliteral(L, TINO_VERSION);
    lua_setfield(L, -2, "version");
    tino_lua_add_error_functions(L);
    tino_lua_open_behaviours(L);
    tino_lua_open_worlds(L);
    tino_lua_open_insight(L);
    for (size_t i = 0; i < sizeof AREAS / sizeof AREAS[0]; i++) {
        AREAS[i].open(L);
        lua_setfield(L, -2, AREAS[i].name);
    }
    return 1;
}
