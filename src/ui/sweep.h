/* The sweep screen: the rates that were tried, and what became of each. */
#ifndef UI_SWEEP_H
#define UI_SWEEP_H

#include "study/sweep.h"
#include "ui/app.h"

struct sweep_screen {
    struct sweep *sweep;
    size_t chosen; /* a trial */

    /* For the screen that it is part of, if any. */
    unsigned more_keymaps; /* to list in the help */
    const char *hints;     /* in place of the usual bottom line */
};

extern const struct screen_type sweep_type;

/* Takes over a sweep, and frees it if it fails. A null sweep gives null. */
struct sweep_screen *sweep_screen_new(struct sweep *sweep);

#endif
