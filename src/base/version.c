#include "tino/base.h"

const char *tino_version(void) {
    return TINO_VERSION;
}
