/* The rows of words under a chart. Each function takes the bottom row of an area, whatever it has
   to say, and returns the rest; so the chart above does not move when the words change. */
#ifndef PLOT_CAPTION_H
#define PLOT_CAPTION_H

#include "plot/canvas.h"

/* What does not fit is left off in whole words, so that no number is cut short. */
struct area caption_write(struct area area, const char *caption);

struct legend_entry {
    const char *mark; /* null leaves the entry out */
    enum ink ink;
    const char *meaning;
};

/* As many entries as fit, from the first. */
struct area caption_legend(struct area area, const struct legend_entry *entries, size_t count);

#endif
