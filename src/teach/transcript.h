/* The stepper as plain text. */
#ifndef TEACH_TRANSCRIPT_H
#define TEACH_TRANSCRIPT_H

#include "study/run.h"

/* The data, the settings and the listing. */
void transcript_opening(struct run *run, struct text *text);

/* A line of the listing, led by its update. */
void transcript_heading(const struct run *run, struct position at, struct text *text);

/* The line that a charted run has just run, with its working and a sentence. */
void transcript_line(const struct run *run, int digits, struct text *text);

#endif
