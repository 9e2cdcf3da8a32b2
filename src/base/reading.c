#include "base/reading.h"

#include <inttypes.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

tino_span tino_span_of_file(const char *bytes, size_t length) {
    const char *start = length > 0 ? bytes : "";
    tino_span text = { start, start + length };
    if (tino_span_starts_with(text, BYTE_ORDER_MARK))
        text.start += strlen(BYTE_ORDER_MARK);
    return text;
}

bool tino_span_starts_with(tino_span text, const char *prefix) {
    size_t length = strlen(prefix);
    return tino_span_length(text) >= length && memcmp(text.start, prefix, length) == 0;
}

// `tolower` would depend on the locale.
static int lower_case(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool tino_span_is(tino_span text, const char *word) {
    for (; text.start < text.end && *word; text.start++, word++) {
        if (lower_case(*text.start) != lower_case(*word))
            return false;
    }
    return text.start == text.end && !*word;
}

bool tino_is_word(const char *text, const char *word) {
    return tino_span_is((tino_span){ text, text + strlen(text) }, word);
}

tino_span tino_span_take_line(tino_span *rest) {
    tino_span line = { rest->start, rest->start };
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    rest->start = line.end;
    if (rest->start < rest->end)
        rest->start += tino_span_starts_with(*rest, "\r\n") ? 2 : 1;
    return line;
}

tino_span tino_span_take_word(tino_span *rest) {
    tino_span word = { rest->start, rest->start };
    while (word.end < rest->end && !tino_is_blank(*word.end))
        word.end++;
    *rest = tino_span_trimmed((tino_span){ word.end, rest->end });
    return word;
}

tino_span tino_span_take_until(tino_span *rest, char separator) {
    const char *found = memchr(rest->start, separator, tino_span_length(*rest));
    tino_span before = { rest->start, found ? found : rest->end };
    rest->start = found ? found + 1 : rest->end;
    return before;
}

int64_t tino_span_whole_number(tino_span text, int32_t highest) {
    int64_t number = 0;
    for (const char *at = text.start; at < text.end; at++) {
        if (!tino_is_digit(*at))
            return -1;
        number = number * 10 + (*at - '0');
        number = number > highest ? (int64_t)highest + 1 : number;
    }
    return tino_span_is_empty(text) ? -1 : number;
}

tino_shown tino_span_shown(tino_span text) {
    tino_shown shown = { { 0 } };
    for (size_t i = 0; i < tino_span_length(text) && i + 1 < sizeof shown.text; i++)
        shown.text[i] = (char)(text.start[i] >= ' ' && text.start[i] <= '~' ? text.start[i] : '?');
    return shown;
}

tino_status tino_check_version(int64_t version, int newest, int line, tino_error *error) {
    if (version < 1)
        return tino_fail_at(error, TINO_BAD_DATA, line, "the format's version must be a whole number from 1");
    if (version > newest)
        return tino_fail_at(error, TINO_BAD_DATA, line,
                            "this is version %" PRId64 " of the format, and needs a newer tino than " TINO_VERSION
                            ", which reads up to version %d",
                            version, newest);
    return TINO_OK;
}
