/* The optimizers: how a gradient, and the memory of earlier ones, becomes a step. The formulas
   are PyTorch's. The stepper and the bulk kernel share them. */
#ifndef DESCENT_OPTIMIZER_H
#define DESCENT_OPTIMIZER_H

#include "descent/model.h"

#include <math.h>

#define OPTIMIZER_EPS 1e-8

/* No parameter may pass this; the run stops instead. */
#define OPTIMIZER_OVERFLOW 1e100

/* What an optimizer remembers about one parameter. */
struct memory {
    double velocity, squares;
};

/* What it uses for all of them. */
struct optimizer_state {
    enum optimizer kind;
    bool damped; /* the velocity takes in (1 - beta) of each gradient, not all of it */
    double beta, beta2;
    double beta_power, beta2_power; /* beta^t and beta2^t, in update t */
};

ARITHMETIC bool optimizer_has_velocity(enum optimizer kind)
{
    return kind == OPTIMIZER_MOMENTUM || kind == OPTIMIZER_NESTEROV || kind == OPTIMIZER_ADAM;
}

ARITHMETIC bool optimizer_has_squares(enum optimizer kind)
{
    return kind == OPTIMIZER_ADAGRAD || kind == OPTIMIZER_RMSPROP || kind == OPTIMIZER_ADAM;
}

/* The powers stop shrinking once 1 - power is 1, since subnormal numbers are slow. */
ARITHMETIC void optimizer_begin_update(struct optimizer_state *state)
{
    if (state->kind != OPTIMIZER_ADAM)
        return;
    if (state->beta_power > 1e-30)
        state->beta_power *= state->beta;
    if (state->beta2_power > 1e-30)
        state->beta2_power *= state->beta2;
}

/* Heavy ball: the velocity remembers past gradients, each fading by beta. */
ARITHMETIC void optimizer_add_velocity(const struct optimizer_state *state, struct memory *memory,
                                       double gradient)
{
    double share = state->damped ? 1 - state->beta : 1;
    memory->velocity = state->beta * memory->velocity + share * gradient;
}

/* AdaGrad sums the squared gradients for ever; RMSProp and Adam let them fade. */
ARITHMETIC void optimizer_add_squares(const struct optimizer_state *state, struct memory *memory,
                                      double gradient)
{
    double beta = state->kind == OPTIMIZER_ADAM ? state->beta2 : state->beta;
    if (state->kind == OPTIMIZER_ADAGRAD)
        memory->squares += gradient * gradient;
    else
        memory->squares = beta * memory->squares + (1 - beta) * (gradient * gradient);
}

/* Adam's averages start at 0, so early on they are too small by these known shares. */
ARITHMETIC double optimizer_unbiased_velocity(const struct optimizer_state *state,
                                              const struct memory *memory)
{
    return memory->velocity / (1 - state->beta_power);
}

ARITHMETIC double optimizer_unbiased_root(const struct optimizer_state *state,
                                          const struct memory *memory)
{
    return sqrt(memory->squares / (1 - state->beta2_power));
}

/* A parameter moves by -rate times this. The memory has already taken in the gradient. */
ARITHMETIC double optimizer_direction(const struct optimizer_state *state,
                                      const struct memory *memory, double gradient)
{
    switch (state->kind) {
    case OPTIMIZER_PLAIN:
        break;
    case OPTIMIZER_MOMENTUM:
        return memory->velocity;
    case OPTIMIZER_NESTEROV:
        return (state->damped ? 1 - state->beta : 1) * gradient + state->beta * memory->velocity;
    case OPTIMIZER_ADAGRAD:
    case OPTIMIZER_RMSPROP:
        return gradient / (sqrt(memory->squares) + OPTIMIZER_EPS);
    case OPTIMIZER_ADAM:
        return optimizer_unbiased_velocity(state, memory) /
               (optimizer_unbiased_root(state, memory) + OPTIMIZER_EPS);
    }
    return gradient;
}

/* Moves one parameter. False if that took it past OPTIMIZER_OVERFLOW. */
ARITHMETIC bool optimizer_move(const struct optimizer_state *state, const struct memory *memory,
                               double gradient, double rate, double *weight)
{
    *weight = *weight - rate * optimizer_direction(state, memory, gradient);
    return fabs(*weight) <= OPTIMIZER_OVERFLOW;
}

#endif
