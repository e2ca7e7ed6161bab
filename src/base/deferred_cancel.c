#include "base/deferred_cancel.h"

void deferred_cancel_report(struct deferred_cancel *cancel, double done)
{
    cancel->done = done;
    if (!progress_report(cancel->progress, cancel->done))
        cancel->stopped = true;
}

static bool report_and_go_on(void *context, double done)
{
    struct deferred_cancel *cancel = context;
    (void)done;
    deferred_cancel_report(cancel, cancel->done);
    return true;
}

struct progress deferred_cancel_reporter(struct deferred_cancel *cancel)
{
    return (struct progress){report_and_go_on, cancel};
}

static bool report_and_obey(void *context, double done)
{
    const struct deferred_cancel *cancel = context;
    return report_and_go_on(context, done) && !cancel->stopped;
}

struct progress deferred_cancel_stopper(struct deferred_cancel *cancel)
{
    return (struct progress){report_and_obey, cancel};
}
