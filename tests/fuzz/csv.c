// Any bytes as CSV, with and without comments. A number must read as `strtod` reads it.
#include "formats/csv.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    tino_csv *csv;
    if (tino_csv_parse((const char *)data, size, &(tino_csv_desc){ .comments = size % 2 }, &csv, NULL) != TINO_OK)
        return 0;
    for (uint32_t row = 0; row < tino_csv_rows(csv); row++) {
        for (uint32_t column = 0, width = tino_csv_used_width(csv, row); column < width; column++) {
            const char *cell = tino_csv_cell(csv, row, column);
            double number;
            if (tino_csv_number(cell, &number) && !strchr(cell, ',') && number != strtod(cell, NULL))
                abort();
        }
    }
    tino_csv_destroy(csv);
    return 0;
}
