/* A problem: a table's rows, scaled and ready to train on, and the loss over all of them. */
#ifndef DESCENT_PROBLEM_H
#define DESCENT_PROBLEM_H

#include "descent/model.h"
#include "descent/scaling.h"
#include "table/table.h"

#include <math.h>

/* Unscaled values beyond this could overflow the loss before any parameter overflows. */
#define PROBLEM_LARGEST_VALUE 1e40

/* If no unscaled y reaches this, squared errors round to 0 however poor the fit. */
#define PROBLEM_SMALLEST_Y 1e-155

/* The least-squares line, and what the same factorisation says about the loss around it. */
struct optimum {
    double weights[MAX_PARAMETERS], real[MAX_PARAMETERS];
    double mean_square; /* of its errors */
    bool unique;        /* false for collinear or constant features, or too few rows */
    double steepest;    /* the largest eigenvalue of the Hessian of the half loss */
    double flattest;    /* the smallest */
};

/* Arrays over columns hold the features and then y. All is in scaled units, but for `table`. */
struct problem {
    const struct table *table;
    enum scale scale;
    bool raw_y;
    size_t rows, features, parameters;
    struct scaling scalings[MAX_FEATURES + 1];
    double *blocks;
    double means[MAX_FEATURES + 1];
    double y_variance;
    double y_size;                                /* its root mean square */
    double longest_row;                           /* the largest 1 + |x|^2 */
    double r[MAX_FEATURES + 1][MAX_FEATURES + 1]; /* R of the centred columns' QR factorisation */
    struct optimum optimum;
};

/* The table must outlive the problem. */
struct problem *problem_new(const struct table *table, enum scale scale, bool raw_y,
                            const struct progress *progress, struct error *error);
void problem_free(struct problem *problem);

static inline size_t problem_row_offset(size_t features, size_t row)
{
    return row / LANES * LANES * (features + 1) + row % LANES;
}

static inline const double *problem_row(const struct problem *problem, size_t row)
{
    return problem->blocks + problem_row_offset(problem->features, row);
}

/* A scaled value; column `features` is y. */
static inline double problem_value(const struct problem *problem, size_t row, size_t column)
{
    return problem_row(problem, row)[column * LANES];
}

/* The model's prediction for a row, in scaled units. */
double problem_predict_row(const struct problem *problem, enum model model, const double *weights,
                           size_t row);

/* Its prediction for any features, with both in real units. */
double problem_predict_real(const struct problem *problem, enum model model, const double *weights,
                            const double *real_x);

/* A line's parameters in real units. */
void problem_unscale(const struct problem *problem, const double *weights, double *real);

/* The all-rows loss. For a line it takes the same time for any number of rows. */
double problem_loss(const struct problem *problem, const struct recipe *recipe,
                    const double *weights);

/* The same, telling `watcher` that it is under way if it reads many rows. It cannot be stopped. */
double problem_watched_loss(const struct problem *problem, const struct recipe *recipe,
                            const double *weights, const struct progress *watcher);

/* The same for `count` sets of parameters, one after another. */
void problem_losses(const struct problem *problem, const struct recipe *recipe,
                    const double *weights, size_t count, double *losses);

/* A quick estimate of it, from at most about `most_rows` evenly spread rows. Exact for a line. */
double problem_sampled_loss(const struct problem *problem, const struct recipe *recipe,
                            const double *weights, size_t most_rows);

/* The least loss possible; NAN unless the model is a line. */
double problem_best_loss(const struct problem *problem, const struct recipe *recipe);

/* A loss, or a change in it, this small is rounding error. */
static inline double problem_loss_noise(const struct problem *problem, double loss)
{
    /* Each error e is off by some ulps of y, and its square by twice e times that. */
    double slack = 1e-14 * problem->y_size;
    return 1e-14 * loss + slack * (sqrt(loss) + slack);
}

/* The gradient of one row's loss, and of the all-rows loss, for every parameter. */
void problem_row_gradient(const struct problem *problem, const struct recipe *recipe,
                          const double *weights, size_t row, double *gradient);
void problem_gradient(const struct problem *problem, const struct recipe *recipe,
                      const double *weights, double *gradient);

/* The rate above which plain constant-rate BGD diverges; NAN unless the model is a line. */
double problem_rate_limit(const struct problem *problem, const struct recipe *recipe);

/* 0.2, or the first of 0.1, 0.05, 0.02, ... at which no row's own update overshoots. */
double problem_default_rate(const struct problem *problem, enum model model);

#endif
