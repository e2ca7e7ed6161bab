/* A surface seen from above: its contours, and shades for its height. */
#ifndef PLOT_RELIEF_H
#define PLOT_RELIEF_H

#include "plot/frame.h"

/* How the contours are spaced. */
enum relief_spacing {
    RELIEF_BOWL,       /* evenly in the root of the height, which makes a bowl's rings even */
    RELIEF_EQUAL_AREA, /* so that each band covers as much ground, which brings out shallow dips */
};

struct surface {
    double (*height)(const void *context, double x, double y); /* for a bowl, above its bottom */
    const void *context;
    enum relief_spacing spacing;
};

/* Fills a blank field, asking for one height at each corner of a cell. */
void relief_draw(const struct frame *frame, struct surface surface);

#endif
