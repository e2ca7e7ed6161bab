/* One pass over a table's rows, leaving out the titles, comments and footnotes around them. */
#ifndef TABLE_ROWS_H
#define TABLE_ROWS_H

#include "table/layout.h"
#include "table/tally.h"

struct rows {
    const struct layout *layout;
    struct lines lines;
    struct record *record; /* the current row, padded with empty cells to the table's width */
    size_t count;          /* of rows so far */
    struct tally above, below, comments, repeated_headers;
    size_t last_above;
    char first_below[48]; /* how the text under the table begins */
};

/* Call rows_close whether or not this succeeds. */
bool rows_open(struct rows *rows, struct input *input, const struct layout *layout,
               const char *encoding, const struct progress *progress, struct error *error);
void rows_close(struct rows *rows);

/* False at the end, or on failure, which sets rows->lines.failed. */
bool rows_next(struct rows *rows);

/* Fails because the current row has more or fewer cells than the table has columns. */
bool rows_fail_width(struct rows *rows);

/* Says which lines were left out. */
void rows_add_notes(const struct rows *rows, struct text *notes);

#endif
