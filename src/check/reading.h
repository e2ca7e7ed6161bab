/* Finds out what each column of a block is, by holding it against a run. */
#ifndef CHECK_READING_H
#define CHECK_READING_H

#include "check/printout.h"
#include "check/track.h"

/* A row's update is scale * counter + offset, plus its batch number if it has one. */
struct timing {
    int counter; /* a column, or -1 for the row's own number, from 0 */
    int batch;   /* a column, or -1 */
    double scale, offset;
};

struct timings {
    struct timing
        items[64]; /* the likeliest first; those that differ only in offset are together */
    size_t count;
};

/* What one column is. If it is not known, the timing is the one that agrees for the most rows. */
struct reading {
    struct timing timing;
    size_t rows_agreed;
    bool known;
    bool flawed;   /* it is another parameter than its label says, or a multiple of the loss */
    bool overruns; /* under some timing it agrees until the run ends, and goes on */
    enum quantity quantity;
    size_t index;
    bool also_real; /* the parameter has the same digits in real units */
};

void reading_timings(const struct printed_block *block, const struct track *track,
                     struct timings *timings);

/* The update that a row stands for. It may lie outside the run. */
double reading_update(const struct printed_block *block, const struct track *track,
                      struct timing timing, size_t row);

/* Finds the best reading of each column. */
void reading_find(const struct printed_block *block, struct track *track, struct reading *best);

#endif
