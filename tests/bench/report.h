/* The benchmark's output: tables of figures as they come, and at the end each target beside its
   measurement. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "base/text.h"

struct report {
    struct text targets;
};

/* A table is a title, and then rows: a label, cells and an end. A NAN shows as a dash. */
void report_title(const char *title);
void report_label(const char *label);
void report_word(const char *word);
void report_number(double value);
void report_pair(double first, double second);
void report_end(void);

/* A measurement that should be at most `limit`. */
void report_limit(struct report *report, const char *work, double value, double limit,
                  const char *unit);

struct rival {
    const char *name;
    double value;  /* NAN if it is not installed */
    double factor; /* how many times faster gdtutor should be */
};

void report_race(struct report *report, const char *work, double value, const char *unit,
                 struct rival rival);

void report_finish(struct report *report);

#endif
