// Spelling hints for error messages.
#ifndef TINO_BASE_HINT_H
#define TINO_BASE_HINT_H

#include <stddef.h>

enum {
    TINO_HINT_SIZE = 128
};

/// Finds the valid name nearest to a wrong one. Start from `{ .wrong = name }` and offer every valid name.
typedef struct {
    const char *wrong; ///< borrowed
    const char *best;  ///< borrowed; NULL until a name is offered
    size_t distance;
    char text[TINO_HINT_SIZE];
} tino_hint;

/// Keeps `name` if it is the nearest so far. Ties go to alphabetical order, so the order of offers does not matter.
void tino_hint_offer(tino_hint *hint, const char *name);

/// The end of a message, such as "; did you mean 'flee'?", or "" if nothing was offered. It lives inside `hint`.
const char *tino_hint_text(tino_hint *hint);

#endif
