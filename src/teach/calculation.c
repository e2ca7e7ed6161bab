#include "teach/calculation.h"

#include "base/array.h"
#include "program/statements.h"

#include <stdlib.h>
#include <string.h>

struct step calculation_step(const struct run *run)
{
    return (struct step){run_program(run), &run->timeline->before, run_machine(run)};
}

bool calculation_run_line(const struct line *line, double *slots)
{
    return !statements_run(line->statements, slots, 0);
}

bool calculation_assigns(const struct line *line, int slot)
{
    for (size_t k = 0; k < line->statements.count; k++)
        if (line->statements.items[k].slot == slot)
            return true;
    return false;
}

int calculation_digits_apart(double one, double other, int digits)
{
    while (digits < NUMBER_MAX_DIGITS &&
           strcmp(number_short(one, digits).text, number_short(other, digits).text) == 0)
        digits++;
    return digits;
}

size_t calculation_count(const struct program *program, int index)
{
    const struct line *line = &program->listing.lines[index];
    if (line->kind == LINE_RETURN)
        return objective_unscales(program->objective) ? program->objective->parameters : 0;
    size_t count = 0;
    for (size_t k = 0; k < line->statements.count; k++)
        count += line->statements.items[k].shown != NULL;
    return line->level == LEVEL_START || (line->kind == LINE_CLEAR && !line->edited) ? 0 : count;
}

const struct expr *calculation_number(struct arena *arena, int variable, double value)
{
    return expr_copy_node(arena, (struct expr){EXPR_NUMBER, variable, .number = value});
}

/* Undoing the scaling: b's formula uses the weights in real units. */
static void make_unscaling(struct calculation *calculation, struct step step, size_t j)
{
    struct arena *arena = &calculation->arena;
    const struct matrix *matrix = step.program->matrix;
    const struct scaling *y = &matrix->scalings[matrix->features];
    bool y_is_scaled = !matrix->preparation.raw_y && !matrix->preparation.classes;
    int data = symbols_slot(&calculation->listing->symbols, SYMBOL_TARGET, 0);
    double real[MAX_PARAMETERS];
    objective_unscale(step.program->objective, step.after->weights, real);
    const struct expr *numbers = calculation_number(arena, (int)j, step.after->weights[j]);
    if (y_is_scaled)
        numbers =
            expr_operation(arena, EXPR_MULTIPLY, numbers, calculation_number(arena, data, y->span));
    if (j < matrix->features)
        numbers = expr_operation(arena, EXPR_DIVIDE, numbers,
                                 calculation_number(arena, data, matrix->scalings[j].span));
    else if (y_is_scaled)
        numbers =
            expr_operation(arena, EXPR_ADD, calculation_number(arena, data, y->offset), numbers);
    for (size_t k = 0; j == matrix->features && k < matrix->features; k++)
        numbers = expr_operation(
            arena, EXPR_SUBTRACT, numbers,
            expr_operation(arena, EXPR_MULTIPLY, calculation_number(arena, (int)k, real[k]),
                           calculation_number(arena, data, matrix->scalings[k].offset)));
    calculation->slot = (int)j;
    calculation->numbers = numbers;
    calculation->result = real[j];
}

struct filling {
    struct arena *arena;
    const struct machine *machine;
    const struct program *program;
};

static const struct expr *fill_variable(void *context, const struct expr *node)
{
    const struct filling *filling = context;
    return node->kind == EXPR_VARIABLE
               ? calculation_number(
                     filling->arena, node->variable,
                     machine_slot(filling->machine, filling->program, node->variable))
               : NULL;
}

struct calculation calculation_make(struct step step, size_t index)
{
    const struct listing *listing = &step.program->listing;
    const struct line *line = &listing->lines[step.after->at.line];
    struct calculation calculation = {.listing = listing};
    if (line->kind == LINE_RETURN) {
        make_unscaling(&calculation, step, index);
        return calculation;
    }
    const struct statement *statement = line->statements.items;
    while (!statement->shown || index-- > 0)
        statement++;
    const struct statement *group = statement;
    while (group->joined)
        group--;
    /* It reads the slots as the statements before it on the line have left them. */
    struct machine machine;
    memcpy(&machine, step.before, machine_size(step.program));
    size_t lane = machine_lane(step.after);
    struct statements earlier = {line->statements.items, (size_t)(group - line->statements.items)};
    statements_run(earlier, machine.slots, lane);
    calculation.slot = statement->slot;
    calculation.formula = statement->shown;
    calculation.numbers =
        expr_replace(&calculation.arena, statement->shown, fill_variable,
                     &(struct filling){&calculation.arena, &machine, step.program});
    calculation.result = statement_evaluate(statement, machine.slots);
    if (statement->accumulates) {
        machine.slots[(size_t)statement->slot + lane] += calculation.result;
        calculation.result = lanes_total(&machine.slots[statement->slot]);
    }
    return calculation;
}

void calculation_free(struct calculation *calculation)
{
    arena_free(&calculation->arena);
}

struct rounder {
    struct calculation *calculation;
    int digits;
    double largest; /* of the numbers that it has rounded */
};

static bool is_constant(const struct listing *listing, int slot)
{
    enum symbol_role role = symbols_of_variable(&listing->symbols, slot)->role;
    if (role == SYMBOL_RATE)
        return schedule_is_constant(listing->recipe.schedule) && !listing->rewritten;
    return role >= SYMBOL_BETA && role <= SYMBOL_EPOCH;
}

static const struct expr *round_number(void *context, const struct expr *node)
{
    struct rounder *rounder = context;
    struct calculation *calculation = rounder->calculation;
    if (node->kind != EXPR_NUMBER || node->variable == EXPR_NO_VARIABLE ||
        is_constant(calculation->listing, node->variable))
        return NULL;
    rounder->largest = fmax(rounder->largest, fabs(node->number));
    return calculation_number(&calculation->arena, node->variable,
                              strtod(number_short(node->number, rounder->digits).text, NULL));
}

static const struct expr *round_all(struct rounder *rounder)
{
    return expr_replace(&rounder->calculation->arena, rounder->calculation->numbers, round_number,
                        rounder);
}

/* The numbers as a screen shows them at `digits` digits. What the user typed stays whole. */
static const struct expr *rounded_numbers(struct calculation *calculation, int digits)
{
    return round_all(&(struct rounder){calculation, digits, 0});
}

const struct expr *calculation_shown(struct calculation *calculation, int digits, enum reach *reach)
{
    double result = calculation->result;
    struct numeral wanted = number_short(result, digits);
    const struct listing *listing = calculation->listing;
    bool from_score = calculation->formula && listing_has(listing, SYMBOL_SCORE) &&
                      calculation->slot == symbols_slot(&listing->symbols, SYMBOL_LOSS, 0);
    enum reach missed = from_score ? REACH_FROM_SCORE : REACH_ZERO;
    const struct expr *rounded = NULL;
    double calculated = 0;
    for (int needed = digits; needed <= NUMBER_MAX_DIGITS; needed++) {
        struct rounder rounder = {calculation, needed, 0};
        rounded = round_all(&rounder);
        calculated = expr_evaluate(rounded, NULL);
        bool vanishes = calculated == 0 && result != 0 && fabs(result) < 1e-14 * rounder.largest;
        *reach = vanishes ? missed : REACHED;
        if (vanishes || strcmp(number_short(calculated, digits).text, wanted.text) == 0)
            return rounded;
    }
    if (fabs(calculated - result) <= pow(10, 1 - MIN(digits, 3)) * fabs(result))
        return rounded;
    *reach = missed;
    return rounded_numbers(calculation, digits);
}
