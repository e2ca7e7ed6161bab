#include "study/advice.h"

#include "analysis/default_rate.h"
#include "analysis/verdict.h"
#include "base/array.h"
#include "program/mistake.h"
#include "study/run_cache.h"

#include <stdio.h>
#include <stdlib.h>

/* In multiplications: all the trials (some tens of ms), one whole run, and one that is cut short.
 */
#define WORK_OF_ALL_TRIALS 7e7
#define WORK_OF_A_WHOLE_TRIAL 2.5e7
#define WORK_OF_A_SHORT_TRIAL 8e6

/* The same for each value that is scaled, and for each row that is shuffled. */
enum { WORK_OF_SCALING = 20, WORK_OF_SHUFFLING = 15 };

/* Unscaled rows longer than this, as 1 + |x|^2, hold the rate down. */
#define LONG_ROW 20

/* A remedy that does not converge must cut the gap to this share. */
#define MUCH_NEARER 0.3

enum rate_choice { SAME_RATE, DEFAULT_RATE };

struct adviser {
    const struct run *run;
    double work_left;
    struct advice advice;
    double least_shortfall; /* of the best remedy so far, in tolerances */
};

static struct remedy remedy_of(enum remedy_kind kind, enum setting setting, const char *value)
{
    struct remedy remedy = {kind, setting, .rate = NAN};
    snprintf(remedy.value.text, sizeof remedy.value.text, "%s", value);
    return remedy;
}

static struct remedy with_number(enum remedy_kind kind, enum setting setting, double value)
{
    return remedy_of(kind, setting, number_short(value, NUMBER_MAX_DIGITS).text);
}

static struct remedy with_choice(enum remedy_kind kind, enum setting setting, size_t choice)
{
    return remedy_of(kind, setting, value_choice(setting_type(setting), choice));
}

static struct remedy with_rate(const struct run *run, double rate)
{
    rate = number_round_down(rate);
    return with_number(rate < run_recipe(run)->rate ? REMEDY_LOWER_RATE : REMEDY_HIGHER_RATE,
                       SETTING_RATE, rate);
}

static double work_of_an_update(const struct run *run)
{
    const struct listing *listing = run_listing(run);
    return (double)(20 + listing_parameters(listing) +
                    listing->batch * kernel_cost(run->timeline->kernel));
}

static bool fits_in_a_trial(const struct run *run, double epochs)
{
    return work_of_an_update(run) * (double)run_listing(run)->updates_per_epoch * epochs <=
           WORK_OF_A_WHOLE_TRIAL;
}

static double work_of_setting_up(const struct run *run, const struct remedy *remedy)
{
    double rows = (double)run->matrix->rows;
    double scaling = remedy->kind == REMEDY_SCALE ? (double)run->matrix->features + 1 : 0;
    return rows * (scaling * WORK_OF_SCALING + (run_is_noisy(run) ? WORK_OF_SHUFFLING : 0)) +
           (2 + 20 * scaling) * (double)objective_cost(run->objective);
}

/* The run with the remedy: to its end or, if that is too far, some of the way. Null if even that is
   too much work. */
static struct run *run_trial(struct adviser *adviser, struct remedy *remedy, enum rate_choice rate)
{
    const struct run *run = adviser->run;
    double setting_up = work_of_setting_up(run, remedy);
    if (setting_up + WORK_OF_A_SHORT_TRIAL > adviser->work_left ||
        work_of_an_update(run) > WORK_OF_A_WHOLE_TRIAL)
        return NULL;
    /* Edits go by line number, so they would miss their lines in another listing. */
    bool moves_lines = remedy->setting == SETTING_SCALE || remedy->setting == SETTING_SCHEDULE ||
                       remedy->setting == SETTING_OPTIMIZER;
    if (moves_lines && *run->settings.recipe.edits)
        return NULL;
    struct settings settings = run->settings;
    settings.recipe.rate = isnan(remedy->rate) ? settings.recipe.rate : remedy->rate;
    struct error error;
    settings.given[SETTING_RATE] = rate == SAME_RATE;
    struct run *trial = settings_set(&settings, remedy->setting, remedy->value.text, &error)
                            ? run_new(run->dataset, &settings, TIMELINE_BARE, NULL, &error)
                            : NULL;
    if (!trial)
        return NULL;
    if (remedy->setting != SETTING_RATE && trial->settings.recipe.rate != run->settings.recipe.rate)
        remedy->rate = trial->settings.recipe.rate;
    double each = work_of_an_update(trial);
    if (fits_in_a_trial(trial, (double)run_listing(trial)->epochs))
        timeline_seek_end(trial->timeline, NULL);
    else
        timeline_seek_update(trial->timeline, (uint64_t)(WORK_OF_A_SHORT_TRIAL / each) + 1, NULL);
    adviser->work_left -= setting_up + each * (double)run_machine(trial)->updates;
    return trial;
}

/* A lower rate only puts the failure off where a function has no minimum, and where a changed
   listing does not descend. */
static bool is_on_its_way(const struct run *trial)
{
    if (run_mistakes(trial) || run_is_edited(trial)) {
        struct convergence convergence = convergence_of(trial);
        return convergence.gap < MUCH_NEARER * (trial->start_loss - convergence.minimum);
    }
    return run_has_data(trial) || convergence_of(trial).kind <= MINIMUM_LOCAL;
}

/* Advises the remedy if the run no longer fails with it, and lowers the loss. A trial that is cut
   short counts only where something else says that the rest would be stable. */
static bool try_to_rescue(struct adviser *adviser, struct remedy remedy, enum rate_choice rate)
{
    struct run *trial = run_trial(adviser, &remedy, rate);
    if (!trial)
        return false;
    struct run_outcome outcome = run_outcome(trial);
    bool stable = timeline_finished(trial->timeline) || rate == DEFAULT_RATE ||
                  verdict_limit_is_exact(run_program(trial), trial->optimum);
    bool helps = stable && !outcome_has_failed(&outcome) && outcome.loss < outcome.start_loss &&
                 is_on_its_way(trial);
    if (helps)
        adviser->advice.remedies[adviser->advice.count++] = remedy;
    run_free(trial);
    return helps;
}

static bool sums_rows(const struct run *run)
{
    return run->settings.recipe.reduce == REDUCE_SUM && run_listing(run)->batch > 1;
}

/* Scaling must leave the model what it is, and the penalty too. */
static bool can_be_scaled(const struct run *run)
{
    return run->objective->weighs_features && run_recipe(run)->l2 == 0;
}

static void rescue_by_the_rate(struct adviser *adviser)
{
    const struct run *run = adviser->run;
    const struct recipe *recipe = run_recipe(run);
    bool unchanged = !recipe->mistakes && !*recipe->edits;
    double usual = unchanged ? default_rate(run_listing(run), run->objective, run->optimum, NULL)
                             : recipe->rate / 10;
    double half_limit = run_rate_limit(run) / 2;
    if (!run_is_noisy(run) && half_limit < recipe->rate &&
        try_to_rescue(adviser, with_rate(run, half_limit), SAME_RATE))
        return;

    /* The default rate has had a trial of its own. */
    if (unchanged && usual < recipe->rate && !fits_in_a_trial(run, (double)recipe->epochs)) {
        adviser->advice.remedies[adviser->advice.count++] = with_rate(run, usual);
        return;
    }
    double rate = fmin(usual, recipe->rate / 2);
    for (int tenths = 0; tenths < 8; tenths++)
        if (try_to_rescue(adviser, with_rate(run, rate / pow(10, tenths)), SAME_RATE))
            return;
}

static void rescue(struct adviser *adviser)
{
    const struct run *run = adviser->run;
    if (!isfinite(run->start_loss)) {
        const char *const starts[] = {"1", "0", "random"};
        for (size_t i = 0; i < LENGTH(starts) && adviser->advice.count == 0; i++)
            try_to_rescue(adviser, remedy_of(REMEDY_OTHER_START, SETTING_INIT, starts[i]),
                          DEFAULT_RATE);
        return;
    }
    bool found =
        sums_rows(run) &&
        try_to_rescue(adviser, with_choice(REMEDY_MEAN, SETTING_REDUCE, REDUCE_MEAN), SAME_RATE);
    if (!found && can_be_scaled(run) && run->settings.recipe.scale == SCALE_NONE &&
        run->matrix->longest_row > LONG_ROW)
        try_to_rescue(adviser, with_choice(REMEDY_SCALE, SETTING_SCALE, SCALE_MINMAX), SAME_RATE);
    rescue_by_the_rate(adviser);
}

/* How far a trial ends above the minimum, in tolerances. */
static double shortfall_of(const struct run *trial, const struct run *run)
{
    struct convergence target = convergence_of(trial->objective == run->objective ? run : trial);
    return (run_loss(trial) - target.minimum) / target.tolerance;
}

/* Keeps the remedy if it is the best so far. Returns whether there is no need to look further. */
static bool try_to_improve(struct adviser *adviser, struct remedy remedy, enum rate_choice rate)
{
    double epochs = remedy.kind == REMEDY_MORE_EPOCHS ? strtod(remedy.value.text, NULL)
                                                      : (double)run_listing(adviser->run)->epochs;
    bool whole = fits_in_a_trial(adviser->run, epochs);
    /* Part of a run says little of the rest: a higher rate may yet diverge, for one. */
    bool shows_early = (remedy.kind == REMEDY_LOWER_RATE || remedy.kind == REMEDY_SCALE) &&
                       adviser->least_shortfall > 0;
    struct run *trial = whole || shows_early ? run_trial(adviser, &remedy, rate) : NULL;
    if (!trial)
        return false;
    struct run_outcome outcome = run_outcome(trial);
    whole = timeline_finished(trial->timeline);
    double shortfall = outcome_has_failed(&outcome) || !(whole || shows_early)
                           ? (double)NAN
                           : shortfall_of(trial, adviser->run);
    remedy.converges = whole && shortfall <= 1 && convergence_reached(trial);
    run_free(trial);
    if (!remedy.converges && !(shortfall < adviser->least_shortfall))
        return false;
    adviser->advice = (struct advice){{remedy}, 1};
    adviser->least_shortfall = shortfall;
    return remedy.converges || (!whole && shortfall <= 1);
}

static bool improve_the_rate(struct adviser *adviser, double shortfall)
{
    const struct run *run = adviser->run;
    double rate = run_recipe(run)->rate;
    /* The noise in the loss is about in proportion to the rate. */
    double quiet = run_is_noisy(run) ? rate * CLAMP(0.2 / shortfall, 1e-3, 0.1) : 0;
    double half_limit = run_rate_limit(run) / 2;
    const double rates[] = {rate / 4, quiet, rate * 5, half_limit > 10 * rate ? half_limit : 0,
                            rate * 2.5};
    for (size_t i = 0; i < LENGTH(rates); i++)
        if (rates[i] > 0 && try_to_improve(adviser, with_rate(run, rates[i]), SAME_RATE))
            return true;
    return false;
}

static bool improve_the_method(struct adviser *adviser)
{
    const struct recipe *recipe = run_recipe(adviser->run);
    const struct schedule *falling = schedules;
    while (!falling->ends_at_zero)
        falling++;
    const struct optimizer *momentum = optimizers;
    while (!momentum->velocity)
        momentum++;
    if (recipe->schedule != falling &&
        try_to_improve(adviser, remedy_of(REMEDY_FALLING_RATE, SETTING_SCHEDULE, falling->name),
                       SAME_RATE))
        return true;
    struct remedy longer = with_number(REMEDY_MORE_EPOCHS, SETTING_EPOCHS,
                                       (double)MAX(10 * recipe->epochs, recipe_default().epochs));
    if (try_to_improve(adviser, longer, SAME_RATE))
        return true;
    longer.rate = number_round_down(recipe->rate / 3);
    if (run_is_noisy(adviser->run))
        return try_to_improve(adviser, longer, SAME_RATE);
    return recipe->optimizer == optimizers &&
           try_to_improve(adviser, remedy_of(REMEDY_MOMENTUM, SETTING_OPTIMIZER, momentum->name),
                          SAME_RATE);
}

static void improve(struct adviser *adviser, bool tries_rates)
{
    const struct run *run = adviser->run;
    const struct recipe *recipe = run_recipe(run);
    struct convergence convergence = convergence_of(run);
    double shortfall = convergence.gap / convergence.tolerance;
    if (convergence.point >= CRITICAL_SADDLE) {
        adviser->least_shortfall = fmin(MUCH_NEARER * shortfall, shortfall - 2);
        try_to_improve(adviser, remedy_of(REMEDY_OTHER_START, SETTING_INIT, "random"),
                       DEFAULT_RATE);
        return;
    }
    if (convergence.kind > MINIMUM_NOT_FOUND || convergence_reached(run))
        return;
    adviser->least_shortfall = shortfall > 1 ? MUCH_NEARER * shortfall : -(double)INFINITY;
    struct remedy scaling = with_choice(REMEDY_SCALE, SETTING_SCALE, SCALE_ZSCORE);
    bool unscaled = can_be_scaled(run) && recipe->scale == SCALE_NONE;
    if (run_machine(run)->stop == STOP_EPSILON &&
        try_to_improve(adviser,
                       with_number(REMEDY_SMALLER_EPSILON, SETTING_EPSILON,
                                   number_round_down(recipe->epsilon / 100)),
                       SAME_RATE))
        return;
    if (sums_rows(run) && recipe->l2 > 0 &&
        try_to_improve(adviser, with_choice(REMEDY_MEAN, SETTING_REDUCE, REDUCE_MEAN),
                       DEFAULT_RATE))
        return;
    if (unscaled && run->matrix->longest_row > LONG_ROW &&
        try_to_improve(adviser, scaling, DEFAULT_RATE))
        return;
    if ((tries_rates && improve_the_rate(adviser, shortfall)) || improve_the_method(adviser))
        return;
    if (can_be_scaled(run) && adviser->advice.count == 0 && recipe->scale != SCALE_ZSCORE)
        try_to_improve(adviser, scaling, DEFAULT_RATE);
}

static struct advice find(const struct run *run, bool tries_rates)
{
    struct adviser adviser = {run, .work_left = WORK_OF_ALL_TRIALS};
    struct run_outcome outcome = run_outcome(run);
    uint32_t mistakes = run_mistakes(run);
    if (!outcome_has_failed(&outcome) && !mistakes)
        improve(&adviser, tries_rates);
    else if (outcome_has_failed(&outcome) && !mistakes_are_hopeless(mistakes))
        rescue(&adviser);
    return adviser.advice;
}

struct advice advice_for(const struct run *run)
{
    struct run_cache *cache = run->cache;
    struct run_outcome outcome = run_outcome(run);
    size_t failed = outcome_has_failed(&outcome);
    if (!cache->has_advice[failed])
        cache->advice[failed] = find(run, true);
    cache->has_advice[failed] = true;
    return cache->advice[failed];
}

struct advice advice_beyond_the_rate(const struct run *run)
{
    return find(run, false);
}

void advice_options(const struct remedy *remedy, struct text *text)
{
    text_format(text, "--%s %s", setting_type(remedy->setting)->name, remedy->value.text);
    if (!isnan(remedy->rate))
        text_format(text, " --%s %s", setting_type(SETTING_RATE)->name,
                    number_short(remedy->rate, NUMBER_MAX_DIGITS).text);
}
