// What saving and restoring agree on. docs/learning.md describes the format.
#ifndef TINO_FORMATS_LEARN_JSON_H
#define TINO_FORMATS_LEARN_JSON_H

#include "tino/learn_formats.h"

#define TINO_TREE_FORMAT "tino.tree"
#define TINO_LEARNER_FORMAT "tino.learner"
#define TINO_HEX_DIGITS "0123456789abcdef"

enum {
    TINO_LEARN_FORMAT_VERSION = 1
};

static inline const char *tino_method_name(tino_learn_method method) {
    return method == TINO_LEARN_ID3 ? "id3" : "tree";
}

#endif
