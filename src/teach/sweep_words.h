/* What a sweep found, in words. Functions that take a text append sentences, a line each, with the
   most telling first. */
#ifndef TEACH_SWEEP_WORDS_H
#define TEACH_SWEEP_WORDS_H

#include "base/number.h"
#include "study/sweep.h"

/* "too slow", and a sentence on what it means. */
const char *sweep_grade_name(enum rating grade);
const char *sweep_grade_meaning(const struct sweep *sweep, enum rating grade);

/* A rate with all its digits, so that typing it gives the same run. */
struct numeral sweep_rate_numeral(double rate);

/* The rate to use. */
void sweep_recommend(const struct sweep *sweep, struct text *text);

/* What limits that rate, and what else to try. */
void sweep_advise(const struct sweep *sweep, struct text *text);

/* What became of one rate. */
void sweep_describe_trial(const struct sweep *sweep, const struct trial *trial, struct text *text);

enum sweep_column {
    SWEEP_RATE,
    SWEEP_LOSS,
    SWEEP_LOWEST,
    SWEEP_HIGHEST,
    SWEEP_EXCESS,
    SWEEP_NEAR_EPOCH,
    SWEEP_COLUMN_COUNT,
};

/* The table's numbers. The heading is null where a column does not apply to this sweep. */
const char *sweep_heading(const struct sweep *sweep, enum sweep_column column);
struct numeral sweep_cell(const struct sweep *sweep, const struct trial *trial,
                          enum sweep_column column, int digits);

/* How the search goes and what the columns hold. */
void sweep_explain_method(const struct sweep *sweep, struct text *text);

#endif
