/* The gradient of each row, as the latest update began: a signed bar for each, and their mean. */
#include "plot/views.h"
#include "study/convergence.h"

enum { COLUMNS_FOR_TWO = 28, MOST_ROWS_IN_MEAN = 10000, MOST_BARS = 60, MOST_IN_USE = 1000 };

/* The mean's size, as a share of the largest row's, below which the gradients cancel. */
#define CANCELLED 0.05

/* A chart in the making. It shows `count` rows from `first`, and then the mean. */
struct gradient_chart {
    const struct chart *chart;
    const struct run *run;
    size_t first, count;
    bool in_use[MOST_BARS];
    double gradients[MOST_BARS + 1][MAX_PARAMETERS];
    bool sampled; /* the mean is of a sample of the rows */
};

/* If they do not all fit, the page that holds the latest row in use. */
static void choose_rows(struct gradient_chart *bars, size_t room)
{
    const struct run *run = bars->run;
    size_t used = chart_rows_in_use(run);
    size_t latest = used ? chart_row_in_use(run, used - 1) : 0;
    bars->count = CLAMP(MIN(run->matrix->rows, room), 1, MOST_BARS);
    bars->first = MIN(latest / bars->count * bars->count, run->matrix->rows - bars->count);
    for (size_t place = used > MOST_IN_USE ? used - MOST_IN_USE : 0; place < used; place++) {
        size_t row = chart_row_in_use(run, place);
        if (row >= bars->first && row < bars->first + bars->count)
            bars->in_use[row - bars->first] = true;
    }
}

static void measure(struct gradient_chart *bars)
{
    const struct objective *objective = bars->run->objective;
    const double *weights = run_machine(bars->run)->was;
    for (size_t i = 0; i < bars->count; i++)
        objective_gradient_of_rows(objective, weights, matrix_one_row(bars->first + i),
                                   bars->gradients[i]);
    bool cheap = objective->squared > 0 && !objective->forward.penalty;
    struct selection rows =
        matrix_sample(objective->matrix, bars->chart->unhurried ? MAX_ROWS : MOST_ROWS_IN_MEAN);
    bars->sampled = rows.stride > 1 && !cheap;
    if (cheap)
        objective_gradient(objective, weights, bars->gradients[bars->count]);
    else
        objective_gradient_of_rows(objective, weights, rows, bars->gradients[bars->count]);
}

static void name_bars(const struct gradient_chart *bars, struct diagram *diagram)
{
    diagram->bar_names = diagram_allocate(diagram, bars->count + 1, sizeof *diagram->bar_names);
    if (!diagram->bar_names)
        return;
    for (size_t i = 0; i < bars->count; i++)
        diagram->bar_names[i] = diagram_text(
            diagram, "%s%zu", bars->in_use[i] ? mark_shape(MARK_ROW_IN_USE)->ascii : "",
            matrix_table_row(bars->run->matrix, bars->first + i) + 1);
    diagram->bar_names[bars->count] = _("mean");
    diagram->bar_count = bars->count + 1;
}

static void add_panel(const struct gradient_chart *bars, enum axis_direction direction,
                      struct diagram *diagram)
{
    struct side side = chart_parameter_side(bars->chart, SYMBOL_GRADIENT, direction, diagram);
    size_t j = chart_parameter(bars->chart, direction);
    diagram_add_panel(diagram, side.name, side.ink);
    for (int in_use = 0; in_use <= 1; in_use++) {
        diagram_add(diagram, (struct brush){LAYER_BARS, .ink = in_use ? INK_ROW : side.ink});
        for (size_t i = 0; i < bars->count; i++)
            if (bars->in_use[i] == in_use)
                diagram_point(diagram, bars->gradients[i][j], (double)i);
    }
    diagram_add_point(diagram, (struct brush){LAYER_BARS, .ink = INK_BEST},
                      bars->gradients[bars->count][j], (double)bars->count);
    for (size_t i = 0; i <= bars->count; i++) {
        extent_add(&diagram->across.extent, bars->gradients[i][j]);
        extent_add(&diagram->across.extent, -bars->gradients[i][j]);
    }
}

/* In a narrow valley the mean is small far from the optimum too, so that alone is not enough. */
static bool gradients_cancel(const struct gradient_chart *bars)
{
    const struct run *run = bars->run;
    double largest = 0;
    double mean = 0;
    for (size_t j = 0; j < run->objective->parameters; j++) {
        for (size_t i = 0; i < bars->count; i++)
            largest = fmax(largest, fabs(bars->gradients[i][j]));
        mean = fmax(mean, fabs(bars->gradients[bars->count][j]));
    }
    return mean < CANCELLED * largest && convergence_reached(run);
}

static const char *caption_of(const struct gradient_chart *bars, struct diagram *diagram)
{
    const struct run *run = bars->run;
    const struct machine *machine = run_machine(run);
    const struct tally *tally = &run_history(run)->tally;
    if (gradients_cancel(bars))
        return _("Converged: their mean is near 0.");
    if (machine->updates == 0 || machine->updates < machine->at.update || machine->slice.size > 1 ||
        history_interval(run_program(run)) > 1)
        return "";
    const char *const sentences[2][2] = {
        [CHANGE_FELL] = {_("Row %zu's loss fell; overall too."),
                         _("Row %zu's loss fell; overall it rose.")},
        [CHANGE_ROSE] = {_("Row %zu's loss rose; overall it fell."),
                         _("Row %zu's loss rose; overall too.")}};
    struct selection row = matrix_one_row(timeline_row_at(run->timeline, machine->slice.first));
    enum change own = chart_change(run, objective_loss_of_rows(run->objective, machine->was, row),
                                   objective_loss_of_rows(run->objective, machine->weights, row));
    enum change overall = chart_change(run, tally->earlier_loss, tally->loss);
    if (own == CHANGE_NONE || overall == CHANGE_NONE)
        return "";
    return diagram_text(diagram, sentences[own][overall],
                        matrix_table_row(run->matrix, row.first) + 1);
}

static void write_title(const struct gradient_chart *bars, bool headed, struct diagram *diagram)
{
    size_t rows = bars->run->matrix->rows;
    const char *title =
        bars->count == rows
            ? _("Gradient of each row")
            : diagram_text(diagram, _("Gradient of %zu of the %zu rows"), bars->count, rows);
    if (!headed && diagram->panel_count == 2)
        title = diagram_text(diagram, _("Gradient of each row: %s, %s"), diagram->panels[0].title,
                             diagram->panels[1].title);
    const char *of_one = diagram_text(diagram, _("%s of each row"), diagram->panels[0].title);
    if (!headed && diagram->panel_count == 1)
        title = of_one;
    diagram_entitle(diagram, title, diagram->panel_count == 1 ? of_one : _("Rows' gradients"));
    diagram->across.name = _("gradient");
    diagram->up.name = _("row");
}

void gradient_chart_describe(const struct chart *chart, struct diagram *diagram)
{
    const struct run *run = chart_run(chart);
    if (chart->hides_answers) {
        diagram_entitle(diagram, _("Gradient of each row"), _("Rows' gradients"));
        diagram->bar_names = diagram_allocate(diagram, 1, sizeof *diagram->bar_names);
        diagram->caption = _("Hidden during the quiz.");
        return;
    }
    /* All the rows and the mean come before the heading, and that before the words below. */
    int spare = diagram->rows - 1 - (int)run->matrix->rows;
    bool headed = spare != 0;
    bool worded = spare >= 3 || (spare < 0 && diagram_is_roomy(diagram));
    struct gradient_chart bars = {.chart = chart, .run = run};
    choose_rows(&bars, (size_t)MAX(diagram->rows - 1 - headed - 2 * worded, 1));
    measure(&bars);
    name_bars(&bars, diagram);
    add_panel(&bars, AXIS_ACROSS, diagram);
    if (run->objective->parameters > 1 && diagram->columns >= COLUMNS_FOR_TWO)
        add_panel(&bars, AXIS_UP, diagram);
    write_title(&bars, headed, diagram);
    if (worded || spare == 2)
        diagram->caption = caption_of(&bars, diagram);
    if (bars.sampled && diagram->bar_names)
        diagram->bar_names[bars.count] = _("sample mean");
    if (worded && run_listing(run)->rewritten)
        diagram->note = _("These are the true gradients, whatever the code computes.");
    else if (worded && chart_compares(chart))
        diagram->note = chart_run_name(chart, chart->chosen, diagram);
}
