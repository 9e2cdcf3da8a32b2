/// The values of variables, and the handles that behaviours and worlds share.
#ifndef TINO_VALUE_H
#define TINO_VALUE_H

#include "tino/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An agent of one world. All zeros is none, and the generation exposes a stale handle.
typedef struct {
    uint32_t slot, generation;
} tino_agent;

/// Stands for a value of the game's, such as a message's data; 0 is none. A call that is given a token owns it, even
/// if it fails, and hands it to the `release` callback exactly once.
typedef uintptr_t tino_token;

/// Stands for a function of the game's; 0 is none. The core only passes it back, to the `call` callback.
typedef uintptr_t tino_hook;

/// What a variable holds. Its default fixes it.
typedef enum {
    TINO_NUMBER,
    TINO_BOOLEAN,
    TINO_STRING,
    TINO_REF, ///< an agent or none
} tino_type;

/// Only the fields of its type count.
typedef struct {
    tino_type type;
    bool boolean;
    double number;
    const char *string; ///< copied when given to the core; when read, borrowed until the variable changes
    size_t length;      ///< of `string`, in bytes; 0 means up to its zero byte
    tino_agent agent;
} tino_value;

/// A value for the variable or constant of that name. The name is only borrowed for the call that is given it.
typedef struct {
    const char *name;
    tino_value value;
} tino_named_value;

/// A borrowed list. All zeros is an empty one.
typedef struct {
    const tino_named_value *items;
    size_t count;
} tino_values;

/// "number", "boolean", "string" or "ref". The strings are static.
TINO_API const char *tino_type_name(tino_type type);

#ifdef __cplusplus
}
#endif

#endif
