#include "base/array.h"
#include "engine/lab.h"
#include "support/test.h"

TEST(the_rate_limit_follows_the_steepest_curvature_the_loss_and_the_reduction)
{
    double limit = 2 / 1.23009686339187; /* NumPy's largest eigenvalue */
    struct dataset *houses = lab_open("houses");
    assert_close(lab_fit(houses, "epochs=0").rate_limit, 1.62589, 3e-6);
    assert_close(lab_fit(houses, "epochs=0 loss=mse").rate_limit, limit / 2, 1e-14);
    assert_close(lab_fit(houses, "epochs=0 reduce=sum").rate_limit, limit / 8, 1e-14);
    ck_assert(isnan(lab_fit(houses, "epochs=0 model=sigmoid").rate_limit));
    dataset_free(houses);
}

TEST(the_default_rate_is_the_first_round_one_that_no_row_overshoots)
{
    /* The largest x, and the rate that is at most 1/(1 + x^2). */
    static const double cases[][2] = {{1, 0.2},  {2, 0.2},  {2.1, 0.1},  {3, 0.1},     {4, 0.05},
                                      {7, 0.02}, {8, 0.01}, {100, 5e-5}, {3e39, 1e-79}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        struct dataset *dataset = lab_table(2, 1, (double[]){0, 1, -cases[i][0], 2});
        struct run *run = lab_run(dataset, "scale=none");
        ck_assert_double_eq(run_recipe(run)->rate, cases[i][1]);
        run_free(run);
        dataset_free(dataset);
    }
}

static double loss_of_rows(const struct run *run, const double *weights)
{
    const struct matrix *matrix = run->matrix;
    double sum = 0;
    for (size_t i = 0; i < matrix->rows; i++)
        sum += pow(objective_predict_row(run->objective, weights, i) -
                       matrix_value(matrix, i, matrix->features),
                   2);
    return sum / (double)matrix->rows / 2;
}

static double finite_difference(const struct run *run, size_t j)
{
    struct recipe moved = *run_recipe(run);
    moved.init[j] += 1e-5;
    double above = loss_of_rows(run, moved.init);
    moved.init[j] -= 2e-5;
    return (above - loss_of_rows(run, moved.init)) / 2e-5;
}

TEST(each_gradient_matches_finite_differences_of_the_loss_over_the_rows)
{
    struct chance chance = {.state = 2};
    for (int trial = 0; trial < 200; trial++) {
        size_t features = trial % 2 ? 1 : (size_t)chance_integer(&chance, 2, MAX_FEATURES);
        struct dataset *dataset = lab_random_table(&chance, 1 + (size_t)trial / 4, features);
        struct settings settings = lab_random_settings(&chance, dataset->table);
        settings.recipe.method = METHOD_BGD;
        settings.recipe.reduce = REDUCE_MEAN;
        settings.recipe.mistakes = 0;
        settings.recipe.l2 = 0;
        settings.given[SETTING_LOSS] = false;
        settings.recipe.epochs = 1;
        struct run *run = lab_start(dataset, &settings);
        const struct recipe *recipe = run_recipe(run);
        assert_close(objective_loss(run->objective, recipe->init), loss_of_rows(run, recipe->init),
                     1e-12);

        double gradient[MAX_PARAMETERS];
        objective_gradient(run->objective, recipe->init, gradient);
        timeline_seek_update(run->timeline, 1, NULL);
        for (size_t j = 0; j <= features; j++) {
            assert_close(gradient[j], finite_difference(run, j), 1e-7);
            assert_close(run_value(run, SYMBOL_GRADIENT, j), gradient[j], 1e-12);
        }
        run_free(run);
        dataset_free(dataset);
    }
}

TEST(a_prediction_in_real_units_follows_the_unscaled_line)
{
    struct dataset *houses = lab_open("houses");
    struct run *run = lab_run(houses, "scale=zscore");
    double price = 0;
    objective_predict_real(run->objective, run->optimum->weights, &(double){50}, 1, &price);
    assert_close(price, 45.80270093090337 * 50 - 468.292120099646, 1e-13);
    run_free(run);
    dataset_free(houses);
}

TEST(every_long_pass_over_the_rows_is_reported_but_a_known_loss_takes_none)
{
    struct chance chance = {.state = 9};
    struct dataset *dataset = lab_random_table(&chance, 70000, 1);
    struct run *run = lab_run(dataset, "model=sigmoid");
    const struct objective *objective = run->objective;
    double weights[] = {0.5, -1}, gradient[2];
    int reports = 0;
    dataset->watcher = lab_stop_after(&reports);
    const int each = 70000 / MATRIX_ROWS_BETWEEN_REPORTS;
    double loss = objective_loss(objective, weights);
    ck_assert_int_eq(-reports, each);
    ck_assert_double_eq(objective_loss(objective, weights), loss);
    ck_assert_int_eq(-reports, each);
    weights[1] = 1;
    ck_assert_double_ne(objective_loss(objective, weights), loss);
    objective_gradient(objective, weights, gradient);
    objective_quality(objective, weights, matrix_training_rows(run->matrix));
    ck_assert_int_eq(-reports, 4 * each);
    run_free(run);
    dataset_free(dataset);
}

TEST(outside_a_domain_the_loss_has_no_value_and_no_gradient)
{
    struct dataset *dataset = lab_table(2, 1, (double[]){0, 1, 2, 3});
    struct run *run = lab_run(dataset, "model=a*log(x)+b");
    ck_assert(isnan(run->start_loss));
    ck_assert(
        isnan(objective_quality(run->objective, (double[]){1, 1}, matrix_training_rows(run->matrix))
                  .rmse));
    run_free(run);
    run = lab_run(dataset, "minimize=log(x)+exp(x)");
    double gradient = 0;
    objective_gradient(run->objective, (double[]){-1}, &gradient);
    ck_assert(isnan(gradient));
    ck_assert(isinf(objective_loss(run->objective, (double[]){1000})));
    run_free(run);
    dataset_free(dataset);
}
