/* What is said of a run that has ended, or is diverging. */
#include "teach/explain.h"

#include "analysis/verdict.h"
#include "program/mistake.h"
#include "study/convergence.h"
#include "teach/advice_words.h"
#include "teach/fault_words.h"
#include "teach/pseudocode.h"

#include <stdio.h>

/* Within this many tolerances of the minimum, a run is close. */
#define CLOSE 10

struct numeral explain_excess(double loss, double minimum)
{
    struct numeral excess;
    double share = loss / minimum - 1;
    snprintf(excess.text, sizeof excess.text, "%.20s%%",
             number_short(share < 5e-6 ? 0 : 100 * share, 2).text);
    return excess;
}

bool explain_has_limit(const struct run *run)
{
    return isfinite(run_rate_limit(run)) && !run_is_edited(run);
}

void explain_limit(const struct run *run, struct text *text)
{
    double rate = run_recipe(run)->rate;
    double limit = run_rate_limit(run);
    if (!explain_has_limit(run))
        return;
    struct numeral given = number_short(rate, NUMBER_MAX_DIGITS);
    /* With enough digits to tell the limit from the rate. */
    struct numeral most = number_short(limit, fabs(rate / limit - 1) < 2e-3 ? 9 : 4);
    if (rate <= limit)
        text_line(text,
                  _("The rate %s is within %s, the limit for plain BGD, but this run has a "
                    "lower limit."),
                  given.text, most.text);
    else
        text_line(text,
                  verdict_limit_is_exact(run_program(run), run->optimum)
                      ? _("The rate %s is above %s, the highest at which this run is stable.")
                      : _("The rate %s is above %s, the limit for plain BGD, which is only a guide "
                          "for this run."),
                  given.text, most.text);
}

static void explain_edits(const struct run *run, struct text *text)
{
    struct gradient_check check = run_gradient_check(run);
    if (check.differs)
        text_line(
            text,
            _("In the edited pseudocode, %s is not the derivative of the loss: in update %llu it "
              "is %s, and the derivative is %s."),
            run_name(run, SYMBOL_GRADIENT, check.parameter).text, (unsigned long long)check.update,
            number_short(check.computed, 6).text, number_short(check.right, 6).text);
}

static void explain_mistakes(const struct run *run, struct text *text)
{
    uint32_t mistakes = run_mistakes(run);
    for (const struct mistake_type *mistake = NULL; (mistake = mistakes_next(mistakes, mistake));) {
        pseudocode_rename(run_listing(run), _(mistake->sentence), text);
        text_add(text, "\n");
    }
    if (!mistakes)
        explain_edits(run, text);
}

void explain_obstacles(const struct run *run, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    size_t batch = run_listing(run)->batch;
    explain_mistakes(run, text);
    if (run->settings.recipe.reduce == REDUCE_SUM && recipe->reduce == REDUCE_SUM &&
        recipe->l2 != 0 && batch > 1 && !run_is_edited(run))
        text_line(text,
                  _("The loss is the mean of the rows plus the penalty, but --reduce sum adds the "
                    "gradients of %zu rows. So the run heads for another point, the minimum for "
                    "--l2 %s."),
                  batch, number_short(recipe->l2 / (double)batch, 4).text);
}

static void give_advice(const struct run *run, struct text *text)
{
    struct advice advice = advice_for(run);
    advice_explain_cause(run, &advice, text);
    advice_write(&advice, text);
}

/* Why a rate within the limit for plain BGD can still be too high. */
static void explain_lower_limit(const struct run *run, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    if (recipe->optimizer->squares)
        text_line(
            text,
            _("This optimizer's steps are about as long as the rate, whatever the gradient."));
    else if (recipe->optimizer->velocity)
        text_line(text, _("Momentum can make steps up to %s times as long."),
                  number_short(1 / (1 - recipe->beta), 3).text);
    else if (run_is_noisy(run))
        text_line(text, _("The loss of one row can curve more sharply than the mean of all rows."));
}

static void explain_overflow(const struct run *run, struct text *text)
{
    if (run_machine(run)->stop == STOP_OVERFLOW)
        fault_explain_stop(run, text);
    else if (!isfinite(run_loss(run)))
        fault_explain_loss(run, run_settled_weights(run), text);
}

void explain_divergence(const struct run *run, struct text *text)
{
    struct advice advice = advice_for(run);
    bool lower_rate_helps =
        advice.count > 0 && advice.remedies[advice.count - 1].kind == REMEDY_LOWER_RATE;
    bool above = verdict_above_limit(run_program(run), run->optimum);
    bool unchanged = !run_mistakes(run) && !run_is_edited(run);
    explain_mistakes(run, text);
    if (explain_has_limit(run) &&
        (above ? !mistakes_are_hopeless(run_mistakes(run)) : unchanged && lower_rate_helps))
        explain_limit(run, text);
    else if (lower_rate_helps)
        text_line(text, _("The rate %s is too high for this run."),
                  number_short(run_recipe(run)->rate, NUMBER_MAX_DIGITS).text);
    else if (run_is_edited(run))
        text_line(text, _("The pseudocode has been edited, so check the edited lines."));
    give_advice(run, text);
    if (unchanged && lower_rate_helps && explain_has_limit(run) && !above)
        explain_lower_limit(run, text);
    explain_overflow(run, text);
}

static void explain_separation(const struct run *run, struct text *text)
{
    text_line(text, "%s",
              run->optimum->kind == OPTIMUM_SEPARABLE
                  ? _("The classes are separable, so the loss has no minimum: it keeps falling "
                      "towards 0 as the parameters grow.")
                  : _("The classes are separable but for rows on the boundary, so the loss has no "
                      "minimum: it keeps falling as the parameters grow."));
    const struct scaling *y = &run->matrix->scalings[run->matrix->features];
    if (run_recipe(run)->l2 == 0 && y->low < y->high)
        text_line(text, _("A penalty, such as --l2 0.01, gives it one."));
}

bool explain_dead_end(const struct run *run, struct text *text)
{
    static const char *const sentences[] = {
        [CRITICAL_SADDLE] = N_("Stuck at a saddle point: the gradient is about 0, but some "
                               "direction still leads downhill."),
        [CRITICAL_MAXIMUM] = N_("Stuck at a maximum: the gradient is about 0, but every direction "
                                "leads downhill."),
        [CRITICAL_PLATEAU] =
            N_("On a plateau: the loss is almost flat here, so the gradient is about 0."),
    };
    struct convergence convergence = convergence_of(run);
    if (convergence.point >= CRITICAL_SADDLE)
        text_line(text, "%s", _(sentences[convergence.point]));
    if (convergence.kind == MINIMUM_SEPARABLE)
        explain_separation(run, text);
    else if (convergence.kind == MINIMUM_UNBOUNDED)
        text_line(text,
                  _("This function is unbounded below: downhill from here it falls past %s, "
                    "with no minimum on the way."),
                  number_short(LOCAL_SEARCH_FLOOR, 2).text);
    return convergence.point >= CRITICAL_SADDLE || convergence.kind > MINIMUM_NOT_FOUND;
}

static void explain_kind_of_minimum(const struct run *run, const struct convergence *convergence,
                                    struct text *text)
{
    bool perfect = run_has_data(run) && !verdict_is_relative(run->objective, convergence->minimum);
    if (convergence->kind == MINIMUM_LOCAL && !run->objective->convex && !perfect)
        text_line(text,
                  _("This minimum may be a local one, so another --init might find a lower one."));
}

static void explain_convergence(const struct run *run, const struct convergence *convergence,
                                struct text *text)
{
    if (!run_has_data(run))
        text_line(text, _("Converged: the loss is within %s of the minimum, %s."),
                  number_short(fmax(convergence->tolerance, 1e-6), 2).text,
                  number_short(convergence->minimum, 7).text);
    else if (verdict_is_relative(run->objective, convergence->minimum))
        text_line(text, _("Converged: the loss is within 1%% of the minimum."));
    else
        text_line(text, _("Converged: the loss is practically 0."));
    if (run->start_loss <= convergence->minimum + convergence->tolerance)
        text_line(text, _("The run started at the minimum, so it had nothing to do."));
}

static void explain_gap(const struct run *run, const struct convergence *convergence,
                        struct text *text)
{
    double loss = run_loss(run);
    double minimum = convergence->minimum;
    struct numeral gap = number_short(convergence->gap, 3);
    bool relative = verdict_is_relative(run->objective, minimum);
    if (convergence->near)
        text_line(text,
                  _("Close: the loss is near the minimum now, but has not yet stayed there."));
    else if (convergence->kind == MINIMUM_NOT_FOUND && convergence->gap > convergence->tolerance)
        text_line(
            text,
            _("Not converged: no minimum was found, and the loss can still fall by %s or more."),
            gap.text);
    else if (convergence->kind == MINIMUM_NOT_FOUND)
        text_line(text, _("Not converged: no minimum was found near this point."));
    else if (!relative)
        text_line(text, _("Not converged: the loss is %s above the minimum, %s."), gap.text,
                  number_short(minimum, 7).text);
    else if (loss >= 2 * minimum)
        text_line(text, _("Not converged: the loss is %s times the minimum."),
                  number_short(loss / minimum, 3).text);
    else
        text_line(text,
                  convergence->gap <= CLOSE * convergence->tolerance
                      ? _("Close: the loss is %s above the minimum.")
                      : _("Not converged: the loss is %s above the minimum."),
                  explain_excess(loss, minimum).text);
}

static void explain_early_end(const struct run *run, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    double rate = run_value(run, SYMBOL_RATE, 0);
    if (run_machine(run)->stop == STOP_EPSILON)
        text_line(text, _("It stopped because no parameter moved by --epsilon in an epoch."));
    else if (!schedule_is_constant(recipe->schedule) && !recipe->schedule->ends_at_zero &&
             run_machine(run)->updates > 0 && rate < 0.01 * recipe->rate)
        text_line(text, _("The schedule has cut the rate to %s."), number_short(rate, 2).text);
}

/* For a run that has not failed. */
static void explain_standing(const struct run *run, struct text *text)
{
    struct convergence convergence = convergence_of(run);
    bool converged = convergence_reached(run);
    bool dead_end = !converged && explain_dead_end(run, text);
    if (converged)
        explain_convergence(run, &convergence, text);
    else if (!dead_end)
        explain_gap(run, &convergence, text);
    explain_obstacles(run, text);
    if (!converged && !timeline_finished(run->timeline)) {
        text_line(text, _("The run is not over yet."));
    } else if (!converged) {
        if (!dead_end)
            explain_early_end(run, text);
        give_advice(run, text);
        if (advice_for(run).count == 0 && run_machine(run)->updates > 0 &&
            convergence.kind <= MINIMUM_LOCAL && !dead_end && !run_mistakes(run) &&
            !run_is_edited(run))
            text_line(text, _("A sweep can show whether another rate does better."));
    }
    if (!dead_end)
        explain_kind_of_minimum(run, &convergence, text);
}

static void explain_undefined(const struct run *run, struct text *text)
{
    if (run_machine(run)->stop == STOP_DOMAIN)
        fault_explain_stop(run, text);
    else if (run_machine(run)->stop == STOP_OVERFLOW ||
             !fault_explain_loss(run, run_settled_weights(run), text))
        explain_overflow(run, text);
    explain_mistakes(run, text);
    give_advice(run, text);
}

void explain_ending(const struct run *run, const struct run_outcome *outcome, struct text *text)
{
    if (outcome->undefined) {
        explain_undefined(run, text);
    } else if (outcome->diverged && outcome->loss < outcome->start_loss &&
               convergence_of(run).kind == MINIMUM_UNBOUNDED) {
        explain_dead_end(run, text);
        explain_overflow(run, text);
    } else if (outcome_has_failed(outcome)) {
        text_line(text, "%s",
                  outcome->diverged ? _("The run diverged.")
                  : outcome->doomed ? _("The run has not diverged yet, but a longer one would.")
                                    : _("The loss has grown over 100-fold, though the run is too "
                                        "short to count as diverged."));
        explain_divergence(run, text);
    } else if (run_listing(run)->returns_swapped) {
        explain_mistakes(run, text);
        text_line(text, _("The loss is that of the parameters before the exchange."));
    } else {
        explain_standing(run, text);
    }
}
