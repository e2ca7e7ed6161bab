/* A sweep: the same run at many rates, first far apart and then close around the best. */
#ifndef STUDY_SWEEP_H
#define STUDY_SWEEP_H

#include "study/run.h"

enum rating {
    RATING_SLOW,       /* short of the best, and no lower rate did better */
    RATING_GOOD,       /* near the best possible or, if no rate got there, the best found */
    RATING_RISKY,      /* it ended as low, but it or the next rate up is unstable */
    RATING_NOISY,      /* too high, and each update follows only some of the rows */
    RATING_OVERSHOOTS, /* too high, with no noise to blame */
    RATING_STUCK,      /* in a local minimum, on flat ground, or where no rate helps */
    RATING_DIVERGED,   /* with any of the seeds */
    RATING_COUNT,
};

/* What one rate did. Of several seeds, `loss` and `near_epoch` are the medians. */
struct trial {
    double rate;
    double loss, lowest, highest; /* at the end */
    double near_epoch; /* from which every epoch ends near the best possible, or INFINITY */
    unsigned diverged; /* how many seeds did */
    unsigned at_rest;  /* how many ended where the gradient vanishes; 0 for a line */
    bool unstable;     /* it diverged, would in a longer run, or ran away for a time */
    enum rating grade;
};

enum { SWEEP_MOST_TRIALS = 96, SWEEP_MOST_SEEDS = 1000 };

struct sweep {
    struct run *run; /* never started; it holds the settings, and keeps the data scaled */
    unsigned seeds_asked, seeds;              /* the second is 1 where the seed has no effect */
    double start_loss, best_loss, rate_limit; /* the last two are NAN unless the model is a line */
    struct trial trials[SWEEP_MOST_TRIALS];   /* from the lowest rate up */
    size_t count;
    size_t best;    /* see sweep_best */
    bool converged; /* the best rate ends near the best possible loss */
    bool stopped;   /* by the user, with some rates still to try */
};

/* Searches with the seeds from --seed upwards; a given --rate is tried too. The data set must
   outlive the sweep. Being stopped is a failure only before the first rate is done. */
struct sweep *sweep_new(struct dataset *dataset, const struct settings *settings, unsigned seeds,
                        const struct progress *progress, struct error *error);
void sweep_free(struct sweep *sweep);

/* The rate to recommend; null if no safe rate is of any use. */
static inline const struct trial *sweep_best(const struct sweep *sweep)
{
    return sweep->best < sweep->count ? &sweep->trials[sweep->best] : NULL;
}

/* Then there is nothing for a rate to do, and none is best. */
bool sweep_starts_near_best(const struct sweep *sweep);

/* The settings that give one of the trials, with its first seed. */
struct settings sweep_settings(const struct sweep *sweep, double rate);

#endif
