/* The formula of each line that computes something. One formula is both printed in the listing
   and filled in for the working, so the two cannot disagree. */
#ifndef TEACH_FORMULA_H
#define TEACH_FORMULA_H

#include "teach/variable.h"

/* target = expression. The expression spells variables with the tokens of variable.c. They refer
   to parameter j, unless they carry an index of their own, as in w#0. */
struct formula {
    enum variable target;
    size_t j;
    char expression[1024];
};

/* How many formulas a line has: one for each parameter that it works on, as a rule. */
size_t formula_count(const struct program *program, int line);
struct formula formula_of(const struct program *program, int line, size_t index);

/* Appends the expression with its variables' names. */
void formula_spell(const struct formula *formula, size_t features, struct marked *out);

/* The machine on either side of the line. */
struct step {
    const struct program *program;
    const struct machine *before, *after;
};

double formula_result(const struct formula *formula, struct step step);

/* Appends the expression with numbers. They have `digits` digits, or as many more as it takes for
   a calculator to reach the result to that many. False if the result is a 0 spoiled by rounding,
   which no digits would reach. */
bool formula_fill(const struct formula *formula, struct step step, int digits, struct marked *out);

#endif
