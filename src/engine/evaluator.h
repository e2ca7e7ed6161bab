/* The tapes that evaluate a forward pass on many rows. Only src/engine includes this. */
#ifndef ENGINE_EVALUATOR_H
#define ENGINE_EVALUATOR_H

#include "program/forward.h"

enum pass { PASS_PREDICT, PASS_LOSS, PASS_GRADIENT, PASS_COUNT };

/* The mean loss of a stretch of rows at some parameters. */
struct known_loss {
    size_t first, count;
    double weights[MAX_PARAMETERS];
    double loss;
};

struct evaluator {
    const struct forward *forward;
    struct registers registers;
    struct tape *tapes[PASS_COUNT];
    size_t sums; /* the first register of the gradient's sums, with LANES for each parameter */
    const struct expr *penalty_slope;
    struct known_loss known_losses[2]; /* of the training rows, and of the test rows */
};

/* Null if the arena fails. */
struct evaluator *evaluator_new(struct arena *arena, const struct forward *forward);

/* Sets the parameters for the runs that follow, and zeroes the gradient's sums. */
void evaluator_start(struct evaluator *evaluator, const double *weights);

/* Where the rows go: feature j, and then y, are TAPE_MOST_ROWS apart. */
double *evaluator_inputs(const struct evaluator *evaluator, enum pass pass);

/* Runs on the `count` rows there, and returns the values of a variable that the pass computes. */
const double *evaluator_run(struct evaluator *evaluator, enum pass pass, size_t count,
                            int variable);

#endif
