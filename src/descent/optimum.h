/* The exact least-squares answer, by QR factorisation rather than the normal equations. */
#ifndef DESCENT_OPTIMUM_H
#define DESCENT_OPTIMUM_H

#include "descent/problem.h"

/* Fills in the means, y_variance, r and optimum of a problem whose rows are scaled. */
bool optimum_solve(struct problem *problem, const struct progress *progress, struct error *error);

#endif
