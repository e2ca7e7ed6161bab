/* Draws a chart for a test, and reads it back as a person would: by its marks and its labels. */
#ifndef TESTS_PLOT_PICTURE_H
#define TESTS_PLOT_PICTURE_H

#include "plot/chart.h"

struct picture {
    struct dataset *dataset;
    struct run *runs[COMPARISON_MOST];
    struct chart chart;
    struct canvas canvas;
    struct text text;
};

/* `runs` holds each run's settings, as in "method=bgd|rate=0.1 seed=2"; `at` is as for --at.
   A file's column y is the one predicted. */
struct picture *picture_new(enum view view, const char *data, const char *runs, const char *at);
void picture_free(struct picture *picture);

/* Returns the title and then the chart, a line for each row. It lasts until the next drawing. */
const char *picture_draw(struct picture *picture, int width, int height);

struct place {
    int x, y;
};

/* The first and the last such character between the axes, in reading order; x is -1 if none. */
struct place picture_find(const struct picture *picture, wchar_t glyph);
struct place picture_find_last(const struct picture *picture, wchar_t glyph);
int picture_count(const struct picture *picture, wchar_t glyph);

/* The corner where the axes meet; x is -1 if none are drawn. */
struct place picture_corner(const struct picture *picture);

/* A number on an axis, and the rows or columns that it covers. */
struct label {
    double value;
    int first, last;
};

enum { PICTURE_MOST_LABELS = 64 };

/* From the bottom up, and from the left. They return how many. */
int picture_labels_up(const struct picture *picture, struct label *labels);
int picture_labels_across(const struct picture *picture, struct label *labels);

/* Fails unless, going by the outermost labels, a place is within a cell of this point. */
#define assert_at(picture, place, x, y) picture_check(__FILE__, __LINE__, picture, place, x, y)
void picture_check(const char *file, int line, const struct picture *picture, struct place place,
                   double x, double y);

#endif
