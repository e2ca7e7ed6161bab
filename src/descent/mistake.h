/* The mistakes that students make, as far as they are a wrong setting. The listing makes the
   others by editing its lines. */
#ifndef DESCENT_MISTAKE_H
#define DESCENT_MISTAKE_H

#include "descent/recipe.h"

#include <stddef.h>

/* Whether the recipe has the line or setting that its mistake gets wrong. */
bool mistake_applies(const struct recipe *recipe, size_t rows);

/* The mistake `swapped`: the first weight becomes b, and b the first weight. */
void mistake_exchange(double *weights, size_t features);

/* The recipe that really runs: with the wrong setting, or with a mistake that does not apply
   taken out. */
struct recipe mistake_commit(const struct recipe *recipe, size_t rows);

#endif
