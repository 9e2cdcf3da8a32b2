// What a save is made of: numbers and texts in a form that is the same on every platform, inside a checked envelope.
#ifndef TINO_WORLD_SAVE_BYTES_H
#define TINO_WORLD_SAVE_BYTES_H

#include "tino/base.h"

/// The largest whole number up to which a double holds them all.
#define TINO_MAX_EXACT (UINT64_C(1) << 53)

/// Depends on every byte, and is the same on every platform. It guards against accidents, not against forgers.
uint64_t tino_digest(const void *bytes, size_t length);

/// A digest of two words, in that order.
uint64_t tino_digest_join(uint64_t first, uint64_t second);

/// All NaNs give the same bits, since processors make different ones.
uint64_t tino_double_bits(double number);

// Writing: lack of memory is left in `out->failed` --------------------------------------------------------------------

/// Seven bits in each byte, the lowest first.
void tino_put_unsigned(tino_text *out, uint64_t number);
void tino_put_signed(tino_text *out, int64_t number);

/// Always eight bytes.
void tino_put_word(tino_text *out, uint64_t word);

/// Exact, except that all NaNs are one. A small whole number takes one byte.
void tino_put_double(tino_text *out, double number);

/// The length, the bytes, and a zero byte, so that a reader can borrow them as a string.
void tino_put_bytes(tino_text *out, const char *bytes, size_t length);

/// NULL goes as "".
void tino_put_text(tino_text *out, const char *text);

/// A save's body is written between these two, from the start of `out`.
void tino_envelope_begin(tino_text *out);
void tino_envelope_seal(tino_text *out);

// Reading: after the first failure everything reads as 0 or "", so a reader need check only before it acts ------------

typedef struct {
    const unsigned char *at, *end;
    size_t uncounted; ///< bytes that no count has laid claim to
    tino_error error; ///< the first
} tino_input;

static inline tino_input tino_input_over(const char *bytes, size_t length) {
    const unsigned char *start = (const unsigned char *)bytes;
    return (tino_input){ .at = start, .end = start + length, .uncounted = length };
}

/// Checks the kind, version, length and digest of a save, and gives its body.
tino_status tino_envelope_open(const char *bytes, size_t length, tino_input *body, tino_error *error);

static inline bool tino_input_ok(const tino_input *in) {
    return in->error.status == TINO_OK;
}

/// Fails the input, unless it has failed already. Returns false.
bool tino_input_fail(tino_input *in, tino_status status, const char *format, ...) TINO_PRINTF(3, 4);

/// Fails the input as damaged, naming `what` is wrong, unless `holds`. Each of these three says whether it is still ok.
bool tino_input_expect(tino_input *in, bool holds, const char *what);

/// Fails the input for lack of memory, unless `allocated`.
bool tino_input_allocated(tino_input *in, bool allocated);

/// Fails the input with the error of a call that was given what was read: as damaged, unless it lacked memory.
bool tino_input_check(tino_input *in, tino_status status, const tino_error *error);

uint64_t tino_take_unsigned(tino_input *in);
int64_t tino_take_signed(tino_input *in);
uint64_t tino_take_word(tino_input *in);
double tino_take_double(tino_input *in);

uint64_t tino_take_up_to(tino_input *in, uint64_t most, const char *what);

static inline bool tino_take_flag(tino_input *in) {
    return tino_take_up_to(in, 1, "a flag");
}

/// How many things follow, each of a byte or more. All the counts together can't claim more bytes than there are.
uint32_t tino_take_count(tino_input *in, uint32_t most, const char *what);

/// Borrows `length` bytes as they lie; NULL if there are too few.
const unsigned char *tino_take_raw(tino_input *in, uint64_t length);

/// Borrows what `tino_put_bytes` wrote. `length` may be NULL.
const char *tino_take_bytes(tino_input *in, size_t *length);

#endif
