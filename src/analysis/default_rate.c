#include "analysis/default_rate.h"

#include "analysis/hessian.h"
#include "analysis/local_search.h"
#include "analysis/verdict.h"
#include "base/array.h"
#include "base/deferred_cancel.h"
#include "engine/timeline.h"
#include "expr/parse.h"

#define HIGHEST 0.2

/* An adaptive optimizer's steps are about as long as the rate, whatever the curvature. */
#define HIGHEST_ADAPTIVE 0.1

/* At a kink the gradient does not shrink near the minimum, so the rate sets how near a run gets. */
#define HIGHEST_WITH_KINK 0.02

enum { SAMPLE_ROWS = 64, TRIAL_ROWS = 2000, LONG_TRIAL_ROWS = 200000, USUAL_EPOCHS = 200 };

/* So many trials go down by 1, 2, 5; the rest go down ever faster. */
enum { FINE_TRIALS = 12, MOST_TRIALS = 32 };

/* In multiplications: the start of a trial, and the runs of a nonlinear model that are tried whole:
 * always, and if they do not look safe. */
enum { WORK_OF_A_TRIAL = 4000000, WORK_OF_A_SHORT_RUN = 50000000, WORK_OF_A_LONG_RUN = 400000000 };

struct row_values {
    struct arena *arena;
    int x, y;
};

static const struct expr *name_row_value(void *context, const struct expr *node)
{
    const struct row_values *values = context;
    return node->kind == EXPR_NAME
               ? expr_variable(values->arena, expr_is_name(node, "x") ? values->x : values->y)
               : NULL;
}

/* How sharply one row's loss can curve, by what the table of models says. */
static double stated_curvature(const struct model_type *model, const struct matrix *matrix)
{
    struct arena arena = {0};
    struct error no_memory;
    double curvature = matrix->longest_row;
    const struct expr *formula =
        model->curvature ? parse_expression(&arena, model->curvature, &no_memory) : NULL;
    if (formula)
        formula = expr_replace(&arena, formula, name_row_value,
                               &(struct row_values){&arena, 0, (int)matrix->features * LANES});
    for (size_t i = 0; formula && i < matrix->rows; i++)
        curvature = fmax(curvature, expr_evaluate(formula, matrix_row(matrix, i)));
    arena_free(&arena);
    return curvature;
}

/* The same for one row, measured at some parameters. No eigenvalue exceeds the root of the sum of
   all the squared entries. */
static double curvature_of_row(const struct objective *objective, const double *start, size_t row)
{
    size_t n = objective->parameters;
    double steps[MAX_PARAMETERS] = {0};
    for (size_t j = 0; j < n; j++)
        steps[j] = 1e-6 * fmax(fabs(start[j]), 1);
    struct hessian hessian;
    hessian_measure(&hessian, objective, start, matrix_one_row(row), steps);
    double norm = 0;
    for (size_t i = 0; i < n * n; i++)
        norm = hypot(norm, hessian.at[i / n][i % n]);
    /* Across a kink the difference is huge, but that is no reason for a small rate. */
    bool kink = norm > 3e4 && forward_has_kinks(&objective->forward);
    return isfinite(norm) && !kink ? norm * (1 - 1e-6) : 0;
}

static size_t row_with_largest(const struct matrix *matrix, size_t column, double sign)
{
    size_t found = 0;
    double largest = -INFINITY;
    for (size_t i = 0; i < matrix->rows; i++) {
        double size = sign * matrix_value(matrix, i, column);
        found = size > largest ? i : found;
        largest = MAX(largest, size);
    }
    return found;
}

/* Over evenly spread rows, and those with each column's highest and lowest value. */
static double measured_curvature(const struct objective *objective, const double *start)
{
    const struct matrix *matrix = objective->matrix;
    struct selection rows = matrix_sample(matrix, SAMPLE_ROWS);
    double curvature = 0;
    for (size_t k = 0; k < rows.count; k++)
        curvature = fmax(curvature, curvature_of_row(objective, start, k * rows.stride));
    for (size_t j = 0; j <= matrix->features && rows.stride > 1; j++)
        for (int sign = -1; sign <= 1; sign += 2)
            curvature = fmax(curvature,
                             curvature_of_row(objective, start, row_with_largest(matrix, j, sign)));
    return curvature;
}

static bool takes_all_rows(const struct listing *listing)
{
    return listing->batch == listing->rows && listing->recipe.order != ORDER_RANDOM;
}

static double rows_added(const struct listing *listing)
{
    return listing->recipe.reduce == REDUCE_SUM ? (double)listing->batch : 1;
}

/* Whether theory is enough: no update of plain descent on a squared loss can lengthen the way to
   its own rows' minimum. */
static bool is_surely_stable(const struct listing *listing, const struct objective *objective,
                             const struct optimum *optimum, double rate)
{
    const struct recipe *recipe = &listing->recipe;
    if (recipe->optimizer->squares)
        return false;
    if (takes_all_rows(listing) && !isnan(optimum->steepest))
        return rate * (recipe->optimizer->velocity ? 1.5 : 1) <
               optimum_rate_limit(optimum, recipe->reduce);
    double curvature = (objective->logistic ? 0.25 : 2 * objective->squared) * rows_added(listing) *
                       objective->matrix->longest_row;
    return objective->weighs_features && curvature > 0 && !recipe->optimizer->velocity &&
           rate * (curvature + recipe->l2) <= 2;
}

/* A built-in model under a squared loss keeps the rate that the manual's formula gives, unless that
   diverges. Any other run must also make progress. */
static bool keeps_the_usual_rate(const struct recipe *recipe)
{
    const struct model_type *model = recipe_model(recipe);
    return model->name && !model->classifies && recipe->loss->is_squared && recipe->l2 == 0;
}

static double sampled_loss(const struct objective *objective, const double *weights)
{
    double loss = 0;
    objective_losses(objective, weights, 1, TRIAL_ROWS, &loss);
    return loss;
}

/* Whether the last update went past a much lower point, as steps to and fro across a valley do. */
static bool jumps_across(const struct timeline *timeline, double loss, double start)
{
    const struct objective *objective = timeline->program.objective;
    double middle[MAX_PARAMETERS] = {0};
    for (size_t j = 0; j < objective->parameters; j++)
        middle[j] = (timeline->machine.was[j] + timeline->machine.weights[j]) / 2;
    return sampled_loss(objective, middle) < loss - verdict_tolerance(objective, loss, start);
}

static uint64_t affordable_updates(const struct timeline *timeline, size_t work)
{
    return work / (kernel_cost(timeline->kernel) * timeline->program.listing.batch) + 2;
}

/* Runs the start of the run. It looks at the loss ever less often, and after each of the last few
   updates. */
static bool runs_soundly(struct timeline *timeline, double start, const struct progress *progress)
{
    const struct objective *objective = timeline->program.objective;
    const struct listing *listing = &timeline->program.listing;
    const struct optimizer *optimizer = listing->recipe.optimizer;
    uint64_t total = listing_total_updates(listing);
    uint64_t last = MIN(total, affordable_updates(timeline, WORK_OF_A_TRIAL));
    bool must_progress = !keeps_the_usual_rate(&listing->recipe);
    bool must_always_fall = must_progress && takes_all_rows(listing) &&
                            listing->rows <= TRIAL_ROWS && !optimizer->velocity &&
                            !optimizer->squares && !forward_has_kinks(&objective->forward) &&
                            (listing->recipe.l2 == 0 || rows_added(listing) == 1);
    double highest =
        verdict_runaway_loss(listing, objective, start) / (last == total && !must_progress ? 1 : 4);
    double loss = start;
    for (uint64_t update = 1; update <= last;
         update = update + 2 >= last ? update + 1 : MIN(update + (update + 1) / 2, last - 2)) {
        double earlier = loss;
        if (!timeline_seek_update(timeline, update, progress))
            return true;
        loss = sampled_loss(objective, timeline->machine.weights);
        if (stop_is_fault(timeline->machine.stop) || !(loss <= highest) ||
            (must_always_fall && loss > earlier + verdict_tolerance(objective, earlier, start)))
            return false;
    }
    if (must_always_fall && jumps_across(timeline, loss, start))
        return false;
    return !must_progress || loss <= start + 0.1 * fabs(start) + 1e-3 * objective->y_variance;
}

/* Whether there is a minimum downhill, and no row's own update overshoots either here or there. */
static bool heads_for_a_gentle_minimum(const struct timeline *timeline)
{
    const struct objective *objective = timeline->program.objective;
    const struct listing *listing = &timeline->program.listing;
    const struct recipe *recipe = &listing->recipe;
    /* With the first two the steps do not shrink there; with the third, one step can be too far. */
    if (recipe->optimizer->squares || recipe->loss->has_kink ||
        forward_limits_domain(&objective->forward))
        return false;
    double steps = recipe->optimizer->velocity ? 1 / (1 - recipe->beta) : 1;
    double sharpest = (2 / (steps * recipe->rate) - recipe->l2) / rows_added(listing);
    struct local_search search;
    if (measured_curvature(objective, timeline->machine.weights) > sharpest)
        return false;
    local_search(&search, objective, timeline->machine.weights);
    return search.end == SEARCH_AT_REST &&
           measured_curvature(objective, search.weights) <= sharpest;
}

/* A nonlinear model can start well, and later come to a much sharper valley or to the edge of a
   function's domain. So the trial goes on towards update `last`, unless that is far and the way
   looks safe. */
static bool ends_soundly(struct timeline *timeline, uint64_t last, double start,
                         const struct progress *progress)
{
    const struct objective *objective = timeline->program.objective;
    uint64_t short_run = affordable_updates(timeline, WORK_OF_A_SHORT_RUN);
    if (objective->linear || last == 0 ||
        (last > short_run && heads_for_a_gentle_minimum(timeline)))
        return true;
    /* Where no trial can reach the end, a longer one would only hold the start up. */
    last = last > affordable_updates(timeline, WORK_OF_A_LONG_RUN) ? short_run : last;
    if (!timeline_seek_update(timeline, last, progress))
        return true;
    double loss = 0;
    objective_losses(objective, timeline->machine.weights, 1, LONG_TRIAL_ROWS, &loss);
    return !stop_is_fault(timeline->machine.stop) &&
           loss <= verdict_runaway_loss(&timeline->program.listing, objective, start);
}

static bool has_gradient(const struct objective *objective, const double *weights)
{
    double gradient[MAX_PARAMETERS];
    objective_gradient(objective, weights, gradient);
    for (size_t j = 0; j < objective->parameters; j++)
        if (!isfinite(gradient[j]))
            return false;
    return true;
}

/* A trial that is stopped counts as passed. */
static bool passes_trial(const struct listing *right, const struct objective *objective,
                         double rate, const struct progress *progress)
{
    struct recipe recipe = right->recipe;
    recipe.rate = rate;
    recipe.epochs = MAX(recipe.epochs, USUAL_EPOCHS);
    recipe.epsilon = 0;
    recipe.schedule = schedules;
    struct listing listing;
    struct error error;
    if (!listing_build(&listing, &recipe, right->rows, right->features, &error)) {
        listing_free(&listing);
        return true;
    }
    struct timeline *timeline =
        timeline_new(&listing, objective, TIMELINE_BARE, (struct loss_marks){0}, &error);
    double start = sampled_loss(objective, right->recipe.init);
    /* If the start has no loss or no gradient, no rate is to blame. */
    bool passes = !timeline || !isfinite(start) ||
                  (runs_soundly(timeline, start, progress) &&
                   ends_soundly(timeline, listing_total_updates(right), start, progress)) ||
                  (timeline->machine.stop == STOP_DOMAIN && timeline->machine.updates == 0) ||
                  !has_gradient(objective, right->recipe.init);
    timeline_free(timeline);
    return passes;
}

static double first_guess(const struct listing *listing, const struct objective *objective)
{
    const struct recipe *recipe = &listing->recipe;
    const struct model_type *model = recipe_model(recipe);
    if (keeps_the_usual_rate(recipe))
        return fmin(HIGHEST, 1 / stated_curvature(model, objective->matrix));
    if (recipe->optimizer->squares && !objective->weighs_features)
        return HIGHEST_ADAPTIVE;
    double curvature = model->name || objective->weighs_features
                           ? stated_curvature(model, objective->matrix)
                           : measured_curvature(objective, recipe->init);
    double rows = recipe->optimizer->squares ? 1 : rows_added(listing);
    return fmin(recipe->loss->has_kink ? HIGHEST_WITH_KINK : HIGHEST,
                1 / (rows * curvature + fabs(recipe->l2)));
}

double default_rate(const struct listing *listing, const struct objective *objective,
                    const struct optimum *optimum, const struct progress *progress)
{
    struct deferred_cancel cancel = {.progress = progress, .done = -1};
    struct progress stoppable = deferred_cancel_reporter(&cancel);
    const struct optimizer *optimizer = listing->recipe.optimizer;
    double limit = takes_all_rows(listing) && !optimizer->squares && !optimizer->velocity
                       ? optimum_rate_limit(optimum, listing->recipe.reduce)
                       : (double)NAN;
    double first = number_round_down(fmin(first_guess(listing, objective), limit * (1 - 1e-9)));
    double rate = first;
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
        if (is_surely_stable(listing, objective, optimum, rate) ||
            passes_trial(listing, objective, rate, &stoppable))
            return cancel.stopped ? (double)NAN : rate;
        rate = number_round_down(0.9 * rate / pow(2, MAX(0, trial - FINE_TRIALS)));
    }
    return first; /* The run fails at any rate. */
}
