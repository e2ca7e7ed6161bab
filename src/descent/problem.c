#include "descent/problem.h"

#include "base/array.h"
#include "base/language.h"
#include "base/number.h"
#include "descent/factor.h"
#include "descent/optimum.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Up to here the loss is summed over the rows as a student would, so that a perfect fit gives 0. */
enum { FEW_ROWS = 16, CACHE_LINE = 64, ROWS_BETWEEN_REPORTS = 1 << 15 };

static bool choose_scalings(struct problem *problem, const struct progress *progress,
                            struct error *error)
{
    const struct table *table = problem->table;
    for (size_t j = 0; j <= problem->features; j++) {
        if (!progress_report(progress, 0))
            return error_stopped(error);
        const struct column *column = &table->columns[j];
        enum scale scale = j == problem->features && problem->raw_y ? SCALE_NONE : problem->scale;
        struct scaling scaling = scaling_of(scale, column->values, problem->rows);
        double largest = fmax(-scaling.low, scaling.high);
        if (scale == SCALE_NONE && largest > PROBLEM_LARGEST_VALUE)
            return error_set(error, ERROR_DATA,
                             _("%s: column \"%s\" reaches %s, which is too large to train on "
                               "unscaled; use --scale minmax, without --raw-y"),
                             table->name, column->name, number_short(largest, 4).text);
        if (scale == SCALE_NONE && j == problem->features && largest > 0 &&
            largest < PROBLEM_SMALLEST_Y)
            return error_set(error, ERROR_DATA,
                             _("%s: column \"%s\" reaches only %s, which is too small to train on "
                               "unscaled; use --scale minmax, without --raw-y"),
                             table->name, column->name, number_short(largest, 4).text);
        if (!isfinite(scaling.high - scaling.low) || !(scaling.span > 0))
            return error_set(error, ERROR_DATA,
                             _("%s: the range of column \"%s\" is beyond what a double can hold; "
                               "change its unit"),
                             table->name, column->name);
        problem->scalings[j] = scaling;
    }
    return true;
}

static bool scale_rows(struct problem *problem, const struct progress *progress,
                       struct error *error)
{
    size_t columns = problem->features + 1;
    size_t bytes = (problem->rows + LANES) * columns * sizeof(double);
    problem->blocks = aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
    if (!problem->blocks)
        return error_no_memory(error);
    /* The last block is read whole, even if the rows end within it. */
    memset(problem->blocks + problem->rows / LANES * LANES * columns, 0,
           LANES * columns * sizeof(double));
    for (size_t i = 0; i < problem->rows; i++) {
        if (i % ROWS_BETWEEN_REPORTS == 0 &&
            !progress_report(progress, (double)i / (double)problem->rows))
            return error_stopped(error);
        double *row = problem->blocks + problem_row_offset(problem->features, i);
        double length = 1;
        for (size_t j = 0; j < columns; j++) {
            double value =
                scaling_apply(&problem->scalings[j], problem->table->columns[j].values[i]);
            row[j * LANES] = value;
            length += j < problem->features ? value * value : 0;
        }
        problem->longest_row = MAX(problem->longest_row, length);
    }
    return true;
}

struct problem *problem_new(const struct table *table, enum scale scale, bool raw_y,
                            const struct progress *progress, struct error *error)
{
    struct problem *problem = calloc(1, sizeof *problem);
    if (!problem) {
        error_no_memory(error);
        return NULL;
    }
    problem->table = table;
    problem->scale = scale;
    problem->raw_y = raw_y;
    problem->rows = table->rows;
    problem->features = table->features;
    problem->parameters = table->features + 1;

    struct progress_part part = {progress, 0, 2};
    struct progress half = progress_of_part(&part);
    bool scaled = choose_scalings(problem, &half, error) && scale_rows(problem, &half, error);
    part.index = 1;
    if (scaled && factor_rows(problem, &half, error) && optimum_solve(problem, error))
        return problem;
    problem_free(problem);
    return NULL;
}

void problem_free(struct problem *problem)
{
    if (problem)
        free(problem->blocks);
    free(problem);
}

double problem_predict_row(const struct problem *problem, enum model model, const double *weights,
                           size_t row)
{
    double p = 0;
    model_predict((struct shape){model, problem->features}, weights, problem_row(problem, row), 1,
                  &p);
    return p;
}

double problem_predict_real(const struct problem *problem, enum model model, const double *weights,
                            const double *real_x)
{
    double row[MAX_FEATURES * LANES] = {0};
    for (size_t j = 0; j < problem->features; j++)
        row[j * LANES] = scaling_apply(&problem->scalings[j], real_x[j]);
    double p = 0;
    model_predict((struct shape){model, problem->features}, weights, row, 1, &p);
    return scaling_undo(&problem->scalings[problem->features], p);
}

/* In long doubles, so that huge terms cancel where doubles would give infinity minus infinity. */
void problem_unscale(const struct problem *problem, const double *weights, double *real)
{
    const struct scaling *y = &problem->scalings[problem->features];
    long double b = (long double)weights[problem->features] * y->span + y->offset;
    for (size_t j = 0; j < problem->features; j++) {
        const struct scaling *x = &problem->scalings[j];
        long double a = (long double)weights[j] * y->span / x->span;
        b -= a * x->offset;
        real[j] = (double)a;
    }
    real[problem->features] = (double)b;
}

ARITHMETIC double mean_square_of_rows(const struct problem *problem, struct shape shape,
                                      const double *weights, size_t stride,
                                      const struct progress *watcher)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < problem->rows; i += stride) {
        if (watcher && i % ROWS_BETWEEN_REPORTS == 0)
            progress_report(watcher, -1);
        const double *row = problem->blocks + problem_row_offset(shape.features, i);
        double p = 0;
        model_predict(shape, weights, row, 1, &p);
        double e = model_error(shape, row, p);
        sum += e * e;
        count++;
    }
    return sum / count;
}

/* A line's errors are their mean plus a centred part, whose length R preserves. Unlike a formula
   in raw moments, this sum of squares cannot go negative. */
ARITHMETIC double mean_square_of_line(const struct problem *problem, size_t n,
                                      const double *weights)
{
    double mean = weights[n] - problem->means[n];
    double centred = problem->r[n][n] * problem->r[n][n];
    for (size_t i = 0; i < n; i++) {
        mean += weights[i] * problem->means[i];
        double part = -problem->r[i][n];
        for (size_t j = i; j < n; j++)
            part += problem->r[i][j] * weights[j];
        centred += part * part;
    }
    return mean * mean + centred / (double)problem->rows;
}

ARITHMETIC double mean_square(const struct problem *problem, struct shape shape,
                              const double *weights, size_t most_rows)
{
    if (shape.model != MODEL_LINE)
        return mean_square_of_rows(problem, shape, weights, (problem->rows - 1) / most_rows + 1,
                                   NULL);
    return problem->rows <= FEW_ROWS ? mean_square_of_rows(problem, shape, weights, 1, NULL)
                                     : mean_square_of_line(problem, shape.features, weights);
}

double problem_sampled_loss(const struct problem *problem, const struct recipe *recipe,
                            const double *weights, size_t most_rows)
{
    /* The commonest shape is spelled out, so that the compiler can unroll its loops. */
    struct shape shape = {recipe->model, problem->features};
    bool simple = shape.model == MODEL_LINE && shape.features == 1;
    return recipe_loss_factor(recipe) *
           (simple ? mean_square(problem, (struct shape){MODEL_LINE, 1}, weights, most_rows)
                   : mean_square(problem, shape, weights, most_rows));
}

double problem_loss(const struct problem *problem, const struct recipe *recipe,
                    const double *weights)
{
    return problem_sampled_loss(problem, recipe, weights, problem->rows);
}

double problem_watched_loss(const struct problem *problem, const struct recipe *recipe,
                            const double *weights, const struct progress *watcher)
{
    if (recipe->model == MODEL_LINE || problem->rows <= ROWS_BETWEEN_REPORTS)
        return problem_loss(problem, recipe, weights);
    struct shape shape = {recipe->model, problem->features};
    return recipe_loss_factor(recipe) * mean_square_of_rows(problem, shape, weights, 1, watcher);
}

void problem_losses(const struct problem *problem, const struct recipe *recipe,
                    const double *weights, size_t count, double *losses)
{
    bool simple = recipe->model == MODEL_LINE && problem->features == 1 && problem->rows > FEW_ROWS;
    double factor = recipe_loss_factor(recipe);
    for (size_t k = 0; k < count; k++, weights += problem->parameters)
        losses[k] = simple ? factor * mean_square_of_line(problem, 1, weights)
                           : problem_loss(problem, recipe, weights);
}

double problem_best_loss(const struct problem *problem, const struct recipe *recipe)
{
    return recipe->model == MODEL_LINE ? recipe_loss_factor(recipe) * problem->optimum.mean_square
                                       : (double)NAN;
}

void problem_row_gradient(const struct problem *problem, const struct recipe *recipe,
                          const double *weights, size_t row, double *gradient)
{
    struct shape shape = {recipe->model, problem->features};
    double p = problem_predict_row(problem, recipe->model, weights, row);
    for (size_t j = 0; j < problem->parameters; j++)
        gradient[j] = model_gradient(shape, weights, problem_row(problem, row), p,
                                     2 * recipe_loss_factor(recipe), j);
}

/* The derivative of mean_square_of_line. */
static void line_gradient(const struct problem *problem, double factor, const double *weights,
                          double *gradient)
{
    size_t n = problem->features;
    double mean = weights[n] - problem->means[n];
    for (size_t i = 0; i < n; i++) {
        mean += weights[i] * problem->means[i];
        double part = -problem->r[i][n];
        for (size_t j = i; j < n; j++)
            part += problem->r[i][j] * weights[j];
        for (size_t j = i; j < n; j++)
            gradient[j] += factor * part * problem->r[i][j] / (double)problem->rows;
    }
    for (size_t j = 0; j <= n; j++)
        gradient[j] += factor * mean * (j < n ? problem->means[j] : 1);
}

void problem_gradient(const struct problem *problem, const struct recipe *recipe,
                      const double *weights, double *gradient)
{
    memset(gradient, 0, problem->parameters * sizeof *gradient);
    if (recipe->model == MODEL_LINE && problem->rows > FEW_ROWS) {
        line_gradient(problem, 2 * recipe_loss_factor(recipe), weights, gradient);
        return;
    }
    for (size_t i = 0; i < problem->rows; i++) {
        double pull[MAX_PARAMETERS];
        problem_row_gradient(problem, recipe, weights, i, pull);
        for (size_t j = 0; j < problem->parameters; j++)
            gradient[j] += pull[j];
    }
    for (size_t j = 0; j < problem->parameters; j++)
        gradient[j] /= (double)problem->rows;
}

double problem_rate_limit(const struct problem *problem, const struct recipe *recipe)
{
    if (recipe->model != MODEL_LINE)
        return NAN;
    double summed = recipe->reduce == REDUCE_SUM ? (double)problem->rows : 1;
    return 2 / (problem->optimum.steepest * 2 * recipe_loss_factor(recipe) * summed);
}

double problem_default_rate(const struct problem *problem, enum model model)
{
    /* Where a*b*x fits a row, that row's loss curves by at least 2|x*y|. */
    double curvature = problem->longest_row;
    for (size_t i = 0; model == MODEL_PRODUCT && i < problem->rows; i++)
        curvature =
            fmax(curvature, 2 * fabs(problem_value(problem, i, 0) * problem_value(problem, i, 1)));
    return number_round_down(fmin(0.2, 1 / curvature));
}
