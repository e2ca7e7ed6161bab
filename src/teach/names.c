#include "teach/names.h"

#include <string.h>

const char *names_method(enum method method)
{
    static const char *const names[] = {
        [METHOD_BGD] = N_("BGD"),
        [METHOD_SGD] = N_("SGD"),
        [METHOD_MINIBATCH] = N_("Mini-batch"),
    };
    return _(names[method]);
}

const char *names_mistake(enum mistake mistake)
{
    static const char *const sentences[MISTAKE_COUNT] = {
        [MISTAKE_NONE] = N_("There is no mistake."),
        [MISTAKE_A_FIRST] = N_("a is updated too early, so db is worked out from the new a."),
        [MISTAKE_B_FIRST] = N_("b is updated too early, so da is worked out from the new b."),
        [MISTAKE_SUM] = N_("The rows' gradients are summed, but never divided by their number."),
        [MISTAKE_MEAN] = N_("The rows' gradients are averaged, where the exercise sums them."),
        [MISTAKE_DOUBLE_GRADIENT] =
            N_("The gradient is twice that of this loss: a stray factor of 2."),
        [MISTAKE_HALF_GRADIENT] =
            N_("The gradient is half that of this loss: a factor of 2 is missing."),
        [MISTAKE_DIVIDED_TWICE] = N_("The sum is divided by the number of rows twice."),
        [MISTAKE_WRONG_SIGN] =
            N_("The step is added, so it climbs the slope instead of descending."),
        [MISTAKE_MISSING_X] = N_("The gradient of a lacks its factor x, so it is the same as b's."),
        [MISTAKE_SWAPPED] = N_("a and b are exchanged: a is the slope, and b the intercept."),
        [MISTAKE_NO_RESET] = N_("The sums are zeroed only once, so old gradients pile up in them."),
        [MISTAKE_OFF_BY_ONE] = N_("The loop runs for one epoch too few, or one too many."),
        [MISTAKE_UNSCALED] = N_("The data is not scaled, though the exercise scales it."),
        [MISTAKE_NO_SHUFFLE] = N_("The rows are read in file order, and never shuffled."),
        [MISTAKE_DROPPED_BATCH] = N_("The short last batch of each epoch is dropped."),
        [MISTAKE_DAMPED_MOMENTUM] =
            N_("The gradient is multiplied by 1-beta, which shortens every step."),
    };
    return _(sentences[mistake]);
}

void names_run(const struct run *run, struct text *text)
{
    static const char *const optimizers[] = {
        [OPTIMIZER_MOMENTUM] = N_("momentum"),
        [OPTIMIZER_NESTEROV] = "Nesterov",
        [OPTIMIZER_ADAGRAD] = "AdaGrad",
        [OPTIMIZER_RMSPROP] = "RMSProp",
        [OPTIMIZER_ADAM] = "Adam",
    };
    const struct recipe *recipe = run_recipe(run);
    text_add(text, names_method(recipe->method));
    if (recipe->optimizer != OPTIMIZER_PLAIN)
        text_format(text, " + %s", _(optimizers[recipe->optimizer]));
}

static void add_difference(const struct settings *settings, enum setting setting, struct text *text)
{
    if (setting == SETTING_METHOD) {
        text_add(text, names_method(settings->recipe.method));
    } else if (setting == SETTING_MISTAKE && settings->recipe.mistake == MISTAKE_NONE) {
        text_add(text, _("no mistake"));
    } else {
        bool speaks_for_itself = setting == SETTING_OPTIMIZER || setting == SETTING_SCHEDULE ||
                                 setting == SETTING_MODEL || setting == SETTING_MISTAKE;
        if (!speaks_for_itself)
            text_format(text, "%s ", setting_type(setting)->name);
        settings_value(settings, setting, text);
    }
}

static void add_if_it_varies(const struct comparison *comparison, const struct run *run,
                             enum setting setting, size_t start, struct text *text)
{
    if (settings_in_use(&run->settings, setting) && comparison_varies(comparison, setting)) {
        text_add(text, text->length > start ? ", " : "");
        add_difference(&run->settings, setting, text);
    }
}

void names_compared_run(const struct comparison *comparison, size_t index, struct text *text)
{
    const struct run *run = comparison->runs[index];
    size_t start = text->length;
    for (enum setting setting = 0; setting < SETTING_RECIPE_COUNT; setting++)
        if (setting == SETTING_METHOD || run->settings.given[setting])
            add_if_it_varies(comparison, run, setting, start, text);
    /* Of what the user left alone, only the rate can differ without its being plain why. */
    if (!run->settings.given[SETTING_RATE])
        add_if_it_varies(comparison, run, SETTING_RATE, start, text);
    for (enum setting setting = 0; setting < SETTING_RECIPE_COUNT && text->length == start;
         setting++)
        add_if_it_varies(comparison, run, setting, start, text);
    if (text->length == start)
        text_format(text, "%s #%zu", names_method(run_recipe(run)->method), index + 1);
}

const char *names_data(const struct table *table)
{
    const char *slash = strrchr(table->name, '/');
    return strcmp(table->name, "-") == 0 ? "stdin" : slash ? slash + 1 : table->name;
}
