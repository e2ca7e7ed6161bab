/* The lines between a run that is near the best, one that is not, and one that has diverged. */
#ifndef DESCENT_VERDICT_H
#define DESCENT_VERDICT_H

#include "descent/machine.h"

/* A run shorter than this has diverged only if it overflowed. */
enum { VERDICT_LEAST_UPDATES = 10 };

/* A loss up to this is as good as the given one: within 1% of it or, where that is all but 0,
   within a billionth of the variance of y. */
double verdict_as_good_as(const struct problem *problem, double loss);

/* The same for the best possible loss. NAN unless the model is a line. */
double verdict_near_loss(const struct problem *problem, const struct recipe *recipe);

/* A loss above this has run away: 100 times both the starting loss and the variance of y. */
double verdict_runaway_loss(const struct problem *problem, double start_loss);

/* Whether the rate limit is exact for this program: plain constant-rate whole-batch descent on a
   line. For any other it is only a guide. */
bool verdict_limit_is_exact(const struct program *program);

bool verdict_above_limit(const struct program *program);

/* Above a limit that is exact, so that it must diverge if it runs for long enough. */
bool verdict_doomed(const struct program *program);

/* Whether a run that ended here would count as diverged. */
bool verdict_diverged(const struct machine *machine, const struct program *program,
                      double start_loss, double loss);

#endif
