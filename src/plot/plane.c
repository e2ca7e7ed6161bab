#include "plot/plane.h"

#include "plot/views.h"

#include <string.h>

enum {
    WORK = 2000000, /* for a key press, in the units of objective_cost */
    WORK_OF_A_POINT = 60,
    UNHURRIED = 60, /* times as much, for a file */
    LEAST_POINTS = 400,
    MOST_POINTS = 2400,
    LEAST_ROWS = 32,
};

double plane_loss(const struct plane *plane, double across, double up)
{
    double weights[MAX_PARAMETERS];
    memcpy(weights, plane->held, plane->objective->parameters * sizeof *weights);
    weights[plane->parameters[AXIS_UP]] = up;
    weights[plane->parameters[AXIS_ACROSS]] = across;
    double loss = 0;
    objective_losses(plane->objective, weights, 1, plane->rows, &loss);
    return loss + plane->offset + plane->tilt[AXIS_ACROSS] * across + plane->tilt[AXIS_UP] * up;
}

void plane_gradient(const struct plane *plane, const double *weights, double *gradient)
{
    const struct objective *objective = plane->objective;
    double all[MAX_PARAMETERS];
    if (plane->sampled) {
        objective_gradient_of_rows(objective, weights,
                                   matrix_sample(objective->matrix, plane->rows), all);
        objective_add_penalty_gradient(objective, weights, all);
    } else {
        objective_gradient(objective, weights, all);
    }
    for (int way = AXIS_ACROSS; way <= AXIS_UP; way++)
        gradient[way] = all[plane->parameters[way]] + plane->tilt[way];
}

static void align_with_optimum(struct plane *plane, const struct optimum *optimum)
{
    double gradient[2];
    plane_gradient(plane, optimum->weights, gradient);
    plane->tilt[AXIS_ACROSS] = -gradient[AXIS_ACROSS];
    plane->tilt[AXIS_UP] = plane->objective->parameters > 1 ? -gradient[AXIS_UP] : 0;
    plane->offset = optimum->loss - plane_loss(plane, optimum->weights[plane->parameters[0]],
                                               optimum->weights[plane->parameters[1]]);
}

struct plane plane_of(const struct chart *chart)
{
    const struct run *run = chart_run(chart);
    const struct matrix *matrix = run->matrix;
    struct plane plane = {
        chart, run->objective,
        .parameters = {chart_parameter(chart, AXIS_ACROSS), chart_parameter(chart, AXIS_UP)},
        .rows = matrix->rows};
    chart_point(chart, (const double[2]){0}, plane.held);
    size_t more = chart->unhurried ? UNHURRIED : 1;
    size_t cost = objective_cost(run->objective);
    if (run->objective->squared == 0) {
        size_t of_row = MAX(cost / (matrix->rows + matrix->test_rows), 1);
        plane.rows = MIN(matrix->rows, MAX(more * WORK / LEAST_POINTS / of_row, LEAST_ROWS));
        plane.sampled = plane.rows < matrix->rows;
        cost = plane.rows * of_row;
    }
    plane.points = more * WORK / (cost + WORK_OF_A_POINT);
    plane.points = CLAMP(plane.points, LEAST_POINTS, MIN(more, 4) * MOST_POINTS);
    if (plane.sampled && optimum_is_exact(run->optimum))
        align_with_optimum(&plane, run->optimum);
    return plane;
}

bool plane_has_run(const struct plane *plane, size_t index)
{
    const struct run *run = plane->chart->runs->runs[index];
    const struct run *chosen = chart_run(plane->chart);
    if (run->objective->parameters != chosen->objective->parameters ||
        strcmp(run_recipe(run)->model, run_recipe(chosen)->model) != 0 ||
        strcmp(run_recipe(run)->function, run_recipe(chosen)->function) != 0)
        return false;
    for (size_t j = 0; j <= run->matrix->features; j++)
        if (run->matrix->scalings[j].offset != chosen->matrix->scalings[j].offset ||
            run->matrix->scalings[j].span != chosen->matrix->scalings[j].span)
            return false;
    return true;
}

const char *plane_note(const struct plane *plane, struct diagram *diagram)
{
    const struct chart *chart = plane->chart;
    const struct recipe *chosen = run_recipe(chart_run(chart));
    for (size_t i = 0; i < chart->runs->count; i++) {
        const struct recipe *other = run_recipe(chart->runs->runs[i]);
        if (!plane_has_run(plane, i))
            return _("Runs in other units are left out.");
        if (other->loss != chosen->loss || other->l2 != chosen->l2 || other->delta != chosen->delta)
            return diagram_text(diagram, _("The loss shown is that of run %zu."),
                                chart->chosen + 1);
    }
    if (plane->objective->parameters > 2)
        return optimum_is_exact(chart_run(chart)->optimum)
                   ? _("Other parameters: at the optimum.")
                   : _("Other parameters: as they are now.");
    return plane->sampled ? _("Estimated from a sample of the rows.") : NULL;
}

struct path plane_path(const struct run *run)
{
    const struct history *history = run_history(run);
    size_t trail = history_trail_length(history);
    size_t early = 0;
    while (history_span(history, early)->last + trail <= history->tally.span.last)
        early++;
    return (struct path){history, early, early + trail};
}

const double *plane_path_at(struct path path, size_t index)
{
    return index < path.early ? history_span_weights(path.history, index)
                              : history_trail(path.history, path.length - 1 - index);
}
