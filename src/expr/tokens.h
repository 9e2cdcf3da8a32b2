// The words and signs of the condition language.
#ifndef TINO_EXPR_TOKENS_H
#define TINO_EXPR_TOKENS_H

#include "tino/base.h"

typedef enum {
    TINO_LEXEME_END,
    TINO_LEXEME_NUMBER,
    TINO_LEXEME_STRING,
    TINO_LEXEME_WORD,
    TINO_LEXEME_SIGN,
} tino_lexeme_kind;

typedef struct {
    tino_lexeme_kind kind;
    uint32_t start, end; ///< bytes of the text; a string's include its quotes
    double number;
} tino_lexeme;

/// Reads the lexeme at or after byte `from`.
tino_status tino_lexeme_read(const char *text, uint32_t from, tino_lexeme *lexeme, tino_error *error);

/// Appends a string lexeme's bytes, with its escapes undone, and at least a zero byte.
tino_status tino_lexeme_string(const char *text, tino_lexeme lexeme, tino_text *bytes, tino_error *error);

#endif
