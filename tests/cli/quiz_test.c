#include "support/process.h"
#include "support/test.h"

static struct outcome take(const char *const *arguments, const char *answers)
{
    return process_run((struct launch){.arguments = arguments, .input = answers});
}

TEST(a_plain_quiz_takes_piped_answers_and_ends_with_them)
{
    struct outcome outcome = take(WORDS("quiz", "--plain"), "0\r\n1\nwhat\n-1\n\n0.2");
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.out, "p = 0*1 + 0 = ? 0\n    Right: p = 0.\n");
    assert_contains(outcome.out, "is y - p");
    assert_contains(outcome.out, "not a number");
    assert_contains(outcome.out, "= ? \n\nScore: 3 of 5 right, 1 wrong and 1 passed.\n");
    ck_assert_str_eq(outcome.err, "");
    outcome_free(&outcome);
}

TEST(a_plain_quiz_ends_with_its_run_or_on_q)
{
    struct outcome outcome = process_shell("yes '' | gdtutor quiz three --epochs 1");
    assert_contains(outcome.out, "0 wrong and 18 passed.");
    outcome_free(&outcome);
    outcome = take(WORDS("quiz"), "0\nq\n-1\n");
    assert_contains(outcome.out, "Score: 1 of 1 right");
    outcome_free(&outcome);
}

TEST(only_the_first_rows_of_a_long_batch_are_asked)
{
    /* Four questions for each of three rows, then da, db, a and b. */
    struct outcome outcome = process_shell("yes '' | gdtutor quiz noisy --method bgd --epochs 1");
    assert_contains(outcome.out, "4 to 300");
    assert_contains(outcome.out, "16 passed.");
    outcome_free(&outcome);
}

TEST(data_and_answers_cannot_share_standard_input)
{
    struct outcome outcome = take(WORDS("quiz", "-"), "x,y\n1,2\n2,5\n");
    ck_assert_int_eq(outcome.status, 2);
    assert_contains(outcome.err, "put the data in a file");
    outcome_free(&outcome);
}
