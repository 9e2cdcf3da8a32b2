// Reads CSV as people and spreadsheets save it.
//
// Cells may be separated by commas, semicolons or tabs, and quoted. Lines may end with LF, CRLF or CR. A byte-order
// mark, a spreadsheet's `sep=;` line, spaces round cells and rows with no text are dropped. No row is taken for a
// header, and rows may differ in width: what they mean is the caller's to say.
#ifndef TINO_FORMATS_CSV_H
#define TINO_FORMATS_CSV_H

#include "tino/base.h"

enum {
    TINO_CSV_MAX_BYTES = 1 << 30
};

/// Rows of cells. It keeps no pointer to the bytes that it was read from.
typedef struct tino_csv tino_csv;

typedef struct {
    tino_allocator allocator; ///< for all but libcsv's buffer of one cell
    bool comments;            ///< drop the lines that start with `#`
} tino_csv_desc;

/// Reads `length` bytes into a new `*csv`, which is NULL on failure. `desc` may be NULL. An error names its line.
tino_status tino_csv_parse(const char *bytes, size_t length, const tino_csv_desc *desc, tino_csv **csv,
                           tino_error *error);

/// `csv` may be NULL.
void tino_csv_destroy(tino_csv *csv);

/// The separator that was found: a comma, a semicolon or a tab.
char tino_csv_separator(const tino_csv *csv);

/// How many rows hold some text. Rows and columns count from 0.
uint32_t tino_csv_rows(const tino_csv *csv);

/// The line, from 1, on which a row starts.
int tino_csv_line(const tino_csv *csv, uint32_t row);

/// How many cells a row has, empty ones included.
uint32_t tino_csv_width(const tino_csv *csv, uint32_t row);

/// The same, without the empty cells at the row's end. At least 1.
uint32_t tino_csv_used_width(const tino_csv *csv, uint32_t row);

/// A cell's text, borrowed from `csv`; "" past the end of the row.
const char *tino_csv_cell(const tino_csv *csv, uint32_t row, uint32_t column);

/// Reads a finite decimal number such as `-1.5`, `1,5` or `2E-3`, whatever the C locale. A comma is always a decimal
/// mark. False, with `*number` unchanged, if the cell is anything else.
bool tino_csv_number(const char *cell, double *number);

#endif
