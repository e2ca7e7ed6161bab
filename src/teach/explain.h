/* Why a run went as it did, and what to try. Each function appends whole sentences, a line each,
   with the most telling first. */
#ifndef TEACH_EXPLAIN_H
#define TEACH_EXPLAIN_H

#include "base/number.h"
#include "study/run.h"

/* Which columns are used, and what the reader ignored or skipped. */
void explain_data(const struct table *table, struct text *text);

/* What is odd before the run starts: many best fits, a constant column, an idle mistake. */
void explain_setup(const struct run *run, struct text *text);

/* How the rate of a run on a line stands to the rate limit. */
void explain_limit(const struct run *run, struct text *text);

/* Why the loss ran away, and what would stop it. */
void explain_divergence(const struct run *run, struct text *text);

/* How a finished run ended: diverged, near the best, or short of it and why. */
void explain_ending(const struct run *run, const struct outcome *outcome, struct text *text);

/* Whether unscaled data has made the loss of a line a long narrow valley. */
bool explain_valley_is_narrow(const struct run *run);

/* "6.9%" for a ratio of 1.069, and "250x" from double onwards. */
struct numeral explain_excess(double loss, double best);

#endif
