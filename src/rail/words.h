// Lines and words, for the readers of maps and of plans. Every fault is TINO_BAD_DATA at the current line.
#ifndef TINO_RAIL_WORDS_H
#define TINO_RAIL_WORDS_H

#include "tino/base.h"

/// Borrowed bytes, with no zero after them.
typedef struct {
    const char *start;
    size_t length;
} rail_word;

typedef struct {
    rail_word rest; ///< of the text
    rail_word line; ///< what is left of the current line
    int number;     ///< of the current line
    tino_error *error;
} rail_reader;

enum {
    RAIL_SHOWN_SIZE = 44
};

/// The start of a word, with only printable characters, for a message.
typedef struct {
    char text[RAIL_SHOWN_SIZE];
} rail_shown;

rail_reader tino_rail_reader(const char *text, size_t length, tino_error *error);

/// Moves to the next line that is not blank. False at the end of the text.
bool tino_rail_next_line(rail_reader *reader);

/// Takes what comes before the next `separator` from `text`, and the separator too; all of it if there is none.
rail_word tino_rail_split(rail_word *text, char separator);

/// Takes the line's next word, which is empty at its end.
rail_word tino_rail_next_word(rail_reader *reader);

/// Whether a word is `name`, in any letter case.
bool tino_rail_word_is(rail_word word, const char *name);

rail_shown tino_rail_show(rail_word word);

/// Each reads a whole number from `lowest` to `highest`: from a given word, or from the line's next one.
tino_status tino_rail_word_number(rail_reader *reader, rail_word word, const char *what, int lowest, int highest,
                                  int *number);
tino_status tino_rail_next_number(rail_reader *reader, const char *what, int lowest, int highest, int *number);

/// Fails if the line has more words.
tino_status tino_rail_end_line(rail_reader *reader);

#define RAIL_BAD_LINE(reader, ...)                                                                                     \
    (tino_fail_at((reader)->error, TINO_BAD_DATA, (reader)->number, __VA_ARGS__), TINO_BAD_DATA)

#endif
