#include "expr/wording.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NUMBER_SIZE = 32,
    LONGEST_EXCERPT = 120, // bytes
};

void tino_text_number(tino_text *text, double number) {
    if (!isfinite(number)) {
        tino_text_format(text, "%s", isnan(number) ? "nan" : number > 0 ? "math.huge" : "-math.huge");
        return;
    }
    char digits[NUMBER_SIZE];
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    tino_text_format(text, "%s", digits);
}

void tino_text_named_value(tino_text *text, const tino_named_value *named) {
    const tino_value *value = &named->value;
    tino_text_format(text, "%s = ", named->name);
    if (value->type == TINO_NUMBER) {
        tino_text_number(text, value->number);
    } else if (value->type == TINO_STRING) {
        tino_text_add(text, "\"", 1);
        tino_text_excerpt(text, value->string, value->length);
        tino_text_add(text, "\"", 1);
    } else if (value->type == TINO_BOOLEAN) {
        tino_text_format(text, "%s", value->boolean ? "true" : "false");
    } else {
        tino_text_format(text, "%s", value->agent.slot != 0 ? "an agent" : "nil");
    }
}

static bool is_blank(char byte) {
    return (unsigned char)byte <= ' ';
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80; // in UTF-8
}

void tino_text_excerpt(tino_text *text, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (i >= LONGEST_EXCERPT && !continues_character(bytes[i])) {
            tino_text_format(text, "...");
            return;
        }
        if (!is_blank(bytes[i]))
            tino_text_add(text, bytes + i, 1);
        else if (i == 0 || !is_blank(bytes[i - 1]))
            tino_text_add(text, " ", 1);
    }
}
