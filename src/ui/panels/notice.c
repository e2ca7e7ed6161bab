#include "ui/panels/notice.h"

#include "study/advice.h"
#include "teach/explain.h"
#include "teach/fault_words.h"
#include "teach/prediction.h"
#include "teach/report.h"
#include "ui/panels/chrome.h"

#include <string.h>

/* Each on a row of its own, so that they can be compared. */
static void write_equations(const struct run *run, int digits, struct text *text)
{
    struct text lines = {0};
    report_equations(run, digits, &lines);
    for (const char *line = text_string(&lines); *line; line += strcspn(line, "\n") + 1)
        text_format(text, "%.*s\n\n", (int)strcspn(line, "\n"), line);
    text_free(&lines);
}

/* Short equations come first; long ones would push the verdict out of sight. */
static void write_result(const struct run *run, const struct run_outcome *outcome, int digits,
                         struct text *text)
{
    bool failed = outcome_has_failed(outcome);
    bool leads = !failed && run->objective->parameters <= 3 && run->matrix->features == 1;
    if (leads)
        write_equations(run, digits, text);
    if (!failed)
        report_quality(run, digits, text);
    explain_ending(run, outcome, text);
    if (advice_for(run).count > 0)
        text_line(text, _("Press s to change settings."));
    if (!leads && !failed) {
        text_add(text, "\n");
        write_equations(run, digits, text);
    }
}

static void write_opening(const struct run *run, struct text *text)
{
    const struct table *table = run->matrix->table;
    struct text setup = {0};
    explain_setup(run, &setup);
    if (setup.length > 0 || (table && (table->notes.length > 0 || table->features > 1))) {
        explain_data(table, text);
        text_add(text, text_string(&setup));
    }
    text_free(&setup);
}

struct notice notice_of(const struct run *run, const char *points, int digits)
{
    struct run_outcome outcome = run_outcome(run);
    struct notice notice = {NOTICE_NONE, outcome.astray || outcome.undefined, {0}};
    if (timeline_finished(run->timeline)) {
        notice.kind = NOTICE_RESULT;
        if (!outcome_has_failed(&outcome))
            prediction_explain_all(run, points, digits, &notice.sentences);
        write_result(run, &outcome, digits, &notice.sentences);
    } else if (run_machine(run)->at.line == 0) {
        write_opening(run, &notice.sentences);
        notice.kind = notice.sentences.length > 0 ? NOTICE_DATA : NOTICE_NONE;
    } else if (outcome.undefined) {
        notice.kind = NOTICE_UNDEFINED;
        fault_explain_loss(run, run_settled_weights(run), &notice.sentences);
    } else if (outcome.astray) {
        notice.kind = NOTICE_DIVERGING;
        explain_divergence(run, &notice.sentences);
    }
    return notice;
}

int notice_height(const struct notice *notice, int width)
{
    return 1 + chrome_sentences_height(text_string(&notice->sentences), width - 2);
}

void notice_draw(struct area area, const struct notice *notice, const struct look *look)
{
    static const char *const titles[] = {
        [NOTICE_DATA] = N_("Before you start"),
        [NOTICE_DIVERGING] = N_("The run is diverging"),
        [NOTICE_UNDEFINED] = N_("The loss has no value"),
        [NOTICE_RESULT] = N_("Result"),
    };
    struct area inside = chrome_panel(area, _(titles[notice->kind]),
                                      BOLD(notice->alarming ? INK_WRONG : INK_PLAIN), look);
    chrome_sentences(chrome_inset(inside), 0, text_string(&notice->sentences), INK(INK_PLAIN));
    if (notice_height(notice, area.width) > area.height)
        area_write_right(area, area.width - 1, 0, _(" ? more "), INK(INK_QUIET));
}
