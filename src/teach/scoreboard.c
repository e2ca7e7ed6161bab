#include "teach/scoreboard.h"

#include "analysis/verdict.h"
#include "study/convergence.h"
#include "teach/explain.h"
#include "teach/scores.h"

#include <stdio.h>

/* The errors in real units read every row for each screen, so a larger table goes without. */
enum { MOST_ROWS_FOR_ERRORS = 20000 };

static struct numeral word(const char *string)
{
    struct numeral numeral;
    snprintf(numeral.text, sizeof numeral.text, "%s", string);
    return numeral;
}

static bool is_exact(const struct run *run)
{
    return optimum_is_exact(run->optimum);
}

static bool has_test_rows(const struct run *run)
{
    return run->matrix->test_rows > 0;
}

static bool has_errors(const struct run *run)
{
    return run_has_data(run) && !run->matrix->preparation.classes &&
           run->matrix->rows <= MOST_ROWS_FOR_ERRORS;
}

static bool may_converge(const struct run *run)
{
    return run->optimum->kind <= OPTIMUM_EXACT;
}

static size_t count_runs(const struct comparison *comparison, bool (*holds)(const struct run *))
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++)
        count += holds(comparison->runs[i]);
    return count;
}

static bool all_are_exact(const struct comparison *comparison)
{
    return count_runs(comparison, is_exact) == comparison->count;
}

bool scoreboard_applies(const struct comparison *comparison, enum score score)
{
    switch (score) {
    case SCORE_TEST_LOSS:
        return count_runs(comparison, has_test_rows) > 0;
    case SCORE_RMSE:
    case SCORE_MEDIAN_ERROR:
        return count_runs(comparison, has_errors) == comparison->count &&
               !scores_share_a_measure(comparison);
    case SCORE_EXCESS:
        return all_are_exact(comparison) || scores_share_a_loss(comparison);
    case SCORE_NEAR_ROWS:
        return run_has_data(comparison->runs[0]) && count_runs(comparison, may_converge) > 0;
    case SCORE_NEAR_UPDATES:
        return count_runs(comparison, may_converge) > 0;
    case SCORE_ROWS:
        return run_has_data(comparison->runs[0]);
    default:
        return true;
    }
}

const char *scoreboard_label(const struct comparison *comparison, enum score score)
{
    static const char *const labels[SCORE_COUNT] = {
        [SCORE_LOSS] = N_("loss"),
        [SCORE_TEST_LOSS] = N_("test loss"),
        [SCORE_RMSE] = N_("RMSE"),
        [SCORE_MEDIAN_ERROR] = N_("median error"),
        [SCORE_EXCESS] = N_("vs minimum"),
        [SCORE_UPDATES] = N_("updates"),
        [SCORE_ROWS] = N_("rows read"),
        [SCORE_NEAR_UPDATES] = N_("converged at"),
        [SCORE_NEAR_ROWS] = N_("rows by then"),
        [SCORE_UPHILL] = N_("loss rose"),
    };
    return score == SCORE_EXCESS && !all_are_exact(comparison) ? _("vs lowest") : _(labels[score]);
}

/* What a run's loss is set against, in its own units. */
static double floor_of(const struct comparison *comparison, const struct run *run)
{
    if (all_are_exact(comparison))
        return run->optimum->loss;
    double lowest = INFINITY;
    for (size_t i = 0; i < comparison->count; i++)
        lowest = fmin(lowest, run_history(comparison->runs[i])->tally.lowest_loss *
                                  scores_unit(comparison, comparison->runs[i]));
    return lowest / scores_unit(comparison, run);
}

/* The whole column is in percent, or else in differences, where some floor is about 0. */
static struct numeral excess_of(const struct comparison *comparison, const struct run *run)
{
    struct run_outcome outcome = run_outcome(run);
    if (outcome.astray || outcome.undefined)
        return word(outcome.undefined  ? _("no value")
                    : outcome.diverged ? _("diverged")
                                       : _("diverging"));
    bool relative = true;
    for (size_t i = 0; i < comparison->count; i++)
        relative &= verdict_is_relative(comparison->runs[i]->objective,
                                        floor_of(comparison, comparison->runs[i]));
    double floor = floor_of(comparison, run);
    double gap =
        outcome.loss - floor > objective_noise(run->objective, floor) ? outcome.loss - floor : 0;
    struct numeral excess;
    snprintf(excess.text, sizeof excess.text, "+%.24s",
             relative ? explain_excess(outcome.loss, floor).text : number_short(gap, 2).text);
    return excess;
}

static struct numeral arrival_of(const struct run *run, enum clock clock)
{
    if (!scores_know_convergence(run) || !may_converge(run))
        return word("-");
    uint64_t update = convergence_update(run);
    if (update != HISTORY_NEVER)
        return number_whole(comparison_tick_of(run, clock, update));
    if (clock == CLOCK_ROWS)
        return word("-");
    if (!timeline_finished(run->timeline) &&
        run_machine(run)->updates < listing_total_updates(run_listing(run)))
        return word(_("not yet"));
    return word(convergence_of(run).near ? _("unsteady") : _("never"));
}

static struct numeral share_uphill(const struct tally *tally)
{
    struct numeral share = word("-");
    if (tally->measured > 0)
        snprintf(share.text, sizeof share.text, "%.20s%%",
                 number_short(100 * (double)tally->uphill / (double)tally->measured, 2).text);
    return share;
}

struct numeral scoreboard_value(const struct comparison *comparison, size_t index, enum score score,
                                int digits)
{
    const struct run *run = comparison->runs[index];
    const struct tally *tally = &run_history(run)->tally;
    if (!scoreboard_applies(comparison, score))
        return word("-");
    switch (score) {
    case SCORE_LOSS:
        return number_short(run_loss(run), digits);
    case SCORE_TEST_LOSS:
        return has_test_rows(run) ? number_short(tally->test_loss, digits) : word("-");
    case SCORE_RMSE:
        return number_short(run_quality(run).training.rmse, digits);
    case SCORE_MEDIAN_ERROR:
        return number_short(scores_errors(run, run_settled_weights(run)).median, digits);
    case SCORE_EXCESS:
        return excess_of(comparison, run);
    case SCORE_UPDATES:
        return number_whole(run_machine(run)->updates);
    case SCORE_ROWS:
        return number_whole(position_rows_read(run_listing(run), run_machine(run)->at));
    case SCORE_NEAR_UPDATES:
        return arrival_of(run, CLOCK_UPDATES);
    case SCORE_NEAR_ROWS:
        return arrival_of(run, CLOCK_ROWS);
    default:
        return share_uphill(tally);
    }
}
