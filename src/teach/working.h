/* The working: a line of the listing with its numbers put in. */
#ifndef TEACH_WORKING_H
#define TEACH_WORKING_H

#include "study/run.h"
#include "teach/formula.h"

/* The line that a charted run has just run. */
struct step working_step(const struct run *run);

/* Appends "a = 0.1957 - 0.2*(-0.2712) = ", and returns what formula_fill does. */
bool working_question(const struct formula *formula, struct step step, int digits,
                      struct marked *out);

/* Appends the line's arithmetic, each part ended by a newline. Where there is a part for each
   feature, it starts with feature `first`. */
void working_write(struct step step, int digits, size_t first, struct marked *out);

#endif
