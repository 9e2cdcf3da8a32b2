// Files that the build puts inside the program, so that it runs from anywhere.
#ifndef TINO_HOST_EMBEDDED_H
#define TINO_HOST_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name; ///< such as "tino/init.lua"
    const unsigned char *bytes;
    size_t size;
} tino_embedded_file;

/// The Lua half and argparse. The list ends with a NULL name.
extern const tino_embedded_file tino_embedded_lua[];

#endif
