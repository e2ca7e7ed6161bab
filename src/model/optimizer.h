/* The table of optimizers: how a gradient, and the memory of earlier ones, becomes a step. The
   formulas are PyTorch's, in the names of symbols_role_of_token. */
#ifndef MODEL_OPTIMIZER_H
#define MODEL_OPTIMIZER_H

#include "base/lanes.h"

#include <stddef.h>

#define OPTIMIZER_EPS 1e-8

/* What a step reads and changes. */
struct optimizer_state {
    size_t count;      /* of parameters; at least 2 */
    double *w, *v, *s; /* v or s is null where the optimizer has none */
    const double *g;
    double rate, beta, beta2, eps;
    const double *powers; /* beta^t and beta2^t, if it uses them */
    double size;          /* set to the sum of every |w| and |g| */
};

struct optimizer {
    const char *name;
    const char *title; /* null for plain descent; to be translated with _() */
    const char *lines; /* for one parameter; each assignment becomes a line */
    /* The same lines, compiled for all parameters. The first two are passed and returned in
     * registers, which saves a line's SGD a trip through memory. */
    two_lanes (*step)(two_lanes w, double g0, double g1, struct optimizer_state *state);
    int betas; /* how many of beta and beta2 it uses */
    /* What the textbook calls v and s; null where there is none. With squares it is adaptive: its
       steps are about as long as the rate, whatever the gradient. */
    const char *velocity, *squares;
    /* Sentences, to be translated with _(). The last two take the names of v or s, and of g. */
    const char *betas_meaning, *velocity_meaning, *squares_meaning;
};

/* The first is the default, and a null name ends them. */
extern const struct optimizer optimizers[];

#endif
