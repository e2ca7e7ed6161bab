/* The search for a run that gives a student's numbers. It tries the exercise as given, under other
   conventions, with known mistakes and with other settings, and takes the first that fits. */
#ifndef CHECK_SEARCH_H
#define CHECK_SEARCH_H

#include "check/candidate.h"

struct search_result {
    struct explanation best;
    uint32_t others; /* single mistakes that give the same digits */
    bool contested;  /* one of them fits more closely, though that could be chance */
    bool cut_short;  /* the run is too long to try them all on numbers that match */
    size_t tried;
};

/* `run_work` is that of one whole run, as a track_cache counts it. */
void search_explanation(struct checker *checker, const struct printout *printout, double run_work,
                        struct search_result *result);

#endif
