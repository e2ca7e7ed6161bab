/* Schedules: how the rate changes from epoch to epoch. */
#ifndef DESCENT_SCHEDULE_H
#define DESCENT_SCHEDULE_H

#include "descent/recipe.h"

/* The rate in epoch k, from 0, for the schedules that are a formula in k. */
double schedule_rate(const struct recipe *recipe, uint64_t k);

/* As PyTorch's ReduceLROnPlateau, which skips a cut that would change the rate by no more than
   PLATEAU_LEAST_CUT. */
#define PLATEAU_GAIN 1e-4
#define PLATEAU_LEAST_CUT 1e-8

struct plateau {
    double best;    /* the best end-of-epoch loss; starts infinite */
    uint64_t stale; /* epochs since it improved, or since the last cut */
};

/* Takes in an epoch's final loss, and returns the rate for the next epoch. */
double schedule_plateau(const struct recipe *recipe, struct plateau *plateau, double rate,
                        double loss);

#endif
