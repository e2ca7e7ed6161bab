#include "cli/svg.h"

#include "plot/chart.h"
#include "plot/svg.h"
#include "plot/sweep_chart.h"
#include "teach/names.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* "gdtutor --svg data.csv" is an easy slip, and must not cost anyone their data. */
bool svg_check_path(struct session *session)
{
    const char *path = session->request.svg;
    const char *suffix = strrchr(path, '.');
    struct stat status;
    bool would_destroy = strcmp(path, "-") != 0 && !(suffix && strcasecmp(suffix, ".svg") == 0) &&
                         stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    return !would_destroy ||
           error_set(&session->error, ERROR_USAGE,
                     _("--svg will not overwrite %s; give it a name that ends in .svg"), path);
}

static bool write_file(const char *path, const struct text *svg, struct error *error)
{
    FILE *file = fopen(path, "w");
    bool written = file && fputs(text_string(svg), file) >= 0;
    if (file)
        written &= fclose(file) == 0;
    return written || error_set(error, ERROR_DATA, "%s: %s", path, strerror(errno));
}

/* Frees the diagram. */
static bool save(struct session *session, struct diagram *diagram)
{
    struct text svg = {0};
    svg_write(diagram, (int)session->request.settings.digits, &svg);
    diagram_free(diagram);
    bool saved = !svg.failed || error_no_memory(&session->error);
    if (saved && strcmp(session->request.svg, "-") == 0) {
        text_clear(&session->out);
        text_add(&session->out, text_string(&svg));
    } else if (saved) {
        saved = write_file(session->request.svg, &svg, &session->error);
    }
    text_free(&svg);
    return saved;
}

static const char *subtitle_of(const struct comparison *runs, struct diagram *diagram)
{
    const struct run *run = runs->runs[0];
    if (runs->count > 1)
        return diagram_text(diagram, _("Runs compared on %s"), names_data(run));
    struct text name = {0};
    names_run(run, &name);
    const char *subtitle = diagram_text(
        diagram, _("%s on %s at rate %s, after update %llu"), text_string(&name), names_data(run),
        number_exact(run_recipe(run)->rate).text, (unsigned long long)run_machine(run)->updates);
    text_free(&name);
    return subtitle;
}

bool svg_save_comparison(struct session *session, const struct comparison *runs)
{
    if (!session->request.given[OPTION_SVG])
        return true;
    struct chart chart = chart_of_settings(&session->request.settings, runs);
    chart.unhurried = true;
    struct diagram diagram = diagram_new(SVG_COLUMNS, SVG_ROWS);
    chart_describe(&chart, &diagram);
    diagram.subtitle = subtitle_of(runs, &diagram);
    return save(session, &diagram);
}

bool svg_save_sweep(struct session *session, const struct sweep *sweep)
{
    if (!session->request.given[OPTION_SVG])
        return true;
    struct diagram diagram = diagram_new(SVG_COLUMNS, SVG_ROWS);
    sweep_chart_describe(sweep, SWEEP_VIEW_LOSS, sweep_best(sweep), &diagram);
    struct text name = {0};
    names_run(sweep->run, &name);
    diagram.subtitle =
        diagram_text(&diagram, _("%s on %s, after epoch %llu"), text_string(&name),
                     names_data(sweep->run), (unsigned long long)run_recipe(sweep->run)->epochs);
    text_free(&name);
    return save(session, &diagram);
}

bool svg_save_run(struct session *session)
{
    if (!session->request.given[OPTION_SVG])
        return true;
    struct run *run =
        session_new_run(session, session->dataset, TIMELINE_CHARTED, &session->progress);
    bool saved = run && session_run_on(session, run) &&
                 svg_save_comparison(session, &(struct comparison){{run}, 1, CLOCK_UPDATES});
    run_free(run);
    return saved;
}
