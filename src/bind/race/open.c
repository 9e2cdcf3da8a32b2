#include "bind/module.h"
#include "bind/race/race.h"

void tino_lua_open_race(lua_State *L) {
    lua_newtable(L);
    tino_lua_race_open_tracks(L);
    tino_lua_race_open_lines(L);
    tino_lua_race_open_laps(L);
    tino_lua_race_open_drivers(L);
    tino_lua_race_open_autopilots(L);
}
