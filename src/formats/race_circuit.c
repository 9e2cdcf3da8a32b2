// Circuit files in, and lines out, as CSV.
#include "tino/race_formats.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/reading.h"
#include "formats/csv.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    X,
    Y,
    RIGHT,
    LEFT,
    FIGURES
};

enum {
    MOST_CELLS = 64,
    LONGEST_TEXT = 512, // of a row that is split at spaces, or of a header's cell
    HEADER_LINES = 32,  // the comments at the top that may be a header
};

static const char *const FIGURE_NAMES[FIGURES] = { "x", "y", "right width", "left width" };

// A row's cells, which may point into `split`.
typedef struct {
    const char *cells[MOST_CELLS];
    uint32_t count;
    char split[LONGEST_TEXT];
} row_text;

typedef struct {
    uint32_t column[FIGURES];
    uint32_t width; // of the header; 0 if none names the figures
} columns;

// A row that the CSV reader left whole may be separated by spaces or bars.
static void read_cells(const tino_csv *csv, uint32_t row, row_text *text) {
    const char *const separators = " |";
    uint32_t width = tino_csv_used_width(csv, row);
    text->count = 0;
    if (width > 1 || strlen(tino_csv_cell(csv, row, 0)) >= sizeof text->split) {
        for (; text->count < width && text->count < MOST_CELLS; text->count++)
            text->cells[text->count] = tino_csv_cell(csv, row, text->count);
        return;
    }
    snprintf(text->split, sizeof text->split, "%s", tino_csv_cell(csv, row, 0));
    for (char *at = text->split + strspn(text->split, separators); *at && text->count < MOST_CELLS;) {
        text->cells[text->count++] = at;
        at += strcspn(at, separators);
        if (*at)
            *at++ = '\0';
        at += strspn(at, separators);
    }
}

// Headers -------------------------------------------------------------------------------------------------------------

// Whether `word`, in lower case, is among the cell's runs of letters.
static bool has_word(const char *cell, const char *word) {
    char letters[LONGEST_TEXT] = " ", wanted[LONGEST_TEXT];
    size_t length = 1;
    for (; *cell && length + 3 < sizeof letters; cell++) {
        bool capital = *cell >= 'A' && *cell <= 'Z', small = *cell >= 'a' && *cell <= 'z';
        letters[length++] = (char)(capital ? *cell - 'A' + 'a' : small ? *cell : ' ');
        if (small && cell[1] >= 'A' && cell[1] <= 'Z')
            letters[length++] = ' ';
    }
    letters[length] = ' ';
    snprintf(wanted, sizeof wanted, " %s ", word);
    return strstr(letters, wanted) != NULL;
}

// Leaves `found` alone unless the row names all four figures.
static void read_header(const row_text *text, columns *found) {
    static const char *const WORDS[FIGURES] = { "x", "y", "right", "left" };
    columns named = { .width = text->count };
    for (int figure = 0; figure < FIGURES; figure++) {
        uint32_t column = 0;
        while (column < text->count && !has_word(text->cells[column], WORDS[figure]))
            column++;
        for (int earlier = 0; earlier < figure; earlier++)
            column = named.column[earlier] == column ? text->count : column;
        if (column == text->count)
            return;
        named.column[figure] = column;
    }
    *found = named;
}

// The usual header is a comment. A sentence about the columns is none, so a comment is not split at its spaces.
static tino_status read_comment(tino_span comment, tino_allocator allocator, columns *found) {
    tino_csv *csv;
    tino_csv_desc desc = { .allocator = allocator };
    tino_status status = tino_csv_parse(comment.start, tino_span_length(comment), &desc, &csv, NULL);
    if (csv && tino_csv_rows(csv) > 0 && tino_csv_used_width(csv, 0) > 1) {
        row_text text;
        read_cells(csv, 0, &text);
        read_header(&text, found);
    }
    tino_csv_destroy(csv);
    return status;
}

// The error that a spreadsheet left at the start of this line, or NULL.
static const char *spreadsheet_error(tino_span line) {
    static const char *const ERRORS[] = { "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!" };
    for (size_t i = 0; i < TINO_COUNT_OF(ERRORS); i++) {
        if (tino_span_starts_with(line, ERRORS[i]))
            return ERRORS[i];
    }
    return NULL;
}

// The CSV reader drops comments, so this looks through them for a header, and for a point that only looks like one.
static tino_status read_comments(tino_span rest, tino_allocator allocator, columns *found, tino_error *error) {
    for (int number = 1; !tino_span_is_empty(rest) && number < INT_MAX; number++) {
        tino_span line = tino_span_trimmed(tino_span_take_line(&rest));
        const char *fault = spreadsheet_error(line);
        if (fault)
            return tino_fail_at(error, TINO_BAD_DATA, number, "expected a number, got '%s'", fault);
        tino_span_take_until(&line, '#');
        if (number <= HEADER_LINES && read_comment(line, allocator, found) == TINO_NO_MEMORY)
            return tino_no_memory(error);
    }
    return TINO_OK;
}

// A damaged first point must not pass for a title.
static bool looks_like_a_point(const row_text *text, bool split_at_spaces) {
    uint32_t numbers = 0;
    for (uint32_t i = 0; i < text->count; i++) {
        double number;
        numbers += tino_csv_number(text->cells[i], &number) || has_word(text->cells[i], "nan") ||
                   has_word(text->cells[i], "inf");
    }
    if (split_at_spaces)
        return 2 * numbers > text->count || (numbers >= 2 && text->count == FIGURES);
    return numbers >= 2 || (numbers == 1 && text->count >= FIGURES);
}

// Points --------------------------------------------------------------------------------------------------------------

static tino_status read_point(const row_text *text, const columns *layout, tino_race_row *point, tino_error *error) {
    double *const figures[FIGURES] = { &point->x, &point->y, &point->right, &point->left };
    if (layout->width == 0 && text->count != FIGURES)
        return tino_fail_at(error, TINO_BAD_DATA, point->line,
                            "expected x, y, right width and left width, but found %u %s%s", (unsigned)text->count,
                            text->count == 1 ? "value" : "values",
                            text->count > FIGURES ? "; a header that names x, y, right and left picks out those" : "");
    if (layout->width > 0 && text->count > layout->width)
        return tino_fail_at(error, TINO_BAD_DATA, point->line, "found %u values under a header of %u",
                            (unsigned)text->count, (unsigned)layout->width);
    for (int figure = 0; figure < FIGURES; figure++) {
        const char *cell = layout->column[figure] < text->count ? text->cells[layout->column[figure]] : "";
        if (!*cell)
            return tino_fail_at(error, TINO_BAD_DATA, point->line, "%s is missing", FIGURE_NAMES[figure]);
        if (!tino_csv_number(cell, figures[figure]))
            return tino_fail_at(error, TINO_BAD_DATA, point->line, "%s must be a finite number, got '%.40s'",
                                FIGURE_NAMES[figure], cell);
    }
    return TINO_OK;
}

static tino_status read_points(const tino_csv *csv, columns *layout, tino_race_row *points, size_t *count,
                               tino_error *error) {
    for (uint32_t row = 0; row < tino_csv_rows(csv) && *count <= TINO_RACE_MAX_ROWS; row++) {
        row_text text;
        read_cells(csv, row, &text);
        if (*count == 0 && !looks_like_a_point(&text, tino_csv_used_width(csv, row) == 1)) {
            if (tino_csv_used_width(csv, row) > 1 || text.count == FIGURES)
                read_header(&text, layout);
            continue;
        }
        points[*count].line = tino_csv_line(csv, row);
        TINO_TRY(read_point(&text, layout, &points[(*count)++], error));
    }
    if (*count > 0)
        return TINO_OK;
    int line = tino_csv_rows(csv) > 0 ? tino_csv_line(csv, tino_csv_rows(csv) - 1) : 1;
    return tino_fail_at(error, TINO_BAD_DATA, line, "too few points: found no row of x, y, right width and left width");
}

tino_status tino_race_track_parse(const char *bytes, size_t length, const tino_race_track_desc *desc,
                                  tino_race_track **track, tino_error *error) {
    const tino_allocator allocator = desc ? desc->allocator : (tino_allocator){ 0 };
    columns layout = { .column = { X, Y, RIGHT, LEFT } };
    tino_csv *csv;
    *track = NULL;
    TINO_TRY(read_comments(tino_span_of_file(bytes, length), allocator, &layout, error));
    TINO_TRY(tino_csv_parse(bytes, length, &(tino_csv_desc){ .allocator = allocator, .comments = true }, &csv, error));
    size_t count = 0, most = tino_csv_rows(csv) <= TINO_RACE_MAX_ROWS ? tino_csv_rows(csv) : TINO_RACE_MAX_ROWS + 1;
    tino_race_row *points = tino_alloc(&allocator, most, sizeof *points);
    tino_status status = points ? read_points(csv, &layout, points, &count, error) : tino_no_memory(error);
    tino_csv_destroy(csv);
    if (status == TINO_OK)
        status = tino_race_track_create(points, count, desc, track, error);
    tino_free(&allocator, points);
    return status;
}

// Lines ---------------------------------------------------------------------------------------------------------------

// To a tenth of a millimetre, since rounding reads as curvature. Whole numbers are printed alike in every locale.
static void add_number(tino_text *csv, double number, const char *after) {
    const int64_t parts = 10000;
    int64_t rounded = (int64_t)round(fabs(number) * (double)parts);
    tino_text_format(csv, "%s%" PRId64 ".%04" PRId64 "%s", number < 0 && rounded > 0 ? "-" : "", rounded / parts,
                     rounded % parts, after);
}

tino_status tino_race_line_csv(const tino_race_line *line, bool speeds, tino_text *csv, tino_error *error) {
    const tino_race_path *path = tino_race_line_path(line);
    tino_text_format(csv, "# x_m,y_m%s\n", speeds ? ",speed_mps" : "");
    for (uint32_t i = 0; i < path->count; i++) {
        add_number(csv, path->points[i].x, ",");
        add_number(csv, path->points[i].y, speeds ? "," : "\n");
        if (speeds)
            add_number(csv, path->speeds[i], "\n");
    }
    return csv->failed ? tino_no_memory(error) : TINO_OK;
}
