/* The pulls on the parameters as the latest update began, and what came of following one.
   A pull is minus a gradient, so it points downhill. Only src/plot includes this. */
#ifndef PLOT_PULLS_H
#define PLOT_PULLS_H

#include "study/run.h"

/* Of a larger table, evenly spread rows stand for the rest. */
enum { PULLS_MOST_ROWS = 1000 };

struct pull {
    double on[MAX_PARAMETERS];
};

struct pull pulls_of_row(const struct run *run, size_t row);

/* Exact for a line; for another model, the mean of the rows that are shown. */
struct pull pulls_mean(const struct run *run);

/* The update's own pull, as a mean even where its rows are summed. False until it is computed. */
bool pulls_followed(const struct run *run, struct pull *pull);

/* These append a few words: on what the update did, and on whether the pulls cancel. The second
   appends nothing if they do not. */
void pulls_describe_update(const struct run *run, struct text *text);
void pulls_describe_balance(const struct run *run, struct text *text);

#endif
