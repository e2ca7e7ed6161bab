#include "base/deferred_cancel.h"

void deferred_cancel_report(struct deferred_cancel *cancel, double done)
{
    cancel->done = done;
    if (!progress_report(cancel->progress, cancel->done))
        cancel->stopped = true;
}

static bool report_last_figure(void *context, double done)
{
    struct deferred_cancel *cancel = context;
    (void)done;
    deferred_cancel_report(cancel, cancel->done);
    return !cancel->stopped;
}

struct progress deferred_cancel_reporter(struct deferred_cancel *cancel)
{
    return (struct progress){report_last_figure, cancel};
}
