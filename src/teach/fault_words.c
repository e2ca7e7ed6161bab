#include "teach/fault_words.h"

#include "expr/print.h"
#include "program/statements.h"

#include <stdlib.h>
#include <string.h>

enum { DIGITS = 4 };

static struct expr shown(double value)
{
    double number = isfinite(value) ? strtod(number_short(value, DIGITS).text, NULL) : value;
    return (struct expr){EXPR_NUMBER, EXPR_NO_VARIABLE, number, .size = 1};
}

static void write_with_numbers(struct expr_fault fault, struct text *text)
{
    struct expr left = shown(fault.left);
    struct expr right = shown(fault.right);
    int operands = fault.kind > EXPR_VARIABLE ? operation_of(fault.kind)->operands : 0;
    struct expr call = {fault.kind, EXPR_NO_VARIABLE, .size = 1 + (unsigned)operands, .left = &left,
                        .right = operands > 1 ? &right : NULL};
    print_expression(&(struct printer){.text = text}, operands ? &call : &left);
}

void fault_operation(struct expr_fault fault, struct text *text)
{
    if (fault.kind == EXPR_LOG || fault.kind == EXPR_SQRT)
        text_format(text, _("%s of %s"), operation_of(fault.kind)->name,
                    number_short(fault.left, DIGITS).text);
    else
        write_with_numbers(fault, text);
}

void fault_explain_stop(const struct run *run, struct text *text)
{
    const struct machine *machine = run_machine(run);
    const struct listing *listing = run_listing(run);
    unsigned long long update = machine->at.update;
    int line = machine->at.line + 1;
    enum line_kind kind = listing->lines[machine->at.line].kind;
    struct numeral name = symbols_variable_name(&listing->symbols, machine->failed_slot);
    struct text operation = {0};
    fault_operation(machine->fault, &operation);
    if (machine->stop == STOP_OVERFLOW &&
        (size_t)machine->failed_slot < listing_parameters(listing))
        text_line(text, _("Update %llu would have taken %s past %s, so the run stopped before it."),
                  update, name.text, number_short(listing->recipe.bound, 2).text);
    else if (machine->stop == STOP_OVERFLOW)
        text_line(text, _("The run stopped in update %llu: line %d overflows the largest number."),
                  update, line);
    else if (run_has_data(run) && kind >= LINE_FORWARD && kind <= LINE_ADD)
        text_line(
            text, _("The run stopped in update %llu: %s on line %d has no value, for row %zu."),
            update, text_string(&operation), line, matrix_table_row(run->matrix, machine->row) + 1);
    else
        text_line(text, _("The run stopped in update %llu: %s on line %d has no value."), update,
                  text_string(&operation), line);
    text_free(&operation);
}

/* The first line, from 1, that fails on the way to a row's loss; or else the line of the loss. */
static int failing_line(const struct run *run, const double *weights, size_t row)
{
    const struct listing *listing = run_listing(run);
    double slots[SYMBOLS_MOST_SLOTS];
    memcpy(slots, listing->constants, listing->symbols.slots * sizeof *slots);
    memcpy(slots, weights, listing_parameters(listing) * sizeof *slots);
    if (run_has_data(run))
        matrix_gather(run->matrix, matrix_one_row(row),
                      &slots[symbols_slot(&listing->symbols, SYMBOL_FEATURE, 0)], 1);
    int last = listing_first_line(listing, LINE_LOSS);
    for (int line = listing->row_line; line < last; line++)
        if (statements_run(listing->lines[line].statements, slots, 0))
            return line + 1;
    return last + 1;
}

bool fault_explain_loss(const struct run *run, const double *weights, struct text *text)
{
    struct expr_fault fault;
    size_t row = 0;
    if (!objective_find_fault(run->objective, weights, &fault, &row))
        return false;
    bool undefined = expr_fault_is_domain(fault);
    int line = failing_line(run, weights, row);
    struct text operation = {0};
    fault_operation(fault, &operation);
    if (run_has_data(run))
        text_line(text,
                  undefined ? _("The loss of row %zu has no value, because of %s on line %d.")
                            : _("The loss of row %zu overflows, because of %s on line %d."),
                  matrix_table_row(run->matrix, row) + 1, text_string(&operation), line);
    else
        text_line(text,
                  undefined ? _("The function has no value here, because of %s on line %d.")
                            : _("The function overflows here, because of %s on line %d."),
                  text_string(&operation), line);
    text_free(&operation);
    return true;
}
