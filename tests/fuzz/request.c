// Any bytes as a request to the inspector: as the body of a command if they begin with a bracket, and otherwise whole.
// They go through a socket pair, so nothing leaves the process.
#include "inspect/server.h"
#include "scripted.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    SERVER = 1, // where the two results of request.lua are on the stack
    PLAY_FRAMES,
    BLOCK_SIZE = 65536,
};

// The server is given this token and port 1, so that the seeds can name them.
#define TOKEN "00000000000000000000000000000000"
#define HOST " HTTP/1.1\r\nHost: localhost:1\r\n"

static int connect_to(tino_server *server) {
    int ends[2];
    struct sockaddr_in nobody = { .sin_family = AF_INET };
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 ||
        MHD_add_connection(server->daemon, ends[1], (struct sockaddr *)&nobody, sizeof nobody) != MHD_YES)
        abort();
    return ends[0];
}

static void play_frames(lua_State *L) {
    lua_pushvalue(L, PLAY_FRAMES);
    fuzz_check(L, lua_pcall(L, 0, 0, 0));
}

static void drain(int socket) {
    static char block[BLOCK_SIZE];
    while (recv(socket, block, sizeof block, MSG_DONTWAIT) > 0) {
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    static tino_server *server;
    static int page;
    if (!L) {
        L = fuzz_open("tests/fuzz/request.lua");
        server = lua_touserdata(L, SERVER);
        server->port = 1;
        memcpy(server->token, TOKEN, sizeof TOKEN);
        page = connect_to(server);
        dprintf(page, "GET /" TOKEN "/events" HOST "\r\n");
        play_frames(L);
    }
    if (!tino_server_viewer(server, 1))
        abort(); // no request may cost another page its stream

    int client = connect_to(server);
    if (size > 0 && data[0] == '[')
        dprintf(client, "POST /" TOKEN "/commands?viewer=1" HOST "Content-Length: %zu\r\n\r\n", size);
    send(client, data, size, MSG_DONTWAIT);
    play_frames(L);
    drain(page);
    close(client);
    return 0;
}
