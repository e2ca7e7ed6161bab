/* gdtutor fit: runs to the end and reports. */
#include "base/number.h"
#include "cli/json.h"
#include "cli/session.h"
#include "cli/svg.h"
#include "teach/prediction.h"
#include "teach/report.h"

static void write_prediction_json(const struct run *run, const struct numbers *x, struct text *out)
{
    struct prediction prediction = prediction_at(run, x->values);
    text_add(out, "{\"x\": ");
    json_numbers(out, x->values, x->count);
    json_member(out, "y", prediction.found);
    json_member(out, "best_y", prediction.exact);
    text_add(out, ", \"class\": ");
    if (run->matrix->preparation.classes && isfinite(prediction.found))
        json_class(out, run->matrix, prediction_class(prediction.found));
    else
        text_add(out, "null");
    text_add(out, "}");
}

static void write_prediction(struct session *session, const struct run *run,
                             const struct numbers *x)
{
    struct text sentences = {0};
    prediction_explain(run, x->values, session_digits(session), &sentences);
    if (!session->request.json) {
        report_paragraph(text_string(&sentences), &session->out);
    } else {
        write_prediction_json(run, x, &session->out);
        if (!isfinite(prediction_at(run, x->values).found))
            session_warn(session, text_string(&sentences));
    }
    text_free(&sentences);
}

static void write_predictions(struct session *session, const struct run *run)
{
    const struct request *request = &session->request;
    struct numbers x = {0};
    for (const char *lines = request->predict; *lines;) {
        bool first = lines == request->predict;
        prediction_read_point(&lines, run->matrix->table->features, &x, &session->error);
        text_add(&session->out, request->json ? (first ? ", \"predictions\": [" : ", ")
                                : first       ? "\n"
                                              : "");
        write_prediction(session, run, &x);
        text_add(&session->out, request->json && !*lines ? "]" : "");
    }
}

enum status command_fit(struct session *session)
{
    if (!session_load(session) ||
        !prediction_check(session->request.predict, &session->request.settings.recipe,
                          session->dataset->table, &session->error))
        return session_fail(session);
    struct run *run = session_new_run(session, session->dataset, TIMELINE_BARE, &session->progress);
    if (!run || !session_run_on(session, run)) {
        run_free(run);
        return session_fail(session);
    }
    if (session->request.json) {
        session_warn_of_data(session, run);
        text_add(&session->out, "{");
        json_run(&session->out, run);
        write_predictions(session, run);
        text_add(&session->out, "}\n");
    } else {
        report_result(run, session_digits(session), &session->out);
        write_predictions(session, run);
    }
    enum status status = session_verdict(session, run, session->request.json);
    run_free(run);
    return svg_save_run(session) ? status : session_fail(session);
}
