#include "cli/json.h"

#include "base/number.h"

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

/* `weights` is null where they do not apply. */
static void write_weights(struct text *text, const char *prefix, const double *weights,
                          size_t features)
{
    text_format(text, ", \"%sa\": ", prefix);
    if (weights)
        json_numbers(text, weights, features);
    else
        text_add(text, "null");
    text_format(text, ", \"%sb\": ", prefix);
    json_number(text, weights ? weights[features] : (double)NAN);
}

void json_run(struct text *text, const struct run *run)
{
    const struct table *table = run->problem->table;
    struct outcome outcome = run_outcome(run);
    bool line = run_recipe(run)->model == MODEL_LINE;
    text_format(text, "\"rows\": %zu, \"skipped\": %zu, \"x\": [", table->rows, table->skipped);
    for (size_t j = 0; j <= table->features; j++) {
        text_add(text, j == table->features ? "], \"y\": " : j ? ", " : "");
        text_add_json_string(text, table->columns[j].name);
    }
    text_format(text, ", \"epochs\": %llu, \"updates\": %llu, \"stop\": %s",
                (unsigned long long)outcome.epochs, (unsigned long long)outcome.updates,
                outcome.diverged               ? "\"diverged\""
                : outcome.stop == STOP_EPSILON ? "\"epsilon\""
                : outcome.stop == STOP_EPOCHS  ? "\"epochs\""
                                               : "null");
    write_weights(text, "scaled_", outcome.scaled, table->features);
    json_member(text, "loss", outcome.loss);
    write_weights(text, "", line ? outcome.real : NULL, table->features);
    write_weights(text, "best_", line ? run->problem->optimum.real : NULL, table->features);
    json_member(text, "best_loss", outcome.best_loss);
    json_member(text, "rate_limit", outcome.rate_limit);
}
