// Symmetric, positive definite systems whose entries all lie near the diagonal.
#ifndef TINO_RACE_BAND_H
#define TINO_RACE_BAND_H

#include <stdint.h>

enum {
    TINO_BAND_REACH = 13 ///< the most by which an entry's row and column differ
};

/// A row's entries up to the diagonal, which is last.
typedef double tino_band_row[TINO_BAND_REACH + 1];

/// Adds to the entry at (`a`, `b`), which is also the one at (`b`, `a`).
static inline void tino_band_add(tino_band_row *rows, int32_t a, int32_t b, double amount) {
    if (a >= b)
        rows[a][TINO_BAND_REACH - (a - b)] += amount;
    else
        rows[b][TINO_BAND_REACH - (b - a)] += amount;
}

/// Replaces `values`, the right-hand side, with the solution, and `rows` with their Cholesky factor.
void tino_band_solve(tino_band_row *rows, int32_t count, double *values);

#endif
