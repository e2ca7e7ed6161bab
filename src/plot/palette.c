#include "plot/palette.h"

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN };

static const struct {
    short basic, rich;
} inks[INK_COUNT] = {
    [INK_PLAIN] = {PALETTE_DEFAULT, PALETTE_DEFAULT},
    [INK_QUIET] = {PALETTE_DEFAULT, 244},
    [INK_FRAME] = {PALETTE_DEFAULT, 243},
    [INK_A] = {CYAN, 32},
    [INK_B] = {MAGENTA, 169},
    [INK_ROW] = {YELLOW, 172},
    [INK_LOSS] = {BLUE, 99},
    [INK_BEST] = {GREEN, 35},
    [INK_WRONG] = {RED, 196},
    [INK_RUN_1] = {BLUE, 99},
    [INK_RUN_2] = {YELLOW, 172},
    [INK_RUN_3] = {CYAN, 37},
    [INK_RUN_4] = {RED, 167},
};

struct colours palette_colours(enum ink ink, int shade, bool rich)
{
    return (struct colours){rich ? inks[ink].rich : inks[ink].basic,
                            (short)(rich && shade ? 232 + shade : PALETTE_DEFAULT)};
}
