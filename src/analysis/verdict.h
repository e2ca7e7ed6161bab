/* The lines between a run that is near the minimum, one that is not, and one that has diverged. */
#ifndef ANALYSIS_VERDICT_H
#define ANALYSIS_VERDICT_H

#include "analysis/optimum.h"
#include "engine/history.h"

/* A run shorter than this has diverged only if it overflowed. */
enum { VERDICT_LEAST_UPDATES = 10 };

#define VERDICT_SHARE 0.01

/* How far above a minimum a loss may be, and count as near it. For a model that is 1% of the
   minimum or, if more, a billionth of the variance of y. Adding a constant to a plain function must
   change nothing, so there it is 1e-6, or a millionth of the starting gap if that is less. */
double verdict_tolerance(const struct objective *objective, double minimum, double start_loss);

/* Whether that tolerance is 1% of this minimum. Otherwise a ratio to the minimum means nothing. */
bool verdict_is_relative(const struct objective *objective, double minimum);

/* A loss above this has run away: 100 times both the starting loss and the variance of y. A sum of
 * n rows with a penalty descends on another function, whose minimum can have n times the starting
 * loss, so it is allowed that much more. */
double verdict_runaway_loss(const struct listing *listing, const struct objective *objective,
                            double start_loss);

/* The marks for a run from this loss. `near` is NAN unless the minimum is exact. */
struct loss_marks verdict_marks(const struct listing *listing, const struct objective *objective,
                                const struct optimum *optimum, double start_loss);

/* Whether the rate limit is exact for this program: it is plain, unedited, constant-rate descent on
   whole batches. For any other it is only a guide. */
bool verdict_limit_is_exact(const struct program *program, const struct optimum *optimum);

bool verdict_above_limit(const struct program *program, const struct optimum *optimum);

/* Above a limit that is exact and not already at the minimum, so that a long run diverges. */
bool verdict_doomed(const struct program *program, const struct optimum *optimum,
                    const double *weights);

/* Whether a run that ended at these parameters, with this loss, would count as diverged. */
bool verdict_diverged(const struct machine *machine, const struct program *program,
                      const struct optimum *optimum, const double *weights, double start_loss,
                      double loss);

#endif
