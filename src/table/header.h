/* The line that names a table's columns, and how its names line up with them. */
#ifndef TABLE_HEADER_H
#define TABLE_HEADER_H

#include "table/body.h"

/* From worst to best. */
enum header_fit {
    HEADER_NONE,
    HEADER_WRONG_WIDTH, /* plainly a list of names, but not of as many as the rows have cells */
    HEADER_ADJUSTED,    /* fits without a label or comment sign, or after a column of row names */
    HEADER_EXACT,
};

struct header {
    enum header_fit fit;
    size_t line;
    bool has_numbers; /* so it could have been a row of data */
    size_t count;
    struct span names[MAX_COLUMNS];
    /* Of a header on two lines, such as names and units, the line not taken for the names. */
    const struct sample_row *other;
    struct sample_row uncommented; /* holds the names that were found in a comment */
};

/* The header points into the sample. Moves body->first if that row turns out to be the header.
   False if memory runs out. Call header_free either way. */
bool header_find(struct header *header, struct body *body, const struct sample *sample);
void header_free(struct header *header);

#endif
