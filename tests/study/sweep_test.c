/* Expected losses, epochs and limits are from NumPy loops on the same rows. */
#include "base/array.h"
#include "base/number.h"
#include "study/sweep.h"
#include "support/scratch.h"
#include "support/test.h"

static struct sweep *sweep_watched(const char *data, const char *words, unsigned seeds,
                                   const struct progress *progress)
{
    struct error error;
    struct settings settings = settings_default();
    ck_assert_msg(settings_set_words(&settings, words, &error), "%s", error.message);
    struct dataset *dataset = dataset_open(data, &settings, NULL, &error);
    ck_assert_msg(dataset, "%s", error.message);
    struct sweep *sweep = sweep_new(dataset, &settings, seeds, progress, &error);
    ck_assert_msg(sweep, "%s", error.message);
    return sweep;
}

static struct sweep *sweep_of(const char *data, const char *words)
{
    return sweep_watched(data, words, 1, NULL);
}

static void finish(struct sweep *sweep)
{
    struct dataset *dataset = sweep->run->dataset;
    sweep_free(sweep);
    dataset_free(dataset);
}

static struct trial trial_at(const struct sweep *sweep, double rate)
{
    size_t i = 0;
    while (i < sweep->count && sweep->trials[i].rate != rate)
        i++;
    ck_assert_msg(i < sweep->count, "%g was not tried", rate);
    return sweep->trials[i];
}

TEST(a_sweep_sets_the_rate_in_place_of_an_edited_first_line)
{
    struct sweep *edited = sweep_of("houses", "edit='1: a, b = 1, 1; rate = 0.2'");
    struct sweep *plain = sweep_of("houses", "init=1,1");
    ck_assert_double_eq(trial_at(edited, 0.01).loss, trial_at(plain, 0.01).loss);
    struct settings settings = settings_default();
    struct error error;
    ck_assert(settings_set_words(&settings, "schedule=step edit='4: rate = 1/epoch'", &error));
    ck_assert_ptr_null(sweep_new(plain->run->dataset, &settings, 1, NULL, &error));
    assert_contains(error.message, "your edit of line 4 sets the rate");
    finish(edited);
    finish(plain);
}

static struct run_outcome outcome_at(const struct sweep *sweep, double rate)
{
    struct error error;
    struct settings settings = sweep_settings(sweep, rate);
    struct run *run = run_new(sweep->run->dataset, &settings, TIMELINE_BARE, NULL, &error);
    timeline_seek_end(run->timeline, NULL);
    struct run_outcome outcome = run_outcome(run);
    run_free(run);
    return outcome;
}

TEST(bgd_gets_the_quickest_rate_that_is_not_next_to_the_limit)
{
    struct sweep *sweep = sweep_of("houses", "method=bgd");
    ck_assert_double_eq(sweep_best(sweep)->rate, 1.2);
    ck_assert_double_eq(sweep_best(sweep)->near_epoch, 26);
    ck_assert_double_eq(trial_at(sweep, 1).near_epoch, 31);
    ck_assert_double_eq(trial_at(sweep, 1.5).near_epoch, 23);
    ck_assert_int_eq(trial_at(sweep, 1.5).grade, RATING_RISKY);
    ck_assert_int_eq(trial_at(sweep, 2).grade, RATING_DIVERGED);
    ck_assert_int_eq(trial_at(sweep, 0.3).grade, RATING_GOOD);
    ck_assert_int_eq(trial_at(sweep, 0.1).grade, RATING_SLOW);
    assert_close(trial_at(sweep, 0.1).loss, 0.00609312750874713, 1e-14);
    finish(sweep);
}

TEST(a_rate_too_high_for_sgd_is_noisy_and_not_slow)
{
    struct sweep *sweep = sweep_of("houses", "");
    ck_assert_double_eq(sweep_best(sweep)->rate, 0.03);
    ck_assert(isinf(trial_at(sweep, 0.06).near_epoch));
    ck_assert_int_eq(trial_at(sweep, 0.01).grade, RATING_SLOW);
    ck_assert_int_eq(trial_at(sweep, 0.3).grade, RATING_NOISY);
    assert_close(trial_at(sweep, 0.3).loss, 0.007182155450987056, 1e-14);
    finish(sweep);
}

TEST(a_run_too_short_to_diverge_still_gets_a_rate_below_the_limit)
{
    struct sweep *sweep = sweep_of("houses", "method=bgd epochs=2");
    ck_assert_double_lt(sweep_best(sweep)->rate, 1.5);
    ck_assert_int_eq(trial_at(sweep, 2).grade, RATING_OVERSHOOTS);
    finish(sweep);
}

TEST(unscaled_data_with_a_tiny_limit_gets_a_working_rate)
{
    scratch_write("large.csv", "x,y\n3e5,1100\n3.5e5,1423\n3.7e5,1377\n5.9e5,1800\n7e5,2304\n"
                               "7.6e5,2588\n8.8e5,3495\n1e6,4839\n");
    struct sweep *sweep = sweep_of("large.csv", "method=bgd scale=none");
    assert_close(sweep->rate_limit * 1e12, 4.520412487630656, 1e-9);
    ck_assert_double_le(sweep_best(sweep)->rate, 3e-12);
    assert_close(sweep_best(sweep)->loss, 91867.88892294906, 1e-6);
    ck_assert(!sweep->converged);
    finish(sweep);
}

TEST(adam_is_searched_far_above_the_limit_of_unscaled_data)
{
    struct sweep *sweep = sweep_of("houses", "optimizer=adam scale=none");
    ck_assert_double_gt(sweep_best(sweep)->rate, 1000 * sweep->rate_limit);
    ck_assert_double_lt(sweep_best(sweep)->loss, 1.01 * 77100.77751409465);
    finish(sweep);
}

TEST(several_seeds_give_the_median_and_the_extremes)
{
    struct sweep *sweep = sweep_watched("houses", "seed=7", 4, NULL);
    struct trial trial = trial_at(sweep, 0.3);
    assert_close(trial.lowest, 0.005540282893064054, 1e-14);
    assert_close(trial.loss, (0.005623509709834032 + 0.0060128378422263495) / 2, 1e-14);
    assert_close(trial.highest, 0.00892583630732866, 1e-14);
    finish(sweep);
}

TEST(bgd_runs_once_however_many_seeds_are_asked_for)
{
    struct sweep *sweep = sweep_watched("houses", "method=bgd", 9, NULL);
    ck_assert_uint_eq(sweep->seeds, 1);
    finish(sweep);
}

TEST(a_given_rate_is_tried_too)
{
    struct sweep *sweep = sweep_of("houses", "method=bgd rate=1.63");
    ck_assert_int_eq(trial_at(sweep, 1.63).grade, RATING_DIVERGED);
    finish(sweep);
}

TEST(a_local_minimum_is_not_blamed_on_a_low_rate)
{
    struct sweep *sweep = sweep_of("wave", "model=sine init=1,4");
    ck_assert_double_lt(sweep_best(sweep)->loss, 1e-9);
    ck_assert_int_eq(trial_at(sweep, 0.01).grade, RATING_STUCK);
    ck_assert_int_eq(sweep->trials[0].grade, RATING_SLOW);
    finish(sweep);
}

/* The double well has its minima at 1.13 and -1.30. From 2, a rate of 0.1 jumps to the lower. */
TEST(a_rate_that_comes_to_rest_in_a_higher_minimum_is_stuck)
{
    struct sweep *sweep = sweep_of("three", "minimize=x^4-3*x^2+x init=2");
    assert_close(sweep_best(sweep)->loss, -3.513905039, 1e-9);
    size_t higher = 0;
    for (size_t i = 0; i < sweep->count; i++)
        if (fabs(sweep->trials[i].loss + 1.070230182) < 1e-6) {
            ck_assert_int_eq(sweep->trials[i].grade, RATING_STUCK);
            higher++;
        }
    ck_assert_uint_gt(higher, 0);
    finish(sweep);
}

TEST(a_start_at_the_minimum_is_not_stuck)
{
    struct sweep *sweep = sweep_of("wave", "model=sine init=2,2");
    ck_assert(sweep_starts_near_best(sweep));
    ck_assert_int_eq(sweep->trials[0].grade, RATING_GOOD);
    finish(sweep);
}

TEST(a_parabola_gets_the_rate_that_lands_on_its_minimum)
{
    struct sweep *sweep = sweep_of("three", "minimize=(x-3)^2-4");
    ck_assert_double_eq(sweep_best(sweep)->rate, 0.5);
    ck_assert_double_eq(sweep_best(sweep)->near_epoch, 1);
    finish(sweep);
}

TEST(leaving_the_domain_is_not_called_diverging)
{
    struct sweep *sweep = sweep_of("three", "minimize=x-log(x) init=4 rate=10");
    ck_assert_int_eq(trial_at(sweep, 10).grade, RATING_UNDEFINED);
    ck_assert(sweep->converged);
    finish(sweep);
}

/* At so low a rate every order ends at the starting loss, which depends on the rows held out. */
TEST(every_seed_trains_on_the_same_rows)
{
    struct sweep *sweep = sweep_watched("houses", "test=0.5 scale=none rate=1e-15", 5, NULL);
    assert_close(trial_at(sweep, 1e-15).lowest, sweep->start_loss, 1e-6);
    assert_close(trial_at(sweep, 1e-15).highest, sweep->start_loss, 1e-6);
    finish(sweep);
}

static const char *const hopeless[] = {
    "epochs=0",   "mistake=wrong-sign", "model=product init=0,0", "init=0.8575,-0.0519",
    "minimize=x", "model=a*log(-x)"};

TEST_EACH(no_rate_is_recommended_where_none_helps, LENGTH(hopeless))
{
    struct sweep *sweep = sweep_of("houses", hopeless[_i]);
    ck_assert_ptr_null(sweep_best(sweep));
    finish(sweep);
}

static bool stop_at_a_fifth(void *context, double done)
{
    (void)context;
    return done < 0.2 || done > 0.24;
}

TEST(a_stopped_search_keeps_the_rates_that_it_finished)
{
    struct sweep *sweep = sweep_watched("houses", "", 1, &(struct progress){stop_at_a_fifth, NULL});
    ck_assert(sweep->stopped);
    ck_assert_uint_lt(sweep->count, 6);
    assert_close(trial_at(sweep, 0.3).loss, 0.007182155450987056, 1e-14);
    finish(sweep);
}

static const char *const variants[] = {
    "",
    "optimizer=momentum",
    "optimizer=nesterov scale=zscore",
    "optimizer=adagrad",
    "optimizer=rmsprop scale=none",
    "optimizer=adam schedule=cosine",
    "reduce=sum loss=mse",
    "scale=none schedule=plateau",
    "schedule=step order=random",
    "schedule=inverse epsilon=0.001",
    "epochs=1",
    "epochs=700 raw-y",
    "model=product",
    "model=sigmoid",
    "model=sine",
    "mistake=unscaled",
    "loss=huber delta=0.1",
    "model=w*x",
    "degree=2 l2=0.01 test=0.25",
};

TEST_EACH(every_row_is_a_plain_run_and_the_best_has_room_above_it, 3 * LENGTH(variants))
{
    struct text words = {0};
    text_format(&words, "method=%s %s", value_choice(setting_type(SETTING_METHOD), (size_t)_i % 3),
                variants[_i / 3]);
    struct sweep *sweep = sweep_of("houses", text_string(&words));
    for (size_t i = 0; i < sweep->count; i++) {
        const struct trial *trial = &sweep->trials[i];
        double typed = 0;
        ck_assert(number_parse(number_short(trial->rate, 2).text, &typed));
        struct run_outcome outcome = outcome_at(sweep, typed);
        ck_assert(outcome.loss == trial->loss || isnan(outcome.loss));
        ck_assert(outcome.diverged == (trial->grade == RATING_DIVERGED));
        ck_assert(trial->grade != RATING_SLOW || i < sweep->best);
    }
    const struct trial *best = sweep_best(sweep);
    ck_assert_ptr_nonnull(best);
    ck_assert_int_eq(best->grade, RATING_GOOD);
    ck_assert(sweep->best > 0 && sweep->best + 1 < sweep->count);
    ck_assert_double_le(best[1].rate, 1.34 * best->rate);
    ck_assert(!best[1].unstable);
    finish(sweep);
    text_free(&words);
}
