#include "plot/pen.h"

#include "base/array.h"

enum { BRAILLE_BLANK = 0x2800, DOTS_ACROSS = 2, DOTS_UP = 4 };

static bool is_braille(wchar_t character)
{
    return (character & ~0xff) == BRAILLE_BLANK;
}

static int column_of(struct spot spot)
{
    return (int)(spot.x + 0.5);
}

static int row_of(const struct frame *frame, struct spot spot)
{
    return frame->field.height - 1 - (int)(spot.y + 0.5);
}

/* The blanks within a label are inked, and so are not free. */
static bool is_free(const struct cell *cell)
{
    return cell->characters[0] == ' ' && cell->style.ink == INK_PLAIN;
}

/* Which of a cell's equal parts a coordinate is in. */
static int part_of_cell(double place, int parts)
{
    return (int)((place + 0.5) * parts) % parts;
}

static wchar_t braille_dot(struct spot spot)
{
    static const wchar_t bits[DOTS_ACROSS][DOTS_UP] = {{0x40, 0x04, 0x02, 0x01},
                                                       {0x80, 0x20, 0x10, 0x08}};
    return BRAILLE_BLANK | bits[part_of_cell(spot.x, DOTS_ACROSS)][part_of_cell(spot.y, DOTS_UP)];
}

static wchar_t glyph_at_height(struct spot spot)
{
    static const char glyphs[] = "__..---'''";
    return glyphs[part_of_cell(spot.y, (int)sizeof glyphs - 1)];
}

static void touch(const struct frame *frame, struct pen pen, struct spot spot, wchar_t glyph)
{
    struct cell *cell = frame_cell(frame, spot);
    if (!cell)
        return;
    wchar_t old = cell->characters[0];
    bool own = cell->style.ink == pen.style.ink;
    bool rival = !own && cell->style.ink >= INK_RUN_1 && pen.turns;
    if (frame->look.braille && is_braille(old) && own) {
        cell->characters[0] |= braille_dot(spot);
        return;
    }
    if (!is_free(cell) && cell->style.ink != INK_QUIET &&
        (pen.behind || (rival && column_of(spot) % pen.turns != pen.turn)))
        return;
    if (frame->look.braille)
        pen_mark(frame, spot, braille_dot(spot), pen.style);
    else
        pen_mark(frame, spot,
                 pen.glyph ? pen.glyph
                 : glyph   ? glyph
                           : glyph_at_height(spot),
                 pen.style);
}

void pen_dot(const struct frame *frame, struct pen pen, struct spot spot)
{
    touch(frame, pen, spot, 0);
}

static bool inks_at(enum stroke stroke, bool braille, int step)
{
    if (stroke == STROKE_DASHED && braille)
        return step % 4 < 2;
    return stroke == STROKE_SOLID || step % (braille ? 3 : 2) == 0;
}

static struct spot transposed(struct spot spot)
{
    return (struct spot){spot.y, spot.x};
}

/* A line is drawn where it crosses the middle of a column of cells or dots or, if it is steep, of
   a row. So a curve is one character thick however many short pieces it is made of. */
void pen_line(const struct frame *frame, struct pen pen, struct spot from, struct spot to)
{
    double rise = (to.y - from.y) / (to.x - from.x);
    if (isnan(rise))
        return;
    bool braille = frame->look.braille;
    bool steep = fabs(rise) > (braille ? 0.5 : 0.8);
    wchar_t glyph = !steep ? 0 : fabs(rise) > 2.5 ? '|' : rise > 0 ? '/' : '\\';
    int parts = !braille ? 1 : steep ? DOTS_UP : DOTS_ACROSS;
    int length = parts * (steep ? frame->field.height : frame->field.width);
    if (steep) {
        from = transposed(from);
        to = transposed(to);
        rise = 1 / rise;
    }
    /* Measuring from the nearer end keeps the line true when the other is far outside. */
    struct spot near = fabs(from.x) < fabs(to.x) ? from : to;
    double first = ceil((MIN(from.x, to.x) + 0.5) * parts - 0.5);
    double last = floor((MAX(from.x, to.x) + 0.5) * parts - 0.5);
    for (int i = (int)CLAMP(first, 0, length); i < length && i <= last; i++) {
        double x = (i + 0.5) / parts - 0.5;
        struct spot spot = {x, near.y + (x - near.x) * rise};
        if (inks_at(pen.stroke, braille, i))
            touch(frame, pen, steep ? transposed(spot) : spot, glyph);
    }
}

void pen_mark(const struct frame *frame, struct spot spot, wchar_t glyph, struct style style)
{
    struct cell *cell = frame_cell(frame, spot);
    if (!cell)
        return;
    style.shade = cell->style.shade;
    area_put(frame->field, column_of(spot), row_of(frame, spot), glyph, style);
}

void pen_write(const struct frame *frame, struct spot spot, const char *string, struct style style)
{
    if (!frame_cell(frame, spot) ||
        !frame_cell(frame, (struct spot){spot.x + text_width(string) - 1, spot.y}))
        return;
    while (*string) {
        wchar_t character = text_next(&string);
        pen_mark(frame, spot, character, style);
        spot.x += text_character_width(character);
    }
}

bool pen_has_room(const struct frame *frame, struct spot spot, int width, enum ink ink)
{
    for (int i = 0; i < width; i++) {
        const struct cell *cell = frame_cell(frame, (struct spot){spot.x + i, spot.y});
        if (!cell || (!is_free(cell) && cell->style.ink != ink))
            return false;
    }
    return true;
}

bool pen_label(const struct frame *frame, struct spot spot, const char *string, struct style style)
{
    int width = text_width(string);
    const struct spot shifts[] = {{2, 0},  {-width - 1, 0}, {0, 1},
                                  {0, -1}, {1 - width, 1},  {1 - width, -1}};
    for (size_t i = 0; i < LENGTH(shifts); i++) {
        struct spot start = {spot.x + shifts[i].x, spot.y + shifts[i].y};
        if (pen_has_room(frame, start, width, INK_QUIET)) {
            pen_write(frame, start, string, style);
            return true;
        }
    }
    return false;
}
