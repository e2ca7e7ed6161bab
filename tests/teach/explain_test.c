#include "teach/explain.h"

#include "base/array.h"
#include "support/scratch.h"
#include "support/test.h"
#include "teach/practice.h"

#define ROSENBROCK "minimize=(1-x)^2+100*(y-x^2)^2 init=-1.2,1"

/* The limits are 2 over NumPy's largest eigenvalue: 1.62589 scaled, and 0.000452 unscaled. Row 8 of
   the houses comes first in the shuffle, and scaled it is x = y = 1. */
static const struct {
    const char *words, *said, *unsaid;
} endings[] = {
    {"method=bgd rate=1.7",
     "The run diverged.\nThe rate 1.7 is above 1.626, the highest at which this run is "
     "stable.\nTry --rate 0.5.",
     NULL},
    {"method=bgd rate=1.626", "above 1.625888", NULL},
    {"method=bgd rate=1.63 epochs=10", "above 1.626", "Each step"},
    {"method=bgd rate=1.63 epochs=10 init=10,-7.5", "has not diverged yet, but a longer one would",
     "The run diverged"},
    {"method=bgd rate=1.7 epochs=5", "has not diverged yet", NULL},
    {"method=bgd scale=none rate=0.01",
     "The cause is unscaled data: area reaches 100.\nTry --scale minmax", NULL},
    {"method=bgd scale=none rate=0.01", "taken a past 1e100, so the run stopped", NULL},

    {"method=bgd scale=none rate=100", "Try --rate 0.0002.", "--scale"},
    {"rate=3", "only a guide", NULL},
    {"mistake=wrong-sign", "The step is added", "Try"},
    {"method=bgd", "Converged: the loss is within 1% of the minimum.", "local"},
    {"", "Close: the loss is 6.9% above the minimum.\nAt a fixed rate", NULL},
    {"method=minibatch", "has not yet stayed there", "Converged"},
    {"method=bgd epochs=20", "Try --epochs 200: with that it converges.", NULL},
    {"method=bgd rate=1e-9", "too short", NULL},
    {"method=bgd scale=none", "Try --scale zscore", NULL},
    {"method=bgd init=10,-20 epsilon=0.01 epochs=5000", "Try --epsilon 0.0001", NULL},
    {"model=product init=0,0", "Stuck at a saddle point", NULL},
    {"schedule=step period=2", "The schedule has cut the rate to 3.2e-31", NULL},
    {"method=bgd optimizer=rmsprop", "overshoot", NULL},
    {"method=bgd mistake=swapped", "before the exchange", "Converged"},
    {"method=bgd optimizer=momentum rate=3.5", "Try --rate 0.5.", NULL},
    {"method=bgd reduce=sum l2=0.08", "heads for another point, the minimum for --l2 0.01.", NULL},
    {"method=bgd loss=mae rate=1e9", "too high", "1.626"},
    {"minimize=(x-3)^2+4", "within 1e-6 of the minimum, 4.", "%"},
    {"minimize=(x-3)^2 rate=1", "the loss is 4 above the minimum, 0.", "diverge"},
    {"minimize=x^4-3*x^2+x", "may be a local one", NULL},
    {ROSENBROCK, "Not converged", NULL},
    {"minimize=cos(x) init=0", "Stuck at a maximum", "Converged"},
    {"minimize=2*x", "unbounded below", "Converged"},
    {"minimize=-x^4 rate=0.1", "unbounded below", "too high"},
    {"minimize=log(x) rate=1.3", "update 2: log of -0.3 on line 3 has no value.", "Try"},
    {"minimize=log(x) rate=1.3 epochs=1", "no value here, because of log of -0.3 on line 3.", NULL},
    {"minimize=x^2+1/x init=0", "1/0 on line 3", NULL},
    {"model=a*log(x-b) init=1,40 epochs=0", "row 1 has no value, because of log of -10 on line 6",
     NULL},
    {"model=a*log(x-b) init=1,40 order=file", "log of -10 on line 5 has no value, for row 1.",
     NULL},
    {"edit='8: da = 2*e*x[i]'",
     "da is not the derivative of the loss: in update 1 it is -2, and the derivative is -1.", NULL},
    {"edit='10: a = a + rate*da'", "check the edited lines", "too high"},
    {"edit='8: da = x[i]*e'", "6.9%", "derivative"},
    {"rate=3 edit='10: a = a - rate*da/2'", "too high", "1.626"},
    {"mistake=wrong-sign edit='10: a = a - rate*da' edit='11: b = b - rate*db'", "6.9%", "added"},
};

TEST_EACH(an_ending_is_explained_in_plain_words, LENGTH(endings))
{
    struct run *run = practice_finished("houses", endings[_i].words);
    struct run_outcome outcome = run_outcome(run);
    struct text text = {0};
    explain_ending(run, &outcome, &text);
    assert_contains(text_string(&text), endings[_i].said);
    assert_lacks(text_string(&text), endings[_i].unsaid ? endings[_i].unsaid : "nan");
    text_free(&text);
    practice_free(run);
}

TEST(a_run_that_rests_at_the_minimum_has_not_diverged_at_any_rate)
{
    struct run *run = practice_finished(scratch_write("level.csv", "x,y\n1,5\n2,5\n3,5\n"),
                                        "method=bgd rate=1.9");
    struct run_outcome outcome = run_outcome(run);
    struct text text = {0};
    explain_ending(run, &outcome, &text);
    ck_assert(!outcome.diverged);
    assert_contains(text_string(&text), "practically 0.\nThe run started at the minimum");
    text_free(&text);
    practice_free(run);
}

TEST(separable_classes_are_explained)
{
    struct run *run = practice_finished("apart", "model=logistic");
    struct run_outcome outcome = run_outcome(run);
    struct text text = {0};
    explain_ending(run, &outcome, &text);
    assert_contains(text_string(&text), "separable, so the loss has no minimum");
    text_free(&text);
    practice_free(run);
    run = practice_finished("apart", "model=logistic l2=0.01");
    ck_assert(optimum_is_exact(run->optimum));
    practice_free(run);
}

static const struct {
    const char *file, *words, *said;
} oddities[] = {
    {"x,y\n1,2\n", "", "fewer rows than parameters"},
    {"x,y\n5,1\n5,2\n5,4\n", "", "x is 5 in every row"},
    {"x,y\n1,1\n2,2\n3,4\n", "mistake=mean", "no place in this pseudocode"},
    {"x,y\n1,0\n2,1\n3,0\n4,1\n", "degree=2",
     "y has only two values. If they are classes, use --model logistic."},
    {"x,y\n1,0\n2,1\n3,0\n4,1\n", "model=sigmoid", "fitted by half the squared error"},
    {"x,y\n1,-1\n2,1\n3,-1\n4,1\n", "model=logistic", "class 1 is 1 and class 0 is -1"},
    {"x,y\n1,0\n-4,1\n", "model=a*sqrt(x)", "row 2 has no value, because of sqrt of -4"},
};

TEST_EACH(what_is_odd_about_a_setup_is_said_before_it_runs, LENGTH(oddities))
{
    struct run *run =
        practice_start(scratch_write("odd.csv", oddities[_i].file), oddities[_i].words);
    struct text text = {0};
    explain_data(run->matrix->table, &text);
    explain_setup(run, &text);
    assert_contains(text_string(&text), oddities[_i].said);
    text_free(&text);
    practice_free(run);
}
