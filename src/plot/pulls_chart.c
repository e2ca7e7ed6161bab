/* The pulls chart: which way each row would move two of the parameters, drawn from one point. */
#include "plot/pulls.h"
#include "plot/views.h"

#include "base/array.h"

#include <stdio.h>

enum {
    MOST_NUMBERED = 20,
    MOST_SPOKES = 12,
};

static const struct pen mean_pen = {.style = {.ink = INK_BEST, .bold = true}, .glyph = '='};
static const struct pen followed_pen = {.style = {.ink = INK_ROW, .bold = true}, .glyph = '*'};

static size_t row_stride(const struct run *run)
{
    return chart_stride(run->problem->rows, PULLS_MOST_ROWS);
}

static bool is_numbered(const struct run *run)
{
    return run->problem->rows <= MOST_NUMBERED;
}

static struct spot spot_of(const struct chart *chart, const struct frame *frame, struct pull pull)
{
    return frame_spot(frame, pull.on[chart_parameter(chart, AXIS_ACROSS)],
                      pull.on[chart_parameter(chart, AXIS_UP)]);
}

/* The frame points at the names. No pull is in the middle, and the scale moves in large stages. */
static struct frame plan(const struct chart *chart, struct area area, struct numeral names[2])
{
    const struct run *run = chart_run(chart);
    struct pull longest = {{0}};
    pulls_followed(run, &longest);
    for (size_t row = 0; row < run->problem->rows; row += row_stride(run)) {
        struct pull pull = pulls_of_row(run, row);
        for (size_t j = 0; j < run->problem->parameters; j++)
            longest.on[j] = MAX(fabs(longest.on[j]), fabs(pull.on[j]));
    }
    struct side sides[2];
    for (enum axis_direction way = AXIS_ACROSS; way <= AXIS_UP; way++) {
        double radius = longest.on[chart_parameter(chart, way)];
        double stage = axis_round_step(CLAMP(radius / 4, 1e-300, 1e300));
        radius = radius > 0 ? ceil(radius / stage) * stage : 1;
        names[way] = chart_parameter_name(chart, "-d", way);
        sides[way] = (struct side){
            {-radius, radius}, AXIS_LINEAR, names[way].text, chart_parameter_ink(chart, way)};
    }
    return frame_plan(area, chart->look, sides[AXIS_ACROSS], sides[AXIS_UP]);
}

/* Numbers that would run together read as another number, so the later becomes a plain mark. */
static void mark_row(const struct chart *chart, const struct frame *frame, size_t row,
                     struct style style)
{
    const struct run *run = chart_run(chart);
    struct spot spot = spot_of(chart, frame, pulls_of_row(run, row));
    if (!is_numbered(run)) {
        pen_dot(frame, (struct pen){.style = style, .glyph = style.bold ? 'o' : '.'}, spot);
        return;
    }
    struct numeral number = number_short((double)row + 1, 2);
    int width = text_width(number.text);
    bool apart = frame_cell(frame, (struct spot){spot.x + width - 1, spot.y}) != NULL;
    for (int i = -1; i <= width; i++) {
        const struct cell *cell = frame_cell(frame, (struct spot){spot.x + i, spot.y});
        apart &= !cell || cell->characters[0] < '0' || cell->characters[0] > '9';
    }
    if (apart)
        pen_write(frame, spot, number.text, style);
    else if (pen_has_room(frame, spot, 1, INK_QUIET))
        pen_mark(frame, spot, 'o', style);
}

static void draw_pulls(const struct chart *chart, const struct frame *frame)
{
    const struct run *run = chart_run(chart);
    size_t rows = run->problem->rows;
    struct spot origin = frame_spot(frame, 0, 0);
    for (size_t row = 0; row < rows && rows <= MOST_SPOKES; row++)
        pen_line(frame, (struct pen){.style = INK(INK_QUIET), .glyph = '.'}, origin,
                 spot_of(chart, frame, pulls_of_row(run, row)));
    for (size_t row = 0; row < rows && !is_numbered(run); row += row_stride(run))
        mark_row(chart, frame, row, INK(INK_QUIET));

    struct pull followed;
    bool following = pulls_followed(run, &followed);
    struct spot mean = spot_of(chart, frame, pulls_mean(run));
    if (following)
        pen_line(frame, followed_pen, origin, spot_of(chart, frame, followed));
    pen_line(frame, mean_pen, origin, mean);

    size_t in_use = run_machine(run)->slice.size <= PULLS_MOST_ROWS ? chart_rows_in_use(run) : 0;
    for (size_t place = 0; place < in_use; place++)
        mark_row(chart, frame, chart_row_in_use(run, place), BOLD(INK_ROW));
    for (size_t row = 0; row < rows && is_numbered(run); row++)
        mark_row(chart, frame, row, INK(INK_PLAIN));
    pen_mark(frame, origin, '+', BOLD(INK_PLAIN));
    pen_mark(frame, mean, 'M', mean_pen.style);
    if (following) {
        struct spot tip = spot_of(chart, frame, followed);
        pen_mark(frame, tip, '@', followed_pen.style);
        if (frame_cell(frame, tip) == frame_cell(frame, mean))
            pen_label(frame, tip, "M", mean_pen.style);
    }
}

static struct area write_captions(const struct chart *chart, struct area area)
{
    const struct run *run = chart_run(chart);
    struct text update = {0};
    struct text balance = {0};
    pulls_describe_update(run, &update);
    pulls_describe_balance(run, &balance);
    if (caption_has_room(area)) {
        area = caption_write(area, text_string(&update));
        area =
            caption_write(area, balance.length ? text_string(&balance)
                                               : _("each pull leads from + downhill to its mark"));
    } else {
        area = caption_write(area, text_string(balance.length ? &balance : &update));
    }
    text_free(&update);
    text_free(&balance);

    size_t size = run_machine(run)->slice.size;
    bool summed = run_recipe(run)->reduce == REDUCE_SUM && size > 1;
    struct text followed = {0};
    if (summed)
        text_format(&followed, _("followed, times %zu"), size);
    char numbers[16] = ".";
    if (is_numbered(run))
        snprintf(numbers, sizeof numbers, "1-%d", (int)run->problem->rows);
    const struct legend_entry legend[] = {
        {"M", INK_BEST, _("mean")},
        {"@", INK_ROW, summed ? text_string(&followed) : _("followed")},
        {numbers, INK_PLAIN, _("rows")},
    };
    area = caption_legend(area, legend, LENGTH(legend));
    text_free(&followed);
    return area;
}

void pulls_chart_title(const struct chart *chart, struct text *title)
{
    size_t stride = row_stride(chart_run(chart));
    if (stride > 1)
        text_format(title, _("Pulls downhill, of 1 row in %zu"), stride);
    else
        text_add(title, _("Pulls, pointing downhill from +"));
}

void pulls_chart_draw(const struct chart *chart, struct area area)
{
    struct numeral names[2];
    struct frame frame = plan(chart, write_captions(chart, area), names);
    frame_draw(&frame);
    draw_pulls(chart, &frame);
}
