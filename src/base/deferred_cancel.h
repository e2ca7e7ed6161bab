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

/* A reporter for a part of the job that may be given up. It repeats the whole job's last figure,
 * and says stop from the first request on. Valid for as long as `cancel` is. */
struct progress deferred_cancel_reporter(struct deferred_cancel *cancel);

#endif
