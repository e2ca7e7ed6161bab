/* Progress on a command's terminal. It shows once a job has taken a tenth of a second, and then
   any key stops the job. */
#ifndef CLI_METER_H
#define CLI_METER_H

#include "base/progress.h"

#include <signal.h>
#include <termios.h>

enum { METER_SIGNALS = 5 };

/* Starts as {0}. */
struct meter {
    bool muted;
    double start, next; /* of the job, and of the next look at the terminal */
    bool shown;
    bool listening; /* for a key, in which case the rest is set */
    int keyboard, typed_ahead;
    struct termios modes;
    struct sigaction actions[METER_SIGNALS];
};

struct progress meter_progress(struct meter *meter);

/* Erases it and gives the keyboard back. Call this before printing anything. */
void meter_clear(struct meter *meter);

#endif
