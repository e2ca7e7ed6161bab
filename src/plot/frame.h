/* A frame: two labelled axes and the field between them, on which plot/pen.h draws.

       struct frame frame = frame_plan(area, look, across, up);
       frame_draw(&frame);
       pen_mark(&frame, frame_spot(&frame, x, y), '*', BOLD(INK_LOSS));  */
#ifndef PLOT_FRAME_H
#define PLOT_FRAME_H

#include "plot/axis.h"
#include "plot/canvas.h"
#include "plot/look.h"

/* What one axis has to show. */
struct side {
    struct extent extent;
    enum axis_kind kind;
    const char *name; /* or null; a low chart has room for only a short one */
    enum ink ink;     /* of the name */
};

struct frame {
    struct area area;
    struct area field; /* empty if the area is too small for a chart; drawing is then harmless */
    struct look look;
    struct side across, up;
    struct axis x, y;
};

/* A place in the field, in cells right and up from the middle of its bottom left cell. */
struct spot {
    double x, y;
};

/* Whether an area is high enough to spare a row for words that a chart could do without. */
bool frame_is_roomy(struct area area);

/* Works out the layout, and draws nothing. The names must outlive the frame. */
struct frame frame_plan(struct area area, struct look look, struct side across, struct side up);

void frame_draw(const struct frame *frame);

struct spot frame_spot(const struct frame *frame, double x, double y);

/* Null outside the field. */
struct cell *frame_cell(const struct frame *frame, struct spot spot);

/* The nearest spot that is in the field. */
struct spot frame_pin(const struct frame *frame, struct spot spot);

#endif
