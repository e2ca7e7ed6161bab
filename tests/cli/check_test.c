/* The numbers here are worked by hand, or with NumPy, for y = 1, 3, 2 at x = 1, 2, 4. */
#include "base/array.h"
#include "base/text.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

#define EXERCISE "gdtutor check points.csv --scale none --rate 0.1 --order file "
#define BGD EXERCISE "--method bgd --epochs 3 "
#define SGD EXERCISE "--epochs 2 "
#define MATCH "{\"verdict\": \"match\", \"mistakes\": [], \"first_difference\": null"
#define UNKNOWN "{\"verdict\": \"unknown\", \"mistakes\": [], \"first_difference\": "
#define MISTAKE(name, update)                                                                      \
    "{\"verdict\": \"mistake\", \"mistakes\": [\"" name "\"], \"first_difference\": " update ","

static void expect(const char *command, int status, const char *text)
{
    scratch_write("points.csv", "x,y\n1,1\n2,3\n4,2\n");
    struct outcome outcome = process_shell(command);
    assert_contains(status == 1 || status == 2 ? outcome.err : outcome.out, text);
    ck_assert_int_eq(outcome.status, status);
    outcome_free(&outcome);
}

static const char *const pasted[] = {
    "0.619556,0.296222",
    "0.620, 0.296",
    "[0.619556 0.296222]",
    "(np.float64(0.619556), np.float64(0.296222))",
    "array([6.1956e-01, 2.9622e-01])",
    "b = 0.296222; a = 0.619556",
    "theta[0]: 0.296222, theta[1]: 0.619556, loss: 0.5",
    "{\"w\": [0.619556], \"bias\": 0.296222}",
    "0.619556，0.296222",
};

TEST_EACH(final_numbers_match_however_they_are_pasted, LENGTH(pasted))
{
    struct text command = {0};
    text_format(&command, BGD "--json --got '%s'", pasted[_i]);
    expect(text_string(&command), 0, MATCH);
    text_free(&command);
}

TEST(a_trailing_zero_is_a_digit)
{
    expect(BGD "--json --got 0.6200000,0.2960000", 4, UNKNOWN "null");
}

TEST(a_mistake_comes_with_its_update_its_line_and_a_command)
{
    expect(BGD "--json --got 0.659330,0.161240", 4, MISTAKE("a-first", "1"));
    expect(BGD "--got 0.659330,0.161240", 4, "a = a - rate*da   <- wrong");
    /* The new a = 0.5 leaves the errors -0.5, -2 and 0, so b = 0.1*2.5/3. */
    expect(BGD "--got 0.659330,0.161240", 4, "0.08333333          0.2\n");
    expect(BGD "--got 0.659330,0.161240 | grep -e --at | sh | head -30", 0,
           "update 1, line 10: a = a - rate*da");
}

TEST(an_epoch_more_or_fewer_is_off_by_one)
{
    expect(BGD "--json --got 0.603333,0.263333", 4, MISTAKE("off-by-one", "3"));
    expect(BGD "--json --got 0.616748,0.322037", 4, MISTAKE("off-by-one", "4"));
}

TEST(a_converged_match_says_what_it_cannot_rule_out)
{
    /* Least squares: a = 3/14 and b = 3/2. */
    expect(BGD "--epochs 5000 --got 0.21429,1.5000", 0, "converged so far");
    expect(BGD "--epochs 5000 --got 0.21429,1.5000 --json", 0, "\"not_ruled_out\": [\"a-first\"");
    expect(BGD "--got 0.21429,1.5000", 4, "exact least-squares answer");
}

TEST(the_other_z_score_is_a_match_with_its_option)
{
    /* One step of 0.1 gives a = 0.1*r*(m-1)/m, where r = sqrt(3/28). */
    expect(BGD "--epochs 1 --scale zscore --got 0.02182179,0.0000000 --json", 0,
           "\"convention\": \"--scale zscore-sample\"");
}

TEST(another_exercise_is_a_hint_and_no_verdict)
{
    expect(SGD "--epochs 3 --got 0.619556,0.296222", 4, "--method bgd");
    expect(SGD "--epochs 3 --got 0.619556,0.296222 --json", 4, UNKNOWN);
}

TEST(nan_from_a_rate_that_is_too_large_is_no_fault_of_the_code)
{
    expect(BGD "--rate 5 --epochs 500 --got nan,-inf", 0, "Try --rate");
    expect(BGD "--rate 5 --epochs 15 --got nan,nan", 4, "may well be right");
    expect("gdtutor check --got nan,nan --json", 4, "\"unscaled\"");
}

static const struct {
    const char *exercise, *trace;
    int status;
    const char *answer;
} traces[] = {
    {BGD, "a,b\n0,0\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n", 0, MATCH},
    {BGD, "Theta_0,Theta_1\n0.2,0.5\n0.263333,0.603333\n0.296222,0.619556\n", 0, MATCH},
    {BGD, "0.5 0.2\n0.603333 0.263333\n0.619556 0.296222\n", 0, MATCH},
    {BGD, "0,0.2,0.5\n1,0.263333,0.603333\n2,0.296222,0.619556\n", 0, MATCH},
    {BGD, "iter,loss,m,intercept\n0,9,0.5,0.2\n2,9,0.619556,0.296222\n", 0, MATCH},
    {BGD, "k,w,b\n1,0,0\n2,0.5,0.2\n3,0.603333,0.263333\n", 0, MATCH},
    {BGD, "a,b\n0.5,0.2\n", 0, MATCH},
    {SGD, "epoch,slope,bias\n0,0.26800,0.27700\n1,0.15482,0.38536\n", 0, MATCH},
    {SGD, "epoch,a,b\n1,0.10000,0.10000\n1,0.64000,0.37000\n1,0.26800,0.27700\n2,0.31350,0.32250\n",
     0, MATCH},
    {SGD, "update,a,b\n2,0.64000,0.37000\n4,0.31350,0.32250\n6,0.15482,0.38536\n", 0, MATCH},
    {SGD, "a,b\n0,0\n0.10000,0.10000\n0.64000,0.37000\n0.26800,0.27700\n", 4,
     MISTAKE("off-by-one", "4")},
    {BGD, "a,b\n0.5,0.2\n0.603333,0.263333\n", 4, MISTAKE("off-by-one", "3")},
    {BGD, "a,b\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n0.616748,0.322037\n", 4,
     MISTAKE("off-by-one", "4")},
    {BGD, "b,a\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n", 4, MISTAKE("swapped", "1")},
    {BGD, "a,b\n0.5,0.2\n0.603333,0.263333\n0.777,0.111\n", 4, UNKNOWN "3,"},
    {BGD "--epochs 1 ", "a,b\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n", 4, UNKNOWN "2,"},
    {BGD, "a,b\n0.00,0.00\n", 4, UNKNOWN "null"},
    {BGD, "p,q\n0.5,0.2\n", 1, "call them a and b"},
    {BGD, "a,b\n0.5,0.2\n0.6,\n0.6,0.3\n", 1, "t.csv:3: 'b' has no number"},
    {BGD, "0.1,0.2,0.3,0.4,0.5\n", 1, "add a first line"},
};

TEST_EACH(traces_are_read_as_students_print_them, LENGTH(traces))
{
    struct text command = {0};
    scratch_write("t.csv", traces[_i].trace);
    text_format(&command, "%s --json --trace t.csv", traces[_i].exercise);
    expect(text_string(&command), traces[_i].status, traces[_i].answer);
    text_free(&command);
}

TEST(its_own_trace_comes_back_as_it_was_made)
{
    expect("gdtutor trace features --every 7 | gdtutor check features --json --trace -", 0, MATCH);
    expect("gdtutor trace --method bgd --mistake off-by-one | "
           "gdtutor check --method bgd --json --trace -",
           4, MISTAKE("off-by-one", "200"));
    expect("gdtutor trace --rate 9 | gdtutor check --rate 9 --trace -", 0, "Your code is fine");
}

TEST(wrong_usage_says_what_to_give)
{
    expect(BGD, 2, "--got A,B");
    expect(BGD "--got 1,2 --trace t.csv", 2, "one of two ways");
    expect(BGD "--got 1,2,3", 2, "needs 2 numbers here, not 3");
    expect(BGD "--got 1,0x2", 2, "cannot read \"0x2\"");
    expect(BGD "--got a=1,w=2", 2, "which number is which");
    expect(BGD "--got 1,2 --mistake sum", 2, "leave out --mistake");
    expect(BGD "--trace missing.csv", 1, "missing.csv");
}

TEST(digits_that_also_fit_the_start_are_not_called_fine)
{
    struct outcome run = RUN("check", "--epochs", "1", "--got", "0,0");
    assert_contains(run.out, "never moves a and b");
    assert_lacks(run.out, "is fine");
    outcome_free(&run);
}

/* The figures are those of a NumPy loop with da += e*x, never zeroed. */
TEST(sgd_whose_gradients_pile_up_is_no_reset)
{
    struct outcome run = RUN("check", "--epochs", "5", "--got", "0.537744,1.145499", "--json");
    assert_contains(run.out, "\"mistakes\": [\"no-reset\"]");
    outcome_free(&run);
}
