#include "cli/json.h"

#include "base/number.h"
#include "study/convergence.h"

void json_number(struct text *text, double value)
{
    text_add(text, isfinite(value) ? number_exact(value).text : "null");
}

void json_numbers(struct text *text, const double *values, size_t count)
{
    text_add(text, "[");
    for (size_t i = 0; i < count; i++) {
        text_add(text, i ? ", " : "");
        json_number(text, values[i]);
    }
    text_add(text, "]");
}

void json_member(struct text *text, const char *key, double value)
{
    text_format(text, ", \"%s\": ", key);
    json_number(text, value);
}

/* A built-in model's parameters, or those of any a*x + b. They are null where they do not apply. */
static void write_a_and_b(struct text *text, const char *prefix, const double *weights,
                          const struct run *run)
{
    size_t features = run->matrix->features;
    bool applies = (recipe_model(run_recipe(run))->name || run->objective->weighs_features) &&
                   !isnan(weights[0]);
    text_format(text, ", \"%sa\": ", prefix);
    if (applies)
        json_numbers(text, weights, features);
    else
        text_add(text, "null");
    text_format(text, ", \"%sb\": ", prefix);
    json_number(text, applies ? weights[features] : (double)NAN);
}

static void write_parameters(struct text *text, const char *key, const double *weights,
                             const struct run *run)
{
    const struct symbols *symbols = &run_listing(run)->symbols;
    text_format(text, ", \"%s\": ", key);
    for (size_t j = 0; j < symbols->parameters && !isnan(weights[0]); j++) {
        text_add(text, j ? ", " : "{");
        text_add_json_string(text, symbols_key(symbols, SYMBOL_PARAMETER, j).text);
        text_add(text, ": ");
        json_number(text, weights[j]);
    }
    text_add(text, isnan(weights[0]) ? "null" : "}");
}

static void write_data(struct text *text, const struct matrix *matrix)
{
    const struct table *table = matrix->table;
    if (!table) {
        text_add(text, "\"rows\": null, \"skipped\": null, \"x\": null, \"y\": null");
        return;
    }
    text_format(text, "\"rows\": %zu, \"skipped\": %zu, \"x\": [", table->rows, table->skipped);
    for (size_t j = 0; j <= matrix->features; j++) {
        text_add(text, j == matrix->features ? "], \"y\": " : j ? ", " : "");
        text_add_json_string(text, matrix->names[j]);
    }
}

static void write_quality(struct text *text, const struct run *run)
{
    struct fit_quality quality = run_quality(run);
    json_member(text, "rmse", quality.training.rmse);
    json_member(text, "r2", quality.training.r2);
    json_member(text, "accuracy", quality.training.accuracy);
    json_member(text, "test_loss", quality.test_loss);
    json_member(text, "test_rmse", quality.test.rmse);
    json_member(text, "test_r2", quality.test.r2);
    json_member(text, "test_accuracy", quality.test.accuracy);
}

void json_class(struct text *text, const struct matrix *matrix, int class)
{
    struct text name = {0};
    matrix_class_name(matrix, class, &name);
    if (class == 0 && matrix->table->classes[1] && !matrix->table->classes[0])
        text_add(text, "null");
    else
        text_add_json_string(text, text_string(&name));
    text_free(&name);
}

static void write_classes(struct text *text, const struct matrix *matrix)
{
    text_add(text, ", \"classes\": ");
    for (int class = 0; class < 2 && matrix->preparation.classes; class ++) {
        text_add(text, class ? ", " : "[");
        json_class(text, matrix, class);
    }
    text_add(text, matrix->preparation.classes ? "]" : "null");
}

void json_run(struct text *text, const struct run *run)
{
    struct run_outcome outcome = run_outcome(run);
    write_data(text, run->matrix);
    text_format(text, ", \"epochs\": %llu, \"updates\": %llu, \"stop\": %s",
                (unsigned long long)outcome.epochs, (unsigned long long)outcome.updates,
                outcome.diverged               ? "\"diverged\""
                : outcome.undefined            ? "\"domain\""
                : outcome.stop == STOP_EPSILON ? "\"epsilon\""
                : outcome.stop == STOP_EPOCHS  ? "\"epochs\""
                                               : "null");
    write_a_and_b(text, "scaled_", outcome.scaled, run);
    json_member(text, "loss", outcome.loss);
    write_a_and_b(text, "", outcome.real, run);
    write_a_and_b(text, "best_", run->optimum->real, run);
    json_member(text, "best_loss", outcome.best_loss);
    json_member(text, "rate_limit", outcome.rate_limit);
    write_parameters(text, "parameters", outcome.scaled, run);
    write_parameters(text, "best_parameters", run->optimum->weights, run);
    write_quality(text, run);
    write_classes(text, run->matrix);
    text_format(text, ", \"converged\": %s", convergence_reached(run) ? "true" : "false");
    json_member(text, "rate", run_recipe(run)->rate);
}
