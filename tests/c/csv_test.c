#include "formats/csv.h"
#include "test.h"

#include <string.h>

// Whether `text` reads as `expected`, which has a bar after each cell and a slash after each row.
static bool reads_as(const char *text, bool comments, const char *expected) {
    tino_csv *csv;
    CHECK(tino_csv_parse(text, strlen(text), &(tino_csv_desc){ .comments = comments }, &csv, NULL) == TINO_OK);
    tino_text shown = { 0 };
    tino_text_add(&shown, "", 0);
    for (uint32_t row = 0; row < tino_csv_rows(csv); row++) {
        for (uint32_t column = 0; column < tino_csv_width(csv, row); column++)
            tino_text_format(&shown, "%s|", tino_csv_cell(csv, row, column));
        tino_text_add(&shown, "/", 1);
    }
    bool same = strcmp(shown.data, expected) == 0;
    tino_text_free(&shown);
    tino_csv_destroy(csv);
    return same;
}

static int failing_line(const char *text) {
    tino_csv *csv;
    tino_error error;
    CHECK(tino_csv_parse(text, strlen(text), NULL, &csv, &error) == TINO_BAD_DATA && !csv);
    return error.line;
}

TEST(csv_reads_each_form_alike) {
    const char *forms[] = {
        "a,b\n1,2\n",
        "a;b\r\n1;2",
        "a\tb\r1\t2\r",
        "\xEF\xBB\xBF\"a\",\"b\"\n1,2\n",
        "\n a , b \n,\n\n1,\" 2 \"\n",
        "sep=;\na;b\n1;2\n",
        "a,\tb\t\n1\t,2\t\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        CHECK(reads_as(forms[i], false, "a|b|/1|2|/"));
    CHECK(reads_as("", false, ""));
    CHECK(reads_as("a\tb\tc\n\t\t3\n", false, "a|b|c|/||3|/"));
}

TEST(csv_tells_separators_from_text) {
    CHECK(reads_as("1,5;2,5\n3,5;4,5\n", false, "1,5|2,5|/3,5|4,5|/"));
    CHECK(reads_as("Laps, 2024\nx;y\n1,5;2\n", false, "Laps, 2024|/x|y|/1,5|2|/"));
    CHECK(reads_as("tags,n\na;b,1\nc;d,2\n", false, "tags|n|/a;b|1|/c;d|2|/"));
    CHECK(reads_as("\"a;b\",\"say \"\"c\"\"\"\n", false, "a;b|say \"c\"|/"));
}

TEST(csv_drops_comments_only_when_asked) {
    CHECK(reads_as("# x; \"y\n1,2\n", true, "1|2|/"));
    CHECK(reads_as("#,x\n1,2\n", false, "#|x|/1|2|/"));
    CHECK(reads_as("\"a\n#b\",c\n", true, "a\n#b|c|/"));
}

TEST(csv_counts_lines) {
    const char text[] = "\r\na,\"b\r\nc\"\r\n\r\n1,,\r\n";
    tino_csv *csv;
    CHECK(tino_csv_parse(text, strlen(text), NULL, &csv, NULL) == TINO_OK);
    CHECK(tino_csv_line(csv, 0) == 2 && tino_csv_line(csv, 1) == 5);
    CHECK(tino_csv_width(csv, 1) == 3 && tino_csv_used_width(csv, 1) == 1);
    CHECK(strcmp(tino_csv_cell(csv, 1, 7), "") == 0);
    tino_csv_destroy(csv);
    CHECK(failing_line("a,b\n1,\"2\n3,4\n") == 2);
    CHECK(failing_line("a,b\n\n\"1\"x,2\n") == 3);
    CHECK(tino_csv_parse("a\0,\0", 4, NULL, &csv, NULL) == TINO_BAD_DATA);
}

TEST(csv_reads_numbers) {
    double number;
    CHECK(tino_csv_number("-1.25", &number) && number == -1.25);
    CHECK(tino_csv_number("0,1", &number) && number == 0.1);
    CHECK(tino_csv_number("+,5E+2", &number) && number == 50);
    CHECK(tino_csv_number("1.0000000000000002", &number) && number == 1 + 0x1p-52);
    const char *others[] = { "", "-", ".", "1e", "e5", "1.2.3", "1,234.5", "0x10", "nan", "inf", "1e999", "5more" };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        CHECK(!tino_csv_number(others[i], &number));
}

static tino_status read_a_table(tino_allocator allocator) {
    const char text[] = "a,b\n\n1,2\n3,4\n5,6\n7,8\n9,10\n";
    tino_csv *csv;
    tino_status status = tino_csv_parse(text, strlen(text), &(tino_csv_desc){ .allocator = allocator }, &csv, NULL);
    tino_csv_destroy(csv);
    return status;
}

TEST(csv_survives_each_failed_allocation) {
    test_each_allocation(read_a_table);
}
