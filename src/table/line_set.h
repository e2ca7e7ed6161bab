/* Lines of a file that a note will list. */
#ifndef TABLE_LINE_SET_H
#define TABLE_LINE_SET_H

#include "base/text.h"

/* Starts as {0}. */
struct line_set {
    size_t count, first, last;
    char list[160]; /* the first few ranges, such as "3, 7-9, 12" */
    size_t ranges;
    size_t range_first, range_offset; /* the last range's first line, and its place in the list */
};

void line_set_add(struct line_set *set, size_t first, size_t last);

/* Unless the set is empty, appends the sentence for one line or for many, with the list as %s. */
void line_set_note(const struct line_set *set, struct text *notes, const char *one,
                   const char *many);

#endif
