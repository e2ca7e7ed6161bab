/* A listing: the pseudocode that a recipe makes, as a small program for the machine. */
#ifndef DESCENT_LISTING_H
#define DESCENT_LISTING_H

#include "descent/model.h"

enum operation {
    OP_START,     /* a, b = 0, 0 */
    OP_SCALE,     /* scale x and y */
    OP_CONSTANTS, /* beta = 0.9 */
    OP_FORGET,    /* va, vb = 0, 0 */
    OP_EPOCH,     /* for epoch in 1..200: */
    OP_SCHEDULE,  /* rate = ... */
    OP_SHUFFLE,   /* shuffle the rows */
    OP_BATCH,     /* for each batch: */
    OP_CLEAR,     /* sum_a, sum_b = 0, 0 */
    OP_ROW,       /* for each row i: */
    OP_PREDICT,   /* p = a*x[i] + b */
    OP_ERROR,     /* e = p - y[i] */
    OP_GRADIENT,  /* da = e*x[i] */
    OP_ADD,       /* sum_a = sum_a + e*x[i] */
    OP_COMBINE,   /* da, db = sum_a/n, sum_b/n */
    OP_VELOCITY,  /* va = beta*va + da */
    OP_SQUARES,   /* sa = sa + da^2 */
    OP_UNBIAS_VELOCITY,
    OP_UNBIAS_SQUARES,
    OP_UPDATE,  /* a = a - rate*da */
    OP_PLATEAU, /* if the loss has stalled: rate = rate*decay */
    OP_EPSILON, /* if nothing moved: stop */
    OP_RETURN,
};

/* The parameters that a line works on: every feature's weight, b, or all of them. */
enum group { GROUP_A = 1, GROUP_B = 2, GROUP_BOTH = GROUP_A | GROUP_B };

/* How often a line runs. */
enum level { LEVEL_START, LEVEL_EPOCH_START, LEVEL_UPDATE, LEVEL_ROW, LEVEL_EPOCH_END, LEVEL_END };

struct line {
    enum operation operation;
    enum group group;
    enum level level;
    int depth;  /* of indentation */
    int loop;   /* for LEVEL_ROW, the line that heads its loop; otherwise the line itself */
    bool wrong; /* it holds the recipe's mistake */
};

enum { LISTING_LONGEST = 40 };

/* Lines are counted from 0 here, and from 1 on screen. */
struct listing {
    struct recipe recipe; /* as it runs: see mistake_commit */
    struct shape shape;
    struct line lines[LISTING_LONGEST];
    int count;
    int epoch_line;                /* for epoch ... */
    int update_first, update_last; /* the lines that run in every update */
    int row_line;                  /* the first `for each row` */
    uint64_t epochs;
    size_t batch; /* rows in a whole batch, whatever the method */
    size_t updates_per_epoch, rows_per_epoch;
    double gradient_factor;
    bool steps_only; /* the bulk kernel cannot run it */
};

/* The recipe has been through mistake_commit. */
void listing_build(struct listing *listing, const struct recipe *recipe, size_t rows,
                   size_t features);

/* The line that does what `line` does in another listing; negative if there is none. */
int listing_find_line(const struct listing *listing, const struct listing *other, int line);

/* The last line of the loop over rows that starts at `head`. */
int listing_loop_end(const struct listing *listing, int head);

/* The parameters of a group are first <= j < end. */
struct range {
    size_t first, end;
};

static inline struct range listing_range(const struct listing *listing, enum group group)
{
    size_t n = listing->shape.features;
    return (struct range){group & GROUP_A ? 0 : n, group & GROUP_B ? n + 1 : n};
}

/* The rows of one update: `size` of them from place `first` of the epoch's order, all from 0. */
struct slice {
    uint64_t epoch;
    size_t first, size;
};

/* Updates are counted from 1. */
struct slice listing_slice(const struct listing *listing, uint64_t update);

/* An update's first line: `for epoch` if it opens an epoch. */
int listing_opening_line(const struct listing *listing, uint64_t update);

uint64_t listing_total_updates(const struct listing *listing);

/* How many rows the first `updates` updates read, and which update reads the nth row. */
uint64_t listing_rows_read(const struct listing *listing, uint64_t updates);
uint64_t listing_update_reading(const struct listing *listing, uint64_t nth_row);

#endif
