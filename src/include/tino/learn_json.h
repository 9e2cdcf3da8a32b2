/// Trees and learners as versioned JSON, and back. Part of libtino-formats, which needs jansson.
///
/// Every value comes back exactly, infinities and strings that are not UTF-8 included. jansson's own short-lived memory
/// does not come from the allocator.
#ifndef TINO_LEARN_JSON_H
#define TINO_LEARN_JSON_H

#include "tino/learn.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Each appends to `text`. A learner's text has its options and the examples that it remembers.
TINO_API tino_status tino_tree_save(const tino_tree *tree, tino_text *text, tino_error *error);
TINO_API tino_status tino_learner_save(const tino_learner *learner, tino_text *text, tino_error *error);

/// What a text held. On success one of the two is set, and the caller destroys it.
typedef struct {
    tino_tree *tree;
    tino_learner *learner;
} tino_restored;

/// Reads `length` bytes that either function above wrote. `allocator` may be NULL.
TINO_API tino_status tino_learn_restore(const char *bytes, size_t length, const tino_allocator *allocator,
                                        tino_restored *restored, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
