/* Works out arithmetic as a student's calculator would, to check what the working shows. */
#ifndef TEACH_CALCULATOR_H
#define TEACH_CALCULATOR_H

#include <stdbool.h>
#include <stddef.h>

/* Whether these letters are the name of one of its functions, or pi. */
bool calculator_knows(const char *name, size_t length);

/* Reads numbers, + - * / ^, brackets, pi, sin, cos, exp, sqrt and floor. NAN for anything else. */
double calculator_evaluate(const char *expression);

#endif
