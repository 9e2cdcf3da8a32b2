// The server as a Lua object. Only tino's own Lua calls it.
#include "inspect/module.h"

#include "inspect/server.h"

#include <errno.h>
#include <string.h>
#include <time.h>

static const char CLASS[] = "tino.server";
static const double NANOSECONDS = 1e9;

enum {
    LISTENER = 2 // where `poll` has its argument
};

typedef struct {
    uint32_t viewer;
    const char *body;
    size_t size;
} post;

// A server that is not in the middle of a poll.
static tino_server *idle_server(lua_State *L) {
    tino_server *server = luaL_checkudata(L, 1, CLASS);
    luaL_argcheck(L, !server->listener, 1, "the server is being polled");
    return server;
}

static int l_call_listener(lua_State *L) {
    const post *posted = lua_touserdata(L, 2);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, posted->viewer);
    lua_pushlstring(L, posted->body, posted->size);
    lua_call(L, 2, 1);
    return 1;
}

// No Lua error may cross libmicrohttpd, so one is given to the client as the reason.
static const char *hear(void *context, uint32_t viewer, const char *body, size_t size) {
    lua_State *L = context;
    post posted = { viewer, body, size };
    lua_settop(L, LISTENER + 1);
    lua_pushvalue(L, LISTENER + 1);
    lua_pushvalue(L, LISTENER);
    lua_pushlightuserdata(L, &posted);
    lua_pcall(L, 2, 1, 0);
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

static int l_poll(lua_State *L) {
    tino_server *server = idle_server(L);
    luaL_checktype(L, LISTENER, LUA_TFUNCTION);
    lua_settop(L, LISTENER);
    lua_pushcfunction(L, l_call_listener);
    if (server->daemon)
        tino_server_poll(server, hear, L);
    luaL_checkstack(L, TINO_SERVER_MAX_VIEWERS, NULL);
    int count = 0;
    for (int i = 0; i < TINO_SERVER_MAX_VIEWERS; i++) {
        if (server->viewers[i].id != 0) {
            lua_pushinteger(L, server->viewers[i].id);
            count++;
        }
    }
    return count;
}

static tino_viewer *viewer_at_2(lua_State *L) {
    return tino_server_viewer(idle_server(L), (uint32_t)luaL_checkinteger(L, 2));
}

static int l_is_ready(lua_State *L) {
    const tino_viewer *viewer = viewer_at_2(L);
    lua_pushboolean(L, viewer && !viewer->event);
    return 1;
}

static int l_send(lua_State *L) {
    size_t length = 0;
    const char *line = luaL_checklstring(L, 3, &length);
    tino_viewer *viewer = viewer_at_2(L);
    lua_pushboolean(L, viewer && tino_viewer_send(viewer, line, length));
    return 1;
}

static int l_address(lua_State *L) {
    const tino_server *server = idle_server(L);
    lua_pushfstring(L, "http://127.0.0.1:%d/%s/", (int)server->port, server->token);
    return 1;
}

static int l_close(lua_State *L) {
    tino_server_close(idle_server(L));
    return 0;
}

static int l_open(lua_State *L) {
    lua_Integer port = luaL_checkinteger(L, 1);
    luaL_argcheck(L, port >= 0 && port <= UINT16_MAX, 1, "no such port");
    tino_server *server = tino_lua_new_bare_userdata(L, sizeof *server);
    *server = (tino_server){ 0 };
    luaL_setmetatable(L, CLASS);
    if (tino_server_open(server, (uint16_t)port))
        return 1;
    const char *cause = errno == EADDRINUSE ? "it is in use; choose another, or 0 for any" : strerror(errno);
    lua_pushnil(L);
    lua_pushfstring(L, "the page can't be served on port %d: %s", (int)port, cause);
    return 2;
}

static int l_now(lua_State *L) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS);
    return 1;
}

int luaopen_tino_inspect_server(lua_State *L) {
    static const luaL_Reg methods[] = {
        { "poll", l_poll },   { "is_ready", l_is_ready }, { "send", l_send }, { "address", l_address },
        { "close", l_close }, { "__gc", l_close },        { NULL, NULL },
    };
    static const luaL_Reg functions[] = { { "open", l_open }, { "now", l_now }, { NULL, NULL } };
    luaL_newmetatable(L, CLASS);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}
