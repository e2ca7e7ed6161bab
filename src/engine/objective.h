/* The objective: the loss over all training rows, as a function of the parameters. The rest of the
   program asks what is known of it, and never which model it comes from. */
#ifndef ENGINE_OBJECTIVE_H
#define ENGINE_OBJECTIVE_H

#include "data/qr.h"
#include "program/forward.h"

/* What is linear can be measured over a step of any length. Over this one, no constant term is
   large enough to cost the difference any digits. */
#define OBJECTIVE_LONG_STEP 0x1p100

/* Losses, gradients and predictions are in scaled units, unless they are called real. A loss is
   NAN or infinite where a formula has no value: see objective_find_fault. */
struct objective {
    const struct matrix *matrix;
    struct forward forward;
    size_t parameters;

    bool linear;               /* the score is linear in the parameters */
    bool weighs_features;      /* it is a*x + b, so the parameters have real units */
    double squared;            /* the loss is this times (linear prediction - y)^2; otherwise 0 */
    bool logistic;             /* it is the cross-entropy of the sigmoid of a linear score */
    bool convex;               /* every minimum is a global one */
    double y_variance, y_size; /* the second is a root mean square; both are 1 without data */
    struct qr qr, test_qr;     /* if it is squared */

    const struct progress *watcher; /* hears of every long pass over the rows; may be null */
    struct evaluator *evaluator;
    struct arena arena;
};

/* A listing's objective, which reads no rows yet. The matrix must outlive it. */
struct objective *objective_new(const struct listing *listing, const struct matrix *matrix,
                                struct error *error);

/* Reads the rows, once, before any function below is used. */
bool objective_prepare(struct objective *objective, const struct progress *progress,
                       struct error *error);
void objective_free(struct objective *objective);

static inline bool objective_has_data(const struct objective *objective)
{
    return objective->matrix->table != NULL;
}

/* About how many multiplications objective_loss takes. For a squared loss it reads no rows. */
size_t objective_cost(const struct objective *objective);

/* The mean loss of the training rows, plus the penalty. */
double objective_loss(const struct objective *objective, const double *weights);

/* The same for `count` sets of parameters, one after another, from at most about `most_rows`
   evenly spread rows. A squared loss is exact whatever that is. */
void objective_losses(const struct objective *objective, const double *weights, size_t count,
                      size_t most_rows, double *losses);

double objective_penalty(const struct objective *objective, const double *weights);

/* The mean loss of some rows, and its gradient, without the penalty. */
double objective_loss_of_rows(const struct objective *objective, const double *weights,
                              struct selection rows);
void objective_gradient_of_rows(const struct objective *objective, const double *weights,
                                struct selection rows, double *gradient);

/* NAN if no rows are held out. */
double objective_test_loss(const struct objective *objective, const double *weights);

/* objective_loss and, unless `test_loss` is null, objective_test_loss, in a way that can be
   stopped. On many rows they are remembered, so those two then answer at once. */
bool objective_measure(const struct objective *objective, const double *weights,
                       const struct progress *progress, double *loss, double *test_loss);

/* The gradient of objective_loss. */
void objective_gradient(const struct objective *objective, const double *weights, double *gradient);

/* Adds the penalty's part of it. */
void objective_add_penalty_gradient(const struct objective *objective, const double *weights,
                                    double *gradient);

/* A loss, or a change in it, this small is rounding error. */
static inline double objective_noise(const struct objective *objective, double loss)
{
    /* Each error e is off by some ulps of y, and its square by twice e times that. */
    double slack = 1e-14 * objective->y_size;
    return 1e-14 * fabs(loss) + slack * (sqrt(fabs(loss)) + slack);
}

/* Why the loss is not finite at these parameters, and at which row. False if it is finite. */
bool objective_find_fault(const struct objective *objective, const double *weights,
                          struct expr_fault *fault, size_t *row);

/* A prediction for each of the rows. Of a class, it is the probability of class 1. */
void objective_predict_rows(const struct objective *objective, const double *weights,
                            struct selection rows, double *predictions);

static inline double objective_predict_row(const struct objective *objective, const double *weights,
                                           size_t row)
{
    double prediction = 0;
    objective_predict_rows(objective, weights, matrix_one_row(row), &prediction);
    return prediction;
}

/* Real predictions for `count` points, each with a real value for every feature of the table. */
void objective_predict_real(const struct objective *objective, const double *weights,
                            const double *points, size_t count, double *predictions);

/* Whether the parameters have real units that differ from the ones trained on. */
bool objective_unscales(const struct objective *objective);

/* The parameters in real units; NAN unless it weighs features. */
void objective_unscale(const struct objective *objective, const double *weights, double *real);

/* How well the predictions fit some rows, in real units. What does not apply is NAN. */
struct quality {
    double rmse, r2;
    double accuracy; /* the share of rows in the right class, where p >= 0.5 is class 1 */
};

struct quality objective_quality(const struct objective *objective, const double *weights,
                                 struct selection rows);

/* For a linear objective: the score is offset + the sum of weight*column, over this many columns.
   If it weighs features, the last parameter is added too. */
size_t objective_basis_count(const struct objective *objective);

/* Writes those columns for `rows`, and then y, `spacing` apart. If `offsets` is null, the offset
   is subtracted from y instead. */
void objective_basis(const struct objective *objective, struct selection rows, double *columns,
                     size_t spacing, double *offsets);

#endif
