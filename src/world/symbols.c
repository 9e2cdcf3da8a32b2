#include "world/symbols.h"

#include "base/names.h"

#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 64
};

static uint32_t *bucket_of(const tino_symbols *symbols, uint32_t hash) {
    return &symbols->buckets[hash & (symbols->bucket_count - 1)];
}

tino_symbol tino_symbols_find(const tino_symbols *symbols, const char *bytes, size_t length) {
    if (symbols->bucket_count == 0)
        return 0;
    uint32_t hash = tino_name_hash(bytes, length);
    for (tino_symbol symbol = *bucket_of(symbols, hash); symbol != 0; symbol = symbols->entries.items[symbol].next) {
        const tino_symbol_entry *entry = &symbols->entries.items[symbol];
        if (entry->hash == hash && entry->length == length && memcmp(entry->text, bytes, length) == 0)
            return symbol;
    }
    return 0;
}

static void link_entry(tino_symbols *symbols, tino_symbol symbol) {
    uint32_t *bucket = bucket_of(symbols, symbols->entries.items[symbol].hash);
    symbols->entries.items[symbol].next = *bucket;
    *bucket = symbol;
}

static bool grow_buckets(tino_symbols *symbols) {
    uint32_t count = symbols->bucket_count ? 2 * symbols->bucket_count : FIRST_BUCKET_COUNT;
    uint32_t *buckets = tino_alloc(symbols->allocator, count, sizeof *buckets);
    if (!buckets)
        return false;
    tino_free(symbols->allocator, symbols->buckets);
    symbols->buckets = buckets;
    symbols->bucket_count = count;
    for (tino_symbol symbol = 1; symbol < symbols->entries.count; symbol++) {
        if (symbols->entries.items[symbol].text)
            link_entry(symbols, symbol);
    }
    return true;
}

static bool ensure_free_entry(tino_symbols *symbols) {
    while (symbols->first_free == 0) {
        if (symbols->entries.count >= symbols->bucket_count && !grow_buckets(symbols))
            return false;
        if (!TINO_PUSH(symbols->allocator, &symbols->entries, (tino_symbol_entry){ 0 }))
            return false;
        symbols->first_free = symbols->entries.count - 1;
    }
    return true;
}

tino_symbol tino_symbols_add(tino_symbols *symbols, const char *bytes, size_t length) {
    tino_symbol symbol = tino_symbols_find(symbols, bytes, length);
    if (symbol != 0)
        return tino_symbols_retain(symbols, symbol);
    char *text =
        length < UINT32_MAX && ensure_free_entry(symbols) ? tino_alloc(symbols->allocator, length + 1, 1) : NULL;
    if (!text)
        return 0;
    memcpy(text, bytes, length);
    symbol = symbols->first_free;
    symbols->first_free = symbols->entries.items[symbol].next;
    symbols->entries.items[symbol] = (tino_symbol_entry){
        .text = text,
        .length = (uint32_t)length,
        .hash = tino_name_hash(bytes, length),
        .references = 1,
        .dotted = memchr(bytes, '.', length) != NULL,
    };
    link_entry(symbols, symbol);
    return symbol;
}

void tino_symbols_remove(tino_symbols *symbols, tino_symbol symbol) {
    tino_symbol_entry *entry = &symbols->entries.items[symbol];
    uint32_t *link = bucket_of(symbols, entry->hash);
    while (*link != symbol)
        link = &symbols->entries.items[*link].next;
    *link = entry->next;
    tino_free(symbols->allocator, entry->text);
    *entry = (tino_symbol_entry){ .next = symbols->first_free };
    symbols->first_free = symbol;
}

bool tino_symbols_extends(const tino_symbols *symbols, tino_symbol message, tino_symbol prefix) {
    const tino_symbol_entry *whole = &symbols->entries.items[message];
    const tino_symbol_entry *part = &symbols->entries.items[prefix];
    return whole->length > part->length && whole->text[part->length] == '.' &&
           memcmp(whole->text, part->text, part->length) == 0;
}

void tino_symbols_free(tino_symbols *symbols) {
    for (tino_symbol symbol = 1; symbol < symbols->entries.count; symbol++)
        tino_free(symbols->allocator, symbols->entries.items[symbol].text);
    tino_free(symbols->allocator, symbols->entries.items);
    tino_free(symbols->allocator, symbols->buckets);
}
