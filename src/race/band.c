#include "race/band.h"

#include "race/plane.h"

static const double LEAST_PIVOT = 1e-13; // of the diagonal entry: less is rounding error

// Where in a row its first real column lies.
static int first_slot(int32_t row) {
    return row < TINO_BAND_REACH ? TINO_BAND_REACH - row : 0;
}

// The factor's diagonal is kept as its reciprocal.
static void factorise(tino_band_row *rows, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        double *row = rows[i], pivot = row[TINO_BAND_REACH];
        for (int slot = first_slot(i); slot < TINO_BAND_REACH; slot++) {
            int back = TINO_BAND_REACH - slot;
            const double *earlier = rows[i - back];
            double rest = row[slot];
            for (int k = 0; k < slot; k++)
                rest -= row[k] * earlier[k + back];
            row[slot] = rest * earlier[TINO_BAND_REACH];
            pivot -= square(row[slot]);
        }
        row[TINO_BAND_REACH] = 1 / sqrt(greater(pivot, LEAST_PIVOT * row[TINO_BAND_REACH]));
    }
}

void tino_band_solve(tino_band_row *rows, int32_t count, double *values) {
    factorise(rows, count);
    for (int32_t i = 0; i < count; i++) {
        double rest = values[i];
        for (int slot = first_slot(i); slot < TINO_BAND_REACH; slot++)
            rest -= rows[i][slot] * values[i - TINO_BAND_REACH + slot];
        values[i] = rest * rows[i][TINO_BAND_REACH];
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        double value = values[i] *= rows[i][TINO_BAND_REACH];
        for (int slot = first_slot(i); slot < TINO_BAND_REACH; slot++)
            values[i - TINO_BAND_REACH + slot] -= rows[i][slot] * value;
    }
}
