/* The terminal: its modes, signals, keys and cells. This is the only user of curses. */
#ifndef UI_TTY_H
#define UI_TTY_H

#include "plot/chart.h"

struct tty;

/* Takes over the screen and says in `look` what it can show. Null, with nothing changed, if
   standard output is not a terminal that can move its cursor. */
struct tty *tty_open(const struct settings *settings, struct look *look);

/* Puts the terminal back as it was. */
void tty_close(struct tty *tty);

void tty_size(const struct tty *tty, int *width, int *height);

/* Returns an estimate of how many bytes that took. */
size_t tty_paint(struct tty *tty, const struct canvas *canvas);

/* Asks the terminal to send EVENT_CAUGHT_UP once it has shown all that was painted. */
void tty_ask_if_caught_up(struct tty *tty);

enum event_kind {
    EVENT_NONE,
    EVENT_KEY,
    EVENT_REDRAW, /* after a resize or a suspension */
    EVENT_CAUGHT_UP,
    EVENT_INTERRUPT, /* Ctrl-C */
    EVENT_TERMINATE, /* a hang-up, or a signal to end */
};

struct event {
    enum event_kind kind;
    int key;
    int signal; /* for EVENT_TERMINATE */
};

/* Waits for up to so many seconds; for ever if they are infinite. */
struct event tty_wait(struct tty *tty, double seconds);

#endif
