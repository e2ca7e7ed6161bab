/* A count of lines that met the same fate, remembering the first few for a note. */
#ifndef TABLE_TALLY_H
#define TABLE_TALLY_H

#include "base/text.h"

enum { TALLY_RANGES = 8 };

/* Starts as {0}. */
struct tally {
    size_t count;
    struct {
        size_t first, last;
    } ranges[TALLY_RANGES];
    size_t range_count;
    bool overflowed;
};

void tally_add(struct tally *tally, size_t line);

/* Such as "3, 7-9, 12". */
struct line_list {
    char text[TALLY_RANGES * 24];
};

struct line_list tally_list(const struct tally *tally);

#endif
