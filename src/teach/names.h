/* What methods, mistakes and runs are called. */
#ifndef TEACH_NAMES_H
#define TEACH_NAMES_H

#include "study/comparison.h"

/* "BGD", "SGD" or "Mini-batch". */
const char *names_method(enum method method);

/* A sentence of under 76 columns on what the mistake does. */
const char *names_mistake(enum mistake mistake);

/* Appends "SGD", or "SGD + Adam". */
void names_run(const struct run *run, struct text *text);

/* Appends what sets one run of a comparison apart, such as "SGD" or "rate 0.05". */
void names_compared_run(const struct comparison *comparison, size_t index, struct text *text);

/* The last part of a data set's path; "stdin" for standard input. Not yet printable. */
const char *names_data(const struct table *table);

#endif
