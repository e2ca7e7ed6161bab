#include "analysis/local_search.h"

#include "base/array.h"

#include <string.h>

/* In multiplications: one loss during the search, all of them, and one loss before or after it. */
enum { WORK_OF_A_STEP = 50000, WORK_OF_A_SEARCH = 5000000, WORK_OF_A_CHECK = 3000000 };

enum { LEAST_ROWS = 256, LEAST_EVALUATIONS = 60, MOST_EVALUATIONS = 3000, MOST_HALVINGS = 50 };

/* The first step is this share of the parameters' size, and a later one begins at most GROWTH times
   as long as the last. So the search follows the slope, and does not leap to another valley. */
#define FIRST_STEP 1e-3
#define GROWTH 4

struct point {
    double weights[MAX_PARAMETERS], gradient[MAX_PARAMETERS];
    double loss;
};

struct descent {
    const struct landscape *landscape;
    size_t size, evaluations_left;
    struct point at;
    double last_step;
    bool met_no_value;                              /* in the latest line search */
    bool fresh;                                     /* `inverse` has learnt nothing yet */
    double inverse[MAX_PARAMETERS][MAX_PARAMETERS]; /* an estimate of the Hessian's */
};

static double dot(const double *one, const double *other, size_t size)
{
    double sum = 0;
    for (size_t j = 0; j < size; j++)
        sum += one[j] * other[j];
    return sum;
}

static double length_of(const double *vector, size_t size)
{
    double length = 0;
    for (size_t j = 0; j < size; j++)
        length = hypot(length, vector[j]);
    return length;
}

double landscape_loss(const struct landscape *landscape, const double *weights)
{
    const struct objective *objective = landscape->objective;
    double loss = objective_loss_of_rows(objective, weights, landscape->rows) +
                  objective_penalty(objective, weights);
    for (size_t j = 0; j < objective->parameters; j++)
        loss += landscape->tilt[j] * (weights[j] - landscape->origin[j]);
    return loss;
}

void landscape_gradient(const struct landscape *landscape, const double *weights, double *gradient)
{
    objective_gradient_of_rows(landscape->objective, weights, landscape->rows, gradient);
    objective_add_penalty_gradient(landscape->objective, weights, gradient);
    for (size_t j = 0; j < landscape->objective->parameters; j++)
        gradient[j] += landscape->tilt[j];
}

static void forget_curvature(struct descent *descent)
{
    for (size_t i = 0; i < descent->size; i++)
        for (size_t j = 0; j < descent->size; j++)
            descent->inverse[i][j] = i == j;
    descent->fresh = true;
}

/* The BFGS update. */
static void learn_curvature(struct descent *descent, const struct point *next)
{
    size_t n = descent->size;
    double step[MAX_PARAMETERS], change[MAX_PARAMETERS], image[MAX_PARAMETERS];
    for (size_t j = 0; j < n; j++) {
        step[j] = next->weights[j] - descent->at.weights[j];
        change[j] = next->gradient[j] - descent->at.gradient[j];
    }
    descent->last_step = length_of(step, n);
    double curvature = dot(step, change, n);
    if (!(curvature > 0))
        return;
    for (size_t j = 0; j < n; j++) {
        if (descent->fresh)
            descent->inverse[j][j] = curvature / dot(change, change, n);
        image[j] = dot(descent->inverse[j], change, n);
    }
    descent->fresh = false;
    double weight = 1 + dot(change, image, n) / curvature;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            descent->inverse[i][j] +=
                (weight * step[i] * step[j] - image[i] * step[j] - step[i] * image[j]) / curvature;
}

/* Doubles or halves a step until the loss has fallen enough, and falls less steeply than before.
   It leaves the lowest point that it accepted in *next. */
static void search_line(struct descent *descent, const double *direction, struct point *next)
{
    const struct point *at = &descent->at;
    size_t n = descent->size;
    double slope = dot(at->gradient, direction, n);
    double longest = GROWTH * descent->last_step / length_of(direction, n);
    double share = descent->fresh ? longest : fmin(1, longest);
    double too_short = 0, too_long = INFINITY;
    descent->met_no_value = false;
    for (int halvings = 0; slope < 0 && halvings < MOST_HALVINGS && descent->evaluations_left > 0;
         descent->evaluations_left--) {
        struct point tried = *at;
        for (size_t j = 0; j < n; j++)
            tried.weights[j] = at->weights[j] + share * direction[j];
        tried.loss = landscape_loss(descent->landscape, tried.weights);
        descent->met_no_value |= !isfinite(tried.loss);
        if (isfinite(tried.loss) && tried.loss <= at->loss + 1e-4 * share * slope) {
            landscape_gradient(descent->landscape, tried.weights, tried.gradient);
            *next = tried;
            if (tried.loss < LOCAL_SEARCH_FLOOR ||
                !(dot(tried.gradient, direction, n) < 0.9 * slope))
                return;
            too_short = share;
        } else if (-share * slope < objective_noise(descent->landscape->objective, at->loss) / 10) {
            return;
        } else {
            too_long = share;
        }
        halvings += isfinite(too_long);
        share = isfinite(too_long) ? (too_short + too_long) / 2 : 2 * share;
    }
}

static enum search_end descend(struct descent *descent)
{
    const struct objective *objective = descent->landscape->objective;
    size_t n = descent->size;
    forget_curvature(descent);
    while (descent->at.loss >= LOCAL_SEARCH_FLOOR) {
        double direction[MAX_PARAMETERS] = {0};
        for (size_t j = 0; j < n; j++)
            direction[j] = -dot(descent->inverse[j], descent->at.gradient, n);
        struct point next = descent->at;
        search_line(descent, direction, &next);
        if (descent->at.loss - next.loss > objective_noise(objective, next.loss)) {
            learn_curvature(descent, &next);
            descent->at = next;
        } else if (descent->evaluations_left == 0 || !isfinite(length_of(direction, n))) {
            return SEARCH_UNFINISHED;
        } else if (descent->fresh) {
            return descent->met_no_value ? SEARCH_UNFINISHED : SEARCH_AT_REST;
        } else {
            forget_curvature(descent);
        }
    }
    return SEARCH_UNBOUNDED;
}

static size_t cost_of_a_row(const struct objective *objective)
{
    const struct matrix *matrix = objective->matrix;
    return MAX(objective->parameters,
               objective_cost(objective) / (matrix->rows + matrix->test_rows));
}

static struct selection affordable_rows(const struct objective *objective, size_t work)
{
    return matrix_sample(objective->matrix, MAX(LEAST_ROWS, work / cost_of_a_row(objective)));
}

static void tilt_towards(struct landscape *landscape, const struct landscape *whole)
{
    double own[MAX_PARAMETERS], wanted[MAX_PARAMETERS];
    landscape_gradient(landscape, landscape->origin, own);
    landscape_gradient(whole, landscape->origin, wanted);
    for (size_t j = 0; j < landscape->objective->parameters; j++)
        landscape->tilt[j] = wanted[j] - own[j];
}

void local_search(struct local_search *search, const struct objective *objective,
                  const double *start)
{
    size_t n = objective->parameters;
    struct landscape whole = {objective, .rows = affordable_rows(objective, WORK_OF_A_CHECK)};
    struct landscape *sample = &search->landscape;
    *sample = (struct landscape){objective, .rows = affordable_rows(objective, WORK_OF_A_STEP)};
    memcpy(sample->origin, start, n * sizeof *start);
    if (sample->rows.count < whole.rows.count)
        tilt_towards(sample, &whole);

    size_t evaluations = WORK_OF_A_SEARCH / (sample->rows.count * cost_of_a_row(objective) + n * n);
    struct descent descent = {sample, n, CLAMP(evaluations, LEAST_EVALUATIONS, MOST_EVALUATIONS),
                              .last_step = FIRST_STEP / GROWTH * fmax(length_of(start, n), 1)};
    memcpy(descent.at.weights, start, n * sizeof *start);
    descent.at.loss = landscape_loss(sample, start);
    landscape_gradient(sample, start, descent.at.gradient);
    search->end = isfinite(descent.at.loss) ? descend(&descent) : SEARCH_UNFINISHED;

    double before = landscape_loss(&whole, start);
    double after = landscape_loss(&whole, descent.at.weights);
    double drop = before - after;
    bool misled = !(drop >= -1e-6 * fabs(before)) ||
                  (search->end == SEARCH_UNBOUNDED && after >= LOCAL_SEARCH_FLOOR);
    search->end = before < LOCAL_SEARCH_FLOOR ? SEARCH_UNBOUNDED
                  : misled                    ? SEARCH_UNFINISHED
                                              : search->end;
    search->lowest = whole.rows.stride == 1 ? fmin(before, after) : (double)NAN;
    search->drop = drop > 0 ? drop : 0;
    memcpy(search->weights, drop > 0 ? descent.at.weights : start, n * sizeof *start);
}
