/* What "converged" means, for every command, screen and lesson.

   A run's minimum is the exact one where that can be computed, and otherwise the lowest point
   downhill of where the run stands. The run is NEAR it when its loss is within verdict_tolerance of
   the loss there. It has CONVERGED when it is near and stays near: see convergence_stay. */
#ifndef STUDY_CONVERGENCE_H
#define STUDY_CONVERGENCE_H

#include "analysis/critical_point.h"
#include "study/run.h"

enum minimum_kind {
    MINIMUM_EXACT,
    MINIMUM_LOCAL,     /* a search found it; another start may lead to a lower one */
    MINIMUM_NOT_FOUND, /* a search ended at a saddle, a maximum or a plateau, or gave up */
    MINIMUM_SEPARABLE, /* there is none, since a boundary splits the classes */
    MINIMUM_UNBOUNDED, /* there is none, since the function falls without bound */
};

/* After the last completed update. */
struct convergence {
    enum minimum_kind kind;
    double minimum;   /* the loss there, or the lowest that the search reached; NAN if none */
    double gap;       /* how far the run's loss is above that */
    double tolerance; /* the largest gap that is near */
    double weights[MAX_PARAMETERS]; /* where that minimum is */
    bool near;
    enum critical_point point; /* that the run is at or beside, where there was a search */
};

/* It is worked out once for each update, with a bounded search where the minimum is not exact. */
struct convergence convergence_of(const struct run *run);

/* A run with noise or momentum can pass the minimum and leave it again. So it must have been near
   for this many updates: the last tenth, but at most 1,000. Plain BGD needs at most 2, which rules
   out jumping to and fro, and none where its rate limit is exact. */
uint64_t convergence_stay(const struct run *run);

/* Whether the run has converged. If it is near but has kept no record, this replays the stay once.
 */
bool convergence_reached(const struct run *run);

/* For a charted run: the update from which it has been near without a break, or HISTORY_NEVER. */
uint64_t convergence_near_since(const struct run *run);

/* The same, but HISTORY_NEVER unless it has converged. */
uint64_t convergence_update(const struct run *run);

#endif
