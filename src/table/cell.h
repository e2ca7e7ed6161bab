/* What one cell holds, and what its spelling says about the column's decimal mark. */
#ifndef TABLE_CELL_H
#define TABLE_CELL_H

#include "table/decimal.h"

#include <math.h>

enum cell_kind { CELL_EMPTY, CELL_MISSING, CELL_NUMBER, CELL_TEXT };

struct cell {
    enum cell_kind kind;
    /* The rest is for numbers, which may be infinite. `number.mark` is the decimal mark, written
       or implied: 1,234,567 implies a point. A mark in doubt has been read as a decimal mark. */
    struct decimal number;
    const char *sign; /* a currency or percent sign, or null; equal signs have equal pointers */
    bool grouped;     /* thousands separators were removed */
    bool bracketed;   /* (5) was read as -5 */
};

void cell_read(struct span text, struct cell *cell);
enum cell_kind cell_kind_of(struct span text);

/* Whether the cell's mark separates thousands, in a column whose decimal mark is `mark`. */
static inline bool cell_mark_is_thousands(const struct cell *cell, char mark)
{
    return cell->number.mark != mark && cell->number.mark_in_doubt;
}

/* The number, in a column whose decimal mark is `mark`. */
static inline double cell_value(const struct cell *cell, char mark)
{
    /* A number in doubt has at most six digits, so rounding restores them exactly. */
    return cell_mark_is_thousands(cell, mark) ? round(cell->number.value * 1000)
                                              : cell->number.value;
}

bool cell_sign_is_percent(const char *sign);

/* Whether it is the sign of a currency whose users do not write decimal commas. */
bool cell_sign_goes_with_point(const char *sign);

#endif
