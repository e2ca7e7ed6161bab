/* The figures are from a NumPy loop over houses with np.random.seed(1), and np.polyfit. */
#include "picture.h"

#include "support/scratch.h"
#include "support/test.h"

static struct place in_column(const struct picture *picture, int x, enum ink ink)
{
    for (int y = 0; y < picture_corner(picture).y; y++)
        if (picture->canvas.cells[y * picture->canvas.width + x].style.ink == ink)
            return (struct place){x, y};
    return (struct place){-1, -1};
}

TEST(rows_lines_and_the_error_are_in_real_units)
{
    struct picture *picture = picture_new(VIEW_FIT, "houses", "", "4");
    const char *text = picture_draw(picture, 78, 40);
    assert_contains(text, "Fit: price against area");
    assert_contains(text, "price = 13.35*area + 1509");
    ck_assert_int_eq(picture_count(picture, 'o'), 7);
    assert_at(picture, picture_find(picture, 'o'), 100, 4839);
    assert_at(picture, picture_find_last(picture, 'o'), 30, 1100);

    struct place row = picture_find(picture, '@');
    struct place line = in_column(picture, row.x, INK_LOSS);
    assert_at(picture, row, 88, 3495);
    assert_at(picture, line, 88, 13.349 * 88 + 1509.3);
    ck_assert_int_eq(picture_count(picture, '|'), line.y - row.y - 1);

    int x = picture_find(picture, 'o').x;
    x -= in_column(picture, x, INK_BEST).x < 0; /* it may fall between two dashes */
    assert_at(picture, in_column(picture, x, INK_BEST), 99.5, 45.803 * 99.5 - 468.3);
    assert_at(picture, in_column(picture, x, INK_QUIET), 99.5, 10.452 * 99.5 + 1351.5);
    picture_free(picture);
}

TEST(a_batchs_rows_are_marked_as_they_are_read)
{
    struct picture *picture = picture_new(VIEW_FIT, "houses", "method=bgd", "0");
    for (int read = 0; read < 8; ck_assert(timeline_step(picture->runs[0]->timeline))) {
        read = (int)run_machine(picture->runs[0])->at.row;
        picture_draw(picture, 78, 18);
        ck_assert_int_eq(picture_count(picture, '@'), read);
    }
    picture_free(picture);
}

TEST(the_cursor_has_its_own_line)
{
    struct picture *picture = picture_new(VIEW_FIT, "houses", "", "0");
    picture->chart.options = (struct chart_options){.has_cursor = true, .cursor = {1, 0}};
    /* From (30, 1100) to (100, 4839). */
    assert_contains(picture_draw(picture, 78, 18), "price = 53.41*area - 502.4");
    assert_at(picture, in_column(picture, picture_find(picture, 'o').x - 1, INK_A), 99, 4786);
    picture_free(picture);
}

TEST(several_features_plot_predicted_against_actual)
{
    const char *data = scratch_write("two.csv", "p,q,y\n1,0,10\n0,3,20\n5,4,30\n");
    struct picture *picture = picture_new(VIEW_FIT, data, "scale=none init=1,2,13", "0");
    assert_contains(picture_draw(picture, 55, 22), "predicted against actual");
    assert_at(picture, picture_find(picture, 'o'), 30, 26);
    assert_at(picture, picture_find_last(picture, 'o'), 10, 14);
    picture_free(picture);
}

TEST(a_line_far_from_the_rows_stays_in_sight)
{
    struct picture *picture = picture_new(VIEW_FIT, "houses", "init=0,-20", "0");
    picture_draw(picture, 55, 22);
    int x = picture_find(picture, 'o').x;
    assert_at(picture, in_column(picture, x, INK_LOSS), 100, 1100 - 20 * 3739);
    picture_free(picture);
}

TEST(a_large_table_says_that_it_is_sampled)
{
    struct text rows = {0};
    text_add(&rows, "x,y\n");
    for (int i = 0; i < 6000; i++)
        text_format(&rows, "%d,%d\n", i % 97, i % 13);
    struct picture *picture =
        picture_new(VIEW_FIT, scratch_write("many.csv", text_string(&rows)), "", "1");
    assert_contains(picture_draw(picture, 38, 11), "1 row in 3");
    picture->chart.view = VIEW_PULLS;
    assert_contains(picture_draw(picture, 38, 11), "1 row in 6");
    picture_free(picture);
    text_free(&rows);
}
