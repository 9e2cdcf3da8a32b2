// libcsv splits the cells. This file finds the separator, counts the lines and keeps the text.
#include "formats/csv.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/reading.h"

#include <csv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLED_LINES = 200,
    LONGEST_NUMBER = 400, // characters: more than printf's "%f" gives for the largest double
    LARGEST_EXPONENT = 100000,
    EXPONENT_SIZE = sizeof "e-2147483648",
    EXACT_DIGITS = 15, // a double holds every whole number of this many
    CELL_BUFFER_STEP = 1 << 16,
};

typedef struct {
    uint32_t first_cell, width;
    int line;
} csv_row;

struct tino_csv {
    tino_text text;             ///< every cell, each ended by a zero byte
    TINO_ARRAY(uint32_t) cells; ///< where each starts in `text`
    TINO_ARRAY(csv_row) rows;
    char separator;
};

// A spreadsheet quotes a comment that holds the separator.
static bool is_comment(tino_span line) {
    return tino_span_starts_with(tino_span_trimmed(line), "#") || tino_span_starts_with(tino_span_trimmed(line), "\"#");
}

// Finding the separator ---------------------------------------------------------------------------------------------

// How many lines each separator appears in.
typedef struct {
    int tabs, semicolons, commas;
} votes;

// A tab beside another separator is only padding.
static bool tab_separates(tino_span line, const char *tab) {
    if (tino_is_blank(tab[-1]) || strchr(",;", tab[-1]))
        return false;
    const char *after = tab + 1;
    while (after < line.end && tino_is_blank(*after))
        after++;
    return !strchr(",;", *after);
}

// `line` is trimmed. `quoted` carries a quote that is still open to the next line.
static void vote(votes *count, tino_span line, bool *quoted) {
    bool tab = false, semicolon = false, comma = false, decimal_comma = false;
    for (const char *at = line.start; at < line.end; at++) {
        *quoted ^= *at == '"';
        if (*quoted)
            continue;
        bool between_digits = at > line.start && at + 1 < line.end && tino_is_digit(at[-1]) && tino_is_digit(at[1]);
        tab |= *at == '\t' && tab_separates(line, at);
        semicolon |= *at == ';';
        comma |= *at == ',' && !between_digits;
        decimal_comma |= *at == ',' && between_digits;
    }
    count->tabs += tab;
    count->semicolons += semicolon;
    count->commas += comma || (decimal_comma && !tab && !semicolon);
}

// The one that most lines hold, so that a title can't mislead. A tie goes to the one least likely to be in a cell.
static char find_separator(tino_span rest, bool comments) {
    votes count = { 0 };
    bool quoted = false;
    for (int sampled = 0; rest.start < rest.end && sampled < SAMPLED_LINES;) {
        tino_span line = tino_span_trimmed(tino_span_take_line(&rest));
        if (line.start == line.end || (comments && !quoted && is_comment(line)))
            continue;
        vote(&count, line, &quoted);
        sampled++;
    }
    if (count.tabs > 0 && count.tabs >= count.semicolons && count.tabs >= count.commas)
        return '\t';
    return count.semicolons > 0 && count.semicolons >= count.commas ? ';' : ',';
}

// The separator that a line such as `sep=;` names, or 0.
static char declared_separator(tino_span line) {
    const char prefix[] = "sep=";
    bool declares =
        tino_span_starts_with(line, prefix) && line.end - line.start == sizeof prefix && strchr(",;\t", line.end[-1]);
    return (char)(declares ? line.end[-1] : 0);
}

// Reading rows ------------------------------------------------------------------------------------------------------

typedef struct {
    tino_csv *csv;
    csv_row row;     ///< the one being read
    size_t row_text; ///< where its text starts
    bool in_row, row_has_text, failed;
} reader;

static void on_cell(void *bytes, size_t length, void *context) {
    reader *read = context;
    tino_csv *csv = read->csv;
    const char *start = length > 0 ? bytes : "";
    tino_span cell = tino_span_trimmed((tino_span){ start, start + length });
    read->failed |= !TINO_PUSH(&csv->text.allocator, &csv->cells, (uint32_t)csv->text.length);
    tino_text_add(&csv->text, cell.start, tino_span_length(cell));
    tino_text_add(&csv->text, "", 1);
    read->row.width++;
    read->row_has_text |= cell.start < cell.end;
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    reader *read = context;
    tino_csv *csv = read->csv;
    read->in_row = false;
    if (read->row_has_text) {
        read->failed |= !TINO_PUSH(&csv->text.allocator, &csv->rows, read->row);
    } else {
        csv->cells.count = read->row.first_cell;
        csv->text.length = read->row_text;
    }
}

static void start_row(reader *read, int line) {
    read->row = (csv_row){ .first_cell = read->csv->cells.count, .line = line };
    read->row_text = read->csv->text.length;
    read->in_row = true;
    read->row_has_text = false;
}

static tino_status feed(reader *read, struct csv_parser *parser, tino_span text, tino_error *error) {
    size_t length = tino_span_length(text);
    bool parsed = csv_parse(parser, text.start, length, on_cell, on_row_end, read) == length;
    if (!parsed && csv_error(parser) == CSV_EPARSE)
        return tino_fail_at(error, TINO_BAD_DATA, read->row.line,
                            "a quote is out of place; put the whole cell in quotes, and double the quotes inside it");
    return parsed && !read->failed && !read->csv->text.failed ? TINO_OK : tino_no_memory(error);
}

// libcsv counts no lines, so it is given one at a time.
static tino_status feed_lines(tino_csv *csv, struct csv_parser *parser, tino_span rest, bool comments,
                              tino_error *error) {
    const char *newline = "\n";
    reader read = { .csv = csv };
    for (int number = 1; rest.start < rest.end; number++) {
        tino_span line = tino_span_take_line(&rest);
        if (!read.in_row) {
            if ((comments && is_comment(line)) || (number == 1 && declared_separator(line)))
                continue;
            start_row(&read, number);
        }
        TINO_TRY(feed(&read, parser, line, error));
        TINO_TRY(feed(&read, parser, (tino_span){ newline, newline + 1 }, error));
    }
    if (read.in_row)
        return tino_fail_at(error, TINO_BAD_DATA, read.row.line, "a quote is never closed");
    return TINO_OK;
}

static tino_status read_rows(tino_csv *csv, tino_span text, bool comments, tino_error *error) {
    tino_span rest = text;
    csv->separator = declared_separator(tino_span_take_line(&rest));
    if (!csv->separator)
        csv->separator = find_separator(text, comments);

    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)csv->separator);
    csv_set_blk_size(&parser, CELL_BUFFER_STEP);
    tino_status status = feed_lines(csv, &parser, text, comments, error);
    csv_free(&parser);
    return status;
}

tino_status tino_csv_parse(const char *bytes, size_t length, const tino_csv_desc *desc, tino_csv **csv,
                           tino_error *error) {
    tino_csv_desc options = desc ? *desc : (tino_csv_desc){ 0 };
    *csv = NULL;
    if (length > TINO_CSV_MAX_BYTES)
        return tino_fail(error, TINO_LIMIT, "the file is larger than the limit of %d bytes", TINO_CSV_MAX_BYTES);
    tino_span text = tino_span_of_file(bytes, length);
    if (memchr(text.start, 0, tino_span_length(text)))
        return tino_fail(error, TINO_BAD_DATA,
                         "the file has zero bytes, as UTF-16 and workbooks do; save it as UTF-8 CSV");

    tino_csv *made = tino_alloc(&options.allocator, 1, sizeof *made);
    if (!made)
        return tino_no_memory(error);
    made->text.allocator = options.allocator;
    tino_status status = read_rows(made, text, options.comments, error);
    if (status == TINO_OK)
        *csv = made;
    else
        tino_csv_destroy(made);
    return status;
}

void tino_csv_destroy(tino_csv *csv) {
    if (!csv)
        return;
    tino_allocator allocator = csv->text.allocator;
    tino_free(&allocator, csv->cells.items);
    tino_free(&allocator, csv->rows.items);
    tino_text_free(&csv->text);
    tino_free(&allocator, csv);
}

char tino_csv_separator(const tino_csv *csv) {
    return csv->separator;
}

uint32_t tino_csv_rows(const tino_csv *csv) {
    return csv->rows.count;
}

static const csv_row *row_at(const tino_csv *csv, uint32_t row) {
    TINO_ASSERT(row < csv->rows.count);
    return &csv->rows.items[row];
}

int tino_csv_line(const tino_csv *csv, uint32_t row) {
    return row_at(csv, row)->line;
}

uint32_t tino_csv_width(const tino_csv *csv, uint32_t row) {
    return row_at(csv, row)->width;
}

uint32_t tino_csv_used_width(const tino_csv *csv, uint32_t row) {
    uint32_t width = tino_csv_width(csv, row);
    while (*tino_csv_cell(csv, row, width - 1) == '\0')
        width--;
    return width;
}

const char *tino_csv_cell(const tino_csv *csv, uint32_t row, uint32_t column) {
    const csv_row *found = row_at(csv, row);
    return column < found->width ? csv->text.data + csv->cells.items[found->first_cell + column] : "";
}

// Numbers -----------------------------------------------------------------------------------------------------------

// Reads what follows an `e`. NULL if there are no digits.
static const char *read_exponent(const char *at, int *exponent) {
    bool negative = *at == '-';
    at += negative || *at == '+';
    if (!tino_is_digit(*at))
        return NULL;
    int size = 0;
    for (; tino_is_digit(*at); at++)
        size = size < LARGEST_EXPONENT ? size * 10 + (*at - '0') : size;
    *exponent += negative ? -size : size;
    return at;
}

// `digits` has a sign and no decimal mark, since `strtod` would take that from the locale. It has room for an exponent.
static double scaled(char *digits, size_t length, int exponent) {
    if (length > 1 + EXACT_DIGITS || exponent > 0 || exponent < -EXACT_DIGITS) {
        snprintf(digits + length, EXPONENT_SIZE, "e%d", exponent);
        return strtod(digits, NULL);
    }
    // Two exact numbers and one division round as `strtod` would, in a tenth of its time.
    double whole = 0, divisor = 1;
    for (size_t i = 1; i < length; i++)
        whole = whole * 10 + (digits[i] - '0');
    for (; exponent < 0; exponent++)
        divisor *= 10;
    return (digits[0] == '-' ? -whole : whole) / divisor;
}

bool tino_csv_number(const char *cell, double *number) {
    char plain[LONGEST_NUMBER + EXPONENT_SIZE];
    size_t length = 0;
    plain[length++] = *cell == '-' ? '-' : '+';
    const char *at = cell + (*cell == '-' || *cell == '+');
    while (tino_is_digit(*at) && length < LONGEST_NUMBER)
        plain[length++] = *at++;
    int exponent = 0;
    if (*at == '.' || *at == ',') {
        for (at++; tino_is_digit(*at) && length < LONGEST_NUMBER; exponent--)
            plain[length++] = *at++;
    }
    if (*at == 'e' || *at == 'E')
        at = read_exponent(at + 1, &exponent);
    if (length == 1 || !at || *at != '\0')
        return false;
    double value = scaled(plain, length, exponent);
    if (!isfinite(value))
        return false;
    *number = value;
    return true;
}
