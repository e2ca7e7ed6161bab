/* Where a table lies in a file, as one dialect reads a sample of it. */
#ifndef TABLE_LAYOUT_H
#define TABLE_LAYOUT_H

#include "table/record.h"

/* From worst to best. */
enum header_fit {
    HEADER_NONE,
    HEADER_WRONG_WIDTH, /* plainly a list of names, but not of as many as the rows have cells */
    HEADER_ADJUSTED,    /* fits without a label or comment sign, or after a column of row names */
    HEADER_EXACT,
};

/* The records and their cells are valid until the input is read again. */
struct table_layout {
    struct dialect dialect;
    const struct record *start, *end; /* of the sample */
    const struct record *first;       /* the first row of data */

    size_t width;  /* of most rows; 0 if the sample has no numbers */
    size_t filled; /* the width without columns at the end that are empty throughout */
    size_t rows;   /* how many rows have that width and a number */
    bool numeric[MAX_COLUMNS];
    size_t numeric_count;
    bool all_numeric; /* no column holds text */

    enum header_fit fit;
    struct record header; /* all 0 if there is none */
    bool skips_row_names; /* the header has no name for the first column */
};

/* Finds the best layout. `delimiter` is 0 if any will do. */
bool layout_find(struct table_layout *layout, struct record_reader *reader, char delimiter);

/* Its last step, which moves `first` on if that row turns out to be the header. */
void layout_find_header(struct table_layout *layout);

/* How many of a row's cells in the numeric columns are of the given kind. */
size_t layout_count(const struct table_layout *layout, const struct record *row,
                    enum cell_kind kind);

#endif
