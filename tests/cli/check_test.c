/* The numbers here are worked by hand, or with NumPy or PyTorch. */
#include "base/array.h"
#include "base/text.h"
#include "cli/output.h"
#include "support/process.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>
#include <sys/stat.h>

#define POINTS "gdtutor check points.csv --scale none --rate 0.1 --order file "
#define BGD POINTS "--method bgd --epochs 3 "
#define SGD POINTS "--epochs 2 "
#define FOUR "gdtutor check four.csv --method bgd --scale none "
#define THIRTY FOUR "--rate 0.01 --epochs 30 "

#define MATCH                                                                                      \
    JSON({"verdict" : "match", "mistakes" : [], "convention" : null, "first_difference" : null})
#define VERDICT(verdict) "{\"verdict\": \"" verdict "\", \"mistakes\": []}"
#define UNDER(verdict, options)                                                                    \
    "{\"verdict\": \"" verdict "\", \"mistakes\": [], \"convention\": \"" options "\"}"
#define MISTAKE(name) "{\"verdict\": \"mistake\", \"mistakes\": [\"" name "\"]}"
#define MISTAKE_AT(name, update) "{\"mistakes\": [\"" name "\"], \"first_difference\": " #update "}"

static struct outcome run(const char *command)
{
    scratch_write("points.csv", "x,y\n1,1\n2,3\n4,2\n");
    scratch_write("four.csv", "x,y\n1,3\n2,4\n4,9\n7,13\n");
    scratch_write("wide.csv", "x,y\n100,3\n200,4\n400,9\n700,13\n");
    scratch_write("gap.csv", "x,y\n1,3\n2,\n4,9\n7,13\n");
    return process_shell(command);
}

/* Lines may break anywhere between words. */
static void expect(const char *command, int status, const char *text)
{
    struct outcome outcome = run(command);
    char *said = status == 1 || status == 2 ? outcome.err : outcome.out;
    for (char *end = said; (end = strchr(end, '\n'));)
        *end = ' ';
    assert_contains(said, text);
    ck_assert_int_eq(outcome.status, status);
    outcome_free(&outcome);
}

static const struct {
    const char *exercise, *printed, *answer;
} cases[] = {
    /* Final numbers, however they are pasted. */
    {BGD, "0.619556,0.296222", MATCH},
    {BGD, "0.620, 0.296", MATCH},
    {BGD, "array([6.1956e-01, 2.9622e-01])", MATCH},
    {BGD, "b = 0.296222; a = 0.619556", MATCH},
    {BGD, "{\"w\": [0.619556], \"bias\": 0.296222}", MATCH},
    {BGD, "0.619556，0.296222", MATCH},
    {BGD, "0.6200000,0.2960000", VERDICT("unknown")},
    {THIRTY, "[[0.44959551], [1.87916499]]", MATCH},
    {THIRTY, "theta = [[0.44959551], [1.87916499]]", MATCH},
    {THIRTY, "t0=0.44959551 t1=1.87916499", MATCH},
    {THIRTY, "30 [1.87916] [0.44960]", MATCH},
    {THIRTY, "-58.043207 -285.074625", MISTAKE("wrong-sign")},
    {THIRTY, "a=0.751482 b=4.527260", MISTAKE("crossed")},
    {FOUR "--init 1,1 --rate 0.01 --epochs 1", "da=-13.5 db=-2.75", MATCH},
    {FOUR "--init 1,1 --rate 0.01 --epochs 1", "da=-2.75 db=-13.5", MISTAKE("crossed")},
    {BGD, "0.659330,0.161240", MISTAKE_AT("a-first", 1)},
    {BGD, "0.603333,0.263333", MISTAKE_AT("off-by-one", 3)},
    {BGD, "0.616748,0.322037", MISTAKE_AT("off-by-one", 4)},
    {"gdtutor check --epochs 5", "0.537744,1.145499", MISTAKE("no-reset")},
    {"gdtutor check --minimize '(x-3)^2' --init 5 --rate 0.1 --epochs 2", "x = 4.28", MATCH},
    {"gdtutor check --minimize '(x-3)^2' --init 5 --rate 0.1 --epochs 2", "x = 5.88",
     MISTAKE("wrong-sign")},

    /* A convention is a match, unless it was set; other settings are solved for. */
    {"gdtutor check three --method bgd --scale none --rate 0.1 --epochs 1", "1.933,0.8",
     UNDER("match", "--loss mse")},
    {"gdtutor check three --method bgd --scale none --rate 0.1 --epochs 1 --strict", "1.93333,0.8",
     MISTAKE("double-gradient")},
    {"gdtutor check --optimizer adagrad --batch 3 --rate .1 --epochs 40",
     "0.6959705093263044,0.024347295807261655", UNDER("match", "--edit '3: eps = 1e-10'")},
    {BGD "--epochs 1 --scale zscore", "0.02182179,0.0000000",
     UNDER("settings", "--scale zscore-sample")},
    {SGD "--epochs 3", "0.619556,0.296222", UNDER("settings", "--method bgd")},
    {FOUR "--rate 0.01 --epochs 200", "1.87916499 0.44959551", UNDER("settings", "--epochs 30")},
    {FOUR "--rate 0.001 --epochs 50", "a=1.8149354 b=0.7887947", UNDER("settings", "--rate 0.05")},
    {"gdtutor check four.csv", "30 1.87916499 0.44959551",
     UNDER("settings", "--method bgd --rate 0.01 --scale none")},

    /* Too few digits accuse nobody, and pass nobody. */
    {"gdtutor check --method minibatch", "0.859,-0.052",
     JSON({"mistakes" : [], "convention" : null})},
    {"gdtutor check --method bgd", "0.86,-0.05", VERDICT("inconclusive")},
    {"gdtutor check", "0,0", VERDICT("inconclusive")},
    {THIRTY, "w=2, b=0", VERDICT("inconclusive")},
    {BGD, "a,b\n0.00,0.00\n", VERDICT("inconclusive")},

    /* Huge numbers are numbers, and nan is none. */
    {"gdtutor check wide.csv --method bgd --scale none --rate 0.01 --epochs 35",
     "a=-6.45439109e+111 b=-1.29088043e+109", MISTAKE("wrong-sign")},
    {"gdtutor check wide.csv --method bgd --scale none --rate 0.01 --epochs 35", "a=1e200 b=7e150",
     VERDICT("unknown")},
    {"gdtutor check gap.csv --method bgd --scale none --rate 0.01", "nan nan",
     MISTAKE("missing-value")},
    {BGD "--rate 5 --epochs 500", "nan,-inf",
     JSON({"verdict" : "inconclusive", "diverged" : true})},

    /* Logs. */
    {BGD, "a,b\n0,0\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n", MATCH},
    {BGD, "Theta_0,Theta_1\n0.2,0.5\n0.263333,0.603333\n0.296222,0.619556\n", MATCH},
    {BGD, "0,0.2,0.5\n1,0.263333,0.603333\n2,0.296222,0.619556\n", MATCH},
    {BGD, "k,w,b\n1,0,0\n2,0.5,0.2\n3,0.603333,0.263333\n", MATCH},
    {BGD, "iter,m,intercept\n0,0.5,0.2\n2,0.619556,0.296222\n", MATCH},
    {SGD, "epoch,slope,bias\n0,0.26800,0.27700\n1,0.15482,0.38536\n", MATCH},
    {SGD, "epoch,a,b\n1,0.10000,0.10000\n1,0.64000,0.37000\n1,0.26800,0.27700\n2,0.31350,0.32250\n",
     MATCH},
    {SGD, "update,a,b\n2,0.64000,0.37000\n4,0.31350,0.32250\n6,0.15482,0.38536\n", MATCH},
    {BGD, "a,b\n0.5,0.2\n0.603333,0.263333\n", MISTAKE_AT("off-by-one", 3)},
    {BGD, "a,b\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n0.616748,0.322037\n",
     MISTAKE_AT("off-by-one", 4)},
    {BGD, "b,a\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n", MISTAKE_AT("swapped", 1)},
    {BGD, "a,b\n0.5,0.2\n0.603333,0.263333\n0.777,0.111\n",
     JSON({"verdict" : "unknown", "first_difference" : 3})},
    {BGD "--epochs 1", "a,b\n0.5,0.2\n0.603333,0.263333\n0.619556,0.296222\n",
     UNDER("settings", "--epochs 3")},
    {FOUR "--rate 0.01 --epochs 3", "1 47.934766\n2 66.882991\n3 93.361055\n",
     MISTAKE("wrong-sign")},
    {FOUR "--rate 0.01 --epochs 4",
     "w: [0.345] b: [0.0725]\nw: [0.9720875] b: [0.2047]\nw: [1.7668953] b: [0.37332994]\nw: "
     "[2.5844297] b: [0.5488852]\n",
     MISTAKE("no-reset")},
    {FOUR "--rate 0.01 --epochs 4",
     "w: [0.8688] b: [-0.2957]\nw: [1.3208] b: [-0.1963]\nw: [1.8936] b: [-0.0688]\nw: [2.4824] b: "
     "[0.0657]\n",
     MISTAKE("no-reset")},

    /* A line that looks like a result is not skipped, whatever its language. */
    {BGD, "1 0.5 0.2\n2 0.603333 0.263333\n3 0.619556 0.296222\nw = 0.7123, b = 0.3111\n",
     VERDICT("unknown")},
    {BGD, "1 0.5 0.2\n2 0.603333 0.263333\n3 0.619556 0.296222\nRisultato: 0.7123 0.3111\n",
     VERDICT("inconclusive")},
    {BGD,
     "1: eğim 0.5, kesim 0.2\n2: eğim 0.603333, kesim 0.263333\nson eğim 0.7123, son kesim "
     "0.3111\n",
     VERDICT("unknown")},
    {BGD, "w=0.619556 b=0.296222 loss=9.8765", VERDICT("inconclusive")},
    {BGD, "1: perte 0.561667\n2: perte 0.469426\nPoids: [0.7123]\nDécalage: 0.3111\n",
     VERDICT("inconclusive")},
    {BGD, "1 0.5 0.2\n2 0.603333 0.263333\n3 0.619556 0.296222\ny = 0.62*x + 0.62\n",
     VERDICT("inconclusive")},
    {BGD, "theta:\n0.000000\n0.619556\n", VERDICT("unknown")},
    {BGD, "Poids: [0.619556]\nDécalage final: [0.3111]\n", VERDICT("inconclusive")},
    {BGD, "theta = [0.263333 0.603333]\nfinal cost: 0.469426\n", MISTAKE("off-by-one")},

    /* A dropped final zero is a digit too: %.7g of u is 3.354811 after 300 epochs. */
    {"gdtutor check --minimize '(u-3)^2+2*(v+1)^2+u*v/2' --rate 0.02 --epochs 300",
     "[3.35481 -1.419348]", VERDICT("inconclusive")},
    {BGD, "w=0.619556 b=0", VERDICT("unknown")},

    /* What surrounds the results does not count against them. */
    {BGD,
     "mean  2.333333  2.000000\n25%  1.512  1.512\n50%  2.012  2.012\n75%  3.012  2.512\n"
     "epoch 1 loss 0.561667\nepoch 2 loss 0.469426\nepoch 3 loss 0.458684\n",
     MATCH},
    {BGD, "theta =\n\n   1.0e-01 *\n\n    2.9622\n    6.1956\n", MATCH},
    {BGD, "w=0.619556 b=0.296222\nprice for 50 m^2: 31.27\n", MATCH},
    {BGD, "Cost at initial theta: 2.333333\nCost at theta: 0.458684\n", MATCH},
    {BGD, "w=0.619556 b=0.296222\nTraceback:\n  coef = train(data, 0.1, 5000)\n", MATCH},
    {BGD, "step-1 w=0.5 b=0.2\nstep-3 w=0.619556 b=0.296222\n", MATCH},
    {SGD "--epochs 1",
     "x=1 y=1.0: w=0.100 b=0.100\nx=2 y=3.0: w=0.640 b=0.370\nx=4 y=2.0: w=0.268 b=0.277\n", MATCH},
    {BGD "--epochs 1", "Pente de w: -5.0000\nPente de b: -2.0000\nw: 0.5000\nb: 0.2000\n", MATCH},
    {BGD "--strict", "w=0.619556 b=0.296222\n> tail(cost, 1)\n", MATCH},
    {BGD "--strict", "w=0.619556 b=0.296222 MSE=0.917369", MATCH},
    {BGD "--strict", "w=0.619556 b=0.296222 MSE=2.752106", MISTAKE("wrong-loss")},
    {BGD, "Theta found:\n0.296222,\n0.619556\n", MATCH},
    {"gdtutor check --minimize '(x-3)^2' --init 5 --rate 0.1 --epochs 3",
     "x1 = 4.600 (f'(x0) = 4.000)\nx2 = 4.280 (f'(x1) = 3.200)\nx3 = 4.024 (f'(x2) = 2.560)\n",
     MATCH},

    /* The rate is solved for from gradients alone, and together with a mistake. */
    {BGD "--rate 0.01", "dw=-5.000000 db=-2.000000\ndw=-1.033333 db=-0.633333\n",
     UNDER("settings", "--rate 0.1")},
    {"gdtutor check points.csv --method bgd --scale none --epochs 3 --loss half",
     "a=0.353115 b=0.122061", JSON({"mistakes" : ["a-first"], "convention" : "--rate 0.03"})},
};

TEST_EACH(each_printout_gets_its_verdict, LENGTH(cases))
{
    struct text command = {0};
    scratch_write("t.txt", cases[_i].printed);
    text_format(&command, "%s --json %s", cases[_i].exercise,
                strchr(cases[_i].printed, '\n') ? "--trace t.txt" : "--got \"$(cat t.txt)\"");
    struct outcome outcome = run(text_string(&command));
    assert_json(outcome.out, "", cases[_i].answer);
    ck_assert_int_eq(outcome.status, strstr(cases[_i].answer, "\"match\"") ? 0 : 4);
    outcome_free(&outcome);
    text_free(&command);
}

TEST(the_first_line_says_what_the_student_did)
{
    /* One step of 0.1 on the sums -15 and -6. */
    expect(BGD "--epochs 1 --got 1.5000,0.6000 | head -1", 0,
           "You added the gradients but did not divide by 3.");
    expect(BGD "--got 0.659330,0.161240 | head -1", 0, "You updated a before");
    expect("gdtutor check four.csv --got '30 1.87916499 0.44959551' | head -1", 0,
           "These are the numbers of correct BGD, unscaled, at rate 0.01.");
    expect("gdtutor check gap.csv --method bgd --got 'nan nan' | head -1", 0, "Line 3 of the data");
    expect("gdtutor check --got 0,0 | head -1", 0, "Nothing has moved");
    expect(BGD "--got 0.4321 | head -1", 0, "Your numbers differ");
}

TEST(a_mistake_comes_with_its_line_and_a_command_that_opens_it)
{
    expect(BGD "--epochs 1 --got 1.5000,0.6000", 4,
           "da, db = sum_a, sum_b  Right code has:   10  da, db = sum_a/3, sum_b/3");
    expect(BGD "--epochs 1 --got 1.5000,0.6000", 4, "If you meant to use --rate 0.3,");
    expect(BGD "--got 0.659330,0.161240", 4, "a = a - rate*da   <- wrong");
    expect(BGD "--got 0.659330,0.161240 | grep -e --at | sh | head -30", 0, "a = a - rate*da");
}

TEST(what_the_digits_leave_open_is_said)
{
    /* Least squares: a = 3/14 and b = 3/2. */
    expect(BGD "--epochs 5000 --got 0.21429,1.5000", 0, "would give the same digits here: a-first");
    expect(BGD "--got 0.21429,1.5000", 4, "exact minimum");
    expect("gdtutor check --method bgd --epochs 3 --got 1,2 | grep -c -e minimum -e Checked; true",
           0, "0");
    expect("gdtutor check --method minibatch --got 0.859,-0.052", 4, "depend on the shuffle");
    expect(FOUR "--rate 0.05 --epochs 120 --got 'nan nan'", 4,
           "possible, among others: wrong-sign, sum");
    expect(THIRTY "--got '[[0.44959551], [1.87916499]]'", 0, "Not converged");
    expect(BGD "--rate 5 --epochs 500 --got nan,-inf", 4, "Right code overflows here too");
}

TEST(its_own_trace_comes_back_as_it_was_made)
{
    expect("gdtutor trace features --every 7 | gdtutor check features --strict --trace -", 0,
           "are right");
    expect("gdtutor trace --batch 3 --optimizer adam | gdtutor check --batch 3 --optimizer adam "
           "--trace -",
           0, "are right");
    expect("gdtutor trace --rate 9 | gdtutor check --rate 9 --trace -", 0, "diverged");
}

/* As version 1.0 printed them: whole, and thinned with --every. */
TEST(stored_traces_still_match)
{
    scratch_write("whole.csv", "update,epoch,rows,rate,da,db,a,b,loss\n"
                               "0,0,,0.2,,,0,0,0.10752305005085434\n"
                               "1,1,8 3 "
                               "2,0.2,-0.33785962633248,-0.3868235713648926,0.06757192526649601,0."
                               "07736471427297853,0.0699948448617415\n"
                               "2,1,7 1 "
                               "5,0.2,-0.17932636823549705,-0.2119539983952928,0.10343719891359543,"
                               "0.1197555139520371,0.05482288835028312\n"
                               "3,1,4 "
                               "6,0.2,-0.07417579900540716,-0.11742330294830866,0."
                               "11827235871467687,0.14324017454169882,0.048741866779731885\n");
    scratch_write("thinned.csv", "update,epoch,rows,rate,da,db,a,b,loss\n"
                                 "0,0,,0.2,,,0,0,0.10752305005085434\n"
                                 "700,88,2,0.2,-0.007505937868174824,-0.10508313015444755,0."
                                 "8408770266161922,-0.05763518677705824,0.005619771065877261\n"
                                 "1400,175,5,0.2,0.09187476656435203,0.16078084148761607,0."
                                 "8723553943961145,-0.058352863979340405,0.005528511624641292\n"
                                 "1600,200,8,0.2,-0.25742208357572227,-0.25742208357572227,0."
                                 "8828015633502391,-0.03725481349567244,0.0058974073667750725\n");
    expect("gdtutor check --batch 3 --epochs 1 --strict --trace whole.csv", 0,
           "up to update 3 of 3: a, b, gradient, loss");
    expect("gdtutor check --strict --trace thinned.csv", 0,
           "up to update 1600 of 1600: a, b, gradient, loss");
}

static void write_submissions(void)
{
    ck_assert_int_eq(mkdir("class", 0700) + mkdir("class/cy", 0700) + mkfifo("class/pipe", 0600),
                     0);
    scratch_write("class/=ann,1.txt", "w=0.619556 b=0.296222\n");
    scratch_write("class/bo\033.txt", "w=0.659330 b=0.161240\n");
    scratch_write("class/cy/out.txt", "Traceback (most recent call last):\n");
    scratch_write("class/.hidden", "1 2\n");
}

TEST(a_folder_gets_a_row_for_each_file)
{
    write_submissions();
    struct outcome json = run(BGD "--trace class --json");
    assert_json(
        json.out, "submissions", JSON([
            {"file" : "class/=ann,1.txt", "verdict" : "match", "checked_to" : 3},
            {"file" : "class/bo?.txt", "verdict" : "mistake", "mistakes" : ["a-first"]},
            {"file" : "class/cy/out.txt", "verdict" : "unreadable"}, {"verdict" : "unreadable"}
        ]));
    ck_assert_int_eq(json.status, 4);
    outcome_free(&json);
    expect(BGD "--trace class/", 4, "class/bo?.txt     mistake                3  a-first");
    expect("cd class; cp ../points.csv .; " BGD "--trace =ann,1.txt --trace bo?.txt --csv", 4,
           "file,verdict,cause,checked_to \"'=ann,1.txt\",match,,3 bo?.txt,mistake,a-first,3 ");
    expect(BGD "--trace class/=ann,1.txt --trace class/=ann,1.txt", 0, "2 of 2");
}

TEST(wrong_usage_says_what_to_give)
{
    expect(BGD, 2, "--got A,B");
    expect(BGD "--got 1,2 --trace t.csv", 2, "one of two ways");
    expect(BGD "--got none", 2, "no results");
    expect(BGD "--got 1,2 --mistake sum", 2, "leave out --mistake");
    expect(BGD "--got 1,2 --csv", 2, "needs --trace");
    expect(BGD "--trace - --trace -", 2, "only once");
    expect(BGD "--trace missing.csv", 1, "missing.csv");
    expect("mkdir empty; " BGD "--trace empty", 1, "no files");
}
