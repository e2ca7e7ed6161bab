/* A run's results as text for people. */
#ifndef TEACH_REPORT_H
#define TEACH_REPORT_H

#include "study/comparison.h"

enum { REPORT_WIDTH = 79, REPORT_DIGITS = 7 };

/* The fitted model and the exact one in real units, a line each, where they can be written. */
void report_equations(const struct run *run, int digits, struct text *text);

/* Sentences on the accuracy and the test loss, where they apply. */
void report_quality(const struct run *run, int digits, struct text *text);

/* A sentence on the rate limit, if there is one. */
void report_rate_limit(const struct run *run, int digits, struct text *text);

/* A few lines on where a run stands. */
void report_summary(const struct run *run, int digits, struct text *text);

/* The data, and every setting that affects the numbers; of several runs, those that they share. */
void report_opening(const struct comparison *runs, struct text *text);

/* The whole report of a finished run: data, settings, parameters and verdict. */
void report_result(struct run *run, int digits, struct text *text);

/* A paragraph for each run that has diverged, or has left a function's domain. */
void report_comparison_endings(const struct comparison *comparison, struct text *text);

/* Runs sentences, a line each, together as a wrapped paragraph. */
void report_paragraph(const char *sentences, struct text *text);

#endif
