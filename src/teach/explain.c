#include "teach/explain.h"

#include "descent/ground.h"
#include "descent/mistake.h"
#include "descent/verdict.h"
#include "teach/names.h"

#include <stdio.h>

/* Unscaled rows longer than this, as 1 + |x|^2, are what holds the rate down. */
#define LONG_ROW 20

void explain_data(const struct table *table, struct text *text)
{
    struct text names = {0};
    for (size_t j = 0; j < table->features; j++)
        text_format(&names, "%s%s", j ? ", " : "", table->columns[j].name);
    text_line(text,
              PLURAL(table->rows, "Predicting %s from %s, with %zu row.",
                     "Predicting %s from %s, with %zu rows."),
              table->columns[table->features].name, text_string(&names), table->rows);
    text_add(text, text_string(&table->notes));
    text_free(&names);
}

void explain_setup(const struct run *run, struct text *text)
{
    const struct problem *problem = run->problem;
    bool constant = false;
    for (size_t j = 0; j <= problem->features && problem->rows > 1; j++) {
        if (problem->scalings[j].low < problem->scalings[j].high)
            continue;
        constant |= j < problem->features;
        text_line(text, _("%s is %s in every row, so there is nothing to learn from it."),
                  problem->table->columns[j].name, number_short(problem->scalings[j].low, 7).text);
    }
    if (!problem->optimum.unique && run_recipe(run)->model == MODEL_LINE)
        text_line(text, "%s",
                  problem->rows < problem->parameters
                      ? _("With fewer rows than parameters, the best fit is not unique; one of "
                          "many is shown.")
                  : constant ? _("The best fit is not unique; one of many is shown.")
                             : _("Some features are collinear, so the best fit is not unique; one "
                                 "of many is shown."));

    const struct recipe *asked = &run->settings.recipe;
    if (!mistake_applies(asked, problem->rows))
        text_line(text, _("The mistake %s has no place in this listing, so the run is right."),
                  setting_type(SETTING_MISTAKE)->choices[asked->mistake]);
    const struct scaling *y = &problem->scalings[problem->features];
    if (asked->model == MODEL_SIGMOID &&
        (scaling_apply(y, y->low) < 0 || scaling_apply(y, y->high) > 1))
        text_line(text, _("A sigmoid stays between 0 and 1, but y does not; --scale minmax, "
                          "without --raw-y, would bring it there."));
}

struct numeral explain_excess(double loss, double best)
{
    struct numeral excess;
    double ratio = loss / best;
    if (ratio < 2)
        snprintf(excess.text, sizeof excess.text, "%.20s%%",
                 number_short(ratio < 1 + 5e-6 ? 0 : 100 * (ratio - 1), 2).text);
    else
        snprintf(excess.text, sizeof excess.text, "%.20sx", number_short(ratio, 3).text);
    return excess;
}

static bool suffers_from_scale(const struct run *run)
{
    return run_recipe(run)->scale == SCALE_NONE && run->problem->longest_row > LONG_ROW;
}

/* How many times larger than the mean gradient of the half loss this run's gradient is. */
static double gradient_gain(const struct listing *listing)
{
    return listing->gradient_factor *
           (listing->recipe.reduce == REDUCE_SUM ? (double)listing->batch : 1);
}

/* The same for its steps, which momentum can lengthen. */
static double step_gain(const struct listing *listing)
{
    const struct recipe *recipe = &listing->recipe;
    double gain = gradient_gain(listing);
    bool piles_up =
        recipe->optimizer == OPTIMIZER_MOMENTUM || recipe->optimizer == OPTIMIZER_NESTEROV;
    return piles_up ? gain / (1 - recipe->beta) : gain;
}

/* For a line, a rate at which no update overshoots; otherwise just a smaller one. */
static double safer_rate(const struct run *run)
{
    const struct listing *listing = run_listing(run);
    const struct problem *problem = run->problem;
    double rate = listing->recipe.rate;
    if (listing->shape.model != MODEL_LINE || optimizer_has_squares(listing->recipe.optimizer))
        return number_round_down(
            fmin(rate / 10, problem_default_rate(problem, listing->shape.model)));
    bool whole = !run_is_noisy(run);
    /* With the whole batch, momentum is stable wherever half the plain limit is. */
    double steepness = whole ? problem->optimum.steepest * gradient_gain(listing)
                             : problem->longest_row * step_gain(listing);
    return number_round_down(fmin(rate / 2, 1 / steepness));
}

/* Enough digits to tell the limit from the rate. */
static struct numeral limit_beside(double limit, double rate)
{
    return number_short(limit, fabs(rate / limit - 1) < 2e-3 ? 9 : 4);
}

void explain_limit(const struct run *run, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    double limit = problem_rate_limit(run->problem, recipe);
    double ratio = recipe->rate / limit;
    struct numeral rate = number_short(recipe->rate, NUMBER_MAX_DIGITS);
    struct numeral most = limit_beside(limit, recipe->rate);
    struct numeral percent = number_short(100 * (ratio - 1), 1);
    bool exact = verdict_limit_is_exact(&run->timeline->program);
    if (ratio >= 2)
        text_line(text,
                  exact ? _("The rate %s is %s times %s, the most that this data allows.")
                        : _("The rate %s is %s times %s, the most that this data allows plain BGD, "
                            "and a guide for other methods."),
                  rate.text, number_short(ratio, 2).text, most.text);
    else if (ratio > 1)
        text_line(text,
                  exact ? _("The rate %s is %s%% above %s, the most that this data allows.")
                        : _("The rate %s is %s%% above %s, the most that this data allows plain "
                            "BGD, and a guide for other methods."),
                  rate.text, percent.text, most.text);
    else
        text_line(text,
                  _("The rate %s is below %s, the limit for plain BGD, but that is only a guide "
                    "for other methods."),
                  rate.text, most.text);
}

static void explain_overshoot(const struct run *run, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    if (optimizer_has_squares(recipe->optimizer))
        text_line(
            text,
            _("This optimizer's steps are about as long as the rate, whatever the gradient."));
    else if (recipe->optimizer != OPTIMIZER_PLAIN && run_listing(run)->batch < run->problem->rows)
        text_line(text, _("Momentum can make steps up to %s times longer."),
                  number_short(1 / (1 - recipe->beta), 3).text);
    else if (run_listing(run)->batch < run->problem->rows &&
             !verdict_above_limit(&run->timeline->program))
        text_line(text,
                  _("Single rows can be steeper than their mean, so steps overshoot sooner."));
    else
        text_line(text, _("Each step overshoots the valley and lands higher up the other side."));
}

static void explain_remedy(const struct run *run, struct text *text)
{
    const struct problem *problem = run->problem;
    struct numeral safer = number_short(safer_rate(run), 4);
    if (!suffers_from_scale(run) || run_recipe(run)->model != MODEL_LINE) {
        text_line(text, _("Try --rate %s."), safer.text);
        return;
    }
    size_t largest = 0;
    double reach = 0;
    for (size_t j = 0; j < problem->features; j++) {
        double size = fmax(-problem->scalings[j].low, problem->scalings[j].high);
        largest = size > reach ? j : largest;
        reach = fmax(reach, size);
    }
    text_line(text, _("The cause is unscaled data: %s reaches %s."),
              problem->table->columns[largest].name, number_short(reach, 4).text);
    if (run_recipe(run)->mistake != MISTAKE_UNSCALED)
        text_line(text, _("Try --scale minmax, or --rate %s."), safer.text);
}

void explain_divergence(const struct run *run, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    const struct machine *machine = run_machine(run);
    bool hopeless = recipe->mistake == MISTAKE_WRONG_SIGN || recipe->mistake == MISTAKE_NO_RESET ||
                    recipe->mistake == MISTAKE_MISSING_X;
    if (recipe->mistake != MISTAKE_NONE)
        text_line(text, "%s", names_mistake(recipe->mistake));
    if (!hopeless) {
        if (recipe->model == MODEL_LINE)
            explain_limit(run, text);
        else
            text_line(text, _("The rate %s is too large for this landscape."),
                      number_short(recipe->rate, NUMBER_MAX_DIGITS).text);
        explain_remedy(run, text);
        explain_overshoot(run, text);
    }
    if (machine->stop == STOP_OVERFLOW)
        text_line(
            text,
            _("Update %lu would have taken a parameter past 1e100, so the run stopped before it."),
            (unsigned long)machine->at.update);
}

/* Whether the flattest direction has had time to settle, so that what is left is noise. */
static bool had_time_to_settle(const struct run *run, const struct outcome *outcome)
{
    const struct recipe *recipe = run_recipe(run);
    double travelled = recipe->rate * step_gain(run_listing(run)) * (double)outcome->updates;
    double left = outcome->start_loss * exp(-2 * travelled * run->problem->optimum.flattest);
    return left < 0.1 * (outcome->loss - outcome->best_loss);
}

bool explain_valley_is_narrow(const struct run *run)
{
    const struct optimum *optimum = &run->problem->optimum;
    return run_recipe(run)->scale == SCALE_NONE && optimum->unique &&
           optimum->steepest > 100 * optimum->flattest;
}

/* A cosine always ends near 0, by design. */
static bool has_frozen(const struct run *run)
{
    const struct recipe *recipe = run_recipe(run);
    return recipe->schedule != SCHEDULE_COSINE && run_machine(run)->rate < 0.01 * recipe->rate;
}

/* Steps as long as the rate would have covered the way to the best many times over. */
static bool keeps_bouncing(const struct run *run, const struct outcome *outcome)
{
    const struct recipe *recipe = run_recipe(run);
    double distance = 0;
    for (size_t j = 0; j < run->problem->parameters; j++)
        distance = fmax(distance, fabs(recipe->init[j] - run->problem->optimum.weights[j]));
    return (recipe->optimizer == OPTIMIZER_RMSPROP || recipe->optimizer == OPTIMIZER_ADAM) &&
           recipe->schedule == SCHEDULE_CONSTANT && recipe->scale != SCALE_NONE &&
           recipe->rate * (double)outcome->updates > 30 * distance;
}

static void explain_shortfall(const struct run *run, const struct outcome *outcome,
                              struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    const struct optimum *optimum = &run->problem->optimum;
    bool noisy = run_is_noisy(run);
    bool steady =
        recipe->schedule == SCHEDULE_CONSTANT && !optimizer_has_squares(recipe->optimizer);
    if (outcome->stop == STOP_NOT_YET)
        text_line(text, _("The run is not over yet."));
    else if (outcome->stop == STOP_EPSILON && outcome->loss < 1.1 * outcome->best_loss)
        text_line(text, _("It stopped on small steps; a smaller --epsilon would take it closer."));
    else if (outcome->stop == STOP_EPSILON)
        text_line(
            text,
            _("It stopped on small steps while still far from the best; try a smaller --epsilon."));
    else if (recipe->mistake != MISTAKE_NONE)
        text_line(text, "%s", names_mistake(recipe->mistake));
    else if (has_frozen(run))
        text_line(text,
                  _("The schedule has cut the rate to %s, and the run has all but stopped; try a "
                    "longer --period."),
                  number_short(run_machine(run)->rate, 2).text);
    else if (keeps_bouncing(run, outcome))
        text_line(text, _("This optimizer's steps stay about as long as the rate, so it keeps "
                          "bouncing; try a lower rate, or --schedule cosine."));
    else if (noisy && steady && had_time_to_settle(run, outcome))
        text_line(text, _("Each update follows only its own rows, so it keeps jittering; try a "
                          "lower rate, or --schedule cosine."));
    else if (explain_valley_is_narrow(run))
        text_line(text, _("Unscaled, the loss is a long narrow valley that takes many epochs; try "
                          "--scale zscore."));
    else if (steady && optimum->unique && !had_time_to_settle(run, outcome))
        text_line(text, "%s",
                  recipe->rate * step_gain(run_listing(run)) * run->problem->longest_row < 0.1
                      ? _("It is still on its way, in very short steps; try a higher rate.")
                      : _("It is still on its way; try more epochs."));
    else
        text_line(text, _("gdtutor sweep can search for a better rate."));
}

static void explain_distance(const struct outcome *outcome, struct text *text)
{
    double ratio = outcome->loss / outcome->best_loss;
    if (!isfinite(ratio))
        text_line(text, _("Not converged: the loss is %s, and the best possible is %s."),
                  number_short(outcome->loss, 4).text, number_short(outcome->best_loss, 4).text);
    else if (ratio >= 2)
        text_line(text, _("Not converged: the loss is %s times the best possible."),
                  number_short(ratio, 3).text);
    else
        text_line(text, _("Not converged: the loss is %s above the best possible."),
                  explain_excess(outcome->loss, outcome->best_loss).text);
}

static void explain_landing(const struct run *run, struct text *text)
{
    static const char *const sentences[] = {
        [GROUND_SLOPE] = N_("It ended on a slope: the all-rows gradient has not vanished."),
        [GROUND_MINIMUM] =
            N_("It ended in a minimum, which may be only a local one; try another --init."),
        [GROUND_SADDLE] = N_("It is stuck at a saddle, where the gradient vanishes though one way "
                             "leads down; try another --init."),
        [GROUND_PLATEAU] =
            N_("It is on a plateau, where the gradient is tiny though the loss need not be low."),
    };
    text_line(text, "%s",
              _(sentences[ground_at(run->problem, run_recipe(run), run_settled_weights(run))]));
    text_line(text, _("This model has no exact best to compare with."));
}

void explain_ending(const struct run *run, const struct outcome *outcome, struct text *text)
{
    const struct program *program = &run->timeline->program;
    bool doomed = verdict_doomed(program);
    if (outcome->diverged) {
        text_line(text, _("The run diverged."));
        explain_divergence(run, text);
    } else if (doomed || outcome->astray) {
        text_line(text, "%s",
                  doomed
                      ? _("The run is too short to count as diverged, but a longer one would be.")
                      : _("The run is too short to count as diverged, but its loss has run away."));
        explain_divergence(run, text);
    } else if (run_recipe(run)->model != MODEL_LINE) {
        explain_landing(run, text);
    } else if (run_recipe(run)->mistake == MISTAKE_SWAPPED) {
        text_line(text, "%s", names_mistake(MISTAKE_SWAPPED));
        text_line(text, _("The loss is that of the line before the exchange."));
    } else if (outcome->near_best) {
        text_line(text, "%s",
                  outcome->loss <= 1.01 * outcome->best_loss
                      ? _("The loss is within 1% of the best possible.")
                      : _("The fit is all but perfect."));
    } else {
        explain_distance(outcome, text);
        if (outcome->updates < VERDICT_LEAST_UPDATES && verdict_above_limit(program))
            explain_limit(run, text);
        else
            explain_shortfall(run, outcome, text);
    }
}
