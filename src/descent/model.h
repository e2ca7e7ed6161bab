/* The models, and the arithmetic of one row: its prediction, error and gradient. The stepper and
   the bulk kernel both use these functions, which is why they give the same bits. */
#ifndef DESCENT_MODEL_H
#define DESCENT_MODEL_H

#include "descent/recipe.h"

#include <stddef.h>

/* Rows are stored in blocks of LANES, column after column, so that a block fills vector
   registers. Column j of a row is row[j * LANES]; y follows the features. */
enum { LANES = 4 };

#define ARITHMETIC static inline __attribute__((always_inline))

struct shape {
    enum model model;
    size_t features;
};

/* The models other than the line. They have one feature. */
double model_curve(enum model model, const double *weights, double x);
double model_curve_slope(enum model model, const double *weights, double x, double p, size_t j);

/* Predicts for `lanes` neighbouring rows of a block: 1 or LANES. */
ARITHMETIC void model_predict(struct shape shape, const double *weights, const double *row,
                              size_t lanes, double *p)
{
    if (shape.model != MODEL_LINE) {
        for (size_t lane = 0; lane < lanes; lane++)
            p[lane] = model_curve(shape.model, weights, row[lane]);
        return;
    }
    for (size_t lane = 0; lane < lanes; lane++)
        p[lane] = weights[0] * row[lane];
    for (size_t j = 1; j < shape.features; j++)
        for (size_t lane = 0; lane < lanes; lane++)
            p[lane] += weights[j] * row[j * LANES + lane];
    for (size_t lane = 0; lane < lanes; lane++)
        p[lane] += weights[shape.features];
}

ARITHMETIC double model_error(struct shape shape, const double *row, double p)
{
    return p - row[shape.features * LANES];
}

/* One row's gradient for parameter j: its error times how fast p moves with that parameter. */
ARITHMETIC double model_gradient(struct shape shape, const double *weights, const double *row,
                                 double p, double factor, size_t j)
{
    double slope = shape.model != MODEL_LINE ? model_curve_slope(shape.model, weights, *row, p, j)
                   : j < shape.features      ? row[j * LANES]
                                             : 1;
    return model_error(shape, row, p) * (factor * slope);
}

/* A sum over a batch. The row at place k goes into lane k mod LANES, stepped or in bulk. */
struct sum {
    double lanes[LANES];
};

ARITHMETIC double sum_total(const struct sum *sum)
{
    return (sum->lanes[0] + sum->lanes[1]) + (sum->lanes[2] + sum->lanes[3]);
}

#endif
