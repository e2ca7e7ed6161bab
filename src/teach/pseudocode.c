#include "teach/pseudocode.h"

#include "base/language.h"
#include "teach/formula.h"

#include <inttypes.h>
#include <string.h>

static struct numeral in_full(double value)
{
    return number_short(value, NUMBER_MAX_DIGITS);
}

static void write_name(struct marked *out, enum variable variable, size_t j, size_t features)
{
    marked_add(out, variable_name(variable, j, features).text, variable_role(variable, j, features),
               false);
}

/* "da, db", or the one of them that is in the group. */
static void write_names(struct marked *out, enum variable variable, enum group group,
                        size_t features)
{
    if (group & GROUP_A)
        write_name(out, variable, EVERY_FEATURE, features);
    text_add(&out->text, group == GROUP_BOTH ? ", " : "");
    if (group & GROUP_B)
        write_name(out, variable, features, features);
}

static void write_zeroes(struct marked *out, enum variable variable, enum group group,
                         size_t features)
{
    write_names(out, variable, group, features);
    text_add(&out->text, group == GROUP_BOTH ? " = 0, 0" : " = 0");
}

static void write_start(struct marked *out, const struct listing *listing)
{
    const struct recipe *recipe = &listing->recipe;
    size_t features = listing->shape.features;
    size_t alike = 1;
    while (alike < features && recipe->init[alike] == recipe->init[0])
        alike++;
    write_names(out, VARIABLE_WEIGHT, GROUP_BOTH, alike == features ? features : 1);
    text_add(&out->text, alike == features ? " = " : " = [");
    for (size_t j = 0; j < (alike == features ? 1 : features); j++)
        text_format(&out->text, "%s%s", j ? ", " : "", in_full(recipe->init[j]).text);
    text_format(&out->text, "%s, %s", alike == features ? "" : "]",
                in_full(recipe->init[features]).text);
    if (recipe->schedule == SCHEDULE_CONSTANT || recipe->schedule == SCHEDULE_PLATEAU)
        text_format(&out->text, ";  rate = %s", in_full(recipe->rate).text);
}

static const char *scaling_words(const struct recipe *recipe)
{
    switch (recipe->scale) {
    case SCALE_MINMAX:
        return recipe->raw_y ? _("scale x to 0..1; leave y") : _("scale x and y to 0..1");
    case SCALE_ZSCORE:
        return recipe->raw_y ? _("z-score x (sd over m); leave y")
                             : _("z-score x and y (sd over m)");
    case SCALE_ZSCORE_SAMPLE:
        return recipe->raw_y ? _("z-score x (sd over m-1); leave y")
                             : _("z-score x and y (sd over m-1)");
    case SCALE_NONE:
        break;
    }
    return _("leave x and y unscaled");
}

static void write_constants(struct text *text, const struct recipe *recipe)
{
    struct numeral eps = in_full(OPTIMIZER_EPS);
    if (recipe->optimizer == OPTIMIZER_ADAM)
        text_format(text, "beta, beta2, eps = %s, %s, %s", in_full(recipe->beta).text,
                    in_full(recipe->beta2).text, eps.text);
    else if (recipe->optimizer == OPTIMIZER_RMSPROP)
        text_format(text, "beta, eps = %s, %s", in_full(recipe->beta).text, eps.text);
    else if (recipe->optimizer == OPTIMIZER_ADAGRAD)
        text_format(text, "eps = %s", eps.text);
    else
        text_format(text, "beta = %s", in_full(recipe->beta).text);
}

static void write_memory(struct marked *out, const struct listing *listing)
{
    enum optimizer optimizer = listing->recipe.optimizer;
    if (optimizer_has_velocity(optimizer))
        write_zeroes(out, VARIABLE_VELOCITY, GROUP_BOTH, listing->shape.features);
    text_add(&out->text, optimizer == OPTIMIZER_ADAM ? ";  " : "");
    if (optimizer_has_squares(optimizer))
        write_zeroes(out, VARIABLE_SQUARES, GROUP_BOTH, listing->shape.features);
}

static void write_shuffle(struct text *text, const struct listing *listing)
{
    unsigned long seed = (unsigned long)listing->recipe.seed;
    if (listing->recipe.order == ORDER_RANDOM)
        text_format(text, _("draw %zu random rows (seed %lu)"), listing->rows_per_epoch, seed);
    else if (listing->recipe.order == ORDER_RESHUFFLE)
        text_format(text, _("shuffle the last order (seed %lu)"), seed);
    else
        text_format(text, _("shuffle the rows (seed %lu)"), seed);
}

static void write_batch(struct text *text, const struct listing *listing)
{
    bool in_order = listing->recipe.order == ORDER_FILE;
    if (listing->recipe.mistake == MISTAKE_DROPPED_BATCH)
        text_format(text, _("for each full batch of %zu:"), listing->batch);
    else if (listing->rows_per_epoch % listing->batch != 0)
        text_format(text,
                    in_order ? _("for each n <= %zu rows, in order:")
                             : _("for each batch of n <= %zu rows:"),
                    listing->batch);
    else
        text_format(text,
                    in_order ? _("for each batch of %zu, in order:") : _("for each batch of %zu:"),
                    listing->batch);
}

static const char *row_words(const struct recipe *recipe)
{
    if (recipe->method == METHOD_MINIBATCH)
        return _("for each row i of the batch:");
    return recipe->method == METHOD_SGD && recipe->order == ORDER_FILE
               ? _("for each row i, in file order:")
               : _("for each row i:");
}

/* The formula at `index`, standing for all features if it is the first of several. */
static struct formula general_formula(const struct program *program, int line, size_t index)
{
    struct formula formula = formula_of(program, line, index);
    if (formula.j < program->listing.shape.features)
        formula.j = EVERY_FEATURE;
    return formula;
}

static void write_assignment(struct marked *out, const struct program *program, int line,
                             size_t index)
{
    size_t features = program->listing.shape.features;
    struct formula formula = general_formula(program, line, index);
    write_name(out, formula.target, formula.j, features);
    bool adds = formula.target == VARIABLE_SUM;
    text_add(&out->text, adds ? " += " : " = ");
    if (adds)
        memmove(formula.expression, formula.expression + strlen("sum + "),
                sizeof formula.expression - strlen("sum + "));
    formula_spell(&formula, features, out);
    if (features > 1 && program->listing.lines[line].group == GROUP_A)
        text_add(&out->text, _(", all j"));
}

static void write_sum_over_features(struct marked *out, size_t features)
{
    struct formula formula = {VARIABLE_P, EVERY_FEATURE, "w*x"};
    text_add(&out->text, "p = sum(");
    formula_spell(&formula, features, out);
    text_add(&out->text, ") + ");
    write_name(out, VARIABLE_WEIGHT, features, features);
}

static void write_combination(struct marked *out, const struct program *program, int line)
{
    size_t features = program->listing.shape.features;
    write_names(out, VARIABLE_GRADIENT, GROUP_BOTH, features);
    for (size_t j = 0; j <= features; j += features) {
        struct formula formula = general_formula(program, line, j);
        text_add(&out->text, j ? ", " : " = ");
        formula_spell(&formula, features, out);
    }
}

static void write_return(struct marked *out, const struct listing *listing)
{
    const struct recipe *recipe = &listing->recipe;
    bool swapped = recipe->mistake == MISTAKE_SWAPPED;
    text_add(&out->text, "return ");
    write_names(out, VARIABLE_WEIGHT, swapped ? GROUP_B : GROUP_A, listing->shape.features);
    text_add(&out->text, ", ");
    write_names(out, VARIABLE_WEIGHT, swapped ? GROUP_A : GROUP_B, listing->shape.features);
    if (recipe->model == MODEL_LINE && recipe->scale != SCALE_NONE)
        text_add(&out->text, _(" in real units"));
}

void pseudocode_line(const struct program *program, int line, struct marked *out)
{
    const struct listing *listing = &program->listing;
    const struct recipe *recipe = &listing->recipe;
    enum operation operation = listing->lines[line].operation;
    enum group group = listing->lines[line].group;
    switch (operation) {
    case OP_START:
        write_start(out, listing);
        break;
    case OP_SCALE:
        text_add(&out->text, scaling_words(recipe));
        break;
    case OP_CONSTANTS:
        write_constants(&out->text, recipe);
        break;
    case OP_FORGET:
        write_memory(out, listing);
        break;
    case OP_EPOCH:
        text_format(&out->text, "for epoch in 1..%" PRIu64 ":", listing->epochs);
        break;
    case OP_SHUFFLE:
        write_shuffle(&out->text, listing);
        break;
    case OP_BATCH:
        write_batch(&out->text, listing);
        break;
    case OP_CLEAR:
        write_zeroes(out, VARIABLE_SUM, group, listing->shape.features);
        break;
    case OP_ROW:
        text_add(&out->text, row_words(recipe));
        break;
    case OP_ERROR:
        write_assignment(out, program, line, 0);
        text_add(&out->text, ";  ");
        write_assignment(out, program, line, 1);
        break;
    case OP_PLATEAU:
        text_format(&out->text, _("if stuck > %lu epochs: rate *= %s"),
                    (unsigned long)recipe->period, in_full(recipe->decay).text);
        break;
    case OP_EPSILON:
        text_format(&out->text, _("if each moved < %s: stop"), in_full(recipe->epsilon).text);
        break;
    case OP_RETURN:
        write_return(out, listing);
        break;
    default:
        if (operation == OP_PREDICT && listing->shape.features > 1)
            write_sum_over_features(out, listing->shape.features);
        else if (operation == OP_COMBINE && group == GROUP_BOTH)
            write_combination(out, program, line);
        else
            write_assignment(out, program, line, 0);
    }
}

void pseudocode_listing(const struct program *program, struct text *text)
{
    for (int i = 0; i < program->listing.count; i++) {
        const struct line *line = &program->listing.lines[i];
        struct marked words = {0};
        pseudocode_line(program, i, &words);
        text_format(text, "%2d  %*s%s%s\n", i + 1, 2 * line->depth, "", text_string(&words.text),
                    line->wrong ? _("   <- wrong") : "");
        text_free(&words.text);
    }
}
