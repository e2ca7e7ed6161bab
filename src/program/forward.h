/* The forward pass: how a listing gets from the parameters and a row to that row's loss. It follows
   the user's edits but no mistake, and it does not need the listing once it is made. */
#ifndef PROGRAM_FORWARD_H
#define PROGRAM_FORWARD_H

#include "program/listing.h"

enum { FORWARD_MOST_VARIABLES = SYMBOLS_MOST_SLOTS };

/* Its variables are the parameters, the features, y, and then one for each definition. */
struct forward {
    size_t parameters, features;
    struct definitions definitions;
    int score;            /* the z of a final sigmoid(z), or else the prediction */
    int prediction, loss; /* the same for a plain function */
    double l2;
    bool penalised[MAX_PARAMETERS];
    const struct expr *penalty; /* of the variable 0; null if l2 is 0 */
    bool edited;
};

/* False if the arena fails. */
bool forward_of(struct forward *forward, struct arena *arena, const struct listing *listing);

bool forward_equal(const struct forward *one, const struct forward *other);

static inline int forward_y(const struct forward *forward)
{
    return (int)(forward->parameters + forward->features);
}

static inline size_t forward_variables(const struct forward *forward)
{
    return (size_t)forward_y(forward) + 1 + forward->definitions.count;
}

enum { FORWARD_NO_POLYNOMIAL = 1000 };

/* A variable's degree as a polynomial in the parameters. */
int forward_degree(const struct forward *forward, int variable);

/* Whether the gradient jumps somewhere, as that of abs and relu does. */
bool forward_has_kinks(const struct forward *forward);

/* Whether the prediction takes a logarithm, a root or a quotient, and so may have no value. */
bool forward_limits_domain(const struct forward *forward);

/* Whether the score is a weight times each feature, plus the last parameter. */
bool forward_weighs_features(const struct forward *forward);

/* Evaluates every definition, given the values before them. */
void forward_evaluate(const struct forward *forward, double *values);

#endif
