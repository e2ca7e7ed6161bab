/* Finds every number in a program's output, with its precision and its label. */
#ifndef CHECK_FIGURES_H
#define CHECK_FIGURES_H

#include "base/arena.h"
#include "check/label.h"

/* A number as it was printed. */
struct figure {
    double value;
    double rounding;       /* half a unit of its last digit */
    double least_rounding; /* the same, if its format has dropped final zeros */
    struct label label;
    uint32_t line;    /* from 1 */
    uint32_t context; /* a hash of the words and opening brackets just before it */
    bool whole;       /* it may be a counter: it is an integer, and not labelled as a value */
};

/* Figures that were printed together: at first, those of one line. */
struct figure_row {
    struct figure *figures;
    size_t count;
    uint64_t shape; /* equal for rows that are alike but for their numbers */
    bool has_words;
    bool has_others; /* it also had numbers with LABEL_OTHER, which are left out */
};

struct figure_rows {
    struct figure_row *items; /* their figures follow each other in one array */
    size_t count;
};

struct figure_rows figures_scan(const char *printed, const struct vocabulary *vocabulary,
                                struct arena *arena);

/* Whether it has so few digits that it may have been typed into the program. */
bool figure_looks_typed(const struct figure *figure);

#endif
