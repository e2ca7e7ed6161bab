#include "base/array.h"
#include "engine/lab.h"
#include "support/test.h"

#include <stdio.h>

TEST(two_points_give_the_published_result)
{
    struct dataset *dataset = lab_table(2, 1, (double[]){1, 300, 2, 500});
    struct run_outcome outcome = lab_fit(dataset, "method=bgd scale=none rate=0.01 epochs=10000");
    ck_assert_double_eq_tol(outcome.real[0], 199.9929, 5e-5);
    ck_assert_double_eq_tol(outcome.real[1], 100.0116, 5e-5);
    dataset_free(dataset);
}

static struct run_outcome finish(struct dataset *dataset, struct settings settings,
                                 enum method method, uint64_t batch)
{
    settings.recipe.method = method;
    settings.recipe.batch = batch;
    struct run *run = lab_start(dataset, &settings);
    timeline_seek_end(run->timeline, NULL);
    struct run_outcome outcome = run_outcome(run);
    run_free(run);
    return outcome;
}

static void assert_same(struct run_outcome one, struct run_outcome other)
{
    ck_assert(one.updates == other.updates && one.stop == other.stop && one.loss == other.loss);
    ck_assert_mem_eq(one.scaled, other.scaled, sizeof one.scaled);
}

TEST(a_batch_of_one_is_sgd_and_a_batch_of_all_rows_is_bgd)
{
    struct chance chance = {.state = 3};
    for (size_t trial = 0; trial < 300; trial++) {
        size_t rows = 1 + trial % 23;
        struct dataset *dataset = lab_random_table(&chance, rows, trial % 2 ? 1 : 1 + trial % 32);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        /* Several mistakes apply to one method and not to another. */
        settings.recipe.mistakes = 0;
        assert_same(finish(dataset, settings, METHOD_MINIBATCH, 1),
                    finish(dataset, settings, METHOD_SGD, 5));
        settings.recipe.order = ORDER_FILE;
        assert_same(finish(dataset, settings, METHOD_MINIBATCH, rows + trial % 3),
                    finish(dataset, settings, METHOD_BGD, 5));
        dataset_free(dataset);
    }
}

/* By hand, on the points (1, 2), (2, 3), (3, 7) from 0, 0 at rate 0.1. There sum(e*x) is -29 and
   sum(e) is -12. */
static const struct {
    const char *words;
    double a, b;
} by_hand[] = {
    {"mistake=none", 2.9 / 3, 0.4},
    {"mistake=a-first", 2.9 / 3, 0.1 * (4 - 2 * 2.9 / 3)},
    {"mistake=b-first", 0.1 * (29.0 / 3 - 2 * 0.4), 0.4},
    {"mistake=sum", 2.9, 1.2},
    {"mistake=mean reduce=sum", 2.9 / 3, 0.4},
    {"mistake=double-gradient", 5.8 / 3, 0.8},
    {"mistake=half-gradient", 1.45 / 3, 0.2},
    {"mistake=divided-twice", 2.9 / 9, 0.4 / 3},
    {"mistake=wrong-sign", -2.9 / 3, -0.4},
    {"mistake=missing-x", 0.4, 0.4},
    {"mistake=swapped", 0.4, 2.9 / 3},
    {"mistake=no-reset epochs=2 rate=0.3", 2.9 + 0.1 * (29 - 18.8), 1.2 + 0.1 * (12 - 9)},
    {"mistake=off-by-one epochs=2", 2.9 / 3, 0.4},
    {"mistake=unscaled scale=minmax", 2.9 / 3, 0.4},
    {"mistake=no-shuffle method=sgd", 0.68 + 3 * 0.452, 0.44 + 0.452},
    {"mistake=dropped-batch method=minibatch batch=2 order=file", 0.4, 0.25},
    {"mistake=damped-momentum optimizer=momentum", 0.29 / 3, 0.04},
};

TEST_EACH(each_mistake_gives_the_numbers_that_it_gives_by_hand, LENGTH(by_hand))
{
    char words[200];
    snprintf(words, sizeof words, "method=bgd scale=none rate=0.1 epochs=1 %s", by_hand[_i].words);
    struct dataset *three = lab_open("three");
    struct run_outcome outcome = lab_fit(three, words);
    assert_close(outcome.scaled[0], by_hand[_i].a, 1e-14);
    assert_close(outcome.scaled[1], by_hand[_i].b, 1e-14);
    dataset_free(three);
}

/* On the one point (0, 0) at rate 11, each update multiplies b by -10. */
TEST(overflow_ends_the_run_on_its_last_point_below_1e100)
{
    struct dataset *dataset = lab_table(1, 1, (double[]){0, 0});
    struct run_outcome outcome = lab_fit(dataset, "scale=none init=0,2 rate=11");
    ck_assert(outcome.stop == STOP_OVERFLOW && outcome.diverged);
    ck_assert_uint_eq(outcome.updates, 99);
    assert_close(outcome.scaled[1], -2e99, 1e-13);
    dataset_free(dataset);
}

TEST(an_update_that_overflows_in_b_takes_back_its_change_to_a)
{
    struct dataset *dataset = lab_table(1, 1, (double[]){1e-9, 10});
    struct run *run = lab_run(dataset, "scale=none rate=1e100");
    timeline_seek_end(run->timeline, NULL);
    ck_assert_int_eq(run_machine(run)->at.line, run_listing(run)->update_last);
    ck_assert(run_machine(run)->weights[0] == 0 && run_machine(run)->weights[1] == 0);
    ck_assert(run_outcome(run).diverged && run_outcome(run).loss == 50);
    run_free(run);
    dataset_free(dataset);
}

static const struct {
    const char *words;
    bool diverged;
} verdicts[] = {
    {"method=bgd rate=1.62", false},
    {"method=bgd rate=1.63 epochs=10", true}, /* above the limit, though the loss is still small */
    {"method=bgd rate=50 epochs=9", false},
    {"batch=8 rate=1.63", true},
    {"method=bgd rate=1.7 schedule=inverse", false},
    {"method=bgd rate=1.7 optimizer=momentum", false},
    {"method=bgd rate=1.7 mistake=half-gradient", false},
    {"method=bgd rate=0.21 mistake=sum", true},
    {"rate=3 epochs=5", true},
    {"method=bgd init=1000,1000 epochs=10", false},
    {"init=0.8575,-0.0519 rate=0.9", false},
};

TEST_EACH(a_run_has_diverged_when_its_loss_ran_away_or_must, LENGTH(verdicts))
{
    struct dataset *houses = lab_open("houses");
    struct run_outcome outcome = lab_fit(houses, verdicts[_i].words);
    ck_assert_int_eq(outcome.stop, STOP_EPOCHS);
    ck_assert(outcome.diverged == verdicts[_i].diverged);
    dataset_free(houses);
}

TEST(the_default_rate_never_diverges_on_a_line)
{
    struct chance chance = {.state = 4};
    for (size_t trial = 0; trial < 100; trial++) {
        struct dataset *dataset = lab_random_table(&chance, 1 + trial, 1 + trial % MAX_FEATURES);
        struct settings settings = settings_default();
        settings.recipe.scale = (enum scale)(trial % 4);
        settings.recipe.epochs = 20;
        settings.given[SETTING_SCALE] = settings.given[SETTING_METHOD] = true;
        ck_assert(!finish(dataset, settings, (enum method)(trial % 3), 1).diverged);
        dataset_free(dataset);
    }
}
