/* How a long job reports its progress, and learns that it should stop. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdbool.h>

#define PROGRESS_SECONDS 0.1 /* before a job first shows its progress, and between updates */

struct progress {
    /* `done` runs from 0 to 1, or is negative when the job's size is unknown. */
    bool (*report)(void *context, double done);
    void *context;
};

/* Jobs call this every few milliseconds. False means stop. A null or empty `progress` never stops.
 */
static inline bool progress_report(const struct progress *progress, double done)
{
    return !progress || !progress->report || progress->report(progress->context, done);
}

/* One of `count` equal parts of a larger job. */
struct progress_part {
    const struct progress *whole;
    double index, count;
};

/* A reporter for the part, valid for as long as `part` is. */
struct progress progress_of_part(struct progress_part *part);

/* Seconds since some fixed moment. */
double progress_clock(void);

#endif
