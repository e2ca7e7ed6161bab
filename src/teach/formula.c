#include "teach/formula.h"

#include "base/array.h"
#include "teach/calculator.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *prediction, *by_a, *by_b;
} models[] = {
    [MODEL_LINE] = {NULL, "e*x", "e"},
    [MODEL_SINE] = {"w#0*sin(w#1*x)", "e*sin(w#1*x)", "e*w#0*x*cos(w#1*x)"},
    [MODEL_PRODUCT] = {"w#0*w#1*x", "e*w#1*x", "e*w#0*x"},
    [MODEL_SIGMOID] = {"1/(1 + exp(-(w#0*x + w#1)))", "e*p*(1-p)*x", "e*p*(1-p)"},
};

static const struct {
    const char *squares, *direction;
} optimizers[] = {
    [OPTIMIZER_PLAIN] = {NULL, "g"},
    [OPTIMIZER_MOMENTUM] = {NULL, "v"},
    [OPTIMIZER_NESTEROV] = {NULL, "(g + beta*v)"},
    [OPTIMIZER_ADAGRAD] = {"s + g^2", "g/(sqrt(s)+eps)"},
    [OPTIMIZER_RMSPROP] = {"beta*s + (1-beta)*g^2", "g/(sqrt(s)+eps)"},
    [OPTIMIZER_ADAM] = {"beta2*s + (1-beta2)*g^2", "u/(r+eps)"},
};

__attribute__((format(printf, 2, 3))) static void say(struct formula *formula, const char *format,
                                                      ...)
{
    size_t used = strlen(formula->expression);
    va_list values;
    va_start(values, format);
    vsnprintf(formula->expression + used, sizeof formula->expression - used, format, values);
    va_end(values);
}

static void say_prediction(struct formula *formula, struct shape shape)
{
    if (shape.model != MODEL_LINE) {
        say(formula, "%s", models[shape.model].prediction);
        return;
    }
    for (size_t j = 0; j < shape.features; j++)
        say(formula, "w#%zu*x#%zu + ", j, j);
    say(formula, "w#%zu", shape.features);
}

static void say_gradient(struct formula *formula, const struct listing *listing)
{
    bool by_a =
        formula->j < listing->shape.features && listing->recipe.mistake != MISTAKE_MISSING_X;
    if (listing->gradient_factor != 1)
        say(formula, "%g*", listing->gradient_factor);
    say(formula, "%s",
        by_a ? models[listing->shape.model].by_a : models[listing->shape.model].by_b);
}

static void say_combination(struct formula *formula, const struct listing *listing)
{
    say(formula, "sum");
    int divisions = (listing->recipe.reduce == REDUCE_MEAN) +
                    (listing->recipe.mistake == MISTAKE_DIVIDED_TWICE);
    for (int i = 0; i < divisions; i++) {
        if (listing->rows_per_epoch % listing->batch == 0)
            say(formula, "/%zu", listing->batch);
        else
            say(formula, "/n");
    }
}

static void say_schedule(struct formula *formula, const struct recipe *recipe)
{
    say(formula, "%s", number_short(recipe->rate, NUMBER_MAX_DIGITS).text);
    if (recipe->schedule == SCHEDULE_STEP)
        say(formula, "*%s^floor((epoch-1)/%.0f)",
            number_short(recipe->decay, NUMBER_MAX_DIGITS).text, (double)recipe->period);
    else if (recipe->schedule == SCHEDULE_INVERSE)
        say(formula, "/(1 + (epoch-1)/%.0f)", (double)recipe->period);
    else
        say(formula, "*(1 + cos(pi*(epoch-1)/%.0f))/2", (double)recipe->epochs);
}

static void say_update(struct formula *formula, const struct recipe *recipe)
{
    bool damped =
        recipe->optimizer == OPTIMIZER_NESTEROV && recipe->mistake == MISTAKE_DAMPED_MOMENTUM;
    say(formula, "w %c rate*%s", recipe->mistake == MISTAKE_WRONG_SIGN ? '+' : '-',
        damped ? "((1-beta)*g + beta*v)" : optimizers[recipe->optimizer].direction);
}

/* Undoing the scaling: the weights first, because b's formula uses them. */
static void say_real(struct formula *formula, const struct problem *problem)
{
    size_t y = problem->features;
    if (formula->j < y && problem->raw_y) {
        say(formula, "w/span");
    } else if (formula->j < y) {
        say(formula, "w*span#%zu/span", y);
    } else {
        say(formula, "%s", problem->raw_y ? "w" : "offset + span*w");
        for (size_t j = 0; j < y; j++)
            say(formula, " - real#%zu*offset#%zu", j, j);
    }
}

size_t formula_count(const struct program *program, int line)
{
    const struct listing *listing = &program->listing;
    struct range range = listing_range(listing, listing->lines[line].group);
    switch (listing->lines[line].operation) {
    case OP_SCHEDULE:
    case OP_PREDICT:
        return 1;
    case OP_ERROR:
        return 2;
    case OP_GRADIENT:
    case OP_ADD:
    case OP_COMBINE:
    case OP_VELOCITY:
    case OP_SQUARES:
    case OP_UNBIAS_VELOCITY:
    case OP_UNBIAS_SQUARES:
    case OP_UPDATE:
        return range.end - range.first;
    case OP_RETURN:
        return listing->shape.model == MODEL_LINE && listing->recipe.scale != SCALE_NONE ? range.end
                                                                                         : 0;
    default:
        return 0;
    }
}

struct formula formula_of(const struct program *program, int line, size_t index)
{
    const struct listing *listing = &program->listing;
    const struct recipe *recipe = &listing->recipe;
    struct formula formula = {.j =
                                  listing_range(listing, listing->lines[line].group).first + index};
    bool damped = recipe_is_damped(recipe);
    switch (listing->lines[line].operation) {
    case OP_SCHEDULE:
        formula.target = VARIABLE_RATE;
        say_schedule(&formula, recipe);
        break;
    case OP_PREDICT:
        formula.target = VARIABLE_P;
        say_prediction(&formula, listing->shape);
        break;
    case OP_ERROR:
        formula.target = index == 0 ? VARIABLE_E : VARIABLE_LOSS;
        say(&formula, "%s", index == 0 ? "p - y" : recipe->loss == LOSS_HALF ? "e^2/2" : "e^2");
        break;
    case OP_GRADIENT:
        formula.target = VARIABLE_GRADIENT;
        say_gradient(&formula, listing);
        break;
    case OP_ADD:
        formula.target = VARIABLE_SUM;
        say(&formula, "sum + ");
        say_gradient(&formula, listing);
        break;
    case OP_COMBINE:
        formula.target = VARIABLE_GRADIENT;
        say_combination(&formula, listing);
        break;
    case OP_VELOCITY:
        formula.target = VARIABLE_VELOCITY;
        say(&formula, "beta*v + %s", damped ? "(1-beta)*g" : "g");
        break;
    case OP_SQUARES:
        formula.target = VARIABLE_SQUARES;
        say(&formula, "%s", optimizers[recipe->optimizer].squares);
        break;
    case OP_UNBIAS_VELOCITY:
        formula.target = VARIABLE_UNBIASED_VELOCITY;
        say(&formula, "v/(1 - beta^t)");
        break;
    case OP_UNBIAS_SQUARES:
        formula.target = VARIABLE_UNBIASED_ROOT;
        say(&formula, "sqrt(s/(1 - beta2^t))");
        break;
    case OP_UPDATE:
        formula.target = VARIABLE_WEIGHT;
        say_update(&formula, recipe);
        break;
    default:
        formula.target = VARIABLE_REAL;
        say_real(&formula, program->problem);
        break;
    }
    return formula;
}

struct operand {
    enum variable variable;
    size_t j;
};

/* Copies the expression at *at up to its next variable, and reads that. False at the end. */
static bool next_operand(const struct formula *formula, const char **at, struct operand *operand,
                         struct marked *out)
{
    while (**at) {
        const char *word = *at;
        while (isalnum((unsigned char)**at))
            ++*at;
        if (variable_find(word, (size_t)(*at - word), &operand->variable)) {
            char *end = NULL;
            operand->j = **at == '#' ? strtoul(*at + 1, &end, 10) : formula->j;
            *at = end ? end : *at;
            return true;
        }
        *at += *at == word;
        text_add_bytes(&out->text, word, (size_t)(*at - word));
    }
    return false;
}

void formula_spell(const struct formula *formula, size_t features, struct marked *out)
{
    struct operand operand;
    for (const char *at = formula->expression; next_operand(formula, &at, &operand, out);)
        marked_add(out, variable_name(operand.variable, operand.j, features).text,
                   variable_role(operand.variable, operand.j, features), false);
}

/* Returns the size of the largest operand. */
static double fill(const struct formula *formula, struct step step, int digits, struct marked *out)
{
    const struct listing *listing = &step.program->listing;
    size_t start = out->text.length;
    double largest = 0;
    struct operand operand;
    for (const char *at = formula->expression; next_operand(formula, &at, &operand, out);) {
        bool overwritten = operand.variable == formula->target && operand.j == formula->j;
        double value = variable_value(operand.variable, operand.j,
                                      overwritten ? step.before : step.after, step.program);
        bool constant = variable_is_constant(operand.variable, &listing->recipe);
        bool leads =
            out->text.length == start || text_string(&out->text)[out->text.length - 1] == '(';
        bool bracketed = value < 0 && (!leads || *at == '^');
        text_add(&out->text, bracketed ? "(" : "");
        marked_add(out, number_short(value, constant ? NUMBER_MAX_DIGITS : digits).text,
                   variable_role(operand.variable, operand.j, listing->shape.features), false);
        text_add(&out->text, bracketed ? ")" : "");
        largest = constant ? largest : fmax(largest, fabs(value));
    }
    return largest;
}

static double calculate(const struct formula *formula, struct step step, int digits,
                        double *largest)
{
    struct marked trial = {0};
    *largest = fill(formula, step, digits, &trial);
    double value = calculator_evaluate(text_string(&trial.text));
    text_free(&trial.text);
    return value;
}

double formula_result(const struct formula *formula, struct step step)
{
    /* The machine has undone an update that overflowed, but the student should see its size. */
    double largest = 0;
    if (step.after->stop == STOP_OVERFLOW)
        return calculate(formula, step, NUMBER_MAX_DIGITS, &largest);
    return variable_value(formula->target, formula->j, step.after, step.program);
}

bool formula_fill(const struct formula *formula, struct step step, int digits, struct marked *out)
{
    double result = formula_result(formula, step);
    struct numeral shown = number_short(result, digits);
    int needed = digits;
    double calculated = 0;
    for (; needed <= NUMBER_MAX_DIGITS; needed++) {
        double largest = 0;
        calculated = calculate(formula, step, needed, &largest);
        bool cancels = calculated == 0 && fabs(result) < 1e-14 * largest;
        if (cancels || strcmp(number_short(calculated, digits).text, shown.text) == 0)
            break;
    }
    bool spoiled = fabs(calculated - result) > pow(10, 1 - MIN(digits, 3)) * fabs(result);
    fill(formula, step, needed > NUMBER_MAX_DIGITS && spoiled ? digits : needed, out);
    return !spoiled;
}
