#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(tino_text *text, size_t extra) {
    if (text->failed)
        return false;
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity)
        return true;
    size_t capacity = needed > 2 * text->capacity ? needed : 2 * text->capacity;
    char *data = tino_resize(&text->allocator, text->data, capacity, 1);
    if (!data) {
        text->failed = true;
        return false;
    }
    text->data = data;
    text->capacity = capacity;
    return true;
}

void tino_text_add(tino_text *text, const char *bytes, size_t length) {
    if (!make_room(text, length))
        return;
    if (length > 0)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void tino_text_vformat(tino_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length >= 0 && make_room(text, (size_t)length)) {
        vsnprintf(text->data + text->length, (size_t)length + 1, format, again);
        text->length += (size_t)length;
    }
    va_end(again);
}

void tino_text_format(tino_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tino_text_vformat(text, format, arguments);
    va_end(arguments);
}

void tino_text_free(tino_text *text) {
    tino_free(&text->allocator, text->data);
    *text = (tino_text){ .allocator = text->allocator };
}
