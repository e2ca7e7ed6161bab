/* What each ink and shade looks like, as terminal colour numbers. */
#ifndef PLOT_PALETTE_H
#define PLOT_PALETTE_H

#include "plot/canvas.h"

enum { PALETTE_DEFAULT = -1 }; /* the terminal's own foreground or background */

struct colours {
    short foreground, background;
};

/* For a terminal with 8 or with 256 colours. The inks read on dark and on light paper. */
struct colours palette_colours(enum ink ink, int shade, bool rich);

#endif
