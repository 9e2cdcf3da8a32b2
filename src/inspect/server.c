// Listening, and the streams of events.
#include "inspect/server.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum {
    MOST_CONNECTIONS = 128,
    IDLE_SECONDS = 30,   // after which a connection that neither reads nor writes is closed
    MOST_ROUNDS = 64,    // in one poll; each moves a block or a request along
    BLOCK_SIZE = 131072, // bytes of an event that are written at a time
};

static const char EVENT_START[] = "data: ", EVENT_END[] = "\n\n";

// Viewers -----------------------------------------------------------------------------------------------------------

static ssize_t read_event(void *context, uint64_t position, char *block, size_t capacity) {
    (void)position;
    tino_viewer *viewer = context;
    if (!viewer->event) {
        viewer->suspended = true;
        MHD_suspend_connection(viewer->connection);
        return 0;
    }
    size_t left = viewer->size - viewer->sent;
    size_t count = left < capacity ? left : capacity;
    memcpy(block, viewer->event + viewer->sent, count);
    viewer->sent += count;
    if (viewer->sent == viewer->size) {
        free(viewer->event);
        viewer->event = NULL;
    }
    return (ssize_t)count;
}

static void forget_viewer(void *context) {
    tino_viewer *viewer = context;
    free(viewer->event);
    *viewer = (tino_viewer){ 0 };
}

static void wake(tino_viewer *viewer) {
    if (viewer->suspended)
        MHD_resume_connection(viewer->connection);
    viewer->suspended = false;
}

static tino_viewer *find_slot(tino_server *server, uint32_t id) {
    for (int i = 0; i < TINO_SERVER_MAX_VIEWERS; i++) {
        if (server->viewers[i].id == id)
            return &server->viewers[i];
    }
    return NULL;
}

tino_viewer *tino_server_viewer(tino_server *server, uint32_t id) {
    return id != 0 ? find_slot(server, id) : NULL;
}

struct MHD_Response *tino_server_add_viewer(tino_server *server, struct MHD_Connection *connection) {
    tino_viewer *viewer = find_slot(server, 0);
    if (!viewer)
        return NULL;
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_event, viewer, forget_viewer);
    if (response)
        *viewer = (tino_viewer){ .id = ++server->last_viewer, .connection = connection };
    return response;
}

bool tino_viewer_send(tino_viewer *viewer, const char *line, size_t length) {
    const size_t start = sizeof EVENT_START - 1, end = sizeof EVENT_END - 1;
    char *event = viewer->event ? NULL : malloc(start + length + end);
    if (!event)
        return false;
    memcpy(event, EVENT_START, start);
    memcpy(event + start, line, length);
    memcpy(event + start + length, EVENT_END, end);
    viewer->event = event;
    viewer->size = start + length + end;
    viewer->sent = 0;
    wake(viewer);
    return true;
}

// The daemon --------------------------------------------------------------------------------------------------------

static bool draw_token(char *token) {
    unsigned char bytes[TINO_SERVER_TOKEN_LENGTH / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(token + 2 * i, sizeof "ff", "%02x", bytes[i]);
    return true;
}

bool tino_server_open(tino_server *server, uint16_t port) {
    *server = (tino_server){ 0 };
    if (!draw_token(server->token))
        return false;
    struct sockaddr_in loopback = { .sin_family = AF_INET, .sin_port = htons(port) };
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    struct MHD_OptionItem options[] = {
        { MHD_OPTION_SOCK_ADDR, 0, &loopback },
        { MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, NULL },
        { MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL },
        { MHD_OPTION_END, 0, NULL },
    };
    server->daemon = MHD_start_daemon(MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME, port, NULL, NULL, tino_server_answer,
                                      server, MHD_OPTION_ARRAY, options, MHD_OPTION_NOTIFY_COMPLETED,
                                      tino_server_finish, server, MHD_OPTION_END);
    if (server->daemon)
        server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return server->daemon != NULL;
}

void tino_server_close(tino_server *server) {
    if (!server->daemon)
        return;
    for (int i = 0; i < TINO_SERVER_MAX_VIEWERS; i++)
        wake(&server->viewers[i]); // libmicrohttpd aborts if it is stopped with one suspended
    MHD_stop_daemon(server->daemon);
    server->daemon = NULL;
}

static bool has_work(tino_server *server) {
    MHD_UNSIGNED_LONG_LONG milliseconds = 0;
    return MHD_get_timeout(server->daemon, &milliseconds) == MHD_YES && milliseconds == 0;
}

static unsigned count_connections(tino_server *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections;
}

void tino_server_poll(tino_server *server, tino_server_listener *listener, void *context) {
    server->listener = listener;
    server->context = context;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        unsigned connections = count_connections(server);
        MHD_run(server->daemon);
        if (!has_work(server) && count_connections(server) <= connections) // a new one has yet to be read
            break;
    }
    server->listener = NULL;
}
