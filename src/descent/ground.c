#include "descent/ground.h"

#include <math.h>

/* These are in the units of `struct survey`. */
#define NEAR 3e-2      /* how far off level ground may be, to count as being there */
#define IN_SIGHT 0.25  /* a minimum this near makes flat ground the floor of its bowl */
#define AT_REST 3e-4   /* the slope at a minimum, at most */
#define FLAT 3e-2      /* a plateau's slope and curvature, at most */
#define DEAD_FLAT 1e-4 /* those along the floor of a valley that leads nowhere */
#define NOTHING 1e-7   /* a slope, curvature or loss that is as good as 0 */

/* A gradient above this, as the screen shows it, has not vanished in anyone's eyes. */
#define VISIBLE 0.02

/* The loss along one direction. */
struct profile {
    double slope, curvature;
};

/* The ground along the two axes of the Hessian. So that the data's units do not matter, lengths
   are in steps that change the prediction by about its own size, and the loss is in that size
   squared. */
struct survey {
    struct profile low, high; /* by curvature */
    double loss_unit;
    double gradient; /* its length, in the units on screen */
};

static double typical_size(double variance, double mean)
{
    double size = hypot(sqrt(variance), mean);
    return size > 0 ? size : 1;
}

/* Fills in the unit of each parameter, and returns that of the prediction. */
static double choose_units(const struct problem *problem, enum model model, double units[2])
{
    double x = typical_size(pow(problem->r[0][0], 2) / (double)problem->rows, problem->means[0]);
    double y = typical_size(problem->y_variance, problem->means[1]);
    if (model == MODEL_SIGMOID) {
        units[0] = 1 / x;
        units[1] = 1;
        return fmin(y, 1);
    }
    units[0] = model == MODEL_SINE ? y : sqrt(y / x);
    units[1] = model == MODEL_SINE ? 1 / x : sqrt(y / x);
    return y;
}

static struct survey survey_at(const struct problem *problem, const struct recipe *recipe,
                               const double *weights)
{
    double units[2];
    double size = choose_units(problem, recipe->model, units);
    struct survey survey = {.loss_unit = 2 * recipe_loss_factor(recipe) * size * size};
    double g[2];
    problem_gradient(problem, recipe, weights, g);
    survey.gradient = hypot(g[0], g[1]);

    /* The Hessian, by central differences of the gradient. */
    double h[2][2];
    for (size_t j = 0; j < 2; j++) {
        double step = 1e-6 * (units[j] + fabs(weights[j]));
        double sides[2][2];
        for (size_t side = 0; side < 2; side++) {
            double moved[2] = {weights[0], weights[1]};
            moved[j] += side ? step : -step;
            problem_gradient(problem, recipe, moved, sides[side]);
        }
        for (size_t i = 0; i < 2; i++)
            h[i][j] =
                (sides[1][i] - sides[0][i]) / (2 * step) * units[i] * units[j] / survey.loss_unit;
        g[j] *= units[j] / survey.loss_unit;
    }
    double middle = (h[0][0] + h[1][1]) / 2;
    double spread = hypot((h[0][0] - h[1][1]) / 2, h[0][1]);
    double angle = atan2(2 * h[0][1], h[0][0] - h[1][1]) / 2;
    survey.high = (struct profile){fabs(g[0] * cos(angle) + g[1] * sin(angle)), middle + spread};
    survey.low = (struct profile){fabs(g[1] * cos(angle) - g[0] * sin(angle)), middle - spread};
    return survey;
}

static bool levels_out(struct profile profile, double distance)
{
    double curvature = fabs(profile.curvature);
    return curvature > NOTHING && profile.slope <= distance * curvature;
}

static bool bottoms_out(struct profile profile, double distance)
{
    return profile.curvature > 0 && levels_out(profile, distance);
}

static bool is_flat(struct profile profile, double most)
{
    return profile.slope <= most && fabs(profile.curvature) <= most;
}

static bool is_plateau(struct survey survey)
{
    if (bottoms_out(survey.high, IN_SIGHT) && bottoms_out(survey.low, IN_SIGHT))
        return false;
    return (is_flat(survey.high, FLAT) && is_flat(survey.low, FLAT)) ||
           (bottoms_out(survey.high, AT_REST) && is_flat(survey.low, DEAD_FLAT));
}

static enum ground ground_of_line(const struct problem *problem, const struct recipe *recipe,
                                  const double *weights)
{
    double best = problem_best_loss(problem, recipe);
    double slack = 1e-7 * best + 1e-12 * problem->y_variance + problem_loss_noise(problem, best);
    return problem_loss(problem, recipe, weights) - best <= slack ? GROUND_MINIMUM : GROUND_SLOPE;
}

/* Only a*b matters to the product. Its minima are the curve on which that is the slope of the best
   line through the origin, and its one saddle is 0, 0. */
static enum ground ground_of_product(const struct problem *problem, const double *weights)
{
    const double *r = problem->r[0];
    const double *means = problem->means;
    double xx = r[0] * r[0] / (double)problem->rows + means[0] * means[0];
    double xy = r[0] * r[1] / (double)problem->rows + means[0] * means[1];
    double slack = AT_REST * fabs(xy) + 1e-12 * sqrt(xx * problem->y_variance);
    if (fabs(weights[0] * weights[1] * xx - xy) <= slack)
        return GROUND_MINIMUM;
    return hypot(weights[0], weights[1]) <= 2 * NEAR * sqrt(fabs(xy / xx)) ? GROUND_SADDLE
                                                                           : GROUND_SLOPE;
}

enum ground ground_at(const struct problem *problem, const struct recipe *recipe,
                      const double *weights)
{
    if (recipe->model == MODEL_LINE)
        return ground_of_line(problem, recipe, weights);
    struct survey survey = survey_at(problem, recipe, weights);
    double slope = hypot(survey.low.slope, survey.high.slope);
    if (!(survey.gradient <= VISIBLE || slope <= NOTHING))
        return GROUND_SLOPE;
    if (recipe->model == MODEL_PRODUCT)
        return ground_of_product(problem, weights);
    if (levels_out(survey.low, NEAR) && levels_out(survey.high, NEAR)) {
        if (survey.low.curvature < 0)
            return GROUND_SADDLE;
        return slope <= AT_REST ? GROUND_MINIMUM : GROUND_SLOPE;
    }
    if (!is_plateau(survey))
        return GROUND_SLOPE;
    bool perfect = problem_loss(problem, recipe, weights) <= NOTHING * survey.loss_unit;
    return perfect ? GROUND_MINIMUM : GROUND_PLATEAU;
}
