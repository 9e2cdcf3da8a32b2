// Lines and words, for the readers of maps and of plans. Every fault is TINO_BAD_DATA at the current line.
#ifndef TINO_RAIL_WORDS_H
#define TINO_RAIL_WORDS_H

#include "base/reading.h"

typedef struct {
    tino_span rest; ///< of the text
    tino_span line; ///< what is left of the current line
    int number;     ///< of the current line
    tino_error *error;
} rail_reader;

rail_reader tino_rail_reader(const char *text, size_t length, tino_error *error);

/// Moves to the next line that is not blank. False at the end of the text.
bool tino_rail_next_line(rail_reader *reader);

/// Takes the line's next word, which is empty at its end.
tino_span tino_rail_next_word(rail_reader *reader);

/// Each reads a whole number from `lowest` to `highest`: from a given word, or from the line's next one.
tino_status tino_rail_word_number(rail_reader *reader, tino_span word, const char *what, int lowest, int highest,
                                  int *number);
tino_status tino_rail_next_number(rail_reader *reader, const char *what, int lowest, int highest, int *number);

/// Reads the rest of a line that began with a format's name, and fails unless it is a version from 1 to `newest`.
tino_status tino_rail_read_version(rail_reader *reader, int newest);

/// Fails if the line has more words.
tino_status tino_rail_end_line(rail_reader *reader);

#define RAIL_BAD_LINE(reader, ...)                                                                                     \
    (tino_fail_at((reader)->error, TINO_BAD_DATA, (reader)->number, __VA_ARGS__), TINO_BAD_DATA)

#endif
