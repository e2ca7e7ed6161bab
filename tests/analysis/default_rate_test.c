#include "base/array.h"
#include "study/problems.h"
#include "support/test.h"

TEST_EACH(default_settings_never_diverge, 8)
{
    struct chance chance = {.state = 100 + (uint64_t)_i};
    for (int i = 0; i < 100; i++) {
        struct problem problem = problem_random(&chance);
        struct run *run = problem_finish(&problem, "", TIMELINE_BARE);
        struct run_outcome outcome = run_outcome(run);
        ck_assert_msg(!outcome_has_failed(&outcome) || !isfinite(outcome.start_loss),
                      "%s fails at the rate %g", text_string(&problem.words),
                      run_recipe(run)->rate);
        run_free(run);
        problem_free(&problem);
    }
}

/* Each is 0.2, or 1 over the largest curvature at the start, rounded down to 1, 2 or 5. */
static const struct {
    const char *set, *words;
    double rate;
} rates[] = {
    {"houses", "", 0.2},
    {"houses", "optimizer=adam", 0.2},
    {"houses", "scale=none", 5e-5},                                /* 1 + 100^2 */
    {"houses", "model=w*x", 1e-4},                                 /* 100^2 */
    {"houses", "model=product", 1e-6},                             /* 2*100*4839 */
    {"houses", "method=bgd reduce=sum", 0.2},                      /* the limit is 1.626/8 */
    {"three", "minimize=(x-3)^2", 0.2},                            /* 2 */
    {"three", "minimize=x^4", 0.05},                               /* 12 */
    {"three", "minimize=abs(x)", 0.2},                             /* 0 */
    {"three", "minimize=(1-x)^2+100*(y-x^2)^2 init=-1.2,1", 5e-4}, /* 1506 */
};

TEST_EACH(the_default_rate_follows_the_curvature, LENGTH(rates))
{
    struct dataset *dataset = lab_open(rates[_i].set);
    struct run *run = lab_run(dataset, rates[_i].words);
    ck_assert_double_eq(run_recipe(run)->rate, rates[_i].rate);
    run_free(run);
    dataset_free(dataset);
}

static const struct {
    const char *set, *words;
    double share; /* of the starting loss that may be left */
} classics[] = {
    {"decay", "model=a*exp(-k*x)+c", 0.01},
    {"houses", "model=a*exp(k*x)", 0.5},
    {"houses", "model=w*x", 0.1},
    {"three", "minimize=sqrt(x^2+0.0001)", 0.011},
    {"three", "minimize=(1-x)^2+100*(y-x^2)^2 init=-1.2,1 optimizer=adam", 0.1},
    {"xor",
     "model=h=tanh(o*x1+q*x2+b1);k=tanh(r*x1+s*x2+b2);sigmoid(u*h+v*k+b) loss=log init=random "
     "epochs=2000",
     0.5},
};

TEST_EACH(the_default_rate_makes_headway_on_the_classic_examples, LENGTH(classics))
{
    struct dataset *dataset = lab_open(classics[_i].set);
    struct run_outcome outcome = lab_fit(dataset, classics[_i].words);
    ck_assert_double_lt(outcome.loss, classics[_i].share * outcome.start_loss);
    dataset_free(dataset);
}

TEST(a_steep_row_outside_the_sample_lowers_the_rate)
{
    double cells[2 * 1000];
    for (size_t i = 0; i < 1000; i++)
        cells[2 * i] = cells[2 * i + 1] = i == 777 ? 1000 : 1;
    struct dataset *dataset = lab_table(1000, 1, cells);
    struct run *run = lab_run(dataset, "model=w*x init=0");
    ck_assert_double_eq(run_recipe(run)->rate, 1e-6);
    run_free(run);
    dataset_free(dataset);
}

TEST(a_row_without_a_gradient_is_not_blamed_on_the_rate)
{
    struct dataset *dataset = lab_table(3, 1, (double[]){1, 1, 4, 2, 0, 0});
    struct run *run = lab_run(dataset, "model=sqrt(a*x) order=file");
    ck_assert_double_gt(run_recipe(run)->rate, 0.01);
    run_free(run);
    dataset_free(dataset);
}

/* The loss falls towards b = -0.001, beyond which the first row has no square root. */
static const char *const late_failures[] = {
    "model=a*sqrt(x+b) optimizer=adam", "model=a*sqrt(x+b) optimizer=adam epochs=1000",
    "model=a*sqrt(x+b) method=bgd optimizer=rmsprop", "model=a*sqrt(x+b) method=minibatch"};

TEST_EACH(the_default_rate_holds_to_the_end_of_a_long_run, LENGTH(late_failures))
{
    enum { ROWS = 1500 };
    double cells[2 * ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        cells[2 * i] = 0.001 + (double)(i * 7 % ROWS) / ROWS;
        cells[2 * i + 1] = cells[2 * i] * cells[2 * i] - 0.1;
    }
    struct dataset *dataset = lab_table(ROWS, 1, cells);
    struct run_outcome outcome = lab_fit(dataset, late_failures[_i]);
    ck_assert(!outcome_has_failed(&outcome));
    dataset_free(dataset);
}

TEST(a_run_that_fails_at_any_rate_keeps_the_first_guess)
{
    /* The square of the first gradient, 200*exp(400), is too large for a double. */
    struct dataset *dataset = lab_table(2, 1, (double[]){200, 1, 200, 2});
    struct run *run = lab_run(dataset, "model=a*exp(k*x) optimizer=adam");
    ck_assert_double_eq(run_recipe(run)->rate, 0.1);
    run_free(run);
    dataset_free(dataset);
}

TEST(the_trials_can_be_stopped)
{
    struct chance chance = {.state = 3};
    struct dataset *dataset = lab_random_table(&chance, 3000, 1);
    struct settings settings = lab_settings("model=a*tanh(k*x) optimizer=adam");
    int reports = 3;
    struct progress progress = lab_stop_after(&reports);
    struct error error;
    ck_assert_ptr_null(run_new(dataset, &settings, TIMELINE_BARE, &progress, &error));
    ck_assert_int_eq(error.kind, ERROR_STOPPED);
    dataset_free(dataset);
}

TEST(a_sum_with_a_penalty_that_settles_at_its_own_minimum_has_not_diverged)
{
    enum { ROWS = 2000 };
    double cells[2 * ROWS];
    for (size_t i = 0; i < ROWS; i++)
        cells[2 * i] = cells[2 * i + 1] = i % 2 ? 0.1 : -0.1;
    struct dataset *dataset = lab_table(ROWS, 1, cells);
    struct run_outcome outcome =
        lab_fit(dataset, "method=bgd scale=none reduce=sum l2=20 epochs=5000");
    /* It solves (sum(x^2) + l2)*a = sum(x*y). The penalty there, 2.5, is 250 times the variance. */
    assert_close(outcome.scaled[0], 0.5, 1e-9);
    ck_assert(!outcome_has_failed(&outcome));
    dataset_free(dataset);
}
