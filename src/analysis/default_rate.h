/* The rate that a run gets when none is given. */
#ifndef ANALYSIS_DEFAULT_RATE_H
#define ANALYSIS_DEFAULT_RATE_H

#include "analysis/optimum.h"

/* 0.2, or the first of 0.1, 0.05, 0.02, ... at which no row's own update overshoots, and at which
   theory or a trial of bounded length shows that the run does not diverge. The listing has no
   mistake and no edit. NAN if `progress` stops the trials. */
double default_rate(const struct listing *listing, const struct objective *objective,
                    const struct optimum *optimum, const struct progress *progress);

#endif
