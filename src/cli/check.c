/* gdtutor check: says whether a student's numbers are right and, if not, why. */
#include "base/array.h"
#include "check/feedback.h"
#include "cli/json.h"
#include "cli/session.h"
#include "program/mistake.h"
#include "table/input.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_MEGABYTES = 256, MOST_NAME_COLUMNS = 60 };

static const char *const verdicts[] = {
    [FINDING_MATCH] = N_("match"),
    [FINDING_MISTAKE] = N_("mistake"),
    [FINDING_SETTINGS] = N_("settings"),
    [FINDING_UNKNOWN] = N_("unknown"),
    [FINDING_INCONCLUSIVE] = N_("inconclusive"),
};

#define UNREADABLE N_("unreadable")

/* The files to check, with each folder replaced by those in it. */
struct submissions {
    char **items;
    size_t count;
    bool has_folder;
    struct arena arena;
};

static bool check_usage(struct session *session)
{
    const struct request *request = &session->request;
    size_t from_input = request->operand && !strcmp(request->operand, "-");
    for (size_t i = 0; i < request->trace_count; i++)
        from_input += !strcmp(request->traces[i], "-");
    const char *fault =
        request->given[OPTION_GOT] == request->given[OPTION_TRACE]
            ? _("check needs your numbers, in one of two ways; give the final ones with --got A,B, "
                "or what your program printed with --trace FILE")
        : request->settings.recipe.mistakes
            ? _("check tries every mistake by itself; leave out --mistake")
        : request->settings.given[SETTING_AT] ? _("check runs to the end; give --epochs, or a "
                                                  "--trace that stops early, in place of --at")
        : from_input > 1
            ? _("standard input can be read only once; put the data or the trace in a file")
        : request->csv && request->json ? _("give --csv or --json, not both")
        : request->csv && request->given[OPTION_GOT]
            ? _("--csv has a row for each file, so it needs --trace")
            : NULL;
    return !fault || error_set(&session->error, ERROR_USAGE, "%s", fault);
}

static void add_submission(struct submissions *submissions, const char *path)
{
    char *copy = arena_allocate(&submissions->arena, strlen(path) + 1);
    if (copy)
        ARENA_APPEND(&submissions->arena, submissions, memcpy(copy, path, strlen(path)));
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* A folder within a folder often holds one student's files. A link to a folder is not followed. */
static void add_path(struct submissions *submissions, const char *path, bool is_named)
{
    struct stat status;
    struct dirent **entries = NULL;
    bool is_folder = strcmp(path, "-") != 0 && (is_named ? stat : lstat)(path, &status) == 0 &&
                     S_ISDIR(status.st_mode);
    int count = is_folder ? scandir(path, &entries, is_visible, alphasort) : -1;
    submissions->has_folder |= is_folder;
    if (count < 0 || (count == 0 && !is_named))
        add_submission(submissions, path);
    for (int i = 0; i < count; i++) {
        struct text inner = {0};
        text_format(&inner, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                    entries[i]->d_name);
        submissions->arena.failed |= inner.failed;
        if (!inner.failed)
            add_path(submissions, inner.data, false);
        text_free(&inner);
        free(entries[i]);
    }
    free(entries);
}

static bool read_text(struct session *session, const char *path, bool in_folder, struct text *text)
{
    /* A named pipe among a class's files would wait for ever. */
    struct stat status;
    if (in_folder && stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(&session->error, ERROR_DATA, _("%s: this is not a text file"), path);
    /* Someone who is pasting the text in needs the keyboard as it is. */
    const struct progress *progress = strcmp(path, "-") ? &session->progress : NULL;
    const char *encoding = session->request.settings.encoding;
    struct input input;
    bool opened = input_open(&input, path, *encoding ? encoding : NULL, progress, &session->error);
    for (const char *line; opened && (line = input_next_line(&input));) {
        text_line(text, "%s", line);
        if (text->length > (size_t)MOST_MEGABYTES << 20)
            input_fail(&input, input.number, _("it is over %d MB; print fewer updates"),
                       MOST_MEGABYTES);
    }
    input_close(&input);
    return opened && !input.failed && (!text->failed || error_no_memory(&session->error));
}

/* With a null path, it checks --got. */
static bool diagnose(struct session *session, struct checker *checker, const char *path,
                     bool in_folder, struct text *text, struct diagnosis *diagnosis)
{
    if (!path)
        text_line(text, "%s", session->request.got);
    else if (!read_text(session, path, in_folder, text))
        return false;
    if (diagnosis_make(diagnosis, checker, text_string(text)))
        return true;
    struct error cause = session->error;
    return !checker->cache.failed && error_set(&session->error, path ? cause.kind : ERROR_USAGE,
                                               "%s: %s", path ? path : "--got", cause.message);
}

static uint64_t checked_to(const struct diagnosis *diagnosis)
{
    return diagnosis_has_cause(diagnosis) ? diagnosis->found.best.match.checked_to
                                          : diagnosis->as_given.checked_to;
}

/* The options under which the numbers fit, or null. */
static const char *convention(struct checker *checker, const struct diagnosis *diagnosis,
                              struct text *options)
{
    return diagnosis_has_cause(diagnosis)
               ? feedback_options(checker, &diagnosis->found.best.proposal.settings, options)
               : NULL;
}

static void write_names(struct text *out, const char *key, uint32_t mistakes)
{
    text_format(out, ", \"%s\": [%s", key, mistakes ? "\"" : "");
    mistakes_list(mistakes, "\", \"", out);
    text_add(out, mistakes ? "\"]" : "]");
}

static void write_members(struct session *session, struct checker *checker,
                          const struct diagnosis *diagnosis)
{
    struct text *out = &session->out;
    struct text options = {0};
    text_format(out, "\"verdict\": \"%s\"", verdicts[diagnosis->finding]);
    write_names(out, "mistakes",
                diagnosis_has_cause(diagnosis) ? diagnosis->found.best.mistakes : 0);
    json_member(out, "first_difference", feedback_first_difference(checker, diagnosis));
    text_add(out, ", \"convention\": ");
    if (convention(checker, diagnosis, &options))
        text_add_json_string(out, options.data + 1);
    else
        text_add(out, "null");
    write_names(out, "not_ruled_out",
                diagnosis->found.others |
                    (diagnosis_has_cause(diagnosis) ? 0 : diagnosis->found.best.mistakes));
    checker->cache.failed |= !timeline_seek_end(checker->run->timeline, &session->progress) &&
                             !error_stopped(&session->error);
    text_format(out, ", \"diverged\": %s", run_outcome(checker->run).diverged ? "true" : "false");
    json_member(out, "checked_to", (double)checked_to(diagnosis));
    text_free(&options);
}

static enum status check_one(struct session *session, struct checker *checker, const char *path)
{
    struct text text = {0};
    struct diagnosis diagnosis = {0};
    bool is_made = diagnose(session, checker, path, false, &text, &diagnosis);
    if (is_made && session->request.json) {
        text_add(&session->out, "{");
        write_members(session, checker, &diagnosis);
        text_add(&session->out, "}\n");
    } else if (is_made) {
        feedback_write(checker, &diagnosis, session_digits(session), &session->out);
    }
    arena_free(&diagnosis.printout.arena);
    text_free(&text);
    if (!is_made || checker->cache.failed) {
        text_clear(&session->out);
        return session_fail(session);
    }
    return diagnosis.finding == FINDING_MATCH ? STATUS_DONE : STATUS_DIFFERENT;
}

/* CSV and JSON are the same in every language. */
static const char *in_language(const struct request *request, const char *english)
{
    return request->csv || request->json ? english : _(english);
}

/* The mistakes, the options, or what keeps the verdict open. */
static void write_cause(const struct request *request, struct checker *checker,
                        const struct diagnosis *diagnosis, struct text *cause)
{
    static const char *const doubts[] = {
        [DOUBT_FEW_DIGITS] = N_("too few digits"),
        [DOUBT_ONLY_START] = N_("only the start"),
        [DOUBT_NO_DIGITS] = N_("only nan or inf"),
        [DOUBT_ODD_LINE] = N_("one line does not fit"),
    };
    struct text options = {0};
    if (diagnosis->finding == FINDING_INCONCLUSIVE)
        text_add(cause, in_language(request, doubts[diagnosis->doubt]));
    else if (diagnosis_has_cause(diagnosis))
        mistakes_list(diagnosis->found.best.mistakes, " + ", cause);
    if (convention(checker, diagnosis, &options))
        text_add(cause, options.data + (cause->length == 0));
    text_free(&options);
}

enum { CELL_FILE, CELL_VERDICT, CELL_CAUSE, CELL_CHECKED_TO, CELL_COUNT };

static void write_row(struct session *session, const char *const cells[CELL_COUNT], int width)
{
    struct text *out = &session->out;
    if (session->request.csv) {
        for (int i = 0; i < CELL_COUNT; i++) {
            text_add_csv_cell(out, cells[i]);
            text_add(out, i + 1 < CELL_COUNT ? "," : "\n");
        }
        return;
    }
    text_add_padded(out, cells[CELL_FILE], -width);
    text_add(out, "  ");
    text_add_padded(out, cells[CELL_VERDICT], -text_width(_(verdicts[FINDING_INCONCLUSIVE])));
    text_add_padded(out, cells[CELL_CHECKED_TO], 12);
    text_line(out, "%s%s", *cells[CELL_CAUSE] ? "  " : "", cells[CELL_CAUSE]);
}

/* Returns whether it matches. A file that cannot be read is a row too. */
static bool check_row(struct session *session, struct checker *checker, char *path, bool in_folder,
                      int width)
{
    struct text text = {0}, cause = {0};
    struct diagnosis diagnosis = {0};
    bool is_made = diagnose(session, checker, path, in_folder, &text, &diagnosis);
    checker->cache.failed |= !is_made && session->error.kind == ERROR_STOPPED;
    if (is_made)
        write_cause(&session->request, checker, &diagnosis, &cause);
    else
        text_add(&cause, session->error.message);
    if (session->request.json) {
        text_add(&session->out, "  {\"file\": ");
        text_add_json_string(&session->out, path);
        text_add(&session->out, ", \"cause\": ");
        text_add_json_string(&session->out, text_string(&cause));
        text_add(&session->out,
                 is_made ? ", "
                         : ", \"verdict\": \"" UNREADABLE
                           "\", \"mistakes\": [], \"first_difference\": null, \"convention\": "
                           "null, \"not_ruled_out\": [], \"diverged\": null, \"checked_to\": null");
        if (is_made)
            write_members(session, checker, &diagnosis);
        text_add(&session->out, "}");
    } else {
        const char *verdict = is_made ? verdicts[diagnosis.finding] : UNREADABLE;
        text_make_printable(path);
        write_row(session,
                  (const char *[]){path, in_language(&session->request, verdict),
                                   text_string(&cause),
                                   is_made ? number_whole(checked_to(&diagnosis)).text : ""},
                  width);
    }
    arena_free(&diagnosis.printout.arena);
    text_free(&text);
    text_free(&cause);
    return is_made && diagnosis.finding == FINDING_MATCH;
}

static enum status check_all(struct session *session, struct checker *checker,
                             const struct submissions *submissions)
{
    const struct request *request = &session->request;
    int width = text_width(_("file"));
    size_t matches = 0;
    for (size_t i = 0; i < submissions->count; i++)
        width = CLAMP(text_width(submissions->items[i]), width, MOST_NAME_COLUMNS);
    if (request->json)
        text_add(&session->out, "{\"submissions\": [\n");
    else if (request->csv)
        write_row(session, (const char *[]){"file", "verdict", "cause", "checked_to"}, width);
    else
        write_row(session, (const char *[]){_("file"), _("verdict"), _("cause"), _("checked to")},
                  width);
    for (size_t i = 0; i < submissions->count && !checker->cache.failed; i++) {
        bool is_named = false;
        for (size_t k = 0; k < request->trace_count; k++)
            is_named |= !strcmp(request->traces[k], submissions->items[i]);
        matches += check_row(session, checker, submissions->items[i], !is_named, width);
        if (request->json)
            text_add(&session->out, i + 1 < submissions->count ? ",\n" : "\n]}\n");
    }
    if (checker->cache.failed) {
        text_clear(&session->out);
        return session_fail(session);
    }
    text_add(&session->out, request->json || request->csv ? "" : "\n");
    if (!request->json && !request->csv)
        text_line(&session->out,
                  _("Matching: %zu of %zu. For the details of one file, give it alone to --trace."),
                  matches, submissions->count);
    return matches == submissions->count ? STATUS_DONE : STATUS_DIFFERENT;
}

static bool list_submissions(struct session *session, struct submissions *submissions)
{
    const struct request *request = &session->request;
    for (size_t i = 0; i < request->trace_count; i++)
        add_path(submissions, request->traces[i], true);
    if (submissions->arena.failed)
        return error_no_memory(&session->error);
    return submissions->count > 0 || request->trace_count == 0 ||
           error_set(&session->error, ERROR_DATA, _("%s: this folder has no files to check"),
                     request->traces[0]);
}

enum status command_check(struct session *session)
{
    const struct request *request = &session->request;
    struct submissions submissions = {0};
    struct checker checker = {.strict = request->strict};
    enum status status = STATUS_DONE;
    if (!check_usage(session) || !list_submissions(session, &submissions) ||
        !session_load(session) ||
        !checker_start(&checker, session->dataset, &request->settings, &session->progress,
                       &session->error)) {
        status = session_fail(session);
    } else {
        bool has_rows = submissions.count > 1 || submissions.has_folder || request->csv;
        if (has_rows || request->json)
            session_warn_of_data(session, checker.run);
        status = has_rows ? check_all(session, &checker, &submissions)
                          : check_one(session, &checker,
                                      submissions.count ? submissions.items[0] : NULL);
    }
    checker_end(&checker);
    arena_free(&submissions.arena);
    return status;
}
