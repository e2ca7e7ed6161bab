/* The variables of the pseudocode: what each is called, and what it holds. */
#ifndef TEACH_VARIABLE_H
#define TEACH_VARIABLE_H

#include "base/number.h"
#include "descent/machine.h"
#include "teach/marked.h"

enum variable {
    VARIABLE_WEIGHT, /* there is one of each of these for every parameter */
    VARIABLE_GRADIENT,
    VARIABLE_SUM,
    VARIABLE_VELOCITY,
    VARIABLE_SQUARES,
    VARIABLE_UNBIASED_VELOCITY,
    VARIABLE_UNBIASED_ROOT,
    VARIABLE_REAL,
    VARIABLE_X, /* and of these for every column */
    VARIABLE_OFFSET,
    VARIABLE_SPAN,
    VARIABLE_Y,
    VARIABLE_P,
    VARIABLE_E,
    VARIABLE_LOSS,
    VARIABLE_N,
    VARIABLE_T,
    VARIABLE_EPOCH,
    VARIABLE_RATE,
    VARIABLE_BETA,
    VARIABLE_BETA2,
    VARIABLE_EPS,
    VARIABLE_COUNT,
};

/* In place of a feature's index: every feature, written as a[j]. */
#define EVERY_FEATURE SIZE_MAX

/* Finds the variable that a formula spells with these `length` letters. */
bool variable_find(const char *token, size_t length, enum variable *variable);

/* "da", "db" or "da[2]", for parameter j. */
struct numeral variable_name(enum variable variable, size_t j, size_t features);

enum role variable_role(enum variable variable, size_t j, size_t features);

double variable_value(enum variable variable, size_t j, const struct machine *machine,
                      const struct program *program);

/* Whether it holds a value that belongs to the update, or the row, in progress. */
bool variable_is_set(enum variable variable, size_t j, const struct machine *machine,
                     const struct program *program);

/* Whether the user typed its value, which is then shown in full. */
bool variable_is_constant(enum variable variable, const struct recipe *recipe);

/* What came from earlier updates, and what from this one's gradient. */
struct split {
    double carried, fresh;
};

/* For parameter j, just after the line that sets its velocity, and the one that moves it. */
struct split variable_split_velocity(size_t j, const struct machine *before,
                                     const struct machine *after);
struct split variable_split_step(size_t j, const struct machine *machine,
                                 const struct program *program);

#endif
