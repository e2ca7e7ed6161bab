/* A sweep as charts against the rate. */
#ifndef PLOT_SWEEP_CHART_H
#define PLOT_SWEEP_CHART_H

#include "plot/canvas.h"
#include "plot/look.h"
#include "study/sweep.h"

enum sweep_view {
    SWEEP_VIEW_LOSS,
    SWEEP_VIEW_DETAIL, /* how soon the good rates arrive or, if none does, the loss near the best */
};

const char *sweep_chart_title(const struct sweep *sweep, enum sweep_view view);

/* `chosen` is one of the trials, or null. Any size is safe. */
void sweep_chart_draw(const struct sweep *sweep, enum sweep_view view, const struct trial *chosen,
                      struct look look, struct area area);

/* How a grade is marked. */
const char *sweep_chart_mark(enum rating grade);
enum ink sweep_chart_ink(enum rating grade);

#endif
