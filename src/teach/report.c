#include "teach/report.h"

#include "analysis/verdict.h"
#include "study/convergence.h"
#include "teach/equation.h"
#include "teach/explain.h"
#include "teach/fault_words.h"
#include "teach/names.h"
#include "teach/result_table.h"

#include <string.h>

void report_paragraph(const char *sentences, struct text *text)
{
    struct text paragraph = {0};
    for (const char *end = sentences; *end; sentences = end + 1) {
        end = sentences + strcspn(sentences, "\n");
        if (end > sentences)
            text_sentence(&paragraph, "%.*s", (int)(end - sentences), sentences);
    }
    text_add_wrapped(text, text_string(&paragraph), 0, REPORT_WIDTH);
    text_free(&paragraph);
}

void report_equations(const struct run *run, int digits, struct text *text)
{
    struct text equation = {0};
    if (equation_of_run(run, digits, &equation))
        text_line(text, _("Found: %s."), text_string(&equation));
    text_clear(&equation);
    if (optimum_is_exact(run->optimum) &&
        equation_write(run->objective, run->optimum->weights, digits, &equation))
        text_line(text, _("Exact: %s."), text_string(&equation));
    text_free(&equation);
}

static void write_wrapped_equations(const struct run *run, int digits, struct text *text)
{
    struct text lines = {0};
    report_equations(run, digits, &lines);
    text_add_wrapped(text, text_string(&lines), 0, REPORT_WIDTH);
    text_free(&lines);
}

void report_rate_limit(const struct run *run, int digits, struct text *text)
{
    if (explain_has_limit(run))
        text_line(
            text,
            verdict_limit_is_exact(run_program(run), run->optimum)
                ? _("Rates above %s diverge.")
                : _("Plain BGD diverges at rates above %s; for this run that is only a guide."),
            number_short(run_rate_limit(run), digits).text);
}

void report_quality(const struct run *run, int digits, struct text *text)
{
    if (!run->matrix->preparation.classes && run->matrix->test_rows == 0)
        return;
    struct fit_quality quality = run_quality(run);
    struct numeral training = number_short(100 * quality.training.accuracy, digits);
    if (!isnan(quality.test.accuracy))
        text_line(text, _("The accuracy is %s%% on the training rows, and %s%% on the test rows."),
                  training.text, number_short(100 * quality.test.accuracy, digits).text);
    else if (!isnan(quality.training.accuracy) &&
             fabs(quality.training.accuracy - run_exact_accuracy(run)) > 0)
        text_line(text, _("The accuracy is %s%%; that of the exact fit is %s%%."), training.text,
                  number_short(100 * run_exact_accuracy(run), digits).text);
    else if (!isnan(quality.training.accuracy))
        text_line(text, _("The accuracy is %s%%."), training.text);
    if (isfinite(quality.test_loss))
        text_line(text, _("The test loss is %s."), number_short(quality.test_loss, digits).text);
}

/* Where only a test row has no loss; the ending of the run explains any other. */
static void explain_test_loss(const struct run *run, struct text *text)
{
    if (run->matrix->test_rows > 0 && isfinite(run_loss(run)) &&
        !isfinite(run_quality(run).test_loss))
        fault_explain_loss(run, run_settled_weights(run), text);
}

void report_summary(const struct run *run, int digits, struct text *text)
{
    struct run_outcome outcome = run_outcome(run);
    struct text line = {0};
    struct text name = {0};
    names_run(run, &name);
    text_format(&line, _("%s on %s, after %llu of %llu updates:"), text_string(&name),
                names_data(run), (unsigned long long)outcome.updates,
                (unsigned long long)listing_total_updates(run_listing(run)));
    for (size_t j = 0; j < run->objective->parameters; j++)
        text_format(&line, " %s = %s,", run_name(run, SYMBOL_PARAMETER, j).text,
                    number_short(outcome.scaled[j], digits).text);
    text_format(&line, " loss = %s", number_short(outcome.loss, digits).text);
    text_make_printable(line.data ? line.data : (char[]){""});
    report_paragraph(text_string(&line), text);
    write_wrapped_equations(run, digits, text);
    text_clear(&line);
    if (timeline_finished(run->timeline) || outcome.diverged || outcome.undefined)
        explain_ending(run, &outcome, &line);
    report_quality(run, digits, &line);
    explain_test_loss(run, &line);
    report_paragraph(text_string(&line), text);
    text_free(&line);
    text_free(&name);
}

/* These say nothing while they are off. */
static bool is_worth_stating(const struct settings *settings, enum setting setting)
{
    struct settings defaults = settings_default();
    bool optional = setting == SETTING_RAW_Y || setting == SETTING_EPSILON ||
                    setting == SETTING_MISTAKE || setting == SETTING_OPTIMIZER ||
                    setting == SETTING_SCHEDULE || setting >= SETTING_MODEL;
    return settings_in_use(settings, setting) &&
           !(optional && settings_agree(settings, &defaults, setting));
}

static void write_settings(const struct comparison *runs, struct text *text)
{
    struct text words = {0};
    text_add(&words, _("Settings:"));
    for (int i = 0; i < SETTING_RECIPE_COUNT; i++) {
        enum setting setting = (enum setting)i;
        size_t k = 0;
        while (k < runs->count && !is_worth_stating(&runs->runs[k]->settings, setting))
            k++;
        if (k == runs->count || comparison_varies(runs, setting))
            continue;
        text_format(&words, " %s=", setting_type(setting)->name);
        settings_value(&runs->runs[k]->settings, setting, &words);
    }
    for (char *end = words.data; end && (end = strchr(end, '\n'));)
        *end = ' ';
    text_add_wrapped(text, text_string(&words), 0, REPORT_WIDTH);
    text_free(&words);
}

void report_opening(const struct comparison *runs, struct text *text)
{
    struct text sentences = {0};
    explain_data(runs->runs[0]->matrix->table, &sentences);
    explain_setup(runs->runs[0], &sentences);
    const struct matrix *matrix = runs->runs[0]->matrix;
    if (matrix->test_rows > 0 && !comparison_varies(runs, SETTING_TEST))
        text_line(&sentences, _("Training rows: %zu. Test rows: %zu."), matrix->rows,
                  matrix->test_rows);
    report_paragraph(text_string(&sentences), text);
    text_free(&sentences);
    write_settings(runs, text);
}

void report_result(struct run *run, int digits, struct text *text)
{
    struct run_outcome outcome = run_outcome(run);
    struct text sentences = {0};
    report_opening(&(struct comparison){{run}, 1, CLOCK_UPDATES}, text);
    text_format(text, _("Epochs: %llu. Updates: %llu. Starting loss: %s.\n\n"),
                (unsigned long long)outcome.epochs, (unsigned long long)outcome.updates,
                number_short(outcome.start_loss, digits).text);
    result_table_write(run, digits, text);
    text_add(text, "\n");
    write_wrapped_equations(run, digits, text);
    explain_ending(run, &outcome, &sentences);
    explain_test_loss(run, &sentences);
    if (!outcome_has_failed(&outcome) && !verdict_above_limit(run_program(run), run->optimum))
        report_rate_limit(run, 4, &sentences);
    report_paragraph(text_string(&sentences), text);
    text_free(&sentences);
}

void report_comparison_endings(const struct comparison *comparison, struct text *text)
{
    for (size_t i = 0; i < comparison->count; i++) {
        const struct run *run = comparison->runs[i];
        struct run_outcome outcome = run_outcome(run);
        if (!outcome.diverged && !outcome.undefined)
            continue;
        struct text name = {0};
        struct text sentences = {0};
        names_compared_run(comparison, i, &name);
        bool climbed = outcome.diverged && convergence_of(run).kind != MINIMUM_UNBOUNDED;
        text_line(&sentences, climbed ? _("Why %s diverged:") : _("Why %s stopped:"),
                  text_string(&name));
        if (climbed)
            explain_divergence(run, &sentences);
        else
            explain_ending(run, &outcome, &sentences);
        report_paragraph(text_string(&sentences), text);
        text_free(&name);
        text_free(&sentences);
    }
}
