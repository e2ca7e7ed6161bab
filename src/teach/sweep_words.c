#include "teach/sweep_words.h"

#include "analysis/verdict.h"
#include "teach/advice_words.h"
#include "teach/explain.h"
#include "teach/report.h"

static const struct {
    const char *name, *meaning;
} grades[RATING_COUNT] = {
    [RATING_SLOW] = {N_("too slow"), N_("The steps are too short to get there in time.")},
    [RATING_GOOD] = {N_("good"), N_("It converges: the loss gets near the minimum and stays.")},
    [RATING_RISKY] = {N_("risky"),
                      N_("It ends low, but this rate or the next one up is unstable.")},
    [RATING_NOISY] = {N_("noisy"),
                      N_("Each update follows only its own rows, so the loss keeps fluctuating.")},
    [RATING_OVERSHOOTS] = {N_("overshoots"), N_("The steps jump past the minimum.")},
    [RATING_STUCK] = {N_("stuck"),
                      N_("It stops at a higher loss than is possible, or never lowers it.")},
    [RATING_DIVERGED] = {N_("diverged"), N_("The loss or the parameters grow out of control.")},
    [RATING_UNDEFINED] = {N_("no value"), N_("It reaches a point where a formula has no value.")},
    [RATING_UNBOUNDED] = {N_("unbounded"), N_("It ends where the function falls without bound.")},
};

/* Whether a ratio to the exact minimum has meaning. */
static bool has_yardstick(const struct sweep *sweep)
{
    return verdict_is_relative(sweep->run->objective, sweep->best_loss);
}

const char *sweep_grade_name(enum rating grade)
{
    return _(grades[grade].name);
}

const char *sweep_grade_meaning(const struct sweep *sweep, enum rating grade)
{
    return grade == RATING_GOOD && !sweep->converged
               ? _("It ends about as low as any safe rate that was tried.")
               : _(grades[grade].meaning);
}

struct numeral sweep_rate_numeral(double rate)
{
    return number_short(rate, NUMBER_MAX_DIGITS);
}

static void recommend_unconverged(const struct sweep *sweep, const struct trial *best,
                                  struct text *text)
{
    struct numeral rate = sweep_rate_numeral(best->rate);
    if (has_yardstick(sweep) && best->loss > run_near_loss(sweep->run))
        text_line(text, _("Best rate: %s, but it does not converge: it ends %s above the minimum."),
                  rate.text, explain_excess(best->loss, sweep->best_loss).text);
    else if (best->loss <= run_near_loss(sweep->run))
        text_line(text,
                  _("Best rate: %s. It ends near the minimum, but does not stay there from one "
                    "update to the next."),
                  rate.text);
    else
        text_line(text, _("Best rate: %s. It ends lowest, at a loss of %s, but does not converge."),
                  rate.text, number_short(best->loss, 4).text);
}

void sweep_recommend(const struct sweep *sweep, struct text *text)
{
    const struct trial *best = sweep_best(sweep);
    if (sweep->stopped)
        text_line(text, _("The search was stopped, so a better rate may be still untried."));
    else if (sweep_starts_near_best(sweep))
        text_line(text, _("The run starts at the minimum, so no rate has anything to do."));
    else if (!best)
        text_line(text, "%s",
                  sweep->trials[0].unbounded ? _("No rate is best, since none leads to a minimum.")
                                             : _("No safe rate lowers the loss."));
    else if (!sweep->converged)
        recommend_unconverged(sweep, best, text);
    else
        text_line(text, _("Best rate: %s, the fastest safe one. It converges in epoch %s."),
                  sweep_rate_numeral(best->rate).text, number_short(best->near_epoch, 9).text);
}

/* Why even the best rate falls short. */
static void explain_shortfall(const struct sweep *sweep, struct text *text)
{
    const struct run *run = sweep->run;
    if (run_recipe(run)->epochs == 0)
        text_line(text, _("With --epochs 0 there are no updates."));
    if (!sweep_best(sweep) || run->optimum->kind != OPTIMUM_UNKNOWN)
        explain_dead_end(run, text);
    explain_obstacles(run, text);
    advice_write(&sweep->advice, text);
}

void sweep_advise(const struct sweep *sweep, struct text *text)
{
    if (!sweep->converged && !sweep->stopped && !sweep_starts_near_best(sweep))
        explain_shortfall(sweep, text);
    if (sweep->seeds < sweep->seeds_asked)
        text_line(text, _("Nothing in the training is random, so each rate ran once."));
    if (!sweep_starts_near_best(sweep))
        report_rate_limit(sweep->run, 4, text);
    if (sweep->seeds == 1 && sweep_uses_seed(sweep) && sweep_best(sweep))
        text_line(text, _("One seed can be lucky; --seeds 9 shows the spread."));
}

void sweep_describe_trial(const struct sweep *sweep, const struct trial *trial, struct text *text)
{
    struct numeral rate = sweep_rate_numeral(trial->rate);
    if (trial->diverged && sweep->seeds > 1)
        text_line(text, _("Rate %s diverged with %u of the %u seeds."), rate.text, trial->diverged,
                  sweep->seeds);
    else if (sweep->seeds > 1)
        text_line(text, _("Rate %s ends between %s and %s, depending on the seed."), rate.text,
                  number_short(trial->lowest, 4).text, number_short(trial->highest, 4).text);
    else if (trial != sweep_best(sweep))
        text_line(text, _("Rate %s: %s. %s"), rate.text, sweep_grade_name(trial->grade),
                  sweep_grade_meaning(sweep, trial->grade));
}

const char *sweep_heading(const struct sweep *sweep, enum sweep_column column)
{
    bool several = sweep->seeds > 1;
    switch (column) {
    case SWEEP_RATE:
        return _("rate");
    case SWEEP_LOSS:
        return several ? _("median") : _("loss");
    case SWEEP_LOWEST:
        return several ? _("lowest") : NULL;
    case SWEEP_HIGHEST:
        return several ? _("highest") : NULL;
    case SWEEP_EXCESS:
        return has_yardstick(sweep) ? _("vs minimum") : NULL;
    default:
        return sweep->converged ? _("epochs") : NULL;
    }
}

struct numeral sweep_cell(const struct sweep *sweep, const struct trial *trial,
                          enum sweep_column column, int digits)
{
    const struct numeral nothing = {"-"};
    if (trial->undefined && column != SWEEP_RATE)
        return nothing;
    switch (column) {
    case SWEEP_RATE:
        return sweep_rate_numeral(trial->rate);
    case SWEEP_LOSS:
        return number_short(trial->loss, digits);
    case SWEEP_LOWEST:
        return number_short(trial->lowest, digits);
    case SWEEP_HIGHEST:
        return number_short(trial->highest, digits);
    case SWEEP_EXCESS:
        if (trial->diverged || !isfinite(trial->loss / sweep->best_loss))
            return nothing;
        return trial->loss < 1.0001 * sweep->best_loss
                   ? (struct numeral){"<0.01%"}
                   : explain_excess(trial->loss, sweep->best_loss);
    default:
        return isinf(trial->near_epoch) ? nothing : number_short(trial->near_epoch, 9);
    }
}

void sweep_explain_method(const struct sweep *sweep, struct text *text)
{
    text_line(text, _("Each row is a whole run. The search tries rates about 3 times apart, and "
                      "then closer ones around the best. It never recommends a risky one."));
    if (sweep->seeds > 1)
        text_line(
            text,
            _("The bars in the chart reach from the lowest loss of any seed to the highest."));
    if (has_yardstick(sweep))
        text_line(text, _("\"vs minimum\" is how far the final loss is above the minimum."));
    if (sweep->converged)
        text_line(
            text,
            _("\"epochs\" is how many a rate took to converge: to get near the minimum and stay "
              "there. The fewest wins."));
}
