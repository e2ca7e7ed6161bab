/* How one column is brought to a handy range, and back. */
#ifndef DESCENT_SCALING_H
#define DESCENT_SCALING_H

#include "descent/recipe.h"

#include <stddef.h>

struct scaling {
    double offset, span; /* scaled = (real - offset) / span; a constant column has span 1 */
    double low, high;    /* the column's real range */
};

struct scaling scaling_of(enum scale scale, const double *values, size_t count);

static inline double scaling_apply(const struct scaling *scaling, double real)
{
    return (real - scaling->offset) / scaling->span;
}

static inline double scaling_undo(const struct scaling *scaling, double scaled)
{
    return scaled * scaling->span + scaling->offset;
}

#endif
