/// What every area shares: statuses, errors, the allocator, points and growing text.
#ifndef TINO_BASE_H
#define TINO_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The release, as "major.minor.patch". The build reads it from this line.
#define TINO_VERSION "0.1.0"

// On Windows, define TINO_BUILDING_DLL to compile tino itself into a DLL. Its users define nothing.
#if defined(_WIN32) && defined(TINO_BUILDING_DLL)
#define TINO_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TINO_API __attribute__((visibility("default")))
#else
#define TINO_API
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define TINO_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define TINO_PRINTF(format_at, first_at)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The version of these headers for `#if`: major * 10000 + minor * 100 + patch.
#define TINO_VERSION_NUMBER 100

/// The TINO_VERSION of the library that is running. The string is static.
TINO_API const char *tino_version(void);

/// How a call ended.
typedef enum {
    TINO_OK,
    TINO_PENDING,   ///< sliced work is not finished: call again
    TINO_NO_MEMORY, ///< the allocator refused
    TINO_MISUSE,    ///< a wrong argument, or a call at the wrong time
    TINO_BAD_DEF,   ///< an invalid definition
    TINO_BAD_DATA,  ///< text or a file that can't be read
    TINO_NOT_FOUND, ///< a fair question with no answer, such as a search with no path
    TINO_LIMIT,     ///< past a stated limit
} tino_status;

/// The bytes of an error's message, its zero byte included. A longer one is cut.
enum {
    TINO_ERROR_SIZE = 512
};

/// Why a call failed. Every function that takes one accepts NULL, and writes to it only on failure.
typedef struct {
    tino_status status;
    int line;                      ///< the line of the input at fault, from 1; 0 if there is none
    char message[TINO_ERROR_SIZE]; ///< the cause, without the line
} tino_error;

/// Fills `error`, which may be NULL, and returns `status`.
TINO_API tino_status tino_fail(tino_error *error, tino_status status, const char *format, ...) TINO_PRINTF(3, 4);

/// The same, for a fault at a line of the input.
TINO_API tino_status tino_fail_at(tino_error *error, tino_status status, int line, const char *format, ...)
    TINO_PRINTF(4, 5);

/// Where memory comes from. All zeros means `realloc` and `free`. Owners keep a copy, so `context` must outlive them.
typedef struct {
    /// Allocates (`block` is NULL), resizes, or frees (`new_size` is 0). NULL is a refusal, which leaves `block` alone.
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} tino_allocator;

/// A position in the plane.
typedef struct {
    double x, y;
} tino_point;

/// Text that grows. Start from zeros, with `allocator` set if you have one, and end with `tino_text_free`.
typedef struct {
    tino_allocator allocator;
    char *data; ///< ends with a zero byte; NULL until something is added
    size_t length, capacity;
    bool failed; ///< an addition ran out of memory, and later ones were ignored
} tino_text;

/// Appends `length` bytes.
TINO_API void tino_text_add(tino_text *text, const char *bytes, size_t length);

/// Appends as `printf` would print.
TINO_API void tino_text_format(tino_text *text, const char *format, ...) TINO_PRINTF(2, 3);
TINO_API void tino_text_vformat(tino_text *text, const char *format, va_list arguments) TINO_PRINTF(2, 0);

/// Releases the memory, and leaves the text empty and usable.
TINO_API void tino_text_free(tino_text *text);

#ifdef __cplusplus
}
#endif

#endif
