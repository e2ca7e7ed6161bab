/* Progress for a job that cannot stop just anywhere. It notes a request to stop, for the job to
   honour at its next safe point. */
#ifndef BASE_DEFERRED_CANCEL_H
#define BASE_DEFERRED_CANCEL_H

#include "base/progress.h"

struct deferred_cancel {
    const struct progress *progress; /* may be null */
    double done;
    bool stopped;
};

void deferred_cancel_report(struct deferred_cancel *cancel, double done);

/* A reporter for a part of the job that must run to its end. It never says stop, and it repeats
   the whole job's last figure. Valid for as long as `cancel` is. */
struct progress deferred_cancel_reporter(struct deferred_cancel *cancel);

/* The same for a part that may be given up. From the first request on, it always says stop. */
struct progress deferred_cancel_stopper(struct deferred_cancel *cancel);

#endif
