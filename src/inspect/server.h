// The page's HTTP server. It has no thread and never waits: all its work is done in `tino_server_poll`.
//
//   GET  /TOKEN/NAME                 a built-in file
//   GET  /TOKEN/events               server-sent events; each such stream is a "viewer"
//   POST /TOKEN/commands?viewer=ID   a body for the listener
#ifndef TINO_INSPECT_SERVER_H
#define TINO_INSPECT_SERVER_H

#include <microhttpd.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    TINO_SERVER_TOKEN_LENGTH = 32, ///< hexadecimal digits
    TINO_SERVER_MAX_VIEWERS = 16,
    TINO_SERVER_MAX_BODY = 65536, ///< bytes
};

/// One stream of events. It holds at most one event, so a slow reader costs no memory.
typedef struct {
    uint32_t id; ///< from 1; 0 for a free slot
    struct MHD_Connection *connection;
    bool suspended;
    char *event; ///< owned; NULL once the socket has taken all of it
    size_t size, sent;
} tino_viewer;

/// Is given a posted body. Returns NULL to accept it, or why not, which must last until the next call.
typedef const char *tino_server_listener(void *context, uint32_t viewer, const char *body, size_t size);

typedef struct {
    struct MHD_Daemon *daemon; ///< NULL while it is closed
    uint16_t port;
    char token[TINO_SERVER_TOKEN_LENGTH + 1];
    tino_viewer viewers[TINO_SERVER_MAX_VIEWERS];
    uint32_t last_viewer;
    tino_server_listener *listener; ///< set during a poll
    void *context;
} tino_server;

/// Listens on 127.0.0.1; port 0 picks one. The server must not move afterwards. A failure leaves its cause in `errno`.
bool tino_server_open(tino_server *server, uint16_t port);

/// Does nothing to a server that is closed.
void tino_server_close(tino_server *server);

/// Reads and writes what can be without waiting.
void tino_server_poll(tino_server *server, tino_server_listener *listener, void *context);

/// NULL if that viewer has gone.
tino_viewer *tino_server_viewer(tino_server *server, uint32_t id);

/// Copies one line of text as the viewer's next event. False if it still has one, or memory ran out.
bool tino_viewer_send(tino_viewer *viewer, const char *line, size_t length);

/// A response that streams a new viewer's events; NULL if there is no room for one.
struct MHD_Response *tino_server_add_viewer(tino_server *server, struct MHD_Connection *connection);

/// libmicrohttpd's callbacks for each request. The first argument is the server.
enum MHD_Result tino_server_answer(void *server, struct MHD_Connection *connection, const char *url, const char *method,
                                   const char *version, const char *upload, size_t *upload_size, void **request);
void tino_server_finish(void *server, struct MHD_Connection *connection, void **request,
                        enum MHD_RequestTerminationCode reason);

#endif
