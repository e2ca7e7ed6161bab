/* The exact least-squares answer, by QR factorisation rather than the normal equations. */
#ifndef DESCENT_OPTIMUM_H
#define DESCENT_OPTIMUM_H

#include "descent/problem.h"

/* Fills in the y_variance, y_size and optimum of a problem whose rows have been factored. */
bool optimum_solve(struct problem *problem, struct error *error);

#endif
