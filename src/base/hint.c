// The nearest valid name, by edit distance.
#include "base/hint.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    COMPARED_LENGTH = 64, // longer names are compared by their start
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, replacements and swaps of neighbours each count one. Letter case is ignored.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = least(strlen(a), COMPARED_LENGTH);
    size_t b_length = least(strlen(b), COMPARED_LENGTH);
    uint8_t cost[COMPARED_LENGTH + 1][COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= b_length; j++)
        cost[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        cost[i][0] = (uint8_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void tino_hint_offer(tino_hint *hint, const char *name) {
    size_t distance = edit_distance(hint->wrong, name);
    bool nearer = !hint->best || distance < hint->distance;
    if (nearer || (distance == hint->distance && strcmp(name, hint->best) < 0)) {
        hint->best = name;
        hint->distance = distance;
    }
}

const char *tino_hint_text(tino_hint *hint) {
    if (!hint->best)
        return "";
    bool likely_slip = hint->distance <= (strlen(hint->wrong) + 1) / 2;
    snprintf(hint->text, sizeof hint->text, likely_slip ? "; did you mean '%.90s'?" : "; the nearest name is '%.90s'",
             hint->best);
    return hint->text;
}
