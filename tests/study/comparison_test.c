#include "base/array.h"
#include "engine/lab.h"
#include "study/comparison.h"
#include "support/test.h"

enum { MOST_MOMENTS = 3000 };

static struct comparison start(struct dataset *dataset, const struct lineup *lineup,
                               enum clock clock)
{
    struct comparison comparison;
    struct error error;
    ck_assert(comparison_start(&comparison, dataset, lineup, TIMELINE_CHARTED, NULL, &error));
    comparison.clock = clock;
    return comparison;
}

static struct comparison compare_methods(struct dataset *dataset, const char *words,
                                         enum clock clock)
{
    struct settings base = lab_settings(words);
    struct lineup lineup;
    struct error error;
    ck_assert(lineup_plan(&lineup, &base, "", "", &error));
    return start(dataset, &lineup, clock);
}

static struct lineup random_lineup(struct chance *chance, const struct table *table)
{
    struct lineup lineup = {.count = (size_t)chance_integer(chance, 1, 4)};
    for (size_t i = 0; i < lineup.count; i++)
        lineup.runs[i] = lab_random_settings(chance, table);
    return lineup;
}

static uint64_t fingerprint(const struct comparison *comparison)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < comparison->count; i++)
        hash = 31 * hash + lab_fingerprint(comparison->runs[i]);
    return hash;
}

TEST_EACH(stepping_going_back_and_seeking_a_moment_agree_on_both_clocks, 2)
{
    struct chance chance = {.state = 20 + (uint64_t)_i};
    struct moment moments[MOST_MOMENTS];
    uint64_t fingerprints[MOST_MOMENTS];
    for (int trial = 0; trial < 40; trial++) {
        struct dataset *dataset = lab_random_table(&chance, (size_t)(1 + trial % 5), 1);
        struct lineup lineup = random_lineup(&chance, dataset->table);
        struct comparison stepped = start(dataset, &lineup, (enum clock)_i);
        int count = 0;
        do {
            ck_assert_int_lt(count, MOST_MOMENTS);
            moments[count] = comparison_moment(&stepped);
            ck_assert_uint_lt(moments[count].line, 100);
            fingerprints[count++] = fingerprint(&stepped);
        } while (comparison_step(&stepped));
        ck_assert(comparison_finished(&stepped));
        for (int i = count - 1; i >= 0; i--) {
            ck_assert(fingerprint(&stepped) == fingerprints[i]);
            ck_assert(comparison_back(&stepped) == (i > 0));
        }

        struct comparison sought = start(dataset, &lineup, (enum clock)_i);
        for (int jump = 0; jump < 40; jump++) {
            int i = chance_integer(&chance, 0, count - 1);
            ck_assert(comparison_seek(&sought, moments[i], NULL));
            ck_assert(fingerprint(&sought) == fingerprints[i]);
        }
        comparison_seek_end(&sought, NULL);
        ck_assert(fingerprint(&sought) == fingerprints[count - 1]);
        comparison_free(&sought);
        comparison_free(&stepped);
        dataset_free(dataset);
    }
}

TEST_EACH(each_compared_run_equals_the_same_run_alone, 2)
{
    struct chance chance = {.state = 30 + (uint64_t)_i};
    for (int trial = 0; trial < 40; trial++) {
        struct dataset *dataset = lab_random_table(&chance, 11, (size_t)(1 + trial % 3));
        struct lineup lineup = random_lineup(&chance, dataset->table);
        struct comparison comparison = start(dataset, &lineup, (enum clock)_i);
        for (uint64_t tick = 1; tick < 100; tick *= 3) {
            comparison_seek(&comparison, (struct moment){tick, tick % 7}, NULL);
            for (size_t i = 0; i < lineup.count; i++) {
                struct run *alone = lab_start(dataset, &lineup.runs[i]);
                timeline_seek(alone->timeline, run_machine(comparison.runs[i])->at, NULL);
                ck_assert(lab_fingerprint(alone) == lab_fingerprint(comparison.runs[i]));
                run_free(alone);
            }
        }
        comparison_free(&comparison);
        dataset_free(dataset);
    }
}

TEST(the_clock_decides_how_many_updates_each_method_has_made)
{
    static const uint64_t updates[][3] = {
        [CLOCK_ROWS] = {25, 200, 50}, [CLOCK_UPDATES] = {200, 200, 200}};
    struct dataset *houses = lab_open("houses");
    for (int clock = CLOCK_ROWS; clock <= CLOCK_UPDATES; clock++) {
        struct comparison comparison = compare_methods(houses, "init=10,-20", (enum clock)clock);
        comparison_seek(&comparison, (struct moment){200, 0}, NULL);
        for (size_t i = 0; i < 3; i++)
            ck_assert_uint_eq(run_machine(comparison.runs[i])->updates, updates[clock][i]);
        double ratio = run_outcome(comparison.runs[0]).loss / run_outcome(comparison.runs[1]).loss;
        ck_assert(clock == CLOCK_ROWS ? ratio > 300 : ratio > 0.5 && ratio < 2);
        comparison_free(&comparison);
    }
    dataset_free(houses);
}

TEST_EACH(a_single_run_carries_its_line_into_a_comparison, 2)
{
    struct dataset *houses = lab_open("houses");
    const char *words = "epochs=2 schedule=plateau epsilon=1e-9";
    struct comparison comparison = compare_methods(houses, words, (enum clock)_i);
    for (size_t i = 0; i < comparison.count; i++) {
        struct run *alone = lab_start(houses, &comparison.runs[i]->settings);
        do {
            comparison_seek(&comparison, comparison_moment_of(alone, comparison.clock), NULL);
            ck_assert(lab_fingerprint(comparison.runs[i]) == lab_fingerprint(alone));
        } while (timeline_step(alone->timeline));
        run_free(alone);
    }
    comparison_free(&comparison);
    dataset_free(houses);
}

TEST_EACH(a_stopped_seek_leaves_the_runs_together_and_further_on, 2)
{
    struct dataset *houses = lab_open("houses");
    struct comparison stopped = compare_methods(houses, "epochs=100000000", (enum clock)_i);
    struct comparison sent = compare_methods(houses, "epochs=100000000", (enum clock)_i);
    for (int stop = 1; stop < 10; stop += 4) {
        uint64_t tick = comparison_moment(&stopped).tick;
        int reports = stop;
        struct progress progress = lab_stop_after(&reports);
        ck_assert(!comparison_seek_end(&stopped, &progress));
        struct moment moment = comparison_moment(&stopped);
        ck_assert(moment.tick > tick && moment.line == 0);
        comparison_seek(&sent, moment, NULL);
        ck_assert(fingerprint(&stopped) == fingerprint(&sent));
    }
    comparison_free(&stopped);
    comparison_free(&sent);
    dataset_free(houses);
}

TEST_EACH(runs_that_a_stop_leaves_apart_say_so_and_the_next_seek_levels_them, 2)
{
    struct dataset *houses = lab_open("houses");
    struct comparison stopped = compare_methods(houses, "epochs=1000000", (enum clock)_i);
    struct comparison sent = compare_methods(houses, "epochs=1000000", (enum clock)_i);
    comparison_seek(&stopped, (struct moment){900000, 0}, NULL);
    comparison_seek(&stopped, (struct moment){1001, 2}, NULL);
    ck_assert(comparison_is_level(&stopped));
    int reports = 1;
    struct progress progress = lab_stop_after(&reports);
    ck_assert(!comparison_seek(&stopped, (struct moment){800000, 0}, &progress));
    ck_assert(!comparison_is_level(&stopped));

    struct moment later = {comparison_moment(&stopped).tick + 1, 0};
    ck_assert(comparison_seek(&stopped, later, NULL) && comparison_is_level(&stopped));
    comparison_seek(&sent, later, NULL);
    ck_assert(fingerprint(&stopped) == fingerprint(&sent));
    comparison_free(&stopped);
    comparison_free(&sent);
    dataset_free(houses);
}

TEST(removing_a_run_keeps_the_clock)
{
    struct dataset *houses = lab_open("houses");
    struct comparison comparison = compare_methods(houses, "", CLOCK_ROWS);
    comparison_seek(&comparison, (struct moment){20, 0}, NULL);
    comparison_remove(&comparison, 1);
    ck_assert_uint_eq(comparison.count, 2);
    ck_assert_uint_eq(run_machine(comparison.runs[1])->updates, 5);
    ck_assert_uint_eq(comparison_moment(&comparison).tick, 20);
    ck_assert(comparison_varies(&comparison, SETTING_METHOD));
    ck_assert(!comparison_varies(&comparison, SETTING_BATCH));
    comparison_free(&comparison);
    dataset_free(houses);
}

/* So many rows that the loss at the end of an epoch is a job of its own. */
TEST(a_stop_at_any_report_of_a_large_run_changes_no_later_number)
{
    enum { ROWS = 400000 };
    static double cells[ROWS][2];
    for (int i = 0; i < ROWS; i++) {
        cells[i][0] = i % 100;
        cells[i][1] = i % 100 + i % 37 > 70;
    }
    struct dataset *large = lab_table(ROWS, 1, cells);
    const char *words = "model=logistic epochs=2 order=file test=0.1";
    struct comparison stopped = compare_methods(large, words, CLOCK_ROWS);
    struct comparison sent = compare_methods(large, words, CLOCK_ROWS);
    const struct run *bgd = stopped.runs[0];
    ck_assert(bgd->timeline->measures_slowly);
    int stops_in_measuring = 0;
    struct position end = position_after_update(run_listing(bgd), 1);
    for (int allowed = 1;; allowed++) {
        int reports = allowed;
        struct progress progress = lab_stop_after(&reports);
        timeline_seek_update(bgd->timeline, 0, NULL);
        if (timeline_seek(bgd->timeline, end, &progress))
            break;
        stops_in_measuring += run_machine(bgd)->at.line == end.line - 1;
        allowed += allowed / 8;
    }
    ck_assert_int_gt(stops_in_measuring, 0);
    comparison_seek_end(&stopped, NULL);
    comparison_seek_end(&sent, NULL);
    ck_assert(fingerprint(&stopped) == fingerprint(&sent));
    for (size_t i = 0; i < stopped.count; i++) {
        const struct run *run = stopped.runs[i];
        const double *weights = run_settled_weights(run);
        ck_assert(run_history(run)->tally.loss == objective_loss(run->objective, weights));
        ck_assert(run_history(run)->tally.test_loss ==
                  objective_test_loss(run->objective, weights));
    }
    comparison_free(&stopped);
    comparison_free(&sent);
    dataset_free(large);
}

TEST(a_shared_edit_follows_its_line_into_each_listing_or_is_counted_as_dropped)
{
    struct dataset *houses = lab_open("houses");
    struct comparison runs =
        compare_methods(houses, "edit='10: a = a' edit='9: db = 2*e'", CLOCK_ROWS);
    comparison_seek_end(&runs, NULL);
    for (size_t i = 0; i < runs.count; i++) {
        ck_assert(run_settled_weights(runs.runs[i])[0] == 0);
        ck_assert_int_eq(runs.runs[i]->dropped_edits, i != METHOD_SGD);
    }
    comparison_free(&runs);
    dataset_free(houses);
}
