/* What the numbers of the line that has just run mean. */
#ifndef TEACH_COMMENTARY_H
#define TEACH_COMMENTARY_H

#include "study/run.h"

/* Appends sentences about a charted run, a line each, with the most telling first: a small panel
   shows only as many as fit. Of several features, they speak of `feature`. */
void commentary_write(const struct run *run, int digits, size_t feature, struct text *text);

#endif
