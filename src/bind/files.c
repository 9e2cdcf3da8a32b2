// What Lua's own library can't tell about a file.
#include "bind/module.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    STAMP_SIZE = 96
};

static long nanoseconds_of(const struct stat *status) {
#if defined(_WIN32)
    (void)status;
    return 0;
#elif defined(__APPLE__)
    return status->st_mtimensec;
#else
    return status->st_mtim.tv_nsec;
#endif
}

// The inode tells of a save by rename, and the nanoseconds of two saves in one second.
static int l_stamp(lua_State *L) {
    const char *path = tino_lua_string(L, 1, "the path");
    struct stat status;
    if (stat(path, &status) != 0)
        return luaL_fileresult(L, 0, path);
    char stamp[STAMP_SIZE];
    snprintf(stamp, sizeof stamp, "%llu %lld %lld.%09ld", (unsigned long long)status.st_ino, (long long)status.st_size,
             (long long)status.st_mtime, nanoseconds_of(&status));
    lua_pushstring(L, stamp);
    lua_pushinteger(L, (lua_Integer)status.st_mtime);
    return 2;
}

void tino_lua_open_files(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, l_stamp);
    lua_setfield(L, -2, "stamp");
}
