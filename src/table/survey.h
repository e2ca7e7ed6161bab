/* What a column's cells have shown so far: its kind, and how its numbers are written. */
#ifndef TABLE_SURVEY_H
#define TABLE_SURVEY_H

#include "table/cell.h"
#include "table/source.h"

#include <math.h>

/* The first cell of some sort, to quote in a message. */
struct example {
    size_t line; /* 0 if there was none */
    char text[48];
};

/* The cells that hold, or imply, one of the two decimal marks. */
struct mark_examples {
    struct example certain, in_doubt;
};

/* Starts as {0}. */
struct survey {
    size_t numbers, texts;
    double first;
    bool varies;
    bool skips;        /* it does not count up by one */
    bool has_hundreds; /* some number of 100 or more has no mark */
    struct example unreadable, infinite;
    struct mark_examples point, comma;
    const char *sign;
    struct example with_sign, with_other_sign, without_sign;
    struct example grouped, bracketed;
};

/* `text` is the cell as written. */
void survey_add(struct survey *survey, const struct cell *cell, struct span text, size_t line);

/* Whether a number without trimmings would teach the survey nothing but its count. After the
   first few rows that is nearly always so. */
static inline bool survey_has_seen_like(const struct survey *survey, const struct decimal *number)
{
    const struct mark_examples *marked = number->mark == ',' ? &survey->comma : &survey->point;
    const struct example *alike = number->mark_in_doubt ? &marked->in_doubt : &marked->certain;
    bool seen = number->mark ? alike->line > 0 : survey->has_hundreds || fabs(number->value) < 100;
    return seen && survey->varies &&
           (survey->skips ||
            (!number->mark && number->value == survey->first + (double)survey->numbers)) &&
           survey->without_sign.line && isfinite(number->value);
}

/* `heading` is empty if the column has none. */
enum column_kind survey_kind(const struct survey *survey, const char *heading);

#endif
