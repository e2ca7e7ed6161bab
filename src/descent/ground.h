/* What kind of ground the parameters stand on, once the gradient has all but vanished. */
#ifndef DESCENT_GROUND_H
#define DESCENT_GROUND_H

#include "descent/problem.h"

enum ground {
    GROUND_SLOPE, /* the gradient has not vanished */
    GROUND_MINIMUM,
    GROUND_SADDLE, /* or a peak: some direction curves down */
    GROUND_PLATEAU,
};

/* For a line this is quick. For the other models it reads every row, up to six times. */
enum ground ground_at(const struct problem *problem, const struct recipe *recipe,
                      const double *weights);

#endif
