/* What a student's program printed, as blocks of numbers. Lines that are alike but for their
   numbers form a log; any other line is a block of one row. */
#ifndef CHECK_PRINTOUT_H
#define CHECK_PRINTOUT_H

#include "check/figures.h"
#include "table/table.h"

enum { PRINTOUT_MOST_COLUMNS = 3 * MAX_PARAMETERS };

struct printed_block {
    struct figure_row *rows;
    size_t count, columns;
    int counters[2];       /* the first columns of whole numbers that rise from row to row, or -1 */
    int epochs;            /* a column of whole numbers that rises only now and then, or -1 */
    uint64_t data_columns; /* a bit for each that repeats a column of the data */
};

struct printout {
    struct printed_block *items; /* the logs, and then the single rows; each in printed order */
    size_t count;
    bool is_suddenly_nan; /* it has nan, with no huge numbers on the way there */
    struct arena arena;   /* free it to free the printout */
};

/* Rows that only repeat `data`, which may be null, are left out. False if memory is short. */
bool printout_read(struct printout *printout, const char *text, const struct vocabulary *vocabulary,
                   const struct table *data);

/* Whether a column holds values, and no counter. */
bool printout_has_values(const struct printed_block *block, size_t column);

#endif
