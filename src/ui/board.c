#include "ui/board.h"

#include "base/array.h"
#include "teach/names.h"
#include "teach/scoreboard.h"
#include "ui/frame.h"

void board_run_name(const struct comparison *comparison, size_t index, struct text *name)
{
    text_clear(name);
    text_format(name, "%lc ", (wint_t)chart_run_glyph(index));
    names_compared_run(comparison, index, name);
}

void board_draw_legend(const struct comparison *comparison, struct area area)
{
    struct text name = {0};
    int end = area.width;
    for (size_t i = 0; i < comparison->count; i++) {
        board_run_name(comparison, i, &name);
        end -= text_width(text_string(&name)) + 2;
    }
    for (size_t i = 0; i < comparison->count && end >= 0; i++) {
        board_run_name(comparison, i, &name);
        end = area_format(area, end, 0, BOLD(chart_run_ink(i)), " %s ", text_string(&name));
    }
    text_free(&name);
}

static int score_width(const struct comparison *comparison, enum score score, int digits)
{
    int width = text_width(scoreboard_label(comparison, score));
    for (size_t i = 0; i < comparison->count; i++)
        width = MAX(width, text_width(scoreboard_value(comparison, i, score, digits).text));
    return width + 2;
}

void board_draw(const struct comparison *comparison, int digits, struct area area)
{
    /* What a narrow window gives up first comes last. */
    static const enum score by_importance[SCORE_COUNT] = {
        SCORE_EXCESS,  SCORE_NEAR_UPDATES, SCORE_NEAR_ROWS, SCORE_UPHILL,
        SCORE_UPDATES, SCORE_LOSS,         SCORE_ROWS};
    struct text name = {0};
    int names = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        board_run_name(comparison, i, &name);
        names = MAX(names, text_width(text_string(&name)) + 1);
    }
    names = MIN(names, area.width * 3 / 10);
    int widths[SCORE_COUNT] = {0};
    for (int k = 0, used = names; k < SCORE_COUNT; k++) {
        enum score score = by_importance[k];
        bool apt = (score != SCORE_NEAR_UPDATES && score != SCORE_NEAR_ROWS) ||
                   scoreboard_has_exact_best(comparison);
        int width = score_width(comparison, score, digits);
        widths[score] = apt && used + width < area.width ? width : 0;
        used += widths[score];
    }
    for (size_t i = 0; i < comparison->count; i++) {
        board_run_name(comparison, i, &name);
        frame_clipped(area, 1, (int)i + 1, names - 1, text_string(&name), BOLD(chart_run_ink(i)));
    }
    for (int score = 0, end = names; score < SCORE_COUNT; score++) {
        if (widths[score] == 0)
            continue;
        end += widths[score];
        const char *label = scoreboard_label(comparison, (enum score)score);
        area_format(area, end - text_width(label) - 1, 0, INK(INK_QUIET), " %s ", label);
        for (size_t i = 0; i < comparison->count; i++)
            area_write_right(area, end, (int)i + 1,
                             scoreboard_value(comparison, i, (enum score)score, digits).text,
                             INK(INK_PLAIN));
    }
    text_free(&name);
}

void board_write(const struct comparison *comparison, int digits, struct text *text)
{
    /* Text has no right edge, so every column fits. */
    struct canvas canvas = {0};
    canvas_reset(&canvas, 300, (int)comparison->count + 1);
    board_draw(comparison, digits, canvas_area(&canvas));
    canvas_to_text(&canvas, text);
    canvas_free(&canvas);
    text_add(text, "\n");
    scoreboard_conclusion(comparison, text);
}
