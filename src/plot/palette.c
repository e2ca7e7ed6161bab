#include "plot/palette.h"

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN };

/* `rich` is a middle tone, which reads on black and on white. `shaded` is a light one, for the
   shades, which are dark on any paper. */
static const struct {
    short basic, rich, shaded;
} inks[INK_COUNT] = {
    [INK_PLAIN] = {PALETTE_DEFAULT, PALETTE_DEFAULT, 231},
    [INK_QUIET] = {PALETTE_DEFAULT, 244, 244},
    [INK_FRAME] = {PALETTE_DEFAULT, 243, 250},
    [INK_A] = {CYAN, 32, 123},
    [INK_B] = {MAGENTA, 169, 218},
    [INK_ROW] = {YELLOW, 172, 220},
    [INK_LOSS] = {BLUE, 99, 219},
    [INK_BEST] = {GREEN, 35, 120},
    [INK_WRONG] = {RED, 196, 210},
    [INK_RUN_1] = {BLUE, 99, 183},
    [INK_RUN_2] = {YELLOW, 172, 220},
    [INK_RUN_3] = {CYAN, 31, 87},
    [INK_RUN_4] = {RED, 167, 210},
};

/* Like a sea chart: the deeper, the darker. Quiet ink stays close to the ground under it. */
static const struct colours shades[SHADE_COUNT] = {{61, 17}, {62, 18},  {69, 19},
                                                   {74, 25}, {117, 31}, {153, 67}};

struct colours palette_colours(enum ink ink, int shade, bool rich)
{
    if (!rich)
        return (struct colours){inks[ink].basic, PALETTE_DEFAULT};
    if (!shade)
        return (struct colours){inks[ink].rich, PALETTE_DEFAULT};
    struct colours colours = shades[shade - 1];
    if (ink != INK_QUIET)
        colours.foreground = inks[ink].shaded;
    return colours;
}
