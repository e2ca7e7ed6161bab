/* Works out arithmetic as a student's calculator would, to check what the working shows. */
#ifndef TEACH_CALCULATOR_H
#define TEACH_CALCULATOR_H

/* Reads numbers, + - * / ^, brackets, pi, sin, cos, exp, sqrt and floor. NAN for anything else. */
double calculator_evaluate(const char *expression);

#endif
