// Assertions, and passing statuses up.
#ifndef TINO_BASE_ERROR_H
#define TINO_BASE_ERROR_H

#include "base/hint.h"
#include "tino/base.h"

#include <assert.h>

/// For our own bugs. Whatever data can cause returns a status.
#define TINO_ASSERT(condition) assert(condition)

/// Returns from the calling function unless `call` gives TINO_OK.
#define TINO_TRY(call)                                                                                                 \
    do {                                                                                                               \
        tino_status tried = (call);                                                                                    \
        if (tried != TINO_OK)                                                                                          \
            return tried;                                                                                              \
    } while (0)

static inline tino_status tino_no_memory(tino_error *error) {
    tino_fail(error, TINO_NO_MEMORY, "not enough memory");
    return TINO_NO_MEMORY;
}

#endif
