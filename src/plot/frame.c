#include "plot/frame.h"

#include "base/array.h"

#include <string.h>

enum {
    LEAST_COLUMNS = 6,
    LEAST_ROWS = 2,
    SHORT_NAME = 3,
    CORNER_NAME = 7,
    ROOMY_ROWS = 14, /* in a lower area, the labels share a row with the axis to save one */
};

struct strokes {
    wchar_t upright, level, corner, left_tick, bottom_tick;
};

static const struct strokes ascii = {'|', '-', '+', '+', '+'};
static const struct strokes lines = {0x2502, 0x2500, 0x2514, 0x2524, 0x252c};

bool frame_is_roomy(struct area area)
{
    return area.height >= ROOMY_ROWS;
}

/* A name too long to stand among the labels gets a row above them, if one can be spared. */
static bool is_named_above(struct area area, struct side up)
{
    return up.name && frame_is_roomy(area) && text_width(up.name) > SHORT_NAME;
}

/* Where the labels are on the axis, its name stands before them, or is left out if it is long. */
static bool is_named_in_corner(struct area area, struct side across)
{
    return across.name && !frame_is_roomy(area) && text_width(across.name) <= CORNER_NAME;
}

struct frame frame_plan(struct area area, struct look look, struct side across, struct side up)
{
    struct frame frame = {.area = area, .look = look, .across = across, .up = up};
    int top = is_named_above(area, up);
    int rows = area.height - top - 1 - frame_is_roomy(area);
    frame.y = axis_covering(up.extent, up.kind, AXIS_UP, MAX(rows, LEAST_ROWS));

    struct tick ticks[AXIS_MOST_TICKS];
    int margin = MAX(4, is_named_in_corner(area, across) ? text_width(across.name) - 1 : 0);
    if (up.name && !top && text_width(up.name) <= CORNER_NAME)
        margin = MAX(margin, text_width(up.name));
    for (int i = axis_ticks(&frame.y, ticks); i-- > 0;)
        margin = MAX(margin, (int)strlen(ticks[i].label.text));
    int columns = area.width - margin - 2;
    frame.x = axis_covering(across.extent, across.kind, AXIS_ACROSS, MAX(columns, LEAST_COLUMNS));
    if (columns >= LEAST_COLUMNS && rows >= LEAST_ROWS)
        frame.field = area_part(area, margin + 2, top, columns, rows);
    return frame;
}

static void draw_upright_axis(const struct frame *frame, const struct strokes *strokes)
{
    struct area area = frame->area;
    int x = frame->field.left - area.left - 1;
    int top = frame->field.top - area.top;
    int bottom = top + frame->field.height - 1;
    for (int y = top; y <= bottom; y++)
        area_put(area, x, y, strokes->upright, INK(INK_FRAME));

    struct tick ticks[AXIS_MOST_TICKS];
    int name_row = top;
    for (int i = axis_ticks(&frame->y, ticks); i-- > 0;) {
        int y = bottom - ticks[i].cell;
        bool broken = frame->y.kind == AXIS_LOG_ZERO && i == 0;
        area_put(area, x, y, broken ? '~' : strokes->left_tick, INK(INK_FRAME));
        area_write_right(area, x - 1, y, ticks[i].label.text, INK(INK_QUIET));
        name_row += y == name_row;
    }
    if (is_named_above(area, frame->up))
        area_write(area, 0, 0, frame->up.name, BOLD(frame->up.ink));
    else if (frame->up.name && text_width(frame->up.name) < x && name_row <= bottom)
        area_write(area, 0, name_row, frame->up.name, BOLD(frame->up.ink));
}

/* The blanks keep the axis from reading as a minus sign. */
static void write_spaced(struct area area, int x, int y, const char *string, struct style style)
{
    area_format(area, x - 1, y, style, " %s ", string);
}

/* Returns the first column that is left for the labels. */
static int name_level_axis(const struct frame *frame, int y)
{
    struct area area = frame->area;
    const char *name = frame->across.name;
    if (is_named_in_corner(area, frame->across))
        return area_format(area, 0, y, BOLD(frame->across.ink), "%s ", name);
    if (name && frame_is_roomy(area) && text_width(name) < frame->field.width / 2)
        write_spaced(area, area.width - text_width(name), y, name, BOLD(frame->across.ink));
    return 0;
}

static void draw_level_axis(const struct frame *frame, const struct strokes *strokes)
{
    struct area area = frame->area;
    int left = frame->field.left - area.left;
    int y = frame->field.top - area.top + frame->field.height;
    area_put(area, left - 1, y, strokes->corner, INK(INK_FRAME));
    for (int x = left; x < area.width; x++)
        area_put(area, x, y, strokes->level, INK(INK_FRAME));

    struct tick ticks[AXIS_MOST_TICKS];
    int count = axis_ticks(&frame->x, ticks);
    for (int i = 0; i < count && frame_is_roomy(area); i++)
        area_put(area, left + ticks[i].cell, y, strokes->bottom_tick, INK(INK_FRAME));
    int free_from = name_level_axis(frame, y);
    for (int i = 0; i < count; i++) {
        int width = (int)strlen(ticks[i].label.text);
        int x = left + ticks[i].cell;
        int start = MIN(MAX(x - width / 2, free_from), area.width - width);
        if (start < free_from || start > x || start + width <= x)
            continue;
        write_spaced(area, start, y + frame_is_roomy(area), ticks[i].label.text, INK(INK_QUIET));
        free_from = start + width + 2;
    }
}

void frame_draw(const struct frame *frame)
{
    if (!frame->field.width)
        return;
    const struct strokes *strokes = frame->look.unicode ? &lines : &ascii;
    draw_upright_axis(frame, strokes);
    draw_level_axis(frame, strokes);
}

struct spot frame_spot(const struct frame *frame, double x, double y)
{
    return (struct spot){axis_place(&frame->x, x), axis_place(&frame->y, y)};
}

struct cell *frame_cell(const struct frame *frame, struct spot spot)
{
    struct area field = frame->field;
    if (!(spot.x > -0.5 && spot.x < field.width - 0.5 && spot.y > -0.5 &&
          spot.y < field.height - 0.5))
        return NULL;
    return area_cell(field, (int)(spot.x + 0.5), field.height - 1 - (int)(spot.y + 0.5));
}

struct spot frame_pin(const struct frame *frame, struct spot spot)
{
    return (struct spot){fmax(0, fmin(spot.x, frame->field.width - 1)),
                         fmax(0, fmin(spot.y, frame->field.height - 1))};
}
