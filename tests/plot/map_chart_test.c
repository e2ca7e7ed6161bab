/* The figures are from a NumPy loop over houses with np.random.seed(1), and np.polyfit. */
#include "picture.h"

#include "support/test.h"

static int shade_at(const struct picture *picture, struct place place)
{
    return picture->canvas.cells[place.y * picture->canvas.width + place.x].style.shade;
}

TEST_EACH(the_map_frames_the_start_the_present_and_the_best, 2)
{
    struct picture *picture = picture_new(VIEW_MAP, "houses", "", "40");
    const char *text = _i ? picture_draw(picture, 55, 22) : picture_draw(picture, 36, 9);
    assert_contains(text, "a 0.5586  b 0.06326  loss 0.01117");
    assert_at(picture, picture_find(picture, 'S'), 0, 0);
    assert_at(picture, picture_find(picture, '@'), 0.55856, 0.06326);
    assert_at(picture, picture_find(picture, 'X'), 0.8575, -0.05194);
    picture_free(picture);
}

TEST(the_ground_is_lowest_at_the_best_and_shaded_only_with_256_colours)
{
    struct picture *picture = picture_new(VIEW_MAP, "houses", "", "40");
    picture_draw(picture, 55, 22);
    ck_assert_int_eq(shade_at(picture, picture_find(picture, 'S')), 0);
    picture->chart.look.shades = true;
    picture_draw(picture, 55, 22);
    int now = shade_at(picture, picture_find(picture, '@'));
    ck_assert_int_eq(shade_at(picture, picture_find(picture, 'X')), 1);
    ck_assert_int_gt(now, 1);
    ck_assert_int_gt(shade_at(picture, picture_find(picture, 'S')), now);
    picture_free(picture);
}

TEST(zooming_in_shows_sgd_wandering_round_the_best)
{
    struct picture *picture = picture_new(VIEW_MAP, "houses", "", "1600");
    picture->chart.options.zoom = 3;
    assert_contains(picture_draw(picture, 55, 22), "zoom 8x");
    struct place now = picture_find(picture, '@');
    struct place best = picture_find(picture, 'X');
    assert_at(picture, now, 0.8828, -0.03725);
    assert_at(picture, best, 0.8575, -0.05194);
    ck_assert_int_ge(now.x - best.x, 4);
    ck_assert_int_gt(picture_count(picture, ':'), 50);
    picture_free(picture);
}

TEST(the_cursor_shows_its_loss_and_moves_by_cells_to_short_numbers)
{
    struct picture *picture = picture_new(VIEW_MAP, "houses", "", "0");
    picture->chart.options = (struct chart_options){.has_cursor = true, .cursor = {0.5, 0.2}};
    assert_contains(picture_draw(picture, 38, 11), "a 0.5  b 0.2  loss 0.01726");
    struct place before = picture_find(picture, '+');
    chart_move_cursor(&picture->chart, 38, 11, 3, 0);
    ck_assert_double_eq(picture->chart.options.cursor[1], 0.2);
    chart_move_cursor(&picture->chart, 38, 11, 0, -1);
    picture_draw(picture, 38, 11);
    ck_assert_int_eq(picture_find(picture, '+').x, before.x + 3);
    ck_assert_int_eq(picture_find(picture, '+').y, before.y + 1);
    double a = picture->chart.options.cursor[0];
    ck_assert_double_eq(a, round(a * 100) / 100);

    chart_move_cursor(&picture->chart, 38, 11, 1000, 1000);
    picture_draw(picture, 38, 11);
    ck_assert_int_eq(picture_find(picture, '+').x, 37);
    ck_assert_int_eq(picture_find(picture, '+').y, 0);
    picture_free(picture);
}

TEST(with_several_features_the_map_says_that_the_rest_are_held)
{
    struct picture *picture = picture_new(VIEW_MAP, "features", "init=0.1,0.9,-0.5,0", "0");
    picture->chart.options = (struct chart_options){.pair = {1, 2}};
    const char *text = picture_draw(picture, 55, 22);
    assert_contains(text, "over a[2] and a[3]");
    assert_contains(text, "the rest are held");
    assert_at(picture, picture_find(picture, '@'), 0.9, -0.5);
    picture_free(picture);
}

TEST(the_sines_map_marks_its_global_minimum_among_other_dips)
{
    /* The rows are 2 sin(2x), so the rightmost dip is at a = 2, b = 2. */
    struct picture *picture = picture_new(VIEW_MAP, "wave", "model=sine init=1,4", "0");
    picture_draw(picture, 55, 22);
    ck_assert_int_ge(picture_count(picture, 'x'), 4);
    ck_assert_int_eq(picture_count(picture, 'X'), 0);
    struct place rightmost = {0, 0};
    for (int y = 0; y < picture_corner(picture).y; y++)
        for (int x = rightmost.x; x < 55; x++)
            if (picture->canvas.cells[y * 55 + x].characters[0] == 'x')
                rightmost = (struct place){x, y};
    assert_at(picture, rightmost, 2, 2);
    picture_free(picture);
}

TEST(a_diverging_run_does_not_stretch_a_shared_map)
{
    struct picture *picture =
        picture_new(VIEW_MAP, "houses", "method=bgd rate=0.2|method=bgd rate=3", "100");
    picture_draw(picture, 55, 22);
    ck_assert_int_gt(picture_find(picture, 'X').x - picture_find(picture, 'S').x, 15);
    picture_free(picture);
}

TEST(a_run_in_other_units_is_left_off_and_the_map_says_so)
{
    struct picture *picture = picture_new(VIEW_MAP, "houses", "scale=minmax|scale=zscore", "20");
    assert_contains(picture_draw(picture, 55, 22), "not shown");
    ck_assert_int_eq(picture_count(picture, chart_run_glyph(1)), 0);
    picture_free(picture);
}
