/* How a run stands: its parameters, its loss, and how well it predicts. */
#include "analysis/verdict.h"
#include "base/array.h"
#include "study/run_cache.h"

#include <string.h>

bool run_is_edited(const struct run *run)
{
    const struct listing *listing = run_listing(run);
    for (int i = listing->epoch_line; i < listing->count; i++)
        if (listing->lines[i].edited)
            return true;
    return false;
}

uint32_t run_mistakes(const struct run *run)
{
    const struct listing *listing = run_listing(run);
    bool mended = *listing->recipe.edits;
    for (int i = 0; i < listing->count; i++)
        mended &= !listing->lines[i].wrong;
    return mended ? 0 : listing->recipe.mistakes;
}

struct gradient_check run_gradient_check(const struct run *run)
{
    struct run_cache *cache = run->cache;
    if (!cache->has_gradient_check && run_is_edited(run)) {
        struct gradient_check check = gradient_check_run(run_program(run));
        /* The mean is the derivative, also where the settings asked for the sum. */
        double summed =
            check.computed * (double)listing_slice(run_listing(run), MAX(check.update, 1)).size;
        check.differs &= run_recipe(run)->reduce == REDUCE_MEAN ||
                         fabs(summed - check.right) > 1e-9 * fabs(check.right);
        cache->gradient_check = check;
    }
    cache->has_gradient_check = true;
    return cache->gradient_check;
}

const double *run_settled_weights(const struct run *run)
{
    const struct machine *machine = run_machine(run);
    return machine->updates == machine->at.update ? machine->weights : machine->was;
}

double run_near_loss(const struct run *run)
{
    return verdict_marks(run_listing(run), run->objective, run->optimum, run->start_loss).near;
}

bool run_unscales(const struct run *run)
{
    return objective_unscales(run->objective);
}

void run_returned_weights(const struct run *run, double *weights)
{
    memcpy(weights, run_settled_weights(run), run->objective->parameters * sizeof *weights);
    listing_order_result(run_listing(run), weights);
}

void run_predicting_weights(const struct run *run, double *weights)
{
    const struct matrix *matrix = run->matrix;
    double real[MAX_PARAMETERS];
    memcpy(weights, run_settled_weights(run), run->objective->parameters * sizeof *weights);
    objective_unscale(run->objective, weights, real);
    if (!run_listing(run)->returns_swapped || isnan(real[0]))
        return;
    listing_order_result(run_listing(run), real);
    const struct scaling *y = &matrix->scalings[matrix->features];
    double intercept = real[matrix->features];
    for (size_t j = 0; j < matrix->features; j++) {
        weights[j] = real[j] * matrix->scalings[j].span / y->span;
        intercept += real[j] * matrix->scalings[j].offset;
    }
    weights[matrix->features] = scaling_apply(y, intercept);
}

static void measure_loss(const struct run *run)
{
    struct run_cache *cache = run->cache;
    if (!cache_renew(&cache->loss_stamp, run))
        return;
    const struct machine *machine = run_machine(run);
    const double *weights = run_settled_weights(run);
    if (machine->updates == 0)
        cache->loss = run->start_loss;
    else if (run->timeline->detail == TIMELINE_CHARTED && !stop_is_fault(machine->stop))
        cache->loss = run_history(run)->tally.loss;
    else
        cache->loss = objective_loss(run->objective, weights);
    struct expr_fault fault;
    size_t row = 0;
    cache->loss_is_undefined = !isfinite(cache->loss) &&
                               objective_find_fault(run->objective, weights, &fault, &row) &&
                               expr_fault_is_domain(fault);
}

double run_loss(const struct run *run)
{
    measure_loss(run);
    return run->cache->loss;
}

struct run_outcome run_outcome(const struct run *run)
{
    const struct machine *machine = run_machine(run);
    struct run_outcome outcome = {
        .updates = machine->updates,
        .epochs = machine->updates / run_listing(run)->updates_per_epoch,
        .rows_read = listing_rows_read(run_listing(run), machine->updates),
        .stop = machine->stop,
        .loss = run_loss(run),
        .start_loss = run->start_loss,
        .best_loss = run->optimum->loss,
        .rate_limit = run_rate_limit(run),
    };
    const double *weights = run_settled_weights(run);
    outcome.undefined = machine->stop == STOP_DOMAIN || run->cache->loss_is_undefined;
    outcome.doomed = verdict_doomed(run_program(run), run->optimum, weights);
    outcome.diverged =
        !outcome.undefined && verdict_diverged(machine, run_program(run), run->optimum, weights,
                                               outcome.start_loss, outcome.loss);
    outcome.astray =
        outcome.diverged ||
        (!outcome.undefined &&
         outcome.loss > verdict_runaway_loss(run_listing(run), run->objective, outcome.start_loss));
    outcome.near_best = !outcome.diverged && outcome.loss <= run_near_loss(run);
    run_returned_weights(run, outcome.scaled);
    objective_unscale(run->objective, weights, outcome.real);
    listing_order_result(run_listing(run), outcome.real);
    return outcome;
}

struct fit_quality run_quality_at(const struct run *run, const double *weights)
{
    const struct objective *objective = run->objective;
    return (struct fit_quality){
        objective_quality(objective, weights, matrix_training_rows(run->matrix)),
        objective_quality(objective, weights, matrix_test_rows(run->matrix)),
        objective_test_loss(objective, weights)};
}

struct fit_quality run_quality(const struct run *run)
{
    if (cache_renew(&run->cache->quality_stamp, run))
        run->cache->quality = run_quality_at(run, run_settled_weights(run));
    return run->cache->quality;
}

double run_exact_accuracy(const struct run *run)
{
    struct run_cache *cache = run->cache;
    if (!optimum_is_exact(run->optimum))
        return NAN;
    if (!cache->has_exact_accuracy)
        cache->exact_accuracy = run_quality_at(run, run->optimum->weights).training.accuracy;
    cache->has_exact_accuracy = true;
    return cache->exact_accuracy;
}
