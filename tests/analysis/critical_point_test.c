#include "analysis/critical_point.h"
#include "base/array.h"
#include "engine/lab.h"
#include "support/test.h"

#include <stdio.h>

static enum critical_point point_after(struct dataset *dataset, const char *words)
{
    struct run *run = lab_run(dataset, words);
    timeline_seek_end(run->timeline, NULL);
    enum critical_point point =
        critical_point_at(run->objective, run->optimum, run_settled_weights(run));
    run_free(run);
    return point;
}

static const struct {
    const char *set, *words;
    enum critical_point point;
} endings[] = {
    {"houses", "method=bgd", CRITICAL_NONE},
    {"houses", "method=bgd epochs=600", CRITICAL_MINIMUM},
    {"wave", "model=sine method=bgd init=1,4 rate=0.15", CRITICAL_MINIMUM},
    {"wave", "model=sine method=bgd init=1,4 rate=0.15 epochs=20", CRITICAL_NONE},
    {"wave", "model=sine epochs=0 init=2,2", CRITICAL_MINIMUM},
    {"wave", "model=sine epochs=0 init=0,0", CRITICAL_SADDLE},
    {"three", "model=product method=bgd init=1,-1", CRITICAL_SADDLE},
    {"three", "model=product method=bgd init=1,-0.9999", CRITICAL_MINIMUM},
    {"houses", "model=product method=bgd rate=0.000001", CRITICAL_MINIMUM},
    /* Beside the product's curve of minima, the loss curves down along it. */
    {"wave", "model=product epochs=0 init=0.3,0.3", CRITICAL_NONE},
    {"houses", "model=sigmoid method=bgd init=10,10", CRITICAL_PLATEAU},
    {"houses", "model=sigmoid epochs=0 init=0,6", CRITICAL_PLATEAU},
    {"houses", "model=sigmoid epochs=0 init=1000,1000", CRITICAL_PLATEAU},
    {"houses", "model=sigmoid epochs=0 raw-y", CRITICAL_NONE},
    /* The long floor of a bowl is no plateau, and not yet the minimum. */
    {"houses", "model=sigmoid method=bgd rate=2 epochs=3000", CRITICAL_NONE},
    {"houses", "model=sigmoid method=bgd rate=2 epochs=20000", CRITICAL_MINIMUM},
    {"three", "minimize=x^4+4 init=0", CRITICAL_MINIMUM},
    {"three", "minimize=x^3 init=0", CRITICAL_SADDLE},
    {"three", "minimize=x*y*z init=0", CRITICAL_SADDLE},
    {"three", "minimize=a^2+b^2+c^2+d^2-k^2 init=0", CRITICAL_SADDLE},
    {"three", "minimize=cos(a)+cos(b)+cos(c) init=3", CRITICAL_MINIMUM},
    {"three", "minimize=cos(a)+cos(b)+cos(c) init=0", CRITICAL_MAXIMUM},
    {"three", "minimize=cos(x) init=0.001 epochs=0", CRITICAL_MAXIMUM},
    {"three", "minimize=-x^4 init=0", CRITICAL_MAXIMUM},
    {"three", "minimize=abs(x)+abs(y) init=0", CRITICAL_MINIMUM},
    {"three", "minimize=-abs(x) init=0", CRITICAL_MAXIMUM},
    {"three", "minimize=abs(x)+x/2 init=0 epochs=0", CRITICAL_MINIMUM},
    {"three", "minimize=abs(x) init=0.1 epochs=0", CRITICAL_NONE},
    {"houses", "model=relu(w*x+b) init=-1", CRITICAL_PLATEAU},
    /* The least absolute error is at y = 2x + 1, where the gradient is not 0. */
    {"outlier", "loss=mae scale=none init=2,1 epochs=0", CRITICAL_MINIMUM},
    {"outlier", "loss=mae scale=none init=2.1,1 epochs=0", CRITICAL_NONE},
};

TEST_EACH(the_critical_point_is_named_where_a_run_ends, LENGTH(endings))
{
    struct dataset *dataset = lab_open(endings[_i].set);
    ck_assert_int_eq(point_after(dataset, endings[_i].words), endings[_i].point);
    dataset_free(dataset);
}

TEST(small_units_do_not_make_a_plateau)
{
    struct dataset *dataset = lab_table(2, 1, (double[]){1, 1e-6 * sin(1), 2, 1e-6 * sin(2)});
    ck_assert_int_eq(point_after(dataset, "model=sine epochs=0 init=1e-6,1"), CRITICAL_MINIMUM);
    ck_assert_int_eq(point_after(dataset, "model=sine epochs=0 init=2e-6,1"), CRITICAL_NONE);
    dataset_free(dataset);
}

/* The figures are NumPy's. */
TEST(bgd_sticks_in_a_local_minimum_of_the_wave)
{
    struct dataset *wave = lab_open("wave");
    struct run_outcome outcome = lab_fit(wave, "model=sine method=bgd init=1,4 rate=0.15");
    assert_close(outcome.scaled[0], 0.3383932048559216, 1e-12);
    assert_close(outcome.scaled[1], 3.8398029637385473, 1e-12);
    dataset_free(wave);
}

/* NumPy counts 18. The margin is for another library's sine, whose last bit may differ. */
TEST(sgd_escapes_it_for_about_18_seeds_of_40)
{
    struct dataset *wave = lab_open("wave");
    int escapes = 0;
    for (int seed = 1; seed <= 40; seed++) {
        char words[100];
        snprintf(words, sizeof words,
                 "model=sine init=1,4 rate=0.15 schedule=cosine epochs=100 seed=%d", seed);
        escapes += lab_fit(wave, words).loss < 1e-3;
    }
    ck_assert(escapes >= 15 && escapes <= 21);
    dataset_free(wave);
}
