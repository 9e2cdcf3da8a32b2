#include "rail/words.h"

#include <limits.h>
#include <string.h>

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r';
}

static char lowered(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static rail_word take(rail_word *text, size_t length) {
    rail_word taken = { text->start, length };
    text->start += length;
    text->length -= length;
    return taken;
}

static void trim(rail_word *text) {
    while (text->length > 0 && is_space(text->start[0]))
        take(text, 1);
    while (text->length > 0 && is_space(text->start[text->length - 1]))
        text->length--;
}

rail_reader tino_rail_reader(const char *text, size_t length, tino_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t mark_length = sizeof byte_order_mark - 1;
    rail_reader reader = { .rest = { text, length }, .error = error };
    if (length >= mark_length && memcmp(text, byte_order_mark, mark_length) == 0)
        take(&reader.rest, mark_length);
    return reader;
}

rail_word tino_rail_split(rail_word *text, char separator) {
    const char *found = text->length ? memchr(text->start, separator, text->length) : NULL;
    rail_word before = take(text, found ? (size_t)(found - text->start) : text->length);
    take(text, found ? 1 : 0);
    return before;
}

bool tino_rail_next_line(rail_reader *reader) {
    while (reader->rest.length > 0) {
        reader->line = tino_rail_split(&reader->rest, '\n');
        reader->number += reader->number < INT_MAX;
        trim(&reader->line);
        if (reader->line.length > 0)
            return true;
    }
    return false;
}

rail_word tino_rail_next_word(rail_reader *reader) {
    size_t length = 0;
    while (length < reader->line.length && !is_space(reader->line.start[length]))
        length++;
    rail_word word = take(&reader->line, length);
    trim(&reader->line);
    return word;
}

bool tino_rail_word_is(rail_word word, const char *name) {
    if (strlen(name) != word.length)
        return false;
    for (size_t i = 0; i < word.length; i++) {
        if (lowered(word.start[i]) != lowered(name[i]))
            return false;
    }
    return true;
}

rail_shown tino_rail_show(rail_word word) {
    rail_shown shown = { { 0 } };
    for (size_t i = 0; i < word.length && i + 1 < sizeof shown.text; i++)
        shown.text[i] = (char)(word.start[i] >= ' ' && word.start[i] <= '~' ? word.start[i] : '?');
    return shown;
}

tino_status tino_rail_word_number(rail_reader *reader, rail_word word, const char *what, int lowest, int highest,
                                  int *number) {
    if (word.length == 0)
        return RAIL_BAD_LINE(reader, "%s is missing", what);
    int64_t value = 0;
    size_t digits = 0;
    for (; digits < word.length && word.start[digits] >= '0' && word.start[digits] <= '9' && value <= highest; digits++)
        value = value * 10 + (word.start[digits] - '0');
    if (digits < word.length || value < lowest || value > highest)
        return RAIL_BAD_LINE(reader, "%s must be a whole number from %d to %d, got '%s'", what, lowest, highest,
                             tino_rail_show(word).text);
    *number = (int)value;
    return TINO_OK;
}

tino_status tino_rail_next_number(rail_reader *reader, const char *what, int lowest, int highest, int *number) {
    return tino_rail_word_number(reader, tino_rail_next_word(reader), what, lowest, highest, number);
}

tino_status tino_rail_end_line(rail_reader *reader) {
    if (reader->line.length > 0)
        return RAIL_BAD_LINE(reader, "unexpected '%s' at the end of the line", tino_rail_show(reader->line).text);
    return TINO_OK;
}
