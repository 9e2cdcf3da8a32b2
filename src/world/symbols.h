// A world's strings: names, messages and the values of string variables. Each is kept while something refers to it.
#ifndef TINO_WORLD_SYMBOLS_H
#define TINO_WORLD_SYMBOLS_H

#include "base/memory.h"
#include "tino/world.h"

typedef struct {
    char *text; ///< ends with a zero byte, and never moves; NULL if the entry is free
    uint32_t length, hash;
    uint32_t references;
    uint32_t next;   ///< in its bucket, or among the free
    uint32_t family; ///< the behaviour of this name, as its place in the world's list plus one
    bool dotted;     ///< as a message, it also answers to shorter names
    bool lasting;    ///< one of its references is the world's own
} tino_symbol_entry;

/// Start from zeros, with `allocator` set.
typedef struct {
    const tino_allocator *allocator;
    TINO_ARRAY(tino_symbol_entry) entries; ///< entry 0 is not used
    uint32_t *buckets;
    uint32_t bucket_count, first_free;
} tino_symbols;

/// 0 if it is not there.
tino_symbol tino_symbols_find(const tino_symbols *symbols, const char *bytes, size_t length);

/// The caller owns one reference to the result. 0 if there is no memory.
tino_symbol tino_symbols_add(tino_symbols *symbols, const char *bytes, size_t length);

void tino_symbols_remove(tino_symbols *symbols, tino_symbol symbol);
void tino_symbols_free(tino_symbols *symbols);

static inline tino_symbol tino_symbols_retain(tino_symbols *symbols, tino_symbol symbol) {
    if (symbol != 0)
        symbols->entries.items[symbol].references++;
    return symbol;
}

static inline void tino_symbols_release(tino_symbols *symbols, tino_symbol symbol) {
    if (symbol != 0 && --symbols->entries.items[symbol].references == 0)
        tino_symbols_remove(symbols, symbol);
}

/// "" for a number that is no symbol.
static inline const char *tino_symbols_text(const tino_symbols *symbols, tino_symbol symbol) {
    const char *text = symbol < symbols->entries.count ? symbols->entries.items[symbol].text : NULL;
    return text ? text : "";
}

/// Whether `message` begins with `prefix` and a dot.
bool tino_symbols_extends(const tino_symbols *symbols, tino_symbol message, tino_symbol prefix);

/// Whether a handler of `wanted` hears `message`. A `wanted` of 0 hears all.
static inline bool tino_symbols_match(const tino_symbols *symbols, tino_symbol message, tino_symbol wanted) {
    return message == wanted || wanted == 0 ||
           (symbols->entries.items[message].dotted && tino_symbols_extends(symbols, message, wanted));
}

#endif
