/* Expected figures are NumPy's. */
#include "cli/output.h"
#include "support/process.h"
#include "support/test.h"

TEST(json_has_the_best_rate_and_every_rate_tried)
{
    struct outcome outcome = RUN("sweep", "--method", "bgd", "--json");
    ck_assert_int_eq(outcome.status, 0);
    ck_assert_double_eq(output_number(outcome.out, "best_rate"), 1.2);
    assert_close(output_number(outcome.out, "rate_limit"), 1.6258882202863263, 1e-12);
    assert_json(outcome.out, "tried.0.rate", "0.001");
    assert_json(outcome.out, "tried.4", JSON({"rate" : 0.1, "loss" : 0.00609312750874}));
    assert_json(outcome.out, "tried.11",
                JSON({"near_epoch" : 26, "diverged" : 0, "verdict" : "good"}));
    assert_json(outcome.out, "tried.13",
                JSON({"near_epoch" : null, "diverged" : 1, "verdict" : "diverged"}));
    outcome_free(&outcome);
}

TEST(json_has_no_best_rate_where_none_helps)
{
    struct outcome outcome = RUN("sweep", "--model", "product", "--init", "0,0", "--json");
    assert_json(outcome.out, "", JSON({"best_rate" : null, "rate_limit" : null}));
    outcome_free(&outcome);
}

TEST(plain_text_has_the_table_the_chart_and_the_conclusion)
{
    struct outcome outcome = RUN("sweep", "--plain");
    assert_lacks(outcome.out, "rate=");
    assert_contains(outcome.out, "0.01   0.006782         23% L too slow\n");
    assert_contains(outcome.out, "0.06   0.005526       0.19% G good\n");
    assert_contains(outcome.out, "0.3   0.007182         30% ~ noisy\n");
    assert_contains(outcome.out, "minimum 0.005515");
    assert_contains(outcome.out, "BGD's limit 1.626");
    assert_contains(outcome.out, "Best rate: 0.03. It ends near the minimum, but does not stay");
    outcome_free(&outcome);
}

TEST(a_run_that_rests_at_the_minimum_is_not_said_to_diverge_at_high_rates)
{
    struct outcome outcome = RUN("sweep", "--minimize", "(x-2)^2", "--init", "2");
    assert_contains(outcome.out, "The run starts at the minimum");
    assert_lacks(outcome.out, "diverge");
    outcome_free(&outcome);
}

TEST(plain_text_says_why_no_rate_suits_unscaled_data)
{
    struct outcome outcome = RUN("sweep", "--method", "bgd", "--scale", "none");
    assert_contains(outcome.out, "it ends 19% above the minimum.");
    assert_contains(outcome.out, "--scale zscore --rate 0.2");
    outcome_free(&outcome);
}

TEST(seeds_add_the_spread_to_the_table)
{
    struct outcome outcome = RUN("sweep", "--seed", "7", "--seeds", "4");
    assert_contains(outcome.out, "Each rate ran with 4 seeds, from 7 upwards.");
    const char *row = strstr(outcome.out, " 0.3 ");
    ck_assert_ptr_nonnull(row);
    const char *const cells[] = {"0.005818", "0.00554", "0.008926"};
    for (int i = 0; i < 3; i++) {
        row += strcspn(row + 1, " ") + 1;
        row += strspn(row, " ");
        ck_assert_mem_eq(row, cells[i], strlen(cells[i]));
    }
    outcome_free(&outcome);
}

TEST(a_sweep_with_a_wrong_setting_is_refused)
{
    struct outcome outcome = RUN("sweep", "--init", "1,2,3");
    ck_assert_int_eq(outcome.status, 2);
    assert_contains(outcome.err, "--init has 3 numbers");
    outcome_free(&outcome);
}
