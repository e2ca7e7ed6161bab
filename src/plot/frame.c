#include "plot/frame.h"

#include "base/array.h"

#include <string.h>

enum {
    LEAST_COLUMNS = 6,
    LEAST_ROWS = 2,
    ROOMY_ROWS = 14, /* in a lower area, the labels share a row with the axis to save one */
};

struct strokes {
    wchar_t upright, level, corner, left_tick, bottom_tick;
};

static const struct strokes ascii = {'|', '-', '+', '+', '+'};
static const struct strokes lines = {0x2502, 0x2500, 0x2514, 0x2524, 0x252c};

static bool is_roomy(struct area area)
{
    return area.height >= ROOMY_ROWS;
}

/* A name too long to stand among the labels gets a row above them, if one can be spared. */
static bool is_named_above(struct area area, struct side up)
{
    return up.name && is_roomy(area) && text_width(up.name) > 3;
}

struct frame frame_plan(struct area area, struct look look, struct side across, struct side up)
{
    struct frame frame = {.area = area, .look = look, .across = across, .up = up};
    int top = is_named_above(area, up);
    int rows = area.height - top - 1 - is_roomy(area);
    frame.y = axis_covering(up.extent, up.kind, AXIS_UP, MAX(rows, LEAST_ROWS));

    struct tick ticks[AXIS_MOST_TICKS];
    int margin = 4;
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

static void draw_level_axis(const struct frame *frame, const struct strokes *strokes)
{
    struct area area = frame->area;
    int left = frame->field.left - area.left;
    int y = frame->field.top - area.top + frame->field.height;
    int label_row = y + is_roomy(area);
    area_put(area, left - 1, y, strokes->corner, INK(INK_FRAME));
    for (int x = left; x < area.width; x++)
        area_put(area, x, y, strokes->level, INK(INK_FRAME));

    struct tick ticks[AXIS_MOST_TICKS];
    int count = axis_ticks(&frame->x, ticks);
    int free_from = 0;
    for (int i = 0; i < count; i++) {
        int x = left + ticks[i].cell;
        int width = (int)strlen(ticks[i].label.text);
        int start = MIN(x - width / 2, area.width - width);
        if (is_roomy(area))
            area_put(area, x, y, strokes->bottom_tick, INK(INK_FRAME));
        if (start < free_from)
            continue;
        write_spaced(area, start, label_row, ticks[i].label.text, INK(INK_QUIET));
        free_from = start + width + 1;
    }
}

/* Under the labels' far end there is no row to spare, so the name stands on the axis or, where
   the labels are there, in the corner before them. */
static void name_level_axis(const struct frame *frame)
{
    struct area area = frame->area;
    const char *name = frame->across.name;
    int y = frame->field.top - area.top + frame->field.height;
    int width = text_width(name);
    if (is_roomy(area) && width < frame->field.width / 2) {
        write_spaced(area, area.width - width, y, name, BOLD(frame->across.ink));
        return;
    }
    int blank = 0;
    while (blank < area.width && area_cell(area, blank, y)->characters[0] == ' ')
        blank++;
    if (width < blank)
        area_write(area, 0, y, name, BOLD(frame->across.ink));
}

void frame_draw(const struct frame *frame)
{
    if (!frame->field.width)
        return;
    const struct strokes *strokes = frame->look.unicode ? &lines : &ascii;
    draw_upright_axis(frame, strokes);
    draw_level_axis(frame, strokes);
    if (frame->across.name)
        name_level_axis(frame);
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

struct area frame_caption(struct area area, int rows, const char *caption)
{
    rows = MIN(rows, area.height);
    area_wrap(area_part(area, 0, area.height - rows, area.width, rows), 0, caption, INK(INK_PLAIN));
    return area_part(area, 0, 0, area.width, area.height - rows);
}
