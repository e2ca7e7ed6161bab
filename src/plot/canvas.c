#include "plot/canvas.h"

#include "base/array.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool canvas_reset(struct canvas *canvas, int width, int height)
{
    if (width != canvas->width || height != canvas->height) {
        canvas_free(canvas);
        canvas->cells = calloc((size_t)width * (size_t)height + 1, sizeof(struct cell));
        if (!canvas->cells)
            return false;
        canvas->width = width;
        canvas->height = height;
    }
    for (int i = 0; i < width * height; i++)
        canvas->cells[i] = (struct cell){.characters = {' '}};
    return true;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

struct area canvas_area(struct canvas *canvas)
{
    return (struct area){canvas, 0, 0, canvas->width, canvas->height};
}

void canvas_to_text(const struct canvas *canvas, struct text *text)
{
    for (int y = 0; y < canvas->height; y++) {
        const struct cell *row = canvas->cells + (ptrdiff_t)y * canvas->width;
        int end = canvas->width;
        while (end > 0 && row[end - 1].characters[0] == ' ')
            end--;
        for (int x = 0; x < end; x++)
            text_format(text, "%ls", row[x].characters);
        text_add(text, "\n");
    }
}

struct area area_part(struct area area, int x, int y, int width, int height)
{
    int left = CLAMP(x, 0, area.width);
    int top = CLAMP(y, 0, area.height);
    return (struct area){area.canvas, area.left + left, area.top + top,
                         CLAMP(x + width, left, area.width) - left,
                         CLAMP(y + height, top, area.height) - top};
}

struct cell *area_cell(struct area area, int x, int y)
{
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return NULL;
    return &area.canvas->cells[(area.top + y) * area.canvas->width + area.left + x];
}

/* Overwriting either half of a wide character blanks the other. */
static void overwrite(struct area area, int x, struct cell *cell, struct cell with)
{
    if (!cell->characters[0] && area.left + x > 0 && with.characters[0])
        cell[-1] = (struct cell){{' '}, cell[-1].style};
    if (area.left + x + 1 < area.canvas->width && !cell[1].characters[0])
        cell[1].characters[0] = ' ';
    *cell = with;
}

void area_put(struct area area, int x, int y, wchar_t character, struct style style)
{
    struct cell *cell = area_cell(area, x, y);
    if (!cell)
        return;
    bool wide = text_character_width(character) == 2;
    bool fits = !wide || x + 1 < area.width;
    overwrite(area, x, cell, (struct cell){{fits ? character : ' '}, style});
    if (wide && fits)
        overwrite(area, x + 1, cell + 1, (struct cell){{0}, style});
}

void area_fill(struct area area, wchar_t character, struct style style)
{
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            area_put(area, x, y, character, style);
}

static int write_bytes(struct area area, int x, int y, const char *string, size_t length,
                       struct style style)
{
    struct cell *last = NULL;
    for (const char *end = string + length; string < end;) {
        wchar_t character = text_next(&string);
        character = character < ' ' || (character >= 0x7f && character <= 0x9f) ? '?' : character;
        int width = text_character_width(character);
        if (width > 0) {
            area_put(area, x, y, character, style);
            last = area_cell(area, x, y);
        } else if (last && wcslen(last->characters) + 1 < CELL_CHARACTERS) {
            last->characters[wcslen(last->characters)] = character;
        }
        x += width;
    }
    return x;
}

int area_write(struct area area, int x, int y, const char *string, struct style style)
{
    return write_bytes(area, x, y, string, strlen(string), style);
}

int area_format(struct area area, int x, int y, struct style style, const char *format, ...)
{
    char line[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    return area_write(area, x, y, line, style);
}

int area_write_right(struct area area, int end, int y, const char *string, struct style style)
{
    int start = end - text_width(string);
    area_write(area, start, y, string, style);
    return start;
}

int area_wrap(struct area area, int y, const char *string, struct style style)
{
    while (*string) {
        const char *line = string;
        size_t length = text_break(line, area.width, &string);
        write_bytes(area, 0, y++, line, length, style);
    }
    return y;
}
