#include "base/progress.h"

#include <time.h>

static bool report_part(void *context, double done)
{
    const struct progress_part *part = context;
    return progress_report(part->whole, (part->index + (done < 0 ? 0 : done)) / part->count);
}

struct progress progress_of_part(struct progress_part *part)
{
    return (struct progress){report_part, part};
}

double progress_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
