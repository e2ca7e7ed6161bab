/* Takes an update's step with the optimizer's compiled lines, in place of the listing's statements
   for them. Only src/engine includes this. */
#ifndef ENGINE_COMPILED_STEP_H
#define ENGINE_COMPILED_STEP_H

#include "program/listing.h"

/* The listing's optimizer, if its compiled lines give the listing's bits; otherwise null. */
const struct optimizer *compiled_step_optimizer(const struct listing *listing);

/* Whether they do this statement's work. The gradient, with any penalty, and beta^t come first. */
bool compiled_step_covers(const struct listing *listing, const struct statement *statement);

/* Valid until the rate changes. */
struct optimizer_state compiled_step_state(const struct listing *listing, double *slots);

/* The first two parameters and gradients need not be in their slots. If the result is within the
   parameters' bound, no statement would have failed. */
ALWAYS_INLINE double compiled_step_take(const struct optimizer *optimizer,
                                        struct optimizer_state *state, double *weights,
                                        const double *gradient)
{
    two_lanes w =
        optimizer->step((two_lanes){weights[0], weights[1]}, gradient[0], gradient[1], state);
    weights[0] = w[0];
    weights[1] = w[1];
    return state->size;
}

#endif
