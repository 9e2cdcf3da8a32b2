// The input is the body of a save. It is sealed here, as a forger would, or it would never get past the checksum.
#include "scripted.h"

#include "world/save/bytes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    if (!L) {
        L = fuzz_open("tests/fuzz/save.lua");
        lua_sethook(L, NULL, 0, 0); // the reader is in C
    }
    tino_text save = { 0 };
    tino_envelope_begin(&save);
    tino_text_add(&save, (const char *)data, size);
    tino_envelope_seal(&save);
    fuzz_call(L, 1, (const uint8_t *)save.data, save.length);
    tino_text_free(&save);
    return 0;
}
