#include "descent/patience.h"

void patience_report(struct patience *patience, double done)
{
    patience->done = done;
    if (!progress_report(patience->progress, patience->done))
        patience->stopped = true;
}

static bool report_and_go_on(void *context, double done)
{
    struct patience *patience = context;
    (void)done;
    patience_report(patience, patience->done);
    return true;
}

struct progress patience_reporter(struct patience *patience)
{
    return (struct progress){report_and_go_on, patience};
}
