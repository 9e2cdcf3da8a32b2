#include "world/roster.h"

#include <string.h>

// The summary shares the words' block.
bool tino_roster_reserve(tino_roster *roster, const tino_allocator *allocator, uint32_t count) {
    if (tino_bits_words(count) <= roster->word_count)
        return true;
    uint32_t word_count = 2 * tino_bits_words(count);
    uint64_t *words = tino_alloc(allocator, word_count + tino_bits_words(word_count), sizeof *words);
    if (!words)
        return false;
    if (roster->words) {
        memcpy(words, roster->words, roster->word_count * sizeof *words);
        memcpy(words + word_count, roster->summary, tino_bits_words(roster->word_count) * sizeof *words);
    }
    tino_free(allocator, roster->words);
    *roster = (tino_roster){ words, words + word_count, word_count };
    return true;
}

void tino_roster_clear(tino_roster *roster) {
    if (roster->words)
        memset(roster->words, 0, (roster->word_count + tino_bits_words(roster->word_count)) * sizeof *roster->words);
}
