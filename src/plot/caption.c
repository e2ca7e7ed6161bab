#include "plot/caption.h"

#include <string.h>

static struct area above_last_row(struct area area)
{
    return area_part(area, 0, 0, area.width, area.height - 1);
}

struct area caption_write(struct area area, const char *caption)
{
    /* What does not fit goes by whole clauses, so that no number or sentence is left half said. */
    const char *rest = NULL;
    size_t length = text_break(caption, area.width, &rest);
    for (size_t end = length; *rest && end > 1; end--) {
        if (caption[end] == ' ' && strchr(":,; ", caption[end - 1])) {
            length = end - 1;
            break;
        }
    }
    area_format(area, 0, area.height - 1, INK(INK_PLAIN), "%.*s", (int)length, caption);
    return above_last_row(area);
}

struct area caption_legend(struct area area, const struct legend_entry *entries, size_t count)
{
    int x = 0;
    for (const struct legend_entry *entry = entries; entry < entries + count; entry++) {
        if (!entry->mark)
            continue;
        if (x + text_width(entry->mark) + 1 + text_width(entry->meaning) > area.width)
            break;
        x = area_write(area, x, area.height - 1, entry->mark, BOLD(entry->ink)) + 1;
        x = area_write(area, x, area.height - 1, entry->meaning, INK(INK_QUIET)) + 2;
    }
    return above_last_row(area);
}
