/* An axis: a round range of values spread over a row or column of cells, and its ticks. */
#ifndef PLOT_AXIS_H
#define PLOT_AXIS_H

#include "base/number.h"

#include <math.h>

/* The least and greatest of some values. */
struct extent {
    double low, high;
};

#define EXTENT_EMPTY ((struct extent){INFINITY, -INFINITY})

/* A value that is not finite is left out. */
void extent_add(struct extent *extent, double value);

enum axis_kind {
    AXIS_LINEAR,
    AXIS_COUNT,    /* linear, with ticks at whole numbers only */
    AXIS_LOG,      /* its extent must be above 0 */
    AXIS_LOG_ZERO, /* the same, with its first cell set aside for exactly 0 */
};

enum axis_direction { AXIS_ACROSS, AXIS_UP };

/* Ticks are a whole number of cells apart, so that they look as even as they are. */
struct axis {
    enum axis_kind kind;
    int cells;
    double step; /* from tick to tick; in powers of ten on a log axis */
    int cells_per_step;
    double first; /* how many cells the first one is from 0, or on a log axis from 1 */
};

/* Covers the extent, which may be empty or a single value. A small change in the extent seldom
   changes the axis, so a chart stands still while its data grows. */
struct axis axis_covering(struct extent extent, enum axis_kind kind, enum axis_direction direction,
                          int cells);

/* Where a value lies, in cells: 0 is the middle of the first. It may be far outside. */
double axis_place(const struct axis *axis, double value);
double axis_value(const struct axis *axis, double place);

enum { AXIS_MOST_TICKS = 32 };

struct tick {
    int cell; /* the one that holds the label's value */
    struct numeral label;
};

/* From low to high. Returns how many. */
int axis_ticks(const struct axis *axis, struct tick ticks[AXIS_MOST_TICKS]);

/* The least of ... 0.5, 1, 2, 5, 10 ... that is not below a positive value. */
double axis_round_step(double least);

#endif
