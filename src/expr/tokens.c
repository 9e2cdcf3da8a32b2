#include "expr/tokens.h"

#include "base/error.h"
#include "base/memory.h"
#include "expr/expr.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 400,        // in a number
    MAX_EXPONENT = 100000,   // far past what a double holds
    EXPONENT_TEXT_SIZE = 16, // for "e-100400"
    DECIMAL = 10,
    MAX_ESCAPE_DIGITS = 3,
};

static const char DIGITS[] = "0123456789";
static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";

// Signs from other languages, and from Lua's larger one.
static const struct {
    const char *sign, *advice;
} FOREIGN_SIGNS[] = {
    { "!=", "write '~='" }, { "<>", "write '~='" },           { "&&", "write 'and'" },
    { "||", "write 'or'" }, { "=>", "write '>='" },           { "=<", "write '<='" },
    { "**", "write '^'" },  { "//", "write floor(a / b)" },   { "--", "write '- -' to subtract a negative" },
    { "!", "write 'not'" }, { "=", "write '==' to compare" },
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_word_part(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (is_word_part(at[length]))
        length++;
    return length;
}

bool tino_expr_is_name(const char *name) {
    static const char *const KEYWORDS[] = {
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while",
    };
    for (size_t i = 0; i < TINO_COUNT_OF(KEYWORDS); i++) {
        if (strcmp(name, KEYWORDS[i]) == 0)
            return false;
    }
    return name[0] != '\0' && !is_digit(name[0]) && name[word_length(name)] == '\0';
}

// Returns the length read, or 0 if it is too long. The point is folded into the exponent, because `strtod` expects the
// locale's.
static size_t read_decimal(const char *at, double *number) {
    size_t whole = strspn(at, DIGITS);
    bool has_point = at[whole] == '.';
    size_t fraction = has_point ? strspn(at + whole + 1, DIGITS) : 0;
    size_t length = whole + has_point + fraction;
    if (whole + fraction > MAX_DIGITS)
        return 0;
    long exponent = 0;
    if (at[length] == 'e' || at[length] == 'E') {
        const char *signed_part = at + length + 1;
        bool has_sign = *signed_part == '+' || *signed_part == '-';
        size_t digits = strspn(signed_part + has_sign, DIGITS);
        exponent = strtol(signed_part, NULL, DECIMAL);
        if (digits == 0 || exponent > MAX_EXPONENT || exponent < -MAX_EXPONENT)
            return 0;
        length += 1 + has_sign + digits;
    }
    char plain[MAX_DIGITS + EXPONENT_TEXT_SIZE];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, at, (int)fraction, at + whole + has_point,
             exponent - (long)fraction);
    *number = strtod(plain, NULL);
    return length;
}

static tino_status read_number(const char *at, size_t *length, double *number, tino_error *error) {
    if (at[0] == '0' && (at[1] == 'x' || at[1] == 'X')) {
        size_t digits = strspn(at + 2, HEX_DIGITS);
        *length = digits > 0 ? 2 + digits : 0;
        *number = strtod(at, NULL);
    } else {
        *length = read_decimal(at, number);
        if (*length == 0)
            return tino_fail(error, TINO_LIMIT, "a number has more digits than the limit of %d", MAX_DIGITS);
    }
    if (*length == 0 || is_word_part(at[*length]) || at[*length] == '.')
        return tino_fail(error, TINO_BAD_DEF, "'%.*s' is not a number", (int)strcspn(at, " ()"), at);
    return TINO_OK;
}

static tino_status read_string(const char *at, size_t *length, tino_error *error) {
    size_t end = 1;
    while (at[end] != at[0]) {
        if (at[end] == '\\')
            end++;
        if (at[end] == '\0')
            return tino_fail(error, TINO_BAD_DEF, "a string lacks its closing quote");
        end++;
    }
    *length = end + 1;
    return TINO_OK;
}

static tino_status read_sign(const char *at, size_t *length, tino_error *error) {
    bool doubled = strchr("<>=~", at[0]) && at[1] == '=';
    *length = doubled ? 2 : 1;
    for (size_t i = 0; !doubled && i < TINO_COUNT_OF(FOREIGN_SIGNS); i++) {
        const char *sign = FOREIGN_SIGNS[i].sign;
        if (strncmp(at, sign, strlen(sign)) == 0)
            return tino_fail(error, TINO_BAD_DEF, "there is no '%s'; %s", sign, FOREIGN_SIGNS[i].advice);
    }
    if (!doubled && !strchr("+-*/%^<>(),.", at[0]))
        return tino_fail(error, TINO_BAD_DEF, "can't read '%.*s'", (int)strcspn(at, " "), at);
    return TINO_OK;
}

tino_status tino_lexeme_read(const char *text, uint32_t from, tino_lexeme *lexeme, tino_error *error) {
    const char *at = text + from + strspn(text + from, " \t\r\n");
    size_t length = 0;
    *lexeme = (tino_lexeme){ .kind = TINO_LEXEME_END, .start = (uint32_t)(at - text) };
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        lexeme->kind = TINO_LEXEME_NUMBER;
        TINO_TRY(read_number(at, &length, &lexeme->number, error));
    } else if (is_word_part(at[0])) {
        lexeme->kind = TINO_LEXEME_WORD;
        length = word_length(at);
    } else if (at[0] == '"' || at[0] == '\'') {
        lexeme->kind = TINO_LEXEME_STRING;
        TINO_TRY(read_string(at, &length, error));
    } else if (at[0] != '\0') {
        lexeme->kind = TINO_LEXEME_SIGN;
        TINO_TRY(read_sign(at, &length, error));
    }
    lexeme->end = lexeme->start + (uint32_t)length;
    return TINO_OK;
}

// `*at` is just past the backslash. Gives -1 for an escape that the language lacks.
static int read_escape(const char **at) {
    static const char WRITTEN[] = "abfnrtv\\\"'\n";
    static const char MEANT[] = "\a\b\f\n\r\t\v\\\"'\n";
    if (!is_digit(**at)) {
        const char *found = strchr(WRITTEN, *(*at)++);
        return found ? MEANT[found - WRITTEN] : -1;
    }
    int byte = 0;
    for (int digits = 0; digits < MAX_ESCAPE_DIGITS && is_digit(**at); digits++)
        byte = byte * DECIMAL + (*(*at)++ - '0');
    return byte <= UCHAR_MAX ? byte : -1;
}

tino_status tino_lexeme_string(const char *text, tino_lexeme lexeme, tino_text *bytes, tino_error *error) {
    tino_text_add(bytes, "", 0);
    const char *at = text + lexeme.start + 1;
    while (at < text + lexeme.end - 1) {
        const char *start = at++;
        int byte = *start == '\\' ? read_escape(&at) : (unsigned char)*start;
        if (byte < 0)
            return tino_fail(error, TINO_BAD_DEF, "a string has the unknown escape '%.*s'", (int)(at - start), start);
        char letter = (char)byte;
        tino_text_add(bytes, &letter, 1);
    }
    return bytes->failed ? tino_no_memory(error) : TINO_OK;
}
