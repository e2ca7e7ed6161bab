/* The figures are from a NumPy loop over houses with np.random.seed(1). */
#include "picture.h"

#include "support/scratch.h"
#include "support/test.h"

TEST(the_first_updates_are_marked_one_by_one)
{
    /* The losses are 0.1075, 0.0329, 0.0351 and 0.0370, and the best is 0.005515. */
    struct picture *picture = picture_new(VIEW_LOSS, "houses", "", "3");
    ck_assert_str_eq(picture_draw(picture, 38, 11), "Loss, all rows (log)\n"
                                                    "  0.3 +\n"
                                                    "      |\n"
                                                    "  0.1 +*_\n"
                                                    "      |  -\n"
                                                    " 0.03 +   '*--*'''@\n"
                                                    "      |\n"
                                                    " 0.01 +\n"
                                                    "      |- - - - - - - - - best 0.005515\n"
                                                    "0.003 +\n"
                                                    "update 0 ---- 2 ---- 4 ---- 6 ---- 8 -\n"
                                                    "now 0.03698: update 3 raised it\n");
    picture_free(picture);
}

TEST_EACH(the_present_loss_can_be_read_off_either_scale, 2)
{
    struct picture *picture = picture_new(VIEW_LOSS, "houses", "", "40");
    picture->chart.options.linear = _i;
    assert_contains(picture_draw(picture, 55, 22), "now 0.01117: update 40");
    assert_at(picture, picture_find(picture, '@'), 40, 0.011167);
    picture_free(picture);
}

TEST(the_bottom_can_count_rows_read)
{
    struct picture *picture = picture_new(VIEW_LOSS, "houses", "method=bgd", "1");
    picture->chart.options.clock = CLOCK_ROWS;
    assert_contains(picture_draw(picture, 55, 22), "rows read");
    assert_at(picture, picture_find(picture, '@'), 8, 0.07557);
    picture_free(picture);
}

TEST(thinning_a_long_run_keeps_its_spikes)
{
    /* After update 600 the highest loss is 0.009366, at update 1465; 22 updates share its column.
     */
    struct picture *picture = picture_new(VIEW_LOSS, "houses", "", "1600");
    picture_draw(picture, 78, 60);
    struct place spike = {0, 60};
    for (int y = picture_corner(picture).y - 1; y >= 0; y--)
        for (int x = 60; x < 78; x++)
            if (picture->canvas.cells[y * 78 + x].characters[0] == ':')
                spike = (struct place){x, y};
    assert_at(picture, spike, 1465, 0.009366);
    picture_free(picture);
}

TEST(the_batch_loss_shows_on_request)
{
    struct picture *picture = picture_new(VIEW_LOSS, "houses", "", "1");
    picture_draw(picture, 55, 22);
    ck_assert_int_eq(picture_count(picture, ','), 0);
    picture->chart.options.batch_loss = true;
    picture_draw(picture, 55, 22);
    assert_at(picture, picture_find(picture, ','), 1, 0.5); /* row 8 has e = -1 */
    picture_free(picture);
}

TEST(a_loss_of_exactly_zero_has_a_row_of_its_own)
{
    /* One step at rate 0.5 takes a and b to 1, which fits the row exactly. */
    const char *data = scratch_write("one.csv", "x,y\n1,2\n");
    struct picture *picture = picture_new(VIEW_LOSS, data, "scale=none rate=0.5", "2");
    const char *text = picture_draw(picture, 38, 11);
    assert_contains(text, " 0 ~");
    assert_contains(text, "still 0 after update 2");
    ck_assert_int_eq(picture_find(picture, '@').y, picture_corner(picture).y - 1);
    picture_free(picture);
}

TEST(one_diverging_run_leaves_the_scale_to_the_others)
{
    struct picture *picture =
        picture_new(VIEW_LOSS, "houses", "method=bgd rate=0.2|method=bgd rate=3", "100");
    picture_draw(picture, 80, 10);
    struct label labels[PICTURE_MOST_LABELS];
    int count = picture_labels_up(picture, labels);
    ck_assert_double_le(labels[count - 1].value, 1);
    ck_assert_int_eq(picture_find(picture, '^').y, 0);
    ck_assert_int_gt(picture_count(picture, chart_run_glyph(0)), 50);
    picture_free(picture);
}

TEST(runs_with_the_same_losses_both_show)
{
    struct picture *picture =
        picture_new(VIEW_LOSS, "houses", "method=bgd|method=bgd seed=2", "100");
    picture_draw(picture, 80, 10);
    ck_assert_int_gt(picture_count(picture, chart_run_glyph(0)), 25);
    ck_assert_int_gt(picture_count(picture, chart_run_glyph(1)), 25);
    picture_free(picture);
}

TEST(runs_in_different_units_share_no_best_line)
{
    struct picture *picture = picture_new(VIEW_LOSS, "houses", "loss=half|loss=mse", "10");
    const char *text = picture_draw(picture, 80, 10);
    assert_contains(text, "different units");
    assert_lacks(text, "best");
    picture_free(picture);
}

TEST(a_model_without_an_exact_answer_claims_no_best)
{
    struct picture *picture = picture_new(VIEW_LOSS, "wave", "model=sine", "10");
    assert_lacks(picture_draw(picture, 55, 22), "best");
    picture_free(picture);
}
