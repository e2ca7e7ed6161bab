/* What the terminal can show, and what the user has asked for. */
#ifndef PLOT_LOOK_H
#define PLOT_LOOK_H

#include <stdbool.h>

struct look {
    bool unicode; /* line-drawing characters are fine for borders and axes */
    bool braille; /* draw the data with Braille dots, not ASCII */
    bool colour;
    bool shades; /* 256 colours */
    int digits;
};

#endif
