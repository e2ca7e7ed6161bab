#include "picture.h"

#include "base/number.h"
#include "support/test.h"

#include <stdlib.h>

struct picture *picture_new(enum view view, const char *data, const char *runs, const char *at)
{
    struct picture *picture = calloc(1, sizeof *picture);
    ck_assert_ptr_nonnull(picture);
    struct error error = {0};
    struct settings base = settings_default();
    ck_assert(settings_set(&base, SETTING_AT, at, &error));
    if (strchr(data, '.'))
        ck_assert(settings_set(&base, SETTING_Y, "y", &error));
    picture->dataset = dataset_open(data, &base, NULL, &error);
    ck_assert_msg(picture->dataset, "%s", error.message);
    picture->chart = (struct chart){.view = view,
                                    .options = {.clock = CLOCK_UPDATES},
                                    .look = {.digits = 4},
                                    .runs = picture->runs};
    char *copy = strdup(runs);
    for (char *rest = copy; rest;) {
        struct settings settings = base;
        ck_assert_msg(settings_set_words(&settings, strsep(&rest, "|"), &error), "%s",
                      error.message);
        struct run *run = run_new(picture->dataset, &settings, TIMELINE_CHARTED, NULL, &error);
        ck_assert_msg(run && run_go_to(run, base.at, NULL, &error), "%s", error.message);
        picture->runs[picture->chart.count++] = run;
    }
    free(copy);
    return picture;
}

void picture_free(struct picture *picture)
{
    for (size_t i = 0; i < picture->chart.count; i++)
        run_free(picture->runs[i]);
    dataset_free(picture->dataset);
    canvas_free(&picture->canvas);
    text_free(&picture->text);
    free(picture);
}

const char *picture_draw(struct picture *picture, int width, int height)
{
    ck_assert(canvas_reset(&picture->canvas, width, height));
    chart_draw(&picture->chart, canvas_area(&picture->canvas));
    text_clear(&picture->text);
    chart_title(&picture->chart, &picture->text);
    text_add(&picture->text, "\n");
    canvas_to_text(&picture->canvas, &picture->text);
    return text_string(&picture->text);
}

static const struct cell *cell_at(const struct picture *picture, int x, int y)
{
    return &picture->canvas.cells[y * picture->canvas.width + x];
}

struct place picture_corner(const struct picture *picture)
{
    for (int x = 0; x < picture->canvas.width; x++)
        for (int y = 0; y + 1 < picture->canvas.height; y++) {
            if (cell_at(picture, x, y)->style.ink != INK_FRAME ||
                cell_at(picture, x, y)->characters[0] == '.')
                continue;
            /* Down the upright axis. The corner may lie under a label, which is then quiet ink. */
            while (y + 1 < picture->canvas.height &&
                   cell_at(picture, x, y + 1)->style.ink == INK_FRAME)
                y++;
            wchar_t last = cell_at(picture, x, y)->characters[0];
            bool on_level = false;
            for (int left = 0; left < x; left++)
                on_level |= cell_at(picture, left, y)->style.ink == INK_QUIET &&
                            !cell_at(picture, left, y)->style.bold &&
                            cell_at(picture, left, y)->characters[0] != ' ';
            bool is_corner = last == 0x2514 || (last == '+' && !on_level);
            return (struct place){x, is_corner ? y : y + 1};
        }
    return (struct place){-1, -1};
}

static int search(const struct picture *picture, wchar_t glyph, struct place *first,
                  struct place *last)
{
    struct place corner = picture_corner(picture);
    *first = *last = (struct place){-1, -1};
    int count = 0;
    for (int y = 0; y < corner.y; y++)
        for (int x = corner.x + 1; x < picture->canvas.width; x++)
            if (cell_at(picture, x, y)->characters[0] == glyph) {
                *last = (struct place){x, y};
                *first = count++ ? *first : *last;
            }
    return count;
}

struct place picture_find(const struct picture *picture, wchar_t glyph)
{
    struct place first, last;
    search(picture, glyph, &first, &last);
    return first;
}

struct place picture_find_last(const struct picture *picture, wchar_t glyph)
{
    struct place first, last;
    search(picture, glyph, &first, &last);
    return last;
}

int picture_count(const struct picture *picture, wchar_t glyph)
{
    struct place first, last;
    return search(picture, glyph, &first, &last);
}

/* The numbers in quiet ink in a row, before column `end`. */
static int read_numbers(const struct picture *picture, int y, int end, struct label *labels)
{
    int count = 0;
    for (int x = 0; x < end; x++) {
        char word[64] = "";
        int first = x;
        for (size_t length = 0; x < end && length + 1 < sizeof word; x++) {
            const struct cell *cell = cell_at(picture, x, y);
            if (cell->style.ink != INK_QUIET || cell->style.bold || cell->characters[0] == ' ')
                break;
            word[length++] = (char)cell->characters[0];
        }
        if (*word) {
            ck_assert_msg(number_parse(word, &labels[count].value), "label %s in\n%s", word,
                          text_string(&picture->text));
            labels[count].first = first;
            labels[count++].last = x - 1;
        }
    }
    return count;
}

int picture_labels_up(const struct picture *picture, struct label *labels)
{
    struct place corner = picture_corner(picture);
    int count = 0;
    for (int y = corner.y - 1; y >= 0; y--)
        if (read_numbers(picture, y, corner.x, &labels[count])) {
            labels[count].first = labels[count].last = y;
            count++;
        }
    return count;
}

int picture_labels_across(const struct picture *picture, struct label *labels)
{
    struct place corner = picture_corner(picture);
    if (corner.x < 0)
        return 0;
    int count = read_numbers(picture, corner.y, picture->canvas.width, labels);
    bool below = count == 0 && picture->canvas.height >= 14;
    return below ? read_numbers(picture, corner.y + 1, picture->canvas.width, labels) : count;
}

static double cell_of(const struct label *labels, int count, double value, bool log)
{
    ck_assert_int_ge(count, 2);
    struct label low = labels[0];
    struct label high = labels[count - 1];
    double share = log ? log10(value / low.value) / log10(high.value / low.value)
                       : (value - low.value) / (high.value - low.value);
    int from = (low.first + low.last + 1) / 2;
    int to = (high.first + high.last + 1) / 2;
    return from + share * (to - from);
}

void picture_check(const char *file, int line, const struct picture *picture, struct place place,
                   double x, double y)
{
    struct label labels[PICTURE_MOST_LABELS] = {0};
    bool log = picture->chart.view == VIEW_LOSS && !picture->chart.options.linear;
    double column = cell_of(labels, picture_labels_across(picture, labels), x, false);
    double row = cell_of(labels, picture_labels_up(picture, labels), y, log);
    /* A label at the right edge is pushed a column in. */
    ck_assert_msg(fabs(column - place.x) <= 1.5 && fabs(row - place.y) <= 0.75,
                  "%s:%d: %g, %g is at column %.1f, row %.1f, not %d, %d, in\n%s", file, line, x, y,
                  column, row, place.x, place.y, text_string(&picture->text));
}
