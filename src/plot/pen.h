/* Lines, dots, marks and labels in a frame's field, in ASCII or in Braille. All is clipped to the
   field, keeps the shade under it, and ignores a spot that is not a number. */
#ifndef PLOT_PEN_H
#define PLOT_PEN_H

#include "plot/frame.h"

enum stroke { STROKE_SOLID, STROKE_DASHED, STROKE_DOTTED };

struct pen {
    struct style style;
    wchar_t glyph; /* in ASCII; with 0, each character follows the line's height and slope */
    enum stroke stroke;
    bool behind; /* it leaves alone what is already drawn, unless in quiet ink */
    /* Pens that share `turns` take the columns in turn where they meet, so that none is hidden. */
    int turn, turns;
};

void pen_line(const struct frame *frame, struct pen pen, struct spot from, struct spot to);

/* The smallest thing that the pen can draw. */
void pen_dot(const struct frame *frame, struct pen pen, struct spot spot);

/* A character, in Braille mode too. */
void pen_mark(const struct frame *frame, struct spot spot, wchar_t glyph, struct style style);

/* Writes from a spot rightwards. Unless the whole text fits in the field it writes nothing. */
void pen_write(const struct frame *frame, struct spot spot, const char *string, struct style style);

/* Whether `width` cells from a spot rightwards are in the field, and blank or drawn in `ink`. */
bool pen_has_room(const struct frame *frame, struct spot spot, int width, enum ink ink);

/* Writes beside a spot, where only quiet ink is in the way. False if there is no such place. */
bool pen_label(const struct frame *frame, struct spot spot, const char *string, struct style style);

#endif
