#include "formats/json.h"

#include "base/reading.h"

#include <string.h>

tino_status tino_json_parse(const char *bytes, size_t length, json_t **root, tino_error *error) {
    *root = NULL;
    if (length > INT32_MAX)
        return tino_fail(error, TINO_LIMIT, "the text is longer than the limit of %d bytes", INT32_MAX);
    tino_span text = tino_span_of_file(bytes, length);
    json_error_t fault;
    *root = json_loadb(text.start, tino_span_length(text), JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &fault);
    if (*root)
        return TINO_OK;
    return tino_fail_at(error, TINO_BAD_DATA, fault.line > 0 ? fault.line : 0, "this is not JSON: %s", fault.text);
}

bool tino_json_is_text(const json_t *value, const char *text) {
    return json_is_string(value) && json_string_length(value) == strlen(text) &&
           strcmp(json_string_value(value), text) == 0;
}

int32_t tino_json_count(const json_t *value) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number <= INT32_MAX && number == (int32_t)number ? (int32_t)number : -1;
}

tino_status tino_json_check_version(const json_t *root, int newest, tino_error *error) {
    return tino_check_version(tino_json_count(json_object_get(root, "version")), newest, 0, error);
}

static int add_to_text(const char *bytes, size_t length, void *text) {
    tino_text_add(text, bytes, length);
    return 0;
}

void tino_json_write(const json_t *value, size_t flags, tino_text *text) {
    if (!value || json_dump_callback(value, add_to_text, text, flags) != 0)
        text->failed = true;
}
