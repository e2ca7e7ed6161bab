/* Progress for a job that cannot stop just anywhere. It notes a request to stop, for the job to
   honour at its next safe point. */
#ifndef DESCENT_PATIENCE_H
#define DESCENT_PATIENCE_H

#include "base/progress.h"

struct patience {
    const struct progress *progress; /* may be null */
    double done;
    bool stopped;
};

void patience_report(struct patience *patience, double done);

/* A reporter for a part of the job that must run to its end. It never says stop, and it repeats
   the whole job's last figure. Valid for as long as `patience` is. */
struct progress patience_reporter(struct patience *patience);

#endif
