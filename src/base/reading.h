// What every reader of a file needs: lines and words of borrowed text, and the check of a format's version.
#ifndef TINO_BASE_READING_H
#define TINO_BASE_READING_H

#include "tino/base.h"

/// Borrowed bytes, with no zero after them.
typedef struct {
    const char *start, *end;
} tino_span;

static inline size_t tino_span_length(tino_span text) {
    return (size_t)(text.end - text.start);
}

static inline bool tino_span_is_empty(tino_span text) {
    return text.start == text.end;
}

static inline bool tino_is_blank(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static inline bool tino_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline tino_span tino_span_trimmed(tino_span text) {
    while (text.start < text.end && tino_is_blank(*text.start))
        text.start++;
    while (text.start < text.end && tino_is_blank(text.end[-1]))
        text.end--;
    return text;
}

/// A file's text, without its byte-order mark. `bytes` may be NULL if `length` is 0.
tino_span tino_span_of_file(const char *bytes, size_t length);

bool tino_span_starts_with(tino_span text, const char *prefix);

/// Whether the text is `word`, in any letter case.
bool tino_span_is(tino_span text, const char *word);

/// The same, for a text that ends with a zero byte.
bool tino_is_word(const char *text, const char *word);

/// Takes the first line off `rest`, and returns it without its LF, CRLF or CR.
tino_span tino_span_take_line(tino_span *rest);

/// Takes the first word off `rest`, which is trimmed and stays so.
tino_span tino_span_take_word(tino_span *rest);

/// Takes what comes before the next `separator` off `rest`, and the separator too; all of it if there is none.
tino_span tino_span_take_until(tino_span *rest, char separator);

/// Reads digits alone. Gives -1 for anything else, and `highest` + 1 for any larger number.
int64_t tino_span_whole_number(tino_span text, int32_t highest);

enum {
    TINO_SHOWN_SIZE = 44
};

typedef struct {
    char text[TINO_SHOWN_SIZE];
} tino_shown;

/// The start of a text, with only printable characters, for a message.
tino_shown tino_span_shown(tino_span text);

/// TINO_BAD_DATA unless `version` is from 1 to `newest`. `line` is 0 if there is none.
tino_status tino_check_version(int64_t version, int newest, int line, tino_error *error);

#endif
