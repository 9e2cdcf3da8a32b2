// Grids from text: Moving AI maps, and plain rows.
#include "base/reading.h"
#include "path/grid.h"

#include <limits.h>
#include <string.h>

enum {
    HEADER_LINES = 4,
    UNKNOWN = -1, // in place of a factor
};

typedef struct {
    tino_span rest;
    int line; // the number of the latest line taken
} reader;

// What the text holds, once its shape has been checked.
typedef struct {
    tino_grid_desc grid;
    bool has_header;
    bool padded; // spaces round a row are no cells
    reader rows;
    double legend[UCHAR_MAX + 1]; // each byte's factor, 0 for blocked, or UNKNOWN
} map;

// Takes the next line that is not empty. With `trim`, it loses the spaces round it first.
static bool take_line(reader *from, bool trim, tino_span *line) {
    while (!tino_span_is_empty(from->rest)) {
        *line = tino_span_take_line(&from->rest);
        from->line += from->line < INT_MAX;
        *line = trim ? tino_span_trimmed(*line) : *line;
        if (!tino_span_is_empty(*line))
            return true;
    }
    return false;
}

// The header ----------------------------------------------------------------------------------------------------------

static bool has_header(reader from) {
    tino_span line;
    for (int i = 0; i < HEADER_LINES && take_line(&from, true, &line); i++) {
        tino_span key = tino_span_take_word(&line);
        if (tino_span_is(key, "type") || tino_span_is(key, "height") || tino_span_is(key, "width"))
            return true;
    }
    return false;
}

static tino_status read_side(tino_span value, const char *name, int line, int32_t *side, tino_error *error) {
    *side = (int32_t)tino_span_whole_number(value, TINO_GRID_MAX_SIDE);
    if (*side >= 1 && *side <= TINO_GRID_MAX_SIDE)
        return TINO_OK;
    return tino_fail_at(error, *side > TINO_GRID_MAX_SIDE ? TINO_LIMIT : TINO_BAD_DATA, line,
                        "the %s must be a whole number from 1 to %d, got '%s'", name, TINO_GRID_MAX_SIDE,
                        tino_span_shown(value).text);
}

static const char *line_wanted(const tino_grid_desc *grid, bool has_type) {
    if (!has_type)
        return "type octile";
    if (grid->height == 0)
        return "height N";
    return grid->width == 0 ? "width N" : "map";
}

static tino_status read_header(reader *from, tino_grid_desc *grid, tino_error *error) {
    bool has_type = false;
    for (tino_span line; take_line(from, true, &line);) {
        tino_span value = line, key = tino_span_take_word(&value);
        if (!has_type && tino_span_is(key, "type") && tino_span_is(value, "octile"))
            has_type = true;
        else if (grid->height == 0 && tino_span_is(key, "height"))
            TINO_TRY(read_side(value, "height", from->line, &grid->height, error));
        else if (grid->width == 0 && tino_span_is(key, "width"))
            TINO_TRY(read_side(value, "width", from->line, &grid->width, error));
        else if (has_type && grid->width > 0 && grid->height > 0 && tino_span_is(key, "map"))
            return TINO_OK;
        else
            return tino_fail_at(error, TINO_BAD_DATA, from->line, "expected '%s', got '%s'",
                                line_wanted(grid, has_type), tino_span_shown(line).text);
        if (grid->width * grid->height > TINO_GRID_MAX_CELLS)
            return tino_fail_at(error, TINO_LIMIT, from->line, "%ld by %ld is past the limit of %d cells",
                                (long)grid->width, (long)grid->height, TINO_GRID_MAX_CELLS);
    }
    return tino_fail_at(error, TINO_BAD_DATA, from->line > 0 ? from->line : 1, "expected '%s', but the map ends here",
                        line_wanted(grid, has_type));
}

// The rows ------------------------------------------------------------------------------------------------------------

static void mark_symbols(map *found, const char *symbols, double factor) {
    for (; *symbols; symbols++)
        found->legend[(unsigned char)*symbols] = factor;
}

static tino_status make_legend(map *found, const tino_grid_map_desc *desc, tino_error *error) {
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        found->legend[byte] = desc->blocked && byte >= ' ' && byte <= '~' ? 1 : UNKNOWN;
    mark_symbols(found, ".GSgs ", 1);
    mark_symbols(found, desc->blocked ? desc->blocked : "@OTWotw#", 0);
    for (int byte = TINO_GRID_MAP_SYMBOLS; byte <= UCHAR_MAX; byte++) {
        if (found->legend[byte] != UNKNOWN)
            return tino_fail(error, TINO_MISUSE, "blocked must hold ASCII characters only");
    }
    for (int byte = 0; byte < TINO_GRID_MAP_SYMBOLS; byte++) {
        if (desc->factors[byte] != 0) {
            TINO_TRY(tino_grid_check_factor(desc->factors[byte], error));
            found->legend[byte] = desc->factors[byte];
        }
    }
    return TINO_OK;
}

// Where a space is a cell, a line of spaces is a row if it has the width of one.
static bool take_row(const map *found, reader *from, tino_span *row) {
    while (take_line(from, found->padded, row)) {
        if (tino_span_length(tino_span_trimmed(*row)) > 0 || tino_span_length(*row) == (size_t)found->grid.width)
            return true;
    }
    return false;
}

static tino_status check_row(const map *found, tino_span row, int line, tino_error *error) {
    for (const char *at = row.start; at < row.end; at++) {
        unsigned char byte = (unsigned char)*at;
        long x = (long)(at - row.start);
        if (found->legend[byte] != UNKNOWN)
            continue;
        if (byte < ' ' || byte > '~')
            return tino_fail_at(error, TINO_BAD_DATA, line,
                                "the byte 0x%02X at x = %ld is not a printable ASCII character", byte, x);
        return tino_fail_at(error, TINO_BAD_DATA, line,
                            "unknown cell '%c' at x = %ld; . G S are open and @ O T W # are blocked", byte, x);
    }
    if (tino_span_length(row) != (size_t)found->grid.width)
        return tino_fail_at(error, TINO_BAD_DATA, line, "this row has %lu cells, but the map is %ld wide",
                            (unsigned long)tino_span_length(row), (long)found->grid.width);
    return TINO_OK;
}

// A map that draws open ground with other characters, and has spaces only as a margin round them, is merely indented
// or has spaces at the ends of its lines.
static bool has_margin(const map *found) {
    reader from = found->rows;
    size_t indent = 0, width = 0;
    bool has_open_cell = false;
    for (tino_span line; take_line(&from, false, &line);) {
        tino_span row = tino_span_trimmed(line);
        if (tino_span_is_empty(row) && (width == 0 || tino_span_length(line) != indent + width))
            continue;
        if (width == 0) {
            indent = (size_t)(row.start - line.start);
            width = tino_span_length(row);
        }
        if ((size_t)(row.start - line.start) != indent || tino_span_length(row) != width ||
            memchr(row.start, ' ', width))
            return false;
        for (const char *at = row.start; at < row.end && !has_open_cell; at++)
            has_open_cell = found->legend[(unsigned char)*at] > 0;
    }
    return has_open_cell;
}

// Plain rows are as wide as the first that is not blank.
static tino_status measure_plain_width(map *found, tino_error *error) {
    reader from = found->rows;
    tino_span row;
    if (!take_row(found, &from, &row))
        return tino_fail_at(error, TINO_BAD_DATA, 1, "the map is empty");
    if (tino_span_length(row) > TINO_GRID_MAX_SIDE)
        return tino_fail_at(error, TINO_LIMIT, from.line, "this row is past the limit of %d cells", TINO_GRID_MAX_SIDE);
    found->grid.width = (int32_t)tino_span_length(row);
    return TINO_OK;
}

static tino_status check_rows(map *found, tino_error *error) {
    reader from = found->rows;
    int32_t count = 0, stated = found->grid.height;
    for (tino_span row; take_row(found, &from, &row);) {
        if (++count > stated && found->has_header)
            return tino_fail_at(error, TINO_BAD_DATA, from.line, "this row is past the map's height of %ld",
                                (long)stated);
        if (count > TINO_GRID_MAX_SIDE || count * found->grid.width > TINO_GRID_MAX_CELLS)
            return tino_fail_at(error, TINO_LIMIT, from.line, "this row is past the limit of %d rows and %d cells",
                                TINO_GRID_MAX_SIDE, TINO_GRID_MAX_CELLS);
        TINO_TRY(check_row(found, row, from.line, error));
    }
    if (count < stated)
        return tino_fail_at(error, TINO_BAD_DATA, from.line, "the map ends after %ld of its %ld rows", (long)count,
                            (long)stated);
    found->grid.height = count;
    return TINO_OK;
}

static tino_status fill(const map *found, tino_grid *grid, tino_error *error) {
    reader from = found->rows;
    tino_span row;
    for (int32_t y = 0; take_row(found, &from, &row); y++) {
        for (int32_t x = 0; x < found->grid.width; x++) {
            double factor = found->legend[(unsigned char)row.start[x]];
            if (factor != 1)
                TINO_TRY(factor == 0 ? tino_grid_block(grid, x, y, error) : tino_grid_set(grid, x, y, factor, error));
        }
    }
    grid->revision = 0;
    return TINO_OK;
}

static tino_status check_map(map *found, const tino_grid_map_desc *desc, tino_error *error) {
    TINO_TRY(tino_grid_check_desc(&(tino_grid_desc){ 1, 1, desc->moves, desc->corners }, error));
    TINO_TRY(make_legend(found, desc, error));
    if (memchr(found->rows.rest.start, 0, tino_span_length(found->rows.rest)))
        return tino_fail_at(error, TINO_BAD_DATA, 1, "this is not ASCII or UTF-8 text: it holds a zero byte");
    found->has_header = desc->needs_header || has_header(found->rows);
    bool space_is_named = desc->factors[' '] != 0 || found->legend[' '] == 0;
    found->padded = found->has_header || (!space_is_named && has_margin(found));
    TINO_TRY(found->has_header ? read_header(&found->rows, &found->grid, error) : measure_plain_width(found, error));
    return check_rows(found, error);
}

tino_status tino_grid_parse(const char *text, size_t length, const tino_grid_map_desc *desc, tino_grid **grid,
                            tino_error *error) {
    static const tino_grid_map_desc defaults = { 0 };
    desc = desc ? desc : &defaults;
    map found = { .grid = { .moves = desc->moves, .corners = desc->corners } };
    found.rows.rest = tino_span_of_file(text, length);
    *grid = NULL;
    TINO_TRY(check_map(&found, desc, error));
    TINO_TRY(tino_grid_create(&desc->allocator, &found.grid, grid, error));
    tino_status status = fill(&found, *grid, error);
    if (status != TINO_OK) {
        tino_grid_release(*grid);
        *grid = NULL;
    }
    return status;
}
