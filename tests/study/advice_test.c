#include "study/advice.h"

#include "base/array.h"
#include "study/convergence.h"
#include "study/problems.h"
#include "support/test.h"

#include <stdio.h>

/* Adds the options as a student would: to the command that was given. */
static struct run *follow(const struct problem *problem, const char *given,
                          const struct remedy *remedy)
{
    struct text options = {0};
    advice_options(remedy, &options);
    struct text words = {0};
    text_add(&words, given);
    char name[32], value[32];
    int used = 0;
    for (const char *rest = options.data; sscanf(rest, " --%31s %31s%n", name, value, &used) == 2;
         rest += used)
        text_format(&words, " %s=%s", name, value);
    struct run *run = problem_finish(problem, text_string(&words), TIMELINE_CHARTED);
    text_free(&options);
    text_free(&words);
    return run;
}

static bool helped(const struct run *before, const struct run *after, const struct remedy *remedy)
{
    struct run_outcome old = run_outcome(before);
    struct run_outcome new = run_outcome(after);
    if (outcome_has_failed(&new))
        return false;
    if (outcome_has_failed(&old))
        return new.loss < new.start_loss;
    if (remedy->converges)
        return convergence_reached(after);
    if (after->objective == before->objective)
        return new.loss < old.loss;
    struct convergence was = convergence_of(before);
    struct convergence is = convergence_of(after);
    return is.gap / is.tolerance < was.gap / was.tolerance;
}

TEST_EACH(following_the_advice_helps, 8)
{
    static const char *const rates[] = {"", "", "rate=0.0003", "rate=0.3", "rate=4", "rate=1000"};
    struct chance chance = {.state = 200 + (uint64_t)_i};
    int advised = 0;
    for (int i = 0; i < 20; i++) {
        struct problem problem = problem_random(&chance);
        const char *rate = CHANCE_PICK(&chance, rates);
        struct run *run = problem_finish(&problem, rate, TIMELINE_BARE);
        struct advice advice = advice_for(run);
        struct run_outcome outcome = run_outcome(run);
        ck_assert_msg(advice.count > 0 || !outcome.diverged || !isfinite(outcome.start_loss),
                      "no advice for %s %s", text_string(&problem.words), rate);
        for (size_t k = 0; k < advice.count; k++, advised++) {
            const struct remedy *remedy = &advice.remedies[k];
            struct run *again = follow(&problem, rate, remedy);
            ck_assert_msg(helped(run, again, remedy), "%s %s: %s %s does not help",
                          text_string(&problem.words), rate, setting_type(remedy->setting)->name,
                          remedy->value.text);
            run_free(again);
        }
        run_free(run);
        problem_free(&problem);
    }
    ck_assert_int_ge(advised, 5);
}

/* y = 2x + 1 for x = 0, 0.05, ... 9.95. The limit is 0.059 for the mean, and 0.0003 for the sum. */
TEST(the_sum_is_blamed_where_scaling_would_not_help)
{
    double cells[2 * 200];
    for (size_t i = 0; i < 200; i++) {
        cells[2 * i] = (double)i / 20;
        cells[2 * i + 1] = (double)i / 10 + 1;
    }
    struct problem problem = {lab_table(200, 1, cells), {0}};
    struct run *run =
        problem_finish(&problem, "method=bgd scale=none reduce=sum rate=0.02", TIMELINE_BARE);
    struct advice advice = advice_for(run);
    ck_assert_int_eq(advice.remedies[0].kind, REMEDY_MEAN);
    ck_assert_int_eq(advice.remedies[1].kind, REMEDY_LOWER_RATE);
    run_free(run);
    problem_free(&problem);
}

TEST(a_run_too_long_to_try_again_is_promised_nothing)
{
    struct chance chance = {.state = 1};
    struct problem problem = {lab_random_table(&chance, 20000, 1), {0}};
    struct run *run = problem_finish(&problem, "epochs=100 rate=0.5", TIMELINE_BARE);
    struct advice advice = advice_for(run);
    ck_assert_uint_eq(advice.count, 1);
    ck_assert(!advice.remedies[0].converges);
    struct run *again = follow(&problem, "epochs=100", &advice.remedies[0]);
    ck_assert_double_lt(run_loss(again), run_loss(run));
    run_free(again);
    run_free(run);
    problem_free(&problem);
}
