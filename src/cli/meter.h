/* Progress on a command's terminal. It shows once a job has taken a tenth of a second, and then
   any key stops the job. */
#ifndef CLI_METER_H
#define CLI_METER_H

#include "base/progress.h"
#include "ui/terminal/signals.h"

#include <termios.h>

/* Starts as {0}. */
struct meter {
    bool muted;
    double start, next; /* when the job began, and when the meter is next drawn */
    double done;        /* as last reported */
    bool stopped;
    bool has_modes;
    struct termios modes; /* as they were at first */
    bool shown;           /* the fields below are set only while this is */
    int columns, typed_ahead;
    struct signals signals;
};

struct progress meter_progress(struct meter *meter);

/* For work that cannot be stopped. A key pressed meanwhile stops the next job that can be. */
struct progress meter_watcher(struct meter *meter);

/* Erases it and gives the keyboard back. Call this before printing anything. */
void meter_clear(struct meter *meter);

#endif
