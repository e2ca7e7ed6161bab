#include "cli/meter.h"

#include "base/array.h"
#include "base/language.h"
#include "base/text.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TERMINAL = STDERR_FILENO };

/* False in the background, and when the output is piped, since a pager may be using it. */
static bool terminal_is_ours(void)
{
    struct stat output;
    return tcgetpgrp(TERMINAL) == getpgrp() && fstat(STDOUT_FILENO, &output) == 0 &&
           !S_ISFIFO(output.st_mode) && !S_ISSOCK(output.st_mode);
}

static int keys_waiting(void)
{
    int count = 0;
    return ioctl(TERMINAL, FIONREAD, &count) == 0 ? count : 0;
}

static void start_listening(struct meter *meter)
{
    signals_watch(&meter->signals);
    /* The modes are saved only once: after fg, the shell may restore the ones set below. */
    if (!meter->has_modes)
        meter->has_modes = tcgetattr(TERMINAL, &meter->modes) == 0;
    struct termios modes = meter->modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    tcsetattr(TERMINAL, TCSANOW, &modes);
    /* What was typed before the meter showed is for the shell, and stays there. */
    meter->typed_ahead = keys_waiting();
    meter->columns = 0;
    meter->shown = true;
}

void meter_clear(struct meter *meter)
{
    if (!meter->shown)
        return;
    meter->shown = false;
    /* Ctrl-Z stops a script that runs us at once, and its shell then has the terminal. */
    if (terminal_is_ours()) {
        fprintf(stderr, "\r%*s\r", meter->columns, "");
        tcsetattr(TERMINAL, TCSANOW, &meter->modes);
    }
    /* With the terminal restored, a signal can take its usual course. */
    signals_unwatch(&meter->signals);
    for (int number = signals_take(); number; number = signals_take())
        raise(number);
}

/* A line that wrapped could not be written over, so it is cut to the window. */
static void draw(struct meter *meter, double done, double seconds)
{
    struct text line = {0};
    if (done < 0)
        text_format(&line, _("gdtutor: working for %.1f s; any key stops"), seconds);
    else
        text_format(&line, _("gdtutor: working, %3.0f%% done; any key stops"), 100 * done);
    struct winsize size = {0};
    ioctl(TERMINAL, TIOCGWINSZ, &size);
    const char *rest = NULL;
    if (line.data && size.ws_col > 1)
        line.data[text_break(line.data, size.ws_col - 1, &rest)] = '\0';
    int columns = text_width(text_string(&line));
    fprintf(stderr, "\r%s%*s", text_string(&line), MAX(0, meter->columns - columns), "");
    meter->columns = columns;
    text_free(&line);
}

static bool report(void *context, double done)
{
    struct meter *meter = context;
    double now = progress_clock();
    meter->done = done;
    if (meter->start == 0) {
        meter->start = now;
        meter->next = now + PROGRESS_SECONDS;
    }
    if (signals_peek())
        meter_clear(meter);
    if (now < meter->next || meter->muted)
        return !meter->stopped;
    meter->next = now + PROGRESS_SECONDS;
    if (!terminal_is_ours())
        return !meter->stopped;
    if (!meter->shown)
        start_listening(meter);
    if (keys_waiting() > meter->typed_ahead) {
        tcflush(TERMINAL, TCIFLUSH);
        meter->stopped = true;
    }
    draw(meter, done, now - meter->start);
    return !meter->stopped;
}

static bool watch(void *context, double done)
{
    (void)done;
    struct meter *meter = context;
    report(meter, meter->done < 1 ? meter->done : -1);
    return true;
}

struct progress meter_progress(struct meter *meter)
{
    return (struct progress){report, meter};
}

struct progress meter_watcher(struct meter *meter)
{
    return (struct progress){watch, meter};
}
