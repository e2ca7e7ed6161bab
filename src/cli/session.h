/* What every command works with: its request, its data, its output and its error. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/meter.h"
#include "cli/request.h"
#include "ui/app.h"

struct session {
    struct request request;
    struct dataset *dataset; /* freed at the end, so free its runs before returning */
    struct text out;         /* for standard output; written at the end, or by session_flush */
    struct error error;
    struct meter meter;
    struct progress progress;
    bool output_failed;
};

/* Prints the error, and returns its exit status. */
enum status session_fail(struct session *session);

/* Prints sentences, a line each, on standard error. */
void session_warn(struct session *session, const char *sentences);

/* Writes `out`. It fails, with the error set, only the first time that writing does. */
bool session_flush(struct session *session);

/* The same once `out` is large: for long output, which must not pile up in memory. */
bool session_stream(struct session *session, double done);

/* Loads the request's data. */
bool session_load(struct session *session);

/* For output that has no room for them: the notes on a run's data, on standard error. */
void session_warn_of_data(struct session *session, const struct run *run);

/* Whether the error is only a key that stopped the way to --at on a screen, which then opens
   where the run has got to. */
bool session_shrugs_off_stop(const struct session *session, const struct progress *progress);

/* A run with the request's settings, on line 1. A wrong --at is refused before any work. */
struct run *session_new_run(struct session *session, struct dataset *dataset,
                            enum timeline_detail detail, const struct progress *progress);

/* A charted run with the request's settings, at --at. */
struct run *session_start_run(struct session *session, struct dataset *dataset,
                              const struct progress *progress);

/* Runs to --at if that is given, and otherwise to the end. */
bool session_run_on(struct session *session, struct run *run);

/* The exit status that a run earns. With `explain`, why it diverged goes to standard error. */
enum status session_verdict(struct session *session, const struct run *run, bool explain);

/* The digits and the look of plain-text reports and charts. */
int session_digits(const struct session *session);
struct look session_look(const struct session *session);

/* A command that has a screen. Both functions get the loaded data and `context`. */
struct presentation {
    /* The state is null if it fails, with the session's error set. */
    struct screen (*open)(struct session *session, struct dataset *dataset, struct app *app,
                          void *context);
    enum status (*print)(struct session *session, void *context);
    void *context;
};

/* Loads the data, with the column picker if need be, and runs the screen. With --plain or
   --json, or without a terminal, it prints instead. */
enum status session_present(struct session *session, const struct presentation *presentation);

#endif
