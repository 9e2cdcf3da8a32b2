// JSON files, through jansson.
#ifndef TINO_FORMATS_JSON_H
#define TINO_FORMATS_JSON_H

#include "tino/base.h"

#include <jansson.h>

/// Reads a file's text into `*root`, which the caller releases; NULL on failure. Strings may hold zero bytes.
tino_status tino_json_parse(const char *bytes, size_t length, json_t **root, tino_error *error);

/// Whether `value`, which may be NULL, is that string.
bool tino_json_is_text(const json_t *value, const char *text);

/// The whole number from 0 to INT32_MAX that `value` is, or else -1. Some writers spell 1 as `1.0`.
int32_t tino_json_count(const json_t *value);

/// Fails unless the `version` in `root` is from 1 to `newest`.
tino_status tino_json_check_version(const json_t *root, int newest, tino_error *error);

/// Appends `value`, with jansson's `flags`. A NULL value, as its constructors give without memory, fails the text.
void tino_json_write(const json_t *value, size_t flags, tino_text *text);

#endif
