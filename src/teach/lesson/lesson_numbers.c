#include "teach/lesson/lesson_numbers.h"

#include "base/array.h"
#include "teach/calculator.h"
#include "teach/lesson/lesson.h"
#include "teach/variable.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

enum quantity {
    OF_THE_LISTING, /* a variable of the pseudocode */
    SLOPE,
    BEST,
    REAL,
    BEST_REAL,
    LOSS,
    START_LOSS,
    BEST_LOSS,
    RATE_LIMIT,
    ROW,
    ROWS,
    ROWS_READ,
    UPDATES,
    EPOCHS,
    UPHILL,
    NEAR_UPDATES,
    NEAR_ROWS,
    DIVERGED,
};

enum owner { OF_THE_RUN, OF_A, OF_B };

/* Lessons that people have written use these names, so none may change its meaning. */
static const struct number {
    const char *name;
    enum quantity quantity;
    enum owner owner;
    enum variable variable;
} numbers[] = {
    {"a", OF_THE_LISTING, OF_A, VARIABLE_WEIGHT},
    {"b", OF_THE_LISTING, OF_B, VARIABLE_WEIGHT},
    {"da", OF_THE_LISTING, OF_A, VARIABLE_GRADIENT},
    {"db", OF_THE_LISTING, OF_B, VARIABLE_GRADIENT},
    {"sum_a", OF_THE_LISTING, OF_A, VARIABLE_SUM},
    {"sum_b", OF_THE_LISTING, OF_B, VARIABLE_SUM},
    {"va", OF_THE_LISTING, OF_A, VARIABLE_VELOCITY},
    {"vb", OF_THE_LISTING, OF_B, VARIABLE_VELOCITY},
    {"x", OF_THE_LISTING, OF_A, VARIABLE_X},
    {"y", OF_THE_LISTING, OF_THE_RUN, VARIABLE_Y},
    {"p", OF_THE_LISTING, OF_THE_RUN, VARIABLE_P},
    {"e", OF_THE_LISTING, OF_THE_RUN, VARIABLE_E},
    {"rate", OF_THE_LISTING, OF_THE_RUN, VARIABLE_RATE},
    {"slope_a", .quantity = SLOPE, OF_A},
    {"slope_b", .quantity = SLOPE, OF_B},
    {"best_a", .quantity = BEST, OF_A},
    {"best_b", .quantity = BEST, OF_B},
    {"real_a", .quantity = REAL, OF_A},
    {"real_b", .quantity = REAL, OF_B},
    {"best_real_a", .quantity = BEST_REAL, OF_A},
    {"best_real_b", .quantity = BEST_REAL, OF_B},
    {"loss", .quantity = LOSS},
    {"start_loss", .quantity = START_LOSS},
    {"best_loss", .quantity = BEST_LOSS},
    {"rate_limit", .quantity = RATE_LIMIT},
    {"row", .quantity = ROW},
    {"rows", .quantity = ROWS},
    {"rows_read", .quantity = ROWS_READ},
    {"updates", .quantity = UPDATES},
    {"epochs", .quantity = EPOCHS},
    {"uphill", .quantity = UPHILL},
    {"near_updates", .quantity = NEAR_UPDATES},
    {"near_rows", .quantity = NEAR_ROWS},
    {"diverged", .quantity = DIVERGED},
};

const char *lesson_number_name(size_t index)
{
    return index < LENGTH(numbers) ? numbers[index].name : NULL;
}

static double only_if(bool known, double value)
{
    return known ? value : (double)NAN;
}

static double listing_value(enum variable variable, size_t j, const struct run *run)
{
    bool of_a_row = variable == VARIABLE_X || variable == VARIABLE_Y;
    const struct program *program = &run->timeline->program;
    if (!variable_is_set(of_a_row ? VARIABLE_P : variable, j, run_machine(run), program))
        return NAN;
    return variable_value(variable, j, run_machine(run), program);
}

/* NAN where it has none. */
static double value_of(const struct number *number, size_t j, const struct run *run)
{
    const struct problem *problem = run->problem;
    const struct tally *tally = &run_history(run)->tally;
    struct outcome outcome = run_outcome(run);
    bool is_line = run_recipe(run)->model == MODEL_LINE;
    bool is_near = tally->near_since != HISTORY_NEVER;
    double slopes[MAX_PARAMETERS];
    switch (number->quantity) {
    case OF_THE_LISTING:
        return listing_value(number->variable, j, run);
    case SLOPE:
        /* Each mention would read the whole of a large table, with no sign of life. */
        if (!history_measures_every_update(&run->timeline->program))
            return NAN;
        problem_gradient(problem, run_recipe(run), run_settled_weights(run), slopes);
        return slopes[j];
    case BEST:
        return only_if(is_line, problem->optimum.weights[j]);
    case REAL:
        return outcome.real[j];
    case BEST_REAL:
        return only_if(is_line, problem->optimum.real[j]);
    case LOSS:
        return outcome.loss;
    case START_LOSS:
        return outcome.start_loss;
    case BEST_LOSS:
        return outcome.best_loss;
    case RATE_LIMIT:
        return outcome.rate_limit;
    case ROW:
        return only_if(!isnan(listing_value(VARIABLE_P, j, run)),
                       (double)run_machine(run)->scratch.row + 1);
    case ROWS:
        return (double)problem->rows;
    case ROWS_READ:
        return (double)position_rows_read(run_listing(run), run_machine(run)->at);
    case UPDATES:
        return (double)outcome.updates;
    case EPOCHS:
        return (double)outcome.epochs;
    case UPHILL:
        return (double)tally->uphill;
    case NEAR_UPDATES:
        return only_if(is_near, (double)tally->near_since);
    case NEAR_ROWS:
        return is_near ? (double)listing_rows_read(run_listing(run), tally->near_since)
                       : (double)NAN;
    case DIVERGED:
        break;
    }
    return outcome.diverged;
}

static bool is_word(const char *at, size_t length, const char *word)
{
    return strlen(word) == length && strncmp(at, word, length) == 0;
}

/* Moves past "run2." or "[2]", and returns the 2. Where there is no such thing, it is 1. */
static size_t take_index(const char **at, const char *before, char after)
{
    if (strncmp(*at, before, strlen(before)) != 0)
        return 1;
    const char *digits = *at + strlen(before);
    size_t length = strspn(digits, DIGITS);
    if (length == 0 || digits[length] != after)
        return 1;
    *at = digits + length + 1;
    return strtoul(digits, NULL, 10);
}

/* Moves past a name, and appends what the calculator should see in its place. */
static bool take_name(const char **at, const struct comparison *runs, struct text *arithmetic,
                      struct error *error)
{

    const char *start = *at;
    size_t run = take_index(at, "run", '.');
    const char *name = *at;
    size_t length = strspn(name, LETTERS DIGITS);
    *at += length;
    if (name == start && calculator_knows(name, length)) {
        text_add_bytes(arithmetic, name, length);
        return true;
    }
    const struct number *number = NULL;
    for (size_t i = 0; i < LENGTH(numbers); i++)
        number = is_word(name, length, numbers[i].name) ? &numbers[i] : number;
    size_t feature = number && number->owner == OF_A ? take_index(at, "[", ']') : 1;
    size_t features = runs->runs[0]->problem->features;
    int whole = (int)(*at - start);
    if (!number)
        return error_set(error, ERROR_USAGE,
                         _("there is no number called \"%.*s\"; man gdtutor-lesson lists them"),
                         whole, start);
    if (run < 1 || run > runs->count || feature < 1 || feature > features)
        return error_set(error, ERROR_USAGE,
                         _("\"%.*s\" names a run or a feature that this page lacks; both count "
                           "from 1"),
                         whole, start);
    double value =
        value_of(number, number->owner == OF_B ? features : feature - 1, runs->runs[run - 1]);
    if (!isfinite(value))
        return error_set(error, ERROR_USAGE,
                         _("\"%.*s\" has no value at this point of this run; move the page's @at "
                           "or @goal"),
                         whole, start);
    text_format(arithmetic, "(%s)", number_exact(value).text);
    return true;
}

bool lesson_evaluate(const char *formula, const struct comparison *runs, double *value,
                     struct error *error)
{
    if (strlen(formula) > LESSON_LONGEST_FORMULA)
        return error_set(error, ERROR_USAGE, _("the formula is too long; use at most %d bytes"),
                         LESSON_LONGEST_FORMULA);
    struct text arithmetic = {0};
    bool known = true;
    for (const char *at = formula; known && *at;) {
        if (strchr(LETTERS, *at)) {
            known = take_name(&at, runs, &arithmetic, error);
            continue;
        }
        /* A numeral goes over whole, since the e of 1e-3 is no name. */
        char *end = NULL;
        size_t length = 1;
        if (strchr(DIGITS ".", *at) && isfinite(strtod(at, &end)) && end > at)
            length = (size_t)(end - at);
        text_add_bytes(&arithmetic, at, length);
        at += length;
    }
    *value = calculator_evaluate(text_string(&arithmetic));
    text_free(&arithmetic);
    if (known && !isfinite(*value))
        return error_set(error, ERROR_USAGE,
                         _("\"%s\" does not work out to a number; use names, numbers, + - * / ^ "
                           "and brackets"),
                         formula);
    return known;
}

static bool evaluate_part(const char *start, size_t length, const struct comparison *runs,
                          double *value, struct error *error)
{
    struct text formula = {0};
    text_add_bytes(&formula, start, length);
    bool known = lesson_evaluate(text_string(&formula), runs, value, error);
    text_free(&formula);
    return known;
}

/* `inside` is what stands between the braces. */
static bool fill_one(const char *inside, const struct comparison *runs, struct text *text,
                     struct error *error)
{
    size_t length = strcspn(inside, ":}");
    long digits = LESSON_DIGITS;
    if (inside[length] == ':') {
        char *end = NULL;
        digits = strtol(inside + length + 1, &end, 10);
        if (end[strspn(end, " ")] != '}' || digits < 1 || digits > NUMBER_MAX_DIGITS)
            return error_set(error, ERROR_USAGE,
                             _("a colon is followed by 1 to %d digits to show, as in {loss:3}"),
                             NUMBER_MAX_DIGITS);
    }
    double value = 0;
    if (!evaluate_part(inside, length, runs, &value, error))
        return false;
    text_add(text, number_short(value, (int)digits).text);
    return true;
}

bool lesson_fill(const char *string, const struct comparison *runs, struct text *text,
                 struct error *error)
{
    while (*string) {
        bool doubled = (*string == '{' || *string == '}') && string[1] == *string;
        if (*string != '{' || doubled) {
            text_add_bytes(text, string, 1);
            string += doubled ? 2 : 1;
            continue;
        }
        const char *end = strchr(string, '}');
        if (!end)
            return error_set(error, ERROR_USAGE,
                             _("a { is not closed on its line; write {{ for the brace itself"));
        if (!fill_one(string + 1, runs, text, error))
            return false;
        string = end + 1;
    }
    return true;
}

static bool relation_holds(double left, const char *sign, size_t length, double right)
{
    bool equal = fabs(left - right) <= 1e-9 * fmax(fabs(left), fabs(right));
    if (sign[length - 1] == '=' && equal)
        return true;
    return *sign == '<' ? left < right : *sign == '>' && left > right;
}

bool lesson_expect(const char *claim, const struct comparison *runs, struct error *error)
{
    size_t length = strcspn(claim, "<=>");
    double left = 0;
    if (!claim[length])
        return error_set(error, ERROR_USAGE,
                         _("@expect needs one of < <= = >= >, as in @expect loss < 0.01"));
    if (!evaluate_part(claim, length, runs, &left, error))
        return false;
    for (const char *sign = claim + length; *sign;) {
        size_t sign_length = sign[1] == '=' ? 2 : 1;
        const char *rest = sign + sign_length;
        double right = 0;
        length = strcspn(rest, "<=>");
        if (!evaluate_part(rest, length, runs, &right, error))
            return false;
        if (!relation_holds(left, sign, sign_length, right))
            return error_set(
                error, ERROR_USAGE, _("the run does not bear this out: %s %.*s %s is false"),
                number_short(left, 10).text, (int)sign_length, sign, number_short(right, 10).text);
        left = right;
        sign = rest + length;
    }
    return true;
}
