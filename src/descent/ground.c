#include "descent/ground.h"

#include <math.h>

/* Slopes and curvatures count as flat below this share of the mean of y^2. */
#define FLAT 1e-3

/* The distance to level ground, as slope over curvature, at which we count as being there.
   A minimum's is smaller, so as not to call the floor of a long valley its end. */
#define NEAR_SADDLE 1e-2
#define NEAR_MINIMUM 1e-4

/* Column j of the Hessian, by central differences of the gradient. */
static void hessian_column(const struct problem *problem, const struct recipe *recipe,
                           const double *weights, size_t j, double column[2])
{
    double step = 1e-6 * (1 + fabs(weights[j]));
    double gradients[2][2];
    for (int side = 0; side < 2; side++) {
        double moved[2] = {weights[0], weights[1]};
        moved[j] += side ? step : -step;
        problem_gradient(problem, recipe, moved, gradients[side]);
    }
    for (int i = 0; i < 2; i++)
        column[i] = (gradients[1][i] - gradients[0][i]) / (2 * step);
}

enum ground ground_at(const struct problem *problem, const struct recipe *recipe,
                      const double *weights)
{
    if (recipe->model == MODEL_LINE) {
        double best = problem_best_loss(problem, recipe);
        double excess = problem_loss(problem, recipe, weights) - best;
        return excess <= 1e-9 * best + 1e-18 * problem->y_variance ? GROUND_MINIMUM : GROUND_SLOPE;
    }
    double gradient[2];
    problem_gradient(problem, recipe, weights, gradient);
    double slope = hypot(gradient[0], gradient[1]);
    double flat = FLAT * (problem->y_variance + problem->means[1] * problem->means[1]);
    if (!(slope <= 10 * flat))
        return GROUND_SLOPE;

    double hessian[2][2];
    for (size_t j = 0; j < 2; j++)
        hessian_column(problem, recipe, weights, j, hessian[j]);
    double middle = (hessian[0][0] + hessian[1][1]) / 2;
    double spread = hypot((hessian[0][0] - hessian[1][1]) / 2, hessian[0][1]);
    double sharpest = fabs(middle) + spread;
    if (slope <= flat && sharpest <= 2 * flat)
        return GROUND_PLATEAU;
    if (middle - spread < -0.01 * sharpest)
        return slope <= NEAR_SADDLE * sharpest ? GROUND_SADDLE : GROUND_SLOPE;
    return slope <= NEAR_MINIMUM * sharpest ? GROUND_MINIMUM : GROUND_SLOPE;
}
