#include "teach/quiz/question.h"

#include "base/array.h"
#include "teach/calculator.h"

#include <ctype.h>
#include <stdlib.h>

/* Of a batch longer than the first, only so many rows are asked about. */
enum { LONG_BATCH = 10, ROWS_ASKED = 3 };

/* Panels may give up digits beyond these for want of room. */
enum { PANEL_DIGITS = 4 };

static struct position next_of(const struct run *run)
{
    return machine_next(run_machine(run), &run->timeline->program);
}

size_t question_count(const struct run *run)
{
    if (timeline_finished(run->timeline))
        return 0;
    struct position next = next_of(run);
    enum operation operation = run_listing(run)->lines[next.line].operation;
    /* The real units are on show all along, and a row's loss plays no part in the update. */
    if (operation == OP_RETURN ||
        (next.row > ROWS_ASKED && run_machine(run)->slice.size > LONG_BATCH))
        return 0;
    return operation == OP_ERROR ? 1 : formula_count(&run->timeline->program, next.line);
}

bool question_ends_rows(const struct run *run)
{
    return next_of(run).row == ROWS_ASKED && run_machine(run)->slice.size > LONG_BATCH;
}

static struct step step_of(const struct question *question)
{
    return (struct step){&question->run->timeline->program, run_machine(question->run),
                         &question->after};
}

void question_make(struct question *question, struct run *run, size_t index)
{
    const struct program *program = &run->timeline->program;
    question->run = run;
    question->after = *run_machine(run);
    machine_step(&question->after, program);
    question->formula = formula_of(program, question->after.at.line, index);
    question->result = formula_result(&question->formula, step_of(question));
}

struct numeral question_name(const struct question *question)
{
    return variable_name(question->formula.target, question->formula.j,
                         question->run->problem->features);
}

void question_write(const struct question *question, int digits, struct marked *out)
{
    working_question(&question->formula, step_of(question), MAX(digits, QUESTION_DIGITS), out);
}

bool question_agrees(double answer, double value)
{
    if (value == 0 || !isfinite(value))
        return answer == value;
    /* The hair more than a half lets a tie be rounded either way. */
    double unit = pow(10, floor(log10(fabs(value))) - (QUESTION_DIGITS - 1));
    return fabs(answer - value) <= 0.500001 * unit || round(answer / unit) == round(value / unit);
}

/* The ways in which a screen may show an operand. */
enum rounding { ROUNDING_NONE, ROUNDING_DIGITS, ROUNDING_DECIMALS };

#define EVERY_OPERAND SIZE_MAX

static double shown(double value, enum rounding rounding, int digits)
{
    if (rounding == ROUNDING_DECIMALS)
        return round(value * pow(10, digits)) / pow(10, digits);
    return rounding == ROUNDING_NONE ? value : strtod(number_short(value, digits).text, NULL);
}

/* Works out an exact expression with its nth number, or all of them, rounded. Only the data has a
   fixed number of decimals. NAN if there are not so many numbers. */
static double calculate_rounded(const struct marked *exact, size_t nth, enum rounding rounding,
                                int digits)
{
    const char *all = text_string(&exact->text);
    struct text rounded = {0};
    size_t count = 0;
    for (const char *at = all; *at;) {
        if (!isdigit((unsigned char)*at)) {
            text_add_bytes(&rounded, at++, 1);
            continue;
        }
        char *end = NULL;
        double value = strtod(at, &end);
        bool is_data = marked_at(exact, (size_t)(at - all)).role == ROLE_ROW;
        if (count++ == nth || nth == EVERY_OPERAND)
            value = shown(value, is_data ? rounding : MIN(rounding, ROUNDING_DIGITS), digits);
        text_add(&rounded, number_exact(value).text);
        at = end;
    }
    double result = calculator_evaluate(text_string(&rounded));
    text_free(&rounded);
    return nth < count || nth == EVERY_OPERAND ? result : (double)NAN;
}

/* A student may take each operand from the question or from a panel, so any result between the
   lowest and the highest that those give is right. */
static bool follows_from_panels(const struct marked *exact, double answer, int digits)
{
    double middle = calculate_rounded(exact, EVERY_OPERAND, ROUNDING_NONE, digits);
    double low = middle;
    double high = middle;
    for (size_t nth = 0;; nth++) {
        double one = calculate_rounded(exact, nth, ROUNDING_DIGITS, digits) - middle;
        double other = calculate_rounded(exact, nth, ROUNDING_DECIMALS, digits) - middle;
        if (isnan(one))
            break;
        low += fmin(0, fmin(one, other));
        high += fmax(0, fmax(one, other));
    }
    return (isfinite(middle) && question_agrees(answer, CLAMP(answer, low, high))) ||
           question_agrees(answer,
                           calculate_rounded(exact, EVERY_OPERAND, ROUNDING_DIGITS, digits)) ||
           question_agrees(answer,
                           calculate_rounded(exact, EVERY_OPERAND, ROUNDING_DECIMALS, digits));
}

bool question_accepts(const struct question *question, double answer, int digits)
{
    struct marked asked = {0};
    struct marked exact = {0};
    formula_fill(&question->formula, step_of(question), MAX(digits, QUESTION_DIGITS), &asked);
    formula_fill(&question->formula, step_of(question), NUMBER_MAX_DIGITS, &exact);
    bool right = question_agrees(answer, question->result) ||
                 question_agrees(answer, calculator_evaluate(text_string(&asked.text))) ||
                 follows_from_panels(&exact, answer, MIN(digits, PANEL_DIGITS));
    text_free(&asked.text);
    text_free(&exact.text);
    return right;
}
