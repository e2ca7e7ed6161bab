/* What each of the four charts provides, and what they share. Only src/plot includes this. */
#ifndef PLOT_VIEWS_H
#define PLOT_VIEWS_H

#include "plot/chart.h"
#include "plot/pen.h"

void loss_chart_title(const struct chart *chart, struct text *title);
void loss_chart_draw(const struct chart *chart, struct area area);

static inline const struct run *chart_run(const struct chart *chart)
{
    return chart->runs[chart->chosen];
}

static inline bool chart_is_overlaid(const struct chart *chart)
{
    return chart->count > 1;
}

/* The pen for a run that is laid over others. */
struct pen chart_run_pen(const struct chart *chart, size_t index);

/* Whether a run's loss has run away. It must then not decide the scale for other runs. */
bool chart_has_run_away(const struct run *run);

#endif
