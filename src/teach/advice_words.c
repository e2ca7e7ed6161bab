#include "teach/advice_words.h"

static void blame_the_scale(const struct matrix *matrix, struct text *text)
{
    size_t largest = 0;
    double reach = 0;
    for (size_t j = 0; j < matrix->features; j++) {
        const struct scaling *scaling = &matrix->scalings[j];
        double farthest = -scaling->low > scaling->high ? scaling->low : scaling->high;
        largest = fabs(farthest) > fabs(reach) ? j : largest;
        reach = fabs(farthest) > fabs(reach) ? farthest : reach;
    }
    text_line(text, _("The cause is unscaled data: %s reaches %s."), matrix->names[largest],
              number_short(reach, 4).text);
}

static void explain_failure(const struct run *run, enum remedy_kind kind, struct text *text)
{
    if (kind == REMEDY_MEAN)
        text_line(text,
                  _("The cause is --reduce sum: adding the gradients of %zu rows makes each step "
                    "that many times as long as their mean would."),
                  run_listing(run)->batch);
    else if (kind == REMEDY_SCALE)
        blame_the_scale(run->matrix, text);
}

static void explain_shortfall(const struct run *run, enum remedy_kind kind, struct text *text)
{
    const struct recipe *recipe = run_recipe(run);
    bool too_lively = (kind == REMEDY_LOWER_RATE || kind == REMEDY_FALLING_RATE) &&
                      schedule_is_constant(recipe->schedule);
    bool kinks = forward_has_kinks(&run->objective->forward);
    if (too_lively && run_is_noisy(run))
        text_line(text, _("At a fixed rate the loss keeps fluctuating, because each update follows "
                          "only its own rows."));
    else if (too_lively && kinks)
        text_line(text, _("The gradient does not shrink near a kink, so at a fixed rate the steps "
                          "keep crossing the minimum."));
    else if (too_lively)
        text_line(text, _("At this rate the steps overshoot the minimum."));
    else if (kind == REMEDY_SCALE && recipe->scale == SCALE_NONE)
        text_line(text, _("Without scaling, no one rate suits all the parameters."));
    else if (kind == REMEDY_HIGHER_RATE && !kinks && !run_is_noisy(run) &&
             run_machine(run)->updates > 0)
        text_line(text, _("At this rate the steps are too short."));
}

void advice_explain_cause(const struct run *run, const struct advice *advice, struct text *text)
{
    struct run_outcome outcome = run_outcome(run);
    if (advice->count > 0)
        (outcome_has_failed(&outcome) ? explain_failure
                                      : explain_shortfall)(run, advice->remedies[0].kind, text);
}

void advice_write(const struct advice *advice, struct text *text)
{
    struct text options[2] = {{0}};
    for (size_t i = 0; i < advice->count; i++)
        advice_options(&advice->remedies[i], &options[i]);
    if (advice->count == 2)
        text_line(text, _("Try %s, or %s."), text_string(&options[0]), text_string(&options[1]));
    else if (advice->count == 1)
        text_line(text,
                  advice->remedies[0].converges ? _("Try %s: with that it converges.")
                                                : _("Try %s."),
                  text_string(&options[0]));
    text_free(&options[0]);
    text_free(&options[1]);
}
