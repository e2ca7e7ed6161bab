/* Why a run behaves as it does, in plain words. Each function appends whole sentences, a line each,
   with the most telling first. */
#ifndef TEACH_EXPLAIN_H
#define TEACH_EXPLAIN_H

#include "base/number.h"
#include "study/run.h"

/* Which columns are used, and what the reader ignored or skipped. */
void explain_data(const struct table *table, struct text *text);

/* What is odd before the run starts: many best fits, a constant column, an idle mistake. */
void explain_oddities(const struct run *run, struct text *text);

/* The same, and then which class is 1, or which model would suit the data better. */
void explain_setup(const struct run *run, struct text *text);

/* Whether there is a rate limit that says something about this listing. */
bool explain_has_limit(const struct run *run);

/* How the rate stands to that limit, if there is one. */
void explain_limit(const struct run *run, struct text *text);

/* Why the loss ran away, and what would stop it. */
void explain_divergence(const struct run *run, struct text *text);

/* How a finished run ended: converged, diverged, or short of the minimum, and why. */
void explain_ending(const struct run *run, const struct run_outcome *outcome, struct text *text);

/* What keeps a run from the minimum at any rate: a mistake, an edit, or a sum beside a penalty. */
void explain_obstacles(const struct run *run, struct text *text);

/* For an objective with no minimum, or a run at a point that is none: why. False for any other. */
bool explain_dead_end(const struct run *run, struct text *text);

/* How far a loss is above a minimum: "6.9%", or "380%". */
struct numeral explain_excess(double loss, double minimum);

#endif
