#include "cli/session.h"

#include "teach/explain.h"
#include "teach/report.h"
#include "ui/screens/picker.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM_BYTES = 1 << 16 };

void session_warn(struct session *session, const char *sentences)
{
    meter_clear(&session->meter);
    while (*sentences) {
        int length = (int)strcspn(sentences, "\n");
        fprintf(stderr, "gdtutor: %.*s\n", length, sentences);
        sentences += length + (sentences[length] != '\0');
    }
}

enum status session_fail(struct session *session)
{
    const struct error_place *place = &session->error.place;
    session_warn(session, session->error.message);
    if (*place->excerpt)
        fprintf(stderr, "  %s\n  %*s^\n", place->excerpt, place->column, "");
    enum error_kind kind = session->error.kind;
    return kind == ERROR_USAGE || kind == ERROR_COLUMNS ? STATUS_USAGE : STATUS_FAILED;
}

static bool write_out(struct session *session)
{
    struct text *out = &session->out;
    if (session->output_failed)
        return true;
    session->output_failed = true;
    if (out->failed)
        return error_no_memory(&session->error);
    if (fwrite(text_string(out), 1, out->length, stdout) != out->length || fflush(stdout) != 0 ||
        ferror(stdout))
        return error_set(&session->error, ERROR_DATA,
                         _("cannot write the output: %s; what was written is incomplete"),
                         strerror(errno));
    session->output_failed = false;
    text_clear(out);
    return true;
}

bool session_flush(struct session *session)
{
    meter_clear(&session->meter);
    return write_out(session);
}

bool session_stream(struct session *session, double done)
{
    if (session->out.length < STREAM_BYTES && !session->out.failed)
        return true;
    /* Unless it goes to a file, the output is its own sign of life, and a meter would garble it. */
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode)) {
        session->meter.muted = true;
        return session_flush(session);
    }
    return write_out(session) &&
           (progress_report(&session->progress, done) || error_stopped(&session->error));
}

static const char *data_name(const struct session *session)
{
    return session->request.operand ? session->request.operand : DATASET_DEFAULT;
}

static struct source *open_source(struct session *session)
{
    /* Someone who is typing the data in needs the keyboard as it is. */
    session->meter.muted = strcmp(data_name(session), "-") == 0 && isatty(STDIN_FILENO);
    struct source *source = dataset_open_source(data_name(session), &session->request.settings,
                                                &session->progress, &session->error);
    if (source)
        session->dataset =
            dataset_load(source, &session->request.settings, &session->progress, &session->error);
    if (session->dataset)
        session->dataset->watcher = meter_watcher(&session->meter);
    session->meter.muted = false;
    return source;
}

bool session_load(struct session *session)
{
    struct source *source = open_source(session);
    if (source)
        source_close(source);
    return session->dataset;
}

void session_warn_of_data(struct session *session, const struct run *run)
{
    struct text notes = {0};
    if (run_has_data(run) && run->matrix->table->notes.length > 0)
        explain_data(run->matrix->table, &notes);
    explain_oddities(run, &notes);
    session_warn(session, text_string(&notes));
    text_free(&notes);
}

bool session_shrugs_off_stop(const struct session *session, const struct progress *progress)
{
    return session->error.kind == ERROR_STOPPED && progress != &session->progress;
}

struct run *session_new_run(struct session *session, struct dataset *dataset,
                            enum timeline_detail detail, const struct progress *progress)
{
    const struct settings *settings = &session->request.settings;
    struct error *error = &session->error;
    struct run *run = run_new(dataset, settings, detail, progress, error);
    if (!run || run_has_line(run, settings->at.line, error))
        return run;
    error_set(error, ERROR_USAGE, "--at: %s", error->message);
    run_free(run);
    return NULL;
}

struct run *session_start_run(struct session *session, struct dataset *dataset,
                              const struct progress *progress)
{
    const struct settings *settings = &session->request.settings;
    struct run *run = session_new_run(session, dataset, TIMELINE_CHARTED, progress);
    if (!run || run_go_to(run, settings->at, progress, &session->error) ||
        session_shrugs_off_stop(session, progress))
        return run;
    run_free(run);
    return NULL;
}

bool session_run_on(struct session *session, struct run *run)
{
    return run->settings.given[SETTING_AT]
               ? run_go_to(run, run->settings.at, &session->progress, &session->error)
               : timeline_seek_end(run->timeline, &session->progress) ||
                     error_stopped(&session->error);
}

enum status session_verdict(struct session *session, const struct run *run, bool explain)
{
    struct run_outcome outcome = run_outcome(run);
    if (explain && (outcome.diverged || outcome.undefined || outcome.doomed)) {
        struct text why = {0};
        explain_ending(run, &outcome, &why);
        session_warn(session, text_string(&why));
        text_free(&why);
    }
    return outcome.diverged || outcome.undefined ? STATUS_DIVERGED : STATUS_DONE;
}

int session_digits(const struct session *session)
{
    const struct settings *settings = &session->request.settings;
    return settings->given[SETTING_DIGITS] ? (int)settings->digits : REPORT_DIGITS;
}

struct look session_look(const struct session *session)
{
    const struct settings *settings = &session->request.settings;
    return (struct look){.braille = settings->braille && !settings->ascii,
                         .digits = (int)settings->digits};
}

struct launch {
    struct session *session;
    const struct presentation *presentation;
};

static bool launch_screen(void *context, struct app *app, struct dataset *dataset,
                          const struct settings *options, struct error *error)
{
    const struct launch *launch = context;
    launch->session->request.settings = *options;
    dataset->watcher = app->watcher;
    error_no_memory(&launch->session->error);
    struct screen screen =
        launch->presentation->open(launch->session, dataset, app, launch->presentation->context);
    if (!screen.state) {
        *error = launch->session->error;
        return false;
    }
    app->options = *options;
    app_restart(app, dataset, screen);
    return true;
}

enum status session_present(struct session *session, const struct presentation *presentation)
{
    const struct request *request = &session->request;
    struct source *source = open_source(session);
    bool usable = session->dataset || (source && session->error.kind == ERROR_COLUMNS);
    meter_clear(&session->meter);
    struct app *app = usable && !request->plain && !request->json && !request->given[OPTION_SVG]
                          ? app_open(&request->settings)
                          : NULL;
    if (source && (!app || session->dataset))
        source_close(source);
    if (!app)
        return session->dataset ? presentation->print(session, presentation->context)
                                : session_fail(session);

    struct launch launch = {session, presentation};
    struct error error = session->error;
    if (!session->dataset)
        picker_open(app, source, data_name(session), &request->settings, launch_screen, &launch);
    else if (launch_screen(&launch, app, session->dataset, &request->settings, &error))
        session->dataset = NULL;
    app_run(app);
    bool opened = app->dataset;
    app_close(app);
    session->error = error;
    return opened ? STATUS_DONE : session_fail(session);
}
