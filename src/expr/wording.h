// Values as they would be written in a script, for messages.
#ifndef TINO_EXPR_WORDING_H
#define TINO_EXPR_WORDING_H

#include "tino/value.h"

/// Appends a number with the fewest digits that read back as it, or "math.huge", or "nan".
void tino_text_number(tino_text *text, double number);

/// Appends `name = value`. A string is quoted, and a ref is "an agent" or "nil".
void tino_text_named_value(tino_text *text, const tino_named_value *named);

/// Appends text from a script on one line: each run of white space becomes a space, and a long text is cut.
void tino_text_excerpt(tino_text *text, const char *bytes, size_t length);

#endif
