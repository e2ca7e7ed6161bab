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

/* The ground at a point. So that the data's units do not matter, lengths are in steps that change
   the prediction by about its own size, and the loss is in that size squared. */
struct survey {
    double units[2], loss_unit;
    double gradient[2], slope;
    struct profile low, high; /* along the axes of the Hessian, by curvature */
};

static double typical_size(double variance, double mean)
{
    double size = hypot(sqrt(variance), mean);
    return size > 0 ? size : 1;
}

static void choose_units(struct survey *survey, const struct problem *problem,
                         const struct recipe *recipe)
{
    double x = typical_size(pow(problem->r[0][0], 2) / (double)problem->rows, problem->means[0]);
    double y = typical_size(problem->y_variance, problem->means[1]);
    if (recipe->model == MODEL_SIGMOID)
        *survey = (struct survey){.units = {1 / x, 1}, .loss_unit = fmin(y * y, 1)};
    else if (recipe->model == MODEL_SINE)
        *survey = (struct survey){.units = {y, 1 / x}, .loss_unit = y * y};
    else
        *survey = (struct survey){.units = {sqrt(y / x), sqrt(y / x)}, .loss_unit = y * y};
    survey->loss_unit *= 2 * recipe_loss_factor(recipe);
}

/* False if the gradient plainly has not vanished. */
static bool survey_slope(struct survey *survey, const struct problem *problem,
                         const struct recipe *recipe, const double *weights)
{
    double *g = survey->gradient;
    problem_gradient(problem, recipe, weights, g);
    double shown = hypot(g[0], g[1]);
    for (size_t j = 0; j < 2; j++)
        g[j] *= survey->units[j] / survey->loss_unit;
    survey->slope = hypot(g[0], g[1]);
    return shown <= VISIBLE || survey->slope <= NOTHING;
}

/* From the Hessian, by central differences of the gradient. */
static void survey_curvature(struct survey *survey, const struct problem *problem,
                             const struct recipe *recipe, const double *weights)
{
    const double *units = survey->units;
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
                (sides[1][i] - sides[0][i]) / (2 * step) * units[i] * units[j] / survey->loss_unit;
    }
    const double *g = survey->gradient;
    double middle = (h[0][0] + h[1][1]) / 2;
    double spread = hypot((h[0][0] - h[1][1]) / 2, h[0][1]);
    double angle = atan2(2 * h[0][1], h[0][0] - h[1][1]) / 2;
    survey->high = (struct profile){fabs(g[0] * cos(angle) + g[1] * sin(angle)), middle + spread};
    survey->low = (struct profile){fabs(g[1] * cos(angle) - g[0] * sin(angle)), middle - spread};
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
    struct survey survey;
    choose_units(&survey, problem, recipe);
    if (!survey_slope(&survey, problem, recipe, weights))
        return GROUND_SLOPE;
    if (recipe->model == MODEL_PRODUCT)
        return ground_of_product(problem, weights);
    survey_curvature(&survey, problem, recipe, weights);
    if (levels_out(survey.low, NEAR) && levels_out(survey.high, NEAR)) {
        if (survey.low.curvature < 0)
            return GROUND_SADDLE;
        return survey.slope <= AT_REST ? GROUND_MINIMUM : GROUND_SLOPE;
    }
    if (!is_plateau(survey))
        return GROUND_SLOPE;
    bool perfect = problem_loss(problem, recipe, weights) <= NOTHING * survey.loss_unit;
    return perfect ? GROUND_MINIMUM : GROUND_PLATEAU;
}
