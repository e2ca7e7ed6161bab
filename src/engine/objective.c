#include "engine/objective.h"

#include "base/array.h"
#include "engine/evaluator.h"

#include <string.h>

/* Up to here the loss is summed over the rows as a student would, so that a perfect fit gives 0. */
enum { FEW_ROWS = 16 };

static bool reads_no_rows(const struct objective *objective, const struct qr *qr)
{
    return objective->squared > 0 && qr->rows > FEW_ROWS;
}

static double intercept_of(const struct objective *objective, const double *weights)
{
    return objective->weighs_features ? weights[objective->parameters - 1] : 0;
}

size_t objective_cost(const struct objective *objective)
{
    return reads_no_rows(objective, &objective->qr)
               ? objective->parameters * objective->parameters
               : (objective->matrix->rows + objective->matrix->test_rows) *
                     tape_cost(objective->evaluator->tapes[PASS_LOSS]);
}

static bool is_time_to_report(size_t done)
{
    return done % MATRIX_ROWS_BETWEEN_REPORTS == 0 && done > 0;
}

/* Runs a pass on the next rows after `done`, whose number goes to *count. */
static const double *run_on(const struct objective *objective, enum pass pass,
                            struct selection rows, size_t done, size_t *count)
{
    if (is_time_to_report(done))
        progress_report(objective->watcher, -1);
    rows = selection_part(rows, done, TAPE_MOST_ROWS);
    *count = rows.count;
    matrix_gather(objective->matrix, rows, evaluator_inputs(objective->evaluator, pass),
                  TAPE_MOST_ROWS);
    return evaluator_run(objective->evaluator, pass, rows.count,
                         pass == PASS_LOSS ? objective->forward.loss
                                           : objective->forward.prediction);
}

static struct expr_fault fault_of_row(const struct objective *objective, const double *weights,
                                      struct selection row)
{
    const struct forward *forward = &objective->forward;
    double values[FORWARD_MOST_VARIABLES];
    memcpy(values, weights, objective->parameters * sizeof *weights);
    matrix_gather(objective->matrix, row, values + objective->parameters, 1);
    forward_evaluate(forward, values);
    const struct definition *first = forward->definitions.items;
    while (first->variable != forward->loss && isfinite(values[first->variable]))
        first++;
    return expr_find_fault(first->value, values);
}

/* Whether the first of these rows whose loss is not finite has left a function's domain. */
static bool leaves_domain(const struct objective *objective, const double *weights,
                          struct selection rows, const double *losses)
{
    for (size_t i = 0; i < rows.count; i++)
        if (!isfinite(losses[i]))
            return expr_fault_is_domain(
                fault_of_row(objective, weights, selection_part(rows, i, 1)));
    return false;
}

/* Where the latest loss of these rows is kept; null unless they are a long, unbroken stretch. */
static struct known_loss *known_loss_of(const struct objective *objective, struct selection rows)
{
    bool is_kept = rows.count > MATRIX_ROWS_BETWEEN_REPORTS && rows.stride == 1 && !rows.order;
    return is_kept ? &objective->evaluator->known_losses[rows.first > 0] : NULL;
}

static bool mean_loss(const struct objective *objective, const double *weights,
                      struct selection rows, const struct progress *progress, double *mean)
{
    size_t bytes = objective->parameters * sizeof *weights;
    struct known_loss *known = known_loss_of(objective, rows);
    if (known && known->first == rows.first && known->count == rows.count &&
        memcmp(known->weights, weights, bytes) == 0) {
        *mean = known->loss;
        return true;
    }
    double sum = 0;
    evaluator_start(objective->evaluator, weights);
    for (size_t done = 0, count = 0; done < rows.count; done += count) {
        if (is_time_to_report(done) && !progress_report(progress, -1))
            return false;
        const double *losses = run_on(objective, PASS_LOSS, rows, done, &count);
        for (size_t i = 0; i < count; i++)
            sum += losses[i];
        /* log(0) is infinite, but it has no value rather than one that is too large. */
        if (isinf(sum) &&
            leaves_domain(objective, weights, selection_part(rows, done, count), losses))
            sum = NAN;
    }
    *mean = sum / (double)rows.count;
    if (known) {
        *known = (struct known_loss){rows.first, rows.count, .loss = *mean};
        memcpy(known->weights, weights, bytes);
    }
    return true;
}

double objective_loss_of_rows(const struct objective *objective, const double *weights,
                              struct selection rows)
{
    double mean = NAN;
    mean_loss(objective, weights, rows, NULL, &mean);
    return mean;
}

double objective_penalty(const struct objective *objective, const double *weights)
{
    const struct forward *forward = &objective->forward;
    double sum = 0;
    for (size_t j = 0; forward->penalty && j < objective->parameters; j++)
        sum += forward->penalised[j] ? expr_evaluate(forward->penalty, &weights[j]) : 0;
    return sum;
}

static double squared_loss(const struct objective *objective, const struct qr *qr,
                           const double *weights)
{
    /* The commonest size is spelled out, so that the compiler can unroll its loops. */
    double intercept = intercept_of(objective, weights);
    return objective->squared * (qr->features == 1
                                     ? qr_mean_square(qr, 1, weights, intercept)
                                     : qr_mean_square(qr, qr->features, weights, intercept));
}

void objective_losses(const struct objective *objective, const double *weights, size_t count,
                      size_t most_rows, double *losses)
{
    bool quick = reads_no_rows(objective, &objective->qr);
    struct selection rows = matrix_sample(objective->matrix, MAX(most_rows, FEW_ROWS));
    for (size_t k = 0; k < count; k++, weights += objective->parameters) {
        losses[k] = quick ? squared_loss(objective, &objective->qr, weights)
                          : objective_loss_of_rows(objective, weights, rows);
        if (objective->forward.penalty)
            losses[k] += objective_penalty(objective, weights);
    }
}

double objective_loss(const struct objective *objective, const double *weights)
{
    double loss = 0;
    objective_losses(objective, weights, 1, objective->matrix->rows, &loss);
    return loss;
}

double objective_test_loss(const struct objective *objective, const double *weights)
{
    if (objective->matrix->test_rows == 0)
        return NAN;
    return reads_no_rows(objective, &objective->test_qr)
               ? squared_loss(objective, &objective->test_qr, weights)
               : objective_loss_of_rows(objective, weights, matrix_test_rows(objective->matrix));
}

bool objective_measure(const struct objective *objective, const double *weights,
                       const struct progress *progress, double *loss, double *test_loss)
{
    const struct matrix *matrix = objective->matrix;
    if (reads_no_rows(objective, &objective->qr))
        *loss = squared_loss(objective, &objective->qr, weights);
    else if (!mean_loss(objective, weights, matrix_sample(matrix, matrix->rows), progress, loss))
        return false;
    if (objective->forward.penalty)
        *loss += objective_penalty(objective, weights);
    if (!test_loss)
        return true;
    if (matrix->test_rows > 0 && !reads_no_rows(objective, &objective->test_qr))
        return mean_loss(objective, weights, matrix_test_rows(matrix), progress, test_loss);
    *test_loss = objective_test_loss(objective, weights);
    return true;
}

void objective_gradient_of_rows(const struct objective *objective, const double *weights,
                                struct selection rows, double *gradient)
{
    struct evaluator *evaluator = objective->evaluator;
    /* 1/x has a value at -1, but log(x) has no derivative there. */
    bool undefined = !objective_has_data(objective) && isnan(objective_loss(objective, weights));
    evaluator_start(evaluator, weights);
    for (size_t done = 0, count = 0; done < rows.count; done += count)
        run_on(objective, PASS_GRADIENT, rows, done, &count);
    for (size_t j = 0; j < objective->parameters; j++)
        gradient[j] = undefined
                          ? (double)NAN
                          : lanes_total(evaluator->registers.items + evaluator->sums + j * LANES) /
                                (double)rows.count;
}

void objective_add_penalty_gradient(const struct objective *objective, const double *weights,
                                    double *gradient)
{
    for (size_t j = 0; j < objective->parameters; j++)
        if (objective->forward.penalised[j])
            gradient[j] += expr_evaluate(objective->evaluator->penalty_slope, &weights[j]);
}

void objective_gradient(const struct objective *objective, const double *weights, double *gradient)
{
    if (reads_no_rows(objective, &objective->qr)) {
        double of_mean_square[MAX_PARAMETERS + 1];
        qr_gradient(&objective->qr, weights, intercept_of(objective, weights), of_mean_square);
        for (size_t j = 0; j < objective->parameters; j++)
            gradient[j] = objective->squared * of_mean_square[j];
    } else {
        objective_gradient_of_rows(objective, weights, matrix_training_rows(objective->matrix),
                                   gradient);
    }
    objective_add_penalty_gradient(objective, weights, gradient);
}

bool objective_find_fault(const struct objective *objective, const double *weights,
                          struct expr_fault *fault, size_t *row)
{
    struct selection all = {0, objective->matrix->rows + objective->matrix->test_rows, 1, NULL};
    evaluator_start(objective->evaluator, weights);
    for (size_t done = 0, count = 0; done < all.count; done += count) {
        const double *losses = run_on(objective, PASS_LOSS, all, done, &count);
        for (*row = done; *row < done + count; ++*row) {
            if (!isfinite(losses[*row - done])) {
                *fault = fault_of_row(objective, weights, matrix_one_row(*row));
                return true;
            }
        }
    }
    return false;
}

void objective_predict_rows(const struct objective *objective, const double *weights,
                            struct selection rows, double *predictions)
{
    evaluator_start(objective->evaluator, weights);
    for (size_t done = 0, count = 0; done < rows.count; done += count) {
        const double *column = run_on(objective, PASS_PREDICT, rows, done, &count);
        memcpy(predictions + done, column, count * sizeof *column);
    }
}

void objective_predict_real(const struct objective *objective, const double *weights,
                            const double *points, size_t count, double *predictions)
{
    const struct matrix *matrix = objective->matrix;
    double *inputs = evaluator_inputs(objective->evaluator, PASS_PREDICT);
    evaluator_start(objective->evaluator, weights);
    for (size_t done = 0; done < count; done += TAPE_MOST_ROWS) {
        size_t part = MIN(count - done, TAPE_MOST_ROWS);
        for (size_t i = 0; i < part; i++, points += matrix->table->features) {
            double features[MATRIX_MOST_COLUMNS];
            matrix_prepare_point(matrix, points, features);
            for (size_t j = 0; j < matrix->features; j++)
                inputs[j * TAPE_MOST_ROWS + i] = features[j];
        }
        const double *column =
            evaluator_run(objective->evaluator, PASS_PREDICT, part, objective->forward.prediction);
        for (size_t i = 0; i < part; i++)
            predictions[done + i] = scaling_undo(&matrix->scalings[matrix->features], column[i]);
    }
}

/* Through a sigmoid, the scale of y cannot be moved into the parameters. */
static bool has_real_units(const struct objective *objective)
{
    const struct scaling *y = &objective->matrix->scalings[objective->matrix->features];
    return objective->weighs_features &&
           (objective->forward.score == objective->forward.prediction ||
            (y->span == 1 && y->offset == 0));
}

bool objective_unscales(const struct objective *objective)
{
    return has_real_units(objective) && objective->matrix->preparation.scale != SCALE_NONE;
}

/* In long doubles, so that huge terms cancel where doubles would give infinity minus infinity. */
void objective_unscale(const struct objective *objective, const double *weights, double *real)
{
    const struct matrix *matrix = objective->matrix;
    const struct scaling *y = &matrix->scalings[matrix->features];
    if (!has_real_units(objective)) {
        for (size_t j = 0; j < objective->parameters; j++)
            real[j] = NAN;
        return;
    }
    long double b = (long double)weights[matrix->features] * y->span + y->offset;
    for (size_t j = 0; j < matrix->features; j++) {
        const struct scaling *x = &matrix->scalings[j];
        long double a = (long double)weights[j] * y->span / x->span;
        b -= a * x->offset;
        real[j] = (double)a;
    }
    /* Some processors have no longer doubles. */
    real[matrix->features] = isnan(b) && !isnan(weights[0]) ? (double)INFINITY : (double)b;
}

struct quality objective_quality(const struct objective *objective, const double *weights,
                                 struct selection rows)
{
    const struct matrix *matrix = objective->matrix;
    struct quality quality = {NAN, NAN, NAN};
    if (!objective_has_data(objective) || rows.count == 0)
        return quality;
    const double *y =
        evaluator_inputs(objective->evaluator, PASS_PREDICT) + matrix->features * TAPE_MOST_ROWS;
    double first = matrix_value(matrix, rows.first, matrix->features);
    double errors = 0, distances = 0, squares = 0, right = 0;
    evaluator_start(objective->evaluator, weights);
    for (size_t done = 0, count = 0; done < rows.count; done += count) {
        const double *p = run_on(objective, PASS_PREDICT, rows, done, &count);
        for (size_t i = 0; i < count; i++) {
            errors += (p[i] - y[i]) * (p[i] - y[i]);
            distances += y[i] - first;
            squares += (y[i] - first) * (y[i] - first);
            right += y[i] == 1 ? p[i] >= 0.5 : p[i] < 0.5;
        }
    }
    if (isinf(errors) && isnan(objective_loss_of_rows(objective, weights, rows)))
        errors = NAN;
    double total = (double)rows.count;
    double spread = squares - distances * distances / total;
    if (matrix->preparation.classes) {
        quality.accuracy = right / total;
    } else {
        quality.rmse = sqrt(errors / total) * matrix->scalings[matrix->features].span;
        quality.r2 = spread > 0 ? 1 - errors / spread : (double)NAN;
    }
    return quality;
}
