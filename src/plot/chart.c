#include "plot/chart.h"

#include "plot/views.h"

void chart_title(const struct chart *chart, struct text *title)
{
    loss_chart_title(chart, title);
}

void chart_draw(const struct chart *chart, struct area area)
{
    area_fill(area, ' ', INK(INK_PLAIN));
    loss_chart_draw(chart, area);
}

void chart_move_cursor(struct chart *chart, int width, int height, int right, int up)
{
    (void)chart, (void)width, (void)height, (void)right, (void)up;
}

wchar_t chart_run_glyph(size_t index)
{
    static const char glyphs[COMPARISON_MOST] = {'#', 'o', '+', 'x'};
    return glyphs[index % COMPARISON_MOST];
}

enum ink chart_run_ink(size_t index)
{
    return (enum ink)(INK_RUN_1 + index % COMPARISON_MOST);
}

struct pen chart_run_pen(const struct chart *chart, size_t index)
{
    return (struct pen){.style = INK(chart_run_ink(index)),
                        .glyph = chart_run_glyph(index),
                        .turn = (int)index,
                        .turns = (int)chart->count};
}

bool chart_has_run_away(const struct run *run)
{
    return run_history(run)->tally.runaway != HISTORY_NEVER;
}
