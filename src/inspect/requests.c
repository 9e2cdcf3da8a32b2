// Who may ask, and what each request is answered with.
#include "embed/embedded.h"
#include "inspect/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    DECIMAL = 10,
    TOO_LARGE = 413, // libmicrohttpd's versions differ in its name
};

static const char *const HEADERS[][2] = {
    { "Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" },
    { "Cross-Origin-Resource-Policy", "same-origin" },
    { "X-Content-Type-Options", "nosniff" },
    { "Referrer-Policy", "same-origin" }, // the address holds the token
    { "Cache-Control", "no-store" },
};

static const char *const MEDIA_TYPES[][2] = {
    { ".html", "text/html; charset=utf-8" },
    { ".css", "text/css; charset=utf-8" },
    { ".js", "text/javascript; charset=utf-8" },
    { ".svg", "image/svg+xml" },
};
static const char PLAIN_TEXT[] = "text/plain; charset=utf-8";

/// A request that has passed the guards, and its body so far.
typedef struct {
    size_t size, capacity;
    char body[];
} admitted;

// Responses ---------------------------------------------------------------------------------------------------------

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *media_type,
                               struct MHD_Response *response) {
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, media_type);
    for (size_t i = 0; i < sizeof HEADERS / sizeof HEADERS[0]; i++)
        MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result say(struct MHD_Connection *connection, unsigned status, const char *text) {
    return respond(connection, status, PLAIN_TEXT,
                   MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY));
}

// Guards ------------------------------------------------------------------------------------------------------------

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool is_our_address(const tino_server *server, const char *scheme, const char *text) {
    static const char *const names[] = { "127.0.0.1", "localhost" };
    for (size_t i = 0; text && i < sizeof names / sizeof names[0]; i++) {
        char address[sizeof "http://127.0.0.1:65535"];
        snprintf(address, sizeof address, "%s%s:%u", scheme, names[i], server->port);
        if (strcasecmp(text, address) == 0)
            return true;
    }
    return false;
}

// Takes as long wherever the first wrong digit is.
static bool has_token(const tino_server *server, const char *url) {
    if (strlen(url) < TINO_SERVER_TOKEN_LENGTH + 2 || url[0] != '/' || url[TINO_SERVER_TOKEN_LENGTH + 1] != '/')
        return false;
    int difference = 0;
    for (int i = 0; i < TINO_SERVER_TOKEN_LENGTH; i++)
        difference |= url[i + 1] ^ server->token[i];
    return difference == 0;
}

// What follows "/TOKEN/".
static const char *route_of(const char *url) {
    return url + TINO_SERVER_TOKEN_LENGTH + 2;
}

// Judges a request by its headers, before any of its body is read.
static enum MHD_Result admit(const tino_server *server, struct MHD_Connection *connection, const char *url,
                             const char *method, void **request) {
    const char *origin = header(connection, MHD_HTTP_HEADER_ORIGIN);
    if (!is_our_address(server, "", header(connection, MHD_HTTP_HEADER_HOST)))
        return say(connection, MHD_HTTP_FORBIDDEN, "The Host is not this server.\n");
    if (origin && !is_our_address(server, "http://", origin))
        return say(connection, MHD_HTTP_FORBIDDEN, "The Origin is not this server.\n");
    if (!has_token(server, url))
        return say(connection, MHD_HTTP_FORBIDDEN, "Open the whole address that tino printed. It is new each time.\n");
    if (strcmp(method, strcmp(route_of(url), "commands") == 0 ? MHD_HTTP_METHOD_POST : MHD_HTTP_METHOD_GET) != 0)
        return say(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Commands take POST, and all else GET.\n");
    if (header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return say(connection, MHD_HTTP_LENGTH_REQUIRED, "A body needs a Content-Length.\n");
    const char *length = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    unsigned long long capacity = length ? strtoull(length, NULL, DECIMAL) : 0;
    if (capacity > TINO_SERVER_MAX_BODY)
        return say(connection, TOO_LARGE, "The body is over the limit of 64 KB.\n");
    admitted *self = malloc(sizeof *self + capacity);
    if (!self)
        return MHD_NO;
    *self = (admitted){ .capacity = capacity };
    *request = self;
    return MHD_YES;
}

// Routes ------------------------------------------------------------------------------------------------------------

static const char *media_type_of(const char *name) {
    for (size_t i = 0; i < sizeof MEDIA_TYPES / sizeof MEDIA_TYPES[0]; i++) {
        if (strstr(name, MEDIA_TYPES[i][0]))
            return MEDIA_TYPES[i][1];
    }
    return PLAIN_TEXT;
}

static enum MHD_Result serve_file(struct MHD_Connection *connection, const char *name) {
    for (const tino_embedded_file *file = tino_embedded_web; file->name; file++) {
        if (strcmp(file->name, name) == 0)
            return respond(connection, MHD_HTTP_OK, media_type_of(name),
                           MHD_create_response_from_buffer(file->size, (void *)file->bytes, MHD_RESPMEM_PERSISTENT));
    }
    return say(connection, MHD_HTTP_NOT_FOUND, "The page has no such part.\n");
}

static enum MHD_Result serve_events(tino_server *server, struct MHD_Connection *connection) {
    struct MHD_Response *stream = tino_server_add_viewer(server, connection);
    if (!stream)
        return say(connection, MHD_HTTP_TOO_MANY_REQUESTS, "More pages are open than the limit of 16.\n");
    return respond(connection, MHD_HTTP_OK, "text/event-stream", stream);
}

static enum MHD_Result take_commands(tino_server *server, struct MHD_Connection *connection, const admitted *request) {
    const char *id = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "viewer");
    const tino_viewer *viewer = id ? tino_server_viewer(server, (uint32_t)strtoul(id, NULL, DECIMAL)) : NULL;
    if (!viewer)
        return say(connection, MHD_HTTP_BAD_REQUEST, "Commands need the id of a viewer that is connected.\n");
    const char *problem = server->listener(server->context, viewer->id, request->body, request->size);
    return problem ? say(connection, MHD_HTTP_BAD_REQUEST, problem) : say(connection, MHD_HTTP_NO_CONTENT, "");
}

// It is called for the headers, for each piece of the body, and once more at the end.
enum MHD_Result tino_server_answer(void *server, struct MHD_Connection *connection, const char *url, const char *method,
                                   const char *version, const char *upload, size_t *upload_size, void **request) {
    (void)version;
    admitted *self = *request;
    if (!self)
        return admit(server, connection, url, method, request);
    if (*upload_size > self->capacity - self->size)
        return MHD_NO;
    if (*upload_size > 0) {
        memcpy(self->body + self->size, upload, *upload_size);
        self->size += *upload_size;
        *upload_size = 0;
        return MHD_YES;
    }
    const char *route = route_of(url);
    if (strcmp(route, "commands") == 0)
        return take_commands(server, connection, self);
    if (strcmp(route, "events") == 0)
        return serve_events(server, connection);
    return serve_file(connection, *route ? route : "index.html");
}

void tino_server_finish(void *server, struct MHD_Connection *connection, void **request,
                        enum MHD_RequestTerminationCode reason) {
    (void)server;
    (void)connection;
    (void)reason;
    free(*request);
    *request = NULL;
}
