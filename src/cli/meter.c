#include "cli/meter.h"

#include "base/language.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATIENCE_SECONDS 0.1

enum { METER_COLUMNS = 50 };

static const int watched[METER_SIGNALS] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

static volatile sig_atomic_t caught;

static void note_signal(int number)
{
    caught = number;
}

static int keys_waiting(const struct meter *meter)
{
    int count = 0;
    return ioctl(meter->keyboard, FIONREAD, &count) == 0 ? count : 0;
}

/* The keyboard is not ours if our output is piped: a pager may be reading it. */
static void start_listening(struct meter *meter)
{
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) != 0 || S_ISFIFO(output.st_mode))
        return;
    meter->keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (meter->keyboard < 0)
        return;
    tcgetattr(meter->keyboard, &meter->modes);
    for (int i = 0; i < METER_SIGNALS; i++)
        sigaction(watched[i], &(struct sigaction){.sa_handler = note_signal}, &meter->actions[i]);
    struct termios modes = meter->modes;
    modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    tcsetattr(meter->keyboard, TCSANOW, &modes);
    /* What was typed before the meter showed is for the shell, and stays there. */
    meter->typed_ahead = keys_waiting(meter);
    meter->listening = true;
}

void meter_clear(struct meter *meter)
{
    if (meter->shown)
        fprintf(stderr, "\r%*s\r", METER_COLUMNS, "");
    meter->shown = false;
    if (!meter->listening)
        return;
    meter->listening = false;
    tcsetattr(meter->keyboard, TCSANOW, &meter->modes);
    close(meter->keyboard);
    for (int i = 0; i < METER_SIGNALS; i++)
        sigaction(watched[i], &meter->actions[i], NULL);
    /* With the terminal restored, a signal can take its usual course. */
    int number = caught;
    caught = 0;
    if (number)
        raise(number);
}

static bool report(void *context, double done)
{
    struct meter *meter = context;
    double now = progress_clock();
    if (meter->start == 0) {
        meter->start = now;
        meter->next = now + PATIENCE_SECONDS;
    }
    if (caught)
        meter_clear(meter);
    if (now < meter->next || meter->muted)
        return true;
    meter->next = now + PATIENCE_SECONDS;
    if (tcgetpgrp(STDERR_FILENO) != getpgrp())
        return true;
    if (!meter->listening)
        start_listening(meter);
    if (meter->listening && keys_waiting(meter) > meter->typed_ahead) {
        tcflush(meter->keyboard, TCIFLUSH);
        return false;
    }
    fputc('\r', stderr);
    if (done < 0)
        fprintf(stderr, _("gdtutor: working for %.1f s"), now - meter->start);
    else
        fprintf(stderr, _("gdtutor: working, %3.0f%% done"), 100 * done);
    fprintf(stderr, "%s  ", meter->listening ? _("; any key stops") : "");
    meter->shown = true;
    return true;
}

struct progress meter_progress(struct meter *meter)
{
    return (struct progress){report, meter};
}
