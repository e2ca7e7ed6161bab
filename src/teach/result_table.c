#include "teach/result_table.h"

#include "base/array.h"

/* The run's value and the optimum's. */
struct pair {
    double found, exact;
};

struct result_table {
    struct text *text;
    int digits, label_width, cell_width;
    bool has_exact; /* each value has the optimum's beside it */
    bool unscales;  /* there are columns for real units too */
};

static void write_cells(const struct result_table *table, const char *found, const char *exact)
{
    text_add_padded(table->text, found, table->cell_width);
    if (table->has_exact)
        text_add_padded(table->text, exact, table->cell_width);
}

static void write_pair(const struct result_table *table, struct pair pair)
{
    write_cells(table, number_short(pair.found, table->digits).text,
                number_short(pair.exact, table->digits).text);
}

static void write_row(const struct result_table *table, const char *label, struct pair pair)
{
    text_add_padded(table->text, label, -table->label_width);
    write_pair(table, pair);
    text_add(table->text, "\n");
}

/* A measure in real units. It is left out if it does not apply. */
static void write_measure(const struct result_table *table, const char *label, struct pair pair)
{
    if (isnan(pair.found))
        return;
    text_add_padded(table->text, label, -table->label_width);
    if (table->unscales)
        write_cells(table, "", "");
    write_pair(table, pair);
    text_add(table->text, "\n");
}

/* With several features, a weight is shown with the name of its own. */
static void name_parameter(const struct run *run, size_t j, struct text *label)
{
    text_clear(label);
    text_add(label, run_name(run, SYMBOL_PARAMETER, j).text);
    if (run->objective->weighs_features && run->matrix->features > 1 && j < run->matrix->features)
        text_format(label, " %s", run->matrix->names[j]);
}

static void write_parameters(const struct result_table *table, const struct run *run)
{
    struct run_outcome outcome = run_outcome(run);
    struct text label = {0};
    for (size_t j = 0; j < run->objective->parameters; j++) {
        name_parameter(run, j, &label);
        text_add_padded(table->text, text_string(&label), -table->label_width);
        write_pair(table, (struct pair){outcome.scaled[j], run->optimum->weights[j]});
        if (table->unscales)
            write_pair(table, (struct pair){outcome.real[j], run->optimum->real[j]});
        text_add(table->text, "\n");
    }
    text_free(&label);
    write_row(table, _("loss"), (struct pair){outcome.loss, outcome.best_loss});
}

static void write_quality(const struct result_table *table, const struct run *run)
{
    struct fit_quality found = run_quality(run);
    struct fit_quality exact =
        table->has_exact ? run_quality_at(run, run->optimum->weights) : found;
    if (run->matrix->test_rows > 0)
        write_row(table, _("test loss"), (struct pair){found.test_loss, exact.test_loss});
    write_measure(table, _("RMSE"), (struct pair){found.training.rmse, exact.training.rmse});
    write_measure(table, _("test RMSE"), (struct pair){found.test.rmse, exact.test.rmse});
    write_measure(table, _("R^2"), (struct pair){found.training.r2, exact.training.r2});
    write_measure(table, _("test R^2"), (struct pair){found.test.r2, exact.test.r2});
    write_measure(table, _("accuracy"),
                  (struct pair){found.training.accuracy, exact.training.accuracy});
    write_measure(table, _("test accuracy"),
                  (struct pair){found.test.accuracy, exact.test.accuracy});
}

static int widest_label(const struct run *run)
{
    const struct matrix *matrix = run->matrix;
    const char *longest = matrix->preparation.classes ? _("test accuracy") : _("test RMSE");
    int width = MAX(text_width(_("accuracy")), matrix->test_rows > 0 ? text_width(longest) : 0);
    struct text label = {0};
    for (size_t j = 0; j < run->objective->parameters; j++) {
        name_parameter(run, j, &label);
        width = MAX(width, text_width(text_string(&label)));
    }
    text_free(&label);
    return width;
}

void result_table_write(const struct run *run, int digits, struct text *text)
{
    const char *heading = run->matrix->preparation.scale == SCALE_NONE ? _("found") : _("scaled");
    int widest = MAX(text_width(heading), MAX(text_width(_("optimum")), text_width(_("unscaled"))));
    struct result_table table = {text,
                                 digits,
                                 widest_label(run),
                                 MAX(digits + 8, widest + 2),
                                 optimum_is_exact(run->optimum),
                                 run_unscales(run)};
    text_add_padded(text, "", table.label_width);
    write_cells(&table, heading, _("optimum"));
    if (table.unscales)
        write_cells(&table, _("unscaled"), _("optimum"));
    text_add(text, "\n");
    write_parameters(&table, run);
    write_quality(&table, run);
}
