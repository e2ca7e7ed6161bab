/* Expected figures are NumPy's, or worked by hand. */
#include "support/process.h"
#include "support/test.h"

#include <stdlib.h>

TEST(a_trace_starts_with_the_starting_point_and_names_each_updates_rows)
{
    struct outcome trace = RUN("trace", "--epochs", "1");
    assert_contains(trace.out, "update,epoch,rows,rate,da,db,a,b,loss\n0,0,,0.2,,,0,0,0.1075");
    assert_contains(trace.out, "\n1,1,8,0.2,-1,-1,0.2,0.2,0.03292601507");
    assert_contains(trace.out, "\n4,1,7,0.2,-0.27119144979");
    assert_contains(trace.out, "\n8,1,6,0.2,");
    assert_lacks(trace.out, "\n9,");
    outcome_free(&trace);
}

TEST(batches_list_their_rows_and_bgd_says_all)
{
    struct outcome batches = RUN("trace", "--batch", "3", "--epochs", "1");
    assert_contains(batches.out, "\n1,1,8 3 2,0.2,");
    assert_contains(batches.out, "\n3,1,4 6,0.2,");
    struct outcome whole = RUN("trace", "--method", "bgd", "--epochs", "1");
    assert_contains(whole.out, "\n1,1,all,0.2,-0.25842566767");
    outcome_free(&batches);
    outcome_free(&whole);
}

TEST(thinning_keeps_the_first_and_the_last_row)
{
    struct outcome trace = process_shell("gdtutor trace --epochs 3 --every 10 | cut -d, -f1,2");
    ck_assert_str_eq(trace.out, "update,epoch\n0,0\n10,2\n20,3\n24,3\n");
    outcome_free(&trace);
}

TEST(a_run_that_stops_early_ends_on_its_last_update)
{
    struct outcome trace = process_shell(
        "gdtutor trace --method bgd --epsilon 0.0001 --epochs 5000 --every 100 | cut -d, -f1,7");
    assert_contains(trace.out, "\n200,0.84452619863946");
    assert_close(strtod(strstr(trace.out, "\n249,") + 5, NULL), 0.85262293580569, 1e-12);
    assert_lacks(trace.out, "\n300,");
    outcome_free(&trace);
}

TEST(the_rate_in_force_is_in_the_trace)
{
    struct outcome trace = process_shell(
        "gdtutor trace --method bgd --schedule step --period 2 --epochs 5 | cut -d, -f4");
    ck_assert_str_eq(trace.out, "rate\n0.2\n0.2\n0.2\n0.1\n0.1\n0.05\n");
    outcome_free(&trace);
}

TEST(several_features_get_a_column_each)
{
    struct outcome trace = RUN("trace", "features", "--epochs", "0");
    assert_contains(trace.out, "update,epoch,rows,rate,da1,da2,da3,db,a1,a2,a3,b,loss\n0,0,,");
    outcome_free(&trace);
}

TEST(an_overflowing_trace_stays_finite_and_exits_with_3)
{
    struct outcome trace = RUN("trace", "--scale", "none", "--rate", "1");
    ck_assert_int_eq(trace.status, 3);
    assert_contains(trace.out, "\n1,1,8,1,-483900,-4839,483900,4839,");
    assert_lacks(trace.out, "nan");
    assert_lacks(trace.out, "inf");
    assert_contains(trace.err, "past 1e100");
    outcome_free(&trace);
}

TEST(a_trace_ends_where_at_says)
{
    struct outcome trace = process_shell("gdtutor trace --at 3 | cut -d, -f1");
    ck_assert_str_eq(trace.out, "update\n0\n1\n2\n3\n");
    outcome_free(&trace);
}
