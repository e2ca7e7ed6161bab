/* Holds a whole printout against one run: whether they agree, and how much that proves. */
#ifndef CHECK_MATCH_H
#define CHECK_MATCH_H

#include "check/reading.h"

enum agreement {
    AGREEMENT_NONE,     /* a number that is labelled as a parameter differs */
    AGREEMENT_DOUBTFUL, /* other numbers that look like results differ */
    AGREEMENT_PARTIAL,  /* the parameters agree, but a loss or a gradient beside them does not */
    AGREEMENT_FULL,
};

struct match {
    enum agreement agreement;
    const struct printed_block *odd_block; /* that has the first difference or flaw; or null */
    size_t odd_row, odd_column;
    uint32_t odd_line, unchecked_line; /* the first of each, or 0 */
    bool swapped, wrong_multiple;      /* flaws in what is printed, though the run agrees */
    bool mixes_moments;                /* a row's gradients fit only at different updates */
    bool at_optimum;                   /* a result is the optimum, which the run does not reach */
    bool needs_other_epochs;           /* the logs agree as far as both they and the run go */
    /* Of the numbers that agree: */
    uint64_t parameters; /* a bit for each */
    bool has_gradients, has_losses;
    bool has_digits;     /* not all that comes after the start is nan or inf */
    uint64_t checked_to; /* the last update */
    bool ends_short;     /* a log of every epoch lacks just the last */
    bool ends_early; /* the same, but it opens with the start, so it may print before updating */
    double evidence; /* in digits: chance would agree as well about once in 10^evidence */
};

/* With `quickly`, it stops at the first disagreement and leaves out the evidence. With a rival,
   only digits that neither the rival nor its optimum would give are evidence. */
struct match match_printout(const struct printout *printout, struct track *track,
                            struct track *rival, bool quickly);

/* The update of another run that a row would stand for: the same epoch, or the end. */
double match_same_point(const struct track *track, struct timing timing, double update,
                        const struct track *other);

#endif
