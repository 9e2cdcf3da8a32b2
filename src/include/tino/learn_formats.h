/// Decision trees' files: tables of examples from CSV, and trees and learners as JSON. In libtino-formats.
#ifndef TINO_LEARN_FORMATS_H
#define TINO_LEARN_FORMATS_H

#include "tino/learn.h"

#ifdef __cplusplus
extern "C" {
#endif

// Tables --------------------------------------------------------------------------------------------------------------
// Cells may be separated by commas, semicolons or tabs, and quoted. The first row names the columns; a title above it
// is skipped. `?` and an empty cell are missing values. A column holds numbers if every other cell is one, booleans if
// every other cell is `true` or `false` in any letter case, and otherwise strings.

/// Named columns of values. It keeps no pointer to the bytes that it was read from.
typedef struct tino_table tino_table;

/// How to read a table.
typedef struct {
    tino_allocator allocator;
    /// '.' or ','; the other may group thousands. 0 takes it from the file, and refuses one that leaves it in doubt.
    char decimal_mark;
} tino_table_desc;

/// Reads `length` bytes into a `*table` that the caller destroys; NULL on failure. `desc` may be NULL. An error names
/// its line.
TINO_API tino_status tino_table_parse(const char *bytes, size_t length, const tino_table_desc *desc, tino_table **table,
                                      tino_error *error);

/// `table` may be NULL.
TINO_API void tino_table_destroy(tino_table *table);

/// How many rows lie under the header, and how many columns there are. Both count from 0.
TINO_API uint32_t tino_table_rows(const tino_table *table);
TINO_API uint32_t tino_table_columns(const tino_table *table);

/// A column's name, borrowed from `table`.
TINO_API const char *tino_table_name(const tino_table *table, uint32_t column);

/// A cell's value. A string is borrowed from `table`.
TINO_API tino_datum tino_table_cell(const tino_table *table, uint32_t row, uint32_t column);

/// Makes examples whose labels are the column `target`, and whose attributes are all the others. Rows with no label
/// are left out. The examples use the table's allocator, and may outlive it. The caller destroys them.
TINO_API tino_status tino_table_examples(const tino_table *table, const char *target, tino_examples **examples,
                                         tino_error *error);

// Saving --------------------------------------------------------------------------------------------------------------
// The JSON has a version. Every value comes back exactly, infinities and strings that are not UTF-8 included. jansson's
// own short-lived memory does not come from the allocator.

/// Each appends to `text`. A learner's text has its options and the examples that it remembers.
TINO_API tino_status tino_tree_save(const tino_tree *tree, tino_text *text, tino_error *error);
TINO_API tino_status tino_learner_save(const tino_learner *learner, tino_text *text, tino_error *error);

/// What a text held. On success one of the two is set, and the caller destroys it.
typedef struct {
    tino_tree *tree;
    tino_learner *learner;
} tino_learn_restored;

/// Reads `length` bytes that either function above wrote. `allocator` may be NULL.
TINO_API tino_status tino_learn_restore(const tino_allocator *allocator, const char *bytes, size_t length,
                                        tino_learn_restored *restored, tino_error *error);

#ifdef __cplusplus
}
#endif

#endif
