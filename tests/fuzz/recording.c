// Any bytes as a recording.
#include "scripted.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    if (!L)
        L = fuzz_open("tests/fuzz/recording.lua");
    fuzz_call(L, 1, data, size);
    return 0;
}
