#include "world/save/bytes.h"

#include "base/error.h"
#include "tino/save.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    WORD_SIZE = 8,
    WORD_BITS = 64,
    DIGIT_BITS = 7,
    MORE_DIGITS = 1 << DIGIT_BITS, // set in each byte of a number but its last
    MOST_DIGITS = 10,
    NOT_WHOLE = 1, // stands before a double's eight bytes; a whole one is an even number
    MOST_VERSION_DIGITS = 6,
};

// The version and a line end follow, then the save's whole length, the body, and the digest of all before it.
static const char SIGNATURE[] = "tino save ";

static uint64_t word_at(const unsigned char *bytes, size_t length) {
    uint64_t word = 0;
    for (size_t i = 0; i < length; i++)
        word |= (uint64_t)bytes[i] << CHAR_BIT * i;
    return word;
}

static void set_word(char *bytes, uint64_t word) {
    for (size_t i = 0; i < WORD_SIZE; i++)
        bytes[i] = (char)(word >> CHAR_BIT * i);
}

// Each step can be undone, so a change to one word always changes the digest.
static uint64_t stir(uint64_t digest, uint64_t word) {
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    digest = (digest ^ word) * golden_ratio;
    return digest ^ digest >> WORD_BITS / 2;
}

uint64_t tino_digest(const void *bytes, size_t length) {
    const unsigned char *at = bytes;
    uint64_t digest = stir(1, length);
    for (; length >= WORD_SIZE; at += WORD_SIZE, length -= WORD_SIZE)
        digest = stir(digest, word_at(at, WORD_SIZE));
    return stir(stir(digest, word_at(at, length)), 0);
}

uint64_t tino_digest_join(uint64_t first, uint64_t second) {
    return stir(stir(stir(1, first), second), 0);
}

uint64_t tino_double_bits(double number) {
    const uint64_t quiet_nan = UINT64_C(0x7ff8000000000000);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? quiet_nan : bits;
}

// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
static uint64_t fold_sign(int64_t number) {
    return number < 0 ? 2 * ~(uint64_t)number + 1 : 2 * (uint64_t)number;
}

static int64_t unfold_sign(uint64_t folded) {
    return folded % 2 == 1 ? -(int64_t)(folded / 2) - 1 : (int64_t)(folded / 2);
}

// Writing -------------------------------------------------------------------------------------------------------------

void tino_put_unsigned(tino_text *out, uint64_t number) {
    if (number < MORE_DIGITS && out->length + 1 < out->capacity) { // most of a save
        out->data[out->length++] = (char)number;
        out->data[out->length] = '\0';
        return;
    }
    char digits[MOST_DIGITS];
    size_t count = 0;
    for (; number >= MORE_DIGITS; number >>= DIGIT_BITS)
        digits[count++] = (char)(number | MORE_DIGITS);
    digits[count++] = (char)number;
    tino_text_add(out, digits, count);
}

void tino_put_signed(tino_text *out, int64_t number) {
    tino_put_unsigned(out, fold_sign(number));
}

void tino_put_word(tino_text *out, uint64_t word) {
    char bytes[WORD_SIZE];
    set_word(bytes, word);
    tino_text_add(out, bytes, sizeof bytes);
}

void tino_put_double(tino_text *out, double number) {
    bool whole = fabs(number) <= (double)TINO_MAX_EXACT && (double)(int64_t)number == number;
    if (whole && !(number == 0 && signbit(number))) {
        tino_put_unsigned(out, 2 * fold_sign((int64_t)number));
        return;
    }
    tino_put_unsigned(out, NOT_WHOLE);
    tino_put_word(out, tino_double_bits(number));
}

void tino_put_bytes(tino_text *out, const char *bytes, size_t length) {
    tino_put_unsigned(out, length);
    tino_text_add(out, bytes, length);
    tino_text_add(out, "", 1);
}

void tino_put_text(tino_text *out, const char *text) {
    tino_put_bytes(out, text, text ? strlen(text) : 0);
}

void tino_envelope_begin(tino_text *out) {
    tino_text_format(out, "%s%d\n", SIGNATURE, TINO_SAVE_VERSION);
    tino_put_word(out, 0);
}

void tino_envelope_seal(tino_text *out) {
    if (out->failed)
        return;
    set_word(strchr(out->data, '\n') + 1, out->length + WORD_SIZE);
    tino_put_word(out, tino_digest(out->data, out->length));
}

// Reading -------------------------------------------------------------------------------------------------------------

static tino_status cut_off(tino_error *error) {
    return tino_fail(error, TINO_BAD_DATA, "the save is cut off");
}

// Checks the first line, and gives its length.
static tino_status read_signature(const char *bytes, size_t length, size_t *line_length, tino_error *error) {
    const int radix = 10;
    size_t at = strlen(SIGNATURE);
    if (length == 0)
        return tino_fail(error, TINO_BAD_DATA, "the save is empty");
    if (memcmp(bytes, SIGNATURE, length < at ? length : at) != 0)
        return tino_fail(error, TINO_BAD_DATA, "this is not a tino save");
    int version = 0;
    for (int digits = 0; at < length && digits < MOST_VERSION_DIGITS && bytes[at] >= '0' && bytes[at] <= '9'; digits++)
        version = version * radix + (bytes[at++] - '0');
    if (at >= length)
        return cut_off(error);
    if (bytes[at] == '\r')
        return tino_fail(error, TINO_BAD_DATA, "the save's line ends were changed: store it as binary, not as text");
    if (bytes[at] != '\n' || version == 0)
        return tino_fail(error, TINO_BAD_DATA, "the save is damaged: it has no version");
    if (version > TINO_SAVE_VERSION)
        return tino_fail(error, TINO_BAD_DATA, "this is version %d of the format, and needs a newer tino", version);
    *line_length = at + 1;
    return TINO_OK;
}

tino_status tino_envelope_open(const char *bytes, size_t length, tino_input *body, tino_error *error) {
    const unsigned char *data = (const unsigned char *)bytes;
    size_t line_length = 0;
    TINO_TRY(read_signature(bytes, length, &line_length, error));
    size_t start = line_length + WORD_SIZE;
    if (length < start + WORD_SIZE || word_at(data + line_length, WORD_SIZE) > length)
        return cut_off(error);
    if (word_at(data + line_length, WORD_SIZE) < length)
        return tino_fail(error, TINO_BAD_DATA, "the save is damaged: it is longer than it says");
    size_t end = length - WORD_SIZE;
    if (word_at(data + end, WORD_SIZE) != tino_digest(data, end))
        return tino_fail(error, TINO_BAD_DATA, "the save is damaged: its checksum is wrong");
    *body = tino_input_over(bytes + start, end - start);
    return TINO_OK;
}

bool tino_input_fail(tino_input *in, tino_status status, const char *format, ...) {
    if (!tino_input_ok(in))
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(in->error.message, sizeof in->error.message, format, arguments);
    va_end(arguments);
    in->error.status = status;
    in->at = in->end;
    return false;
}

bool tino_input_expect(tino_input *in, bool holds, const char *what) {
    return holds ? tino_input_ok(in) : tino_input_fail(in, TINO_BAD_DATA, "the save is damaged: %s is wrong", what);
}

bool tino_input_allocated(tino_input *in, bool allocated) {
    return allocated ? tino_input_ok(in) : tino_input_fail(in, TINO_NO_MEMORY, "not enough memory");
}

bool tino_input_check(tino_input *in, tino_status status, const tino_error *error) {
    if (status == TINO_OK || status == TINO_NO_MEMORY)
        return tino_input_allocated(in, status == TINO_OK);
    return tino_input_fail(in, TINO_BAD_DATA, "the save is damaged: %s", error->message);
}

uint64_t tino_take_unsigned(tino_input *in) {
    uint64_t number = 0;
    for (unsigned shift = 0; in->at < in->end && shift < WORD_BITS; shift += DIGIT_BITS) {
        unsigned digit = *in->at++;
        number |= (uint64_t)(digit % MORE_DIGITS) << shift;
        if (digit < MORE_DIGITS)
            return number;
    }
    tino_input_expect(in, false, "a number");
    return 0;
}

int64_t tino_take_signed(tino_input *in) {
    return unfold_sign(tino_take_unsigned(in));
}

uint64_t tino_take_word(tino_input *in) {
    const unsigned char *bytes = tino_take_raw(in, WORD_SIZE);
    return bytes ? word_at(bytes, WORD_SIZE) : 0;
}

double tino_take_double(tino_input *in) {
    uint64_t first = tino_take_unsigned(in);
    if (first != NOT_WHOLE)
        return (double)unfold_sign(first / 2);
    uint64_t bits = tino_take_word(in);
    double number;
    memcpy(&number, &bits, sizeof number);
    return isnan(number) ? NAN : number; // LuaJIT keeps its other values inside the other NaNs
}

uint64_t tino_take_up_to(tino_input *in, uint64_t most, const char *what) {
    uint64_t number = tino_take_unsigned(in);
    return tino_input_expect(in, number <= most, what) ? number : 0;
}

uint32_t tino_take_count(tino_input *in, uint32_t most, const char *what) {
    uint32_t count = (uint32_t)tino_take_up_to(in, most < in->uncounted ? most : in->uncounted, what);
    in->uncounted -= count;
    return count;
}

const unsigned char *tino_take_raw(tino_input *in, uint64_t length) {
    if (!tino_input_expect(in, length <= (uint64_t)(in->end - in->at), "a length"))
        return NULL;
    in->at += length;
    return in->at - length;
}

const char *tino_take_bytes(tino_input *in, size_t *length) {
    uint64_t count = tino_take_up_to(in, (uint64_t)(in->end - in->at), "a length");
    const unsigned char *bytes = tino_take_raw(in, count + 1);
    bool ok = bytes && tino_input_expect(in, bytes[count] == '\0', "a text");
    if (length)
        *length = ok ? (size_t)count : 0;
    return ok ? (const char *)bytes : "";
}
