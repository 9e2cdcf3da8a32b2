#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

TINO_PRINTF(4, 0)
static void describe(tino_error *error, tino_status status, int line, const char *format, va_list arguments) {
    if (!error)
        return;
    error->status = status;
    error->line = line;
    vsnprintf(error->message, sizeof error->message, format, arguments);
}

tino_status tino_fail(tino_error *error, tino_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, 0, format, arguments);
    va_end(arguments);
    return status;
}

tino_status tino_fail_at(tino_error *error, tino_status status, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(error, status, line, format, arguments);
    va_end(arguments);
    return status;
}
