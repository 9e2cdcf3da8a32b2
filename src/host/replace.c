// Replaces a file in such a way that a crash, or a full disk, leaves the old one.
#include "host/host.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_to_disk(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

static int l_replace_file(lua_State *L) {
    const char *path = tino_lua_string(L, 1, "the path"), *bytes = tino_lua_string(L, 2, "the bytes");
    const char *old_path = lua_isnoneornil(L, 3) ? NULL : tino_lua_string(L, 3, "the old file's path");
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        lua_pushnil(L);
        lua_pushfstring(L, "%s: it is not a regular file", path);
        return 2;
    }
    const char *draft = lua_pushfstring(L, "%s.%d.part", path, (int)getpid());
    if (write_to_disk(draft, bytes, lua_rawlen(L, 2)) && (!old_path || rename(path, old_path) == 0) &&
        rename(draft, path) == 0)
        return luaL_fileresult(L, true, NULL);
    int cause = errno;
    unlink(draft);
    errno = cause;
    return luaL_fileresult(L, false, path);
}

void tino_host_add_replace(lua_State *L) {
    lua_pushcfunction(L, l_replace_file);
    lua_setfield(L, -2, "replace_file");
}
