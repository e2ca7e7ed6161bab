#include "study/sweep_trial.h"

#include "analysis/verdict.h"

#include <gsl/gsl_statistics_double.h>

/* A run has come to rest beside a point once this share of the way to it is left. */
#define AT_REST 0.1

/* The loss is looked at after this many evenly spread epochs, to see if it ran away for a time. */
enum { LOOKS = 32 };

enum { LONG_BATCH = 32 };

static struct run *finish(struct run *run, const struct progress *progress, struct error *error)
{
    if (!run || timeline_seek_end(run->timeline, progress))
        return run;
    run_free(run);
    error_stopped(error);
    return NULL;
}

struct run *sweep_run_to_end(const struct sweep *sweep, const struct settings *settings,
                             enum timeline_detail detail, const struct progress *progress,
                             struct error *error)
{
    return finish(run_new(sweep->run->dataset, settings, detail, NULL, error), progress, error);
}

/* Runs the updates of a run whose loss reads no rows, and leaves any other alone. False if it is
 * stopped. */
static bool watch_for_runaway(struct run *run, struct trial *trial, const struct progress *progress)
{
    uint64_t epochs = run_recipe(run)->epochs;
    double runaway = verdict_runaway_loss(run_listing(run), run->objective, run->start_loss);
    for (int look = 0; look < LOOKS && run->objective->squared > 0; look++) {
        struct progress_part part = {progress, look, LOOKS};
        struct progress stretch = progress_of_part(&part);
        uint64_t epoch = epochs * (uint64_t)(look + 1) / LOOKS;
        if (!timeline_seek_update(run->timeline, epoch * run_listing(run)->updates_per_epoch,
                                  &stretch))
            return false;
        trial->unstable |= run_loss(run) > runaway;
    }
    return true;
}

static void judge_ending(const struct run *run, struct trial *trial)
{
    struct run_outcome outcome = run_outcome(run);
    trial->loss = isnan(outcome.loss) ? (double)INFINITY : outcome.loss;
    trial->diverged = outcome.diverged;
    trial->undefined = outcome.undefined;
    trial->unstable |= outcome_has_failed(&outcome);
    if (trial->unstable && !(outcome.loss < outcome.start_loss))
        return;
    struct convergence convergence = convergence_of(run);
    trial->unbounded = convergence.kind == MINIMUM_UNBOUNDED;
    if (convergence.point >= CRITICAL_SADDLE)
        trial->resting_loss = trial->loss;
    else if (convergence.kind == MINIMUM_LOCAL &&
             convergence.gap <=
                 fmax(AT_REST * (outcome.start_loss - convergence.minimum), convergence.tolerance))
        trial->resting_loss = convergence.minimum;
}

/* Keeping a history costs little where each update reads many rows and the loss reads none. */
static enum timeline_detail first_detail(const struct run *run)
{
    return run->objective->squared > 0 && run_listing(run)->batch >= LONG_BATCH ? TIMELINE_CHARTED
                                                                                : TIMELINE_BARE;
}

/* Only a history tells when a run converged, so such a run is repeated with one if need be. */
static bool run_once(const struct sweep *sweep, const struct settings *settings,
                     struct trial *trial, const struct progress *progress, struct error *error)
{
    struct progress_part part = {progress, 0, 2};
    struct progress half = progress_of_part(&part);
    *trial = (struct trial){.near_epoch = INFINITY, .resting_loss = -INFINITY};
    struct run *run = run_new(sweep->run->dataset, settings, first_detail(sweep->run), NULL, error);
    if (run && !(progress_report(&half, 0) && watch_for_runaway(run, trial, &half))) {
        run_free(run);
        return error_stopped(error);
    }
    run = finish(run, &half, error);
    if (!run)
        return false;
    judge_ending(run, trial);
    bool converged = !trial->unstable && convergence_reached(run);
    if (converged && run->timeline->detail == TIMELINE_BARE) {
        run_free(run);
        part.index = 1;
        run = sweep_run_to_end(sweep, settings, TIMELINE_CHARTED, &half, error);
        if (!run)
            return false;
    }
    if (converged)
        trial->near_epoch =
            ceil((double)convergence_update(run) / (double)run_listing(run)->updates_per_epoch);
    run_free(run);
    return true;
}

bool sweep_run_trial(const struct sweep *sweep, struct trial *trial,
                     const struct progress *progress, struct error *error)
{
    struct settings settings = sweep_settings(sweep, trial->rate);
    double losses[SWEEP_MOST_SEEDS], near_epochs[SWEEP_MOST_SEEDS],
        resting_losses[SWEEP_MOST_SEEDS];
    for (unsigned i = 0; i < sweep->seeds; i++) {
        struct progress_part part = {progress, i, sweep->seeds};
        struct progress share = progress_of_part(&part);
        struct trial one;
        if (!run_once(sweep, &settings, &one, &share, error))
            return false;
        losses[i] = one.loss;
        near_epochs[i] = one.near_epoch;
        resting_losses[i] = one.resting_loss;
        trial->diverged += one.diverged;
        trial->undefined |= one.undefined;
        trial->unbounded |= one.unbounded;
        trial->unstable |= one.unstable;
        settings.recipe.seed = (uint32_t)(settings.recipe.seed + 1);
        settings.recipe.seeds_past_split++;
    }
    gsl_stats_minmax(&trial->lowest, &trial->highest, losses, 1, sweep->seeds);
    trial->loss = gsl_stats_median(losses, 1, sweep->seeds);
    trial->near_epoch = gsl_stats_median(near_epochs, 1, sweep->seeds);
    trial->resting_loss = gsl_stats_median(resting_losses, 1, sweep->seeds);
    return true;
}
