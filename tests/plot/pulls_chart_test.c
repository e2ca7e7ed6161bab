/* The figures are from a NumPy loop over houses with np.random.seed(1). */
#include "picture.h"

#include "base/array.h"
#include "support/test.h"

TEST(each_pull_is_minus_a_gradient_from_before_the_update)
{
    struct picture *picture = picture_new(VIEW_PULLS, "houses", "", "3");
    const char *text = picture_draw(picture, 78, 40);
    assert_contains(text, "downhill");
    assert_contains(text, "@ row 2, followed");
    assert_at(picture, picture_find(picture, '+'), 0, 0);
    assert_at(picture, picture_find(picture, '8'), 0.6321, 0.6321);
    assert_at(picture, picture_find(picture, '1'), 0, -0.1708);
    assert_at(picture, picture_find(picture, 'M'), 0.1158, 0.078);
    assert_at(picture, picture_find(picture, '@'), -0.007, -0.0985);
    picture_free(picture);
}

static const struct {
    const char *data, *settings, *at, *caption;
} captions[] = {
    {"houses", "", "0", "no pull has been followed yet"},
    {"houses", "", "4:8", "no pull has been followed yet"},
    {"houses", "", "4:9", "update 4 is following @"},
    {"houses", "", "3", "helped row 2, raised the total"},
    {"houses", "", "4", "helped row 7, lowered the total"},
    {"houses", "rate=1.5", "1", "hurt row 8, raised the total"},       /* its e goes from -1 to 2 */
    {"houses", "method=bgd", "1", "helped 7 of 8, lowered the total"}, /* row 1 had e = 0 */
    {"houses", "method=bgd rate=1", "200", "the pulls cancel, yet none is 0"},
    {"houses", "method=bgd rate=100", "200", "overflowed"},
    {"three", "model=product init=0,0", "1", "every gradient is 0"},
};

TEST_EACH(the_caption_says_what_the_update_did, LENGTH(captions))
{
    struct picture *picture =
        picture_new(VIEW_PULLS, captions[_i].data, captions[_i].settings, captions[_i].at);
    assert_contains(picture_draw(picture, 36, 9), captions[_i].caption);
    picture_free(picture);
}

TEST(no_pull_is_shown_as_followed_until_both_its_parts_are_known)
{
    struct picture *picture = picture_new(VIEW_PULLS, "houses", "", "4:8");
    picture_draw(picture, 55, 22);
    ck_assert_int_eq(picture_count(picture, '@'), 0);
    picture_free(picture);
}

TEST(a_summed_gradient_is_shown_as_a_multiple_of_the_mean)
{
    struct picture *picture = picture_new(VIEW_PULLS, "houses", "method=bgd reduce=sum", "1");
    assert_contains(picture_draw(picture, 55, 22), "@ mean, followed 8 times");
    assert_at(picture, picture_find(picture, '@'), 0.2584, 0.3385);
    picture_free(picture);
}
