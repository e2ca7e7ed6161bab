/* A plain decimal numeral as the nearest double: what strtod gives, several times faster. */
#ifndef TABLE_DECIMAL_H
#define TABLE_DECIMAL_H

#include "table/span.h"

enum { MAX_NUMERAL_BYTES = 512 };

struct decimal {
    double value;
    int last_place; /* the power of ten of the last digit: -3 for 1.250, 5 for 3e5 */
    char mark;      /* the '.' or ',' in it, or 0 */
    /* Whether the mark could separate thousands, as in 1.234 but not in 0.234 or 1.23. */
    bool mark_in_doubt;
};

/* Reads [sign] digits [mark digits] [exponent] from the start of `text`, where the mark is '.' or
   `other_mark`. Returns where the numeral ends, or null if there is none. */
const char *decimal_read(struct span text, char other_mark, struct decimal *decimal);

#endif
