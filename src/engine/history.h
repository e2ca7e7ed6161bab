/* What a run has done so far, for the charts and the scoreboard. The first 512 updates are kept
   one by one; after that a span covers more updates the later it is, and keeps their extremes, so
   that no spike is lost and no run needs more than a few thousand spans. */
#ifndef ENGINE_HISTORY_H
#define ENGINE_HISTORY_H

#include "engine/machine.h"

enum { HISTORY_TRAIL_VALUES = 512, HISTORY_MOST_AT_ONCE = 128 };

#define HISTORY_NEVER UINT64_MAX

/* All three are NAN where nothing was measured. */
struct extremes {
    double low, high, last;
};

/* Updates first to last. Update 0 is the start, and has no batch loss. */
struct span {
    uint64_t first, last;
    struct extremes loss;       /* over all rows, after each update */
    struct extremes batch_loss; /* over the update's own rows, before it */
    struct extremes test_loss;  /* over the rows held out, after it */
};

/* The part of a history that depends on the position, and so goes into each checkpoint. */
struct tally {
    struct span span;    /* the latest */
    double loss;         /* the latest measured */
    double earlier_loss; /* the one before it; NAN at the start */
    double start_loss, lowest_loss;
    double test_loss, lowest_test_loss; /* NAN if no rows are held out */
    uint64_t lowest_test_update;
    uint64_t measured; /* how many updates had their loss measured */
    uint64_t uphill;   /* how many of those raised it */
    uint64_t
        near_since;   /* the update from which it has stayed near the minimum, or HISTORY_NEVER */
    uint64_t runaway; /* the first at which it ran away, or HISTORY_NEVER */
    size_t trail_newest;
    double trail[HISTORY_TRAIL_VALUES]; /* a ring of the latest parameters */
};

/* A loss up to `near` counts as near the minimum, and one above `runaway` as having run away. */
struct loss_marks {
    double start, near, runaway;
};

/* A run always takes the same course, so spans past the position stay true and are kept. */
struct history {
    const struct program *program;
    struct tally tally;
    struct span *spans;
    double *weights; /* after each span's last update */
    struct loss_marks marks;
    size_t interval; /* see history_interval */
    size_t trail_capacity;
};

/* False if memory is short. The program must outlive the history. */
bool history_start(struct history *history, const struct program *program, struct loss_marks marks);
void history_free(struct history *history);

/* Takes in the next `count` updates, at most HISTORY_MOST_AT_ONCE. */
void history_record(struct history *history, size_t count, const double *weights,
                    const double *batch_losses);

/* The loss is measured after every so many updates of an epoch, and after its last. That is every
   update unless measuring reads many rows; an epoch then spends a bounded time on it. */
size_t history_interval(const struct program *program);
bool history_is_measured(const struct program *program, size_t interval, uint64_t update);

/* Whether one measurement is long enough to need stopping. Only the end of each epoch then has one.
 */
bool history_measures_slowly(const struct objective *objective);

/* The spans up to the position, in order, and the parameters after each. */
size_t history_span_count(const struct history *history);
const struct span *history_span(const struct history *history, size_t index);
const double *history_span_weights(const struct history *history, size_t index);

/* The parameters after each of the latest updates; age 0 is the last completed one. */
size_t history_trail_length(const struct history *history);
const double *history_trail(const struct history *history, size_t age);

#endif
