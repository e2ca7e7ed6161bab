#include "teach/working.h"

#include "base/array.h"

#include <string.h>

enum { MOST_ROWS_NAMED = 12 };

struct step working_step(const struct run *run)
{
    return (struct step){&run->timeline->program, &run->timeline->before, run_machine(run)};
}

bool working_question(const struct formula *formula, struct step step, int digits,
                      struct marked *out)
{
    size_t features = step.program->listing.shape.features;
    marked_add(out, variable_name(formula->target, formula->j, features).text,
               variable_role(formula->target, formula->j, features), false);
    text_add(&out->text, " = ");
    bool reachable = true;
    if (strpbrk(formula->expression, "+-*/^"))
        reachable = formula_fill(formula, step, digits, out);
    else
        formula_spell(formula, features, out);
    text_add(&out->text, " = ");
    return reachable;
}

static void write_formula(const struct formula *formula, struct step step, int digits,
                          struct marked *out)
{
    bool reachable = working_question(formula, step, digits, out);
    marked_add(out, number_short(formula_result(formula, step), digits).text,
               variable_role(formula->target, formula->j, step.program->listing.shape.features),
               true);
    text_add(&out->text, reachable ? "\n" : _(" (0, but for rounding)\n"));
}

static void write_scaling(const struct problem *problem, size_t column, int digits,
                          struct text *text)
{
    const struct scaling *scaling = &problem->scalings[column];
    const char *name = problem->table->columns[column].name;
    if (column == problem->features)
        text_add(text, "y = ");
    else if (problem->features == 1)
        text_add(text, "x = ");
    else
        text_format(text, "x[%zu] = ", column + 1);
    /* A column such as a year needs its leading digits as well as those that vary. */
    int more = (int)CLAMP(log10(fabs(scaling->offset) / scaling->span + 1), 0, NUMBER_MAX_DIGITS);
    if (scaling->offset == 0 && scaling->span == 1)
        text_format(text, "%s\n", name);
    else
        text_format(text, "(%s %c %s)/%s\n", name, scaling->offset < 0 ? '+' : '-',
                    number_short(fabs(scaling->offset), digits + more + 2).text,
                    number_short(scaling->span, digits + 2).text);
}

static void write_rows(struct step step, size_t first, size_t count, struct marked *out)
{
    const uint32_t *order = shuffler_epoch(step.program->shuffler, step.after->slice.epoch);
    struct text rows = {0};
    for (size_t k = 0; k < MIN(count, MOST_ROWS_NAMED); k++)
        text_format(&rows, " %zu", (order ? order[first + k] : first + k) + 1);
    text_add(&out->text, _("rows"));
    marked_add(out, text_string(&rows), ROLE_ROW, false);
    text_add(&out->text, count > MOST_ROWS_NAMED ? " ...\n" : "\n");
    text_free(&rows);
}

static void write_row(struct step step, int digits, struct marked *out)
{
    const struct problem *problem = step.program->problem;
    size_t row = step.after->scratch.row;
    text_add(&out->text, "i = ");
    marked_add(out, number_exact((double)row + 1).text, ROLE_ROW, true);
    for (size_t j = 0; j <= problem->features; j++) {
        text_add(&out->text, j == 0 ? ": x = " : j == problem->features ? ", y = " : " ");
        marked_add(out, number_short(problem_value(problem, row, j), digits).text, ROLE_ROW, false);
    }
    text_add(&out->text, "\n");
}

void working_write(struct step step, int digits, size_t first, struct marked *out)
{
    const struct program *program = step.program;
    const struct machine *machine = step.after;
    size_t features = program->problem->features;
    enum operation operation = program->listing.lines[machine->at.line].operation;
    if (operation == OP_SCALE)
        for (size_t k = 0; k <= features; k++)
            write_scaling(program->problem, (first + k) % (features + 1), digits, &out->text);
    if (operation == OP_SHUFFLE)
        write_rows(step, 0, program->listing.rows_per_epoch, out);
    if (operation == OP_BATCH)
        write_rows(step, machine->slice.first, machine->slice.size, out);
    if (operation == OP_ROW)
        write_row(step, digits, out);

    size_t count = formula_count(program, machine->at.line);
    size_t start = operation != OP_ERROR && first < count ? first : 0;
    for (size_t k = 0; k < count; k++) {
        struct formula formula = formula_of(program, machine->at.line, (start + k) % count);
        write_formula(&formula, step, digits, out);
    }
}
