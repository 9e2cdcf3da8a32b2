#include "rail/words.h"

#include "base/error.h"

#include <limits.h>

rail_reader tino_rail_reader(const char *text, size_t length, tino_error *error) {
    return (rail_reader){ .rest = tino_span_of_file(text, length), .error = error };
}

bool tino_rail_next_line(rail_reader *reader) {
    while (!tino_span_is_empty(reader->rest)) {
        reader->line = tino_span_trimmed(tino_span_take_line(&reader->rest));
        reader->number += reader->number < INT_MAX;
        if (!tino_span_is_empty(reader->line))
            return true;
    }
    return false;
}

tino_span tino_rail_next_word(rail_reader *reader) {
    return tino_span_take_word(&reader->line);
}

tino_status tino_rail_word_number(rail_reader *reader, tino_span word, const char *what, int lowest, int highest,
                                  int *number) {
    if (tino_span_is_empty(word))
        return RAIL_BAD_LINE(reader, "%s is missing", what);
    int64_t value = tino_span_whole_number(word, highest);
    if (value < lowest || value > highest)
        return RAIL_BAD_LINE(reader, "%s must be a whole number from %d to %d, got '%s'", what, lowest, highest,
                             tino_span_shown(word).text);
    *number = (int)value;
    return TINO_OK;
}

tino_status tino_rail_next_number(rail_reader *reader, const char *what, int lowest, int highest, int *number) {
    return tino_rail_word_number(reader, tino_rail_next_word(reader), what, lowest, highest, number);
}

tino_status tino_rail_read_version(rail_reader *reader, int newest) {
    int64_t version = tino_span_whole_number(tino_rail_next_word(reader), INT32_MAX);
    TINO_TRY(tino_check_version(version, newest, reader->number, reader->error));
    return tino_rail_end_line(reader);
}

tino_status tino_rail_end_line(rail_reader *reader) {
    if (!tino_span_is_empty(reader->line))
        return RAIL_BAD_LINE(reader, "unexpected '%s' at the end of the line", tino_span_shown(reader->line).text);
    return TINO_OK;
}
