// What `tino new` needs: the first files of a project, and ways to make folders and files that replace nothing.
#include "embed/embedded.h"
#include "host/host.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

/// starter/, and the annotations.
extern const tino_embedded_file tino_embedded_starter[];

static int l_starter_files(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; tino_embedded_starter[i].name; i++) {
        const tino_embedded_file *file = &tino_embedded_starter[i];
        lua_newtable(L);
        lua_pushstring(L, file->name);
        lua_setfield(L, -2, "name");
        lua_pushlstring(L, (const char *)file->bytes, file->size);
        lua_setfield(L, -2, "bytes");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_make_folder(lua_State *L) {
    const char *path = tino_lua_string(L, 1, "the path");
    bool made = mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
    if (!made && errno != EEXIST)
        return luaL_fileresult(L, false, path);
    lua_pushboolean(L, made);
    return 1;
}

static int l_create_file(lua_State *L) {
    const char *path = tino_lua_string(L, 1, "the path");
    FILE *file = fopen(path, "wx");
    return luaL_fileresult(L, file && fclose(file) == 0, path);
}

void tino_host_add_starter(lua_State *L) {
    static const luaL_Reg functions[] = {
        { "starter_files", l_starter_files },
        { "make_folder", l_make_folder },
        { "create_file", l_create_file },
        { NULL, NULL },
    };
    luaL_setfuncs(L, functions, 0);
}
