/* The full-screen program: a stack of screens, and the one event loop. */
#ifndef UI_APP_H
#define UI_APP_H

#include "ui/keys.h"
#include "ui/terminal/pacer.h"
#include "ui/terminal/tty.h"

/* Below this size a screen gives way to a message. */
enum { APP_LEAST_WIDTH = 60, APP_LEAST_HEIGHT = 18, APP_MOST_SCREENS = 16 };

struct app;

/* A screen is a few functions over its own state. Those after `free` may be null. */
struct screen_type {
    void (*draw)(void *state, const struct app *app, struct area area);
    void (*key)(void *state, struct app *app, int key);
    void (*free)(void *state);

    /* Advances an animation. Returns the seconds until the next call; infinite when paused. */
    double (*tick)(void *state, struct app *app);

    /* Appends the summary left on quitting. */
    void (*exit_summary)(const void *state, const struct app *app, struct text *text);

    bool is_overlay; /* it is drawn over the screen below, and leaves the exit summary to that */
};

struct screen {
    const struct screen_type *type;
    void *state; /* null if it could not be made */
};

struct app {
    struct look look;
    struct dataset *dataset;  /* owned; null until there is one */
    struct settings options;  /* as on the command line, for the data's and the display's part */
    struct text message;      /* on the bottom line until the next key */
    struct progress progress; /* for any job that may be long: shows a bar, and stops on a key */
    struct progress watcher;  /* the same for work that cannot be stopped; the data set has it */
    bool data_is_fixed;       /* a lesson brings its own data */
    bool dirty;               /* a tick sets this when it has changed something */

    struct tty *tty;
    struct canvas canvas, next_canvas; /* what is shown, and what is being drawn */
    bool unfinished;                   /* part of the canvas is still to be sent */
    struct pacer pacer;
    struct screen screens[APP_MOST_SCREENS];
    size_t depth;
    struct screen retired[2 * APP_MOST_SCREENS]; /* closed, but still handling their last key */
    size_t retired_count;
    struct dataset *retired_dataset;
    double job_start, job_shown, job_done;
    bool job_stopped, quitting;
    int signal;
};

/* Null if there is no terminal for screens. */
struct app *app_open(const struct settings *options);

/* Runs until the user quits. */
void app_run(struct app *app);

/* Restores the terminal, prints the exit summary and frees all. If a signal ended the program, this
   raises it again and does not return. */
void app_close(struct app *app);

/* The stack takes the screen over. With a null state it says that memory is short. */
void app_push(struct app *app, struct screen screen);

/* Closes the top screen. It is freed after the current key. */
void app_pop(struct app *app);

/* Gives a key to the top screen, if there is one. */
void app_pass_key(struct app *app, int key);

/* Closes all screens, replaces the data, and opens `screen`. */
void app_restart(struct app *app, struct dataset *dataset, struct screen screen);

void app_quit(struct app *app);

void app_say(struct app *app, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Handles what every screen handles alike: quit, Braille and digits. */
bool app_act(struct app *app, enum action action);

/* Appends the line that reopens a screen: `command`, the settings, and the data's and the
   display's options as they now stand. */
void app_reopening(const struct app *app, const char *command, const struct settings *settings,
                   struct text *text);

#endif
