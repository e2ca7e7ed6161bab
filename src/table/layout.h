/* How a file lays out its table: the delimiter, the first row and the names of the columns. */
#ifndef TABLE_LAYOUT_H
#define TABLE_LAYOUT_H

#include "table/record.h"
#include "table/source.h"

struct layout_column {
    char *heading; /* printable; empty if the file gives none */
    char *alias;   /* from the other line of a two-line header, or null */
    bool numeric;  /* in the first rows; this only tells rows from prose */
};

struct layout {
    struct dialect dialect;
    size_t width;
    struct layout_column *columns;
    size_t header_line; /* 0 if there is no header */
    bool header_has_numbers;
    size_t first_line; /* of the data */
};

/* Looks at the start of the input. Call layout_free whether or not this succeeds. */
bool layout_find(struct layout *layout, struct input *input, const struct source_options *options,
                 const struct progress *progress, struct error *error);
void layout_free(struct layout *layout);

#endif
