#include "study/sweep.h"

#include "base/array.h"
#include "program/edit.h"
#include "program/mistake.h"
#include "study/sweep_judge.h"
#include "study/sweep_trial.h"

#include <stdlib.h>
#include <string.h>

/* All in rungs of the ladder of rates. */
enum {
    COARSE_STEP = RUNGS_PER_DECADE / 2,   /* 1, 3, 10, 30 */
    FIRST_BELOW = 3 * RUNGS_PER_DECADE,   /* the first pass reaches this far below its centre */
    CURIOUS_ABOVE = 2 * RUNGS_PER_DECADE, /* and this far above, to show where rates diverge */
    FARTHEST = 16 * RUNGS_PER_DECADE,     /* from the centre, however well the rates there do */
    LAST_RUNG = 100 * RUNGS_PER_DECADE,   /* the most that --rate takes */
};

enum { USUAL_TRIALS = 18 };

struct search {
    struct sweep *sweep;
    const struct progress *progress;
    struct error *error;
};

struct settings sweep_settings(const struct sweep *sweep, double rate)
{
    struct settings settings = sweep->run->settings;
    settings.recipe.rate = rate;
    settings.given[SETTING_RATE] = true;
    return settings;
}

bool sweep_starts_near_best(const struct sweep *sweep)
{
    struct convergence start = convergence_of(sweep->run);
    for (size_t i = 0; i < sweep->count; i++)
        if (sweep->trials[i].loss < start.minimum - start.tolerance)
            return false;
    return start.near;
}

/* Adds a trial in its place, unless the rate has one already. */
static bool try_rate(const struct search *search, double rate)
{
    struct sweep *sweep = search->sweep;
    size_t place = 0;
    while (place < sweep->count && sweep->trials[place].rate < rate)
        place++;
    if (sweep->count == SWEEP_MOST_TRIALS ||
        (place < sweep->count && sweep->trials[place].rate == rate))
        return true;
    struct trial trial = {.rate = rate};
    struct progress_part part = {search->progress, (double)sweep->count,
                                 (double)MAX(USUAL_TRIALS, sweep->count + 1)};
    struct progress progress = progress_of_part(&part);
    if (!sweep_run_trial(sweep, &trial, &progress, search->error))
        return false;
    memmove(&sweep->trials[place + 1], &sweep->trials[place],
            (sweep->count - place) * sizeof trial);
    sweep->trials[place] = trial;
    sweep->count++;
    sweep_judge(sweep);
    return true;
}

static bool try_rung(const struct search *search, int rung)
{
    return rung > LAST_RUNG || try_rate(search, sweep_rate_of_rung(rung));
}

static double default_rate_of(const struct run *run)
{
    struct settings settings = run->settings;
    struct error error;
    settings.given[SETTING_RATE] = false;
    struct run *unset = run_new(run->dataset, &settings, TIMELINE_BARE, NULL, &error);
    double rate = (unset ? unset : run)->settings.recipe.rate;
    run_free(unset);
    return rate;
}

/* About where rates turn from useful to harmful. */
static double centre_rate(const struct sweep *sweep)
{
    const struct run *run = sweep->run;
    const struct recipe *recipe = run_recipe(run);
    if (recipe->optimizer->squares) {
        /* These take steps about as long as the rate, so what counts is the way to go. */
        double distance = 0;
        for (size_t j = 0; j < run->objective->parameters && optimum_is_exact(run->optimum); j++)
            distance = fmax(distance, fabs(run->optimum->weights[j] - recipe->init[j]));
        return distance > 1e-9 * sqrt(run->objective->y_variance) ? distance : 1;
    }
    if (!isfinite(sweep->rate_limit))
        return 3 * default_rate_of(run);
    /* The limit is that of BGD, which sums all rows; this run sums only its batch. */
    double batches = (double)run->matrix->rows / (double)run_listing(run)->batch;
    return sweep->rate_limit * (recipe->reduce == REDUCE_SUM ? batches : 1);
}

static bool has_moved(const struct sweep *sweep, const struct trial *trial)
{
    return trial->loss != sweep->start_loss;
}

/* Until the lowest rate is clearly too low, a lower one may be better. */
static bool should_go_lower(const struct sweep *sweep)
{
    const struct trial *lowest = &sweep->trials[0];
    bool too_low = lowest->grade == RATING_SLOW && lowest->loss < sweep->start_loss;
    return (has_moved(sweep, lowest) || lowest->unstable) && isfinite(sweep->start_loss) &&
           !lowest->unbounded && !too_low && !sweep_starts_near_best(sweep) &&
           !mistakes_are_hopeless(run_mistakes(sweep->run));
}

static bool should_go_higher(const struct sweep *sweep, int rungs_above)
{
    const struct trial *highest = &sweep->trials[sweep->count - 1];
    if (highest->diverged || highest->undefined ||
        (highest->unstable && highest->loss > sweep->start_loss))
        return false;
    return rungs_above <= CURIOUS_ABOVE ||
           (highest->grade == RATING_GOOD && has_moved(sweep, highest));
}

static bool search_coarsely(const struct search *search)
{
    const struct sweep *sweep = search->sweep;
    int nearest = CLAMP(sweep_nearest_rung(centre_rate(sweep)), -LAST_RUNG, LAST_RUNG);
    int centre = COARSE_STEP * (int)lround((double)nearest / COARSE_STEP);
    for (int below = 0; below <= FARTHEST && (below <= FIRST_BELOW || should_go_lower(sweep));
         below += COARSE_STEP)
        if (!try_rung(search, centre - below))
            return false;
    for (int above = COARSE_STEP;
         above <= FARTHEST && (above == COARSE_STEP || should_go_higher(sweep, above));
         above += COARSE_STEP)
        if (!try_rung(search, centre + above))
            return false;
    return true;
}

/* Tries every rung within `reach` of the best rate. */
static bool search_around_best(const struct search *search, int reach)
{
    const struct trial *best = sweep_best(search->sweep);
    if (!best)
        return true;
    int centre = sweep_nearest_rung(best->rate);
    for (int rung = centre - reach; rung <= centre + reach; rung++)
        if (!try_rung(search, rung))
            return false;
    return true;
}

/* A rate is known not to be on the edge only once its neighbours have been tried, and trying them
   can move the best. */
static bool confirm_best(const struct search *search)
{
    for (size_t tried = 0; tried < search->sweep->count;) {
        tried = search->sweep->count;
        if (!search_around_best(search, 1))
            return false;
    }
    return true;
}

/* Nor may a rate pass for good when the very next that was tried is unstable. */
static bool confirm_edge(const struct search *search)
{
    const struct sweep *sweep = search->sweep;
    for (size_t i = 0; i + 1 < sweep->count; i++)
        if (sweep->trials[i].grade == RATING_GOOD && sweep->trials[i + 1].unstable &&
            !try_rung(search, sweep_nearest_rung(sweep->trials[i].rate) + 1))
            return false;
    return true;
}

static bool search_rates(const struct search *search)
{
    const struct settings *settings = &search->sweep->run->settings;
    return search_coarsely(search) && search_around_best(search, COARSE_STEP - 1) &&
           confirm_edge(search) && confirm_best(search) &&
           (!settings->given[SETTING_RATE] ||
            (try_rate(search, settings->recipe.rate) && confirm_best(search)));
}

static bool find_advice(const struct search *search)
{
    struct sweep *sweep = search->sweep;
    const struct trial *best = sweep_best(sweep);
    if (sweep->converged || sweep_starts_near_best(sweep))
        return true;
    struct settings settings = best ? sweep_settings(sweep, best->rate) : sweep->run->settings;
    settings.given[SETTING_RATE] = best;
    struct run *run =
        sweep_run_to_end(sweep, &settings, TIMELINE_BARE, search->progress, search->error);
    bool finished = run;
    if (finished)
        sweep->advice = advice_beyond_the_rate(run);
    run_free(run);
    return finished;
}

bool sweep_uses_seed(const struct sweep *sweep)
{
    struct settings unsplit = sweep->run->settings;
    unsplit.recipe.test = 0;
    return settings_in_use(&unsplit, SETTING_SEED);
}

/* A run whose rate is the setting's, whatever the edits above the loops say. */
static struct run *start_run(struct dataset *dataset, const struct settings *settings,
                             const struct progress *progress, struct error *error)
{
    static const bool rate[SYMBOL_ROLE_COUNT] = {[SYMBOL_RATE] = true};
    struct run *run = run_new(dataset, settings, TIMELINE_BARE, progress, error);
    if (!run || !*settings->recipe.edits)
        return run;
    struct settings released = *settings;
    edit_release(&released.recipe, run_listing(run), rate);
    int line = edit_line_fixing_rate(run_listing(run));
    struct run *tunable =
        line < 0 ? run_new(dataset, &released, TIMELINE_BARE, progress, error) : NULL;
    if (line >= 0)
        error_set(error, ERROR_USAGE,
                  _("your edit of line %d sets the rate, so a sweep cannot change it"), line + 1);
    run_free(run);
    return tunable;
}

struct sweep *sweep_new(struct dataset *dataset, const struct settings *settings, unsigned seeds,
                        const struct progress *progress, struct error *error)
{
    struct sweep *sweep = calloc(1, sizeof *sweep);
    if (!sweep) {
        error_no_memory(error);
        return NULL;
    }
    sweep->run = start_run(dataset, settings, progress, error);
    if (sweep->run) {
        struct run_outcome start = run_outcome(sweep->run);
        sweep->start_loss = start.start_loss;
        sweep->best_loss = start.best_loss;
        sweep->rate_limit = start.rate_limit;
        sweep->seeds_asked = CLAMP(seeds, 1, SWEEP_MOST_SEEDS);
        sweep->seeds = sweep_uses_seed(sweep) ? sweep->seeds_asked : 1;
        const struct search search = {sweep, progress, error};
        sweep->stopped = !search_rates(&search) || !find_advice(&search);
        if (!sweep->stopped || (error->kind == ERROR_STOPPED && sweep->count > 0))
            return sweep;
    }
    sweep_free(sweep);
    return NULL;
}

void sweep_free(struct sweep *sweep)
{
    if (sweep)
        run_free(sweep->run);
    free(sweep);
}
