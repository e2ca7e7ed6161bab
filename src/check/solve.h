/* Works out which rate, start or number of epochs would give a printout's first results. It only
   proposes: each proposal must still be held against the whole printout. */
#ifndef CHECK_SOLVE_H
#define CHECK_SOLVE_H

#include "check/reading.h"

enum unknown { UNKNOWN_NONE, UNKNOWN_RATE, UNKNOWN_COMMON_START, UNKNOWN_START };

struct proposal {
    struct settings settings;
    double uncertainty; /* of its start */
    double spent;       /* digits of the printout that went into it, and so are no evidence */
};

/* Within their limits. */
void proposal_set_epochs(struct proposal *proposal, double epochs);

/* The roundest proposals come first. `take` returns true to hear of no more. */
void solve(const struct printout *printout, struct track_cache *cache,
           const struct settings *settings, enum unknown unknown,
           bool (*take)(void *context, const struct proposal *proposal), void *context);

#endif
