// From rows of text to a table: finding the header, checking the rows, and telling what each column holds.
#include "tino/learn_formats.h"

#include "base/error.h"
#include "base/names.h"
#include "base/reading.h"
#include "formats/csv.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLED_ROWS = 200,
    MOST_COLUMNS = TINO_LEARN_MAX_ATTRIBUTES + 1,
    GROUP_DIGITS = 3,
    LONGEST_GROUPED_NUMBER = 64,
};

static const char DIGITS[] = "0123456789";

// The ways in which every cell of a column can be read.
typedef struct {
    uint32_t place; ///< in the CSV's rows
    bool as_booleans, with_point, with_comma;
    bool as_either;        ///< each cell is a number, with one decimal mark or the other
    uint32_t first_marked; ///< the first CSV row that has a point or a comma; 0 if none has
} table_column;

struct tino_table {
    tino_allocator allocator;
    tino_csv *csv;
    uint32_t header;
    TINO_ARRAY(uint32_t) rows; ///< of the CSV
    TINO_ARRAY(table_column) columns;
};

// Cells ---------------------------------------------------------------------------------------------------------------

static bool is_missing(const char *cell) {
    return cell[0] == '\0' || (cell[0] == '?' && cell[1] == '\0');
}

// The length of the grouping mark at `at`, or 0. Many locales group with a space, which may be a no-break one.
static size_t mark_length(const char *at, char grouping) {
    static const char *const SPACES[] = { " ", "\xC2\xA0", "\xE2\x80\xAF" };
    for (size_t i = 0; i < TINO_COUNT_OF(SPACES); i++) {
        if (strncmp(at, SPACES[i], strlen(SPACES[i])) == 0)
            return strlen(SPACES[i]);
    }
    return *at == grouping;
}

// Copies a number such as -1,234,567.5 without its grouping marks. False if they are not at every third digit.
static bool ungroup(const char *cell, char grouping, char plain[LONGEST_GROUPED_NUMBER]) {
    const char *digits = cell + (*cell == '-' || *cell == '+');
    size_t leading = strspn(digits, DIGITS);
    if (leading == 0 || leading > GROUP_DIGITS || *digits == '0' || strlen(cell) >= LONGEST_GROUPED_NUMBER)
        return false;
    const char *rest = digits + leading;
    size_t length = (size_t)(rest - cell), mark = mark_length(rest, grouping);
    memcpy(plain, cell, length);
    const char *first_mark = rest;
    while (mark > 0 && strncmp(rest, first_mark, mark) == 0 && strspn(rest + mark, DIGITS) == GROUP_DIGITS) {
        memcpy(plain + length, rest + mark, GROUP_DIGITS);
        length += GROUP_DIGITS;
        rest += mark + GROUP_DIGITS;
    }
    memcpy(plain + length, rest, strlen(rest) + 1);
    return !strchr(rest, grouping) && !strpbrk(rest, "eE");
}

static bool read_number(const char *cell, char decimal_mark, double *number) {
    const char *unsigned_cell = cell + (*cell == '-' || *cell == '+');
    if (tino_is_word(unsigned_cell, "inf") || tino_is_word(unsigned_cell, "infinity")) {
        *number = *cell == '-' ? -INFINITY : INFINITY;
        return true;
    }
    char grouping = decimal_mark == '.' ? ',' : '.', plain[LONGEST_GROUPED_NUMBER];
    if (!strchr(cell, grouping) && tino_csv_number(cell, number))
        return true;
    return ungroup(cell, grouping, plain) && tino_csv_number(plain, number);
}

// The header and the rows ---------------------------------------------------------------------------------------------

// The width that most of the first rows use; the larger of a tie.
static uint32_t usual_width(const tino_csv *csv) {
    uint32_t widths[SAMPLED_ROWS], sampled = 0;
    for (; sampled < SAMPLED_ROWS && sampled < tino_csv_rows(csv); sampled++)
        widths[sampled] = tino_csv_used_width(csv, sampled);
    uint32_t usual = 0, most_rows = 0;
    for (uint32_t i = 0; i < sampled; i++) {
        uint32_t rows = 0;
        for (uint32_t other = 0; other < sampled; other++)
            rows += widths[other] == widths[i];
        if (widths[i] > 1 && (rows > most_rows || (rows == most_rows && widths[i] > usual))) {
            usual = widths[i];
            most_rows = rows;
        }
    }
    return usual;
}

static uint32_t filled_cells(const tino_csv *csv, uint32_t row) {
    uint32_t filled = 0;
    for (uint32_t column = 0; column < tino_csv_width(csv, row); column++)
        filled += *tino_csv_cell(csv, row, column) != '\0';
    return filled;
}

// A row of names shares none with the rows under it.
static bool looks_like_data(const tino_csv *csv, uint32_t candidate) {
    for (uint32_t row = candidate + 1; row < tino_csv_rows(csv) && row < candidate + SAMPLED_ROWS; row++) {
        for (uint32_t column = 0; column < tino_csv_width(csv, row); column++) {
            const char *cell = tino_csv_cell(csv, row, column);
            if (*cell && strcmp(cell, tino_csv_cell(csv, candidate, column)) == 0)
                return true;
        }
    }
    return false;
}

// A title fills at most half of the table's width. So may a header that lacks names, which is told by the data under
// it, and kept so that the error is about that.
static uint32_t find_header(const tino_csv *csv) {
    uint32_t width = usual_width(csv), row = 0;
    while (row + 1 < tino_csv_rows(csv) && filled_cells(csv, row) <= width / 2)
        row++;
    return row > 0 && filled_cells(csv, row - 1) > 1 && looks_like_data(csv, row) ? row - 1 : row;
}

static bool repeats_header(const tino_table *table, uint32_t row) {
    for (uint32_t column = 0; column < tino_csv_width(table->csv, row); column++) {
        if (strcmp(tino_csv_cell(table->csv, row, column), tino_csv_cell(table->csv, table->header, column)) != 0)
            return false;
    }
    return true;
}

static tino_status list_rows(tino_table *table, tino_error *error) {
    const tino_csv *csv = table->csv;
    uint32_t named = tino_csv_used_width(csv, table->header);
    for (uint32_t row = table->header + 1; row < tino_csv_rows(csv); row++) {
        uint32_t cells = tino_csv_width(csv, row) < named ? tino_csv_width(csv, row) : tino_csv_used_width(csv, row);
        if (tino_csv_width(csv, row) < named || cells > named)
            return tino_fail_at(error, TINO_BAD_DATA, tino_csv_line(csv, row),
                                "this row has %u cell%s, but the header on line %d names %u", (unsigned)cells,
                                cells == 1 ? "" : "s", tino_csv_line(csv, table->header), (unsigned)named);
        if (!repeats_header(table, row) && !TINO_PUSH(&table->allocator, &table->rows, row))
            return tino_no_memory(error);
    }
    return TINO_OK;
}

static bool column_is_empty(const tino_table *table, uint32_t place) {
    for (uint32_t i = 0; i < table->rows.count; i++) {
        if (*tino_csv_cell(table->csv, table->rows.items[i], place))
            return false;
    }
    return true;
}

static tino_status add_column(tino_table *table, tino_names *names, uint32_t place, tino_error *error) {
    const char *name = tino_csv_cell(table->csv, table->header, place);
    int line = tino_csv_line(table->csv, table->header);
    if (*name == '\0' && column_is_empty(table, place))
        return TINO_OK;
    if (*name == '\0')
        return tino_fail_at(error, TINO_BAD_DATA, line, "column %u has values but no name", (unsigned)place + 1);
    if (tino_names_find(names, name, strlen(name)) != TINO_NO_NAME)
        return tino_fail_at(error, TINO_BAD_DATA, line, "two columns are named '%.200s'; is this line the header?",
                            name);
    if (table->columns.count == MOST_COLUMNS)
        return tino_fail_at(error, TINO_LIMIT, line, "there are more columns than the limit of %d", MOST_COLUMNS);
    table_column column = { place, .as_booleans = true, .with_point = true, .with_comma = true, .as_either = true };
    bool added = tino_names_add(names, name, strlen(name)) != TINO_NO_NAME &&
                 TINO_PUSH(&table->allocator, &table->columns, column);
    return added ? TINO_OK : tino_no_memory(error);
}

static tino_status list_columns(tino_table *table, tino_error *error) {
    tino_names names = { .arena.allocator = table->allocator };
    tino_status status = TINO_OK;
    uint32_t named = tino_csv_used_width(table->csv, table->header);
    for (uint32_t place = 0; place < named && status == TINO_OK; place++)
        status = add_column(table, &names, place, error);
    tino_names_free(&names);
    return status;
}

// What the columns hold -----------------------------------------------------------------------------------------------

static void consider_cell(table_column *column, uint32_t row, const char *cell) {
    if (is_missing(cell))
        return;
    column->as_booleans = column->as_booleans && (tino_is_word(cell, "true") || tino_is_word(cell, "false"));
    if (!column->as_either)
        return;
    double number;
    bool marked = strpbrk(cell, ".,") != NULL;
    bool with_point = read_number(cell, '.', &number);
    bool with_comma = marked ? read_number(cell, ',', &number) : with_point;
    column->with_point &= with_point;
    column->with_comma &= with_comma;
    column->as_either = with_point || with_comma;
    if (marked && column->first_marked == 0)
        column->first_marked = row;
}

// The mark of the columns that leave no doubt, or 0 if there are none or they disagree.
static char evident_mark(const tino_table *table) {
    bool point = false, comma = false;
    for (uint32_t i = 0; i < table->columns.count; i++) {
        point |= table->columns.items[i].with_point && !table->columns.items[i].with_comma;
        comma |= table->columns.items[i].with_comma && !table->columns.items[i].with_point;
    }
    if (point == comma)
        return 0;
    return point ? '.' : ',';
}

// Leaves a column of numbers with one way to read it. `mark` is the file's, or 0 if that is not known.
static tino_status settle_mark(const tino_table *table, table_column *column, char mark, tino_error *error) {
    if (!column->as_either || column->first_marked == 0 || column->with_point != column->with_comma)
        return TINO_OK;
    const char *name = tino_csv_cell(table->csv, table->header, column->place);
    const char *cell = tino_csv_cell(table->csv, column->first_marked, column->place);
    int line = tino_csv_line(table->csv, column->first_marked);
    if (!column->with_point)
        return tino_fail_at(error, TINO_BAD_DATA, line,
                            "column '%.200s' has '%.50s' here, and the other decimal mark further down", name, cell);
    char usual = tino_csv_separator(table->csv) == ';' ? ',' : '.';
    if (!mark && !strchr(cell, usual))
        return tino_fail_at(error, TINO_BAD_DATA, line,
                            "'%.50s' in column '%.200s' may be a fraction or thousands; "
                            "name the decimal mark with the option 'decimal'",
                            cell, name);
    column->with_point = (mark ? mark : usual) == '.';
    column->with_comma = !column->with_point;
    return TINO_OK;
}

static tino_status classify_columns(tino_table *table, char mark, tino_error *error) {
    for (uint32_t i = 0; i < table->rows.count; i++) {
        uint32_t row = table->rows.items[i];
        for (uint32_t column = 0; column < table->columns.count; column++)
            consider_cell(&table->columns.items[column], row,
                          tino_csv_cell(table->csv, row, table->columns.items[column].place));
    }
    if (!mark)
        mark = evident_mark(table);
    for (uint32_t column = 0; column < table->columns.count; column++)
        TINO_TRY(settle_mark(table, &table->columns.items[column], mark, error));
    return TINO_OK;
}

// The table -----------------------------------------------------------------------------------------------------------

static tino_status read_table(tino_table *table, const char *bytes, size_t length, char mark, tino_error *error) {
    if (mark != 0 && mark != '.' && mark != ',')
        return tino_fail(error, TINO_MISUSE, "the decimal mark must be '.' or ','");
    TINO_TRY(tino_csv_parse(bytes, length, &(tino_csv_desc){ .allocator = table->allocator }, &table->csv, error));
    if (tino_csv_rows(table->csv) == 0)
        return tino_fail(error, TINO_BAD_DATA, "the table is empty");
    table->header = find_header(table->csv);
    TINO_TRY(list_rows(table, error));
    TINO_TRY(list_columns(table, error));
    return classify_columns(table, mark, error);
}

tino_status tino_table_parse(const char *bytes, size_t length, const tino_table_desc *desc, tino_table **table,
                             tino_error *error) {
    tino_table_desc options = desc ? *desc : (tino_table_desc){ 0 };
    *table = tino_alloc(&options.allocator, 1, sizeof **table);
    if (!*table)
        return tino_no_memory(error);
    (*table)->allocator = options.allocator;
    tino_status status = read_table(*table, bytes, length, options.decimal_mark, error);
    if (status != TINO_OK) {
        tino_table_destroy(*table);
        *table = NULL;
    }
    return status;
}

void tino_table_destroy(tino_table *table) {
    if (!table)
        return;
    tino_csv_destroy(table->csv);
    tino_free(&table->allocator, table->rows.items);
    tino_free(&table->allocator, table->columns.items);
    tino_free(&table->allocator, table);
}

uint32_t tino_table_rows(const tino_table *table) {
    return table->rows.count;
}

uint32_t tino_table_columns(const tino_table *table) {
    return table->columns.count;
}

const char *tino_table_name(const tino_table *table, uint32_t column) {
    TINO_ASSERT(column < table->columns.count);
    return tino_csv_cell(table->csv, table->header, table->columns.items[column].place);
}

tino_datum tino_table_cell(const tino_table *table, uint32_t row, uint32_t column) {
    TINO_ASSERT(row < table->rows.count && column < table->columns.count);
    const table_column *holds = &table->columns.items[column];
    const char *cell = tino_csv_cell(table->csv, table->rows.items[row], holds->place);
    double number;
    if (is_missing(cell))
        return (tino_datum){ 0 };
    if (holds->as_booleans)
        return tino_datum_boolean(tino_is_word(cell, "true"));
    if (holds->as_either && read_number(cell, holds->with_point ? '.' : ',', &number))
        return tino_datum_number(number);
    return tino_datum_string(cell);
}

// Examples ------------------------------------------------------------------------------------------------------------

static tino_status find_column(const tino_table *table, const char *name, uint32_t *column, tino_error *error) {
    tino_hint hint = { .wrong = name };
    for (*column = 0; *column < table->columns.count; ++*column) {
        if (strcmp(tino_table_name(table, *column), name) == 0)
            return TINO_OK;
        tino_hint_offer(&hint, tino_table_name(table, *column));
    }
    return tino_fail(error, TINO_NOT_FOUND, "no column is named '%.200s'%s", name, tino_hint_text(&hint));
}

static tino_status fill_examples(const tino_table *table, uint32_t target, tino_arena *arena, tino_examples **examples,
                                 tino_error *error) {
    uint32_t count = table->columns.count - 1;
    tino_attribute *attributes = tino_arena_alloc(arena, count, sizeof *attributes);
    tino_datum *values = tino_arena_alloc(arena, count, sizeof *values);
    if (!attributes || !values)
        return tino_no_memory(error);
    for (uint32_t i = 0; i < count; i++)
        attributes[i].name = tino_table_name(table, i + (i >= target));
    tino_schema schema = { attributes, count, tino_table_name(table, target) };
    TINO_TRY(tino_examples_create(&table->allocator, &schema, examples, error));
    for (uint32_t row = 0; row < table->rows.count; row++) {
        for (uint32_t i = 0; i < count; i++)
            values[i] = tino_table_cell(table, row, i + (i >= target));
        tino_datum label = tino_table_cell(table, row, target);
        if (label.type != TINO_DATUM_MISSING)
            TINO_TRY(tino_examples_add(*examples, values, label, 1, error));
    }
    return TINO_OK;
}

tino_status tino_table_examples(const tino_table *table, const char *target, tino_examples **examples,
                                tino_error *error) {
    *examples = NULL;
    uint32_t column;
    TINO_TRY(find_column(table, target, &column, error));
    tino_arena arena = { .allocator = table->allocator };
    tino_status status = fill_examples(table, column, &arena, examples, error);
    tino_arena_free(&arena);
    if (status != TINO_OK) {
        tino_examples_destroy(*examples);
        *examples = NULL;
    }
    return status;
}
