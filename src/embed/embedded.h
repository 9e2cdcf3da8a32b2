// Files that the build puts inside a program or a module, so that it runs from anywhere.
#ifndef TINO_EMBED_EMBEDDED_H
#define TINO_EMBED_EMBEDDED_H

#include <stddef.h>

/// A list of these ends with a NULL name.
typedef struct {
    const char *name; ///< such as "tino/init.lua"
    const unsigned char *bytes;
    size_t size;
} tino_embedded_file;

/// The page's HTML, styles and scripts.
extern const tino_embedded_file tino_embedded_web[];

#endif
