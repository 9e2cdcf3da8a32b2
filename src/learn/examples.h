// A table of examples, stored by column.
#ifndef TINO_LEARN_EXAMPLES_H
#define TINO_LEARN_EXAMPLES_H

#include "learn/datum.h"

/// A column holds `numbers` until it meets a value that is not one, and `codes` from then on.
typedef struct {
    bool numeric;
    double *numbers; ///< NaN is missing
    uint32_t *codes; ///< a number in `values`, plus one; 0 is missing
    tino_datum_set values;
} tino_column;

struct tino_examples {
    tino_arena arena;
    tino_schema schema;
    tino_column *columns;
    tino_datum_set labels;
    uint16_t *row_labels; ///< numbers in `labels`
    double *weights;
    bool weighted; ///< some weight is not 1
    uint32_t count, capacity;
};

tino_datum tino_examples_value(const tino_examples *examples, uint32_t row, uint32_t attribute);

#endif
