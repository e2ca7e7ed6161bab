/* The four charts of a run, or of several runs laid over each other. A chart is a pure function
   of the runs' positions and these options. */
#ifndef PLOT_CHART_H
#define PLOT_CHART_H

#include "plot/canvas.h"
#include "plot/look.h"
#include "study/comparison.h"

enum { CHART_ZOOM_LEAST = -6, CHART_ZOOM_MOST = 24 };

struct chart_options {
    bool linear;      /* loss: a linear scale, not a logarithmic one */
    bool batch_loss;  /* loss: each update's own loss too */
    enum clock clock; /* loss: what runs along the bottom */
    int zoom;         /* map: each step halves the view, closing in on the optimum */
    size_t pair[2];   /* map and pulls: the parameters across and up */
    bool has_cursor;  /* map: a cursor at `cursor`; fit: its line */
    double cursor[2];
    bool hides_answers; /* fit: no caption gives a quiz's prediction away */
};

struct chart {
    enum view view;
    struct chart_options options;
    struct look look;
    struct run *const *runs; /* charted runs on one data set */
    size_t count;            /* more than one in a comparison */
    size_t chosen;           /* the run whose landscape, rows and pulls are shown */
};

/* A title of up to about 34 columns, for the panel's border. */
void chart_title(const struct chart *chart, struct text *title);

/* One or two sentences on what a chart's marks mean, for the help screen. */
const char *chart_key(enum view view);

/* Fills the area with axes, labels, data and the chart's own caption. Any size is safe. */
void chart_draw(const struct chart *chart, struct area area);

/* Moves the map's cursor by whole cells of a map drawn in an area of this size, to a point with
   few digits. */
void chart_move_cursor(struct chart *chart, int width, int height, int right, int up);

/* How run `index` of a comparison is marked, in charts and in their legend. */
wchar_t chart_run_glyph(size_t index);
enum ink chart_run_ink(size_t index);

#endif
