/* What a comparison shows so far, in words. */
#include "teach/scoreboard.h"

#include "analysis/verdict.h"
#include "study/convergence.h"
#include "teach/equation.h"
#include "teach/scores.h"

#include <string.h>

struct board {
    const struct comparison *comparison;
    const struct text *names;
    struct text *text;
};

/* The runs' places on one measure, where lower is better. NAN leaves a run out. */
struct ranking {
    double values[COMPARISON_MOST];
    size_t first, second, last, ranked;
};

typedef double run_measure(const struct comparison *comparison, const struct run *run);

static struct ranking rank(const struct board *board, run_measure *measure)
{
    struct ranking ranking = {0};
    const double *values = ranking.values;
    for (size_t i = 0; i < board->comparison->count; i++) {
        const struct run *run = board->comparison->runs[i];
        struct run_outcome outcome = run_outcome(run);
        ranking.values[i] =
            outcome.astray || outcome.undefined ? (double)NAN : measure(board->comparison, run);
        if (isnan(values[i]))
            continue;
        if (ranking.ranked == 0 || values[i] >= values[ranking.last])
            ranking.last = i;
        if (ranking.ranked == 0 || values[i] < values[ranking.first]) {
            ranking.second = ranking.ranked ? ranking.first : i;
            ranking.first = i;
        } else if (ranking.ranked == 1 || values[i] < values[ranking.second]) {
            ranking.second = i;
        }
        ranking.ranked++;
    }
    return ranking;
}

static double by_loss(const struct comparison *comparison, const struct run *run)
{
    return run_loss(run) * scores_unit(comparison, run);
}

static double by_loss_without_penalty(const struct comparison *comparison, const struct run *run)
{
    return (run_loss(run) - objective_penalty(run->objective, run_settled_weights(run))) *
           scores_unit(comparison, run);
}

static double by_test_loss(const struct comparison *comparison, const struct run *run)
{
    return run_history(run)->tally.test_loss * scores_unit(comparison, run);
}

static double by_arrival(const struct comparison *comparison, const struct run *run)
{
    uint64_t update = scores_know_convergence(run) ? convergence_update(run) : HISTORY_NEVER;
    return update == HISTORY_NEVER ? (double)NAN
                                   : (double)comparison_tick_of(run, comparison->clock, update);
}

static bool knows_minimum(const struct run *run)
{
    return scores_know_convergence(run) && convergence_of(run).kind <= MINIMUM_LOCAL;
}

static double by_median_error_at_minimum(const struct comparison *comparison, const struct run *run)
{
    (void)comparison;
    return knows_minimum(run) ? scores_errors(run, convergence_of(run).weights).median
                              : (double)NAN;
}

static double by_lowest_loss(const struct comparison *comparison, const struct run *run)
{
    return run_history(run)->tally.lowest_loss * scores_unit(comparison, run);
}

static const char *name_of(const struct board *board, size_t index)
{
    return text_string(&board->names[index]);
}

/* Whether one loss is above another by more than the tolerance of convergence. */
static bool is_clearly_above(const struct board *board, double loss, double lower)
{
    const struct run *first = board->comparison->runs[0];
    return loss - lower > verdict_tolerance(first->objective, lower, first->start_loss);
}

static void say_arrival(const struct board *board, const struct ranking *arrivals)
{
    bool by_rows =
        board->comparison->clock == CLOCK_ROWS && run_has_data(board->comparison->runs[0]);
    double first = arrivals->values[arrivals->first];
    const char *name = name_of(board, arrivals->first);
    if (arrivals->ranked == 1)
        text_line(board->text,
                  by_rows ? _("Only %s has converged, after reading %.0f rows.")
                          : _("Only %s has converged, at update %.0f."),
                  name, first);
    else if (arrivals->values[arrivals->second] == first)
        text_line(board->text, _("%s and %s converged at the same time."), name,
                  name_of(board, arrivals->second));
    else
        text_line(board->text,
                  by_rows ? _("%s converged first, after reading %.0f rows.")
                          : _("%s converged first, at update %.0f."),
                  name, first);
}

static uint64_t ticks_of(const struct run *run, enum clock clock)
{
    return clock == CLOCK_ROWS ? position_rows_read(run_listing(run), run_machine(run)->at)
                               : run_machine(run)->updates;
}

/* Whether every run has had as much of the clock as the others. */
static bool are_level(const struct comparison *comparison)
{
    for (size_t i = 1; i < comparison->count; i++)
        if (ticks_of(comparison->runs[i], comparison->clock) !=
            ticks_of(comparison->runs[0], comparison->clock))
            return false;
    return true;
}

static void say_lead(const struct board *board, const struct ranking *losses)
{
    const struct comparison *comparison = board->comparison;
    const struct run *leader = comparison->runs[losses->first];
    double lowest = losses->values[losses->first];
    double highest = losses->values[losses->last];
    const char *first = name_of(board, losses->first);
    const char *last = name_of(board, losses->last);
    bool converted =
        scores_unit(comparison, leader) != scores_unit(comparison, comparison->runs[losses->last]);
    if (!is_clearly_above(board, highest, lowest))
        text_line(board->text, converted ? _("In the same units, the losses are about equal.")
                                         : _("The losses are about equal."));
    else if (!verdict_is_relative(comparison->runs[0]->objective, lowest))
        text_line(board->text, _("%s has the lowest loss, and %s the highest."), first, last);
    else
        text_line(board->text,
                  converted ? _("%s leads; in the same units, the loss of %s is %s times as high.")
                  : !are_level(comparison)
                      ? _("As they stand, %s leads; the loss of %s is %s times as high.")
                  : comparison->clock == CLOCK_ROWS
                      ? _("After equal rows, %s leads; the loss of %s is %s times as high.")
                      : _("After equal updates, %s leads; the loss of %s is %s times as high."),
                  first, last, number_short(highest / lowest, 3).text);
}

/* A run can converge to a higher minimum than another reaches; the lower loss then comes first. */
static void say_race(const struct board *board)
{
    struct ranking losses = rank(board, by_loss);
    struct ranking arrivals = rank(board, by_arrival);
    struct ranking depths = rank(board, by_lowest_loss);
    bool outdone = arrivals.ranked > 0 && is_clearly_above(board, losses.values[arrivals.first],
                                                           depths.values[depths.first]);
    if (losses.ranked > 1 && (arrivals.ranked == 0 || outdone))
        say_lead(board, &losses);
    if (arrivals.ranked > 0)
        say_arrival(board, &arrivals);
    if (outdone)
        text_line(board->text, _("The minimum that %s reached is not the lowest."),
                  name_of(board, arrivals.first));
    else if (arrivals.ranked > 0 && isnan(arrivals.values[losses.first]) &&
             comparison_finished(board->comparison))
        text_line(board->text, _("%s ends lowest, but has not stayed near the minimum."),
                  name_of(board, losses.first));
}

static void say_generalisation(const struct board *board)
{
    struct ranking tests = rank(board, by_test_loss);
    struct ranking fits = rank(board, by_loss_without_penalty);
    if (tests.ranked < 2)
        return;
    double lowest = tests.values[tests.first];
    if (!is_clearly_above(board, tests.values[tests.last], lowest)) {
        text_line(board->text, _("The test losses are about equal."));
        return;
    }
    text_line(board->text, _("%s has the lowest test loss."), name_of(board, tests.first));
    if (is_clearly_above(board, tests.values[fits.first], lowest) &&
        is_clearly_above(board, fits.values[tests.first], fits.values[fits.first]))
        text_line(board->text,
                  _("%s fits the training rows better but the test rows worse: it overfits."),
                  name_of(board, fits.first));
}

/* Of different losses, which is least moved by the rows that it fits worst. */
static void say_robustness(const struct board *board)
{
    struct ranking medians = rank(board, by_median_error_at_minimum);
    if (medians.ranked < 2)
        return;
    size_t worst = 0;
    while (worst < medians.last && !(medians.values[worst] > 0.99 * medians.values[medians.last]))
        worst++;
    const struct run *robust = board->comparison->runs[medians.first];
    const struct run *pulled = board->comparison->runs[worst];
    bool same_model = strcmp(run_recipe(robust)->model, run_recipe(pulled)->model) == 0 &&
                      robust->matrix == pulled->matrix &&
                      run_recipe(robust)->l2 == run_recipe(pulled)->l2;
    struct error_sizes sizes = scores_errors(robust, convergence_of(robust).weights);
    if (same_model && 1.5 * sizes.median < medians.values[medians.last] &&
        sizes.largest > 5 * sizes.median)
        text_line(board->text, _("Outliers pull the minimum of %s much more than that of %s."),
                  name_of(board, worst), name_of(board, medians.first));
}

static void say_minimum(const struct board *board, size_t index)
{
    const struct run *run = board->comparison->runs[index];
    struct convergence convergence = convergence_of(run);
    struct text equation = {0};
    if (run->objective->parameters <= 3 &&
        equation_write(run->objective, convergence.weights, 4, &equation))
        text_line(board->text, _("The minimum of %s is at %s."), name_of(board, index),
                  text_string(&equation));
    text_free(&equation);
    const struct recipe *recipe = run_recipe(run);
    if (recipe->loss->takes_delta && scoreboard_applies(board->comparison, SCORE_RMSE) &&
        scores_errors(run, convergence.weights).largest <=
            recipe->delta * run->matrix->scalings[run->matrix->features].span)
        text_line(board->text,
                  _("There, in the units trained on, no error is above --delta %s, so this loss "
                    "acts as the squared error."),
                  number_short(recipe->delta, 7).text);
}

static void say_fits(const struct board *board)
{
    if (scoreboard_applies(board->comparison, SCORE_RMSE))
        say_robustness(board);
    text_line(board->text,
              _("These runs minimize different functions, so their losses cannot be ranked."));
    for (size_t i = 0; i < board->comparison->count; i++)
        if (knows_minimum(board->comparison->runs[i]))
            say_minimum(board, i);
}

static void say_failures(const struct board *board)
{
    for (size_t i = 0; i < board->comparison->count; i++) {
        struct run_outcome outcome = run_outcome(board->comparison->runs[i]);
        if (outcome.astray || outcome.undefined)
            text_line(board->text,
                      outcome.undefined  ? _("%s reached a point where a formula has no value.")
                      : outcome.diverged ? _("%s diverged.")
                                         : _("%s is diverging."),
                      name_of(board, i));
    }
}

void scoreboard_conclusion(const struct comparison *comparison, const struct text *names,
                           struct text *text)
{
    const struct board board = {comparison, names, text};
    bool started = false, differ = false, models_differ = false;
    for (enum setting setting = 0; setting < SETTING_RECIPE_COUNT; setting++)
        differ |= comparison_varies(comparison, setting);
    for (size_t i = 0; i < comparison->count; i++) {
        const struct run *run = comparison->runs[i];
        started |= run_machine(run)->updates > 0 || timeline_finished(run->timeline);
        models_differ |= run->objective != comparison->runs[0]->objective;
    }
    if (!differ)
        text_line(text, _("These runs are the same: they differ in no setting that they use."));
    else if (!started)
        text_line(text, _("No run has made an update yet."));
    else if (models_differ && scoreboard_applies(comparison, SCORE_TEST_LOSS) &&
             scores_share_a_measure(comparison))
        say_generalisation(&board);
    else if (scores_share_a_loss(comparison))
        say_race(&board);
    else
        say_fits(&board);
    say_failures(&board);
}
