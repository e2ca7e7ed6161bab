#include "teach/explain.h"

#include "base/array.h"
#include "support/scratch.h"
#include "support/test.h"
#include "teach/practice.h"

/* The limits are 2 over NumPy's largest eigenvalue: 1.62589 scaled, and 0.000452 unscaled. */
static const struct {
    const char *words, *said;
} endings[] = {
    {"method=bgd rate=1.7", "The run diverged.\nThe rate 1.7 is 5% above 1.626, the most that this "
                            "data allows.\nTry --rate 0.5."},
    {"method=bgd rate=1.626", "0.007% above 1.625888"},
    {"method=bgd rate=1.7 epochs=5", "too short to count as diverged"},
    {"method=bgd scale=none rate=0.01",
     "The cause is unscaled data: area reaches 100.\nTry --scale minmax"},
    {"method=bgd scale=none rate=0.01", "past 1e100, so the run stopped"},
    {"rate=3", "a guide for other methods"},
    {"mistake=wrong-sign", "climbs the slope"},
    {"method=bgd", "within 1% of the best possible"},
    {"", "6.9% above the best possible.\nEach update follows only its own rows"},
    {"method=bgd epochs=20", "still on its way; try more epochs"},
    {"method=bgd rate=1e-9", "try a higher rate"},
    {"method=bgd scale=none", "long narrow valley"},
    {"method=bgd init=10,-20 epsilon=0.01 epochs=5000",
     "stopped on small steps while still far from the best"},
    {"model=product init=0,0", "stuck at a saddle"},
    {"schedule=step period=2", "The schedule has cut the rate to 3.2e-31"},
    {"method=bgd optimizer=rmsprop", "it keeps bouncing"},
    {"method=bgd mistake=swapped", "a and b are exchanged"},
    {"method=bgd optimizer=momentum rate=3.5", "Try --rate 0.5."},
};

TEST_EACH(an_ending_is_explained_in_plain_words, LENGTH(endings))
{
    struct run *run = practice_finished("houses", endings[_i].words);
    struct outcome outcome = run_outcome(run);
    struct text text = {0};
    explain_ending(run, &outcome, &text);
    assert_contains(text_string(&text), endings[_i].said);
    assert_lacks(text_string(&text), "nan");
    text_free(&text);
    practice_free(run);
}

static const char *const diverging[] = {
    "method=bgd rate=1.7",
    "rate=5 loss=mse",
    "scale=none rate=0.2",
    "batch=3 reduce=sum rate=2",
    "method=bgd optimizer=momentum rate=4",
    "optimizer=nesterov scale=none rate=0.01",
};

TEST_EACH(the_rate_that_it_suggests_does_not_diverge, LENGTH(diverging))
{
    struct run *run = practice_finished("houses", diverging[_i]);
    ck_assert(run_outcome(run).diverged);
    struct text text = {0};
    explain_divergence(run, &text);
    const char *rate = strstr(text_string(&text), "--rate ") + strlen("--rate ");
    struct text words = {0};
    text_format(&words, "%s rate=%.*s", diverging[_i], (int)strcspn(rate, "\n") - 1, rate);
    struct run *again = practice_finished("houses", text_string(&words));
    ck_assert_double_lt(run_outcome(again).loss, run_outcome(again).start_loss);
    text_free(&text);
    text_free(&words);
    practice_free(run);
    practice_free(again);
}

static const struct {
    const char *file, *words, *said;
} oddities[] = {
    {"x,y\n1,2\n", "", "fewer rows than parameters"},
    {"x,y\n5,1\n5,2\n5,4\n", "", "x is 5 in every row"},
    {"x,y\n1,1\n2,2\n3,4\n", "mistake=mean", "no place in this listing"},
};

TEST_EACH(what_is_odd_about_a_setup_is_said_before_it_runs, LENGTH(oddities))
{
    struct run *run =
        practice_start(scratch_write("odd.csv", oddities[_i].file), oddities[_i].words);
    struct text text = {0};
    explain_setup(run, &text);
    assert_contains(text_string(&text), oddities[_i].said);
    text_free(&text);
    practice_free(run);
}

static const char *const models[] = {"model=line scale=none", "model=sine", "model=product",
                                     "model=product method=bgd", "model=sigmoid"};

TEST_EACH(no_model_diverges_at_its_default_rate, LENGTH(models))
{
    struct run *run = practice_finished("houses", models[_i]);
    ck_assert(!run_outcome(run).diverged);
    practice_free(run);
}
