/* Boils a problem's rows down to their means and the R of a QR factorisation, from which a line's
   loss and optimum follow without reading the rows again. */
#ifndef DESCENT_FACTOR_H
#define DESCENT_FACTOR_H

#include "descent/problem.h"

/* Fills in `means` and `r` from the scaled rows. Fails only when stopped. */
bool factor_rows(struct problem *problem, const struct progress *progress, struct error *error);

#endif
