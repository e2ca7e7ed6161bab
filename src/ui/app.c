#include "ui/app.h"

#include "base/array.h"
#include "base/number.h"
#include "table/builtin.h"
#include "ui/panels/chrome.h"

#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define REPEAT_SECONDS 0.025 /* a key that takes longer cannot keep up with being held */

static void ask_if_due(struct app *app)
{
    if (pacer_should_ask(&app->pacer, progress_clock()))
        tty_ask_if_caught_up(app->tty);
}

static void paint(struct app *app)
{
    ask_if_due(app);
    double start = progress_clock();
    struct painted painted = tty_paint(app->tty, &app->canvas, pacer_budget(&app->pacer, start));
    pacer_sent(&app->pacer, start, painted);
    app->unfinished = painted.unfinished;
    ask_if_due(app);
}

static void quit_on_signal(struct app *app, int number)
{
    app->signal = number;
    app->quitting = true;
}

/* Returns at the deadline, when all answers have come, or on a hang-up or a request to end. */
static void read_answers(struct app *app)
{
    while (app->signal != SIGHUP && app->pacer.open_questions > 0) {
        double left = pacer_answer_deadline(&app->pacer) - progress_clock();
        struct event event = tty_wait(app->tty, left);
        if (event.kind == EVENT_CAUGHT_UP)
            pacer_caught_up(&app->pacer, progress_clock());
        else if (event.kind == EVENT_TERMINATE)
            quit_on_signal(app, event.signal);
        if ((event.kind == EVENT_NONE && left <= 0) ||
            (event.kind == EVENT_TERMINATE && app->pacer.stalled))
            return;
    }
}

/* An answer that arrived after the program had left would be typed into the shell. A stalled link
   is waited out, since the user could not see the prompt anyway, but not after a kill. */
static void await_answers(struct app *app)
{
    read_answers(app);
    bool killed = app->signal != 0 && app->signal != SIGINT;
    if (!killed && pacer_should_ask_again(&app->pacer, progress_clock())) {
        tty_ask_if_caught_up(app->tty);
        read_answers(app);
    }
    if (app->pacer.answers)
        pacer_forget_questions(&app->pacer);
}

/* Returns false for a key or Ctrl-C, which the caller must handle. */
static bool handle_terminal_event(struct app *app, struct event event)
{
    if (event.kind == EVENT_CAUGHT_UP) {
        pacer_caught_up(&app->pacer, progress_clock());
        ask_if_due(app);
    } else if (event.kind == EVENT_TERMINATE) {
        quit_on_signal(app, event.signal);
    } else if (event.kind == EVENT_SUSPEND) {
        await_answers(app);
        if (!app->quitting)
            tty_suspend(app->tty);
    }
    if (event.kind == EVENT_REDRAW || event.kind == EVENT_SUSPEND) {
        pacer_key(&app->pacer, progress_clock(), PRESS_REDRAW);
        app->dirty = true;
    }
    return event.kind != EVENT_KEY && event.kind != EVENT_INTERRUPT;
}

static bool user_stops_job(struct app *app)
{
    while (!app->quitting) {
        struct event event = tty_wait(app->tty, 0);
        if (event.kind == EVENT_NONE)
            return false;
        if (!handle_terminal_event(app, event)) {
            app->quitting = event.key == 'q';
            pacer_key(&app->pacer, progress_clock(), event.key);
            break;
        }
    }
    return true;
}

/* In the middle of a job the screens cannot be drawn, so the bar goes over the last frame. */
static void show_progress(struct app *app, double done, double now)
{
    int width = 0;
    int height = 0;
    tty_size(app->tty, &width, &height);
    if ((width != app->canvas.width || height != app->canvas.height) &&
        !canvas_reset(&app->canvas, width, height))
        return;
    chrome_progress(canvas_area(&app->canvas), done, now - app->job_start);
    paint(app);
    app->job_shown = now;
    app->dirty = true;
}

/* A key pressed meanwhile stops the job as soon as it can be stopped. */
static bool watch_progress(void *context, double done)
{
    (void)done;
    struct app *app = context;
    double now = progress_clock();
    if (now < app->job_start + PROGRESS_SECONDS)
        return true;
    app->job_stopped = app->job_stopped || user_stops_job(app);
    if (!app->signal && now >= app->job_shown + PROGRESS_SECONDS &&
        pacer_delay(&app->pacer, now) == 0)
        show_progress(app, app->job_done, now);
    return true;
}

static bool report_progress(void *context, double done)
{
    struct app *app = context;
    app->job_done = done;
    watch_progress(app, done);
    if (app->job_stopped)
        app_say(app, _("Stopped before the end."));
    return !app->job_stopped;
}

static void begin_job(struct app *app)
{
    app->job_start = progress_clock();
    app->job_done = -1;
    app->job_stopped = false;
}

struct app *app_open(const struct settings *options)
{
    struct app *app = calloc(1, sizeof *app);
    if (app)
        app->tty = tty_open(options, &app->look);
    if (!app || !app->tty) {
        free(app);
        return NULL;
    }
    app->pacer.multiplexed = tty_is_multiplexed();
    app->options = *options;
    app->progress = (struct progress){report_progress, app};
    app->watcher = (struct progress){watch_progress, app};
    app->dirty = true;
    begin_job(app);
    return app;
}

void app_push(struct app *app, struct screen screen)
{
    if (!screen.state) {
        app_say(app, _("There is not enough memory for that."));
    } else if (app->depth == APP_MOST_SCREENS) {
        screen.type->free(screen.state);
        app_say(app, _("Too many screens are open; Esc goes back."));
    } else {
        app->screens[app->depth++] = screen;
    }
}

void app_pop(struct app *app)
{
    app->retired[app->retired_count++] = app->screens[--app->depth];
}

void app_pass_key(struct app *app, int key)
{
    if (app->depth > 0)
        app->screens[app->depth - 1].type->key(app->screens[app->depth - 1].state, app, key);
}

static void free_retired(struct app *app)
{
    for (size_t i = 0; i < app->retired_count; i++)
        app->retired[i].type->free(app->retired[i].state);
    app->retired_count = 0;
    dataset_free(app->retired_dataset);
    app->retired_dataset = NULL;
}

void app_restart(struct app *app, struct dataset *dataset, struct screen screen)
{
    while (app->depth > 0)
        app_pop(app);
    app->retired_dataset = app->dataset;
    app->dataset = dataset;
    dataset->watcher = app->watcher;
    app_push(app, screen);
}

void app_quit(struct app *app)
{
    app->quitting = true;
}

void app_say(struct app *app, const char *format, ...)
{
    char message[sizeof((struct error *)0)->message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    text_clear(&app->message);
    text_add(&app->message, message);
}

bool app_act(struct app *app, enum action action)
{
    struct look *look = &app->look;
    if (action == ACTION_QUIT) {
        app_quit(app);
    } else if (action == ACTION_BRAILLE && !look->unicode && !look->braille) {
        app_say(app, _("Braille dots need a UTF-8 terminal, without --ascii."));
    } else if (action == ACTION_BRAILLE) {
        look->braille = !look->braille;
    } else if (action == ACTION_DIGITS) {
        static const int steps[] = {4, 6, 9, 12, NUMBER_MAX_DIGITS, 4};
        size_t next = 0;
        while (next + 1 < LENGTH(steps) && steps[next] <= look->digits)
            next++;
        look->digits = steps[next];
        app_say(app, _("Showing %d digits where there is room."), look->digits);
    } else {
        return false;
    }
    return true;
}

void app_reopening(const struct app *app, const char *command, const struct settings *settings,
                   struct text *text)
{
    struct settings all = *settings;
    for (enum setting setting = SETTING_RECIPE_COUNT; setting < SETTING_COUNT; setting++)
        if (setting != SETTING_AT && setting != SETTING_VIEW && setting != SETTING_CHART &&
            setting != SETTING_NOTATION)
            settings_copy(&all, &app->options, setting);
    all.given[SETTING_AT] = all.at.update > 0 || all.at.line > 0;
    all.given[SETTING_BRAILLE] = all.braille = app->look.braille;
    all.digits = (uint64_t)app->look.digits;
    all.given[SETTING_DIGITS] = all.digits != settings_default().digits;

    /* A y of words stays a class after the model has changed to one that would not read it so. */
    const char *positive = app->dataset->table->classes[1];
    if (positive && recipe_has_data(&all.recipe) && !settings_read_classes(&all))
        settings_set(&all, SETTING_POSITIVE, positive, &(struct error){0});

    const char *data = app->dataset->table->name;
    struct stat status;
    bool piped = strcmp(data, "-") == 0 ||
                 (!builtin_find(data) && stat(data, &status) == 0 && !S_ISREG(status.st_mode));
    text_line(text, "%s",
              piped ? _("To come back here, pipe the same data into:") : _("To come back here:"));
    text_format(text, "  gdtutor%s%s", *command ? " " : "", command);
    settings_command(&all, piped ? "-" : data, text);
    text_add(text, "\n");
}

/* The highest screen that is not an overlay, or else the lowest. */
static size_t base_screen(const struct app *app)
{
    size_t base = app->depth - 1;
    while (base > 0 && app->screens[base].type->is_overlay)
        base--;
    return base;
}

static bool is_too_small(const struct app *app)
{
    int width = 0;
    int height = 0;
    tty_size(app->tty, &width, &height);
    return width < APP_LEAST_WIDTH || height < APP_LEAST_HEIGHT;
}

static void draw(struct app *app)
{
    int width = 0;
    int height = 0;
    tty_size(app->tty, &width, &height);
    canvas_reset(&app->next_canvas, width, height);
    struct area area = canvas_area(&app->next_canvas);
    if (is_too_small(app)) {
        struct text notice = {0};
        text_format(&notice,
                    _("Needs %dx%d, not %dx%d. Enlarge the window; the run is kept. q quits."),
                    APP_LEAST_WIDTH, APP_LEAST_HEIGHT, width, height);
        area_wrap(area, 0, text_string(&notice), INK(INK_PLAIN));
        text_free(&notice);
        return;
    }
    for (size_t i = base_screen(app); i < app->depth; i++)
        app->screens[i].type->draw(app->screens[i].state, app, area);
    if (app->message.length > 0)
        chrome_message(area, text_string(&app->message));
}

/* Draws if the link can take it, and otherwise returns how long to wait. */
static double show(struct app *app)
{
    if (!app->dirty && !app->unfinished)
        return INFINITY;
    double delay = pacer_delay(&app->pacer, progress_clock());
    if (delay > 0)
        return delay;
    /* Play finishes one frame before it starts another, but a key starts a new one at once. */
    if (app->dirty && (!app->unfinished || app->pacer.key_unshown)) {
        draw(app);
        struct canvas shown = app->canvas;
        app->canvas = app->next_canvas;
        app->next_canvas = shown;
        app->dirty = false;
    }
    paint(app);
    return app->dirty || app->unfinished ? 0 : (double)INFINITY;
}

/* In too small a window only q works, so that no key changes a screen that cannot be seen. */
static void press(struct app *app, int key)
{
    if (is_too_small(app)) {
        app->quitting = key == 'q';
        return;
    }
    text_clear(&app->message);
    begin_job(app);
    pacer_key(&app->pacer, app->job_start, key);
    app_pass_key(app, key);
    app->pacer.key_unshown = true; /* even if a progress bar has been sent meanwhile */
    free_retired(app);
    app->dirty = true;
}

/* Takes every waiting event before the next frame is drawn. The repeats that piled up behind a
   slow key are dropped, so that a held key does not run on after its release. A key is timed in
   processor time, or a busy server would lose keys that were typed one by one. */
static void take_events(struct app *app, double seconds)
{
    int slow_key = 0;
    struct event event = tty_wait(app->tty, seconds);
    for (begin_job(app); event.kind != EVENT_NONE; event = tty_wait(app->tty, 0)) {
        if (event.kind == EVENT_INTERRUPT) {
            quit_on_signal(app, SIGINT);
        } else if (!handle_terminal_event(app, event) && event.key != slow_key) {
            clock_t start = clock();
            press(app, event.key);
            slow_key = (double)(clock() - start) > REPEAT_SECONDS * CLOCKS_PER_SEC ? event.key : 0;
        }
        if (app->quitting || app->depth == 0)
            return;
    }
}

void app_run(struct app *app)
{
    pacer_key(&app->pacer, progress_clock(),
              0); /* the first frame is sent like the reply to a key */
    while (!app->quitting && app->depth > 0) {
        struct screen top = app->screens[app->depth - 1];
        begin_job(app);
        bool ticks = top.type->tick && !is_too_small(app);
        double due = ticks ? top.type->tick(top.state, app) : (double)INFINITY;
        if (!app->quitting)
            take_events(app, fmin(due, show(app)));
        /* A key's frame is sent whole, so it must not carry a step of play with it. */
        if (!app->quitting && app->depth > 0 && app->pacer.key_unshown)
            show(app);
    }
}

void app_close(struct app *app)
{
    struct text exit_summary = {0};
    if (app->depth > 0 && app->signal != SIGHUP) {
        struct screen base = app->screens[base_screen(app)];
        if (base.type->exit_summary)
            base.type->exit_summary(base.state, app, &exit_summary);
    }
    await_answers(app);
    int number = app->signal;
    tty_close(app->tty);
    fputs(text_string(&exit_summary), stdout);
    fflush(stdout);

    text_free(&exit_summary);
    while (app->depth > 0)
        app_pop(app);
    free_retired(app);
    dataset_free(app->dataset);
    canvas_free(&app->canvas);
    canvas_free(&app->next_canvas);
    text_free(&app->message);
    free(app);
    if (number) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
