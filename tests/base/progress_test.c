#include "base/progress.h"
#include "support/test.h"

static bool record_and_stop_past_half(void *context, double done)
{
    *(double *)context = done;
    return done <= 0.5;
}

TEST(a_job_that_nobody_watches_never_stops)
{
    ck_assert(progress_report(NULL, 0.9));
}

TEST(a_part_reports_its_share_of_the_whole_and_stops_with_it)
{
    double seen = 0;
    struct progress whole = {record_and_stop_past_half, &seen};
    struct progress_part second = {&whole, 1, 4}, last = {&whole, 3, 4};
    struct progress early = progress_of_part(&second), late = progress_of_part(&last);
    ck_assert(progress_report(&early, 0.5));
    ck_assert_double_eq(seen, 0.375);
    ck_assert(!progress_report(&late, 1));
    ck_assert_double_eq(seen, 1);
}
